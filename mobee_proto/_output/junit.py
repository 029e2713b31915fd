"""JUnit XML, for `validate`, `gate` and `conform`.

A library would hold the whole document in memory, and `validate` reads inputs of any size.
"""

import tempfile
from collections.abc import Iterable
from functools import partial
from html import escape
from typing import BinaryIO, Literal, NamedTuple

from .._findings import Finding
from .._text import printable
from .base import Format, ReportCase, Tally, located_message

JUnitElement = Literal["failure", "error", "skipped", "system-out"]

_SPOOL_MEMORY = 4 << 20
_COPY_SIZE = 64 << 10


class JUnitDetail(NamedTuple):
    """The element inside a test case. A case that simply passed has none."""

    element: JUnitElement
    lines: list[str]
    message: str | None = None
    type: str | None = None


class JUnitTotals(NamedTuple):
    """The counts at the head of the document."""

    tests: int
    failures: int
    errors: int = 0
    skipped: int = 0


def _xml(text: str) -> str:
    return escape(printable(text))


def junit_case(
    classname: str,
    name: str,
    detail: JUnitDetail | None,
    file: str | None = None,
    line: int | None = None,
) -> str:
    """One `<testcase>` element."""
    start = f'  <testcase classname="{_xml(classname)}" name="{_xml(name)}"'
    if file is not None:
        start += f' file="{_xml(file)}"'
    if line:
        start += f' line="{line}"'
    if detail is None:
        return f"{start}/>\n"
    attributes = ""
    if detail.type is not None:
        attributes += f' type="{_xml(detail.type)}"'
    if detail.message is not None:
        attributes += f' message="{_xml(detail.message)}"'
    text = "\n".join(map(_xml, detail.lines))
    return f"{start}><{detail.element}{attributes}>{text}</{detail.element}></testcase>\n"


def write_suite(out: BinaryIO, name: str, totals: JUnitTotals, cases: Iterable[bytes]) -> None:
    """Write a document of one suite. `cases` is what `junit_case` gave, in UTF-8."""
    counts = f'tests="{totals.tests}" failures="{totals.failures}" errors="{totals.errors}"'
    head = (
        '<?xml version="1.0" encoding="UTF-8"?>\n'
        f"<testsuites {counts}>\n"
        f'<testsuite name="{_xml(name)}" {counts} skipped="{totals.skipped}">\n'
    )
    out.write(head.encode())
    out.writelines(cases)
    out.write(b"</testsuite>\n</testsuites>\n")


class JUnit(Format):
    """Findings as JUnit: a test case for each checked thing, which fails as `--fail-on` says."""

    def __init__(self, suite: str, fail_on: str) -> None:
        self._suite = suite
        self._fail_on = fail_on

    def render(self, cases: list[ReportCase]) -> bytes:
        elements = []
        for case in cases:
            detail = self._detail(case.findings) if case.findings else None
            elements.append(junit_case(case.path, case.name, detail, case.path, case.line))
        return "".join(elements).encode()

    def _detail(self, findings: list[Finding]) -> JUnitDetail:
        lines = [
            f"{finding.severity} {finding.rule}: {located_message(finding)}" for finding in findings
        ]
        for finding in findings:
            if finding.severity in ("error", self._fail_on):
                return JUnitDetail("failure", lines, finding.message, finding.rule)
        return JUnitDetail("system-out", lines)

    def write(self, out: BinaryIO, pieces: Iterable[bytes], tally: Tally) -> None:
        # The counts come first in the document and are known last, so the cases wait on disk.
        with tempfile.SpooledTemporaryFile(max_size=_SPOOL_MEMORY) as spool:
            for piece in pieces:
                spool.write(piece)
            spool.seek(0)
            totals = JUnitTotals(tally.checked, tally.failures(self._fail_on))
            write_suite(out, self._suite, totals, iter(partial(spool.read, _COPY_SIZE), b""))
