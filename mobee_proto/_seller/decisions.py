"""What a seller does next, given what it knows. No I/O."""

from dataclasses import dataclass
from typing import Literal

from mobee_wire import Claim, Offer, Payment, Result

from .._roles.cashu import total
from .._trade import Job
from .._trade.terms import mints_of, wanted_agent
from .._wire.creq import normalise_mint
from .._wire.findings import quote

FRESH, CLAIM_LASTS, LAPSE_LASTS = 3600, 300, 86400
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
ENDED: tuple[State, ...] = ("released", "bound", "failed", "paid")


@dataclass(frozen=True)
class Terms:
    profile: str
    mints: tuple[str, ...]
    buyers: frozenset[str] | None  # None serves anyone.
    rate: int = 1
    slots: int = 4


def concerns(offer: Offer, terms: Terms, seller: str, now: int) -> bool:
    """Whether the offer is live, recent, and meant for this seller."""
    served = terms.buyers is None or offer.author in terms.buyers
    live = now < offer.deadline and now - offer.created_at <= FRESH
    return served and live and offer.profile == terms.profile and offer.seller in (None, seller)


def objection(offer: Offer, terms: Terms) -> tuple[str, str] | None:
    """A feedback's reason code, and the reason in words."""
    lacks = {
        "contribution jobs": offer.contribution,
        "free jobs": offer.free,
        "delivery to the buyer's own remote": offer.delivery,
        "jobs for a named agent": wanted_agent(offer),
    }
    for what, asked in lacks.items():
        if asked:
            return "unsupported_version", f"this seller does not support {what}"
    if offer.amount < terms.rate:
        return "below_rate", f"this seller's lowest price is {terms.rate} sat"
    return None


def next_state(state: State, since: int, job: Job, claim: Claim, now: int) -> tuple[State, str]:
    """For a job that is not delivered yet. The first match wins."""
    assert job.offer
    if any(type(m) is Result and m.author == claim.author for m in job.messages.values()):
        return "delivered", "its result is already on the relay"
    accepted = {accept.claim_id for accept in job.accepts}
    if (job.chosen.keys() | accepted) - {claim.id} and state not in ("executing", "committed"):
        return "released", "the buyer chose another claim"
    if claim.id in accepted or job.receipts:
        return "bound", "the buyer has accepted already, so there is no work to do"
    if now >= job.offer.deadline:
        awarded = state in WORKING or job.awards
        return ("failed", "the deadline passed") if awarded else ("released", "the offer expired")
    if job.awards and state not in WORKING:
        return "awarded", f"for {job.offer.amount} sat"
    if state == "claimed" and now >= since + CLAIM_LASTS:
        return "lapsed", f"no award came in {CLAIM_LASTS} s"
    if state == "lapsed" and now >= since + LAPSE_LASTS:
        return "released", "no award came in a day"
    return state, ""


def payment_fault(payment: Payment, sender: str, offer: Offer, claim: Claim) -> str | None:
    """Why a payment for a delivered job must not be redeemed."""
    if sender != offer.author:
        return f"it is from {sender}, who is not the buyer"
    if normalise_mint(payment.mint) not in mints_of(offer, claim):
        return f"the claim did not name its mint, {quote(payment.mint)}"
    if (amount := total(payment.proofs)) != offer.amount:
        return f"it is for {amount} sat, and the price is {offer.amount}"
    return None
