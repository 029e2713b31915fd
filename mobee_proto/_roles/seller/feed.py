"""Hands over each event that matches a filter once, however it comes (SEL-10, REL-4).

| Way | Finds | How often |
|---|---|---|
| the subscription | an event of any date, unless the subscription is deaf | at once |
| a poll | an event that is dated since the last read | every few seconds |
| a reread | an event that came late, or is backdated | less often, the longer the history is |
"""

from collections.abc import Callable

from mobee_wire import Event

from ..._clients.connection import Unanswered
from ..._clients.paging import authentic, parsed
from ..._wire.matching import Filter, matches
from .log import Recent
from .shop import Shop
from .timing import POLL, Timer, reread_pause

_CLOCK_SKEW = 30  # A poll looks this many seconds further each way.
_POLLED_EVENTS_PER_SECOND = 200


class Feed:
    """`oldest` gives the date of the oldest event that matters. `take` must not use the relay."""

    def __init__(
        self, shop: Shop, wanted: Filter, oldest: Callable[[], int], take: Callable[[Event], None]
    ) -> None:
        self.wanted = wanted
        self.read_at: int | None = None  # When the relay last answered.
        self._shop = shop
        self._oldest = oldest
        self._take = take
        self._taken = Recent(50_000)
        self._poll = Timer(shop.now)
        self._reread = Timer(shop.now)
        self._events_read = 0
        self._gaps: list[str] = []  # They stand until a reread finds none.

    def hear(self, event: Event) -> None:
        """Takes an unchecked event, if it is a new and authentic one of this feed's."""
        if event.id not in self._taken and matches(self.wanted, event) and authentic(event):
            self._take(event)
            self._taken.add(event.id)

    def forget(self, event_id: str) -> None:
        """Lets the next reread hand this event over again."""
        self._taken.discard(event_id)

    def hurry(self) -> None:
        self._reread.set(0)

    def is_due(self) -> bool:
        return self._reread.is_due() or self._poll.is_due()

    def read(self) -> str | None:
        """Polls or rereads. Returns why the answer is not whole, if it is not."""
        now = self._shop.now()
        is_reread = self._reread.is_due()
        if is_reread or self.read_at is None:
            times = {"since": max(0, self._oldest())}
        else:
            times = {"since": min(self.read_at, now) - _CLOCK_SKEW, "until": now + _CLOCK_SKEW}
        self._events_read = 0
        try:
            gaps = self._shop.market.relay.read([{**self.wanted, **times}], self._hear_page)
            self.read_at = now
            if gaps or is_reread:
                self._gaps = gaps
            gaps = self._gaps
        except Unanswered as error:
            gaps = [str(error)]
        self._poll.set(max(POLL, self._events_read / _POLLED_EVENTS_PER_SECOND))
        if is_reread:
            self._reread.set(reread_pause(self._events_read))
        return gaps[0] if gaps else None

    def _hear_page(self, page: list[bytes]) -> None:
        self._events_read += len(page)
        for event in filter(None, map(parsed, page)):
            self.hear(event)
