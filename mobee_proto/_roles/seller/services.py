"""Whether each mint and the remote can be used now (SEL-11).

Checks and swaps run in threads, so that a server which hangs holds up nothing else.
"""

import shutil
import time
from abc import ABC, abstractmethod
from collections.abc import Callable
from concurrent.futures import FIRST_COMPLETED, Future, wait
from typing import NamedTuple

from ..._clients import git_host
from ..._clients.git import Limits, Repository
from ..._clients.mint import MintBusy, MintUnreachable
from ..._clients.relay import Relay
from ..._errors import NoAnswer, NotYet, Refused, Stop
from ..._process import in_thread
from ..._text import quote
from ..._wire.envelope import compact
from ..wallet.keysets import Keysets
from ..wallet.swaps import StillPending
from ..wallet.wallet import check_mint
from .shop import Shop
from .timing import Backoff

_PATIENCE = 3  # How many seconds the loop waits for a check that it has just begun.
_REMOTE_CHECK_LIMITS = Limits(seconds=20)
_CREATION_PAUSES = (0.5, 2)


def is_lasting(fault: BaseException | None) -> bool:
    """Whether waiting will not mend the fault. A mint also refuses for reasons that pass."""
    return isinstance(fault, Stop) and not isinstance(fault, NotYet | Refused)


class Errand(NamedTuple):
    """Some work at a mint. The loop calls `on_end` with its outcome."""

    work: Callable[[], object]
    on_end: Callable[[Future[object]], object]


class Service(ABC):
    """It is up from a check that passes until one that fails, or until it is doubted."""

    def __init__(self, shop: Shop, url: str) -> None:
        self.url = url
        self.fault: BaseException | None = None  # Why the last check failed.
        self._shop = shop
        self._is_up = False
        self._was_slow = False
        self._running: Future[object] | None = None
        self._retry = Backoff(shop.now, first=2, longest=30)

    @abstractmethod
    def _check(self) -> None:
        """Raises a `Stop` unless the service can be used. It runs in a thread of its own."""

    def doubt(self) -> None:
        """Has it checked before it is used again."""
        self._is_up = False

    def is_up(self, recheck: bool = False) -> bool:
        if (recheck or not self._is_up) and not self._running and self._retry.is_due():
            check = self.begin_check()
            wait([check], 0 if self._was_slow else _PATIENCE)
            self._was_slow = not check.done()
        if self._running and self._running.done():
            self._conclude(self._running)
        return self._is_up

    def begin_check(self) -> Future[object]:
        if self._running is None:
            self._running = in_thread(self._check)
        return self._running

    def _conclude(self, check: Future[object]) -> None:
        self._running = None
        self.fault = check.exception()
        self._is_up = self.fault is None
        if self._is_up:
            self._was_slow = False
            self._retry.succeeded()
        else:
            self._retry.failed()
        with self._shop.log.trying(self.url):
            check.result()


class MintService(Service):
    keysets: Keysets  # As the last check that passed found them.
    _errand: tuple[Errand, Future[object]] | None = None

    def _check(self) -> None:
        if not self._is_up:
            check_mint(self.url)
        keysets = Keysets(self.url)
        keysets.require_keys(1)  # This fetches the keys, so that the loop need not.
        self.keysets = keysets

    def is_free(self) -> bool:
        return self._errand is None and self.is_up()

    def begin_errand(self, errand: Errand, patience: float | None) -> None:
        """Waits that many seconds for it to end, or with None until it does. The mint is free."""
        outcome = in_thread(errand.work)
        self._errand = errand, outcome
        wait([outcome], patience)
        self.end_errand()

    def end_errand(self) -> None:
        """Hands over the errand's outcome, if it has one by now."""
        if self._errand is None or not self._errand[1].done():
            return
        errand, outcome = self._errand
        self._errand = None
        # After any other fault the mint is there, and a check would only add to its load.
        fault = outcome.exception()
        if isinstance(fault, NoAnswer) and not isinstance(fault, MintBusy | StillPending):
            self.doubt()
        errand.on_end(outcome)


class RemoteService(Service):
    def __init__(self, shop: Shop) -> None:
        super().__init__(shop, git_host.sellers_remote(shop.settings.remote, shop.pubkey))
        hosted = git_host.hosted(self.url)
        # The repository's name, if the relay's host makes it when this seller announces it.
        self.hosted_name = hosted.name if hosted and hosted.owner == shop.pubkey else None
        self._is_up = not self.hosted_name  # Until `Seller.run` checks it, or a push fails.

    def _check(self) -> None:
        if self.hosted_name and self._announce_if_needed(self.hosted_name):
            # The host may make the repository only after its relay has answered.
            for pause in _CREATION_PAUSES:
                if not self._is_missing():
                    return
                time.sleep(pause)
        check_remote(self._shop, self.url, "check")

    def _is_missing(self) -> bool:
        """Raises for a fault that may pass."""
        try:
            check_remote(self._shop, self.url, "check")
        except Stop as fault:
            if not is_lasting(fault):
                raise
            return True
        return False

    def _announce_if_needed(self, name: str) -> bool:
        """DEL-9. An announcement replaces the last, which the operator may have written."""
        key = self._shop.home.key
        settings = self._shop.settings
        event = git_host.announcement(self.url, name, key)
        # The loop's connection is for one thread, and this runs in another.
        with Relay(settings.relay, key.secret, settings.timeouts) as relay:
            earlier = relay.query({"kinds": [event.kind], "authors": [event.pubkey], "#d": [name]})
            if earlier.events and not self._is_missing():
                return False
            reply = relay.publish(compact(event))
        if reply.outcome == "unknown":
            raise self._shop.market.no_answer(reply.reason)
        if reply.outcome == "refused":
            raise Stop(f"the relay refused to host the repository {quote(name)}: {reply.reason}")
        return True


def check_remote(shop: Shop, url: str, scratch_name: str) -> None:
    """Raises a `Stop` unless the seller could deliver there."""
    path = shop.home.folder / "work" / f"{scratch_name}.git"
    shutil.rmtree(path, ignore_errors=True)
    try:
        Repository.create(path, _REMOTE_CHECK_LIMITS, shop.home.key).check_remote(url)
    finally:
        shutil.rmtree(path, ignore_errors=True)


class Services:
    def __init__(self, shop: Shop) -> None:
        self.remote = RemoteService(shop)
        self._shop = shop
        self._mints = {url: MintService(shop, url) for url in shop.terms.mints}
        self._offered = list(self._mints.values())
        self._has_begun = False

    def mint(self, url: str) -> MintService:
        """Any mint that the policy allows. An old claim may name one that is offered no more."""
        url = self._shop.settings.policy.mint(url)
        if url not in self._mints:
            self._mints[url] = MintService(self._shop, url)
        return self._mints[url]

    def mints_up(self, recheck: bool = False) -> list[MintService]:
        """The mints that a claim may name now."""
        if not self._has_begun:
            self._await_first_checks()
        return [mint for mint in self._offered if mint.is_up(recheck)]

    def check_at_start(self) -> None:
        """Raises a lasting fault. It is left to the loop to say a passing one."""
        remote_check = self.remote.begin_check()
        mint_faults = [check.exception() for check in self._await_first_checks()]
        self._raise_if_lasting(mint_faults, remote_check.exception())

    def raise_lasting_fault(self) -> None:
        self._raise_if_lasting([mint.fault for mint in self._offered], self.remote.fault)

    def _raise_if_lasting(
        self, mint_faults: list[BaseException | None], remote_fault: BaseException | None
    ) -> None:
        """A mint's fault stops the seller only if every mint has one that will last."""
        lasting = [fault for fault in mint_faults if fault and is_lasting(fault)]
        if len(lasting) == len(self._offered):
            raise lasting[0]
        if remote_fault and is_lasting(remote_fault):
            raise remote_fault

    def raise_if_no_mint_answers(self) -> None:
        faults = [mint.fault for mint in self._offered if isinstance(mint.fault, MintUnreachable)]
        if len(faults) == len(self._offered):
            raise faults[0]

    def end_errands(self) -> None:
        for mint in list(self._mints.values()):
            mint.end_errand()

    def _await_first_checks(self) -> set[Future[object]]:
        """Waits for one mint to pass, and then a little for the others. Returns what has ended."""
        self._has_begun = True
        if self.remote.hosted_name:
            wait([self.remote.begin_check()])
        checks = {mint.begin_check() for mint in self._offered}
        running = checks
        while running:
            ended, running = wait(running, return_when=FIRST_COMPLETED)
            if any(check.exception() is None for check in ended):
                break
        return wait(checks, _PATIENCE).done
