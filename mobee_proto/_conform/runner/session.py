"""The runner's side of the adapter protocol, for the life of one process."""

import json
import signal
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Any, Literal

import msgspec

from ..._text import printable, quote, shorten
from .. import PROTOCOL
from .process import MAX_LINE, AdapterProcess, LineTooLong, NoLine, OutputEnded, TimedOut

# In seconds: how long an adapter has to exit, and to give its answer after a line of noise.
_EXIT_WAIT = 1.0
_NOISE_WAIT = 0.5

# Why a case has no answer. Noise is anything on standard output but the answer that is due.
Cause = Literal["crash", "hang", "noise", "malformed", "error", "not-run"]


class AdapterError(Exception):
    """The adapter gave no answer that can be judged."""

    def __init__(self, cause: Cause, message: str, log: str = "") -> None:
        super().__init__(message)
        self.cause: Cause = cause
        self.log = log
        # Whether the request's answer was read, so that the same process can be asked the next.
        self.answered = cause in ("malformed", "error")
        self.output_after_noise: dict[str, Any] | None = None


class Hello(msgspec.Struct, frozen=True, kw_only=True):
    """What an adapter says of itself."""

    protocol: int
    name: str = "the adapter"
    profiles: list[str]
    operations: list[str]
    rule_ids: bool = False


class AdapterSession:
    """One run of an adapter. Raises `AdapterError` unless it starts and completes the handshake."""

    def __init__(self, command: Sequence[str], timeout: float) -> None:
        try:
            self._process = AdapterProcess(command)
        except OSError as error:
            problem = f"{quote(command[0])} cannot be started: {error.strerror}"
            raise AdapterError("crash", problem) from None
        self._timeout = timeout
        self._request_id = -1  # The handshake gets 0.
        try:
            output, log = self.ask("hello", {"protocol": PROTOCOL})
            self.hello = _read_hello(output, log)
        except BaseException:
            self.close()
            raise

    def ask(self, operation: str, given: dict[str, Any]) -> tuple[dict[str, Any], str]:
        """The output for one request, and what was logged meanwhile. Raises `AdapterError`."""
        self._request_id += 1
        request = {"id": self._request_id, "op": operation, "input": given}
        # In ASCII, so that neither a locale nor a line splitter can change what is asked.
        self._process.send(json.dumps(request, separators=(",", ":")).encode())
        try:
            line = self._read_line()
            answer = self._as_answer(line)
            if answer is None:
                raise self._skip_noise(line)
            return _output(answer), self._process.take_log()
        except AdapterError as error:
            error.log = self._process.take_log()
            raise

    def finish(self) -> AdapterError | None:
        """End the input and let the adapter exit. Anything that it still writes is an error."""
        self._process.end_input()
        try:
            rest = self._process.read_line(time.monotonic() + _EXIT_WAIT)
        except NoLine:
            rest = self._process.unread
        return _noise_error(rest, "after its answer") if rest else None

    def close(self) -> None:
        self._process.close()

    def _read_line(self) -> bytes:
        try:
            return self._process.read_line(time.monotonic() + self._timeout)
        except LineTooLong:
            problem = f"The adapter wrote over {MAX_LINE >> 20} MiB with no line feed."
            raise AdapterError("noise", problem) from None
        except TimedOut:
            problem = f"The adapter gave no answer in {self._timeout:g} s{self._unread_clause()}."
            advice = "Flush after each answer, or raise --timeout."
            raise AdapterError("hang", f"{problem} {advice}") from None
        except OutputEnded:
            ending = _how_it_ended(self._process.exit_status(_EXIT_WAIT))
            raise AdapterError("crash", f"The adapter {ending}{self._unread_clause()}.") from None

    def _unread_clause(self) -> str:
        rest = self._process.unread
        return f", having written {_shown(rest)} with no line feed" if rest else ""

    def _as_answer(self, line: bytes) -> dict[str, Any] | None:
        """The line as an object, if it bears the id of the open request."""
        try:
            answer = msgspec.json.decode(line)
        except (ValueError, RecursionError):
            return None
        if not isinstance(answer, dict):
            return None
        stated = answer.get("id")
        # Python holds True equal to 1, and JSON does not.
        if isinstance(stated, bool) or stated != self._request_id:
            return None
        return answer

    def _skip_noise(self, line: bytes) -> AdapterError:
        """The error for a line of noise. If the answer follows soon, the process can go on."""
        error = _noise_error(line, f'where the answer with "id" {self._request_id} was due')
        deadline = time.monotonic() + _NOISE_WAIT
        with suppress(NoLine, AdapterError):
            while not error.answered and time.monotonic() < deadline:
                answer = self._as_answer(self._process.read_line(deadline))
                if answer is not None:
                    error.answered = True
                    error.output_after_noise = _output(answer)
        return error


def _output(answer: dict[str, Any]) -> dict[str, Any]:
    error = answer.get("error")
    if error is not None:
        text = printable(shorten(error, 400)) if isinstance(error, str) else quote(error)
        raise AdapterError("error", f"The adapter reported an error: {text}")
    output = answer.get("output")
    if not isinstance(output, dict):
        problem = 'The answer has neither an "output" object nor an "error"'
        raise AdapterError("malformed", f"{problem}: {quote(answer)}")
    return output


def _read_hello(output: dict[str, Any], log: str) -> Hello:
    if output.get("protocol") != PROTOCOL:
        stated = quote(output["protocol"]) if "protocol" in output else "none"
        problem = f'This runner speaks "protocol" {PROTOCOL}, and the adapter states {stated}.'
        raise AdapterError("malformed", problem, log)
    fields = {}
    for key, value in output.items():
        if value is not None:
            fields[key] = value
        elif key in ("profiles", "operations"):
            fields[key] = []  # Go writes null for a list that nothing was appended to.
    try:
        return msgspec.convert(fields, Hello)
    except msgspec.ValidationError as error:
        raise AdapterError("malformed", f"The answer to hello is wrong: {error}.", log) from None


def _shown(data: bytes) -> str:
    return quote(data[:1000].decode(errors="replace"))


def _noise_error(line: bytes, when: str) -> AdapterError:
    problem = f"The adapter wrote {_shown(line)} on standard output {when}."
    return AdapterError("noise", f"{problem} Write one answer a line, and log to standard error.")


def _how_it_ended(status: int | None) -> str:
    if status is None:
        return "closed its standard output"
    if status < 0:
        return f"was ended by signal {-status} ({signal.strsignal(-status)})"
    return f"exited with status {status}"
