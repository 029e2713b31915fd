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
from .process import MAX_LINE, Ended, Flooded, Process, Silent

_GRACE = 1.0

Cause = Literal["crash", "hang", "noise", "malformed", "error", "not-run"]


class Trouble(Exception):
    """The adapter gave no answer that can be judged."""

    def __init__(self, cause: Cause, message: str, log: str = "") -> None:
        super().__init__(message)
        self.cause, self.log = cause, log
        self.in_step = cause in ("malformed", "error")  # whether the process can be asked more
        self.output: dict[str, Any] | None = None  # what came after the noise


class Hello(msgspec.Struct, frozen=True, kw_only=True):
    """What an adapter says of itself."""

    protocol: int
    name: str = "the adapter"
    profiles: list[str]
    operations: list[str]
    rule_ids: bool = False


class Session:
    """Raises `Trouble` unless the command starts and completes the handshake."""

    def __init__(self, command: Sequence[str], timeout: float) -> None:
        try:
            self._process = Process(command)
        except OSError as error:
            problem = f"{quote(command[0])} cannot be started: {error.strerror}"
            raise Trouble("crash", problem) from None
        self._timeout, self._number = timeout, -1
        try:
            self.hello = _hello(*self.ask("hello", {"protocol": PROTOCOL}))
        except BaseException:
            self.close()
            raise

    def ask(self, operation: str, given: dict[str, Any]) -> tuple[dict[str, Any], str]:
        """The output, and what was logged meanwhile. The request does not say which case it is."""
        self._number += 1
        # In ASCII, so that neither a locale nor a line splitter can change what is asked.
        request = {"id": self._number, "op": operation, "input": given}
        self._process.send(json.dumps(request, separators=(",", ":")).encode())
        try:
            line = self._line()
            if (answer := self._answer(line)) is None:
                raise self._past_noise(line)
            return _output(answer), self._process.take_log()
        except Trouble as trouble:
            trouble.log = self._process.take_log()
            raise

    def finish(self) -> Trouble | None:
        """Ends the input, and gives the process time to exit. What it still writes is noise."""
        self._process.end_input()
        try:
            rest = self._process.line(time.monotonic() + _GRACE)
        except (Ended, Flooded, Silent):
            rest = self._process.unfinished
        return _noise(rest, "after its answer") if rest else None

    def close(self) -> None:
        self._process.kill()

    def _line(self) -> bytes:
        try:
            return self._process.line(time.monotonic() + self._timeout)
        except Flooded:
            problem = f"The adapter wrote over {MAX_LINE >> 20} MiB with no line feed."
            raise Trouble("noise", problem) from None
        except Silent:
            problem = f"The adapter gave no answer in {self._timeout:g} s{self._partial()}."
            advice = "Flush after each answer, or raise --timeout."
            raise Trouble("hang", f"{problem} {advice}") from None
        except Ended:
            ending = _ending(self._process.status(_GRACE))
            raise Trouble("crash", f"The adapter {ending}{self._partial()}.") from None

    def _partial(self) -> str:
        rest = self._process.unfinished
        return f", having written {_shown(rest)} with no line feed" if rest else ""

    def _answer(self, line: bytes) -> dict[str, Any] | None:
        """The line as an object, if it bears the id of the open request."""
        with suppress(ValueError, RecursionError):
            answer = msgspec.json.decode(line)
            if isinstance(answer, dict) and type(answer.get("id")) in (int, float):
                return answer if answer["id"] == self._number else None
        return None

    def _past_noise(self, line: bytes) -> Trouble:
        """If the answer follows a stray line, the process need not be started again."""
        trouble = _noise(line, f'where the answer with "id" {self._number} was due')
        deadline = time.monotonic() + _GRACE / 2
        with suppress(Ended, Flooded, Silent, Trouble):
            while time.monotonic() < deadline:
                if (answer := self._answer(self._process.line(deadline))) is not None:
                    trouble.in_step = True
                    trouble.output = _output(answer)
                    break
        return trouble


def _output(answer: dict[str, Any]) -> dict[str, Any]:
    if (error := answer.get("error")) is not None:
        text = printable(shorten(error, 400)) if isinstance(error, str) else quote(error)
        raise Trouble("error", f"The adapter reported an error: {text}")
    if not isinstance(output := answer.get("output"), dict):
        problem = 'The answer has neither an "output" object nor an "error"'
        raise Trouble("malformed", f"{problem}: {quote(answer)}")
    return output


def _hello(output: dict[str, Any], log: str) -> Hello:
    if output.get("protocol") != PROTOCOL:
        stated = quote(output["protocol"]) if "protocol" in output else "none"
        problem = f'This runner speaks "protocol" {PROTOCOL}, and the adapter states {stated}.'
        raise Trouble("malformed", problem, log)
    # Go writes null for a list that nothing was appended to.
    empty: dict[str, Any] = {key: [] for key in ("profiles", "operations") if key in output}
    try:
        return msgspec.convert(empty | {k: v for k, v in output.items() if v is not None}, Hello)
    except msgspec.ValidationError as error:
        raise Trouble("malformed", f"The answer to hello is wrong: {error}.", log) from None


def _shown(data: bytes) -> str:
    return quote(data[:1000].decode(errors="replace"))


def _noise(line: bytes, when: str) -> Trouble:
    problem = f"The adapter wrote {_shown(line)} on standard output {when}."
    return Trouble("noise", f"{problem} Write one answer a line, and log to standard error.")


def _ending(status: int | None) -> str:
    if status is None:
        return "closed its standard output"
    if status < 0:
        return f"was ended by signal {-status} ({signal.strsignal(-status)})"
    return f"exited with status {status}"
