"""The warnings about a buyer's and a seller's conduct. The vectors trip each of them too."""

import pytest

from mobee_proto import audit
from tools.drafts import RIVAL, SELLER
from tools.sessions import PrivateTurn, Turn
from tools.trades import creq_of
from tools.vectors.scenarios import having

from .support import DVM, LEGACY, M, T, only_job, outcome, rival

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


@pytest.mark.parametrize(("key", "said"), [(SELLER, ()), (RIVAL, ("warning award.lock",))])
def test_a_lock_to_the_seller_is_the_usual_one(key, said):
    t = having(M, creq=creq_of(M.request(nut10={"k": "P2PK", "d": f"02{key.pubkey}"})))
    assert outcome(*t.healthy()) == ("settled", *said)


def test_upstreams_honest_runs_have_no_warning(outside):
    paths = list((outside / "upstream-runs").glob("*.jsonl"))
    assert paths
    for path in paths:
        findings = audit(path.read_bytes()).all_findings()
        assert [found for found in findings if found.severity != "note"] == [], path.name
