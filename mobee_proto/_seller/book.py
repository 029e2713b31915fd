"""The seller's record of its jobs. A change of state and its event are stored together."""

from collections.abc import Callable
from typing import Any, NamedTuple

from mobee_wire import Claim, Message, Offer

from .._roles import failpoints
from .._roles.home import Home
from .._roles.market import Clock, Market, wall_clock
from .._roles.store import Store
from .._roles.wallet import Wallet
from .decisions import State


class Entry(NamedTuple):
    id: str
    state: State
    since: int
    note: str
    runs: int
    commit_id: str | None
    wall_time_ms: int | None


class Book:
    def __init__(
        self, store: Store, market: Market, now: Clock, say: Callable[[str], object]
    ) -> None:
        self._store, self._market, self._now, self._say = store, market, now, say

    def entries(self, *states: State) -> list[Entry]:
        """In those states, or else all. Oldest first."""
        where = f"WHERE state IN ({', '.join('?' * len(states))})" if states else ""
        rows = self._store.rows(f"SELECT * FROM jobs {where} ORDER BY rowid", *states)
        return [Entry(*row) for row in rows]

    def entry(self, job_id: str) -> Entry | None:
        rows = self._store.rows("SELECT * FROM jobs WHERE id = ?", job_id)
        return Entry(*rows[0]) if rows else None

    def offer(self, job_id: str) -> Offer:
        offer = self._market.message(job_id, Offer)
        assert offer
        return offer

    def claim(self, job_id: str) -> Claim:
        out = self._market.outgoing(job_id, "claim")
        claim = out and self._market.message(out.id, Claim)
        assert claim
        return claim

    def enter(self, offer: Offer, state: State, note: str, message: Message | None = None) -> None:
        with self._store.transaction():
            self._market.remember(offer)
            self._store.rows(
                """INSERT INTO jobs (id, state, since, note) VALUES (?1, ?2, ?3, ?4)
                ON CONFLICT (id) DO UPDATE SET state = ?2, since = ?3, note = ?4""",
                *(offer.id, state, self._now(), note),
            )
            if message:
                self._market.queue(self._market.signed(message, offer.profile))
        failpoints.reached(f"job.{state}")
        self._say(f"job {offer.id[:8]} {state}{': ' * bool(note)}{note}")

    def begin_run(self, offer: Offer) -> None:
        with self._store.transaction():
            self._store.rows("UPDATE jobs SET runs = runs + 1 WHERE id = ?", offer.id)
            self.enter(offer, "executing", "")

    def end_run(self, offer: Offer, commit: str, wall_time_ms: int) -> None:
        done = "UPDATE jobs SET state = 'committed', commit_id = ?, wall_time_ms = ? WHERE id = ?"
        self._store.rows(done, commit, wall_time_ms, offer.id)

    def unsent(self, since: int) -> list[tuple[str, str]]:
        """A claim is worth sending only while it stands."""
        return self._store.rows(
            """SELECT job, purpose FROM outbox JOIN jobs ON jobs.id = job
            WHERE outbox.state = 'pending' AND since >= ?
            AND (purpose != 'claim' OR jobs.state = 'claimed') ORDER BY outbox.rowid""",
            since,
        )

    def note_refusal(self, job_id: str, purpose: str, reason: str) -> None:
        note = f"the relay refused the {purpose}: {reason}"
        if self._store.rows(
            "UPDATE jobs SET note = ?1 WHERE id = ?2 AND note != ?1 RETURNING 1", note, job_id
        ):
            self._say(f"job {job_id[:8]}: {note}")

    def next_heartbeat(self) -> int:
        with self._store.transaction():
            when = max(
                self._now(), (self._store.value("SELECT created_at FROM heartbeat") or 0) + 1
            )
            self._store.rows("REPLACE INTO heartbeat VALUES (1, ?)", when)
        return when


def statement(home: Home) -> dict[str, Any]:
    book = Book(home.store, Market(home, None, wall_clock, None), wall_clock, print)
    with home.store.transaction():
        jobs = [
            {
                "id": entry.id,
                "state": entry.state,
                "buyer": (offer := book.offer(entry.id)).author,
                "amount": offer.amount,
                "runs": entry.runs,
                "commit": entry.commit_id,
                "note": entry.note or None,
            }
            for entry in book.entries()
        ]
        return {"pubkey": home.pubkey, "wallets": Wallet(home).accounts(), "jobs": jobs}
