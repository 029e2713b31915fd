"""The payment request, and the payload that answers it."""

import base64

import cbor2
from bech32m.codecs import Encoding, bech32_encode, convertbits

from ..drafts import SELLER, compact
from ..trades import MINT, Trade, creq_of
from .cases import DEFAULT, LEGACY, ODD, RENAMED, U64, Case, Cases, Data, Reading, trade
from .forms import OTHER_MINT
from .hashes import OFFER_ID

_REQUEST = Trade().request(i=OFFER_ID)
_FIELDS = {"id": OFFER_ID, "amount": "21", "unit": "sat", "single_use": True, "mints": [MINT]}
_MINTS = {
    "normal": (MINT, MINT),
    "trailing-slash": (f"{MINT}/", MINT),
    "trailing-slashes": (f"{MINT}/v1///", f"{MINT}/v1"),
    "upper-case": ("HTTPS://Mint.EXAMPLE", MINT),
    "path-case": ("https://MINT.example/Bitcoin/", f"{MINT}/Bitcoin"),
    "default-port": (f"{MINT}:443/", f"{MINT}:443"),
    "dot-segments": (f"{MINT}//a/../%7Eb", f"{MINT}//a/../%7Eb"),
    "address": ("HTTP://[::1]:3338/", "http://[::1]:3338"),
}


def creq_a(raw: bytes) -> str:
    return "creqA" + base64.urlsafe_b64encode(raw).decode()


def entry(tag: int, value: bytes) -> bytes:
    return bytes([tag]) + len(value).to_bytes(2) + value


def creq_b(offer_id: str, more: bytes = b"", encoding: Encoding = Encoding.BECH32M) -> str:
    """NUT-26: the id, the amount, the unit sat, single use and a mint."""
    values = [offer_id.encode(), (21).to_bytes(8), b"\0", b"\1", MINT.encode()]
    raw = b"".join(entry(tag, value) for tag, value in enumerate(values, 1)) + more
    return str(bech32_encode("creqb", convertbits(raw, 8, 5), encoding)).upper()


def _written() -> Cases:
    def case(
        name: str, title: str, cites: str, t: Trade, mints: list[str], normal: list[str]
    ) -> Case:
        given = {"offer_id": OFFER_ID, "amount": str(t.amount), "mints": mints}
        expected = {"creq": creq_of(t.request(i=OFFER_ID, m=normal))}
        path, seller = f"payment/creq-write/{name}", {"seller": t.seller.pubkey}
        return Case(path, title, cites, "creq-write", given | seller, expected)

    yield case("example", "The specification's example.", "PAY-2", Trade(), [MINT], [MINT])
    for amount in (23, 24, 255, 256, 65535, 65536, 2**32 - 1, 2**32, 2**53 + 1, U64):
        title, t = f"{amount} in its shortest CBOR form.", Trade(amount=amount)
        yield case(f"amount-{amount}", title, "PAY-2", t, [MINT], [MINT])
    both, long, marks = [MINT, OTHER_MINT], [f"{MINT}/{'x' * 250}"], [f"{MINT}/~~~???"]
    yield case("two-mints", "Mints keep their order.", "PAY-2", Trade(), both, both)
    yield case("long-mint", "A text of over 255 bytes.", "PAY-2", Trade(), long, long)
    yield case("url-safe", "The alphabet has - and _.", "PAY-2", Trade(), marks, marks)
    yield case(
        "other-seller", "Another seller's nprofile.", "PAY-2", Trade(seller=ODD), [MINT], [MINT]
    )
    raw, normal = _MINTS["path-case"]
    yield case("normalised", "Mints are normalised.", "VAL-4 PAY-2", Trade(), [raw], [normal])
    for name, (raw, normal) in _MINTS.items():
        path, title = f"payment/mint/{name}", f"{raw} normalises to {normal}."
        yield Case(path, title, "VAL-4", "normalise-mint", {"mint": raw}, {"mint": normal})


def _readable() -> Cases:
    marked = creq_of(_REQUEST | {"d": "~~~???"})
    standard = marked.replace("-", "+").replace("_", "/")
    absent = dict.fromkeys(_FIELDS)
    endless = b"\xbf" + cbor2.dumps(_REQUEST)[1:] + b"\xff"
    rows: list[tuple[str, str, str, Data]] = [
        ("example", "The specification's example.", creq_of(_REQUEST), {"description": None}),
        ("unpadded", "No padding.", creq_of(_REQUEST).rstrip("="), {}),
        ("url-safe", "The URL-safe alphabet.", marked, {"description": "~~~???"}),
        ("standard-alphabet", "The standard alphabet.", standard, {"description": "~~~???"}),
        ("key-order", "Keys in any order.", creq_of(dict(reversed(_REQUEST.items()))), {}),
        ("unknown-key", "An unknown key.", creq_of(_REQUEST | {"x": [1, {"y": b"z"}]}), {}),
        ("indefinite-length", "A map of indefinite length.", creq_a(endless), {}),
        ("largest", "The largest amount.", creq_of(_REQUEST | {"a": U64}), {"amount": str(U64)}),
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
            creq_b(OFFER_ID, entry(5, OTHER_MINT.encode())),
            {"mints": [MINT, OTHER_MINT]},
        ),
        ("creqb-unknown-entry", "An unknown entry.", creq_b(OFFER_ID, entry(0x7F, b"x")), {}),
    ]
    for name, title, creq, fields in rows:
        expected = {"valid": True, "fields": _FIELDS | fields}
        yield Case(
            f"payment/creq-read/{name}", title, "PAY-1", "creq-read", {"creq": creq}, expected
        )


def _unreadable() -> Cases:
    raw, good, new = cbor2.dumps(_REQUEST), creq_of(_REQUEST), creq_b(OFFER_ID)
    for name, title, creq in (
        ("no-prefix", "No prefix.", good[5:]),
        ("other-version", "An unknown version.", f"creqC{good[5:]}"),
        ("no-body", "A prefix alone.", "creqA"),
        ("not-base64", "A character outside base64.", f"{good[:9]}*{good[9:]}"),
        ("cut-short", "CBOR that is cut short.", creq_a(raw[:-1])),
        ("json", "JSON in place of CBOR.", creq_a(compact(_REQUEST).encode())),
        ("array", "An array in place of a map.", creq_of(list(_REQUEST.values()))),
        ("repeated-key", "A repeated key.", creq_a(b"\xa8" + raw[1:] + b"\x61a\x16")),
        ("cbor-tag", "A CBOR tag.", creq_of(_REQUEST | {"a": cbor2.CBORTag(2, b"\x15")})),
        ("negative-amount", "A negative amount.", creq_of(_REQUEST | {"a": -21})),
        ("amount-as-text", "An amount that is text.", creq_of(_REQUEST | {"a": "21"})),
        ("fractional-amount", "An amount with a fraction.", creq_of(_REQUEST | {"a": 21.5})),
        ("id-as-bytes", "An id that is bytes.", creq_of(_REQUEST | {"i": bytes.fromhex(OFFER_ID)})),
        ("mints-as-text", "Mints that are no array.", creq_of(_REQUEST | {"m": MINT})),
        ("creqb-checksum", "A wrong checksum.", new[:-1] + ("Q" if new[-1] != "Q" else "P")),
        ("creqb-bech32", "The checksum of bech32.", creq_b(OFFER_ID, encoding=Encoding.BECH32)),
        ("creqb-mixed-case", "Mixed case.", new[:9] + new[9:].lower()),
        (
            "creqb-cut-short",
            "An entry that runs past the end.",
            creq_b(OFFER_ID, b"\x06\x00\x09x"),
        ),
    ):
        path, given = f"payment/creq-read/{name}", {"creq": creq}
        yield Case(path, title, "PAY-1", "creq-read", given, {"valid": False}, rule="creq.format")


def _in_claims(profile: str) -> Cases:
    t, read = trade(profile), Reading(profile, "claim")

    def lacks(key: str) -> str:
        return creq_of({name: each for name, each in t.request().items() if name != key})

    for name, title, creq, rule in (
        ("unreadable", "cannot be read", "creqA_w==", "creq.format"),
        ("other-job", "is for another job", creq_of(_REQUEST), "creq.offer"),
        ("no-id", "has no id", lacks("i"), "creq.offer"),
        ("no-amount", "has no amount", lacks("a"), "creq.terms"),
        ("no-unit", "has no unit", lacks("u"), "creq.terms"),
        ("other-unit", "is in another unit", creq_of(t.request(u="usd")), "creq.terms"),
        ("no-mints", "has no mints", lacks("m"), "creq.terms"),
        ("empty-mints", "has an empty list of mints", creq_of(t.request(m=[])), "creq.terms"),
        ("mint-no-url", "has a mint that is no URL", creq_of(t.request(m=["x"])), "creq.terms"),
    ):
        cites, draft = "PAY-1" if rule == "creq.format" else "PAY-3", t.claim.put(["creq", creq])
        yield read.bad(f"creq-{name}", f"A claim whose request {title}.", cites, draft, rule)
    for name, title, cites, creq in (
        ("nut-26", "is in NUT-26's encoding", "PAY-1", creq_b(t.offer.id)),
        ("unpadded", "has no padding", "PAY-1", creq_of(t.request()).rstrip("=")),
        ("no-transport", "has no transport", "PAY-3", lacks("t")),
    ):
        draft = t.claim.put(["creq", creq])
        yield read.good(f"creq-{name}", f"A claim whose request {title}.", cites, draft)


_SECRET = compact(["P2PK", {"nonce": "ab" * 32, "data": f"02{SELLER.pubkey}"}])
_POINT, _KEYSET = f"03{ODD.pubkey}", "009a1f293253e41e"
_DLEQ = {"e": "e1" * 32, "s": "5a" * 32, "r": "4b" * 32}


def _proof(amount: object = 16, **more: object) -> Data:
    return {"amount": amount, "id": _KEYSET, "secret": _SECRET, "C": _POINT} | more


def _payload(*proofs: Data) -> Data:
    return {"id": OFFER_ID, "memo": None, "mint": MINT, "unit": "sat", "proofs": list(proofs)}


def _payload_fields(*proofs: Data) -> Data:
    names = {"id": "keyset_id", "C": "signature"}
    listed = [
        {names.get(key, key): str(each) if key == "amount" else each for key, each in proof.items()}
        for proof in proofs
    ]
    return {"offer_id": OFFER_ID, "mint": MINT, "proofs": listed}


def _payloads() -> Cases:
    witness = compact({"signatures": ["cd" * 64]})
    for name, title, proofs in (
        ("one-proof", "One proof, with no optional key.", [_proof()]),
        ("dleq", "A proof that can be checked offline.", [_proof(dleq=_DLEQ)]),
        ("several-proofs", "Proofs keep their order.", [_proof(4), _proof(16), _proof(1)]),
        ("full", "Every optional key.", [_proof(witness=witness, dleq=_DLEQ, p2pk_e=_POINT)]),
        ("large-amount", "An amount that a double cannot hold.", [_proof(2**53 + 1)]),
    ):
        text, fields = {"payload": compact(_payload(*proofs))}, {"fields": _payload_fields(*proofs)}
        yield Case(f"payment/write/{name}", title, "PAY-4", "payment-write", fields, text)
        yield Case(
            f"payment/read/{name}", title, "PAY-4", "payment-read", text, {"valid": True} | fields
        )
    plain = _payload(_proof())
    for name, title, payload in (
        ("key-order", "Keys in any order.", dict(reversed(plain.items()))),
        ("no-memo", "No memo.", {key: each for key, each in plain.items() if key != "memo"}),
        ("unknown-keys", "Unknown keys.", _payload(_proof(x=1)) | {"y": 2}),
    ):
        given, expected = (
            {"payload": compact(payload)},
            {"valid": True, "fields": _payload_fields(_proof())},
        )
        yield Case(f"payment/read/{name}", title, "PAY-4", "payment-read", given, expected)


def _malformed() -> Cases:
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
        "x-only-point": _payload(_proof(C=ODD.pubkey)),
        "secret-as-array": _payload(_proof(secret=["P2PK"])),
        "partial-dleq": _payload(_proof(dleq={"e": _DLEQ["e"], "s": _DLEQ["s"]})),
    }
    for key in ("id", "mint", "unit", "proofs"):
        wrong[f"missing-{key}"] = {name: each for name, each in plain.items() if name != key}
    for key in _proof():
        partial = {name: each for name, each in _proof().items() if name != key}
        wrong[f"proof-missing-{key.lower()}"] = _payload(partial)
    for name, payload in wrong.items():
        path, title = f"payment/read/{name}", f"A payload that is wrong: {name}."
        given = {"payload": compact(payload)}
        yield Case(
            path, title, "PAY-4", "payment-read", given, {"valid": False}, rule="payment.shape"
        )


def cases() -> Cases:
    for part in (_written, _readable, _unreadable, _payloads, _malformed):
        yield from part()
    for profile in (DEFAULT, RENAMED, LEGACY):
        yield from _in_claims(profile)
