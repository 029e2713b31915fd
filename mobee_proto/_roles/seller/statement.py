"""What `seller ledger` shows. The structs are the keys of its JSON."""

from collections.abc import Callable

import msgspec

from ..._errors import Stop
from ..home import Home
from ..policy import Policy
from ..wallet.accounts import Account
from ..wallet.wallet import Wallet
from ..wallet.withdrawals import Withdrawal, Withdrawals
from .steps import State
from .store import SellerStore


class JobRow(msgspec.Struct):
    id: str
    state: State
    buyer: str
    amount: int
    runs: int
    commit: str | None
    note: str | None


class Statement(msgspec.Struct):
    """`doubts` says which interrupted or refused swaps could not be checked with their mints."""

    pubkey: str
    doubts: list[str]
    wallets: list[Account]
    withdrawals: list[Withdrawal]
    jobs: list[JobRow]


def reconcile(home: Home, policy: Policy, say: Callable[[str], object]) -> list[str]:
    """Takes in what has become recoverable, and renews ecash. Returns the doubts."""
    wallet = Wallet(home)
    doubts = []
    for mint in wallet.mints():
        try:
            policy.mint(mint)
            wallet.recover(mint)
            Withdrawals(home, wallet).check(mint)
            wallet.renew(mint)
        except Stop as error:
            if wallet.has_open_swaps(mint):
                doubts.append(str(error))
            else:
                say(f"not checked for expiry, or for what was redeemed: {error}")
    return doubts


def statement(home: Home, doubts: list[str]) -> Statement:
    store = SellerStore(home.database)
    wallet = Wallet(home)
    jobs = []
    with home.database.transaction():
        for entry in store.entries():
            offer = store.offer(entry.id)
            state, note = entry.state, entry.note
            # Only a running seller moves its jobs on, and the money may have come in without one.
            swap = wallet.swap("redeem", entry.id)
            if swap and swap.state == "done" and state != "paid":
                state, note = "paid", f"{swap.amount} sat, less the mint's fee of {swap.fee}"
            row = JobRow(
                id=entry.id,
                state=state,
                buyer=offer.author,
                amount=offer.amount,
                runs=entry.runs,
                commit=entry.commit_id,
                note=note or None,
            )
            jobs.append(row)
        withdrawals = Withdrawals(home, wallet).unredeemed()
        return Statement(home.pubkey, doubts, wallet.accounts(), withdrawals, jobs)
