"""What the text report and the page both say."""

from collections import Counter

from .._catalogue import SEVERITIES
from .._text import count, either
from .outcomes import AWARD_KINDS, Counts
from .report import JobReport, Report

AWARD_KIND = f"kind {either(map(str, sorted(AWARD_KINDS)))}"


def worst(job: JobReport) -> int:
    """The place in `SEVERITIES` of the job's worst finding, or one past them if it has none."""
    if not job.findings:
        return len(SEVERITIES)
    return SEVERITIES.index(job.findings[0].severity)  # They come worst first.


def verdict(report: Report, counts: Counts) -> tuple[str, str]:
    """The verdict's level and words. What was not read is never called free of errors (OBS-7)."""
    found: Counter[str] = Counter(finding.severity for finding in report.all_findings())
    words = [count(found[severity], severity) for severity in SEVERITIES if found[severity]]
    if report.totals.unread:
        words.insert(0, f"Not all was read: {unread_jobs(report)}")
    elif counts.unchecked:
        words.insert(0, f"Nothing was checked: {counts.unchecked}")
    elif counts.cut_short:
        words.insert(0, "Not all was read: a relay's history was cut short")
    elif not found["error"]:
        words.insert(0, "No error found")

    if found["error"]:
        return "error", ", ".join(words)
    if found["warning"] or counts.unchecked:
        return "warning", ", ".join(words)
    return "ok", ", ".join(words)


def unread_jobs(report: Report) -> str:
    return f"{count(report.totals.unread, 'job')} unread, on a wire that this audit does not know"


def caveats(report: Report, counts: Counts) -> list[str]:
    """The sentences that say what the counts cannot show (AWD-5, OBS-6)."""
    sentences = []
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
