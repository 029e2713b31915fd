"""A job as the report and the service's page both show it. `cards.html` lays it out."""

from typing import NamedTuple

from .._findings import Finding
from .._text import shorten
from .._trade import Job
from .timeline import Step, parties_first, steps, task_of

_MAX_SEARCHED_LENGTH = 2000
_MAX_HEADLINE_LENGTH = 120
# The filter finds an id or a key by this many of its digits. page.js has the same number.
_SEARCHED_DIGITS = 16


class JobCard(NamedTuple):
    """One job: a line of summary, and details that fold away under it."""

    job: Job
    task: str | None
    timeline: list[Step]
    findings: list[Finding]
    turn_of: dict[str, int | None]  # by event id, in a session
    unfolded: bool

    @property
    def headline(self) -> str:
        """The start of the task, on one line."""
        words = (self.task or "").split(maxsplit=_MAX_HEADLINE_LENGTH)
        return shorten(" ".join(words), _MAX_HEADLINE_LENGTH)

    @property
    def level(self) -> str:
        """The severity of the worst finding, or "ok"."""
        return self.job.findings[0].severity if self.job.findings else "ok"

    def search_text(self) -> str:
        """The words by which the report's filter finds the job, on one line."""
        words = [self.job.id, self.job.state, self.job.profile]
        words += [found.rule for found in self.findings]
        for step in self.timeline:
            words += [step.entry.id[:_SEARCHED_DIGITS], step.entry.author[:_SEARCHED_DIGITS]]
            words += f"{step.detail} {(step.text or '')[:_MAX_SEARCHED_LENGTH]}".lower().split()
        words += [seller[:_SEARCHED_DIGITS] for seller in self.job.sellers]
        return " ".join(dict.fromkeys(words))


def card_of(job: Job, unfolded: bool) -> JobCard:
    turn_of: dict[str, int | None] = {}
    if len(job.turns) > 1:
        for turn in job.turns:
            ids = turn.deliveries + turn.failures + turn.accepts + turn.receipts
            turn_of |= dict.fromkeys(ids, turn.number)
    return JobCard(job, task_of(job), steps(job), parties_first(job), turn_of, unfolded)
