"""What spec/buyer.md and spec/seller.md forbid, as far as an observer can see it (OBS-8).

None of this changes a job's state, so it is no part of the fold that the roles share. Each finding
is a warning: most rest on stated times (OBS-5), and a lost event may explain the others.
"""

from collections.abc import Iterable, Iterator
from itertools import chain

from mobee_wire import Claim, Message

from .._findings import Finding, finding
from .._text import count
from .._trade import Job
from .._trade.job import ChoiceMessage, Turn
from .._trade.job_terms import decoded_request, is_usual_lock, quoted_lock
from .._trade.turns import FIRST_TURN
from .._wire.characters import trim

# By how many seconds two honest clocks may differ.
_CLOCK_SLACK = 60


def conduct_findings(job: Job) -> Iterator[Finding]:
    """The warnings about a job's buyer and its sellers. Each names the event at fault first."""
    if len(job.claims) > 1:
        yield from _repeated_claims(job)
    if not job.awarded:
        return
    chosen_claims = [claim for claim in job.claims if claim.id in job.chosen]
    if len(job.claims) > len(chosen_claims):
        yield from _claims_after_the_choice(job)
    if job.awards and job.accept_ids:
        yield from _award_after_accept(job)
    yield from _foreign_locks(job, chosen_claims)
    if job.awards and len(job.sellers) == 1:
        for turn in job.turns:
            yield from _early_results(job, turn, chosen_claims)
        yield from _early_accept(job, job.turns[0], chosen_claims)
    for turn in job.turns:
        if job.offer and job.offer.accepts_delivery:
            yield from _blank_answers(job, turn)
        if len(turn.failures) > 1:
            yield from _repeated_failures(job, turn)
        if turn.rejected_results:
            yield from _payments_for_rejected_results(job, turn)


def _repeated_claims(job: Job) -> Iterator[Finding]:
    """Finds each seller who claimed more than once (SEL-1)."""
    ids_by_seller: dict[str, list[str]] = {}
    for claim in job.claims:
        ids_by_seller.setdefault(claim.author, []).append(claim.id)
    for seller, ids in ids_by_seller.items():
        if len(ids) > 1:
            problem = f"The seller {seller[:8]} claimed the offer more than once"
            actual = f"{len(ids):,}"
            yield finding("claim.repeated", problem, expected="1 claim", actual=actual, events=ids)


def _choices(job: Job) -> Iterator[ChoiceMessage]:
    """The events in which the buyer names a claim, with its awards first."""
    return chain(job.awards, job.ambiguous, job.read(job.accept_ids))


def _claims_after_the_choice(job: Job) -> Iterator[Finding]:
    """Finds the claims on an offer that had long been awarded (SEL-1)."""
    choice = next(_choices(job))
    # A choice names its claim, so one that is dated before it shows the buyer's clock to be slow.
    named_claim = job.messages.get(choice.claim_id)
    slow_by = _clock_lead(named_claim, [choice]) if named_claim else 0
    # A claim that is late for the offer itself needs no second finding.
    late_ids = {found.events[0] for found in job.findings if found.rule == "claim.late"}
    for claim in job.claims:
        seconds = claim.created_at - choice.created_at
        is_excused = claim.id in job.chosen or claim.id in late_ids
        if seconds > _CLOCK_SLACK + slow_by and not is_excused:
            problem = f"The claim is dated {seconds:,} s after the buyer chose another"
            yield finding("claim.after-award", problem, events=[claim.id])


def _award_after_accept(job: Job) -> Iterator[Finding]:
    """Finds a first award that follows the buyer's own accept (BUY-3)."""
    award = job.awards[0]
    accept = job.messages[job.accept_ids[0]]
    seconds = award.created_at - accept.created_at
    if seconds > _CLOCK_SLACK:
        problem = f"The award is dated {seconds:,} s after the buyer's accept"
        yield finding("award.after-accept", problem, events=[award.id, accept.id])


def _foreign_locks(job: Job, chosen_claims: list[Claim]) -> Iterator[Finding]:
    """Finds the choices of a claim that asks for a lock which no buyer makes (BUY-6)."""
    locks = {}
    for claim in chosen_claims:
        lock = decoded_request(claim.creq).nut10 if claim.creq else None
        if lock and not is_usual_lock(lock, claim.author):
            locks[claim.id] = lock
    if not locks:
        return
    for choice in _choices(job):
        lock = locks.pop(choice.claim_id, None)
        if lock:
            yield finding(
                "award.lock",
                "The buyer chose a claim that asks for an unusual lock",
                expected=f"a plain lock to {job.chosen[choice.claim_id]}",
                actual=quoted_lock(lock),
                events=[choice.id, choice.claim_id],
            )


def _early_results(job: Job, turn: Turn, chosen_claims: list[Claim]) -> Iterator[Finding]:
    """Finds the deliveries that are dated before the buyer asked for the work (SEL-3)."""
    assert job.offer
    if turn.number == FIRST_TURN:
        request, name = job.messages[job.awards[0].id], "award"
    elif turn.follow_ups:
        request, name = job.messages[turn.follow_ups[0]], "follow-up"
    else:
        return
    # A claim names its offer, so one that is dated before it shows a seller's clock to be slow.
    slow_by = _clock_lead(job.offer, chosen_claims[:1])
    for result in job.read(turn.deliveries):
        seconds = request.created_at - result.created_at
        if seconds > _CLOCK_SLACK + slow_by:
            problem = f"The result is dated {seconds:,} s before its {name}"
            yield finding("result.early", problem, events=[result.id, request.id])


def _early_accept(job: Job, turn: Turn, chosen_claims: list[Claim]) -> Iterator[Finding]:
    """Finds an accept that is dated before there was a delivery to verify (BUY-9)."""
    if not turn.accepts or not turn.deliveries:
        return
    accept, result = job.read([turn.accepts[0], turn.deliveries[0]])
    seconds = result.created_at - accept.created_at
    if seconds <= _CLOCK_SLACK or accept.result_id:  # One that names its result came after it.
        return
    # An award names its claim, and a receipt its result. Either can show a seller's clock is fast.
    leads = [_clock_lead(claim, job.awards[:1]) for claim in chosen_claims]
    leads.append(_clock_lead(result, job.read(turn.receipts)))
    if seconds > _CLOCK_SLACK + max(leads):
        problem = f"The accept is dated {seconds:,} s before the first delivery"
        yield finding("accept.early", problem, events=[accept.id, result.id])


def _clock_lead(event: Message, answers: Iterable[Message]) -> int:
    """By how many seconds, at least, an event's clock is ahead of that of the answers to it."""
    return max([0, *(event.created_at - answer.created_at for answer in answers)])


def _blank_answers(job: Job, turn: Turn) -> Iterator[Finding]:
    """Finds the inline answers that say nothing (SEL-14). In version 2 they are invalid."""
    for result in job.read(turn.deliveries):
        is_in_the_event = result.delivery == "inline" and not result.content_id
        if is_in_the_event and not trim(result.event.content):
            yield finding("result.blank", "The inline answer is blank", events=[result.id])


def _repeated_failures(job: Job, turn: Turn) -> Iterator[Finding]:
    """Finds a failure that was signed again, where the same bytes were to be resent (SEL-2)."""
    ids_by_report: dict[tuple[str | None, ...], list[str]] = {}
    for feedback in job.read(turn.failures):
        # With no reason code, an early seller also released its claim in this way.
        if feedback.reason_code:
            report = feedback.author, feedback.follow_up_id, feedback.reason_code, feedback.content
            ids_by_report.setdefault(report, []).append(feedback.id)
    for ids in ids_by_report.values():
        if len(ids) > 1:
            problem = f"The seller signed {count(len(ids), 'report')} of the same failure"
            yield finding("feedback.repeated", problem, events=ids)


def _payments_for_rejected_results(job: Job, turn: Turn) -> Iterator[Finding]:
    """Finds a receipt for a result that the buyer itself says failed its checks (BUY-9)."""
    rejected_ids = set(turn.rejected_results)
    for receipt in job.read(turn.receipts):
        if receipt.result_id in rejected_ids:
            problem = "The buyer paid for a result that it also rejected"
            yield finding("receipt.rejected", problem, events=[receipt.id, receipt.result_id])
