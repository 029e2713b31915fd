"""`audit`'s report for a person at a terminal."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from .._findings import MOST_ALIKE, Finding
from .._output.terminal import Style
from .._text import count, quote
from .._trade import Job
from .outcomes import Counts
from .report import Report
from .timeline import short, steps
from .wording import AWARD_KIND, caveats, unread_jobs, verdict, worst


def text_report(
    report: Report, counts: Counts, job: Callable[[str], Job], style: Style, every: bool = False
) -> Iterator[str]:
    yield from totals(report, counts, style)
    shown = (each for each in report.jobs if every or each.findings or each.task is not None)
    for each in sorted(shown, key=worst):
        yield from ("", *job_lines(job(each.id), style))
    if report.findings:
        yield from ("", style.paint("Outside any job", bold=True))
        yield from _findings(report.findings, style)
        if report.totals.rejected:
            yield "  For the file and line of each rejected input, run: mobee-proto validate"
    level, words = verdict(report, counts)
    yield from ("", style.level(f"{words}.", level))
    if first := min(report.all_findings(), key=lambda f: f.severity != "error", default=None):
        yield f"For more on a rule, run: mobee-proto explain {first.rule}"


def totals(report: Report, counts: Counts, style: Style) -> Iterator[str]:
    total = report.totals
    jobs = f"{count(total.jobs, 'job')}: {total.awarded:,} awarded, {total.accepted:,} accepted"
    headline = f"{jobs}, {total.settled:,} settled for {total.settled_sats:,} sat"
    if total.unread:
        headline += f"; {unread_jobs(report)}"
    yield style.paint(headline, bold=True)
    yield f"  events: {total.events:,} valid, {total.rejected:,} rejected"
    if counts.states:
        states = sorted(counts.states.items(), key=lambda each: (-each[1], each[0]))
        yield style.wrap("states: " + ", ".join(f"{name} {n:,}" for name, n in states), "  ")
    naive, true = counts.award_events.total(), counts.award_events["first"]
    if naive:
        yield f"  awards: {true:,}, where a naive count of {AWARD_KIND} gives {naive:,}"
    for each in caveats(report, counts):
        yield style.wrap(each, "  ")


def title(job: Job) -> str:
    terms = ""
    if job.offer:
        terms = f", {job.offer.amount:,} sat, buyer {short(job.buyer)}, seller {short(job.seller)}"
    if len(job.turns) > 1:
        settled = sum(1 for turn in job.turns if turn.receipts)
        terms += f", {len(job.turns):,} turns, {settled:,} settled"
    return f"job {job.id}\n  {job.state} ({job.profile}){terms}"


def job_lines(job: Job, style: Style) -> Iterator[str]:
    yield style.paint(title(job), bold=True)
    if job.opened_task is not None:
        yield f"  task: {quote(job.opened_task, 2000)}"
    timeline = steps(job)
    width = max(len(step.name) for step in timeline)
    for step in timeline:
        detail = " ".join(filter(None, [step.detail, "(void)" * step.void]))
        marks = {each.rule: style.level(each.rule, each.severity) for each in step.findings}
        line = f"    {step.time}  {step.name:<{width}} {short(step.id)}"
        line += f"  by {step.role:<8} {short(step.author)}  {detail}"
        yield f"{line}  <- {', '.join(marks.values())}" if marks else line.rstrip()
    yield from _findings(job.findings, style)


def finding_lines(each: Finding, style: Style) -> list[str]:
    named = ", ".join(map(short, each.events[:6])) + ", …" * (len(each.events) > 6)
    place = [f"in {named}" if named else "", f"at {each.pointer}" if each.pointer else ""]
    return style.finding(each, " ".join(filter(None, place)))


def _findings(findings: Sequence[Finding], style: Style) -> Iterator[str]:
    seen: Counter[str] = Counter()
    for each in findings:
        seen[each.rule] += 1
        if seen[each.rule] <= MOST_ALIKE:
            yield from finding_lines(each, style)
    for rule, number in seen.items():
        if number > MOST_ALIKE:
            yield f"  and {number - MOST_ALIKE:,} more of {rule}: --format json has them all"
