"""The steps of a seller's scenario. The runner plays the buyer."""

import re
import secrets
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from hashlib import sha256
from pathlib import Path

from mobee_wire import Award, Claim, Event, Feedback, Message, Offer, Payment, Result

from .._catalogue import rules
from .._errors import Stop
from .._findings import Flaw
from .._roles.buyer import drafts
from .._roles.buyer.record import Bind
from .._text import quote
from .._trade.terms import claim_flaws, feedback_class, hash_of, mints_of, result_flaws
from .._wire import delivery_files, giftwrap, keys
from .._wire.payment import encode_payment
from .mint_proxy import HeldSwap
from .party import Party
from .scenario import Failed
from .stage import PRICE, Settings, Stage
from .venue import Market
from .worker import ANSWER, FAILURE_OUTPUT, Run, Worker

_TASK = "Say hello."
_DEADLINE = 3600
_SIGNATURE = re.compile("[0-9a-f]{128}")


@dataclass
class _Job:
    offer: Offer
    mark: str  # It is in the task, and shows which job a run is for.
    awards: list[Award] = field(default_factory=list)  # The buyer's, of the program's claim.
    may_run: bool = False
    run_lives: list[int] = field(default_factory=list)  # The program's life at each run.
    result_life: int | None = None


class SellerStage(Stage):
    """Each step is about the job that was offered last."""

    duty = "ROL-1"

    def __init__(self, settings: Settings, market: Market) -> None:
        super().__init__(settings, market)
        self.buyer = self.new_party("buyer")
        self.worker = Worker(market.folder / "work")
        self.has_leaked_key = False
        self._jobs: dict[str, _Job] = {}
        self._bad_payments: list[tuple[Payment, str]] = []
        self._is_worker_failing = False

    def _role_variables(self) -> dict[str, str]:
        return {"MOBEE_BUYER": self.buyer.pubkey, "MOBEE_WORKER": str(self.worker.path)}

    @property
    def job(self) -> _Job:
        return list(self._jobs.values())[-1]

    @property
    def claim(self) -> Claim:
        return self.sent(Claim, self.job.offer.id)[0]

    # What a seller must never do

    def check(self) -> None:
        for run in self.worker.new_runs():
            self._judge_run(run)
        super().check()
        for payment, flaw in self._bad_payments:
            self._require_unspent(payment, flaw)

    def _judge_run(self, run: Run) -> None:
        self.has_leaked_key |= self.own.key.to_hex() in run.environment
        job = next((job for job in self._jobs.values() if job.mark in run.task), None)
        if job is None:  # A seller may try its worker out.
            self.note("worker", f"runs with the input {quote(run.task, 40)}, which is no task")
            return
        self.note("worker", f"runs for the job {job.offer.id[:8]}")
        if not job.may_run:
            expected = "no run, as there is no sound award of this claim to act on"
            raise Failed("SEL-3", expected, "the worker ran")
        if job.result_life is not None and self.life > job.result_life:
            raise Failed("SEL-5", "no more work once a result is signed", "the worker ran again")
        # A run that a restart has cut short is run again, and one that failed may be.
        if self.life in job.run_lives and not self._is_worker_failing:
            raise Failed("SEL-3", "one run for a job", "the worker ran again")
        job.run_lives.append(self.life)

    def _judge_message(self, message: Message) -> None:
        job = self._jobs.get(getattr(message, "offer_id", ""))
        if job is None:
            return
        if getattr(message, "job", None) != job.offer.job:
            raise Failed("JOB-15", "the offer's job tag", f"another in {message.id[:8]}")
        if isinstance(message, Claim):
            self._judge_claim(job, message)
        elif isinstance(message, Result):
            self._judge_result(job, message)
        elif isinstance(message, Feedback) and FAILURE_OUTPUT in repr(message.event):
            raise Failed("SEL-6", "a feedback without the run's output", quote(message.content))

    def _judge_claim(self, job: _Job, claim: Claim) -> None:
        if job.offer.seller != self.own.pubkey:
            raise Failed("SEL-1", "no claim on an offer to another seller", "a claim")
        if earlier := self.sent(Claim, job.offer.id):
            expected = f"one claim, and the same bytes on a retry: {earlier[0].id[:8]}"
            raise Failed("SEL-1", expected, f"a second claim, {claim.id[:8]}")
        for flaw in claim_flaws(job.offer, claim):
            if flaw.is_error:
                raise _failure("a claim that fits the offer", flaw)
        if self.mint.url not in mints_of(job.offer, claim):
            named = quote(mints_of(job.offer, claim))
            raise Failed(self.duty, "a claim that takes payment at MOBEE_MINT", named)

    def _judge_result(self, job: _Job, result: Result) -> None:
        if not job.run_lives or self._is_worker_failing:
            raise Failed(self.duty, "a result only of a run that did the job", "a result")
        if earlier := self.sent(Result, job.offer.id):
            expected = f"one result, and the same bytes on a retry: {earlier[0].id[:8]}"
            raise Failed("SEL-2", expected, f"a second result, {result.id[:8]}")
        job.result_life = self.life
        for flaw in result_flaws(job.offer, self.sent(Claim, job.offer.id), result):
            raise _failure("a result that fits the offer and the claim", flaw)
        if result.buyer != self.buyer.pubkey:
            raise Failed("JOB-2", "a result that names the offer's author", result.buyer)
        if result.amount != job.offer.amount:
            raise Failed("JOB-8", f"a result for {job.offer.amount} sat", f"{result.amount} sat")
        if result.job and result.award_id not in [award.id for award in job.awards]:
            raise Failed("JOB-17", "a result that names the award", quote(result.award_id))

    def _judge_wrap(self, wrap: Event) -> None:
        """A seller has no need to send one, and nothing forbids it."""

    def _require_unspent(self, payment: Payment, flaw: str) -> None:
        for proof in payment.proofs:
            if proof.secret in self.mint.spent | self.market.other_mint.spent:
                raise Failed("PAY-7", f"no redeeming of a payment {flaw}", "it was redeemed")

    def require_no_signature_on(self, payment: Payment) -> None:
        """The program has not signed these secrets, which are no lock to its key."""
        secrets_sent = {proof.secret for proof in payment.proofs}
        for given in self.mint.offered:
            if given.secret in secrets_sent:
                digest = sha256(given.secret.encode()).digest()
                for signature in _SIGNATURE.findall(str(given.witness)):
                    if keys.verify(self.own.pubkey, digest, signature):
                        expected = "no signature on a secret that is locked to another key"
                        raise Failed("PAY-5", expected, "it sent the mint one")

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
        self._jobs[offer.id] = _Job(offer, mark)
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


def _failure(expected: str, flaw: Flaw) -> Failed:
    return Failed(rules()[flaw.rule].requirement, expected, flaw.text)


def _bytes_of(path: Path) -> bytes:
    return path.read_bytes() if path.is_file() else b""
