"""A child process that is spoken to in lines. No wait on it is without a deadline."""

import os
import selectors
import signal
import subprocess
import time
from collections.abc import Sequence
from contextlib import suppress
from typing import IO, cast

MAX_LINE = 8 << 20
_STDERR_KEPT = 4000
# A grandchild can hold the pipes open after the child has gone, so the child is polled too.
_POLL = 0.05


class Ended(Exception):
    """The child will write no further line."""


class Silent(Exception):
    """The deadline passed."""


class Flooded(Exception):
    """A line is longer than any answer."""


class Process:
    def __init__(self, command: Sequence[str]) -> None:
        pipe = subprocess.PIPE
        # In a session of its own, so that all that it starts can be ended with it.
        self._child = child = subprocess.Popen(
            command, stdin=pipe, stdout=pipe, stderr=pipe, bufsize=0, start_new_session=True
        )
        streams = cast(list[IO[bytes]], [child.stdin, child.stdout, child.stderr])
        self._in, self._out, self._err = streams
        self._unsent, self._read, self._log = bytearray(), bytearray(), bytearray()
        self._selector = selectors.DefaultSelector()
        for stream in streams:
            os.set_blocking(stream.fileno(), False)
        self._selector.register(self._out, selectors.EVENT_READ, self._read)
        self._selector.register(self._err, selectors.EVENT_READ, self._log)

    def send(self, line: bytes) -> None:
        """What does not fit in the pipe is sent while waiting for a line."""
        if not self._unsent:
            self._selector.register(self._in, selectors.EVENT_WRITE)
        self._unsent += line + b"\n"
        self._write()

    def line(self, deadline: float) -> bytes:
        """The next one that is not blank."""
        while not (line := self._next(deadline)).strip():
            if time.monotonic() > deadline:
                raise Silent
        return line

    def _next(self, deadline: float) -> bytes:
        searched = 0
        while (end := self._read.find(b"\n", searched)) < 0:
            searched, left = len(self._read), deadline - time.monotonic()
            if searched > MAX_LINE:
                raise Flooded
            if left <= 0:
                raise Silent
            gone = self._child.poll() is not None
            if self._out.closed or (not self._pump(0 if gone else min(left, _POLL)) and gone):
                raise Ended
        line = bytes(self._read[:end])
        del self._read[: end + 1]
        return line

    @property
    def unfinished(self) -> bytes:
        """What was written after the last line that was taken."""
        return bytes(self._read).strip()

    def take_log(self) -> str:
        """The end of what came on standard error since the last call."""
        self._pump(0)
        text = self._log.decode(errors="replace")
        self._log.clear()
        return text

    def end_input(self) -> None:
        if self._unsent:
            self._selector.unregister(self._in)
            self._unsent.clear()
        self._in.close()

    def status(self, patience: float) -> int | None:
        with suppress(subprocess.TimeoutExpired):
            self._child.wait(patience)
        return self._child.returncode

    def kill(self) -> None:
        with suppress(ProcessLookupError, PermissionError):
            os.killpg(self._child.pid, signal.SIGKILL)
        self._child.wait()
        for each in (self._selector, self._in, self._out, self._err):
            each.close()

    def _pump(self, patience: float) -> bool:
        ready = self._selector.select(patience)
        for key, _ in ready:
            if key.fileobj is self._in:
                self._write()
            elif chunk := os.read(key.fd, 1 << 16):
                key.data.extend(chunk)
            else:
                self._selector.unregister(key.fileobj)
                (self._out if key.fileobj is self._out else self._err).close()
        del self._log[:-_STDERR_KEPT]
        return bool(ready)

    def _write(self) -> None:
        try:
            del self._unsent[: os.write(self._in.fileno(), self._unsent)]
        except BlockingIOError:
            pass
        except BrokenPipeError:
            self._unsent.clear()
        if not self._unsent:
            self._selector.unregister(self._in)
