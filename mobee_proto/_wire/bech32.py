"""Bech32 without BIP-173's limit of 90 characters, which NIP-19 and NUT-26 both lift."""

from collections.abc import Iterable

from bech32m import codecs


def _regroup(values: Iterable[int], width: int) -> str:
    return "".join(f"{value:0{width}b}" for value in values)


def encode(prefix: str, data: bytes, *, modified: bool = False) -> str:
    bits = _regroup(data, 8)
    groups = bytes(int(bits[i : i + 5].ljust(5, "0"), 2) for i in range(0, len(bits), 5))
    encoding = codecs.Encoding.BECH32M if modified else codecs.Encoding.BECH32
    return str(codecs.bech32_encode(prefix, groups, encoding))


def decode(prefix: str, text: str, *, modified: bool = False) -> bytes:
    """`modified` asks for bech32m's checksum. Raises `ValueError`, never quoting the text."""
    if not text.isascii() or text not in (text.lower(), text.upper()):
        raise ValueError("bech32 is ASCII in one case")
    head, _, body = text.lower().rpartition("1")
    if head != prefix or len(body) < 6 or body.strip(codecs.CHARSET):
        raise ValueError(f"not bech32 with the prefix {prefix}")
    groups = bytes(codecs.CHARSET.index(character) for character in body)
    try:
        encoding = codecs.bech32_verify_checksum(head, groups)
    except ValueError:
        encoding = None
    if encoding != (codecs.Encoding.BECH32M if modified else codecs.Encoding.BECH32):
        raise ValueError("the checksum is wrong")
    bits = _regroup(groups[:-6], 5)
    return bytes(int(bits[i : i + 8], 2) for i in range(0, len(bits) - 7, 8))


def nprofile(pubkey: str, relays: Iterable[str] = ()) -> str:
    """NIP-19: the key is entry 0, and each relay an entry 1."""
    entries = [(0, bytes.fromhex(pubkey)), *((1, relay.encode()) for relay in relays)]
    return encode("nprofile", b"".join(bytes([kind, len(raw)]) + raw for kind, raw in entries))
