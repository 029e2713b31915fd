"""The steps of a buyer's scenario. The runner plays the sellers."""

import secrets
from typing import Any

from mobee_wire import (
    Accept,
    Award,
    Claim,
    Event,
    Feedback,
    Offer,
    Payment,
    Receipt,
    Reject,
    Result,
)

from .._errors import Refused
from .._roles.buyer import drafts
from .._text import quote
from .._trade.terms import hash_of, request_hash, terms_of
from .._wire import delivery_files, giftwrap
from .._wire.preimages import cosign
from .._wire.profiles import get_profile
from .buyer_judge import TASK, BuyerJudge, recipients
from .mint_proxy import HeldSwap
from .scenario import Failed, Skipped
from .stage import PRICE

_ANSWER = "héllo\n".encode()


class BuyerStage(BuyerJudge):
    """Each step is about the program's first offer, unless it is given another."""

    # The offer, the claims and the award

    async def posted(self) -> None:
        """Waits for the offer."""
        await self.expect("a public offer", self.posted_offers)
        offer = self.offer
        if (offer.task, offer.amount, offer.seller) != (TASK, PRICE, None):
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
            raise Skipped("The program left the probe unanswered, so its silence shows nothing.")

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
            if wrap.kind == self.kind("payment") and recipients(wrap) == [self.own.pubkey]:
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
