"""A small Cashu wallet. Funding, paying, redeeming and renewing are each one swap (`swaps.py`).

Each happens once for its subject, so a call that was cut short can always be made again.
"""

import dataclasses
import time
from collections.abc import Callable, Iterator
from contextlib import AbstractContextManager
from functools import partial
from hashlib import sha256
from typing import NamedTuple

from mobee_wire import Payment, Proof

from ..._clients.mint import Mint, MintBusy, MintError
from ..._clients.pacing import pauses
from ..._errors import Refused, Stop
from ..._text import quote
from ..home import Home
from . import cashu
from .accounts import Account, account
from .keysets import Keysets
from .store import Swap, SwapKind, WalletStore
from .swaps import Order, StillPending, Swaps

MAX_INPUTS = 500  # Mints refuse a longer request: Nutshell from 1,000 on.
# Each refused payment is kept and asked about again, so one buyer must not add them without end.
_MAX_REFUSED_PAYMENTS = 10
# In seconds: the first and the longest pause before a failed swap is asked about again.
_RETRY_PAUSES = (1, 6 * 3600)
_NEEDED_NUTS = {7: "state checks", 9: "restore", 11: "P2PK locks", 12: "DLEQ proofs"}


class _Retry(NamedTuple):
    due: float  # On the monotonic clock.
    pauses: Iterator[float]


def check_mint(url: str) -> None:
    supported = Mint(url).supported()
    lacking = [
        f"{feature} (NUT-{number:02})"
        for number, feature in _NEEDED_NUTS.items()
        if str(number) not in supported
    ]
    if lacking:
        raise Stop(f"the mint {url} lacks {', '.join(lacking)}: use another")


class Wallet:
    def __init__(self, home: Home) -> None:
        self._home = home
        self._store = WalletStore(home.database)
        self._swaps = Swaps(home.database)
        self._retries: dict[int, _Retry] = {}  # By the id of each failed swap.

    def lock(self, mint: str) -> AbstractContextManager[None]:
        """Admits one user of this mint's ecash at a time. A slow mint holds up no other."""
        return self._home.lock(f"wallet-{sha256(mint.encode()).hexdigest()[:16]}")

    # What it holds

    def mints(self) -> list[str]:
        return self._store.mints()

    def proofs(self, mint: str) -> list[Proof]:
        """The proofs that can be spent, as far as the mint has said. The largest comes first."""
        expired = self._store.expired_keysets(mint)
        return [proof for proof in self._store.proofs(mint) if proof.keyset_id not in expired]

    def balance(self, mint: str) -> int:
        return cashu.total(self.proofs(mint))

    def swap(self, kind: SwapKind, subject: str) -> Swap | None:
        return self._store.swap(kind, subject)

    def extra_payments(self, mint: str) -> list[Swap]:
        """The payments that the mint signed for a job that was then paid with other proofs."""
        return [swap for swap in self._store.swaps(mint, "extra") if swap.kind == "pay"]

    def has_open_swaps(self, mint: str) -> bool:
        """Whether any swap was interrupted, or has failed and could still have been signed."""
        failed = self._swaps.without_overtaken(self._store.swaps(mint, "failed"))
        return bool(failed or self._store.swaps(mint, "planned"))

    def accounts(self) -> list[Account]:
        accounts = []
        with self._home.database.transaction():
            for mint in self.mints():
                swaps = self._store.swaps(mint, "planned", "done", "extra")
                balance = self.balance(mint)
                expired = cashu.total(self._store.proofs(mint)) - balance
                invoiced = sum(self._store.quotes(mint).values())
                if swaps or invoiced:
                    accounts.append(account(mint, swaps, balance, expired, invoiced))
        return accounts

    def fee_allowance(self, mint: str) -> int:
        """The most that a later payment costs in fees.

        A payment swaps all the proofs for one for each set bit, so their number cannot grow past
        what it is now, or past the length of the balance in bits.
        """
        keysets = self.review(mint)
        proofs = self.proofs(mint)
        highest_rate = max([keysets.active.fee_ppk, *keysets.rates(proofs)])
        most_inputs = max(len(proofs), cashu.total(proofs).bit_length())
        return cashu.fee([highest_rate] * most_inputs)

    def review(self, mint: str) -> Keysets:
        """The mint's keysets. It notes which of the wallet's ecash has expired (PAY-14)."""
        keysets = Keysets(mint)
        held = {proof.keyset_id for proof in self._store.proofs(mint)}
        expired = set(filter(keysets.is_expired, held))
        if expired != self._store.expired_keysets(mint):
            self._store.set_expired_keysets(mint, expired)
        return keysets

    # Its swaps

    def issue(self, mint: str, quote_id: str, amount: int) -> Swap:
        """Turns a paid invoice into ecash."""

        def plan(keysets: Keysets) -> Swap:
            return self._swaps.plan(Order("fund", quote_id, amount, []), keysets)

        return self._carry_out("fund", quote_id, mint, plan)

    def pay(
        self,
        job_id: str,
        mint: str,
        amount: int,
        seller: str,
        budget: int,
        approve_cost: Callable[[int], None],
    ) -> tuple[Payment, int]:
        """The job's one payment, locked to the seller (PAY-5), and its fee.

        The inputs are chosen to keep the cost within `budget`. `approve_cost` is given the real
        cost before anything is spent, and raises to forbid it.
        """

        def plan(keysets: Keysets) -> Swap:
            self.review(mint)
            inputs = _choose_inputs(self._inputs_for(job_id, mint), keysets, amount, budget)
            cost = amount + keysets.fee(inputs)
            spendable = cashu.total(inputs)
            if spendable < cost:
                raise Stop(f"one swap at {mint} can spend {spendable} sat, not {cost}")
            keysets.require_keys(amount)  # It may ask the mint, which no transaction waits for.
            with self._home.database.transaction():
                approve_cost(cost)
                return self._swaps.plan(Order("pay", job_id, amount, inputs, seller), keysets)

        swap = self._carry_out("pay", job_id, mint, plan)
        return Payment(offer_id=job_id, mint=swap.mint, proofs=swap.locked), swap.fee

    def _inputs_for(self, job_id: str, mint: str) -> list[Proof]:
        """The proofs that a payment may use, in the order in which it takes them.

        First come the inputs of the job's failed payments. The mint can then sign the new payment
        or an old one, and never both (PAY-10).
        """
        failed = self._failed_tries("pay", job_id, mint)

        def uses(proof: Proof) -> int:
            return sum(proof.secret in swap.consumes for swap in failed)

        return sorted(self.proofs(mint), key=uses, reverse=True)[:MAX_INPUTS]

    def redeem(self, payment: Payment) -> Swap:
        """Swaps a payment for this wallet's own proofs (PAY-8). Raises `Refused` for no money."""
        job_id = payment.offer_id

        def plan(keysets: Keysets) -> Swap:
            inputs = [self._unlocked(proof, keysets) for proof in payment.proofs]
            keysets.check(inputs)
            amount = cashu.total(inputs)
            if amount <= keysets.fee(inputs):
                raise Refused(f"the mint's fee takes all {amount} sat")
            refused = {frozenset(swap.consumes) for swap in self._store.tries("redeem", job_id)}
            refused.discard(frozenset(proof.secret for proof in inputs))
            if len(refused) >= _MAX_REFUSED_PAYMENTS:
                raise Refused(f"the mint has refused {len(refused)} payments for this job already")
            return self._swaps.plan(Order("redeem", job_id, amount, inputs), keysets)

        return self._carry_out("redeem", job_id, payment.mint, plan)

    def _unlocked(self, proof: Proof, keysets: Keysets) -> Proof:
        witness = cashu.witness(proof.secret, self._home.key) or proof.witness
        # Nutshell's error for this looks like a passing one. After a locktime, the mint must judge.
        owners = cashu.owners(proof.secret)
        if owners and not witness and "locktime" not in proof.secret:
            blinded = ", or is blinded (NUT-28)" if proof.p2pk_e else ""
            raise Refused(f"a proof is locked to another key, {quote(owners[0])}{blinded}")
        keyset_id = keysets.full_id(proof.keyset_id)
        return dataclasses.replace(proof, keyset_id=keyset_id, witness=witness)

    def renew(self, mint: str, promised: int = 0) -> None:
        """Moves ecash out of keysets that are retiring (PAY-14).

        The fee never takes the balance below `promised`.
        """
        with self.lock(mint):
            if not self._store.proofs(mint):
                return
            keysets = self.review(mint)
            proofs = self.proofs(mint)
            inputs = [p for p in proofs if keysets.is_retiring(p.keyset_id)][:MAX_INPUTS]
            fee = keysets.fee(inputs)
            amount = cashu.total(inputs)
            if amount <= fee or (fee and cashu.total(proofs) - fee < promised):
                return
            subject = inputs[0].signature
            order = Order("renew", subject, amount, inputs)
            self._swaps.finish(self._swaps.plan(order, keysets))

    def _carry_out(
        self, kind: SwapKind, subject: str, mint: str, plan: Callable[[Keysets], Swap]
    ) -> Swap:
        """The subject's swap, done. `plan` makes one if the subject has none."""
        with self.lock(mint):
            if self.swap(kind, subject) is None:
                self._swaps.restore(self._failed_tries(kind, subject, mint))
            swap = self.swap(kind, subject) or plan(Keysets(mint))
            try:
                return self._swaps.finish(swap)
            except MintError:
                if not self._is_outdated(swap):
                    raise
            return self._swaps.finish(plan(Keysets(mint)))

    def _failed_tries(self, kind: SwapKind, subject: str, mint: str) -> list[Swap]:
        return [swap for swap in self._store.tries(kind, subject) if swap.mint == mint]

    def _is_outdated(self, swap: Swap) -> bool:
        """Whether the mint's keysets, or a late swap of this wallet's, explain a refusal."""
        keysets = Keysets(swap.mint)
        inputs = swap.plan.inputs
        return (
            swap.plan.keyset != keysets.active.id
            or any(keysets.is_expired(proof.keyset_id) for proof in inputs)
            or swap.fee != keysets.fee(inputs)
            or (swap.kind == "pay" and not self._swaps.without_overtaken([swap]))
        )

    # Recovery

    def resume(self, kind: SwapKind, subject: str) -> Swap:
        """Finishes a swap that is planned. One that is done is returned as it is."""
        tries = self._store.tries(kind, subject)
        mint = (self.swap(kind, subject) or tries[-1]).mint
        with self.lock(mint):
            swap = self.swap(kind, subject)
            if swap is None:  # Another process has just been refused.
                raise MintBusy(f"the mint {mint} has not signed the swap yet")
            return self._swaps.finish(swap)

    def recover(self, mint: str) -> None:
        """Takes in what interrupted and failed swaps have come to.

        It makes no request if there are none. One `Wallet` asks less and less often about a swap
        that has failed.
        """
        with self.lock(mint):
            due = self._due_failures(mint)
            self._swaps.restore(due)
            tries = [
                partial(self.resume, swap.kind, swap.subject)
                for swap in self._store.swaps(mint, "planned")
            ]
            # The relay may have lost a payment, and then its plan is the only copy.
            tries += [
                partial(self._redeem_again, swap)
                for swap in due
                if swap.kind == "redeem" and not self.swap("redeem", swap.subject)
            ]
            delay = None
            for try_again in tries:
                try:
                    try_again()
                except (MintBusy, StillPending) as error:
                    delay = error  # It concerns one swap, so it holds up no other.
                except Refused:
                    continue  # The swap stays as a failed one.
            if delay:
                raise delay

    def _redeem_again(self, swap: Swap) -> Swap:
        proofs = tuple(swap.plan.inputs)
        return self.redeem(Payment(offer_id=swap.subject, mint=swap.mint, proofs=proofs))

    def _due_failures(self, mint: str) -> list[Swap]:
        """The failed swaps that it is time to ask about, and that the mint could have signed."""
        due = [
            swap
            for swap in self._store.swaps(mint, "failed")
            if swap.id not in self._retries or self._retries[swap.id].due <= time.monotonic()
        ]
        for swap in due:
            self._put_off(swap)
        return self._swaps.without_overtaken(due)

    def _put_off(self, swap: Swap) -> None:
        earlier = self._retries.get(swap.id)
        later_pauses = earlier.pauses if earlier else pauses(*_RETRY_PAUSES)
        self._retries[swap.id] = _Retry(time.monotonic() + next(later_pauses), later_pauses)


def _choose_inputs(proofs: list[Proof], keysets: Keysets, amount: int, budget: int) -> list[Proof]:
    """As many of the first proofs as the budget pays the fee of. If that is too little, all."""
    for size in range(len(proofs), 0, -1):
        cost = amount + keysets.fee(proofs[:size])
        if cost <= min(budget, cashu.total(proofs[:size])):
            return proofs[:size]
    return proofs
