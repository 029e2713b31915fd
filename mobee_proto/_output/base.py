"""What every format is given, and what it must do."""

from collections import Counter
from collections.abc import Iterable
from typing import BinaryIO

import msgspec

from .._findings import Finding


class Row(msgspec.Struct, gc=False):
    """The verdict on one event. Its fields are the keys of `validate --format jsonl`."""

    source: str
    line: int
    id: str | None
    profile: str | None
    message: str | None
    valid: bool
    findings: list[Finding]


class Case(msgspec.Struct):
    """One checked thing, as the formats for CI see it."""

    path: str
    line: int | None
    name: str
    findings: list[Finding]


class Tally(msgspec.Struct):
    checked: int = 0
    invalid: int = 0
    severities: dict[str, int] = {}
    rules: dict[str, int] = {}
    messages: dict[str, int] = {}

    def count(self, findings: list[Finding]) -> None:
        """Count the findings of one checked thing."""
        self.invalid += any(each.severity == "error" for each in findings)
        _add(self.severities, Counter(each.severity for each in findings))
        _add(self.rules, Counter(each.rule for each in findings))

    def merge(self, other: "Tally") -> None:
        self.checked += other.checked
        self.invalid += other.invalid
        _add(self.severities, other.severities)
        _add(self.rules, other.rules)
        _add(self.messages, other.messages)

    def fails(self, fail_on: str) -> bool:
        return "error" in self.severities or fail_on in self.severities


def _add(total: dict[str, int], more: dict[str, int]) -> None:
    for key, number in more.items():
        total[key] = total.get(key, 0) + number


class Format:
    """Rendering is pure, so that worker processes can do it. Writing frames the pieces."""

    def render_rows(self, rows: list[Row], sources: list[bytes]) -> bytes:
        """`sources` holds the bytes that each row was read from."""
        return self.render([Case(row.source, row.line, _name(row), row.findings) for row in rows])

    def render(self, cases: list[Case]) -> bytes:
        raise NotImplementedError

    def write(self, out: BinaryIO, pieces: Iterable[bytes], tally: Tally) -> None:
        """`tally` is complete once `pieces` is used up."""
        for piece in pieces:
            if piece:
                out.write(piece)
                out.flush()


def _name(row: Row) -> str:
    return " ".join(filter(None, [f"line {row.line}", row.message, row.id]))


def where(finding: Finding) -> str:
    return f" (at {finding.pointer})" if finding.pointer else ""


class JsonLines(Format):
    def render_rows(self, rows: list[Row], sources: list[bytes]) -> bytes:
        return msgspec.json.Encoder().encode_lines(rows)
