"""Child processes that cannot outlive their parent."""

import os
import signal
import subprocess
import sys
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import Any

from ._text import printable, shorten

Child = subprocess.Popen[bytes]
# Leads a process group, and kills it when its input ends: the parent's death ends it too.
_GUARD = ["/bin/sh", "-c", "read line; kill -s KILL 0"]


@contextmanager
def supervised(command: Sequence[str | Path], **options: Any) -> Iterator[Child]:
    """The child and all that it started die with the block, or with this process."""
    options.setdefault("stdin", subprocess.DEVNULL)
    with (
        subprocess.Popen(_GUARD, stdin=subprocess.PIPE, process_group=0, env={}) as guard,
        subprocess.Popen(command, process_group=guard.pid, **options) as child,
    ):
        try:
            yield child
        finally:
            # A wrapper such as `timeout` makes a group of its own.
            for group in (guard.pid, child.pid):
                with suppress(ProcessLookupError, PermissionError):
                    os.killpg(group, signal.SIGKILL)
            child.kill()  # It may have left the group.


def wait(child: Child, meanwhile: Callable[[], object]) -> int:
    """The exit status. `meanwhile` is called often, and raises to give up."""
    while True:
        with suppress(subprocess.TimeoutExpired):
            return child.wait(0.05)
        meanwhile()


def inherited(*names: str) -> dict[str, str]:
    """The part of this process's environment that a child may see."""
    return {name: os.environ[name] for name in ("PATH", *names) if name in os.environ}


def last_lines(log: Path) -> str:
    """The end of a child's output, as one printable line."""
    with log.open("rb") as file:
        file.seek(max(0, log.stat().st_size - 2000))
        lines = file.read().decode(errors="replace").strip().splitlines()
    return printable(shorten(" ".join(lines[-3:]), 400)) or "it printed nothing"


def unwind_on_signals() -> None:
    """SIGTERM and SIGHUP then run `finally` blocks, as Ctrl-C does."""
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) is signal.SIG_DFL:
            signal.signal(number, lambda received, _: sys.exit(128 + received))
