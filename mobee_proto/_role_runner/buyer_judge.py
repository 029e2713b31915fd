"""What a buyer must never do. All of it is checked at every tick of every scenario."""

import json
import time
from collections.abc import Iterator
from contextlib import contextmanager

from mobee_wire import (
    Accept,
    Award,
    Claim,
    Event,
    Message,
    Offer,
    Payment,
    Receipt,
    Reject,
    Result,
)

from .._roles.wallet.cashu import owners, total
from .._text import quote
from .._trade import fold
from .._wire import giftwrap
from .._wire.creq import normalise_mint
from .._wire.payment import decode_payment
from .party import Party
from .scenario import Failed
from .stage import PRICE, Settings, Stage
from .venue import Market

TASK = 'Write "héllo" to answer.txt.'


class BuyerJudge(Stage):
    """It knows what the runner has published, and so what the buyer may do."""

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
        variables = {"MOBEE_TASK": TASK, "MOBEE_AMOUNT": str(PRICE)}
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
        keys_named = [key for key in recipients(wrap) if key in self._sellers]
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
            raise Failed("PAY-6", "a wrap with a payment in it (PAY-4)", str(error)) from None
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


def recipients(wrap: Event) -> list[str]:
    return [key for tag in wrap.tags if tag[0] == giftwrap.RECIPIENT for key in tag[1:2]]


def _is_locked_for_good(secret: str, seller: str) -> bool:
    if set(owners(secret)) != {seller}:
        return False
    tags = json.loads(secret)[1].get("tags") or []
    return not any(tag[:1] in (["locktime"], ["refund"]) for tag in tags)
