"""Whether the payment request in a claim or a result is one that a buyer can pay."""

from collections.abc import Iterator
from typing import Any, NamedTuple

import cbor2
import msgspec

from mobee_wire._json import Reading
from mobee_wire._registry import REQUEST, REQUEST_PREFIX
from mobee_wire._runtime import Message
from mobee_wire._tables import Check, Codec

from .._findings import MOST_ALIKE, Finding, finding
from .._text import printable, quote
from . import creqb
from .creq import (
    UNIT,
    Parsed,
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


class _Flaw(NamedTuple):
    rule: str
    problem: str
    expected: str
    actual: str


def request_findings(
    message: Message, codec: Codec, check: Check, wanted_id: str | None
) -> list[Finding]:
    """`wanted_id` is the event that the request must be for, if that is known."""
    creq = getattr(message, check.field)
    try:
        parsed = parse_creq(creq)
    except UnreadableRequest as error:
        flaws = [_Flaw(check.rule, "cannot be read", "NUT-18 or NUT-26", error.reason)]
    else:
        flaws = list(_flaws(parsed.request, wanted_id))
        if not flaws and check.type == "exact-request":
            flaws = list(_inexact(creq, parsed, message.author))
    if not flaws:
        return []
    return [
        finding(
            flaw.rule,
            f"The payment request {flaw.problem}",
            f"{pointer_to(message.event, codec, check.field)}/1",
            expected=flaw.expected,
            actual=flaw.actual,
        )
        for flaw in flaws
    ]


def _flaws(request: PaymentRequest, wanted_id: str | None) -> Iterator[_Flaw]:
    if wanted_id is not None and request.id != wanted_id:
        yield _Flaw("creq.offer", "is for another job or turn", quote(wanted_id), quote(request.id))
    if request.amount is None:
        yield _Flaw("creq.terms", "has no amount", "the offer's amount", "none")
    if request.unit != UNIT:
        yield _Flaw("creq.terms", "is in another unit", quote(UNIT), quote(request.unit))
    if not request.mints:
        yield _Flaw("creq.terms", "names no mint", "one mint or more", "none")
    for mint in request.mints or ():
        if "://" not in mint:
            yield _Flaw("creq.terms", "names a mint that has no scheme", "a mint URL", quote(mint))
            break


def _inexact(creq: str, parsed: Parsed, seller: str) -> Iterator[_Flaw]:
    """What a private job refuses, and a public one lets pass (PRV-4)."""
    request = parsed.request
    fields: dict[str, Any]
    if creq.startswith(REQUEST_PREFIX):
        if "+" in creq or "/" in creq:
            yield _Flaw("creq.exact", "is in another alphabet", "URL-safe base64", '"+" or "/"')
        if more := parsed.trailing:
            yield _Flaw("creq.exact", "goes on after its map", "no more bytes", str(more))
        fields = {
            key: None if value is cbor2.undefined else value for key, value in parsed.fields.items()
        }
    else:
        fields = msgspec.json.decode(msgspec.json.encode(request))
    reading = Reading()
    REQUEST.read(fields, "", reading)
    for fault in reading.faults[:MOST_ALIKE]:
        problem = f"is wrong at {printable(fault.pointer[:80])}"
        yield _Flaw("creq.exact", problem, fault.expected, found_in(fault))
    if reading.faults:
        return
    mints = request.mints or ()
    if len(mints) > 1 and len(set(map(private_mint, mints))) < len(mints):
        yield _Flaw("creq.exact", "names a mint twice", "distinct mints", quote(request.mints))
    # A result that is only being encoded has no author yet.
    if seller and request.transports != (transport := claim_transport(seller),):
        target = fields["t"][0]["a"]
        yield _Flaw("creq.exact", "does not lead to its seller", transport.target, quote(target))
    elif seller and not creq.startswith(REQUEST_PREFIX):
        emitted = creqb.encode(msgspec.to_builtins(request))
        if emitted != creq.lower():
            yield _Flaw("creq.exact", "is not in NUT-26's own form", emitted, quote(creq, 600))


def written_request_findings(creq: str, seller: str, pointer: str) -> Iterator[Finding]:
    """The writer level (PAY-2)."""
    try:
        request = decode_creq(creq)
        mints = tuple(map(normalise_mint, request.mints or ()))
    except ValueError:
        return  # The reader level has said so.
    plain = msgspec.structs.replace(
        request, mints=mints, single_use=True, description=None, nut10=None
    )
    if (emitted := encode_creq(plain)) != creq:
        yield finding(
            "canonical.form",
            "Writers encode this payment request differently",
            f"{pointer}/1",
            expected=quote(emitted, 600),
            actual=quote(creq, 600),
            remedy="Write creqA in padded URL-safe base64, with the keys and values of PAY-2.",
        )
    if seller and request.transports != (wanted := claim_transport(seller),):
        yield finding(
            "creq.transport",
            "The payment request does not lead to its seller",
            f"{pointer}/1",
            expected=quote(msgspec.to_builtins([wanted])),
            actual=quote(msgspec.to_builtins(request.transports)),
        )
