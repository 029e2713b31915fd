"""Keeps the offers that wait for an answer, and claims or declines each (SEL-1, SEL-7, SEL-12)."""

from collections import Counter
from dataclasses import replace

from mobee_wire import Claim, Event, Message

from ..._batches import batches
from ..._trade import filters
from ..._trade.job import AnyOffer
from ..._wire.creq import PaymentRequest, encode_creq
from ..forms import Draft
from . import steps
from .feed import Feed
from .reading import JOBS_PER_REQUEST, JobReader
from .services import MintService, Services
from .shop import Shop
from .steps import IN_HAND, Objection, OpenJob
from .tasks import Tasks
from .timing import POLL, Allowance, Timer

# Offers past these bounds are dropped from memory, and a later reread finds them again.
_MOST_WAITING = 1000
_MOST_WAITING_CHARACTERS = 16 << 20
_MOST_LAPSED = 200
_TASK_IS_LATE_AFTER = 30  # In seconds.
_FEE_TAKES_ALL = Objection("below_rate", "the mint's fee would take the whole price")


def _size(offer: AnyOffer) -> int:
    tags = offer.event.tags
    return len(offer.event.content) + sum(len(part) + 50 for tag in tags for part in tag)


class Claiming:
    def __init__(self, shop: Shop, reader: JobReader, services: Services, tasks: Tasks) -> None:
        terms = shop.terms
        wanted = filters.in_any(terms.profiles, ["offer"], terms.buyers)
        self.feed = Feed(shop, wanted, lambda: shop.now() - steps.FRESH, self._take)
        self._shop = shop
        self._reader = reader
        self._services = services
        self._tasks = tasks
        self._waiting: dict[str, AnyOffer] = {}
        self._dates: dict[str, int] = {}  # Each waiting offer's, but never later than it came.
        self._waiting_characters = 0
        self._pause = Timer(shop.now)  # Nothing is claimed until it is due.
        # Each decline and each claim is a write, and a relay rations those.
        self._declines = Allowance(shop.now, limit=20, seconds=60)
        self._lost_claims = Allowance(shop.now, limit=10, seconds=60)
        self._all_lost_claims = Allowance(shop.now, limit=20, seconds=60)

    def hurry(self) -> None:
        self.feed.hurry()
        self._pause.set(0)

    def count_lost_claim(self, offer: AnyOffer) -> None:
        """Slows the claims for a stranger who keeps choosing others, and all if many keys do."""
        if self._shop.named_buyer(offer.author):
            return
        self._lost_claims.take(offer.author)
        if not self._all_lost_claims.take():
            self._pause.set(2 * POLL)

    def read(self) -> None:
        if self.feed.is_due():
            with self._shop.log.trying("offers"):
                if gap := self.feed.read():
                    raise self._shop.market.no_answer(gap)

    def _take(self, event: Event) -> None:
        shop = self._shop
        offer = shop.valid_message(event, shop.named_buyer(event.pubkey))
        if offer is None or getattr(offer, "seller", None) not in (None, shop.pubkey):
            return
        if isinstance(offer, AnyOffer) and not shop.store.entry(offer.id):
            self._waiting[offer.id] = offer
            self._dates[offer.id] = min(offer.created_at, shop.now())
            self._waiting_characters += _size(offer)
            is_crowded = len(self._waiting) > 2 * _MOST_WAITING
            if is_crowded or self._waiting_characters > 2 * _MOST_WAITING_CHARACTERS:
                self._drop_the_last_in_line()

    def _pass_over(self, offer: AnyOffer, reason: str) -> None:
        self._remove(offer.id)
        buyer = self._shop.named_buyer(offer.author)
        # What else goes on in an open market is no news to this seller's operator.
        if buyer or offer.seller:
            self._shop.log.remark(f"the offer {offer.id[:8]} is passed over: {reason}", buyer)

    def _remove(self, offer_id: str) -> None:
        if offer := self._waiting.pop(offer_id, None):
            del self._dates[offer_id]
            self._waiting_characters -= _size(offer)

    def _drop_the_last_in_line(self) -> None:
        characters = 0
        for place, offer in enumerate(self._line()):
            characters += _size(offer)
            if place >= _MOST_WAITING or characters > _MOST_WAITING_CHARACTERS:
                self._look_again_later(offer)

    def _look_again_later(self, offer: AnyOffer) -> None:
        """Drops the offer until the next reread finds it."""
        self._remove(offer.id)
        self.feed.forget(offer.id)

    def _line(self) -> list[AnyOffer]:
        """The waiting offers, in the order in which they are answered."""
        shop = self._shop
        now = shop.now()
        for offer in list(self._waiting.values()):
            if reason := steps.why_void(offer, shop.terms, now):
                self._pass_over(offer, reason)
        offers = sorted(self._waiting.values(), key=lambda offer: self._dates[offer.id])
        if shop.terms.buyers is None:
            offers.reverse()  # So that a flood delays nobody who comes after it.
        return steps.in_turns(offers, shop.store.open_jobs())

    def answer(self, can_trade: bool) -> None:
        """Declines what this seller cannot do, and claims what it has room for."""
        if not self._waiting:
            return
        wanted = []
        for offer in self._line():
            task = self._tasks.of(offer)
            if task is None:
                self._wait_for_task(offer)
            elif objection := steps.objection(offer, task, self._shop.terms):
                self._decline(offer, objection)
            elif not self._lost_claims.is_spent(offer.author) and self._reader.may_read(offer):
                wanted.append(offer)
        if can_trade and self._pause.is_due():
            for batch in batches(wanted, JOBS_PER_REQUEST):
                if not self._claim_some(batch):
                    break

    def _wait_for_task(self, offer: AnyOffer) -> None:
        if self._shop.now() > self._dates[offer.id] + _TASK_IS_LATE_AFTER:
            text = f"the private offer {offer.id[:8]} waits, as no gift wrap has its task"
            self._shop.log.remark(text, self._shop.named_buyer(offer.author))

    def _claim_some(self, offers: list[AnyOffer]) -> bool:
        """Claims these offers while there is room. Returns whether to go on to further ones."""
        shop = self._shop
        jobs = shop.store.open_jobs()
        if not self._has_room(offers[0], jobs):
            return False
        mints = self._services.mints_up(recheck=True)
        if not mints:
            return False
        published = self._reader.read(offers, with_claims=True)
        for offer in offers:
            if offer.id not in published:
                if not self._reader.is_flooded(offer):
                    self._pause.set(POLL)
                    return False
            elif reason := self._why_taken(offer, published[offer.id]):
                self._pass_over(offer, reason)
            elif self._has_room(offer, jobs):
                self._claim(offer, mints, jobs)
                jobs = shop.store.open_jobs()
        return True

    def _why_taken(self, offer: AnyOffer, published: list[Message]) -> str | None:
        """SEL-1."""
        if not published:
            return None
        job = self._reader.stored(offer, *published)
        if any(claim.author == self._shop.pubkey for claim in job.claims):
            return "this key has claimed it from another home"
        if job.awarded or job.receipts:
            return "its buyer has chosen a seller already"
        return None

    def _has_free_slot(self, jobs: list[OpenJob]) -> bool:
        return sum(job.state in IN_HAND for job in jobs) < self._shop.terms.slots

    def _has_room(self, offer: AnyOffer, jobs: list[OpenJob]) -> bool:
        return self._has_free_slot(jobs) or self._displaced_by(offer, jobs) is not None

    def _displaced_by(self, offer: AnyOffer, jobs: list[OpenJob]) -> OpenJob | None:
        if self._shop.terms.buyers is not None or self._has_free_slot(jobs):
            return None
        return steps.claim_to_displace(offer.author, jobs, self._shop.now())

    def _claim(self, offer: AnyOffer, mints: list[MintService], jobs: list[OpenJob]) -> None:
        shop = self._shop
        payable = [
            mint.url
            for mint in mints
            if mint.keysets.is_payable(offer.amount) and steps.may_name(offer, mint.url)
        ]
        if not payable and not offer.free:
            # A mint that is down may ask less.
            if len(mints) < len(shop.terms.mints) or not self._decline(offer, _FEE_TAKES_ALL):
                self._look_again_later(offer)
            return
        if displaced := self._displaced_by(offer, jobs):
            shop.enter(displaced.offer, "lapsed", "no award came, and another buyer is waiting")
        self._bound_lapsed_claims(jobs)
        claim = Claim(offer_id=offer.id, buyer=offer.author, seller=shop.pubkey, free=offer.free)
        if not offer.free:
            request = PaymentRequest.for_claim(
                offer_id=offer.id, amount=offer.amount, mints=payable, seller=shop.pubkey
            )
            claim = replace(claim, creq=encode_creq(request))
        self._tasks.keep(offer)
        shop.enter(offer, "claimed", f"for {offer.amount} sat", Draft(claim))
        self._remove(offer.id)

    def _bound_lapsed_claims(self, jobs: list[OpenJob]) -> None:
        """Past the bound, releases the oldest lapsed claim of the buyer who has the most."""
        lapsed = [job.offer for job in jobs if job.state == "lapsed"]
        if len(lapsed) >= _MOST_LAPSED:
            by_buyer = Counter(offer.author for offer in lapsed)
            oldest = max(lapsed, key=lambda offer: by_buyer[offer.author])
            self._shop.enter(oldest, "released", "too many claims wait for a late award")

    def _decline(self, offer: AnyOffer, objection: Objection) -> bool:
        """Returns False if too many were declined just now."""
        shop = self._shop
        if not self._declines.take():
            return False
        feedback = None
        # SEL-7. An open seller that answered every stranger's open offer would flood the relay.
        if offer.seller or shop.terms.buyers:
            feedback = shop.feedback(offer, objection.code, objection.reason)
        shop.enter(offer, "declined", objection.reason, feedback)
        self._remove(offer.id)
        return True
