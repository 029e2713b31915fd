"""Follows each claimed job on the relay, and picks the one to work on (SEL-3 to SEL-5, SEL-12)."""

from collections.abc import Callable

from mobee_wire import Award, Event, Message, Reject

from ..._text import quote
from ..._trade import Job, filters
from ..._trade.folding import job_of
from ..._trade.job import AnyOffer
from ..._wire.matching import matches
from . import steps
from .fulfilment import Fulfilment
from .reading import JobReader
from .shop import Shop
from .steps import WORKING, OpenJob, State
from .timing import POLL, Timer


class Jobs:
    """`on_release` is told of each claim that is lost."""

    def __init__(
        self,
        shop: Shop,
        reader: JobReader,
        fulfilment: Fulfilment,
        on_release: Callable[[AnyOffer], None],
    ) -> None:
        terms = shop.terms
        self.choices = filters.in_any(terms.profiles, ("award", "accept", "reject"), terms.buyers)
        self._shop = shop
        self._reader = reader
        self._fulfilment = fulfilment
        self._on_release = on_release
        self._poll = Timer(shop.now)
        self._with_news: set[str] = set()

    def hurry(self) -> None:
        self._poll.set(0)

    def hear(self, event: Event) -> None:
        """Notes a buyer's choice. Nothing is done on it until the whole job has been read."""
        shop = self._shop
        if not matches(self.choices, event):
            return
        buyer = shop.named_buyer(event.pubkey)
        names_this_seller = any(shop.pubkey in tag for tag in event.tags)
        if not (buyer or names_this_seller or self._names_a_job(event)):
            return
        choice = shop.valid_message(event, buyer)
        entry = shop.store.entry(job_of(choice) or "") if choice else None
        if entry is None or shop.store.offer(entry.id).author != event.pubkey:
            return
        if type(choice) is Reject and entry.state in ("delivered", "given"):
            text = f"job {entry.id[:8]}: the buyer rejects it, for {quote(choice.reason_code)}"
            shop.log.remark(text, event.pubkey)
        elif entry.state in steps.OPEN:
            self._with_news.add(entry.id)
        elif entry.state == "released" and type(choice) is Award and choice.seller == shop.pubkey:
            text = f"job {entry.id[:8]}: an award came after the claim was released"
            shop.log.remark(text, event.pubkey)

    def _names_a_job(self, event: Event) -> bool:
        return any(self._shop.store.was_open(part) for tag in event.tags for part in tag[1:2])

    def advance(self) -> bool:
        """Reads the jobs that may have moved, and works on one. Returns whether more work waits.

        A run may be long, so the next job is read afresh before it is begun.
        """
        jobs = self._shop.store.open_jobs()
        is_poll = self._poll.is_due()
        if not is_poll:
            jobs = [job for job in jobs if job.offer.id in self._with_news]
        published = self._reader.read([job.offer for job in jobs])
        self._with_news.clear()
        if is_poll:
            self._poll.set(POLL)
        ready = []
        for job in jobs:
            with self._shop.log.trying(f"state of {job.offer.id}"):
                if self._update(job, published.get(job.offer.id)):
                    ready.append(job.offer)
        self._with_news.update(offer.id for offer in ready[1:])
        if ready:
            self._fulfilment.work_on(ready[0])
        return len(ready) > 1

    def _update(self, job: OpenJob, published: list[Message] | None) -> bool:
        """Moves the job to its next state. Returns whether it is to be worked on now."""
        offer = job.offer
        state, reason = self._next_state(job, published)
        if state == "failed":
            was_done = job.state == "committed"
            self._fulfilment.fail(
                offer, "delivery_failed" if was_done else "execution_failed", reason
            )
        elif state != job.state:
            self._shop.enter(offer, state, reason)
            if state == "released":
                self._on_release(offer)
            if state not in steps.OPEN:
                self._fulfilment.clean_up(offer)
        return state in WORKING and published is not None and self._fulfilment.is_due(offer)

    def _next_state(self, job: OpenJob, published: list[Message] | None) -> tuple[State, str]:
        now = self._shop.now()
        folded = self._reader.stored(job.offer, *published or ())
        claim = self._shop.store.claim(job.offer.id)
        state, reason = steps.next_state(job.state, job.since, folded, claim, now)
        if published is not None:
            self._report_void_choices(job.offer, folded)
            # A version 2 result names its award, and so does a private failure.
            if state in ("awarded", "failed") and job.offer.job:
                self._shop.outbox.remember(*folded.awards)
            return state, reason
        # SEL-4: silence starts no work, but a buyer who floods the query must not keep a slot.
        if state in ("lapsed", "released", "failed"):
            return state, reason
        patience = steps.CLAIM_LASTS if self._reader.is_flooded(job.offer) else steps.LAPSE_LASTS
        if job.state in WORKING and now >= job.since + patience:
            return "failed", "the relay did not give the job's events in time"
        return job.state, ""

    def _report_void_choices(self, offer: AnyOffer, job: Job) -> None:
        for found in job.findings:
            if found.severity == "error" or any(event in job.void for event in found.events):
                text = f"job {offer.id[:8]}: {found.rule}: {found.message}"
                self._shop.log.remark(text, offer.author)
