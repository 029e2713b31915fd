"""Sessions: which follow-ups count, and which turn each later event belongs to (spec/sessions.md).

Times prove nothing, so turns are linked by references alone. A follow-up names the result before
it, a result names its follow-up, and an accept or a receipt names its result. Where a link was
lost, the next follow-up may still give the turn's number. Failing that, the turn has no number.
"""

from collections.abc import Iterable

from mobee_wire import Claim, Feedback, FollowUp, Receipt, Result
from mobee_wire._registry import PROFILES

from .._findings import Finding, finding
from .job import AnyOffer, Job, Turn, name_of
from .terms import request_hash


class Turns:
    """The turns of one job. Make it once the choice of seller is known."""

    def __init__(self, job: Job, offer: AnyOffer) -> None:
        self._job = job
        self.first = Turn(1, offer.deadline)
        self._numbered = {1: self.first}
        self._unnumbered: dict[str, Turn] = {}  # by the id or the hash that is known of each
        self._of_follow_up: dict[str, Turn] = {}
        self._of_result: dict[str, Turn] = {}
        self._of_request: dict[str, Turn] = {}
        # What a follow-up implies about a result whose own turn is not known.
        self._number_of_result: dict[str, int] = {}
        claims = [each for each in map(job.messages.get, job.chosen) if isinstance(each, Claim)]
        self._claim_was_lost = not claims
        if claims:
            self.may_go_on = any(claim.session for claim in claims)
        else:
            self.may_go_on = "follow-up" in PROFILES[job.profile].kinds
        for claim in claims:
            self.note_request(request_hash(claim), self.first)

    def in_order(self) -> list[Turn]:
        numbered = [self._numbered[number] for number in sorted(self._numbered)]
        return [*numbered, *self._unnumbered.values()]

    def _with_number(self, number: int) -> Turn:
        if number not in self._numbered:
            self._numbered[number] = Turn(number, None)
        return self._numbered[number]

    def _of_lost_link(self, result_id: str, key: str) -> Turn:
        if number := self._number_of_result.get(result_id):
            return self._with_number(number)
        return self._unnumbered.setdefault(key, Turn(None, None))

    def judge_follow_ups(self, follow_ups: Iterable[FollowUp]) -> None:
        """They come in order of stated time."""
        job = self._job
        close = None
        for follow_up in follow_ups:
            if fault := self._follow_up_fault(follow_up):
                job.dismiss(follow_up, fault)
            elif follow_up.turn is None:
                close = close or follow_up
            else:
                turn = self._of_follow_up[follow_up.id] = self._with_number(follow_up.turn)
                turn.follow_ups.append(follow_up.id)
                turn.deadline = max(turn.deadline or 0, follow_up.deadline or 0)
                if close and close.created_at < follow_up.created_at:
                    problem = "The follow-up is dated after the buyer closed the session"
                    job.blame(follow_up, [finding("turn.closed", problem, events=[close.id])])

    def _follow_up_fault(self, follow_up: FollowUp) -> Finding | None:
        job = self._job
        if not job.chosen:
            return finding("job.gap", "No award was seen before this follow-up")
        if follow_up.seller not in job.sellers:
            problem = "The follow-up is for a seller who was not chosen"
            chosen = next(iter(job.sellers))
            return finding("turn.binding", problem, expected=chosen, actual=follow_up.seller)
        if follow_up.turn is None or follow_up.result_id is None:
            return None  # A close counts at any time.
        if not self.may_go_on:
            return _no_session(follow_up)
        return self._sequence_fault(follow_up, follow_up.turn, follow_up.result_id)

    def _sequence_fault(self, follow_up: FollowUp, number: int, result_id: str) -> Finding | None:
        job = self._job
        result = job.messages.get(result_id)
        previous = None
        if isinstance(result, Result) and result.author in job.sellers:
            previous = self._stated_number(result)
        elif not job.exists(result_id):
            job.lacks(follow_up, "result", result_id)
        elif result_id not in job.refused:
            problem = f"The follow-up names {result_id}, which is no result of the chosen seller"
            return finding("turn.binding", problem)
        if previous is None:
            self._number_of_result.setdefault(result_id, number - 1)
        elif number != previous + 1:
            problem = "The follow-up's number does not follow that of the result which it names"
            return finding("turn.number", problem, expected=str(previous + 1), actual=str(number))
        return None

    def _stated_number(self, result: Result) -> int | None:
        if result.follow_up_id is None:
            return 1
        follow_up = self._job.messages.get(result.follow_up_id)
        return follow_up.turn if isinstance(follow_up, FollowUp) else None

    def answered_by(self, answer: Result | Feedback) -> Turn | Finding:
        """The turn that the chosen seller's result or feedback is for, or why it is for none."""
        job, follow_up_id = self._job, answer.follow_up_id
        if follow_up_id is None:
            turn = self.first
        elif follow_up_id in self._of_follow_up:
            turn = self._of_follow_up[follow_up_id]
        elif not self.may_go_on:
            return _no_session(answer)
        elif job.exists(follow_up_id):
            problem = f"The {name_of(answer)} names {follow_up_id}, which asks for no turn"
            return finding("turn.binding", problem)
        else:
            job.lacks(answer, "follow-up", follow_up_id)
            turn = self._of_lost_link(answer.id, key=follow_up_id)
        if isinstance(answer, Result):
            self._of_result[answer.id] = turn
        return turn

    def of_result(self, result_id: str) -> Turn | None:
        """The turn of a result, even of a lost one if a follow-up shows it."""
        if result_id in self._of_result:
            return self._of_result[result_id]
        if result_id in self._number_of_result:
            return self._with_number(self._number_of_result[result_id])
        return None

    def note_request(self, creq_hash: str | None, turn: Turn) -> None:
        """Each turn has a payment request of its own, so its hash names the turn too."""
        if creq_hash:
            self._of_request.setdefault(creq_hash, turn)

    def paid_by(self, receipt: Receipt) -> Turn:
        """The turn that a receipt pays for, if its result was not seen."""
        request = receipt.creq_hash
        if not self.may_go_on or request is None:
            return self.first
        if request not in self._of_request:
            nothing_shows_a_session = len(self._numbered) == 1 and not self._of_request
            if self._claim_was_lost and nothing_shows_a_session and not self._of_result:
                self._of_request[request] = self.first
            else:
                self._of_request[request] = self._of_lost_link(receipt.result_id, key=request)
        return self._of_request[request]


def _no_session(message: FollowUp | Result | Feedback) -> Finding:
    problem = f"The {name_of(message)} is for a later turn, but the chosen claim offers no session"
    return finding("turn.session", problem)
