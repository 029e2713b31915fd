"""Holds verified events until their jobs are folded, in little memory whatever their size."""

import tempfile
from array import array
from collections.abc import Iterator
from io import BytesIO
from typing import IO

import msgspec

from mobee_wire import Event

from .._wire.findings import Finding

_IN_MEMORY = 8 << 20
_Entry = tuple[Event, tuple[Finding, ...]]
_pack = msgspec.msgpack.Encoder().encode
_unpack = msgspec.msgpack.Decoder(_Entry).decode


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

    def add(self, job_id: str, event: Event, findings: list[Finding]) -> None:
        packed = _pack((event, findings))
        if (spans := self._spans.get(job_id)) is None:
            spans = self._spans[job_id] = array("Q")
        spans.extend((self._size, len(packed)))
        self._size += len(packed)
        self._unwritten.append(packed)

    def flush(self) -> None:
        if self._size > _IN_MEMORY and isinstance(self._file, BytesIO):
            self._unwritten.insert(0, self._file.getvalue())
            self._file = tempfile.TemporaryFile()  # noqa: SIM115
        self._file.seek(0, 2)
        self._file.writelines(self._unwritten)
        self._unwritten.clear()

    def get(self, job_id: str) -> Iterator[_Entry]:
        if self._unwritten:
            self.flush()
        spans = iter(self._spans.get(job_id, ()))
        for start, size in zip(spans, spans, strict=True):
            self._file.seek(start)
            yield _unpack(self._file.read(size))
