"""Finds the payments for delivered jobs, and redeems each job's once."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace

from mobee_wire import Event

from .._roles.home import Home
from .._roles.market import Clock, Market
from .._roles.policy import Policy
from .._roles.wallet import Wallet
from .._transport.mint import MintRefused
from .._transport.paging import Filter
from .._transport.stops import Refused
from .._wire import giftwrap
from .._wire.payment import decode_payment
from . import decisions
from .book import Book, Entry

_SKEW = _ASK_AGAIN = 3600


class Income:
    def __init__(
        self,
        home: Home,
        market: Market,
        book: Book,
        policy: Policy,
        say: Callable[[str], object],
        now: Clock,
    ) -> None:
        self._key, self._wallet = home.key, Wallet(home)
        self._market, self._book, self._policy, self._say = market, book, policy, say
        self._now = now
        self._judged: dict[str, float] = {}  # until when each wrap is passed over
        self.wanted: Filter = {"kinds": [giftwrap.KINDS["gift-wrap"]], "#p": [home.pubkey]}

    def gifts(self) -> Iterator[Event]:
        """Back to the oldest unpaid job, and as much further as a wrap may be backdated."""
        unpaid = [
            min(entry.since, self._book.offer(entry.id).created_at)
            for entry in self._book.entries("delivered")
        ]
        if unpaid:
            since = max(0, min(unpaid) - giftwrap.SEAL_BACKDATE - _SKEW)
            answer = self._market.relay.query({**self.wanted, "since": since})
            yield from (g for g in answer.events if self._judged.get(g.id, 0) <= self._now())
            if answer.doubt:
                raise self._market.no_answer(f"{answer.doubt}. A payment may be waiting")

    def resume(self, entry: Entry) -> None:
        """Finishes a redemption that was begun, and records the job as paid."""
        for swap in self._wallet.swaps("redeem", entry.id):
            self._policy.mint(swap.mint)
            self._wallet.resume("redeem", entry.id)
            note = f"{swap.amount} sat, less the mint's fee of {swap.fee}"
            self._book.enter(self._book.offer(entry.id), "paid", note)

    def take(self, gift: Event) -> None:
        try:
            settled = self._redeem(gift)
        except Refused as error:
            self._say(f"the payment in {gift.id[:8]} is not taken: {error}")
            # A mint may refuse for reasons of its own, which pass.
            again = _ASK_AGAIN if isinstance(error, MintRefused) else math.inf
            self._judged[gift.id] = self._now() + again
        else:
            if settled:
                self._judged[gift.id] = math.inf

    def _redeem(self, gift: Event) -> bool:
        """False if the wrap must be looked at again."""
        try:
            rumor = giftwrap.unwrap(gift, self._key)
            payment = decode_payment(rumor.content)
        except ValueError:
            return True  # It is some other private message.
        entry = self._book.entry(payment.offer_id)
        if entry is None or entry.state in ("declined", *decisions.ENDED):
            return True
        if entry.state != "delivered" or self._wallet.swaps("redeem", entry.id):
            return False
        offer, claim = self._book.offer(entry.id), self._book.claim(entry.id)
        if fault := decisions.payment_fault(payment, rumor.pubkey, offer, claim):
            raise Refused(fault)
        self._wallet.redeem(replace(payment, mint=self._policy.mint(payment.mint)))
        self.resume(entry)
        return True
