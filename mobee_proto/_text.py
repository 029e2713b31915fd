"""Text from bytes, and text that is safe to show: an event's words must never act as code."""

import json
from collections.abc import Iterable

_LONGEST = 160


def decode_text(data: bytes, errors: str = "replace") -> str:
    """Text as an editor or a shell saved it: UTF-8, UTF-16 or UTF-32, less a byte order mark."""
    return data.decode(json.detect_encoding(data), errors)


def printable(text: str) -> str:
    """Spell out controls, direction marks and all else that a terminal or XML would act on."""
    if text.isprintable():
        return text
    return "".join(
        c if c.isprintable() else json.dumps(c)[1:-1].replace(c, "\\u007f") for c in text
    )


def shorten(text: str, longest: int = _LONGEST) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


def quote(value: object, longest: int = _LONGEST) -> str:
    """A value as JSON: on one line, printable and short."""
    try:
        text = json.dumps(value, ensure_ascii=False)
    except (TypeError, ValueError, RecursionError):
        text = f"a Python {type(value).__name__}"
    return printable(shorten(text, longest))


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def either(choices: Iterable[str]) -> str:
    *others, last = choices
    return f"{', '.join(others)} or {last}" if others else last
