"""`audit --format html`: one page that needs nothing from outside.

This module picks and orders what is shown, and `page.html` lays it out.
"""

import base64
from collections.abc import Callable, Iterator
from hashlib import sha256
from pathlib import Path
from typing import NamedTuple

from .._catalogue import SEVERITIES
from .._findings import Finding
from .._output.html import render_lines
from .._text import shorten
from .._trade import Job
from .outcomes import Counts
from .report import JobReport, Report
from .timeline import Step, date, parties_first, short, steps, task_of
from .wording import AWARD_KIND, caveats, verdict, worst

# A browser labours past this many jobs. The totals still count every job.
MAX_JOBS = 2000
_MAX_UNFOLDED = 10
_MAX_TASK_LENGTH = 2000
_MAX_HEADLINE_LENGTH = 120


class _JobRow(NamedTuple):
    """One job in the table: a line of summary, and details that fold away under it."""

    job: Job
    task: str
    headline: str  # the start of the task, on one line
    timeline: list[Step]
    search_keys: list[str]  # each id and public key in full, for the page's filter
    unfolded: bool


def html_report(
    report: Report, counts: Counts, job: Callable[[str], Job], now: int
) -> Iterator[str]:
    """The page's lines. `job` gives a job by its id, and is called as the lines are read."""
    script = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    level, words = verdict(report, counts)
    shown = sorted(report.jobs, key=worst)[:MAX_JOBS]
    return render_lines(
        "_audit/page.html",
        script=script,
        script_hash=base64.b64encode(sha256(script.encode()).digest()).decode(),
        verdict_level=level,
        verdict=words,
        judged_at=date(now),
        totals=report.totals,
        funnel=counts.funnel,
        award_events=counts.award_events,
        award_kind=AWARD_KIND,
        caveats=caveats(report, counts),
        states=sorted(counts.states),
        all_jobs=len(report.jobs),
        shown_jobs=len(shown),
        rows=_rows(shown, job),
        loose_findings=report.findings,
        short=short,
        parties_first=parties_first,
        ranked_rules=_ranked_rules,
    )


def _rows(shown: list[JobReport], job: Callable[[str], Job]) -> Iterator[_JobRow]:
    for index, summary in enumerate(shown):
        needs_attention = worst(summary) <= SEVERITIES.index("warning")
        unfolded = len(shown) == 1 or (needs_attention and index < _MAX_UNFOLDED)
        yield _row(job(summary.id), unfolded)


def _row(job: Job, unfolded: bool) -> _JobRow:
    task = shorten(task_of(job) or "", _MAX_TASK_LENGTH)
    headline = shorten(" ".join(task.split()), _MAX_HEADLINE_LENGTH)
    timeline = steps(job)
    keys = [job.id]
    for step in timeline:
        keys += [step.id, step.author]
    return _JobRow(job, task, headline, timeline, list(dict.fromkeys(keys)), unfolded)


def _ranked_rules(findings: list[Finding]) -> list[tuple[str, str]]:
    """Each rule that was tripped, with the severity of its first finding. The worst come first."""
    severities: dict[str, str] = {}
    for finding in findings:
        severities.setdefault(finding.rule, finding.severity)
    ranked = sorted(severities, key=lambda rule: (SEVERITIES.index(severities[rule]), rule))
    return [(rule, severities[rule]) for rule in ranked]
