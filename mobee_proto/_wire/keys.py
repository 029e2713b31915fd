"""BIP-340 signatures, and the forms that a secret key comes in."""

from binascii import a2b_hex
from functools import lru_cache
from typing import Protocol

from coincurve import PrivateKey, PublicKeyXOnly

from . import bech32


class HasSecret(Protocol):
    """What is needed of pynostr's `PrivateKey`, which takes too long to import."""

    @property
    def raw_secret(self) -> bytes: ...


SecretKey = HasSecret | bytes | str


@lru_cache(maxsize=16384)
def _public_key(pubkey: str) -> PublicKeyXOnly | None:
    try:
        raw = bytes.fromhex(pubkey)
        return PublicKeyXOnly(raw) if len(raw) == 32 and raw.hex() == pubkey else None
    except ValueError:
        return None


def is_on_curve(pubkey: str) -> bool:
    return _public_key(pubkey) is not None


def verify(pubkey: str, digest: bytes, signature: str) -> bool:
    """False also for hex that is malformed or in upper case."""
    key = _public_key(pubkey)
    try:
        raw = a2b_hex(signature)
    except ValueError:
        return False
    if key is None or len(raw) != 64 or raw.hex() != signature:
        return False
    return key.verify(raw, digest)


def private_key(key: SecretKey) -> PrivateKey:
    """Errors never repeat the key."""
    if not isinstance(key, bytes | str) and not hasattr(key, "raw_secret"):
        raise TypeError(f"a secret key is a pynostr PrivateKey, bytes or str, not {type(key)}")
    try:
        if isinstance(key, str):
            text = key.strip()
            raw = bech32.decode("nsec", text) if text[:4].lower() == "nsec" else bytes.fromhex(text)
        else:
            raw = key if isinstance(key, bytes) else key.raw_secret
        if len(raw) == 32:
            return PrivateKey(raw)
    except ValueError:
        pass
    raise ValueError("not a secret key: expected 32 bytes, 64 hex digits or an nsec")


def public_hex(key: PrivateKey) -> str:
    return key.public_key_xonly.format().hex()


def signature(key: PrivateKey, digest: bytes) -> str:
    """With no auxiliary randomness, as upstream's buyer signs: the same input, the same bytes."""
    return key.sign_schnorr(digest, bytes(32)).hex()
