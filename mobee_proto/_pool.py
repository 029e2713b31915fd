"""A pool of processes that gives its results in order, and that Ctrl-C always ends.

A `KeyboardInterrupt` inside `ProcessPoolExecutor` can leave it with workers that nothing will stop,
or with a lock that is never released. Ctrl-C is therefore held back during each call of it.
"""

import signal
import sys
from collections import deque
from collections.abc import Callable, Iterator
from concurrent.futures import Future, ProcessPoolExecutor
from contextlib import contextmanager
from typing import Generic, TypeVar

from ._process import exit_with_parent, ignore_ctrl_c

_T = TypeVar("_T")


class OrderedPool(Generic[_T]):
    """Its length is the number of results that are not yet taken. Close it, to end its workers."""

    def __init__(self, workers: int) -> None:
        self._executor = ProcessPoolExecutor(workers, initializer=_start_worker)
        self._pending: deque[Future[_T]] = deque()

    def __len__(self) -> int:
        return len(self._pending)

    def submit(self, task: Callable[[], _T]) -> None:
        with _ctrl_c_held_back():
            self._pending.append(self._executor.submit(task))

    def oldest_is_done(self) -> bool:
        with _ctrl_c_held_back():
            return self._pending[0].done()

    def take_oldest(self) -> _T:
        with _ctrl_c_held_back():
            return self._pending.popleft().result()

    def take_all(self) -> Iterator[_T]:
        while self._pending:
            yield self.take_oldest()

    def close(self) -> None:
        with _ctrl_c_held_back():
            self._executor.shutdown(cancel_futures=True)


@contextmanager
def _ctrl_c_held_back() -> Iterator[None]:
    """Delays Ctrl-C until the block ends. Threads and workers that start in it never get one."""
    if sys.platform == "win32":
        yield
        return
    before = signal.pthread_sigmask(signal.SIG_BLOCK, [])
    try:
        signal.pthread_sigmask(signal.SIG_BLOCK, [signal.SIGINT])
        yield
    finally:
        signal.pthread_sigmask(signal.SIG_SETMASK, before)


def _start_worker() -> None:
    ignore_ctrl_c()
    exit_with_parent()
