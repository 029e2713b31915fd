"""Where a wallet's money came from, and where it went."""

import msgspec

from . import cashu
from .store import Swap, SwapKind


class Account(msgspec.Struct):
    """The sums at one mint: funded + received = paid + fees + in_flight + balance + lost."""

    mint: str
    funded: int
    received: int
    paid: int
    fees: int
    in_flight: int
    balance: int
    lost: int


def account(mint: str, balance: int, swaps: list[Swap]) -> Account:
    """`swaps` are this mint's."""
    done = [swap for swap in swaps if swap.state == "done"]

    def total(kind: SwapKind) -> int:
        return sum(swap.amount for swap in done if swap.kind == kind)

    fees = sum(swap.fee for swap in done)
    payments_under_way = [s for s in swaps if s.kind == "pay" and s.state == "planned"]
    in_flight = sum(cashu.total(swap.plan.inputs) for swap in payments_under_way)
    lost = total("fund") + total("redeem") - total("pay") - fees - in_flight - balance
    return Account(
        mint, total("fund"), total("redeem"), total("pay"), fees, in_flight, balance, lost
    )
