"""Bounds on what slow clients can make the service hold: for how long, and how much in all."""

import asyncio
from contextlib import suppress

from starlette.types import ASGIApp, Message, Receive, Scope, Send

# How long a body or an answer may stand still, and how long the whole of one may take.
STALL_SECONDS = 10
TRANSFER_SECONDS = 60
# The bodies and the answers of all requests together.
_MAX_HELD_BYTES = 160 << 20
# The last part of that is for small bodies, so that large ones cannot shut them out.
_KEPT_FOR_SMALL_BYTES = 32 << 20
_SMALL_BYTES = 1 << 20
_PIECE_BYTES = 256 << 10


class Transfer:
    """The time that one body or one answer has left."""

    def __init__(self) -> None:
        self._clock = asyncio.get_running_loop().time
        self._deadline = self._clock() + TRANSFER_SECONDS

    def next_piece(self) -> asyncio.Timeout:
        """A block that raises `TimeoutError` unless it ends in time."""
        return asyncio.timeout_at(min(self._clock() + STALL_SECONDS, self._deadline))


class Share:
    """One request's part of the bytes that the service holds."""

    def __init__(self, limits: "Limits") -> None:
        self._limits = limits
        self._size = 0

    def has_room_for(self, size: int) -> bool:
        limit = _MAX_HELD_BYTES
        if size > _SMALL_BYTES:
            limit -= _KEPT_FOR_SMALL_BYTES
        return self._limits.held_bytes - self._size + size <= limit

    def resize(self, size: int) -> None:
        self._limits.held_bytes += size - self._size
        self._size = size


class Limits:
    """Middleware that gives each request a `Share`, and drops an answer that is not read."""

    def __init__(self, app: ASGIApp) -> None:
        self._app = app
        self.held_bytes = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        share = scope["share"] = Share(self)

        async def send_in_time(message: Message) -> None:
            size = len(message.get("body", b""))
            if size <= _PIECE_BYTES:
                await send(message)
                return
            share.resize(size)
            # The server closes the connection of an answer that is left unfinished.
            with suppress(TimeoutError):
                await _send_in_pieces(message["body"], send)

        try:
            await self._app(scope, receive, send_in_time)
        finally:
            share.resize(0)


async def _send_in_pieces(body: bytes, send: Send) -> None:
    """The server would take a whole body at once, and keep it for as long as it stays unread."""
    transfer = Transfer()
    for start in range(0, len(body), _PIECE_BYTES):
        end = start + _PIECE_BYTES
        piece = {"body": body[start:end], "more_body": end < len(body)}
        async with transfer.next_piece():
            await send({"type": "http.response.body", **piece})
