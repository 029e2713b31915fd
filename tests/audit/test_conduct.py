"""The warnings about a buyer's and a seller's conduct. The vectors trip each of them too."""

import pytest

from mobee_proto import audit
from tools.drafts import RIVAL, SELLER
from tools.sessions import PrivateTurn, Turn
from tools.trades import creq_of
from tools.vectors.scenarios import having

from .support import DVM, LEGACY, M, T, only_job, outcome, report, rival

pytestmark = pytest.mark.spec("OBS-8")


@pytest.mark.parametrize("t", [T, M, LEGACY, DVM, Turn(), PrivateTurn()], ids=lambda t: t.profile)
def test_a_second_claim_is_a_warning_that_voids_nothing(t):
    again = t.claim.later(1)
    job = only_job(*t.healthy(), again, rival(t).claim)
    [found] = [found for found in job.findings if found.severity != "note"]
    assert (found.rule, found.severity) == ("claim.repeated", "warning")
    assert (job.state, found.events) == ("settled", (t.claim.id, again.id))


@pytest.mark.parametrize(("seconds", "warned"), [(60, False), (61, True)])
def test_a_minute_proves_nothing(seconds, warned):
    claimed = M.offer, M.claim
    for rule, events in {
        "claim.after-award": [M.award, rival(M).claim.later(5 + seconds)],
        "result.early": [M.award.later(390 + seconds), M.result],
        "award.after-accept": [M.award.later(436 + seconds), M.accept],
        "accept.early": [M.award, M.result.later(46 + seconds), M.accept],
    }.items():
        assert outcome(*claimed, *events)[1:] == ((f"warning {rule}",) if warned else ()), rule


@pytest.mark.parametrize("offset", [-3000, -300, 300, 3000])
def test_a_sellers_wrong_clock_is_no_misconduct(offset):
    t = having(M, claim=M.claim.later(offset), result=M.result.later(offset))
    assert outcome(*t.healthy()[:5]) == ("accepted",)


def test_a_buyers_slow_clock_is_no_misconduct_of_a_rival():
    events = [M.offer, M.claim, M.award.later(-300)]
    assert outcome(*events, rival(M).claim.later(60)) == ("awarded",)
    assert outcome(*events, rival(M).claim.later(61)) == ("awarded", "warning claim.after-award")


def test_a_receipt_shows_that_an_accept_was_not_early():
    t = having(M, result=M.result.later(1000))
    assert outcome(*t.healthy()[:5]) == ("accepted", "warning accept.early")
    assert outcome(*t.healthy()) == ("settled",)


def test_a_legacy_event_after_the_result_may_be_the_accept():
    job = only_job(LEGACY.offer, LEGACY.claim, LEGACY.result, LEGACY.accept.later(1000))
    assert (job.findings, job.times.awarded) == ((), None)


def test_each_turn_is_held_to_its_own_follow_up():
    first, second = Turn(session=True).turns(2)
    early = second.result.later(-500)
    job = only_job(*first.healthy(), second.follow_up, early)
    assert [(found.rule, found.events) for found in job.findings] == [
        ("result.early", (early.id, second.follow_up.id))
    ]


def test_a_turn_that_is_asked_for_again_may_fail_again():
    first, second = Turn(session=True).turns(2)
    again = having(second, follow_up=second.follow_up.later(500))
    events = [second.follow_up, second.feedback, again.follow_up, again.feedback.later(500)]
    assert outcome(*first.healthy(), *events) == ("settled",)


@pytest.mark.parametrize(
    ("lock", "warned"),
    [
        ({}, False),
        ({"t": [["sigflag", "SIG_INPUTS"]]}, False),
        ({"d": f"02{RIVAL.pubkey}"}, True),
        ({"k": "HTLC"}, True),
        ({"t": [["locktime", "1785009999"]]}, True),
    ],
)
def test_any_lock_but_the_usual_one_is_the_fault_of_the_buyer_who_chose_it(lock, warned):
    usual = {"k": "P2PK", "d": f"02{SELLER.pubkey}"}
    t = having(M, creq=creq_of(M.request(nut10=usual | lock)))
    found = [(found.rule, found.events) for found in only_job(*t.healthy()).findings]
    assert found == ([("award.lock", (t.award.id, t.claim.id))] if warned else [])


def test_paying_for_a_rejected_result_is_a_warning_and_paying_for_a_later_one_is_not():
    [found] = only_job(*M.healthy(), M.reject).findings
    assert (found.rule, found.events) == ("receipt.rejected", (M.receipt.id, M.result.id))
    mended = M.but(commit="44" * 20)
    events = [*M.healthy()[:4], M.reject, mended.result, mended.receipt]
    assert outcome(*events) == ("settled", "warning result.repeated")
    forged = M.reject.but(key=RIVAL)
    assert outcome(*M.healthy(), forged) == ("settled", "warning job.author")


def test_two_heartbeats_of_one_seller_in_one_second_are_a_warning():
    first, second = M.heartbeat, M.heartbeat.put(["accepting", "n"])
    harmless = [first, first, second.later(1), second.but(key=RIVAL), T.heartbeat]
    assert report(*harmless).findings == ()
    [found] = report(*harmless, second).findings
    assert (found.rule, found.severity) == ("heartbeat.same-time", "warning")
    assert found.events == tuple(sorted([first.id, second.id]))
    assert report(second, *harmless).findings == (found,)


def test_upstreams_honest_runs_have_no_warning(outside):
    paths = list((outside / "upstream-runs").glob("*.jsonl"))
    assert paths
    for path in paths:
        findings = audit(path.read_bytes()).all_findings()
        assert [found for found in findings if found.severity != "note"] == [], path.name
