"""Turns a stream of chunks into UTF-8: it unpacks gzip, and transcodes UTF-16 and UTF-32.

Every chunk that is read is answered with at least one chunk, which may be empty. The caller thus
gets a turn before each read, and a quiet pipe holds back nothing that has arrived. That is why
this module feeds zlib's and codecs' incremental decoders: `gzip.GzipFile` reads ahead, and waits.
"""

import codecs
import json
import zlib
from collections.abc import Iterator
from itertools import chain

CHUNK = 1 << 18
Chunks = Iterator[bytes]

_HEAD_BYTES = 4  # Enough for each magic number, and for `json.detect_encoding`.
GZIP_MAGIC = b"\x1f\x8b"
_GZIP_FORMAT = 16 + zlib.MAX_WBITS  # With this, zlib checks gzip's header and checksum.
_REFUSED_ARCHIVES = {
    b"PK\x03\x04": "zip",
    b"\x28\xb5\x2f\xfd": "zstd",
    b"\xfd7zX": "xz",
    b"BZh": "bzip2",
}


class DamagedInput(Exception):
    """An input cannot be read past this point."""


class Unreadable(Exception):
    """An input cannot be read at all."""


def as_utf8(chunks: Chunks) -> Chunks:
    """The stream as plain UTF-8. Its first bytes say how it is packed and encoded."""
    head, chunks = _peek(chunks)
    if head.startswith(GZIP_MAGIC):
        head, chunks = _peek(_gunzip(chunks))
    if head.startswith(GZIP_MAGIC):
        raise Unreadable("this was compressed twice: unpack it once first")
    for magic, name in _REFUSED_ARCHIVES.items():
        if head.startswith(magic):
            raise Unreadable(f"this is {name} data: unpack it first, or use gzip")
    encoding = json.detect_encoding(head)
    if encoding in ("utf-8", "utf-8-sig"):
        # It stays undecoded, so that a bad byte spoils only the event that it is in.
        yield from chunks
    else:
        yield from _transcode(chunks, encoding)


def _peek(chunks: Chunks) -> tuple[bytes, Chunks]:
    """The first bytes of a stream, and the whole stream."""
    head = b""
    for chunk in chunks:
        head += chunk
        if len(head) >= _HEAD_BYTES:
            break
    return head, chain([head], chunks)


def _gunzip(chunks: Chunks) -> Chunks:
    """Unpacks every member of a gzip stream. `cat a.gz b.gz` and log rotation give several."""
    member = zlib.decompressobj(_GZIP_FORMAT)
    for packed in chunks:
        while True:
            if member.eof:
                packed = packed.lstrip(b"\0")  # gzip allows zeros as padding after a member.
                if not packed:
                    yield b""
                    break
                member = zlib.decompressobj(_GZIP_FORMAT)
            try:
                plain = member.decompress(packed, CHUNK)
            except zlib.error as error:
                raise DamagedInput(f"the gzip data is corrupt ({error})") from None
            yield plain
            packed = member.unused_data if member.eof else member.unconsumed_tail
            # After a full chunk, zlib may hold more output though it has taken all the input.
            if not packed and len(plain) < CHUNK:
                break
    if not member.eof:
        raise DamagedInput("the gzip data ends early")


def _transcode(chunks: Chunks, encoding: str) -> Chunks:
    # A lone surrogate passes through as bad UTF-8, and so spoils only the event that it is in.
    decoder = codecs.getincrementaldecoder(encoding)(errors="surrogatepass")
    try:
        for chunk in chunks:
            yield decoder.decode(chunk).encode(errors="surrogatepass")
        decoder.decode(b"", final=True)
    except UnicodeDecodeError:
        raise DamagedInput(f"the {encoding.upper()} text is cut or corrupt") from None
