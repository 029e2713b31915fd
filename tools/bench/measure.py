"""Timing, and the rows of a table."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

COMMAND = [str(Path(sys.executable).with_name("mobee-proto"))]
# A child's peak memory starts from its parent's, so a small process does the launching.
_LAUNCHER = """
import os, sys, time
started = time.perf_counter()
pid = os.posix_spawnp(sys.argv[1], sys.argv[1:], os.environ,
    file_actions=[(os.POSIX_SPAWN_OPEN, 1, os.devnull, os.O_WRONLY, 0)])
_, status, usage = os.wait4(pid, 0)
print(os.waitstatus_to_exitcode(status), time.perf_counter() - started, usage.ru_maxrss)
"""


@dataclass(frozen=True)
class Run:
    seconds: float
    peak_bytes: int


def run(command: Sequence[str | Path], cwd: Path | None = None) -> Run:
    """A whole process, start-up included, with its output thrown away. It must exit 0."""
    # An installed package has its bytecode compiled.
    environment = {k: v for k, v in os.environ.items() if k != "PYTHONDONTWRITEBYTECODE"}
    launcher = [sys.executable, "-I", "-S", "-c", _LAUNCHER, *map(str, command)]
    status, seconds, peak = subprocess.check_output(launcher, cwd=cwd, env=environment).split()
    if int(status):
        raise SystemExit(f"{command} exited {int(status)}")
    return Run(float(seconds), int(peak) * (1 if sys.platform == "darwin" else 1024))


def timed(work: Callable[[], object]) -> float:
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def interleaved(candidates: Mapping[str, Callable[[], float]], rounds: int) -> dict[str, float]:
    """Each one's least seconds, as a neighbour only ever adds time. They take turns."""
    samples = [{name: each() for name, each in candidates.items()} for _ in range(rounds)]
    return {name: min(sample[name] for sample in samples) for name in candidates}


@dataclass(frozen=True)
class Figure:
    name: str
    value: float
    unit: str = ""
    at_least: float | None = None
    at_most: float | None = None

    @property
    def met(self) -> bool:
        return (self.at_least or 0) <= self.value <= (self.at_most or self.value)

    def row(self) -> str:
        value = f"{self.value:,.0f}" if self.value >= 20 else f"{self.value:.2f}"
        target = f"at least {self.at_least:g}" if self.at_least else ""
        target = f"at most {self.at_most:g}" if self.at_most else target
        return (
            f"| {self.name} | {value} {self.unit}".rstrip()
            + f" | {target}{' MISSED' * (not self.met)} |"
        )
