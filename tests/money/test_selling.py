"""The seller up to its result."""

import json
import shutil
import sys

import pytest

from mobee_proto import decode_creq, validate
from mobee_proto._roles.seller.work import Command
from tools.drafts import RIVAL, STRANGER

from .faults import RESULT, at_failpoint, on_event, on_request, sends
from .world import BOTH, DAY, ODD, git, ledger, state


def claiming(world, **changes):
    """A real seller has claimed a hand-spelled offer. Returns the choices that name its claim."""
    seller, trade = world.seller(**changes), world.hand()
    world.publish(trade.offer)
    seller.step()
    ours = ["e", seller.store.claim(trade.offer.id).id]
    named = [each.put(ours, "e", trade.claim.id) for each in (trade.award, trade.accept)]
    return seller, trade, *named


def tag(event, name):
    return next(each[1] for each in event["tags"] if each[0] == name)


@pytest.mark.parametrize("profile", BOTH)
@pytest.mark.spec("SEL-1", "DEL-1", "DEL-4")
def test_the_claim_and_the_delivery_are_as_spelled_by_hand(world, tmp_path):
    seller, trade, awarded, _ = claiming(world)
    [claim] = world.events("claim")
    assert (claim["tags"], world.runs) == (trade.claim.tags, 0)
    world.publish(awarded)
    seller.step()
    [result] = world.events("result")
    expected = trade.but(commit=tag(result, "commit")).delivery
    assert result["tags"][:10] == expected.tags[:10]
    git("clone", "-q", "--branch", trade.branch, "--single-branch", trade.remote, tmp_path / "c")
    [(name, text)] = trade.sentinel.items()
    text = text.replace("bytes: 3", f"bytes: {len(world.task)}")
    files = {each.name: each.read_text() for each in (tmp_path / "c").iterdir() if each.is_file()}
    assert files == {"answer.txt": world.task, name: text}
    who = f"{trade.namespace}-seller-{ODD.pubkey[:16]} {ODD.pubkey[:16]}@seller"
    assert git("log", "--format=%H|%P|%an %ae|%s", cwd=tmp_path / "c").split("|") == [
        tag(result, "commit"),
        "",
        f"{who}.{trade.namespace}.invalid",
        f"{trade.namespace} delivery: {world.task}",
    ]


@pytest.mark.spec("SEL-3")
def test_a_second_award_or_a_legacy_accept_starts_no_second_run(world):
    seller, _, awarded, _ = claiming(world)
    world.publish(awarded, awarded.later(1))
    seller.step()
    world.publish(awarded.later(436))
    seller.step()
    world.seller().step()
    assert (world.runs, world.count("result")) == (1, [1])


@pytest.mark.spec("SEL-3")
def test_an_award_that_is_signed_again_in_mid_job_starts_no_second_run(world):
    seller, _, awarded, _ = claiming(world)
    world.publish(awarded)
    with at_failpoint("command.ended", lambda: world.publish(awarded.later(1))):
        seller.step()
    seller.step()
    assert (world.runs, world.count("award", "result")) == (1, [2, 1])


@pytest.mark.parametrize("profile", ["maxplayer-1"])
@pytest.mark.spec("SEL-3", "JOB-1")
def test_a_strangers_choice_starts_and_releases_nothing(world):
    seller, trade, awarded, accepted = claiming(world)
    rival = trade.but(seller=RIVAL)
    for draft in (awarded, accepted, rival.award, rival.accept):
        world.publish(draft.but(key=STRANGER).put(["p", STRANGER.pubkey]))
    world.publish(trade.reject.but(key=STRANGER))
    seller.step()
    assert (state(seller), world.runs) == ("claimed", 0)
    world.publish(awarded)
    seller.step()
    assert state(seller) == "delivered"


@pytest.mark.parametrize(
    ("age", "changes"),
    [(3601, {}), (0, {"target": RIVAL}), (0, {"buyer": STRANGER}), (0, {"profile": BOTH[1]})],
)
@pytest.mark.spec("SEL-1")
def test_an_offer_that_is_stale_or_not_for_this_seller_is_not_claimed(faulty, age, changes):
    offer = faulty.hand(start=faulty.now() - age, **changes).offer
    offer = offer.put(["param", "deadline", str(faulty.now() + 999)])
    # This relay ignores the filter.
    faulty.scripted.script = lambda peer, f: (
        f[0] == "REQ" and not peer.send("EVENT", f[1], offer.signed())
    )
    seller = faulty.seller()
    seller.step()
    assert (seller.store.entries(), faulty.count("claim", "feedback")) == ([], [0, 0])


@pytest.mark.parametrize("taken", ["expired", "award", "accept"])
@pytest.mark.spec("SEL-1")
def test_an_offer_that_is_over_is_not_claimed(world, taken):
    seller, trade = world.seller(), world.hand(seller=RIVAL)
    if taken == "expired":
        world.publish(trade.offer.put(["param", "deadline", str(world.now())]))
    else:
        world.publish(trade.offer, trade.message(taken))
    seller.step()
    assert (seller.store.entries(), world.count("claim")) == ([], [0])


@pytest.mark.spec("SEL-3", "SEL-4")
def test_of_two_open_sellers_only_the_winner_works(world):
    buyer = world.buyer(funds=100)
    sellers = [world.seller(buyers=None), world.seller("rival", RIVAL, buyers=None)]
    job = world.post(buyer)
    for seller in sellers * 2:
        seller.step()
    assert (world.count("claim"), world.runs) == ([2], 0)
    winner = buyer.award(job).seller
    for seller in sellers * 2:
        seller.step()
    assert {s.pubkey == winner: state(s) for s in sellers} == {True: "delivered", False: "released"}
    assert (world.runs, world.count("result")) == (1, [1])


@pytest.mark.parametrize(
    ("seen", "ends"),
    [
        ("the winner's accept", "released"),
        ("an award for another claim of this key's", "released"),
        ("awards that disagree", "released"),
        ("our accept", "bound"),
        ("our accept and then our award", "bound"),
        ("our award and our accept", "bound"),
    ],
)
@pytest.mark.spec("SEL-3", "SEL-4")
def test_no_work_is_done_on(world, seen, ends):
    seller, trade, awarded, accepted = claiming(world)
    rival = trade.but(seller=RIVAL)
    rounds = {
        "the winner's accept": [[rival.accept]],
        "an award for another claim of this key's": [[trade.award]],
        "awards that disagree": [[awarded, rival.award]],
        "our accept": [[accepted]],
        "our accept and then our award": [[accepted], [awarded]],
        "our award and our accept": [[awarded, accepted]],
    }
    for drafts in rounds[seen]:
        world.publish(*drafts)
        seller.step()
    assert (state(seller), world.runs, world.count("result")) == (ends, 0, [0])


@pytest.mark.spec("SEL-4")
def test_a_claim_frees_its_slot_in_time_and_a_late_award_still_counts(world):
    seller, trade, awarded, _ = claiming(world, slots=1)
    world.publish(trade.but(amount=31).offer)
    seller.step()
    assert world.count("claim") == [1]
    world.ahead = 300
    seller.step()
    assert [entry.state for entry in seller.store.entries()] == ["lapsed", "claimed"]
    world.publish(awarded)
    seller.step()
    assert [entry.state for entry in seller.store.entries()] == ["delivered", "claimed"]


@pytest.mark.spec("SEL-5", "SEL-6")
def test_no_work_starts_after_the_deadline(world):
    seller, _, awarded, _ = claiming(world)
    world.publish(awarded)
    world.ahead = 3600
    seller.step()
    assert (state(seller), world.runs, world.count("feedback")) == ("failed", 0, [1])


@pytest.mark.parametrize("home", ["kept", "from a backup", "lost"])
@pytest.mark.spec("SEL-5")
def test_a_restarted_seller_does_not_redo_delivered_work(world, home):
    buyer, seller, job = world.claimed()
    shutil.copytree(seller.home.folder, world.folder / "from a backup")
    buyer.award(job)
    seller.step()
    world.ahead = 2
    world.seller("seller" if home == "kept" else home).step()
    assert (world.runs, world.count("claim", "result")) == (1, [1, 1])


@pytest.mark.spec("SEL-2")
def test_a_result_whose_ok_is_lost_is_resent_as_it_was(faulty):
    seller, _, awarded, _ = claiming(faulty)
    faulty.publish(awarded)
    faulty.scripted.script = on_event(RESULT)
    seller.step()
    faulty.scripted.script, faulty.ahead = None, 2
    seller.step()
    assert len({json.dumps(each) for each in sends(faulty.scripted, RESULT)}) == 1
    assert (faulty.runs, faulty.count("result")) == (1, [1])


@pytest.mark.spec("SEL-5")
def test_nothing_is_run_while_the_relay_does_not_answer_and_the_award_still_counts(faulty):
    seller, _, awarded, _ = claiming(faulty)
    faulty.publish(awarded)
    faulty.scripted.script, faulty.ahead = on_request(), 400
    seller.step()
    seller.step()
    assert (state(seller), faulty.runs) == ("lapsed", 0)
    assert sum("did not answer" in line for line in faulty.said) == 1
    faulty.scripted.script = None
    seller.step()
    assert (state(seller), faulty.runs) == ("delivered", 1)


@pytest.mark.parametrize("profile", BOTH)
@pytest.mark.parametrize(
    ("script", "code", "note"),
    [
        ("echo secret; exit 3", "execution_failed", "exited with 3: secret"),
        ("touch a; sleep 1000", "execution_failed", "stopped after 1 s"),
        ("true", "no_sentinel", "left no file"),
        ("git init -q b", "no_sentinel", "left no file"),
    ],
    ids=["exit", "time", "nothing", "an empty repository"],
)
@pytest.mark.spec("SEL-6", "SEL-9")
def test_a_failure_is_reported_and_frees_the_buyers_hold(world, script, code, note):
    command = Command(("sh", "-c", script), seconds=1 if "sleep" in script else 600)
    buyer, seller = world.buyer(funds=100), world.seller(command=command)
    job = world.post(buyer)
    seller.step()
    buyer.award(job)
    seller.step()
    seller.step()
    [entry], [feedback] = seller.store.entries(), world.events("feedback")
    assert (entry.state, entry.runs, tag(feedback, "reason_code")) == ("failed", 1, code)
    assert note in entry.note
    assert "secret" not in json.dumps(feedback)
    assert validate(feedback, strict=True)
    assert ledger(buyer)["reserved"] == 0


@pytest.mark.spec("SEL-5")
def test_work_is_kept_while_its_remote_is_down(world):
    seller, _, awarded, _ = claiming(world, remote=world.net.remote.replace("deliveries", "none"))
    world.publish(awarded)
    seller.step()
    assert (state(seller), world.count("result")) == ("committed", [0])
    world.seller().step()
    assert (state(seller), world.runs) == ("delivered", 1)


_REPORT = """
import json, os, sys
task = open(os.environ["MOBEE_TASK_FILE"], "rb").read()
seen = [sys.argv[1:], dict(os.environ), os.listdir(), task == sys.stdin.buffer.read(), task.hex()]
json.dump(seen, open("seen.json", "w"))
"""


@pytest.mark.spec("SEL-9")
def test_the_task_is_data_and_the_environment_has_no_secret(world, monkeypatch):
    for name in ("MOBEE_SELLER_KEY", "AWS_SECRET_ACCESS_KEY", "CHOSEN"):
        monkeypatch.setenv(name, ODD.secret if name != "CHOSEN" else "yes")
    world.task = f"-x $(touch made) `touch made`; \"'\0\x1b[2J é\r\n{world.task}\n"
    command = Command((sys.executable, "-c", _REPORT), passed=("CHOSEN",))
    buyer, seller = world.buyer(funds=100), world.seller(command=command)
    job = world.post(buyer)
    seller.step()
    buyer.award(job)
    seller.step()
    text = (buyer.collect(job).folder / "seen.json").read_text()
    arguments, env, files, same, task = json.loads(text)
    assert (arguments, files, same, bytes.fromhex(task).decode()) == ([], [], True, world.task)
    assert (env["CHOSEN"], env["MOBEE_JOB_ID"]) == ("yes", job)
    assert ODD.secret not in text
    assert str(seller.home.folder) not in text


UNSUPPORTED = {
    "contribution": lambda w: w.hand(contribution=True).offer,
    "free": lambda w: w.hand(free=True, amount=0).offer,
    "named agent": lambda w: w.hand().offer.plus(["param", "agent", "codex"]),
    "toolchain": lambda w: w.hand().offer.plus(["param", "capability", "rust"]),
    "own remote": lambda w: w.hand().offer.plus(
        ["delivery", "git"], ["repo", w.net.remote], ["branch", "b"]
    ),
    "lowest price": lambda w: w.hand(amount=0).offer,
    "whole price": lambda w: w.hand(amount=1).offer,
}


@pytest.mark.parametrize("profile", ["maxplayer-1"])
@pytest.mark.parametrize("why", UNSUPPORTED)
@pytest.mark.spec("SEL-7")
def test_a_job_that_the_seller_cannot_finish_is_declined_once(world, why):
    seller = world.seller()
    world.publish(UNSUPPORTED[why](world))
    seller.step()
    seller.step()
    [feedback] = world.events("feedback")
    assert why in feedback["content"]
    assert validate(feedback, strict=True)
    assert (state(seller), world.count("claim")) == ("declined", [0])


def test_odd_offers_do_not_stop_an_open_seller(world):
    seller, huge = world.seller(buyers=None, slots=9), 2**64 - 1
    trades = [world.hand(amount=huge), world.hand(buyer=ODD), world.hand(task=" ")]
    far = world.hand().offer.put(["param", "deadline", str(huge)])
    world.publish(*(each.offer for each in trades), far, world.hand(contribution=True).offer)
    for _ in range(2):
        seller.step()
    assert sorted(entry.state for entry in seller.store.entries()) == ["claimed"] * 4 + ["declined"]
    assert world.count("feedback") == [0]
    assert huge in [decode_creq(tag(each, "creq")).amount for each in world.events("claim")]


@pytest.mark.parametrize("profile", BOTH)
@pytest.mark.spec("SEL-8")
def test_heartbeats_follow_the_sellers_state(faulty, profile):
    seller = faulty.seller(slots=1, rate=5)
    seller.step()
    seller.step()
    faulty.publish(faulty.hand().offer)
    seller.step()
    faulty.ahead = 299
    faulty.seller(slots=1, rate=5).step()
    faulty.ahead = DAY
    seller.step()
    beats = faulty.events("heartbeat")
    assert [tag(b, "accepting") + tag(b, "queue_depth") for b in beats][:2] == ["y0", "n1"]
    seller.step()
    faulty.ahead += 120
    seller.step()
    times = [each["created_at"] for each in faulty.events("heartbeat")]
    assert (len(times), times) == (len(beats) + 1, sorted(set(times)))
    expected = faulty.hand().heartbeat.tags
    expected = [t if t[0] != "accepted_mints" else [t[0], faulty.mint] for t in expected]
    if profile != "mobee-0":
        expected += [["admits_pool", "closed"], ["admits_targeted", "named"]]
        expected += [["slots", "1"], ["free_slots", "1"]]
        assert tag(beats[1], "free_slots") == "0"
    assert beats[0]["tags"] == expected
