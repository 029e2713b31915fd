"""The events that a role has seen or signed, and how far each of its own has got.

An event is stored before it is sent, under its job and its purpose, and the table takes one event
for each such pair. So a retry sends the same bytes, and nothing is signed twice (BUY-4, SEL-2).
"""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal, TypeVar

from mobee_wire import Event, Message, Offer, PrivateOffer

from .._trade.folding import job_of
from .._trade.job import AnyOffer, name_of
from .._wire import envelope
from .._wire.checker import checker
from . import failpoints
from .database import Database

_M = TypeVar("_M", bound=Message)


@dataclass(frozen=True)
class RejectOf:
    """A job can have several rejects, so the purpose of each names its result."""

    result_id: str

    def __str__(self) -> str:
        return f"reject of {self.result_id}"


SellerPurpose = Literal["claim", "result", "feedback"]
Purpose = Literal["offer", "award", "accept", "payment", "receipt"] | SellerPurpose | RejectOf
# A pending event may or may not be on the relay. A refused one is known not to be.
SendState = Literal["pending", "confirmed", "refused"]


@dataclass(frozen=True)
class Outgoing:
    """An event that this home signed. `sends` counts the tries, each from before it was made."""

    event: Event
    sends: int
    state: SendState

    @property
    def id(self) -> str:
        return self.event.id

    @property
    def may_be_out(self) -> bool:
        return self.sends > 0 and self.state != "refused"


def decoded(events: list[Event]) -> list[Message]:
    """The valid messages among these events."""
    verdicts = map(checker().check_event, events)
    return [verdict.decoded for verdict in verdicts if verdict.decoded and verdict.valid]


def _parsed(body: str) -> Event:
    return envelope.parse(body.encode())


class Outbox:
    def __init__(self, database: Database) -> None:
        self._database = database

    def messages(self, job_id: str) -> list[Message]:
        """The job's messages, without those that this home signed and knows never went out."""
        bodies = self._database.column(
            """SELECT body FROM events WHERE job = ?1
            AND id NOT IN (SELECT event FROM outbox WHERE job = ?1 AND state = 'refused')""",
            job_id,
        )
        return decoded([_parsed(body) for body in bodies])

    def message(self, event_id: str, cls: type[_M]) -> _M | None:
        """The stored message that has this id, if it is of this class."""
        bodies = self._database.column("SELECT body FROM events WHERE id = ?", event_id)
        found = decoded([_parsed(body) for body in bodies])
        if found and isinstance(found[0], cls):
            return found[0]
        return None

    def offer(self, job_id: str) -> AnyOffer | None:
        message = self.message(job_id, Message)
        return message if isinstance(message, Offer | PrivateOffer) else None

    def keep_wraps(self, job_id: str, carrier_id: str, wraps: Iterable[Event]) -> None:
        """Stores gift wraps that hold the body of a private event."""
        for wrap in wraps:
            self._keep(wrap, job_id, f"wrap of {carrier_id}")

    def wraps(self, job_id: str, carrier_id: str) -> list[Event]:
        query = "SELECT body FROM events WHERE job = ? AND message = ? ORDER BY rowid"
        return list(map(_parsed, self._database.column(query, job_id, f"wrap of {carrier_id}")))

    def remember(self, *seen: Message) -> None:
        """Stores what the relay has shown. An event of this home's is then known to be out."""
        with self._database.transaction():
            for message in seen:
                job_id = job_of(message) or ""
                self._keep(message.event, job_id, name_of(message))
                self._database.rows(
                    """UPDATE outbox SET state = 'confirmed'
                    WHERE state != 'confirmed' AND job = ? AND event = ?""",
                    job_id,
                    message.id,
                )

    def _keep(self, event: Event, job_id: str, name: str) -> None:
        body = envelope.compact(event).decode()
        self._database.rows(
            "INSERT OR IGNORE INTO events VALUES (?, ?, ?, ?)", event.id, job_id, name, body
        )

    def queue(self, job_id: str, purpose: Purpose, event: Event) -> None:
        """Stores a signed event for sending. The table refuses a second for the same purpose."""
        name = "reject" if isinstance(purpose, RejectOf) else purpose
        with self._database.transaction():
            self._keep(event, job_id, name)
            self._database.rows(
                "INSERT INTO outbox (job, purpose, event) VALUES (?, ?, ?)",
                job_id,
                str(purpose),
                event.id,
            )
            failpoints.reached(f"{name}.queued")

    def get(self, job_id: str, purpose: Purpose) -> Outgoing | None:
        rows = self._database.rows(
            """SELECT body, sends, state FROM outbox JOIN events ON events.id = outbox.event
            WHERE outbox.job = ? AND purpose = ?""",
            job_id,
            str(purpose),
        )
        if not rows:
            return None
        [(body, sends, state)] = rows
        return Outgoing(_parsed(body), sends, state)

    def count_send(self, job_id: str, purpose: Purpose) -> None:
        self._database.rows(
            "UPDATE outbox SET sends = sends + 1, state = 'pending' WHERE job = ? AND purpose = ?",
            job_id,
            str(purpose),
        )

    def mark(self, job_id: str, purpose: Purpose, state: SendState) -> None:
        self._database.rows(
            "UPDATE outbox SET state = ? WHERE job = ? AND purpose = ?", state, job_id, str(purpose)
        )

    def discard_payment_wrap(self, job_id: str) -> None:
        """Only a payment's wrap may be made again, as each wrap holds the same proofs."""
        self._database.rows("DELETE FROM outbox WHERE job = ? AND purpose = 'payment'", job_id)
