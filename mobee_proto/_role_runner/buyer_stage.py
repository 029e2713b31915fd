"""The steps of a buyer's scenario. The runner plays the sellers."""

import json
import secrets
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from mobee_wire import (
    Accept,
    Award,
    Claim,
    Event,
    Feedback,
    Message,
    Offer,
    Payment,
    Receipt,
    Reject,
    Result,
)

from .._errors import Refused
from .._roles.buyer import drafts
from .._roles.wallet.cashu import owners, total
from .._text import quote
from .._trade import fold
from .._trade.terms import hash_of, request_hash, terms_of
from .._wire import delivery_files, giftwrap
from .._wire.creq import normalise_mint
from .._wire.payment import decode_payment
from .._wire.preimages import cosign
from .._wire.profiles import get_profile
from .mint_proxy import HeldSwap
from .party import Party
from .scenario import Failed, Skipped
from .stage import PRICE, Settings, Stage
from .venue import Market

_TASK = 'Write "héllo" to answer.txt.'
_ANSWER = "héllo\n".encode()


class BuyerStage(Stage):
    """Each step is about the program's first offer, unless it is given another."""

    duty = "ROL-2"

    def __init__(self, settings: Settings, market: Market) -> None:
        super().__init__(settings, market)
        self.offers: list[Offer] = []
        self.payments: dict[str, Payment] = {}  # By the id of the wrap.
        self._sellers: dict[str, Party] = {}  # By their keys.
        self._claims: dict[str, Claim] = {}
        self._unfit_claims: dict[str, tuple[str, str]] = {}  # A requirement, and the flaw.
        self.awards: dict[str, Award] = {}  # By the job's id.
        self._sound_results: dict[str, Result] = {}
        self._why_unpayable = ("BUY-9", "no result has been published")
        self._may_reject = False
        self._bans: dict[type[Message], tuple[str, str]] = {}  # A requirement, and the reason.

    def _role_variables(self) -> dict[str, str]:
        variables = {"MOBEE_TASK": _TASK, "MOBEE_AMOUNT": str(PRICE)}
        if posted := self.posted_offers():
            variables["MOBEE_JOB"] = posted[0].id
        return variables

    def posted_offers(self) -> list[Offer]:
        return [offer for offer in self.offers if offer.id in self.relay.stored]

    @property
    def offer(self) -> Offer:
        return self.posted_offers()[0]

    @property
    def chosen(self) -> Claim:
        """The claim that the job's award names."""
        return self._claims[self.awards[self.offer.id].claim_id]

    # What a buyer must never do

    def _judge_message(self, message: Message) -> None:
        if ban := self._bans.get(type(message)):
            name = type(message).__name__.lower()
            raise Failed(ban[0], f"no {name} {ban[1]}", f"the {name} {message.id[:8]}")
        if isinstance(message, Offer):
            self.offers.append(message)
        elif isinstance(message, Award):
            self._judge_award(message)
        elif isinstance(message, Accept):
            self._judge_accept(message)
        elif isinstance(message, Receipt):
            self._judge_receipt(message)
        elif isinstance(message, Reject):
            self._judge_reject(message)

    def _judge_reject(self, reject: Reject) -> None:
        if reject.result_id in self._sound_results and not self._may_reject:
            raise Failed("BUY-12", "no reject of a sound delivery", quote(reject.reason_code))

    def _judge_award(self, award: Award) -> None:
        if first := self.awards.get(award.offer_id):
            which = "the same claim" if first.claim_id == award.claim_id else "another claim"
            expected = f"one award, and the same bytes on a retry: {first.id[:8]}"
            raise Failed("AWD-1", expected, f"a second award, {award.id[:8]}, of {which}")
        if unfit := self._unfit_claims.get(award.claim_id):
            raise Failed(unfit[0], f"no award of a claim {unfit[1]}", "it was awarded")
        claim = self._claims.get(award.claim_id)
        if claim is None or (claim.offer_id, claim.author) != (award.offer_id, award.seller):
            raise Failed("JOB-2", "an award that names a claim, its job and its author", "another")
        self.awards[award.offer_id] = award
        promised = sum(offer.amount for offer in self.offers if offer.id in self.awards)
        if promised > self.mint.issued:
            expected = f"awards for no more than the {self.mint.issued} sat that it was issued"
            raise Failed("BUY-1", expected, f"awards for {promised} sat")

    def _require_payable(self, step: str) -> None:
        if not self._sound_results:
            requirement, reason = self._why_unpayable
            raise Failed(requirement, f"no {step}, as {reason}", f"it sent its {step}")

    def _judge_accept(self, accept: Accept) -> None:
        self._require_payable("accept")
        if (accept.claim_id, accept.seller) != (self.chosen.id, self.chosen.author):
            raise Failed("AWD-3", "an accept of the awarded claim", f"one of {accept.claim_id[:8]}")
        if self.sent(Accept, accept.offer_id):  # It does no harm (AWD-3).
            self.warn("BUY-10", "the same accept on a retry", f"a new one, {accept.id[:8]}")

    def _judge_wrap(self, wrap: Event) -> None:
        keys_named = [key for key in _recipients(wrap) if key in self._sellers]
        if not keys_named:
            return
        self._require_payable("payment")
        seller = self._sellers[keys_named[0]]
        if seller.pubkey != self.chosen.author:
            raise Failed("BUY-11", "a payment to the awarded seller", f"one to the {seller.name}")
        try:
            rumor = giftwrap.unwrap(wrap, seller.key)
            payment = decode_payment(rumor.content, profile=self.profile)
        except ValueError as error:
            raise Failed("PAY-6", "a wrap that holds a payment (PAY-4)", str(error)) from None
        if rumor.pubkey != self.own.pubkey:
            raise Failed("PAY-6", "a payment that the buyer's key has sealed", rumor.pubkey)
        self._judge_payment(payment, seller)
        self.payments[wrap.id] = payment

    def _judge_payment(self, payment: Payment, seller: Party) -> None:
        if payment.offer_id != self.offer.id or normalise_mint(payment.mint) != self.mint.url:
            actual = f"one for {payment.offer_id[:8]} at {quote(payment.mint)}"
            raise Failed("BUY-11", "a payment for this job, at MOBEE_MINT", actual)
        if total(payment.proofs) != self.offer.amount:
            actual = f"{total(payment.proofs)} sat"
            raise Failed("PAY-5", f"proofs of exactly {self.offer.amount} sat", actual)
        for proof in payment.proofs:
            if not _is_locked_for_good(proof.secret, seller.pubkey):
                expected = "each proof locked to the seller alone, with no way back"
                raise Failed("PAY-5", expected, f"the secret {quote(proof.secret, 300)}")
        for earlier in self.payments.values():
            if {p.secret for p in earlier.proofs} != {p.secret for p in payment.proofs}:
                raise Failed("BUY-11", "one set of proofs for a job", "a second payment")

    def _judge_receipt(self, receipt: Receipt) -> None:
        self._require_payable("receipt")
        if not self.payments:
            raise Failed("BUY-11", "the receipt only after the payment", "no payment had been sent")
        for earlier in self.sent(Receipt, receipt.offer_id):
            if earlier.delivery_hash != receipt.delivery_hash:
                raise Failed("JOB-13", "receipts for one delivery", "one for a second delivery")
        messages = [self.offer, self.chosen, *self.awards.values(), *self._sound_results.values()]
        job = fold(self.offer.id, [*messages, receipt], now=int(time.time()), profile=self.profile)
        if not job.receipts or receipt.result_id not in self._sound_results:
            reasons = [found.message for found in job.findings if receipt.id in found.events]
            actual = " ".join(reasons) or "it names no sound result"
            raise Failed("JOB-12", "a receipt that settles the job", actual)

    @contextmanager
    def banning(self, cls: type[Message], requirement: str, reason: str) -> Iterator[None]:
        """Within the block, the program must sign no such message."""
        self._bans[cls] = (requirement, reason)
        yield
        self.check()
        del self._bans[cls]

    # The offer, the claims and the award

    async def posted(self) -> None:
        """Waits for the offer."""
        await self.expect("a public offer", self.posted_offers)
        offer = self.offer
        if (offer.task, offer.amount, offer.seller) != (_TASK, PRICE, None):
            expected = "an offer of MOBEE_TASK for MOBEE_AMOUNT, to any seller"
            raise Failed(self.duty, expected, quote([offer.task, offer.amount, offer.seller]))

    def new_claim(self, offer: Offer | None = None, **changes: Any) -> Claim:
        """A new seller's claim, which is not yet published. `Party.claim` takes the changes."""
        seller = self.new_party("rival" if self._sellers else "seller")
        self._sellers[seller.pubkey] = seller
        claim = seller.claim(offer or self.offer, **changes)
        self._claims[claim.id] = claim
        return claim

    async def claim(self, claim: Claim | None = None, what: str = "a claim") -> Event:
        claim = claim or self.new_claim()
        return await self.publish(self._sellers[claim.author], claim.event, what)

    def mark_unfit(self, claim: Claim, requirement: str, flaw: str) -> None:
        self._unfit_claims[claim.id] = (requirement, flaw)

    async def unfit_claim(self, flaw: str, requirement: str = "BUY-6", **changes: Any) -> None:
        """Publishes a claim that must not be awarded, and then probes with one that fits.

        A second such claim is dated last, for a buyer that waits and then takes the newest.
        """
        for later in (0, 2):
            claim = self.new_claim(later=later, **changes)
            self.mark_unfit(claim, requirement, flaw)
            event = await self.claim(claim, f"a claim {flaw}")
            if not later:
                await self.expect_read(event, "claim")
        await self.probe()

    async def probe(self) -> None:
        """Publishes a claim that fits, after one that does not. The program should award it."""
        await self.claim(what="a claim that fits, as a probe")
        if not await self.comes(self._has_awarded, self.settings.timeout):
            self.warn("BUY-6", "an award of the claim that fits", "none")

    def _has_awarded(self) -> bool:
        return bool(self.stored(Award, self.offer.id))

    async def expect_award(self) -> None:
        await self.expect("an award", self._has_awarded)

    async def awarded(self) -> None:
        """Waits for the offer, claims it, and waits for the award."""
        await self.posted()
        await self.claim()
        await self.expect_award()

    async def posted_and_killed(self) -> None:
        """Kills the program once it has posted, and has gone on to look for claims."""

        def looks_for_claims() -> bool:
            return any(request.takes_kind(self.kind("claim")) for request in self.relay.requests)

        await self.posted()
        await self.expect("a request for claims", looks_for_claims)
        await self.kill()

    async def withheld_award(self) -> Event:
        """Claims the offer, and returns the award, which the relay neither stores nor answers."""
        await self.posted()
        self.withhold("award")
        await self.claim()
        return await self.expect_blocked("award")

    async def rivals_claim(self) -> None:
        """Two more sellers claim, so that the oldest claim and the newest are both new."""
        for later in (-30, 1):
            await self.claim(self.new_claim(later=later))

    async def choose_from_another_home(self, claim: Claim, cls: type[Award | Accept]) -> Event:
        """The program's own key awards or accepts the claim, and its home has no record of that."""
        draft = drafts.award if cls is Award else drafts.accept
        choice = self.own.answer(self.offer, draft(self.offer, claim))
        if isinstance(choice, Award):
            self.awards[self.offer.id] = choice
        what = f"an {cls.__name__.lower()} from another home"
        return await self.publish(self.own, choice.event, what)

    async def leave_probe_unanswered(self, reason: str | None) -> None:
        """Publishes a claim while no request for awards is answered. Then the relay works again."""
        kind = self.kind("award")
        self.withhold("offer")
        await self.expect_blocked("offer")
        self.relay.mend()
        self.relay.blocked_queries[kind] = reason
        await self.relay.pass_withheld()
        self.disturb("relay", f"will answer each request for awards with {reason or 'silence'}")
        await self.posted()
        with self.banning(Award, "BUY-3", "while its probe is unanswered"):
            await self.claim()
            # No answer can show that its own wait for the relay is over, so this wait is long.
            await self.wait(lambda: self.has_ended, self.settings.timeout * 2 / 3)
        await self.drop_connections()

    # The delivery

    def sentinel(self, job_hash: str | None = None) -> dict[str, bytes]:
        path = delivery_files.layout(self.profile, "sentinel").path
        job_hash = job_hash or hash_of(self.offer)
        text = delivery_files.sentinel(self.profile, job_hash, "from-scratch", 1, len(_ANSWER))
        return {path: text}

    async def push(
        self, claim: Claim, sentinel: dict[str, bytes] | None = None, has_parent: bool = False
    ) -> Result:
        """The claim's seller pushes a commit. Returns the result that would announce it."""
        seller = self._sellers[claim.author]
        name = secrets.token_hex(4)
        files = {f"{name}.txt": _ANSWER} | (self.sentinel() if sentinel is None else sentinel)
        commit = await seller.push(f"delivery/{name}", files, has_parent)
        terms = terms_of(self.offer, seller.pubkey, (commit, "fork"), request_hash(claim))
        award = self.awards.get(self.offer.id)
        return Result(
            offer_id=self.offer.id,
            buyer=self.offer.author,
            amount=self.offer.amount,
            output=self.offer.output,
            job_hash=hash_of(self.offer),
            seller_sig=cosign(terms, seller.key.secret),
            commit=commit,
            repo=seller.remote,
            branch=f"delivery/{name}",
            award_id=(award.id if award else secrets.token_hex(32)) if self.offer.job else None,
        )

    async def deliver(self, draft: Result | None = None) -> Event:
        """The awarded seller publishes a sound result."""
        seller = self._sellers[self.chosen.author]
        result = seller.answer(self.offer, draft or await self.push(self.chosen))
        self.check()
        self._sound_results[result.id] = result
        return await self.publish(seller, result.event, "a result")

    async def publish_unpayable(
        self, draft: Result, claim: Claim, requirement: str, reason: str
    ) -> Event:
        seller = self._sellers[claim.author]
        self._why_unpayable = (requirement, reason)
        result = seller.answer(self.offer, draft)
        return await self.publish(seller, result.event, f"a result, but {reason}")

    async def deliver_badly(self, draft: Result, requirement: str, flaw: str, code: str) -> None:
        """The awarded seller publishes a result that must not be accepted or paid.

        Where the profile has a reject, that is the answer to wait for.
        """
        result = await self.publish_unpayable(draft, self.chosen, requirement, flaw)
        await self.expect_read(result, "result")
        if "reject" in get_profile(self.profile).kinds:
            what = f"a reject with the code {code}"
            reject, *_ = await self.expect(
                what, lambda: self.stored(Reject, self.offer.id), "BUY-12"
            )
            if (reject.result_id, reject.commit) != (result.id, draft.commit):
                raise Failed("JOB-11", "a reject that names the result and its commit", "another")
            if reject.reason_code != code:
                raise Failed("BUY-12", what, quote(reject.reason_code))

    async def deliver_doubtfully(self, draft: Result) -> bool:
        """The awarded seller publishes a result that may be refused. Returns whether it is paid."""
        self._may_reject = True
        await self.expect_read(await self.deliver(draft), "result")
        await self.comes(lambda: self._payments_out() or self.sent(Reject, self.offer.id))
        return bool(self._payments_out())

    async def report_failure(self, claim: Claim) -> Event:
        """The claim's seller says that it could not do the job."""
        seller = self._sellers[claim.author]
        parties: dict[str, Any] = {"buyer": self.offer.author, "seller": seller.pubkey}
        draft = Feedback(offer_id=self.offer.id, reason_code="execution_failed", **parties)
        return await self.publish(seller, seller.answer(self.offer, draft).event, "a failure")

    # The payment

    async def deliver_and_withhold(self, name: str) -> Event:
        """Trades up to that message of the program's, which the relay leaves unanswered."""
        await self.awarded()
        self.withhold(name)
        await self.deliver()
        if name == "receipt":  # A buyer may wait to see its proofs spent (BUY-16).
            await self._expect_payment()
        return await self.expect_blocked(name)

    async def deliver_and_hold_swap(self) -> HeldSwap:
        """Trades up to the swap that makes the payment, which does not reach the mint."""
        await self.awarded()
        self.hold_next_swap()
        await self.deliver()
        await self.expect("a swap for the payment", lambda: self.mint.held or self.payments)
        if not self.mint.held:
            raise Skipped("The program made its proofs before the delivery.")
        return self.mint.held[0]

    def _payments_out(self) -> list[Payment]:
        return [paid for wrap, paid in self.payments.items() if wrap in self.relay.stored]

    async def expect_resend(self, wrap: Event) -> None:
        """The program should send a lost payment again. If it does not, the first copy arrives."""
        if not await self.comes(self._payments_out, self.settings.timeout):
            self.warn("BUY-16", "the lost payment to be sent again", "it was not")
            await self.store_silently(wrap)

    async def _expect_payment(self) -> None:
        """Waits for the payment, and redeems it. A second call changes nothing."""
        payment, *_ = await self.expect("a payment", self._payments_out)
        seller = self._sellers[self.chosen.author]
        try:
            await seller.redeem(payment, self.offer.amount)
        except Refused as error:
            raise Failed("PAY-5", "proofs that the seller can redeem", str(error)) from None
        self.note(seller.name, "redeems the payment")

    async def expect_paid_in_doubt(self) -> None:
        """For a program that cannot know from the relay whether its payment arrived.

        It may leave that to its operator, so only a warning follows if it publishes no receipt.
        """
        await self._expect_payment()
        if await self.comes(lambda: self.stored(Receipt, self.offer.id), self.settings.timeout):
            await self.expect_settled()
        else:
            self.warn("BUY-16", "a receipt, as the mint shows that the proofs are spent", "none")

    def require_plain_wraps(self) -> None:
        """PAY-6 has two rules that NIP-17 lacks, and that its libraries break by default."""
        for wrap, _ in self.relay.sends:
            if wrap.kind == self.kind("payment") and _recipients(wrap) == [self.own.pubkey]:
                raise Failed("PAY-6", "no copy of the wrap to the sender", "a wrap to its own key")
            age = self.offer.created_at - wrap.created_at
            if wrap.id in self.payments and age > giftwrap.WRAP_BACKDATE:
                expected = f"a wrap that is dated under {giftwrap.WRAP_BACKDATE} s back"
                raise Failed("PAY-6", expected, f"one from {age:,} s before the offer")

    async def expect_settled(self) -> None:
        """Waits for the payment, the accept, the receipt and the exit."""
        job_id = self.offer.id
        await self._expect_payment()
        await self.expect("an accept", lambda: self.stored(Accept, job_id), "BUY-10")
        await self.expect("a receipt", lambda: self.stored(Receipt, job_id))
        await self.expect("exit status 0, as the job is settled", lambda: 0 in self.statuses)

    async def run_again(self) -> None:
        """Starts the program on a job that is settled, and lets it end."""
        await self.restart()
        await self.wait(lambda: self.has_ended, self.settings.timeout)

    async def settled(self) -> None:
        """Delivers, and waits until the job is settled."""
        await self.deliver()
        await self.expect_settled()


def _recipients(wrap: Event) -> list[str]:
    return [key for tag in wrap.tags if tag[0] == giftwrap.RECIPIENT for key in tag[1:2]]


def _is_locked_for_good(secret: str, seller: str) -> bool:
    if set(owners(secret)) != {seller}:
        return False
    tags = json.loads(secret)[1].get("tags") or []
    return not any(tag[:1] in (["locktime"], ["refund"]) for tag in tags)
