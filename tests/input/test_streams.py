import bz2
import gzip
import lzma
import zlib
from itertools import chain
from operator import length_hint

import pytest

from mobee_proto._input.inputs import Inputs, split
from mobee_proto._input.streams import CHUNK, Unreadable, as_utf8
from tests.input.layouts import IDS, LAYOUTS, pieces, read, verdicts

PLAIN = LAYOUTS["lines"].of()
TEXT = PLAIN.decode().replace("\n", "\r\n")
WIDE = ("utf-16-le", "utf-16-be", "utf-32-le", "utf-32-be")
ENCODED = {
    **{name: TEXT.encode(name) for name in WIDE},
    **{f"{name} with a mark": f"\ufeff{TEXT}".encode(name) for name in WIDE},
    "gzip": gzip.compress(PLAIN),
    "gzip of utf-16": gzip.compress(TEXT.encode("utf-16")),
    "gzip members": gzip.compress(PLAIN[:99]) + gzip.compress(b"") + gzip.compress(PLAIN[99:]),
    "padded gzip": gzip.compress(PLAIN) + bytes(512),
}


@pytest.mark.parametrize("data", ENCODED.values(), ids=ENCODED)
@pytest.mark.parametrize("size", [1, 3, CHUNK])
def test_an_encoding_is_undone_in_chunks_of_any_size(data, size):
    assert read(*pieces(data, size)) == list(enumerate(IDS, start=1))


def test_gzip_is_unpacked_a_chunk_at_a_time():
    sizes = [len(chunk) for chunk in as_utf8(iter([gzip.compress(b" " * (40 * CHUNK))]))]
    assert (max(sizes), sum(sizes)) == (CHUNK, 40 * CHUNK)


def test_a_flushed_gzip_pipe_is_live():
    packer = zlib.compressobj(wbits=31)

    def pipe():
        yield packer.compress(PLAIN) + packer.flush(zlib.Z_SYNC_FLUSH)
        pytest.fail("the reader waited for more")

    assert len(next(split(pipe()))) == len(IDS)


@pytest.mark.parametrize("data", ENCODED.values(), ids=ENCODED)
def test_no_encoding_waits_for_the_end_of_a_pipe(data):
    def pipe():
        yield data
        pytest.fail("the reader waited for more")

    records = chain.from_iterable(split(pipe()))
    assert [next(records).event.id for _ in IDS] == IDS


@pytest.mark.parametrize(
    "data",
    [
        ENCODED["gzip"][:-8],
        ENCODED["gzip"] + b"more",
        ENCODED["utf-16-le"] + b"{",
    ],
    ids=["cut", "trailing bytes", "half a character"],
)
def test_damage_is_a_finding_after_the_events_before_it(data):
    assert verdicts(data) == verdicts(*pieces(data, 7)) == [*IDS, "event.json"]


def flipped(data, index):
    return data[:index] + bytes([data[index] ^ 0xFF]) + data[index + 1 :]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (ENCODED["gzip"][:-8] + bytes(8), "gzip data is corrupt"),
        (flipped(ENCODED["gzip"], 200), "gzip data is corrupt"),
        (ENCODED["gzip"][:2], "gzip data ends early"),
        (ENCODED["utf-16-be with a mark"][:-1], "UTF-16 text is cut or corrupt"),
        (ENCODED["utf-32-le"] + b"\xff" * 4, "UTF-32-LE text is cut or corrupt"),
        (bytes(8) + PLAIN, "UTF-32-BE text is cut or corrupt"),
    ],
    ids=["wrong checksum", "flipped byte", "magic alone", "cut", "no character", "zeros first"],
)
@pytest.mark.parametrize("size", [7, CHUNK])
def test_the_last_finding_on_a_damaged_stream_names_the_cause(data, cause, size):
    *_, last = chain(*split(iter(pieces(data, size))))
    assert (last.problem.rule, last.problem.severity) == ("event.json", "error")
    assert cause in last.problem.message


def test_a_lone_surrogate_in_utf_16_spoils_its_own_event_alone():
    data = TEXT.replace("EVENT", "\ud800").encode("utf-16", errors="surrogatepass")
    assert verdicts(data) == [IDS[0], "event.json", *IDS[2:]]


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        (bz2.compress(PLAIN), "bzip2"),
        (lzma.compress(PLAIN), "xz"),
        (b"PK\x03\x04", "zip"),
        (gzip.compress(ENCODED["gzip"]), "compressed twice"),
    ],
    ids=range(4),
)
def test_another_archive_is_named(data, cause):
    with pytest.raises(Unreadable, match=cause):
        read(data)


def test_padding_after_gzip_is_not_read_past_without_a_turn_for_the_caller():
    chunks = iter([gzip.compress(PLAIN), bytes(99), bytes(99)])
    left = [length_hint(chunks) for _ in as_utf8(chunks)]
    assert set(left) == {2, 1, 0}


def test_a_batch_holds_few_records_however_short_they_are(tmp_path):
    (tmp_path / "short").write_bytes(b"x\n" * 7000)
    sizes = [len(batch.records) for batch in Inputs([str(tmp_path / "short")]).batches()]
    assert (sum(sizes), max(sizes)) == (7000, 1000)
