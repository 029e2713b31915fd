"""The relay's side of NIP-01 and NIP-42. `rules.py` says what it allows."""

import secrets
from dataclasses import dataclass, field
from typing import Any

from websockets.asyncio.server import ServerConnection, broadcast
from websockets.exceptions import ConnectionClosed

from mobee_wire import Event

from ..._wire import envelope
from ..._wire.matching import Filter
from .proofs import Refused, relay_key
from .repositories import ANNOUNCEMENT, Repositories
from .rules import RateLimited, Rules, is_shown
from .store import Store


@dataclass(eq=False)
class _Client:
    connection: ServerConnection
    challenge: str = field(default_factory=lambda: secrets.token_hex(16))
    key: str | None = None
    subscriptions: dict[str, list[Filter]] = field(default_factory=dict)

    def send(self, *frame: object) -> None:
        """Queues a frame without waiting, so that a slow reader holds no writer up."""
        broadcast([self.connection], envelope.compact(frame).decode())


class Relay:
    def __init__(self, store: Store, repositories: Repositories) -> None:
        self._store = store
        self._repositories = repositories
        self._rules = Rules()
        self._clients: set[_Client] = set()

    async def serve(self, connection: ServerConnection) -> None:
        client = _Client(connection)
        client.send("AUTH", client.challenge)
        self._clients.add(client)
        try:
            while True:
                await self._answer(client, await connection.recv(decode=False))
        except ConnectionClosed:
            pass
        finally:
            self._clients.remove(client)

    async def _answer(self, client: _Client, data: bytes) -> None:
        try:
            frame = envelope.load_json(data)
        except envelope.MalformedEvent:
            frame = None
        match frame:
            case ["AUTH", dict(proof)]:
                self._authenticate(client, proof)
            case ["EVENT", dict(event)]:
                await self._write(client, event)
            case ["REQ" | "COUNT" as label, str(name), *filters]:
                await self._read(client, label, name, filters)
            case ["CLOSE", str(name)]:
                client.subscriptions.pop(name, None)
            case _:
                client.send("NOTICE", "invalid: this is no message of NIP-01")

    def _authenticate(self, client: _Client, proof: dict[str, Any]) -> None:
        # The URL is the one that the client dialled, which may be that of a proxy.
        assert client.connection.request is not None
        url = f"ws://{client.connection.request.headers.get('Host')}"
        try:
            client.key = relay_key(proof, url, client.challenge)
        except Refused as error:
            client.send("OK", proof.get("id", ""), False, f"auth-required: {error}")
        else:
            client.send("OK", proof["id"], True, "")

    async def _write(self, client: _Client, given: dict[str, Any]) -> None:
        try:
            event = self._rules.admit_event(given, client.key)
        except RateLimited as error:
            client.send("NOTICE", str(error))
            return
        except Refused as error:
            client.send("OK", given.get("id", ""), False, str(error))
            return
        if event.kind == ANNOUNCEMENT and (state := self._repositories.announce(event)):
            await self._publish(state)
        is_new = await self._publish(event)
        client.send("OK", event.id, True, "" if is_new else "duplicate: it is stored already")

    async def _publish(self, event: Event) -> bool:
        """Stores an event and sends it to its subscribers, if it is new. Returns whether it is."""
        if not await self._store.save(event):
            return False
        for client in self._clients:
            for name, filters in client.subscriptions.items():
                if any(is_shown(event, wanted, client.key) for wanted in filters):
                    client.send("EVENT", name, event)
        return True

    async def _read(self, client: _Client, label: str, name: str, filters: list[Filter]) -> None:
        client.subscriptions.pop(name, None)
        try:
            self._rules.admit_query(filters, client.key)
        except Refused as error:
            client.send("CLOSED", name, str(error))
            return
        if label == "COUNT":
            counts = [await self._store.count(wanted) for wanted in filters]
            client.send("COUNT", name, {"count": sum(counts)})
            return
        # A client with no key hears nothing live, and is not told so.
        if client.key is not None:
            client.subscriptions[name] = filters
        found = {
            event.id: event
            for wanted in filters
            for event in await self._store.page(wanted)
            if is_shown(event, wanted, client.key)
        }
        for event in found.values():
            client.send("EVENT", name, event)
        client.send("EOSE", name)
