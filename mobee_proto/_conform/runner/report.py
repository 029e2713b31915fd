"""The results of a run, and their forms for machines: JSON and JUnit."""

import shlex
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path
from typing import Any, BinaryIO, get_args

import msgspec

from ..._output.junit import JUnitDetail, JUnitElement, JUnitTotals, junit_case, write_suite
from ..vectors import Case, CaseIndex
from .known import StaleEntry
from .run import CaseResult, Status
from .session import Hello

STATUSES: tuple[Status, ...] = get_args(Status)
_COMMAND = ("mobee-proto", "conform")
_JUNIT_ELEMENTS: dict[Status, JUnitElement] = {
    "failed": "failure",
    "errored": "error",
    "skipped": "skipped",
    "known": "skipped",
}


@dataclass(frozen=True)
class ConformReport:
    """All that is reported about one run."""

    hello: Hello
    results: list[CaseResult]
    # What follows the selection on a command line that runs the adapter in the same way.
    arguments: Sequence[str]
    stale: list[StaleEntry]
    known_path: Path | None
    index: CaseIndex

    @cached_property
    def counts(self) -> Counter[Status]:
        return Counter(result.status for result in self.results)

    @property
    def executed(self) -> int:
        return len(self.results) - self.counts["skipped"]

    @property
    def warned(self) -> int:
        """How many of the passed cases have a warning."""
        return sum(result.status == "passed" and bool(result.breaches) for result in self.results)

    @property
    def fails(self) -> bool:
        return bool(self.counts["failed"] or self.counts["errored"] or self.stale)

    def rerun_command(self, case: Case) -> str:
        """The command line that runs this case alone."""
        return shlex.join([*_COMMAND, "--select", case.id, *self.arguments])


def as_json(report: ConformReport) -> dict[str, Any]:
    """What `conform --format json` prints."""
    return {
        **{status: report.counts[status] for status in STATUSES},
        "warned": report.warned,
        "adapter": msgspec.to_builtins(report.hello),
        "stale": msgspec.to_builtins(report.stale),
        "cases": [_case_json(report, result) for result in report.results],
    }


def _case_json(report: ConformReport, result: CaseResult) -> dict[str, Any]:
    case = result.case
    details = {
        "message": result.message,
        "cause": result.cause,
        "differences": msgspec.to_builtins(result.differences),
        "breaches": msgspec.to_builtins(result.breaches),
        "timeline": result.timeline,
        "stderr": result.log,
    }
    if result.cause or result.differences or result.breaches:
        details["rerun"] = report.rerun_command(case)
    row = {"id": case.id, "status": result.status, "requirements": case.requirements}
    return row | {key: value for key, value in details.items() if value}


def write_junit(report: ConformReport, out: BinaryIO) -> None:
    """A test for each case, one for each stale entry, and one more if no case was executed."""
    tests: list[tuple[str, str, JUnitDetail | None]] = []
    for result in report.results:
        folder = result.case.id.rpartition("/")[0]
        tests.append((folder.replace("/", "."), result.case.id, _junit_detail(report, result)))
    for stale in report.stale:
        failure = _with_message("failure", [f"stale: {stale.reason}"])
        tests.append(("known-failing", f"{report.known_path}:{stale.line}", failure))
    if not report.executed:
        error = _with_message("error", ["every case was skipped"])
        tests.append(("run", "any case is executed", error))
    elements = Counter(detail.element for _, _, detail in tests if detail)
    totals = JUnitTotals(len(tests), elements["failure"], elements["error"], elements["skipped"])
    write_suite(out, " ".join(_COMMAND), totals, [junit_case(*test).encode() for test in tests])


def _junit_detail(report: ConformReport, result: CaseResult) -> JUnitDetail | None:
    lines = [str(fault) for fault in (*result.differences, *result.breaches)]
    if result.status == "passed":
        return JUnitDetail("system-out", lines) if lines else None
    if result.message:
        lines.append(result.message)
    if result.status == "known":
        lines.insert(0, "known to fail")
    elif result.status != "skipped":
        lines += [result.case.title, report.rerun_command(result.case)]
        lines += [*result.timeline, *result.log.splitlines()]
    return _with_message(_JUNIT_ELEMENTS[result.status], lines)


def _with_message(element: JUnitElement, lines: list[str]) -> JUnitDetail:
    return JUnitDetail(element, lines, message=lines[0])
