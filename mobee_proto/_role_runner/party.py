"""A key that the runner trades with. It does as it is told, right or wrong."""

import asyncio
import secrets
import tempfile
import time
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeVar, cast

import msgspec

from mobee_wire import Claim, Event, Message, Offer, Payment, Result

from .._clients import git_host
from .._clients.git import Author, Limits, Repository
from .._clients.relay import Relay, Timeouts
from .._errors import Stop
from .._roles.forms import in_form_of
from .._roles.parts import Wallet
from .._wire import envelope, keys
from .._wire.creq import PaymentRequest, encode_creq
from .._wire.decoding import decode
from .._wire.encoding import sign
from .venue import Market

_M = TypeVar("_M", bound=Message)
# The machine may be very busy, and the servers are known to work.
_TIMEOUTS = Timeouts(silence=60, total=120)
_LIMITS = Limits(seconds=120)
_FEE_ALLOWANCE = 10
_AUTHOR = Author("seller", "seller@example.invalid")


class Party:
    """`name` stands for it in the timeline. The slow steps run in threads."""

    def __init__(self, name: str, market: Market, profile: str) -> None:
        self.name = name
        self.key = keys.new_key()
        self.pubkey = keys.public_hex(self.key)
        self.remote = git_host.sellers_remote(market.remote, self.pubkey)
        self._market = market
        self._profile = profile
        self._has_announced = False

    def sign(self, draft: _M, created_at: int) -> _M:
        event = sign(draft, self.key.secret, profile=self._profile, created_at=created_at)
        message = decode(event, profile=self._profile)
        assert isinstance(message, type(draft))
        return message

    def answer(self, offer: Offer, draft: _M, later: int = 0) -> _M:
        """Signs a message of the offer's job, dated `later` seconds ahead."""
        return self.sign(cast(_M, in_form_of(offer, draft)), int(time.time()) + later)

    def claim(
        self, offer: Offer, later: int = 0, buyer: str | None = None, **changes: Any
    ) -> Claim:
        """Its signed claim, dated `later` seconds ahead. `changes` are to the payment request."""
        request = PaymentRequest.for_claim(
            offer_id=offer.id,
            amount=offer.amount,
            mints=[self._market.mint.url],
            seller=self.pubkey,
        )
        creq = encode_creq(request)
        draft = Claim(offer_id=offer.id, buyer=buyer or offer.author, seller=self.pubkey, creq=creq)
        event = self.answer(offer, draft, later).event
        # `sign` refuses some requests that a reader takes, so the changes are made after it.
        changed = encode_creq(msgspec.structs.replace(request, **changes))
        tags = [[changed if part == creq else part for part in tag] for tag in event.tags]
        claim = decode(envelope.signed_event(msgspec.structs.replace(event, tags=tags), self.key))
        assert isinstance(claim, Claim)
        return claim

    async def publish(self, event: Event) -> None:
        """Gives the event to the real relay, past the proxy."""

        def publish() -> None:
            with Relay(self._market.real_relay, self.key.secret, _TIMEOUTS) as relay:
                reply = relay.publish(envelope.compact(event))
            if reply.outcome != "stored":
                raise Stop(f"the relay did not take the {self.name}'s event: {reply.reason}")

        await asyncio.to_thread(publish)

    # Money

    def _wallet(self) -> Wallet:
        folder = self._market.folder / f"wallet-{self.pubkey[:16]}"
        return Wallet(folder, self.key.secret, self._market.real_mint.url)

    async def payment(self, job_id: str, amount: int, locked_to: str) -> Payment:
        """New proofs of the mint that the program knows."""

        def pay() -> Payment:
            wallet = self._wallet()
            wallet.fund(amount + _FEE_ALLOWANCE, show_invoice=lambda _: None)
            # A wallet pays once for each id, and a scenario may want to pay twice.
            return wallet.pay(secrets.token_hex(32), amount, locked_to)

        async with self._market.real_mint.turn:
            payment = await asyncio.to_thread(pay)
        return replace(payment, offer_id=job_id, mint=self._market.mint.url)

    async def redeem(self, payment: Payment, amount: int) -> None:
        """Raises `Refused` if the proofs are no money to this key."""
        at_real_mint = replace(payment, mint=self._market.real_mint.url)
        async with self._market.real_mint.turn:
            await asyncio.to_thread(lambda: self._wallet().redeem(at_real_mint, amount))

    # Git

    def _repository(self) -> tuple[Repository, Path]:
        """An empty repository, and the folder that it is in."""
        folder = Path(tempfile.mkdtemp(dir=self._market.folder))
        return Repository.create(folder / "git", _LIMITS, self.key), folder

    async def push(self, branch: str, files: dict[str, bytes], has_parent: bool = False) -> str:
        """Pushes the files to this party's remote as one commit, and returns its id."""
        hosted = git_host.hosted(self.remote)
        if hosted and not self._has_announced:
            await self.publish(git_host.announcement(self.remote, hosted.name, self.key))
            self._has_announced = True

        def push() -> str:
            repository, _ = self._repository()
            now = int(time.time())
            parent = repository.commit(_AUTHOR, now, "An earlier commit") if has_parent else None
            for path, data in files.items():
                repository.add_file(path, data)
            commit = repository.commit(_AUTHOR, now, "A delivery", parent)
            repository.push(self.remote, commit, branch)
            return commit

        return await asyncio.to_thread(push)

    async def fetch(self, result: Result) -> tuple[str, list[str], Path]:
        """The tip of the result's branch, its parents, and a folder with its files."""

        def fetch() -> tuple[str, list[str], Path]:
            assert result.repo is not None
            assert result.branch is not None
            repository, folder = self._repository()
            tip, parents = repository.fetch(result.repo, result.branch)
            repository.extract(tip, folder / "files")
            return tip, parents, folder / "files"

        return await asyncio.to_thread(fetch)
