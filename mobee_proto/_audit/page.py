"""`audit --format html`: one page that needs nothing from outside.

This module picks and orders what is shown, and `page.html` lays it out. A browser labours over
thousands of jobs, so only the first are plain HTML. The others are compressed in packs, and
`page.js` unpacks those that a filter asks for.
"""

import base64
import zlib
from collections.abc import Callable, Iterator
from hashlib import sha256
from pathlib import Path

from .._batches import batches
from .._catalogue import SEVERITIES
from .._output.html import render_lines
from .._text import count
from .._trade import Job
from .banner import Banner, Place, banner_of, job_place
from .cards import JobCard, card_of
from .chart import OUTCOMES, chart_of
from .outcomes import Counts
from .parties import Role
from .report import JobReport, Report
from .wording import AWARD_KIND, PARTY_NOTE, party_table, verdict, verdict_on, worst

# Past this many jobs the file is too large to pass around. The figures still count every job.
MAX_JOBS = 50_000
_PLAIN_JOBS = 100
_JOBS_IN_PACK = 20
_MAX_UNFOLDED = 10


def html_report(
    report: Report, counts: Counts, job: Callable[[str], Job], now: int, by: Role | None = None
) -> Iterator[str]:
    """The page's lines. `job` gives a job by its id, and is called as the lines are read."""
    script = Path(__file__).with_suffix(".js").read_text(encoding="utf-8")
    listed = sorted(report.jobs, key=_rank)[:MAX_JOBS]
    roles: list[Role] = ["buyer", "seller"] if by == "buyer" else ["seller", "buyer"]
    return render_lines(
        "_audit/page.html",
        script=script,
        script_hash=base64.b64encode(sha256(script.encode()).digest()).decode(),
        banner=_banner(report, counts, listed),
        now=now,
        totals=report.totals,
        funnel=counts.funnel,
        award_events=counts.award_events,
        award_kind=AWARD_KIND,
        chart=chart_of(report.jobs),
        outcomes=OUTCOMES,
        party_tables={role: party_table(counts.parties, role) for role in roles},
        party_note=PARTY_NOTE,
        states=sorted(counts.states),
        listed_jobs=len(listed),
        first_cards=_first_cards(listed[:_PLAIN_JOBS], job),
        packs=_packs(listed[_PLAIN_JOBS:], job),
        compressed=_compressed,
        loose_findings=report.findings,
    )


def _banner(report: Report, counts: Counts, listed: list[JobReport]) -> Banner:
    totals = report.totals
    summary = (
        f"{count(totals.jobs, 'job')} in {count(totals.events, 'valid event')}; "
        f"{count(totals.rejected, 'input')} rejected."
    )
    # The first job has the worst findings of any.
    places = [job_place(job.id, job.findings) for job in listed[:1]]
    places.append(Place("loose", "outside any job", report.findings))
    return banner_of(report, counts, _verdict(report, counts), summary, places)


def _verdict(report: Report, counts: Counts) -> tuple[str, str]:
    was_all_read = report.complete and report.totals.events and not counts.unchecked
    if was_all_read and not report.jobs:
        return verdict_on(report.findings, "No job was checked: no valid event belongs to one")
    return verdict(report, counts)


def _rank(job: JobReport) -> tuple[int, int]:
    """Jobs with the worst findings come first, and then the newest."""
    return worst(job), -(job.times.offered or 0)


def _first_cards(jobs: list[JobReport], job: Callable[[str], Job]) -> list[JobCard]:
    cards = []
    for index, summary in enumerate(jobs):
        needs_attention = worst(summary) <= SEVERITIES.index("warning")
        unfolded = len(jobs) == 1 or (needs_attention and index < _MAX_UNFOLDED)
        cards.append(card_of(job(summary.id), unfolded))
    return cards


def _packs(jobs: list[JobReport], job: Callable[[str], Job]) -> Iterator[list[JobCard]]:
    for pack in batches(jobs, _JOBS_IN_PACK):
        yield [card_of(job(summary.id), unfolded=False) for summary in pack]


def _compressed(html: str) -> str:
    return base64.b64encode(zlib.compress(html.encode())).decode()
