"""A mint's keysets as they are now, each checked against its id."""

import math
import re
import time
from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import NamedTuple

from mobee_wire import Proof

from ..._clients.mint import Mint
from ..._clients.mint_replies import KeysetInfo
from ..._errors import Refused, Stop
from ..._text import quote
from ..._wire.creq import UNIT
from . import cashu

# A list is reused for just over a minute, so that asking for it never meets a limit (PAY-12).
_LIST_LASTS = 61
# Ecash is moved out of a keyset this many seconds before it expires, if it can be (PAY-14).
_NEAR_EXPIRY = 7 * 86400
_KNOWN_VERSIONS = ("00", "01")
_SHORT_ID_LENGTH = 16


class _List(NamedTuple):
    keysets: dict[str, KeysetInfo]
    mint: Mint  # It knows the mint's time.
    fetched_at: float


_lists: dict[str, _List] = {}


def forget_list(url: str) -> None:
    """The next `Keysets` of this mint asks it afresh."""
    _lists.pop(url, None)


def _list_of(url: str) -> _List:
    known = _lists.get(url)
    if known is None or time.monotonic() > known.fetched_at + _LIST_LASTS:
        mint = Mint(url)
        # An id that is not hex is older than NUT-02's rule, and cannot be checked.
        keysets = {
            info.id: info
            for info in mint.keysets()
            if info.unit == UNIT and re.fullmatch("[0-9a-f]*", info.id)
        }
        known = _lists[url] = _List(keysets, mint, time.monotonic())
    return known


@lru_cache(maxsize=64)
def _keyset(url: str, keyset_id: str, fee_ppk: int, expiry: int | None) -> cashu.Keyset:
    keyset = cashu.Keyset(keyset_id, Mint(url).keys(keyset_id), UNIT, fee_ppk, expiry)
    if not keyset.is_genuine():
        raise Stop(f"the keys that {url} gives for keyset {keyset_id} do not hash to that id")
    return keyset


class Keysets:
    def __init__(self, url: str) -> None:
        self.url = url
        listed = _list_of(url)
        self._listed = listed.keysets
        self._now = listed.mint.now()

    def _info(self, keyset_id: str) -> KeysetInfo:
        if keyset_id not in self._listed:
            raise Refused(f"the mint {self.url} has no {UNIT} keyset {quote(keyset_id)}")
        return self._listed[keyset_id]

    def full_id(self, given: str) -> str:
        """The id of a listed keyset, from that id or from its first eight bytes (NUT-02)."""
        if given not in self._listed and len(given) == _SHORT_ID_LENGTH:
            fitting = [listed for listed in self._listed if listed.startswith(given)]
            if len(fitting) == 1:
                return fitting[0]
        return self._info(given).id

    def get(self, keyset_id: str) -> cashu.Keyset:
        info = self._info(keyset_id)
        return _keyset(self.url, info.id, info.input_fee_ppk or 0, info.final_expiry)

    def _seconds_left(self, info: KeysetInfo) -> float:
        return (info.final_expiry or math.inf) - self._now

    def is_expired(self, keyset_id: str) -> bool:
        """Whether the mint no longer takes this keyset's ecash. One that it has dropped counts."""
        info = self._listed.get(keyset_id)
        return info is None or self._seconds_left(info) <= 0

    def is_retiring(self, keyset_id: str) -> bool:
        """Whether this keyset's ecash would last longer as ecash of the active one."""
        info = self._info(keyset_id)
        seconds_left = self._seconds_left(info)
        active_lasts = self._seconds_left(self._info(self.active.id))
        return not info.active or seconds_left < min(_NEAR_EXPIRY, active_lasts)

    @cached_property
    def active(self) -> cashu.Keyset:
        """The cheapest keyset that the mint signs with, of those that are not about to expire."""
        active = [
            info
            for info in self._listed.values()
            if info.active and info.id.startswith(_KNOWN_VERSIONS) and not self.is_expired(info.id)
        ]
        if not active:
            raise Stop(f"the mint {self.url} has no active {UNIT} keyset of version 00 or 01")

        def rank(info: KeysetInfo) -> tuple[float, int]:
            return -min(self._seconds_left(info), _NEAR_EXPIRY), info.input_fee_ppk or 0

        return self.get(min(active, key=rank).id)

    def rates(self, proofs: Iterable[Proof]) -> list[int]:
        return [self._info(proof.keyset_id).input_fee_ppk or 0 for proof in proofs]

    def fee(self, proofs: Iterable[Proof]) -> int:
        return cashu.fee(self.rates(proofs))

    def is_payable(self, amount: int) -> bool:
        """Whether anything is left of such a payment once it is redeemed."""
        return amount > cashu.fee([self.active.fee_ppk] * amount.bit_count())

    def require_keys(self, *amounts: int) -> None:
        for amount in amounts:
            # SQLite's integers end soon after.
            too_large = amount >= 2**62
            if too_large or any(part not in self.active.keys for part in cashu.split(amount)):
                raise Refused(f"the mint {self.url} cannot sign an amount as large as {amount}")

    def check(self, proofs: Iterable[Proof]) -> None:
        """Raises `Refused` for a false DLEQ proof. One may be absent, as the swap is the test."""
        for proof in proofs:
            if self.is_expired(proof.keyset_id):
                raise Refused(f"a proof is of keyset {proof.keyset_id}, which has expired")
            key = self.get(proof.keyset_id).keys.get(proof.amount)
            if key is None or (proof.dleq and not cashu.proof_holds(proof, proof.dleq, key)):
                raise Refused(f"a proof of {proof.amount} sat was not signed by {self.url}")
