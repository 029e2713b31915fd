"""A small Cashu wallet that loses nothing when a process or an answer is lost (PAY-10).

Funding, paying and redeeming are each one swap, which happens once for its subject. The plan,
with its secrets and blinding factors, is stored before the mint hears of it. Running a stored
plan again is always safe: the mint either signs it, or has signed it and says so (NUT-09).
"""

import dataclasses
import time
from collections.abc import Callable, Sequence
from typing import Any

import msgspec

from mobee_wire import Dleq, Payment, Proof

from ..._clients.mint import Mint, MintRefused, Output, ProofState, Signature
from ..._errors import NoAnswer, Refused, Stop
from ..._text import printable
from ..._wire.creq import UNIT
from ..._wire.keys import new_key
from .. import failpoints
from ..home import Home
from . import cashu
from .accounts import Account, account
from .keysets import Keysets
from .store import Blank, Plan, Swap, SwapKind, WalletStore

MAX_INPUTS = 500  # Mints refuse a longer request: Nutshell from 1,000 on.
_NEEDED_NUTS = {7: "state checks", 9: "restore", 11: "P2PK locks", 12: "DLEQ proofs"}


def check_mint(url: str) -> None:
    supported = Mint(url).supported()
    lacking = [
        f"{feature} (NUT-{number:02})"
        for number, feature in _NEEDED_NUTS.items()
        if str(number) not in supported
    ]
    if lacking:
        raise Stop(f"the mint {url} lacks {', '.join(lacking)}: use another")


def states_of(mint: str, proofs: Sequence[Proof]) -> list[ProofState]:
    if not proofs:
        return []
    return Mint(mint).states([cashu.hash_to_curve(proof.secret.encode()) for proof in proofs])


class Wallet:
    def __init__(self, home: Home) -> None:
        self._home = home
        self._store = WalletStore(home.database)

    def balance(self, mint: str) -> int:
        return self._store.balance(mint)

    def proofs(self, mint: str) -> list[Proof]:
        return self._store.proofs(mint)

    def swap(self, kind: SwapKind, subject: str) -> Swap | None:
        return self._store.swap(kind, subject)

    def open_quotes(self) -> list[tuple[str, str]]:
        return self._store.quotes()

    def accounts(self) -> list[Account]:
        with self._home.database.transaction():
            swaps = self._store.swaps()
            return [
                account(mint, self.balance(mint), [swap for swap in swaps if swap.mint == mint])
                for mint in sorted({swap.mint for swap in swaps})
            ]

    def fee_allowance(self, mint: str) -> int:
        """The most that a later payment costs in fees.

        A payment swaps all the proofs for one for each set bit, so their number cannot grow past
        what it is now, or past the length of the balance in bits.
        """
        proofs = self.proofs(mint)
        keysets = Keysets(mint)
        highest_rate = max([keysets.active.fee_ppk, *keysets.rates(proofs)])
        most_inputs = max(len(proofs), cashu.total(proofs).bit_length())
        return cashu.fee([highest_rate] * most_inputs)

    def buy(
        self,
        mint: str,
        amount: int,
        wait: float,
        show_invoice: Callable[[str], object],
        now: Callable[[], int],
    ) -> bool:
        """Asks the mint for an invoice, and waits for it to be paid. False if `wait` runs out."""
        give_up_at = time.monotonic() + wait
        # The mint is checked first, as nothing can be taken back once the invoice is paid.
        check_mint(mint)
        Keysets(mint).require_keys(amount)
        quote = Mint(mint).new_quote(amount, UNIT)
        self._store.add_quote(quote.quote, mint, amount)
        show_invoice(printable(quote.request))
        pause = 0.1
        while not self.take_funds(quote.quote, now()):
            if time.monotonic() >= give_up_at:
                return False
            time.sleep(pause)
            pause = min(2 * pause, 2)
        if self.swap("fund", quote.quote) is None:
            raise Refused("the invoice expired unpaid")
        return True

    def take_funds(self, quote_id: str, now: int) -> bool:
        """Turns a paid invoice into ecash. False while it is neither paid nor expired."""
        with self._home.lock("wallet"):
            stored = self._store.quote(quote_id)
            if stored is None:
                return True  # Another process has seen to it.
            mint, amount = stored
            quote = Mint(mint).quote(quote_id)
            has_expired = quote.state == "UNPAID" and (quote.expiry or now) < now
            if quote.state in ("PAID", "ISSUED"):
                if self.swap("fund", quote_id) is None:
                    self._plan("fund", quote_id, Keysets(mint), amount, [], _blanks(amount))
                self._finish("fund", quote_id)
            elif not has_expired:
                return False
            self._store.remove_quote(quote_id)
        return True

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
        with self._home.lock("wallet"):
            if self.swap("pay", job_id) is None:
                keysets = Keysets(mint)
                inputs = _choose_inputs(self.proofs(mint)[:MAX_INPUTS], keysets, amount, budget)
                cost = amount + keysets.fee(inputs)
                spendable = cashu.total(inputs)
                if spendable < cost:
                    raise Stop(f"one swap at {mint} can spend {spendable} sat, not {cost}")
                with self._home.database.transaction():
                    approve_cost(cost)
                    blanks = _blanks(amount, seller) + _blanks(spendable - cost)
                    self._plan("pay", job_id, keysets, amount, inputs, blanks)
            swap = self._finish("pay", job_id)
        return Payment(offer_id=job_id, mint=swap.mint, proofs=swap.locked), swap.fee

    def redeem(self, payment: Payment) -> Swap:
        """Swaps a payment for this wallet's own proofs (PAY-8). Raises `Refused` for no money."""
        with self._home.lock("wallet"):
            if self.swap("redeem", payment.offer_id) is None:
                keysets = Keysets(payment.mint)
                keysets.check(payment.proofs)
                inputs = [
                    dataclasses.replace(proof, witness=cashu.witness(proof.secret, self._home.key))
                    for proof in payment.proofs
                ]
                amount = cashu.total(inputs)
                net = amount - keysets.fee(inputs)
                if net <= 0:
                    raise Refused(f"the mint's fee takes all {amount} sat")
                self._plan("redeem", payment.offer_id, keysets, amount, inputs, _blanks(net))
            return self._finish("redeem", payment.offer_id)

    def resume(self, kind: SwapKind, subject: str) -> Swap:
        """Finishes a swap that is planned. One that is done is returned as it is."""
        with self._home.lock("wallet"):
            return self._finish(kind, subject)

    def _plan(
        self,
        kind: SwapKind,
        subject: str,
        keysets: Keysets,
        amount: int,
        inputs: list[Proof],
        blanks: list[Blank],
    ) -> None:
        # In order of amount, the mint cannot tell the payment from the change.
        plan = Plan(inputs, keysets.active.id, sorted(blanks, key=lambda blank: blank.amount))
        keysets.require_keys(amount, *(blank.amount for blank in blanks))
        with self._home.database.transaction():
            self._store.add_swap(kind, subject, keysets.url, amount, keysets.fee(inputs), plan)
            failpoints.reached(f"{kind}.planned")

    def _finish(self, kind: SwapKind, subject: str) -> Swap:
        swap = self.swap(kind, subject)
        assert swap is not None
        if swap.state == "done":
            return swap
        blanks = swap.plan.blanks
        keyset = Keysets(swap.mint).get(swap.plan.keyset)
        outputs = [
            Output(blank.amount, keyset.id, cashu.blind(blank.secret.encode(), blank.r))
            for blank in blanks
        ]
        failpoints.reached(f"{kind}.stored")
        signatures = self._signatures(swap, outputs)
        failpoints.reached(f"{kind}.signed")
        if len(signatures) != len(outputs):
            raise NoAnswer(f"the mint {swap.mint} signed only part of a swap")
        kept = []
        locked = []
        for blank, output, signature in zip(blanks, outputs, signatures, strict=True):
            proof = _unblinded(blank, output, signature, keyset)
            if blank.locked:
                locked.append(proof)
            else:
                kept.append(proof)
        self._store.finish_swap(swap, kept, locked)
        failpoints.reached(f"{kind}.closed")
        return msgspec.structs.replace(swap, state="done", locked=tuple(locked))

    def _signatures(self, swap: Swap, outputs: list[Output]) -> list[Signature]:
        mint = Mint(swap.mint)
        inputs = swap.plan.inputs
        try:
            if swap.kind == "fund":
                return mint.issue(swap.subject, outputs)
            return mint.swap([_as_input(proof) for proof in inputs], outputs)
        except MintRefused:
            # An earlier try may have gone through, or be under way. Ask in this order, so that
            # one which ends between the two questions is not missed.
            states = states_of(swap.mint, inputs)
            if signatures := mint.restore(outputs):
                return signatures
            is_issuing = swap.kind == "fund" and mint.quote(swap.subject).state != "PAID"
            if "PENDING" in states or is_issuing:
                raise NoAnswer(f"the mint {swap.mint} is still busy with a swap") from None
            unspent = [p for p, state in zip(inputs, states, strict=True) if state != "SPENT"]
            # Only a payment's inputs were this wallet's own.
            self._store.fail_swap(swap, returned=unspent if swap.kind == "pay" else [])
            raise


def _blanks(amount: int, locked_to: str | None = None) -> list[Blank]:
    return [
        Blank(part, cashu.new_secret(locked_to), new_key().to_hex(), bool(locked_to))
        for part in cashu.split(amount)
    ]


def _choose_inputs(proofs: list[Proof], keysets: Keysets, amount: int, budget: int) -> list[Proof]:
    """As many of the largest proofs as the budget pays the fee of. If that is too little, all."""
    for size in range(len(proofs), 0, -1):
        cost = amount + keysets.fee(proofs[:size])
        if cost <= min(budget, cashu.total(proofs[:size])):
            return proofs[:size]
    return proofs


def _as_input(proof: Proof) -> dict[str, Any]:
    """The proof without its DLEQ part, whose blinding factor would tell the mint whose it was."""
    fields = {
        "amount": proof.amount,
        "id": proof.keyset_id,
        "secret": proof.secret,
        "C": proof.signature,
    }
    if proof.witness:
        fields["witness"] = proof.witness
    return fields


def _unblinded(blank: Blank, output: Output, signature: Signature, keyset: cashu.Keyset) -> Proof:
    """The proof that a mint's signature makes, if the mint shows that it used its key (PAY-9)."""
    key = keyset.keys[blank.amount]
    dleq = signature.dleq
    if dleq is None or not cashu.dleq_holds(key, output.B_, signature.C_, dleq.e, dleq.s):
        raise NoAnswer("the mint's signature has no valid DLEQ proof, so it is not taken as money")
    return Proof(
        amount=blank.amount,
        keyset_id=keyset.id,
        secret=blank.secret,
        signature=cashu.unblind(signature.C_, blank.r, key),
        dleq=Dleq(e=dleq.e, s=dleq.s, r=blank.r),
    )
