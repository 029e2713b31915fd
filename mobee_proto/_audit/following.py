"""`audit --follow`: each finding once, as it arises."""

from collections.abc import Hashable, Iterator

from .._findings import Finding
from .._output.terminal import Style
from .._trade import Job
from .._wire.envelope import compact
from .auditor import Auditor
from .text import finding_lines, title

# Events overtake one another, so on a live stream these rules would mostly be noise.
_TRANSIENT_RULES = ("job.gap", "job.orphan", "content.unopened")


def _identity(found: Finding) -> Hashable:
    """What makes a finding the same one. A list of events grows with each repeat of the fault."""
    if len(found.events) > 1:
        return found.rule, found.severity, found.events[:2]
    return found


class Follower:
    """Turns an auditor's changes into lines of output, and remembers what it has printed."""

    def __init__(self, auditor: Auditor, style: Style | None) -> None:
        """With no style, each finding is a line of JSON."""
        self._auditor = auditor
        self._style = style
        self._printed: set[Hashable] = set()
        self._relay_gaps: set[Finding] = set()
        self._loose_input_count: int | None = None
        auditor.track_changes()

    def news(self, now: int) -> Iterator[str]:
        """The lines for the findings that have arisen since the last call."""
        auditor = self._auditor
        changed_ids = auditor.changed_job_ids()
        auditor.clear_changes()
        for job in auditor.selected_jobs(changed_ids, now):
            yield from self._new_lines(job, job.findings)

        relay_gaps = set(auditor.relay_gaps())
        loose_input_count = auditor.loose_input_count()
        if relay_gaps != self._relay_gaps or loose_input_count != self._loose_input_count:
            # A gap that has closed is forgotten, so that a relay which fails again is news again.
            self._printed -= {_identity(gap) for gap in self._relay_gaps - relay_gaps}
            self._relay_gaps = relay_gaps
            self._loose_input_count = loose_input_count
            yield from self._new_lines(None, auditor.loose_findings())

    def _new_lines(self, job: Job | None, findings: list[Finding]) -> Iterator[str]:
        new = [
            found
            for found in findings
            if found.rule not in _TRANSIENT_RULES and _identity(found) not in self._printed
        ]
        self._printed.update(map(_identity, new))
        if new and job and self._style:
            yield self._style.paint(title(job), bold=True)
        for found in new:
            if self._style:
                yield from finding_lines(found, self._style)
            else:
                yield compact({"job": job.id if job else None, "finding": found}).decode()
