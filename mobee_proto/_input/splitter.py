"""Cuts a stream of UTF-8 into records, one for each event or broken value.

How it works. There is no mode to guess: the splitter takes JSON values one after another, and
keeps only the bytes that it has not taken yet. At each position it tries, in this order:

1. Whole lines that each parse as one event. Nearly all input is read here.
2. The opening or closing bracket of an array of events. It enters the array instead of reading it
   whole, so an array may have any length.
3. An object or another array. `scanner.scan` finds its end, and `records_in` the events in it.
4. Anything else. That is a record of its own up to the end of its line, and the checker refuses it.

A broken value has no end that brackets can find, and must hide nothing that follows it. So the
splitter reports it once, goes back to its start, and skips lines for as long as their indentation
says that they belong to it. It stops early where an event clearly opens.

Scope. These layouts are read, in any mix:

- JSON Lines, and objects that are pretty-printed or concatenated.
- Arrays of events, of relay frames, or of such arrays.
- Relay frames (NIP-01). An EVENT frame gives its event, and any other frame gives nothing.
- A wrapper of at most `scanner.LIMIT` bytes with events inside, such as {"events": [...]}.
- Between values: white space, commas, byte order marks, RFC 7464's separator and DOS's end mark.

This list is closed, and no layout will be added to it. Each one makes recovery from a broken value
harder for all the others, and `jq -c` turns any other JSON into JSON Lines.
"""

import re
from dataclasses import dataclass

from .._findings import Finding, finding
from .._wire import envelope
from .records import FRAME, FRAME_START, Record, records_in
from .scanner import LIMIT, STRING, Ending, indentation, scan

# What may stand between two values. `scanner` explains the `(?!)`.
_GAP = re.compile(rb"(?:[\s,\x1e\x1a]++|\xef\xbb\xbf|(?!))*+")
# An array that is empty, or whose first element is an object, an array of objects or a frame.
_ARRAY_OF_EVENTS = re.compile(rb"\[\s*(?=[{\]]|\[\s*\{|" + FRAME_START + rb")")
_SCALAR_ELEMENT = re.compile(rb"(?:" + STRING + rb"|[\w.+-]++)(?=[ \t\r]*+[,\]\n])")
# Where an event or its frame opens. A quote in a JSON string is escaped, so this never matches
# inside an event's own text.
_EVENT_START = re.compile(
    rb'\[\s*"EVENT"\s*,|\{\s*"(?:(?:id|pubkey|sig)"\s*:\s*"[0-9a-f]{16}'
    rb'|(?:kind|created_at)"\s*:\s*[0-9]|tags"\s*:\s*\[|content"\s*:\s*")'
)
# Each of these two matches ends where an event opens.
_BEFORE_EVENT = re.compile(rb"(?=" + _EVENT_START.pattern + rb")")
_BETWEEN_OBJECT_AND_EVENT = re.compile(rb"\}[\], \t\r]*+" + _BEFORE_EVENT.pattern)
_INDENT = re.compile(rb"[ \t\r]*+")
_OPENERS = (b"{", b"[")
# The bytes that it may take to tell whether an event opens at some position.
_LOOKAHEAD = 256
_EXCERPT_BYTES = 200
_UNWRAP_REMEDY = "If this only wraps events, pass their array by itself, as `jq .events` gives it."


@dataclass
class _BrokenValue:
    """A value that has been reported, and whose remaining lines are being skipped.

    Its methods judge a later line by that line's indentation and its first byte after it.
    """

    indent: int
    closer: bytes
    multiline: bool  # It is known to be laid out over several lines.
    ends_at_event: bool  # An event that opens on the current line is no part of it.

    def is_closed_by(self, indent: int, first: bytes) -> bool:
        return self.multiline and indent == self.indent and first == self.closer

    def goes_on_with(self, indent: int, first: bytes) -> bool:
        if not first:  # The input has ended.
            return False
        if first == b"\n" or indent > self.indent:
            return True
        # Some printers break lines, and indent none of them.
        return self.multiline and indent == self.indent and first in b'"[],'


class Splitter:
    """Is fed chunks of any size, and gives the same records wherever they are cut.

    Each `_take` and `_skip` method moves past what starts at the current position, and returns
    True. It returns False if it needs more input to decide. `final` says that none will come.
    """

    def __init__(self) -> None:
        self._buffer = b""
        self._position = 0
        self.line = 1  # The line that the position is on.
        self._open_arrays = 0
        # Where the outermost array opened. None after a broken value, which may have closed it.
        self._array_line: int | None = None
        self._broken: _BrokenValue | None = None

    def feed(self, chunk: bytes) -> list[Record]:
        """The records that are complete once `chunk` has arrived."""
        # The start of the line is kept for its indentation, unless it is far back.
        line_start = self._buffer.rfind(b"\n", 0, self._position) + 1
        keep_from = max(line_start, self._position - _LOOKAHEAD)
        self._buffer = self._buffer[keep_from:] + chunk
        self._position -= keep_from
        return self._drain(final=False)

    def close(self) -> list[Record]:
        """The records that are left when the input ends."""
        records = self._drain(final=True)
        if self._open_arrays and self._array_line is not None:
            problem = finding(
                "event.json",
                f"The array that opens on line {self._array_line} is never closed",
                "",
                expected='"]"',
                actual="the end",
                remedy="Check whether the file was cut short.",
            )
            records.append(Record(self.line, b"", problem=problem))
        return records

    def _advance(self, position: int) -> None:
        self.line += self._buffer.count(b"\n", self._position, position)
        self._position = position

    def _drain(self, final: bool) -> list[Record]:
        records: list[Record] = []
        while True:
            if self._broken and not self._skip_broken(self._broken, final):
                return records
            self._read_json_lines(records)
            gap = _GAP.match(self._buffer, self._position)
            if gap:
                self._advance(gap.end())
            if self._position == len(self._buffer) or not self._take_value(records, final):
                return records

    def _read_json_lines(self, records: list[Record]) -> None:
        """Reads lines for as long as each is one plain event. This is the hot loop."""
        buffer = self._buffer
        position = self._position
        line = self.line
        if buffer[position : position + 1] == b"\n":
            position += 1
            line += 1
        while True:
            end = buffer.find(b"\n", position)
            if not 0 < end - position <= envelope.MAX_BYTES:
                break
            data = buffer[position:end]
            try:
                event = envelope.parse_plain(data)
            except ValueError:
                break
            records.append(Record(line, data, event))
            position = end + 1
            line += 1
        self._position = position
        self.line = line

    def _take_value(self, records: list[Record], final: bool) -> bool:
        buffer = self._buffer
        start = self._position
        first = buffer[start : start + 1]
        if first == b"]" and self._open_arrays:
            self._open_arrays -= 1
            self._advance(start + 1)
            return True
        if _ARRAY_OF_EVENTS.match(buffer, start):
            if not self._open_arrays:
                self._array_line = self.line
            self._open_arrays += 1
            self._advance(start + 1)
            return True
        if first in _OPENERS:
            return self._take_container(records, final)
        element = _SCALAR_ELEMENT.match(buffer, start)
        if element and self._open_arrays:
            records.append(Record(self.line, element[0]))
            self._advance(element.end())
            return True
        return self._take_other_text(records, start, final)

    def _take_container(self, records: list[Record], final: bool) -> bool:
        """Takes an object, or an array that is not entered."""
        buffer = self._buffer
        start = self._position
        ending, end = scan(buffer, start)
        if ending is Ending.OPEN and not final:
            return False
        # A log's line such as `[12:00] started` is one broken line, not an array and then text.
        may_be_log_line = buffer[start] == ord("[") and not self._open_arrays
        if ending is Ending.CLOSED:
            value = buffer[start:end]
            held = records_in(value, self.line)
            if may_be_log_line and held == [Record(self.line, value)]:  # It holds no event.
                return self._take_other_text(records, end, final)
            if held is not None:
                records += held
                self._advance(end)
                return True

        # The value is not JSON. If it was cut short, the scan has run into the events after it.
        resume = self._past_own_start(end)
        next_event = _EVENT_START.search(buffer, resume, end)
        own_end = next_event.start() if next_event else end
        data = buffer[start:own_end].rstrip()
        if ending is Ending.CLOSED and not next_event:
            if may_be_log_line:
                return self._take_other_text(records, end, final)
            records.append(Record(self.line, data, problem=envelope.not_json(data)))
            self._advance(end)
            return True
        if ending is Ending.TOO_LONG:
            problem = envelope.too_large(_UNWRAP_REMEDY if next_event else None)
        elif ending is Ending.TOO_DEEP:
            problem = envelope.too_deep()
            if not next_event:
                resume = end  # Going back would scan the same levels again from each line.
        else:
            problem = envelope.not_json(data)
        self._report_broken(records, data, problem, resume)
        return True

    def _past_own_start(self, end: int) -> int:
        """The first position in a broken value at which another event may open.

        That is just past its opening bracket, or for a frame, past the brace of its own event.
        """
        buffer = self._buffer
        start = self._position
        if not FRAME.match(buffer, start):
            return start + 1
        # Unless the frame is pretty-printed, its own event opens on its first line.
        newline = buffer.find(b"\n", start, end)
        if newline >= 0 and buffer[start:newline].strip() != b"[":
            end = newline
        next_frame = FRAME.search(buffer, start + 1, end)
        if next_frame:
            end = next_frame.start()
        brace = buffer.find(b"{", start, end)
        if brace < 0:
            return start + 1
        return brace + 1

    def _take_other_text(self, records: list[Record], scanned_to: int, final: bool) -> bool:
        """Takes text that is no event, up to the end of its line or an event that is joined to it.

        The text is known to run at least to `scanned_to`.
        """
        buffer = self._buffer
        start = self._position
        end = _line_end(buffer, scanned_to)
        # Outside an array, `INFO {...}` is one broken line, so the event must follow an object.
        boundary = _BEFORE_EVENT if self._open_arrays else _BETWEEN_OBJECT_AND_EVENT
        # What was scanned may itself end in that object's brace, as `}]`.
        search_from = max(start, scanned_to - len(b"}]"))
        joined = boundary.search(buffer, search_from, end + _LOOKAHEAD)
        if joined and start < joined.end() < end:
            end = joined.end()
        if end - start >= LIMIT:
            excerpt = buffer[start : start + _EXCERPT_BYTES]
            self._report_broken(records, excerpt, envelope.too_large(), start + 1)
            return True
        if end == len(buffer) and not final:
            return False
        records.append(Record(self.line, buffer[start:end].rstrip()))
        self._array_line = None
        self._advance(end)
        return True

    def _report_broken(
        self, records: list[Record], data: bytes, problem: Finding, resume: int
    ) -> None:
        """Records the value that starts here as broken, and starts to skip it from `resume`."""
        records.append(Record(self.line, data[:_EXCERPT_BYTES], problem=problem))
        opener = data[:1]
        first_line = data[:_LOOKAHEAD].partition(b"\n")[0]
        self._broken = _BrokenValue(
            indent=indentation(self._buffer, self._position),
            closer=b"]" if opener == b"[" else b"}",
            multiline=first_line.strip() in _OPENERS,
            ends_at_event=opener in _OPENERS or self._open_arrays > 0,
        )
        self._array_line = None
        self._advance(resume)

    def _skip_broken(self, broken: _BrokenValue, final: bool) -> bool:
        """Skips the rest of a broken value, a line at a time."""
        buffer = self._buffer
        while True:
            # It ends on this line if an event opens here.
            line_end = _line_end(buffer, self._position)
            event = _EVENT_START.search(buffer, self._position, line_end + _LOOKAHEAD)
            if broken.ends_at_event and event and event.start() < line_end:
                resume = event.start()
                break

            # Otherwise the way that the next line starts decides.
            next_text = _past_indent(buffer, line_end + 1)
            if not final and self._needs_more_input(line_end, next_text):
                # All but the end of this line is dropped, so that an endless line is not kept.
                self._advance(max(self._position, line_end - _LOOKAHEAD))
                return False
            indent = next_text - (line_end + 1)
            first = buffer[next_text : next_text + 1]
            if broken.is_closed_by(indent, first):
                resume = next_text + 1
                break
            if not broken.goes_on_with(indent, first):
                resume = next_text
                break
            if first != b"\n":
                broken.multiline = True
            broken.ends_at_event = True
            self._advance(next_text)
        self._advance(resume)
        self._broken = None
        return True

    def _needs_more_input(self, line_end: int, next_text: int) -> bool:
        """Whether bytes that are still to come could change where a broken value ends."""
        buffer = self._buffer
        if next_text - line_end > LIMIT:  # Endless indentation is not waited for.
            return False
        # The next line has not started yet, or may turn out to open a frame.
        if buffer[next_text : next_text + 3] in (b"", b"[", b'["'):
            return True
        # A pretty-printed event may open at the end of this line, with its first key still to come.
        if len(buffer) < line_end + _LOOKAHEAD:
            return buffer[self._position : line_end].rstrip().endswith(_OPENERS)
        return False


def _line_end(buffer: bytes, position: int) -> int:
    """The position of the next newline, or else the end of the buffer."""
    newline = buffer.find(b"\n", position)
    return len(buffer) if newline < 0 else newline


def _past_indent(buffer: bytes, line_start: int) -> int:
    """The position where a line's indentation ends, or else the end of the buffer."""
    indent = _INDENT.match(buffer, line_start)
    return indent.end() if indent else len(buffer)
