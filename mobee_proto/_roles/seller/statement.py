"""What `seller ledger` shows. The structs are the keys of its JSON."""

import msgspec

from ..home import Home
from ..wallet.accounts import Account
from ..wallet.wallet import Wallet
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
    pubkey: str
    wallets: list[Account]
    jobs: list[JobRow]


def statement(home: Home) -> Statement:
    store = SellerStore(home.database)
    jobs = []
    with home.database.transaction():
        for entry in store.entries():
            offer = store.offer(entry.id)
            row = JobRow(
                id=entry.id,
                state=entry.state,
                buyer=offer.author,
                amount=offer.amount,
                runs=entry.runs,
                commit=entry.commit_id,
                note=entry.note or None,
            )
            jobs.append(row)
        return Statement(home.pubkey, Wallet(home).accounts(), jobs)
