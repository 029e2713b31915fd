"""`--by seller` and `--by buyer`: what each key's jobs came to. docs/audit.md defines each figure.

Every count is of jobs, never of events or turns (OBS-2). The sats and the times are of every turn.
"""

from collections import Counter, defaultdict
from statistics import median
from typing import Literal, TypeGuard

import msgspec

from mobee_wire import Feedback, Message, Result

from .._trade import Job
from .._trade.terms import feedback_class
from .report import JobReport
from .times import spans_of

Role = Literal["seller", "buyer"]


class PartyRow(msgspec.Struct, frozen=True):
    """One key's figures in one role. The fields are the JSON's keys, and the CSV's columns."""

    pubkey: str
    jobs: int = 0
    wins: int = 0
    deliveries: int = 0
    failures: int = 0
    refusals: int = 0
    rejected: int = 0
    overdue: int = 0
    settled: int = 0
    settled_sats: int = 0
    self_trades: int = 0
    self_trade_sats: int = 0
    median_seconds_to_award: float | None = None
    median_seconds_to_deliver: float | None = None
    median_seconds_to_settle: float | None = None


class _Tally:
    """One key's running counts, and the times that its medians are of."""

    def __init__(self) -> None:
        self.counts: Counter[str] = Counter()
        self.spans: defaultdict[str, list[int]] = defaultdict(list)

    def count(self, **facts: bool) -> None:
        self.counts.update(name for name, is_true in facts.items() if is_true)

    def add_self_trade(self, report: JobReport) -> None:
        self.counts.update(self_trades=1, self_trade_sats=report.settled_sats)

    def add_outcome(self, job: Job, report: JobReport) -> None:
        """Adds what became of a job that this key bought, or won."""
        self.count(
            rejected=any(turn.state == "rejected" for turn in job.turns),
            overdue=job.state == "overdue" or _is_last_turn_unanswered(job),
            settled=job.state == "settled",
        )
        self.counts["settled_sats"] += report.settled_sats
        for step, start, end in spans_of(job):
            # An end before its start shows a wrong clock, and no length of time.
            if start is not None and end is not None and start <= end:
                self.spans[f"median_seconds_to_{step}"].append(end - start)

    def row(self, pubkey: str) -> PartyRow:
        medians = {name: _median(spans) for name, spans in self.spans.items()}
        return msgspec.structs.replace(PartyRow(pubkey), **self.counts, **medians)


def _median(spans: list[int]) -> float:
    middle = median(spans)
    return int(middle) if middle == int(middle) else middle


class Parties:
    """Adds up jobs by seller and by buyer."""

    def __init__(self) -> None:
        self._sellers: defaultdict[str, _Tally] = defaultdict(_Tally)
        self._buyers: defaultdict[str, _Tally] = defaultdict(_Tally)

    def add(self, job: Job, report: JobReport) -> None:
        if job.offer is None or job.buyer is None:  # Nothing counts in an orphan (OBS-4).
            return
        buyer = self._buyers[job.buyer]
        took_part, refused = _answers(job)
        delivered, failed = _work(job)
        if job.seller == job.buyer:
            buyer.add_self_trade(report)
            self._sellers[job.buyer].add_self_trade(report)
        else:
            # Anyone can refuse an open offer, and that must not count against its buyer (OBS-3).
            asked = {job.offer.seller, *job.sellers} - {job.buyer}
            buyer.count(jobs=True, wins=job.awarded, refusals=bool(refused & asked))
            buyer.count(deliveries=bool(delivered - {job.buyer}))
            buyer.count(failures=bool(failed - {job.buyer}))
            buyer.add_outcome(job, report)
        for key in (took_part | refused) - {job.buyer}:
            seller = self._sellers[key]
            has_won = key == job.seller and key in took_part
            seller.count(jobs=key in took_part, wins=has_won, refusals=key in refused)
            seller.count(deliveries=key in delivered, failures=key in failed)
            if has_won:
                seller.add_outcome(job, report)

    def rows(self, role: Role) -> list[PartyRow]:
        """A row for each key: by falling sats, then wins, then jobs, and then by the key."""
        tallies = self._sellers if role == "seller" else self._buyers
        rows = [tally.row(pubkey) for pubkey, tally in tallies.items()]
        return sorted(rows, key=lambda row: (-row.settled_sats, -row.wins, -row.jobs, row.pubkey))


def _answers(job: Job) -> tuple[set[str], set[str]]:
    """The sellers who took part in the job, and those who refused it.

    Anyone can post an offer, and name any key in its award. So a seller takes part only by
    something that it signed itself.
    """
    took_part = {claim.author for claim in job.claims}
    refused = set()
    for message in job.messages.values():
        if not isinstance(message, Feedback | Result) or message.id in job.void:
            continue
        if message.author in job.sellers:
            took_part.add(message.author)
        if _is_refusal(message, job):
            refused.add(message.author)
    took_part.update(receipt.seller for receipt in job.receipts)  # It holds a co-signature.
    return took_part, refused


def _is_last_turn_unanswered(job: Job) -> bool:
    """Whether the last turn is overdue, and is no follow-up that the seller has refused (SES-5)."""
    turn = job.turns[-1]
    if turn.state != "overdue":
        return False
    follow_up_ids = set(turn.follow_ups)
    return not any(
        refusal.author in job.sellers and refusal.follow_up_id in follow_up_ids
        for refusal in job.messages.values()
        if _is_refusal(refusal, job)
    )


def _is_refusal(message: Message, job: Job) -> TypeGuard[Feedback]:
    if not isinstance(message, Feedback) or message.id in job.void:
        return False
    return feedback_class(message) == "refusal"


def _work(job: Job) -> tuple[set[str], set[str]]:
    """The sellers who delivered a turn, and those who failed one."""
    delivered: set[str] = set()
    failed: set[str] = set()
    for turn in job.turns:
        workers = {result.author for result in job.read(turn.deliveries)}
        delivered |= workers
        if job.seller and turn.state not in ("failed", "delivered"):
            workers.add(job.seller)  # The buyer answered a result, though that may be lost.
        # A failure does not undo a delivery (JOB-10).
        failed |= {feedback.author for feedback in job.read(turn.failures)} - workers
    return delivered, failed
