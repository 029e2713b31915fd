"""The text that `conform` prints for a person: the report on a run, or cases in full."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from typing import Any

from ..._catalogue import rules
from ..._output.terminal import Style
from ..._text import count, printable, quote, shorten
from ..vectors import Case, all_operations, all_profiles
from .report import STATUSES, ConformReport
from .run import CaseResult, Status
from .session import Cause, Hello

_CASES_PER_GROUP = 3
_LOG_LINES = 8
_LOG_WIDTH = 400
_CAUSES: dict[Cause, str] = {
    "crash": "The adapter ended.",
    "hang": "The adapter did not answer.",
    "noise": "Standard output had something other than the answer.",
    "malformed": "The answer does not fit the protocol.",
    "error": "The adapter answered with an error.",
    "not-run": "The runner gave up. Mend the errors above first.",
}


def run_text(report: ConformReport, style: Style, every: bool) -> Iterator[str]:
    """The report's lines. It shows a few failures of each group, or all if `every` is set."""
    for group in _failure_groups(report):
        yield from _group(report, style, group, every)
    yield from totals(report, style, _undeclared(report, style))


def totals(report: ConformReport, style: Style, notes: Iterable[str]) -> Iterator[str]:
    """The end of a report: the stale entries, the table, these notes and the summary."""
    yield from _stale_entries(report, style)
    yield from _table(report)
    yield from notes
    yield ""
    yield _summary(report, style)


def _failure_groups(report: ConformReport) -> list[list[CaseResult]]:
    """The failures and errors, grouped by heading.

    One fault in an implementation fails many cases, so the largest group comes first. The cases
    that were given up come last.
    """
    groups = defaultdict(list)
    for result in report.results:
        if result.status in ("failed", "errored"):
            groups[_heading(result)].append(result)
    return sorted(
        groups.values(), key=lambda group: (_was_given_up(group), -len(group), _heading(group[0]))
    )


def _was_given_up(group: list[CaseResult]) -> bool:
    return group[0].cause == "not-run"


def _heading(result: CaseResult) -> str:
    if result.cause:
        return f"errored, {result.cause}: {_CAUSES[result.cause]}"
    case = result.case
    heading = f"failed {case.operation} [{case.requirements[0]}]"
    if case.rule:
        heading += f" {case.rule}: {rules()[case.rule].summary}"
    return heading


def _group(
    report: ConformReport, style: Style, group: list[CaseResult], every: bool
) -> Iterator[str]:
    yield f"{style.level(_heading(group[0]), 'error')} ({count(len(group), 'case')})"
    if every:
        shown = group
    elif _was_given_up(group):
        shown = []
    else:
        shown = group[:_CASES_PER_GROUP]
    for result in shown:
        yield from _failure(report, style, result)
    if 0 < len(shown) < len(group):
        yield f"  and {len(group) - len(shown):,} more, which --all shows"
    yield ""


def _failure(report: ConformReport, style: Style, result: CaseResult) -> Iterator[str]:
    yield f"  {style.paint(result.case.id, bold=True)}"
    yield style.wrap(result.case.title, "    ")
    for difference in result.differences:
        yield f"    at {difference.pointer or '/'}"
        yield f"      expected {difference.expected}"
        yield f"      actual   {difference.actual}"
    if result.message:
        yield style.wrap(result.message, "    ")
    yield from log_and_rerun(report, style, result, "stderr")


def log_and_rerun(
    report: ConformReport, style: Style, result: CaseResult, label: str
) -> Iterator[str]:
    for line in result.log.splitlines()[-_LOG_LINES:]:
        yield style.paint(f"    {label}: {printable(shorten(line, _LOG_WIDTH))}", dim=True)
    yield f"    run alone: {printable(report.rerun_command(result.case))}"


def _stale_entries(report: ConformReport, style: Style) -> Iterator[str]:
    for stale in report.stale:
        place = printable(f"{report.known_path}:{stale.line}")
        yield f"{style.level('stale', 'error')} {place}: {stale.reason}"
    if report.stale:
        yield "  Remove each stale entry, or add --update to have the file rewritten."
        yield ""


def _shown_statuses(report: ConformReport) -> list[Status]:
    return [status for status in STATUSES if status != "known" or report.counts["known"]]


def _table(report: ConformReport) -> Iterator[str]:
    """How many cases have each status, by group."""
    rows: dict[str, Counter[Status]] = defaultdict(Counter)
    for result in report.results:
        rows[report.index.group_of(result.case)][result.status] += 1
    statuses = _shown_statuses(report)
    width = max(map(len, ["group", *rows]))
    yield "group".ljust(width) + "".join(f"{status:>9}" for status in statuses)
    for name, counts in rows.items():
        yield name.ljust(width) + "".join(f"{counts[status]:>9,}" for status in statuses)


def _undeclared(report: ConformReport, style: Style) -> Iterator[str]:
    """What the adapter would have to declare to be asked the skipped cases."""
    skipped = [result.case for result in report.results if result.status == "skipped"]
    if not skipped:
        return
    operations = set()
    profiles: set[str] = set()
    for case in skipped:
        if case.operation in report.hello.operations:
            profiles |= set(case.profiles) - set(report.hello.profiles)
        else:
            operations.add(case.operation)
    yield ""
    if operations:
        yield style.wrap(f"Operations that are not declared: {', '.join(sorted(operations))}", "")
    if profiles:
        yield style.wrap(f"Profiles that are not declared: {', '.join(sorted(profiles))}", "")


def _summary(report: ConformReport, style: Style) -> str:
    counts = [f"{report.counts[status]:,} {status}" for status in _shown_statuses(report)]
    if report.warned:
        counts[0] += f" ({report.warned:,} with a warning)"
    if report.stale:
        counts.append(f"{len(report.stale):,} stale")
    level = "error" if report.fails or not report.executed else "ok"
    return style.level(f"{printable(report.hello.name)}: {', '.join(counts)}", level)


def declaration_warnings(hello: Hello) -> Iterator[str]:
    """A warning for each declared name that no case has. A typo would otherwise only skip cases."""
    for name in sorted(set(hello.operations) - all_operations()):
        yield f"Warning: the adapter declares the operation {quote(name)}, which no case has."
    for name in sorted(set(hello.profiles) - all_profiles()):
        yield f"Warning: the adapter declares the profile {quote(name)}, which no case has."


def cases_text(cases: list[Case], style: Style) -> str:
    """What `conform --show` prints."""
    return "\n\n".join("\n".join(_case(case, style)) for case in cases)


def _case(case: Case, style: Style) -> Iterator[str]:
    yield style.paint(case.id, bold=True)
    yield style.wrap(case.title, "  ")
    yield f"  checks:    {', '.join(case.requirements)}"
    if case.rule:
        yield f"  trips:     {', '.join([case.rule, *case.also])}"
    yield f"  profiles:  {', '.join(case.profiles) or 'any'}"
    yield f"  operation: {case.operation}"
    yield from _outline("input", case._stored, "  ")
    yield from _outline("expected", case.expected, "  ")


def _outline(name: str, value: Any, indent: str) -> Iterator[str]:
    """JSON as an indented tree. A flat list, such as a tag, stays on one line."""
    members = {}
    if isinstance(value, dict):
        members = value
    elif isinstance(value, list) and any(isinstance(item, list | dict) for item in value):
        members = dict(enumerate(value))
    if not members:
        yield printable(f"{indent}{name}: {json.dumps(value, ensure_ascii=False)}")
        return
    yield f"{indent}{name}:"
    for key, member in members.items():
        yield from _outline(str(key), member, indent + "  ")
