"""The messages that the buyer writes, before they are signed."""

import secrets
from typing import Any, Literal, NamedTuple, cast

from mobee_wire import (
    Accept,
    Award,
    Claim,
    Dispatch,
    Offer,
    PrivateOffer,
    PublicTask,
    Receipt,
    Reject,
    Result,
)

from ..._trade.job import AnyOffer
from ..._trade.terms import delivered, hash_of, request_hash, signed_terms
from ..._wire.preimages import cosign
from ..._wire.profiles import fields_of, get_profile
from ..forms import Draft, carrying, packed
from .record import Bind, Fault

_COMMIT_LENGTH = 40
_LONGEST_REASON = 64
_OUTPUT = "text/plain"


class Order(NamedTuple):
    """What the user asks for. An amount of 0 makes a free job."""

    task: str
    amount: int
    seconds: int
    profile: str
    seller: str | None = None
    inline: bool = False
    private: bool = False


def offer(order: Order, buyer: str, service_key: str | None, deadline: int) -> Draft:
    """Raises `InvalidEvent` for a private task that no body can hold."""
    job = secrets.token_hex(32) if "job" in fields_of(order.profile, Offer) else None
    terms: dict[str, Any] = {
        "job": job,
        "amount": order.amount,
        "free": order.amount == 0,
        "deadline": deadline,
        "seller": order.seller,
        "accepts_delivery": ("inline",) if order.inline else (),
    }
    if not order.private:
        return Draft(Offer(task=order.task, **terms))
    task: dict[str, Any] = {"text": order.task, "requested_output": _OUTPUT, "dispatch": Dispatch()}
    if order.seller is None:
        public_task = PublicTask(**task)
        return Draft(
            PrivateOffer(discovery="open", output="text", public_task=public_task, **terms)
        )
    assert service_key is not None
    readers = (buyer, order.seller, service_key)
    body = packed(type="task", job=job, author=buyer, recipients=readers, **task)
    return Draft(carrying(PrivateOffer(discovery="targeted", output="text", **terms), body), body)


def award(offer: AnyOffer, claim: Claim) -> Award:
    return Award(offer_id=offer.id, claim_id=claim.id, buyer=offer.author, seller=claim.author)


def accept(offer: AnyOffer, claim: Claim) -> Accept:
    return Accept(offer_id=offer.id, claim_id=claim.id, buyer=offer.author, seller=claim.author)


def reject(offer: AnyOffer, result: Result, fault: Fault) -> Reject | None:
    """None if the profile has no reject, or the result has no commit that a reject can name."""
    if "reject" not in get_profile(offer.profile).kinds:
        return None
    if result.commit is None or len(result.commit) != _COMMIT_LENGTH:
        return None
    return Reject(
        offer_id=offer.id,
        result_id=result.id,
        seller=result.author,
        commit=result.commit,
        reason_code=fault.code,
        content=fault.summary[:_LONGEST_REASON],
    )


def receipt(offer: AnyOffer, bind: Bind, mint: str, secret: bytes) -> Receipt:
    """It has the seller's co-signature from the result, and the buyer's of the same terms."""
    claim, result = bind
    request = request_hash(claim)
    delivery_hash, kind = delivered(result)
    return Receipt(
        job_hash=hash_of(offer),
        amount=offer.amount,
        offer_id=offer.id,
        result_id=result.id,
        buyer=offer.author,
        seller=claim.author,
        mint=mint,
        seller_sig=result.seller_sig,
        buyer_sig=cosign(signed_terms(offer, result, request), secret),
        creq_hash=request,
        delivery_hash=delivery_hash,
        delivery_kind=cast(Literal["fork", "inline"], kind),
    )
