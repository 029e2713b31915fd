"""The arithmetic of Cashu: blinding, keyset ids, fees, locks and DLEQ proofs. No I/O."""

import json
import secrets
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from hashlib import sha256
from itertools import count

from coincurve import PrivateKey, PublicKey
from coincurve.utils import GROUP_ORDER_INT

from mobee_wire import Dleq, Proof

from ..._wire import keys
from ..._wire.envelope import compact

_SEPARATOR = b"Secp256k1_HashToCurve_Cashu_"


def _point(text: str) -> PublicKey:
    return PublicKey(bytes.fromhex(text))


def _times_g(scalar: str) -> PublicKey:
    return PublicKey.from_secret(bytes.fromhex(scalar))


def _plus(point: PublicKey, scalar: int, other: PublicKey) -> PublicKey:
    """point + scalar * other"""
    return PublicKey.combine_keys([point, other.multiply((scalar % GROUP_ORDER_INT).to_bytes(32))])


def hash_to_curve(message: bytes) -> str:
    """NUT-00."""
    seed = sha256(_SEPARATOR + message).digest()
    candidates = (sha256(seed + n.to_bytes(4, "little")).hexdigest() for n in count())
    return "02" + next(filter(keys.is_on_curve, candidates))


def blind(secret: bytes, r: str) -> str:
    return PublicKey.combine_keys([_point(hash_to_curve(secret)), _times_g(r)]).format().hex()


def unblind(signed: str, r: str, mint_key: str) -> str:
    return _plus(_point(signed), -int(r, 16), _point(mint_key)).format().hex()


def dleq_holds(mint_key: str, blinded: str, signed: str, e: str, s: str) -> bool:
    """NUT-12: the key that the mint publishes is the key that it signed with."""
    try:
        a, c = _point(mint_key), _point(signed)
        r1 = _plus(_times_g(s), -int(e, 16), a)
        r2 = _plus(_point(blinded).multiply(bytes.fromhex(s)), -int(e, 16), c)
    except ValueError:
        return False
    spelled = "".join(point.format(compressed=False).hex() for point in (r1, r2, a, c))
    return sha256(spelled.encode()).hexdigest() == e


def proof_holds(proof: Proof, dleq: Dleq, mint_key: str) -> bool:
    """The same check, by someone who was handed the proof."""
    try:
        signed = _plus(_point(proof.signature), int(dleq.r, 16), _point(mint_key)).format().hex()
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
            raw = b"".join(_point(key).format() for _, key in ordered)
        except ValueError:
            return False
        if self.id.startswith("00"):
            return self.id == "00" + sha256(raw).hexdigest()[:14]
        text = ",".join(f"{amount}:{key}" for amount, key in ordered) + f"|unit:{self.unit}"
        text += f"|input_fee_ppk:{self.fee_ppk}" if self.fee_ppk else ""
        text += f"|final_expiry:{self.expiry}" if self.expiry else ""
        return self.id == "01" + sha256(text.encode()).hexdigest()


def fee(rates_ppk: Iterable[int]) -> int:
    """NUT-02: each input costs its keyset's rate, in thousandths, and the sum is rounded up."""
    return -(-sum(rates_ppk) // 1000)


def split(amount: int) -> list[int]:
    return [1 << bit for bit in range(amount.bit_length()) if amount >> bit & 1]


def total(proofs: Iterable[Proof]) -> int:
    return sum(proof.amount for proof in proofs)


def new_secret(locked_to: str | None = None) -> str:
    """NUT-11. A Nostr key has no parity, so the lock always says 02."""
    nonce = secrets.token_hex(32)
    if locked_to is None:
        return nonce
    return compact(["P2PK", {"nonce": nonce, "data": f"02{locked_to}"}]).decode()


def witness(secret: str, key: PrivateKey) -> str | None:
    """Only a lock to this key is signed: any other text might be an event or a receipt.

    BIP-340 signing negates a secret key whose point has an odd Y, which is what 02 needs.
    """
    try:
        kind, lock = json.loads(secret)
        if kind != "P2PK" or lock["data"][2:] != keys.public_hex(key):
            return None
    except (ValueError, TypeError, KeyError, RecursionError):
        return None
    return compact({"signatures": [keys.signature(key, sha256(secret.encode()).digest())]}).decode()
