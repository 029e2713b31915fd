"""`--by` and `--format csv`: the figures that docs/audit.md defines."""

import csv
import json
import random
from contextlib import closing
from io import StringIO

import msgspec
import pytest

from mobee_proto._audit.auditor import Auditor
from mobee_proto._audit.chart import chart_of
from tests.support import check_output, lines, run
from tools.drafts import BUYER, RIVAL, SELLER, STRANGER
from tools.sessions import PrivateTurn, Turn
from tools.vectors.scenarios import having

from .support import DVM, LATE, LEGACY, M, T, only_job, report, rival

WON = {"jobs": 1, "wins": 1}
PAID = WON | {"deliveries": 1, "settled": 1, "settled_sats": 21}
AWARDED = M.healthy()[:3]
REFUSAL = M.feedback.put(["reason_code", "at_capacity"])
FIRST, SECOND, THIRD = Turn(session=True).turns(3)


def rows(events, role, now):
    with closing(Auditor()) as auditor:
        for draft in events:
            auditor.add_object(draft.signed())
        return auditor.report(now)[1].parties.rows(role)


def counts(*events, role="seller", now=M.start + 600):
    """Each key's counts, without those that are 0."""
    return {
        row.pubkey: {
            name: value
            for name, value in msgspec.structs.asdict(row).items()
            if value and not name.startswith(("pubkey", "median"))
        }
        for row in rows(events, role, now)
    }


@pytest.mark.parametrize(
    ("events", "expected"),
    [
        *((t.healthy(), PAID) for t in (T, M, LEGACY, DVM, Turn(), PrivateTurn())),
        (M.but(free=True, amount=0).healthy(), WON | {"deliveries": 1}),
        ([*M.healthy(), M.claim.later(1), M.award.later(1), M.receipt.later(1)], PAID),
        ([*AWARDED, M.feedback], WON | {"failures": 1}),
        ([*AWARDED, REFUSAL], WON | {"refusals": 1}),
        ([*AWARDED, M.feedback, M.result], WON | {"deliveries": 1}),
        ([*AWARDED, M.feedback, M.receipt], WON | {"settled": 1, "settled_sats": 21}),
        ([*AWARDED, M.result, M.reject], WON | {"deliveries": 1, "rejected": 1}),
        ([*AWARDED, M.result.put(["job-hash", "00" * 32])], WON),
        (
            [*FIRST.healthy(), *SECOND.healthy(), THIRD.follow_up, THIRD.feedback],
            PAID | {"settled_sats": 42, "failures": 1},
        ),
    ],
)
def test_one_job_counts_alike_for_its_seller_and_its_buyer(events, expected):
    assert counts(*events) == {SELLER.pubkey: expected}
    assert counts(*events, role="buyer") == {BUYER.pubkey: expected}


def test_silence_past_the_deadline_is_overdue_and_no_failure():
    assert counts(*AWARDED, now=LATE) == {SELLER.pubkey: WON | {"overdue": 1}}


@pytest.mark.parametrize(
    ("later_events", "expected"),
    [
        ([], {"overdue": 1}),
        ([SECOND.result, SECOND.reject], {"rejected": 1}),
        ([SECOND.feedback.put(["reason_code", "session_expired"])], {"refusals": 1}),
        # The next follow-up shows that turn 2 was delivered, though its result is lost.
        ([THIRD.follow_up, THIRD.result], {}),
    ],
)
def test_a_session_that_goes_wrong_after_its_first_turn_is_counted(later_events, expected):
    events = [*FIRST.healthy(), SECOND.follow_up, *later_events]
    for role, key in (("seller", SELLER), ("buyer", BUYER)):
        assert counts(*events, role=role, now=LATE + 9000) == {key.pubkey: PAID | expected}


def test_a_median_takes_in_each_turn_from_the_follow_up_that_it_answers():
    asked_again = having(SECOND, follow_up=SECOND.follow_up.later(300))
    third = asked_again.next()
    events = [*FIRST.healthy(), SECOND.follow_up, *asked_again.healthy()[:3]]
    events += [asked_again.receipt.later(20), third.follow_up, third.result.later(-200)]
    [row] = rows(events, "seller", LATE)
    # The turns took 390, 100 and 200 s to deliver, and the first two 50 and 70 s to settle.
    assert msgspec.structs.astuple(row)[-3:] == (10, 200, 60)


def test_text_and_csv_give_the_state_of_a_sessions_last_turn():
    text = lines([*FIRST.healthy(), SECOND.follow_up, SECOND.feedback])
    assert "2 turns, 1 settled, the last failed\n" in run("audit", "--all", stdin=text).stdout
    [row] = table(run("audit", "--format=csv", stdin=text).stdout)
    assert (row["state"], row["last_turn_state"]) == ("settled", "failed")


@pytest.mark.spec("OBS-3")
def test_a_rivals_error_and_work_are_nobodys():
    events = [*M.healthy(), rival(M).claim, rival(M).feedback, rival(M).result]
    assert counts(*events) == {SELLER.pubkey: PAID, RIVAL.pubkey: {"jobs": 1}}
    assert counts(*events, role="buyer") == {BUYER.pubkey: PAID}
    assert counts(M.offer, REFUSAL) == {SELLER.pubkey: {"refusals": 1}}
    assert counts(M.offer, REFUSAL, role="buyer") == {BUYER.pubkey: {"jobs": 1}}


@pytest.mark.spec("OBS-3")
def test_a_stranger_cannot_make_a_seller_overdue_by_naming_it():
    t = M.but(buyer=STRANGER)
    assert counts(t.offer, t.award, now=LATE) == {}
    assert counts(t.offer, t.award, t.result) == {SELLER.pubkey: WON | {"deliveries": 1}}


@pytest.mark.spec("AWD-1")
def test_a_conflict_has_no_winner_until_one_is_paid():
    events = [*AWARDED, rival(M).claim, rival(M).award, rival(M).feedback]
    failed = {"jobs": 1, "failures": 1}
    assert counts(*events) == {SELLER.pubkey: {"jobs": 1}, RIVAL.pubkey: failed}
    assert counts(*events, M.result, M.receipt) == {SELLER.pubkey: PAID, RIVAL.pubkey: failed}


@pytest.mark.parametrize("role", ["seller", "buyer"])
@pytest.mark.parametrize("t", [M, Turn()], ids=["version 1", "version 2"])
def test_a_self_trade_is_counted_apart(t, role):
    events = t.but(seller=BUYER).healthy()
    assert counts(*events, role=role) == {BUYER.pubkey: {"self_trades": 1, "self_trade_sats": 21}}
    assert rows(events, role, LATE)[0].median_seconds_to_deliver is None


def test_a_median_is_of_the_jobs_that_show_that_time():
    events = []
    for seconds in (0, 1, 20, 5000, -399):  # The last result is dated before its award.
        t = M.but(task=str(seconds))
        events += [*t.healthy()[:3], t.result.later(seconds)]
    [row] = rows(events, "seller", LATE)
    assert msgspec.structs.astuple(row)[-3:] == (10, 400.5, None)
    [row] = rows(DVM.healthy(), "seller", LATE)
    assert msgspec.structs.astuple(row)[-3:] == (None, 395, 50)


def test_a_private_task_is_in_no_output_without_a_key():
    private = PrivateTurn(target=SELLER)
    assert "task" not in report(*private.healthy()).as_dict()["jobs"][0]
    assert only_job(*PrivateTurn().healthy()).task == private.task  # An open offer shows its task.


@pytest.mark.spec("AWD-5")
def test_a_timeline_says_whose_each_event_is_and_whether_it_counts():
    invalid = LEGACY.result.without("job-hash")
    events = [*LEGACY.healthy()[:3], rival(LEGACY).claim.later(1), LEGACY.accept.but(key=STRANGER)]
    assert [(e.message, e.role, e.void) for e in only_job(*events, invalid).timeline] == [
        ("offer", "buyer", False),
        ("claim", "seller", False),
        ("claim", "claimant", False),
        ("award-or-accept", "buyer", False),
        ("result", "seller", True),
        ("award-or-accept", "outsider", True),
    ]


def table(text):
    return list(csv.DictReader(StringIO(text, newline="")))


@pytest.mark.parametrize("role", ["seller", "buyer"])
def test_every_format_has_the_table_and_none_depends_on_the_order(role):
    events = [*T.healthy(), *rival(M.but(amount=1800, buyer=STRANGER)).healthy(), *DVM.healthy()]
    text = lines(events)
    output = run("audit", "--by", role, "--format=json", stdin=text).stdout
    random.Random(1).shuffle(events)
    assert run("audit", "--by", role, "--format=json", stdin=lines(events * 2)).stdout == output
    check_output("audit", document := json.loads(output))
    parties = document.pop(f"{role}s")
    assert document == report(*events).as_dict()
    assert [(party["jobs"], party["settled_sats"]) for party in parties] == [(1, 1800), (2, 42)]
    assert table(run("audit", "--by", role, "--format=csv", stdin=text).stdout) == [
        {name: str(value) for name, value in party.items()} for party in parties
    ]
    shown = " ".join(run("audit", "--by", role, stdin=text).stdout.split())
    assert f"{parties[0]['pubkey'][:8]} 1,800 1 1 1 0 0 0 0 1 0 10 s 6 min 30 s 50 s" in shown


def test_the_json_of_a_long_job_is_one_document():
    events = [T.offer, M.offer, *(M.claim.later(seconds) for seconds in range(201))]
    done = run("audit", "--format=json", "--now", LATE, stdin=lines(events))
    assert json.loads(done.stdout) == report(*events, now=LATE).as_dict()


def test_csv_has_a_row_for_each_job():
    events = [*FIRST.healthy(), *SECOND.healthy(), FIRST.award.later(1), M.claim]
    done = run("audit", "--format=csv", stdin=lines(events))
    session, orphan = table(done.stdout)
    assert (done.returncode, done.stderr.split(".")[0]) == (1, "1 error, 1 note")
    expected = {"id": FIRST.offer.id, "amount": "21", "settled_turns": "2", "settled_sats": "42"}
    expected |= {"delivered_utc": "2026-07-25 17:26:40", "failed_utc": "", "task": FIRST.task}
    expected |= {"errors": "1", "rules": "award.duplicate"}
    assert expected.items() <= session.items()
    assert (orphan["state"], orphan["buyer"], orphan["amount"]) == ("orphan", "", "")


@pytest.mark.spec("SEC-1")
def test_a_task_is_text_in_a_spreadsheet():
    cells = {
        "=1+1": "'=1+1",
        "+1": "'+1",
        "-1": "'-1",
        "@SUM(A1)": "'@SUM(A1)",
        "  =1": "'  =1",
        "\uff1d1": "'\uff1d1",
        "\t=1": "'\t'=1",
        "\r=1": "\\r=1",
        "a;=1\n=2": "a;'=1\n'=2",
        "\x1b[2J\u202e": "\\u001b[2J\\u202e",
        'a, "b"\n\tc-d \u200d': 'a, "b"\n\tc-d \u200d',
        "x" * 40_000: "x" * 15_999 + "…",
    }
    offers = [M.but(task=task, start=M.start + n).offer for n, task in enumerate(cells)]
    found = table(run("audit", "--format=csv", stdin=lines(offers)).stdout)
    assert [row["task"] for row in found] == list(cells.values())


def test_the_chart_keeps_its_scale_when_an_offer_is_dated_far_off():
    days = [M.but(start=M.start + day * 86400) for day in (0, 0, 20)]
    events = [*days[0].healthy(), days[1].but(task="other").offer, days[2].offer]
    far = [having(M, offer=M.offer.but(created_at=time)).offer for time in (0, 2**53 - 1)]
    chart = chart_of(report(*events, *far, now=LATE).jobs)
    assert (chart.period, len(chart.bars), chart.left_out) == ("day", 21, 2)
    assert [(bar.label, bar.outcomes, bar.sats) for bar in chart.bars if bar.jobs] == [
        ("2026-07-25", {"done": 1, "expired": 1}, 21),
        ("2026-08-14", {"under way": 1}, 0),
    ]
