"""What is kept of a job once it is folded, and the counts over all jobs."""

from collections import Counter
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from mobee_wire import PrivateOffer
from mobee_wire._registry import PROFILES

from .._trade.job import Job, Turn
from .report import JobReport, TurnReport

AWARD_KINDS = frozenset(p.kinds["award"] for p in PROFILES.values() if "award" in p.kinds)
_STAGES = ("offered", "claimed", "awarded", "delivered", "accepted", "settled")


class Shape(NamedTuple):
    state: str
    reached: tuple[bool, ...]  # each of the stages
    legacy: bool
    private: bool
    own: int  # the buyer's events on an award's kind
    naive: int  # everyone's


# Most jobs have one of a few shapes, and so share one object.
_shape = lru_cache(maxsize=1024)(Shape)


class Outcome(NamedTuple):
    """It sorts as the report does: by the offer's time, with orphans last."""

    time: int
    id: str
    summary: JobReport
    shape: Shape


def _turn_report(turn: Turn) -> TurnReport:
    events = (turn.follow_ups, turn.deliveries, turn.accepts, turn.receipts)
    return TurnReport(turn.number, turn.state, turn.deadline, *map(tuple, events))


def outcome(job: Job) -> Outcome:
    summary = JobReport(
        job.id,
        job.profile,
        job.state,
        job.buyer,
        job.seller,
        job.offer.amount if job.offer else None,
        tuple([each.id for each in job.awards]),
        tuple(job.accept_ids),
        tuple([each.id for each in job.ambiguous]),
        tuple(job.findings),
        tuple(map(_turn_report, job.turns)),
        job.opened_task,
    )
    delivered = any(turn.deliveries for turn in job.turns)
    stages = (job.offer, job.claims, job.awarded, delivered, job.accepted, job.state == "settled")
    kinds = [each.event.kind for each in job.messages.values()]
    kinds += [each.kind for each in job.refused.values()]
    shape = _shape(
        job.state,
        tuple(map(bool, stages)),
        legacy=bool(job.ambiguous),
        private=isinstance(job.offer, PrivateOffer),
        own=len(job.awards or job.ambiguous),
        naive=sum(map(AWARD_KINDS.__contains__, kinds)),
    )
    return Outcome(job.offer.created_at if job.offer else 1 << 53, job.id, summary, shape)


class Counts:
    """What the reports for people show besides the totals."""

    def __init__(
        self, outcomes: Iterable[Outcome], unchecked: str | None, cut_short: bool, keyed: bool
    ) -> None:
        self.unchecked = unchecked  # why there was nothing to check, if so
        self.cut_short = cut_short  # whether a relay's history may be missing
        self.states: Counter[str] = Counter()
        self.funnel: Counter[str] = Counter()
        # Each event on an award's kind, by what it turned out to be.
        self.award_events: Counter[str] = Counter()
        self.legacy = 0
        self.unopened = 0  # private jobs, if no key was given to open them
        for shape, jobs in Counter(each.shape for each in outcomes).items():
            self.states[shape.state] += jobs
            for stage, reached in zip(_STAGES, shape.reached, strict=True):
                self.funnel[stage] += jobs * reached
            self.legacy += jobs * shape.legacy
            if shape.private and not keyed:
                self.unopened += jobs
            surplus = "ambiguous" if shape.legacy else "repeated"
            self.award_events["first"] += jobs * bool(shape.own)
            self.award_events[surplus] += jobs * max(shape.own - 1, 0)
            self.award_events["void"] += jobs * (shape.naive - shape.own)
