"""Whom the buyer chose, and whether it chose more than once (spec/award-and-accept.md).

The buyer's awards decide which claim is chosen. On the legacy wire, where an award and an accept
are the same bytes, all of those events decide. Where the awards were lost, the accepts decide, and
where those were lost too, the receipts do. In a conflict, every claim that is named is chosen.
"""

from bisect import bisect_left, bisect_right
from collections.abc import Collection, Container, Sequence
from itertools import chain, islice

import msgspec

from mobee_wire import Claim
from mobee_wire._registry import PROFILES

from .._findings import Finding, finding
from .admission import JobEvents
from .job import ChoiceMessage, name_of
from .job_terms import request_hash
from .judgements import Judgement, about_job, blame, gap
from .terms import party_flaws

# A signature is tried against each of a seller's payment requests, so their number is limited.
_MAX_REQUESTS = 4
# How many claims or sellers a finding's message names.
MAX_NAMED = 4


class BuyerChoice(msgspec.Struct, frozen=True, kw_only=True):
    """The buyer's awards and accepts, and the claims and sellers that they choose."""

    awards: list[ChoiceMessage]
    ambiguous: list[ChoiceMessage]  # legacy events, each of which may be an award or an accept
    accept_ids: list[str]
    deciding_ids: list[str]  # of the first of those three that is not empty
    # The deciding ids, grouped by the claim id and the seller that they name.
    groups: dict[tuple[str, str], list[str]]
    chosen: dict[str, str]  # the seller of each chosen claim, by the claim's id
    sellers: Collection[str]  # of the chosen claims, sorted
    # Each seller's claims that may be paid: the chosen ones, or all while none is chosen. Of those
    # with the same payment request, only the first is kept.
    payable: dict[str, dict[str | None, Claim]]

    @property
    def awarded(self) -> bool:
        """Whether the buyer made any choice (OBS-2)."""
        return bool(self.deciding_ids)

    def claims_of(self, seller: str) -> list[Claim]:
        """The claims whose payment request the seller's signature may cover, unless too many."""
        claims = self.payable.get(seller, {})
        if len(claims) > _MAX_REQUESTS:
            return []
        return list(claims.values())


def has_award(profile: str) -> bool:
    return "award" in PROFILES[profile].kinds


def shares_kind(profile: str) -> bool:
    """Whether an award and an accept are the same bytes on this wire."""
    kinds = PROFILES[profile].kinds
    return kinds.get("award") == kinds.get("accept")


def choose(events: JobEvents) -> BuyerChoice:
    """Finds the chosen claims, from the buyer's own choices and receipts."""
    awards: list[ChoiceMessage] = []
    ambiguous: list[ChoiceMessage] = []
    accept_ids: list[str] = []
    if shares_kind(events.profile):
        deciding_ids = events.award_ids + events.accept_ids
        ambiguous = list(events.read(deciding_ids))
    else:
        deciding_ids = events.award_ids or events.accept_ids
        awards = list(events.read(events.award_ids))
        accept_ids = events.accept_ids

    groups: dict[tuple[str, str], list[str]] = {}
    chosen: dict[str, str] = {}
    for message in events.read(deciding_ids):
        groups.setdefault((message.claim_id, message.seller), []).append(message.id)
        if message.claim_id not in chosen:
            chosen[message.claim_id] = _seller_of(events, message)
    if not deciding_ids:
        chosen = _chosen_by_receipts(events)

    payable: dict[str, dict[str | None, Claim]] = {}
    for claim in events.claims:
        if not chosen or claim.id in chosen:
            payable.setdefault(claim.author, {}).setdefault(claim.creq, claim)

    return BuyerChoice(
        awards=awards,
        ambiguous=ambiguous,
        accept_ids=accept_ids,
        deciding_ids=deciding_ids,
        groups=groups,
        chosen=chosen,
        sellers=dict.fromkeys(sorted(chosen.values())),
        payable=payable,
    )


def _seller_of(events: JobEvents, message: ChoiceMessage) -> str:
    """The author of the claim that a choice names, or its `p` tag if the claim is lost (JOB-2)."""
    claim = events.messages.get(message.claim_id)
    if isinstance(claim, Claim):
        return claim.author
    invalid = events.invalid.get(message.claim_id)
    if invalid and invalid.message == "claim":
        return invalid.author
    return message.seller


def _chosen_by_receipts(events: JobEvents) -> dict[str, str]:
    """The claims that the receipts pay. Upstream pays even when its accept failed to go out."""
    paid = {(receipt.seller, receipt.creq_hash) for receipt in events.read(events.receipt_ids)}
    return {
        claim.id: claim.author
        for claim in events.claims
        if (claim.author, request_hash(claim)) in paid or (claim.author, None) in paid
    }


def judge_choices(
    events: JobEvents, choice: BuyerChoice, unfit_ids: Container[str]
) -> list[Judgement]:
    """Finds conflicts, duplicates, a late award, and choices of the claims in `unfit_ids`."""
    judgements: list[Judgement] = []
    if len(choice.groups) > 1:
        judgements += about_job(_conflict(choice))
    if choice.awards:
        judgements += _judge_awards(events, choice)
    elif choice.ambiguous:
        judgements += _judge_legacy_events(events, choice)
    for message in chain(choice.awards, choice.ambiguous, events.read(choice.accept_ids)):
        judgements += _judge_named_claim(events, message, unfit_ids)
    return judgements


def _conflict(choice: BuyerChoice) -> Finding:
    """The finding that the buyer named different claims or sellers (AWD-1)."""
    named = [
        f"claim {claim_id[:8]} of {seller[:8]}"
        for claim_id, seller in islice(choice.groups, MAX_NAMED)
    ]
    return finding(
        "award.conflict",
        f"The buyer chose {' and '.join(named)}",
        expected="one choice",
        actual=f"{len(choice.groups):,}",
        events=choice.deciding_ids,
    )


def _judge_awards(events: JobEvents, choice: BuyerChoice) -> list[Judgement]:
    """Finds the claims with more than one award (AWD-1), and a late first award (JOB-5)."""
    judgements: list[Judgement] = []
    for (claim_id, _), ids in choice.groups.items():
        if len(ids) > 1:
            actual = f"{len(ids):,}"
            problem = f"The buyer signed {actual} awards for claim {claim_id[:8]}"
            judgements += about_job(
                finding("award.duplicate", problem, expected="1 award", actual=actual, events=ids)
            )
    return judgements + _judge_lateness(events, choice.awards[0])


def _judge_legacy_events(events: JobEvents, choice: BuyerChoice) -> list[Judgement]:
    """Reads the events that may each be an award or an accept, by their times (AWD-5)."""
    result_times: dict[str, list[int]] = {}
    for result in events.read(events.result_ids):
        if result.author in choice.sellers:  # Anyone else's result shows nothing (OBS-3).
            result_times.setdefault(result.author, []).append(result.created_at)

    judgements: list[Judgement] = []
    for (claim_id, _), ids in choice.groups.items():
        if len(ids) > 1:
            seller = choice.chosen[claim_id]
            judgements += about_job(_likeliest_reading(events, ids, result_times.get(seller, [])))
    # After a result, a legacy event may be an accept, and an accept may come past the deadline.
    first = choice.ambiguous[0]
    if all(first.created_at < times[0] for times in result_times.values()):
        judgements += _judge_lateness(events, first)
    return judgements


def _likeliest_reading(events: JobEvents, ids: list[str], result_times: Sequence[int]) -> Finding:
    """What several legacy events for one claim most likely are. `result_times` is sorted."""
    signed = f"The buyer signed {len(ids):,} events that may each be an award or an accept"
    if len(ids) > 2:
        return finding(
            "award.duplicate-suspected",
            f"{signed}, so at least one was signed again",
            expected="at most 2",
            actual=f"{len(ids):,}",
            events=ids,
        )
    first, second = (message.created_at for message in events.read(ids))
    if not result_times:
        rule = "award.duplicate-suspected"
        reading = "with no result"
    elif second < result_times[0]:
        rule = "award.duplicate-suspected"
        reading = "both dated before the result"
    elif bisect_left(result_times, first) < bisect_right(result_times, second):
        rule = "award.ambiguous"
        reading = "around the result: most likely one of each"
    else:
        rule = "award.ambiguous"
        reading = "both dated after the result: most likely a repeated accept"
    return finding(rule, f"{signed}, {second - first:,} s apart, {reading}", events=ids)


def _judge_lateness(events: JobEvents, award: ChoiceMessage) -> list[Judgement]:
    deadline = events.offer.deadline
    if award.created_at <= deadline:
        return []
    problem = "The award is dated after the deadline"
    late = finding(
        "award.late", problem, expected=f"at most {deadline}", actual=str(award.created_at)
    )
    return blame(award, late)


def _judge_named_claim(
    events: JobEvents, message: ChoiceMessage, unfit_ids: Container[str]
) -> list[Judgement]:
    """Whether an award or an accept names a claim that may be chosen (JOB-2, JOB-4)."""
    judgements: list[Judgement] = []
    claim_id = message.claim_id
    claim = events.messages.get(claim_id)
    if isinstance(claim, Claim):
        judgements += blame(message, *party_flaws(message, "seller", claim.author))
    if claim_id in unfit_ids or claim_id in events.excluded_ids or claim_id in events.invalid:
        problem = f"The {name_of(message)} is for a claim that must not be chosen"
        judgements += blame(message, finding("award.claim", problem, events=[claim_id]))
    elif not events.exists(claim_id):
        judgements += gap(message, "claim", claim_id)
    elif not isinstance(claim, Claim):
        problem = f"The {name_of(message)} names {claim_id}, which is no claim on this offer"
        judgements += blame(message, finding("award.claim", problem))
    return judgements
