"""Timing, and the rows of a table."""

import os
import subprocess
import sys
import time
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path

COMMAND = [str(Path(sys.executable).with_name("mobee-proto"))]
# `ru_maxrss` is in bytes on macOS, and in KiB on Linux.
_PEAK_UNIT = 1 if sys.platform == "darwin" else 1024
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
class Measurement:
    """What one run of a process cost."""

    seconds: float
    peak_bytes: int


def run(command: Sequence[str | Path], cwd: Path | None = None) -> Measurement:
    """Measures a whole process, start-up included, with its output thrown away. It must exit 0."""
    # An installed package has its bytecode compiled.
    environment = dict(os.environ)
    environment.pop("PYTHONDONTWRITEBYTECODE", None)
    launcher = [sys.executable, "-I", "-S", "-c", _LAUNCHER, *map(str, command)]
    status, seconds, peak = subprocess.check_output(launcher, cwd=cwd, env=environment).split()
    if int(status) != 0:
        raise SystemExit(f"{command} exited {int(status)}")
    return Measurement(float(seconds), int(peak) * _PEAK_UNIT)


def timed(work: Callable[[], object]) -> float:
    """The seconds that the work takes."""
    started = time.perf_counter()
    work()
    return time.perf_counter() - started


def interleaved(candidates: Mapping[str, Callable[[], float]], rounds: int) -> dict[str, float]:
    """The best time of each candidate, over rounds in which they take turns.

    The minimum is the truest figure, as other work on the machine only ever adds time.
    """
    samples = [{name: measure() for name, measure in candidates.items()} for _ in range(rounds)]
    return {name: min(sample[name] for sample in samples) for name in candidates}


@dataclass(frozen=True)
class Figure:
    """One row of a table: a measured value, and its target if it has one."""

    name: str
    value: float
    unit: str = ""
    at_least: float | None = None
    at_most: float | None = None

    @property
    def met(self) -> bool:
        # A negative value is noise, and misses even a target that is only an upper bound.
        if self.value < (self.at_least or 0):
            return False
        return self.at_most is None or self.value <= self.at_most

    def row(self) -> str:
        result = f"{self.value:,.0f}" if self.value >= 20 else f"{self.value:.2f}"
        if self.unit:
            result += f" {self.unit}"
        if self.at_most is not None:
            target = f"at most {self.at_most:g}"
        elif self.at_least:
            target = f"at least {self.at_least:g}"
        else:
            target = ""
        if not self.met:
            target += " MISSED"
        return f"| {self.name} | {result} | {target} |"
