"""What the sellers claimed, delivered and reported (spec/lifecycle.md)."""

from collections.abc import Container, Iterator
from itertools import islice

import msgspec

from mobee_wire import Feedback, Result

from .._catalogue import Severity
from .._findings import Finding, Flaw, finding
from .admission import JobEvents
from .choices import MAX_NAMED, BuyerChoice, has_award
from .job import AnyOffer, name_of
from .job_terms import JobTerms
from .judgements import Judgement, about_job, blame, dismiss, gap, void_ids
from .terms import feedback_class, flaws_of_claim, flaws_of_result, party_flaws, proven_by
from .turns import IdsByTurn, Session, TurnKey, turn_answered_by

# Deployed sellers pass over an offer that is more seconds old than this (JOB-5).
_MAX_OFFER_AGE = 3600


class Results(msgspec.Struct, frozen=True, kw_only=True):
    """The turn that each result is for, and the results that are deliveries."""

    # The results of a seller who may work, in order of stated time, even those with a fault.
    turn_of_seen: dict[str, TurnKey]
    # The same, and each other result whose turn a follow-up implies.
    turn_of: dict[str, TurnKey]
    # Each turn that has a result. Its list is empty if none of them is a delivery.
    deliveries: IdsByTurn


def judge_claims(events: JobEvents) -> tuple[set[str], list[Judgement]]:
    """Finds the ids of the claims that must not be chosen (JOB-4), and the late claims (JOB-5)."""
    offer = events.offer
    stale_after = offer.created_at + _MAX_OFFER_AGE
    unfit_ids = set()
    judgements: list[Judgement] = []
    for claim in events.claims:
        for flaw in flaws_of_claim(events.terms, claim):
            judgements += blame(claim, flaw)
            if flaw.is_error:
                unfit_ids.add(claim.id)
        time = claim.created_at
        if time >= offer.deadline:
            problem = "The claim is dated after the offer expired"
            judgements += blame(claim, _late("claim.late", problem, offer.deadline, time))
        elif time > stale_after:
            problem = "The offer was over an hour old when it was claimed"
            judgements += blame(claim, _late("claim.late", problem, stale_after, time, "note"))
    return unfit_ids, judgements


def _late(
    rule: str, problem: str, limit: int, time: int, severity: Severity | None = None
) -> Finding:
    return finding(rule, problem, expected=f"before {limit}", actual=str(time), severity=severity)


def judge_results(
    events: JobEvents, choice: BuyerChoice, session: Session
) -> tuple[Results, list[Judgement]]:
    """Finds each result's turn, and whether the result is a delivery (JOB-6 to JOB-9)."""
    proven = proven_by(events.read(events.receipt_ids))
    award_ids = {award.id for award in choice.awards}
    judgements: list[Judgement] = []
    turn_of_seen = {}
    deliveries: IdsByTurn = {}
    for result in events.read(events.result_ids):
        if not _may_work(events, choice, result.author):
            judgements += dismiss(result, _unawarded(choice, result))
            continue
        turn, on_turn = turn_answered_by(events, session, result)
        judgements += on_turn
        if turn is None:
            continue
        turn_of_seen[result.id] = turn
        delivery_ids = deliveries.setdefault(turn, [])

        on_result = _judge_terms(events.terms, choice, result, proven)
        on_result += _judge_named_award(events, choice, award_ids, result)
        judgements += on_result
        if void_ids(on_result):
            continue
        delivery_ids.append(result.id)
        deadline = session.deadlines.get(turn)
        if deadline is not None and result.created_at > deadline:
            problem = "The result is dated after the deadline"
            judgements += blame(result, _late("result.late", problem, deadline, result.created_at))

    for delivery_ids in deliveries.values():
        if len(delivery_ids) > 1:
            judgements += _judge_repeats(events, delivery_ids)
    turn_of = {**session.implied_turn_of_result, **turn_of_seen}
    return Results(turn_of_seen=turn_of_seen, turn_of=turn_of, deliveries=deliveries), judgements


def _may_work(events: JobEvents, choice: BuyerChoice, seller: str) -> bool:
    """Whether a result by this key can be a delivery (JOB-6)."""
    if choice.chosen or has_award(events.profile):
        return seller in choice.sellers
    return events.offer.seller in (None, seller) and seller in choice.payable


def _unawarded(choice: BuyerChoice, result: Result) -> Finding:
    expected = " or ".join(islice(choice.sellers, MAX_NAMED)) or "an award first"
    problem = "The result is by a seller who was not chosen"
    return finding("result.unawarded", problem, expected=expected, actual=result.author)


def _judge_terms(
    terms: JobTerms, choice: BuyerChoice, result: Result, proven: Container[bytes]
) -> list[Judgement]:
    """Whether a result fits the offer and the claim (JOB-7, JOB-8, JOB-17)."""
    offer = terms.offer
    judgements: list[Judgement] = []
    for flaw in flaws_of_result(terms, choice.claims_of(result.author), result, proven):
        judgements += dismiss(result, flaw)
    for flaw in _misstatements(offer, result):
        # Before version 2, a result that misstates these is a delivery all the same.
        if offer.job is None:
            judgements += blame(result, flaw)
        else:
            judgements += dismiss(result, flaw)
    return judgements


def _misstatements(offer: AnyOffer, result: Result) -> Iterator[Flaw]:
    yield from party_flaws(result, "buyer", offer.author)
    if result.amount != offer.amount:
        problem = "The result states another price than the offer"
        yield Flaw("result.amount", problem, expected=str(offer.amount), actual=str(result.amount))


def _judge_named_award(
    events: JobEvents, choice: BuyerChoice, award_ids: set[str], answer: Result | Feedback
) -> list[Judgement]:
    """Whether an answer that names an award names the buyer's (JOB-17).

    An offer has one award. So once that is seen, any other id is wrong, even of a lost event.
    """
    named_id = answer.award_id
    if named_id is None or named_id in award_ids:
        return []
    if events.is_invalid_by(named_id, [events.offer.author]):
        return []  # The buyer is at fault for that award, and the seller may answer it.
    if not award_ids and not events.exists(named_id):
        return gap(answer, "award", named_id)
    problem = f"The {name_of(answer)} does not name the buyer's award"
    expected = choice.awards[0].id if choice.awards else "an award of this job"
    return dismiss(answer, finding("job.award", problem, expected=expected, actual=named_id))


def _judge_repeats(events: JobEvents, delivery_ids: list[str]) -> list[Judgement]:
    """Finds each seller who delivered more than once in a turn (JOB-9)."""
    by_seller: dict[str, list[str]] = {}
    for result in events.read(delivery_ids):
        by_seller.setdefault(result.author, []).append(result.id)
    judgements: list[Judgement] = []
    for ids in by_seller.values():
        if len(ids) > 1:
            repeated = finding(
                "result.repeated",
                "The seller delivered more than once",
                expected="1 result",
                actual=f"{len(ids):,}",
                events=ids,
            )
            judgements += about_job(repeated)
    return judgements


def judge_feedback(
    events: JobEvents, choice: BuyerChoice, session: Session
) -> tuple[IdsByTurn, list[Judgement]]:
    """Finds the failures that the chosen seller reports for each turn (JOB-10)."""
    if not events.feedback_ids:
        return {}, []
    claimants = {claim.author for claim in events.claims}
    award_ids = {award.id for award in choice.awards}
    failures: IdsByTurn = {}
    judgements: list[Judgement] = []
    for feedback in events.read(events.feedback_ids):
        judgements += blame(feedback, *party_flaws(feedback, "buyer", events.offer.author))
        on_award = _judge_named_award(events, choice, award_ids, feedback)
        judgements += on_award
        if void_ids(on_award) or feedback_class(feedback) != "failure":
            continue
        if feedback.author in choice.sellers:
            turn, on_turn = turn_answered_by(events, session, feedback)
            judgements += on_turn
            if turn is not None:
                failures.setdefault(turn, []).append(feedback.id)
        elif feedback.reason_code or (choice.chosen and feedback.author not in claimants):
            # With no reason code, this is also how an early seller declined or released a claim.
            problem = "A seller who was not chosen reports a failure"
            judgements += dismiss(feedback, finding("feedback.unawarded", problem))
    return failures, judgements
