"""Where a job stands, and what it passed through on its way there."""

import math
from collections.abc import Iterator
from typing import NamedTuple, get_args

from mobee_wire._states import State

from .._trade import Job
from .._trade.job import Turn
from .._trade.turns import FIRST_TURN

# The schema lists the states from the least advanced to the most.
_RANKS = {state: rank for rank, state in enumerate(get_args(State))}


class Standing(NamedTuple):
    """A job's state and its last turn's. A session stays settled, so its turn shows the news."""

    state: State
    turn: int | None
    turn_state: State

    @classmethod
    def of(cls, job: Job) -> "Standing":
        if len(job.turns) == 1:
            return cls(job.state, FIRST_TURN, job.state)
        return cls(job.state, job.turns[-1].number, job.turns[-1].state)

    @property
    def words(self) -> str:
        if self.turn == FIRST_TURN:
            return self.state
        return f"{self.state}, with turn {self.turn or '?'} {self.turn_state}"

    def seller_of(self, job: Job) -> str | None:
        """The job's seller, unless the buyer had not yet chosen one."""
        if self.state == "open" or (self.state == "delivered" and not _has_award_event(job)):
            return None
        return job.seller

    def is_before(self, other: "Standing") -> bool:
        """Whether a job comes here first. A turn with no number is after those that have one."""
        if self.turn == other.turn:
            return _RANKS[self.turn_state] < _RANKS[other.turn_state]
        return (self.turn or math.inf) < (other.turn or math.inf)


def _has_award_event(job: Job) -> bool:
    return bool(job.awards or job.ambiguous)


def standings_since(before: Standing | None, job: Job) -> Iterator[Standing]:
    """Each standing that the job has come to since `before`. The last is its present one.

    One poll of a relay can bring a whole trade, and no step of it should go untold.
    """
    present = Standing.of(job)
    for turn in job.turns:
        for state in _states_reached(job, turn):
            job_state = state if turn.number == FIRST_TURN else job.state
            passed = Standing(job_state, turn.number, state)
            if passed.is_before(present) and (before is None or before.is_before(passed)):
                yield passed
    if present != before:
        yield present


def _states_reached(job: Job, turn: Turn) -> Iterator[State]:
    """The steps of a healthy trade that an event shows for this turn, and then the turn's state."""
    is_first = turn.number == FIRST_TURN
    is_shown: dict[State, bool] = {
        "open": is_first,
        "awarded": _has_award_event(job) if is_first else bool(turn.follow_ups),
        "delivered": bool(turn.deliveries),
        "accepted": bool(turn.accepts),
    }
    for state, shown in is_shown.items():
        if shown and _RANKS[state] < _RANKS[turn.state]:
            yield state
    yield turn.state
