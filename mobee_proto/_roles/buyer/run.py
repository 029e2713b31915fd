"""The buyer's commands, and the one loop that carries out what `steps.py` decides."""

import itertools
import math
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple, Self, TypeVar, assert_never

from mobee_wire import Award, Claim, Message, Payment, Result

from ..._clients.git import Limits
from ..._clients.mint_replies import ProofState
from ..._clients.pacing import pauses
from ..._clients.relay import Timeouts
from ..._errors import NoAnswer, NotYet, Refused, Stop
from ..._findings import InvalidEvent
from ..._text import quote
from ..._trade import Job, filters
from ..._trade.job import AnyOffer
from ..._wire import giftwrap
from ..._wire.payment import encode_payment
from ..._wire.profiles import traded_profiles
from ..forms import in_form_of
from ..home import Home
from ..market import Clock, Market, wall_clock
from ..outbox import Outbox, Purpose, RejectOf
from ..policy import Policy
from ..wallet.swaps import states_of
from ..wires import WireWatch
from . import drafts, rules, steps
from .delivery import Deliveries
from .drafts import Order
from .funds import Funds
from .notices import Notices
from .reading import Reader
from .record import Attempt, Bind, Fault, Reading
from .store import BuyerStore

_T = TypeVar("_T")
# In seconds: the longest pause between two looks at a job, the first and the longest pause after a
# server has not answered, and the least time between two sends of an event that a relay has lost.
_POLL = 2
_BACK_OFF = (0.25, 8)
_RESEND_EVERY = 30
_NOT_REDEEMED = "the seller has not redeemed the payment, so the same proofs are sent again"


@dataclass(frozen=True)
class BuyerSettings:
    relay: str | None = None
    mint: str | None = None
    cap: int | None = None
    policy: Policy = field(default_factory=Policy)
    limits: Limits = field(default_factory=Limits)
    timeouts: Timeouts | None = None
    service_key: str | None = None
    git_prefix: str | None = None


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
        self.reader = Reader(home, self.market, now)
        self.funds = Funds(home, settings.mint, settings.cap, settings.policy)
        self.ledger = self.funds.ledger
        self.wallet = self.funds.wallet
        self.wires = WireWatch(self.market, self.pubkey, ("heartbeat", "offer"), say)
        self._deliveries = Deliveries(home, settings.policy, settings.limits, say)
        self._notices = Notices(say)
        self._resent_at: dict[str, float] = {}  # By the event's id.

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

        outcome = self.funds.invoices.buy(mint, amount, wait, show_invoice, self._say_waiting)
        if outcome == "expired":
            raise Refused("the invoice has expired. If it is paid, `buyer ledger` takes it in")
        if outcome == "unpaid":
            raise NotYet("the invoice is not paid yet. Once it is, `buyer ledger` takes it in")
        try:
            self.funds.recover(mint)
            self.funds.renew(mint)
        except Stop as error:
            self.say(f"the wallet's earlier ecash was not checked: {error}")
        return self.wallet.balance(mint)

    def post(self, order: Order, wait: float = 0) -> AnyOffer:
        """Publishes an offer. For `wait` seconds it is sent again if the relay does not answer."""
        relay_url = self.market.relay.url
        self._check_order(order)
        try:
            offer = self._queue_offer(order)
        except InvalidEvent as error:
            raise Stop(f"that is no valid offer. {rules.why_too_long(order) or error}") from None
        give_up_at = time.monotonic() + wait
        reply = self.market.send(offer.id, "offer")
        for pause in pauses(*_BACK_OFF):
            if reply.outcome != "unknown":
                break
            self._say_waiting(self.market.no_answer(reply.reason))
            time.sleep(pause)
            reply = self.market.send(offer.id, "offer")
            if time.monotonic() >= give_up_at:
                break
        if reply.outcome == "refused":
            raise Refused(f"the relay {relay_url} refused the offer: {reply.reason}")
        if reply.outcome == "unknown":
            raise self.market.no_answer(f"{reply.reason}. Offer {offer.id} may or may not be out")
        return offer

    def _check_order(self, order: Order) -> None:
        settings = self.settings
        if order.private and settings.git_prefix:
            settings.policy.remote(settings.git_prefix)
        if reason := rules.why_not_offered(order, settings.service_key, settings.git_prefix):
            raise Stop(reason)
        if order.private and order.amount and not self.funds.mint().startswith("https:"):
            raise Stop("a private job is paid only at an https mint, and this buyer's is not one")
        if order.private and order.seller is None:
            self.say("the offer names no --seller, so its task is public. Only the work is private")

    def _queue_offer(self, order: Order) -> AnyOffer:
        with self.home.database.transaction():
            # The same terms in the same second would be the same job.
            for deadline in itertools.count(self.now() + order.seconds):
                draft = drafts.offer(order, self.pubkey, self.settings.service_key, deadline)
                offer = self.market.signed(draft.message, order.profile)
                if self.outbox.get(offer.id, "offer") is None:
                    break
            self.market.queue("offer", offer, draft.wrapped)
        assert isinstance(offer, AnyOffer)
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
        offer = rules.offer_of(self._pursue(job_id, attempt))
        folder = self._deliveries.folder(job_id)
        if not folder.exists():
            self._get_work_again(offer)
        return Collected(folder, offer.amount, attempt.fee)

    def _get_work_again(self, offer: AnyOffer) -> None:
        """The job is finished, so a failure here is only reported."""
        with self.home.lock(offer.id):
            bind = self.store.record(offer.id).bind
            assert bind is not None
            if problem := self._get_work(offer, bind.result):
                reason = problem.reason if isinstance(problem, Fault) else problem
                self.say(f"warning: the folder is gone, and the work cannot be had again: {reason}")

    def hire(self, order: Order, wait: float) -> Collected:
        """Posts, waits `wait` seconds for a claim, awards, and collects by the deadline."""
        if order.amount:
            self.funds.mint()  # Nothing is posted that could never be paid.
        offer = self.post(order, wait)
        self.say(f"posted job {offer.id}")
        award = self.award_automatically(offer.id, wait)
        self.say(f"awarded to {award.seller}")
        time_left = max(0, offer.deadline - self.now())
        return self.waiting(offer.id, time_left, lambda: self.collect(offer.id))

    def reconcile(self, job_id: str, reading: Reading, read_at: int) -> None:
        """Takes or frees the job's hold, as the relay showed it then. It publishes nothing."""
        attempt = Attempt("reconcile", self.settings.relay, reading=reading)
        self._pursue(job_id, attempt, now=lambda: read_at)

    def waiting(self, job_id: str, seconds: float, command: Callable[[], _T]) -> _T:
        """Runs a command again on news of the job, for as long as it only has to wait."""
        if not seconds:
            return command()
        give_up_at = time.monotonic() + seconds
        back_off = pauses(*_BACK_OFF)
        news = [filters.buyer_updates(name, job_id, self.pubkey) for name in traded_profiles()]
        for _ in self.market.wakeups(news, min(seconds, _POLL)):
            try:
                return command()
            except NotYet as error:
                time_left = give_up_at - time.monotonic()
                if time_left <= 0:
                    raise
                self._say_waiting(error)
                if isinstance(error, NoAnswer):
                    time.sleep(min(next(back_off), time_left))
                else:
                    back_off = pauses(*_BACK_OFF)
        raise AssertionError("wakeups never end")

    def _say_waiting(self, reason: Stop) -> None:
        self._notices.say_once(f"waiting: {reason}")

    # The loop

    def _pursue(self, job_id: str, attempt: Attempt, now: Clock | None = None) -> Job:
        """Takes steps until the attempt's goal is reached. Returns the job as it then stands."""
        now = now or self.now
        with self.home.lock(job_id):
            offer = self.reader.offer(job_id)
            while True:
                job = self.reader.stored_job(offer)
                step = steps.next_step(attempt, self.store.record(job_id), job, now())
                if step is None:
                    return job
                self._take(step, offer, attempt)

    def _take(self, step: steps.Step, offer: AnyOffer, attempt: Attempt) -> None:
        """Does one step. Its outcome goes into the store, or else into `attempt`."""
        match step:
            case steps.ReadJob():
                attempt.reading = self.reader.job(offer)
                self._notices.say_of_peers(attempt.reading.unusable)
            case steps.ReadBids():
                attempt.bids = self.reader.bids(offer, attempt.claim_id)
                attempt.mint = self.funds.mint_of(offer)
                if not attempt.bids.claims and not attempt.bids.gap:
                    self.wires.look([offer.profile])
                self._notices.say_of_peers(rules.passed_over(offer, attempt.bids, attempt.mint))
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
            case steps.Resend(purpose):
                attempt.resent.add(purpose)
                self._resend(offer.id, purpose)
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
                attempt.proof_states = self._proof_states(payment)
            case steps.ConfirmWrap():
                self.outbox.mark(offer.id, "payment", "confirmed")
            case steps.DiscardWrap(was_lost):
                if was_lost:
                    self.say(_NOT_REDEEMED)
                self.outbox.discard_payment_wrap(offer.id)
            case steps.SignReceipt(bind, mint):
                receipt = drafts.receipt(offer, bind, mint, self.home.key.secret)
                self._sign_and_queue(offer, "receipt", receipt)
            case _:
                assert_never(step)

    def _proof_states(self, payment: Payment) -> set[ProofState]:
        """None are known if the mint is silent. The rest of the trade does not wait for it."""
        try:
            return set(states_of(payment.mint, payment.proofs))
        except NoAnswer as silence:
            self._notices.say_once(f"not known whether the seller has redeemed: {silence}")
            return set()

    def _resend(self, job_id: str, purpose: Purpose) -> None:
        outgoing = self.outbox.get(job_id, purpose)
        assert outgoing is not None
        if time.monotonic() < self._resent_at.get(outgoing.id, -math.inf) + _RESEND_EVERY:
            return
        reply = self.market.publish(job_id, outgoing.event)
        if reply.outcome != "unknown":
            self._resent_at[outgoing.id] = time.monotonic()
        if reply.outcome != "stored":
            self._notices.say_once(f"the relay did not take the {purpose} again: {reply.reason}")
        elif purpose == "payment":
            self._notices.say_once(_NOT_REDEEMED)
        else:
            self._notices.say_once(f"the relay had lost the {purpose}, which is now sent again")

    def _sign_and_queue(self, offer: AnyOffer, purpose: Purpose, draft: Message) -> None:
        message = self.market.signed(in_form_of(offer, draft), offer.profile)
        self.outbox.queue(offer.id, purpose, message.event)

    def _verify(self, offer: AnyOffer, claim: Claim, result: Result) -> Fault | Stop | None:
        self.funds.mint_for(offer, claim)
        if fault := rules.terms_fault(self.reader.stored_job(offer), claim, result):
            return fault
        return self._get_work(offer, result)

    def _get_work(self, offer: AnyOffer, result: Result) -> Fault | Stop | None:
        """Puts the work in the job's folder, or returns why not."""
        try:
            if result.repo is None:
                self._deliveries.save_answer(offer, self.reader.answer(offer, result))
                return None
            prefix = self.settings.git_prefix
            if result.private and prefix and not result.repo.startswith(prefix):
                problem = f"the work is at {quote(result.repo, 300)}, outside --git-prefix"
                return Stop(f"{problem}. To take it, collect with the seller's prefix")
            return self._deliveries.fetch(offer, result)
        except Stop as obstacle:
            return obstacle

    def _refuse(self, offer: AnyOffer, result: Result, fault: Fault) -> None:
        with self.home.database.transaction():
            self.store.add_refusal(offer.id, result.id, fault.reason)
            if reject := drafts.reject(offer, result, fault):
                self._sign_and_queue(offer, RejectOf(result.id), reject)

    def _bind_and_accept(self, offer: AnyOffer, bind: Bind) -> None:
        with self.funds.holding(offer, bind.claim):
            self.store.add_bind(offer.id, bind)
            self._sign_and_queue(offer, "accept", drafts.accept(offer, bind.claim))
        commit = bind.result.commit
        self.say(f"verified commit {commit}" if commit else "verified the inline answer")
        if bind.result.turn_status not in (None, "done"):
            status = bind.result.turn_status
            self.say(f"warning: the seller says that the work is not finished ({status})")
