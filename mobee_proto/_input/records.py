"""What one whole JSON value holds: an event, a relay frame, or events inside something else."""

import re
from collections import defaultdict, deque
from collections.abc import Iterator

import msgspec

from mobee_wire import Event

from .._findings import Finding
from .._wire import envelope
from .._wire.checker import Checked, Checker

LABEL = rb'\[\s*"[A-Z][A-Z-]+"'
FRAME = re.compile(LABEL)
_EVENT_FRAME = re.compile(rb'\[\s*"EVENT"')
_parse_frame = msgspec.json.Decoder(list[msgspec.Raw]).decode


class Record(msgspec.Struct, gc=False, array_like=True):
    """The bytes of what should be one event. `problem` is set if they cannot be."""

    line: int
    data: bytes
    event: Event | None = None
    problem: Finding | None = None


def check_records(records: list[Record], using: Checker) -> list[Checked]:
    refused: dict[int, Checked] = {}
    events, sources = [], []
    for index, record in enumerate(records):
        try:
            if record.problem:
                raise envelope.MalformedEvent([record.problem])
            events.append(record.event or envelope.parse(record.data))
            sources.append(record.data)
        except envelope.MalformedEvent as error:
            refused[index] = using.refuse(error)
    checked = using.check_batch(events, sources)
    for index, each in refused.items():
        checked.insert(index, each)
    return checked


def records_in(data: bytes, line: int) -> list[Record] | None:
    """None if `data` is not one JSON value."""
    try:
        if FRAME.match(data):
            return _in_frame(data, line)
        if len(data) <= envelope.MAX_BYTES:
            return [Record(line, data, envelope.parse_plain(data))]
    except msgspec.ValidationError:
        pass
    except (ValueError, RecursionError):
        return None
    try:
        value = envelope.parse_any(data)
        held = list(_held(value))
    except (ValueError, RecursionError):
        return None
    if _is_eventlike(value) or not held:
        return [Record(line, data)]
    return list(_located(held, data, line))


def _in_frame(data: bytes, line: int) -> list[Record]:
    parts = _parse_frame(data)
    if not _EVENT_FRAME.match(data):
        return []
    if any(map(FRAME.match, parts)):
        raise ValueError("a frame that was cut short has run into the next")
    # A client sends ["EVENT", event], and a relay ["EVENT", subscription, event].
    event = bytes(parts[1 if len(parts) == 2 else 2]) if len(parts) > 1 else data
    try:
        fits = len(event) <= envelope.MAX_BYTES
        return [Record(line, event, envelope.parse_plain(event) if fits else None)]
    except ValueError:
        return [Record(line, event)]


def _is_eventlike(value: object, least: int = 3) -> bool:
    return isinstance(value, dict) and sum(key in value for key in envelope.KEYS) >= least


def _held(value: object) -> Iterator[object]:
    """The events in a wrapper such as {"events": [...]}, and whatever shares a list with them."""
    if _is_eventlike(value, least=5):
        yield value
    elif isinstance(value, list) and any(_is_eventlike(each, least=5) for each in value):
        yield from (each for each in value if each != "EVENT")
    elif isinstance(value, dict | list):
        for each in value.values() if isinstance(value, dict) else value:
            yield from _held(each)


def _located(values: list[object], data: bytes, line: int) -> Iterator[Record]:
    """A parsed value has no position, so each is found again by its signature."""
    position, signed = 0, _signed_objects(data)
    for value in values:
        signature = envelope.compact(value.get("sig") if isinstance(value, dict) else None)
        if starts := signed.get(signature):
            start = max(position, starts.popleft())
            line += data.count(b"\n", position, start)
            position = start
        yield Record(line, envelope.compact(value))


def _signed_objects(data: bytes) -> dict[bytes, deque[int]]:
    """Where the objects that have each signature start."""
    signed: dict[bytes, deque[int]] = defaultdict(deque)
    opened, previous = [], b""
    for token in envelope.STRUCTURE.finditer(data):
        if token[0] == b"{":
            opened.append(token.start())
        elif token[0] == b"}":
            opened.pop()
        elif previous == b'"sig"' and opened:
            signed[token[0]].append(opened[-1])
        previous = token[0]
    return signed
