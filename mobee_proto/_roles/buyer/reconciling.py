"""Brings a buyer's home up to date with its relay and its mints. It publishes nothing.

Whatever cannot be checked is left as it was, and holds up nothing else.
"""

from collections import defaultdict
from collections.abc import Iterator
from contextlib import contextmanager
from itertools import islice

from mobee_wire import Event

from ..._clients.mint import MintUnreachable
from ..._errors import Stop
from ..wallet.invoices import UnknownQuote
from ..wallet.store import WalletStore
from ..wallet.swaps import states_of
from . import delivery
from .run import Buyer

# A relay may prune old events, so only the loss of one that is this recent is noted, in seconds.
_RECENT = 86400
# Jobs are read one by one only after a read of many has failed. A silent relay fails them all.
_MOST_SILENCES = 3


class Reconciled:
    """`doubts` says what could not be checked. `notes` says, by job, what the checks showed."""

    def __init__(self) -> None:
        self.doubts: list[str] = []
        self.notes: defaultdict[str, list[str]] = defaultdict(list)

    @contextmanager
    def doubting(self) -> Iterator[None]:
        try:
            yield
        except Stop as error:
            self.doubt(error)

    def doubt(self, error: Stop) -> None:
        if str(error) not in self.doubts:
            self.doubts.append(str(error))


def reconcile(buyer: Buyer) -> Reconciled:
    outcome = Reconciled()
    delivery.remove_leftovers(buyer.home)
    for mint in buyer.wallet.mints():
        _check_mint(buyer, mint, outcome)
    with outcome.doubting():
        _check_relay(buyer, outcome)
    return outcome


def _check_mint(buyer: Buyer, mint: str, outcome: Reconciled) -> None:
    """A mint that cannot be asked is a doubt only if a swap or an invoice there is undecided."""
    try:
        buyer.settings.policy.mint(mint)
        with _doubting_errors(outcome):
            buyer.funds.recover(mint)
        for quote_id in buyer.funds.invoices.open_at(mint):
            with _doubting_errors(outcome):
                _take_invoice(buyer, mint, quote_id)
        _check_payments(buyer, mint, outcome)
        buyer.funds.withdrawals.check(mint)
        buyer.funds.renew(mint)
    except Stop as error:
        if buyer.wallet.has_open_swaps(mint) or buyer.funds.invoices.open_at(mint):
            outcome.doubt(error)
        else:
            buyer.say(f"not checked for expiry, or for what was redeemed: {error}")
        for swap in WalletStore(buyer.home.database).unredeemed("pay", mint):
            if not outcome.notes[swap.subject]:
                outcome.notes[swap.subject].append("not known whether the seller has redeemed")
    for swap in buyer.wallet.extra_payments(mint):
        outcome.notes[swap.subject].append(
            f"the mint signed a second payment of {swap.amount} sat, which was never sent: it is "
            "locked to the seller, and counts as lost"
        )


@contextmanager
def _doubting_errors(outcome: Reconciled) -> Iterator[None]:
    """An error about one swap or one invoice holds up no other. A silent mint ends the check."""
    try:
        yield
    except MintUnreachable:
        raise
    except Stop as error:
        outcome.doubt(error)


def _take_invoice(buyer: Buyer, mint: str, quote_id: str) -> None:
    try:
        buyer.funds.invoices.take(mint, quote_id)
    except UnknownQuote as error:
        buyer.say(f"an invoice is kept, though its mint does not know it: {error}")


def _check_payments(buyer: Buyer, mint: str, outcome: Reconciled) -> None:
    """Only the mint can say whether a payment has reached its seller (BUY-16)."""
    store = WalletStore(buyer.home.database)
    payments = {swap.subject: swap.locked for swap in store.unredeemed("pay", mint)}
    states = iter(states_of(mint, [proof for proofs in payments.values() for proof in proofs]))
    for job_id, proofs in payments.items():
        if "SPENT" in list(islice(states, len(proofs))):
            store.mark_redeemed(job_id)
        else:
            outcome.notes[job_id].append(
                "the seller has not redeemed the payment: `buyer collect` sends it again"
            )


def _check_relay(buyer: Buyer, outcome: Reconciled) -> None:
    read_at = buyer.now()
    history = buyer.reader.history()
    _note_losses(buyer, history, outcome)
    offers = []
    for job_id in buyer.store.open_job_ids():
        with outcome.doubting():
            offers.append(buyer.reader.offer(job_id))
    readings = buyer.reader.many_jobs(offers, history)
    silences = 0
    for offer in offers:
        if offer.id not in readings and silences == _MOST_SILENCES:
            continue
        with outcome.doubting():
            reading = readings.get(offer.id) or buyer.reader.job(offer)
            if reading.silence:
                silences += 1
            outcome.notes[offer.id] += reading.unusable[:1]
            buyer.reconcile(offer.id, reading, read_at)


def _note_losses(buyer: Buyer, history: list[Event], outcome: Reconciled) -> None:
    shown = {event.id for event in history}
    for job_id in buyer.store.job_ids():
        lost = buyer.reader.forgotten(job_id, shown)
        if not lost:
            continue
        record = buyer.store.record(job_id)
        is_recent = record.signed[lost[-1]].event.created_at > buyer.now() - _RECENT
        if record.is_reserved or is_recent:
            command = "collect" if "award" in record.signed else "award"
            outcome.notes[job_id].append(
                f"the relay does not show the {' or the '.join(map(str, lost))}: "
                f"run `buyer {command}` to send what it has lost"
            )
