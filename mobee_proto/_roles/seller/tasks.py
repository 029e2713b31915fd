"""Finds each offer's task. That of a private offer to this seller comes apart, in a gift wrap."""

from mobee_wire import Dispatch, Event, Offer, PublicTask

from ..._trade.job import AnyOffer
from ..._wire.content import ContentEnvelope
from .. import forms
from .shop import Shop
from .steps import FRESH, Task

_MOST_KEPT = 500  # Anyone can send a task. Past this many, an old one is forgotten.


class Tasks:
    def __init__(self, shop: Shop) -> None:
        self._shop = shop
        self._wraps: dict[str | None, Event] = {}  # By the commitment of the body that each holds.

    def hear(self, wrap: Event, content: ContentEnvelope) -> None:
        """Keeps a task in memory, as its offer may come before it or after."""
        buyers = self._shop.terms.buyers
        is_served = buyers is None or content.body.author in buyers
        if content.body.type == "task" and is_served:
            self._wraps[content.commitment] = wrap
        if len(self._wraps) > _MOST_KEPT:
            # Those of old offers go first: after a restart, they are the last to be heard.
            too_old = self._shop.now() - FRESH
            stale = [key for key, kept in self._wraps.items() if kept.created_at < too_old]
            del self._wraps[next(iter(stale or self._wraps))]

    def of(self, offer: AnyOffer) -> Task | None:
        """None while the wrap has not come."""
        if isinstance(offer, Offer):
            dispatch = Dispatch(harness_model=offer.harness_model)
            return PublicTask(text=offer.task, requested_output=offer.output, dispatch=dispatch)
        if offer.public_task:
            return offer.public_task
        wraps = self._heard(offer) or self._shop.outbox.wraps(offer.id, offer.id)
        return forms.opened(offer, wraps, self._shop.home.key)

    def keep(self, offer: AnyOffer) -> None:
        """Stores the task's wrap, so that the job can be done after a restart."""
        self._shop.outbox.keep_wraps(offer.id, offer.id, self._heard(offer))

    def _heard(self, offer: AnyOffer) -> list[Event]:
        wrap = None if isinstance(offer, Offer) else self._wraps.get(offer.content_commitment)
        return [wrap] if wrap else []
