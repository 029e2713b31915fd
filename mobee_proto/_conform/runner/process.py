"""The pipes to an adapter, which is spoken to in lines.

An adapter is anyone's code: it may never read, never answer, or write without end. So no pipe
blocks, and one selector serves all three while a line is awaited. Each wait has a deadline, and
each buffer has a bound.
"""

import os
import selectors
import time
from collections.abc import Sequence
from contextlib import ExitStack, suppress
from subprocess import PIPE, TimeoutExpired
from typing import IO

from ..._process import supervised

MAX_LINE = 8 << 20
_MAX_LOG = 4000
_READ_SIZE = 64 << 10
# A grandchild can hold the pipes open after the child has gone, so the child is polled too.
_POLL_SECONDS = 0.05


class NoLine(Exception):
    """The adapter gave no whole line. Each subclass is one reason."""


class OutputEnded(NoLine):
    """The adapter exited, or closed its standard output."""


class TimedOut(NoLine):
    """The deadline passed."""


class LineTooLong(NoLine):
    """The line is longer than any answer."""


class AdapterProcess:
    """A running adapter. It and all that it started end with `close`, or with this process."""

    def __init__(self, command: Sequence[str]) -> None:
        self._resources = ExitStack()
        self._child = self._resources.enter_context(
            supervised(command, stdin=PIPE, stdout=PIPE, stderr=PIPE, bufsize=0)
        )
        assert self._child.stdin
        assert self._child.stdout
        assert self._child.stderr
        self._stdin = self._child.stdin
        self._stdout = self._child.stdout
        self._stderr = self._child.stderr
        for pipe in (self._stdin, self._stdout, self._stderr):
            os.set_blocking(pipe.fileno(), False)
        self._unsent = bytearray()
        self._received = bytearray()
        self._log = bytearray()
        self._selector = self._resources.enter_context(selectors.DefaultSelector())
        self._selector.register(self._stdout, selectors.EVENT_READ)
        self._selector.register(self._stderr, selectors.EVENT_READ)

    def close(self) -> None:
        self._resources.close()

    def send(self, line: bytes) -> None:
        """Write a line. What does not fit in the pipe is sent while a line is awaited."""
        if not self._unsent:
            self._selector.register(self._stdin, selectors.EVENT_WRITE)
        self._unsent += line + b"\n"
        self._write()

    def end_input(self) -> None:
        if self._unsent:
            self._selector.unregister(self._stdin)
            self._unsent.clear()
        self._stdin.close()

    def read_line(self, deadline: float) -> bytes:
        """The next line that is not blank. Raises `NoLine`."""
        while True:
            line = self._next_line(deadline)
            if line.strip():
                return line
            if time.monotonic() > deadline:
                raise TimedOut

    @property
    def unread(self) -> bytes:
        """What the adapter wrote after the last line that was read."""
        return bytes(self._received).strip()

    def take_log(self) -> str:
        """The end of what came on standard error since the last call."""
        self._transfer(0)
        text = self._log.decode(errors="replace")
        self._log.clear()
        return text

    def exit_status(self, timeout: float) -> int | None:
        """The adapter's exit status, or None if it is still running after the timeout."""
        with suppress(TimeoutExpired):
            self._child.wait(timeout)
        return self._child.returncode

    def _next_line(self, deadline: float) -> bytes:
        end = self._received.find(b"\n")
        while end < 0:
            searched = len(self._received)
            if searched > MAX_LINE:
                raise LineTooLong
            self._await_output(deadline)
            end = self._received.find(b"\n", searched)
        line = bytes(self._received[:end])
        del self._received[: end + 1]
        return line

    def _await_output(self, deadline: float) -> None:
        """Wait a moment for more output. Raises `NoLine` if no more can come in time."""
        remaining = deadline - time.monotonic()
        if remaining <= 0:
            raise TimedOut
        if self._stdout.closed:
            raise OutputEnded
        if self._child.poll() is None:
            self._transfer(min(remaining, _POLL_SECONDS))
        elif not self._transfer(0):  # It has exited, and all that it wrote has been read.
            raise OutputEnded

    def _transfer(self, timeout: float) -> bool:
        """Serve each pipe that is ready within the timeout, and say whether any was."""
        ready = self._selector.select(timeout)
        for key, _ in ready:
            if key.fileobj is self._stdin:
                self._write()
            elif key.fileobj is self._stdout:
                self._received += self._read(self._stdout)
            else:
                self._log += self._read(self._stderr)
                del self._log[:-_MAX_LOG]
        return bool(ready)

    def _read(self, pipe: IO[bytes]) -> bytes:
        chunk = os.read(pipe.fileno(), _READ_SIZE)
        if not chunk:
            self._selector.unregister(pipe)
            pipe.close()
        return chunk

    def _write(self) -> None:
        try:
            written = os.write(self._stdin.fileno(), self._unsent)
        except BlockingIOError:
            return
        except BrokenPipeError:
            written = len(self._unsent)  # Nobody is left to read it.
        del self._unsent[:written]
        if not self._unsent:
            self._selector.unregister(self._stdin)
