"""A WebSocket whose user never waits longer than it chooses to.

OpenSSL does not allow two threads on one connection, so one thread does all of the I/O, on an event
loop. Its user only waits on a queue. So a stalled lookup, send or close holds nobody up, Ctrl-C
works, and pings are answered while a role is at work.
"""

import asyncio
import logging
import socket
import ssl
import time
from contextlib import suppress
from http import HTTPStatus
from queue import Empty, SimpleQueue
from threading import Event, Thread
from typing import Any, Literal
from urllib.parse import urlsplit

from websockets.asyncio.client import ClientConnection, connect
from websockets.exceptions import InvalidStatus, WebSocketException

from .._wire.envelope import MAX_BYTES
from .pacing import retry_after
from .refusals import TooFast, Unanswered

# The library would print a traceback for a lost keepalive.
_LOG = logging.Logger("mobee_proto.relay", logging.CRITICAL)
_LOOPBACK = ("localhost", "127.0.0.1", "::1")
_CLOSE_SECONDS = 0.2
_MAX_UNREAD_MESSAGES = 4096


class _Loop(asyncio.SelectorEventLoop):
    async def getaddrinfo(self, host: Any, port: Any, **options: Any) -> Any:
        """Looks up in the loop's own thread. Python would wait at exit for one of asyncio's."""
        return socket.getaddrinfo(host, port, **options)

    def default_exception_handler(self, context: dict[str, Any]) -> None:
        """Prints nothing, as the user hears of a failure from `WebSocket`."""


class WebSocket:
    """An open connection. Every failure is an `Unanswered`."""

    def __init__(self, url: str, timeout: float) -> None:
        self._incoming: SimpleQueue[bytes | None] = SimpleQueue()  # None follows the last message.
        self._outgoing: asyncio.Queue[bytes] = asyncio.Queue()
        self._handshake_over = Event()
        self._failure: Unanswered | None = None
        self._loop = _Loop()
        self._task = self._loop.create_task(self._converse(url))
        self._thread = Thread(target=self._run, daemon=True)
        self._thread.start()
        try:
            if not self._handshake_over.wait(timeout):
                raise Unanswered("it cannot be reached (timed out)")
            if self._failure:
                raise self._failure
        except BaseException:
            self.close()
            raise

    def send(self, message: bytes) -> None:
        """Queues a message. If it cannot be sent, that shows in `receive`."""
        with suppress(RuntimeError):  # The loop has ended.
            self._loop.call_soon_threadsafe(self._outgoing.put_nowait, message)

    def receive(self, timeout: float) -> bytes | None:
        """The next message, or None if none comes in time."""
        try:
            message = self._incoming.get(timeout=timeout)
        except Empty:
            return None
        if message is None:
            self._incoming.put(None)
            raise Unanswered("the connection was lost")
        return message

    def close(self) -> None:
        with suppress(RuntimeError):  # The loop has ended.
            self._loop.call_soon_threadsafe(self._task.cancel)
        self._thread.join(2 * _CLOSE_SECONDS)

    # All that follows runs in the connection's thread.

    def _run(self) -> None:
        try:
            with asyncio.Runner(loop_factory=lambda: self._loop), suppress(asyncio.CancelledError):
                self._loop.run_until_complete(self._task)
        finally:
            self._incoming.put(None)

    async def _converse(self, url: str) -> None:
        # True lets the environment name a proxy, which could not reach this machine's loopback.
        proxy: Literal[True] | None = None if urlsplit(url).hostname in _LOOPBACK else True
        try:
            connection = await connect(
                url, open_timeout=None, max_size=16 * MAX_BYTES, proxy=proxy, logger=_LOG
            )
        except Exception as error:  # A lookup, a proxy, TLS and HTTP each have their own.
            self._failure = _unreachable(error)
            return
        finally:
            self._handshake_over.set()
        writer = asyncio.create_task(self._write(connection))
        try:
            await self._read(connection)
        finally:
            writer.cancel()
            with suppress(TimeoutError, asyncio.CancelledError):
                await asyncio.wait_for(connection.close(), _CLOSE_SECONDS)
            connection.transport.abort()

    async def _read(self, connection: ClientConnection) -> None:
        with suppress(WebSocketException):
            while True:
                self._incoming.put(await connection.recv(decode=False))
                while self._incoming.qsize() > _MAX_UNREAD_MESSAGES:
                    await asyncio.sleep(0.01)

    async def _write(self, connection: ClientConnection) -> None:
        with suppress(WebSocketException):
            while True:
                await connection.send(await self._outgoing.get(), text=True)


def _unreachable(error: Exception) -> Unanswered:
    """Why the handshake failed, and whether another might succeed."""
    reason = f"it cannot be reached ({getattr(error, 'strerror', None) or error})"
    if not isinstance(error, InvalidStatus):
        return Unanswered(reason, final=isinstance(error, ssl.SSLCertVerificationError))
    status = error.response.status_code
    wait = retry_after("".join(error.response.headers.get_all("Retry-After")[:1]), time.time())
    if status == HTTPStatus.TOO_MANY_REQUESTS or wait is not None:
        return TooFast(reason, wait)
    is_passing = status == HTTPStatus.REQUEST_TIMEOUT or status >= HTTPStatus.INTERNAL_SERVER_ERROR
    return Unanswered(reason, final=not is_passing)
