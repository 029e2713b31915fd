"""What the POST routes compute, apart from HTTP, so that a thread or a process can run it."""

import json
import time
from collections.abc import Iterator, Sequence
from contextlib import closing

from .._audit.auditor import Auditor
from .._findings import Finding
from .._input.inputs import STDIN, split
from .._input.records import Record
from .._input.streams import CHUNK, GZIP_MAGIC, Unreadable
from .._output.base import Row
from .._process import ignore_ctrl_c
from .._wire.checker import checker
from .._wire.envelope import MAX_BYTES, compact

VALIDATE_BYTES = MAX_BYTES
AUDIT_BYTES = 32 << 20
AUDIT_EVENTS = 100_000
USE_THE_COMMAND = "The command mobee-proto audit takes a file of any size."


class HttpProblem(Exception):
    """A refusal, which the service answers in the form of RFC 9457."""

    def __init__(self, status: int, detail: str) -> None:
        # With both as its arguments, it can be pickled back from a worker process.
        super().__init__(status, detail)
        self.status = status
        self.detail = detail


def validate_json(body: bytes, profile: str | None, strict: bool) -> bytes:
    """The answer of `/v1/validate`."""
    checked = checker(profile, strict).check(body)
    _refuse_if_not_json(body, checked.findings, "For several events, use /v1/audit.")
    return compact(Row.of(STDIN, 1, checked))


def audit_json(body: bytes, profile: str | None, now: int | None) -> bytes:
    """The answer of `/v1/audit`."""
    with closing(Auditor(profile)) as auditor:
        for records in record_batches(body, AUDIT_EVENTS):
            auditor.add_records(records)
        report, _ = auditor.report(int(time.time()) if now is None else now, by_party=False)
    if not report.totals.events:
        _refuse_if_not_json(body, report.findings)
    return compact(report)


def audit_json_in_worker(body: bytes, profile: str | None, now: int | None) -> bytes:
    """`audit_json`, for a worker process to run."""
    ignore_ctrl_c()
    return audit_json(body, profile, now)


def record_batches(body: bytes, max_events: int) -> Iterator[list[Record]]:
    """The events of a body in batches, in any of the layouts that `validate` reads."""
    if body.startswith(GZIP_MAGIC):
        raise HttpProblem(415, "The body is gzip, whose size has no bound. Send it uncompressed.")
    chunks = (body[start : start + CHUNK] for start in range(0, len(body), CHUNK))
    seen = 0
    try:
        for records in split(chunks):
            seen += len(records)
            if seen > max_events:
                raise HttpProblem(413, f"There are over {max_events:,} events. {USE_THE_COMMAND}")
            yield records
    except Unreadable as error:
        archive = str(error).partition(":")[0]  # The rest suggests gzip, which only files may be.
        raise HttpProblem(415, f"The body cannot be read: {archive}. Send it unpacked.") from None


def _refuse_if_not_json(body: bytes, findings: Sequence[Finding], if_several: str = "") -> None:
    """A body that is not JSON is a bad request. JSON that is no good event gets a verdict.

    `if_several` is added to the refusal of a body in which more follows a whole JSON value.
    """
    if findings and all(finding.rule == "event.json" for finding in findings):
        # That rule also covers JSON that no event may hold, such as a lone surrogate.
        try:
            json.loads(body)
        except (ValueError, RecursionError) as error:
            detail = findings[0].message
            if if_several and str(error).startswith("Extra data"):
                detail += f" {if_several}"
            raise HttpProblem(400, detail) from None
