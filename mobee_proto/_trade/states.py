"""The fold's last stage: the state of a job and of each turn, by schemas/trade/states.json.

Events come in any order, so a state is never kept and advanced (JOB-14). The facts are gathered
from all the events that count, and the table is walked from the start: at each state, the first
row whose fact is true leads to the next.
"""

from collections.abc import Iterable, Mapping
from itertools import chain

import msgspec

from mobee_wire._states import START, TRANSITIONS, Fact, State

from .accepts import Accepts
from .job import Turn
from .turns import FIRST_TURN, IdsByTurn, Session, TurnKey


class Progress(msgspec.Struct, frozen=True, kw_only=True):
    """All that the earlier stages found to count, from which the states follow."""

    awarded: bool
    deliveries: IdsByTurn
    failures: IdsByTurn
    accepts: Accepts
    receipts: IdsByTurn
    rejected_results: IdsByTurn


def job_state(progress: Progress, is_due: bool) -> State:
    """The state of the whole job, which is as far as the furthest of its turns (SES-4)."""
    deliveries = set(chain.from_iterable(progress.deliveries.values()))
    rejected = set(chain.from_iterable(progress.rejected_results.values()))
    return _state_of(
        {
            "offer": True,
            "choice": progress.awarded,
            "delivery": bool(deliveries),
            "reject": _all_rejected(deliveries, rejected),
            "accept": progress.accepts.any_counts,
            "receipt": bool(progress.receipts),
            "failure": bool(progress.failures),
            "deadline": is_due,
        }
    )


def turns_of(session: Session, progress: Progress, now: int) -> list[Turn]:
    """Every turn that an event shows: those with a number in order, and then the others."""
    keys = dict.fromkeys(
        [
            FIRST_TURN,
            *session.follow_ups,
            *progress.deliveries,
            *progress.failures,
            *progress.accepts.by_turn,
            *progress.receipts,
            *progress.rejected_results,
        ]
    )
    numbers = sorted(key for key in keys if isinstance(key, int))
    unnumbered = [key for key in keys if isinstance(key, str)]
    in_order: list[TurnKey] = [*numbers, *unnumbered]
    return [_turn(key, session, progress, now) for key in in_order]


def _turn(key: TurnKey, session: Session, progress: Progress, now: int) -> Turn:
    deadline = session.deadlines.get(key)
    deliveries = tuple(progress.deliveries.get(key, ()))
    accepts = tuple(progress.accepts.by_turn.get(key, ()))
    failures = tuple(progress.failures.get(key, ()))
    receipts = tuple(progress.receipts.get(key, ()))
    rejected_results = tuple(progress.rejected_results.get(key, ()))
    state = _state_of(
        {
            "offer": True,
            "choice": progress.awarded,
            "delivery": bool(deliveries),
            "reject": _all_rejected(deliveries, set(rejected_results)),
            "accept": bool(accepts),
            "receipt": bool(receipts),
            "failure": bool(failures),
            "deadline": deadline is not None and now >= deadline,
        }
    )
    return Turn(
        number=key if isinstance(key, int) else None,
        deadline=deadline,
        state=state,
        follow_ups=tuple(session.follow_ups.get(key, ())),
        deliveries=deliveries,
        accepts=accepts,
        failures=failures,
        receipts=receipts,
        rejected_results=rejected_results,
    )


def _all_rejected(delivery_ids: Iterable[str], rejected_ids: set[str]) -> bool:
    """Whether there is a reject, and no delivery is without one."""
    return bool(rejected_ids) and rejected_ids.issuperset(delivery_ids)


def _state_of(facts: Mapping[Fact, bool]) -> State:
    state = START
    # One pass is enough, as every row into a state stands before the rows out of it.
    for source, fact, target in TRANSITIONS:
        if source == state and facts[fact]:
            state = target
    return state
