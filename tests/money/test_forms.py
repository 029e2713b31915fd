"""Free jobs, inline answers and version 2, on a market with the deployed rules."""

import json
import os
import shutil
from dataclasses import replace

import pytest

from mobee_proto import audit, unwrap_content, validate
from mobee_proto._errors import NotYet, Refused, Stop
from mobee_proto._roles.buyer.drafts import Order
from mobee_proto._roles.seller.work import Command
from tests.money.test_seller_outages import said
from tests.wraps import wrap
from tools.drafts import BUYER, STRANGER
from tools.sessions import SERVICE, PrivateTurn, Turn

from .world import DAY, ODD, ledger, money, state, until

V2 = pytest.mark.parametrize("profile", ["maxplayer-2"])
PRINTS = Command(("cat",))
FORMS = {
    "version 1": ("maxplayer-1", {}),
    "public": ("maxplayer-2", {}),
    "private and open": ("maxplayer-2", {"private": True}),
    "private": ("maxplayer-2", {"private": True, "seller": ODD.pubkey}),
}


def shell(script):
    return Command(("sh", "-c", script))


def awarded(world, seller, amount=30, /, **terms):
    buyer = world.buyer(funds=100) if amount else world.buyer(mint=None)
    job = world.post(buyer, amount, **terms)
    seller.step()
    buyer.award(job)
    return buyer, job


def traded(world, seller, amount=30, /, **terms):
    """The buyer, and the files that it got."""
    buyer, job = awarded(world, seller, amount, **terms)
    seller.step()
    folder = buyer.collect(job).folder
    seller.step()
    return buyer, {path.name: path.read_bytes().decode() for path in folder.iterdir()}


def tags(event):
    return {name: values for name, *values in event["tags"]}


@pytest.mark.parametrize("amount", [30, 0])
@pytest.mark.parametrize("delivery", ["git", "inline"])
@pytest.mark.parametrize(("profile", "form"), FORMS.values(), ids=FORMS)
@pytest.mark.spec("BUY-17", "SEL-14", "PRV-6", "PRV-7", "DEL-8", "DEL-9")
def test_each_form_trades(deployed, profile, form, delivery, amount):
    seller = deployed.seller(rate=0, command=PRINTS if delivery == "inline" else None)
    buyer, files = traded(deployed, seller, amount, inline=delivery == "inline", **form)
    assert files["answer.txt"] == deployed.task
    events = deployed.events()
    assert all(validate(event, strict=True) for event in events)
    report = audit(events)
    assert not list(report.all_findings())
    [job] = report.jobs
    assert (job.profile, job.state) == (profile, "settled" if amount else "accepted")
    assert tags(deployed.events("result")[0])["delivery"] == [delivery]
    assert "session" not in tags(deployed.events("claim")[0])
    assert state(seller) == ("paid" if amount else "given")
    assert money(seller).get("balance") == (29 if amount else None)
    assert [(row["note"], row["amount"]) for row in ledger(buyer)["jobs"]] == [(None, amount)]
    assert buyer.ledger.reserved() == 0
    assert (deployed.task in json.dumps(events)) == ("seller" not in form)


@V2
@pytest.mark.spec("PRV-6", "CON-5")
def test_the_service_and_both_parties_can_read_a_private_job(deployed):
    seller = deployed.seller(command=shell("echo done"))
    traded(deployed, seller, private=True, seller=ODD.pubkey, inline=True)
    for reader in (BUYER, ODD, SERVICE):
        opened = [unwrap_content(each, reader.secret) for each in deployed.events("wrap", reader)]
        assert {each.body.text for each in opened if each} == {deployed.task, "done\n"}


@V2
def test_a_private_task_outlives_a_restart_and_a_relay_that_lost_it(faulty):
    buyer, job = awarded(faulty, faulty.seller(rate=0), 0, **FORMS["private"][1], inline=True)
    faulty.scripted.events[:] = [each for each in faulty.events() if each["kind"] != 1059]
    faulty.seller(rate=0).step()
    assert (buyer.collect(job).folder / "answer.txt").read_text() == faulty.task


@V2
@pytest.mark.spec("BUY-9")
def test_a_private_answer_is_not_accepted_before_it_can_be_read(faulty):
    seller = faulty.seller(rate=0)
    buyer, job = awarded(faulty, seller, 0, private=True, inline=True)
    seller.step()
    whole = faulty.events()
    faulty.scripted.events[:] = [each for each in whole if each["kind"] != 1059]
    with pytest.raises(NotYet, match="no gift wrap"):
        buyer.collect(job)
    assert faulty.count("accept") == [0]
    faulty.scripted.events[:] = whole
    buyer.collect(job)
    assert faulty.count("accept") == [1]


def hand(world, kind=PrivateTurn, **changes):
    given = {"seller": ODD, "task": world.task, "start": world.now() - 500, "answer": "hi"}
    return kind(**given | {"free": True, "amount": 0} | changes)


@V2
@pytest.mark.spec("CON-4")
def test_a_seller_waits_for_the_task_that_the_offer_commits_to(faulty):
    trade = hand(faulty, target=ODD)
    seller = faulty.seller(rate=0, service_key=SERVICE.pubkey)
    envelope = trade.task_content.envelope
    other = trade.but(task="Another task.").task_content.envelope
    now = {"created_at": faulty.now()}
    faulty.publish(trade.offer, wrap(other, BUYER, ODD).but(**now))
    faulty.publish(wrap(envelope, STRANGER, ODD).but(**now))
    seller.step()
    assert faulty.count("claim", "feedback") == [0, 0]
    assert said(faulty, "no gift wrap has its task")
    faulty.publish(wrap(envelope, BUYER, ODD).but(**now))
    seller.step()
    assert faulty.count("claim") == [1]


@V2
@pytest.mark.parametrize(
    ("terms", "changes", "reason"),
    [
        ({"service_key": None}, {}, "needs --service-key"),
        ({"service_key": STRANGER.pubkey}, {"target": ODD}, "another service key"),
        ({}, {"answer": None}, "needs --git-prefix"),
        ({}, {"free": False, "amount": 30}, "needs an https mint"),
        ({}, {"contribution": True, "answer": None}, "contribution"),
    ],
)
@pytest.mark.spec("PRV-6", "PRV-7", "SEL-7")
def test_a_private_job_that_cannot_be_finished_is_declined(faulty, terms, changes, reason):
    trade = hand(faulty, **changes)
    task = wrap(trade.task_content.envelope, BUYER, ODD).but(created_at=faulty.now())
    faulty.publish(trade.offer, task)
    faulty.seller(**{"rate": 0, "service_key": SERVICE.pubkey} | terms).step()
    assert said(faulty, reason)
    [feedback] = faulty.events("feedback")
    assert validate(feedback, strict=True)
    assert faulty.count("claim") == [0]


@V2
@pytest.mark.parametrize("inline", [False, True])
@pytest.mark.spec("PRV-7")
def test_no_work_is_done_for_a_repository_that_nobody_makes(deployed, inline):
    seller = deployed.seller(git_prefix=deployed.net.remote)
    buyer, job = awarded(deployed, seller, private=True, inline=inline)
    seller.step()
    if inline:
        assert (buyer.collect(job).folder / "answer.txt").read_text() == deployed.task
        return
    deployed.ahead = 31
    seller.step()
    assert (state(seller), deployed.runs) == ("failed", 0)
    with pytest.raises(Refused, match="funds are free"):
        buyer.collect(job)
    assert all(validate(event, strict=True) for event in deployed.events())
    assert audit(deployed.events()).jobs[0].state == "failed"


@V2
def test_private_work_outside_the_buyers_prefix_is_not_fetched(deployed):
    seller = deployed.seller()
    _, job = awarded(deployed, seller, private=True)
    seller.step()
    with pytest.raises(Stop, match="outside --git-prefix"):
        deployed.buyer(git_prefix="https://git.example/").collect(job)
    assert deployed.count("accept", "reject") == [0, 0]


@pytest.mark.parametrize(
    ("profile", "terms", "settings", "reason"),
    [
        ("mobee-0", {"amount": 0}, {}, "no free jobs: give --profile maxplayer-1 or"),
        ("mobee-0", {"inline": True}, {}, "no inline answers"),
        ("maxplayer-1", {"private": True}, {}, "no private jobs: give --profile maxplayer-2"),
        ("maxplayer-2", {"private": True, "inline": True}, {"service_key": None}, "--service-key"),
        ("maxplayer-2", {"private": True}, {}, "give --inline"),
        ("maxplayer-2", {"private": True}, {"git_prefix": "https://r.example/git/"}, "not known"),
        ("maxplayer-2", {"private": True, "inline": True}, {}, "https mint"),
        (
            "maxplayer-2",
            {
                "private": True,
                "inline": True,
                "amount": 0,
                "seller": ODD.pubkey,
                "task": "x" * 17000,
            },
            {},
            "no valid offer",
        ),
    ],
)
@pytest.mark.spec("BUY-14", "PRV-6", "PRV-7")
def test_an_order_that_cannot_be_finished_is_not_posted(faulty, profile, terms, settings, reason):
    with pytest.raises(Stop, match=reason):
        faulty.buyer(**settings).post(Order("Say hi.", 30, 60, profile)._replace(**terms))
    assert faulty.events() == []


@V2
@pytest.mark.parametrize(
    ("tag", "error", "reason"),
    [
        (["award", "11" * 32], Refused, "another award"),
        (["amount", "5", "sat"], Refused, "another amount"),
        (["p", STRANGER.pubkey], Refused, "another buyer"),
        (["job", "11" * 32], NotYet, "no result that can be taken"),
    ],
)
@pytest.mark.spec("JOB-15", "JOB-17")
def test_a_result_that_misses_its_version_2_job_is_not_taken(faulty, tag, error, reason):
    trade = hand(faulty, Turn, answer=None)
    faulty.publish(trade.offer, trade.claim, trade.award, trade.result.put(tag))
    with pytest.raises(error, match=reason):
        faulty.buyer().collect(trade.offer.id)
    assert faulty.count("accept") == [0]
    assert all(validate(event, strict=True) for event in faulty.events("reject"))


@pytest.mark.parametrize("profile", ["maxplayer-1"])
@pytest.mark.parametrize(
    ("script", "delivery", "files"),
    [
        ("echo noise >&2; printf %4076s x", "inline", {"answer.txt": f"{'x':>4076}"}),
        ("printf %4077s x", "git", {"answer.txt": f"{'x':>4077}"}),
        ("echo noise; echo work > a.txt", "git", {"a.txt": "work\n"}),
    ],
)
@pytest.mark.spec("SEL-14")
def test_what_is_printed_is_the_answer_only_if_no_file_is_left(world, script, delivery, files):
    _, got = traded(world, world.seller(rate=0, command=shell(script)), 0, inline=True)
    got.pop("MAXPLAYER_EXECUTION_SENTINEL", None)
    assert (got, tags(world.events("result")[0])["delivery"]) == (files, [delivery])


@pytest.mark.parametrize("profile", ["maxplayer-1"])
@pytest.mark.spec("SEL-14", "SEL-6")
def test_nothing_printed_is_published_unless_the_offer_takes_it(world):
    seller = world.seller(rate=0, command=shell("echo secret"))
    awarded(world, seller, 0)
    seller.step()
    assert state(seller) == "failed"
    assert "secret" not in json.dumps(world.events())


@V2
@pytest.mark.parametrize(
    "script",
    ["touch a b", "ln -s $MOBEE_TASK_FILE a", "printf '\\377'", "true", "head -c 4000 /dev/zero"],
)
def test_work_that_fits_no_answer_fails_a_job_that_has_no_repository(world, script):
    seller = world.seller(rate=0, command=shell(script))
    awarded(world, seller, 0, private=True, inline=True)
    seller.step()
    assert (state(seller), world.count("result", "feedback")) == ("failed", [0, 1])


@pytest.mark.spec("SEL-8", "SEL-15")
def test_a_seller_answers_each_offer_on_its_own_wire(deployed):
    profiles = ("mobee-0", "maxplayer-1", "maxplayer-2")
    seller, buyer = deployed.seller(profiles=profiles), deployed.buyer(funds=100)
    jobs = [buyer.post(Order(deployed.task, 20, 600, profile)).id for profile in profiles]
    for command in (buyer.award, buyer.collect):
        seller.step()
        for job in jobs:
            command(job)
    report = audit(deployed.events())
    assert {(job.profile, job.state) for job in report.jobs} == {(p, "settled") for p in profiles}
    assert not list(report.all_findings())
    beats = deployed.events("heartbeat")
    assert sorted(tags(beat)["d"][0] for beat in beats) == ["maxplayer-seller", "mobee-seller"]


@V2
def test_the_commands_trade_privately_through_no_proxy_and_the_seller_is_named(
    deployed, monkeypatch
):
    for name in ("HTTPS_PROXY", "https_proxy"):
        monkeypatch.setenv(name, "http://127.0.0.1:9")
    for name in ("NO_PROXY", "no_proxy"):
        monkeypatch.delenv(name, raising=False)
    monkeypatch.setenv("MOBEE_PROFILE", "maxplayer-2")
    selling = ["--exec", "tee a.txt", "--open", "--name", "Echo", "--exit-after", "1"]
    seller = deployed.start("-m", "mobee_proto", "seller", "run", *selling)
    assert deployed.cli("buyer", "fund", 50).returncode == 0
    order = ["--amount", 30, "--private", "--seller", ODD.pubkey]
    hired = deployed.cli("buyer", "hire", deployed.task, *order)
    assert hired.returncode == 0, hired.stderr
    assert sorted(os.listdir(hired.stdout.strip())) == ["MAXPLAYER_EXECUTION_SENTINEL", "a.txt"]
    assert seller.wait(120) == 0
    [named] = deployed.buyer().market.relay.query({"kinds": [0]}).events
    assert (named.pubkey, json.loads(named.content)) == (ODD.pubkey, {"name": "Echo"})


def test_a_name_keeps_the_rest_of_the_keys_profile(faulty):
    earlier = replace(faulty.hand().heartbeat, kind=0, tags=[], content='{"name":"a","about":"b"}')
    faulty.publish(earlier)
    for _ in range(2):
        faulty.seller(called="Echo").step()
    contents = [json.loads(each["content"]) for each in faulty.events() if each["kind"] == 0]
    assert contents[1:] == [{"name": "Echo", "about": "b"}]


@pytest.mark.parametrize(
    ("profile", "others", "is_told"),
    [
        ("mobee-0", ["maxplayer-1"], True),
        ("mobee-0", ["maxplayer-1", "mobee-0"], False),
        ("maxplayer-2", ["maxplayer-1"], False),
        ("maxplayer-2", ["mobee-0"], True),
        ("mobee-0", [], False),
    ],
)
def test_a_buyer_is_told_when_every_seller_is_on_another_wire(faulty, others, is_told):
    faulty.publish(*(faulty.hand(profile=other).heartbeat for other in others))
    buyer = faulty.buyer()
    with pytest.raises(NotYet):
        buyer.award(faulty.post(buyer))
    assert bool(said(faulty, "shows others only on")) == is_told


def test_a_seller_is_told_when_every_offer_is_on_another_wire(world):
    log = world.folder / "seller.log"
    with log.open("w") as errors:
        world.start("-m", "mobee_proto", *world.selling(), stderr=errors)
    world.publish(hand(world, Turn, buyer=STRANGER).offer)
    until(lambda: "give --profile maxplayer-2" in log.read_text())


@pytest.mark.spec("DEL-9")
def test_a_repository_is_announced_once(deployed):
    relay = deployed.buyer().market.relay
    deployed.seller().step()
    [first] = relay.query({"kinds": [30617]}).events
    assert ["d", f"m{ODD.pubkey[:16]}"] in first.tags
    until(lambda: deployed.now() > first.created_at)
    deployed.seller().step()
    assert relay.query({"kinds": [30617]}).events == [first]


def test_the_hosts_root_needs_no_final_slash(deployed):
    seller = deployed.seller(remote=deployed.net.remote.removesuffix("/"))
    _, files = traded(deployed, seller)
    assert files["answer.txt"] == deployed.task


def test_sellers_who_left_long_ago_do_not_hide_that_the_market_has_moved(faulty):
    gone = faulty.hand(start=faulty.now() - 3 * DAY, seller=STRANGER)
    faulty.publish(gone.heartbeat, faulty.hand(profile="maxplayer-1").heartbeat)
    buyer = faulty.buyer()
    with pytest.raises(NotYet):
        buyer.award(faulty.post(buyer))
    assert said(faulty, "give --profile maxplayer-2")


@V2
@pytest.mark.spec("SEL-14")
def test_a_blank_line_is_no_answer(world):
    seller = world.seller(rate=0, command=shell("echo"))
    awarded(world, seller, 0, inline=True)
    seller.step()
    assert (state(seller), world.count("result")) == ("failed", [0])


@V2
@pytest.mark.parametrize("inline", [False, True])
def test_work_that_was_deleted_is_collected_again_and_not_paid_again(faulty, inline):
    seller = faulty.seller(command=PRINTS if inline else None)
    buyer, job = awarded(faulty, seller, inline=inline)
    seller.step()
    shutil.rmtree(buyer.collect(job).folder)
    assert (buyer.collect(job).folder / "answer.txt").read_text() == faulty.task
    assert (money(buyer)["paid"], faulty.count("accept", "receipt")) == (30, [1, 1])


@V2
def test_deleted_work_that_cannot_be_had_again_is_not_reported_as_there(faulty):
    seller = faulty.seller(rate=0)
    buyer, job = awarded(faulty, seller, 0, private=True, inline=True)
    seller.step()
    shutil.rmtree(buyer.collect(job).folder)
    faulty.scripted.events[:] = [each for each in faulty.events() if each["kind"] != 1059]
    buyer.collect(job)
    assert said(faulty, "the folder is gone")
