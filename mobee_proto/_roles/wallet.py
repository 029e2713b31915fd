"""A small Cashu wallet that loses nothing when a process or an answer is lost.

Funding, paying and redeeming are each one swap, which happens once for its subject. The plan,
with its secrets and blinding factors, is stored before the mint hears of it. Running a stored
plan again is always safe: the mint either signs it, or has signed it and says so (NUT-09).
"""

import dataclasses
from collections.abc import Callable, Sequence
from typing import Any

import msgspec
from coincurve import PrivateKey

from mobee_wire import Dleq, Payment, Proof

from .._transport.mint import Mint, MintRefused, Output, Quote, Signature
from .._transport.stops import NoAnswer, Refused, Stop
from .._wire.creq import UNIT
from . import cashu, failpoints
from .home import Home
from .keysets import Keysets

MOST_INPUTS = 500  # Mints refuse a longer request: Nutshell from 1,000 on.
_NEEDED = {"7": "state checks", "9": "restore", "11": "P2PK locks", "12": "DLEQ proofs"}


class Blank(msgspec.Struct):
    """An output that the mint is yet to sign."""

    amount: int
    secret: str
    r: str
    locked: bool


class Plan(msgspec.Struct):
    inputs: list[Proof]
    keyset: str
    blanks: list[Blank]


class Swap(msgspec.Struct):
    id: int
    kind: str
    subject: str
    mint: str
    amount: int
    fee: int
    plan: str
    locked: str | None
    state: str


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


def _blanks(amount: int, locked_to: str | None = None) -> list[Blank]:
    return [
        Blank(part, cashu.new_secret(locked_to), PrivateKey().to_hex(), bool(locked_to))
        for part in cashu.split(amount)
    ]


def check_mint(url: str) -> None:
    supported = Mint(url).supported()
    if lacks := [f"{what} (NUT-{n:0>2})" for n, what in _NEEDED.items() if n not in supported]:
        raise Stop(f"the mint {url} lacks {', '.join(lacks)}: use another")


class Wallet:
    def __init__(self, home: Home) -> None:
        self._home, self._store = home, home.store

    def balance(self, mint: str) -> int:
        return sum(self._store.column("SELECT amount FROM proofs WHERE mint = ?", mint))

    def proofs(self, mint: str) -> list[Proof]:
        query = "SELECT body FROM proofs WHERE mint = ? ORDER BY amount DESC"
        return [msgspec.json.decode(body, type=Proof) for body in self._store.column(query, mint)]

    def swaps(self, kind: str | None = None, subject: str | None = None) -> list[Swap]:
        """Those that are planned or done."""
        query = "SELECT * FROM swaps WHERE state != 'failed'"
        if kind is None:
            return [Swap(*row) for row in self._store.rows(query)]
        rows = self._store.rows(f"{query} AND kind = ? AND subject = ?", kind, subject)
        return [Swap(*row) for row in rows]

    def fee_allowance(self, mint: str) -> int:
        """The most that a later payment costs.

        A payment melts all the proofs into one for each set bit, so their number cannot grow past
        what it is now, or past the length of the balance in bits.
        """
        proofs, keysets = self.proofs(mint), Keysets(mint)
        dearest = max([keysets.active.fee_ppk, *keysets.rates(proofs)])
        return cashu.fee([dearest] * max(len(proofs), cashu.total(proofs).bit_length()))

    def invoice(self, mint: str, amount: int) -> Quote:
        """The mint is checked first, as nothing can be taken back once the invoice is paid."""
        check_mint(mint)
        Keysets(mint).require_keys(amount)
        quote = Mint(mint).new_quote(amount, UNIT)
        self._store.rows("INSERT INTO quotes VALUES (?, ?, ?)", quote.quote, mint, amount)
        return quote

    def take_funds(self, quote_id: str, now: int) -> bool:
        """Turns a paid invoice into ecash. False while it is neither paid nor expired."""
        query = "SELECT mint, amount FROM quotes WHERE id = ?"
        with self._home.lock("wallet"):
            for mint, amount in self._store.rows(query, quote_id):
                quote = Mint(mint).quote(quote_id)
                if quote.state in ("PAID", "ISSUED"):
                    if not self.swaps("fund", quote_id):
                        self._plan("fund", quote_id, Keysets(mint), amount, [], _blanks(amount))
                    self._finish("fund", quote_id)
                elif quote.state != "UNPAID" or (quote.expiry or now) >= now:
                    return False
                self._store.rows("DELETE FROM quotes WHERE id = ?", quote_id)
        return True

    def pay(
        self, job: str, mint: str, amount: int, seller: str, held: int, cover: Callable[[int], None]
    ) -> tuple[Payment, int]:
        """The job's one payment, locked to the seller, and its fee.

        `cover` is given the whole cost before anything is spent, and raises to forbid it.
        """
        with self._home.lock("wallet"):
            if not self.swaps("pay", job):
                keysets = Keysets(mint)
                inputs = _inputs(self.proofs(mint)[:MOST_INPUTS], keysets, amount, held)
                cost = amount + keysets.fee(inputs)
                if (change := cashu.total(inputs) - cost) < 0:
                    raise Stop(f"one swap at {mint} can spend {cost + change} sat, not {cost}")
                with self._store.transaction():
                    cover(cost)
                    blanks = _blanks(amount, seller) + _blanks(change)
                    self._plan("pay", job, keysets, amount, inputs, blanks)
            swap = self._finish("pay", job)
        proofs = msgspec.json.decode(swap.locked or "", type=tuple[Proof, ...])
        return Payment(offer_id=job, mint=swap.mint, proofs=proofs), swap.fee

    def redeem(self, payment: Payment) -> None:
        """Swaps a payment for proofs of this wallet's own. Raises `Refused` if it is no money."""
        with self._home.lock("wallet"):
            if not self.swaps("redeem", payment.offer_id):
                keysets, amount = Keysets(payment.mint), cashu.total(payment.proofs)
                keysets.check(payment.proofs)
                inputs = [
                    dataclasses.replace(each, witness=cashu.witness(each.secret, self._home.key))
                    for each in payment.proofs
                ]
                if (net := amount - keysets.fee(inputs)) <= 0:
                    raise Refused(f"the mint's fee takes all {amount} sat")
                self._plan("redeem", payment.offer_id, keysets, amount, inputs, _blanks(net))
            self._finish("redeem", payment.offer_id)

    def resume(self, kind: str, subject: str) -> Swap:
        with self._home.lock("wallet"):
            return self._finish(kind, subject)

    def _plan(
        self,
        kind: str,
        subject: str,
        keysets: Keysets,
        amount: int,
        inputs: list[Proof],
        blanks: list[Blank],
    ) -> None:
        # In order of amount, the mint cannot tell the payment from the change.
        plan = Plan(inputs, keysets.active.id, sorted(blanks, key=lambda blank: blank.amount))
        keysets.require_keys(amount, *(blank.amount for blank in blanks))
        with self._store.transaction():
            self._store.rows(
                "INSERT INTO swaps (kind, subject, mint, amount, fee, plan) VALUES (?,?,?,?,?,?)",
                *(kind, subject, keysets.url, amount, keysets.fee(inputs), _json(plan)),
            )
            for proof in inputs if kind == "pay" else ():
                self._store.rows("DELETE FROM proofs WHERE secret = ?", proof.secret)
            failpoints.reached(f"{kind}.planned")

    def _finish(self, kind: str, subject: str) -> Swap:
        [swap] = self.swaps(kind, subject)
        if swap.state == "done":
            return swap
        plan = msgspec.json.decode(swap.plan, type=Plan)
        keyset = Keysets(swap.mint).get(plan.keyset)
        outputs = [
            Output(blank.amount, keyset.id, cashu.blind(blank.secret.encode(), blank.r))
            for blank in plan.blanks
        ]
        failpoints.reached(f"{kind}.stored")
        signatures = self._signatures(swap, plan.inputs, outputs)
        failpoints.reached(f"{kind}.signed")
        if len(signatures) != len(outputs):
            raise NoAnswer(f"the mint {swap.mint} signed only part of a swap")
        kept: list[Proof] = []
        locked: list[Proof] = []
        for blank, output, signature in zip(plan.blanks, outputs, signatures, strict=True):
            (locked if blank.locked else kept).append(_proof(blank, output, signature, keyset))
        self._close(swap, "done", kept, _json(locked))
        failpoints.reached(f"{kind}.closed")
        return msgspec.structs.replace(swap, state="done", locked=_json(locked))

    def _signatures(
        self, swap: Swap, inputs: list[Proof], outputs: list[Output]
    ) -> list[Signature]:
        mint = Mint(swap.mint)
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
            if "PENDING" in states or (
                swap.kind == "fund" and mint.quote(swap.subject).state != "PAID"
            ):
                raise NoAnswer(f"the mint {swap.mint} is still busy with a swap") from None
            unspent = [each for each, state in zip(inputs, states, strict=True) if state != "SPENT"]
            self._close(swap, "failed", unspent if swap.kind == "pay" else [], None)
            raise

    def _close(self, swap: Swap, state: str, kept: list[Proof], locked: str | None) -> None:
        with self._store.transaction():
            for proof in kept:
                row = proof.secret, swap.mint, proof.amount, _json(proof)
                self._store.rows("INSERT INTO proofs VALUES (?, ?, ?, ?)", *row)
            update = "UPDATE swaps SET state = ?, locked = ? WHERE id = ?"
            self._store.rows(update, state, locked, swap.id)

    def accounts(self) -> list[dict[str, Any]]:
        """For each mint: funded + received = paid + fees + in_flight + balance + lost."""
        with self._store.transaction():
            swaps = self.swaps()
            balances = {swap.mint: self.balance(swap.mint) for swap in swaps}
        return [
            _account(mint, balance, [swap for swap in swaps if swap.mint == mint])
            for mint, balance in sorted(balances.items())
        ]


def states_of(mint: str, proofs: Sequence[Proof]) -> list[str]:
    points = [cashu.hash_to_curve(proof.secret.encode()) for proof in proofs]
    return Mint(mint).states(points) if points else []


def _inputs(proofs: list[Proof], keysets: Keysets, amount: int, held: int) -> list[Proof]:
    """As many of the largest as the hold pays the fee of. If that is too little, all."""
    for size in range(len(proofs), 0, -1):
        cost = amount + keysets.fee(proofs[:size])
        if cost <= min(held, cashu.total(proofs[:size])):
            return proofs[:size]
    return proofs


def _as_input(proof: Proof) -> dict[str, Any]:
    """Without the DLEQ proof, whose blinding factor would tell the mint who was issued it."""
    spent = {"amount": proof.amount, "id": proof.keyset_id, "secret": proof.secret}
    return spent | {"C": proof.signature} | ({"witness": proof.witness} if proof.witness else {})


def _proof(blank: Blank, output: Output, signature: Signature, keyset: cashu.Keyset) -> Proof:
    key, dleq = keyset.keys[blank.amount], signature.dleq
    if dleq is None or not cashu.dleq_holds(key, output.B_, signature.C_, dleq.e, dleq.s):
        raise NoAnswer("the mint's signature has no valid DLEQ proof, so it is not taken as money")
    return Proof(
        amount=blank.amount,
        keyset_id=keyset.id,
        secret=blank.secret,
        signature=cashu.unblind(signature.C_, blank.r, key),
        dleq=Dleq(e=dleq.e, s=dleq.s, r=blank.r),
    )


def _account(mint: str, balance: int, swaps: list[Swap]) -> dict[str, Any]:
    done = [swap for swap in swaps if swap.state == "done"]
    funded, received, paid = (
        sum(swap.amount for swap in done if swap.kind == kind) for kind in ("fund", "redeem", "pay")
    )
    fees = sum(swap.fee for swap in done)
    in_flight = sum(
        cashu.total(msgspec.json.decode(swap.plan, type=Plan).inputs)
        for swap in swaps
        if (swap.kind, swap.state) == ("pay", "planned")
    )
    sums = {"funded": funded, "received": received, "paid": paid, "fees": fees}
    lost = funded + received - paid - fees - in_flight - balance
    return {"mint": mint, **sums, "in_flight": in_flight, "balance": balance, "lost": lost}
