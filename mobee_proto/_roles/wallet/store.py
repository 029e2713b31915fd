"""All of the wallet's SQL: its proofs, its swaps and its unpaid invoices."""

from typing import Literal

import msgspec

from mobee_wire import Proof

from ..database import Database

SwapKind = Literal["fund", "pay", "redeem"]
SwapState = Literal["planned", "done", "failed"]


class Blank(msgspec.Struct):
    """An output that the mint is yet to sign. `r` is its blinding factor."""

    amount: int
    secret: str
    r: str
    locked: bool


class Plan(msgspec.Struct):
    """All that is needed to ask for a swap again, or to recover its outputs."""

    inputs: list[Proof]
    keyset: str
    blanks: list[Blank]


class Swap(msgspec.Struct):
    """One exchange with a mint. `subject` is a quote's id when funding, and else a job's.

    `locked` holds the proofs that were made for a seller.
    """

    id: int
    kind: SwapKind
    subject: str
    mint: str
    amount: int
    fee: int
    plan: Plan
    locked: tuple[Proof, ...]
    state: SwapState


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


class WalletStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def balance(self, mint: str) -> int:
        return sum(self._database.column("SELECT amount FROM proofs WHERE mint = ?", mint))

    def proofs(self, mint: str) -> list[Proof]:
        """The proofs that can be spent now, largest first."""
        query = "SELECT body FROM proofs WHERE mint = ? ORDER BY amount DESC"
        return [
            msgspec.json.decode(body, type=Proof) for body in self._database.column(query, mint)
        ]

    def swaps(self) -> list[Swap]:
        """The swaps that are planned or done."""
        return self._swaps("SELECT * FROM swaps WHERE state != 'failed'")

    def swap(self, kind: SwapKind, subject: str) -> Swap | None:
        """The subject's one swap that is planned or done."""
        query = "SELECT * FROM swaps WHERE state != 'failed' AND kind = ? AND subject = ?"
        return next(iter(self._swaps(query, kind, subject)), None)

    def _swaps(self, query: str, *values: object) -> list[Swap]:
        swaps = []
        for row in self._database.rows(query, *values):
            number, kind, subject, mint, amount, fee, plan_json, locked_json, state = row
            plan = msgspec.json.decode(plan_json, type=Plan)
            locked = msgspec.json.decode(locked_json or "[]", type=tuple[Proof, ...])
            swaps.append(Swap(number, kind, subject, mint, amount, fee, plan, locked, state))
        return swaps

    def add_swap(
        self, kind: SwapKind, subject: str, mint: str, amount: int, fee: int, plan: Plan
    ) -> None:
        """A payment's inputs leave the wallet in the same transaction."""
        with self._database.transaction():
            self._database.rows(
                "INSERT INTO swaps (kind, subject, mint, amount, fee, plan) VALUES (?,?,?,?,?,?)",
                *(kind, subject, mint, amount, fee, _json(plan)),
            )
            if kind == "pay":
                for proof in plan.inputs:
                    self._database.rows("DELETE FROM proofs WHERE secret = ?", proof.secret)

    def finish_swap(self, swap: Swap, kept: list[Proof], locked: list[Proof]) -> None:
        self._close(swap, "done", kept, _json(locked))

    def fail_swap(self, swap: Swap, returned: list[Proof]) -> None:
        self._close(swap, "failed", returned, None)

    def _close(self, swap: Swap, state: SwapState, kept: list[Proof], locked: str | None) -> None:
        with self._database.transaction():
            for proof in kept:
                self._database.rows(
                    "INSERT INTO proofs VALUES (?, ?, ?, ?)",
                    *(proof.secret, swap.mint, proof.amount, _json(proof)),
                )
            self._database.rows(
                "UPDATE swaps SET state = ?, locked = ? WHERE id = ?", state, locked, swap.id
            )

    def quotes(self) -> list[tuple[str, str]]:
        """The id and the mint of each invoice that has not become ecash yet."""
        return self._database.rows("SELECT id, mint FROM quotes")

    def quote(self, quote_id: str) -> tuple[str, int] | None:
        """The mint and the amount of such an invoice."""
        rows = self._database.rows("SELECT mint, amount FROM quotes WHERE id = ?", quote_id)
        return rows[0] if rows else None

    def add_quote(self, quote_id: str, mint: str, amount: int) -> None:
        self._database.rows("INSERT INTO quotes VALUES (?, ?, ?)", quote_id, mint, amount)

    def remove_quote(self, quote_id: str) -> None:
        self._database.rows("DELETE FROM quotes WHERE id = ?", quote_id)
