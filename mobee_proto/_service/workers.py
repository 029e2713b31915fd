"""What the routes compute. A long audit runs in another process, so its errors pickle."""

import json
import signal
import time
from collections.abc import Iterator, Sequence
from contextlib import closing

from .._audit.auditor import Auditor
from .._findings import Finding
from .._input.inputs import STDIN, split
from .._input.records import Record
from .._input.streams import CHUNK
from .._output.base import Row
from .._wire.checker import checker
from .._wire.envelope import MAX_BYTES, compact

VALIDATE_BYTES = MAX_BYTES
AUDIT_BYTES = 32 << 20
AUDIT_EVENTS = 100_000


class Problem(Exception):
    """An answer in the form of RFC 9457."""

    def __init__(self, status: int, detail: str) -> None:
        super().__init__(status, detail)
        self.status, self.detail = status, detail


def _refuse_if_not_json(body: bytes, findings: Sequence[Finding]) -> None:
    """That is a bad request, where JSON that is no good event is a verdict."""
    if findings and all(each.rule == "event.json" for each in findings):
        try:
            json.loads(body)
        except (ValueError, RecursionError):
            raise Problem(400, findings[0].message) from None


def validated(body: bytes, profile: str | None, strict: bool) -> bytes:
    found = checker(profile, strict).check(body)
    _refuse_if_not_json(body, found.findings)
    row = Row(STDIN, 1, found.id, found.profile, found.message, found.valid, found.findings)
    return compact(row)


def records_of(body: bytes, most: int) -> Iterator[list[Record]]:
    if body.startswith(b"\x1f\x8b"):
        raise Problem(415, "The body is gzip, whose size has no bound. Send it uncompressed.")
    seen = 0
    for records in split(body[start : start + CHUNK] for start in range(0, len(body), CHUNK)):
        if (seen := seen + len(records)) > most:
            raise Problem(413, f"There are over {most:,} events. Use the command for so many.")
        yield records


def audited(body: bytes, profile: str | None, now: int | None) -> bytes:
    with closing(Auditor(profile)) as auditor:
        for records in records_of(body, AUDIT_EVENTS):
            auditor.add_records(records)
        report, _ = auditor.report(int(time.time()) if now is None else now)
    if not report.totals.events:
        _refuse_if_not_json(body, report.findings)
    return compact(report)


def audited_apart(body: bytes, profile: str | None, now: int | None) -> bytes:
    # Ctrl-C reaches the whole process group, and the server alone should answer it.
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    return audited(body, profile, now)
