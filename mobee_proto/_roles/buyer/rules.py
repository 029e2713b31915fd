"""The buyer's tests of an offer, a claim, a result and a hold. There is no I/O here."""

from collections.abc import Container, Iterator

from mobee_wire import Claim, Offer, Result

from ..._findings import Flaw
from ..._text import quote
from ..._trade import Job
from ..._trade.terms import claim_flaws, hash_of, mints_of, result_flaws
from ..._wire.creq import SpendingCondition, decode_creq
from ..._wire.delivery_files import sentinel_fits
from ..._wire.profiles import traded_profiles
from ..wallet.cashu import key_in
from .record import Bids, Fault, JobRecord

# How long a result stays payable, in seconds (BUY-13).
GRACE = 7 * 86400
# The tags of a lock that only spell out what NUT-11 takes for granted.
_DEFAULT_LOCK_TAGS = {("sigflag", "SIG_INPUTS"), ("n_sigs", "1")}


def offer_of(job: Job) -> Offer:
    """The buyer folds a job only once it has that job's offer."""
    assert isinstance(job.offer, Offer)
    return job.offer


def _in_a_sentence(text: str) -> str:
    return text[0].lower() + text[1:]


def unsupported(offer: Offer) -> str | None:
    """What the job is, if it is one that this buyer cannot finish (BUY-14)."""
    if offer.profile not in traded_profiles():
        return f"a {offer.profile} job"
    if offer.contribution:
        return "a contribution job"
    if offer.free or not offer.amount:
        return "a free job"
    if set(offer.accepts_delivery) - {"git"}:
        return "a job that takes an inline answer"
    return None


def why_unfit(offer: Offer, claim: Claim, mint: str | None) -> str | None:
    """Why the claim must not be awarded or accepted (BUY-6). `mint` is where the buyer pays."""
    if claim.profile != offer.profile:
        return f"it is a {claim.profile} claim on a {offer.profile} offer"
    for flaw in claim_flaws(offer, claim):
        if flaw.is_error:
            return _in_a_sentence(flaw.text)
    sellers_mints = mints_of(offer, claim)
    if mint and mint not in sellers_mints:
        return f"it takes payment at {quote(sellers_mints)}, and this buyer pays at {mint}"
    lock = decode_creq(claim.creq).nut10 if claim.creq else None
    if lock and not _is_plain_lock(lock, claim.author):
        asked = quote([lock.kind, lock.data, *(lock.tags or ())], 200)
        return (
            f"its request (nut10) asks for the lock {asked}, and a payment is locked to its author"
        )
    return None


def _is_plain_lock(lock: SpendingCondition, seller: str) -> bool:
    """Whether the lock is the one that every payment has (PAY-5)."""
    is_to_seller = lock.kind == "P2PK" and key_in(lock.data) == seller
    return is_to_seller and set(lock.tags or ()) <= _DEFAULT_LOCK_TAGS


def passed_over(offer: Offer, bids: Bids, mint: str | None) -> Iterator[str]:
    """A line on each answer to the offer that cannot be awarded."""
    for claim in bids.claims:
        if reason := why_unfit(offer, claim, mint):
            yield f"claim {claim.id} by {claim.author} unfit: {reason}"
    for feedback in bids.feedback:
        yield f"feedback {feedback.id} by {feedback.author} {quote(feedback.content)}"
    yield from bids.unusable


def payable_results(job: Job, refused_ids: Container[str], now: int) -> list[Result]:
    """The chosen seller's results that may still be paid, oldest first (BUY-9, BUY-13)."""
    offer = offer_of(job)
    payable = []
    for result in job.messages.values():
        if not isinstance(result, Result) or result.id in refused_ids:
            continue
        if result.author != job.seller or result.profile != offer.profile:
            continue
        # The seller dates its result, and must not gain time by that.
        delivered_at = min(result.created_at, offer.deadline)
        if now <= max(offer.deadline, delivered_at + GRACE):
            payable.append(result)
    return payable


def terms_fault(offer: Offer, claim: Claim, result: Result) -> Fault | None:
    """BUY-9: the job hash and the co-signature, worked out again from the offer and the claim."""
    flaw: Flaw | None = next(result_flaws(offer, [claim], result), None)
    if flaw is None:
        return None
    return Fault("verify_content_refused", _in_a_sentence(flaw.problem), flaw.contrast)


def commit_fault(
    offer: Offer, result: Result, tip: str, parents: list[str], sentinel: bytes
) -> Fault | None:
    """DEL-6: the commit that was fetched is the result's, has no parent, and is for this job."""
    if tip != result.commit:
        return Fault("verify_tip_mismatch", "the branch's tip is another commit", tip)
    if parents:
        return Fault("verify_not_descendant", "the commit has a parent, and the job has no base")
    if not sentinel_fits(offer.profile, sentinel, offer.id, hash_of(offer)):
        return Fault("verify_no_sentinel", "the commit has no sentinel for this job")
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
        return "its seller reported a failure"
    release_at = offer_of(job).deadline
    own_award = record.signed.get("award")
    is_unresolved = own_award is not None and own_award.state == "pending"
    if is_unresolved or job.seller is None:
        release_at += GRACE
    if now >= release_at:
        return "nothing that can be paid for was delivered in time"
    return None
