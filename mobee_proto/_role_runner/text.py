"""The text that `conform --role` prints for a person."""

from collections.abc import Iterator

from .._conform.runner.report import ConformReport
from .._conform.runner.run import CaseResult
from .._conform.runner.text import log_and_rerun, totals
from .._conform.vectors import Case
from .._output.terminal import Style
from .._text import count, printable

_TIMELINE_LINES = 20
_IN_FULL = 10  # One fault can fail every scenario.


def run_text(report: ConformReport, style: Style, every: bool) -> Iterator[str]:
    """The report's lines. With `every`, no verdict and no timeline is cut short."""
    played = [result for result in report.results if result.cause != "not-run"]
    shown = [result for result in played if result.status in ("failed", "errored")]
    shown += [result for result in played if _only_warns(result)]
    for number, result in enumerate(shown):
        yield from _verdict(style, result)
        if every or number < _IN_FULL:
            for line in result.timeline if every else result.timeline[-_TIMELINE_LINES:]:
                yield f"    {printable(line)}"
            yield from log_and_rerun(report, style, result, "log")
        yield ""
    yield from totals(report, style, _notes(report, style))


def _only_warns(result: CaseResult) -> bool:
    return result.status in ("passed", "skipped") and bool(result.breaches)


def _verdict(style: Style, result: CaseResult) -> Iterator[str]:
    severity = "warning" if _only_warns(result) else "error"
    yield f"{style.level(outcome(result), severity)} {style.paint(result.case.id, bold=True)}"
    yield style.wrap(result.case.title, "  ")
    for breach in result.breaches:
        yield f"  {style.level(breach.severity, breach.severity)} [{breach.requirement}]"
        yield f"    expected {printable(breach.expected)}"
        yield f"    actual   {printable(breach.actual)}"
    if result.message:
        yield style.wrap(printable(result.message), "  ")


def _notes(report: ConformReport, style: Style) -> Iterator[str]:
    not_run = [result for result in report.results if result.cause == "not-run"]
    if not_run:
        yield style.wrap(f"{count(len(not_run), 'scenario')}: {not_run[0].message}", "")
    for result in report.results:
        if result.status == "skipped":
            yield style.wrap(f"Skipped {result.case.id}: {result.message}", "")


def outcome(result: CaseResult) -> str:
    return "warned" if result.status == "passed" and result.breaches else result.status


def cases_text(cases: list[Case], style: Style) -> Iterator[str]:
    """What `conform --role ROLE --show` prints."""
    for case in cases:
        yield style.paint(case.id, bold=True)
        yield style.wrap(case.title, "  ")
        yield f"  checks: {', '.join(case.requirements)}"
