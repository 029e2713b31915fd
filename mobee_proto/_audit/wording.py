"""What the text report and the page both say."""

from collections import Counter
from collections.abc import Iterable
from typing import NamedTuple

from .._catalogue import SEVERITIES
from .._findings import Finding
from .._output.dates import duration
from .._text import count, either
from .outcomes import AWARD_KINDS, Counts
from .parties import Parties, PartyRow, Role
from .report import JobReport, Report

AWARD_KIND = f"kind {either(map(str, sorted(AWARD_KINDS)))}"
PARTY_NOTE = (
    "Counts are of jobs, and a self-trade is in no other column. Times are medians: from the offer "
    "to the award, from the award or a follow-up to its delivery, and from that to its receipt."
)
# The heading of each column of a table of parties, by the field that it shows.
_HEADINGS = {
    "settled_sats": "sats",
    "jobs": "jobs",
    "wins": "wins",
    "deliveries": "deliveries",
    "failures": "failures",
    "refusals": "refusals",
    "rejected": "rejected",
    "overdue": "overdue",
    "settled": "settled",
    "self_trades": "self-trades",
    "median_seconds_to_award": "to award",
    "median_seconds_to_deliver": "to deliver",
    "median_seconds_to_settle": "to settle",
}


class PartyTable(NamedTuple):
    """The figures by seller or by buyer, as people read them. Each row is a key and its cells."""

    headings: list[str]
    rows: list[tuple[str, list[str]]]


def party_table(parties: Parties, role: Role) -> PartyTable:
    headings = _HEADINGS if role == "seller" else _HEADINGS | {"wins": "awarded"}
    rows = [(row.pubkey, [_cell(row, field) for field in headings]) for row in parties.rows(role)]
    return PartyTable(list(headings.values()), rows)


def _cell(row: PartyRow, field: str) -> str:
    value = getattr(row, field)
    return duration(value) if field.startswith("median") else f"{value:,}"


def worst(job: JobReport) -> int:
    """The place in `SEVERITIES` of the job's worst finding, or one past them if it has none."""
    if not job.findings:
        return len(SEVERITIES)
    return SEVERITIES.index(job.findings[0].severity)  # They come worst first.


def verdict(report: Report, counts: Counts) -> tuple[str, str]:
    """The verdict's level and words."""
    shortfall = None
    if report.totals.unread:
        shortfall = f"Not all was read: {unread_jobs(report)}"
    elif counts.unchecked:
        shortfall = f"Nothing was checked: {counts.unchecked}"
    elif counts.cut_short:
        shortfall = "Not all was read: a relay's history was cut short"
    elif not report.totals.events:
        shortfall = "No job was checked: every input was rejected"
    return verdict_on(report.all_findings(), shortfall)


def verdict_on(findings: Iterable[Finding], shortfall: str | None) -> tuple[str, str]:
    """The level and the words for these findings. `shortfall` says what was left unchecked.

    What was not read is never called free of errors (OBS-7).
    """
    found: Counter[str] = Counter(finding.severity for finding in findings)
    words = [count(found[severity], severity) for severity in SEVERITIES if found[severity]]
    if shortfall:
        words.insert(0, shortfall)
    elif not found["error"]:
        words.insert(0, "No error found")

    if found["error"]:
        return "error", ", ".join(words)
    if found["warning"] or shortfall:
        return "warning", ", ".join(words)
    return "ok", ", ".join(words)


def unread_jobs(report: Report) -> str:
    return f"{count(report.totals.unread, 'job')} unread, on a wire that this audit does not know"


def caveats(report: Report, counts: Counts) -> list[str]:
    """The sentences that say what the counts cannot show (AWD-5, OBS-6)."""
    sentences = []
    if counts.filters:
        sentences.append(f"Only the jobs selected by {counts.filters} were checked.")
    if counts.cut_short:
        sentences.append("A relay's history was read incompletely, so any count may be too low.")
    if counts.unopened:
        sentences.append(
            f"The text of {count(counts.unopened, 'private job')} was not checked. To open it, "
            "give the key of a party or of the service with --key-file."
        )
    if counts.legacy:
        sentences.append(
            f"{count(counts.legacy, 'awarded job')} may be on the legacy wire, where an award and "
            "an accept are the same bytes. A duplicate award cannot be ruled out there."
        )
    return [*sentences, "Settled totals are a floor: a job can be paid with no receipt."]
