"""The messages that the buyer writes, before they are signed."""

from mobee_wire import Accept, Award, Claim, Offer, Receipt, Reject, Result

from ..._trade.terms import delivered, hash_of, request_hash, signed_terms
from ..._wire.preimages import cosign
from ..._wire.profiles import get_profile
from .record import Bind, Fault

_COMMIT_LENGTH = 40
_LONGEST_REASON = 64


def award(offer: Offer, claim: Claim) -> Award:
    return Award(offer_id=offer.id, claim_id=claim.id, buyer=offer.author, seller=claim.author)


def accept(offer: Offer, claim: Claim) -> Accept:
    return Accept(offer_id=offer.id, claim_id=claim.id, buyer=offer.author, seller=claim.author)


def reject(offer: Offer, result: Result, fault: Fault) -> Reject | None:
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


def receipt(offer: Offer, bind: Bind, mint: str, secret: bytes) -> Receipt:
    """It has the seller's co-signature from the result, and the buyer's of the same terms."""
    claim, result = bind
    request = request_hash(claim)
    delivery_hash, _ = delivered(result)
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
        delivery_kind="fork",
    )
