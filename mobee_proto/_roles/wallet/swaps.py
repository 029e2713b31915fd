"""Carries out swaps so that no crash, error or late request loses their ecash (PAY-10).

A swap's plan, with its secrets and blinding factors, is stored before the mint hears of it, and is
never deleted. Running a plan again is always safe: the mint either signs it, or has signed it and
says so (NUT-09).

An error proves nothing, as an earlier copy of the request may still be on its way. So a plan that
is refused is only set aside, as `failed`, and its inputs are free to be used. The mint is asked
about it again until one of this wallet's other swaps has spent an input of it.

The caller holds the mint's lock.
"""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any, NamedTuple

from mobee_wire import Dleq, Proof

from ..._clients.mint import Mint, MintBusy, MintError
from ..._clients.mint_replies import Output, ProofState, Signature
from ..._errors import NoAnswer
from ..._wire.keys import new_key
from .. import failpoints
from ..database import Database
from . import cashu
from .keysets import Keysets, forget_list
from .store import Blank, Plan, Swap, SwapKind, WalletStore


class StillPending(NoAnswer):
    """The mint is busy with a swap's inputs, so the swap stays planned."""


class Order(NamedTuple):
    """What a swap is to do. A payment's `amount` is locked to `seller`, and the rest is kept."""

    kind: SwapKind
    subject: str
    amount: int
    inputs: list[Proof]
    seller: str | None = None


@contextmanager
def _asking() -> Iterator[None]:
    """An error in answer to a question is silence. It must not pass for the refusal of a swap."""
    try:
        yield
    except MintError as error:
        raise NoAnswer(str(error)) from None


@_asking()
def states_of(mint: str, proofs: Sequence[Proof]) -> list[ProofState]:
    return Mint(mint).states([cashu.hash_to_curve(proof.secret.encode()) for proof in proofs])


class Swaps:
    def __init__(self, database: Database) -> None:
        self._database = database
        self._store = WalletStore(database)

    def plan(self, order: Order, keysets: Keysets) -> Swap:
        """Stores a plan. If one just like it has failed, that one is taken up again."""
        fee = keysets.fee(order.inputs)
        plan = Plan(order.inputs, keysets.active.id, _blanks(order, fee))
        keysets.require_keys(order.amount, *(blank.amount for blank in plan.blanks))
        with self._database.transaction():
            twins = [
                swap
                for swap in self._store.tries(order.kind, order.subject)
                if (swap.state, swap.mint, swap.amount) == ("failed", keysets.url, order.amount)
                and _shape(swap.plan) == _shape(plan)
            ]
            if twins:
                swap = self._store.reopen_swap(twins[0])
            else:
                kind, subject = order.kind, order.subject
                swap = self._store.add_swap(kind, subject, keysets.url, order.amount, fee, plan)
            failpoints.reached(f"{order.kind}.planned")
        return swap

    def finish(self, swap: Swap) -> Swap:
        """The subject's swap, done. After a `MintError`, the plan has been set aside."""
        if swap.state == "done":
            return swap
        mint = Mint(swap.mint)
        outputs = _outputs(swap)
        failpoints.reached(f"{swap.kind}.stored")
        try:
            if swap.kind == "fund":
                signatures = mint.issue(swap.subject, outputs)
            else:
                signatures = mint.swap([_as_input(proof) for proof in swap.plan.inputs], outputs)
            failpoints.reached(f"{swap.kind}.signed")
            if not all(signature.dleq for signature in signatures):  # PAY-9
                raise MintBusy(f"the mint {swap.mint} signed with no DLEQ proof")
            return self._close(swap, signatures)
        except MintError as error:
            return self._after_error(swap, error)

    def _after_error(self, swap: Swap, error: MintError) -> Swap:
        forget_list(swap.mint)  # The cause may be a change of keysets.
        # Ask in this order, so that a swap which ends between the two questions is not missed.
        states = states_of(swap.mint, swap.plan.inputs)
        rivals = [
            failed
            for failed in self._store.swaps(swap.mint, "failed")
            if failed.consumes & swap.consumes
        ]
        self.restore([swap, *rivals])
        current = self._store.swap(swap.kind, swap.subject)
        if current and current.state == "done":
            return current
        if "PENDING" in states:
            raise StillPending(f"the mint {swap.mint} is still busy with a swap")
        spent = self._spent_by_wallet(swap.mint) if rivals else set()
        unspent = [
            proof
            for proof, state in zip(swap.own_inputs, states, strict=False)
            if state == "UNSPENT" and proof.secret not in spent
        ]
        self._store.fail_swap(swap, returned=unspent)
        raise error

    def without_overtaken(self, failed: list[Swap]) -> list[Swap]:
        """One mint's failed swaps, less those that are dead as another swap spent their input."""
        if not failed:
            return []
        spent = self._spent_by_wallet(failed[0].mint)
        return [swap for swap in failed if not swap.consumes & spent]

    def _spent_by_wallet(self, mint: str) -> set[str]:
        signed = self._store.swaps(mint, "done", "extra")
        return {secret for swap in signed for secret in swap.consumes}

    @_asking()
    def restore(self, swaps: list[Swap]) -> None:
        """Takes in those of one mint's swaps that it has signed."""
        if not swaps:
            return
        outputs = {swap.id: _outputs(swap) for swap in swaps}
        every_output = [output for swap in swaps for output in outputs[swap.id]]
        signed = Mint(swaps[0].mint).restore(every_output)
        for swap in swaps:
            signatures = [signed[output.B_] for output in outputs[swap.id] if output.B_ in signed]
            if signatures:
                self._close(swap, signatures)

    def _close(self, swap: Swap, signatures: list[Signature]) -> Swap:
        blanks = swap.plan.blanks
        if len(signatures) != len(blanks):
            raise MintBusy(f"the mint {swap.mint} signed only part of a swap")
        keyset = Keysets(swap.mint).get(swap.plan.keyset)
        kept = []
        locked = []
        for blank, signature in zip(blanks, signatures, strict=True):
            proof = _unblinded(blank, signature, keyset)
            if blank.locked:
                locked.append(proof)
            else:
                kept.append(proof)
        finished = self._store.finish_swap(swap, kept, locked)
        failpoints.reached(f"{swap.kind}.closed")
        return finished


def _blanks(order: Order, fee: int) -> list[Blank]:
    value = order.amount if order.kind == "fund" else cashu.total(order.inputs) - fee
    leaving = order.amount if order.kind in ("pay", "withdraw") else 0
    blanks = [
        Blank(part, cashu.new_secret(order.seller), new_key().to_hex(), locked=True)
        for part in cashu.split(leaving)
    ]
    blanks += [
        Blank(part, cashu.new_secret(None), new_key().to_hex(), locked=False)
        for part in cashu.split(value - leaving)
    ]
    # In order of amount, the mint cannot tell the payment from the change.
    return sorted(blanks, key=lambda blank: blank.amount)


def _shape(plan: Plan) -> object:
    """All of a plan that is not random."""
    inputs = {(proof.secret, proof.signature, proof.keyset_id) for proof in plan.inputs}
    outputs = [(blank.amount, cashu.owners(blank.secret)) for blank in plan.blanks]
    return inputs, plan.keyset, outputs


def _blinded(blank: Blank) -> str:
    return cashu.blind(blank.secret.encode(), blank.r)


def _outputs(swap: Swap) -> list[Output]:
    return [Output(blank.amount, swap.plan.keyset, _blinded(blank)) for blank in swap.plan.blanks]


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


def _unblinded(blank: Blank, signature: Signature, keyset: cashu.Keyset) -> Proof:
    """The proof that a mint's signature makes. A restored one may have no DLEQ proof (PAY-9)."""
    key = keyset.keys[blank.amount]
    dleq = None
    if given := signature.dleq:
        if not cashu.dleq_holds(key, _blinded(blank), signature.C_, given.e, given.s):
            raise MintBusy("the mint's signature has a false DLEQ proof, so it is not taken")
        dleq = Dleq(e=given.e.lower(), s=given.s.lower().zfill(64), r=blank.r)
    try:
        unblinded = cashu.unblind(signature.C_, blank.r, key)
    except ValueError:
        raise MintBusy("the mint's signature is no point on the curve") from None
    return Proof(
        amount=blank.amount,
        keyset_id=keyset.id,
        secret=blank.secret,
        signature=unblinded,
        dleq=dleq,
    )
