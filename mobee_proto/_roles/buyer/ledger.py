"""The budget: money that is set aside for jobs, within a wallet's balance and a cap (BUY-1)."""

import os
from collections.abc import Callable
from pathlib import Path
from typing import Literal

from ..._errors import Refused
from ..database import Database
from .record import Hold
from .store import BuyerStore

Bound = Literal["wallet", "budget"]
_ALL_SATS = 21_000_000 * 100_000_000


class InsufficientAvailable(Refused):
    """A hold does not fit. `bound` names the smaller limit, and is "wallet" on a tie."""

    def __init__(self, requested: int, available: int, bound: Bound) -> None:
        super().__init__(requested, available, bound)
        self.requested = requested
        self.available = available
        self.bound = bound

    def __str__(self) -> str:
        remedy = "fund the wallet" if self.bound == "wallet" else "raise the cap"
        return (
            f"{self.requested} sat is needed, and the {self.bound} has {self.available} "
            f"available: {remedy}"
        )


class _Conflict(Refused, ValueError):
    """The job is paid, or is held at another amount."""


def _require_sats(name: str, value: int) -> None:
    if not isinstance(value, int) or isinstance(value, bool):
        raise TypeError(f"{name} is a whole number of satoshis, not {type(value).__name__}")
    if value < 0:
        raise ValueError(f"{name} cannot be negative, and is {value}")


class Ledger:
    """What a buyer has promised and spent, in a SQLite file that is made on first use.

    Each method is one transaction, atomic across threads and processes. `path` is the file, or a
    buyer's home folder.
    """

    def __init__(self, path: str | os.PathLike[str]) -> None:
        path = Path(path)
        if path.is_dir():
            path /= "buyer.sqlite"
        self._database = Database(path, "buyer")
        self._store = BuyerStore(self._database)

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
        _require_sats("amount", amount)
        with self._database.transaction():
            hold = self._store.hold(job_id)
            if hold and hold.state == "spent":
                raise _Conflict(f"job {job_id!r} is already paid")
            if hold and hold.state == "reserved":
                if hold.amount != amount:
                    raise _Conflict(f"job {job_id!r} already holds {hold.amount} sat, not {amount}")
                return
            available, bound = self._available(balance, cap)
            if amount > available:
                raise InsufficientAvailable(amount, available, bound)
            self._write(job_id, Hold("reserved", amount))

    def release(self, job_id: str) -> None:
        """Free a job's hold. If it has none, nothing happens."""
        with self._database.transaction():
            hold = self._store.hold(job_id)
            if hold and hold.state == "reserved":
                self._write(job_id, Hold("released", hold.amount))

    def mark_paid(self, job_id: str, amount: int) -> None:
        """Turn a job's hold into `amount` spent, once. Call it after the wallet has paid."""
        with self._database.transaction():
            hold = self._store.hold(job_id)
            if hold is None or hold.state != "spent":
                _require_sats("amount", amount)
                self._write(job_id, Hold("spent", amount))

    def reserved(self) -> int:
        """The sum of the holds."""
        return self._store.sum_of_holds("reserved")

    def spent(self) -> int:
        """The sum of the payments."""
        return self._store.sum_of_holds("spent")

    def _available(self, balance: Callable[[], int], cap: int | None) -> tuple[int, Bound]:
        """The formula of BUY-1, and which of its two limits is the smaller."""
        if cap is not None:
            _require_sats("cap", cap)
        in_wallet = balance()
        _require_sats("the balance", in_wallet)
        by_wallet = max(0, in_wallet - self.reserved())
        if cap is None:
            return by_wallet, "wallet"
        by_budget = max(0, cap - self.spent() - self.reserved())
        if by_wallet <= by_budget:
            return by_wallet, "wallet"
        return by_budget, "budget"

    def _write(self, job_id: str, hold: Hold) -> None:
        if hold.amount > _ALL_SATS:
            raise ValueError(f"{hold.amount} is more satoshis than there are")
        self._store.set_hold(job_id, hold)
