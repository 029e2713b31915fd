"""`validate`'s report for a person."""

from collections.abc import Iterable
from functools import lru_cache
from typing import Any, BinaryIO

from .._findings import Finding
from .._text import count, printable, quote, shorten
from .._wire import envelope
from .base import Format, Row, Tally
from .terminal import Style

_ELEMENT = 72


@lru_cache(maxsize=1)
def _tags(data: bytes) -> Any:
    """An event may be long and have many findings, so it is parsed once for all of them."""
    return envelope.parse_any(data)["tags"]


def _hashed(text: str) -> list[str]:
    """An escape such as \\u2028 would look like part of the bytes, so another notation is used."""
    shown = "".join(c if c.isprintable() else f"<U+{ord(c):04X}>" for c in text)
    note = "    Each <U+…> stands for that one character, which is hashed as UTF-8, not escaped."
    return [f"    hashed: {shown}", *[note] * (shown != text)]


class Text(Format):
    def __init__(self, style: Style, every: bool) -> None:
        self._style, self._every = style, every

    def render_rows(self, rows: list[Row], sources: list[bytes]) -> bytes:
        lines = []
        for row, data in zip(rows, sources, strict=True):
            if row.findings:
                lines.append(self._style.paint(self._title(row), bold=True))
                lines += [line for each in row.findings for line in self._finding(each, data)]
                lines.append("")
            elif self._every:
                lines.append(f"{self._title(row)} {self._style.level('valid', 'ok')}")
        return "".join(f"{line}\n" for line in lines).encode()

    @staticmethod
    def _title(row: Row) -> str:
        profile = f"({row.profile})" if row.profile else None
        words = [row.message or ("event" if row.id else None), row.id and row.id[:12], profile]
        return " ".join([f"{row.source}:{row.line}:", *filter(None, words)])

    def _finding(self, finding: Finding, data: bytes) -> list[str]:
        lines = self._style.finding(finding, f"at {finding.pointer}" if finding.pointer else "")
        steps = (finding.pointer or "").split("/")
        if steps[1:2] == ["tags"] and steps[2:]:
            lines += self._tag(data, [int(step) for step in steps[2:]], finding.severity)
        elif finding.rule == "event.json" and data:
            start = data[:200].decode(errors="backslashreplace").partition("\n")[0]
            lines.append(f"    | {shorten(printable(start), 90)}")
        if finding.hashed is not None:
            lines += _hashed(finding.hashed)
        return lines

    def _tag(self, data: bytes, steps: list[int], severity: str) -> list[str]:
        """The offending tag, with its offending element marked."""
        tag = _tags(data)[steps[0]]
        if not isinstance(tag, list) or not steps[1:] or steps[1] >= min(len(tag), 8):
            return [f"    | {quote(tag)}"]
        shown = [quote(element, _ELEMENT) for element in tag[:8]] + ["…"] * (len(tag) > 8)
        before = "[" + "".join(f"{element}, " for element in shown[: steps[1]])
        marks = self._style.level("^" * len(shown[steps[1]]), severity)
        return [f"    | [{', '.join(shown)}]", f"    | {' ' * len(before)}{marks}"]

    def write(self, out: BinaryIO, pieces: Iterable[bytes], tally: Tally) -> None:
        super().write(out, pieces, tally)
        if tally.checked:
            out.write("".join(f"{line}\n" for line in self._summary(tally)).encode())

    def _summary(self, tally: Tally) -> list[str]:
        def listed(counts: dict[str, int]) -> str:
            ordered = sorted(counts.items(), key=lambda each: (-each[1], each[0]))
            return ", ".join(f"{name} {number:,}" for name, number in ordered)

        verdict = f"{tally.checked - tally.invalid:,} valid, {tally.invalid:,} invalid"
        if warnings := tally.severities.get("warning"):
            verdict += f", {count(warnings, 'warning')}"
        level = "error" if tally.invalid else "warning" if warnings else "ok"
        lines = [f"{count(tally.checked, 'event')}: {self._style.level(verdict, level)}"]
        if tally.messages:
            lines.append(self._style.wrap(f"messages: {listed(tally.messages)}", "  "))
        if tally.rules:
            lines.append(self._style.wrap(f"findings: {listed(tally.rules)}", "  "))
            commonest = min(tally.rules, key=lambda rule: (-tally.rules[rule], rule))
            lines.append(f"For more on a rule, run: mobee-proto explain {commonest}")
        return lines
