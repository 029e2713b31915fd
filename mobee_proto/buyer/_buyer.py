"""A buyer's home and connections, and what each of its steps needs to know of a job."""

import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass, field, replace
from typing import Self, TypeVar

from mobee_wire import Claim, Message, Offer

from .._roles import failpoints
from .._roles.home import Home
from .._roles.keysets import Keysets
from .._roles.market import Clock, Market, decoded, kinds, wall_clock
from .._roles.policy import Policy
from .._roles.wallet import Wallet
from .._trade import Job, fold
from .._trade.folding import job_of
from .._transport.git import Limits
from .._transport.mint import MintRefused
from .._transport.relay import Answer, Patience
from .._transport.stops import NotYet, Refused, Stop
from .._wire.findings import InvalidEvent, printable
from .._wire.profiles import get_profile
from . import _decisions as decisions
from ._ledger import Ledger

_T = TypeVar("_T")
# An award or an accept has one kind in every profile that can be written.
_ANY = get_profile(None).name


@dataclass(frozen=True)
class Settings:
    relay: str | None = None
    mint: str | None = None
    cap: int | None = None
    policy: Policy = field(default_factory=Policy)
    limits: Limits = field(default_factory=Limits)
    patience: Patience | None = None


class Buyer:
    def __init__(
        self,
        home: Home,
        settings: Settings,
        say: Callable[[str], object] = lambda _: None,
        now: Clock = wall_clock,
    ) -> None:
        self.settings, self.say, self.now = settings, say, now
        self.home = home
        self.store, self.pubkey = self.home.store, self.home.pubkey
        self.ledger, self.wallet = Ledger(self.store.path), Wallet(self.home)
        self.market = Market(self.home, settings.relay, now, settings.patience)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.market.close()

    def mint(self, job_id: str | None = None) -> str:
        """Where the job is paid: at the mint of its hold, whatever the setting is by now."""
        url = self.store.value("SELECT mint FROM job_mints WHERE job = ?", job_id)
        if not (url := url or self.settings.mint):
            raise Stop("no mint is named: give --mint, or set MOBEE_MINT")
        return self.settings.policy.paying_mint(url)

    def fund(self, amount: int, wait: float) -> int:
        """Returns the balance."""
        mint, ends = self.mint(), time.monotonic() + wait
        quote = self.wallet.invoice(mint, amount)
        self.say(f"waiting for this Lightning invoice to be paid: {printable(quote.request)}")
        pause = 0.05
        while not self.wallet.take_funds(quote.quote, self.now()):
            if time.monotonic() >= ends:
                raise NotYet("the invoice is not paid yet. Once it is, `buyer ledger` takes it in")
            time.sleep(pause := min(2 * pause, 2))
        if not self.wallet.swaps("fund", quote.quote):
            raise Refused("the invoice expired unpaid")
        return self.wallet.balance(mint)

    def post(
        self, task: str, amount: int, seconds: int, profile: str, seller: str | None = None
    ) -> Offer:
        relay, deadline = self.market.relay, self.now() + seconds
        with self.store.transaction():
            offer = self._new_offer(
                Offer(task=task, amount=amount, deadline=deadline, seller=seller), profile
            )
            self.market.queue(offer)
        reply = self.market.send(offer.id, "offer")
        if reply.outcome == "unknown":
            reply = self.market.send(offer.id, "offer")
        if reply.outcome == "refused":
            raise Refused(f"the relay {relay.url} refused the offer: {reply.reason}")
        if reply.outcome == "unknown":
            raise self.market.no_answer(f"{reply.reason}. Offer {offer.id} may or may not be out")
        return offer

    def _new_offer(self, draft: Offer, profile: str) -> Offer:
        try:
            offer = self.market.signed(draft, profile)
        except InvalidEvent as error:
            raise Stop(f"that is no valid offer. {error}") from None
        # The same terms in the same second would be the same job.
        while self.market.outgoing(offer.id, "offer"):
            offer = self.market.signed(replace(offer, deadline=offer.deadline + 1), profile)
        return offer

    def offer(self, job_id: str) -> Offer:
        """From this home, or else from the relay. It must be this buyer's, and supported."""
        offer = self.market.message(job_id, Offer)
        if offer is None:
            found = [each for each in self.market.read({"ids": [job_id]}) if type(each) is Offer]
            if not found:
                raise Refused(f"this home has no offer {job_id}, and the relay says it has none")
            [offer] = found
        if offer.author != self.pubkey:
            raise Refused(f"job {job_id} is {offer.author}'s, and this buyer is {self.pubkey}")
        if what := decisions.unsupported(offer):
            raise Refused(f"job {job_id} is {what}, which this buyer does not support")
        return offer

    def probe(self, job_id: str) -> Answer:
        """Whether this key has awarded the job. An accept is no answer to that."""
        wanted = {"kinds": kinds(_ANY, "award"), "authors": [self.pubkey], "#e": [job_id]}
        return self.market.relay.query(wanted)

    def job(self, offer: Offer, *more: Message) -> Job:
        """As this home knows it."""
        known = [offer, *self.market.stored(offer.id), *more]
        return fold(offer.id, known, now=self.now(), profile=offer.profile)

    def refresh(self, offer: Offer) -> Job:
        """Learns what this key and the chosen sellers have published, or raises `NoAnswer`."""
        probe = self.probe(offer.id)
        failpoints.reached("probe.answered")
        if awards := decoded(probe.events):
            self.market.remember(offer, *awards)
        if len(awards) < len(probe.events):
            raise Refused(f"the relay holds a malformed award of this key's for job {offer.id}")
        if probe.doubt:
            raise self.market.no_answer(probe.doubt)
        rest = kinds(offer.profile, "claim", "result", "feedback", "accept", "receipt")
        # Once no result can be paid, a seller must not keep the hold by flooding this query.
        over = self.now() > offer.deadline + decisions.GRACE
        parties = sorted({self.pubkey, *(() if over else self.job(offer).sellers)})
        seen = self.market.read({"kinds": rest, "authors": parties, "#e": [offer.id]})
        if own := [each for each in seen if job_of(each) == offer.id]:
            self.market.remember(offer, *own)
        return self.job(offer)

    def responses(self, offer: Offer) -> tuple[Job, str | None]:
        """The job with everyone's claims and feedback, and why there may be more."""
        wanted = {"kinds": kinds(offer.profile, "claim", "feedback"), "#e": [offer.id]}
        answer = self.market.relay.query(wanted)
        return self.job(offer, *decoded(answer.events)), answer.doubt

    def mint_for(self, offer: Offer, claim: Claim) -> str:
        """Raises `Refused` for a claim that cannot be paid."""
        mint = self.mint(offer.id)
        if reason := decisions.unfit(offer, claim, mint):
            raise Refused(f"claim {claim.id} cannot be paid: {reason}")
        return mint

    @contextmanager
    def holding(self, offer: Offer, claim: Claim) -> Iterator[None]:
        """Holds the price and the fees, in one transaction with the block.

        No payment is under way meanwhile, as one has its change out of the wallet.
        """
        mint = self.mint_for(offer, claim)
        if not Keysets(mint).is_payable(offer.amount):
            raise Refused(f"the fee at {mint} would take all of {offer.amount} sat: offer more")
        with self.home.lock("wallet"):
            self.finish_payments(mint)
            cost = offer.amount + self.wallet.fee_allowance(mint)
            with self.store.transaction():
                state, held = self.held(offer.id)
                if state != "reserved" or held < offer.amount:
                    self.cover(offer.id, mint, cost)
                failpoints.reached("hold.taken")
                self.store.rows("INSERT OR IGNORE INTO job_mints VALUES (?, ?)", offer.id, mint)
                yield

    def cover(self, job_id: str, mint: str, cost: int) -> None:
        self.ledger._raise_to(job_id, cost, lambda: self.wallet.balance(mint), self.settings.cap)

    def finish_payments(self, mint: str) -> None:
        """Takes in the change of each payment that was interrupted, and counts it. Sends none."""
        query = """SELECT job FROM holds JOIN swaps ON job = subject AND kind = 'pay'
            WHERE holds.state = 'reserved' AND swaps.state != 'failed' AND mint = ?"""
        with self.home.lock("wallet"):
            for job_id in self.store.column(query, mint):
                self.settings.policy.paying_mint(mint)
                with suppress(MintRefused):
                    swap = self.wallet.resume("pay", job_id)
                    self.ledger.mark_paid(job_id, swap.amount + swap.fee)

    def held(self, job_id: str) -> tuple[str | None, int]:
        return self.ledger._hold(job_id)

    def refused_results(self, job_id: str) -> dict[str, str]:
        return dict(self.store.rows("SELECT result, reason FROM refusals WHERE job = ?", job_id))

    def settled_elsewhere(self, job: Job) -> bool:
        """Whether this key has accepted or paid from another home, or one that was lost."""
        own = {out.id for p in ("accept", "receipt") if (out := self.market.outgoing(job.id, p))}
        return any(each.id not in own for each in (*job.accepts, *job.receipts))

    def waiting(self, job_id: str, seconds: float, step: Callable[[], _T]) -> _T:
        """Tries a step again on news of the job, for as long as it is only not yet possible."""
        if not seconds:
            return step()
        ends, said = time.monotonic() + seconds, None
        for _ in self.market.wakeups([{"#e": [job_id]}], min(seconds, 2)):
            try:
                return step()
            except NotYet as error:
                if time.monotonic() >= ends:
                    raise
                if str(error) != said:
                    self.say(f"waiting: {error}")
                said = str(error)
        raise AssertionError("wakeups never end")
