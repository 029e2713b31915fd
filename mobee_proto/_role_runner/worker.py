"""The program that a seller is given as MOBEE_WORKER, and the record of its runs."""

import shlex
from pathlib import Path
from typing import NamedTuple

from .._process import inherited

ANSWER = "answer.txt"
FAILURE_OUTPUT = "private-output-of-the-failed-run"
# A seller may give the worker any environment and any folder, so all that it needs is written in.
_SCRIPT = f"""\
#!/bin/sh
PATH={{path}}
record={{folder}}
run=$(mktemp -d "$record/run-XXXXXXXX")
env > "$run/environment"
cat > "$run/input"
mv "$run/input" "$run/task"
while [ -e "$record/paused" ]; do sleep 0.2; done
if [ -e "$record/failing" ]; then
    echo {FAILURE_OUTPUT}
    echo {FAILURE_OUTPUT} >&2
    exit 1
fi
cat "$run/task" > {ANSWER}
"""


class Run(NamedTuple):
    task: str
    environment: str


class Worker:
    """It answers with the task itself."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / "worker"
        self._folder = folder
        self._reported: set[Path] = set()
        folder.mkdir()
        search_path = shlex.quote(inherited().get("PATH", "/usr/bin:/bin"))
        self.path.write_text(_SCRIPT.format(path=search_path, folder=shlex.quote(str(folder))))
        self.path.chmod(0o755)

    def pause(self) -> None:
        """Each run now waits before it does its work."""
        (self._folder / "paused").touch()

    def resume(self) -> None:
        (self._folder / "paused").unlink()

    def make_fail(self) -> None:
        (self._folder / "failing").touch()

    def new_runs(self) -> list[Run]:
        """The runs that have begun since the last call."""
        begun = {task.parent for task in self._folder.glob("run-*/task")} - self._reported
        self._reported |= begun
        return [Run(_text(run / "task"), _text(run / "environment")) for run in begun]


def _text(path: Path) -> str:
    return path.read_bytes().decode(errors="replace")
