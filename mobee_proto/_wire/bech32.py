"""Bech32 without BIP-173's limit of 90 characters, which NIP-19 and NUT-26 both lift."""

from collections.abc import Iterable

from bech32m import codecs

_CHECKSUM_LENGTH = 6
# The types of an nprofile's entries (NIP-19).
_KEY_ENTRY = 0
_RELAY_ENTRY = 1


def _encoding(modified: bool) -> codecs.Encoding:
    return codecs.Encoding.BECH32M if modified else codecs.Encoding.BECH32


def encode(prefix: str, data: bytes, *, modified: bool = False) -> str:
    """The data as text in lower case. `modified` asks for bech32m's checksum."""
    groups = bytes(codecs.convertbits(data, 8, 5))
    return str(codecs.bech32_encode(prefix, groups, _encoding(modified)))


def decode(prefix: str, text: str, *, modified: bool = False) -> bytes:
    """The data in the text. Raises `ValueError`, which never quotes what may be a secret key."""
    if not text.isascii() or text not in (text.lower(), text.upper()):
        raise ValueError("bech32 is ASCII in one case")
    head, _, body = text.lower().rpartition("1")
    if head != prefix or len(body) < _CHECKSUM_LENGTH or not set(body) <= set(codecs.CHARSET):
        raise ValueError(f"not bech32 with the prefix {prefix}")
    groups = bytes(codecs.CHARSET.index(character) for character in body)
    try:
        encoding = codecs.bech32_verify_checksum(head, groups)
    except ValueError:
        encoding = None
    if encoding != _encoding(modified):
        raise ValueError("the checksum is wrong")
    data_groups = groups[:-_CHECKSUM_LENGTH]
    # Bits that do not fill a last byte are padding, whatever they hold.
    whole_bytes = len(data_groups) * 5 // 8
    return bytes(codecs.convertbits(data_groups, 5, 8)[:whole_bytes])


def nprofile(pubkey: str, relays: Iterable[str] = ()) -> str:
    """A public key and its relays as an nprofile (NIP-19)."""
    entries = [_entry(_KEY_ENTRY, bytes.fromhex(pubkey))]
    entries += [_entry(_RELAY_ENTRY, relay.encode()) for relay in relays]
    return encode("nprofile", b"".join(entries))


def _entry(entry_type: int, value: bytes) -> bytes:
    return bytes([entry_type, len(value)]) + value
