"""Runs the relay and the git host, on one event loop in a thread of its own."""

import asyncio
import logging
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import uvicorn
from websockets.asyncio.server import serve

from ..._process import in_thread
from ..relay import HOST, listening_socket
from .certificates import Certificates
from .git_host import ANNOUNCED_ROOT, PRIVATE_ROOT, git_host
from .relay import Relay
from .repositories import Repositories
from .rules import MAX_FRAME_BYTES
from .store import Store

# The library would print a traceback for each client that fails its handshake.
_SILENT = logging.Logger("mobee_proto.localnet", logging.CRITICAL)
_CLOSE_SECONDS = 1


@dataclass(frozen=True)
class Addresses:
    relay: str
    git_root: str
    git_prefix: str


@contextmanager
def relay_and_git_host(folder: Path, certificates: Certificates) -> Iterator[Addresses]:
    """Serves both for the length of the block. A client that comes at once waits in the backlog."""
    with listening_socket() as relay_socket, listening_socket() as git_socket:
        relay_url = f"ws://{HOST}:{relay_socket.getsockname()[1]}"
        origin = f"https://{HOST}:{git_socket.getsockname()[1]}"
        repositories = Repositories(folder / "git")
        relay = Relay(asyncio.run(Store.open(folder / "relay")), repositories)
        config = uvicorn.Config(
            git_host(origin, repositories),
            ssl_certfile=certificates.server,
            lifespan="off",
            log_config=None,
            log_level="critical",  # It would print a traceback for a request that a stop cuts off.
            access_log=False,
            timeout_graceful_shutdown=_CLOSE_SECONDS,
        )
        web = uvicorn.Server(config)

        async def serve_both() -> None:
            async with serve(
                relay.serve,
                sock=relay_socket,
                max_size=MAX_FRAME_BYTES,
                close_timeout=_CLOSE_SECONDS,
                logger=_SILENT,
            ):
                await web.serve([git_socket])

        ended = in_thread(lambda: asyncio.run(serve_both()))
        try:
            yield Addresses(relay_url, origin + ANNOUNCED_ROOT, origin + PRIVATE_ROOT)
        finally:
            web.should_exit = True
            ended.result()
