"""nostr-sdk's relay, in this process, on loopback."""

import asyncio
import socket
from collections.abc import Iterator
from contextlib import contextmanager

import nostr_sdk

HOST = "127.0.0.1"
# Another process may take a port between its being found free and its being used.
PORT_TRIES = 5


def free_port() -> int:
    """A loopback port that is free at this moment."""
    with socket.socket() as probe:
        probe.bind((HOST, 0))
        return int(probe.getsockname()[1])


def listening_socket() -> socket.socket:
    """A socket that listens on a free loopback port, for a server to take over."""
    listener = socket.create_server((HOST, 0))
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


@contextmanager
def local_relay(*, port: int | None = None, private: bool = False) -> Iterator[str]:
    """Runs a relay that keeps events in memory, and yields its URL.

    A private one wants NIP-42 for everything.
    """
    tries_left = 1 if port else PORT_TRIES
    while True:
        chosen = port or free_port()
        relay = _build(chosen, private)
        try:
            # The relay goes on in the library's own threads.
            asyncio.run(relay.run())
            break
        except nostr_sdk.NostrSdkError as error:
            tries_left -= 1
            if tries_left == 0:
                raise OSError(f"the relay cannot listen on port {chosen}: {error}") from None
    try:
        yield f"ws://{HOST}:{chosen}"
    finally:
        relay.shutdown()


def _build(port: int, private: bool) -> nostr_sdk.LocalRelay:
    builder = nostr_sdk.LocalRelayBuilder().addr(HOST).port(port)
    builder = builder.rate_limit(nostr_sdk.RateLimit(max_reqs=500, notes_per_minute=1_000_000))
    if private:
        mode = nostr_sdk.LocalRelayBuilderNip42Mode.BOTH
        builder = builder.nip42(nostr_sdk.LocalRelayBuilderNip42(mode=mode))
    return builder.build()
