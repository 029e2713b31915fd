"""A run, or a case, for a person."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterator
from typing import Any

from ..._catalogue import rules
from ..._output.terminal import Style
from ..._text import count, printable, quote
from ..vectors import Case, suite
from .report import STATUSES, Report
from .run import Outcome

_SHOWN = 3
_LOG_LINES = 8
_CAUSES = {
    "crash": "The adapter ended.",
    "hang": "The adapter did not answer.",
    "noise": "Standard output held something other than the answer.",
    "malformed": "The answer does not fit the protocol.",
    "error": "The adapter answered with an error.",
    "not-run": "The runner gave up. Mend the errors above first.",
}


def run_text(report: Report, style: Style, every: bool) -> Iterator[str]:
    groups: dict[tuple[bool, str], list[Outcome]] = defaultdict(list)
    for each in report.outcomes:
        if each.status in ("failed", "errored"):
            groups[each.cause == "not-run", _heading(each)].append(each)
    # One fault in an implementation fails many cases, so the largest group is the one to mend.
    for key in sorted(groups, key=lambda key: (key[0], -len(groups[key]), key[1])):
        yield from _group(report, style, key[1], groups[key], every)
    for stale in report.stale:
        place = printable(f"{report.known_path}:{stale.line}")
        yield f"{style.level('stale', 'error')} {place}: {report.staleness(stale)}"
    if report.stale:
        yield from ["  Remove each stale entry, or add --update to have the file rewritten.", ""]
    yield from _table(report)
    yield from _skips(report, style)
    counts = [f"{report.counts[s]:,} {s}" for s in STATUSES if s != "known" or report.counts[s]]
    counts += [f"{len(report.stale):,} stale"] * bool(report.stale)
    severity = "error" if report.fails or not report.executed else "ok"
    yield ""
    yield style.level(f"{printable(report.hello.name)}: {', '.join(counts)}", severity)


def _heading(outcome: Outcome) -> str:
    case = outcome.case
    if outcome.cause:
        return f"errored, {outcome.cause}: {_CAUSES[outcome.cause]}"
    heading = f"failed {case.operation} [{case.requirements[0]}]"
    return f"{heading} {case.rule}: {rules()[case.rule].summary}" if case.rule else heading


def _group(
    report: Report, style: Style, heading: str, outcomes: list[Outcome], every: bool
) -> Iterator[str]:
    yield f"{style.level(heading, 'error')} ({count(len(outcomes), 'case')})"
    shown = outcomes if every else outcomes[: 0 if outcomes[0].cause == "not-run" else _SHOWN]
    for each in shown:
        yield f"  {style.paint(each.case.id, bold=True)}"
        yield style.wrap(each.case.title, "    ")
        for difference in each.differences:
            yield f"    at {difference.pointer or '/'}"
            yield f"      expected {difference.expected}"
            yield f"      actual   {difference.actual}"
        if each.message:
            yield style.wrap(each.message, "    ")
        for line in each.log.splitlines()[-_LOG_LINES:]:
            yield style.paint(f"    stderr: {printable(line)}", dim=True)
        yield f"    run alone: {printable(report.rerun(each.case))}"
    if shown and len(shown) < len(outcomes):
        yield f"  and {len(outcomes) - len(shown):,} more, which --all shows"
    yield ""


def _table(report: Report) -> Iterator[str]:
    cells = Counter((each.case.id.partition("/")[0], each.status) for each in report.outcomes)
    columns = [each for each in STATUSES if each != "known" or report.counts[each]]
    names = list(dict.fromkeys(name for name, _ in cells))
    width = max(map(len, ["group", *names]))
    yield "group".ljust(width) + "".join(f"{each:>9}" for each in columns)
    for name in names:
        yield name.ljust(width) + "".join(f"{cells[name, each]:>9,}" for each in columns)


def _skips(report: Report, style: Style) -> Iterator[str]:
    skipped = [each.case for each in report.outcomes if each.status == "skipped"]
    operations = {case.operation for case in skipped} - {*report.hello.operations}
    needed = {
        name for case in skipped if case.operation not in operations for name in case.profiles
    }
    if skipped:
        yield ""
    for noun, names in (
        ("Operations", operations),
        ("Profiles", needed - {*report.hello.profiles}),
    ):
        if names:
            yield style.wrap(f"{noun} that are not declared: {', '.join(sorted(names))}", "")


def strangers(report: Report) -> Iterator[str]:
    """A misspelled declaration would otherwise only skip its cases."""
    operations = {case.operation for case in suite()}
    profiles = {profile for case in suite() for profile in case.profiles}
    for noun, declared, known in (
        ("operation", report.hello.operations, operations),
        ("profile", report.hello.profiles, profiles),
    ):
        for name in sorted(set(declared) - known):
            yield f"Warning: the adapter declares the {noun} {quote(name)}, which no case has."


def cases_text(cases: list[Case], style: Style) -> str:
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
    """One line for each value, and for each tag."""
    deep = isinstance(value, list) and any(isinstance(each, list | dict) for each in value)
    if value and (deep or isinstance(value, dict)):
        yield f"{indent}{name}:"
        for key, each in enumerate(value) if deep else value.items():
            yield from _outline(str(key), each, indent + "  ")
    else:
        yield printable(f"{indent}{name}: {json.dumps(value, ensure_ascii=False)}")
