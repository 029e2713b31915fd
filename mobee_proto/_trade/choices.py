"""Whom the buyer chose, and whether it chose more than once."""

from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from itertools import chain

from mobee_wire import Claim
from mobee_wire._registry import PROFILES

from .._findings import Finding, finding
from .._text import count
from .job import AnyOffer, Choice, Job, name_of
from .terms import party_flaws, request_hash
from .turns import Turns

# The ids of the choices that name each claim and seller.
_Selections = dict[tuple[str, str], list[str]]


def has_award(profile: str) -> bool:
    return "award" in PROFILES[profile].kinds


def choose(job: Job, award_ids: list[str], accept_ids: list[str], receipt_ids: list[str]) -> None:
    """Fill in the chosen claims, from the buyer's own choices and receipts."""
    if job.shares_kind:
        job.ambiguous = list(job.each(award_ids + accept_ids))
    else:
        job.awards = list(job.each(award_ids))
        job.accept_ids = accept_ids
    for choice in _deciding(job):
        claim = job.messages.get(choice.claim_id) or job.refused.get(choice.claim_id)
        held = isinstance(claim, Claim) or getattr(claim, "message", None) == "claim"
        job.chosen.setdefault(choice.claim_id, claim.author if claim and held else choice.seller)
    if not job.awarded:
        # Upstream pays even when its accept failed to go out.
        paid = {(receipt.seller, receipt.creq_hash) for receipt in job.each(receipt_ids)}
        for each in job.claims:
            if paid & {(each.author, request_hash(each)), (each.author, None)}:
                job.chosen[each.id] = each.author
    job.sellers = dict.fromkeys(sorted(job.chosen.values()))
    for each in job.claims:
        if each.id in job.chosen or not job.chosen:
            job.requests.setdefault(each.author, {}).setdefault(each.creq, each)


def _deciding(job: Job) -> Iterable[Choice]:
    return job.awards or job.ambiguous or job.each(job.accept_ids)


def _selections(choices: Iterable[Choice]) -> _Selections:
    grouped: _Selections = {}
    for choice in choices:
        grouped.setdefault((choice.claim_id, choice.seller), []).append(choice.id)
    return grouped


def _about(ids: Sequence[str], rule: str, problem: str, expected: str = "") -> Finding:
    actual = f"{len(ids):,}" if expected else None
    return finding(rule, problem, expected=expected or None, actual=actual, events=ids)


def judge_choices(job: Job, offer: AnyOffer, result_ids: list[str], unfit: set[str]) -> None:
    """`unfit` holds the ids of the claims that must not be chosen."""
    selections = _selections(_deciding(job))
    if len(selections) > 1:
        named = [f"claim {claim[:8]} of {seller[:8]}" for claim, seller in list(selections)[:4]]
        job.findings.append(
            finding(
                "award.conflict",
                f"The buyer chose {' and '.join(named)}",
                expected="one choice",
                actual=f"{len(selections):,}",
                events=[choice.id for choice in _deciding(job)],
            )
        )
    # Only the reading of legacy events needs the times of each seller's results.
    times: dict[str, list[int]] = {}
    if job.ambiguous:
        for result in job.each(result_ids):
            times.setdefault(result.author, []).append(result.created_at)
    for (claim_id, _), alike in selections.items():
        if len(alike) > 1 and job.awards:
            problem = f"The buyer signed {len(alike):,} awards for claim {claim_id[:8]}"
            job.findings.append(_about(alike, "award.duplicate", problem, "1 award"))
        elif len(alike) > 1 and job.ambiguous:
            job.findings.append(_read_legacy(job, alike, times.get(job.chosen[claim_id], [])))
    for choice in chain(job.awards, job.ambiguous, job.each(job.accept_ids)):
        _judge_claim(job, choice, unfit)
    if job.awards or job.ambiguous:
        first = (job.awards or job.ambiguous)[0]
        # After a result, a legacy event may be an accept, and that may come past the deadline.
        excused = any(own[0] <= first.created_at for own in times.values())
        if first.created_at > offer.deadline and not excused:
            problem, limit = "The award is dated after the deadline", f"at most {offer.deadline}"
            late = finding("award.late", problem, expected=limit, actual=str(first.created_at))
            job.blame(first, [late])


def _read_legacy(job: Job, alike: Sequence[str], results: Sequence[int]) -> Finding:
    """Stated times give the likeliest reading, and never more than that. `results` is sorted."""
    signed = f"The buyer signed {len(alike):,} events that may each be an award or an accept"
    if len(alike) > 2:
        problem = f"{signed}, so at least one was signed again"
        return _about(alike, "award.duplicate-suspected", problem, "at most 2")
    first, second = (choice.created_at for choice in job.each(alike))
    signed += f", {second - first:,} s apart"
    if not results or results[0] > second:
        order = "both dated before the result" if results else "with no result"
        return _about(alike, "award.duplicate-suspected", f"{signed}, {order}")
    if bisect_left(results, first) < bisect_right(results, second):
        reading = "around the result: most likely one of each"
    else:
        reading = "both dated after the result: most likely a repeated accept"
    return _about(alike, "award.ambiguous", f"{signed}, {reading}")


def judge_accepts(job: Job, turns: Turns) -> None:
    """Each turn has an accept of its own. One that names no result is for the first turn."""
    selections = _selections(_deciding(job))
    alike: dict[object, list[str]] = {}
    for accept in job.each(job.accept_ids):
        selection = (accept.claim_id, accept.seller)
        if selection not in selections:
            job.dismiss(accept, _mismatch(job, next(iter(selections)), selection))
            continue
        result_id = accept.result_id
        turn = turns.of_result(result_id) if result_id else turns.first
        if result_id and not job.exists(result_id):
            job.lacks(accept, "result", result_id)
        elif turn is None:
            problem = f"The accept names {result_id}, which is no valid result of the chosen seller"
            job.dismiss(accept, finding("accept.mismatch", problem))
            continue
        job.accepted = True
        if turn:
            turn.accepts.append(accept.id)
        number = turn.number if turn else None
        alike.setdefault((accept.claim_id, number or result_id), []).append(accept.id)
    for ids in alike.values():
        if len(ids) > 1:
            problem = f"The buyer signed {count(len(ids), 'accept')} for one delivery"
            job.findings.append(_about(ids, "accept.repeated", problem))
    if job.accept_ids and not job.awards and has_award(job.profile):
        first = job.messages[job.accept_ids[0]]
        job.blame(first, [finding("job.gap", "No award was seen before this accept")])


def _mismatch(job: Job, awarded: tuple[str, str], accepted: tuple[str, str]) -> Finding:
    return finding(
        "accept.mismatch",
        "The accept differs from the award",
        expected="claim {} of {}".format(*awarded),
        actual="claim {} of {}".format(*accepted),
        events=[job.awards[0].id],
    )


def _judge_claim(job: Job, choice: Choice, unfit: set[str]) -> None:
    claim = job.messages.get(choice.claim_id)
    if isinstance(claim, Claim):
        job.blame(choice, party_flaws(choice, "seller", claim.author))
    if choice.claim_id in unfit or choice.claim_id in job.refused:
        problem = f"The {name_of(choice)} is for a claim that must not be chosen"
        job.blame(choice, [finding("award.claim", problem, events=[choice.claim_id])])
    elif not job.exists(choice.claim_id):
        job.lacks(choice, "claim", choice.claim_id)
    elif not isinstance(claim, Claim):
        problem = f"The {name_of(choice)} names {choice.claim_id}, which is no claim on this offer"
        job.blame(choice, [finding("award.claim", problem)])
