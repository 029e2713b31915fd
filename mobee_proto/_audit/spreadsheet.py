"""`audit --format csv`: a row for each job, or for each party."""

import csv
import re
from collections.abc import Iterable, Iterator
from io import StringIO

import msgspec

from .._output.dates import date
from .._output.prose import prose
from .._text import shorten
from .parties import PartyRow
from .report import JobReport, JobTimes, Report

_JOB_COLUMNS = (
    *("id", "profile", "state", "buyer", "seller", "amount"),
    *("turns", "last_turn_state", "settled_turns", "settled_sats"),
    *(f"{step}_utc" for step in JobTimes.__struct_fields__),
    *("errors", "warnings", "rules", "task"),
)
_MAX_CELL_LENGTH = 16_000  # Excel's limit is 32,767, and an emoji counts as two.
# The place before a formula. A spreadsheet that is set to split at semicolons or tabs does not see
# our quotes, so a cell can also start after one of those, or after a line break.
_BEFORE_FORMULA = re.compile(r"(?:^|(?<=[;\t\n]))(?=[^\S\t\n]*\"*[=+\-@\uff1d\uff0b\uff0d\uff20])")


def job_lines(report: Report) -> Iterator[str]:
    return _lines(_JOB_COLUMNS, map(_job_row, report.jobs))


def party_lines(rows: list[PartyRow]) -> Iterator[str]:
    return _lines(PartyRow.__struct_fields__, map(msgspec.structs.astuple, rows))


def _job_row(job: JobReport) -> list[object]:
    severities = [found.severity for found in job.findings]
    times = msgspec.structs.astuple(job.times)
    return [
        *(job.id, job.profile, job.state, job.buyer, job.seller, job.amount),
        len(job.turns),
        job.turns[-1].state,
        sum(1 for turn in job.turns if turn.receipts),
        job.settled_sats,
        *(None if time is None else date(time) for time in times),
        severities.count("error"),
        severities.count("warning"),
        " ".join(dict.fromkeys(found.rule for found in job.findings)),
        _as_text(job.task or ""),
    ]


def _as_text(text: str) -> str:
    """An event's text as a cell that no spreadsheet takes for a formula."""
    cell = _BEFORE_FORMULA.sub("'", prose(shorten(text, _MAX_CELL_LENGTH)))
    if cell.startswith(("\t", "\n")):  # Some spreadsheets drop these, and look at what follows.
        cell = f"'{cell}"
    return shorten(cell, _MAX_CELL_LENGTH)


def _lines(header: Iterable[str], rows: Iterable[Iterable[object]]) -> Iterator[str]:
    yield ",".join(header)
    for row in rows:
        line = StringIO()
        csv.writer(line, lineterminator="\n").writerow(row)
        yield line.getvalue().removesuffix("\n")
