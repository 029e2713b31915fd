"""What the sellers claimed, delivered and reported."""

from collections.abc import Container, Iterable, Iterator
from itertools import islice

from mobee_wire import Feedback, Result

from .._catalogue import Severity
from .._findings import Finding, finding, has_error
from .choices import has_award
from .job import AnyOffer, Job, Turn, name_of
from .terms import claim_flaws, feedback_class, party_flaws, request_hash, result_flaws
from .turns import Turns

# Deployed sellers pass over an offer that is older than this.
_STALE = 3600


def _late(rule: str, problem: str, limit: int, time: int, level: Severity | None = None) -> Finding:
    return finding(rule, problem, expected=f"before {limit}", actual=str(time), severity=level)


def judge_claims(job: Job, offer: AnyOffer) -> set[str]:
    """Returns the ids of the claims that must not be chosen."""
    unfit = set()
    for claim in job.claims:
        findings = [flaw.finding() for flaw in claim_flaws(offer, claim)]
        time = claim.created_at
        if has_error(findings):
            unfit.add(claim.id)
        if time >= offer.deadline:
            problem = "The claim is dated after the offer expired"
            findings.append(_late("claim.late", problem, offer.deadline, time))
        elif time > offer.created_at + _STALE:
            problem = "The offer was over an hour old when it was claimed"
            findings.append(_late("claim.late", problem, offer.created_at + _STALE, time, "note"))
        job.blame(claim, findings)
    return unfit


def _may_work(job: Job, offer: AnyOffer, seller: str) -> bool:
    if job.chosen or has_award(job.profile):
        return seller in job.sellers
    return offer.seller in (None, seller) and seller in job.requests


def judge_results(
    job: Job, offer: AnyOffer, turns: Turns, results: Iterable[Result], proven: Container[bytes]
) -> None:
    award_ids = {award.id for award in job.awards}
    for result in results:
        if not _may_work(job, offer, result.author):
            chosen = " or ".join(islice(job.sellers, 4)) or "an award first"
            problem = "The result is by a seller who was not chosen"
            job.dismiss(
                result, finding("result.unawarded", problem, expected=chosen, actual=result.author)
            )
            continue
        turn = turns.answered_by(result)
        if isinstance(turn, Finding):
            job.dismiss(result, turn)
            continue
        turns.note_request(request_hash(result), turn)
        flaws = result_flaws(offer, job.claims_of(result.author), result, proven)
        faults = [flaw.finding() for flaw in flaws]
        faults += _award_findings(job, award_ids, result)
        # Before version 2, a result that misstates these is a delivery all the same.
        if offer.job is None:
            job.blame(result, _misstatements(offer, result))
        else:
            faults += _misstatements(offer, result)
        if faults:
            job.dismiss(result, *faults)
            continue
        turn.deliveries.append(result.id)
        if turn.deadline is not None and result.created_at > turn.deadline:
            problem = "The result is dated after the deadline"
            job.blame(result, [_late("result.late", problem, turn.deadline, result.created_at)])
    for turn in turns.in_order():
        if len(turn.deliveries) > 1:
            job.findings += _repeats(job, turn)


def _misstatements(offer: AnyOffer, result: Result) -> Iterator[Finding]:
    yield from (flaw.finding() for flaw in party_flaws(result, "buyer", offer.author))
    if result.amount != offer.amount:
        problem = "The result states another price than the offer"
        expected, actual = str(offer.amount), str(result.amount)
        yield finding("result.amount", problem, expected=expected, actual=actual)


def _award_findings(job: Job, award_ids: set[str], answer: Result | Feedback) -> list[Finding]:
    """An offer has one award, so an answer that names another is wrong even if that was lost."""
    stated = answer.award_id
    if stated is None or stated in award_ids or stated in job.refused:
        return []
    if not award_ids and not job.exists(stated):
        job.lacks(answer, "award", stated)
        return []
    problem = f"The {name_of(answer)} does not name the buyer's award"
    expected = job.awards[0].id if job.awards else "an award of this job"
    return [finding("job.award", problem, expected=expected, actual=stated)]


def _repeats(job: Job, turn: Turn) -> Iterator[Finding]:
    by_seller: dict[str, list[str]] = {}
    for result in job.each(turn.deliveries):
        by_seller.setdefault(result.author, []).append(result.id)
    for ids in by_seller.values():
        if len(ids) > 1:
            problem, actual = "The seller delivered more than once", f"{len(ids):,}"
            yield finding(
                "result.repeated", problem, expected="1 result", actual=actual, events=ids
            )


def judge_feedback(job: Job, offer: AnyOffer, turns: Turns, reports: Iterable[Feedback]) -> None:
    claimants = {claim.author for claim in job.claims}
    award_ids = {award.id for award in job.awards}
    for feedback in reports:
        job.blame(feedback, party_flaws(feedback, "buyer", offer.author))
        if faults := _award_findings(job, award_ids, feedback):
            job.dismiss(feedback, *faults)
        elif feedback_class(feedback) != "failure":
            continue
        elif feedback.author in job.sellers:
            turn = turns.answered_by(feedback)
            if isinstance(turn, Finding):
                job.dismiss(feedback, turn)
            else:
                turn.failures.append(feedback.id)
        elif feedback.reason_code or (job.chosen and feedback.author not in claimants):
            # With no reason code, this is also how an early seller declined or released a claim.
            problem = "A seller who was not chosen reports a failure"
            job.dismiss(feedback, finding("feedback.unawarded", problem))
