"""`validate` over whole inputs, on one core or several, always in input order."""

from collections import Counter, deque
from collections.abc import Callable, Iterable, Iterator
from dataclasses import dataclass

import msgspec

from ._input.inputs import Batch, Inputs
from ._input.records import Record, check_records
from ._input.streams import CHUNK, Unreadable
from ._output.base import Format, Row, Tally
from ._wire import envelope
from ._wire.checker import Checked, checker

Piece = tuple[bytes, Tally]
# A worker checks what it is handed in this many batches, so that each fits the CPU's caches.
_BATCHES = 6


@dataclass(frozen=True)
class Validation:
    format: Format
    profile: str | None = None
    strict: bool = False
    show_hashed: bool = False

    def piece(self, batches: Iterable[Batch]) -> Piece:
        """The output for these batches. Each batch's events are freed before the next is read."""
        using = checker(self.profile, self.strict)
        rows: list[Row] = []
        sources: list[bytes] = []
        for batch in batches:
            rows += self._rows(batch, check_records(batch.records, using))
            sources += [record.data for record in batch.records]
        return self.format.render_rows(rows, sources), _tally(rows)

    def _rows(self, batch: Batch, checked: list[Checked]) -> list[Row]:
        rows, source = [], batch.source
        for record, found in zip(batch.records, checked, strict=True):
            findings = found.findings
            if self.show_hashed:
                _show_hashed(found)
            valid = not findings or found.valid
            row = Row(source, record.line, found.id, found.profile, found.message, valid, findings)
            rows.append(row)
        return rows

    def pieces(self, inputs: Inputs, jobs: int) -> Iterator[Piece]:
        if jobs == 1:
            return (self.piece([batch]) for batch in inputs.batches())
        return in_parallel(self.piece, inputs, jobs)


def _tally(rows: list[Row]) -> Tally:
    tally = Tally(len(rows))
    tally.messages = Counter([row.message or "other" for row in rows if row.valid])
    for row in rows:
        if row.findings:
            tally.count(row.findings)
    return tally


def _show_hashed(found: Checked) -> None:
    for index, each in enumerate(found.findings):
        if each.rule == "event.id" and found.event:
            hashed = envelope.serialise(found.event).decode()
            found.findings[index] = msgspec.structs.replace(each, hashed=hashed)


_pack = msgspec.msgpack.Encoder().encode
_unpack = msgspec.msgpack.Decoder(list[Record]).decode
Work = Callable[[Iterable[Batch]], Piece]


def _work(work: Work, source: str, packed: bytes) -> Piece:
    records = _unpack(packed)
    size = len(records) // _BATCHES + 1
    return work(Batch(source, records[at : at + size]) for at in range(0, len(records), size))


def _start_worker() -> None:
    from ._process import exit_with_parent, ignore_ctrl_c

    ignore_ctrl_c()
    exit_with_parent()


def in_parallel(work: Work, inputs: Inputs, jobs: int) -> Iterator[Piece]:
    """Processes, not threads: only the signature check would run outside the GIL."""
    from concurrent.futures import BrokenExecutor

    try:
        yield from _pooled(work, inputs, jobs)
    except BrokenExecutor:
        raise OSError("a worker process died, perhaps for lack of memory: lower --jobs") from None


def _pooled(work: Work, inputs: Inputs, jobs: int) -> Iterator[Piece]:
    from concurrent.futures import Future, ProcessPoolExecutor

    pending: deque[Future[Piece]] = deque()
    with ProcessPoolExecutor(jobs, initializer=_start_worker) as pool:
        try:
            for batch in inputs.batches(CHUNK):  # Each hand-over has a fixed cost.
                for record in batch.records:
                    record.event = None  # Parsing again costs less than sending.
                if batch.records:
                    pending.append(pool.submit(_work, work, batch.source, _pack(batch.records)))
                while pending and (
                    len(pending) > 2 * jobs or pending[0].done() or inputs.would_wait(0.002)
                ):
                    yield pending.popleft().result()
        except Unreadable:  # As on one core, what was read before it is still reported.
            yield from (each.result() for each in pending)
            raise
        yield from (each.result() for each in pending)
