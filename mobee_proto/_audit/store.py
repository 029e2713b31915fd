"""Holds verified events until their jobs are folded, in little memory whatever their size."""

import tempfile
from array import array
from collections.abc import Callable, Iterator, Mapping
from functools import lru_cache
from io import SEEK_END, BytesIO
from typing import IO

import msgspec

from mobee_wire import Event, Message

from .._trade.folding import by_time
from .._wire import envelope

_MAX_BYTES_IN_MEMORY = 1 << 20
# How many decoded messages of one job are kept.
_MAX_DECODED = 200
# The fold and a report together go through a job's messages less often than this. A message that is
# decoded more often is named by many others, so it is kept for good.
_MAX_DECODINGS = 16


class EventStore:
    """Events by job. Past a megabyte they go to a temporary file that has no name."""

    def __init__(self) -> None:
        self._file: IO[bytes] = BytesIO()
        self._size = 0
        self._unwritten: list[bytes] = []
        # For each job: the offset and the length of each event in turn, and each event's id.
        self._spans: dict[str, array[int]] = {}
        self._ids: dict[str, list[str]] = {}

    def close(self) -> None:
        self._file.close()

    def __contains__(self, job_id: object) -> bool:
        return job_id in self._spans

    def __iter__(self) -> Iterator[str]:
        return iter(self._spans)

    def add(self, job_id: str, event_id: str, data: bytes) -> None:
        """Adds an event, whose JSON is `data`, to its job."""
        if job_id not in self._spans:
            self._spans[job_id] = array("Q")
            self._ids[job_id] = []
        self._spans[job_id].extend((self._size, len(data)))
        self._ids[job_id].append(event_id)
        self._size += len(data)
        self._unwritten.append(data)

    def flush(self) -> None:
        """Writes the events that were added since the last call, all at once."""
        if self._size > _MAX_BYTES_IN_MEMORY and isinstance(self._file, BytesIO):
            self._unwritten.insert(0, self._file.getvalue())
            self._file = tempfile.TemporaryFile()  # noqa: SIM115
        self._file.seek(0, SEEK_END)
        self._file.write(b"".join(self._unwritten))
        self._unwritten.clear()

    def messages(self, job_id: str, decode: Callable[[Event], Message]) -> Mapping[str, Message]:
        """A job's messages by id, in order of stated time and then id."""
        if self._unwritten:
            self.flush()
        spans = self._spans.get(job_id, ())

        def read_event(index: int) -> Event:
            self._file.seek(spans[2 * index])
            parsed = envelope.parse(self._file.read(spans[2 * index + 1]))
            # The report keeps the id, and a second copy of it would cost a tenth of the memory.
            return msgspec.structs.replace(parsed, id=self._ids[job_id][index])

        count = len(spans) // 2
        if count <= _MAX_DECODED:
            return by_time([decode(read_event(index)) for index in range(count)])
        return _LongJob(count, read_event, decode)


class _LongJob(Mapping[str, Message]):
    """The messages of a job that is too long to keep decoded, such as a session of many turns."""

    def __init__(
        self, count: int, read_event: Callable[[int], Event], decode: Callable[[Event], Message]
    ) -> None:
        places = []
        for index in range(count):
            event = read_event(index)
            places.append((event.created_at, event.id, index))
        self._indices = {event_id: index for _, event_id, index in sorted(places)}
        decodings = bytearray(count)
        kept: dict[int, Message] = {}

        def message_at(index: int) -> Message:
            if index in kept:
                return kept[index]
            message = decode(read_event(index))
            decodings[index] += 1
            if decodings[index] == _MAX_DECODINGS:
                kept[index] = message
            return message

        self._message = lru_cache(maxsize=_MAX_DECODED)(message_at)

    def __getitem__(self, event_id: str) -> Message:
        return self._message(self._indices[event_id])

    def __contains__(self, event_id: object) -> bool:
        return event_id in self._indices

    def __iter__(self) -> Iterator[str]:
        return iter(self._indices)

    def __len__(self) -> int:
        return len(self._indices)
