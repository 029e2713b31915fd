"""What a buyer may do, given what it knows. No I/O."""

from collections.abc import Container, Iterator
from typing import Literal

from mobee_wire import Claim, Offer, Result

from .._trade import Job
from .._trade.terms import claim_findings, hash_of, mints_of, result_findings
from .._wire.files import sentinel_fits
from .._wire.findings import Finding, quote
from .._wire.profiles import traded_profiles

GRACE = 7 * 86400
Code = Literal[
    "verify_content_refused", "verify_tip_mismatch", "verify_not_descendant", "verify_no_sentinel"
]
Fault = tuple[Code, str]  # A reject's reason code, and the reason in words.


def _problem(finding: Finding) -> str:
    text = finding.message.removesuffix(f". {finding.remedy}")
    return text[0].lower() + text[1:]


def unsupported(offer: Offer) -> str | None:
    if offer.profile not in traded_profiles():
        return f"a {offer.profile} job"
    if offer.contribution:
        return "a contribution job"
    if offer.free or not offer.amount:
        return "a free job"
    return "a job that takes an inline answer" if set(offer.accepts_delivery) - {"git"} else None


def unfit(offer: Offer, claim: Claim, mint: str | None) -> str | None:
    """Why the claim must not be awarded or accepted."""
    if claim.profile != offer.profile:
        return f"it is a {claim.profile} claim on a {offer.profile} offer"
    for finding in claim_findings(offer, claim):
        if finding.severity == "error":
            return _problem(finding)
    if mint and mint not in (asked := mints_of(offer, claim)):
        return f"it takes payment at {quote(asked)}, and this buyer pays at {mint}"
    return None


def candidates(job: Job, refused: Container[str], now: int) -> Iterator[Result]:
    """The chosen seller's results that may still be paid, oldest first."""
    assert job.offer
    deadline = job.offer.deadline
    for result in job.messages.values():
        if isinstance(result, Result) and result.author == job.seller and result.id not in refused:
            # The seller dates its result, and must not gain time by that.
            last = max(deadline, min(result.created_at, deadline) + GRACE)
            if now <= last and result.profile == job.offer.profile:
                yield result


def terms_fault(offer: Offer, claim: Claim, result: Result) -> Fault | None:
    """The job hash and the co-signature, recomputed from the offer and the claim."""
    for finding in result_findings(offer, [claim], result):
        return "verify_content_refused", _problem(finding)
    return None


def delivery_fault(
    offer: Offer, result: Result, tip: str, parents: list[str], sentinel: bytes
) -> Fault | None:
    if tip != result.commit:
        return "verify_tip_mismatch", f"the branch's tip is another commit: {tip}"
    if parents:
        return "verify_not_descendant", "the commit has a parent, and the job has no base"
    if not sentinel_fits(offer.profile, sentinel, offer.id, hash_of(offer)):
        return "verify_no_sentinel", "the commit has no sentinel for this job"
    return None


def nobody_to_pay(job: Job, unresolved: bool, refused: Container[str], now: int) -> str | None:
    """Why the hold of a job with no bind may go. Ask only after the relay has answered in full.

    `unresolved` says that this home's award was sent, and has not been seen since.
    """
    assert job.offer
    if not job.awards:
        return "it has no award"
    if any(candidates(job, refused, now)):
        return None
    if job.failures and job.seller:
        return "its seller reported a failure"
    in_doubt = unresolved or job.seller is None
    if now >= job.offer.deadline + GRACE * in_doubt:
        return "nothing that can be paid for was delivered in time"
    return None
