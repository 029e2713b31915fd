"""`audit --follow`: each finding once, as it arises, and each change of a job's state."""

from collections.abc import Hashable, Iterator
from heapq import heappop, heappush

from mobee_wire._states import START

from .._findings import Finding, finding
from .._output.terminal import Style
from .._trade import Job
from .._wire.envelope import compact
from .auditor import Auditor
from .standings import Standing, standings_since
from .text import change_line, finding_lines, title

# Events overtake one another, so on a live stream these rules would mostly be noise.
_TRANSIENT_RULES = ("job.gap", "job.orphan", "content.unopened")
# The states that a job leaves when its deadline comes.
_WAITING_STATES = ("open", "awarded")


def _identity(found: Finding) -> Hashable:
    """What makes a finding the same one. A list of events grows with each repeat of the fault."""
    if len(found.events) > 1:
        return found.rule, found.severity, found.events[:2]
    return found


class Follower:
    """Turns an auditor's changes into lines of output, and remembers what it has printed."""

    def __init__(self, auditor: Auditor, style: Style | None) -> None:
        """With no style, each finding and each change is a line of JSON."""
        self._auditor = auditor
        self._style = style
        self._printed: set[Hashable] = set()
        self._relay_gaps: set[Finding] = set()
        self._loose_input_count: int | None = None
        self._standings: dict[str, Standing] = {}
        self._deadlines: list[tuple[int, str]] = []  # a heap, with the id of each waiting job
        self._is_history = True
        auditor.track_changes()

    def news(self, now: int) -> Iterator[str]:
        """The lines for what has happened since the last call. The first call is for history."""
        auditor = self._auditor
        changed_ids = dict.fromkeys(auditor.changed_job_ids())
        auditor.clear_changes()
        while self._deadlines and self._deadlines[0][0] <= now:
            changed_ids[heappop(self._deadlines)[1]] = None
        for job in auditor.selected_jobs(changed_ids, now):
            yield from self._job_news(job, now)
        self._is_history = False

        relay_gaps = set(auditor.relay_gaps())
        loose_input_count = auditor.loose_input_count()
        if relay_gaps != self._relay_gaps or loose_input_count != self._loose_input_count:
            # A gap that has closed is forgotten, so that a relay which fails again is news again.
            self._printed -= {_identity(gap) for gap in self._relay_gaps - relay_gaps}
            self._relay_gaps = relay_gaps
            self._loose_input_count = loose_input_count
            yield from self._new_lines(None, auditor.loose_findings())

    def _job_news(self, job: Job, now: int) -> Iterator[str]:
        present = Standing.of(job)
        if self._is_selected(present):
            yield from self._new_lines(job, job.findings)
        if job.state == START:  # An orphan's offer may be just behind.
            return
        before = self._standings.get(job.id)
        self._standings[job.id] = present
        deadline = job.turns[-1].deadline
        is_waiting = present.turn_state in _WAITING_STATES
        if is_waiting and deadline is not None:
            heappush(self._deadlines, (deadline, job.id))

        if self._is_history:
            # History is no change. A person is told only of the jobs that are still under way.
            if self._style and is_waiting and self._is_selected(present):
                yield change_line(job, present, now, self._style)
            return
        for standing in standings_since(before, job):
            if self._is_selected(standing):
                if self._style:
                    yield change_line(job, standing, now, self._style)
                else:
                    yield _change_json(job, before, standing, now)
            before = standing

    def _is_selected(self, standing: Standing) -> bool:
        takes_state = self._auditor.selection.takes_state
        return takes_state(standing.state) or takes_state(standing.turn_state)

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


def _change_json(job: Job, before: Standing | None, standing: Standing, now: int) -> str:
    """A change as a line of JSON. Programs expect a finding in each line, so it has a note."""
    line = {
        "job": job.id,
        **standing._asdict(),
        "previous": before.state if before else None,
        "time": now,
        "buyer": job.buyer,
        "seller": standing.seller_of(job),
        "amount": job.offer.amount if job.offer else None,
        "finding": finding("job.state", f"The job is now {standing.words}", events=[job.id]),
    }
    return compact(line).decode()
