"""Relays that bend NIP-01 or NIP-42."""

import threading
from concurrent.futures import ThreadPoolExecutor

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mobee_proto._clients import history
from mobee_proto._clients.paging import Habits, Pager, parsed
from mobee_proto._clients.relay import Relay, Timeouts
from tests.deployed_relay import DeployedRelay
from tests.relays import Peer, ScriptedRelay
from tests.support import PATIENCE
from tools.drafts import BUYER, Draft, compact

from .test_client import NOTES, ask, ids, notes

START = 1785000000
# A client that sat out one silence would hang.
ENDLESS = Timeouts(silence=600, pauses=(), total=600)


def exclusive(wanted, ends):
    shifts = {"since": 1, "until": -1}
    return wanted | {end: wanted[end] + shifts[end] for end in ends if end in wanted}


@pytest.mark.spec("REL-3")
@settings(max_examples=150)
@given(
    st.lists(st.integers(0, 6), max_size=30),
    st.sets(st.sampled_from(["since", "until"])),
    st.sampled_from([{}, {"since": START + 2, "until": START + 4}]),
)
def test_paging_misses_nothing_whichever_ends_a_relay_leaves_out(times, ends, window):
    drafts = notes(*times)
    relay, got = ScriptedRelay(drafts, cap=10), []

    def answer(wanted):
        return [compact(event).encode() for event in relay.stored(exclusive(wanted, ends))]

    pager = Pager(answer, got.extend, lambda _: None, Habits())
    list(pager.pages(NOTES | window))
    inside = [draft for draft in drafts if not window or 2 <= draft.created_at - START <= 4]
    assert not pager.gaps or max(map(times.count, times)) >= 10
    assert pager.gaps or {parsed(data).id for data in got} == set(ids(inside))


def test_a_relay_is_asked_less_once_its_pages_are_known_to_be_larger():
    with ScriptedRelay(notes(*range(8), kind=3) + notes(5, 5)) as scripted:
        with Relay(scripted.url) as relay:
            relay.query({"kinds": [3]})
            before = len([frame for frame in scripted.frames if frame[0] == "REQ"])
            assert len(relay.query(NOTES).events) == 2
        assert len([frame for frame in scripted.frames if frame[0] == "REQ"]) == before + 2


@pytest.mark.parametrize(
    ("label", "words", "is_refused"),
    [
        ("CLOSED", "invalid: filter", lambda wanted: len(wanted.get("ids", ())) > 7),
        ("CLOSED", "error: too many ids", lambda wanted: len(wanted.get("ids", ())) > 7),
        ("NOTICE", "ERROR: bad req: too large", lambda wanted: len(wanted.get("ids", ())) > 15),
        ("CLOSED", "blocked: the limit is at most 200", lambda wanted: wanted["limit"] > 200),
        ("CLOSED", "over the limit of 7 ids", lambda wanted: len(wanted.get("ids", ())) > 7),
    ],
)
def test_a_relay_that_wants_smaller_filters_gets_them(label, words, is_refused):
    def script(peer, frame):
        if frame[0] != "REQ" or not is_refused(frame[2]):
            return False
        return peer.send(label, frame[1], words) if label == "CLOSED" else peer.send(label, words)

    with ScriptedRelay(drafts := notes(*range(30)), script=script) as relay:
        answer = ask(relay.url, {"kinds": [1], "ids": ids(drafts)})
    assert (ids(answer.events), answer.gap) == (ids(drafts), None)


def test_a_relay_that_caches_each_filters_answer_is_asked_afresh():
    class Caching(ScriptedRelay):
        def stored(self, *filters):
            return cache.setdefault(str(filters), super().stored(*filters))

    cache = {}
    with Caching() as scripted, Relay(scripted.url) as relay:
        assert relay.query(NOTES).outcome == "absent"
        scripted.store(notes(1)[0].signed())
        assert "present" in {relay.query(NOTES).outcome for _ in range(5)}


@pytest.mark.spec("REL-3")
def test_a_second_that_fills_the_clients_own_limit_is_a_gap():
    relay = ScriptedRelay(notes(*[5] * 150))

    def answer(wanted):
        return [compact(event).encode() for event in relay.stored(wanted)]

    for _ in range(20):  # The limit varies.
        pager = Pager(answer, lambda _: None, lambda _: None, Habits(page_limit=95))
        list(pager.pages(NOTES))
        assert pager.gaps


def test_a_notice_about_something_else_refuses_nothing():
    def script(peer, frame):
        peer.send("NOTICE", "Welcome. The rate limit is 10 a second; retry in 600s if you pass it.")

    with ScriptedRelay(notes(1), script=script) as scripted, Relay(scripted.url) as relay:
        assert relay.query(NOTES).gap is None
        assert relay.publish(notes(2)[0].json().encode()).outcome == "stored"


@pytest.mark.spec("REL-5")
@pytest.mark.parametrize(
    ("has_id", "reply", "outcome"),
    [(True, [True], "stored"), (False, [False, "invalid: old"], "refused")],
)
def test_an_ok_with_no_message_or_no_id(has_id, reply, outcome):
    def script(peer, frame):
        return peer.send("OK", frame[1]["id"] if has_id else "", *reply)

    with ScriptedRelay(script=script) as scripted, Relay(scripted.url) as relay:
        assert relay.publish(notes(1)[0].json().encode()).outcome == outcome


class Challenging(ScriptedRelay):
    """Takes the key `delay` seconds after the AUTH, and says so only if it `tells`.

    Until then it refuses in the words `refusal`, if there are any, and sends nothing live.
    """

    def __init__(self, events=(), *, delay=0, tells=True, refusal=None):
        super().__init__(events)
        self.delay, self.tells, self.refusal = delay, tells, refusal

    def greet(self, peer):
        peer.is_known = False
        peer.send("AUTH", "challenge")

    def admit(self, peer, proof):
        peer.is_known = True
        if self.tells:
            peer.send("OK", proof["id"], True, "")

    def answer(self, peer, frame):
        if frame[0] == "AUTH":
            timer = threading.Timer(self.delay, self.admit, [peer, frame[1]])
            timer.daemon = True
            timer.start()
        elif peer.is_known or frame[0] == "CLOSE":
            super().answer(peer, frame)
        elif not self.refusal:
            # What a stranger subscribes to is noted on a copy, which is never sent anything live.
            super().answer(Peer(self, peer.socket), frame)
        elif frame[0] == "REQ":
            peer.send("CLOSED", frame[1], self.refusal)
        else:
            peer.send("OK", frame[1]["id"], False, self.refusal)


@pytest.mark.spec("REL-6")
@pytest.mark.parametrize(
    "habit",
    [
        {"tells": False},
        {"delay": 600},
        {"tells": False, "refusal": "auth-required: who?"},
        {"tells": False, "delay": 1.5, "refusal": "auth-required: who?"},
        {"delay": 1.5, "refusal": "restricted: members only"},
    ],
    ids=str,
)
def test_a_relay_that_is_slow_or_silent_about_auth(habit):
    def write_and_read():
        with Relay(scripted.url, BUYER.secret, ENDLESS) as relay:
            assert relay.publish(notes(2)[0].json().encode()).outcome == "stored"
        with Relay(scripted.url, BUYER.secret, ENDLESS) as relay:
            return [relay.query(NOTES) for _ in range(3)]

    with ThreadPoolExecutor() as pool, Challenging(notes(1), **habit) as scripted:
        answers = pool.submit(write_and_read).result(PATIENCE / 4)
    assert [(len(answer.events), answer.gap) for answer in answers] == [(2, None)] * 3


@pytest.mark.spec("REL-6")
def test_a_key_that_was_refused_once_is_offered_again():
    def script(peer, frame):
        if frame[0] != "AUTH" or refused:
            return False
        refused.append(frame)
        return peer.send("OK", frame[1]["id"], False, "error: try later")

    refused = []
    with Challenging(notes(1), refusal="auth-required: who?") as scripted:
        scripted.script = script
        with Relay(scripted.url, BUYER.secret) as relay:
            assert "try later" in relay.query(NOTES).gap
            assert relay.query(NOTES).outcome == "present"


@pytest.mark.spec("REL-6")
def test_a_subscription_is_made_again_when_the_key_is_taken_late():
    with Challenging(delay=1) as scripted, Relay(scripted.url, BUYER.secret) as relay:
        live = relay.watch(NOTES)
        next(live)
        scripted.store(notes(1)[0].signed())
        assert any(events for _, events in zip(range(300), live, strict=False))


@pytest.mark.spec("REL-9")
def test_the_check_of_a_crowded_second_names_kinds():
    with DeployedRelay(notes(*[5] * 12)) as relay:
        assert (ask(relay.url).gap, relay.refused) == (None, {})


def tagged(time, value):
    return Draft(BUYER, START + time, 1, [["t", value]], "")


TAGGED = {"kinds": [1], "#t": ["ours"]}


@pytest.mark.spec("REL-10")
def test_an_event_behind_a_page_of_other_tags_is_found():
    ours = [tagged(0, "ours"), tagged(9, "ours")]
    with DeployedRelay([*ours, *(tagged(n, "theirs") for n in range(1, 9))], cap=3) as relay:
        answer = ask(relay.url, TAGGED)
    assert (ids(answer.events), answer.gap) == (ids(ours), None)


@pytest.mark.spec("REL-10")
@pytest.mark.parametrize("flood", [range(1, 200), [5] * 4], ids=["long", "one second"])
@pytest.mark.parametrize("kind_of_relay", [ScriptedRelay, DeployedRelay])
def test_behind_too_many_others_the_tag_is_trusted_only_if_it_is_applied_first(
    kind_of_relay, flood, monkeypatch
):
    monkeypatch.setattr(history, "_MAX_UNTAGGED_PAGES", 5)
    with kind_of_relay([tagged(0, "ours"), *notes(*flood)], cap=3) as relay:
        answer = ask(relay.url, TAGGED)
    if kind_of_relay is ScriptedRelay:
        assert (len(answer.events), answer.gap) == (1, None)
    else:
        assert "may cut a page before it applies #t" in answer.gap
    assert len(relay.frames) < 30
