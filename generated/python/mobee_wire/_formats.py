# Written by `make generate` from schemas/. Do not edit.
"""What `x-format` adds to a value's pattern. Each function is given text that fits the pattern."""

from bech32m.codecs import CHARSET, Encoding, bech32_verify_checksum


def fraction(text: str) -> bool:
    """Whether a fraction, such as "2/3", is at most one."""
    part, whole = text.split("/")
    return int(part) <= int(whole)


def mint(text: str) -> bool:
    """Whether a mint's address is sound: an npub in it must have a right checksum (NIP-19)."""
    scheme, _, address = text.partition("://")
    if scheme != "nostr":
        return True
    prefix, _, data = address.rpartition("1")
    try:
        encoding = bech32_verify_checksum(prefix, bytes(map(CHARSET.index, data)))
    except ValueError:
        return False
    return bool(encoding == Encoding.BECH32)
