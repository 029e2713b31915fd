"""The audit's result. Its fields are the keys of `audit --format json`."""

from collections.abc import Iterator, Mapping
from typing import Any

import msgspec

from mobee_wire._states import State

from .._batches import batches
from .._findings import Finding

_ENTRIES_IN_PIECE = 100


class Totals(msgspec.Struct, frozen=True):
    """The totals of an audit.

    `events` and `rejected` count distinct inputs. The rest are floors, as events may be missing.
    `settled_sats` adds up every settled turn, and the others count jobs. `unread` counts the jobs
    on a wire that the audit does not know, which were not judged.
    """

    events: int
    rejected: int
    jobs: int
    awarded: int
    accepted: int
    settled: int
    settled_sats: int
    unread: int = 0


class TurnReport(msgspec.Struct, frozen=True, gc=False):
    """One turn of a job, with the ids of the events that count for it.

    Turn 1 is the job itself. `number` and `deadline` are None if lost events hide them.
    """

    number: int | None
    state: State
    deadline: int | None
    follow_ups: tuple[str, ...]
    results: tuple[str, ...]
    accepts: tuple[str, ...]
    receipts: tuple[str, ...]


class JobTimes(msgspec.Struct, frozen=True, gc=False):
    """When a job's first turn reached each step, in Unix seconds, as its events state it.

    A time is None if no event that counts shows the step. `claimed` is that of the chosen claim.
    """

    offered: int | None = None
    deadline: int | None = None
    claimed: int | None = None
    awarded: int | None = None
    delivered: int | None = None
    failed: int | None = None
    accepted: int | None = None
    settled: int | None = None


class TimelineEntry(msgspec.Struct, frozen=True, gc=False):
    """One event of a job. `role` is what its author is to the job.

    A `void` event counts for nothing. `message` is None for an invalid event of no known form.
    """

    id: str
    created_at: int
    message: str | None
    author: str
    role: str
    void: bool


NO_TIMES = JobTimes()


class JobReport(msgspec.Struct, frozen=True, gc=False, omit_defaults=True):
    """One job. People are public keys, and events are ids.

    `task` is None for an orphan, and for a private task that no recipient's key has opened.
    """

    id: str
    profile: str
    state: State
    buyer: str | None
    seller: str | None
    amount: int | None
    awards: tuple[str, ...]
    accepts: tuple[str, ...]
    ambiguous: tuple[str, ...]
    findings: tuple[Finding, ...]
    turns: tuple[TurnReport, ...] = ()
    task: str | None = None
    times: JobTimes = NO_TIMES
    timeline: tuple[TimelineEntry, ...] = ()

    @property
    def settled_sats(self) -> int:
        """What the job's receipts declare: its price, once for each settled turn."""
        return (self.amount or 0) * sum(1 for turn in self.turns if turn.receipts)


class Report(msgspec.Struct, frozen=True):
    """What an audit found.

    `findings` has only those that belong to no job, and `all_findings()` gives every one.
    """

    complete: bool
    totals: Totals
    jobs: tuple[JobReport, ...]
    findings: tuple[Finding, ...]

    def all_findings(self) -> Iterator[Finding]:
        """The findings of each job, and then those that belong to no job."""
        for job in self.jobs:
            yield from job.findings
        yield from self.findings

    @property
    def ok(self) -> bool:
        """Whether there was a valid event to check, all was read, and no finding is an error."""
        if not self.totals.events or not self.complete:
            return False
        return all(finding.severity != "error" for finding in self.all_findings())

    def as_dict(self) -> dict[str, Any]:
        """What `audit --format json` prints, parsed."""
        document: dict[str, Any] = msgspec.json.decode(msgspec.json.encode(self))
        return document


def json_pieces(report: Report, more: Mapping[str, object]) -> Iterator[bytes]:
    """The report's JSON with further keys. It comes in pieces, as the whole may be very long."""
    encode = msgspec.json.encode
    head = encode({"complete": report.complete, "totals": report.totals, **more})
    yield head.removesuffix(b"}") + b',"jobs":['
    for number, job in enumerate(report.jobs):
        # The timeline is the job's last key, and that of a long session is itself in pieces.
        yield b"," if number else b""
        yield encode(msgspec.structs.replace(job, timeline=())).removesuffix(b"}")
        yield b',"timeline":['
        for index, entries in enumerate(batches(list(job.timeline), _ENTRIES_IN_PIECE)):
            yield b"," if index else b""
            yield encode(entries)[1:-1]
        yield b"]}"
    yield b'],"findings":' + encode(report.findings) + b"}"
