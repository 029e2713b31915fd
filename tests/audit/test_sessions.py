"""Jobs of several turns, whole and with events lost."""

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from mobee_proto._audit import store
from tests.support import lines, run
from tools.drafts import SELLER
from tools.sessions import PrivateTurn, Turn

from .support import only_job, report, said

FIRST_TURNS = {
    "private": PrivateTurn(target=SELLER, session=True),
    "private-free-inline": PrivateTurn(session=True, amount=0, free=True, answer="Done."),
    "public": Turn(session=True),
    "public-inline": Turn(session=True, answer="Done."),
    "version-1": Turn(profile="maxplayer-1", session=True),
}
each_form = pytest.mark.parametrize("first", FIRST_TURNS.values(), ids=FIRST_TURNS)


def events_of(turns):
    return [event for turn in turns for event in turn.healthy()]


@each_form
@pytest.mark.spec("SES-4")
def test_each_turn_has_its_own_accept_and_is_paid_once(first):
    turns = first.turns(5)  # The last results come after the offer's own deadline.
    again = [] if first.free else [turns[1].receipt.later(1)]
    found = report(*events_of(turns), *again, first.close.later(9000))
    [job] = found.jobs
    assert (job.findings, len(job.awards), len(job.accepts)) == ((), 1, 5)
    assert [(each.number, each.results, each.accepts) for each in job.turns] == [
        (turn.number, (turn.result.id,), (turn.accept.id,)) for turn in turns
    ]
    assert (found.totals.settled, found.totals.settled_sats) == (not first.free, 5 * first.amount)


@each_form
@pytest.mark.spec("AWD-1")
def test_two_awards_are_never_healthy(first):
    job = only_job(*events_of(first.turns(2)), first.award.later(1000))
    assert said(job) == ["error award.duplicate"]


@each_form
@settings(max_examples=40)
@given(data=st.data())
def test_lost_events_cause_no_error_and_count_no_sat_twice(first, data):
    turns = first.turns(3)
    events = events_of(turns)
    lost = data.draw(st.sets(st.sampled_from(range(1, len(events)))))
    seen = [event for index, event in enumerate(events) if index not in lost]
    found = report(*seen)
    assert [each.message for each in found.all_findings() if each.severity == "error"] == []
    receipts = sum(event.kind == 3400 for event in seen)
    assert found.totals.settled_sats <= receipts * first.amount
    if first.award in seen:
        assert found.totals.settled_sats == receipts * first.amount
    assert report(*data.draw(st.permutations(seen))) == found


def test_a_job_too_long_to_keep_decoded_gets_the_same_report(monkeypatch):
    turns = FIRST_TURNS["private"].turns(8)
    events = [*events_of(turns), turns[3].accept.later(1), turns[0].award.later(1)]
    events.remove(turns[5].follow_up)
    kept = report(*events)
    assert said(kept.jobs[0]) == [
        "error award.duplicate",
        "note accept.repeated",
        "note job.gap",
    ]
    monkeypatch.setattr(store, "_MAX_DECODED", 2)
    assert report(*events) == kept


@pytest.mark.parametrize("format_", ["text", "html"])
def test_a_report_for_people_shows_the_turns(format_):
    events = lines(events_of(FIRST_TURNS["public"].turns(2)))
    output = run("audit", "--all", "--format", format_, stdin=events).stdout
    assert "turn 2" in output
    assert "42" in output
