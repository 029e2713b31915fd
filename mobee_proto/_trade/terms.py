"""Whether a claim, a result or a receipt fits the offer. Keys come from authors, not tags."""

from collections.abc import Container, Iterator, Sequence
from functools import lru_cache
from hashlib import sha256

from mobee_wire import Claim, Contribution, Feedback, Message, Offer, Receipt, Result
from mobee_wire._registry import CLASSES

from .._wire.creq import decode_recent, normalise_mint
from .._wire.findings import Finding, either, finding, quote
from .._wire.preimages import (
    creq_hash,
    job_hash,
    own_preimage,
    receipt_preimage,
    text_hash,
    verify_cosignature,
)
from .job import name_of

Signed = tuple[bytes, str, str]  # a preimage, a signature and a key
# One job asks for the same request and hash several times in a row.
_request = lru_cache(maxsize=16)(decode_recent)
_job_hash = lru_cache(maxsize=1)(job_hash)


def party_findings(message: Message, role: str, key: str) -> Iterator[Finding]:
    """Whether the message names the right key for this role."""
    if (named := getattr(message, role)) != key:
        problem = f"The {name_of(message)} names another {role}"
        yield finding("job.party", problem, expected=key, actual=named)


def claim_findings(offer: Offer, claim: Claim) -> Iterator[Finding]:
    """A claim with an error here must be neither awarded nor accepted."""
    yield from party_findings(claim, "buyer", offer.author)
    if offer.seller not in (None, claim.author):
        problem = "The offer is for another seller"
        yield finding("claim.target", problem, expected=offer.seller, actual=claim.author)
    if claim.free != offer.free:
        expected, actual = ("a free job" if each.free else "a paid job" for each in (offer, claim))
        problem = "The claim and the offer disagree on payment"
        yield finding("claim.terms", problem, expected=expected, actual=actual)
    elif claim.creq and (asked := _request(claim.creq).amount) != offer.amount:
        problem = "The payment request is not for the offer's price"
        yield finding("claim.terms", problem, expected=str(offer.amount), actual=str(asked))
    wanted = wanted_agent(offer)
    if wanted and wanted not in [each.strip().lower() for each in claim.agents]:
        problem = "The claim lacks the agent that the offer asks for"
        yield finding("claim.agent", problem, expected=quote(wanted), actual=quote(claim.agents))


def wanted_agent(offer: Offer) -> str | None:
    name = (offer.agent or "").strip().lower()
    return None if name in ("", "any") else name


def mints_of(offer: Offer, claim: Claim) -> list[str]:
    """Where the job may be paid."""
    named = _request(claim.creq).mints or () if claim.creq else filter(None, [offer.mint])
    return [normalise_mint(mint) for mint in named]


def hash_of(offer: Offer) -> str:
    return _job_hash(offer.id, offer.task, offer.amount, profile=offer.profile)


def request_hash(claim: Claim) -> str | None:
    return creq_hash(claim.creq) if claim.creq else None


def delivered(result: Result) -> tuple[str, str]:
    """The hash and the kind of what is paid for."""
    return (result.commit, "fork") if result.commit else (text_hash(result.answer or ""), "inline")


def signed_terms(offer: Offer, result: Result, request: str | None) -> bytes:
    """What both parties sign for this result. `request` is the claim's `request_hash`."""
    return terms_of(offer, result.author, delivered(result), request)


def terms_of(offer: Offer, seller: str, delivery: tuple[str, str], request: str | None) -> bytes:
    """The same, for a seller who has no result yet. `delivery` is as `delivered` gives it."""
    delivery_hash, delivery_kind = delivery
    return receipt_preimage(
        job_hash=hash_of(offer),
        offer_id=offer.id,
        amount=offer.amount,
        buyer=offer.author,
        seller=seller,
        delivery_hash=delivery_hash,
        delivery_kind=delivery_kind,
        creq_hash=request,
        mint=offer.mint,
        profile=offer.profile,
    )


def proven_by(receipts: Sequence[Receipt]) -> set[Signed]:
    """A receipt that names its delivery is valid only if its co-signatures fit its own tags."""
    return {
        (own_preimage(each), each.seller_sig, each.seller)
        for each in receipts
        if each.delivery_hash is not None
    }


def result_findings(
    offer: Offer, claims: Sequence[Claim], result: Result, proven: Container[Signed] = ()
) -> Iterator[Finding]:
    """A result with any finding here is no delivery, and must not be paid.

    The co-signature must fit one of `claims`, and is left unchecked if there are none.
    What is in `proven` is not verified again.
    """
    if result.job_hash != (expected := hash_of(offer)):
        problem = "The result's job hash is not the offer's"
        yield finding("result.job-hash", problem, expected=expected, actual=result.job_hash)
    elif claims:
        preimages = [signed_terms(offer, result, request_hash(claim)) for claim in claims]
        signed = [(preimage, result.seller_sig, result.author) for preimage in preimages]
        if not any(each in proven or verify_cosignature(*each) for each in signed):
            yield finding(
                "result.cosignature",
                "The seller's co-signature does not fit the offer, the claim and the delivery",
                expected=f"a signature of {sha256(preimages[0]).hexdigest()} by {result.author}",
                actual=quote(result.seller_sig, 36),
            )
    if result.delivery not in (taken := ("git", *offer.accepts_delivery)):
        problem = "The offer does not take this way of delivering"
        expected, actual = either(map(quote, taken[:4])), quote(result.delivery)
        yield finding("result.delivery", problem, expected=expected, actual=actual)
    if (asked := _target(offer.contribution)) != (echoed := _target(result.contribution)):
        problem = "The result does not echo the offer's target and base"
        expected, actual = (quote(each, 300) if each else "none" for each in (asked, echoed))
        yield finding("result.contribution", problem, expected=expected, actual=actual)


def _target(group: Contribution | None) -> list[str]:
    if group is None:
        return []
    return [group.owner, group.clone_url.strip(), group.base_branch.strip(), group.base_oid]


def receipt_findings(offer: Offer, claims: Sequence[Claim], receipt: Receipt) -> Iterator[Finding]:
    """Whether the receipt is for this job's terms. It must fit one of any `claims`."""
    if offer.free:
        yield finding("receipt.terms", "The job is free, so it has no receipt")
        return
    terms: list[tuple[str, Sequence[object], object]] = [
        ("job hash", [hash_of(offer)], receipt.job_hash),
        ("amount", [offer.amount], receipt.amount),
    ]
    # A receipt that names no delivery may leave this out too: its co-signatures then decide.
    if claims and (receipt.creq_hash or receipt.delivery_hash):
        terms.append(("payment request", list(map(request_hash, claims)), receipt.creq_hash))
    for name, allowed, stated in terms:
        if stated not in allowed:
            problem = f"The receipt is for another {name}"
            expected, actual = quote(allowed[0]), quote(stated)
            yield finding("receipt.terms", problem, expected=expected, actual=actual)
    mints = [mint for claim in claims for mint in mints_of(offer, claim)]
    if mints and normalise_mint(receipt.mint) not in mints:
        problem = "The receipt names a mint at which the seller did not ask to be paid"
        yield finding("receipt.mint", problem, expected=quote(mints), actual=quote(receipt.mint))


def feedback_class(feedback: Feedback) -> str:
    """A failure, a refusal or progress. Where the reason is absent or unknown, status decides."""
    by_reason = CLASSES["reason_code"].get(feedback.reason_code or "")
    return by_reason or CLASSES["status"][feedback.status]
