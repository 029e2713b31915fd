"""`validate` over whole inputs, on one core or several, always in input order.

Each batch of records is checked and rendered into a piece of the output. With several jobs, this
process only splits the input. Workers check and render, and their pieces are given out in order.
"""

from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple

import msgspec

from ._input.inputs import Batch, Inputs
from ._input.records import Record, check_records
from ._input.streams import Unreadable
from ._output.base import Format, Row, Tally
from ._wire import envelope
from ._wire.checker import Checked, checker

# One read holds about a full batch. Large batches are faster, as checking signatures and reading
# tags each run longer with their own data in the CPU's caches.
_READ_BYTES = 1 << 20
# Tasks that may wait for each worker. More would only take memory.
_PENDING_PER_WORKER = 2
# A pipe that is silent for this long is given its verdicts before it is read again.
_QUIET_SECONDS = 0.002

_pack = msgspec.msgpack.Encoder().encode
_unpack = msgspec.msgpack.Decoder(list[Record]).decode


class Piece(NamedTuple):
    """The rendered verdicts on some events, and their counts."""

    output: bytes
    tally: Tally


@dataclass(frozen=True)
class Validation:
    """The options of one run of `validate`. It is pickled, and sent to a worker with each task."""

    format: Format
    profile: str | None = None
    strict: bool = False
    show_hashed: bool = False

    def pieces(self, inputs: Inputs, jobs: int) -> Iterator[Piece]:
        """The output for all the inputs, from this many processes."""
        if jobs == 1:
            return (self.piece(batch) for batch in inputs.batches(_READ_BYTES))
        return _pieces_from_workers(self, inputs, jobs)

    def piece(self, batch: Batch) -> Piece:
        """The output for one batch."""
        verdicts = check_records(batch.records, checker(self.profile, self.strict))
        rows = []
        for record, verdict in zip(batch.records, verdicts, strict=True):
            if self.show_hashed:
                _add_hashed_text(verdict)
            rows.append(Row.of(batch.source, record.line, verdict))
        sources = [record.data for record in batch.records]
        return Piece(self.format.render_rows(rows, sources), _tally(rows))


def _tally(rows: list[Row]) -> Tally:
    tally = Tally(len(rows))
    tally.messages = Counter([row.message or "other" for row in rows if row.valid])
    for row in rows:
        if row.findings:
            tally.count(row.findings)
    return tally


def _add_hashed_text(verdict: Checked) -> None:
    """Adds to a finding of a wrong id the text that the right id is the hash of."""
    for index, finding in enumerate(verdict.findings):
        if finding.rule == "event.id" and verdict.event:
            hashed = envelope.serialise(verdict.event).decode()
            verdict.findings[index] = msgspec.structs.replace(finding, hashed=hashed)


def _pieces_from_workers(validation: Validation, inputs: Inputs, jobs: int) -> Iterator[Piece]:
    """The output from a pool of processes. In threads, only signature checks would overlap."""
    # Imported here, so that a run on one core does not pay for it.
    from concurrent.futures import BrokenExecutor

    from ._pool import OrderedPool

    try:
        with closing(OrderedPool[Piece](jobs)) as pool:

            def oldest_is_due() -> bool:
                if len(pool) > _PENDING_PER_WORKER * jobs:
                    return True
                return pool.oldest_is_done() or inputs.would_wait(_QUIET_SECONDS)

            try:
                for batch in inputs.batches(_READ_BYTES):
                    if batch.records:
                        packed = _packed(batch.records)
                        pool.submit(partial(_run_task, validation, batch.source, packed))
                    while pool and oldest_is_due():
                        yield pool.take_oldest()
            except Unreadable:  # As on one core, what was read before it is still reported.
                yield from pool.take_all()
                raise
            yield from pool.take_all()
    except BrokenExecutor:
        raise OSError("a worker process died, perhaps for lack of memory: lower --jobs") from None


def _packed(records: list[Record]) -> bytes:
    """The records for a worker, without their events: parsing again costs less than sending."""
    for record in records:
        record.event = None
    return _pack(records)


def _run_task(validation: Validation, source: str, packed: bytes) -> Piece:
    return validation.piece(Batch(source, _unpack(packed)))
