"""Text from bytes, and text that is safe to show: an event's words must never act as code."""

import json
from collections.abc import Iterable, Mapping

_MAX_LENGTH = 160


def decode_text(data: bytes, errors: str = "replace") -> str:
    """The text that an editor or a shell saved: UTF-8, UTF-16 or UTF-32, less a byte order mark."""
    return data.decode(json.detect_encoding(data), errors)


def printable(text: str) -> str:
    """Spells out controls, direction marks and all else that a terminal or XML would act on."""
    if text.isprintable():
        return text
    return "".join(char if char.isprintable() else _escaped(char) for char in text)


def _escaped(char: str) -> str:
    """A character as a JSON string escapes it."""
    return json.dumps(char)[1:-1]


def shorten(text: str, max_length: int = _MAX_LENGTH) -> str:
    """The text, cut and ended with an ellipsis if it is too long."""
    if len(text) <= max_length:
        return text
    return f"{text[: max_length - 1]}…"


def quote(value: object, max_length: int = _MAX_LENGTH) -> str:
    """A value as JSON: on one line, printable and short."""
    try:
        text = json.dumps(value, ensure_ascii=False)
    except (TypeError, ValueError, RecursionError):
        text = f"a Python {type(value).__name__}"
    return printable(shorten(text, max_length))


def count(number: int, noun: str) -> str:
    """A number with its noun, such as "1 event" or "2,000 events"."""
    if number == 1:
        return f"1 {noun}"
    return f"{number:,} {noun}s"


def commonest_first(counts: Mapping[str, int]) -> list[str]:
    """The names by falling count, and then by the alphabet."""
    return sorted(counts, key=lambda name: (-counts[name], name))


def counts_listed(counts: Mapping[str, int]) -> str:
    """The counts as a phrase, such as "settled 2,000, open 3"."""
    return ", ".join(f"{name} {counts[name]:,}" for name in commonest_first(counts))


def either(choices: Iterable[str]) -> str:
    """The choices as a phrase, such as "a, b or c"."""
    *others, last = choices
    if not others:
        return last
    return f"{', '.join(others)} or {last}"
