"""Cashu payment requests: `creqA` (NUT-18) is read and written, `creqB` (NUT-26) is read."""

import base64
import binascii
import io
from collections.abc import Iterable
from functools import lru_cache
from typing import Annotated, Any, NoReturn, Self

import cbor2
import msgspec

from mobee_wire._registry import REQUEST, REQUEST_PREFIX

from .._text import printable, shorten
from . import bech32, creqb

# The constants that writers put in a request and its transport, from the request's schema.
_EMITTED = REQUEST.write({"t": [{}]})
UNIT: str = _EMITTED["u"]
_TO_STANDARD_BASE64 = bytes.maketrans(b"-_", b"+/")
Tags = tuple[tuple[str, ...], ...]


class Transport(msgspec.Struct, frozen=True, rename={"type": "t", "target": "a", "tags": "g"}):
    """Where the payee wants the payment sent."""

    type: str
    target: str
    tags: Tags | None = None


class SpendingCondition(
    msgspec.Struct, frozen=True, rename={"kind": "k", "data": "d", "tags": "t"}
):
    """The lock that the payee asks for (NUT-10)."""

    kind: str
    data: str
    tags: Tags | None = None


class PaymentRequest(msgspec.Struct, frozen=True, kw_only=True):
    """A NUT-18 request. What it leaves out is None."""

    id: str | None = msgspec.field(name="i", default=None)
    amount: Annotated[int, msgspec.Meta(ge=0)] | None = msgspec.field(name="a", default=None)
    unit: str | None = msgspec.field(name="u", default=None)
    single_use: bool | None = msgspec.field(name="s", default=None)
    mints: tuple[str, ...] | None = msgspec.field(name="m", default=None)
    description: str | None = msgspec.field(name="d", default=None)
    transports: tuple[Transport, ...] | None = msgspec.field(name="t", default=None)
    nut10: SpendingCondition | None = None

    @classmethod
    def for_claim(cls, *, offer_id: str, amount: int, mints: Iterable[str], seller: str) -> Self:
        """The request that a seller puts in its claim."""
        if isinstance(mints, str):
            raise TypeError("mints is a list of URLs, not one string")
        return cls(
            id=offer_id,
            amount=amount,
            unit=UNIT,
            single_use=_EMITTED["s"],
            mints=tuple(map(normalise_mint, mints)),
            transports=(claim_transport(seller),),
        )


@lru_cache(maxsize=1024)
def claim_transport(seller: str) -> Transport:
    """The one transport of a seller's request: a private message to its key (PAY-2)."""
    if len(seller) != 64:
        raise ValueError("the seller is a public key of 64 hex digits")
    return msgspec.convert(_EMITTED["t"][0] | {"a": bech32.nprofile(seller)}, Transport)


def normalise_mint(url: str) -> str:
    """The URL with no trailing slash, and with its scheme and host in lower case (VAL-4)."""
    scheme, separator, rest = url.partition("://")
    if not separator:
        raise ValueError(f"a mint URL has a scheme, and {url!r} has none")
    host, slash, path = rest.rstrip("/").partition("/")
    return f"{scheme.lower()}://{host.lower()}{slash}{path}"


def private_mint(url: str) -> str:
    """A mint as a private job compares it: normalised, and without the default port of https."""
    scheme, _, rest = normalise_mint(url).partition("://")
    host, slash, path = rest.partition("/")
    return f"{scheme}://{host.removesuffix(':443')}{slash}{path}"


class UnreadableRequest(ValueError):
    """Text that is no payment request. `reason` says why."""

    def __init__(self, reason: str) -> None:
        super().__init__(reason)
        self.reason = reason

    def __str__(self) -> str:
        return f"not a payment request: {self.reason}"


def encode_creq(request: PaymentRequest) -> str:
    """The request as a `creqA`, as cdk writes it: fixed key order, absent values as null."""
    fields = msgspec.to_builtins(request)
    for key in ("m", "t", "nut10"):  # cdk leaves these out, and does not write null.
        if not fields[key]:
            del fields[key]
    text = REQUEST_PREFIX + base64.urlsafe_b64encode(cbor2.dumps(fields)).decode()
    decode_creq(text)  # A Struct does not check the types that it is given.
    return text


class ParsedRequest(msgspec.Struct):
    """A request, the map that it was read from, and how many bytes followed that map."""

    request: PaymentRequest
    fields: dict[Any, Any]
    trailing: int


def decode_creq(text: str) -> PaymentRequest:
    """The request in a `creqA` or a `creqB`. Raises `ValueError`, which says what is wrong."""
    return parse_creq(text).request


def parse_creq(text: str) -> ParsedRequest:
    """Reads either encoding (PAY-1). Raises `UnreadableRequest`."""
    try:
        if text.startswith(REQUEST_PREFIX):
            fields, trailing = _cbor_of(text)
        elif text[:5].lower() == "creqb":
            fields = creqb.fields(bech32.decode("creqb", text, modified=True))
            trailing = 0
        else:
            raise ValueError("it starts with neither creqA nor CREQB1")
        try:
            request = msgspec.convert(fields, PaymentRequest)
        except msgspec.ValidationError:  # Few requests need the slower way.
            request = msgspec.convert(_without_undefined(fields), PaymentRequest)
    except (ValueError, cbor2.CBORError) as error:
        raise UnreadableRequest(printable(shorten(str(error)))) from None
    return ParsedRequest(request, fields, trailing)


def _refuse_tag(*_: object) -> NoReturn:
    raise ValueError("it holds a CBOR tag")


class _NoTags(dict[int, Any]):
    """A table of decoders that refuses every CBOR tag.

    A request has no use for tags, and shared references let a short one expand without end.
    """

    def __missing__(self, tag: int) -> Any:
        return _refuse_tag


_NO_TAGS = _NoTags()


def _cbor_of(text: str) -> tuple[Any, int]:
    """The first CBOR value in a `creqA`, and how many bytes follow it."""
    # Published requests use either alphabet, with padding or without.
    bare = text.removeprefix(REQUEST_PREFIX).encode().rstrip(b"=").translate(_TO_STANDARD_BASE64)
    padding = b"=" * (-len(bare) % 4)
    try:
        raw = binascii.a2b_base64(bare + padding, strict_mode=True)
    except ValueError:
        raise ValueError("it is not base64") from None
    stream = io.BytesIO(raw)
    value = cbor2.load(stream, semantic_decoders=_NO_TAGS, max_depth=16, allow_duplicate_keys=False)
    return value, len(raw) - stream.tell()


def _without_undefined(value: object) -> object:
    """The value without the entries that a request cannot have.

    Those are keys that are not text, and CBOR's `undefined`, which JavaScript wallets write for
    what is absent.
    """
    if isinstance(value, dict):
        return {
            key: _without_undefined(item)
            for key, item in value.items()
            if isinstance(key, str) and item is not cbor2.undefined
        }
    if isinstance(value, list):
        return [_without_undefined(item) for item in value]
    return value
