"""Tells the market that the seller is there, what it is called, and how busy it is (SEL-8)."""

from contextlib import suppress
from typing import Any, NamedTuple

import msgspec

from mobee_wire import Event, Heartbeat

from ..._errors import Stop
from ..._wire.envelope import compact, signed_event
from ..._wire.profiles import fields_of, get_profile, heartbeat_profile
from .shop import Shop
from .steps import IN_HAND, Terms
from .timing import Allowance, Backoff, Timer

# Seconds between two heartbeats that say the same. The market's board calls a seller offline after
# 300, so one may be lost.
_INTERVAL = 120


class _News(NamedTuple):
    accepting: bool
    queue_depth: int


def _draft(profile: str, terms: Terms, news: _News) -> Heartbeat:
    """The heartbeat, with as much of the terms as the profile has tags for."""
    is_open = terms.buyers is None
    details: dict[str, Any] = {
        "accepted_mints": terms.mints,
        "takes_free": terms.rate == 0,
        "admits_pool": "open" if is_open else "closed",
        "admits_targeted": "open" if is_open else "named",
        "slots": terms.slots,
        "free_slots": max(0, terms.slots - news.queue_depth),
    }
    known = fields_of(profile, Heartbeat)
    return Heartbeat(
        accepting=news.accepting,
        queue_depth=news.queue_depth,
        rate=terms.rate,
        **{name: value for name, value in details.items() if name in known},
    )


class Heartbeats:
    def __init__(self, shop: Shop) -> None:
        self._shop = shop
        self._name = shop.settings.name  # Until it is published.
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
        with shop.log.trying("heartbeat"):
            self._retry.failed()  # Until the relay says otherwise.
            created_at = shop.store.next_heartbeat_time(shop.now())
            for profile in dict.fromkeys(map(heartbeat_profile, shop.terms.profiles)):
                heartbeat = shop.market.signed(
                    _draft(profile, shop.terms, news), profile, created_at
                )
                self._send(heartbeat.event, "heartbeat")
            self._retry.succeeded()
            self._last_news = news
            self._repeat.set(_INTERVAL)
            self._publish_name()

    def _publish_name(self) -> None:
        """Sets the name in the key's profile (NIP-01), and keeps all else that the profile says."""
        shop = self._shop
        if self._name is None:
            return
        kind = get_profile(None).borrowed["profile"]
        answer = shop.market.relay.query({"kinds": [kind], "authors": [shop.pubkey]})
        if answer.gap:
            raise shop.market.no_answer(answer.gap)
        details = {}
        created_at = shop.now()
        for latest in answer.events[-1:]:
            created_at = max(created_at, latest.created_at + 1)
            with suppress(msgspec.DecodeError):
                details = msgspec.json.decode(latest.content, type=dict[str, Any])
        if details.get("name") != self._name:
            content = compact(details | {"name": self._name}).decode()
            draft = Event("", shop.pubkey, created_at, kind, [], content, "")
            self._send(signed_event(draft, shop.home.key), "name")
        self._name = None

    def _send(self, event: Event, what: str) -> None:
        reply = self._shop.market.relay.publish(compact(event))
        if reply.outcome == "unknown":
            raise self._shop.market.no_answer(reply.reason)
        if reply.outcome == "refused":
            self._retry.pause(_INTERVAL)
            raise Stop(f"the relay refused the {what}: {reply.reason}")
