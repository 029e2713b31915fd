"""What is kept of a job once it is folded, and the counts over all jobs."""

from collections import Counter
from collections.abc import Sequence
from functools import lru_cache
from sys import intern
from typing import NamedTuple

from mobee_wire import PrivateOffer
from mobee_wire._registry import PROFILES
from mobee_wire._states import State

from .._trade.job import Job, Turn
from .parties import Parties
from .report import NO_TIMES, JobReport, TurnReport
from .timeline import task_of, timeline_of
from .times import times_of

AWARD_KINDS = frozenset(
    profile.kinds["award"] for profile in PROFILES.values() if "award" in profile.kinds
)
# Later than any event's time, so that orphans sort last.
_NO_OFFER_TIME = 1 << 53


class _CountedFacts(NamedTuple):
    """What `Counts` needs to know of one job."""

    state: State
    offered: bool
    claimed: bool
    awarded: bool
    delivered: bool
    accepted: bool
    legacy: bool
    private: bool
    opened: bool  # whether a key opened its task
    buyers_award_events: int  # on an award's kind
    void_award_events: int  # on an award's kind, but invalid, void or of an orphan


# Most jobs have the same facts as many others, and so share one object.
_shared_facts = lru_cache(maxsize=1024)(_CountedFacts)


class JobOutcome(NamedTuple):
    """What is kept of one job. These sort as the report does: by the offer's time, then id."""

    time: int
    id: str
    report: JobReport
    facts: _CountedFacts


def outcome_of(job: Job, brief: bool) -> JobOutcome:
    """With `brief`, the job's report lacks its times, its timeline and a public task."""
    report = JobReport(
        id=job.id,
        profile=job.profile,
        state=job.state,
        buyer=job.buyer and intern(job.buyer),
        seller=job.seller and intern(job.seller),
        amount=job.offer.amount if job.offer else None,
        awards=tuple([award.id for award in job.awards]),
        accepts=tuple(job.accept_ids),
        ambiguous=tuple([message.id for message in job.ambiguous]),
        findings=tuple(job.findings),
        turns=tuple(map(_turn_report, job.turns)),
        task=job.opened_task if brief else task_of(job),
        times=NO_TIMES if brief else times_of(job),
        timeline=() if brief else timeline_of(job),
    )
    uncounted = job.read(job.void if job.offer else job.messages)
    kinds = [message.event.kind for message in uncounted]
    kinds += [event.kind for event in job.invalid.values()]
    facts = _shared_facts(
        state=job.state,
        offered=job.offer is not None,
        claimed=bool(job.claims),
        awarded=job.awarded,
        delivered=any(turn.deliveries for turn in job.turns),
        accepted=job.accepted,
        legacy=bool(job.ambiguous),
        private=isinstance(job.offer, PrivateOffer),
        opened=job.opened_task is not None,
        buyers_award_events=len(job.awards or job.ambiguous),
        void_award_events=len([kind for kind in kinds if kind in AWARD_KINDS]),
    )
    time = job.offer.created_at if job.offer else _NO_OFFER_TIME
    return JobOutcome(time, job.id, report, facts)


def _turn_report(turn: Turn) -> TurnReport:
    return TurnReport(
        number=turn.number,
        state=turn.state,
        deadline=turn.deadline,
        follow_ups=turn.follow_ups,
        results=turn.deliveries,
        accepts=turn.accepts,
        receipts=turn.receipts,
    )


class Counts:
    """What the reports for people show besides the totals."""

    def __init__(
        self,
        outcomes: Sequence[JobOutcome],
        parties: Parties,
        unchecked: str | None,
        cut_short: bool,
        has_key: bool,
        filters: str,
    ) -> None:
        self.parties = parties
        self.unchecked = unchecked  # why there was nothing to check, if so
        self.cut_short = cut_short  # whether a relay's history may be missing
        self.filters = filters  # the options that picked the jobs, if any did
        self.states: Counter[str] = Counter()
        self.funnel: Counter[str] = Counter()  # the jobs that reached each step, in order
        # Each event on an award's kind, by what it turned out to be.
        self.award_events: Counter[str] = Counter()
        self.legacy = 0  # awarded jobs that may be on the legacy wire
        self.unopened = 0  # private jobs, if no key was given to open them
        self.opened_ids = {outcome.id for outcome in outcomes if outcome.facts.opened}
        for facts, jobs in Counter(outcome.facts for outcome in outcomes).items():
            self.states[facts.state] += jobs
            self._count_funnel(facts, jobs)
            self._count_award_events(facts, jobs)
            if facts.legacy:
                self.legacy += jobs
            if facts.private and not has_key:
                self.unopened += jobs

    def _count_funnel(self, facts: _CountedFacts, jobs: int) -> None:
        steps = {
            "offered": facts.offered,
            "claimed": facts.claimed,
            "awarded": facts.awarded,
            "delivered": facts.delivered,
            "accepted": facts.accepted,
            "settled": facts.state == "settled",
        }
        for step, reached in steps.items():
            # A step that no job reached is shown too.
            self.funnel[step] += jobs if reached else 0

    def _count_award_events(self, facts: _CountedFacts, jobs: int) -> None:
        if facts.buyers_award_events:
            self.award_events["first"] += jobs
            surplus = "ambiguous" if facts.legacy else "repeated"
            self.award_events[surplus] += jobs * (facts.buyers_award_events - 1)
        self.award_events["void"] += jobs * facts.void_award_events
