"""Takes money out of a wallet as a token. The token is kept until the mint shows it as spent."""

import secrets

import msgspec

from ..._errors import Refused, Stop
from ..home import Home
from . import cashu
from .store import Swap, WalletStore
from .swaps import Order, Swaps, states_of
from .tokens import encode_token
from .wallet import MAX_INPUTS, Wallet


class Withdrawal(msgspec.Struct):
    """A token that may not have been redeemed yet. Whoever reads it can spend it."""

    mint: str
    amount: int
    fee: int
    token: str


def _withdrawal(swap: Swap) -> Withdrawal:
    return Withdrawal(swap.mint, swap.amount, swap.fee, encode_token(swap.mint, swap.locked))


class Withdrawals:
    def __init__(self, home: Home, wallet: Wallet) -> None:
        self._store = WalletStore(home.database)
        self._swaps = Swaps(home.database)
        self._wallet = wallet

    def only_mint(self) -> str:
        """The mint to withdraw from, if none is named."""
        mints = self._wallet.mints()
        with_money = [mint for mint in mints if self._wallet.balance(mint)] or mints
        if not with_money:
            raise Refused("the wallet is empty")
        if len(with_money) > 1:
            raise Stop(f"a token is of one mint, so give --mint: {' or '.join(with_money)}")
        return with_money[0]

    def withdraw(self, mint: str, amount: int | None, held: int = 0) -> Withdrawal:
        """A token of `amount`, or of all that is left after the fee. `held` stays in the wallet.

        The caller has run `recover`, and holds the mint's lock if `held` could change.
        """
        with self._wallet.lock(mint):
            keysets = self._wallet.review(mint)
            inputs = self._wallet.proofs(mint)[:MAX_INPUTS]
            fee = keysets.fee(inputs)
            most = min(cashu.total(inputs), self._wallet.balance(mint) - held) - fee
            if most < (amount or 1):
                problem = (
                    f"at most {max(0, most)} sat can be withdrawn from {mint}: the wallet has "
                    f"{self._wallet.balance(mint)}, of which jobs hold {held}, and the fee is {fee}"
                )
                if self._store.unredeemed("withdraw", mint):
                    problem += ". `ledger` shows the tokens that were withdrawn before"
                raise Refused(problem)
            order = Order("withdraw", secrets.token_hex(16), amount or most, inputs)
            return _withdrawal(self._swaps.finish(self._swaps.plan(order, keysets)))

    def unredeemed(self) -> list[Withdrawal]:
        return [
            _withdrawal(swap)
            for mint in self._wallet.mints()
            for swap in self._store.unredeemed("withdraw", mint)
        ]

    def check(self, mint: str) -> None:
        """Stops listing each token that the mint shows as wholly spent."""
        for swap in self._store.unredeemed("withdraw", mint):
            if set(states_of(mint, swap.locked)) == {"SPENT"}:
                self._store.mark_redeemed(swap.subject)
