"""The client keeps under a relay's limits, and waits when it is told to."""

import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import nullcontext
from email.utils import formatdate

import pytest

from mobee_proto._clients import relay_pace
from mobee_proto._clients.refusals import TooFast, Unanswered
from mobee_proto._clients.relay import Relay, Timeouts
from tests.deployed_relay import DeployedRelay
from tests.relays import ScriptedRelay
from tools.drafts import BUYER, STRANGER, Draft

NOTES = {"kinds": [3401]}
pytestmark = pytest.mark.spec("REL-8")


def note(text="hello"):
    return Draft(BUYER, int(time.time()), 3401, [], text).json().encode()


def sent(relay, label):
    return [frame for frame in relay.frames if frame[0] == label]


def test_one_keys_connections_share_the_quota_and_are_never_refused():
    def ask_often(_):
        with Relay(deployed.url, BUYER.secret) as relay:
            return {relay.query(NOTES).outcome for _ in range(20)}

    with DeployedRelay() as deployed, ThreadPoolExecutor() as pool:
        assert list(pool.map(ask_often, range(3))) == [{"absent"}] * 3
    assert not deployed.refused


def test_a_relay_that_wants_no_key_is_not_paced():
    # No turn could be waited for in this total.
    with ScriptedRelay() as plain, Relay(plain.url, BUYER.secret, Timeouts(total=2)) as relay:
        assert {relay.query(NOTES).outcome for _ in range(120)} == {"absent"}


def test_a_relay_that_takes_more_events_than_upstreams_gets_them(monkeypatch):
    monkeypatch.setattr(relay_pace, "_WRITES", (2, 600))
    with DeployedRelay() as deployed, Relay(deployed.url, BUYER.secret) as relay:
        assert {relay.publish(note(str(n))).outcome for n in range(6)} == {"stored"}


def test_events_are_paced(monkeypatch):
    monkeypatch.setattr(relay_pace, "_WRITES", (2, 1.5))
    with DeployedRelay(writes=(2, 1)) as deployed, Relay(deployed.url, BUYER.secret) as relay:
        assert {relay.publish(note(str(n))).outcome for n in range(4)} == {"stored"}
    assert deployed.refused["rate-limited"] == 0


def test_a_lower_quota_is_waited_out_as_told():
    with DeployedRelay(requests=(3, 2)) as deployed, Relay(deployed.url, BUYER.secret) as relay:
        assert {relay.query(NOTES).outcome for _ in range(5)} == {"absent"}
    assert deployed.refused["rate-limited"] <= 1


def test_an_event_that_gets_a_notice_for_an_ok_is_sent_again_as_it_was():
    with DeployedRelay(writes=(1, 2)) as deployed, Relay(deployed.url, BUYER.secret) as relay:
        assert [relay.publish(note(text)).outcome for text in "ab"] == ["stored"] * 2
    assert len({str(frame) for frame in sent(deployed, "EVENT")}) == len(deployed.events) == 2


@pytest.mark.spec("REL-5")
@pytest.mark.parametrize(("first", "outcome"), [("NOTICE", "unknown"), ("OK", "refused")])
def test_a_refusal_after_a_notice_does_not_prove_that_the_event_is_not_out(first, outcome):
    def script(peer, frame):
        if len(scripted.frames) > 1:
            return peer.send("OK", frame[1]["id"], False, "blocked: no")
        if first == "OK":
            return peer.send("OK", frame[1]["id"], False, "rate-limited: slow down")
        return peer.send("NOTICE", "rate-limited")

    with ScriptedRelay(script=script) as scripted, Relay(scripted.url) as relay:
        reply = relay.publish(note())
    assert (reply.outcome, "blocked" in reply.reason) == (outcome, True)


@pytest.mark.parametrize(
    "words", ["retry in 600s", "try again in 10 minutes", "retry after 600 seconds", "wait 1h"]
)
def test_a_wait_longer_than_the_call_binds_later_calls_of_that_key_alone(words):
    def script(peer, frame):
        return len(scripted.frames) == 1 and peer.send("CLOSED", frame[1], f"rate-limited: {words}")

    with ScriptedRelay(script=script) as scripted:
        for _ in range(2):
            with Relay(scripted.url, BUYER.secret) as relay:
                assert words in relay.query(NOTES).gap
                assert relay.publish(note()).outcome == "unknown"
        assert len(scripted.frames) == 1
        with Relay(scripted.url, STRANGER.secret) as relay:
            assert relay.query(NOTES).outcome == "absent"


def test_a_free_wait_is_sat_out_beyond_the_total():
    def script(peer, frame):
        is_first = len(scripted.frames) == 1
        return is_first and peer.send("CLOSED", frame[1], "rate-limited: retry in 2s")

    timeouts = Timeouts(total=2, free_wait=3)
    with ScriptedRelay(script=script) as scripted, Relay(scripted.url, None, timeouts) as relay:
        assert relay.query(NOTES).outcome == "absent"


def test_a_relay_that_names_no_wait_is_asked_ever_less_often():
    def script(peer, frame):
        return peer.send("CLOSED", frame[1], "rate-limited: slow down")

    timeouts = Timeouts(total=4.4)
    with ScriptedRelay(script=script) as scripted, Relay(scripted.url, None, timeouts) as relay:
        for _ in range(2):
            assert "slow down" in relay.query(NOTES).gap
    assert 2 <= len(scripted.frames) <= 4


class TurningAway(ScriptedRelay):
    """Answers its first handshake with this status."""

    def __init__(self, status, retry_after=None):
        super().__init__()
        self.status, self.retry_after, self.times = status, retry_after, []

    def handshake(self, socket, request):
        self.times.append(time.monotonic())
        if len(self.times) > 1:
            return None
        response = socket.respond(self.status, "no")
        if self.retry_after:
            response.headers["Retry-After"] = self.retry_after
        return response


def test_a_handshakes_retry_after_is_waited_for():
    with TurningAway(429, "2") as scripted, Relay(scripted.url) as relay:
        assert relay.query(NOTES).outcome == "absent"
    assert scripted.times[1] - scripted.times[0] >= 2


@pytest.mark.parametrize(
    ("status", "retry_after", "outcome"),
    [
        (429, None, "absent"),
        (429, "soon", "absent"),
        (502, None, "absent"),
        (503, formatdate(time.time() + 9000, usegmt=True), "unanswered"),
        (404, None, "unanswered"),
    ],
    ids=["429", "429-unreadable", "502", "503-date", "404"],
)
def test_a_handshake_is_tried_again_only_if_that_can_help(status, retry_after, outcome):
    with TurningAway(status, retry_after) as scripted, Relay(scripted.url) as relay:
        assert relay.query(NOTES).outcome == outcome


def test_a_lasting_refusal_is_not_tried_again():
    def script(peer, frame):
        return peer.send("CLOSED", frame[1], "blocked: not you")

    with ScriptedRelay(script=script) as scripted, Relay(scripted.url) as relay:
        assert "not you" in relay.query(NOTES).gap
    assert len(scripted.frames) == 1


def test_a_notice_is_heeded_though_the_relay_then_hangs_up():
    def script(peer, frame):
        return peer.send("NOTICE", "rate-limited: retry in 600s") and peer.close()

    with ScriptedRelay(script=script) as scripted, Relay(scripted.url) as relay:
        assert "retry in 600s" in relay.query(NOTES).gap
    assert len(scripted.frames) == 1


def test_events_that_are_held_back_use_up_no_turn(monkeypatch):
    monkeypatch.setattr(relay_pace, "_WRITES", (2, 600))
    pace = relay_pace.Pace()
    pace.slow_down(TooFast("slow down", wait=0.2), is_write=True)
    for _ in range(3):
        with pytest.raises(Unanswered, match="slow down"):
            pace.take_turn(time.monotonic(), is_write=True)
    pace.take_turn(time.monotonic() + 60, is_write=True)


@pytest.mark.parametrize(
    ("is_write", "lasts", "is_paced"), [(True, 600, True), (False, 600, False), (True, 0, False)]
)
def test_only_a_refused_event_slows_events_and_not_for_ever(monkeypatch, is_write, lasts, is_paced):
    monkeypatch.setattr(relay_pace, "_WRITES", (1, 600))
    monkeypatch.setattr(relay_pace, "_CAUTION_LASTS", lasts)
    pace = relay_pace.Pace()
    pace.slow_down(TooFast("slow down", wait=None), is_write=is_write)
    pace.take_turn(time.monotonic() + 60, is_write=True)
    with pytest.raises(Unanswered) if is_paced else nullcontext():
        pace.take_turn(time.monotonic() + 60, is_write=True)
