"""Stands between the program and the real relay. It records each frame, and injects faults."""

import asyncio
import json
import logging
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from typing import Any, NamedTuple
from urllib.parse import urlsplit

from websockets.asyncio.client import ClientConnection, connect
from websockets.asyncio.server import ServerConnection, serve
from websockets.exceptions import ConnectionClosed

from mobee_wire import Event

from .._localnet.relay import HOST
from .._text import quote
from .._wire import envelope
from .._wire.matching import Filter, in_time, matches
from .timeline import Timeline

# The library would print a traceback for each client that is killed in its handshake.
_SILENT = logging.Logger("mobee_proto.role_runner", logging.CRITICAL)
_CLOSE_SECONDS = 0.1
_OK_SECONDS = 5


class Send(NamedTuple):
    """An event that the program sent, and when, on the monotonic clock."""

    event: Event
    at: float


@dataclass
class Request:
    """One REQ of the program's."""

    filters: list[Filter]
    at: float = field(default_factory=time.monotonic)
    is_answered: bool = False  # Its EOSE has gone to the program.

    def takes_kind(self, kind: int) -> bool:
        return any(kind in wanted.get("kinds", [kind]) for wanted in self.filters)

    def takes(self, event: Event) -> bool:
        return any(matches(f, event) and in_time(f, event.created_at) for f in self.filters)


@dataclass(eq=False)
class _Link:
    """One of the program's connections, and the proxy's own to the relay."""

    program: ServerConnection
    relay: ClientConnection
    open_requests: dict[str, Request] = field(default_factory=dict)
    awaited_oks: set[str] = field(default_factory=set)

    async def tell(self, *frame: object) -> None:
        with suppress(ConnectionClosed):
            await self.program.send(json.dumps(frame))


class RelayProxy:
    """It is honest until a fault is set. `mend` ends every fault."""

    url: str

    def __init__(self, timeline: Timeline) -> None:
        self.sends: list[Send] = []
        self.stored: set[str] = set()  # The ids of the events that the relay has taken.
        self.has_authenticated = False
        # These two are of the program's present life.
        self.requests: list[Request] = []
        self.served: set[str] = set()
        # The faults. A reason is what the program is told, and None is silence.
        self.blocked_events: dict[int, str | None] = {}
        self.blocked_queries: dict[int, str | None] = {}
        self.deaf_kinds: set[int] = set()
        self._withheld: list[tuple[_Link, str | bytes]] = []
        self._smuggled: list[Event] = []
        self._links: set[_Link] = set()
        self._timeline = timeline

    @asynccontextmanager
    async def serving(self, relay_url: str) -> AsyncIterator[None]:
        async def handle(program: ServerConnection) -> None:
            # The relay is told the URL that the program dialled, as NIP-42 signs that.
            async with connect(
                self.url,
                port=urlsplit(relay_url).port,
                proxy=None,
                max_size=None,
                ping_interval=None,
                close_timeout=_CLOSE_SECONDS,
                logger=_SILENT,
            ) as relay:
                await self._converse(_Link(program, relay))

        async with serve(
            handle, HOST, 0, ping_interval=None, close_timeout=_CLOSE_SECONDS, logger=_SILENT
        ) as server:
            self.url = f"ws://{HOST}:{next(iter(server.sockets)).getsockname()[1]}"
            yield

    # What the program has asked

    def forget_life(self) -> None:
        self.requests.clear()
        self.served.clear()

    def has_asked(self, event: Event, since: float) -> bool:
        """Whether the program has had the event, or has asked for its kind since that time."""
        recent = [request for request in self.requests if request.at >= since]
        still_open = [request for link in self._links for request in link.open_requests.values()]
        asked = any(request.takes_kind(event.kind) for request in recent + still_open)
        return asked or event.id in self.served

    def has_read(self, event: Event, since: float) -> bool:
        """Whether the program has had the event, or only ever asks in ways that leave it out."""
        if any(request.takes(event) for request in self.requests):
            return event.id in self.served
        return self.has_asked(event, since)

    # Faults

    def mend(self) -> None:
        self.blocked_events.clear()
        self.blocked_queries.clear()
        self.deaf_kinds.clear()

    def hang_up(self) -> None:
        """Drops the program's connections, and with them each event that is withheld."""
        self._withheld.clear()
        for link in self._links:
            link.program.transport.abort()
        self._links.clear()

    async def pass_withheld(self) -> None:
        """Lets each event that met silence go on to the relay."""
        withheld, self._withheld = self._withheld, []
        for link, text in withheld:
            with suppress(ConnectionClosed):
                await link.relay.send(text)

    async def smuggle(self, event: Event) -> None:
        """Serves an event as if the relay had just taken it, whether or not a relay would."""
        self._smuggled.append(event)
        for link in list(self._links):
            for name, request in list(link.open_requests.items()):
                if request.is_answered and request.takes(event):
                    await self._serve(link, name, event)

    async def _serve(self, link: _Link, name: str, event: Event) -> None:
        self.served.add(event.id)
        await link.tell("EVENT", name, envelope.as_dict(event))

    # The conversation

    async def _converse(self, link: _Link) -> None:
        self._links.add(link)
        answering = asyncio.create_task(self._pass_answers(link))
        try:
            with suppress(ConnectionClosed):
                async for text in link.program:
                    if await self._hear_program(link, text):
                        await link.relay.send(text)
            self._links.discard(link)
            # The program may not wait for an OK, and the proxy has to know what is stored.
            give_up_at = time.monotonic() + _OK_SECONDS
            while link.awaited_oks and not answering.done() and time.monotonic() < give_up_at:
                await asyncio.sleep(_CLOSE_SECONDS)
        finally:
            self._links.discard(link)
            answering.cancel()

    async def _pass_answers(self, link: _Link) -> None:
        with suppress(ConnectionClosed):
            async for text in link.relay:
                if await self._hear_relay(link, json.loads(text)):
                    with suppress(ConnectionClosed):
                        await link.program.send(text)
        await link.program.close()

    async def _hear_program(self, link: _Link, text: str | bytes) -> bool:
        """Returns whether the frame goes on to the relay, which answers any that is malformed."""
        match _frame(text):
            case ["EVENT", given]:
                return await self._hear_event(link, given, text)
            case ["REQ", str(name), *filters] if all(map(_is_filter, filters)):
                return await self._hear_request(link, name, Request(filters))
            case ["CLOSE", str(name)]:
                link.open_requests.pop(name, None)
            case ["AUTH", _]:
                self.has_authenticated = True
        return True

    async def _hear_event(self, link: _Link, given: object, text: str | bytes) -> bool:
        try:
            event = envelope.from_object(given)
        except envelope.MalformedEvent as error:
            self._timeline.note("program", f"sends what is no event: {error.findings[0].message}")
            return True
        self.sends.append(Send(event, time.monotonic()))
        if event.kind not in self.blocked_events:
            link.awaited_oks.add(event.id)
            return True
        if reason := self.blocked_events[event.kind]:
            await link.tell("OK", event.id, False, reason)
        else:
            self._withheld.append((link, text))
        return False

    async def _hear_request(self, link: _Link, name: str, request: Request) -> bool:
        self.requests.append(request)
        for kind, reason in self.blocked_queries.items():
            if request.takes_kind(kind):
                if reason:
                    await link.tell("CLOSED", name, reason)
                return False
        link.open_requests[name] = request
        return True

    async def _hear_relay(self, link: _Link, frame: list[Any]) -> bool:
        """Returns whether the frame goes on to the program."""
        if frame[0] == "OK":
            link.awaited_oks.discard(str(frame[1]))
        match frame:
            case ["EVENT", name, event] if name in link.open_requests:
                if link.open_requests[name].is_answered and event["kind"] in self.deaf_kinds:
                    return False
                self.served.add(event["id"])
            case ["EOSE", name] if name in link.open_requests:
                request = link.open_requests[name]
                for event in filter(request.takes, list(self._smuggled)):
                    await self._serve(link, name, event)
                request.is_answered = True
            case ["OK", event_id, True, *_]:
                self.stored.add(event_id)
            case ["CLOSED", name, reason]:
                link.open_requests.pop(name, None)
                if reason:
                    self._timeline.note("relay", f"closes a request: {quote(reason)}")
            case ["OK", _, False, reason] | ["NOTICE", reason]:
                self._timeline.note("relay", f"says {quote(reason)}")
        return True


def _frame(text: str | bytes) -> Any:
    try:
        return json.loads(text)
    except (ValueError, RecursionError):
        return None


def _is_filter(wanted: object) -> bool:
    """Whether the proxy can match events against it."""
    return (
        isinstance(wanted, dict)
        and isinstance(wanted.get("kinds", []), list)
        and isinstance(wanted.get("since", 0), int | float)
        and isinstance(wanted.get("until", 0), int | float)
    )
