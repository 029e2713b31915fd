"""What the buyer does next. There is no I/O here.

`next_step` is given the job's events, the home's record of the job, what the running command has
found out, and the time. It returns one step, or None once the command's goal is reached, or raises
a `Stop` that says why the goal cannot be reached now. The loop in `run.py` carries the step out,
stores its outcome, and asks again. A command that runs after a crash therefore needs no recovery of
its own: the record shows where the last one stopped.

    award:    ReadJob, ReadBids, SignAward, Send
    collect:  ReadJob, Verify, BindAndAccept, Send, Pay, WrapPayment, Send, SignReceipt, Send

A free job ends once its accept is sent.
"""

from dataclasses import dataclass

from mobee_wire import Claim, Payment, Result

from ..._errors import NoAnswer, NotYet, Refused, Stop, relay_silence
from ..._trade import Job
from ..._trade.job import AnyOffer
from ..outbox import Outgoing, Purpose, RejectOf
from . import rules
from .record import Attempt, Bind, Fault, JobRecord, Reading

# A relay may refuse a wrap that is older than this many seconds, so a new one takes its place.
_WRAP_LASTS = 900


class ReadJob:
    """Probe the relay for this key's awards, and read what the two parties have published."""


class ReadBids:
    """Read everyone's claims and feedback."""


@dataclass(frozen=True)
class SignAward:
    """Take the hold, and sign and store the award, all in one transaction."""

    claim: Claim


class WithdrawAward:
    """Mark a stored award, which was never sent, as one that never will be."""


@dataclass(frozen=True)
class TakeHold:
    """Take the hold for an award that was made from another home, or from one that was lost."""

    claim: Claim


class ReleaseHold:
    """Free the job's money."""


@dataclass(frozen=True)
class Send:
    """Send a stored event."""

    purpose: Purpose


@dataclass(frozen=True)
class Resend:
    """Send an event that the relay once took. Whatever it says now, the event has been out."""

    purpose: Purpose


@dataclass(frozen=True)
class Verify:
    """Check a result's terms, and get and check its commit or its answer."""

    claim: Claim
    result: Result


@dataclass(frozen=True)
class RefuseResult:
    """Store why a result is refused, with a reject if the profile has one."""

    result: Result
    fault: Fault


@dataclass(frozen=True)
class BindAndAccept:
    """Bind the job to a result, and sign and store the accept, in one transaction."""

    bind: Bind


@dataclass(frozen=True)
class Pay:
    """Get the job's one set of proofs, locked to the seller. Only the first time costs anything."""

    seller: str


@dataclass(frozen=True)
class WrapPayment:
    """Put the proofs in a gift wrap for the seller, and store that."""

    payment: Payment
    seller: str


@dataclass(frozen=True)
class AskMint:
    """Ask whether the seller has spent the proofs."""

    payment: Payment


class ConfirmWrap:
    """Mark the wrap as arrived."""


@dataclass(frozen=True)
class DiscardWrap:
    """Forget the wrap, so that the same proofs are wrapped again."""

    was_lost: bool


@dataclass(frozen=True)
class SignReceipt:
    """Co-sign the terms, and sign and store the receipt."""

    bind: Bind
    mint: str


Step = (
    ReadJob
    | ReadBids
    | SignAward
    | WithdrawAward
    | TakeHold
    | ReleaseHold
    | Send
    | Resend
    | Verify
    | RefuseResult
    | BindAndAccept
    | Pay
    | WrapPayment
    | AskMint
    | ConfirmWrap
    | DiscardWrap
    | SignReceipt
)


def next_step(attempt: Attempt, record: JobRecord, job: Job, now: int) -> Step | None:
    match attempt.goal:
        case "award":
            return _towards_award(attempt, record, job, now)
        case "collect":
            return _towards_receipt(attempt, record, job, now)
        case "reconcile":
            return _towards_true_hold(attempt, record, job, now)


# Awarding


def _towards_award(attempt: Attempt, record: JobRecord, job: Job, now: int) -> Step | None:
    own_award = record.signed.get("award")
    if attempt.reading is None:
        return ReadJob()
    silence = attempt.reading.silence
    # BUY-3: silence permits nothing new. It does permit repeating what may already be out.
    if silence and not (own_award and own_award.may_be_out):
        raise silence
    if step := _restore_to_relay(attempt, attempt.reading, job, now):
        return step
    if own_award is None and not job.awards:
        return _first_award(attempt, record, job, now)
    if _must_withdraw(own_award, job, now):
        return WithdrawAward()
    if not job.awards:
        return _end_without_award(attempt, record, job)
    _require_one_choice(job)
    awarded_claim_id = job.awards[0].claim_id
    if attempt.claim_id not in (None, awarded_claim_id):
        raise Refused(f"job {job.id} is already awarded, to claim {awarded_claim_id}")
    if own_award and own_award.state == "pending" and len(job.awards) == 1:
        return _send_award(attempt, job, now)
    if silence:
        return None
    return _missing_hold(record, job)


def _restore_to_relay(attempt: Attempt, reading: Reading, job: Job, now: int) -> Step | None:
    """BUY-16: what the relay has lost is sent again, unless BUY-5 or BUY-7 forbids it."""
    may_award = now < rules.offer_of(job).deadline and len(job.awards) <= 1
    for purpose in reading.forgotten:
        if purpose not in attempt.resent and (may_award or purpose not in ("offer", "award")):
            return Resend(purpose)
    return None


def _first_award(attempt: Attempt, record: JobRecord, job: Job, now: int) -> Step:
    offer = rules.offer_of(job)
    if rules.was_accepted_elsewhere(record, job):  # BUY-3
        raise Refused(f"this key has already accepted a delivery for job {job.id}")
    if now >= offer.deadline:  # BUY-5
        raise Refused(f"the deadline of job {job.id} has passed: post a new offer")
    if attempt.bids is None:
        return ReadBids()
    if claim := _claim_to_award(attempt, offer, attempt.bids.claims):
        return SignAward(claim)
    if attempt.bids.gap:  # BUY-8: an unanswered read does not show that there is no claim.
        raise relay_silence(attempt.relay_url, attempt.bids.gap)
    if attempt.claim_id:
        raise Refused(f"the relay has no valid claim {attempt.claim_id} on job {job.id}")
    if attempt.bids.claims or attempt.bids.feedback or attempt.bids.unusable:
        raise NotYet(f"job {job.id} has no claim that fits: `buyer claims` says why")
    raise NotYet(f"job {job.id} has no claim yet")


def _claim_to_award(attempt: Attempt, offer: AnyOffer, claims: list[Claim]) -> Claim | None:
    """The claim that the user named, or else the oldest that fits (BUY-6)."""
    for claim in claims:
        if claim.id == attempt.claim_id:
            return claim
        if attempt.claim_id is None and rules.why_unfit(offer, claim, attempt.mint) is None:
            return claim
    return None


def _must_withdraw(own_award: Outgoing | None, job: Job, now: int) -> bool:
    """BUY-5: an award that never left must not leave after the deadline, or after another award."""
    if own_award is None or own_award.state != "pending" or own_award.sends > 0:
        return False
    return len(job.awards) > 1 or now >= rules.offer_of(job).deadline


def _send_award(attempt: Attempt, job: Job, now: int) -> Step:
    if reply := attempt.replies.get("award"):  # BUY-4: the award is unresolved.
        problem = f"the award may or may not be out: {reply.reason}"
        raise NoAnswer(f"{problem}. Its funds stay held: award it again")
    if now >= rules.offer_of(job).deadline:  # BUY-5
        problem = "the deadline has passed, so the award is not sent again"
        raise Refused(f"{problem}. Its funds stay held")
    return Send("award")


def _end_without_award(attempt: Attempt, record: JobRecord, job: Job) -> Step:
    """BUY-4: if this home's award is known not to be out, its hold goes."""
    if "award" not in record.signed:
        raise Refused(f"job {job.id} has no award: run `buyer award` first")
    if record.is_reserved:
        return ReleaseHold()
    if reply := attempt.replies.get("award"):
        raise Refused(f"the relay refused the award: {reply.reason}. Post a new offer")
    raise Refused(f"the award of job {job.id} never went out, and cannot now: post a new offer")


def _require_one_choice(job: Job) -> None:
    if len(job.chosen) > 1:  # BUY-7
        awards = " and ".join(f"{award.id} for claim {award.claim_id}" for award in job.awards)
        raise Refused(f"the awards of job {job.id} disagree, so nothing more is done: {awards}")


def _awarded_claim(job: Job) -> Claim:
    for claim in job.claims:
        if claim.id in job.chosen:
            return claim
    raise NotYet(f"the relay does not have the claim that job {job.id} was awarded to")


def _missing_hold(record: JobRecord, job: Job) -> Step | None:
    """BUY-3: a public award of which this home had no record gets its hold."""
    needs_hold = record.hold is None and not rules.offer_of(job).free
    if needs_hold and not rules.was_accepted_elsewhere(record, job):
        return TakeHold(_awarded_claim(job))
    return None


# Collecting


def _towards_receipt(attempt: Attempt, record: JobRecord, job: Job, now: int) -> Step | None:
    # BUY-11: once a payment is begun it is finished, whatever the relay shows.
    if not record.payment_begun:
        if attempt.reading is None:
            return ReadJob()
        if attempt.reading.silence:
            raise attempt.reading.silence
        if rules.was_accepted_elsewhere(record, job):
            return _leave_to_other_home(record, job)
        if step := _restore_to_relay(attempt, attempt.reading, job, now):
            return step
    if record.bind is None:
        return _towards_bind(attempt, record, job, now)
    if step := _publish(attempt, record, "accept"):  # BUY-10
        return step
    if rules.offer_of(job).free:  # BUY-17
        return None
    seller = record.bind.claim.author
    if attempt.payment is None:
        return Pay(seller)
    if step := _send_payment(attempt, record, attempt.payment, seller, now):
        return step
    if "receipt" not in record.signed:  # BUY-11: only after the payment is out.
        return SignReceipt(record.bind, attempt.payment.mint)
    if step := _publish(attempt, record, "receipt"):
        return step
    if attempt.reading is None:
        return ReadJob()
    return _restore_to_relay(attempt, attempt.reading, job, now)


def _leave_to_other_home(record: JobRecord, job: Job) -> Step:
    if record.is_reserved:  # BUY-13
        return ReleaseHold()
    raise Refused(  # BUY-11
        f"this key accepted job {job.id} from another home, which may have paid for it: "
        "this one does not"
    )


def _publish(attempt: Attempt, record: JobRecord, purpose: Purpose) -> Step | None:
    """Silence stops the trade here. A refusal does not, as the seller has earned its pay."""
    if record.signed[purpose].state == "confirmed":
        return None
    reply = attempt.replies.get(purpose)
    if reply is None:
        return Send(purpose)
    if reply.outcome == "unknown":
        reason = f"{reply.reason}. The {purpose} waits: collect again"
        raise relay_silence(attempt.relay_url, reason)
    return None


def _towards_bind(attempt: Attempt, record: JobRecord, job: Job, now: int) -> Step:
    if not job.awards:
        return _end_without_award(attempt, record, job)
    _require_one_choice(job)
    claim = _awarded_claim(job)
    rejects = [purpose for purpose in record.signed if isinstance(purpose, RejectOf)]
    for reject in rejects:  # BUY-12
        if record.signed[reject].state != "confirmed" and reject not in attempt.replies:
            return Send(reject)
    obstacle = None
    for result in rules.payable_results(job, record.refusals, now):
        if result.id not in attempt.verdicts:  # BUY-9
            return Verify(claim, result)
        verdict = attempt.verdicts[result.id]
        if verdict is None:  # BUY-10
            return BindAndAccept(Bind(claim, result))
        if isinstance(verdict, Fault):
            return RefuseResult(result, verdict)
        obstacle = verdict  # BUY-12: it may work next time, so it is no ground for a reject.
    if obstacle:
        raise obstacle
    ending = rules.why_release(record, job, now)
    if ending and record.is_reserved:
        return ReleaseHold()
    for reject in rejects:
        _publish(attempt, record, reject)
    raise _nothing_to_bind(attempt, record, job, ending)


def _nothing_to_bind(attempt: Attempt, record: JobRecord, job: Job, ending: str | None) -> Stop:
    if record.refusals:
        reasons = [f"result {result}: {reason}" for result, reason in record.refusals.items()]
        return Refused(f"the delivery is refused, and nothing is paid. {'; '.join(reasons)}")
    if ending:
        return Refused(f"job {job.id} is over and its funds are free: {ending}")
    if attempt.reading and attempt.reading.unusable:
        return NotYet(f"job {job.id} has no result that can be taken yet")
    return NotYet(f"job {job.id} has no result from its seller yet")


def _send_payment(
    attempt: Attempt, record: JobRecord, payment: Payment, seller: str, now: int
) -> Step | None:
    """BUY-11: every wrap holds the same proofs, so however many are sent, they are one payment."""
    wrap = record.signed.get("payment")
    reply = attempt.replies.get("payment")
    if reply and reply.outcome == "refused":
        # The wrap may have grown too old for the relay, so the next try wraps the proofs anew.
        if wrap:
            return DiscardWrap(was_lost=False)
        raise Stop(f"the relay refused the payment: {reply.reason}. It is kept: collect again")
    if reply and reply.outcome == "unknown":
        reason = f"{reply.reason}. The payment may be out: collect again"
        raise relay_silence(attempt.relay_url, reason)
    if reply:
        return None
    if wrap is None:
        return WrapPayment(payment, seller)
    if wrap.state == "confirmed":
        return None if record.is_redeemed else _check_arrival(attempt, wrap, payment, now)
    if wrap.may_be_out:
        if attempt.proof_states is None:
            return AskMint(payment)
        if "SPENT" in attempt.proof_states:  # Only the seller can have spent them.
            return ConfirmWrap()
    return Send("payment")


def _check_arrival(attempt: Attempt, wrap: Outgoing, payment: Payment, now: int) -> Step | None:
    """Locked proofs have no way back, and a relay can lose a wrap, so it is sent again (BUY-16)."""
    if attempt.proof_states is None:
        return AskMint(payment)
    if attempt.proof_states != {"UNSPENT"} or "payment" in attempt.resent:
        return None
    if now < wrap.event.created_at + _WRAP_LASTS:
        return Resend("payment")
    return DiscardWrap(was_lost=True)


# Reconciling


def _towards_true_hold(attempt: Attempt, record: JobRecord, job: Job, now: int) -> Step | None:
    """Makes the hold agree with the relay. It publishes nothing."""
    if attempt.reading is None:
        return ReadJob()
    if attempt.reading.silence:  # BUY-13: only a full answer permits a release.
        raise attempt.reading.silence
    if _must_withdraw(record.signed.get("award"), job, now):
        return WithdrawAward()
    if rules.why_release(record, job, now):
        return ReleaseHold() if record.is_reserved else None
    if len(job.chosen) == 1:
        return _missing_hold(record, job)
    return None
