"""The payload that a buyer sends inside the gift wrap."""

from typing import cast

from mobee_wire import Payment
from mobee_wire._json import Reading

from .._findings import InvalidEvent
from . import envelope
from .faults import json_findings
from .profiles import get_profile


def decode_payment(text: str | bytes, *, profile: str | None = None) -> Payment:
    """The payment in this JSON (PAY-4). Raises `InvalidEvent` with every fault."""
    data = text.encode(errors="surrogatepass") if isinstance(text, str) else text
    if len(data) > envelope.MAX_BYTES:
        raise InvalidEvent([envelope.too_large()])
    return _read_payment(envelope.load_json(data), profile, Reading())


def encode_payment(payment: Payment, *, profile: str | None = None) -> str:
    """The payment as compact JSON, in the emitted key order. Raises `InvalidEvent` if wrong."""
    fields = get_profile(profile).payloads["payment"].write(payment)
    _read_payment(fields, profile, Reading(writers=True))
    return envelope.compact(fields).decode()


def _read_payment(value: object, profile: str | None, reading: Reading) -> Payment:
    payment = get_profile(profile).payloads["payment"].read(value, "", reading)
    if reading.faults:
        raise InvalidEvent(json_findings("payment.shape", "The payment", reading.faults))
    return cast(Payment, payment)
