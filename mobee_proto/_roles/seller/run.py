"""The seller's loop. Its first turn reads afresh, so it is also the recovery from a crash."""

import time
from collections.abc import Callable, Sequence
from typing import Self

from ..._clients.git import program
from ..._clients.paging import parsed
from ..home import Home
from ..market import Clock, wall_clock
from ..wallet.wallet import Wallet
from ..wires import WireWatch
from .claiming import Claiming
from .fulfilment import Fulfilment
from .heartbeats import Heartbeats
from .income import Income
from .jobs import Jobs
from .reading import JobReader
from .sending import Sending
from .services import Services
from .shop import SellerSettings, Shop
from .steps import ENDED
from .tasks import Tasks

__all__ = ["Seller", "SellerSettings"]

_LONGEST_PAUSE = 1  # Seconds between two turns. Each part has timers of its own.
_MINT_PATIENCE = 1  # Seconds that a turn waits for a swap, which then goes on beside the loop.
# With no word from the relay or any mint for this many seconds, their URLs are likely to be wrong.
_ABSENT_AFTER = 30


class Seller:
    def __init__(
        self,
        home: Home,
        settings: SellerSettings,
        say: Callable[[str], object] = lambda _: None,
        now: Clock = wall_clock,
    ) -> None:
        program()  # It stops now if there is no git.
        settings.policy.remote(settings.remote)
        if settings.terms.git_prefix:
            settings.policy.remote(settings.terms.git_prefix)
        shop = Shop(home, settings, say, now)
        self.home = home
        self.pubkey = home.pubkey
        self.store = shop.store
        self.outbox = shop.outbox
        self.market = shop.market
        self.wallet = Wallet(home)
        self._log = shop.log
        self._services = Services(shop)
        self._heartbeats = Heartbeats(shop)
        self._sending = Sending(shop)
        self._profiles = shop.terms.profiles
        self._wires = WireWatch(shop.market, self.pubkey, ("offer", "heartbeat"), say)
        tasks = Tasks(shop)
        self._income = Income(shop, self.wallet, self._services, tasks)
        reader = JobReader(shop)
        self._claiming = Claiming(shop, reader, self._services, tasks)
        fulfilment = Fulfilment(shop, self._services.remote, tasks, self._heartbeats.beat)
        self._jobs = Jobs(shop, reader, fulfilment, on_release=self._claiming.count_lost_claim)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.market.close()

    def run(self, jobs: int | None = None) -> None:
        """Takes turns until it is stopped, or until that many more jobs have ended."""
        started_at = time.monotonic()
        with self.home.lock("run", busy=f"another seller is running from {self.home.folder}"):
            self._services.check_at_start()
            self._income.check_inbox()
            self._log.say(f"selling as {self.pubkey}")
            try:
                self._loop(jobs, started_at)
            finally:
                self._heartbeats.leave()

    def _loop(self, jobs: int | None, started_at: float) -> None:
        ended_before = self.store.count(*ENDED)
        news = [self._claiming.feed.wanted, self._jobs.choices, self._income.feed.wanted]
        has_been_ready = False
        for turn, heard in enumerate(self.market.wakeups(news, _LONGEST_PAUSE)):
            if turn > 0:  # A subscription opens with old events, which the first turn reads anyway.
                self._hear(heard)
            has_more_work = True
            while has_more_work:
                has_more_work = self._turn(_MINT_PATIENCE)
                if jobs and self.store.count(*ENDED) >= ended_before + jobs:
                    return
            self._wires.look(self._profiles)
            # An outage at start-up may have hidden a lasting fault.
            has_been_ready = has_been_ready or self._heartbeats.can_trade
            if not has_been_ready:
                self._services.raise_lasting_fault()
                if self._income.refusal:
                    raise self._income.refusal
                has_heard = self._income.feed.read_at is not None
                if not has_heard and time.monotonic() > started_at + _ABSENT_AFTER:
                    self._services.raise_if_no_mint_answers()

    def step(self) -> None:
        """Reads all that matters from the relay, and does all that can be done now."""
        for part in (self._jobs, self._claiming, self._sending, self._income):
            part.hurry()
        while self._turn(mint_patience=None):
            pass

    def _hear(self, heard: Sequence[bytes]) -> None:
        with self._log.trying("hearing"):
            for event in filter(None, map(parsed, heard)):
                self._claiming.feed.hear(event)
                self._jobs.hear(event)
                self._income.feed.hear(event)

    def _turn(self, mint_patience: float | None) -> bool:
        """Does what is due, with at most one run. Returns whether another job is ready to run.

        A problem in one part never holds up another.
        """
        trying = self._log.trying
        has_more_work = False
        with trying("jobs"):
            has_more_work = self._jobs.advance()
        with trying("claims"):
            self._claiming.read()
            self._income.read()
            self._heartbeats.can_trade = self._can_trade()
            self._claiming.answer(self._heartbeats.can_trade)
        with trying("outbox"):
            self._sending.look_for_lost_events()
            self._sending.send_pending()
        with trying("income"):
            self._income.redeem(mint_patience)
        with trying("news"):
            self._heartbeats.beat()
        self._log.summarise()
        return has_more_work

    def _can_trade(self) -> bool:
        """Whether a job that is claimed now could be delivered and paid for (SEL-11)."""
        has_mint = bool(self._services.mints_up())
        has_remote = self._services.remote.is_up()
        has_inbox = self._income.feed.read_at is not None and not self._income.refusal
        return has_mint and has_remote and has_inbox
