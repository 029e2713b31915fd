"""The audit's result. Its fields are the keys of `audit --format json`."""

from collections.abc import Iterator
from typing import Any

import msgspec

from .._trade.states import State
from .._wire.findings import Finding


class Totals(msgspec.Struct, frozen=True):
    """`events` and `rejected` count distinct inputs. The rest count jobs, and are floors.

    `unread` counts the jobs on a wire that the audit does not know, which were not judged.
    """

    events: int
    rejected: int
    jobs: int
    awarded: int
    accepted: int
    settled: int
    settled_sats: int
    unread: int = 0


class JobReport(msgspec.Struct, frozen=True, gc=False):
    """One job. People are public keys, and events are ids."""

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


class Report(msgspec.Struct, frozen=True):
    """`findings` holds those that belong to no job. `all_findings()` gives every one."""

    complete: bool
    totals: Totals
    jobs: tuple[JobReport, ...]
    findings: tuple[Finding, ...]

    def all_findings(self) -> Iterator[Finding]:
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
