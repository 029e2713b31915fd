"""The seller's loop. Each step asks the relay afresh, so it is also the recovery from a crash."""

import shutil
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from functools import partial
from pathlib import Path
from typing import Self

from mobee_wire import Claim, Feedback, Heartbeat, Message, Offer
from mobee_wire._registry import NAMESPACE_TAG

from .._roles import failpoints
from .._roles.home import Home
from .._roles.keysets import Keysets
from .._roles.market import Clock, Market, decoded, kinds, wall_clock
from .._roles.policy import Policy
from .._roles.wallet import Wallet, check_mint
from .._trade import Job, fold
from .._transport.git import Limits, Repository, program
from .._transport.paging import Filter
from .._transport.relay import Patience
from .._transport.stops import NoAnswer, Stop
from .._wire.creq import PaymentRequest, encode_creq
from .._wire.envelope import compact
from .._wire.profiles import get_profile
from . import decisions, work
from .book import Book, Entry
from .decisions import ENDED, IN_HAND, WORKING, Terms
from .income import Income

HEARTBEAT, POLL, RESEND_FOR = 300, 5, 86400
_EXCUSES = {
    "execution_failed": "the seller could not do the job",
    "delivery_failed": "the seller did the job, and could not deliver it",
    "no_sentinel": "the seller's run left nothing to deliver",
}


@dataclass(frozen=True)
class Settings:
    relay: str
    remote: str
    terms: Terms
    command: work.Command
    policy: Policy = field(default_factory=Policy)
    limits: Limits = field(default_factory=Limits)
    patience: Patience | None = None


def _names_mints(profile: str) -> bool:
    """Whether the profile's heartbeat has a tag for them."""
    [codec] = [each for each in get_profile(profile).codecs if each.cls is Heartbeat]
    return any("accepted_mints" in rule.fields for rule in codec.tags)


class Seller:
    def __init__(
        self,
        home: Home,
        settings: Settings,
        say: Callable[[str], object] = lambda _: None,
        now: Clock = wall_clock,
    ) -> None:
        program()
        settings.policy.remote(settings.remote)
        self._mints = tuple(dict.fromkeys(map(settings.policy.mint, settings.terms.mints)))
        self.settings, self._terms, self._say, self.now = settings, settings.terms, say, now
        self.home = home
        self.pubkey, self.wallet = self.home.pubkey, Wallet(self.home)
        self.market = Market(self.home, settings.relay, now, settings.patience)
        self.book = Book(self.home.store, self.market, now, say)
        self._income = Income(self.home, self.market, self.book, settings.policy, say, now)
        self._beaten: tuple[tuple[bool, int], int] | None = None
        self._passed: set[str] = set()
        self._troubles: set[str] = set()
        self._old_troubles: set[str] = set()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.market.close()

    def run(self, jobs: int | None = None) -> None:
        """Until it is stopped, or until that many more jobs have ended."""
        with self.home.lock("run", busy=f"another seller is running from {self.home.folder}"):
            for mint in self._mints:
                check_mint(mint)
            last = jobs and len(self.book.entries(*ENDED)) + jobs
            news = self._wanted("offer", "award", "accept")
            self._say(f"selling as {self.pubkey}")
            try:
                for _ in self.market.wakeups([news, self._income.wanted], POLL):
                    self.step()
                    if last and len(self.book.entries(*ENDED)) >= last:
                        return
            finally:
                self._beat(leaving=True)

    def step(self) -> None:
        """Does all that can be done now."""
        self._old_troubles, self._troubles = self._troubles, set()
        for entry in self.book.entries(*IN_HAND, "lapsed"):
            self._attempt(self._advance, entry)
        self._attempt(self._answer_offers)
        self._attempt(self._flush)
        for entry in self.book.entries("delivered"):
            self._attempt(self._income.resume, entry)
        self._attempt(self._take_payments)
        self._beat()

    def _take_payments(self) -> None:
        for gift in self._income.gifts():
            self._attempt(self._income.take, gift)

    def _attempt(self, part: Callable[..., object], *arguments: object) -> None:
        """Trouble with one job never holds up another, and is said once while it lasts."""
        try:
            part(*arguments)
        except Stop as error:
            if str(error) not in self._old_troubles | self._troubles:
                self._say(f"will try again: {error}")
            self._troubles.add(str(error))

    def _wanted(self, *names: str) -> Filter:
        profile, buyers = self._terms.profile, self._terms.buyers
        wanted = {
            "kinds": kinds(profile, *names),
            f"#{NAMESPACE_TAG}": [get_profile(profile).namespace],
        }
        return wanted if buyers is None else wanted | {"authors": sorted(buyers)}

    def _job(self, offer: Offer) -> Job:
        """What the buyer and this seller have published. Nobody else's word counts."""
        wanted = kinds(offer.profile, "claim", "award", "result", "accept", "receipt")
        parties = sorted({offer.author, self.pubkey})
        seen = self.market.read({"kinds": wanted, "authors": parties, "#e": [offer.id]})
        return self._folded(offer, *seen)

    def _folded(self, offer: Offer, *seen: Message) -> Job:
        known = [offer, *self.market.stored(offer.id), *seen]
        return fold(offer.id, known, now=self.now(), profile=offer.profile)

    def _answer_offers(self) -> None:
        answer = self.market.relay.query(
            {**self._wanted("offer"), "since": self.now() - decisions.FRESH}
        )
        offers = [each for each in decoded(answer.events) if type(each) is Offer]
        self._passed &= {offer.id for offer in offers}
        for offer in offers:
            new = offer.id not in self._passed and not self.book.entry(offer.id)
            if new and decisions.concerns(offer, self._terms, self.pubkey, self.now()):
                self._attempt(self._answer, offer)
        if answer.doubt:
            raise self.market.no_answer(answer.doubt)

    def _answer(self, offer: Offer) -> None:
        if objection := decisions.objection(offer, self._terms):
            return self._decline(offer, *objection)
        if len(self.book.entries(*IN_HAND)) >= self._terms.slots:
            return None
        job = self._job(offer)
        if job.awarded or job.receipts or any(c.author == self.pubkey for c in job.claims):
            return self._passed.add(offer.id)
        mints = [mint for mint in self._mints if Keysets(mint).is_payable(offer.amount)]
        if not mints:
            return self._decline(offer, "below_rate", "the mint's fee would take the whole price")
        request = PaymentRequest.for_claim(
            offer_id=offer.id, amount=offer.amount, mints=mints, seller=self.pubkey
        )
        claim = Claim(
            offer_id=offer.id, buyer=offer.author, seller=self.pubkey, creq=encode_creq(request)
        )
        return self.book.enter(offer, "claimed", f"for {offer.amount} sat", claim)

    def _decline(self, offer: Offer, code: str, reason: str) -> None:
        # An open seller that answered every stranger's open offer would flood the relay.
        addressed = offer.seller or self._terms.buyers
        self.book.enter(
            offer, "declined", reason, self._feedback(offer, code, reason) if addressed else None
        )

    def _feedback(self, offer: Offer, code: str, text: str) -> Message:
        return Feedback(
            offer_id=offer.id,
            buyer=offer.author,
            seller=self.pubkey,
            reason_code=code,
            content=text,
        )

    def _advance(self, entry: Entry) -> None:
        offer, claim = self.book.offer(entry.id), self.book.claim(entry.id)
        decide = partial(decisions.next_state, entry.state, entry.since, claim=claim)
        try:
            state, why = decide(self._job(offer), now=self.now())
        except NoAnswer:
            # Silence starts no work. But a buyer who floods the query must not keep a slot.
            state, why = decide(self._folded(offer), now=self.now())
            if state == entry.state or state not in ("lapsed", "released", "failed"):
                raise
        try:
            if state == "failed":
                raise work.Failed("delivery_failed" if entry.commit_id else "execution_failed", why)
            if state != entry.state:
                self.book.enter(offer, state, why)
            if state in WORKING:
                if not entry.commit_id:
                    self._execute(offer)
                self._deliver(offer, claim)
        except work.Failed as failure:
            feedback = self._feedback(offer, failure.code, _EXCUSES[failure.code])
            self.book.enter(offer, "failed", str(failure), feedback)
        shutil.rmtree(self._repository(offer), ignore_errors=True)
        self._flush()

    def _repository(self, offer: Offer) -> Path:
        return self.home.folder / "work" / f"{offer.id}.git"

    def _execute(self, offer: Offer) -> None:
        self.book.begin_run(offer)
        log, began, when = (
            self.home.folder / "logs" / f"{offer.id}.log",
            time.monotonic(),
            self.now(),
        )
        log.parent.mkdir(exist_ok=True)
        shutil.rmtree(self._repository(offer), ignore_errors=True)
        repository = Repository.create(self._repository(offer), self.settings.limits)
        with work.scratch_folder(offer, self.pubkey) as scratch:
            left = offer.deadline - when
            failpoints.reached("command.starting")
            files = work.run(self.settings.command, offer, scratch, log, left, self._beat)
            failpoints.reached("command.ended")
            took = round(1000 * (time.monotonic() - began))
            commit = work.snapshot(repository, files, offer, self.pubkey, when)
            self.book.end_run(offer, commit, took)

    def _deliver(self, offer: Offer, claim: Claim) -> None:
        entry, remote, branch = (
            self.book.entry(offer.id),
            self.settings.remote,
            work.branch_of(offer),
        )
        assert entry and entry.commit_id  # noqa: PT018
        failpoints.reached("delivery.committed")
        Repository(self._repository(offer), self.settings.limits).push(
            remote, entry.commit_id, branch
        )
        failpoints.reached("delivery.pushed")
        result = work.result(
            offer, claim, self.home.key, remote, entry.commit_id, entry.wall_time_ms or 0
        )
        self.book.enter(offer, "delivered", f"commit {entry.commit_id}", result)

    def _flush(self) -> None:
        for job_id, purpose in self.book.unsent(self.now() - RESEND_FOR):
            reply = self.market.send(job_id, purpose)
            if reply.outcome == "unknown":
                raise self.market.no_answer(reply.reason)
            if reply.outcome == "refused":
                self.book.note_refusal(job_id, purpose, reply.reason)

    def _beat(self, leaving: bool = False) -> None:
        """When its news changes, and else every five minutes."""
        depth, now = len(self.book.entries(*IN_HAND)), self.now()
        news = not leaving and depth < self._terms.slots, depth
        if self._beaten and self._beaten[0] == news and now < self._beaten[1]:
            return
        profile = self._terms.profile
        mints = self._mints if _names_mints(profile) else ()
        beat = Heartbeat(
            accepting=news[0], queue_depth=depth, rate=self._terms.rate, accepted_mints=mints
        )
        when = self.book.next_heartbeat()
        signed = self.market.signed(beat, profile, when)
        reply = self.market.relay.publish(compact(signed.event))
        self._beaten = news, now + (POLL if reply.outcome == "unknown" else HEARTBEAT)
