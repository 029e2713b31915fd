"""What the parts of a seller share: its settings, its records, its relay and its log."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace

from mobee_wire import Event, Feedback, Message

from ..._clients.git import Limits
from ..._clients.relay import Timeouts
from ..._trade.job import AnyOffer, is_private
from ..._wire.checker import checker
from .. import failpoints
from ..forms import Draft, in_form_of
from ..home import Home
from ..market import Clock, Market
from ..outbox import Outbox, SellerPurpose
from ..policy import Policy
from .log import Log, first_error
from .steps import State, Terms
from .store import SellerStore
from .work import Command

_PURPOSES: dict[State, SellerPurpose] = {
    "claimed": "claim",
    "delivered": "result",
    "given": "result",
    "declined": "feedback",
    "failed": "feedback",
}


@dataclass(frozen=True)
class SellerSettings:
    relay: str
    remote: str
    terms: Terms
    command: Command
    policy: Policy = field(default_factory=Policy)
    limits: Limits = field(default_factory=Limits)
    timeouts: Timeouts | None = None
    name: str | None = None


class Shop:
    def __init__(
        self, home: Home, settings: SellerSettings, say: Callable[[str], object], now: Clock
    ) -> None:
        distinct_mints = dict.fromkeys(map(settings.policy.mint, settings.terms.mints))
        self.terms = replace(settings.terms, mints=tuple(distinct_mints))
        self.home = home
        self.pubkey = home.pubkey
        self.settings = settings
        self.now = now
        self.log = Log(say, now, trusted={home.pubkey, *(self.terms.buyers or ())})
        self.store = SellerStore(home.database)
        self.outbox = Outbox(home.database)
        self.market = Market(home, settings.relay, now, settings.timeouts)

    def enter(self, offer: AnyOffer, state: State, note: str, draft: Draft | None = None) -> None:
        """Stores a job's new state together with the event that announces it (SEL-2)."""
        with self.home.database.transaction():
            self.store.set_state(offer, state, self.now(), note)
            if draft:
                message = self.market.signed(in_form_of(offer, draft.message), offer.profile)
                self.market.queue(_PURPOSES[state], message, draft.wrapped)
        failpoints.reached(f"job.{state}")
        headline = f"job {offer.id[:8]} {state}"
        self.log.say(f"{headline}: {note}" if note else headline)

    def feedback(self, offer: AnyOffer, code: str, text: str) -> Draft:
        feedback = Feedback(
            offer_id=offer.id,
            buyer=offer.author,
            seller=self.pubkey,
            reason_code=code,
            content=text,
            award_id=self.store.award_id(offer.id) if is_private(offer) else None,
        )
        return Draft(feedback)

    def named_buyer(self, pubkey: str) -> str | None:
        """The key, if the operator has named it as a buyer to serve."""
        return pubkey if pubkey in (self.terms.buyers or ()) else None

    def valid_message(self, event: Event, buyer: str | None) -> Message | None:
        """The event's message. If it is invalid, the operator is told the finding."""
        verdict = checker().check_event(event)
        if verdict.valid:
            return verdict.decoded
        if verdict.authentic:
            subject = f"the {verdict.message or 'event'} {event.id[:8]} from {event.pubkey[:8]}"
            self.log.remark(f"{subject} is invalid: {first_error(verdict.findings)}", buyer)
        return None
