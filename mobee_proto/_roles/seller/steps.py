"""What a seller does next, given what it knows. No I/O."""

from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from mobee_wire import Claim, Offer, Payment, Result

from ..._text import quote
from ..._trade import Job
from ..._trade.terms import mints_of, wanted_agent
from ..._wire.creq import normalise_mint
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
]
WORKING: tuple[State, ...] = ("awarded", "executing", "committed")
IN_HAND: tuple[State, ...] = ("claimed", *WORKING)
OPEN: tuple[State, ...] = ("lapsed", *IN_HAND)
ENDED: tuple[State, ...] = ("released", "bound", "failed", "paid")


@dataclass(frozen=True)
class Terms:
    """What the operator sells, to whom, and where it is paid."""

    profile: str
    mints: tuple[str, ...]
    buyers: frozenset[str] | None  # None serves anyone.
    rate: int = 1
    slots: int = 4


class OpenJob(NamedTuple):
    """A job that is claimed, and neither delivered nor ended. It entered `state` at `since`."""

    offer: Offer
    state: State
    since: int


class Objection(NamedTuple):
    """Why an offer is declined: a feedback's reason code, and the reason in words."""

    code: Literal["unsupported_version", "below_rate"]
    reason: str


def concerns(offer: Offer, terms: Terms, seller: str, now: int) -> bool:
    """Whether the offer is live, recent, and meant for this seller (SEL-1, JOB-5)."""
    is_served = terms.buyers is None or offer.author in terms.buyers
    return is_served and offer.seller in (None, seller) and not why_void(offer, terms, now)


def why_void(offer: Offer, terms: Terms, now: int) -> str | None:
    """Why an offer gets no answer, even if it is meant for this seller."""
    if offer.profile != terms.profile:
        return f"its profile is {offer.profile}, and this seller's is {terms.profile}"
    if now >= offer.deadline:
        return "its deadline has passed"
    if now - offer.created_at > FRESH:
        return "it is over an hour old"
    return None


def in_turns(offers: Iterable[Offer], jobs: Iterable[OpenJob]) -> list[Offer]:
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


def objection(offer: Offer, terms: Terms) -> Objection | None:
    """SEL-7: a seller does not claim a job that it cannot finish as it is offered."""
    features = {
        "contribution jobs": offer.contribution,
        "free jobs": offer.free,
        "delivery to the buyer's own remote": offer.delivery,
        "jobs for a named agent": wanted_agent(offer),
    }
    for feature, is_asked_for in features.items():
        if is_asked_for:
            return Objection("unsupported_version", f"this seller does not support {feature}")
    if offer.amount < terms.rate:
        return Objection("below_rate", f"this seller's lowest price is {terms.rate} sat")
    return None


def next_state(state: State, since: int, job: Job, claim: Claim, now: int) -> tuple[State, str]:
    """The state that an undelivered job goes to, and why. `since` is when it entered `state`."""
    assert job.offer
    results = [message for message in job.messages.values() if type(message) is Result]
    if any(result.author == claim.author for result in results):  # SEL-5
        return "delivered", "its result is already on the relay"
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


def payment_fault(payment: Payment, offer: Offer, claim: Claim) -> str | None:
    """Why a buyer's payment for its own job must not be redeemed (PAY-7)."""
    if normalise_mint(payment.mint) not in mints_of(offer, claim):
        return f"the claim did not name its mint, {quote(payment.mint)}"
    amount = total(payment.proofs)
    if amount != offer.amount:
        return f"it is for {amount} sat, and the price is {offer.amount}"
    return None
