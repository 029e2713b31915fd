"""What every output format is given, and what it must do."""

from collections import Counter
from collections.abc import Iterable
from typing import TYPE_CHECKING, BinaryIO, Self

import msgspec

from .._findings import Finding

if TYPE_CHECKING:  # Importing the codecs would slow the commands that need none.
    from .._wire.checker import Checked


class Row(msgspec.Struct, gc=False):
    """The verdict on one event, and where the event was read.

    Its fields are the keys of `validate --format jsonl` and of the service's `/v1/validate`.
    """

    source: str
    line: int
    id: str | None
    profile: str | None
    message: str | None
    valid: bool
    findings: list[Finding]

    @classmethod
    def of(cls, source: str, line: int, checked: "Checked") -> Self:
        findings = checked.findings
        valid = not findings or checked.valid  # Most events have no finding, and skip the call.
        return cls(source, line, checked.id, checked.profile, checked.message, valid, findings)


class ReportCase(msgspec.Struct):
    """One thing that was checked, such as an event or a registry, as the formats for CI see it."""

    path: str
    line: int | None
    name: str
    findings: list[Finding]


class Tally(msgspec.Struct):
    """The counts of a run, or of one part of it."""

    checked: int = 0
    invalid: int = 0  # things with an error
    warned: int = 0  # things with a warning and no error
    severities: dict[str, int] = {}  # findings, by severity
    rules: dict[str, int] = {}  # findings, by rule
    messages: dict[str, int] = {}  # valid events, by message

    def count(self, findings: list[Finding]) -> None:
        """Count the findings of one checked thing."""
        severities: Counter[str] = Counter(finding.severity for finding in findings)
        if "error" in severities:
            self.invalid += 1
        elif "warning" in severities:
            self.warned += 1
        _add(self.severities, severities)
        _add(self.rules, Counter(finding.rule for finding in findings))

    def merge(self, other: "Tally") -> None:
        self.checked += other.checked
        self.invalid += other.invalid
        self.warned += other.warned
        _add(self.severities, other.severities)
        _add(self.rules, other.rules)
        _add(self.messages, other.messages)

    def failures(self, fail_on: str) -> int:
        """How many of the checked things fail under this `--fail-on`."""
        if fail_on == "warning":
            return self.invalid + self.warned
        return self.invalid

    def fails(self, fail_on: str) -> bool:
        return self.failures(fail_on) > 0


def _add(total: dict[str, int], more: dict[str, int]) -> None:
    for key, number in more.items():
        total[key] = total.get(key, 0) + number


class Format:
    """An output format, which works in two steps.

    `render` and `render_rows` turn a batch into one piece of the output. They are pure, so that
    worker processes can run them. `write` puts the pieces together into the whole document.
    """

    def render_rows(self, rows: list[Row], sources: list[bytes]) -> bytes:
        """The piece for these events. `sources` holds the bytes that each row was read from."""
        cases = [ReportCase(row.source, row.line, _case_name(row), row.findings) for row in rows]
        return self.render(cases)

    def render(self, cases: list[ReportCase]) -> bytes:
        raise NotImplementedError

    def write(self, out: BinaryIO, pieces: Iterable[bytes], tally: Tally) -> None:
        """Write the document. `tally` is complete only once `pieces` is used up."""
        for piece in pieces:
            if piece:
                out.write(piece)
                out.flush()


def _case_name(row: Row) -> str:
    name = f"line {row.line}"
    if row.message:
        name += f" {row.message}"
    if row.id:
        name += f" {row.id}"
    return name


def located_message(finding: Finding) -> str:
    """The finding's message, and the place in the event that it is about."""
    if finding.pointer:
        return f"{finding.message} (at {finding.pointer})"
    return finding.message


class JsonLines(Format):
    """One JSON object for each event."""

    def render_rows(self, rows: list[Row], sources: list[bytes]) -> bytes:
        return msgspec.json.Encoder().encode_lines(rows)
