"""The payment request of a private job, which is read strictly, and that of a later turn."""

import base64
from collections.abc import Iterator

import cbor2
from bech32m.codecs import Encoding, bech32_encode, convertbits

from ...drafts import RIVAL, SELLER
from ...sessions import Turn
from ...trades import MINT, creq_of, nprofile
from ..cases import Cases, without_key
from ..payment import creq_a, creq_b, tlv_entry, with_wrong_checksum
from .jobs import OTHER_HASH, PRIVATE, PUBLIC, VERSION_1, cases_for


def _bech32(prefix: str, data: bytes) -> str:
    return str(bech32_encode(prefix, convertbits(data, 8, 5), Encoding.BECH32))


_KEY = bytes.fromhex(SELLER.pubkey)
_NOSTR_MINT = f"nostr://{_bech32('npub', bytes.fromhex(RIVAL.pubkey))}"
GOOD_MINTS = {
    "nostr": _NOSTR_MINT,
    "port-and-path": f"{MINT}:3338/Bitcoin",
    "longest": f"{MINT}/".ljust(2048, "x"),
}
WRONG_MINTS = {
    "user": "https://me@mint.example",
    "query": f"{MINT}/?a=1",
    "fragment": f"{MINT}/#a",
    "too-long": f"{MINT}/".ljust(2049, "x"),
    "nostr-slash": f"{_NOSTR_MINT}/",
    "nostr-checksum": with_wrong_checksum(_NOSTR_MINT),
}
_TRANSPORT = {"t": "nostr", "a": nprofile(SELLER.pubkey), "g": [["n", "17"]]}
# In NUT-26: the kind nostr, the key, and the tag n=17.
_TRANSPORT_ENTRY = tlv_entry(
    7, tlv_entry(1, b"\0") + tlv_entry(2, _KEY) + tlv_entry(3, b"\x01n\x0217")
)


def _mints(count: int) -> list[str]:
    return [f"{MINT}/{number}" for number in range(count)]


def _exact(trade: Turn) -> Iterator[tuple[str, str, str]]:
    """Requests that a private claim may have, each after its name and the words for its title."""
    request = trade.request()
    yield "unpadded", "has no padding", creq_of(request).rstrip("=")
    yield "key-order", "has its keys in another order", creq_of(dict(reversed(request.items())))
    yield "no-d", "leaves d out", creq_of(without_key(request, "d"))
    yield "null-lock", "has a null lock", creq_of(trade.request(nut10=None))
    yield "32-mints", "has 32 mints", creq_of(trade.request(m=_mints(32)))
    yield "nostr-mint", "has a Nostr mint", creq_of(trade.request(m=[_NOSTR_MINT]))
    yield "bech32m", "is a CREQB1", creq_b(trade.offer.id, _TRANSPORT_ENTRY)


def _loose(trade: Turn) -> Iterator[tuple[str, str, str]]:
    """Requests that a public claim may have, and a private claim may not."""
    # NIP-19: an entry for the key, and one for a relay.
    relayed = _bech32("nprofile", b"\x00\x20" + _KEY + b"\x01\x07wss://r")
    for name, words, changes in (
        ("unknown-key", "has an unknown key", {"x": 1}),
        ("description", "has a description", {"d": "the task"}),
        ("lock", "has a lock", {"nut10": {"k": "P2PK", "d": f"02{SELLER.pubkey}", "t": []}}),
        ("reusable", "may be used again", {"s": False}),
        ("no-transport", "has no transport", {"t": []}),
        ("two-transports", "has two transports", {"t": [_TRANSPORT, _TRANSPORT]}),
        ("other-key", "leads to another key", {"t": [_TRANSPORT | {"a": nprofile(RIVAL.pubkey)}]}),
        ("relay", "names a relay", {"t": [_TRANSPORT | {"a": relayed}]}),
        ("33-mints", "has 33 mints", {"m": _mints(33)}),
        ("same-mint", "has one mint in two spellings", {"m": [MINT, "https://MINT.example/"]}),
        ("default-port", "has one mint with and without :443", {"m": [MINT, f"{MINT}:443"]}),
        ("http-mint", "has a mint that is not https", {"m": ["http://mint.example"]}),
    ):
        yield name, words, creq_of(trade.request(**changes))

    marked = cbor2.dumps(trade.request(m=[f"{MINT}/~~~~~~"]))
    yield (
        "standard-alphabet",
        "is in the standard alphabet",
        f"creqA{base64.b64encode(marked).decode()}",
    )

    extended = creq_b(trade.offer.id, _TRANSPORT_ENTRY + tlv_entry(99, b"x"))
    yield "bech32m-unknown", "is a CREQB1 with an unknown entry", extended


def _claims() -> Cases:
    private = cases_for(PRIVATE, "claim")
    public = cases_for(PUBLIC, "claim")
    raw = cbor2.dumps(PRIVATE.request())
    # The first byte of a small map counts its keys.
    repeated = bytes([raw[0] + 1]) + raw[1:] + cbor2.dumps("s") + cbor2.dumps(True)
    malformed = [
        ("trailing-byte", "has a byte after its map", creq_a(raw + b"\0")),
        (
            "bech32m-order",
            "is a CREQB1 whose entries are out of order",
            creq_b(PRIVATE.offer.id, _TRANSPORT_ENTRY + tlv_entry(5, b"https://cashu.example")),
        ),
    ]
    for name, words, creq in _exact(PRIVATE):
        draft = PRIVATE.claim.put(["creq", creq])
        yield private.valid(f"creq-{name}", f"whose request {words}", "PRV-4", draft)

    for name, words, creq in (*_loose(PRIVATE), *malformed):
        draft = PRIVATE.claim.put(["creq", creq])
        yield private.invalid(
            f"creq-{name}", f"whose request {words}", "PRV-4", draft, "creq.exact"
        )

    words = "whose request repeats a key"
    draft = PRIVATE.claim.put(["creq", creq_a(repeated)])
    yield private.invalid("creq-repeated-key", words, "PRV-4", draft, "creq.format")

    for name, words, creq in _loose(PUBLIC):
        draft = PUBLIC.claim.put(["creq", creq])
        yield public.valid(f"creq-{name}", f"whose request {words}", "PAY-3 PRV-4", draft)

    for trade in (PRIVATE, PUBLIC):
        draft = trade.claim.put(["creq", creq_of(trade.request(i=trade.job))])
        words = "whose request has the job tag as its id"
        yield cases_for(trade, "claim").invalid("creq-job-tag", words, "PAY-3", draft, "creq.offer")


def _turns() -> Cases:
    for first in (PRIVATE, PUBLIC, VERSION_1):
        trade = first.but(session=True).next()
        read = cases_for(first, "result")
        for name, paid_for in (("offer", trade.offer.id), ("other-turn", OTHER_HASH)):
            draft = trade.result.put(["creq", creq_of(trade.request(i=paid_for))])
            words = f"whose request is not for its follow-up: {name}"
            yield read.invalid(f"creq-{name}", words, "SES-3 PAY-3", draft, "creq.offer")

        words = "of turn 1 with a request"
        draft = first.result.plus(["creq", str(first.creq)])
        yield read.invalid("creq-in-turn-1", words, "SES-3", draft, "tag.missing")

    trade = PRIVATE.but(session=True).next()
    draft = trade.result.put(["creq", creq_of(trade.request(i=trade.follow_up.id, d="the task"))])
    words = "whose request has a description"
    yield cases_for(trade, "result").invalid(
        "creq-description", words, "PRV-4", draft, "creq.exact"
    )


def cases() -> Cases:
    yield from _claims()
    yield from _turns()
