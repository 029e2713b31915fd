"""When a job reached each step, and how long each took, by the times that its events state."""

from collections.abc import Iterator, Sequence

from .._trade import Job
from .._trade.choices import has_award
from .report import JobTimes


def times_of(job: Job) -> JobTimes:
    """The times of the job's first turn. Only events that count give one (OBS-3)."""
    if job.offer is None:
        return JobTimes()
    turn = job.turns[0]
    delivered = _first_time(job, turn.deliveries)
    return JobTimes(
        offered=job.offer.created_at,
        deadline=job.offer.deadline,
        claimed=_claimed(job),
        awarded=_awarded(job, delivered),
        delivered=delivered,
        failed=_first_time(job, turn.failures),
        accepted=_first_time(job, turn.accepts),
        settled=_first_time(job, turn.receipts),
    )


def spans_of(job: Job) -> Iterator[tuple[str, int | None, int | None]]:
    """Each wait in the job: what it was for, its start and its end. A session has one per turn."""
    times = times_of(job)
    yield "award", times.offered, times.awarded
    # On a wire with no award, a seller starts work as it claims.
    yield "deliver", times.awarded if has_award(job.profile) else times.claimed, times.delivered
    yield "settle", times.delivered, times.settled
    for turn in job.turns[1:]:
        if not turn.deliveries:
            continue
        result = next(job.read(turn.deliveries))
        # A turn may be asked for more than once, and the result names the request that it answers.
        if result.follow_up_id in turn.follow_ups:
            yield "deliver", job.messages[result.follow_up_id].created_at, result.created_at
        yield "settle", result.created_at, _first_time(job, turn.receipts)


def _first_time(job: Job, ids: Sequence[str]) -> int | None:
    return job.messages[ids[0]].created_at if ids else None


def _claimed(job: Job) -> int | None:
    for claim in job.claims:
        if claim.id in job.chosen:
            return claim.created_at
    return None


def _awarded(job: Job, delivered: int | None) -> int | None:
    if job.awards:
        return job.awards[0].created_at
    if not job.ambiguous:
        return None
    # A legacy event that follows the delivery is most likely the accept (AWD-5).
    first = job.ambiguous[0].created_at
    return first if delivered is None or first <= delivered else None
