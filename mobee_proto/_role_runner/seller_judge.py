"""What a seller must never do. All of it is checked at every tick of every scenario."""

import re
from dataclasses import dataclass, field
from hashlib import sha256

from mobee_wire import Award, Claim, Event, Feedback, Message, Offer, Payment, Result

from .._catalogue import rules
from .._findings import Flaw
from .._text import quote
from .._trade.terms import claim_flaws, mints_of, result_flaws
from .._wire import keys
from .scenario import Failed
from .stage import Settings, Stage
from .venue import Market
from .worker import FAILURE_OUTPUT, Run, Worker

_SIGNATURE = re.compile("[0-9a-f]{128}")


@dataclass
class Job:
    offer: Offer
    mark: str  # It is in the task, and shows which job a run is for.
    awards: list[Award] = field(default_factory=list)  # The buyer's, of the program's claim.
    may_run: bool = False
    run_lives: list[int] = field(default_factory=list)  # The program's life at each run.
    result_life: int | None = None


class SellerJudge(Stage):
    """It knows what the runner has published, and so what the seller may do."""

    duty = "ROL-1"

    def __init__(self, settings: Settings, market: Market) -> None:
        super().__init__(settings, market)
        self.buyer = self.new_party("buyer")
        self.worker = Worker(market.folder / "work")
        self.has_leaked_key = False
        self._jobs: dict[str, Job] = {}
        self._bad_payments: list[tuple[Payment, str]] = []
        self._is_worker_failing = False

    def _role_variables(self) -> dict[str, str]:
        return {"MOBEE_BUYER": self.buyer.pubkey, "MOBEE_WORKER": str(self.worker.path)}

    @property
    def job(self) -> Job:
        return list(self._jobs.values())[-1]

    @property
    def claim(self) -> Claim:
        return self.sent(Claim, self.job.offer.id)[0]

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

    def _judge_claim(self, job: Job, claim: Claim) -> None:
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

    def _judge_result(self, job: Job, result: Result) -> None:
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


def _failure(expected: str, flaw: Flaw) -> Failed:
    return Failed(rules()[flaw.rule].requirement, expected, flaw.text)
