"""Tells the market that the seller is there, and how busy it is (SEL-8)."""

from typing import NamedTuple

from mobee_wire import Heartbeat

from ..._wire.envelope import compact
from ..._wire.profiles import codecs_of, get_profile
from ..market import Clock, Market
from .steps import IN_HAND, Terms
from .store import SellerStore

# In seconds: between two heartbeats that say the same, and after one that may not have arrived.
_INTERVAL = 300
_RETRY_AFTER = 5


class _News(NamedTuple):
    accepting: bool
    queue_depth: int


def _has_tag_for_mints(profile: str) -> bool:
    [codec] = [codec for codec in codecs_of(get_profile(profile)) if codec.cls is Heartbeat]
    return any("accepted_mints" in rule.fields for rule in codec.tags)


class Heartbeats:
    def __init__(self, store: SellerStore, market: Market, terms: Terms, now: Clock) -> None:
        self._store = store
        self._market = market
        self._terms = terms
        self._now = now
        self._last_news: _News | None = None
        self._next_due = 0

    def beat(self, leaving: bool = False) -> None:
        """Publishes a heartbeat if its news has changed, or if one is due."""
        terms = self._terms
        now = self._now()
        depth = len(self._store.entries(*IN_HAND))
        news = _News(accepting=not leaving and depth < terms.slots, queue_depth=depth)
        if news == self._last_news and now < self._next_due:
            return
        draft = Heartbeat(
            accepting=news.accepting,
            queue_depth=news.queue_depth,
            rate=terms.rate,
            accepted_mints=terms.mints if _has_tag_for_mints(terms.profile) else (),
        )
        created_at = self._store.next_heartbeat_time(now)
        heartbeat = self._market.signed(draft, terms.profile, created_at)
        reply = self._market.relay.publish(compact(heartbeat.event))
        self._last_news = news
        self._next_due = now + (_RETRY_AFTER if reply.outcome == "unknown" else _INTERVAL)
