"""Finds the payments for delivered jobs, and redeems each job's once (SEL-10, PAY-7, PAY-8)."""

import math
from collections.abc import Callable, Iterator
from dataclasses import replace

from mobee_wire import Event

from ..._clients.mint import MintRefused
from ..._errors import Refused
from ..._trade import filters
from ..._wire import giftwrap
from ..._wire.payment import decode_payment
from ..home import Home
from ..market import Clock, Market
from ..policy import Policy
from ..wallet.store import Swap
from ..wallet.wallet import Wallet
from . import steps
from .store import SellerStore

_CLOCK_SKEW = 3600
_RETRY_REFUSAL_AFTER = 3600


class Income:
    def __init__(
        self,
        home: Home,
        market: Market,
        profile: str,
        policy: Policy,
        say: Callable[[str], object],
        now: Clock,
    ) -> None:
        self._key = home.key
        self._wallet = Wallet(home)
        self._store = SellerStore(home.database)
        self._market = market
        self._profile = profile
        self._policy = policy
        self._say = say
        self._now = now
        self._skip_until: dict[str, float] = {}  # By the id of each wrap that was looked at.
        self.inbox = filters.subscription(profile, "seller-payments", home.pubkey)

    def wraps(self) -> Iterator[Event]:
        """The wraps that may pay a delivered job. A wrap may be dated before its job (SEL-10)."""
        unpaid_since = [
            min(entry.since, self._store.offer(entry.id).created_at)
            for entry in self._store.entries("delivered")
        ]
        if not unpaid_since:
            return
        since = max(0, min(unpaid_since) - giftwrap.SEAL_BACKDATE - _CLOCK_SKEW)
        answer = self._market.relay.query({**self.inbox, "since": since})
        for wrap in answer.events:
            if self._skip_until.get(wrap.id, 0) <= self._now():
                yield wrap
        if answer.gap:
            raise self._market.no_answer(f"{answer.gap}. A payment may be waiting")

    def resume(self, job_id: str) -> Swap | None:
        """Finishes the job's redemption, if one was begun."""
        swap = self._wallet.swap("redeem", job_id)
        if swap is None:
            return None
        self._policy.mint(swap.mint)
        return self._wallet.resume("redeem", job_id)

    def take(self, wrap: Event) -> Swap | None:
        """Redeems the payment in the wrap, if it is a delivered job's. Says why if it is wrong."""
        try:
            return self._redeem(wrap)
        except Refused as error:
            self._say(f"the payment in {wrap.id[:8]} is not taken: {error}")
            # A mint may refuse for reasons of its own, which pass.
            pause = _RETRY_REFUSAL_AFTER if isinstance(error, MintRefused) else math.inf
            self._skip_until[wrap.id] = self._now() + pause
            return None

    def _redeem(self, wrap: Event) -> Swap | None:
        try:
            rumor = giftwrap.unwrap(wrap, self._key)
            payment = decode_payment(rumor.content, profile=self._profile)
        except ValueError:  # It is some other private message.
            self._skip_until[wrap.id] = math.inf
            return None
        entry = self._store.entry(payment.offer_id)
        if entry is None or entry.state in ("declined", *steps.ENDED):
            self._skip_until[wrap.id] = math.inf
            return None
        if entry.state != "delivered" or self._wallet.swap("redeem", entry.id):
            return None  # It is looked at again, once the job or the redemption has moved on.
        offer = self._store.offer(entry.id)
        if fault := steps.payment_fault(payment, rumor.pubkey, offer, self._store.claim(entry.id)):
            raise Refused(fault)
        swap = self._wallet.redeem(replace(payment, mint=self._policy.mint(payment.mint)))
        self._skip_until[wrap.id] = math.inf
        return swap
