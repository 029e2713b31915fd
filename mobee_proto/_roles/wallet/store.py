"""All of the wallet's SQL: its proofs, its swaps and its unpaid invoices."""

from typing import Literal

import msgspec

from mobee_wire import Proof

from ..database import Database

SwapKind = Literal["fund", "pay", "redeem", "renew", "withdraw"]
# A failed swap was refused, and may yet be signed. An extra one was, after another for the same
# subject was done. A subject has at most one swap that is planned or done.
SwapState = Literal["planned", "done", "failed", "extra"]


class Blank(msgspec.Struct):
    """An output that the mint is yet to sign. `r` is its blinding factor.

    A `locked` one is not kept: it is locked to a seller, or goes into a token.
    """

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
    """One exchange with a mint. `subject` is the id of a quote or of a job, or else its own.

    `locked` holds the proofs that leave the wallet: a payment, or a token.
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

    @property
    def own_inputs(self) -> list[Proof]:
        """The inputs that came out of this wallet. Those of a redemption are the buyer's."""
        return [] if self.kind == "redeem" else self.plan.inputs

    @property
    def consumes(self) -> set[str]:
        """What the mint takes only once: the inputs' secrets, or else the quote."""
        return {proof.secret for proof in self.plan.inputs} or {self.subject}


def _json(value: object) -> str:
    return msgspec.json.encode(value).decode()


class WalletStore:
    def __init__(self, database: Database) -> None:
        self._database = database

    def mints(self) -> list[str]:
        query = "SELECT mint FROM swaps UNION SELECT mint FROM quotes ORDER BY mint"
        return self._database.column(query)

    # Ecash

    def proofs(self, mint: str) -> list[Proof]:
        """The proofs that are in no swap, largest first. Expired ones are among them."""
        query = "SELECT body FROM proofs WHERE mint = ? ORDER BY amount DESC"
        return [
            msgspec.json.decode(body, type=Proof) for body in self._database.column(query, mint)
        ]

    def _add_proofs(self, mint: str, proofs: list[Proof]) -> None:
        for proof in proofs:
            self._database.rows(
                "INSERT OR IGNORE INTO proofs VALUES (?, ?, ?, ?)",
                *(proof.secret, mint, proof.amount, _json(proof)),
            )

    def _remove_proofs(self, proofs: list[Proof]) -> None:
        for proof in proofs:
            self._database.rows("DELETE FROM proofs WHERE secret = ?", proof.secret)

    def expired_keysets(self, mint: str) -> set[str]:
        return set(self._database.column("SELECT id FROM expired_keysets WHERE mint = ?", mint))

    def set_expired_keysets(self, mint: str, keyset_ids: set[str]) -> None:
        with self._database.transaction():
            self._database.rows("DELETE FROM expired_keysets WHERE mint = ?", mint)
            for keyset_id in keyset_ids:
                self._database.rows("INSERT INTO expired_keysets VALUES (?, ?)", mint, keyset_id)

    # Swaps

    def swaps(self, mint: str, *states: SwapState) -> list[Swap]:
        """The mint's swaps in these states, oldest first."""
        marks = ", ".join("?" for _ in states)
        query = f"SELECT * FROM swaps WHERE state IN ({marks}) AND mint = ? ORDER BY id"
        return self._swaps(query, *states, mint)

    def swap(self, kind: SwapKind, subject: str) -> Swap | None:
        """The subject's one swap that is planned or done."""
        tries = self.tries(kind, subject)
        return next((swap for swap in tries if swap.state in ("planned", "done")), None)

    def tries(self, kind: SwapKind, subject: str) -> list[Swap]:
        """All of the subject's swaps, whatever became of them."""
        return self._swaps("SELECT * FROM swaps WHERE kind = ? AND subject = ?", kind, subject)

    def unredeemed(self, kind: SwapKind, mint: str) -> list[Swap]:
        """The payments or the tokens that were made at this mint, and are not known to be spent."""
        query = """SELECT * FROM swaps WHERE kind = ? AND state = 'done' AND mint = ?
            AND subject NOT IN redeemed ORDER BY id"""
        return self._swaps(query, kind, mint)

    def mark_redeemed(self, subject: str) -> None:
        self._database.rows("INSERT OR IGNORE INTO redeemed VALUES (?)", subject)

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
    ) -> Swap:
        """Stores a plan. The wallet's own inputs leave it in the same transaction."""
        with self._database.transaction():
            [swap] = self._swaps(
                """INSERT INTO swaps (kind, subject, mint, amount, fee, plan)
                VALUES (?, ?, ?, ?, ?, ?) RETURNING *""",
                *(kind, subject, mint, amount, fee, _json(plan)),
            )
            self._remove_proofs(swap.own_inputs)
        return swap

    def reopen_swap(self, swap: Swap) -> Swap:
        """Makes a failed swap the subject's planned one again."""
        with self._database.transaction():
            self._remove_proofs(swap.own_inputs)
            return self._set_state(swap, "planned")

    def fail_swap(self, swap: Swap, returned: list[Proof]) -> None:
        with self._database.transaction():
            self._add_proofs(swap.mint, returned)
            self._set_state(swap, "failed")

    def finish_swap(self, swap: Swap, kept: list[Proof], locked: list[Proof]) -> Swap:
        """Takes in what the mint has signed, for a swap that is planned or has failed."""
        with self._database.transaction():
            current = self.swap(swap.kind, swap.subject)
            if current and current.state == "planned" and current.id != swap.id:
                self.fail_swap(current, returned=current.own_inputs)
            self._remove_proofs(swap.own_inputs)
            self._add_proofs(swap.mint, kept)
            self._database.rows("UPDATE swaps SET locked = ? WHERE id = ?", _json(locked), swap.id)
            return self._set_state(swap, "extra" if current and current.state == "done" else "done")

    def _set_state(self, swap: Swap, state: SwapState) -> Swap:
        [changed] = self._swaps(
            "UPDATE swaps SET state = ? WHERE id = ? RETURNING *", state, swap.id
        )
        return changed

    # Invoices

    def quotes(self, mint: str) -> dict[str, int]:
        """The amount of each invoice that has not become ecash yet, by its quote's id."""
        return dict(self._database.rows("SELECT id, amount FROM quotes WHERE mint = ?", mint))

    def add_quote(self, quote_id: str, mint: str, amount: int) -> None:
        self._database.rows("INSERT INTO quotes VALUES (?, ?, ?)", quote_id, mint, amount)

    def remove_quote(self, quote_id: str) -> None:
        self._database.rows("DELETE FROM quotes WHERE id = ?", quote_id)
