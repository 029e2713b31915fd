"""The events in one whole JSON value, which is an event, a relay frame or a wrapper."""

import re
from collections import defaultdict, deque
from collections.abc import Iterator

import msgspec

from mobee_wire import Event

from .._findings import Finding
from .._wire import envelope
from .._wire.checker import Checked, Checker

# A relay frame is an array that starts with a label in capitals, such as "EOSE" (NIP-01).
FRAME_START = rb'\[\s*"[A-Z][A-Z-]+"'
FRAME = re.compile(FRAME_START)
_EVENT_FRAME = re.compile(rb'\[\s*"EVENT"')
_parse_frame = msgspec.json.Decoder(list[msgspec.Raw]).decode
# How many of an event's seven keys make an object count as an event. Inside a wrapper it takes
# more, as other objects there may well have an `id`, a `kind` and a `content`.
_KEYS_AT_TOP_LEVEL = 3
_KEYS_IN_WRAPPER = 5


class Record(msgspec.Struct, gc=False, array_like=True):
    """The bytes of what should be one event, and the line that they start on.

    `event` is set if they have been parsed already, and `problem` if they are known to be no event.
    """

    line: int
    data: bytes
    event: Event | None = None
    problem: Finding | None = None


def check_records(records: list[Record], checker: Checker) -> list[Checked]:
    """The verdict on each record, in order. Those that parse are checked as one batch."""
    refused: dict[int, Checked] = {}
    events = []
    sources = []
    for index, record in enumerate(records):
        try:
            if record.problem:
                raise envelope.MalformedEvent([record.problem])
            events.append(record.event or envelope.parse(record.data))
            sources.append(record.data)
        except envelope.MalformedEvent as error:
            refused[index] = checker.refuse(error)
    verdicts = checker.check_batch(events, sources)
    for index, verdict in refused.items():
        verdicts.insert(index, verdict)
    return verdicts


def records_in(data: bytes, line: int) -> list[Record] | None:
    """The records in the value that starts on `line`, or None if `data` is not one JSON value."""
    try:
        if FRAME.match(data):
            return _in_frame(data, line)
        if len(data) <= envelope.MAX_BYTES:
            return [Record(line, data, envelope.parse_plain(data))]
    except msgspec.ValidationError:
        pass  # It does not have an event's shape, so it is a faulty event or a wrapper.
    except (ValueError, RecursionError):
        return None
    try:
        value = envelope.parse_any(data)
        wrapped = list(_wrapped_events(value))
    except (ValueError, RecursionError):
        return None
    if _has_event_keys(value, _KEYS_AT_TOP_LEVEL) or not wrapped:
        return [Record(line, data)]
    return list(_with_lines(wrapped, data, line))


def _in_frame(data: bytes, line: int) -> list[Record]:
    parts = _parse_frame(data)
    if not _EVENT_FRAME.match(data):
        return []
    if any(map(FRAME.match, parts)):
        raise ValueError("a frame that was cut short has run into the next")
    if len(parts) > 2:  # A relay sends ["EVENT", subscription, event].
        event_data = bytes(parts[2])
    elif len(parts) == 2:  # A client sends ["EVENT", event].
        event_data = bytes(parts[1])
    else:
        event_data = data
    if len(event_data) > envelope.MAX_BYTES:
        return [Record(line, event_data)]
    try:
        return [Record(line, event_data, envelope.parse_plain(event_data))]
    except ValueError:
        return [Record(line, event_data)]


def _has_event_keys(value: object, minimum: int) -> bool:
    return isinstance(value, dict) and sum(key in value for key in envelope.KEYS) >= minimum


def _wrapped_events(value: object) -> Iterator[object]:
    """The events in a wrapper such as {"events": [...]}, and whatever shares a list with them."""
    if _has_event_keys(value, _KEYS_IN_WRAPPER):
        yield value
    elif isinstance(value, dict):
        for member in value.values():
            yield from _wrapped_events(member)
    elif isinstance(value, list):
        if any(_has_event_keys(element, _KEYS_IN_WRAPPER) for element in value):
            yield from (element for element in value if element != "EVENT")
        else:
            for element in value:
                yield from _wrapped_events(element)


def _with_lines(values: list[object], wrapper: bytes, line: int) -> Iterator[Record]:
    """A record for each of a wrapper's values, with the line that the value starts on.

    A parsed value has no position, so it is found again by its signature. One that has no
    signature gets the line of the value before it.
    """
    starts_by_signature = _signed_objects(wrapper)
    position = 0
    for value in values:
        signature = value.get("sig") if isinstance(value, dict) else None
        starts = starts_by_signature.get(envelope.compact(signature))
        if starts:
            start = max(position, starts.popleft())
            line += wrapper.count(b"\n", position, start)
            position = start
        yield Record(line, envelope.compact(value))


def _signed_objects(data: bytes) -> dict[bytes, deque[int]]:
    """For each signature, as a JSON string, the positions where the objects that have it start."""
    starts: dict[bytes, deque[int]] = defaultdict(deque)
    open_braces = []
    previous = b""
    for token in envelope.STRUCTURE.finditer(data):
        if token[0] == b"{":
            open_braces.append(token.start())
        elif token[0] == b"}":
            open_braces.pop()
        elif previous == b'"sig"' and open_braces:
            starts[token[0]].append(open_braces[-1])
        previous = token[0]
    return starts
