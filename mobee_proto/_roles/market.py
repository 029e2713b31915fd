"""A role's dealings with its relay: it reads, it signs, and it sends what its outbox holds."""

import time
from collections.abc import Callable, Iterator
from contextlib import closing, suppress
from typing import TypeVar

from mobee_wire import Event, Message

from .._clients.connection import Unanswered
from .._clients.pacing import pauses
from .._clients.relay import Relay, Reply, Timeouts
from .._errors import NoAnswer, Stop, relay_silence
from .._trade.folding import job_of
from .._wire import envelope, giftwrap
from .._wire.content import ContentEnvelope
from .._wire.encoding import sign
from .._wire.matching import Filter
from . import failpoints
from .home import Home
from .outbox import Outbox, Purpose, decoded

_M = TypeVar("_M", bound=Message)
Clock = Callable[[], int]
_LONGEST_BURST = 200  # In events.
_LONGEST_RECONNECTION_PAUSE = 2


def wall_clock() -> int:
    return int(time.time())


class Market:
    def __init__(self, home: Home, url: str | None, now: Clock, timeouts: Timeouts | None) -> None:
        self._home = home
        self._secret = home.key.secret
        self._outbox = Outbox(home.database)
        self._now = now
        self._timeouts = timeouts
        self._relay = Relay(url, self._secret, timeouts) if url else None

    @property
    def relay(self) -> Relay:
        if self._relay is None:
            raise Stop("no relay is named: give --relay, or set MOBEE_RELAY")
        return self._relay

    def close(self) -> None:
        if self._relay:
            self._relay.close()

    def no_answer(self, reason: str | None) -> NoAnswer:
        return relay_silence(self.relay.url, reason)

    def read(self, *filters: Filter) -> list[Message]:
        """The valid messages that match. Raises `NoAnswer` unless the relay said that is all."""
        answer = self.relay.query(*filters)
        if answer.gap:
            raise self.no_answer(answer.gap)
        return decoded(answer.events)

    def signed(self, draft: _M, profile: str, created_at: int | None = None) -> _M:
        """The draft as a signed message, which has an id and an event."""
        event = sign(draft, self._secret, profile=profile, created_at=created_at or self._now())
        [message] = decoded([envelope.from_object(event)])
        assert isinstance(message, type(draft))
        return message

    def queue(self, purpose: Purpose, message: Message, content: ContentEnvelope | None) -> None:
        """Stores a signed message, with a wrap of its content for each recipient (CON-5)."""
        job_id = job_of(message)
        assert job_id is not None
        with self._home.database.transaction():
            self._outbox.queue(job_id, purpose, message.event)
            if content:
                wraps = [
                    giftwrap.wrap(content.text, self._home.key, recipient, self._now())
                    for recipient in content.body.recipients
                ]
                self._outbox.keep_wraps(job_id, message.id, wraps)

    def publish(self, job_id: str, event: Event) -> Reply:
        """Sends an event after its wraps, so that whoever sees it can find its body."""
        for wrap in self._outbox.wraps(job_id, event.id):
            reply = self.relay.publish(envelope.compact(wrap))
            if reply.outcome != "stored":
                return Reply(reply.outcome, f"{reply.reason} (for a gift wrap of its text)")
        return self.relay.publish(envelope.compact(event))

    def send(self, job_id: str, purpose: Purpose) -> Reply:
        """Sends the stored event, unless it is known to have arrived (BUY-4, SEL-2).

        The send is counted first. Only the refusal of a first send proves that the event is not
        out: after any other, the relay may have it and refuse the repeat.
        """
        _ = self.relay  # It stops here if none is named, before a send is counted.
        outgoing = self._outbox.get(job_id, purpose)
        assert outgoing is not None
        if outgoing.state == "confirmed":
            return Reply("stored")
        failpoints.reached(f"{purpose}.stored")
        self._outbox.count_send(job_id, purpose)
        failpoints.reached(f"{purpose}.counted")
        reply = self.publish(job_id, outgoing.event)
        failpoints.reached(f"{purpose}.sent")
        if reply.outcome == "stored":
            self._outbox.mark(job_id, purpose, "confirmed")
        elif reply.outcome == "refused" and outgoing.sends == 0:
            self._outbox.mark(job_id, purpose, "refused")
        failpoints.reached(f"{purpose}.answered")
        return reply

    def wakeups(self, filters: list[Filter], every: float) -> Iterator[list[bytes]]:
        """Yields when there may be news. A subscription can go deaf, so also after `every` s.

        Each yield has the events that were heard since the last. They are unchecked.
        """
        for pause in pauses(min(every, 1), _LONGEST_RECONNECTION_PAUSE):
            with suppress(Unanswered), Relay(self.relay.url, self._secret, self._timeouts) as relay:
                yield from _wakeups(relay, filters, every)
            yield []
            time.sleep(pause)


def _wakeups(relay: Relay, filters: list[Filter], every: float) -> Iterator[list[bytes]]:
    """A burst of events gives one wakeup, once the burst is over."""
    due = 0.0
    heard: list[bytes] = []
    with closing(relay.watch(*filters, tick=0.05)) as ticks:
        for events in ticks:
            heard += events
            is_over = bool(heard) and not events
            if is_over or len(heard) >= _LONGEST_BURST or time.monotonic() >= due:
                yield heard
                due = time.monotonic() + every
                heard = []
