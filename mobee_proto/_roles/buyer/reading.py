"""What the buyer asks its relay, and what it keeps of the answers."""

from collections import defaultdict
from collections.abc import Iterator

from mobee_wire import Event, Feedback, Message, Result
from mobee_wire._registry import PROFILES

from ..._batches import batches
from ..._clients.relay import Answer
from ..._errors import NotYet, Refused
from ..._trade import Job, filters, fold
from ..._trade.folding import job_of
from ..._trade.job import AnyOffer
from ..._wire import giftwrap
from ..._wire.checker import checker
from ..._wire.content import unpack_content
from ..._wire.profiles import traded_profiles
from .. import failpoints, forms
from ..home import Home
from ..market import Clock, Market
from ..outbox import Outbox, Purpose, decoded
from . import rules
from .record import Bids, Reading

_OWN: tuple[Purpose, ...] = ("offer", "award", "accept", "receipt")
_JOBS_IN_A_FILTER = 100


class Reader:
    def __init__(self, home: Home, market: Market, now: Clock) -> None:
        self._market = market
        self._outbox = Outbox(home.database)
        self._key = home.key
        self._pubkey = home.pubkey
        self._now = now

    def offer(self, job_id: str) -> AnyOffer:
        """The job's offer, from this home or else from the relay. It must be this buyer's."""
        offer = self._outbox.offer(job_id)
        if offer is None:
            found = self._market.read(filters.by_id(PROFILES, "offer", job_id))
            offer = next((message for message in found if isinstance(message, AnyOffer)), None)
        if offer is None:
            raise Refused(f"this home has no offer {job_id}, and the relay says it has none")
        if offer.author != self._pubkey:
            raise Refused(f"job {job_id} is {offer.author}'s, and this buyer is {self._pubkey}")
        if what := rules.unsupported(offer):
            raise Refused(f"job {job_id} is {what}, which this buyer does not support")
        return offer

    def stored_job(self, offer: AnyOffer, *more: Message) -> Job:
        """The job as this home's stored events show it, with any `more` that are not stored."""
        messages = [offer, *self._outbox.messages(offer.id), *more]
        return fold(offer.id, messages, now=self._now(), profile=offer.profile)

    def probe(self, offer: AnyOffer) -> Answer:
        """Asks the relay whether this key has awarded the job. An accept is no answer to that."""
        wanted = filters.probe(offer.profile, "award", offer.id, self._pubkey)
        return self._market.relay.query(wanted)

    def job(self, offer: AnyOffer) -> Reading:
        """Stores what this key and its chosen sellers have published about the job."""
        relay = self._market.relay
        probe = self.probe(offer)
        failpoints.reached("probe.answered")
        self._keep_awards(offer, probe.events)
        if probe.gap:
            return Reading(silence=self._market.no_answer(probe.gap))
        parties = [self._pubkey, *self._sellers(offer)]
        names = ("claim", "result", "feedback", "accept", "receipt")
        answer = relay.query(filters.about_job(offer.profile, names, offer.id, parties))
        if answer.gap:
            return Reading(silence=self._market.no_answer(answer.gap))
        shown = {event.id for event in (*probe.events, *answer.events)}
        # A relay that has the award is taken to have the offer.
        offer_filter = filters.by_id([offer.profile], "offer", offer.id)
        if probe.events or relay.query(offer_filter).outcome != "absent":
            shown.add(offer.id)
        return Reading(
            unusable=self._keep(offer, answer.events), forgotten=self.forgotten(offer.id, shown)
        )

    def history(self) -> list[Event]:
        """Stores everything that this key has posted or chosen, from whichever home (BUY-7)."""
        answer = self._market.relay.query(filters.buyer_history(traded_profiles(), self._pubkey))
        if answer.gap:
            raise self._market.no_answer(answer.gap)
        self._outbox.remember(*decoded(answer.events))
        return answer.events

    def many_jobs(self, offers: list[AnyOffer], history: list[Event]) -> dict[str, Reading]:
        """As `job` for each offer, in few requests. `history` has this key's side of them.

        A job is left out if the relay did not answer for it in full, or it has a malformed award.
        """
        own_events = _by_job(history)
        readings = {}
        for batch in batches(offers, _JOBS_IN_A_FILTER):
            sellers = {offer.id: self._sellers(offer) for offer in batch}
            answer = self._sellers_events(sellers)
            if answer.gap:
                continue
            sellers_events = _by_job(answer.events)
            for offer in batch:
                if len(decoded(own_events[offer.id])) == len(own_events[offer.id]):
                    events = [e for e in sellers_events[offer.id] if e.pubkey in sellers[offer.id]]
                    readings[offer.id] = Reading(unusable=self._keep(offer, events))
        return readings

    def _sellers_events(self, sellers: dict[str, list[str]]) -> Answer:
        """What the sellers of these jobs have published. `sellers` is keyed by job."""
        authors = {seller for of_one_job in sellers.values() for seller in of_one_job}
        if not authors:
            return Answer([], gap=None)
        job_ids = [job_id for job_id in sellers if sellers[job_id]]
        wanted = filters.sellers_answers(traded_profiles(), job_ids, authors)
        return self._market.relay.query(wanted)

    def bids(self, offer: AnyOffer, claim_id: str | None = None) -> Bids:
        """The claims and the feedback on the job, or only the claim that is named.

        The question is as narrow as it can be, as strangers can crowd a wide one (BUY-15).
        """
        if claim_id:
            wanted = filters.by_id([offer.profile], "claim", claim_id)
        else:
            authors = [offer.seller] if offer.seller else None
            wanted = filters.about_job(offer.profile, ("claim", "feedback"), offer.id, authors)
        answer = self._market.relay.query(wanted)
        found = [message for message in decoded(answer.events) if job_of(message) == offer.id]
        job = self.stored_job(offer, *found)
        feedback = [message for message in job.messages.values() if type(message) is Feedback]
        return Bids(job.claims, feedback, list(_faults(answer.events)), answer.gap)

    def answer(self, offer: AnyOffer, result: Result) -> str:
        """The text of an inline result. Raises `NotYet` while no wrap of a private one has come."""
        if result.answer is not None:
            return result.answer
        if not result.private:
            assert result.envelope is not None
            return unpack_content(result.envelope).body.text
        since = max(0, offer.created_at - giftwrap.SEAL_BACKDATE)
        wraps = self._market.relay.query({**filters.inbox(self._pubkey), "since": since})
        if body := forms.opened(result, reversed(wraps.events), self._key):
            return body.text
        if wraps.gap:
            raise self._market.no_answer(wraps.gap)
        raise NotYet(f"no gift wrap on the relay has the answer of result {result.id} yet")

    def forgotten(self, job_id: str, shown: set[str]) -> list[Purpose]:
        """This home's events of the job that the relay once took, and has not shown."""
        signed = {purpose: self._outbox.get(job_id, purpose) for purpose in _OWN}
        return [
            purpose
            for purpose, outgoing in signed.items()
            if outgoing and outgoing.state == "confirmed" and outgoing.id not in shown
        ]

    def _sellers(self, offer: AnyOffer) -> list[str]:
        # BUY-13: once no result can be paid, a seller must not keep the hold by flooding a read.
        if self._now() > offer.deadline + rules.GRACE:
            return []
        return list(self.stored_job(offer).sellers)

    def _keep_awards(self, offer: AnyOffer, events: list[Event]) -> None:
        awards = decoded(events)
        if awards:
            self._outbox.remember(offer, *awards)
        if len(awards) < len(events):  # BUY-3: this is no absence.
            raise Refused(f"the relay has a malformed award of this key's for job {offer.id}")

    def _keep(self, offer: AnyOffer, events: list[Event]) -> list[str]:
        """Stores the job's valid events. Returns a line on each that cannot be used."""
        messages = [message for message in decoded(events) if job_of(message) == offer.id]
        if messages:
            self._outbox.remember(offer, *messages)
        strays = [
            f"result {result.id} by {result.author} {reason}"
            for result in messages
            if isinstance(result, Result) and (reason := rules.why_stray(offer, result))
        ]
        return [*_faults(events), *strays]


def _by_job(events: list[Event]) -> defaultdict[str, list[Event]]:
    """The events that refer to each id, as a relay's `#e` would find them."""
    found = defaultdict(list)
    for event in events:
        for event_id in {tag[1] for tag in event.tags if tag[0] == "e" and len(tag) > 1}:
            found[event_id].append(event)
    return found


def _faults(events: list[Event]) -> Iterator[str]:
    """A line for each invalid event, with its first error."""
    for event in events:
        checked = checker().check_event(event)
        errors = [finding for finding in checked.findings if finding.severity == "error"]
        if errors:
            what = f"{checked.message or 'event'} {event.id} by {event.pubkey}"
            yield f"{what} is invalid: {errors[0].rule}: {errors[0].message}"
