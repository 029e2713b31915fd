"""The one relay client. A query ends in events, in proof that there are none, or unanswered.

A query is read in pages (`history`, `paging`). Each page is one request, which `session` paces and
tries again. `connection` speaks NIP-01 and NIP-42, over a `websocket`.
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
from .._wire.envelope import parse
from .._wire.matching import Filter, in_time, matches
from .connection import Connection
from .history import History
from .paging import Habits, authentic, parsed, widened
from .refusals import LASTING, Refusal, Unanswered
from .session import Session, Timeouts

__all__ = ["Answer", "Relay", "Reply", "Timeouts", "Unanswered", "check_url"]

# How long after a challenge a request waits for the verdict on the key (REL-6). A subscription
# waits less, as it is made again when the verdict comes.
_QUERY_KEY_WAIT = 1.0
_WATCH_KEY_WAIT = 0.25
# What a subscription asks for when it is made again, to cover the time in which it was deaf.
_CATCH_UP_LIMIT = 100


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
        self._timeouts = timeouts or Timeouts()
        self._session = Session(url, None if key is None else keys.private_key(key), self._timeouts)
        self._habits = Habits()
        self._subscription_names = (f"q{number}" for number in itertools.count(1))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._session.close()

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
        history = History(self._request, keep, self._count, self._habits)
        return [gap for wanted in filters for gap in history.read(wanted)]

    def newest(self, filters: Sequence[Filter], limit: int) -> list[bytes]:
        """The newest few events of each filter, unchecked. Raises `Unanswered`."""
        return self._request([{**wanted, "limit": limit} for wanted in filters], [])

    def publish(self, event: bytes) -> Reply:
        """Sends these very bytes, and again only if the relay asks for the key or for a pause.

        After any other fault, whether to send again is the caller's choice.
        """
        event_id = parse(event).id
        may_be_out = False

        def send(connection: Connection, until: float) -> None:
            nonlocal may_be_out
            try:
                connection.send_event(event, event_id, until)
            except Unanswered as error:
                may_be_out |= error.is_guess
                raise

        try:
            self._session.write(send)
        except Unanswered as error:
            if isinstance(error, Refusal) and error.words.startswith(LASTING) and not may_be_out:
                return Reply("refused", str(error))
            return Reply("unknown", str(error))
        return Reply("stored")

    def watch(self, *filters: Filter, tick: float = 0.2) -> Generator[list[bytes], None, None]:
        """Yields new events unchecked, and an empty list when there is none for `tick` seconds.

        From the first yield on nothing is missed, so read the history after that, through another
        `Relay`. Raises `Unanswered` when the subscription is lost.
        """
        name = next(self._subscription_names)
        events: list[bytes] = []

        def limited(limit: int) -> list[Filter]:
            return [{**widened(wanted), "limit": limit} for wanted in filters]

        def subscribe(connection: Connection, until: float) -> Connection:
            connection.subscribe(name, limited(1))  # It replaces that of an earlier try.
            connection.read_stored(name, events, until)
            return connection

        try:
            connection = self._session.read(subscribe, _WATCH_KEY_WAIT)
            standing = connection.standing
            while True:
                yield events
                frame = connection.receive(time.monotonic() + tick)
                events = []
                if connection.standing > standing:  # A stranger's subscription may hear nothing.
                    standing = connection.standing
                    connection.subscribe(name, limited(_CATCH_UP_LIMIT))
                if frame and frame.text(1) == name:
                    if frame.text(0) == "CLOSED":
                        raise self._session.heed(connection.closed(frame))
                    events = frame.events()
        finally:
            self.close()

    def _count(self, wanted: Filter) -> int | None:
        """The relay's own count (NIP-45). Few relays count, so this is not waited on for long."""

        def count(connection: Connection, until: float) -> int | None:
            until = min(until, time.monotonic() + self._timeouts.silence / 2)
            try:
                return connection.count(next(self._subscription_names), wanted, until)
            except Refusal:
                return None

        try:
            return self._session.read(count, _QUERY_KEY_WAIT)
        except Unanswered:
            return None

    def _request(self, filters: list[Filter], partial: list[bytes]) -> list[bytes]:
        """The stored events of one request. What came before a failure is left in `partial`."""

        def request(connection: Connection, until: float) -> list[bytes]:
            name = next(self._subscription_names)
            events: list[bytes] = []
            connection.subscribe(name, filters)
            try:
                connection.read_stored(name, events, until)
            except Unanswered as error:
                partial.extend(events)
                if error.is_guess:
                    connection.unsubscribe(name)
                raise
            connection.unsubscribe(name)
            return events

        return self._session.read(request, _QUERY_KEY_WAIT)


def _matches_any(filters: Sequence[Filter], event: Event) -> bool:
    return any(matches(wanted, event) and in_time(wanted, event.created_at) for wanted in filters)
