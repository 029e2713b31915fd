"""Finds the payments for delivered jobs, and redeems each job's once (SEL-10, PAY-7, PAY-8)."""

import re
from concurrent.futures import Future
from dataclasses import dataclass, field, replace
from functools import partial

from mobee_wire import Event, Payment

from ..._clients.mint import MintBusy
from ..._errors import Refused, Stop
from ..._findings import InvalidEvent
from ..._text import count, quote
from ..._trade import filters
from ..._wire import giftwrap
from ..._wire.content import open_rumor
from ..._wire.payment import decode_payment
from ..wallet.cashu import total
from ..wallet.store import Swap
from ..wallet.wallet import Wallet
from . import steps
from .feed import Feed
from .log import first_error
from .services import Errand, Services
from .shop import Shop
from .tasks import Tasks
from .timing import Backoff, Timer

# A wrap may be backdated, and may have been sent while its job was still open (SEL-10).
_REACH_BACK = giftwrap.SEAL_BACKDATE + 2 * steps.LAPSE_LASTS
_UPKEEP_EVERY = 60
_MOST_PAYMENTS_FOR_A_JOB = 10
# The reasons (NIP-01) with which a relay says that it will never answer a request.
_LASTING_REFUSAL = re.compile(r"\b(auth-required|restricted|blocked|unsupported|invalid):")


@dataclass
class _Held:
    """A payment that fits its job, and that the mint has not taken yet."""

    wrap_id: str
    sender: str
    payment: Payment
    retry: Backoff


@dataclass
class _Due:
    """A job for which there is something to redeem: a payment, or a swap that was begun."""

    retry: Backoff
    payments: list[_Held] = field(default_factory=list)


class Income:
    def __init__(self, shop: Shop, wallet: Wallet, services: Services, tasks: Tasks) -> None:
        self.feed = Feed(shop, filters.inbox(shop.pubkey), self._oldest_wrap, self._take)
        self.refusal: Stop | None = None  # It is set while the relay will not serve the inbox.
        self._shop = shop
        self._wallet = wallet
        self._services = services
        self._tasks = tasks
        self._due: dict[str, _Due] = {}
        self._upkeep = Timer(shop.now)
        self._patience: float | None = None

    def hurry(self) -> None:
        self.feed.hurry()
        self._upkeep.set(0)

    def _oldest_wrap(self) -> int:
        now = self._shop.now()
        return min(now, self._shop.store.oldest_unpaid_delivery() or now) - _REACH_BACK

    def check_inbox(self) -> None:
        """Raises if the relay will not serve the inbox (SEL-11). An outage is only said."""
        answer = self._shop.market.relay.query({**self.feed.wanted, "since": self._shop.now()})
        if refusal := self._refusal_in(answer.gap):
            raise refusal
        self._note_answer(answer.gap)

    def read(self) -> None:
        if self.feed.is_due():
            self._note_answer(self.feed.read())

    def _note_answer(self, gap: str | None) -> None:
        self.refusal = self._refusal_in(gap)
        with self._shop.log.trying("payments"):
            if self.refusal:
                raise self.refusal
            if gap and self._shop.store.oldest_unpaid_delivery():
                gap += ". A payment may be waiting"
            if gap:
                raise self._shop.market.no_answer(gap)

    def _refusal_in(self, gap: str | None) -> Stop | None:
        if gap is None or not _LASTING_REFUSAL.search(gap):
            return None
        return Stop(
            f"the relay {self._shop.settings.relay} will not serve this seller its gift wraps "
            f"(kind {giftwrap.KINDS['gift-wrap']}), so no payment could arrive: {gap}"
        )

    # Judging what comes

    def _take(self, wrap: Event) -> None:
        shop = self._shop
        try:
            rumor = giftwrap.unwrap(wrap, shop.home.key)
            content = open_rumor(rumor, shop.pubkey)
        except ValueError as error:
            reason = first_error(error.findings) if isinstance(error, InvalidEvent) else error
            shop.log.remark(f"the gift wrap {wrap.id[:8]} cannot be opened: {reason}", None)
            return
        if content:
            self._tasks.hear(wrap, content)
            return
        try:
            payment = decode_payment(rumor.content, profile=shop.terms.profiles[0])
        except ValueError as error:
            # The text is not shown, as it may be ecash that anyone could spend.
            reason = first_error(error.findings) if isinstance(error, InvalidEvent) else error
            shop.log.remark(
                f"the message in {wrap.id[:8]} ({count(len(rumor.content), 'character')} from "
                f"{rumor.pubkey[:8]}) is not taken, as it is no payment: {reason}",
                shop.named_buyer(rumor.pubkey),
            )
            return
        self._judge(_Held(wrap.id, rumor.pubkey, payment, Backoff(shop.now, 10, 3600)))

    def _judge(self, held: _Held) -> None:
        """Keeps a payment for redeeming, or says why not (PAY-7)."""
        store = self._shop.store
        entry = store.entry(held.payment.offer_id)
        if entry is None:
            self._report(held, "this seller has no such job", is_the_buyers=False)
            return
        offer = store.offer(entry.id)
        if held.sender != offer.author:
            self._report(
                held, f"it is from {held.sender}, who is not the buyer", is_the_buyers=False
            )
        elif entry.state == "paid":
            self._report_repeat(held)
        elif entry.state not in ("delivered", *steps.OPEN):
            self._report(held, f"the job is {entry.state}")
        elif fault := steps.payment_fault(held.payment, offer, store.claim(entry.id)):
            self._report(held, fault)
        else:
            if entry.state != "delivered":
                self._report(held, "the job is not delivered yet. It is kept until then")
            self._hold(held)

    def _hold(self, held: _Held) -> None:
        payments = self._due_for(held.payment.offer_id).payments
        if any(other.payment == held.payment for other in payments):
            return
        payments.append(held)
        if len(payments) > _MOST_PAYMENTS_FOR_A_JOB:
            dropped = payments.pop(0)
            self._report(dropped, "too many others wait for the same job")
            self.feed.forget(dropped.wrap_id)

    def _due_for(self, job_id: str) -> _Due:
        return self._due.setdefault(job_id, _Due(Backoff(self._shop.now, 2, 120)))

    def _report(self, held: _Held, reason: str, is_the_buyers: bool = True) -> None:
        payment = held.payment
        what = (
            f"{total(payment.proofs)} sat at {quote(payment.mint)} for job {payment.offer_id[:8]}"
        )
        buyer = held.sender if is_the_buyers else self._shop.named_buyer(held.sender)
        text = f"the payment in {held.wrap_id[:8]} ({what}) is not taken: {reason}"
        self._shop.log.remark(text, buyer)

    def _was_redeemed(self, payment: Payment) -> bool:
        swap = self._wallet.swap("redeem", payment.offer_id)
        inputs = swap.plan.inputs if swap else []
        return {proof.secret for proof in inputs} == {proof.secret for proof in payment.proofs}

    def _report_repeat(self, held: _Held) -> None:
        if not self._was_redeemed(held.payment):
            self._report(held, "the job is paid already")
        elif self.feed.read_at is not None:  # The first read finds all that earlier runs redeemed.
            self._report(held, "the job is paid already, with these same proofs")

    # Redeeming

    def redeem(self, patience: float | None) -> None:
        """Waits `patience` seconds for each request to a mint, which then goes on by itself."""
        self._patience = patience
        self._services.end_errands()
        if self._upkeep.is_due():
            self._upkeep.set(_UPKEEP_EVERY)
            self._keep_wallet()
        for job_id, due in list(self._due.items()):
            if job_id in self._due and due.retry.is_due():
                self._settle(job_id, due)

    def _keep_wallet(self) -> None:
        for url in self._wallet.mints():
            with self._shop.log.trying(f"mint for upkeep at {url}"):
                mint = self._services.mint(url)
                if mint.is_free():
                    errand = Errand(partial(self._tend, url), partial(self._after_tending, url))
                    mint.begin_errand(errand, self._patience)
        self._find_begun_redemptions()

    def _tend(self, url: str) -> None:
        """Takes in late swaps, and renews ecash."""
        self._wallet.recover(url)
        self._wallet.renew(url)

    def _after_tending(self, url: str, outcome: Future[object]) -> None:
        with self._shop.log.trying(f"upkeep at {url}"):
            self._find_begun_redemptions()
            outcome.result()

    def _find_begun_redemptions(self) -> None:
        """A crash may have cut one short, or the upkeep or `seller ledger` may have finished it."""
        for entry in self._shop.store.entries("delivered"):
            if self._wallet.swap("redeem", entry.id):
                self._due_for(entry.id)

    def _settle(self, job_id: str, due: _Due) -> None:
        shop = self._shop
        entry = shop.store.entry(job_id)
        assert entry is not None
        if entry.state in steps.OPEN:
            return
        if entry.state != "delivered":
            del self._due[job_id]
            for held in due.payments:
                self._judge(held)
        elif begun := self._wallet.swap("redeem", job_id):
            self._ask_mint(job_id, begun)
        elif not due.payments:
            del self._due[job_id]
        else:
            for held in list(due.payments):
                is_unsettled = job_id in self._due and not self._wallet.swap("redeem", job_id)
                if is_unsettled and held.retry.is_due() and due.retry.is_due():
                    self._ask_mint(job_id, held)

    def _ask_mint(self, job_id: str, subject: Swap | _Held) -> None:
        """Goes on with a swap that was begun, or begins one for a payment."""
        if isinstance(subject, Swap) and subject.state == "done":
            self._record(subject)
            return
        url = subject.mint if isinstance(subject, Swap) else subject.payment.mint
        with self._shop.log.trying(f"mint of {job_id}"):
            mint = self._services.mint(url)
            if not mint.is_free():
                return
            if isinstance(subject, Swap):
                work = partial(self._wallet.resume, "redeem", job_id)
            else:
                work = partial(self._wallet.redeem, replace(subject.payment, mint=mint.url))
            errand = Errand(work, partial(self._after_asking, job_id, subject))
            mint.begin_errand(errand, self._patience)

    def _after_asking(self, job_id: str, subject: Swap | _Held, outcome: Future[object]) -> None:
        """A fault in one payment delays only that one, so that it cannot bar another (PAY-7)."""
        fault = outcome.exception()
        if job_id not in self._due:
            return
        if isinstance(subject, _Held) and isinstance(fault, Refused):
            self._report(subject, str(fault))
            subject.retry.wait()  # A mint may refuse for reasons of its own, which pass.
            return
        if isinstance(subject, _Held) and isinstance(fault, MintBusy):
            subject.retry.failed()
        else:
            self._due[job_id].retry.failed()  # Once the job is paid, this is dropped.
        with self._shop.log.trying(f"redeeming {job_id}"):
            outcome.result()
            swap = self._wallet.swap("redeem", job_id)
            assert swap is not None
            self._record(swap)

    def _record(self, swap: Swap) -> None:
        note = f"{swap.amount} sat, less the mint's fee of {swap.fee}"
        self._shop.enter(self._shop.store.offer(swap.subject), "paid", note)
        self._shop.log.forget(f"redeeming {swap.subject}")
        for held in self._due.pop(swap.subject).payments:
            if not self._was_redeemed(held.payment):
                self._report_repeat(held)
