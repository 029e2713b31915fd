"""NUT-26: a payment request as tag-length-value entries, turned into NUT-18's keys."""

from collections.abc import Iterator
from typing import Any

from . import bech32

_TRANSPORTS = {b"\x00": "nostr", b"\x01": "post"}
_CONDITIONS = {b"\x00": "P2PK", b"\x01": "HTLC"}


def _pieces(data: bytes, head: int, length_at: int) -> Iterator[tuple[int, bytes]]:
    """Split into (first byte, value). A header has `head` bytes, its length from `length_at`."""
    start = 0
    while start < len(data):
        end = start + head + int.from_bytes(data[start + length_at : start + head])
        if end > len(data):
            raise ValueError("an entry runs past the end")
        yield data[start], data[start + head : end]
        start = end


def _entries(data: bytes) -> dict[int, list[bytes]]:
    """Values by tag. Unknown tags are kept, and nothing reads them."""
    entries: dict[int, list[bytes]] = {}
    for tag, value in _pieces(data, head=3, length_at=1):
        entries.setdefault(tag, []).append(value)
    return entries


def _single(entries: dict[int, list[bytes]], tag: int, size: int | None = None) -> bytes | None:
    values = entries.get(tag, [])
    if len(values) > 1:
        raise ValueError(f"entry {tag} is repeated")
    if values and size is not None and len(values[0]) != size:
        raise ValueError(f"entry {tag} is not {size} bytes long")
    return values[0] if values else None


def _text(value: bytes | None) -> str | None:
    return None if value is None else value.decode()


def _tags(entries: dict[int, list[bytes]]) -> list[list[str]]:
    return [[text.decode() for _, text in _pieces(each, 1, 0)] for each in entries.get(3, [])]


def _transport(data: bytes) -> dict[str, Any]:
    entries = _entries(data)
    kind, tags = _TRANSPORTS.get(_single(entries, 1) or b""), _tags(entries)
    if kind != "nostr":
        return {"t": kind, "a": _text(_single(entries, 2)), "g": tags or None}
    # The target is a bare key, and its relays travel as tags.
    key = _single(entries, 2, size=32)
    relays = [relay for tag in tags if tag[:1] == ["r"] for relay in tag[1:]]
    target = key and bech32.nprofile(key.hex(), relays)
    return {"t": kind, "a": target, "g": [tag for tag in tags if tag[:1] != ["r"]] or None}


def _condition(data: bytes) -> dict[str, Any]:
    entries = _entries(data)
    kind = _CONDITIONS.get(_single(entries, 1) or b"")
    return {"k": kind, "d": _text(_single(entries, 2)), "t": _tags(entries) or None}


def fields(data: bytes) -> dict[str, Any]:
    entries = _entries(data)
    amount, unit = _single(entries, 2, size=8), _single(entries, 3)
    single_use, condition = _single(entries, 4, size=1), _single(entries, 8)
    return {
        "i": _text(_single(entries, 1)),
        "a": None if amount is None else int.from_bytes(amount),
        "u": "sat" if unit == b"\x00" else _text(unit),
        "s": None if single_use is None else single_use != b"\x00",
        "m": [mint.decode() for mint in entries.get(5, [])] or None,
        "d": _text(_single(entries, 6)),
        "t": [_transport(each) for each in entries.get(7, [])] or None,
        "nut10": None if condition is None else _condition(condition),
    }


def _entry(tag: int, value: bytes) -> bytes:
    return bytes([tag]) + len(value).to_bytes(2) + value


def encode(request: dict[str, Any]) -> str:
    """A claim's request in lower case: it is in sat, and has one transport, to a bare key."""
    [transport] = request["t"]
    key = bech32.decode("nprofile", transport["a"])[2:]
    route = _entry(1, b"\x00") + _entry(2, key)
    for tag in transport["g"]:
        route += _entry(3, b"".join(bytes([len(text)]) + text.encode() for text in tag))
    entries = [
        _entry(1, request["i"].encode()),
        _entry(2, request["a"].to_bytes(8)),
        _entry(3, b"\x00"),
        _entry(4, bytes([request["s"]])),
        *(_entry(5, mint.encode()) for mint in request["m"]),
        _entry(7, route),
    ]
    return bech32.encode("creqb", b"".join(entries), modified=True)
