"""A mint's keysets as they are now, each checked against its id."""

import re
from collections.abc import Iterable
from functools import cached_property, lru_cache

from mobee_wire import Proof

from ..._clients.mint import KeysetInfo, Mint
from ..._errors import Refused, Stop
from ..._text import quote
from ..._wire.creq import UNIT
from . import cashu


@lru_cache(maxsize=64)
def _keyset(url: str, keyset_id: str, fee_ppk: int, expiry: int | None) -> cashu.Keyset:
    keyset = cashu.Keyset(keyset_id, Mint(url).keys(keyset_id), UNIT, fee_ppk, expiry)
    if not keyset.is_genuine():
        raise Stop(f"the keys that {url} gives for keyset {keyset_id} do not hash to that id")
    return keyset


class Keysets:
    def __init__(self, url: str) -> None:
        self.url = url
        # An id that is not hex is older than NUT-02's rule, and cannot be checked.
        self._listed = {
            info.id: info
            for info in Mint(url).keysets()
            if info.unit == UNIT and re.fullmatch("[0-9a-f]*", info.id)
        }

    def _info(self, keyset_id: str) -> KeysetInfo:
        if keyset_id not in self._listed:
            raise Refused(f"the mint {self.url} has no {UNIT} keyset {quote(keyset_id)}")
        return self._listed[keyset_id]

    def get(self, keyset_id: str) -> cashu.Keyset:
        info = self._info(keyset_id)
        return _keyset(self.url, info.id, info.input_fee_ppk or 0, info.final_expiry)

    @cached_property
    def active(self) -> cashu.Keyset:
        """The cheapest keyset that the mint still signs with."""
        active = [info for info in self._listed.values() if info.active]
        if not active:
            raise Stop(f"the mint {self.url} has no active {UNIT} keyset")
        return self.get(min(active, key=lambda info: info.input_fee_ppk or 0).id)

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
            key = self.get(proof.keyset_id).keys.get(proof.amount)
            if key is None or (proof.dleq and not cashu.proof_holds(proof, proof.dleq, key)):
                raise Refused(f"a proof of {proof.amount} sat was not signed by {self.url}")
