"""Holds verified events until their jobs are folded, in little memory whatever their size."""

import tempfile
from array import array
from collections.abc import Iterator
from io import BytesIO
from typing import IO

from mobee_wire import Event

from .._wire import envelope

_IN_MEMORY = 8 << 20


class Store:
    """Events by job. Past a few megabytes they go to a temporary file that has no name."""

    def __init__(self) -> None:
        self._file: IO[bytes] = BytesIO()
        self._size = 0
        self._unwritten: list[bytes] = []
        self._spans: dict[str, array[int]] = {}

    def close(self) -> None:
        self._file.close()

    def __contains__(self, job_id: object) -> bool:
        return job_id in self._spans

    def __iter__(self) -> Iterator[str]:
        return iter(self._spans)

    def add(self, job_id: str, data: bytes) -> None:
        """`data` is the event's JSON."""
        if (spans := self._spans.get(job_id)) is None:
            spans = self._spans[job_id] = array("Q")
        spans.extend((self._size, len(data)))
        self._size += len(data)
        self._unwritten.append(data)

    def flush(self) -> None:
        if self._size > _IN_MEMORY and isinstance(self._file, BytesIO):
            self._unwritten.insert(0, self._file.getvalue())
            self._file = tempfile.TemporaryFile()  # noqa: SIM115
        self._file.seek(0, 2)
        self._file.write(b"".join(self._unwritten))
        self._unwritten.clear()

    def get(self, job_id: str) -> Iterator[Event]:
        if self._unwritten:
            self.flush()
        spans = iter(self._spans.get(job_id, ()))
        for start, size in zip(spans, spans, strict=True):
            self._file.seek(start)
            yield envelope.parse(self._file.read(size))
