"""What `--follow` prints. tests/relay has the tests of how it reads a relay."""

import json
import signal
import time
from contextlib import closing

import pytest

from mobee_proto._audit.auditor import Auditor
from mobee_proto._audit.following import Follower
from mobee_proto._audit.selection import Selection
from mobee_proto._output.terminal import Style
from tests.relay.test_audit import following, local_relay, publish
from tests.relays import ScriptedRelay
from tests.support import check_output
from tools.sessions import Turn

from .support import DVM, HOSTILE, LATE, LEGACY, SOON, M, T


def follow(*steps, history=(), style=None, **selection):
    """The lines printed, where each step is a time, an event, or a list that comes at once."""
    now = SOON
    with closing(Auditor(selection=Selection(**selection))) as auditor:
        for draft in history:
            auditor.add_object(draft.signed())
        follower = Follower(auditor, style)
        printed = list(follower.news(now))
        for step in steps:
            if isinstance(step, int):
                now = step
            else:
                for draft in step if isinstance(step, list) else [step]:
                    auditor.add_object(draft.signed())
            printed += follower.news(now)
    if style:
        return printed
    for line in printed:
        check_output("audit-follow", json.loads(line))
    return [json.loads(line) for line in printed]


def states(*steps, **options):
    return [line["state"] for line in follow(*steps, **options)]


def test_each_change_of_state_is_one_line():
    printed = follow(*M.healthy(), *M.healthy(), LATE)
    assert [(line["previous"], line["state"]) for line in printed] == [
        (None, "open"),
        ("open", "awarded"),
        ("awarded", "delivered"),
        ("delivered", "accepted"),
        ("accepted", "settled"),
    ]


@pytest.mark.parametrize(
    "events",
    [
        *(t.healthy() for t in (T, LEGACY, DVM, M.but(free=True, amount=0))),
        [*M.healthy()[:3], M.feedback],
        [*M.healthy()[:4], M.reject],
        [draft for turn in Turn(session=True).turns(3) for draft in turn.healthy()],
    ],
)
@pytest.mark.parametrize("style", [None, Style()], ids=["json", "text"])
def test_events_that_come_together_give_the_lines_that_they_give_apart(events, style):
    def changes(*steps):
        printed = follow(*steps, style=style)
        return [line for line in printed if ("  job " in line if style else "state" in line)]

    apart = changes(*events)
    assert len(apart) >= 3
    for cut in range(len(events)):
        assert changes(events[:cut], events[cut:]) == apart


def test_a_lost_step_has_no_line_even_when_it_comes_late():
    assert states([M.offer, M.claim, M.award, M.receipt], M.result, M.accept) == [
        "open",
        "awarded",
        "settled",
    ]


def test_a_deadline_changes_a_state_with_no_event():
    assert states(LATE - 1, history=[M.offer]) == []
    assert states(LATE, LATE + 1, history=[M.offer]) == ["expired"]
    assert states(M.award, LATE, history=[M.offer, M.claim]) == ["awarded", "overdue"]


def test_history_and_orphans_are_no_change():
    assert states(M.claim, M.offer, history=T.healthy()) == ["open"]


def test_a_session_is_followed_turn_by_turn():
    first, second, third = Turn(session=True).turns(3)
    printed = follow(*second.healthy(), third.follow_up, LATE + 2000, history=first.healthy())
    assert {line["state"] for line in printed} == {"settled"}
    assert [(line["turn"], line["turn_state"]) for line in printed] == [
        *((2, state) for state in ("awarded", "delivered", "accepted", "settled")),
        *((3, state) for state in ("awarded", "overdue")),
    ]


def test_a_job_is_told_of_as_it_enters_a_selected_state():
    assert states(*M.healthy()[:3], LATE, states=("overdue",)) == ["overdue"]
    assert states(M.healthy(), states=("delivered",)) == ["delivered"]
    first, second = Turn(session=True).turns(2)
    [line] = follow(second.follow_up, second.feedback, history=first.healthy(), states=("failed",))
    assert (line["state"], line["turn_state"]) == ("settled", "failed")


def test_a_finding_that_only_grows_is_followed_once():
    printed = follow(*(M.award.later(n) for n in range(1, 9)), history=M.healthy())
    assert [line["finding"]["rule"] for line in printed] == ["award.duplicate"]


@pytest.mark.spec("SEC-1")
def test_a_person_is_told_what_is_under_way_and_then_each_change():
    t = M.but(task=HOSTILE[55:])
    first, second = follow(t.claim, t.award, history=[*T.healthy(), t.offer], style=Style())
    assert first.isprintable()
    assert first.startswith(f"2026-07-25 17:30:00  job {t.offer.id[:8]}  open ")
    assert second.endswith("awarded    21 sat, buyer 79be667e, seller c6047f94")


@pytest.mark.slow
def test_the_command_follows_a_short_id_on_a_real_relay():
    t = M.but(start=int(time.time()))
    with local_relay() as url:
        publish(url, [t.offer, t.claim])
        options = "--format=json", "--by=seller", "--job", t.offer.id[:8]
        with following("--relay", url, *options) as child:
            publish(url, [t.but(task="other").offer, t.award])
            line = json.loads(child.stdout.readline())
            assert (line["job"], line["state"]) == (t.offer.id, "awarded")
            child.send_signal(signal.SIGTERM)
            assert json.loads(child.stdout.read())["sellers"][0]["wins"] == 1


def test_a_follower_that_is_stopped_ends_with_the_verdict():
    events = [*T.healthy(), T.award.later(1)]
    with ScriptedRelay(events) as relay, following("--relay", relay.url) as child:
        child.send_signal(signal.SIGTERM)
        printed = child.stdout.read()
    assert "\n1 error.\n" in printed
    assert printed.count("error award.duplicate") == 1
