"""One copy of the program under test, with every process that it starts."""

import subprocess
from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

import psutil

from .._errors import Stop
from .._process import supervised
from .._text import quote

_WORKING_STATES = (b"R", b"D")


class CannotStart(Stop):
    """The command is no program, so no scenario can run."""


class Program:
    """It starts at once, and adds its output to `log`. Call `kill` whatever happens."""

    def __init__(self, command: Sequence[str], environment: Mapping[str, str], log: Path) -> None:
        self._stack = ExitStack()
        self._cpu_seconds = 0.0
        self._known_pids = set(psutil.pids())
        with log.open("ab") as out:
            child = supervised(command, env=environment, stdout=out, stderr=subprocess.STDOUT)
            try:
                self._child = self._stack.enter_context(child)
            except OSError as error:
                raise CannotStart(f"cannot start {quote(command[0])}: {error.strerror}") from None
        self._family = {self._child.pid: psutil.Process(self._child.pid)}

    @property
    def status(self) -> int | None:
        """Its exit status, or None while it runs."""
        return self._child.poll()

    def is_busy(self) -> bool:
        """Whether one of its threads is computing, or is waiting for a core or a disk.

        Only Linux says. Elsewhere a program never seems busy.
        """
        for process in self._processes():
            with suppress(OSError):
                for stat in Path(f"/proc/{process.pid}/task").glob("*/stat"):
                    # The state follows the name, which is in brackets.
                    if stat.read_bytes().rpartition(b") ")[2].startswith(_WORKING_STATES):
                        return True
        return False

    def cpu_used(self) -> float:
        """The seconds of CPU that its living processes have used since the last call."""
        before = self._cpu_seconds
        self._cpu_seconds = 0.0
        for process in self._family.values():
            with suppress(psutil.Error):
                times = process.cpu_times()
                self._cpu_seconds += times.user + times.system
        return max(0, self._cpu_seconds - before)

    def kill(self) -> None:
        """Kills it with no warning, as a power cut would."""
        processes = self._processes()
        self._stack.close()
        for process in processes:  # Some may have left its process group.
            with suppress(psutil.Error):
                process.kill()

    def _processes(self) -> list[psutil.Process]:
        """Its living processes. Only those that are new since the last call are looked up."""
        pids = set(psutil.pids())
        for pid in sorted(pids - self._known_pids):
            with suppress(psutil.Error):
                process = psutil.Process(pid)
                if process.ppid() in self._family:
                    self._family[pid] = process
        self._known_pids = pids
        self._family = {pid: process for pid, process in self._family.items() if pid in pids}
        return list(self._family.values())
