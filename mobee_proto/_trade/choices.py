"""Whom the buyer chose, and whether it chose more than once."""

from bisect import bisect_left, bisect_right
from collections.abc import Sequence
from itertools import chain

from mobee_wire import Accept, Award, Claim, Offer, Receipt, Result
from mobee_wire._registry import PROFILES

from .._wire.findings import Finding, count, finding
from .job import Choice, Job, name_of
from .terms import party_findings, request_hash

_Selection = tuple[str, str]


def has_award(profile: str) -> bool:
    return "award" in PROFILES[profile].kinds


def choose(job: Job, choices: Sequence[Choice], receipts: Sequence[Receipt]) -> None:
    """Fill in the chosen claims, from the buyer's own choices and receipts."""
    if job.shares_kind:
        job.ambiguous = list(choices)
    else:
        job.awards = [each for each in choices if type(each) is Award]
        job.accepts = [each for each in choices if type(each) is Accept]
    for choice in _deciding(job):
        claim = job.messages.get(choice.claim_id) or job.refused.get(choice.claim_id)
        held = isinstance(claim, Claim) or getattr(claim, "message", None) == "claim"
        job.chosen.setdefault(choice.claim_id, claim.author if claim and held else choice.seller)
    if not choices:
        # Upstream pays even when its accept failed to go out.
        paid = {(receipt.seller, receipt.creq_hash) for receipt in receipts}
        for each in job.claims:
            if paid & {(each.author, request_hash(each)), (each.author, None)}:
                job.chosen[each.id] = each.author
    job.sellers = dict.fromkeys(sorted(job.chosen.values()))
    for each in job.claims:
        if each.id in job.chosen or not job.chosen:
            job.requests.setdefault(each.author, {}).setdefault(each.creq, each)


def _deciding(job: Job) -> list[Choice]:
    return job.awards or job.ambiguous or job.accepts


def _selections(choices: Sequence[Choice]) -> dict[_Selection, list[Choice]]:
    grouped: dict[_Selection, list[Choice]] = {}
    for choice in choices:
        grouped.setdefault((choice.claim_id, choice.seller), []).append(choice)
    return grouped


def _about(choices: Sequence[Choice], rule: str, problem: str, expected: str = "") -> Finding:
    actual = f"{len(choices):,}" if expected else None
    ids = [choice.id for choice in choices]
    return finding(rule, problem, expected=expected or None, actual=actual, events=ids)


def judge_choices(job: Job, offer: Offer, results: Sequence[Result], unfit: set[str]) -> None:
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
    times: dict[str, list[int]] = {}
    for result in results:
        times.setdefault(result.author, []).append(result.created_at)
    for (claim_id, _), alike in selections.items():
        if len(alike) > 1 and job.awards:
            problem = f"The buyer signed {len(alike):,} awards for claim {claim_id[:8]}"
            job.findings.append(_about(alike, "award.duplicate", problem, "1 award"))
        elif len(alike) > 1 and job.ambiguous:
            job.findings.append(_read_legacy(alike, times.get(job.chosen[claim_id], [])))
    _judge_accepts(job, selections)
    for choice in chain(job.awards, job.ambiguous, job.accepts):
        _judge_claim(job, choice, unfit)
    for first in (job.awards or job.ambiguous)[:1]:
        # After a result, a legacy event may be an accept, and that may come past the deadline.
        excused = job.ambiguous and any(each.created_at <= first.created_at for each in results)
        if first.created_at > offer.deadline and not excused:
            problem, limit = "The award is dated after the deadline", f"at most {offer.deadline}"
            late = finding("award.late", problem, expected=limit, actual=str(first.created_at))
            job.blame(first, [late])


def _read_legacy(alike: Sequence[Choice], results: Sequence[int]) -> Finding:
    """Stated times give the likeliest reading, and never more than that. `results` is sorted."""
    signed = f"The buyer signed {len(alike):,} events that may each be an award or an accept"
    if len(alike) > 2:
        problem = f"{signed}, so at least one was signed again"
        return _about(alike, "award.duplicate-suspected", problem, "at most 2")
    first, second = (each.created_at for each in alike)
    signed += f", {second - first:,} s apart"
    if not results or results[0] > second:
        order = "both dated before the result" if results else "with no result"
        return _about(alike, "award.duplicate-suspected", f"{signed}, {order}")
    if bisect_left(results, first) < bisect_right(results, second):
        reading = "around the result: most likely one of each"
    else:
        reading = "both dated after the result: most likely a repeated accept"
    return _about(alike, "award.ambiguous", f"{signed}, {reading}")


def _judge_accepts(job: Job, selections: dict[_Selection, list[Choice]]) -> None:
    for selection, alike in _selections(job.accepts).items():
        if selection in selections:
            job.accepted = True
            if len(alike) > 1:
                problem = f"The buyer signed {count(len(alike), 'accept')} for one claim"
                job.findings.append(_about(alike, "accept.repeated", problem))
            continue
        expected, actual = (
            "claim {} of {}".format(*s) for s in (next(iter(selections)), selection)
        )
        mismatch = finding(
            "accept.mismatch",
            "The accept differs from the award",
            expected=expected,
            actual=actual,
            events=[job.awards[0].id],
        )
        for accept in alike:
            job.dismiss(accept, mismatch)
    if job.accepts and not job.awards and has_award(job.profile):
        job.blame(job.accepts[0], [finding("job.gap", "No award was seen before this accept")])


def _judge_claim(job: Job, choice: Choice, unfit: set[str]) -> None:
    claim = job.messages.get(choice.claim_id)
    if isinstance(claim, Claim):
        job.blame(choice, party_findings(choice, "seller", claim.author))
    if choice.claim_id in unfit or choice.claim_id in job.refused:
        problem = f"The {name_of(choice)} is for a claim that must not be chosen"
        job.blame(choice, [finding("award.claim", problem, events=[choice.claim_id])])
    elif not job.exists(choice.claim_id):
        job.lacks(choice, "claim", choice.claim_id)
    elif not isinstance(claim, Claim):
        problem = f"The {name_of(choice)} names {choice.claim_id}, which is no claim on this offer"
        job.blame(choice, [finding("award.claim", problem)])
