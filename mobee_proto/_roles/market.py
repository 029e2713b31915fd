"""A role's dealings with its relay: what it read, what it signed, and whether that arrived."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from typing import NamedTuple, TypeVar

from mobee_wire import Event, Message

from .._trade.folding import job_of
from .._trade.job import name_of
from .._transport.connection import Unanswered
from .._transport.paging import Filter
from .._transport.relay import Patience, Relay, Reply
from .._transport.stops import NoAnswer, Stop
from .._wire import envelope
from .._wire.checker import checker
from .._wire.profiles import get_profile
from .._wire.writing import sign
from . import failpoints
from .home import Home

_M = TypeVar("_M", bound=Message)
Clock = Callable[[], int]


def wall_clock() -> int:
    return int(time.time())


def decoded(events: list[Event]) -> list[Message]:
    """The valid messages among them."""
    checked = map(checker().check_event, events)
    return [each.decoded for each in checked if each.decoded and each.valid]


def kinds(profile: str, *names: str) -> list[int]:
    known = get_profile(profile).kinds
    return [known[name] for name in names if name in known]


class Outgoing(NamedTuple):
    """`pending` means that the event may or may not be out. `refused` means that it is not."""

    id: str
    sends: int
    state: str


class Market:
    def __init__(self, home: Home, url: str | None, now: Clock, patience: Patience | None) -> None:
        self._home, self._store, self._now, self._patience = home, home.store, now, patience
        self._relay = Relay(url, home.key.secret, patience) if url else None

    @property
    def relay(self) -> Relay:
        if self._relay is None:
            raise Stop("no relay is named: give --relay, or set MOBEE_RELAY")
        return self._relay

    def close(self) -> None:
        if self._relay:
            self._relay.close()

    def no_answer(self, doubt: str | None) -> NoAnswer:
        return NoAnswer(f"the relay {self.relay.url} did not answer: {doubt}")

    def read(self, *filters: Filter) -> list[Message]:
        """All that the relay has. Raises `NoAnswer` unless it said that this is all."""
        answer = self.relay.query(*filters)
        if answer.doubt:
            raise self.no_answer(answer.doubt)
        return decoded(answer.events)

    def wakeups(self, filters: list[Filter], every: float) -> Iterator[None]:
        """Yields when there may be news. A subscription can go deaf, so also after `every` s."""
        while True:
            relay = Relay(self.relay.url, self._home.key.secret, self._patience)
            with suppress(Unanswered), relay, closing(relay.watch(*filters, tick=0.05)) as ticks:  # type: ignore[type-var]
                due, news = 0.0, False
                for events in ticks:
                    if (news and not events) or time.monotonic() >= due:
                        yield
                        due, news = time.monotonic() + every, False
                    news = news or bool(events)
            yield
            time.sleep(min(every, 1))

    def stored(self, job: str) -> list[Message]:
        """Less what this home signed and knows never went out."""
        refused = "SELECT event FROM outbox WHERE job = ?1 AND state = 'refused'"
        query = f"SELECT body FROM events WHERE job = ?1 AND id NOT IN ({refused})"
        return decoded([envelope.parse(body.encode()) for body in self._store.column(query, job)])

    def message(self, event_id: str, cls: type[_M]) -> _M | None:
        bodies = self._store.column("SELECT body FROM events WHERE id = ?", event_id)
        found = decoded([envelope.parse(body.encode()) for body in bodies])
        return next((each for each in found if isinstance(each, cls)), None)

    def remember(self, *seen: Message) -> None:
        """Records what the relay holds. An event of this home's is then known to have arrived."""
        with self._store.transaction():
            for each in seen:
                self._keep(each.event, job := job_of(each) or "", name_of(each))
                arrived = "UPDATE outbox SET state = 'confirmed' WHERE state != 'confirmed'"
                self._store.rows(f"{arrived} AND job = ? AND event = ?", job, each.id)

    def _keep(self, event: Event, job: str, name: str) -> None:
        row = event.id, job, name, envelope.compact(event).decode()
        self._store.rows("INSERT OR IGNORE INTO events VALUES (?, ?, ?, ?)", *row)

    def signed(self, message: _M, profile: str, created_at: int | None = None) -> _M:
        event = sign(
            message, self._home.key.secret, profile=profile, created_at=created_at or self._now()
        )
        [read] = decoded([envelope.from_object(event)])
        assert isinstance(read, type(message))
        return read

    def queue(self, message: Message, purpose: str | None = None) -> None:
        """Stores a signed message for sending. The table refuses a second for the same purpose."""
        self.queue_event(message.event, job_of(message) or "", name_of(message), purpose)

    def queue_event(self, event: Event, job: str, name: str, purpose: str | None = None) -> None:
        with self._store.transaction():
            self._keep(event, job, name)
            row = job, purpose or name, event.id
            self._store.rows("INSERT INTO outbox (job, purpose, event) VALUES (?, ?, ?)", *row)
            failpoints.reached(f"{name}.queued")

    def outgoing(self, job: str, purpose: str) -> Outgoing | None:
        query = "SELECT event, sends, state FROM outbox WHERE job = ? AND purpose = ?"
        return next((Outgoing(*row) for row in self._store.rows(query, job, purpose)), None)

    def mark(self, job: str, purpose: str, state: str) -> None:
        query = "UPDATE outbox SET state = ? WHERE job = ? AND purpose = ?"
        self._store.rows(query, state, job, purpose)

    def send(self, job: str, purpose: str) -> Reply:
        """Sends the stored bytes, unless they are known to have arrived.

        The send is counted first. Only the refusal of a first send proves that the event is not
        out: after any other, the relay may hold it and refuse the repeat.
        """
        relay, out = self.relay, self.outgoing(job, purpose)
        assert out is not None
        if out.state == "confirmed":
            return Reply("stored")
        failpoints.reached(f"{purpose}.stored")
        count = (
            "UPDATE outbox SET sends = sends + 1, state = 'pending' WHERE job = ? AND purpose = ?"
        )
        self._store.rows(count, job, purpose)
        body: str = self._store.value("SELECT body FROM events WHERE id = ?", out.id)
        failpoints.reached(f"{purpose}.counted")
        reply = relay.publish(body.encode())
        failpoints.reached(f"{purpose}.sent")
        if reply.outcome == "stored":
            self.mark(job, purpose, "confirmed")
        elif reply.outcome == "refused" and not out.sends:
            self.mark(job, purpose, "refused")
        failpoints.reached(f"{purpose}.answered")
        return reply
