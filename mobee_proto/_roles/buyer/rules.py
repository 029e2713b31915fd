"""The buyer's tests of an offer, a claim, a result and a hold. There is no I/O here."""

import json
from collections.abc import Container, Iterator

from mobee_wire import Claim, Feedback, Offer, PrivateOffer, Result

from ..._clients import git_host
from ..._findings import Flaw
from ..._text import either, quote
from ..._trade import Job
from ..._trade.job import AnyOffer, is_private
from ..._trade.job_terms import is_usual_lock, quoted_lock
from ..._trade.terms import (
    claim_flaws,
    comparable_mint,
    hash_of,
    is_contribution,
    mints_of,
    result_flaws,
)
from ..._wire.creq import decode_creq
from ..._wire.delivery_files import layout, sentinel_fits
from ..._wire.profiles import fields_of, traded_profiles
from .drafts import Order
from .record import Bids, Fault, JobRecord

# How long a result stays payable, in seconds (BUY-13).
GRACE = 7 * 86400
# In bytes: what is left of a body's limit (CON-1) once its other keys are written.
_LONGEST_PRIVATE_TASK = 15_500


def offer_of(job: Job) -> AnyOffer:
    """The buyer folds a job only once it has that job's offer."""
    assert job.offer is not None
    return job.offer


def _in_a_sentence(text: str) -> str:
    return text[0].lower() + text[1:]


def why_not_offered(order: Order, service_key: str | None, git_prefix: str | None) -> str | None:
    """Why the order cannot be posted as the buyer is set up (BUY-14, PRV-6, PRV-7)."""
    needs = {
        "free jobs": (order.amount == 0, Offer, "free"),
        "inline answers": (order.inline, Offer, "accepts_delivery"),
        "private jobs": (order.private, PrivateOffer, "job"),
    }
    for feature, (is_wanted, message, field) in needs.items():
        able = [name for name in traded_profiles() if field in fields_of(name, message)]
        if is_wanted and order.profile not in able:
            return f"{order.profile} has no {feature}: give --profile {either(able)}"
    if not order.private:
        return None
    if service_key is None:
        return (
            "a private job has a third reader, the market's service: name its public key with "
            "--service-key, or set MOBEE_SERVICE_KEY"
        )
    if not order.inline and (git_prefix is None or git_host.is_at_host(git_prefix)):
        return (
            "a private job by git needs a repository, and how the relay's host makes one is not "
            "known: give --inline, or a --git-prefix at a host that makes it on the first push"
        )
    return None


def why_too_long(order: Order) -> str | None:
    """Explains an invalid offer in the user's terms, if the task's length is the cause."""
    size = len(json.dumps(order.task, ensure_ascii=False).encode(errors="replace")) - len('""')
    if order.private and size > _LONGEST_PRIVATE_TASK:
        limit = f"at most about {_LONGEST_PRIVATE_TASK:,} bytes"
        return f"As JSON, the task of a private job has {limit}, and this one has {size:,}"
    return None


def unsupported(offer: AnyOffer) -> str | None:
    """What the job is, if it is one that this buyer cannot finish (BUY-14)."""
    if offer.profile not in traded_profiles():
        return f"a {offer.profile} job"
    if is_contribution(offer):
        return "a contribution job"
    if offer.amount == 0 and not offer.free:
        return "a paid job with no price"
    return None


def why_unfit(offer: AnyOffer, claim: Claim, mint: str | None) -> str | None:
    """Why the claim must not be awarded or accepted (BUY-6). `mint` is where the buyer pays."""
    if claim.profile != offer.profile:
        return f"it is a {claim.profile} claim on a {offer.profile} offer"
    for flaw in claim_flaws(offer, claim):
        if flaw.is_error:
            return _in_a_sentence(flaw.text)
    sellers_mints = mints_of(offer, claim)
    if mint and comparable_mint(offer, mint) not in sellers_mints:
        return f"it takes payment at {quote(sellers_mints)}, and this buyer pays at {mint}"
    lock = decode_creq(claim.creq).nut10 if claim.creq else None
    if lock and not is_usual_lock(lock, claim.author):
        asked = quoted_lock(lock)
        return (
            f"its request (nut10) asks for the lock {asked}, and a payment is locked to its author"
        )
    return None


def passed_over(offer: AnyOffer, bids: Bids, mint: str | None) -> Iterator[str]:
    """A line on each answer to the offer that cannot be awarded."""
    for claim in bids.claims:
        if reason := why_unfit(offer, claim, mint):
            yield f"claim {claim.id} by {claim.author} unfit: {reason}"
    for feedback in bids.feedback:
        yield f"feedback {feedback.id} by {feedback.author} {_reason_in(feedback)}"
    yield from bids.unusable


def _reason_in(feedback: Feedback) -> str:
    reason = quote(feedback.content or feedback.reason_code)
    # A private refusal has no words, and no code of its own for a setting that does not fit.
    if feedback.private and feedback.reason_code == "unsupported_version":
        return f"{reason}: the seller may lack the same --service-key, or a --git-prefix"
    return reason


def why_stray(offer: AnyOffer, result: Result) -> str | None:
    """Why a result that names the job has no place in it (JOB-15)."""
    if result.profile != offer.profile:
        return f"is {result.profile}, not {offer.profile}"
    if result.private != is_private(offer) or result.job != offer.job:
        return "has another form or job tag than the offer"
    return None


def payable_results(job: Job, refused_ids: Container[str], now: int) -> list[Result]:
    """The chosen seller's results that may still be paid, oldest first (BUY-9, BUY-13)."""
    offer = offer_of(job)
    payable = []
    for result in job.messages.values():
        if not isinstance(result, Result) or result.id in refused_ids:
            continue
        if result.author != job.seller or why_stray(offer, result):
            continue
        # The seller dates its result, and must not gain time by that.
        delivered_at = min(result.created_at, offer.deadline)
        if now <= max(offer.deadline, delivered_at + GRACE):
            payable.append(result)
    return payable


def terms_fault(job: Job, claim: Claim, result: Result) -> Fault | None:
    """BUY-9: the job hash and the co-signature, worked out again from the offer and the claim."""
    offer = offer_of(job)
    flaw: Flaw | None = next(result_flaws(offer, [claim], result), None)
    if flaw:
        return Fault("verify_content_refused", _in_a_sentence(flaw.problem), flaw.contrast)
    if result.follow_up_id:
        return Fault("verify_content_refused", "it is for a later turn, and none was asked for")
    if offer.job is None:
        return None
    stated = {  # JOB-17
        "award": result.award_id in [award.id for award in job.awards],
        "buyer": result.buyer == offer.author,
        "amount": result.amount == offer.amount,
    }
    for name, is_right in stated.items():
        if not is_right:
            return Fault("verify_content_refused", f"the result names another {name}")
    return None


def commit_fault(
    offer: AnyOffer, result: Result, tip: str, parents: list[str], sentinel: bytes | None
) -> Fault | None:
    """DEL-6: the commit that was fetched is the result's, has no parent, and is for this job."""
    if tip != result.commit:
        return Fault("verify_tip_mismatch", "the branch's tip is another commit", tip)
    if parents:
        return Fault("verify_not_descendant", "the commit has a parent, and the job has no base")
    file = layout(offer.profile, "sentinel")
    if sentinel is None and file.optional:
        return None
    if not sentinel_fits(offer.profile, sentinel or b"", offer.id, hash_of(offer)):
        line = file.lines[0].format(marker=file.marker, job_hash=hash_of(offer))
        wanted = f'expected the file {file.path}, with the line "{line}"'
        return Fault("verify_no_sentinel", "the commit has no sentinel for this job", wanted)
    return None


def was_accepted_elsewhere(record: JobRecord, job: Job) -> bool:
    """Whether this key has accepted or paid from another home, or one that was lost (BUY-11)."""
    own_ids = {outgoing.id for outgoing in record.signed.values()}
    return any(message.id not in own_ids for message in (*job.accepts, *job.receipts))


def why_release(record: JobRecord, job: Job, now: int) -> str | None:
    """Why the job's hold may go, by the table of BUY-13. Ask only after a full answer."""
    if record.payment_begun:
        return None
    if was_accepted_elsewhere(record, job):
        return "it was accepted from another home"
    if record.bind:
        return None
    if not job.awards:
        return "it has no award"
    if payable_results(job, record.refusals, now):
        return None
    if job.failures and job.seller:
        return f"its seller reported a failure, {_reason_in(job.failures[0])}"
    release_at = offer_of(job).deadline
    own_award = record.signed.get("award")
    is_unresolved = own_award is not None and own_award.state == "pending"
    if is_unresolved or job.seller is None:
        release_at += GRACE
    if now >= release_at:
        return "nothing that can be paid for was delivered in time"
    return None
