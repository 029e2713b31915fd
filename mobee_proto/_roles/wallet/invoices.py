"""Buys ecash. A quote is the only handle on its invoice's money, so no clock drops one (PAY-15)."""

import re
import time
from collections.abc import Callable
from typing import Literal

from ..._clients.mint import Mint, MintError, MintPaced, MintUnreachable
from ..._clients.pacing import pauses
from ..._errors import NoAnswer, Refused
from ..._text import printable
from ..._wire.creq import UNIT
from ..home import Home
from .keysets import Keysets
from .store import WalletStore
from .wallet import Wallet, check_mint

# In seconds: the first and the longest pause between two looks at an invoice, and how long one is
# still waited for after it has expired, as a payment that began in time may end later.
_PAUSES = (0.1, 5)
_LATE_PAYMENT = 15
# A mint that cannot even be reached for this many seconds is more likely mistyped than busy.
_ABSENT_AFTER = 30
Outcome = Literal["taken", "unpaid", "expired"]

# The NUTs give this error no code. Its words only decide what the operator is told.
_UNKNOWN_QUOTE = re.compile("not found|unknown|no such|status 404", re.IGNORECASE)


class UnknownQuote(NoAnswer):
    """The mint says that it has no such quote, as some do of one that expired unpaid."""


class Invoices:
    def __init__(self, home: Home, wallet: Wallet) -> None:
        self._store = WalletStore(home.database)
        self._wallet = wallet

    def open_at(self, mint: str) -> list[str]:
        """The quotes that have not become ecash yet."""
        return list(self._store.quotes(mint))

    def buy(
        self,
        mint: str,
        amount: int,
        wait: float,
        show_invoice: Callable[[str], object],
        on_delay: Callable[[NoAnswer], object] = lambda _: None,
    ) -> Outcome:
        """Asks the mint for an invoice, and waits for it to be paid.

        A passing fault is waited out too, and `on_delay` is told of it.
        """
        started_at = time.monotonic()
        give_up_at = started_at + wait
        quote_id = None
        outcome = None
        for pause in pauses(*_PAUSES):
            try:
                quote_id = quote_id or self._new_quote(mint, amount, show_invoice)
                outcome = self.take(mint, quote_id)
                if outcome != "unpaid" or time.monotonic() >= give_up_at:
                    return outcome
            except NoAnswer as delay:
                is_absent = quote_id is None and isinstance(delay, MintUnreachable)
                is_paced = outcome == "unpaid" and isinstance(delay, MintPaced)
                if time.monotonic() >= give_up_at:
                    if is_paced:
                        return "unpaid"
                    raise
                if is_absent and time.monotonic() >= started_at + _ABSENT_AFTER:
                    raise
                on_delay(delay)
            time.sleep(max(0, min(pause, give_up_at - time.monotonic())))
        raise AssertionError("pauses never end")

    def _new_quote(self, mint: str, amount: int, show_invoice: Callable[[str], object]) -> str:
        # The mint is checked first, as nothing can be taken back once the invoice is paid.
        check_mint(mint)
        Keysets(mint).require_keys(amount)
        quote = Mint(mint).new_quote(amount, UNIT)
        self._store.add_quote(quote.quote, mint, amount)
        show_invoice(printable(quote.request))
        return quote.quote

    def take(self, mint: str, quote_id: str) -> Outcome:
        """Turns an invoice into ecash if it is paid. Otherwise its quote is kept."""
        with self._wallet.lock(mint):
            amount = self._store.quotes(mint).get(quote_id)
            if amount is None:
                return "taken"  # Another process has seen to it.
            if self._wallet.swap("fund", quote_id) is None:
                client = Mint(mint)
                try:
                    quote = client.quote(quote_id)
                except MintError as error:
                    if _UNKNOWN_QUOTE.search(str(error)):
                        raise UnknownQuote(str(error)) from None
                    raise
                if not quote.is_paid:
                    has_expired = quote.expiry and quote.expiry + _LATE_PAYMENT < client.now()
                    return "expired" if has_expired else "unpaid"
                if quote.is_issued:
                    self._take_issued(mint, quote_id, amount)
            self._wallet.issue(mint, quote_id, amount)
            self._store.remove_quote(quote_id)
        return "taken"

    def _take_issued(self, mint: str, quote_id: str, amount: int) -> None:
        """Restores what the mint has issued. If none of it is this wallet's, the quote is dead."""
        tries = len(self._store.tries("fund", quote_id))
        try:
            self._wallet.issue(mint, quote_id, amount)
        except MintError:
            # Only a try that ran to its end shows that nothing is left to restore.
            states = [swap.state for swap in self._store.tries("fund", quote_id)[tries:]]
            if set(states) != {"failed"}:
                raise
            self._store.remove_quote(quote_id)
            raise Refused(
                f"the mint {mint} has issued the {amount} sat of an invoice to another wallet, "
                "such as a copy of this one"
            ) from None
