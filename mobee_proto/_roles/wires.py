"""Tells the operator when all that the relay shows is on a wire that this role does not trade."""

import math
import time
from collections.abc import Callable, Collection, Sequence
from contextlib import suppress

from .._clients.connection import Unanswered
from .._clients.paging import authentic, parsed
from .._text import either
from .._trade import filters
from .._wire.profiles import heartbeat_profile, traded_profiles
from .market import Market
from .outbox import decoded

_SAMPLE = 50  # How many of the newest events of a kind are looked at.
_LOOK_EVERY = 5  # In seconds.
# A relay keeps the last heartbeat of each seller who has left. So an event counts only if it is
# within this many seconds of the newest of its kind.
_RECENT = 86400


class WireWatch:
    """`signs` are the messages that show what others trade. The first that is found decides."""

    def __init__(
        self, market: Market, pubkey: str, signs: Sequence[str], say: Callable[[str], object]
    ) -> None:
        self._market = market
        self._pubkey = pubkey
        self._signs = signs
        self._say = say
        self._next_look = -math.inf

    def look(self, own: Collection[str]) -> None:
        """Asks the relay now and then, until it has shown another key's event."""
        if time.monotonic() < self._next_look:
            return
        self._next_look = time.monotonic() + _LOOK_EVERY
        with suppress(Unanswered):  # The role's own reads report an outage.
            seen = self._profiles_seen()
            if seen:
                self._next_look = math.inf
            if seen and not set(seen) & set(own):
                self._say(
                    f"this is set to trade on {either(own)}, and the relay shows others only on "
                    f"{either(seen)}: to meet them, give --profile {seen[-1]}"
                )

    def _profiles_seen(self) -> list[str]:
        traded = traded_profiles()
        wanted = [filters.in_any(traded, [sign], None) for sign in self._signs]
        events = filter(None, map(parsed, self._market.relay.newest(wanted, _SAMPLE)))
        messages = decoded([e for e in events if e.pubkey != self._pubkey and authentic(e)])
        for sign, asked in zip(self._signs, wanted, strict=True):
            shown = [message for message in messages if message.event.kind in asked["kinds"]]
            newest = min(max((message.created_at for message in shown), default=0), time.time())
            found = {message.profile for message in shown if message.created_at > newest - _RECENT}
            if sign == "heartbeat":
                found = {name for name in traded if heartbeat_profile(name) in found}
            if found:
                return [name for name in traded if name in found]
        return []
