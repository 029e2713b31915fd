"""Whether a claim, a result or a receipt fits the offer. Keys come from authors, not tags."""

from collections.abc import Container, Iterable, Iterator, Sequence
from functools import lru_cache
from hashlib import sha256

from mobee_wire import (
    Claim,
    ContentBody,
    Contribution,
    Feedback,
    Message,
    Offer,
    PrivateOffer,
    PublicTask,
    Receipt,
    Result,
)
from mobee_wire._registry import CLASSES

from .._findings import Flaw
from .._text import either, quote
from .._wire.creq import decode_creq, normalise_mint, private_mint
from .._wire.message_checks import names_repository
from .._wire.preimages import (
    Sources,
    creq_hash,
    fed,
    fed_term,
    own_preimage,
    preimage,
    verify_cosignature,
)
from .job import AnyOffer, name_of

# One job asks for the same request several times in a row.
_request = lru_cache(maxsize=16)(decode_creq)


def party_flaws(message: Message, role: str, key: str) -> Iterator[Flaw]:
    """Whether the message names the right key for this role (JOB-2)."""
    named = getattr(message, role)
    if named != key:
        problem = f"The {name_of(message)} names another {role}"
        yield Flaw("job.party", problem, expected=key, actual=named)


def claim_flaws(offer: AnyOffer, claim: Claim) -> Iterator[Flaw]:
    """How a claim misses the offer. With an error, it must not be chosen (JOB-4, JOB-5)."""
    yield from party_flaws(claim, "buyer", offer.author)
    if offer.seller not in (None, claim.author):
        problem = "The offer is for another seller"
        yield Flaw("claim.target", problem, expected=offer.seller, actual=claim.author)
    if claim.free != offer.free:
        problem = "The claim and the offer disagree on payment"
        yield Flaw("claim.terms", problem, expected=_payment(offer), actual=_payment(claim))
    elif claim.creq:
        asked = _request(claim.creq).amount
        if asked != offer.amount:
            problem = "The payment request is not for the offer's price"
            yield Flaw("claim.terms", problem, expected=str(offer.amount), actual=str(asked))
    wanted = wanted_agent(offer)
    if wanted and wanted not in [agent.strip().lower() for agent in claim.agents]:
        problem = "The claim lacks the agent that the offer asks for"
        yield Flaw("claim.agent", problem, expected=quote(wanted), actual=quote(claim.agents))
    lacking = _lacking(offer, claim)
    if lacking:
        problem = "The claim does not advertise all that the offer asks for"
        yield Flaw("claim.capability", problem, expected=quote(lacking), actual="no such tag")


def _payment(message: AnyOffer | Claim) -> str:
    return "a free job" if message.free else "a paid job"


def _lacking(offer: AnyOffer, claim: Claim) -> list[str]:
    """The capabilities, family and model that the offer asks for and the claim does not list."""
    lacking = sorted(set(offer.capabilities) - set(claim.capabilities))
    if offer.harness_family and offer.harness_family not in claim.harness_families:
        lacking.append(offer.harness_family)
    model = offer.harness_model if isinstance(offer, Offer) else None
    if model and all(listed.model != model for listed in claim.harness_models):
        lacking.append(model)
    return lacking


def wanted_agent(offer: AnyOffer) -> str | None:
    """The name of the agent that the offer asks for, in lower case. None if any will do."""
    name = (offer.agent or "").strip().lower()
    return None if name in ("", "any") else name


def comparable_mint(offer: AnyOffer, url: str) -> str:
    """A mint's URL in the form in which this job compares it with others."""
    return private_mint(url) if isinstance(offer, PrivateOffer) else normalise_mint(url)


def mints_of(offer: AnyOffer, asker: Claim | Result) -> list[str]:
    """The mints at which a claim, or the result of a later turn, asks to be paid."""
    named: Sequence[str] = ()
    if asker.creq:
        named = _request(asker.creq).mints or ()
    elif isinstance(offer, Offer) and offer.mint:
        named = [offer.mint]
    return [comparable_mint(offer, mint) for mint in named]


def hash_of(offer: AnyOffer) -> str:
    """The offer's job hash."""
    return _job_hash(offer.id, offer)


@lru_cache(maxsize=1)
def _job_hash(offer_id: str, offer: AnyOffer) -> str:
    # The id is part of the cache's key, as two offers can be equal in all their fields.
    return str(fed_term(offer.profile, "receipt", "job_hash", Sources(offer)))


def request_hash(asker: Claim | Result) -> str | None:
    """The hash of the message's payment request, if it has one."""
    return creq_hash(asker.creq) if asker.creq else None


def delivered(result: Result) -> tuple[str, str]:
    """The hash and the kind of what is paid for."""
    sources = Sources(result=result)
    return (
        fed_term(result.profile, "receipt", "delivery_hash", sources),
        fed_term(result.profile, "receipt", "delivery_kind", sources),
    )


def signed_terms(offer: AnyOffer, result: Result, request: str | None) -> bytes:
    """What both parties sign for this result. `request` is the `request_hash` of its turn."""
    return terms_of(offer, result.author, delivered(result), request)


def terms_of(offer: AnyOffer, seller: str, delivery: tuple[str, str], request: str | None) -> bytes:
    """What both parties sign for a delivery, which is given as `delivered` gives it."""
    delivery_hash, delivery_kind = delivery
    terms = fed(
        offer.profile,
        "receipt",
        Sources(offer),
        job_hash=hash_of(offer),
        seller=seller,
        delivery_hash=delivery_hash,
        delivery_kind=delivery_kind,
        creq_hash=request,
    )
    return preimage(offer.profile, "receipt", terms)


def requests_of(claims: Sequence[Claim], result: Result) -> list[str | None]:
    """The request hashes that a result's terms may have. The list is empty if none is known."""
    askers: Sequence[Claim | None] = claims
    if result.creq or result.follow_up_id:
        askers = [None]  # A later turn's request is the result's own, and no claim's (SES-3).
    return [
        fed_term(result.profile, "receipt", "creq_hash", Sources(claim=claim, result=result))
        for claim in askers
    ]


def _fingerprint(terms: bytes, signature: str, pubkey: str) -> bytes:
    return sha256(f"{signature}{pubkey}".encode() + terms).digest()


def proven_by(receipts: Iterable[Receipt]) -> set[bytes]:
    """The sellers' signatures that need no second check, as a valid receipt's have had one."""
    return {
        _fingerprint(own_preimage(receipt), receipt.seller_sig, receipt.seller)
        for receipt in receipts
        if receipt.delivery_hash is not None
    }


def result_flaws(
    offer: AnyOffer, claims: Sequence[Claim], result: Result, proven: Container[bytes] = ()
) -> Iterator[Flaw]:
    """How a result misses the offer. With any flaw it is no delivery, and is not paid (JOB-7).

    The co-signature must fit one of `claims` or the result's own request, and is left unchecked if
    there is neither. `proven` is what `proven_by` gives.
    """
    job_hash = hash_of(offer)
    if result.job_hash != job_hash:
        problem = "The result's job hash is not the offer's"
        yield Flaw("result.job-hash", problem, expected=job_hash, actual=result.job_hash)
    else:
        yield from _cosignature_flaws(offer, requests_of(claims, result), result, proven)
    taken = ("git", *offer.accepts_delivery)
    if result.delivery not in taken:
        problem = "The offer does not take this way of delivering"
        expected = either(map(quote, taken[:4]))
        yield Flaw("result.delivery", problem, expected=expected, actual=quote(result.delivery))
    if offer.job is not None and result.output != offer.output:
        problem = "The result states another output than the offer"
        yield Flaw(
            "result.output", problem, expected=quote(offer.output), actual=quote(result.output)
        )
    if result.follow_up_id:
        yield from _turn_flaws(offer, claims, result)
    if isinstance(offer, PrivateOffer):
        yield from _private_flaws(offer, result)
    elif _target(offer.contribution) != _target(result.contribution):
        yield Flaw(
            "result.contribution",
            "The result does not echo the offer's target and base",
            expected=_quoted_target(offer.contribution),
            actual=_quoted_target(result.contribution),
        )


def _cosignature_flaws(
    offer: AnyOffer, requests: list[str | None], result: Result, proven: Container[bytes]
) -> Iterator[Flaw]:
    """Whether the seller's co-signature fits the terms with any one of these request hashes."""
    preimages = [signed_terms(offer, result, request) for request in requests]
    for terms in preimages:
        if _fingerprint(terms, result.seller_sig, result.author) in proven:
            return
        if verify_cosignature(terms, result.seller_sig, result.author):
            return
    if preimages:
        yield Flaw(
            "result.cosignature",
            "The seller's co-signature does not fit the offer, the claim and the delivery",
            expected=f"a signature of {sha256(preimages[0]).hexdigest()} by {result.author}",
            actual=quote(result.seller_sig, 36),
        )


def _turn_flaws(offer: AnyOffer, claims: Sequence[Claim], result: Result) -> Iterator[Flaw]:
    """Whether a later turn's result asks for the offer's price, at mints of the claim (SES-3)."""
    problem = "The result of a later turn has a payment request exactly when the job is priced"
    if offer.free:
        if result.creq:
            yield Flaw("turn.terms", problem, expected="none", actual="a request")
    elif not result.creq:
        yield Flaw("turn.terms", problem, expected="a request", actual="none")
    else:
        asked = _request(result.creq).amount
        if asked != offer.amount:
            problem = "The turn's payment request is not for the offer's price"
            yield Flaw("turn.terms", problem, expected=str(offer.amount), actual=str(asked))
        claimed = {mint for claim in claims for mint in mints_of(offer, claim)}
        others = set(mints_of(offer, result)) - claimed
        if claims and others:
            problem = "The turn's payment request names a mint that the claim did not"
            yield Flaw(
                "turn.terms", problem, expected=quote(sorted(claimed)), actual=quote(min(others))
            )


def _private_flaws(offer: PrivateOffer, result: Result) -> Iterator[Flaw]:
    """Whether a private result is of the kind, and in the place, that the offer asks (PRV-5)."""
    if offer.is_contribution != bool(result.contribution_sig):
        problem = "The result has a contribution signature exactly when the job is a contribution"
        yield Flaw("result.contribution", problem)
    if result.repo is None or result.branch is None:
        if offer.is_contribution:
            yield Flaw("result.delivery", "A contribution cannot be delivered inline")
        return
    if not names_repository(result.repo, offer.author, offer.job):
        problem = "The repository is not this buyer's and this job's"
        expected = f"a URL that ends in /{offer.author}/{offer.job}"
        yield Flaw("result.place", problem, expected=expected, actual=quote(result.repo, 300))
    elif offer.delivery:
        # No ref is ever updated, so each later turn needs a branch of its own.
        branch = result.branch if result.follow_up_id else offer.delivery.branch
        wanted = [offer.delivery.repo.removesuffix(".git"), branch]
        stated = [result.repo.removesuffix(".git"), result.branch]
        if stated != wanted:
            problem = "The delivery is not where the offer asked for it"
            yield Flaw(
                "result.place", problem, expected=quote(wanted, 400), actual=quote(stated, 400)
            )
    if offer.public_task:
        yield from contribution_flaws(offer.public_task, result)


def contribution_flaws(task: PublicTask | ContentBody, result: Result) -> Iterator[Flaw]:
    """Whether a private result's contribution signature fits the task.

    The result does not echo its target, so only the task shows what was signed.
    """
    if not (task.contribution and result.contribution_sig and result.commit):
        return
    terms = fed(result.profile, "contribution", Sources(result=result, task=task))
    signed = preimage(result.profile, "contribution", terms)
    if not verify_cosignature(signed, result.contribution_sig, result.author):
        yield Flaw(
            "contribution.signature",
            "The contribution signature does not fit the task and the result",
            expected=f"a signature of {sha256(signed).hexdigest()} by {result.author}",
            actual=quote(result.contribution_sig, 36),
        )


def _target(contribution: Contribution | None) -> list[str]:
    """A contribution's repository and base, in the form in which two of them are compared."""
    if contribution is None:
        return []
    return [
        contribution.owner,
        contribution.clone_url.strip(),
        contribution.base_branch.strip(),
        contribution.base_oid,
    ]


def _quoted_target(contribution: Contribution | None) -> str:
    return quote(_target(contribution), 300) if contribution else "none"


def receipt_flaws(
    offer: AnyOffer, requests: Sequence[str | None], mints: Sequence[str], receipt: Receipt
) -> Iterator[Flaw]:
    """Whether the receipt is for this job's terms, and names one of `requests` and of `mints`.

    A list that is empty is not known, and is not checked (JOB-12).
    """
    if offer.free:
        yield Flaw("receipt.terms", "The job is free, so it has no receipt")
        return
    terms: list[tuple[str, Sequence[object], object]] = [
        ("job hash", [hash_of(offer)], receipt.job_hash),
        ("amount", [offer.amount], receipt.amount),
    ]
    # A receipt that names no delivery may leave this out too: its co-signatures then decide.
    if requests and (receipt.creq_hash or receipt.delivery_hash):
        terms.append(("payment request", requests, receipt.creq_hash))
    for name, allowed, stated in terms:
        if stated not in allowed:
            problem = f"The receipt is for another {name}"
            yield Flaw("receipt.terms", problem, expected=quote(allowed[0]), actual=quote(stated))
    if mints and comparable_mint(offer, receipt.mint) not in mints:
        problem = "The receipt names a mint at which the seller did not ask to be paid"
        yield Flaw("receipt.mint", problem, expected=quote(mints), actual=quote(receipt.mint))


def feedback_class(feedback: Feedback) -> str:
    """Whether a feedback is a failure, a refusal or progress (VAL-5).

    Where its reason code is absent or unknown, its status decides.
    """
    by_reason = CLASSES["reason_code"].get(feedback.reason_code or "")
    return by_reason or CLASSES["status"][feedback.status]
