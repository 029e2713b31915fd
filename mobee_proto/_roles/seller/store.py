"""All of the seller's own SQL. Its events are in the outbox, and its ecash is in the wallet."""

from collections.abc import Sized
from typing import NamedTuple

from mobee_wire import Claim

from ..._trade.job import AnyOffer
from ..database import Database
from ..outbox import Outbox, SellerPurpose, SendState
from .steps import OPEN, OpenJob, State

_UNSETTLED = (*OPEN, "delivered", "given")


class Entry(NamedTuple):
    """The seller's record of one job. `since` is when the job entered its state."""

    id: str
    state: State
    since: int
    note: str
    runs: int
    commit_id: str | None
    wall_time_ms: int | None


class Signed(NamedTuple):
    """An event in the outbox."""

    id: str
    job_id: str
    purpose: SellerPurpose
    state: SendState


def _marks(values: Sized) -> str:
    return ", ".join("?" * len(values))


class SellerStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._outbox = Outbox(database)
        self._open_offers: dict[str, AnyOffer] = {}  # To decode each only once.

    def entries(self, *states: State) -> list[Entry]:
        """The jobs in these states, or all jobs if none is named. The oldest comes first."""
        query = "SELECT * FROM jobs"
        if states:
            query += f" WHERE state IN ({_marks(states)})"
        return [Entry(*row) for row in self._database.rows(f"{query} ORDER BY rowid", *states)]

    def count(self, *states: State) -> int:
        query = f"SELECT count(*) FROM jobs WHERE state IN ({_marks(states)})"
        return int(self._database.value(query, *states))

    def open_jobs(self) -> list[OpenJob]:
        """The oldest comes first."""
        jobs = [OpenJob(self.offer(row.id), row.state, row.since) for row in self.entries(*OPEN)]
        self._open_offers = {job.offer.id: job.offer for job in jobs}
        return jobs

    def was_open(self, job_id: str) -> bool:
        """Whether `open_jobs` last listed the job. It reads no file."""
        return job_id in self._open_offers

    def oldest_unpaid_delivery(self) -> int | None:
        """When it was delivered."""
        since: int | None = self._database.value(
            "SELECT min(since) FROM jobs WHERE state = 'delivered'"
        )
        return since

    def entry(self, job_id: str) -> Entry | None:
        rows = self._database.rows("SELECT * FROM jobs WHERE id = ?", job_id)
        return Entry(*rows[0]) if rows else None

    def offer(self, job_id: str) -> AnyOffer:
        offer = self._open_offers.get(job_id) or self._outbox.offer(job_id)
        assert offer is not None
        return offer

    def claim(self, job_id: str) -> Claim:
        outgoing = self._outbox.get(job_id, "claim")
        assert outgoing is not None
        claim = self._outbox.message(outgoing.id, Claim)
        assert claim is not None
        return claim

    def award_id(self, job_id: str) -> str | None:
        """The award on which the job was begun, if it was."""
        query = "SELECT id FROM events WHERE job = ? AND message = 'award' ORDER BY rowid"
        award_id: str | None = self._database.value(query, job_id)
        return award_id

    def set_state(self, offer: AnyOffer, state: State, since: int, note: str) -> None:
        with self._database.transaction():
            self._outbox.remember(offer)
            self._database.rows(
                """INSERT INTO jobs (id, state, since, note) VALUES (?1, ?2, ?3, ?4)
                ON CONFLICT (id) DO UPDATE SET state = ?2, since = ?3, note = ?4""",
                *(offer.id, state, since, note),
            )

    def set_note(self, job_id: str, note: str) -> bool:
        """Returns whether the note is a new one."""
        query = "UPDATE jobs SET note = ?1 WHERE id = ?2 AND note != ?1 RETURNING 1"
        return bool(self._database.rows(query, note, job_id))

    def count_run(self, job_id: str) -> None:
        self._database.rows("UPDATE jobs SET runs = runs + 1 WHERE id = ?", job_id)

    def record_commit(self, job_id: str, commit: str, wall_time_ms: int, now: int) -> None:
        self._database.rows(
            """UPDATE jobs SET state = 'committed', since = ?, commit_id = ?, wall_time_ms = ?
            WHERE id = ?""",
            *(now, commit, wall_time_ms, job_id),
        )

    def unsent(self, since: int) -> list[Signed]:
        """The pending events, results first. A claim counts only until its job is over."""
        rows = self._database.rows(
            f"""SELECT event, job, purpose, outbox.state FROM outbox CROSS JOIN jobs ON id = job
            WHERE outbox.state = 'pending' AND since >= ?
            AND (purpose != 'claim' OR jobs.state IN ({_marks(_UNSETTLED)}))
            ORDER BY purpose != 'result', purpose != 'claim', jobs.rowid""",
            *(since, *_UNSETTLED),
        )
        return [Signed(*row) for row in rows]

    def awaited(self, since: int) -> list[Signed]:
        """The events that a buyer may still need to find on the relay."""
        rows = self._database.rows(
            f"""SELECT event, job, purpose, outbox.state FROM jobs CROSS JOIN outbox ON id = job
            WHERE jobs.state IN ('failed', {_marks(_UNSETTLED)}) AND since >= ?
            AND (jobs.state != 'failed' OR purpose = 'feedback')""",
            *(*_UNSETTLED, since),
        )
        return [Signed(*row) for row in rows]

    def next_heartbeat_time(self, now: int) -> int:
        """Each heartbeat is dated later than the last, or a relay may drop it (SEL-8)."""
        with self._database.transaction():
            last = self._database.value("SELECT created_at FROM heartbeat") or 0
            created_at: int = max(now, last + 1)
            self._database.rows("REPLACE INTO heartbeat VALUES (1, ?)", created_at)
        return created_at
