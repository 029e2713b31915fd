"""Where a wallet's money came from, and where it went."""

import msgspec

from . import cashu
from .store import Swap, SwapKind


class Account(msgspec.Struct):
    """The sums at one mint: funded + received = paid + fees + in_flight + balance + lost.

    `expired` is the part of `lost` that the wallet still holds. `withdrawn` is the part of
    `paid` that left as tokens. `invoiced` is outside the sum, as nobody may have paid it.
    """

    mint: str
    funded: int
    received: int
    paid: int
    fees: int
    in_flight: int
    balance: int
    lost: int
    expired: int
    invoiced: int
    withdrawn: int


def account(mint: str, swaps: list[Swap], balance: int, expired: int, invoiced: int) -> Account:
    """`swaps` are this mint's, apart from those that failed."""
    signed = [swap for swap in swaps if swap.state != "planned"]

    def total(kind: SwapKind) -> int:
        return sum(swap.amount for swap in signed if swap.kind == kind)

    funded = total("fund")
    received = total("redeem")
    # An extra payment is locked to a seller who is never sent it, so it counts as lost.
    paid = sum(swap.amount for swap in signed if (swap.kind, swap.state) == ("pay", "done"))
    withdrawn = total("withdraw")
    paid += withdrawn
    fees = sum(swap.fee for swap in signed)
    in_flight = sum(cashu.total(swap.own_inputs) for swap in swaps if swap.state == "planned")
    lost = funded + received - paid - fees - in_flight - balance
    return Account(
        mint, funded, received, paid, fees, in_flight, balance, lost, expired, invoiced, withdrawn
    )
