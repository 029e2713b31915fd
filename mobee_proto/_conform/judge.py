"""Compares an answer with what its case expects."""

from collections.abc import Iterator
from typing import Any

import msgspec

from mobee_wire import Event

from .._text import quote
from .._wire import keys
from .._wire.matching import matches

_NOTHING = object()
_LONGEST = 400


class Difference(msgspec.Struct, frozen=True):
    """Both sides are text for a person: printable, and cut short."""

    pointer: str
    expected: str
    actual: str

    def __str__(self) -> str:
        return f"{self.pointer or 'the output'}: expected {self.expected}, found {self.actual}"


def differences(expected: Any, actual: Any, pointer: str = "") -> Iterator[Difference]:
    """Keys that are not expected are ignored, so an answer may say more than it is asked."""
    if isinstance(expected, dict) and "$signs" in expected:
        yield from _signature(expected, actual, pointer)
    elif isinstance(expected, dict) and "$match" in expected:
        yield from _filters(expected, actual, pointer)
    elif isinstance(expected, dict) and isinstance(actual, dict):
        for key, each in expected.items():
            yield from differences(each, actual.get(key, _NOTHING), f"{pointer}/{key}")
    elif _nested(expected) and isinstance(actual, list):
        for index in range(max(len(expected), len(actual))):
            found = actual[index] if index < len(actual) else _NOTHING
            if index < len(expected):
                yield from differences(expected[index], found, f"{pointer}/{index}")
            else:
                yield Difference(f"{pointer}/{index}", "nothing", _shown(found))
                break
    elif not _same(expected, actual):
        yield Difference(pointer, *_contrast(expected, actual))


def _nested(value: object) -> bool:
    return isinstance(value, list) and bool(value) and isinstance(value[0], list | dict)


def _same(expected: object, actual: object) -> bool:
    if expected is None:
        return actual is None or actual is _NOTHING or actual is False or actual == []
    # Python holds True equal to 1, and JSON does not.
    return expected == actual and isinstance(expected, bool) == isinstance(actual, bool)


def _shown(value: object) -> str:
    return "nothing" if value is _NOTHING else quote(value, _LONGEST)


def _contrast(expected: object, actual: object) -> tuple[str, str]:
    """Long texts are shown from near their first difference, which cutting might hide."""
    if isinstance(expected, str) and isinstance(actual, str) and len(expected) > _LONGEST // 2:
        pairs = enumerate(zip(expected, actual, strict=False))
        first = next((i for i, (a, b) in pairs if a != b), min(len(expected), len(actual)))
        if (start := first - 40) > 0:
            return f"…{_shown(expected[start:])[1:]}", f"…{_shown(actual[start:])[1:]}"
    return "nothing" if expected is None else _shown(expected), _shown(actual)


def _signature(expected: dict[str, str], actual: object, pointer: str) -> Iterator[Difference]:
    """BIP-340 lets a signer add randomness, so a signature is verified and not compared."""
    digest, pubkey = expected["$signs"], expected["$by"]
    if not isinstance(actual, str) or not keys.verify(pubkey, bytes.fromhex(digest), actual):
        yield Difference(pointer, f"a signature of {digest} by {pubkey}", _shown(actual))


def _filters(expected: dict[str, Any], actual: object, pointer: str) -> Iterator[Difference]:
    """Many filters are right, so they are tried on events that the adapter never sees."""
    if not isinstance(actual, list) or not all(isinstance(each, dict) for each in actual):
        yield Difference(pointer, "an array of filters", _shown(actual))
        return
    for verb in ("match", "miss"):
        for label, event in expected[f"${verb}"].items():
            if any(matches(each, _as_event(event)) for each in actual) != (verb == "match"):
                wanted = f"filters that {verb} the {label} (kind {event['kind']})"
                yield Difference(pointer, wanted, _shown(actual))


def _as_event(stated: dict[str, Any]) -> Event:
    """A vector gives only the parts of an event that a filter can ask about."""
    return Event(stated["id"], stated["pubkey"], 0, stated["kind"], stated["tags"], "", "")
