"""Children and threads that cannot outlive this process, and how it answers signals."""

import os
import signal
import subprocess
import sys
import threading
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from pathlib import Path
from types import FrameType
from typing import Any, NoReturn, TypeVar

from ._text import printable, shorten

_T = TypeVar("_T")
Child = subprocess.Popen[bytes]
# The guard leads a process group, and kills that group when its own input ends. Its input is a
# pipe from this process, so it ends even if this process is killed.
_GUARD = ["/bin/sh", "-c", "read line; kill -s KILL 0"]
_POLL_SECONDS = 0.05
_LOG_TAIL_BYTES = 2000


@contextmanager
def supervised(command: Sequence[str | Path], **options: Any) -> Iterator[Child]:
    """Starts a child. It and all that it starts die with the block, or with this process."""
    options.setdefault("stdin", subprocess.DEVNULL)
    with (
        subprocess.Popen(_GUARD, stdin=subprocess.PIPE, process_group=0, env={}) as guard,
        subprocess.Popen(command, process_group=guard.pid, **options) as child,
    ):
        try:
            yield child
        finally:
            _kill_group(guard.pid)
            _kill_group(child.pid)  # A wrapper such as `timeout` makes a group of its own.
            child.kill()  # It may have left both groups.


def _kill_group(leader: int) -> None:
    """Kills every process in the group that `leader` leads, if there is such a group."""
    with suppress(ProcessLookupError, PermissionError):
        os.killpg(leader, signal.SIGKILL)


def wait(child: Child, meanwhile: Callable[[], object]) -> int:
    """Waits for a child's exit status. `meanwhile` is called often, and raises to give up."""
    while True:
        with suppress(subprocess.TimeoutExpired):
            return child.wait(_POLL_SECONDS)
        meanwhile()


def in_thread(work: Callable[[], _T]) -> Future[_T]:
    """Starts the work in a thread that nobody has to wait for, unlike an executor's."""
    outcome: Future[_T] = Future()

    def run() -> None:
        try:
            outcome.set_result(work())
        except Exception as error:
            outcome.set_exception(error)

    threading.Thread(target=run, daemon=True).start()
    return outcome


def inherited(*names: str) -> dict[str, str]:
    """The part of this process's environment that a child may see: PATH, and these names."""
    return {name: os.environ[name] for name in ("PATH", *names) if name in os.environ}


def last_lines(log: Path) -> str:
    """The end of a child's output, as one printable line."""
    with log.open("rb") as file:
        file.seek(max(0, log.stat().st_size - _LOG_TAIL_BYTES))
        # The middle of a file says nothing of its encoding, so this is not for `decode_text`.
        lines = file.read().decode(errors="replace").strip().splitlines()
    return printable(shorten(" ".join(lines[-3:]), 400)) or "it printed nothing"


def unwind_on_signals() -> None:
    """Makes SIGTERM and SIGHUP raise `SystemExit`, so that `finally` blocks run.

    A signal that is ignored, as SIGHUP is under `nohup`, stays ignored.
    """
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) is signal.SIG_DFL:
            signal.signal(number, _exit_for_signal)


def _exit_for_signal(number: int, _frame: FrameType | None) -> NoReturn:
    sys.exit(128 + number)  # The status that a shell gives a process that this signal killed.


def treat_sigterm_as_ctrl_c() -> None:
    """Makes SIGTERM raise `KeyboardInterrupt`, for a command that runs until it is stopped."""
    signal.signal(signal.SIGTERM, signal.default_int_handler)


def ignore_ctrl_c() -> None:
    """Leaves Ctrl-C to the parent. A terminal sends it to the workers too."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def exit_with_parent() -> None:
    """Makes a `multiprocessing` worker end when its parent does, even if the parent is killed."""
    from multiprocessing import parent_process

    def follow_parent() -> None:
        parent = parent_process()
        if parent:
            parent.join()
            os._exit(1)

    threading.Thread(target=follow_parent, daemon=True).start()
