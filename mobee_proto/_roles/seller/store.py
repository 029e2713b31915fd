"""All of the seller's own SQL. Its events are in the outbox, and its ecash is in the wallet."""

from typing import NamedTuple

from mobee_wire import Claim, Offer

from ..database import Database
from ..outbox import Outbox, SellerPurpose
from .steps import State


class Entry(NamedTuple):
    """The seller's record of one job. `since` is when the job entered its state."""

    id: str
    state: State
    since: int
    note: str
    runs: int
    commit_id: str | None
    wall_time_ms: int | None


class SellerStore:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._outbox = Outbox(database)

    def entries(self, *states: State) -> list[Entry]:
        """The jobs in these states, or all jobs if none is named. The oldest comes first."""
        query = "SELECT * FROM jobs"
        if states:
            query += f" WHERE state IN ({', '.join('?' for _ in states)})"
        return [Entry(*row) for row in self._database.rows(f"{query} ORDER BY rowid", *states)]

    def entry(self, job_id: str) -> Entry | None:
        rows = self._database.rows("SELECT * FROM jobs WHERE id = ?", job_id)
        return Entry(*rows[0]) if rows else None

    def offer(self, job_id: str) -> Offer:
        offer = self._outbox.message(job_id, Offer)
        assert offer is not None
        return offer

    def claim(self, job_id: str) -> Claim:
        outgoing = self._outbox.get(job_id, "claim")
        assert outgoing is not None
        claim = self._outbox.message(outgoing.id, Claim)
        assert claim is not None
        return claim

    def set_state(self, offer: Offer, state: State, since: int, note: str) -> None:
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

    def record_commit(self, job_id: str, commit: str, wall_time_ms: int) -> None:
        self._database.rows(
            "UPDATE jobs SET state = 'committed', commit_id = ?, wall_time_ms = ? WHERE id = ?",
            *(commit, wall_time_ms, job_id),
        )

    def unsent(self, since: int) -> list[tuple[str, SellerPurpose]]:
        """The job and the purpose of each pending event. A claim counts only while it stands."""
        return self._database.rows(
            """SELECT job, purpose FROM outbox JOIN jobs ON jobs.id = job
            WHERE outbox.state = 'pending' AND since >= ?
            AND (purpose != 'claim' OR jobs.state = 'claimed') ORDER BY outbox.rowid""",
            since,
        )

    def next_heartbeat_time(self, now: int) -> int:
        """Each heartbeat is dated later than the last, or a relay may drop it (SEL-8)."""
        with self._database.transaction():
            last = self._database.value("SELECT created_at FROM heartbeat") or 0
            created_at: int = max(now, last + 1)
            self._database.rows("REPLACE INTO heartbeat VALUES (1, ?)", created_at)
        return created_at
