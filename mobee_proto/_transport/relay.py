"""The one relay client. A query ends in events, in a proven empty, or unanswered."""

import itertools
import time
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from typing import Literal, Self
from urllib.parse import urlsplit

from mobee_wire import Event

from .._wire import keys
from .._wire.envelope import compact, parse
from .._wire.findings import quote
from .connection import Connection, Frame, Unanswered
from .paging import Filter, Pager, authentic, in_time, matches, parsed

_FINAL = ("blocked:", "invalid:", "pow:", "restricted:", "unsupported:")
_AUTH = "auth-required:"
_MOST_BYTES = 1 << 28


@dataclass(frozen=True)
class Patience:
    """In seconds. A request is given up after `total`, with all its retries."""

    silence: float = 5
    pauses: tuple[float, ...] = (0.25, 0.5, 1)
    total: float = 14


@dataclass(frozen=True)
class Answer:
    """Authentic events that match. If `doubt` says why, more may exist."""

    events: list[Event]
    doubt: str | None

    @property
    def outcome(self) -> Literal["present", "absent", "unanswered"]:
        return "present" if self.events else "unanswered" if self.doubt else "absent"


@dataclass(frozen=True)
class Reply:
    """After `unknown` the event may or may not be stored, and only the same bytes may follow."""

    outcome: Literal["stored", "refused", "unknown"]
    reason: str = ""


def check_url(url: str) -> str:
    """Raises `ValueError`."""
    try:
        parts = urlsplit(url)
        if parts.scheme in ("ws", "wss") and parts.hostname and parts.port != 0:
            return url
    except ValueError:
        pass
    raise ValueError(f"{quote(url)} is no relay URL: expected ws://HOST or wss://HOST")


class Relay:
    """Connects when it is first asked, and again after a failure. For one thread at a time."""

    def __init__(
        self, url: str, key: keys.SecretKey | None = None, patience: Patience | None = None
    ) -> None:
        self.url = check_url(url)
        self._key = None if key is None else keys.private_key(key)
        self._patience = patience or Patience()
        self._connection: Connection | None = None
        self._names = (f"q{number}" for number in itertools.count(1))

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
            for event in filter(None, map(parsed, page)):
                wanted = any(matches(f, event) and in_time(f, event.created_at) for f in filters)
                if wanted and event.id not in found and authentic(event):
                    found[event.id] = event

        try:
            doubts = self.read(filters, keep)
        except Unanswered as error:
            doubts = [str(error)]
        events = sorted(found.values(), key=lambda event: (event.created_at, event.id))
        return Answer(events, "; ".join(doubts) or None)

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
        until = time.monotonic() + self._patience.total
        try:
            stored, reason = self._offer(event, event_id, until)
            if not stored and reason.startswith(_AUTH) and self._authenticate(until):
                stored, reason = self._offer(event, event_id, until)
        except Unanswered as error:
            self.close()
            return Reply("unknown", str(error))
        if stored or reason.startswith("duplicate:"):
            return Reply("stored")
        return Reply("refused" if reason.startswith(_FINAL) else "unknown", quote(reason))

    def watch(self, *filters: Filter, tick: float = 0.2) -> Iterator[list[bytes]]:
        """Yields new events unchecked, and an empty list when there is none for `tick` seconds.

        From the first yield on nothing is missed, so read the history after that, through another
        `Relay`. Raises `Unanswered` when the subscription is lost.
        """
        events: list[bytes] = []
        name = self._subscribe([{**each, "limit": 1} for each in filters], events)
        connection = self._connect(0)
        try:
            while True:
                yield events
                frame, events = connection.receive(time.monotonic() + tick), []
                if frame and frame.text(1) == name:
                    if frame.text(0) == "CLOSED":
                        raise Unanswered(f"it closed the subscription: {quote(frame.text(2))}")
                    events = _events_in(frame)
        finally:
            self.close()

    def _connect(self, until: float) -> Connection:
        if self._connection is None:
            self._connection = Connection(self.url, self._key, self._soon(until) - time.monotonic())
        return self._connection

    def _soon(self, until: float) -> float:
        return min(until, time.monotonic() + self._patience.silence)

    def _authenticate(self, until: float) -> bool:
        return self._connect(until).authenticate(self._soon(until))

    def _offer(self, event: bytes, event_id: str, until: float) -> tuple[bool, str]:
        connection = self._connect(until)
        connection.send(b'["EVENT",' + event + b"]")
        until = self._soon(until)
        while frame := connection.receive(until):
            if frame.text(0) == "OK" and frame.text(1) == event_id:
                return frame.value(2) is True, frame.text(3)
        raise Unanswered("it did not say whether it stored the event")

    def _count(self, wanted: Filter) -> int | None:
        """Few relays count, so this is asked once and not waited on for long."""
        name, until = next(self._names), time.monotonic() + self._patience.silence / 2
        try:
            (connection := self._connect(until)).send(compact(["COUNT", name, wanted]))
            while (frame := connection.receive(until)) and frame.text(0) != "NOTICE":
                if frame.text(1) == name:
                    return said.get("count") if isinstance(said := frame.value(2), dict) else None
        except Unanswered:
            self.close()
        return None

    def _ask(self, wanted: Filter, partial: list[bytes]) -> list[bytes]:
        """One page. What came before a failure is left in `partial`."""
        events: list[bytes] = []
        name = self._subscribe([wanted], events, partial)
        try:
            self._connect(0).send(compact(["CLOSE", name]))
        except Unanswered:
            self.close()
        return events

    def _subscribe(
        self, filters: list[Filter], events: list[bytes], partial: list[bytes] | None = None
    ) -> str:
        """Fills `events` with what is stored, with retries. Returns the subscription's name."""
        until = time.monotonic() + self._patience.total
        pauses = iter(self._patience.pauses)
        while True:
            try:
                return self._attempt(filters, events, until)
            except Unanswered as error:
                self.close()
                (partial if partial is not None else []).extend(events)
                events.clear()
                pause = next(pauses, None)
                if error.final or pause is None or time.monotonic() + 2 * pause >= until:
                    raise
                time.sleep(pause)

    def _attempt(self, filters: list[Filter], events: list[bytes], until: float) -> str:
        connection = self._connect(until)
        for last in (False, True):
            name, anonymous = next(self._names), not connection.authenticated
            connection.send(compact(["REQ", name, *filters]))
            closed = self._stored(connection, name, events, until)
            # Some relays refuse a stranger, and some just show it less.
            challenged = connection.authenticating or connection.authenticated
            wants_key = challenged or (closed or "").startswith(_AUTH)
            if last or not (anonymous and wants_key and self._authenticate(until)):
                break
            connection.send(compact(["CLOSE", name]))
        if closed is None:
            return name
        reason = f"it closed the request: {quote(closed)}"
        if connection.refusal is not None:
            reason += f", and refused the key: {quote(connection.refusal)}"
        raise Unanswered(reason, final=closed.startswith(_AUTH) and not connection.has_key)

    def _stored(
        self, connection: Connection, name: str, events: list[bytes], until: float
    ) -> str | None:
        """None at the end of the stored events, and else the reason that the relay closed with."""
        due, size = self._soon(until), 0
        while size < _MOST_BYTES and (frame := connection.receive(due)):
            if frame.text(1) != name:
                continue
            if frame.text(0) == "EOSE":
                return None
            if frame.text(0) == "CLOSED":
                return frame.text(2)
            events += _events_in(frame)
            due, size = self._soon(until), size + len(frame.parts[-1]) + 200
        said = f", but said {quote(connection.notice)}" if connection.notice else ""
        raise Unanswered(f"it did not finish its answer{said}")


def _events_in(frame: Frame) -> list[bytes]:
    return [bytes(part) for part in frame.parts[2:3]] if frame.text(0) == "EVENT" else []
