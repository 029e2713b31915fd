"""Runs cases against an adapter, and starts it again whenever it breaks down.

A breakdown is a crash, a hang, or noise with no answer after it. It is charged to the case that
was being asked, and the next case gets a new process. Two things need more care.

An adapter that breaks down on everything would take hours. So each breakdown adds a penalty, which
an answer clears, and too high a penalty gives up on the operation or on the whole run.

Noise that follows one case's answer is only read once the next case has been asked. So on noise,
the previous case is replayed alone in a new process. If that writes noise too, it gets the blame.
"""

from collections import Counter
from collections.abc import Callable, Sequence
from contextlib import closing
from hashlib import sha256
from typing import Any, Literal

import msgspec

from ..._text import quote
from ..judge import Difference
from ..vectors import Case, compare
from .session import AdapterError, AdapterSession, Cause

Status = Literal["passed", "failed", "errored", "skipped", "known"]

# A penalty is roughly the time that the breakdown costs, counted in crashes.
_PENALTIES: dict[Cause, int] = {"hang": 20, "noise": 5}
_DEFAULT_PENALTY = 1
_MAX_OPERATION_PENALTY = 50
_MAX_RUN_PENALTY = 100
# Each replay starts the adapter. Past this many, noise is charged to the case that it comes before.
_MAX_REPLAYS = 20


class Breach(msgspec.Struct, frozen=True):
    """A requirement that a role broke in a scenario: a MUST is an error, and a SHOULD a warning."""

    severity: Literal["error", "warning"]
    requirement: str
    expected: str
    actual: str

    def __str__(self) -> str:
        return f"{self.severity} [{self.requirement}]: expected {self.expected}; got {self.actual}"


class CaseResult(msgspec.Struct):
    """How one case went. A wrong answer has `differences`, and a missing one has a `cause`.

    A role's scenario has `breaches` in place of differences, and a `timeline`.
    """

    case: Case
    status: Status
    message: str = ""
    cause: Cause | None = None
    differences: list[Difference] = []
    log: str = ""
    breaches: list[Breach] = []
    timeline: list[str] = []


class Runner:
    """One run of cases against an adapter. Call `close` whatever happens.

    Raises `AdapterError` if the first handshake fails.
    """

    def __init__(self, command: Sequence[str], timeout: float) -> None:
        self._command = command
        self._timeout = timeout
        self._session: AdapterSession | None = AdapterSession(command, timeout)
        self.hello = self._session.hello
        self._results: dict[str, CaseResult] = {}
        self._previous: Case | None = None  # what the running process answered last
        self._operation_penalties: Counter[str] = Counter()
        self._run_penalty = 0
        self._replays = 0

    def run(self, cases: Sequence[Case], progress: Callable[[int], None]) -> list[CaseResult]:
        """A result for each case, in the order given. `progress` is told how many are done."""
        # In the files, valid cases come before invalid ones, which would hint at the answers.
        shuffled = sorted(cases, key=lambda case: sha256(case.id.encode()).digest())
        for case in shuffled:
            self._results[case.id] = self._result_without_asking(case) or self._ask(case)
            progress(len(self._results))
        if self._session and self._previous:
            noise = self._session.finish()
            if noise:
                self._results[self._previous.id] = _errored(self._previous, noise)
        return [self._results[case.id] for case in cases]

    def close(self) -> None:
        """End the adapter's process, if one is running."""
        if self._session:
            self._session.close()
        self._session = None
        self._previous = None

    def _result_without_asking(self, case: Case) -> CaseResult | None:
        """The result of a case that is skipped or given up, or None if it is to be asked."""
        if case.operation not in self.hello.operations:
            return CaseResult(case, "skipped", f"the operation {case.operation} is not declared")
        for profile in case.profiles:
            if profile not in self.hello.profiles:
                return CaseResult(case, "skipped", f"the profile {profile} is not declared")
        operation_penalty = self._operation_penalties[case.operation]
        if self._run_penalty >= _MAX_RUN_PENALTY or operation_penalty >= _MAX_OPERATION_PENALTY:
            problem = "Not run, as the adapter had broken down on too many cases in a row."
            return CaseResult(case, "errored", problem, "not-run")
        return None

    def _ask(self, case: Case) -> CaseResult:
        try:
            if self._session is None:
                self._session = AdapterSession(self._command, self._timeout)
            output, log = self._session.ask(case.operation, case.input)
        except AdapterError as error:
            return self._recover(case, error)
        self._note_answer(case)
        return self._judge(case, output, log)

    def _judge(self, case: Case, output: dict[str, Any], log: str) -> CaseResult:
        differences = compare(case, output, self.hello.rule_ids)
        if not differences:
            return CaseResult(case, "passed")
        reason = output.get("reason")
        message = f"The adapter says: {quote(reason, 400)}" if reason else ""
        return CaseResult(case, "failed", message, differences=differences, log=log)

    def _note_answer(self, case: Case) -> None:
        self._previous = case
        self._run_penalty = 0
        self._operation_penalties[case.operation] = 0

    def _recover(self, case: Case, error: AdapterError) -> CaseResult:
        """The result of a case that met an error. The runner is left ready for the next case."""
        previous_at_fault = error.cause == "noise" and self._replay_previous()
        if error.answered and self._session:
            self._note_answer(case)
            if previous_at_fault and error.output_after_noise is not None:
                return self._judge(case, error.output_after_noise, error.log)
            return _errored(case, error)
        self.close()
        if previous_at_fault:
            return self._ask(case)
        penalty = _PENALTIES.get(error.cause, _DEFAULT_PENALTY)
        self._run_penalty += penalty
        self._operation_penalties[case.operation] += penalty
        return _errored(case, error)

    def _replay_previous(self) -> bool:
        """Ask the previous case alone. If noise follows its answer, blame it and return True."""
        case = self._previous
        if case is None or self._replays >= _MAX_REPLAYS:
            return False
        self._replays += 1
        try:
            with closing(AdapterSession(self._command, self._timeout)) as session:
                session.ask(case.operation, case.input)
                noise = session.finish()
        except AdapterError:
            return False
        if noise is None:
            return False
        self._results[case.id] = _errored(case, noise)
        return True


def _errored(case: Case, error: AdapterError) -> CaseResult:
    return CaseResult(case, "errored", str(error), error.cause, log=error.log)
