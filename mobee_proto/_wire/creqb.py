"""NUT-26: a payment request as tag-length-value entries, to and from a map with NUT-18's keys.

An entry is a tag of one byte, a length of two, and the value. A transport and a spending
condition are each a list of entries inside one value.
"""

from collections.abc import Iterator
from typing import Any

from . import bech32

# The values of each tag, in order. Unknown tags are kept, and nothing reads them.
_Entries = dict[int, list[bytes]]

# The tags of a request.
_ID = 1
_AMOUNT = 2
_UNIT = 3
_SINGLE_USE = 4
_MINT = 5
_DESCRIPTION = 6
_TRANSPORT = 7
_CONDITION = 8
# The tags inside a transport or a condition. `_DATA` is a transport's target.
_KIND = 1
_DATA = 2
_TAG_TUPLE = 3

_SAT = b"\x00"
_NOSTR = b"\x00"
_TRANSPORT_KINDS = {_NOSTR: "nostr", b"\x01": "post"}
_CONDITION_KINDS = {b"\x00": "P2PK", b"\x01": "HTLC"}


def fields(data: bytes) -> dict[str, Any]:
    """The request in the bytes of a `creqB`. Raises `ValueError`."""
    entries = _entries(data)
    amount = _single(entries, _AMOUNT, size=8)
    unit = _single(entries, _UNIT)
    single_use = _single(entries, _SINGLE_USE, size=1)
    condition = _single(entries, _CONDITION)
    return {
        "i": _text(_single(entries, _ID)),
        "a": None if amount is None else int.from_bytes(amount),
        "u": "sat" if unit == _SAT else _text(unit),
        "s": None if single_use is None else single_use != b"\x00",
        "m": [mint.decode() for mint in entries.get(_MINT, [])] or None,
        "d": _text(_single(entries, _DESCRIPTION)),
        "t": [_transport(value) for value in entries.get(_TRANSPORT, [])] or None,
        "nut10": None if condition is None else _condition(condition),
    }


def _transport(data: bytes) -> dict[str, Any]:
    entries = _entries(data)
    kind = _TRANSPORT_KINDS.get(_single(entries, _KIND) or b"")
    tags = _tag_tuples(entries)
    if kind != "nostr":
        return {"t": kind, "a": _text(_single(entries, _DATA)), "g": tags or None}
    # The target is a bare key, and its relays travel as tags.
    key = _single(entries, _DATA, size=32)
    relays = [relay for tag in tags if tag[:1] == ["r"] for relay in tag[1:]]
    other_tags = [tag for tag in tags if tag[:1] != ["r"]]
    target = None if key is None else bech32.nprofile(key.hex(), relays)
    return {"t": kind, "a": target, "g": other_tags or None}


def _condition(data: bytes) -> dict[str, Any]:
    entries = _entries(data)
    kind = _CONDITION_KINDS.get(_single(entries, _KIND) or b"")
    return {"k": kind, "d": _text(_single(entries, _DATA)), "t": _tag_tuples(entries) or None}


def _entries(data: bytes) -> _Entries:
    entries: _Entries = {}
    position = 0
    while position < len(data):
        tag = data[position]
        value, position = _sized_value(data, position + 1, length_size=2)
        entries.setdefault(tag, []).append(value)
    return entries


def _tag_tuples(entries: _Entries) -> list[list[str]]:
    return [list(_strings(value)) for value in entries.get(_TAG_TUPLE, [])]


def _strings(data: bytes) -> Iterator[str]:
    """The strings of a tag tuple, each of which follows a length of one byte."""
    position = 0
    while position < len(data):
        value, position = _sized_value(data, position, length_size=1)
        yield value.decode()


def _sized_value(data: bytes, position: int, length_size: int) -> tuple[bytes, int]:
    """The value whose length stands at this position, and the position after it."""
    start = position + length_size
    end = start + int.from_bytes(data[position:start])
    if end > len(data):
        raise ValueError("an entry runs past the end")
    return data[start:end], end


def _single(entries: _Entries, tag: int, size: int | None = None) -> bytes | None:
    """The value of a tag that may stand once, or None if it is absent."""
    if tag not in entries:
        return None
    value, *repeats = entries[tag]
    if repeats:
        raise ValueError(f"entry {tag} is repeated")
    if size is not None and len(value) != size:
        raise ValueError(f"entry {tag} is not {size} bytes long")
    return value


def _text(value: bytes | None) -> str | None:
    return None if value is None else value.decode()


def encode(request: dict[str, Any]) -> str:
    """A claim's request as a `creqB` in lower case. It is in sat, with one transport to a key."""
    [transport] = request["t"]
    # The key follows the type and the length of the nprofile's only entry.
    key = bech32.decode("nprofile", transport["a"])[2:]
    transport_entries = [_entry(_KIND, _NOSTR), _entry(_DATA, key)]
    for tag in transport["g"]:
        strings = b"".join(bytes([len(text)]) + text.encode() for text in tag)
        transport_entries.append(_entry(_TAG_TUPLE, strings))
    entries = [
        _entry(_ID, request["i"].encode()),
        _entry(_AMOUNT, request["a"].to_bytes(8)),
        _entry(_UNIT, _SAT),
        _entry(_SINGLE_USE, bytes([request["s"]])),
        *(_entry(_MINT, mint.encode()) for mint in request["m"]),
        _entry(_TRANSPORT, b"".join(transport_entries)),
    ]
    return bech32.encode("creqb", b"".join(entries), modified=True)


def _entry(tag: int, value: bytes) -> bytes:
    return bytes([tag]) + len(value).to_bytes(2) + value
