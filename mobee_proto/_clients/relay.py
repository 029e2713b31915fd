"""The one relay client. A query ends in events, in proof that there are none, or unanswered.

A query is read in pages (`paging`). Each page is one subscription, which `_subscribe` tries again
after a failure. Each try sends a REQ, and sends it again if it had to authenticate (NIP-42).
Every `until` is a time on the monotonic clock.
"""

import itertools
import time
from collections.abc import Callable, Generator, Sequence
from dataclasses import dataclass
from typing import Literal, Self
from urllib.parse import urlsplit

from mobee_wire import Event

from .._text import quote
from .._wire import keys
from .._wire.envelope import compact, parse
from .._wire.matching import Filter, in_time, matches
from .connection import Connection, Frame, Unanswered
from .paging import Pager, authentic, parsed

# The prefixes of a relay's reasons (NIP-01) that sending the event again would not change.
_FINAL_REFUSALS = ("blocked:", "invalid:", "pow:", "restricted:", "unsupported:")
_AUTH_REQUIRED = "auth-required:"
_MAX_PAGE_BYTES = 1 << 28
_BYTES_PER_FRAME = 200  # So that a flood of empty frames has a size too.


@dataclass(frozen=True)
class Timeouts:
    """In seconds: how long a relay may be silent, the pauses between tries, and their total."""

    silence: float = 5
    pauses: tuple[float, ...] = (0.25, 0.5, 1)
    total: float = 14


@dataclass(frozen=True)
class Answer:
    """The authentic events that match a query. If more may exist, `gap` says why."""

    events: list[Event]
    gap: str | None

    @property
    def outcome(self) -> Literal["present", "absent", "unanswered"]:
        if self.events:
            return "present"
        if self.gap:  # Silence is never taken for absence (REL-1).
            return "unanswered"
        return "absent"


@dataclass(frozen=True)
class Reply:
    """A relay's word on an event (REL-5). After `unknown` it may or may not be stored."""

    outcome: Literal["stored", "refused", "unknown"]
    reason: str = ""


def check_url(url: str) -> str:
    """Returns a relay's URL as it is, or raises `ValueError`."""
    try:
        parts = urlsplit(url)
        if parts.scheme in ("ws", "wss") and parts.hostname and parts.port != 0:
            return url
    except ValueError:
        pass
    raise ValueError(f"{quote(url)} is no relay URL: expected ws://HOST or wss://HOST")


class Relay:
    """A relay, for one thread. It connects when it is first asked, and again after a failure."""

    def __init__(
        self, url: str, key: keys.SecretKey | None = None, timeouts: Timeouts | None = None
    ) -> None:
        self.url = check_url(url)
        self._key = None if key is None else keys.private_key(key)
        self._timeouts = timeouts or Timeouts()
        self._connection: Connection | None = None
        self._subscription_names = (f"q{number}" for number in itertools.count(1))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None

    def query(self, *filters: Filter) -> Answer:
        """Every stored event that matches, once each, oldest first."""
        found: dict[str, Event] = {}

        def keep(page: list[bytes]) -> None:
            for data in page:
                event = parsed(data)
                if event is None or event.id in found:
                    continue
                # A relay may send anything, so its answer is checked against the question (REL-2).
                if _matches_any(filters, event) and authentic(event):
                    found[event.id] = event

        try:
            gaps = self.read(filters, keep)
        except Unanswered as error:
            gaps = [str(error)]
        events = sorted(found.values(), key=lambda event: (event.created_at, event.id))
        return Answer(events, "; ".join(gaps) or None)

    def read(self, filters: Sequence[Filter], keep: Callable[[list[bytes]], None]) -> list[str]:
        """Hands over each page unchecked, as it comes. Returns the gaps, or raises `Unanswered`."""
        partial: list[bytes] = []
        pager = Pager(lambda wanted: self._ask(wanted, partial), keep, self._count)
        try:
            for wanted in filters:
                pager.read(wanted)
        finally:
            keep(partial)
        return pager.gaps

    def publish(self, event: bytes) -> Reply:
        """Sends these very bytes, and tries once: whether to send again is the caller's choice."""
        event_id = parse(event).id
        until = time.monotonic() + self._timeouts.total
        try:
            stored, reason = self._send_event(event, event_id, until)
            if not stored and reason.startswith(_AUTH_REQUIRED) and self._authenticate(until):
                stored, reason = self._send_event(event, event_id, until)
        except Unanswered as error:
            self.close()
            return Reply("unknown", str(error))
        if stored or reason.startswith("duplicate:"):
            return Reply("stored")
        if reason.startswith(_FINAL_REFUSALS):
            return Reply("refused", quote(reason))
        return Reply("unknown", quote(reason))

    def watch(self, *filters: Filter, tick: float = 0.2) -> Generator[list[bytes], None, None]:
        """Yields new events unchecked, and an empty list when there is none for `tick` seconds.

        From the first yield on nothing is missed, so read the history after that, through another
        `Relay`. Raises `Unanswered` when the subscription is lost.
        """
        events: list[bytes] = []
        name = self._subscribe([{**wanted, "limit": 1} for wanted in filters], events)
        connection = self._subscribed()
        try:
            while True:
                yield events
                frame = connection.receive(time.monotonic() + tick)
                events = []
                if frame and frame.text(1) == name:
                    if frame.text(0) == "CLOSED":
                        raise Unanswered(f"it closed the subscription: {quote(frame.text(2))}")
                    events = _events_in(frame)
        finally:
            self.close()

    def _connect(self, until: float) -> Connection:
        if self._connection is None:
            timeout = self._next_deadline(until) - time.monotonic()
            self._connection = Connection(self.url, self._key, timeout)
        return self._connection

    def _subscribed(self) -> Connection:
        """The connection that `_subscribe` has just used. It is open, so it needs no time."""
        return self._connect(until=0)

    def _next_deadline(self, until: float) -> float:
        """The time by which the relay must next be heard from."""
        return min(until, time.monotonic() + self._timeouts.silence)

    def _authenticate(self, until: float) -> bool:
        return self._connect(until).authenticate(self._next_deadline(until))

    def _send_event(self, event: bytes, event_id: str, until: float) -> tuple[bool, str]:
        """Sends an event. Returns whether the relay stored it, and its reason."""
        connection = self._connect(until)
        connection.send(b'["EVENT",' + event + b"]")
        until = self._next_deadline(until)
        while frame := connection.receive(until):
            if frame.text(0) == "OK" and frame.text(1) == event_id:
                return frame.value(2) is True, frame.text(3)
        raise Unanswered("it did not say whether it stored the event")

    def _count(self, wanted: Filter) -> int | None:
        """The relay's own count (NIP-45). Few relays count, so this is not waited on for long."""
        name = next(self._subscription_names)
        until = time.monotonic() + self._timeouts.silence / 2
        try:
            connection = self._connect(until)
            connection.send(compact(["COUNT", name, wanted]))
            while frame := connection.receive(until):
                if frame.text(0) == "NOTICE":  # This is how a relay says that it does not count.
                    break
                if frame.text(1) == name:
                    reply = frame.value(2)
                    return reply.get("count") if isinstance(reply, dict) else None
        except Unanswered:
            self.close()
        return None

    def _ask(self, wanted: Filter, partial: list[bytes]) -> list[bytes]:
        """Asks for one page. What came before a failure is left in `partial`."""
        events: list[bytes] = []
        name = self._subscribe([wanted], events, partial)
        try:
            self._subscribed().send(compact(["CLOSE", name]))
        except Unanswered:
            self.close()
        return events

    def _subscribe(
        self, filters: list[Filter], events: list[bytes], partial: list[bytes] | None = None
    ) -> str:
        """Fills `events` with what is stored, with retries. Returns the subscription's name."""
        until = time.monotonic() + self._timeouts.total
        pauses = iter(self._timeouts.pauses)
        while True:
            try:
                return self._attempt(filters, events, until)
            except Unanswered as error:
                self.close()
                if partial is not None:
                    partial.extend(events)
                events.clear()
                pause = next(pauses, None)
                if error.final or pause is None:
                    raise
                if time.monotonic() + 2 * pause >= until:  # Too little time would be left to try.
                    raise
                time.sleep(pause)

    def _attempt(self, filters: list[Filter], events: list[bytes], until: float) -> str:
        """One try at `_subscribe`."""
        connection = self._connect(until)
        was_anonymous = not connection.authenticated
        name = next(self._subscription_names)
        closed_reason = self._request(connection, name, filters, events, until)
        # Some relays refuse a stranger, and some just show it less. Both are asked again.
        challenged = connection.authenticating or connection.authenticated
        wants_key = challenged or (closed_reason or "").startswith(_AUTH_REQUIRED)
        if was_anonymous and wants_key and self._authenticate(until):
            connection.send(compact(["CLOSE", name]))
            name = next(self._subscription_names)
            closed_reason = self._request(connection, name, filters, events, until)
        if closed_reason is None:
            return name
        reason = f"it closed the request: {quote(closed_reason)}"
        if connection.refusal is not None:
            reason += f", and refused the key: {quote(connection.refusal)}"
        lacks_key = closed_reason.startswith(_AUTH_REQUIRED) and not connection.has_key
        raise Unanswered(reason, final=lacks_key)

    def _request(
        self,
        connection: Connection,
        name: str,
        filters: list[Filter],
        events: list[bytes],
        until: float,
    ) -> str | None:
        """Adds the stored events to `events`. Returns the reason if the relay closes instead."""
        connection.send(compact(["REQ", name, *filters]))
        due = self._next_deadline(until)
        size = 0
        while size < _MAX_PAGE_BYTES and (frame := connection.receive(due)):
            if frame.text(1) != name:
                continue
            if frame.text(0) == "EOSE":
                return None
            if frame.text(0) == "CLOSED":
                return frame.text(2)
            events += _events_in(frame)
            due = self._next_deadline(until)
            size += len(frame.parts[-1]) + _BYTES_PER_FRAME
        said = f", but said {quote(connection.notice)}" if connection.notice else ""
        raise Unanswered(f"it did not finish its answer{said}")


def _matches_any(filters: Sequence[Filter], event: Event) -> bool:
    return any(matches(wanted, event) and in_time(wanted, event.created_at) for wanted in filters)


def _events_in(frame: Frame) -> list[bytes]:
    """The one event of an EVENT frame, and none for any other frame."""
    if frame.text(0) == "EVENT" and len(frame.parts) > 2:
        return [bytes(frame.parts[2])]
    return []
