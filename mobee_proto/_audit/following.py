"""`audit --follow`: each finding once, as it arises."""

from collections.abc import Iterator

from .._findings import Finding
from .._output.terminal import Style
from .._trade import Job
from .._wire.envelope import compact
from .auditor import Auditor
from .text import finding_lines, title

# Events overtake one another, so on a live stream these would mostly be noise.
_PASSING = ("job.gap", "job.orphan", "content.unopened")


def _identity(each: Finding) -> object:
    """A finding that lists events grows with each repeat, and is still the same finding."""
    return (each.rule, each.severity, each.events[:2]) if each.events[1:] else each


class Follower:
    def __init__(self, auditor: Auditor, style: Style | None) -> None:
        """With no style, each finding is a line of JSON."""
        self._auditor, self._style = auditor, style
        self._told: set[object] = set()
        self._gaps: set[Finding] = set()
        self._loose: object = None
        auditor.touched = set(auditor.job_ids())

    def news(self, now: int) -> Iterator[str]:
        auditor = self._auditor
        touched, auditor.touched = auditor.touched or set(), set()
        for job in (auditor.job(job_id, now) for job_id in sorted(touched)):
            if auditor.selection.selects(job.id, job.events()):
                yield from self._tell(job, job.findings)
        if (mark := (auditor.loose_inputs, auditor.gaps)) != self._loose:
            self._loose = mark
            # A relay that comes back and fails again is news again.
            self._told -= set(map(_identity, self._gaps - {*auditor.gaps}))
            self._gaps = {*auditor.gaps}
            yield from self._tell(None, auditor.loose_findings())

    def _tell(self, job: Job | None, findings: list[Finding]) -> Iterator[str]:
        fresh = [f for f in findings if _identity(f) not in self._told and f.rule not in _PASSING]
        self._told.update(map(_identity, fresh))
        if fresh and job and self._style:
            yield self._style.paint(title(job), bold=True)
        for each in fresh:
            if self._style:
                yield from finding_lines(each, self._style)
            else:
                yield compact({"job": job and job.id, "finding": each}).decode()
