"""`audit`'s report for a person at a terminal."""

from collections import Counter
from collections.abc import Callable, Iterator, Sequence

from .._findings import MAX_ALIKE, Finding
from .._output.dates import date
from .._output.terminal import Style
from .._text import count, counts_listed, quote
from .._trade import Job
from .outcomes import Counts
from .parties import Role
from .report import Report
from .standings import Standing
from .timeline import Step, parties_first, short, steps, task_of
from .wording import AWARD_KIND, PARTY_NOTE, caveats, party_table, unread_jobs, verdict, worst

_MAX_EVENTS_NAMED = 6


def text_report(
    report: Report,
    counts: Counts,
    job: Callable[[str], Job],
    style: Style,
    every: bool = False,
    by: Role | None = None,
) -> Iterator[str]:
    """The report's lines. `job` folds a job by its id, and `every` shows the healthy ones too."""
    yield from totals_lines(report, counts, style)
    for summary in sorted(report.jobs, key=worst):
        if every or summary.findings or summary.id in counts.opened_ids:
            yield ""
            yield from _job_lines(job(summary.id), style)
    if report.findings:
        yield ""
        yield style.paint("Outside any job", bold=True)
        yield from _findings_lines(report.findings, style)
        if report.totals.rejected:
            yield "  For the file and line of each rejected input, run: mobee-proto validate"
    yield from closing_lines(report, counts, style, by)


def closing_lines(report: Report, counts: Counts, style: Style, by: Role | None) -> Iterator[str]:
    """The table and the verdict. They come last, so that a long report leaves them in sight."""
    if by:
        yield from _party_lines(counts, by, style)
    level, words = verdict(report, counts)
    yield ""
    yield style.level(f"{words}.", level)
    rule = _rule_to_explain(report)
    if rule:
        yield f"For more on a rule, run: mobee-proto explain {rule}"


def _rule_to_explain(report: Report) -> str | None:
    """The rule of the first error or, if there is none, of the first finding."""
    first_rule = None
    for found in report.all_findings():
        if found.severity == "error":
            return found.rule
        first_rule = first_rule or found.rule
    return first_rule


def totals_lines(report: Report, counts: Counts, style: Style) -> Iterator[str]:
    """The head of the report: its totals, and what they cannot show."""
    totals = report.totals
    headline = (
        f"{count(totals.jobs, 'job')}: {totals.awarded:,} awarded, {totals.accepted:,} accepted, "
        f"{totals.settled:,} settled for {totals.settled_sats:,} sat"
    )
    if totals.unread:
        headline += f"; {unread_jobs(report)}"
    yield style.paint(headline, bold=True)
    yield f"  events: {totals.events:,} valid, {totals.rejected:,} rejected"
    if counts.states:
        yield style.wrap(f"states: {counts_listed(counts.states)}", "  ")
    naive_count = counts.award_events.total()
    if naive_count:
        true_count = counts.award_events["first"]
        yield f"  awards: {true_count:,}, where a naive count of {AWARD_KIND} gives {naive_count:,}"
    for caveat in caveats(report, counts):
        yield style.wrap(caveat, "  ")


def _party_lines(counts: Counts, role: Role, style: Style) -> Iterator[str]:
    """The table by seller or by buyer."""
    table = party_table(counts.parties, role)
    header = [role, *table.headings]
    rows = [[short(pubkey), *cells] for pubkey, cells in table.rows]
    widths = [max(map(len, column)) for column in zip(header, *rows, strict=True)]

    def aligned(row: list[str]) -> str:
        figures = (cell.rjust(width) for cell, width in zip(row[1:], widths[1:], strict=True))
        return "  ".join([row[0].ljust(widths[0]), *figures])

    yield ""
    yield style.paint(aligned(header), bold=True)
    yield from map(aligned, rows)
    yield style.wrap(PARTY_NOTE, "  ")


def change_line(job: Job, standing: Standing, now: int, style: Style) -> str:
    """The line that `--follow` prints when a job comes to another state."""
    assert job.offer
    price = "free" if job.offer.free else f"{job.offer.amount:,} sat"
    line = f"{date(now)}  job {short(job.id)}  {style.paint(f'{standing.words:<9}', bold=True)}"
    line += f"  {price}, buyer {short(job.buyer)}"
    seller = standing.seller_of(job)
    if seller:
        return f"{line}, seller {short(seller)}"
    task = task_of(job)
    return f"{line}, {quote(task, 40)}" if task else line


def title(job: Job) -> str:
    """The two lines that head a job: its id, and its state and terms."""
    terms = ""
    if job.offer:
        terms = f", {job.offer.amount:,} sat, buyer {short(job.buyer)}, seller {short(job.seller)}"
    if len(job.turns) > 1:
        settled = sum(1 for turn in job.turns if turn.receipts)
        terms += f", {len(job.turns):,} turns, {settled:,} settled"
        if job.turns[-1].state != "settled":
            terms += f", the last {job.turns[-1].state}"
    return f"job {job.id}\n  {job.state} ({job.profile}){terms}"


def _job_lines(job: Job, style: Style) -> Iterator[str]:
    yield style.paint(title(job), bold=True)
    if job.opened_task is not None:
        yield f"  task: {quote(job.opened_task, 2000)}"
    timeline = steps(job)
    name_width = max(len(step.name) for step in timeline)
    for step in timeline:
        yield _step_line(step, name_width, style)
    yield from _findings_lines(parties_first(job), style)


def _step_line(step: Step, name_width: int, style: Style) -> str:
    entry = step.entry
    remark = step.detail
    if step.text:
        remark += f", {quote(step.text, 60)}"
    if entry.void:
        remark = f"{remark} (void)".lstrip()
    line = f"    {date(entry.created_at)}  {step.name:<{name_width}} {short(entry.id)}"
    line += f"  by {entry.role:<8} {short(entry.author)}  {remark}"
    if not step.findings:
        return line.rstrip()
    rules = {found.rule: style.level(found.rule, found.severity) for found in step.findings}
    return f"{line}  <- {', '.join(rules.values())}"


def finding_lines(found: Finding, style: Style) -> list[str]:
    """One finding, with the events and the place that it is about."""
    place = []
    if found.events:
        named = [short(event_id) for event_id in found.events[:_MAX_EVENTS_NAMED]]
        if len(found.events) > _MAX_EVENTS_NAMED:
            named.append("…")
        place.append(f"in {', '.join(named)}")
    if found.pointer:
        place.append(f"at {found.pointer}")
    return style.finding(found, " ".join(place))


def _findings_lines(findings: Sequence[Finding], style: Style) -> Iterator[str]:
    """The first few findings of each rule, and how many more there are."""
    seen: Counter[str] = Counter()
    for found in findings:
        seen[found.rule] += 1
        if seen[found.rule] <= MAX_ALIKE:
            yield from finding_lines(found, style)
    for rule, number in seen.items():
        if number > MAX_ALIKE:
            yield f"  and {number - MAX_ALIKE:,} more of {rule}: --format json has them all"
