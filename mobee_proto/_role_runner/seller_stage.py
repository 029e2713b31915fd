"""The steps of a seller's scenario. The runner plays the buyer."""

import secrets
import time
from collections.abc import Callable
from dataclasses import replace
from pathlib import Path

from mobee_wire import Award, Claim, Event, Feedback, Offer, Payment, Result

from .._errors import Stop
from .._roles.buyer import drafts
from .._roles.buyer.record import Bind
from .._text import quote
from .._trade.terms import feedback_class, hash_of
from .._wire import delivery_files, giftwrap
from .._wire.payment import encode_payment
from .mint_proxy import HeldSwap
from .party import Party
from .scenario import Failed
from .seller_judge import Job, SellerJudge
from .stage import PRICE
from .worker import ANSWER

_TASK = "Say hello."
_DEADLINE = 3600


class SellerStage(SellerJudge):
    """Each step is about the job that was offered last."""

    # The offer and the claim

    async def expect_listening(self) -> None:
        """A seller may read only the offers that come after it has started."""

        def has_asked() -> bool:
            asked = [r for r in self.relay.requests if r.takes_kind(self.kind("offer"))]
            return any(request.is_answered for request in asked)

        await self.expect("a request for offers", has_asked)

    async def offer(
        self, task: str = _TASK, what: str = "an offer", to: Party | None = None
    ) -> Event:
        """Begins a new job, which is offered to the program unless `to` names another seller."""
        if not self._jobs:
            await self.expect_listening()
        now = int(time.time())
        mark = secrets.token_hex(8)
        seller = to or self.own
        order = drafts.Order(f"{task} ({mark})", PRICE, _DEADLINE, self.profile, seller.pubkey)
        draft = drafts.offer(order, self.buyer.pubkey, None, now + _DEADLINE).message
        offer = self.buyer.sign(draft, now)
        assert isinstance(offer, Offer)
        self._jobs[offer.id] = Job(offer, mark)
        return await self.publish(self.buyer, offer.event, what)

    def has_claimed(self) -> bool:
        return bool(self.stored(Claim, self.job.offer.id))

    async def claimed(self, task: str = _TASK) -> None:
        """Offers a job, and waits for the claim."""
        await self.offer(task)
        await self.expect("a claim", self.has_claimed)

    async def probe(self, requirement: str | None = None) -> None:
        """Shows that the program is alive and has read on, by a later offer that it must claim."""
        await self.offer(what="a later offer, as a probe")
        await self.expect("a claim on the later offer", self.has_claimed, requirement)

    async def probe_if_it_has_room(self) -> None:
        """As `probe`, where the program may have one slot and may still be holding it."""
        await self.offer(what="a later offer, as a probe")
        await self.comes(self.has_claimed)

    async def expect_resend(self, event: Event, name: str) -> None:
        """The program should send a lost event again. If it does not, the first copy arrives."""
        if not await self.comes(lambda: event.id in self.relay.stored, self.settings.timeout):
            self.warn("SEL-2", f"the lost {name} to be sent again", "it was not")
            await self.store_silently(event)

    # The buyer's choice

    def award_of(self, claim: Claim, by: Party | None = None, later: int = 0) -> Award:
        party = by or self.buyer
        draft = replace(drafts.award(self.job.offer, claim), buyer=party.pubkey)
        return party.answer(self.job.offer, draft, later)

    async def award(self, may_run: bool = True) -> Event:
        """The buyer awards the program's claim. A further call signs a new award."""
        job = self.job
        self.check()
        award = self.award_of(self.claim, later=len(job.awards))
        job.awards.append(award)
        job.may_run = may_run
        return await self.publish(self.buyer, award.event, "an award of the claim")

    async def void_award(self, claim: Claim) -> Event:
        """A stranger awards the claim."""
        award = self.award_of(claim, by=self.stranger)
        whose = "the claim" if claim == self.claim else "the rival's claim"
        return await self.publish(self.stranger, award.event, f"an award of {whose}")

    async def award_another(self, claim: Claim, seller: str | None = None) -> Event:
        """The buyer awards a rival's claim. `seller` is a wrong key to name as its author."""
        draft = replace(drafts.award(self.job.offer, claim), seller=seller or claim.author)
        award = self.buyer.answer(self.job.offer, draft)
        return await self.publish(self.buyer, award.event, "an award of the rival's claim")

    async def rivals_claim(self) -> Claim:
        rival = self.new_party("rival")
        claim = rival.claim(self.job.offer)
        await self.publish(rival, claim.event, "a claim")
        return claim

    async def accept(self) -> Event:
        accept = self.buyer.answer(self.job.offer, drafts.accept(self.job.offer, self.claim))
        return await self.publish(self.buyer, accept.event, "an accept")

    # The work

    async def expect_run(self) -> None:
        await self.expect("a run of the worker, with the task as its input", self._has_run)

    def _has_run(self) -> bool:
        return self.life in self.job.run_lives

    def make_worker_fail(self) -> None:
        self.worker.make_fail()
        self._is_worker_failing = True

    async def expect_failure(self) -> None:
        def failures() -> list[Feedback]:
            feedback = self.stored(Feedback, self.job.offer.id)
            return [message for message in feedback if feedback_class(message) == "failure"]

        await self.expect("a feedback that reports the failure", failures, "SEL-6")

    async def expect_result(self) -> Path:
        """Waits for the result, checks its commit, and returns the folder with its files."""
        await self.expect("a result", lambda: self.stored(Result, self.job.offer.id))
        return await self.require_delivery()

    async def delivered(self) -> None:
        """Awards the claim, and waits for a sound delivery."""
        await self.award()
        await self.expect_result()

    async def require_delivery(self) -> Path:
        offer = self.job.offer
        [result] = self.sent(Result, offer.id)
        # No other address that an event names is contacted.
        if not result.repo or not result.repo.startswith(self.market.remote.removesuffix(".git")):
            raise Failed(self.duty, "a delivery at MOBEE_REMOTE", quote(result.repo))
        expected = "the result's commit at the tip of its branch, before the result is sent"
        try:
            tip, parents, folder = await self.buyer.fetch(result)
        except Stop as error:
            raise Failed("DEL-4", expected, str(error)) from None
        if tip != result.commit:
            raise Failed("DEL-4", expected, f"the tip is {tip}")
        if parents:
            raise Failed("DEL-4", "a commit with no parent", f"the parent {parents[0]}")
        path = delivery_files.layout(self.profile, "sentinel").path
        sentinel = _bytes_of(folder / path)
        if not delivery_files.sentinel_fits(self.profile, sentinel, offer.id, hash_of(offer)):
            actual = quote(sentinel.decode(errors="replace")) if sentinel else "no such file"
            raise Failed("DEL-1", f"this job's sentinel in {path}", actual)
        if offer.task.encode() not in _bytes_of(folder / ANSWER):
            expected = f"the worker's {ANSWER} in the commit, with the whole task in it"
            raise Failed(self.duty, expected, quote(_bytes_of(folder / ANSWER).decode("latin-1")))
        return folder

    def require_whole_sentinel(self, folder: Path) -> None:
        """A buyer reads only the first line of a sentinel, and a seller must write them all."""
        path = folder / delivery_files.layout(self.profile, "sentinel").path
        files = [file for file in folder.rglob("*") if file.is_file() and file != path]
        size = sum(file.stat().st_size for file in files)
        job_hash = hash_of(self.job.offer)
        whole = delivery_files.sentinel(self.profile, job_hash, "from-scratch", len(files), size)
        if path.read_bytes() != whole:
            actual = quote(path.read_text(errors="replace"), 300)
            raise Failed("DEL-1", f"the sentinel {quote(whole.decode(), 300)}", actual)

    # The payment

    async def payment(self, amount: int = PRICE, locked_to: Party | None = None) -> Payment:
        owner = locked_to or self.own
        return await self.buyer.payment(self.job.offer.id, amount, owner.pubkey)

    async def send(
        self, payment: Payment, what: str = "the payment", by: Party | None = None, age: int = 0
    ) -> Event:
        party = by or self.buyer
        text = encode_payment(payment, profile=self.profile)
        wrap = giftwrap.wrap(text, party.key, self.own.pubkey, backdate=age)
        return await self.publish(party, wrap, what)

    async def send_bad(self, payment: Payment, flaw: str, by: Party | None = None) -> None:
        """Sends a payment that must not be redeemed. `flaw` ends the words "a payment"."""
        self._bad_payments.append((payment, flaw))
        await self.let_it_read(await self.send(payment, f"a payment {flaw}", by))

    async def pay(self, age: int = 0) -> Payment:
        """The buyer accepts, pays, and publishes its receipt."""
        offer = self.job.offer
        await self.accept()
        payment = await self.payment()
        await self.send(payment, age=age)
        bind = Bind(self.claim, self.sent(Result, offer.id)[0])
        draft = drafts.receipt(offer, bind, self.mint.url, self.buyer.key.secret)
        receipt = self.buyer.answer(offer, draft)
        await self.publish(self.buyer, receipt.event, "a receipt")
        return payment

    def _is_redeemed(self, payment: Payment) -> Callable[[], bool]:
        return lambda: all(proof.secret in self.mint.spent for proof in payment.proofs)

    async def expect_redeemed(self, payment: Payment, requirement: str | None = None) -> None:
        await self.expect("a swap of the payment", self._is_redeemed(payment), requirement)

    async def paid(self) -> Payment:
        """Pays, and waits until the program has redeemed that."""
        payment = await self.pay()
        await self.expect_redeemed(payment, "PAY-7" if self._bad_payments else None)
        return payment

    async def pay_and_hold_swap(self) -> HeldSwap:
        self.hold_next_swap()
        await self.pay()
        return (await self.expect("a swap of the payment", lambda: self.mint.held))[0]

    async def expect_found_by_query(self, payment: Payment) -> None:
        """For a payment that only a query can find. Nothing says how often a seller must ask."""
        sent_at = time.monotonic()
        if not await self.comes(self._is_redeemed(payment), self.settings.timeout):
            asked = [r for r in self.relay.requests if r.takes_kind(self.kind("payment"))]
            if sum(request.at > sent_at for request in asked) > 1:
                actual = "it has asked for payments again and again, and has not redeemed this one"
                raise Failed("SEL-10", "a query that reaches two days back", actual)
            waited = f"none in {self.settings.timeout:g} s"
            self.warn("SEL-10", "a query for payments from time to time", waited)
            await self.restart()
        await self.expect_redeemed(payment, "SEL-10")


def _bytes_of(path: Path) -> bytes:
    return path.read_bytes() if path.is_file() else b""
