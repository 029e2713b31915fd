"""Holds against a wallet and a budget."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Literal

from .._roles.store import Store
from .._transport.stops import Refused

Bound = Literal["wallet", "budget"]
_MOST = 21_000_000 * 100_000_000  # All the satoshis that there are.
# A job id is any string, and SQLite's driver takes only those that are valid Unicode.
_JOB = "CAST(? AS TEXT)"


class InsufficientAvailable(Refused):
    """A hold does not fit. `bound` names the smaller limit, and is "wallet" on a tie."""

    def __init__(self, requested: int, available: int, bound: Bound) -> None:
        super().__init__(requested, available, bound)
        self.requested, self.available, self.bound = requested, available, bound

    def __str__(self) -> str:
        remedy = "fund the wallet" if self.bound == "wallet" else "raise the cap"
        return (
            f"{self.requested} sat is needed, and the {self.bound} has {self.available} "
            f"available: {remedy}"
        )


class _Conflict(Refused, ValueError):
    pass


def available(balance: int, reserved: int, spent: int, cap: int | None) -> tuple[int, Bound]:
    wallet = max(0, balance - reserved)
    budget = wallet if cap is None else max(0, cap - spent - reserved)
    return (wallet, "wallet") if wallet <= budget else (budget, "budget")


def _sats(name: str, value: int) -> int:
    if not isinstance(value, int) or isinstance(value, bool):
        raise TypeError(f"{name} is a whole number of satoshis, not {type(value).__name__}")
    if value < 0:
        raise ValueError(f"{name} cannot be negative, and is {value}")
    return value


def _key(job_id: str) -> bytes:
    if not isinstance(job_id, str):
        raise TypeError(f"a job id is a str, not {type(job_id).__name__}")
    return job_id.encode(errors="surrogatepass")


class Ledger:
    """What a buyer has promised and spent, in a SQLite file that is made on first use.

    Each method is one transaction, atomic across threads and processes. `path` is the file, or a
    buyer's home folder.
    """

    def __init__(self, path: str | os.PathLike[str]) -> None:
        path = Path(path)
        self._store = Store(path / "buyer.sqlite" if path.is_dir() else path, "buyer")

    def reserve(
        self, job_id: str, amount: int, *, balance: Callable[[], int], cap: int | None = None
    ) -> None:
        """Hold `amount`, the price and the fees, or raise `InsufficientAvailable`.

        `balance` is called under the lock that `mark_paid` takes too, so it cannot be stale.
        `cap` bounds all that is spent and reserved. Repeating a hold does nothing. A job that is
        paid, or held at another amount, is a `ValueError`. A refusal writes nothing.
        """
        if not callable(balance):
            raise TypeError("balance is a function: a number read before the lock could be stale")
        _sats("amount", amount)
        with self._store.transaction():
            state, held = self._hold(job_id)
            if state != "reserved":
                self._raise_to(job_id, amount, balance, cap)
            elif held != amount:
                raise _Conflict(f"job {job_id!r} already holds {held} sat, not {amount}")

    def release(self, job_id: str) -> None:
        """Free a job's hold. If it has none, nothing happens."""
        with self._store.transaction():
            state, held = self._hold(job_id)
            if state == "reserved":
                self._write(job_id, held, "released")

    def mark_paid(self, job_id: str, amount: int) -> None:
        """Turn a job's hold into `amount` spent, once. Call it after the wallet has paid."""
        with self._store.transaction():
            if self._hold(job_id)[0] != "spent":
                self._write(job_id, _sats("amount", amount), "spent")

    def reserved(self) -> int:
        """The sum of the holds."""
        return self._sum("reserved")

    def spent(self) -> int:
        """The sum of the payments."""
        return self._sum("spent")

    def _sum(self, state: str) -> int:
        return int(self._store.value("SELECT sum(amount) FROM holds WHERE state = ?", state) or 0)

    def _hold(self, job_id: str) -> tuple[str | None, int]:
        rows = self._store.rows(f"SELECT state, amount FROM holds WHERE job = {_JOB}", _key(job_id))
        return rows[0] if rows else (None, 0)

    def _raise_to(
        self, job_id: str, amount: int, balance: Callable[[], int], cap: int | None
    ) -> None:
        """Within a transaction: make the hold at least `amount`, if the difference fits."""
        state, held = self._hold(job_id)
        if state == "spent":
            raise _Conflict(f"job {job_id!r} is already paid")
        more = amount - (held if state == "reserved" else 0)
        if state == "reserved" and more <= 0:
            return
        cap = None if cap is None else _sats("cap", cap)
        free, bound = available(_sats("the balance", balance()), self.reserved(), self.spent(), cap)
        if more > free:
            raise InsufficientAvailable(more, free, bound)
        self._write(job_id, amount, "reserved")

    def _write(self, job_id: str, amount: int, state: str) -> None:
        if amount > _MOST:
            raise ValueError(f"{amount} is more satoshis than there are")
        self._store.rows(f"REPLACE INTO holds VALUES ({_JOB}, ?, ?)", _key(job_id), amount, state)
