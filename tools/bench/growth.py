"""What ten times the size costs, for each input of `tools/shapes.py`, and for `serve`."""

import resource
import socket
import subprocess
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, suppress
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
    yield from _stalled_uploads()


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


def _stalled_uploads() -> Iterator[Figure]:
    """The memory of `serve` while 20 uploads stall after 31 MiB each, and once it has answered."""
    head = f"POST /v1/audit HTTP/1.1\r\nHost: a\r\nContent-Length: {32 << 20}\r\n\r\n"
    with ExitStack() as stack:
        command = [*COMMAND, "serve", "--port", "0"]
        server = stack.enter_context(subprocess.Popen(command, stdout=subprocess.PIPE))
        stack.callback(server.terminate)
        assert server.stdout
        address = "127.0.0.1", int(server.stdout.readline().rpartition(b":")[2])
        uploads = [stack.enter_context(socket.create_connection(address, 60)) for _ in range(20)]
        for upload in uploads:
            with suppress(ConnectionError):  # It may be refused before all is sent.
                upload.sendall(head.encode() + b" " * (31 << 20))
        yield Figure(
            "`serve`: memory while 20 uploads stall", _megabytes(server.pid), "MB", at_most=250
        )
        for upload in uploads:
            with suppress(ConnectionError):
                upload.recv(1)
        yield Figure(
            "`serve`: memory once it has dropped them", _megabytes(server.pid), "MB", at_most=100
        )


def _megabytes(pid: int) -> float:
    kibibytes = int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(pid)]))
    return kibibytes * 1024 / 1e6
