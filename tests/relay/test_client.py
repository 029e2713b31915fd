import json

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from websockets.sync.client import connect

from mobee_proto import validate
from mobee_proto._clients.paging import Habits, Pager, parsed
from mobee_proto._clients.relay import Relay, Timeouts
from mobee_proto._localnet.relay import free_port, local_relay
from tests.relays import HASTY, ScriptedRelay, publish
from tools.drafts import BUYER, STRANGER, Draft, compact

NOTES = {"kinds": [1, 2]}
QUICK = Timeouts(pauses=(0.01, 0.01))


def notes(*times, kind=1):
    return [Draft(BUYER, 1785000000 + t, kind, [], str(i)) for i, t in enumerate(times)]


def ask(url, wanted=NOTES, key=None, timeouts=QUICK):
    with Relay(url, key, timeouts) as relay:
        return relay.query(wanted)


def ids(events):
    return sorted(event.id for event in events)


@pytest.mark.spec("REL-1", "REL-3")
def test_the_real_relay_is_paged_past_its_silent_cap():
    drafts = notes(*(number // 7 for number in range(1100)))
    with local_relay() as url:
        assert ask(url).outcome == "absent"
        publish(url, drafts)
        answer = ask(url)
    assert (ids(answer.events), answer.gap) == (ids(drafts), None)


@pytest.mark.spec("REL-3")
def test_a_second_that_fills_the_real_relays_page():
    with local_relay() as url:
        publish(url, notes(*[5] * 300) + notes(*[5] * 300, kind=2))
        split = ask(url)
        publish(url, notes(*[5] * 520))
        stuck = ask(url)
    assert (len(split.events), split.gap) == (600, None)
    assert (len(stuck.events), "fills a page" in stuck.gap) == (800, True)


@pytest.mark.spec("REL-3")
@settings(max_examples=150)
@given(st.lists(st.integers(0, 4), max_size=40), st.lists(st.integers(0, 4)), st.integers(10, 14))
def test_paging_gets_everything_or_says_so(ones, twos, cap):
    drafts = notes(*ones) + notes(*twos, kind=2)
    relay, got = ScriptedRelay(drafts, cap=cap), []

    def answer(wanted):
        return [compact(event).encode() for event in relay.stored(wanted)]

    pager = Pager(answer, got.extend, lambda _: None, Habits())
    list(pager.pages(NOTES))
    crowded = any(times.count(time) >= cap for times in (ones, twos) for time in times)
    assert crowded or not pager.gaps
    assert pager.gaps or {parsed(data).id for data in got} == {draft.id for draft in drafts}


def test_a_small_cap_is_noticed_from_what_lies_behind_it():
    with ScriptedRelay(notes(1, 5, 5, 5, 5), cap=3) as relay:
        answer = ask(relay.url)
    assert (len(answer.events), "fills a page of 3" in answer.gap) == (4, True)


def test_one_busy_second_is_complete_if_the_relay_can_give_more():
    with ScriptedRelay(notes(*[5] * 12) + notes(1, kind=3)) as relay:
        assert ask(relay.url).gap is None


@pytest.mark.spec("REL-2")
def test_forged_and_unasked_events_are_dropped_and_mislead_no_page():
    drafts = notes(*range(9))
    noise = [drafts[8].signed() | {"created_at": 1}, notes(0, kind=3)[0].signed(), {"id": 5}, None]

    def script(peer, frame):
        if frame[0] == "REQ":
            for junk in ("[", "{}", "[]", '["EVENT"]', b"\xff", "[" * 9999, '["EOSE","other"]'):
                peer.socket.send(junk)
            for event in noise:
                peer.send("EVENT", frame[1], event)

    with ScriptedRelay(drafts, cap=3, script=script) as relay:
        answer = ask(relay.url)
    assert (ids(answer.events), answer.gap) == (ids(drafts), None)


@pytest.mark.parametrize(("shift", "cause"), [(10**6, "ignores the times"), (-2, "again")])
def test_a_relay_that_gets_until_wrong_is_not_trusted(shift, cause):
    def script(peer, frame):
        if frame[0] == "REQ" and "until" in frame[2]:
            frame[2]["until"] += shift

    with ScriptedRelay(notes(1, 2, 3, 3, 4, 5), cap=3, script=script) as relay:
        assert cause in ask(relay.url).gap


FAULTS = {
    "did not finish": lambda peer, frame: True,
    "but said": lambda peer, frame: peer.send("NOTICE", "busy\x1b[2J"),
    "closed the request": lambda peer, frame: peer.send("CLOSED", frame[1], "error: oh"),
    "connection was lost": lambda peer, frame: peer.close(),
    "auth-required": lambda peer, frame: peer.send("CLOSED", frame[1], "auth-required: who?"),
}


@pytest.mark.spec("REL-1")
@pytest.mark.parametrize("cause", FAULTS)
def test_no_answer_is_never_absent(cause):
    silent = cause in ("did not finish", "but said")
    timeouts = Timeouts(silence=2, pauses=()) if silent else QUICK
    with ScriptedRelay(script=FAULTS[cause]) as relay:
        answer = ask(relay.url, timeouts=timeouts)
    assert answer.outcome == "unanswered"
    assert cause in answer.gap
    assert answer.gap.isprintable()


def test_a_dead_relay_is_unanswered():
    assert "cannot be reached" in ask(f"ws://127.0.0.1:{free_port()}").gap


def test_a_relay_that_never_stops_talking_is_given_up():
    [note] = notes(1)

    def script(peer, frame):
        while peer.socket.state.name == "OPEN":
            peer.send("EVENT", frame[1], note.signed())

    with ScriptedRelay(script=script) as relay:
        answer = ask(relay.url, timeouts=Timeouts(total=2, pauses=()))
    assert (ids(answer.events), "did not finish" in answer.gap) == ([note.id], True)


@pytest.mark.parametrize("cause", ["closed the request", "connection was lost"])
def test_a_passing_fault_is_retried(cause):
    def script(peer, frame):
        return frame[0] == "REQ" and len(relay.frames) < 3 and FAULTS[cause](peer, frame)

    with ScriptedRelay(notes(1, 2), script=script) as relay:
        answer = ask(relay.url)
    assert (len(answer.events), answer.gap) == (2, None)


def test_all_retries_fit_in_twenty_seconds():
    assert Timeouts().total + max(Timeouts().pauses) < 20


@pytest.mark.spec("REL-6")
def test_the_real_relay_with_authentication():
    with local_relay(private=True) as url:
        publish(url, notes(1), BUYER.secret)
        assert ask(url).outcome == "unanswered"
        assert ask(url, key=STRANGER.secret).outcome == "present"


def test_a_relay_that_shows_a_stranger_nothing_is_asked_again():
    def script(peer, frame):
        if frame[0] == "AUTH":
            peer.known = validate(frame[1]).valid and ["challenge", "c"] in frame[1]["tags"]
            return peer.send("OK", frame[1]["id"], peer.known, "")
        if frame[0] == "REQ" and not getattr(peer, "known", False):
            return peer.send("AUTH", "c") and peer.send("EOSE", frame[1])
        return False

    with ScriptedRelay(notes(1), script=script) as relay:
        assert ask(relay.url, key=BUYER.secret).outcome == "present"


@pytest.mark.spec("REL-5", "REL-6")
@pytest.mark.parametrize(
    ("reply", "outcome"),
    [
        ((True, ""), "stored"),
        ((False, "duplicate: have it"), "stored"),
        *(((False, f"{p}: no"), "refused") for p in ["blocked", "invalid", "pow", "restricted"]),
        *(((False, f"{p}: no"), "unknown") for p in ["auth-required", "error"]),
        ((False, "who knows"), "unknown"),
        (("true", ""), "unknown"),
        (None, "unknown"),
    ],
)
def test_replies_to_an_event(reply, outcome):
    def script(peer, frame):
        return peer.send("OK", frame[1]["id"], *reply) if reply else peer.send("OK", "x", True, "")

    with (
        ScriptedRelay(script=script) as relay,
        Relay(relay.url, None, None if reply else HASTY) as client,
    ):
        assert client.publish(notes(1)[0].json().encode()).outcome == outcome
    assert len(relay.frames) <= 1


def test_watching_the_real_relay():
    with local_relay() as url, Relay(url) as relay:
        live = relay.watch(NOTES)
        assert next(live) == []
        publish(url, drafts := notes(3, 2, 1))
        got = []
        for _, events in zip(range(600), live, strict=False):
            if len(got := got + events) == 3:
                break
    assert ids(map(parsed, got)) == ids(drafts)


@pytest.mark.spec("REL-2")
def test_an_event_of_another_job_is_no_answer():
    [note] = notes(1)

    def script(peer, frame):
        peer.send("EVENT", frame[1], note.plus(["e"], ["e", "other"], ["p", "job"]).signed())

    with ScriptedRelay(script=script) as relay:
        assert ask(relay.url, {"#e": ["job"]}).outcome == "absent"


def test_ids_that_are_all_found_need_no_second_page():
    with ScriptedRelay(drafts := notes(1, 2)) as relay:
        assert len(ask(relay.url, {"ids": ids(drafts)}).events) == 2
    assert [frame[0] for frame in relay.frames].count("REQ") == 1


@pytest.mark.spec("REL-3")
def test_a_page_of_malformed_events_hides_nothing_on_the_real_relay():
    with local_relay() as url, Relay(url) as relay:
        publish(url, drafts := notes(1, 2))
        with connect(url, proxy=None) as socket:
            for number in range(510):
                far = drafts[0].but(created_at=2**53 + number)
                socket.send(f'["EVENT",{far.json()}]')
                assert json.loads(socket.recv())[2] is True
        answer = relay.query(NOTES)
    assert (ids(answer.events), answer.gap) == (ids(drafts), None)


@pytest.mark.parametrize("flaw", [{"tags": [[]]}, {"content": "\ud800"}], ids=["tag", "text"])
def test_malformed_events_take_their_place_in_a_page(flaw):
    def flawed(*times):
        return [note.signed() | flaw for note in notes(*times)]

    with ScriptedRelay([*flawed(*range(10, 30)), *notes(1, 2)], cap=12) as relay:
        passed = ask(relay.url)
    with ScriptedRelay([*flawed(5, 5, 5), *notes(1, *[5] * 11)], cap=12) as relay:
        crowded = ask(relay.url)
    assert (len(passed.events), passed.gap) == (2, None)
    assert "fills a page" in crowded.gap


def test_the_relays_count_tells_one_busy_second_from_a_cap():
    with local_relay() as url:
        publish(url, drafts := notes(*[5] * 12))
        assert ask(url).gap is None
    with ScriptedRelay(drafts, cap=10) as relay:
        assert "fills a page" in ask(relay.url).gap
