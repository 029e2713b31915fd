"""Undoes gzip and UTF-16 or UTF-32 on a stream of chunks, without waiting for more than it must."""

import codecs
import zlib
from collections.abc import Iterator
from itertools import chain

CHUNK = 1 << 18
Chunks = Iterator[bytes]

_GZIP = b"\x1f\x8b"
_ARCHIVES = {b"PK\x03\x04": "zip", b"\x28\xb5\x2f\xfd": "zstd", b"\xfd7zX": "xz", b"BZh": "bzip2"}
# UTF-32 comes first, as its little-endian mark starts with UTF-16's.
_WIDE = ("utf-32-le", "utf-32-be", "utf-16-le", "utf-16-be")


class Damaged(Exception):
    """The stream cannot be read past this point. What came before it is good."""


class Unreadable(Exception):
    """An input cannot be read at all."""


def _peek(chunks: Chunks) -> tuple[bytes, Chunks]:
    head = b""
    for chunk in chunks:
        head += chunk
        if len(head) >= 4:
            break
    return head, chain([head], chunks)


def utf8(chunks: Chunks) -> Chunks:
    head, chunks = _peek(chunks)
    if head.startswith(_GZIP):
        head, chunks = _peek(_gunzip(chunks))
    for magic, name in _ARCHIVES.items():
        if head.startswith(magic):
            raise Unreadable(f"this is {name} data: unpack it first, or use gzip")
    if head.startswith(_GZIP):
        raise Unreadable("this was compressed twice: unpack it once first")
    encoding = _wide_encoding(head)
    yield from _transcode(chunks, encoding) if encoding else chunks


def _wide_encoding(head: bytes) -> str | None:
    """By the byte order mark, or else by the zero bytes of JSON's ASCII start."""
    for encoding in _WIDE:
        first = head[:4].decode(encoding, errors="replace")[:1]
        if first and first in "\ufeff{[ \t\r\n":
            return encoding
    return None


def _gunzip(chunks: Chunks) -> Chunks:
    member = zlib.decompressobj(wbits=31)
    for chunk in chunks:
        more = bool(chunk)
        while more:
            if member.eof:  # `cat a.gz b.gz` and log rotation both give several members.
                if not (chunk := chunk.lstrip(b"\0")):
                    yield b""  # Whoever holds verdicts back gets a turn before each read.
                    break
                member = zlib.decompressobj(wbits=31)
            before = member.copy()
            try:
                plain = member.decompress(chunk, CHUNK)
            except zlib.error as error:
                yield _salvage(before, chunk)
                raise Damaged(f"the gzip data is corrupt ({error})") from None
            yield plain
            chunk = member.unused_data if member.eof else member.unconsumed_tail
            more = bool(chunk) or len(plain) == CHUNK
    if not member.eof:
        raise Damaged("the gzip data ends early")


def _salvage(member: "zlib._Decompress", chunk: bytes) -> bytes:
    """zlib drops a call's output when it fails, so feed it a byte at a time up to the damage."""
    plain = bytearray()
    try:
        for index in range(len(chunk)):
            plain += member.decompress(chunk[index : index + 1])
    except zlib.error:
        pass
    return bytes(plain)


def _transcode(chunks: Chunks, encoding: str) -> Chunks:
    # A lone surrogate passes through as bad UTF-8, and so spoils its own event alone.
    decoder = codecs.getincrementaldecoder(encoding)(errors="surrogatepass")
    try:
        for chunk in chunks:
            yield decoder.decode(chunk).encode(errors="surrogatepass")
        decoder.decode(b"", final=True)
    except UnicodeDecodeError as error:
        good = error.object[: error.start].decode(encoding, errors="surrogatepass")
        yield good.encode(errors="surrogatepass")
        raise Damaged(f"the {encoding.upper()} text is cut or corrupt") from None
