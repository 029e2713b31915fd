"""The outcome of a run, and its forms for machines."""

import shlex
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any, BinaryIO, get_args

import msgspec

from ..._output.base import Tally
from ..._output.junit import JUnit, xml
from ..._text import count, quote
from ..vectors import Case
from .known import Stale
from .run import Outcome, Status
from .session import Hello

STATUSES: tuple[Status, ...] = get_args(Status)
_SUITE = "mobee-proto conform"
_ELEMENTS = {"failed": "failure", "errored": "error", "skipped": "skipped", "known": "skipped"}


@dataclass(frozen=True)
class Report:
    hello: Hello
    outcomes: list[Outcome]
    # What follows the selection on a command line that runs the adapter in the same way.
    arguments: Sequence[str]
    stale: list[Stale] = field(default_factory=list)
    known_path: str = ""

    @cached_property
    def counts(self) -> Counter[Status]:
        return Counter(each.status for each in self.outcomes)

    @property
    def executed(self) -> int:
        return len(self.outcomes) - self.counts["skipped"]

    @property
    def fails(self) -> bool:
        return bool(self.counts["failed"] or self.counts["errored"] or self.stale)

    def rerun(self, case: Case) -> str:
        return shlex.join([*_SUITE.split(), "--select", case.id, *self.arguments])

    def staleness(self, stale: Stale) -> str:
        if not stale.passing:
            return f"{quote(stale.entry)} names no case"
        if stale.passing == [stale.entry]:
            return f"{stale.entry} now passes"
        passing = count(len(stale.passing), "passing case")
        return f"{quote(stale.entry)} names {passing}, such as {stale.passing[0]}"


def as_json(report: Report) -> dict[str, Any]:
    return {
        **{status: report.counts[status] for status in STATUSES},
        "adapter": msgspec.to_builtins(report.hello),
        "stale": msgspec.to_builtins(report.stale),
        "cases": [_row(report, each) for each in report.outcomes],
    }


def _row(report: Report, outcome: Outcome) -> dict[str, Any]:
    case = outcome.case
    row = {"id": case.id, "status": outcome.status, "requirements": case.requirements}
    wrong = outcome.cause or outcome.differences
    details = {
        "message": outcome.message,
        "cause": outcome.cause,
        "differences": msgspec.to_builtins(outcome.differences),
        "stderr": outcome.log,
        "rerun": wrong and report.rerun(case),
    }
    return row | {key: value for key, value in details.items() if value}


def write_junit(report: Report, out: BinaryIO) -> None:
    pieces = [piece.encode() for piece in _test_cases(report)]
    JUnit(_SUITE).write(out, pieces, Tally(checked=len(pieces)))


def _test_cases(report: Report) -> Iterator[str]:
    for each in report.outcomes:
        lines = [*map(str, each.differences), *filter(None, [each.message])]
        if each.status == "known":
            lines.insert(0, "known to fail")
        elif each.status in ("failed", "errored"):
            lines += [each.case.title, report.rerun(each.case), *each.log.splitlines()]
        folder = each.case.id.rpartition("/")[0].replace("/", ".")
        yield _test_case(folder, each.case.id, _ELEMENTS.get(each.status), lines)
    for stale in report.stale:
        name = f"{report.known_path}:{stale.line}"
        yield _test_case("known-failing", name, "failure", [f"stale: {report.staleness(stale)}"])
    if not report.executed:
        yield _test_case("run", "any case is executed", "error", ["every case was skipped"])


def _test_case(folder: str, name: str, element: str | None, lines: list[str]) -> str:
    head = f'  <testcase classname="{xml(folder)}" name="{xml(name)}"'
    if element is None:
        return f"{head}/>\n"
    text = "\n".join(map(xml, lines))
    return f'{head}><{element} message="{xml(lines[0])}">{text}</{element}></testcase>\n'
