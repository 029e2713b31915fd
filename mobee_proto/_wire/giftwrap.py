"""Private messages (NIP-17): a rumor in a seal in a gift wrap (NIP-59).

nostr-sdk does the encryption. The layers are built here, as it dates a wrap up to two days back
and upstream's relay allows 15 minutes.
"""

import secrets
import time
from typing import NamedTuple

from mobee_wire import Event

from . import envelope, keys
from .keys import PrivateKey
from .profiles import get_profile

KINDS = get_profile(None).borrowed
# Each layer is dated back by a random time, of up to this many seconds.
SEAL_BACKDATE = 2 * 86400
WRAP_BACKDATE = 180
RECIPIENT = "p"  # NIP-59's tag, not the market's.


class Rumor(NamedTuple):
    """The message in a gift wrap. The seal proves that `pubkey` sent it.

    `flaw` says how the layers differ from the exact form. Content needs that form (CON-5), and a
    payment does not (PAY-6).
    """

    pubkey: str
    content: str
    flaw: str | None


def _signed(key: PrivateKey, kind: str, when: int, tags: list[list[str]], content: str) -> Event:
    draft = Event("", keys.public_hex(key), when, KINDS[kind], tags, content, "")
    return envelope.signed_event(draft, key)


def _encrypt(inner: object, key: PrivateKey, recipient: str) -> str:
    import nostr_sdk  # It is slow to import, and most commands open no wrap.

    secret = nostr_sdk.SecretKey.parse(key.to_hex())
    public = nostr_sdk.PublicKey.parse(recipient)
    text = envelope.compact(inner).decode()
    return str(nostr_sdk.nip44_encrypt(secret, public, text, nostr_sdk.Nip44Version.V2))


def wrap(
    text: str,
    sender: PrivateKey,
    recipient: str,
    now: int | None = None,
    *,
    backdate: int | None = None,
) -> Event:
    """The signed gift wrap that carries this text to the recipient.

    `backdate` is how many seconds old the wrap says that it is. By default that is random.
    """
    if not keys.is_on_curve(recipient):
        raise ValueError(f"the recipient {recipient} is not a public key")
    if now is None:
        now = int(time.time())
    recipient_tags = [[RECIPIENT, recipient]]
    rumor = envelope.as_dict(_signed(sender, "rumor", now, recipient_tags, text))
    del rumor["sig"]
    sealed_at = max(0, now - secrets.randbelow(SEAL_BACKDATE))
    seal = _signed(sender, "seal", sealed_at, [], _encrypt(rumor, sender, recipient))
    one_time_key = keys.new_key()
    if backdate is None:
        backdate = secrets.randbelow(WRAP_BACKDATE)
    wrapped_at = max(0, now - backdate)
    encrypted_seal = _encrypt(seal, one_time_key, recipient)
    return _signed(one_time_key, "gift-wrap", wrapped_at, recipient_tags, encrypted_seal)


def _decrypt(layer: Event, kind: str, key: PrivateKey) -> bytes:
    import nostr_sdk

    if layer.kind != KINDS[kind] or envelope.authenticate(layer):
        raise ValueError(f"its {kind} is not a signed event of that kind")
    secret = nostr_sdk.SecretKey.parse(key.to_hex())
    public = nostr_sdk.PublicKey.parse(layer.pubkey)
    try:
        return str(nostr_sdk.nip44_decrypt(secret, public, layer.content)).encode()
    except nostr_sdk.NostrSdkError:
        raise ValueError(f"its {kind} does not decrypt") from None


def unwrap(gift: Event, key: PrivateKey) -> Rumor:
    """The rumor in a gift wrap (PAY-6). Raises `ValueError`, which says which layer is wrong."""
    seal_json = _decrypt(gift, "gift-wrap", key)
    try:
        seal = envelope.parse(seal_json)
    except envelope.MalformedEvent:
        raise ValueError("its seal is not a signed event of that kind") from None
    rumor_json = _decrypt(seal, "seal", key)
    try:
        rumor = envelope.load_json(rumor_json)
    except envelope.MalformedEvent:
        raise ValueError("its rumor is not JSON") from None
    if not isinstance(rumor, dict) or not isinstance(rumor.get("content"), str):
        raise ValueError("its rumor has no content")
    if rumor.get("pubkey") != seal.pubkey:
        raise ValueError("its rumor names another author than the one who sealed it")
    recipient_tags = [[RECIPIENT, keys.public_hex(key)]]
    flaw = None
    if _repeats_a_key(seal_json) or _repeats_a_key(rumor_json):
        flaw = "its seal or its rumor repeats a JSON key"
    elif gift.tags != recipient_tags or seal.tags or rumor.get("tags") != recipient_tags:
        flaw = "one of its layers has other tags than NIP-17 gives it"
    elif not _is_whole_rumor(rumor):
        flaw = "its rumor is of another kind, or has a wrong id"
    return Rumor(seal.pubkey, rumor["content"], flaw)


def _repeats_a_key(data: bytes) -> bool:
    names = envelope.json_keys(data)
    return len(set(names)) < len(names)


def _is_whole_rumor(rumor: dict[str, object]) -> bool:
    """Whether the rumor is an event of its kind, with the right id. It has no signature."""
    try:
        event = envelope.from_object(rumor | {"sig": envelope.NO_SIGNATURE})
    except envelope.MalformedEvent:
        return False
    return event.kind == KINDS["rumor"] and envelope.digest_of(event).hex() == event.id
