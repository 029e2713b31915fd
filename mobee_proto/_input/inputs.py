"""The files and pipes that a command was given."""

import os
import select
import stat
import sys
from collections.abc import Generator, Iterator, Sequence
from dataclasses import dataclass

from .._findings import finding
from .._text import printable
from .records import Record
from .splitter import Splitter
from .streams import Chunks, DamagedInput, Unreadable, as_utf8

STDIN = "-"
# One read can hold 100,000 broken lines, and their findings would not fit in bounded memory.
_MOST_RECORDS = 1000
# The objects of one such read fit in a core's own cache, and in memory that is mapped already.
_IN_CACHE = 1 << 16


@dataclass
class Batch:
    """The records that one read completed."""

    source: str
    records: list[Record]


def split(chunks: Chunks) -> Iterator[list[Record]]:
    """Yields before each read, so that a live pipe never holds a record back."""
    splitter = Splitter()
    try:
        for chunk in as_utf8(chunks):
            yield splitter.feed(chunk)
    except DamagedInput as damage:
        if isinstance(chunks, Generator):  # Its unread rest must not pass for more input.
            chunks.close()
        records = splitter.close()
        remedy = "Fetch the file again: any events past this point are lost."
        problem = finding("event.json", f"The input is damaged: {damage}", "", remedy=remedy)
        yield [*records, Record(splitter.line, b"", problem=problem)]
    else:
        yield splitter.close()


class Inputs:
    """Checks every path at once, so that a typo in the last does not cost a long run."""

    def __init__(self, paths: Sequence[str]) -> None:
        self.paths = list(paths) or [STDIN]
        sizes = [self._size(path) for path in self.paths]
        self.total = None if None in sizes else sum(size or 0 for size in sizes)
        self.done = 0
        self._descriptor: int | None = None

    @staticmethod
    def _size(path: str) -> int | None:
        try:
            status = os.fstat(0) if path == STDIN else os.stat(path)
        except (OSError, ValueError) as error:
            raise Unreadable(f"{printable(path)}: {getattr(error, 'strerror', error)}") from None
        if stat.S_ISDIR(status.st_mode):
            raise Unreadable(f"{printable(path)}: is a directory; name the files in it")
        if path != STDIN and not os.access(path, os.R_OK):
            raise Unreadable(f"{printable(path)}: Permission denied")
        return status.st_size if stat.S_ISREG(status.st_mode) else None

    def batches(self, size: int = _IN_CACHE) -> Iterator[Batch]:
        for path in self.paths:
            source = printable(path)
            try:
                for records in split(self._chunks(path, size)):
                    for start in range(0, len(records) or 1, _MOST_RECORDS):
                        yield Batch(source, records[start : start + _MOST_RECORDS])
            except (OSError, Unreadable) as error:
                raise Unreadable(f"{source}: {getattr(error, 'strerror', error)}") from None

    def would_wait(self, seconds: float) -> bool:
        """Whether the next read finds nothing for this long."""
        if self.total is not None:
            return False
        if self._descriptor is None or sys.platform == "win32":
            return True
        return not select.select([self._descriptor], [], [], seconds)[0]

    def _chunks(self, path: str, size: int) -> Chunks:
        with open(0 if path == STDIN else path, "rb", buffering=0, closefd=path != STDIN) as file:
            self._descriptor = file.fileno()
            try:
                while (chunk := file.read(size)) != b"":
                    if chunk is None:  # The pipe was left non-blocking by whoever made it.
                        select.select([file], [], [])
                        continue
                    self.done += len(chunk)
                    yield chunk
            finally:
                self._descriptor = None
