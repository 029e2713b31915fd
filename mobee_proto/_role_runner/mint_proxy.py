"""Stands between the program and the real mint. It follows the money, and injects faults."""

import asyncio
import json
import ssl
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress
from dataclasses import dataclass, field
from typing import NamedTuple

import h11
import httpx
import msgspec

from .._localnet.relay import HOST
from .timeline import Timeline

_SWAP = "/v1/swap"
_ISSUE = "/v1/mint/bolt11"
_QUOTE = "/v1/mint/quote/bolt11"
_RESTORE = "/v1/restore"
_READ_BYTES = 1 << 16


class Reply(NamedTuple):
    status: int
    body: bytes


def error_reply(status: int, detail: str, code: int = 0) -> Reply:
    return Reply(status, json.dumps({"detail": detail, "code": code}).encode())


@dataclass(frozen=True)
class RealMint:
    """The mint that the scenarios share. Take `turn` for each request.

    Nutshell answers overlapping writes with "database is locked", which would be a fault that no
    scenario has asked for.
    """

    url: str
    client: httpx.AsyncClient
    turn: asyncio.Lock = field(default_factory=asyncio.Lock)


class Input(msgspec.Struct):
    secret: str
    witness: object = None


class _Output(msgspec.Struct):
    amount: int
    B_: str


class _Money(msgspec.Struct):
    """The proofs and the blinded messages that a request or a reply names."""

    inputs: list[Input] = []
    outputs: list[_Output] = []

    @property
    def blinded(self) -> set[str]:
        return {output.B_.lower() for output in self.outputs}


def _money_in(body: bytes) -> _Money:
    try:
        return msgspec.json.decode(body, type=_Money)
    except (ValueError, RecursionError):
        return _Money()


@dataclass
class HeldSwap:
    """A swap that the proxy has stopped. The program waits for `reply`, and None hangs up."""

    body: bytes
    reply: asyncio.Future[Reply | None] = field(default_factory=asyncio.Future)


class MintProxy:
    url: str

    def __init__(self, real: RealMint, timeline: Timeline) -> None:
        self.issued = 0  # What the program has been issued, in sat.
        self.offered: list[Input] = []  # Each proof that it has tried to spend.
        self.spent: set[str] = set()  # The secrets of those that the mint took.
        self.requests_in_flight = 0
        self.held: list[HeldSwap] = []
        # The faults.
        self.swaps_to_hold = 0
        self.swap_error: Reply | None = None
        self.gives_quotes = True
        self._signed: set[str] = set()  # The outputs of each held swap that the mint then signed.
        self._handed_over: set[str] = set()  # The outputs whose signatures a reply has held.
        self._real = real
        self._timeline = timeline

    @asynccontextmanager
    async def serving(self, tls: ssl.SSLContext | None) -> AsyncIterator[None]:
        conversations = set()

        def accept(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
            conversations.add(asyncio.create_task(self._converse(reader, writer)))

        server = await asyncio.start_server(accept, HOST, 0, ssl=tls)
        scheme = "https" if tls else "http"
        self.url = f"{scheme}://{HOST}:{server.sockets[0].getsockname()[1]}"
        try:
            yield
        finally:
            server.close()
            for conversation in conversations:
                conversation.cancel()

    @property
    def has_lost_signatures(self) -> bool:
        """Whether the mint signed a held swap, and the program has not fetched the signatures."""
        return not self._signed <= self._handed_over

    async def let_arrive(self, swap: HeldSwap) -> None:
        """The mint gets the swap, and its reply goes nowhere."""
        reply = await self._ask_mint("POST", _SWAP, swap.body)
        if reply.status == 200:
            self._signed |= _money_in(swap.body).blinded

    async def pass_on(self, swap: HeldSwap) -> None:
        """The swap goes on as if it had never been held."""
        swap.reply.set_result(await self._ask_mint("POST", _SWAP, swap.body))

    async def _answer(self, method: str, target: str, body: bytes) -> Reply | None:
        self.offered += _money_in(body).inputs
        if target == _QUOTE and not self.gives_quotes:
            return error_reply(400, "Minting is disabled", 20003)
        if target == _SWAP and self.swap_error:
            self._timeline.note("mint", f"answers a swap with status {self.swap_error.status}")
            return self.swap_error
        reply: Reply | None
        if target == _SWAP and self.swaps_to_hold:
            self._timeline.note("program", "sends a swap, which is delayed on its way")
            self.swaps_to_hold -= 1
            self.held.append(HeldSwap(body))
            reply = await self.held[-1].reply
        else:
            reply = await self._ask_mint(method, target, body)
        if reply and reply.status == 200:
            self._handed_over |= _money_in(reply.body if target == _RESTORE else body).blinded
        return reply

    async def _ask_mint(self, method: str, target: str, body: bytes) -> Reply:
        headers = {"Content-Type": "application/json"}
        self.requests_in_flight += 1
        try:
            async with self._real.turn:
                answer = await self._real.client.request(
                    method, self._real.url + target, content=body, headers=headers
                )
        finally:
            self.requests_in_flight -= 1
        reply = Reply(answer.status_code, answer.content)
        self._follow_money(target, _money_in(body), reply)
        return reply

    def _follow_money(self, target: str, money: _Money, reply: Reply) -> None:
        amount = sum(output.amount for output in money.outputs)
        if reply.status != 200:
            self._timeline.note(
                "mint", f"refuses {target}: {reply.body[:120].decode(errors='replace')}"
            )
        elif target.startswith(_ISSUE):
            self.issued += amount
            self._timeline.note("mint", f"issues {amount} sat")
        elif target == _RESTORE:
            self._timeline.note("mint", "answers a restore")
        elif money.inputs:
            self.spent |= {proof.secret for proof in money.inputs}
            self._timeline.note("mint", f"signs a swap of {amount} sat")

    # HTTP

    async def _converse(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
        connection = h11.Connection(h11.SERVER)
        try:
            with suppress(OSError, h11.ProtocolError, httpx.HTTPError):
                while await self._exchange(connection, reader, writer):
                    connection.start_next_cycle()
        finally:
            writer.close()

    async def _exchange(
        self, connection: h11.Connection, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
    ) -> bool:
        """Answers one request. Returns whether the connection stays open."""
        request = await _next_event(connection, reader)
        if not isinstance(request, h11.Request):
            return False
        if (b"upgrade", b"websocket") in request.headers:
            await self._tunnel(request, reader, writer)
            return False
        if connection.they_are_waiting_for_100_continue:
            writer.write(connection.send(h11.InformationalResponse(status_code=100, headers=[])))
        body = b""
        while isinstance(part := await _next_event(connection, reader), h11.Data):
            body += part.data
        reply = await self._answer(request.method.decode(), request.target.decode(), body)
        if reply is None:
            return False
        headers = [("Content-Type", "application/json"), ("Content-Length", str(len(reply.body)))]
        writer.write(connection.send(h11.Response(status_code=reply.status, headers=headers)))
        writer.write(connection.send(h11.Data(reply.body)))
        writer.write(connection.send(h11.EndOfMessage()))
        return connection.our_state is h11.DONE

    async def _tunnel(
        self, request: h11.Request, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
    ) -> None:
        """A wallet may watch a quote over a WebSocket (NUT-17). No money moves there."""
        port = httpx.URL(self._real.url).port
        mint_reader, mint_writer = await asyncio.open_connection(HOST, port)
        mint_writer.write(h11.Connection(h11.CLIENT).send(request))
        await asyncio.gather(_copy(reader, mint_writer), _copy(mint_reader, writer))


async def _next_event(connection: h11.Connection, reader: asyncio.StreamReader) -> object:
    while (event := connection.next_event()) is h11.NEED_DATA:
        connection.receive_data(await reader.read(_READ_BYTES))
    return event


async def _copy(reader: asyncio.StreamReader, writer: asyncio.StreamWriter) -> None:
    try:
        while data := await reader.read(_READ_BYTES):
            writer.write(data)
    finally:
        writer.close()
