import json
import os
import signal
import subprocess
import time
from contextlib import contextmanager
from threading import Timer

import pytest

from mobee_proto._localnet.relay import free_port, local_relay
from tests.deployed_relay import DeployedRelay
from tests.relays import ScriptedRelay, publish
from tests.support import COMMAND, PATIENCE, check_output, lines, run
from tools.drafts import BUYER, RIVAL, Draft
from tools.trades import Trade

T = Trade()
KEYED = {"MOBEE_SECRET_KEY": BUYER.secret}


def audit(*options, **more):
    done = run("audit", "--format", "json", *options, **more)
    check_output("audit", document := json.loads(done.stdout))
    return done.returncode, document


def test_the_real_relay_gives_what_the_file_gives(tmp_path):
    trades = [Trade(task=str(n), start=T.start + n // 9) for n in range(110)]
    drafts = [each for t in trades for each in t.healthy()] + [trades[0].award.later(1)]
    drafts += [*Trade("mobee-dvm").healthy(), T.heartbeat, T.offer.without("t")]
    saved = tmp_path / "saved.jsonl"
    expected = audit(stdin=lines(drafts))
    with local_relay() as url:
        publish(url, [*drafts, T.offer.but(kind=5109, tags=[])])
        for _ in range(2):
            assert audit("--relay", url, "--save", saved) == expected
    assert (expected[0], expected[1]["totals"]["settled"]) == (1, 111)
    assert audit(saved) == expected
    assert len(saved.read_text().splitlines()) == len(drafts)


def test_a_duplicate_split_over_two_relays_and_a_file(tmp_path):
    (path := tmp_path / "offer.jsonl").write_text(lines([T.offer]))
    with ScriptedRelay(T.healthy()[1:]) as one, ScriptedRelay([T.award.later(1)]) as two:
        status, document = audit(path, "--relay", one.url, "--relay", two.url)
    assert (status, len(document["jobs"][0]["awards"])) == (1, 2)


@pytest.mark.parametrize(
    "options",
    [
        ("--job", T.offer.id),
        ("--author", T.seller.pubkey),
        ("--since", 1785000440, "--until", 1785000449),
    ],
)
def test_a_filter_fetches_its_jobs_whole(options):
    other = Trade(seller=RIVAL, start=T.start + 9000)
    with local_relay() as url:
        publish(url, [*T.healthy(), T.award.later(900), *other.healthy()])
        status, document = audit("--relay", url, *options)
    assert (status, [job["id"] for job in document["jobs"]]) == (1, [T.offer.id])
    assert document["totals"]["events"] == 7


@pytest.mark.spec("REL-1")
def test_unanswered_is_not_empty():
    dead = f"ws://user:hunter2@127.0.0.1:{free_port()}/?token=hunter2"
    with ScriptedRelay() as empty, ScriptedRelay(T.healthy()) as good:
        status, document = audit("--relay", empty.url)
        assert (status, document["complete"]) == (2, True)
        status, document = audit("--relay", good.url, "--relay", dead)
        assert (status, document["complete"], document["totals"]["settled"]) == (3, False, 1)
        assert [each["rule"] for each in document["findings"]] == ["relay.incomplete"]
        assert "hunter2" not in json.dumps(document)
        good.store(T.award.later(1).signed())
        assert audit("--relay", good.url, "--relay", dead)[0] == 1


def test_what_came_before_a_failure_is_kept():
    def script(peer, frame):
        for each in T.healthy():
            peer.send("EVENT", frame[1], each.signed())
        return peer.send("CLOSED", frame[1], "error: shutting down")

    with ScriptedRelay(script=script) as relay:
        status, document = audit("--relay", relay.url)
    assert (status, document["totals"]["settled"]) == (3, 1)


def test_a_relays_forgery_is_dropped():
    with ScriptedRelay([*T.healthy(), T.award.signed() | {"created_at": T.start}]) as relay:
        status, document = audit("--relay", relay.url)
    assert (status, document["totals"]["rejected"], document["complete"]) == (0, 1, True)


@pytest.mark.spec("SEC-3")
def test_keys(tmp_path):
    (key := tmp_path / "key").write_text(BUYER.secret + "\n")
    with local_relay(private=True) as url:
        publish(url, [T.offer], BUYER.secret)
        assert audit("--relay", url)[0] == 3
        assert audit("--relay", url, "--key-file", key)[0] == 0
        assert audit("--relay", url, env=os.environ | KEYED)[0] == 0
        key.write_text(BUYER.secret[1:])
        for path in (key, BUYER.secret):
            done = run("audit", "--relay", url, "--key-file", path)
            assert (done.returncode, BUYER.secret[1:] in done.stderr) == (2, False)


def test_save_loses_nothing(tmp_path):
    path = tmp_path / "saved"
    with ScriptedRelay([T.claim]) as relay:
        path.write_text("notes")
        assert run("audit", "--relay", relay.url, "--save", path).returncode == 2
        assert path.read_text() == "notes"
        path.write_text(T.offer.json())
        assert run("audit", "--relay", relay.url, "--save", path).returncode == 0
    assert audit(path)[1]["totals"]["events"] == 2


@contextmanager
def following(*options):
    command = [*COMMAND, "audit", "--follow", *map(str, options)]
    pipes = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE}
    with subprocess.Popen(command, text=True, **pipes) as child:
        (watchdog := Timer(PATIENCE, child.kill)).start()
        try:
            assert "Watching" in child.stderr.readline()
            yield child
        finally:
            watchdog.cancel()
            child.kill()


@pytest.mark.parametrize("options", [(), ("--author", T.seller.pubkey), ("--job", T.offer.id)])
def test_follow_prints_a_finding_as_it_arises(options):
    with local_relay() as url:
        publish(url, T.healthy())
        with following("--relay", url, "--format", "json", *options) as child:
            publish(url, [T.award.later(1)])
            check_output("audit-follow", line := json.loads(child.stdout.readline()))
            assert (line["job"], line["finding"]["rule"]) == (T.offer.id, "award.duplicate")
            child.send_signal(signal.SIGTERM)
            check_output("audit", json.loads(child.stdout.read()))
            assert child.wait() == 1


def test_follow_catches_up_after_a_lost_connection():
    with ScriptedRelay(T.healthy()) as relay, following("--relay", relay.url) as child:
        relay.events.append(T.award.later(1).signed())
        relay.drop()
        assert any("relay.incomplete" in line for line in child.stdout)
        assert any("award.duplicate" in line for line in child.stdout)
        child.send_signal(signal.SIGINT)
        assert "1 job: 1 awarded" in child.stdout.read()
        assert (child.wait(), "Traceback" in child.stderr.read()) == (1, False)


@pytest.mark.spec("OBS-7")
@pytest.mark.parametrize("format_", ["text", "html"])
def test_a_history_that_was_cut_short_is_not_called_free_of_errors(format_):
    def script(peer, frame):
        for event in T.healthy():
            peer.send("EVENT", frame[1], event.signed())
        return peer.send("CLOSED", frame[1], "error: shutting down")

    with ScriptedRelay(script=script) as relay:
        done = run("audit", "--format", format_, "--relay", relay.url)
    assert done.returncode == 3
    assert "Not all was read" in done.stdout
    assert "No error found" not in done.stdout


@pytest.mark.spec("OBS-7")
def test_an_unread_job_is_found_when_its_offer_is_before_the_window():
    later_wire = Trade("maxplayer-1")
    offer = later_wire.offer.put(["v", "9"])
    award = later_wire.award.put(["v", "9"]).put(["e", offer.id, "", "root"])
    with ScriptedRelay([*T.healthy(), offer, award, award.later(1)]) as relay:
        status, document = audit("--relay", relay.url, "--since", award.created_at)
    assert (status, document["complete"], document["totals"]["unread"]) == (3, False, 1)


def test_a_job_is_fetched_when_only_an_invalid_event_is_in_the_window():
    events = [*T.healthy(), T.award.later(5000).without("p")]
    window = ["--since", T.start + 5000]
    with ScriptedRelay(events) as relay:
        status, document = audit("--relay", relay.url, *window)
    assert (status, document) == audit(*window, stdin=lines(events))
    assert status == 1


def test_a_relay_is_asked_for_no_id_that_is_not_hex():
    not_hex = "z" * 64
    odd = T.award.but(key=RIVAL).put(["e", not_hex, "", "root"])
    with ScriptedRelay([*T.healthy(), odd]) as relay:
        status, _ = audit("--relay", relay.url, "--since", T.start)
    assert status == 0
    assert not_hex not in json.dumps(relay.frames)


@pytest.mark.spec("REL-8")
def test_a_keyed_audit_of_sixty_pages_keeps_to_upstreams_quota():
    offers = [Trade(task=str(number), start=T.start + number).offer for number in range(125)]
    with DeployedRelay(offers, cap=3) as relay:
        status, document = audit("--relay", relay.url, env=os.environ | KEYED)
    assert (status, len(document["jobs"]), relay.refused) == (0, 125, {})


@pytest.mark.spec("REL-9")
@pytest.mark.parametrize("options", [(), ("--job", T.offer.id)])
def test_every_filter_of_an_audit_names_kinds(options):
    crowd = [T.claim.but(content=str(number)) for number in range(12)]
    with DeployedRelay([T.offer, *crowd]) as relay:
        assert audit("--relay", relay.url, *options)[1]["complete"]
    assert all("kinds" in frame[2] for frame in relay.frames if frame[0] in ("REQ", "COUNT"))


@pytest.mark.spec("REL-10")
def test_a_job_behind_a_page_of_another_protocols_events_is_found():
    offer = Trade("mobee-dvm").offer
    foreign = [Draft(RIVAL, offer.created_at + n, 7000, [], "") for n in (1, 2, 3)]
    with DeployedRelay([offer, *foreign], cap=3) as relay:
        assert audit("--relay", relay.url) == audit(stdin=lines([offer]))


def next_finding(child):
    printed = map(json.loads, child.stdout)
    return next(line["finding"]["rule"] for line in printed if "state" not in line)


@pytest.mark.spec("REL-4")
@pytest.mark.parametrize("options", [(), ("--job", T.offer.id)])
def test_a_follower_with_no_key_sees_an_award_that_is_not_sent_live(options):
    with (
        DeployedRelay(T.healthy()) as relay,
        following("--relay", relay.url, "--format", "json", *options) as child,
    ):
        relay.store(T.award.later(1).signed())
        assert next_finding(child) == "award.duplicate"


@pytest.mark.spec("REL-4")
def test_a_poll_reads_all_that_is_new_and_little_else():
    def offers(start, number):
        return [Trade(task=str(n), start=start + n // 9).offer for n in range(number)]

    with DeployedRelay([*T.healthy(), *offers(T.start + 9000, 200)]) as relay:
        with following("--relay", relay.url, "--format", "json") as child:
            history_end = len(relay.frames)
            now = int(time.time())
            news = [T.award.but(created_at=now), *offers(now + 1, 30)]
            relay.events += [draft.signed() for draft in news]
            assert next_finding(child) == "award.duplicate"
        polls = [frame[2:] for frame in relay.frames[history_end:] if frame[0] == "REQ"]
    assert polls
    assert all(len(relay.stored(*filters)) <= len(news) for filters in polls)


def test_a_follower_polls_a_relay_that_refuses_its_subscription():
    def script(peer, frame):
        is_live = frame[0] == "REQ" and frame[2]["limit"] == 1
        return is_live and peer.send("CLOSED", frame[1], "blocked: no subscriptions")

    with (
        ScriptedRelay(T.healthy(), script=script) as relay,
        following("--relay", relay.url, "--format", "json") as child,
    ):
        relay.store(T.award.later(1).signed())
        assert next_finding(child) == "award.duplicate"


@pytest.mark.parametrize(
    ("crowd_by", "rule"), [(RIVAL, "relay.crowded"), (T.seller, "relay.incomplete")]
)
@pytest.mark.spec("OBS-3")
def test_only_a_jobs_parties_can_crowd_its_audit(crowd_by, rule):
    crowd = [
        draft.but(key=crowd_by, content=str(n)) for draft in (T.claim, T.award) for n in range(12)
    ]
    with ScriptedRelay([*crowd, *T.healthy()], cap=10) as relay:
        status, document = audit("--relay", relay.url, "--job", T.offer.id)
    assert {found["rule"] for found in document["findings"]} == {rule}
    assert (status == 0) == document["complete"] == (crowd_by == RIVAL)
    assert document["jobs"][0]["state"] == "settled"
