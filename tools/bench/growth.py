"""What ten times the size costs, for each input of `tools/shapes.py`."""

import resource
import subprocess
from collections.abc import Iterator, Sequence
from functools import partial
from pathlib import Path

from ..shapes import AUDITS, REGISTRIES
from .measure import COMMAND, Figure, interleaved

_SIZES = {"small": 500, "large": 5000}
_MAX_GROWTH = 12


def figures(corpus: Path, large: Path, rounds: int) -> Iterator[Figure]:
    folder = corpus.with_name("growth")
    folder.mkdir()
    for name, events in AUDITS.items():
        for label, size in _SIZES.items():
            text = "".join(f"{draft.json()}\n" for draft in events(size))
            (folder / f"{label}.jsonl").write_text(text)
        yield _growth(f"`audit`: {name}", ["audit", "--all"], folder, ".jsonl", rounds)
    for name, source in REGISTRIES.items():
        for label, size in _SIZES.items():
            (folder / f"{label}.js").write_text(source(size))
        yield _growth(f"`gate`: {name}", ["gate"], folder, ".js", rounds)


def _growth(name: str, arguments: list[str], folder: Path, suffix: str, rounds: int) -> Figure:
    runs = {
        label: partial(_cpu_seconds, [*COMMAND, *arguments, label + suffix], folder)
        for label in _SIZES
    }
    seconds = interleaved(runs, rounds)
    times = f"{seconds['large']:.2f} s / {seconds['small']:.2f} s"
    return Figure(f"{name} ({times})", seconds["large"] / seconds["small"], at_most=_MAX_GROWTH)


def _cpu_seconds(command: Sequence[str], folder: Path) -> float:
    """The CPU time of a whole process. It must give a verdict, as a refusal would be cheap."""
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    done = subprocess.run(command, cwd=folder, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    if done.returncode not in (0, 1) or b"Traceback" in done.stderr:
        raise SystemExit(f"{command} exited {done.returncode}: {done.stderr.decode()}")
    return after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
