"""What the sellers claimed, delivered and reported."""

from collections.abc import Container, Sequence
from itertools import islice

from mobee_wire import Feedback, Offer, Result

from .._wire.catalogue import Severity
from .._wire.findings import Finding, finding, has_error
from .choices import has_award
from .job import Job
from .terms import Signed, claim_findings, feedback_class, party_findings, result_findings

# Deployed sellers pass over an offer that is older than this.
_STALE = 3600


def _late(rule: str, problem: str, limit: int, time: int, level: Severity | None = None) -> Finding:
    return finding(rule, problem, expected=f"before {limit}", actual=str(time), severity=level)


def judge_claims(job: Job, offer: Offer) -> set[str]:
    """Returns the ids of the claims that must not be chosen."""
    unfit = set()
    for claim in job.claims:
        findings, time = list(claim_findings(offer, claim)), claim.created_at
        if has_error(findings):
            unfit.add(claim.id)
        if time >= offer.deadline:
            problem = "The claim is dated after the offer expired"
            findings.append(_late("claim.late", problem, offer.deadline, time))
        elif time > offer.created_at + _STALE:
            problem = "The offer was over an hour old when it was claimed"
            findings.append(_late("claim.late", problem, offer.created_at + _STALE, time, "note"))
        job.blame(claim, findings)
    return unfit


def _may_work(job: Job, offer: Offer, seller: str) -> bool:
    if job.chosen or has_award(job.profile):
        return seller in job.sellers
    return offer.seller in (None, seller) and seller in job.requests


def judge_results(
    job: Job, offer: Offer, results: Sequence[Result], proven: Container[Signed]
) -> None:
    by_seller: dict[str, list[str]] = {}
    for result in results:
        if not _may_work(job, offer, result.author):
            chosen = " or ".join(islice(job.sellers, 4)) or "an award first"
            problem = "The result is by a seller who was not chosen"
            job.dismiss(
                result, finding("result.unawarded", problem, expected=chosen, actual=result.author)
            )
            continue
        job.blame(result, party_findings(result, "buyer", offer.author))
        if result.amount != offer.amount:
            problem = "The result states another price than the offer"
            expected, actual = str(offer.amount), str(result.amount)
            job.blame(result, [finding("result.amount", problem, expected=expected, actual=actual)])
        if faults := list(result_findings(offer, job.claims_of(result.author), result, proven)):
            job.dismiss(result, *faults)
            continue
        job.deliveries.append(result)
        by_seller.setdefault(result.author, []).append(result.id)
        if result.created_at > offer.deadline:
            problem = "The result is dated after the deadline"
            job.blame(result, [_late("result.late", problem, offer.deadline, result.created_at)])
    for ids in by_seller.values():
        if len(ids) > 1:
            problem, actual = "The seller delivered more than once", f"{len(ids):,}"
            job.findings.append(
                finding("result.repeated", problem, expected="1 result", actual=actual, events=ids)
            )


def judge_feedback(job: Job, offer: Offer, reports: Sequence[Feedback]) -> None:
    claimants = {claim.author for claim in job.claims} if reports else set()
    for feedback in reports:
        job.blame(feedback, party_findings(feedback, "buyer", offer.author))
        if feedback_class(feedback) != "failure":
            continue
        if feedback.author in job.sellers:
            job.failures.append(feedback)
        elif feedback.reason_code or (job.chosen and feedback.author not in claimants):
            # With no reason code, this is also how an early seller declined or released a claim.
            problem = "A seller who was not chosen reports a failure"
            job.dismiss(feedback, finding("feedback.unawarded", problem))
