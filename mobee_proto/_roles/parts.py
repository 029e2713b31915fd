"""What `mobee_proto.trading` exports: small, stable fronts for the reference roles' own parts."""

import os
import re
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from mobee_wire import Message, Payment

from .._clients import relay
from .._errors import NotYet, Refused, Stop, relay_silence
from .._text import quote
from .._wire import delivery_files, envelope, giftwrap, keys
from .._wire.creq import normalise_mint
from .._wire.payment import decode_payment, encode_payment
from .._wire.profiles import codecs_of, get_profile
from .home import Home
from .policy import Policy
from .wallet import cashu, wallet
from .wallet.invoices import Invoices


def public_key(key: keys.SecretKey) -> str:
    """The public key, in hex, of a secret key in any form that `sign` takes."""
    return keys.public_hex(keys.private_key(key))


def kind_of(message: type[Message], *, profile: str | None = None) -> int:
    """The kind of a class of message, such as `Award`, for use in a filter."""
    wire = get_profile(profile)
    for codec in codecs_of(wire):
        if codec.cls is message:
            return codec.kind
    raise ValueError(f"{wire.name} has no {message.__name__}")


class Relay:
    """A connection to one relay, for one thread. With a secret `key`, it answers NIP-42."""

    def __init__(self, url: str, key: keys.SecretKey | None = None) -> None:
        self._relay = relay.Relay(url, key)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self._relay.close()

    def query(self, *filters: Mapping[str, Any]) -> list[dict[str, Any]]:
        """Every authentic event that matches, oldest first.

        Raises `NoAnswer` unless the relay said that this is all, so an empty list proves absence.
        """
        answer = self._relay.query(*filters)
        if answer.gap:
            raise relay_silence(self._relay.url, answer.gap)
        return [envelope.as_dict(event) for event in answer.events]

    def publish(self, event: object) -> None:
        """Sends a signed event, and returns once the relay has it.

        Raises `Refused` for a refusal that will last. After `NoAnswer` the event may be out, so
        send that same event again, and never sign another.
        """
        reply = self._relay.publish(envelope.compact(envelope.read(event)))
        if reply.outcome == "refused":
            raise Refused(f"the relay {self._relay.url} refused the event: {reply.reason}")
        if reply.outcome == "unknown":
            raise relay_silence(self._relay.url, reply.reason)


class Wallet:
    """Ecash of one mint, kept in `folder`. A call that was cut short can always be made again.

    `key` is the trader's secret key, which unlocks the payments that it is sent. To fund or to pay
    at a mint outside loopback, `real_money` must be true.
    """

    def __init__(
        self,
        folder: str | os.PathLike[str],
        key: keys.SecretKey,
        mint: str,
        *,
        real_money: bool = False,
    ) -> None:
        self._policy = Policy(allow_loopback=True, real_money=real_money)
        self._mint = self._policy.mint(mint)
        home = Home(Path(folder), "wallet", keys.private_key(key).to_hex())
        self._wallet = wallet.Wallet(home)
        self._invoices = Invoices(home, self._wallet)

    @property
    def mint(self) -> str:
        """The mint's URL, normalised as a payment request has it."""
        return self._mint

    def balance(self) -> int:
        return self._wallet.balance(self._mint)

    def fund(self, amount: int, show_invoice: Callable[[str], object], wait: float = 300) -> None:
        """Buys ecash. It shows a Lightning invoice, and waits `wait` seconds for it to be paid.

        It first takes in any earlier invoice that has been paid since, and any late swap.
        """
        self._policy.paying_mint(self._mint)
        self._take_in_earlier_money()
        outcome = self._invoices.buy(self._mint, amount, wait, show_invoice)
        if outcome == "expired":
            raise Refused("the invoice expired unpaid. If it is paid, the next `fund` takes it in")
        if outcome == "unpaid":
            raise NotYet("the invoice is not paid yet. Once it is, the next `fund` takes it in")

    def _take_in_earlier_money(self) -> None:
        """What cannot be taken in now is kept for the next time, and must not stop new funds."""
        with suppress(Stop):
            self._wallet.recover(self._mint)
            self._wallet.renew(self._mint)
        for quote_id in self._invoices.open_at(self._mint):
            with suppress(Stop):
                self._invoices.take(self._mint, quote_id)

    def pay(self, job_id: str, amount: int, seller: str) -> Payment:
        """The job's one payment, locked to the seller's key. A second call gives the same one."""
        self._policy.paying_mint(self._mint)
        if self._wallet.swap("pay", job_id) is None:
            self._wallet.recover(self._mint)  # An earlier payment's change may still be out.
        payment, _ = self._wallet.pay(
            job_id, self._mint, amount, seller, budget=self.balance(), approve_cost=lambda _: None
        )
        return payment

    def redeem(self, payment: Payment, amount: int) -> None:
        """Takes a payment of `amount` into the wallet, less the mint's fee, once for each job.

        Raises `Refused` if it is of another mint, is for another amount, or is no money.
        """
        if normalise_mint(payment.mint) != self._mint:
            raise Refused(f"the payment is of another mint, {quote(payment.mint)}")
        paid = cashu.total(payment.proofs)
        if paid != amount:
            raise Refused(f"the payment is for {paid} sat, and not for {amount}")
        self._wallet.redeem(replace(payment, mint=self._mint))


def wrap_payment(payment: Payment, key: keys.SecretKey, seller: str) -> dict[str, Any]:
    """The signed gift wrap in which the buyer, whose secret is `key`, sends a payment."""
    return envelope.as_dict(giftwrap.wrap(encode_payment(payment), keys.private_key(key), seller))


def unwrap_payment(wrap: object, key: keys.SecretKey) -> tuple[str, Payment] | None:
    """The sender's public key and the payment. None if the wrap holds no payment for this key."""
    secret = keys.private_key(key)
    try:
        rumor = giftwrap.unwrap(envelope.read(wrap), secret)
        return rumor.pubkey, decode_payment(rumor.content)
    except ValueError:
        return None


def write_sentinel(
    folder: str | os.PathLike[str], job_hash: str, *, profile: str | None = None
) -> None:
    """Adds the sentinel to a folder of finished work, which ties that work to one job."""
    target = Path(folder, delivery_files.layout(profile, "sentinel").path)
    target.unlink(missing_ok=True)
    sizes = [
        path.stat().st_size
        for path in Path(folder).rglob("*")
        if path.is_file() and ".git" not in path.relative_to(folder).parts
    ]
    text = delivery_files.sentinel(profile, job_hash, "from-scratch", len(sizes), sum(sizes))
    target.write_bytes(text)


def has_sentinel(
    folder: str | os.PathLike[str], offer_id: str, job_hash: str, *, profile: str | None = None
) -> bool:
    """Whether a folder of delivered work has this job's sentinel, as a plain file."""
    # A part of a hash would also be found in the sentinels of other jobs.
    if not re.fullmatch("[0-9a-f]{64}", job_hash):
        raise ValueError(f"a job hash is 64 lowercase hex digits, not {quote(job_hash)}")
    path = Path(folder, delivery_files.layout(profile, "sentinel").path)
    if path.is_symlink() or not path.is_file():
        return False
    return delivery_files.sentinel_fits(profile, path.read_bytes(), offer_id, job_hash)
