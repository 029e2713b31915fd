"""The buyer's commands, and the one loop that carries out what `steps.py` decides."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple, Self, TypeVar, assert_never

from mobee_wire import Award, Claim, Feedback, Message, Offer, Result

from ..._clients.git import Limits
from ..._clients.relay import Answer, Timeouts
from ..._errors import NoAnswer, NotYet, Refused, Stop
from ..._findings import InvalidEvent
from ..._trade import Job, filters, fold
from ..._trade.folding import job_of
from ..._wire import giftwrap
from ..._wire.payment import encode_payment
from ..._wire.profiles import traded_profiles
from .. import failpoints
from ..home import Home
from ..market import Clock, Market, wall_clock
from ..outbox import Outbox, Purpose, RejectOf, decoded
from ..policy import Policy
from ..wallet.wallet import states_of
from . import delivery, drafts, rules, steps
from .funds import Funds
from .record import Attempt, Bids, Bind, Fault
from .store import BuyerStore

_T = TypeVar("_T")


@dataclass(frozen=True)
class BuyerSettings:
    relay: str | None = None
    mint: str | None = None
    cap: int | None = None
    policy: Policy = field(default_factory=Policy)
    limits: Limits = field(default_factory=Limits)
    timeouts: Timeouts | None = None


class Collected(NamedTuple):
    """Where the work is, and what it cost."""

    folder: Path
    amount: int
    fee: int


class Buyer:
    def __init__(
        self,
        home: Home,
        settings: BuyerSettings,
        say: Callable[[str], object] = lambda _: None,
        now: Clock = wall_clock,
    ) -> None:
        self.home = home
        self.pubkey = home.pubkey
        self.settings = settings
        self.say = say
        self.now = now
        self.store = BuyerStore(home.database)
        self.outbox = Outbox(home.database)
        self.market = Market(home, settings.relay, now, settings.timeouts)
        self.funds = Funds(home, settings.mint, settings.cap, settings.policy)
        self.ledger = self.funds.ledger
        self.wallet = self.funds.wallet

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.market.close()

    # The commands

    def fund(self, amount: int, wait: float) -> int:
        """Buys ecash, and returns the balance."""
        mint = self.funds.mint()

        def show_invoice(invoice: str) -> None:
            self.say(f"waiting for this Lightning invoice to be paid: {invoice}")

        if not self.wallet.buy(mint, amount, wait, show_invoice, self.now):
            raise NotYet("the invoice is not paid yet. Once it is, `buyer ledger` takes it in")
        return self.wallet.balance(mint)

    def post(
        self, task: str, amount: int, seconds: int, profile: str, seller: str | None = None
    ) -> Offer:
        relay_url = self.market.relay.url
        draft = Offer(task=task, amount=amount, deadline=self.now() + seconds, seller=seller)
        with self.home.database.transaction():
            offer = self._new_offer(draft, profile)
            self.outbox.queue(offer.id, "offer", offer.event)
        reply = self.market.send(offer.id, "offer")
        if reply.outcome == "unknown":
            reply = self.market.send(offer.id, "offer")
        if reply.outcome == "refused":
            raise Refused(f"the relay {relay_url} refused the offer: {reply.reason}")
        if reply.outcome == "unknown":
            raise self.market.no_answer(f"{reply.reason}. Offer {offer.id} may or may not be out")
        return offer

    def _new_offer(self, draft: Offer, profile: str) -> Offer:
        try:
            offer = self.market.signed(draft, profile)
        except InvalidEvent as error:
            raise Stop(f"that is no valid offer. {error}") from None
        # The same terms in the same second would be the same job.
        while self.outbox.get(offer.id, "offer"):
            offer = self.market.signed(replace(offer, deadline=offer.deadline + 1), profile)
        return offer

    def award(self, job_id: str, claim_id: str | None = None) -> Award:
        """Awards that claim, or else the oldest that fits. A second call gives the same award."""
        job = self._pursue(job_id, Attempt("award", self.settings.relay, claim_id))
        award = job.awards[0]
        assert isinstance(award, Award)
        return award

    def award_automatically(self, job_id: str, wait: float) -> Award:
        """As `award`, once a claim fits. If it stops, the job is parked with the reason (BUY-8)."""
        try:
            return self.waiting(job_id, wait, lambda: self.award(job_id))
        except Stop as error:
            self.store.park(job_id, str(error))
            raise

    def collect(self, job_id: str) -> Collected:
        """Verifies the delivery, accepts it, pays once, and publishes the receipt."""
        attempt = Attempt("collect", self.settings.relay)
        job = self._pursue(job_id, attempt)
        return Collected(self._folder(job_id), rules.offer_of(job).amount, attempt.fee)

    def hire(
        self, task: str, amount: int, seconds: int, profile: str, seller: str | None, wait: float
    ) -> Collected:
        """Posts, waits `wait` seconds for a claim, awards, and collects by the deadline."""
        self.funds.mint()  # Nothing is posted that could never be paid.
        offer = self.post(task, amount, seconds, profile, seller)
        self.say(f"posted job {offer.id}")
        award = self.award_automatically(offer.id, wait)
        self.say(f"awarded to {award.seller}")
        time_left = max(0, offer.deadline - self.now())
        return self.waiting(offer.id, time_left, lambda: self.collect(offer.id))

    def reconcile(self, job_id: str) -> None:
        """Takes or frees the job's hold, as the relay shows it. It publishes nothing."""
        self._pursue(job_id, Attempt("reconcile", self.settings.relay))

    def waiting(self, job_id: str, seconds: float, command: Callable[[], _T]) -> _T:
        """Runs a command again on news of the job, for as long as it only has to wait."""
        if not seconds:
            return command()
        give_up_at = time.monotonic() + seconds
        last_said = None
        news = [filters.buyer_updates(name, job_id, self.pubkey) for name in traded_profiles()]
        for _ in self.market.wakeups(news, min(seconds, 2)):
            try:
                return command()
            except NotYet as error:
                if time.monotonic() >= give_up_at:
                    raise
                if str(error) != last_said:
                    self.say(f"waiting: {error}")
                last_said = str(error)
        raise AssertionError("wakeups never end")

    # The loop

    def _pursue(self, job_id: str, attempt: Attempt) -> Job:
        """Takes steps until the attempt's goal is reached. Returns the job as it then stands."""
        with self.home.lock(job_id):
            offer = self.offer(job_id)
            while True:
                job = self.stored_job(offer)
                step = steps.next_step(attempt, self.store.record(job_id), job, self.now())
                if step is None:
                    return job
                self._take(step, offer, attempt)

    def _take(self, step: steps.Step, offer: Offer, attempt: Attempt) -> None:
        """Does one step. Its outcome goes into the store, or else into `attempt`."""
        match step:
            case steps.ReadJob():
                attempt.silence = self._read_job(offer)
                attempt.has_read_job = True
            case steps.ReadBids():
                job, gap = self.responses(offer)
                any_declined = any(type(m) is Feedback for m in job.messages.values())
                attempt.bids = Bids(job.claims, any_declined, gap)
                attempt.mint = self.funds.mint(offer.id)
            case steps.SignAward(claim):
                with self.funds.holding(offer, claim):
                    self.outbox.remember(offer, claim)
                    self._sign_and_queue(offer, "award", drafts.award(offer, claim))
            case steps.WithdrawAward():
                self.outbox.mark(offer.id, "award", "refused")
            case steps.TakeHold(claim):
                with self.funds.holding(offer, claim):
                    self.say(f"job {offer.id} is awarded already, and its funds are now held")
            case steps.ReleaseHold():
                self.ledger.release(offer.id)
            case steps.Send(purpose):
                reply = attempt.replies[purpose] = self.market.send(offer.id, purpose)
                # The refusal of an award or a payment ends the command, which then says so.
                if reply.outcome == "refused" and purpose not in ("award", "payment"):
                    self.say(f"the relay refused the {purpose}: {reply.reason}")
            case steps.Verify(claim, result):
                attempt.verdicts[result.id] = self._verify(offer, claim, result)
            case steps.RefuseResult(result, fault):
                self._refuse(offer, result, fault)
            case steps.BindAndAccept(bind):
                self._bind_and_accept(offer, bind)
            case steps.Pay(seller):
                attempt.payment, attempt.fee = self.funds.pay(offer, seller)
            case steps.WrapPayment(payment, seller):
                text = encode_payment(payment, profile=offer.profile)
                wrap = giftwrap.wrap(text, self.home.key, seller, self.now())
                self.outbox.queue(offer.id, "payment", wrap)
            case steps.AskMint(payment):
                attempt.proof_states = set(states_of(payment.mint, payment.proofs))
            case steps.ConfirmWrap():
                self.outbox.mark(offer.id, "payment", "confirmed")
            case steps.DiscardWrap(was_lost):
                if was_lost:
                    self.say(
                        "the seller has not redeemed the payment, so the same proofs are sent again"
                    )
                self.outbox.discard_payment_wrap(offer.id)
            case steps.SignReceipt(bind, mint):
                receipt = drafts.receipt(offer, bind, mint, self.home.key.secret)
                self._sign_and_queue(offer, "receipt", receipt)
            case _:
                assert_never(step)

    def _sign_and_queue(self, offer: Offer, purpose: Purpose, draft: Message) -> None:
        self.outbox.queue(offer.id, purpose, self.market.signed(draft, offer.profile).event)

    def _verify(self, offer: Offer, claim: Claim, result: Result) -> Fault | Stop | None:
        self.funds.mint_for(offer, claim)
        if fault := rules.terms_fault(offer, claim, result):
            return fault
        folder = self._folder(offer.id)
        try:
            return delivery.fetch(offer, result, folder, self.settings.policy, self.settings.limits)
        except Stop as obstacle:
            return obstacle

    def _folder(self, job_id: str) -> Path:
        return self.home.folder / "deliveries" / job_id

    def _refuse(self, offer: Offer, result: Result, fault: Fault) -> None:
        with self.home.database.transaction():
            self.store.add_refusal(offer.id, result.id, fault.reason)
            if reject := drafts.reject(offer, result, fault):
                self._sign_and_queue(offer, RejectOf(result.id), reject)

    def _bind_and_accept(self, offer: Offer, bind: Bind) -> None:
        with self.funds.holding(offer, bind.claim):
            self.store.add_bind(offer.id, bind)
            self._sign_and_queue(offer, "accept", drafts.accept(offer, bind.claim))
        self.say(f"verified commit {bind.result.commit}")

    # Reading a job

    def offer(self, job_id: str) -> Offer:
        """The job's offer, from this home or else from the relay. It must be this buyer's."""
        offer = self.outbox.message(job_id, Offer)
        if offer is None:
            found = [m for m in self.market.read({"ids": [job_id]}) if type(m) is Offer]
            if not found:
                raise Refused(f"this home has no offer {job_id}, and the relay says it has none")
            [offer] = found
        if offer.author != self.pubkey:
            raise Refused(f"job {job_id} is {offer.author}'s, and this buyer is {self.pubkey}")
        if what := rules.unsupported(offer):
            raise Refused(f"job {job_id} is {what}, which this buyer does not support")
        return offer

    def stored_job(self, offer: Offer, *more: Message) -> Job:
        """The job as this home's stored events show it, with any `more` that are not stored."""
        messages = [offer, *self.outbox.messages(offer.id), *more]
        return fold(offer.id, messages, now=self.now(), profile=offer.profile)

    def probe(self, offer: Offer) -> Answer:
        """Asks the relay whether this key has awarded the job. An accept is no answer to that."""
        return self.market.relay.query(filters.probe(offer.profile, "award", offer.id, self.pubkey))

    def _read_job(self, offer: Offer) -> NoAnswer | None:
        """Stores what this key and its chosen sellers have published. Returns any silence."""
        probe = self.probe(offer)
        failpoints.reached("probe.answered")
        awards = decoded(probe.events)
        if awards:
            self.outbox.remember(offer, *awards)
        if len(awards) < len(probe.events):  # BUY-3: this is no absence.
            raise Refused(f"the relay holds a malformed award of this key's for job {offer.id}")
        if probe.gap:
            return self.market.no_answer(probe.gap)
        parties = [self.pubkey]
        # BUY-13: once no result can be paid, a seller must not keep the hold by flooding this read.
        if self.now() <= offer.deadline + rules.GRACE:
            parties += self.stored_job(offer).sellers
        names = ("claim", "result", "feedback", "accept", "receipt")
        try:
            seen = self.market.read(filters.about_job(offer.profile, names, offer.id, parties))
        except NoAnswer as silence:
            return silence
        if of_this_job := [message for message in seen if job_of(message) == offer.id]:
            self.outbox.remember(offer, *of_this_job)
        return None

    def responses(self, offer: Offer) -> tuple[Job, str | None]:
        """The job with everyone's claims and feedback, and why there may be more of those."""
        wanted = filters.about_job(offer.profile, ("claim", "feedback"), offer.id)
        answer = self.market.relay.query(wanted)
        return self.stored_job(offer, *decoded(answer.events)), answer.gap
