"""Finds where a JSON object or array ends, or where it stops being one, without parsing it."""

import re
from enum import Enum, auto

from .._wire.envelope import KEYS, MAX_BYTES, MAX_DEPTH

# A relay frame is a little longer than its event. The checker holds the event itself to MAX_BYTES.
LIMIT = MAX_BYTES + 4096

# Each possessive group ends in a choice that never matches. Without one, Python before 3.11.5
# keeps what the group's last, failed try had consumed, and Debian 12 has 3.11.2.
STRING = rb'"(?:[^"\\\n]++|\\[^\n]|(?!))*+"'
_FLAT = rb'(?:[^"\[\]{}]++|' + STRING + rb"|(?!))*+"
# Steps over arrays of scalars too, so an event costs a few turns of the loop, not one for each tag.
_TO_BRACKET = re.compile(_FLAT + rb"(?:\[" + _FLAT + rb"\]" + _FLAT + rb"|(?!))*+")
_UNFINISHED = re.compile(rb"\[" + _FLAT + rb"(?:" + STRING[:-1] + rb"\\?)?")
_EVENT_KEY = re.compile(rb'\{\s*"(?:' + "|".join(KEYS).encode() + rb')"')
_CLOSER = {b"{": b"}", b"[": b"]"}


class End(Enum):
    CLOSED = auto()
    OPEN = auto()
    BROKEN = auto()
    TOO_LONG = auto()
    TOO_DEEP = auto()


def indentation(buffer: bytes, position: int) -> int:
    """Of the line that holds `position`."""
    line = buffer[buffer.rfind(b"\n", 0, position) + 1 : position]
    return len(line) - len(line.lstrip())


def scan(buffer: bytes, start: int) -> tuple[End, int]:
    """How the value that opens at `start` ends, and where."""
    stop = min(len(buffer), start + LIMIT)
    stack, position = [buffer[start : start + 1]], start + 1
    while stack:
        skipped = _TO_BRACKET.match(buffer, position, stop)
        found = skipped.end() if skipped else position
        token = buffer[found : found + 1] if found < stop else b""
        if token == b'"' and (newline := buffer.find(b"\n", found, stop)) >= 0:
            return End.BROKEN, newline
        # An array of scalars is stepped over once it is whole, wherever a read has cut it.
        if token in (b"", b'"') or _UNFINISHED.fullmatch(buffer, found, stop):
            return (End.TOO_LONG if stop == start + LIMIT else End.OPEN), stop
        if token in _CLOSER:
            before = buffer[position - 1 : found].rstrip()[-1:]
            if before not in (b":" if stack[-1] == b"{" else b"[,"):
                return End.BROKEN, found
            if token == b"{" and _starts_next_record(buffer, start, position, found):
                return End.BROKEN, found
            stack.append(token)
            if len(stack) > MAX_DEPTH:
                return End.TOO_DEEP, found
        elif _CLOSER[stack.pop()] != token:
            return End.BROKEN, found + 1
        position = found + 1
    return End.CLOSED, position


def _starts_next_record(buffer: bytes, start: int, position: int, brace: int) -> bool:
    """An event holds no object, so one at the event's own margin means that it was cut short."""
    newline = buffer.rfind(b"\n", position, brace)
    return (
        newline >= 0
        and not buffer[newline:brace].strip()
        and brace - newline - 1 <= indentation(buffer, start)
        and _EVENT_KEY.match(buffer, start) is not None
    )
