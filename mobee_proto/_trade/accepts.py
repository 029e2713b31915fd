"""Which of the buyer's accepts count, and for which turn (AWD-3, SES-4)."""

import msgspec

from mobee_wire import Accept

from .._findings import Finding, finding
from .._text import count
from .admission import JobEvents
from .choices import BuyerChoice, has_award
from .deliveries import Results
from .judgements import Judgement, about_job, blame, dismiss, gap
from .turns import FIRST_TURN, IdsByTurn, TurnKey


class Accepts(msgspec.Struct, frozen=True, kw_only=True):
    """The accepts that count. One whose result was lost may count for the job and for no turn."""

    any_counts: bool
    by_turn: IdsByTurn


def judge_accepts(
    events: JobEvents, choice: BuyerChoice, results: Results
) -> tuple[Accepts, list[Judgement]]:
    """Finds each accept's turn. An accept that names no result is for the first turn."""
    judgements: list[Judgement] = []
    by_turn: IdsByTurn = {}
    # By the claim's id, and the turn's number or else the result's id.
    by_delivery: dict[tuple[str, TurnKey], list[str]] = {}
    for accept in events.read(choice.accept_ids):
        if (accept.claim_id, accept.seller) not in choice.groups:
            judgements += dismiss(accept, _differs_from_award(choice, accept))
            continue
        result_id = accept.result_id
        turn = results.turn_of.get(result_id) if result_id else FIRST_TURN
        if result_id and not events.exists(result_id):
            judgements += gap(accept, "result", result_id)
        elif turn is None:
            problem = f"The accept names {result_id}, which is no valid result of the chosen seller"
            judgements += dismiss(accept, finding("accept.mismatch", problem))
            continue
        if turn is not None:
            by_turn.setdefault(turn, []).append(accept.id)
        delivery = turn if isinstance(turn, int) else result_id
        by_delivery.setdefault((accept.claim_id, delivery), []).append(accept.id)

    for ids in by_delivery.values():
        if len(ids) > 1:
            problem = f"The buyer signed {count(len(ids), 'accept')} for one delivery"
            judgements += about_job(finding("accept.repeated", problem, events=ids))
    if choice.accept_ids and not choice.awards and has_award(events.profile):
        first = events.messages[choice.accept_ids[0]]
        judgements += blame(first, finding("job.gap", "No award was seen before this accept"))
    return Accepts(any_counts=bool(by_delivery), by_turn=by_turn), judgements


def _differs_from_award(choice: BuyerChoice, accept: Accept) -> Finding:
    award = choice.awards[0]
    return finding(
        "accept.mismatch",
        "The accept differs from the award",
        expected=f"claim {award.claim_id} of {award.seller}",
        actual=f"claim {accept.claim_id} of {accept.seller}",
        events=[award.id],
    )
