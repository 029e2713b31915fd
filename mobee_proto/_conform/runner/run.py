"""Runs cases against an adapter, and starts it again whenever it breaks down."""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing, suppress
from hashlib import sha256
from typing import Any, Literal

import msgspec

from ..._text import quote
from ..judge import Difference
from ..vectors import Case, compare
from .session import Cause, Session, Trouble

Status = Literal["passed", "failed", "errored", "skipped", "known"]

# An adapter that breaks down on everything would take hours. So breakdowns with no answer
# between them add up, by how long each takes, until an operation or the whole run is given up.
_COST: dict[Cause, int] = {"hang": 20, "crash": 1, "noise": 5}
_OPERATION_LIMIT, _RUN_LIMIT = 50, 100
# Each costs a start of the adapter. Past this many, noise goes to the case that it comes before.
_MOST_REPLAYS = 20


class Outcome(msgspec.Struct):
    case: Case
    status: Status
    message: str = ""
    cause: Cause | None = None
    differences: list[Difference] = []
    log: str = ""


class Runner:
    """Raises `Trouble` if the first handshake fails. Call `close` whatever happens."""

    def __init__(self, command: Sequence[str], timeout: float) -> None:
        self._command, self._timeout = command, timeout
        self._session: Session | None = Session(command, timeout)
        self.hello = self._session.hello
        self._outcomes: dict[str, Outcome] = {}
        self._last: Case | None = None  # what the running process answered last
        self._lost: Counter[str] = Counter()
        self._lost_in_all = self._replays = 0

    def run(self, cases: Sequence[Case], progress: Callable[[int], None]) -> list[Outcome]:
        # In the files, valid cases come before invalid ones, which would hint at the answers.
        for case in sorted(cases, key=lambda case: sha256(case.id.encode()).digest()):
            self._outcomes[case.id] = self._unasked(case) or self._asked(case)
            progress(len(self._outcomes))
        if self._session and self._last:
            self._blame(self._last, self._session.finish())
        return [self._outcomes[case.id] for case in cases]

    def close(self) -> None:
        session, self._session, self._last = self._session, None, None
        if session:
            session.close()

    def _unasked(self, case: Case) -> Outcome | None:
        if case.operation not in self.hello.operations:
            return Outcome(case, "skipped", f"the operation {case.operation} is not declared")
        for profile in case.profiles:
            if profile not in self.hello.profiles:
                return Outcome(case, "skipped", f"the profile {profile} is not declared")
        if self._lost_in_all >= _RUN_LIMIT or self._lost[case.operation] >= _OPERATION_LIMIT:
            problem = "Not run, as the adapter had broken down on too many cases in a row."
            return Outcome(case, "errored", problem, "not-run")
        return None

    def _asked(self, case: Case) -> Outcome:
        try:
            self._session = self._session or Session(self._command, self._timeout)
            output, log = self._session.ask(case.operation, case.input)
        except Trouble as trouble:
            return self._troubled(case, trouble)
        self._answered(case)
        return self._judged(case, output, log)

    def _judged(self, case: Case, output: dict[str, Any], log: str) -> Outcome:
        if not (found := compare(case, output, self.hello.rule_ids)):
            return Outcome(case, "passed")
        said = f"The adapter says: {quote(output['reason'], 400)}" if output.get("reason") else ""
        return Outcome(case, "failed", said, differences=found, log=log)

    def _answered(self, case: Case) -> None:
        self._last, self._lost_in_all, self._lost[case.operation] = case, 0, 0

    def _troubled(self, case: Case, trouble: Trouble) -> Outcome:
        inherited = trouble.cause == "noise" and self._last_was_noisy()
        if trouble.in_step and self._session:
            self._answered(case)
        else:
            self.close()
            if inherited:
                return self._asked(case)
            self._lost_in_all += _COST.get(trouble.cause, 1)
            self._lost[case.operation] += _COST.get(trouble.cause, 1)
        if inherited and trouble.output is not None:
            return self._judged(case, trouble.output, trouble.log)
        return _errored(case, trouble)

    def _last_was_noisy(self) -> bool:
        """Noise that follows an answer looks like the next case's. Asking again tells whose."""
        if not self._last or self._replays >= _MOST_REPLAYS:
            return False
        self._replays += 1
        with suppress(Trouble), closing(Session(self._command, self._timeout)) as session:
            session.ask(self._last.operation, self._last.input)
            return self._blame(self._last, session.finish())
        return False

    def _blame(self, case: Case, trouble: Trouble | None) -> bool:
        if trouble:
            self._outcomes[case.id] = _errored(case, trouble)
        return trouble is not None


def _errored(case: Case, trouble: Trouble) -> Outcome:
    return Outcome(case, "errored", str(trouble), trouble.cause, log=trouble.log)
