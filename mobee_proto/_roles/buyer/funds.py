"""The buyer's money: it keeps the wallet and the ledger in step.

Both are read and changed under the wallet's lock for that mint. A payment that is under way has its
change out of the wallet, so a balance that was read meanwhile would be too low (BUY-2).
"""

from collections.abc import Iterator
from contextlib import contextmanager, suppress
from functools import partial

from mobee_wire import Claim, Payment

from ..._clients.mint import MintRefused
from ..._errors import Refused, Stop
from ..._trade.job import AnyOffer
from .. import failpoints
from ..home import Home
from ..policy import Policy
from ..wallet.invoices import Invoices
from ..wallet.keysets import Keysets
from ..wallet.wallet import Wallet
from ..wallet.withdrawals import Withdrawal, Withdrawals
from . import rules
from .ledger import InsufficientAvailable, Ledger
from .store import BuyerStore


class Funds:
    def __init__(
        self, home: Home, default_mint: str | None, cap: int | None, policy: Policy
    ) -> None:
        self._home = home
        self._default_mint = default_mint
        self._cap = cap
        self._policy = policy
        self._store = BuyerStore(home.database)
        self.ledger = Ledger(home.database.path)
        self.wallet = Wallet(home)
        self.invoices = Invoices(home, self.wallet)
        self.withdrawals = Withdrawals(home, self.wallet)

    def mint(self, job_id: str | None = None) -> str:
        """Where the job is paid: at the mint of its hold, whatever the setting is by now."""
        url = self._store.mint_of(job_id) if job_id else None
        url = url or self._default_mint
        if not url:
            raise Stop("no mint is named: give --mint, or set MOBEE_MINT")
        return self._policy.paying_mint(url)

    def mint_of(self, offer: AnyOffer) -> str | None:
        """As `mint`. A free job needs none."""
        return None if offer.free else self.mint(offer.id)

    def mint_for(self, offer: AnyOffer, claim: Claim) -> str | None:
        """The job's mint. Raises `Refused` for a claim that cannot be paid there (BUY-6)."""
        mint = self.mint_of(offer)
        if reason := rules.why_unfit(offer, claim, mint):
            raise Refused(f"claim {claim.id} cannot be paid: {reason}")
        return mint

    @contextmanager
    def holding(self, offer: AnyOffer, claim: Claim) -> Iterator[None]:
        """Holds the price and the fees, in one transaction with the block (BUY-1, BUY-2)."""
        mint = self.mint_for(offer, claim)
        if mint is None:
            with self._home.database.transaction():
                yield
            return
        if not Keysets(mint).is_payable(offer.amount):  # BUY-14
            raise Refused(f"the fee at {mint} would take all of {offer.amount} sat: offer more")
        with self.wallet.lock(mint):
            self.recover(mint)
            if not self._reserved_for(offer.id):
                with suppress(MintRefused):  # The ecash is as good as it was.
                    self.renew(mint, keeping=offer.amount + self.wallet.fee_allowance(mint))
            cost = offer.amount + self.wallet.fee_allowance(mint)
            held = min(cost, self._reserved_for(offer.id))
            if held > self.wallet.balance(mint):  # Ecash has expired since the hold was taken.
                raise InsufficientAvailable(held, self.wallet.balance(mint), "wallet")
            with self._home.database.transaction():
                if self._reserved_for(offer.id) < offer.amount:
                    self._reserve_at_least(offer.id, mint, cost)
                failpoints.reached("hold.taken")
                self._store.fix_mint(offer.id, mint)
                yield

    def pay(self, offer: AnyOffer, seller: str) -> tuple[Payment, int]:
        """The job's one payment, and the buyer's fee for it (BUY-11)."""
        mint = self.mint(offer.id)
        with self.wallet.lock(mint):
            if not self.wallet.swap("pay", offer.id):
                self.recover(mint)
            hold = self._store.hold(offer.id)
            payment, fee = self.wallet.pay(
                offer.id,
                mint,
                offer.amount,
                seller,
                budget=hold.amount if hold else 0,
                approve_cost=partial(self._reserve_at_least, offer.id, mint),
            )
            self.ledger.mark_paid(offer.id, offer.amount + fee)
        failpoints.reached("hold.spent")
        return payment, fee

    def recover(self, mint: str) -> None:
        """Takes in what interrupted and late swaps came to, and counts each payment. Sends none."""
        with self.wallet.lock(mint):
            if self._store.uncounted_payments(mint):
                self._policy.paying_mint(mint)
            try:
                self.wallet.recover(mint)
            finally:
                for job_id in self._store.uncounted_payments(mint):
                    swap = self.wallet.swap("pay", job_id)
                    if swap and swap.state == "done":
                        self.ledger.mark_paid(job_id, swap.amount + swap.fee)

    def renew(self, mint: str, keeping: int = 0) -> None:
        """Moves ecash out of retiring keysets, if the fee leaves the holds and `keeping` whole."""
        with self.wallet.lock(mint):
            self.wallet.renew(mint, promised=self._held_at(mint) + keeping)

    def withdraw(self, amount: int | None) -> Withdrawal:
        """A token of money that no job holds."""
        mint = self._policy.mint(self._default_mint or self.withdrawals.only_mint())
        with self.wallet.lock(mint):
            self.recover(mint)
            return self.withdrawals.withdraw(mint, amount, held=self._held_at(mint))

    def _held_at(self, mint: str) -> int:
        with self._home.database.transaction():
            return self.ledger.reserved() - self._store.reserved_elsewhere(mint)

    def _balance_for_holds(self, mint: str) -> int:
        """The ledger takes every hold from one balance, so those of other mints are added to it."""
        return self.wallet.balance(mint) + self._store.reserved_elsewhere(mint)

    def _reserved_for(self, job_id: str) -> int:
        hold = self._store.hold(job_id)
        return hold.amount if hold and hold.state == "reserved" else 0

    def _reserve_at_least(self, job_id: str, mint: str, cost: int) -> None:
        """BUY-2: a hold grows only if the difference fits. A refusal leaves it as it was."""
        with self._home.database.transaction():
            reserved = self._reserved_for(job_id)
            if reserved >= cost:
                return
            self.ledger.release(job_id)
            try:
                balance = partial(self._balance_for_holds, mint)
                self.ledger.reserve(job_id, cost, balance=balance, cap=self._cap)
            except InsufficientAvailable as error:
                available = max(0, error.available - reserved)
                raise InsufficientAvailable(cost - reserved, available, error.bound) from None
