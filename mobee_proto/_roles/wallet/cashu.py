"""The arithmetic of Cashu: blinding, keyset ids, fees, locks and DLEQ proofs. No I/O."""

import json
import secrets
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from hashlib import sha256
from itertools import count

from mobee_wire import Dleq, Proof

from ..._wire import curve, keys
from ..._wire.envelope import compact

_SEPARATOR = b"Secp256k1_HashToCurve_Cashu_"


def _plus_multiple(point: bytes, scalar: int, other: bytes) -> bytes:
    """point + scalar * other"""
    return curve.add(point, curve.multiply(other, (scalar % curve.ORDER).to_bytes(32)))


def _scalar(text: str) -> bytes:
    """Raises `ValueError` for text that is not the hex of at most 32 bytes."""
    return bytes.fromhex(text).rjust(32, b"\0")


def hash_to_curve(message: bytes) -> str:
    """NUT-00: the point that stands for a secret."""
    seed = sha256(_SEPARATOR + message).digest()
    candidates = (sha256(seed + n.to_bytes(4, "little")).hexdigest() for n in count())
    return "02" + next(filter(keys.is_on_curve, candidates))


def blind(secret: bytes, r: str) -> str:
    """NUT-00: B_ = Y + rG."""
    return curve.add(bytes.fromhex(hash_to_curve(secret)), curve.times_generator(_scalar(r))).hex()


def unblind(signed: str, r: str, mint_key: str) -> str:
    """NUT-00: C = C_ - rK."""
    return _plus_multiple(bytes.fromhex(signed), -int(r, 16), bytes.fromhex(mint_key)).hex()


def dleq_holds(mint_key: str, blinded: str, signed: str, e: str, s: str) -> bool:
    """NUT-12: the key that the mint publishes is the key that it signed with."""
    try:
        a = bytes.fromhex(mint_key)
        c = bytes.fromhex(signed)
        r1 = _plus_multiple(curve.times_generator(_scalar(s)), -int(e, 16), a)
        r2 = _plus_multiple(curve.multiply(bytes.fromhex(blinded), _scalar(s)), -int(e, 16), c)
    except ValueError:
        return False
    spelled = "".join(curve.serialise(point, compressed=False).hex() for point in (r1, r2, a, c))
    return sha256(spelled.encode()).hexdigest() == e.lower()


def proof_holds(proof: Proof, dleq: Dleq, mint_key: str) -> bool:
    """The check of `dleq_holds`, by someone who was handed the proof."""
    try:
        unblinded = bytes.fromhex(proof.signature)
        signed = _plus_multiple(unblinded, int(dleq.r, 16), bytes.fromhex(mint_key)).hex()
        return dleq_holds(mint_key, blind(proof.secret.encode(), dleq.r), signed, dleq.e, dleq.s)
    except ValueError:
        return False


@dataclass(frozen=True)
class Keyset:
    id: str
    keys: Mapping[int, str]
    unit: str
    fee_ppk: int = 0
    expiry: int | None = None

    def is_genuine(self) -> bool:
        """NUT-02: the id is a hash of the keys, so a mint cannot show each wallet its own."""
        ordered = sorted(self.keys.items())
        try:
            raw = b"".join(
                curve.serialise(bytes.fromhex(key), compressed=True) for _, key in ordered
            )
        except ValueError:
            return False
        if self.id.startswith("00"):
            return self.id == "00" + sha256(raw).hexdigest()[:14]
        text = ",".join(f"{amount}:{key}" for amount, key in ordered) + f"|unit:{self.unit}"
        if self.fee_ppk:
            text += f"|input_fee_ppk:{self.fee_ppk}"
        if self.expiry:
            text += f"|final_expiry:{self.expiry}"
        return self.id == "01" + sha256(text.encode()).hexdigest()


def fee(rates_ppk: Iterable[int]) -> int:
    """NUT-02: each input costs its keyset's rate, in thousandths, and the sum is rounded up."""
    return (sum(rates_ppk) + 999) // 1000


def split(amount: int) -> list[int]:
    """The powers of two that add up to the amount."""
    return [1 << bit for bit in range(amount.bit_length()) if amount >> bit & 1]


def total(proofs: Iterable[Proof]) -> int:
    return sum(proof.amount for proof in proofs)


def new_secret(locked_to: str | None = None) -> str:
    """A proof's secret, perhaps locked to a key (NUT-11). A Nostr key's parity is always 02."""
    nonce = secrets.token_hex(32)
    if locked_to is None:
        return nonce
    return compact(["P2PK", {"nonce": nonce, "data": f"02{locked_to}"}]).decode()


def owners(secret: str) -> list[str]:
    """The Nostr keys that a secret is locked to (NUT-11). There are none if it is no such lock."""
    try:
        kind, lock = json.loads(secret)
        points = [lock["data"]]
        for tag in lock.get("tags") or []:
            if tag[:1] == ["pubkeys"]:
                points += tag[1:]
        return [keys.key_in(point) for point in points] if kind == "P2PK" else []
    except (ValueError, TypeError, KeyError, AttributeError, RecursionError):
        return []


def witness(secret: str, key: keys.PrivateKey) -> str | None:
    """Unlocks a proof. Only a lock to this key is signed, as other text might be an event.

    BIP-340 signing negates a secret key whose point has an odd Y, which is what 02 needs.
    """
    if keys.public_hex(key) not in owners(secret):
        return None
    return compact({"signatures": [keys.signature(key, sha256(secret.encode()).digest())]}).decode()
