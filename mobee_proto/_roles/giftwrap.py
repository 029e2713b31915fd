"""Private messages (NIP-17): a rumor in a seal in a gift wrap (NIP-59).

nostr-sdk does the encryption. The layers are built here, as it dates a wrap up to two days back
and upstream's relay allows 15 minutes.
"""

import secrets

import msgspec
import nostr_sdk
from coincurve import PrivateKey

from mobee_wire import Event

from .._wire import envelope, keys
from .._wire.checker import as_dict, checker
from .._wire.profiles import get_profile
from .._wire.writing import sealed

KINDS = get_profile(None).borrowed
SEAL_BACKDATE, WRAP_BACKDATE = 2 * 86400, 180
RECIPIENT = "p"  # NIP-59's tag, not the market's.


class Rumor(msgspec.Struct):
    pubkey: str
    content: str


def _pair(key: PrivateKey, other: str) -> tuple[object, object]:
    return nostr_sdk.SecretKey.parse(key.to_hex()), nostr_sdk.PublicKey.parse(other)


def _signed(key: PrivateKey, kind: str, when: int, tags: list[list[str]], content: str) -> Event:
    return sealed(Event("", keys.public_hex(key), when, KINDS[kind], tags, content, ""), key)


def _encrypt(inner: object, key: PrivateKey, recipient: str) -> str:
    text = envelope.compact(inner).decode()
    return str(nostr_sdk.nip44_encrypt(*_pair(key, recipient), text, nostr_sdk.Nip44Version.V2))


def wrap(text: str, sender: PrivateKey, recipient: str, now: int) -> Event:
    to, once = [[RECIPIENT, recipient]], PrivateKey()
    rumor = as_dict(_signed(sender, "rumor", now, to, text))
    del rumor["sig"]
    sealed_at, wrapped_at = (now - secrets.randbelow(n) for n in (SEAL_BACKDATE, WRAP_BACKDATE))
    seal = _signed(sender, "seal", sealed_at, [], _encrypt(rumor, sender, recipient))
    return _signed(once, "gift-wrap", wrapped_at, to, _encrypt(seal, once, recipient))


def _open(layer: Event | None, kind: str, key: PrivateKey) -> str:
    if layer is None or layer.kind != KINDS[kind] or envelope.authenticate(layer):
        raise ValueError(f"its {kind} is not a signed event of that kind")
    try:
        return str(nostr_sdk.nip44_decrypt(*_pair(key, layer.pubkey), layer.content))
    except nostr_sdk.NostrSdkError:
        raise ValueError(f"its {kind} does not decrypt") from None


def unwrap(gift: Event, key: PrivateKey) -> Rumor:
    """The message, whose `pubkey` is proven by the seal. Raises `ValueError`."""
    seal = checker().check(_open(gift, "gift-wrap", key)).event
    rumor = msgspec.convert(envelope.load_json(_open(seal, "seal", key).encode()), Rumor)
    if seal is None or rumor.pubkey != seal.pubkey:
        raise ValueError("its rumor names another author than the one who sealed it")
    return rumor
