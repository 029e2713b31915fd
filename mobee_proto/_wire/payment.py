"""The payload that a buyer sends inside the gift wrap."""

from collections.abc import Mapping
from typing import Any, cast

from mobee_wire import Payment
from mobee_wire._runtime import Payload, Property, ValueRule

from . import envelope
from .findings import MOST_ALIKE, Finding, InvalidEvent, finding, quote
from .profiles import get_profile


def decode_payment(text: str | bytes, *, profile: str | None = None) -> Payment:
    """Raises `InvalidEvent` with every fault."""
    data = text.encode(errors="surrogatepass") if isinstance(text, str) else text
    if len(data) > envelope.MAX_BYTES:
        raise InvalidEvent([envelope.too_large()])
    return cast(Payment, _checked(envelope.load_json(data), profile, strict=False))


def encode_payment(payment: Payment, *, profile: str | None = None) -> str:
    """Compact JSON in the emitted key order. Raises `InvalidEvent` for a wrong value."""
    fields = _write(payment, get_profile(profile).payloads["payment"])
    _checked(fields, profile, strict=True)
    return envelope.compact(fields).decode()


def _checked(value: object, profile: str | None, strict: bool) -> object:
    reader = _Reader(strict)
    result = reader.read(value, get_profile(profile).payloads["payment"], "")
    if reader.findings:
        raise InvalidEvent(reader.findings)
    return result


def _write(value: object, shape: object) -> Any:
    if isinstance(value, list | tuple):
        return [_write(each, shape) for each in value]
    if not isinstance(shape, Payload) or not isinstance(value, shape.cls):
        return value
    written = {}
    for each in shape.properties:
        member = getattr(value, each.field) if each.field else each.constant
        if member is not None or each.always:
            written[each.key] = _write(member, each.shape)
    return written


class _Reader:
    def __init__(self, strict: bool) -> None:
        self._strict = strict
        self.findings: list[Finding] = []

    def _wrong(self, pointer: str, expected: str, actual: str) -> None:
        if len(self.findings) < MOST_ALIKE:
            problem = f"The payment is wrong at {pointer or 'its root'}"
            fault = finding("payment.shape", problem, pointer, expected=expected, actual=actual)
            self.findings.append(fault)

    def read(self, value: object, shape: ValueRule | range | Payload, pointer: str) -> object:
        if isinstance(shape, range):
            if type(value) is not int or value not in shape:
                self._wrong(pointer, f"an integer from {shape[0]} to {shape[-1]}", quote(value))
        elif isinstance(shape, ValueRule):
            if not envelope.is_text(value) or not shape.accepts(value):
                self._wrong(pointer, shape.expected, quote(value))
            elif self._strict and shape.writer and not shape.writer.accepts(value):
                self._wrong(pointer, shape.writer.expected, quote(value))
        elif isinstance(value, Mapping):
            members = {
                p.field: self._member(value, p, f"{pointer}/{p.key}") for p in shape.properties
            }
            return shape.cls(**{field: each for field, each in members.items() if field})
        else:
            self._wrong(pointer, "an object", quote(value))
        return value

    def _member(self, owner: Mapping[str, object], rule: Property, pointer: str) -> object:
        value = owner.get(rule.key)
        if rule.key not in owner or (value is None and rule.nullable):
            if rule.required and rule.key not in owner:
                self._wrong(pointer, f"the key {quote(rule.key)}", "nothing")
            return None if rule.min_items is None else ()
        if rule.min_items is None:
            return self.read(value, rule.shape, pointer)
        if not isinstance(value, list) or len(value) < rule.min_items:
            self._wrong(pointer, f"an array of {rule.min_items} or more", quote(value))
            return ()
        return tuple(self.read(each, rule.shape, f"{pointer}/{i}") for i, each in enumerate(value))
