"""The files and pipes that a command was given, read as batches of records."""

import os
import select
import stat
import sys
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass
from io import FileIO

from .._findings import finding
from .._text import printable
from .records import Record
from .splitter import Splitter
from .streams import Chunks, DamagedInput, Unreadable, as_utf8

STDIN = "-"
# One read can hold half a million broken lines, whose findings would take too much memory.
_MAX_BATCH_RECORDS = 1000
# Small, as the objects that are made from a read take some fifteen times its size.
_DEFAULT_READ_BYTES = 1 << 16
_POLL_SECONDS = 0.2


@dataclass
class Batch:
    """Records that one read completed, and the name of the input that they are from."""

    source: str
    records: list[Record]


def split(chunks: Chunks) -> Iterator[list[Record]]:
    """The records in a stream. It yields before each read, so a live pipe holds none back.

    Damage to the stream's compression or encoding ends it, with one last record that says so.
    """
    splitter = Splitter()
    try:
        for chunk in as_utf8(chunks):
            yield splitter.feed(chunk)
    except DamagedInput as damage:
        # Closed at once, so that `Inputs.would_wait` does not take its unread rest for more input.
        if isinstance(chunks, Generator):
            chunks.close()
        records = splitter.close()
        remedy = "Fetch the file again: any events past this point are lost."
        problem = finding("event.json", f"The input is damaged: {damage}", "", remedy=remedy)
        yield [*records, Record(splitter.line, b"", problem=problem)]
    else:
        yield splitter.close()


class Inputs:
    """A command's inputs. All are checked at once, so a typo in the last costs no long run."""

    def __init__(self, paths: Sequence[str]) -> None:
        self.paths = list(paths) or [STDIN]
        sizes = [_checked_size(path) for path in self.paths]
        self.total: int | None = None  # The bytes to read. It is unknown if an input is a pipe.
        if None not in sizes:
            self.total = sum(size or 0 for size in sizes)
        self.done = 0  # The bytes read so far.
        self._descriptor: int | None = None  # The input that is open, if one is.

    def batches(self, read_bytes: int = _DEFAULT_READ_BYTES) -> Iterator[Batch]:
        """The records of each input in turn. Every read gives a batch, even an empty one."""
        for path in self.paths:
            source = printable(path)
            try:
                for records in split(self._chunks(path, read_bytes)):
                    if not records:
                        yield Batch(source, [])
                    for start in range(0, len(records), _MAX_BATCH_RECORDS):
                        yield Batch(source, records[start : start + _MAX_BATCH_RECORDS])
            except (OSError, Unreadable) as error:
                raise _unreadable(path, error) from None

    def would_wait(self, seconds: float) -> bool:
        """Whether the next read may find nothing for this long."""
        if self.total is not None:
            return False
        if self._descriptor is None or sys.platform == "win32":
            return True
        ready, _, _ = select.select([self._descriptor], [], [], seconds)
        return not ready

    def _chunks(self, path: str, read_bytes: int) -> Chunks:
        is_stdin = path == STDIN
        with open(0 if is_stdin else path, "rb", buffering=0, closefd=not is_stdin) as file:
            self._descriptor = file.fileno()
            try:
                while chunk := _read_when_ready(file, read_bytes):
                    self.done += len(chunk)
                    yield chunk
            finally:
                self._descriptor = None


def _read_when_ready(file: FileIO, size: int) -> bytes:
    """The next bytes of an input, or none at its end.

    Python does not act on a Ctrl-C that comes just before a read that blocks, so this waits in
    short steps. That also serves a pipe that was left non-blocking by whoever made it.
    """
    while True:
        if sys.platform == "win32" or select.select([file], [], [], _POLL_SECONDS)[0]:
            chunk = file.read(size)
            if chunk is not None:
                return chunk


def _checked_size(path: str) -> int | None:
    """The size of an input, or None for a pipe. Raises `Unreadable` if it cannot be read."""
    try:
        status = os.fstat(0) if path == STDIN else os.stat(path)
    except (OSError, ValueError) as error:
        raise _unreadable(path, error) from None
    if stat.S_ISDIR(status.st_mode):
        raise Unreadable(f"{printable(path)}: is a directory; name the files in it")
    if path != STDIN and not os.access(path, os.R_OK):
        raise Unreadable(f"{printable(path)}: Permission denied")
    return status.st_size if stat.S_ISREG(status.st_mode) else None


def _unreadable(path: str, error: Exception) -> Unreadable:
    reason = error.strerror if isinstance(error, OSError) else error
    return Unreadable(f"{printable(path)}: {reason}")
