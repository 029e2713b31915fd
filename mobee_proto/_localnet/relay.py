"""nostr-sdk's relay, in this process, on loopback."""

import asyncio
import socket
from collections.abc import Iterator
from contextlib import contextmanager

import nostr_sdk

HOST = "127.0.0.1"


def free_port() -> int:
    with socket.socket() as probe:
        probe.bind((HOST, 0))
        return int(probe.getsockname()[1])


@contextmanager
def local_relay(*, port: int | None = None, private: bool = False) -> Iterator[str]:
    """Yields its URL. It keeps events in memory. A private one wants NIP-42 for everything."""
    for tries_left in reversed(range(1 if port else 5)):
        chosen = port or free_port()
        builder = nostr_sdk.LocalRelayBuilder().addr(HOST).port(chosen)
        builder = builder.rate_limit(nostr_sdk.RateLimit(max_reqs=500, notes_per_minute=1_000_000))
        if private:
            mode = nostr_sdk.LocalRelayBuilderNip42Mode.BOTH
            builder = builder.nip42(nostr_sdk.LocalRelayBuilderNip42(mode=mode))
        relay = builder.build()
        try:
            # The relay goes on in the library's own threads.
            asyncio.run(relay.run())
            break
        except nostr_sdk.NostrSdkError as error:
            # Another process may have taken the port since it was found free.
            if not tries_left:
                raise OSError(f"the relay cannot listen on port {chosen}: {error}") from None
    try:
        yield f"ws://{HOST}:{chosen}"
    finally:
        relay.shutdown()
