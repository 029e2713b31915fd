"""Whether the payment request in a claim or a result is one that a buyer can pay."""

from collections.abc import Iterator
from typing import Any

import cbor2
import msgspec

from mobee_wire._json import Reading
from mobee_wire._registry import REQUEST, REQUEST_PREFIX
from mobee_wire._runtime import Message
from mobee_wire._tables import Check, Codec

from .._findings import MAX_ALIKE, Finding, Flaw, finding
from .._text import printable, quote
from . import creqb
from .creq import (
    UNIT,
    ParsedRequest,
    PaymentRequest,
    UnreadableRequest,
    claim_transport,
    decode_creq,
    encode_creq,
    normalise_mint,
    parse_creq,
    private_mint,
)
from .faults import found_in, pointer_to


def request_findings(
    message: Message, codec: Codec, check: Check, wanted_id: str | None
) -> list[Finding]:
    """The reader-level findings of a message's request.

    `wanted_id` is the event that the request must be for, if that is known.
    """
    creq = getattr(message, check.field)
    try:
        parsed = parse_creq(creq)
    except UnreadableRequest as error:
        flaws = [_flaw(check.rule, "cannot be read", "NUT-18 or NUT-26", error.reason)]
    else:
        flaws = list(_term_flaws(parsed.request, wanted_id))
        if not flaws and check.type == "exact-request":
            flaws = list(_form_flaws(creq, parsed, message.author))
    if not flaws:
        return []
    pointer = f"{pointer_to(message.event, codec, check.field)}/1"
    return [flaw.finding(pointer) for flaw in flaws]


def _flaw(rule: str, predicate: str, expected: str, actual: str) -> Flaw:
    return Flaw(rule, f"The payment request {predicate}", expected, actual)


def _term_flaws(request: PaymentRequest, wanted_id: str | None) -> Iterator[Flaw]:
    """What every job refuses in a request (PAY-3)."""
    if wanted_id is not None and request.id != wanted_id:
        yield _flaw("creq.offer", "is for another job or turn", quote(wanted_id), quote(request.id))
    if request.amount is None:
        yield _flaw("creq.terms", "has no amount", "the offer's amount", "none")
    if request.unit != UNIT:
        yield _flaw("creq.terms", "is in another unit", quote(UNIT), quote(request.unit))
    if not request.mints:
        yield _flaw("creq.terms", "names no mint", "one mint or more", "none")
    for mint in request.mints or ():
        if "://" not in mint:
            yield _flaw("creq.terms", "names a mint that has no scheme", "a mint URL", quote(mint))
            break


def _form_flaws(creq: str, parsed: ParsedRequest, seller: str) -> Iterator[Flaw]:
    """What a private job refuses in a request, and a public one lets pass (PRV-4)."""
    request = parsed.request
    is_creq_a = creq.startswith(REQUEST_PREFIX)
    if is_creq_a and ("+" in creq or "/" in creq):
        yield _flaw("creq.exact", "is in another alphabet", "URL-safe base64", '"+" or "/"')
    if parsed.trailing:
        yield _flaw("creq.exact", "goes on after its map", "no more bytes", str(parsed.trailing))
    fields: dict[str, Any] = {
        key: None if value is cbor2.undefined else value for key, value in parsed.fields.items()
    }
    reading = Reading()
    REQUEST.read(fields, "", reading)
    if reading.faults:
        for fault in reading.faults[:MAX_ALIKE]:
            problem = f"is wrong at {printable(fault.pointer[:80])}"
            yield _flaw("creq.exact", problem, fault.expected, found_in(fault))
        return
    mints = request.mints or ()
    if len(mints) > 1 and len(set(map(private_mint, mints))) < len(mints):
        yield _flaw("creq.exact", "names a mint twice", "distinct mints", quote(request.mints))
    if not seller:
        return  # A result that is only being encoded has no author yet.
    transport = claim_transport(seller)
    if request.transports != (transport,):
        target = fields["t"][0]["a"]
        yield _flaw("creq.exact", "does not lead to its seller", transport.target, quote(target))
    elif not is_creq_a:
        emitted = creqb.encode(msgspec.to_builtins(request))
        if emitted != creq.lower():
            yield _flaw("creq.exact", "is not in NUT-26's own form", emitted, quote(creq, 600))


def written_request_findings(creq: str, seller: str, pointer: str) -> Iterator[Finding]:
    """How a request differs from the one that a writer emits for the same terms (PAY-2)."""
    try:
        request = decode_creq(creq)
        mints = tuple(map(normalise_mint, request.mints or ()))
    except ValueError:
        return  # The reader level has reported it.
    written = msgspec.structs.replace(
        request, mints=mints, single_use=True, description=None, nut10=None
    )
    emitted = encode_creq(written)
    if emitted != creq:
        yield finding(
            "canonical.form",
            "Writers encode this payment request differently",
            f"{pointer}/1",
            expected=quote(emitted, 600),
            actual=quote(creq, 600),
            remedy="Write creqA in padded URL-safe base64, with the keys and values of PAY-2.",
        )
    if not seller:
        return  # A message that is only being encoded has no author yet.
    transport = claim_transport(seller)
    if request.transports != (transport,):
        yield finding(
            "creq.transport",
            "The payment request does not lead to its seller",
            f"{pointer}/1",
            expected=quote(msgspec.to_builtins([transport])),
            actual=quote(msgspec.to_builtins(request.transports)),
        )
