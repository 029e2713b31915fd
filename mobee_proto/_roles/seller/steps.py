"""What a seller does next, given what it knows. No I/O."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from mobee_wire import Claim, ContentBody, Dispatch, Payment, PublicTask, Result
from mobee_wire._values import is_written_text

from ..._text import either, quote
from ..._trade import Job
from ..._trade.job import AnyOffer, is_private
from ..._trade.terms import comparable_mint, is_contribution, mints_of, wanted_agent
from ..wallet.cashu import total

# In seconds: the age past which an offer is passed over, how long a claim keeps its slot, and how
# long after that a late award is still honoured.
FRESH = 3600
CLAIM_LASTS = 300
LAPSE_LASTS = 86400
# At a seller that serves anyone, how long a claim keeps a slot that another buyer waits for.
CONTESTED_CLAIM_LASTS = 30
State = Literal[
    "declined",
    "claimed",
    "lapsed",  # No award came in time. The slot is free, and a late award still counts.
    "released",
    "bound",  # The buyer accepted without this home having worked.
    "awarded",
    "executing",
    "committed",
    "delivered",
    "failed",
    "paid",
    "given",  # A free job is delivered. Nothing more is owed either way.
]
WORKING: tuple[State, ...] = ("awarded", "executing", "committed")
IN_HAND: tuple[State, ...] = ("claimed", *WORKING)
OPEN: tuple[State, ...] = ("lapsed", *IN_HAND)
ENDED: tuple[State, ...] = ("released", "bound", "failed", "paid", "given")


Task = PublicTask | ContentBody


@dataclass(frozen=True)
class Terms:
    """What the operator sells, to whom, and where it is paid."""

    profiles: tuple[str, ...]
    mints: tuple[str, ...]
    buyers: frozenset[str] | None  # None serves anyone.
    rate: int = 1  # At 0, free jobs are taken too.
    slots: int = 4
    service_key: str | None = None
    git_prefix: str | None = None


class OpenJob(NamedTuple):
    """A job that is claimed, and neither delivered nor ended. It entered `state` at `since`."""

    offer: AnyOffer
    state: State
    since: int


class Objection(NamedTuple):
    """Why an offer is declined: a feedback's reason code, and the reason in words."""

    code: Literal["unsupported_version", "below_rate", "mint_incompatible"]
    reason: str


def concerns(offer: AnyOffer, terms: Terms, seller: str, now: int) -> bool:
    """Whether the offer is live, recent, and meant for this seller (SEL-1, JOB-5)."""
    is_served = terms.buyers is None or offer.author in terms.buyers
    return is_served and offer.seller in (None, seller) and not why_void(offer, terms, now)


def why_void(offer: AnyOffer, terms: Terms, now: int) -> str | None:
    """Why an offer gets no answer, even if it is meant for this seller."""
    if offer.profile not in terms.profiles:
        return f"its profile is {offer.profile}, and this seller's is {either(terms.profiles)}"
    if now >= offer.deadline:
        return "its deadline has passed"
    if now - offer.created_at > FRESH:
        return "it is over an hour old"
    return None


def in_turns(offers: Iterable[AnyOffer], jobs: Iterable[OpenJob]) -> list[AnyOffer]:
    """The offers in the order in which to answer them: buyers take turns (SEL-12).

    A buyer has had a turn for each of its open jobs. Offers of one round keep their order.
    """
    turns = Counter(job.offer.author for job in jobs)
    rounds = {}
    listed = list(offers)
    for offer in listed:
        rounds[offer.id] = turns[offer.author]
        turns[offer.author] += 1
    return sorted(listed, key=lambda offer: rounds[offer.id])


def claim_to_displace(buyer: str, jobs: Sequence[OpenJob], now: int) -> OpenJob | None:
    """The claim that gives its slot up to a buyer who has no open job (SEL-12)."""
    if any(job.offer.author == buyer for job in jobs):
        return None
    slots_held = Counter(job.offer.author for job in jobs if job.state in IN_HAND)
    for job in jobs:
        has_had_its_time = now >= job.since + CONTESTED_CLAIM_LASTS
        if job.state == "claimed" and (slots_held[job.offer.author] > 1 or has_had_its_time):
            return job
    return None


def objection(offer: AnyOffer, task: Task, terms: Terms) -> Objection | None:
    """SEL-7: a seller does not claim a job that it cannot finish as it is offered."""
    features = {
        "contribution jobs": is_contribution(offer) or task.contribution,
        "delivery to the buyer's own remote": offer.delivery,
        "jobs for a named agent": wanted_agent(offer),
        "jobs that ask for a harness or a toolchain": (
            offer.harness_family or offer.capabilities or task.dispatch != Dispatch()
        ),
        "attachments": isinstance(task, ContentBody) and task.attachments,
        # A version 2 result must repeat the output, and no writer may send a blank one.
        "a blank output": offer.job and not is_written_text(offer.output),
    }
    for feature, is_asked_for in features.items():
        if is_asked_for:
            return Objection("unsupported_version", f"this seller does not support {feature}")
    if offer.free and terms.rate:
        return Objection("below_rate", "this seller takes no free jobs")
    if offer.amount < terms.rate:
        return Objection("below_rate", f"this seller's lowest price is {terms.rate} sat")
    return _objection_to_private(offer, task, terms) if is_private(offer) else None


def _objection_to_private(offer: AnyOffer, task: Task, terms: Terms) -> Objection | None:
    """PRV-6, PRV-7."""
    if terms.service_key is None:
        return Objection("unsupported_version", "a private job needs --service-key")
    if not has_same_service(offer, task, terms):
        return Objection("unsupported_version", "its task is for another service key")
    if "inline" not in offer.accepts_delivery and terms.git_prefix is None:
        return Objection("unsupported_version", "a private job by git needs --git-prefix")
    if not offer.free and not any(may_name(offer, mint) for mint in terms.mints):
        return Objection("mint_incompatible", "a private job needs an https mint")
    return None


def has_same_service(offer: AnyOffer, task: Task, terms: Terms) -> bool:
    """Whether the buyer chose this seller's service key. A public task does not say (PRV-6)."""
    readers = {offer.author, offer.seller, terms.service_key}
    return isinstance(task, PublicTask) or set(task.recipients) == readers


def may_name(offer: AnyOffer, mint: str) -> bool:
    """Whether a claim on the offer may name this mint (PRV-2)."""
    return mint.startswith("https:") or not is_private(offer)


def delivered_state(offer: AnyOffer) -> State:
    return "given" if offer.free else "delivered"


def next_state(state: State, since: int, job: Job, claim: Claim, now: int) -> tuple[State, str]:
    """The state that an undelivered job goes to, and why. `since` is when it entered `state`."""
    assert job.offer
    results = [message for message in job.messages.values() if type(message) is Result]
    if any(result.author == claim.author for result in results):  # SEL-5
        return delivered_state(job.offer), "its result is already on the relay"
    accepted_claim_ids = {accept.claim_id for accept in job.accepts}
    other_choices = {*job.chosen, *accepted_claim_ids} - {claim.id}
    if other_choices and state not in ("executing", "committed"):  # SEL-4
        return "released", "the buyer chose another claim"
    if claim.id in accepted_claim_ids or job.receipts:  # SEL-3, SEL-5
        return "bound", "the buyer has accepted already, so there is no work to do"
    if now >= job.offer.deadline:
        if state in WORKING or job.awards:  # SEL-5, SEL-6
            return "failed", "the deadline passed"
        return "released", "the offer expired"
    if job.awards and state not in WORKING:  # SEL-3
        return "awarded", f"for {job.offer.amount} sat"
    if state == "claimed" and now >= since + CLAIM_LASTS:  # SEL-4
        return "lapsed", f"no award came in {CLAIM_LASTS} s"
    if state == "lapsed" and now >= since + LAPSE_LASTS:  # SEL-4
        return "released", "no award came in a day"
    return state, ""


def payment_fault(payment: Payment, offer: AnyOffer, claim: Claim) -> str | None:
    """Why a buyer's payment for its own job must not be redeemed (PAY-7)."""
    if comparable_mint(offer, payment.mint) not in mints_of(offer, claim):
        return f"the claim did not name its mint, {quote(payment.mint)}"
    amount = total(payment.proofs)
    if amount != offer.amount:
        return f"it is for {amount} sat, and the price is {offer.amount}"
    return None
