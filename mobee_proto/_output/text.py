"""`validate`'s report for a person."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, BinaryIO

from .._findings import Finding
from .._text import commonest_first, count, counts_listed, printable, quote, shorten
from .._wire import envelope
from .base import Format, Row, Tally
from .terminal import Style

# How much of a tag is shown.
_MAX_ELEMENTS = 8
_MAX_ELEMENT_LENGTH = 72


class Text(Format):
    """Each finding with the tag that it is about, and then a summary.

    An event with no finding gets a line only if `every` is set.
    """

    def __init__(self, style: Style, every: bool) -> None:
        self._style = style
        self._every = every

    def render_rows(self, rows: list[Row], sources: list[bytes]) -> bytes:
        lines = []
        for row, data in zip(rows, sources, strict=True):
            if row.findings:
                lines.append(self._style.paint(_title(row), bold=True))
                for finding in row.findings:
                    lines += self._finding(finding, data)
                lines.append("")
            elif self._every:
                lines.append(f"{_title(row)} {self._style.level('valid', 'ok')}")
        return _encoded(lines)

    def write(self, out: BinaryIO, pieces: Iterable[bytes], tally: Tally) -> None:
        super().write(out, pieces, tally)
        if tally.checked:
            out.write(_encoded(self._summary(tally)))

    def _finding(self, finding: Finding, data: bytes) -> list[str]:
        pointer = finding.pointer or ""
        lines = self._style.finding(finding, f"at {pointer}" if pointer else "")
        match pointer.split("/"):
            case ["", "tags", tag_index]:
                lines.append(f"    | {quote(_tags(data)[int(tag_index)])}")
            case ["", "tags", tag_index, element_index, *_]:
                tag = _tags(data)[int(tag_index)]
                lines += self._marked_tag(tag, int(element_index), finding.severity)
            case _ if finding.rule == "event.json" and data:
                first_line = data[:200].decode(errors="backslashreplace").partition("\n")[0]
                lines.append(f"    | {shorten(printable(first_line), 90)}")
        if finding.hashed is not None:
            lines += _hashed(finding.hashed)
        return lines

    def _marked_tag(self, tag: object, index: int, severity: str) -> list[str]:
        """The tag, with the element at `index` underlined if it is among those shown."""
        if not isinstance(tag, list) or index >= min(len(tag), _MAX_ELEMENTS):
            return [f"    | {quote(tag)}"]
        elements = [quote(element, _MAX_ELEMENT_LENGTH) for element in tag[:_MAX_ELEMENTS]]
        if len(tag) > _MAX_ELEMENTS:
            elements.append("…")
        before = "[" + "".join(f"{element}, " for element in elements[:index])
        underline = self._style.level("^" * len(elements[index]), severity)
        return [f"    | [{', '.join(elements)}]", f"    | {' ' * len(before)}{underline}"]

    def _summary(self, tally: Tally) -> list[str]:
        verdict = f"{tally.checked - tally.invalid:,} valid, {tally.invalid:,} invalid"
        warnings = tally.severities.get("warning", 0)
        if warnings:
            verdict += f", {count(warnings, 'warning')}"
        if tally.invalid:
            level = "error"
        elif warnings:
            level = "warning"
        else:
            level = "ok"
        lines = [f"{count(tally.checked, 'event')}: {self._style.level(verdict, level)}"]
        if tally.messages:
            lines.append(self._style.wrap(f"messages: {counts_listed(tally.messages)}", "  "))
        if tally.rules:
            lines.append(self._style.wrap(f"findings: {counts_listed(tally.rules)}", "  "))
            commonest = commonest_first(tally.rules)[0]
            lines.append(f"For more on a rule, run: mobee-proto explain {commonest}")
        return lines


def _encoded(lines: list[str]) -> bytes:
    return "".join(f"{line}\n" for line in lines).encode()


def _title(row: Row) -> str:
    title = f"{row.source}:{row.line}:"
    if row.message:
        title += f" {row.message}"
    elif row.id:
        title += " event"
    if row.id:
        title += f" {row.id[:12]}"
    if row.profile:
        title += f" ({row.profile})"
    return title


@lru_cache(maxsize=1)
def _tags(data: bytes) -> Any:
    """An event's tags. It may be long and have many findings, so it is parsed once for them all."""
    return envelope.parse_any(data)["tags"]


def _hashed(text: str) -> list[str]:
    """The text that an id is the hash of.

    An escape such as \\u2028 would look like part of that text, so another notation is used.
    """
    shown = "".join(char if char.isprintable() else f"<U+{ord(char):04X}>" for char in text)
    lines = [f"    hashed: {shown}"]
    if shown != text:
        lines.append(
            "    Each <U+…> stands for that one character, which is hashed as UTF-8, not escaped."
        )
    return lines
