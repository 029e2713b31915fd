"""The payment request, and the payload that answers it."""

import base64

import cbor2
from bech32m.codecs import Encoding, bech32_encode, convertbits

from ..drafts import SELLER, compact
from ..trades import MINT, Trade, creq_of
from .cases import (
    LEGACY,
    MAX_U64,
    MAXPLAYER_1,
    MOBEE_0,
    ODD_KEY,
    CaseDraft,
    Cases,
    Data,
    ReadCases,
    sample_trade,
    without_key,
)
from .forms import OTHER_MINT
from .hashes import OFFER_ID

_REQUEST = Trade().request(i=OFFER_ID)
_FIELDS = {"id": OFFER_ID, "amount": "21", "unit": "sat", "single_use": True, "mints": [MINT]}
# Each mint as it may be spelled, and its normal form.
_MINTS = {
    "normal": (MINT, MINT),
    "trailing-slash": (f"{MINT}/", MINT),
    "trailing-slashes": (f"{MINT}/v1///", f"{MINT}/v1"),
    "upper-case": ("HTTPS://Mint.EXAMPLE", MINT),
    "path-case": ("https://MINT.example/Bitcoin/", f"{MINT}/Bitcoin"),
    "default-port": (f"{MINT}:443/", f"{MINT}:443"),
    "dot-segments": (f"{MINT}//a/../%7Eb", f"{MINT}//a/../%7Eb"),
    "address": ("HTTP://[::1]:3338/", "http://[::1]:3338"),
    "umlaut": ("https://M\u00dcNZE.example", "https://m\u00fcnze.example"),
    # A mapping of one character at a time gets these two wrong.
    "dotted-i": ("https://M\u0130NT.example", "https://mi\u0307nt.example"),
    "final-sigma": ("https://MINT.\u0395\u03a3", "https://mint.\u03b5\u03c2"),
}


def creq_a(raw: bytes) -> str:
    """A request in NUT-18's encoding, around any bytes."""
    return "creqA" + base64.urlsafe_b64encode(raw).decode()


def tlv_entry(tag: int, value: bytes) -> bytes:
    """One entry of NUT-26's encoding: a tag, a length and a value."""
    return bytes([tag]) + len(value).to_bytes(2) + value


def creq_b(offer_id: str, more: bytes = b"", encoding: Encoding = Encoding.BECH32M) -> str:
    """A request in NUT-26's encoding: the id, 21, the unit sat, single use, a mint, and `more`."""
    values = [offer_id.encode(), (21).to_bytes(8), b"\0", b"\1", MINT.encode()]
    raw = b"".join(tlv_entry(tag, value) for tag, value in enumerate(values, 1)) + more
    return str(bech32_encode("creqb", convertbits(raw, 8, 5), encoding)).upper()


def with_wrong_checksum(bech32: str) -> str:
    """A bech32 text in lower case, with another last character."""
    last = "p" if bech32.endswith("q") else "q"
    return bech32[:-1] + last


def _requests_written() -> Cases:
    def case(
        name: str, title: str, cites: str, trade: Trade, mints: list[str], normal: list[str]
    ) -> CaseDraft:
        given = {"offer_id": OFFER_ID, "amount": str(trade.amount), "mints": mints}
        expected = {"creq": creq_of(trade.request(i=OFFER_ID, m=normal))}
        path = f"payment/creq-write/{name}"
        seller = {"seller": trade.seller.pubkey}
        return CaseDraft(path, title, cites, "creq-write", given | seller, expected)

    yield case("example", "The specification's example.", "PAY-2", Trade(), [MINT], [MINT])

    for amount in (23, 24, 255, 256, 65535, 65536, 2**32 - 1, 2**32, 2**53 + 1, MAX_U64):
        title = f"{amount} in its shortest CBOR form."
        trade = Trade(amount=amount)
        yield case(f"amount-{amount}", title, "PAY-2", trade, [MINT], [MINT])

    both = [MINT, OTHER_MINT]
    long = [f"{MINT}/{'x' * 250}"]
    marks = [f"{MINT}/~~~???"]
    yield case("two-mints", "Mints keep their order.", "PAY-2", Trade(), both, both)
    yield case("long-mint", "A text of over 255 bytes.", "PAY-2", Trade(), long, long)
    yield case("url-safe", "The alphabet has - and _.", "PAY-2", Trade(), marks, marks)
    yield case(
        "other-seller", "Another seller's nprofile.", "PAY-2", Trade(seller=ODD_KEY), [MINT], [MINT]
    )

    raw, normal = _MINTS["path-case"]
    yield case("normalised", "Mints are normalised.", "VAL-4 PAY-2", Trade(), [raw], [normal])

    for name, (raw, normal) in _MINTS.items():
        title = f"{raw} normalises to {normal}."
        path = f"payment/mint/{name}"
        yield CaseDraft(path, title, "VAL-4", "normalise-mint", {"mint": raw}, {"mint": normal})


def _requests_read() -> Cases:
    url_safe = creq_of(_REQUEST | {"d": "~~~???"})
    standard = url_safe.replace("-", "+").replace("_", "/")
    absent = dict.fromkeys(_FIELDS)
    # In CBOR, 0xbf opens a map of indefinite length and 0xff ends it.
    indefinite = b"\xbf" + cbor2.dumps(_REQUEST)[1:] + b"\xff"
    rows: list[tuple[str, str, str, Data]] = [
        ("example", "The specification's example.", creq_of(_REQUEST), {"description": None}),
        ("unpadded", "No padding.", creq_of(_REQUEST).rstrip("="), {}),
        ("url-safe", "The URL-safe alphabet.", url_safe, {"description": "~~~???"}),
        ("standard-alphabet", "The standard alphabet.", standard, {"description": "~~~???"}),
        ("key-order", "Keys in any order.", creq_of(dict(reversed(_REQUEST.items()))), {}),
        ("unknown-key", "An unknown key.", creq_of(_REQUEST | {"x": [1, {"y": b"z"}]}), {}),
        ("indefinite-length", "A map of indefinite length.", creq_a(indefinite), {}),
        (
            "largest",
            "The largest amount.",
            creq_of(_REQUEST | {"a": MAX_U64}),
            {"amount": str(MAX_U64)},
        ),
        ("null", "Null means absent.", creq_of(_REQUEST | {"a": None}), {"amount": None}),
        (
            "undefined",
            "So does undefined.",
            creq_of(_REQUEST | {"u": cbor2.undefined}),
            {"unit": None},
        ),
        ("empty", "Every key is optional.", creq_of({}), absent),
        ("creqb", "NUT-26, in upper case.", creq_b(OFFER_ID), {}),
        ("creqb-lower-case", "NUT-26, in lower case.", creq_b(OFFER_ID).lower(), {}),
        (
            "creqb-two-mints",
            "NUT-26 repeats its mint entry.",
            creq_b(OFFER_ID, tlv_entry(5, OTHER_MINT.encode())),
            {"mints": [MINT, OTHER_MINT]},
        ),
        ("creqb-unknown-entry", "An unknown entry.", creq_b(OFFER_ID, tlv_entry(0x7F, b"x")), {}),
    ]
    for name, title, creq, fields in rows:
        expected = {"valid": True, "fields": _FIELDS | fields}
        yield CaseDraft(
            f"payment/creq-read/{name}", title, "PAY-1", "creq-read", {"creq": creq}, expected
        )


def _unreadable_requests() -> Cases:
    raw = cbor2.dumps(_REQUEST)
    nut_18 = creq_of(_REQUEST)
    nut_26 = creq_b(OFFER_ID)
    # 0xa8 opens a map of eight keys, and the eighth is a second "a", with the value 22.
    repeated = b"\xa8" + raw[1:] + b"\x61a\x16"
    for name, title, creq in (
        ("no-prefix", "No prefix.", nut_18[5:]),
        ("other-version", "An unknown version.", f"creqC{nut_18[5:]}"),
        ("no-body", "A prefix alone.", "creqA"),
        ("not-base64", "A character outside base64.", f"{nut_18[:9]}*{nut_18[9:]}"),
        ("cut-short", "CBOR that is cut short.", creq_a(raw[:-1])),
        ("json", "JSON in place of CBOR.", creq_a(compact(_REQUEST).encode())),
        ("array", "An array in place of a map.", creq_of(list(_REQUEST.values()))),
        ("repeated-key", "A repeated key.", creq_a(repeated)),
        ("cbor-tag", "A CBOR tag.", creq_of(_REQUEST | {"a": cbor2.CBORTag(2, b"\x15")})),
        ("negative-amount", "A negative amount.", creq_of(_REQUEST | {"a": -21})),
        ("amount-as-text", "An amount that is text.", creq_of(_REQUEST | {"a": "21"})),
        ("fractional-amount", "An amount with a fraction.", creq_of(_REQUEST | {"a": 21.5})),
        ("id-as-bytes", "An id that is bytes.", creq_of(_REQUEST | {"i": bytes.fromhex(OFFER_ID)})),
        ("mints-as-text", "Mints that are no array.", creq_of(_REQUEST | {"m": MINT})),
        ("creqb-checksum", "A wrong checksum.", with_wrong_checksum(nut_26.lower()).upper()),
        ("creqb-bech32", "The checksum of bech32.", creq_b(OFFER_ID, encoding=Encoding.BECH32)),
        ("creqb-mixed-case", "Mixed case.", nut_26[:9] + nut_26[9:].lower()),
        (
            "creqb-cut-short",
            "An entry that runs past the end.",
            creq_b(OFFER_ID, b"\x06\x00\x09x"),
        ),
    ):
        path = f"payment/creq-read/{name}"
        given = {"creq": creq}
        yield CaseDraft(
            path, title, "PAY-1", "creq-read", given, {"valid": False}, rule="creq.format"
        )


def _requests_in_claims(profile: str) -> Cases:
    trade = sample_trade(profile)
    read = ReadCases(profile, "claim")

    def request_without(key: str) -> str:
        return creq_of(without_key(trade.request(), key))

    for name, words, creq, rule in (
        ("unreadable", "cannot be read", "creqA_w==", "creq.format"),
        ("other-job", "is for another job", creq_of(_REQUEST), "creq.offer"),
        ("no-id", "has no id", request_without("i"), "creq.offer"),
        ("no-amount", "has no amount", request_without("a"), "creq.terms"),
        ("no-unit", "has no unit", request_without("u"), "creq.terms"),
        ("other-unit", "is in another unit", creq_of(trade.request(u="usd")), "creq.terms"),
        ("no-mints", "has no mints", request_without("m"), "creq.terms"),
        ("empty-mints", "has an empty list of mints", creq_of(trade.request(m=[])), "creq.terms"),
        ("mint-no-url", "has a mint that is no URL", creq_of(trade.request(m=["x"])), "creq.terms"),
    ):
        cites = "PAY-1" if rule == "creq.format" else "PAY-3"
        draft = trade.claim.put(["creq", creq])
        yield read.invalid(f"creq-{name}", f"A claim whose request {words}.", cites, draft, rule)

    for name, words, cites, creq in (
        ("nut-26", "is in NUT-26's encoding", "PAY-1", creq_b(trade.offer.id)),
        ("unpadded", "has no padding", "PAY-1", creq_of(trade.request()).rstrip("=")),
        ("no-transport", "has no transport", "PAY-3", request_without("t")),
    ):
        draft = trade.claim.put(["creq", creq])
        yield read.valid(f"creq-{name}", f"A claim whose request {words}.", cites, draft)


_SECRET = compact(["P2PK", {"nonce": "ab" * 32, "data": f"02{SELLER.pubkey}"}])
_POINT = f"03{ODD_KEY.pubkey}"
_KEYSET = "009a1f293253e41e"
_DLEQ = {"e": "e1" * 32, "s": "5a" * 32, "r": "4b" * 32}


def _proof(amount: object = 16, **more: object) -> Data:
    return {"amount": amount, "id": _KEYSET, "secret": _SECRET, "C": _POINT} | more


def _payload(*proofs: Data) -> Data:
    return {"id": OFFER_ID, "memo": None, "mint": MINT, "unit": "sat", "proofs": list(proofs)}


def _proof_fields(proof: Data) -> Data:
    field_names = {"id": "keyset_id", "C": "signature"}
    fields = {field_names.get(key, key): value for key, value in proof.items()}
    return fields | {"amount": str(proof["amount"])}


def _payload_fields(*proofs: Data) -> Data:
    """The fields that a reader gets from a payload of these proofs."""
    return {
        "offer_id": OFFER_ID,
        "mint": MINT,
        "proofs": [_proof_fields(proof) for proof in proofs],
    }


def _payloads() -> Cases:
    witness = compact({"signatures": ["cd" * 64]})
    for name, title, proofs in (
        ("one-proof", "One proof, with no optional key.", [_proof()]),
        ("dleq", "A proof that can be checked offline.", [_proof(dleq=_DLEQ)]),
        ("several-proofs", "Proofs keep their order.", [_proof(4), _proof(16), _proof(1)]),
        ("full", "Every optional key.", [_proof(witness=witness, dleq=_DLEQ, p2pk_e=_POINT)]),
        ("large-amount", "An amount that a double cannot hold.", [_proof(2**53 + 1)]),
    ):
        text = {"payload": compact(_payload(*proofs))}
        fields = {"fields": _payload_fields(*proofs)}
        yield CaseDraft(f"payment/write/{name}", title, "PAY-4", "payment-write", fields, text)
        yield CaseDraft(
            f"payment/read/{name}", title, "PAY-4", "payment-read", text, {"valid": True} | fields
        )

    plain = _payload(_proof())
    for name, title, payload in (
        ("key-order", "Keys in any order.", dict(reversed(plain.items()))),
        ("no-memo", "No memo.", without_key(plain, "memo")),
        (
            "nulls",
            "Null for what is absent.",
            _payload(_proof(witness=None, dleq=None, p2pk_e=None)),
        ),
        ("unknown-keys", "Unknown keys.", _payload(_proof(x=1)) | {"y": 2}),
    ):
        given = {"payload": compact(payload)}
        expected = {"valid": True, "fields": _payload_fields(_proof())}
        yield CaseDraft(f"payment/read/{name}", title, "PAY-4", "payment-read", given, expected)


def _malformed_payloads() -> Cases:
    plain = _payload(_proof())
    wrong: Data = {
        "token": "cashuBo2F0gaJhaUgA",
        "upper-case-id": plain | {"id": "AB" * 32},
        "other-unit": plain | {"unit": "usd"},
        "mint-no-url": plain | {"mint": "mint.example"},
        "no-proof": _payload(),
        "amount-zero": _payload(_proof(0)),
        "amount-as-text": _payload(_proof("16")),
        "amount-with-fraction": _payload(_proof(0.5)),
        "odd-keyset": _payload(_proof(id=_KEYSET[1:])),
        "x-only-point": _payload(_proof(C=ODD_KEY.pubkey)),
        "secret-as-array": _payload(_proof(secret=["P2PK"])),
        "partial-dleq": _payload(_proof(dleq={"e": _DLEQ["e"], "s": _DLEQ["s"]})),
    }
    for key in ("id", "mint", "unit", "proofs"):
        wrong[f"missing-{key}"] = without_key(plain, key)
    for key in _proof():
        partial = without_key(_proof(), key)
        wrong[f"proof-missing-{key.lower()}"] = _payload(partial)
    for name, payload in wrong.items():
        title = f"A payload that is wrong: {name}."
        path = f"payment/read/{name}"
        given = {"payload": compact(payload)}
        yield CaseDraft(
            path, title, "PAY-4", "payment-read", given, {"valid": False}, rule="payment.shape"
        )


def cases() -> Cases:
    for part in (
        _requests_written,
        _requests_read,
        _unreadable_requests,
        _payloads,
        _malformed_payloads,
    ):
        yield from part()

    for profile in (MOBEE_0, MAXPLAYER_1, LEGACY):
        yield from _requests_in_claims(profile)
