"""Compares an adapter's answer with what its case expects.

The expected value is walked, and the answer is held to it place by place, so an answer may have
keys that were not asked for. Two kinds of object in it stand for more than one right answer:
`{"$signs", "$by"}` for any valid signature, and `{"$match", "$miss"}` for any filters that tell
those events apart. docs/adapter-protocol.md gives the rules.
"""

from collections.abc import Iterator
from itertools import zip_longest
from typing import Any

import msgspec

from mobee_wire import Event

from .._text import quote
from .._wire import keys
from .._wire.matching import Filter, matches

_MISSING = object()
_MAX_SHOWN = 400
_CONTEXT = 40  # The characters that are shown before the first difference of two long texts.


class Difference(msgspec.Struct, frozen=True):
    """One place where an answer is wrong. Both sides are printable text, and cut short."""

    pointer: str
    expected: str
    actual: str

    def __str__(self) -> str:
        return f"{self.pointer or 'the output'}: expected {self.expected}, found {self.actual}"


def differences(expected: Any, actual: Any, pointer: str = "") -> Iterator[Difference]:
    """Each place at or below `pointer` where `actual` is not as expected."""
    if isinstance(expected, dict) and "$signs" in expected:
        yield from _signature_differences(expected, actual, pointer)
    elif isinstance(expected, dict) and "$match" in expected:
        yield from _filter_differences(expected, actual, pointer)
    elif isinstance(expected, dict) and isinstance(actual, dict):
        for key, value in expected.items():
            yield from differences(value, actual.get(key, _MISSING), f"{pointer}/{key}")
    elif _is_nested_list(expected) and isinstance(actual, list):
        yield from _list_differences(expected, actual, pointer)
    elif not _same(expected, actual):
        yield _difference(expected, actual, pointer)


def _is_nested_list(value: object) -> bool:
    """Whether it is a list of lists or objects. A flat list, such as a tag, is compared whole."""
    return isinstance(value, list) and bool(value) and isinstance(value[0], list | dict)


def _list_differences(expected: list[Any], actual: list[Any], pointer: str) -> Iterator[Difference]:
    for index, (wanted, found) in enumerate(zip_longest(expected, actual, fillvalue=_MISSING)):
        if wanted is _MISSING:
            yield Difference(f"{pointer}/{index}", "nothing", _shown(found))
            return
        yield from differences(wanted, found, f"{pointer}/{index}")


def _same(expected: object, actual: object) -> bool:
    if expected is None:  # Languages spell an absent value in several ways.
        return actual is None or actual is _MISSING or actual is False or actual == []
    # Python holds True equal to 1, and JSON does not.
    return expected == actual and isinstance(expected, bool) == isinstance(actual, bool)


def _shown(value: object) -> str:
    return "nothing" if value is _MISSING else quote(value, _MAX_SHOWN)


def _difference(expected: object, actual: object, pointer: str) -> Difference:
    if expected is None:
        return Difference(pointer, "nothing", _shown(actual))
    if isinstance(expected, str) and isinstance(actual, str) and len(expected) > _MAX_SHOWN // 2:
        # To cut long texts short might hide where they differ, so their common start is left out.
        start = _common_length(expected, actual) - _CONTEXT
        if start > 0:
            return Difference(pointer, _shown_from(expected, start), _shown_from(actual, start))
    return Difference(pointer, _shown(expected), _shown(actual))


def _common_length(first: str, second: str) -> int:
    """How many characters two texts share at their start."""
    for index, (left, right) in enumerate(zip(first, second, strict=False)):
        if left != right:
            return index
    return min(len(first), len(second))


def _shown_from(text: str, start: int) -> str:
    return "…" + _shown(text[start:]).removeprefix('"')


def _signature_differences(
    expected: dict[str, str], actual: object, pointer: str
) -> Iterator[Difference]:
    """Verifies a signature. It cannot be compared, as BIP-340 lets a signer add randomness."""
    digest = expected["$signs"]
    pubkey = expected["$by"]
    if not isinstance(actual, str) or not keys.verify(pubkey, bytes.fromhex(digest), actual):
        yield Difference(pointer, f"a signature of {digest} by {pubkey}", _shown(actual))


def _filter_differences(
    expected: dict[str, Any], actual: object, pointer: str
) -> Iterator[Difference]:
    """Tries filters on events that the adapter never sees, since many filters are right."""
    if not isinstance(actual, list) or not all(isinstance(item, dict) for item in actual):
        yield Difference(pointer, "an array of filters", _shown(actual))
        return
    for verb, should_match in (("match", True), ("miss", False)):
        for label, event in expected[f"${verb}"].items():
            if _any_matches(actual, event) != should_match:
                wanted = f"filters that {verb} the {label} (kind {event['kind']})"
                yield Difference(pointer, wanted, _shown(actual))


def _any_matches(filters: list[Filter], stated: dict[str, Any]) -> bool:
    # A vector states only the parts of an event that a filter can ask about.
    event = Event(stated["id"], stated["pubkey"], 0, stated["kind"], stated["tags"], "", "")
    return any(matches(wanted, event) for wanted in filters)
