"""Finds where a JSON object or array ends, or where it stops being one, without parsing it.

A regular expression jumps from bracket to bracket, over strings and scalars, and a stack pairs the
brackets. Only what shows that a value was cut short is checked here. The parser judges the rest.
"""

import re
from enum import Enum, auto

from .._wire.envelope import KEYS, MAX_BYTES, MAX_DEPTH

# The longest value that is scanned. A relay frame is a little longer than its event, and the
# checker holds the event itself to MAX_BYTES (ENV-6).
LIMIT = MAX_BYTES + 4096

# Each possessive group ends in `(?!)`, a choice that never matches. Without one, Python before
# 3.11.5 keeps what the group's last, failed try had consumed, and Debian 12 has 3.11.2.
STRING = rb'"(?:[^"\\\n]++|\\[^\n]|(?!))*+"'
_UNCLOSED_STRING = STRING.removesuffix(b'"') + rb"\\?"
_NO_BRACKETS = rb'(?:[^"\[\]{}]++|' + STRING + rb"|(?!))*+"
# Steps over arrays of scalars too, so an event costs a few turns of the loop, not one for each tag.
_TO_BRACKET = re.compile(
    _NO_BRACKETS + rb"(?:\[" + _NO_BRACKETS + rb"\]" + _NO_BRACKETS + rb"|(?!))*+"
)
_UNCLOSED_SCALAR_ARRAY = re.compile(rb"\[" + _NO_BRACKETS + rb"(?:" + _UNCLOSED_STRING + rb")?")
_EVENT_KEY = re.compile(rb'\{\s*"(?:' + "|".join(KEYS).encode() + rb')"')
_CLOSER = {b"{": b"}", b"[": b"]"}
# The bytes that a nested value may follow, inside an object and inside an array.
_BEFORE_VALUE = {b"{": b":", b"[": b"[,"}


class Ending(Enum):
    """Why a scan stopped."""

    CLOSED = auto()  # The brackets pair up.
    OPEN = auto()  # The buffer ends inside the value.
    BROKEN = auto()  # No further input could make it JSON.
    TOO_LONG = auto()
    TOO_DEEP = auto()


def indentation(buffer: bytes, position: int) -> int:
    """The width of the white space that starts the line which holds `position`."""
    line = buffer[buffer.rfind(b"\n", 0, position) + 1 : position]
    return len(line) - len(line.lstrip())


def scan(buffer: bytes, start: int) -> tuple[Ending, int]:
    """How the value that opens at `start` ends, and where."""
    stop = min(len(buffer), start + LIMIT)
    openers = [buffer[start : start + 1]]
    position = start + 1
    while openers:
        skipped = _TO_BRACKET.match(buffer, position, stop)
        token_at = skipped.end() if skipped else position
        # A bracket, the quote of a string that does not close on its line, or nothing.
        token = buffer[token_at : token_at + 1] if token_at < stop else b""
        if token == b'"':
            newline = buffer.find(b"\n", token_at, stop)
            if newline >= 0:
                return Ending.BROKEN, newline
        # An array of scalars is stepped over once it is whole, wherever a read has cut it.
        if token in (b"", b'"') or _UNCLOSED_SCALAR_ARRAY.fullmatch(buffer, token_at, stop):
            if stop == start + LIMIT:
                return Ending.TOO_LONG, stop
            return Ending.OPEN, stop
        if token in _CLOSER:
            before = buffer[position - 1 : token_at].rstrip()[-1:]
            if before not in _BEFORE_VALUE[openers[-1]]:
                return Ending.BROKEN, token_at
            if token == b"{" and _starts_next_record(buffer, start, position, token_at):
                return Ending.BROKEN, token_at
            openers.append(token)
            if len(openers) > MAX_DEPTH:
                return Ending.TOO_DEEP, token_at
        elif token != _CLOSER[openers.pop()]:
            return Ending.BROKEN, token_at + 1
        position = token_at + 1
    return Ending.CLOSED, position


def _starts_next_record(buffer: bytes, start: int, position: int, brace: int) -> bool:
    """Whether a brace inside the event that opens at `start` opens the record after it.

    An event holds no object. So a brace that starts a line, and is indented no further than the
    event, means that the event was cut short.
    """
    newline = buffer.rfind(b"\n", position, brace)
    if newline < 0 or buffer[newline:brace].strip():
        return False
    if brace - (newline + 1) > indentation(buffer, start):
        return False
    return _EVENT_KEY.match(buffer, start) is not None
