"""Reads many jobs from the relay in one request, so that no buyer's flood hides another's job."""

from collections import Counter, defaultdict
from collections.abc import Sequence

from mobee_wire import Event, Message

from ..._batches import batches
from ..._trade import Job, filters, fold
from ..._trade.folding import job_of
from ..._trade.job import AnyOffer
from .shop import Shop
from .timing import Backoff

JOBS_PER_REQUEST = 100
_MESSAGES = ("award", "result", "accept", "receipt")
# A buyer signs an award, an accept and a receipt. This many more events from it are a flood.
_EVENTS_PER_JOB = 3
_FLOOD = 100
_MOST_FLOODERS = 1000


class JobReader:
    def __init__(self, shop: Shop) -> None:
        self._shop = shop
        # The buyers whose jobs are read apart from all others, and seldom.
        self._flooders: dict[str, Backoff] = {}

    def is_flooded(self, offer: AnyOffer) -> bool:
        return offer.author in self._flooders

    def may_read(self, offer: AnyOffer) -> bool:
        return not self.is_flooded(offer) or self._flooders[offer.author].is_due()

    def stored(self, offer: AnyOffer, *more: Message) -> Job:
        """The job, as this home's records and these further messages show it."""
        messages = [offer, *self._shop.outbox.messages(offer.id), *more]
        return fold(offer.id, messages, now=self._shop.now(), profile=offer.profile)

    def read(
        self, offers: Sequence[AnyOffer], *, with_claims: bool = False
    ) -> dict[str, list[Message]]:
        """What each job's buyer and this seller have published. Nobody else's word counts.

        A job is left out unless the relay said that this is all.
        """
        # Each further event in an answer can cost more requests, to page past it (REL-3).
        names = ("claim", *_MESSAGES) if with_claims else _MESSAGES
        found: dict[str, list[Message]] = {}
        # A restart may have changed the profile, and a filter has the kinds of one.
        for profile in {offer.profile for offer in offers}:
            usual = [o for o in offers if o.profile == profile and not self.is_flooded(o)]
            for batch in batches(usual, JOBS_PER_REQUEST):
                found |= self._read_together(batch, names)
        for offer in offers:
            retry = self._flooders.get(offer.author)
            if retry and retry.is_due():
                retry.failed()
                own = [o for o in offers if (o.author, o.profile) == (offer.author, offer.profile)]
                found |= self._read_together(own[:JOBS_PER_REQUEST], names)
        return found

    def _read_together(
        self, offers: list[AnyOffer], names: Sequence[str]
    ) -> dict[str, list[Message]]:
        shop = self._shop
        buyers = {offer.author for offer in offers}
        job_ids = [offer.id for offer in offers]
        wanted = filters.about_jobs(offers[0].profile, names, job_ids, [*buyers, shop.pubkey])
        answer = shop.market.relay.query(wanted)
        flooders = _flooders(offers, answer.events, 0 if answer.gap else _FLOOD)
        for buyer in flooders:
            self._set_apart(buyer)
        if not answer.gap:
            shop.log.forget("reading")
            for buyer in buyers - flooders:
                self._flooders.pop(buyer, None)
            return self._by_job(offers, answer.events)
        if not flooders:
            with shop.log.trying("reading"):
                raise shop.market.no_answer(answer.gap)
        elif others := [offer for offer in offers if offer.author not in flooders]:
            return self._read_together(others, names)
        return {}

    def _set_apart(self, buyer: str) -> None:
        if buyer in self._flooders:
            return
        if len(self._flooders) >= _MOST_FLOODERS:
            del self._flooders[next(iter(self._flooders))]
        self._flooders[buyer] = Backoff(self._shop.now, first=5, longest=300)
        text = f"the buyer {buyer[:8]} floods its jobs with events, so they are read less often"
        self._shop.log.remark(text, self._shop.named_buyer(buyer))

    def _by_job(self, offers: list[AnyOffer], events: list[Event]) -> dict[str, list[Message]]:
        by_author_and_job = defaultdict(list)
        for event in events:
            if message := self._shop.valid_message(event, event.pubkey):
                by_author_and_job[message.author, job_of(message)].append(message)
        return {
            offer.id: by_author_and_job[offer.author, offer.id]
            + by_author_and_job[self._shop.pubkey, offer.id]
            for offer in offers
        }


def _flooders(offers: list[AnyOffer], events: list[Event], tolerance: int) -> set[str]:
    """The buyers who signed over `tolerance` more of the events than their jobs need."""
    jobs = Counter(offer.author for offer in offers)
    signed = Counter(event.pubkey for event in events)
    return {buyer for buyer in jobs if signed[buyer] > _EVENTS_PER_JOB * jobs[buyer] + tolerance}
