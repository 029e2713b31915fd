"""BIP-340 signatures, and the forms that a secret key comes in."""

import secrets
from binascii import a2b_hex
from dataclasses import dataclass, field
from functools import lru_cache
from typing import Protocol

from . import bech32, curve


@dataclass(frozen=True)
class PrivateKey:
    """A secret key that is known to be valid. It never shows in a `repr`."""

    secret: bytes = field(repr=False)

    def to_hex(self) -> str:
        return self.secret.hex()


class HasSecret(Protocol):
    """What is needed of pynostr's `PrivateKey`, which takes too long to import."""

    @property
    def raw_secret(self) -> bytes: ...


SecretKey = HasSecret | bytes | str


@lru_cache(maxsize=16384)
def _verifier(pubkey: str) -> curve.Verifier | None:
    """What checks this key's signatures, or None if it is no public key in lower-case hex."""
    try:
        raw = bytes.fromhex(pubkey)
        if len(raw) == 32 and raw.hex() == pubkey:
            return curve.verifier(raw)
    except ValueError:
        pass
    return None


def is_on_curve(pubkey: str) -> bool:
    return _verifier(pubkey) is not None


def verify(pubkey: str, digest: bytes, signature: str) -> bool:
    """Whether this key signed the digest. Hex that is malformed or in upper case gives False."""
    verifier = _verifier(pubkey)
    try:
        raw = a2b_hex(signature)
    except ValueError:
        return False
    if verifier is None or len(raw) != 64 or raw.hex() != signature:
        return False
    return verifier(raw, digest)


def new_key() -> PrivateKey:
    return PrivateKey((1 + secrets.randbelow(curve.ORDER - 1)).to_bytes(32))


def private_key(key: SecretKey) -> PrivateKey:
    """Reads a secret key in any of its forms. An error never repeats the key."""
    if not isinstance(key, bytes | str) and not hasattr(key, "raw_secret"):
        raise TypeError(f"a secret key is a pynostr PrivateKey, bytes or str, not {type(key)}")
    try:
        raw = _raw_secret(key)
    except ValueError:
        raw = b""
    if len(raw) != 32 or not 0 < int.from_bytes(raw) < curve.ORDER:
        raise ValueError("not a secret key: expected 32 bytes, 64 hex digits or an nsec")
    return PrivateKey(raw)


def _raw_secret(key: SecretKey) -> bytes:
    if isinstance(key, bytes):
        return key
    if not isinstance(key, str):
        return key.raw_secret
    text = key.strip()
    if text.lower().startswith("nsec"):
        return bech32.decode("nsec", text)
    return bytes.fromhex(text)


def key_in(point: str) -> str:
    """The Nostr key that a lock's point stands for. A signature does not depend on the parity."""
    return point.lower()[2:]


def public_hex(key: PrivateKey) -> str:
    """The public key as Nostr has it: the point's x, without the byte for its parity."""
    return curve.times_generator(key.secret)[1:].hex()


def signature(key: PrivateKey, digest: bytes) -> str:
    """The key's signature of the digest, in hex."""
    return curve.sign(key.secret, digest).hex()
