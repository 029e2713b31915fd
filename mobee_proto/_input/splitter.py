"""Cuts a stream of UTF-8 into records, whatever its layout.

There is no mode to guess. Values are taken one after another, and an array of events is entered
instead of being read whole. When a value turns out to be broken, reading goes back to its start
and passes over that value alone, so that it hides nothing that follows it.
"""

import re
from dataclasses import dataclass

from .._findings import Finding, finding
from .._wire import envelope
from .records import FRAME, LABEL, Record, records_in
from .scanner import LIMIT, STRING, End, indentation, scan

# Between values: white space, commas, byte order marks, RFC 7464's separator and DOS's end mark.
_GAP = re.compile(rb"(?:[\s,\x1e\x1a]++|\xef\xbb\xbf|(?!))*+")
_ARRAY = re.compile(rb"\[\s*(?=[{\]]|\[\s*\{|" + LABEL + rb")")
_ELEMENT = re.compile(rb"(?:" + STRING + rb"|[\w.+-]++)(?=[ \t\r]*+[,\]\n])")
# In a JSON string a quote is escaped, so this never matches inside an event's own text.
_OPENING = re.compile(
    rb'\[\s*"EVENT"\s*,|\{\s*"(?:(?:id|pubkey|sig)"\s*:\s*"[0-9a-f]{16}'
    rb'|(?:kind|created_at)"\s*:\s*[0-9]|tags"\s*:\s*\[|content"\s*:\s*")'
)
_AFTER_OBJECT = re.compile(rb"\}[\], \t\r]*+(?=" + _OPENING.pattern + rb")")
_BEFORE_EVENT = re.compile(rb"(?=" + _OPENING.pattern + rb")")
_MARGIN = re.compile(rb"[ \t\r]*+")
_LOOKAHEAD = 256
_EXCERPT = 200
_UNWRAP = "If this only wraps events, pass their array by itself, as `jq .events` gives it."


@dataclass
class _Passing:
    """The rest of a broken value is being passed over."""

    margin: int
    closer: bytes
    spread: bool  # it is known to be laid out over several lines
    searching: bool  # an event that opens on the current line is a new one


class Splitter:
    def __init__(self) -> None:
        self._buffer = b""
        self._position = 0
        self.line = 1
        self._arrays = 0
        self._array_line: int | None = None  # None once a break has made its end unknowable
        self._passing: _Passing | None = None

    def feed(self, chunk: bytes) -> list[Record]:
        """The records that are complete once `chunk` has arrived."""
        position = self._position
        # The start of the line is kept for its indentation, unless it is far back.
        keep = max(self._buffer.rfind(b"\n", 0, position) + 1, position - _LOOKAHEAD)
        self._buffer, self._position = self._buffer[keep:] + chunk, position - keep
        return self._drain(final=False)

    def close(self) -> list[Record]:
        records = self._drain(final=True)
        if self._arrays and self._array_line is not None:
            problem = f"The array that opens on line {self._array_line} is never closed"
            remedy = "Check whether the file was cut short."
            cut = finding(
                "event.json", problem, "", expected='"]"', actual="the end", remedy=remedy
            )
            records.append(Record(self.line, b"", problem=cut))
        return records

    def _advance(self, position: int) -> None:
        self.line += self._buffer.count(b"\n", self._position, position)
        self._position = position

    def _drain(self, final: bool) -> list[Record]:
        records: list[Record] = []
        while self._passing is None or self._pass_over(self._passing, final):
            self._whole_lines(records)
            gap = _GAP.match(self._buffer, self._position)
            self._advance(gap.end() if gap else self._position)
            if self._position == len(self._buffer) or not self._value(records, final):
                break
        return records

    def _whole_lines(self, records: list[Record]) -> None:
        """The common case, and the hot loop: one plain event on each line."""
        buffer, position, line = self._buffer, self._position, self.line
        if buffer[position : position + 1] == b"\n":
            position, line = position + 1, line + 1
        try:
            while 0 < (end := buffer.find(b"\n", position)) - position <= envelope.MAX_BYTES:
                data = buffer[position:end]
                records.append(Record(line, data, envelope.parse_plain(data)))
                position, line = end + 1, line + 1
        except ValueError:
            pass
        self._position, self.line = position, line

    def _value(self, records: list[Record], final: bool) -> bool:
        """Take what starts here. False if that needs more input."""
        buffer, start = self._buffer, self._position
        first = buffer[start : start + 1]
        if first == b"]" and self._arrays:
            self._arrays -= 1
            self._advance(start + 1)
        elif _ARRAY.match(buffer, start):
            if not self._arrays:
                self._array_line = self.line
            self._arrays += 1
            self._advance(start + 1)
        elif first in (b"{", b"["):
            return self._container(records, final)
        else:
            element = _ELEMENT.match(buffer, start) if self._arrays else None
            if not element:
                return self._stray(records, start, final)
            records.append(Record(self.line, element[0]))
            self._advance(element.end())
        return True

    def _container(self, records: list[Record], final: bool) -> bool:
        buffer, start = self._buffer, self._position
        how, end = scan(buffer, start)
        if how is End.OPEN and not final:
            return False
        # A line of a log may start with brackets, and is still one broken line.
        bracketed = buffer[start] == ord("[") and not self._arrays
        if how is End.CLOSED and (held := records_in(buffer[start:end], self.line)) is not None:
            if bracketed and held == [Record(self.line, buffer[start:end])]:
                return self._stray(records, end, final)
            records += held
            self._advance(end)
            return True
        own = self._own_event(end)
        following = _OPENING.search(buffer, own, end)
        data = buffer[start : following.start() if following else end].rstrip()
        if how is End.CLOSED and not following:
            if bracketed:
                return self._stray(records, end, final)
            records.append(Record(self.line, data, problem=envelope.not_json(data)))
            self._advance(end)
            return True
        if how is End.TOO_LONG:
            problem = envelope.too_large(_UNWRAP if following else None)
        else:
            problem = envelope.too_deep() if how is End.TOO_DEEP else envelope.not_json(data)
        # Going back would scan the same levels again from each line of the nest.
        self._give_up(records, data, problem, end if how is End.TOO_DEEP and not following else own)
        return True

    def _own_event(self, end: int) -> int:
        """Where to look for other events from. The first object in a frame is the frame's own."""
        buffer, start = self._buffer, self._position
        if not FRAME.match(buffer, start):
            return start + 1
        line_end = buffer.find(b"\n", start, end)
        if line_end >= 0 and buffer[start:line_end].strip() != b"[":
            end = line_end
        if rival := FRAME.search(buffer, start + 1, end):
            end = rival.start()
        return buffer.find(b"{", start, end) + 1 or start + 1

    def _stray(self, records: list[Record], least: int, final: bool) -> bool:
        """What is no event runs to the end of its line, or to an event that is joined to it."""
        buffer, start = self._buffer, self._position
        end = buffer.find(b"\n", least) % (len(buffer) + 1)
        boundary = _BEFORE_EVENT if self._arrays else _AFTER_OBJECT
        joined = boundary.search(buffer, max(start, least - 2), end + _LOOKAHEAD)
        if joined and start < joined.end() < end:
            end = joined.end()
        if end - start >= LIMIT:
            excerpt = buffer[start : start + _EXCERPT]
            self._give_up(records, excerpt, envelope.too_large(), start + 1)
        elif end == len(buffer) and not final:
            return False
        else:
            records.append(Record(self.line, buffer[start:end].rstrip()))
            self._array_line = None
            self._advance(end)
        return True

    def _give_up(self, records: list[Record], data: bytes, problem: Finding, resume: int) -> None:
        records.append(Record(self.line, data[:_EXCERPT], problem=problem))
        opener = data[:1]
        self._passing = _Passing(
            margin=indentation(self._buffer, self._position),
            closer=b"]" if opener == b"[" else b"}",
            spread=data[:_LOOKAHEAD].partition(b"\n")[0].strip() in (b"{", b"["),
            searching=opener in (b"{", b"[") or self._arrays > 0,
        )
        self._array_line = None
        self._advance(resume)

    def _pass_over(self, passing: _Passing, final: bool) -> bool:
        """Move to where the next value starts. False if that needs more input."""
        buffer = self._buffer
        while True:
            newline = buffer.find(b"\n", self._position)
            line_end = len(buffer) if newline < 0 else newline
            opening = _OPENING.search(buffer, self._position, line_end + _LOOKAHEAD)
            if passing.searching and opening and opening.start() < line_end:
                return self._resume(opening.start())
            margin = _MARGIN.match(buffer, line_end + 1)
            head = margin.end() if margin and newline >= 0 else len(buffer)
            unsure = head >= len(buffer) or buffer[head:] in (b"[", b'["')
            if len(buffer) < line_end + _LOOKAHEAD:  # An event may open at the end of this line.
                unsure |= buffer[self._position : line_end].rstrip().endswith((b"{", b"["))
            if unsure and not final and head - line_end <= LIMIT:
                self._advance(max(self._position, line_end - _LOOKAHEAD))
                return False
            first, depth = buffer[head : head + 1], head - line_end - 1 - passing.margin
            if first == passing.closer and depth == 0 and passing.spread:
                return self._resume(head + 1)
            flush_left = depth == 0 and passing.spread and first in b'"[],'
            if not first or not (first == b"\n" or depth > 0 or flush_left):
                return self._resume(head)
            passing.spread |= first != b"\n"
            passing.searching = True
            self._advance(head)

    def _resume(self, position: int) -> bool:
        self._advance(position)
        self._passing = None
        return True
