"""Sessions: which follow-ups count, and which turn an answer to one is for (spec/sessions.md).

Times prove nothing, so turns are linked by references alone. A follow-up names the result before
it, a result names its follow-up, and an accept or a receipt names its result. Where a link was
lost, the next follow-up may still give the turn's number. Failing that, the turn has no number.
"""

import msgspec

from mobee_wire import Claim, Feedback, FollowUp, Result
from mobee_wire._registry import PROFILES

from .._findings import Finding, finding
from .admission import JobEvents
from .choices import BuyerChoice
from .job import name_of
from .judgements import Judgement, blame, dismiss, gap, void_ids

# A turn's number or, if that is not known, its lost follow-up's id or its payment request's hash.
TurnKey = int | str
# The ids of the events of one type that count for each turn.
IdsByTurn = dict[TurnKey, list[str]]
FIRST_TURN = 1


class Session(msgspec.Struct, frozen=True, kw_only=True):
    """The turns that the buyer asked for. In a job with no session, that is only the first."""

    chosen_claims: list[Claim]  # those that were seen
    allows_later_turns: bool
    deadlines: dict[TurnKey, int]
    follow_ups: IdsByTurn
    turn_of_follow_up: dict[str, int]
    # For a result that does not show its own turn: the turn before the follow-up that names it.
    implied_turn_of_result: dict[str, int]


def judge_follow_ups(events: JobEvents, choice: BuyerChoice) -> tuple[Session, list[Judgement]]:
    """Finds the follow-ups that count, and the turns that they ask for (SES-1, SES-2, SES-5)."""
    named = map(events.messages.get, choice.chosen)
    chosen_claims = [claim for claim in named if isinstance(claim, Claim)]
    if chosen_claims:
        allows_later_turns = any(claim.session for claim in chosen_claims)
    else:
        allows_later_turns = "follow-up" in PROFILES[events.profile].kinds

    judgements: list[Judgement] = []
    deadlines: dict[TurnKey, int] = {FIRST_TURN: events.offer.deadline}
    follow_ups: IdsByTurn = {}
    turn_of_follow_up = {}
    implied_turn_of_result: dict[str, int] = {}
    first_close = None
    for follow_up in events.read(events.follow_up_ids):
        on_follow_up = _judge_follow_up(events, choice, follow_up, allows_later_turns)
        judgements += on_follow_up
        if void_ids(on_follow_up):
            continue
        number = follow_up.turn
        if number is None:
            first_close = first_close or follow_up
            continue
        turn_of_follow_up[follow_up.id] = number
        follow_ups.setdefault(number, []).append(follow_up.id)
        deadlines[number] = max(deadlines.get(number, 0), follow_up.deadline or 0)
        if follow_up.result_id and _stated_turn(events, follow_up.result_id) is None:
            implied_turn_of_result.setdefault(follow_up.result_id, number - 1)
        if first_close and first_close.created_at < follow_up.created_at:
            problem = "The follow-up is dated after the buyer closed the session"
            judgements += blame(follow_up, finding("turn.closed", problem, events=[first_close.id]))

    session = Session(
        chosen_claims=chosen_claims,
        allows_later_turns=allows_later_turns,
        deadlines=deadlines,
        follow_ups=follow_ups,
        turn_of_follow_up=turn_of_follow_up,
        implied_turn_of_result=implied_turn_of_result,
    )
    return session, judgements


def _judge_follow_up(
    events: JobEvents, choice: BuyerChoice, follow_up: FollowUp, allows_later_turns: bool
) -> list[Judgement]:
    if not choice.chosen:
        return dismiss(follow_up, finding("job.gap", "No award was seen before this follow-up"))
    if follow_up.seller not in choice.sellers:
        problem = "The follow-up is for a seller who was not chosen"
        chosen = next(iter(choice.sellers))
        fault = finding("turn.binding", problem, expected=chosen, actual=follow_up.seller)
        return dismiss(follow_up, fault)
    result_id = follow_up.result_id
    if follow_up.turn is None or result_id is None:
        return []  # A close counts at any time (SES-5).
    if not allows_later_turns:
        return dismiss(follow_up, _no_session(follow_up))

    if not events.exists(result_id):
        return gap(follow_up, "result", result_id)
    if events.is_invalid_by(result_id, choice.sellers):
        return []  # The seller is at fault for that result, and the buyer may go on.
    result = events.messages.get(result_id)
    if not isinstance(result, Result) or result.author not in choice.sellers:
        problem = f"The follow-up names {result_id}, which is no result of the chosen seller"
        return dismiss(follow_up, finding("turn.binding", problem))
    previous = _stated_turn(events, result_id)
    if previous is not None and follow_up.turn != previous + 1:
        fault = finding(
            "turn.number",
            "The follow-up's number does not follow that of the result which it names",
            expected=str(previous + 1),
            actual=str(follow_up.turn),
        )
        return dismiss(follow_up, fault)
    return []


def _stated_turn(events: JobEvents, result_id: str) -> int | None:
    """The number of the turn that a result says it is for. None if a link to that was lost."""
    result = events.messages.get(result_id)
    if not isinstance(result, Result):
        return None
    if result.follow_up_id is None:
        return FIRST_TURN
    follow_up = events.messages.get(result.follow_up_id)
    if isinstance(follow_up, FollowUp) and follow_up.author == events.offer.author:
        return follow_up.turn
    return None


def turn_answered_by(
    events: JobEvents, session: Session, answer: Result | Feedback
) -> tuple[TurnKey | None, list[Judgement]]:
    """The turn that a seller's result or feedback is for (SES-3). With None, it is void."""
    follow_up_id = answer.follow_up_id
    if follow_up_id is None:
        return FIRST_TURN, []
    if follow_up_id in session.turn_of_follow_up:
        return session.turn_of_follow_up[follow_up_id], []
    if not session.allows_later_turns:
        return None, dismiss(answer, _no_session(answer))
    if events.exists(follow_up_id):
        problem = f"The {name_of(answer)} names {follow_up_id}, which asks for no turn"
        return None, dismiss(answer, finding("turn.binding", problem))
    turn = session.implied_turn_of_result.get(answer.id, follow_up_id)
    return turn, gap(answer, "follow-up", follow_up_id)


def _no_session(message: FollowUp | Result | Feedback) -> Finding:
    problem = f"The {name_of(message)} is for a later turn, but the chosen claim offers no session"
    return finding("turn.session", problem)
