"""What one event can show and no schema can say.

Each check skips itself when a field that it reads is in `faulted`, as that holds a placeholder.
"""

from collections.abc import Callable, Iterable, Iterator
from collections.abc import Set as AbstractSet
from hashlib import sha256
from typing import Any

from mobee_wire import Claim, Offer, Receipt, Result
from mobee_wire._registry import VERSION_TAG
from mobee_wire._runtime import Codec, Event

from .creq import UNIT, PaymentRequest, decode_recent
from .faults import locate
from .findings import Finding, finding, quote
from .keys import verify
from .preimages import array_preimage, own_preimage, term_names

Faulted = AbstractSet[str]
Check = Callable[[Any, Event, Codec, Faulted], list[Finding]]


def checks_for(codec: Codec) -> tuple[Check, ...]:
    names_author = any(codec.author in rule.fields and rule.most == 2 for rule in codec.layout)
    own = _BY_CLASS.get(codec.cls, ())
    return (_author, *own) if names_author else own


def _author(message: Any, event: Event, codec: Codec, faulted: Faulted) -> list[Finding]:
    if getattr(message, codec.author) == event.pubkey or codec.author in faulted:
        return []
    problem = f"The {codec.author} writes the {codec.name}, but neither party is its author"
    pointer, actual = locate(event, codec, codec.author)[0], f"{message.buyer} and {message.seller}"
    return [finding("tag.author", problem, pointer, expected=event.pubkey, actual=actual)]


def _deadline(offer: Offer, event: Event, codec: Codec, faulted: Faulted) -> list[Finding]:
    if offer.deadline > event.created_at or "deadline" in faulted:
        return []
    problem = "The offer had expired when it was written"
    pointer = locate(event, codec, "deadline")[0]
    expected, actual = f"a deadline after {event.created_at}", str(offer.deadline)
    return [finding("offer.deadline", problem, pointer, expected=expected, actual=actual)]


def _request(claim: Claim, event: Event, codec: Codec, faulted: Faulted) -> list[Finding]:
    if claim.creq is None or "creq" in faulted:
        return []
    flaws: Iterable[tuple[str, str, str, str]]
    try:
        request = decode_recent(claim.creq)
    except ValueError as error:
        flaws = [
            ("creq.format", "cannot be read", "NUT-18 or NUT-26", str(error).split(": ", 1)[1])
        ]
    else:
        flaws = _request_flaws(request, None if "offer_id" in faulted else claim.offer_id)
    findings = []
    for rule, problem, expected, actual in flaws:
        pointer = f"{locate(event, codec, 'creq')[0]}/1"
        problem = f"The payment request {problem}"
        findings.append(finding(rule, problem, pointer, expected=expected, actual=actual))
    return findings


def _request_flaws(
    request: PaymentRequest, offer_id: str | None
) -> Iterator[tuple[str, str, str, str]]:
    if request.id != offer_id and offer_id is not None:
        yield "creq.offer", "is for another job", quote(offer_id), quote(request.id)
    if request.amount is None:
        yield "creq.terms", "has no amount", "the offer's amount", "none"
    if request.unit != UNIT:
        yield "creq.terms", "is in another unit", quote(UNIT), quote(request.unit)
    if not request.mints:
        yield "creq.terms", "names no mint", "one mint or more", "none"
    for mint in request.mints or ():
        if "://" not in mint:
            yield "creq.terms", "names a mint that has no scheme", "a mint URL", quote(mint)
            break


def _contribution(result: Result, event: Event, codec: Codec, faulted: Faulted) -> list[Finding]:
    target, signature = result.contribution, result.contribution_sig
    if target is None or signature is None or not event.pubkey:
        return []
    terms = {
        "offer_id": result.offer_id,
        "seller": event.pubkey,
        "owner": target.owner,
        "clone_url": target.clone_url,
        "base_oid": target.base_oid,
        "repo": result.repo,
        "branch": result.branch,
        "commit": result.commit,
    }
    if None in terms.values() or not faulted.isdisjoint(terms):
        return []
    digest = sha256(array_preimage(codec.profile, "contribution", terms.get)).digest()
    if verify(event.pubkey, digest, signature):
        return []
    problem = "The contribution signature does not fit the result's own tags"
    pointer = locate(event, codec, "contribution_sig")[0]
    expected, actual = f"a signature of {digest.hex()} by {event.pubkey}", quote(signature, 36)
    return [finding("contribution.signature", problem, pointer, expected=expected, actual=actual)]


def _tokens(result: Result, event: Event, codec: Codec, faulted: Faulted) -> list[Finding]:
    run = result.execution
    if run is None or run.input_tokens is None or run.output_tokens is None:
        return []
    total = run.input_tokens + run.output_tokens + (run.reasoning_tokens or 0)
    if run.total_tokens in (total, None):
        return []
    problem = "The total is not the sum of the input, output and reasoning counts"
    pointer, actual = locate(event, codec, "total_tokens")[0], str(run.total_tokens)
    return [finding("execution.total", problem, pointer, expected=str(total), actual=actual)]


def _cosignatures(receipt: Receipt, event: Event, codec: Codec, faulted: Faulted) -> list[Finding]:
    if faulted and not faulted.isdisjoint(term_names(codec.profile, "receipt")):
        return []
    if receipt.delivery_hash is None:
        problem = "The receipt names no delivery, so its co-signatures cannot be checked alone"
        return [finding("receipt.unverifiable", problem, "/tags")]
    digest = sha256(own_preimage(receipt)).digest()
    findings = []
    for role, field, pubkey, signature in (
        ("seller", "seller_sig", receipt.seller, receipt.seller_sig),
        ("buyer", "buyer_sig", receipt.buyer, receipt.buyer_sig),
    ):
        if field not in faulted and not verify(pubkey, digest, signature):
            if not any(tag[0] == VERSION_TAG and tag[1:] for tag in event.tags):
                break  # The profile, and so the preimage's layout, was only a guess.
            findings.append(
                finding(
                    "receipt.cosignature",
                    f"The {role}'s co-signature does not fit the receipt's own tags",
                    locate(event, codec, field)[0],
                    expected=f"a signature of {digest.hex()} by {pubkey}",
                    actual=quote(signature, 36),
                )
            )
    return findings


_BY_CLASS: dict[type, tuple[Check, ...]] = {
    Offer: (_deadline,),
    Claim: (_request,),
    Result: (_contribution, _tokens),
    Receipt: (_cosignatures,),
}
