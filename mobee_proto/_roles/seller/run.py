"""The seller's loop. Each step asks the relay afresh, so it is also the recovery from a crash."""

import shutil
import time
from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import partial
from pathlib import Path
from typing import Self

from mobee_wire import Claim, Event, Feedback, Message, Offer

from ..._clients.git import Limits, Repository, program
from ..._clients.relay import Timeouts
from ..._errors import NoAnswer, Stop
from ..._trade import Job, filters, fold
from ..._wire.creq import PaymentRequest, encode_creq
from ..._wire.matching import Filter
from .. import failpoints
from ..home import Home
from ..market import Clock, Market, wall_clock
from ..outbox import Outbox, SellerPurpose, decoded
from ..policy import Policy
from ..wallet.keysets import Keysets
from ..wallet.store import Swap
from ..wallet.wallet import Wallet, check_mint
from . import steps, work
from .heartbeats import Heartbeats
from .income import Income
from .steps import ENDED, IN_HAND, WORKING, Objection, State, Terms
from .store import Entry, SellerStore

# In seconds: the longest pause between two steps, and how long an event is sent again.
_POLL = 5
_RESEND_FOR = 86400
_PURPOSES: dict[State, SellerPurpose] = {
    "claimed": "claim",
    "delivered": "result",
    "declined": "feedback",
    "failed": "feedback",
}
# What the buyer is told of a failure. It never holds the run's output (SEL-6).
_FAILURE_TEXTS: dict[work.FailureCode, str] = {
    "execution_failed": "the seller could not do the job",
    "delivery_failed": "the seller did the job, and could not deliver it",
    "no_sentinel": "the seller's run left nothing to deliver",
}


@dataclass(frozen=True)
class SellerSettings:
    relay: str
    remote: str
    terms: Terms
    command: work.Command
    policy: Policy = field(default_factory=Policy)
    limits: Limits = field(default_factory=Limits)
    timeouts: Timeouts | None = None


class Seller:
    def __init__(
        self,
        home: Home,
        settings: SellerSettings,
        say: Callable[[str], object] = lambda _: None,
        now: Clock = wall_clock,
    ) -> None:
        program()  # It stops now if there is no git.
        settings.policy.remote(settings.remote)
        distinct_mints = dict.fromkeys(map(settings.policy.mint, settings.terms.mints))
        self._terms = replace(settings.terms, mints=tuple(distinct_mints))
        self._say = say
        self.home = home
        self.pubkey = home.pubkey
        self.settings = settings
        self.now = now
        self.store = SellerStore(home.database)
        self.outbox = Outbox(home.database)
        self.wallet = Wallet(home)
        self.market = Market(home, settings.relay, now, settings.timeouts)
        self._income = Income(home, self.market, self._terms.profile, settings.policy, say, now)
        self._heartbeats = Heartbeats(self.store, self.market, self._terms, now)
        self._passed_over: set[str] = set()  # Offers that are taken, or that this key has claimed.
        self._problems: set[str] = set()
        self._last_steps_problems: set[str] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.market.close()

    def run(self, jobs: int | None = None) -> None:
        """Takes steps until it is stopped, or until that many more jobs have ended."""
        with self.home.lock("run", busy=f"another seller is running from {self.home.folder}"):
            for mint in self._terms.mints:
                check_mint(mint)
            ended_before = len(self.store.entries(*ENDED))
            news = [self._from_buyers("seller-offers"), self._from_buyers("seller-decisions")]
            self._say(f"selling as {self.pubkey}")
            try:
                for _ in self.market.wakeups([*news, self._income.inbox], _POLL):
                    self.step()
                    if jobs and len(self.store.entries(*ENDED)) >= ended_before + jobs:
                        return
            finally:
                self._heartbeats.beat(leaving=True)

    def step(self) -> None:
        """Does all that can be done now."""
        self._last_steps_problems = self._problems
        self._problems = set()
        for entry in self.store.entries(*IN_HAND, "lapsed"):
            self._attempt(partial(self._advance, entry))
        self._attempt(self._answer_offers)
        self._attempt(self._send_pending)
        for entry in self.store.entries("delivered"):
            self._attempt(partial(self._resume_redemption, entry.id))
        self._attempt(self._take_payments)
        self._heartbeats.beat()

    def _attempt(self, part: Callable[[], object]) -> None:
        """A problem with one job never holds up another, and is said once while it lasts."""
        try:
            part()
        except Stop as error:
            if str(error) not in self._last_steps_problems | self._problems:
                self._say(f"will try again: {error}")
            self._problems.add(str(error))

    def _enter(self, offer: Offer, state: State, note: str, draft: Message | None = None) -> None:
        """Stores a job's new state together with the event that announces it (SEL-2)."""
        with self.home.database.transaction():
            self.store.set_state(offer, state, self.now(), note)
            if draft:
                message = self.market.signed(draft, offer.profile)
                self.outbox.queue(offer.id, _PURPOSES[state], message.event)
        failpoints.reached(f"job.{state}")
        headline = f"job {offer.id[:8]} {state}"
        self._say(f"{headline}: {note}" if note else headline)

    def _send_pending(self) -> None:
        for job_id, purpose in self.store.unsent(self.now() - _RESEND_FOR):
            reply = self.market.send(job_id, purpose)
            if reply.outcome == "unknown":
                raise self.market.no_answer(reply.reason)
            if reply.outcome == "refused":
                note = f"the relay refused the {purpose}: {reply.reason}"
                if self.store.set_note(job_id, note):
                    self._say(f"job {job_id[:8]}: {note}")

    # Reading

    def _from_buyers(self, subscription: str) -> Filter:
        wanted = filters.subscription(self._terms.profile, subscription, self.pubkey)
        if self._terms.buyers is None:
            return wanted
        return {**wanted, "authors": sorted(self._terms.buyers)}

    def _read_job(self, offer: Offer) -> Job:
        """The job, as the buyer and this seller have published it. Nobody else's word counts."""
        names = ("claim", "award", "result", "accept", "receipt")
        wanted = filters.about_job(offer.profile, names, offer.id, [offer.author, self.pubkey])
        return self._stored_job(offer, *self.market.read(wanted))

    def _stored_job(self, offer: Offer, *more: Message) -> Job:
        messages = [offer, *self.outbox.messages(offer.id), *more]
        return fold(offer.id, messages, now=self.now(), profile=offer.profile)

    # Claiming

    def _answer_offers(self) -> None:
        wanted = {**self._from_buyers("seller-offers"), "since": self.now() - steps.FRESH}
        answer = self.market.relay.query(wanted)
        offers = [message for message in decoded(answer.events) if type(message) is Offer]
        self._passed_over &= {offer.id for offer in offers}
        for offer in offers:
            is_new = offer.id not in self._passed_over and not self.store.entry(offer.id)
            if is_new and steps.concerns(offer, self._terms, self.pubkey, self.now()):
                self._attempt(partial(self._answer, offer))
        if answer.gap:
            raise self.market.no_answer(answer.gap)

    def _answer(self, offer: Offer) -> None:
        if objection := steps.objection(offer, self._terms):
            self._decline(offer, objection)
            return
        if len(self.store.entries(*IN_HAND)) >= self._terms.slots:
            return
        job = self._read_job(offer)
        has_claimed = any(claim.author == self.pubkey for claim in job.claims)
        if job.awarded or job.receipts or has_claimed:  # SEL-1
            self._passed_over.add(offer.id)
            return
        mints = [mint for mint in self._terms.mints if Keysets(mint).is_payable(offer.amount)]
        if not mints:
            self._decline(
                offer, Objection("below_rate", "the mint's fee would take the whole price")
            )
            return
        request = PaymentRequest.for_claim(
            offer_id=offer.id, amount=offer.amount, mints=mints, seller=self.pubkey
        )
        claim = Claim(
            offer_id=offer.id, buyer=offer.author, seller=self.pubkey, creq=encode_creq(request)
        )
        self._enter(offer, "claimed", f"for {offer.amount} sat", claim)

    def _decline(self, offer: Offer, objection: Objection) -> None:
        feedback = None
        # SEL-7. An open seller that answered every stranger's open offer would flood the relay.
        if offer.seller or self._terms.buyers:
            feedback = self._feedback(offer, objection.code, objection.reason)
        self._enter(offer, "declined", objection.reason, feedback)

    def _feedback(self, offer: Offer, code: str, text: str) -> Feedback:
        return Feedback(
            offer_id=offer.id,
            buyer=offer.author,
            seller=self.pubkey,
            reason_code=code,
            content=text,
        )

    # Working

    def _advance(self, entry: Entry) -> None:
        offer = self.store.offer(entry.id)
        claim = self.store.claim(entry.id)
        state, reason = self._next_state(entry, offer, claim)
        if state == "failed":
            self._fail(offer, "delivery_failed" if entry.commit_id else "execution_failed", reason)
        elif state != entry.state:
            self._enter(offer, state, reason)
        if state in WORKING:
            try:
                if not entry.commit_id:  # SEL-5
                    self._execute(offer)
                self._deliver(offer, claim)
            except work.Failed as failure:
                self._fail(offer, failure.code, str(failure))
        shutil.rmtree(self._repository_path(offer), ignore_errors=True)
        self._send_pending()

    def _next_state(self, entry: Entry, offer: Offer, claim: Claim) -> tuple[State, str]:
        try:
            job = self._read_job(offer)
        except NoAnswer:
            # SEL-4: silence starts no work, but a buyer who floods the query must not keep a slot.
            job = self._stored_job(offer)
            state, reason = steps.next_state(entry.state, entry.since, job, claim, self.now())
            if state != entry.state and state in ("lapsed", "released", "failed"):
                return state, reason
            raise
        return steps.next_state(entry.state, entry.since, job, claim, self.now())

    def _fail(self, offer: Offer, code: work.FailureCode, reason: str) -> None:
        self._enter(offer, "failed", reason, self._feedback(offer, code, _FAILURE_TEXTS[code]))

    def _repository_path(self, offer: Offer) -> Path:
        return self.home.folder / "work" / f"{offer.id}.git"

    def _execute(self, offer: Offer) -> None:
        with self.home.database.transaction():
            self.store.count_run(offer.id)
            self._enter(offer, "executing", "")
        log = self.home.folder / "logs" / f"{offer.id}.log"
        log.parent.mkdir(exist_ok=True)
        stopwatch = time.monotonic()
        started_at = self.now()
        shutil.rmtree(self._repository_path(offer), ignore_errors=True)
        repository = Repository.create(self._repository_path(offer), self.settings.limits)
        with work.scratch_folder(offer, self.pubkey) as scratch:
            time_left = offer.deadline - started_at
            failpoints.reached("command.starting")
            files = work.run(
                self.settings.command, offer, scratch, log, time_left, self._heartbeats.beat
            )
            failpoints.reached("command.ended")
            wall_time_ms = round(1000 * (time.monotonic() - stopwatch))
            commit = work.snapshot(repository, files, offer, self.pubkey, started_at)
            self.store.record_commit(offer.id, commit, wall_time_ms)

    def _deliver(self, offer: Offer, claim: Claim) -> None:
        entry = self.store.entry(offer.id)
        assert entry is not None
        assert entry.commit_id is not None
        remote = self.settings.remote
        repository = Repository(self._repository_path(offer), self.settings.limits)
        failpoints.reached("delivery.committed")
        repository.push(remote, entry.commit_id, work.branch_of(offer))
        failpoints.reached("delivery.pushed")
        result = work.result(
            offer, claim, self.home.key.secret, remote, entry.commit_id, entry.wall_time_ms or 0
        )
        self._enter(offer, "delivered", f"commit {entry.commit_id}", result)

    # Being paid

    def _take_payments(self) -> None:
        for wrap in self._income.wraps():
            self._attempt(partial(self._take_payment, wrap))

    def _take_payment(self, wrap: Event) -> None:
        if swap := self._income.take(wrap):
            self._record_payment(swap)

    def _resume_redemption(self, job_id: str) -> None:
        if swap := self._income.resume(job_id):
            self._record_payment(swap)

    def _record_payment(self, swap: Swap) -> None:
        note = f"{swap.amount} sat, less the mint's fee of {swap.fee}"
        self._enter(self.store.offer(swap.subject), "paid", note)
