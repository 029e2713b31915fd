"""Whether a claim, a result or a receipt fits the offer. Keys come from authors, not tags."""

from collections.abc import Collection, Container, Iterable, Iterator, Sequence
from hashlib import sha256
from itertools import chain, islice

from mobee_wire import (
    Claim,
    ContentBody,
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
from .._wire import keys
from .._wire.message_checks import names_repository
from .._wire.preimages import (
    Sources,
    expected_signature,
    fed,
    own_preimage,
    preimage,
    signed_digest,
    verify_cosignature,
)
from .job import AnyOffer, name_of
from .job_terms import (
    JobTerms,
    comparable_agent,
    comparable_mint,
    decoded_request,
    delivered,
    hash_of,
    is_contribution,
    mints_of,
    request_hash,
    signed_terms,
    target_of,
    terms_of,
    wanted_agent,
)

# What the roles take from here.
__all__ = [
    "claim_flaws",
    "comparable_mint",
    "delivered",
    "feedback_class",
    "hash_of",
    "is_contribution",
    "mints_of",
    "request_hash",
    "result_flaws",
    "signed_terms",
    "terms_of",
    "wanted_agent",
]

_QUOTED_LENGTH = 160


def _quote_text(text: str) -> str:
    """What `quote` gives, at a cost that does not grow with the text."""
    return quote(text[:_QUOTED_LENGTH], _QUOTED_LENGTH)


def _quote_list(texts: Iterable[str], max_length: int = _QUOTED_LENGTH) -> str:
    """What `quote` gives for a list of these. It reads no more of them than it shows."""
    shown = []
    length = 0
    for text in texts:
        shown.append(text[:max_length])
        length += len(text) + len('""')
        if length > max_length:
            break
    return quote(shown, max_length)


def party_flaws(message: Message, role: str, key: str) -> Iterator[Flaw]:
    """Whether the message names the right key for this role (JOB-2)."""
    named = getattr(message, role)
    if named != key:
        problem = f"The {name_of(message)} names another {role}"
        yield Flaw("job.party", problem, expected=key, actual=named)


def claim_flaws(offer: AnyOffer, claim: Claim) -> Iterator[Flaw]:
    """How a claim misses the offer. With an error, it must not be chosen (JOB-4, JOB-5)."""
    return flaws_of_claim(JobTerms(offer), claim)


def flaws_of_claim(terms: JobTerms, claim: Claim) -> Iterator[Flaw]:
    """`claim_flaws`, for a caller that has many claims to judge."""
    offer = terms.offer
    yield from party_flaws(claim, "buyer", offer.author)
    if offer.seller not in (None, claim.author):
        problem = "The offer is for another seller"
        yield Flaw("claim.target", problem, expected=offer.seller, actual=claim.author)
    if claim.free != offer.free:
        problem = "The claim and the offer disagree on payment"
        yield Flaw("claim.terms", problem, expected=_payment(offer), actual=_payment(claim))
    elif claim.creq:
        asked = decoded_request(claim.creq).amount
        if asked != offer.amount:
            problem = "The payment request is not for the offer's price"
            yield Flaw("claim.terms", problem, expected=str(offer.amount), actual=str(asked))
    wanted = terms.agent
    if wanted and wanted not in map(comparable_agent, claim.agents):
        problem = "The claim lacks the agent that the offer asks for"
        yield Flaw("claim.agent", problem, expected=_quote_text(wanted), actual=quote(claim.agents))
    first_lacking = next(_lacking(terms, claim), None)
    if first_lacking is not None:
        problem = "The claim does not advertise all that the offer asks for"
        lacking = _quote_list(_lacking(terms, claim))
        yield Flaw("claim.capability", problem, expected=lacking, actual="no such tag")


def _payment(message: AnyOffer | Claim) -> str:
    return "a free job" if message.free else "a paid job"


def _lacking(terms: JobTerms, claim: Claim) -> Iterator[str]:
    """The capabilities, family and model that the offer asks for and the claim does not list."""
    offer = terms.offer
    advertised = set(claim.capabilities)
    for capability in terms.capabilities:
        if capability not in advertised:
            yield capability
    if offer.harness_family and offer.harness_family not in claim.harness_families:
        yield offer.harness_family
    model = offer.harness_model if isinstance(offer, Offer) else None
    if model and all(listed.model != model for listed in claim.harness_models):
        yield model


def _fingerprint(digest: bytes, signature: str, pubkey: str) -> bytes:
    return sha256(f"{signature}{pubkey}".encode() + digest).digest()


def proven_by(receipts: Iterable[Receipt]) -> set[bytes]:
    """The sellers' signatures that need no second check, as a valid receipt's have had one."""
    return {
        _fingerprint(signed_digest(own_preimage(receipt)), receipt.seller_sig, receipt.seller)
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
    return flaws_of_result(JobTerms(offer), claims, result, proven)


def flaws_of_result(
    terms: JobTerms, claims: Sequence[Claim], result: Result, proven: Container[bytes]
) -> Iterator[Flaw]:
    """`result_flaws`, for a caller that has many results to judge."""
    offer = terms.offer
    if result.job_hash != terms.job_hash:
        problem = "The result's job hash is not the offer's"
        yield Flaw("result.job-hash", problem, expected=terms.job_hash, actual=result.job_hash)
    else:
        yield from _cosignature_flaws(terms, claims, result, proven)
    if result.delivery not in terms.ways_to_deliver:
        problem = "The offer does not take this way of delivering"
        expected = either(map(_quote_text, islice(terms.ways_to_deliver, 4)))
        yield Flaw("result.delivery", problem, expected=expected, actual=quote(result.delivery))
    if offer.job is not None and result.output != offer.output:
        problem = "The result states another output than the offer"
        expected = _quote_text(offer.output)
        yield Flaw("result.output", problem, expected=expected, actual=quote(result.output))
    if result.follow_up_id:
        yield from _turn_flaws(terms, claims, result)
    if isinstance(offer, PrivateOffer):
        yield from _private_flaws(offer, result)
    elif terms.target != target_of(result.contribution):
        yield Flaw(
            "result.contribution",
            "The result does not echo the offer's target and base",
            expected=_quoted_target(terms.target),
            actual=_quoted_target(target_of(result.contribution)),
        )


def _cosignature_flaws(
    terms: JobTerms, claims: Sequence[Claim], result: Result, proven: Container[bytes]
) -> Iterator[Flaw]:
    """Whether the seller's co-signature fits the terms with any request that they may have."""
    requests = terms.request_hashes(claims, result)
    digests = [terms.signed_digest(result, request) for request in requests]
    for digest in digests:
        if _fingerprint(digest, result.seller_sig, result.author) in proven:
            return
        if keys.verify(result.author, digest, result.seller_sig):
            return
    if digests:
        yield Flaw(
            "result.cosignature",
            "The seller's co-signature does not fit the offer, the claim and the delivery",
            expected=expected_signature(
                digests[0], result.author, terms.shown(result, requests[0])
            ),
            actual=quote(result.seller_sig, 36),
        )


def _is_among(mint: str, mint_lists: Iterable[Collection[str]]) -> bool:
    return any(mint in mints for mints in mint_lists)


def _turn_flaws(terms: JobTerms, claims: Sequence[Claim], result: Result) -> Iterator[Flaw]:
    """Whether a later turn's result asks for the offer's price, at mints of the claim (SES-3)."""
    offer = terms.offer
    problem = "The result of a later turn has a payment request exactly when the job is priced"
    if offer.free:
        if result.creq:
            yield Flaw("turn.terms", problem, expected="none", actual="a request")
    elif not result.creq:
        yield Flaw("turn.terms", problem, expected="a request", actual="none")
    else:
        asked = decoded_request(result.creq).amount
        if asked != offer.amount:
            problem = "The turn's payment request is not for the offer's price"
            yield Flaw("turn.terms", problem, expected=str(offer.amount), actual=str(asked))
        claimed = [terms.request(claim).mints for claim in claims]
        others = [mint for mint in terms.request(result).mints if not _is_among(mint, claimed)]
        if claims and others:
            problem = "The turn's payment request names a mint that the claim did not"
            expected = _quote_list(chain(*claimed))
            yield Flaw("turn.terms", problem, expected=expected, actual=quote(min(others)))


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
            expected = _quote_list(wanted, 400)
            yield Flaw("result.place", problem, expected=expected, actual=quote(stated, 400))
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
            expected=expected_signature(signed_digest(signed), result.author, signed),
            actual=quote(result.contribution_sig, 36),
        )


def _quoted_target(target: list[str]) -> str:
    return _quote_list(target, 300) if target else "none"


def receipt_flaws(
    terms: JobTerms,
    requests: Sequence[str | None],
    mint_lists: Sequence[Collection[str]],
    receipt: Receipt,
) -> Iterator[Flaw]:
    """Whether the receipt is for this job's terms, and names one of `requests` and of the mints.

    Requests or mints of which there are none are not known, and are not checked (JOB-12).
    """
    offer = terms.offer
    if offer.free:
        yield Flaw("receipt.terms", "The job is free, so it has no receipt")
        return
    compared: list[tuple[str, Sequence[object], object]] = [
        ("job hash", [terms.job_hash], receipt.job_hash),
        ("amount", [offer.amount], receipt.amount),
    ]
    # A receipt that names no delivery may leave this out too: its co-signatures then decide.
    if requests and (receipt.creq_hash or receipt.delivery_hash):
        compared.append(("payment request", requests, receipt.creq_hash))
    for name, allowed, stated in compared:
        if stated not in allowed:
            problem = f"The receipt is for another {name}"
            yield Flaw("receipt.terms", problem, expected=quote(allowed[0]), actual=quote(stated))
    if any(mint_lists) and not _is_among(comparable_mint(offer, receipt.mint), mint_lists):
        problem = "The receipt names a mint at which the seller did not ask to be paid"
        expected = _quote_list(chain(*mint_lists))
        yield Flaw("receipt.mint", problem, expected=expected, actual=quote(receipt.mint))


def feedback_class(feedback: Feedback) -> str:
    """Whether a feedback is a failure, a refusal or progress (VAL-5).

    Where its reason code is absent or unknown, its status decides.
    """
    by_reason = CLASSES["reason_code"].get(feedback.reason_code or "")
    return by_reason or CLASSES["status"][feedback.status]
