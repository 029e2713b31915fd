"""The box that heads the report and the service's page. `banner.html` lays it out."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from .._findings import Finding
from .._text import count
from .outcomes import Counts
from .report import Report
from .timeline import short
from .wording import unread_jobs

UNKNOWN_KIND = "kind.unchecked"


class Place(NamedTuple):
    """A part of a page that shows findings."""

    anchor: str
    name: str
    findings: Sequence[Finding]


def job_place(job_id: str, findings: Sequence[Finding]) -> Place:
    return Place(f"job-{job_id}", f"job {short(job_id)}", findings)


class Link(NamedTuple):
    anchor: str
    words: str


class Banner(NamedTuple):
    """The verdict, what it is about, what it does not cover, and the way to the first fault."""

    level: str
    verdict: str
    summary: str
    unchecked: Sequence[str] = ()
    first_fault: Link | None = None


def banner_of(
    report: Report, counts: Counts, verdict: tuple[str, str], summary: str, places: list[Place]
) -> Banner:
    """`verdict` is a level and its words. `places` are in the order of the page."""
    level, words = verdict
    gaps = list(_gaps(report, counts))
    if level == "ok" and gaps:
        level = "note"  # Green would say that no fault hides in a gap (OBS-7, AWD-5).
    return Banner(level, words, summary, [*gaps, *_out_of_sight(counts)], _first_fault(places))


def _gaps(report: Report, counts: Counts) -> Iterator[str]:
    """Where these events may have a fault that could not be judged."""
    if counts.filters:
        yield f"the jobs that these options leave out: {counts.filters}"
    if counts.cut_short:
        yield "the rest of a relay's history, so any count may be too low"
    if report.totals.unread:
        yield unread_jobs(report)
    unknown = sum(1 for found in report.findings if found.rule == UNKNOWN_KIND)
    if unknown:
        yield f"{count(unknown, 'event')} in the market's name, of a kind that no profile has"
    if counts.states["orphan"]:
        orphans = count(counts.states["orphan"], "job")
        yield f"the rules across events, in {orphans} with no valid offer"
    if counts.legacy:
        legacy = count(counts.legacy, "job")
        yield (
            f"the number of awards in {legacy} that may be on the legacy wire: there an award and "
            "an accept are the same bytes, so a duplicate award cannot be ruled out"
        )


def _out_of_sight(counts: Counts) -> Iterator[str]:
    """What public events never show."""
    if counts.unopened:
        private = count(counts.unopened, "private job")
        yield f"the text of {private}, which opens only to audit --key-file with a recipient's key"
    if counts.funnel["offered"]:
        yield "whether the work is good or money moved, as no git remote and no mint is asked"


def _first_fault(places: list[Place]) -> Link | None:
    """The link to the first error or, if there is none, to the first warning."""
    for severity in ("error", "warning"):
        for place in places:
            for found in place.findings:
                if found.severity == severity:
                    words = f"Go to the first {severity}: {found.rule} ({place.name})"
                    return Link(place.anchor, words)
    return None
