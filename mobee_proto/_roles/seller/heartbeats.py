"""Tells the market that the seller is there, and how busy it is (SEL-8)."""

from typing import NamedTuple

from mobee_wire import Heartbeat

from ..._errors import Stop
from ..._wire.envelope import compact
from ..._wire.profiles import codecs_of, get_profile
from .shop import Shop
from .steps import IN_HAND
from .timing import Allowance, Backoff, Timer

_INTERVAL = 300  # Seconds between two heartbeats that say the same.


class _News(NamedTuple):
    accepting: bool
    queue_depth: int


def _has_tag_for_mints(profile: str) -> bool:
    [codec] = [codec for codec in codecs_of(get_profile(profile)) if codec.cls is Heartbeat]
    return any("accepted_mints" in rule.fields for rule in codec.tags)


class Heartbeats:
    def __init__(self, shop: Shop) -> None:
        self._shop = shop
        self._last_news: _News | None = None
        self._repeat = Timer(shop.now)
        self._retry = Backoff(shop.now, first=5, longest=_INTERVAL)
        # A busy seller's news changes twice for each job, and a relay rations writes.
        self._changes = Allowance(shop.now, limit=3, seconds=30)
        self.can_trade = True  # False while the seller could not deliver, or not be paid.

    def beat(self) -> None:
        """Publishes a heartbeat if its news has changed, or if one is due."""
        news = self._news()
        has_changed = news != self._last_news
        if (has_changed or self._repeat.is_due()) and self._retry.is_due() and self._changes.take():
            self._publish(news)

    def leave(self) -> None:
        self._publish(self._news()._replace(accepting=False))

    def _news(self) -> _News:
        depth = self._shop.store.count(*IN_HAND)
        return _News(self.can_trade and depth < self._shop.terms.slots, depth)

    def _publish(self, news: _News) -> None:
        shop = self._shop
        terms = shop.terms
        draft = Heartbeat(
            accepting=news.accepting,
            queue_depth=news.queue_depth,
            rate=terms.rate,
            accepted_mints=terms.mints if _has_tag_for_mints(terms.profile) else (),
        )
        with shop.log.trying("heartbeat"):
            self._retry.failed()  # Until the relay says otherwise.
            created_at = shop.store.next_heartbeat_time(shop.now())
            heartbeat = shop.market.signed(draft, terms.profile, created_at)
            reply = shop.market.relay.publish(compact(heartbeat.event))
            if reply.outcome == "unknown":
                raise shop.market.no_answer(reply.reason)
            if reply.outcome == "refused":
                self._retry.pause(_INTERVAL)
                raise Stop(f"the relay refused the heartbeat: {reply.reason}")
            self._retry.succeeded()
            self._last_news = news
            self._repeat.set(_INTERVAL)
