"""Payment requests, and the payment itself."""

import base64
import json
from dataclasses import replace

import cbor2
import pytest
from bech32m.codecs import Encoding, bech32_encode, convertbits
from hypothesis import given
from hypothesis import strategies as st
from jsonschema import Draft202012Validator

from mobee_proto import (
    Dleq,
    InvalidEvent,
    Payment,
    PaymentRequest,
    Proof,
    SpendingCondition,
    Transport,
    decode_creq,
    decode_payment,
    encode_creq,
    encode_payment,
)
from mobee_proto._schema.published import message_schema
from tests.support import rules
from tools.drafts import BUYER, SELLER, compact
from tools.trades import MINT, Trade, creq_of

TRADE = Trade()


def creq_a(raw):
    return "creqA" + base64.urlsafe_b64encode(raw).decode()


def creq_b(raw, encoding=Encoding.BECH32M):
    return bech32_encode("creqb", convertbits(raw, 8, 5), encoding).upper()


def entry(tag, value):
    return bytes([tag]) + len(value).to_bytes(2) + value


def for_claim(mints):
    terms = {"offer_id": TRADE.offer.id, "amount": 21, "seller": SELLER.pubkey}
    return PaymentRequest.for_claim(mints=mints, **terms)


@pytest.mark.spec("PAY-2", "VAL-4")
def test_a_sellers_request_is_written_with_normal_mints():
    assert encode_creq(for_claim(["HTTPS://Mint.Example//"])) == TRADE.creq
    assert for_claim(["https://A.example:443/Bitcoin/"]).mints == ("https://a.example:443/Bitcoin",)
    with pytest.raises(ValueError, match="has a scheme"):
        for_claim(["mint.example"])
    with pytest.raises(TypeError, match="a list of URLs"):
        for_claim(MINT)


TAGS = st.none() | st.lists(st.lists(st.text()).map(tuple), max_size=2).map(tuple)
TRANSPORT = st.builds(Transport, st.text(), st.text(), TAGS)


@given(
    st.builds(
        PaymentRequest,
        id=st.none() | st.text(),
        amount=st.none() | st.integers(0, 2**64 - 1),
        single_use=st.none() | st.booleans(),
        mints=st.none() | st.lists(st.text(), min_size=1).map(tuple),
        description=st.none() | st.text(),
        transports=st.none() | st.lists(TRANSPORT, min_size=1, max_size=2).map(tuple),
        nut10=st.none() | st.builds(SpendingCondition, st.text(), st.text(), TAGS),
    )
)
def test_any_request_is_read_back_equal(request_):
    assert decode_creq(encode_creq(request_)) == request_


@pytest.mark.parametrize("amount", [-1, 2**64, 21.0, "21", True])
def test_a_request_with_a_wrong_amount_is_not_written(amount):
    with pytest.raises(ValueError, match="not a payment request"):
        encode_creq(PaymentRequest(amount=amount))


@pytest.mark.spec("PAY-1")
def test_a_reader_takes_every_spelling_of_creq_a():
    fields = TRADE.request(d="???>>>")
    text = creq_of(fields)
    standard = "creqA" + base64.b64encode(cbor2.dumps(fields)).decode()
    assert text.endswith("=")
    assert standard != text
    for other in (standard, text.rstrip("="), creq_of({"new": 1, 2: 3} | fields)):
        assert decode_creq(other) == decode_creq(text)
    assert decode_creq(creq_of(TRADE.request(d=cbor2.undefined))) == for_claim([MINT])


@pytest.mark.spec("PAY-1")
def test_a_claim_may_carry_creq_b():
    entries = [(1, TRADE.offer.id.encode()), (2, (21).to_bytes(8)), (3, b"\0"), (5, MINT.encode())]
    text = creq_b(b"".join(entry(tag, value) for tag, value in [*entries, (99, b"unknown")]))
    for case in (text, text.lower()):
        assert decode_creq(case) == PaymentRequest(
            id=TRADE.offer.id, amount=21, unit="sat", mints=(MINT,)
        )
        assert rules(TRADE.claim.put(["creq", case])) == []
    assert "canonical.form" in rules(TRADE.claim.put(["creq", text]), strict=True)


@pytest.mark.spec("PAY-1")
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("cashuBo2F0", "neither creqA nor"),
        ("creqA o2F0", "not base64"),
        ("creqAé", "not base64"),
        (TRADE.creq[:45], "end of stream"),
        (creq_a(bytes.fromhex("a2616101616102")), "Duplicate map key"),
        (creq_a(bytes.fromhex("a16161c24101")), "tag 2"),
        (creq_a(bytes.fromhex("a16178d81c80")), "tag 28"),
        (creq_a(bytes.fromhex("a16178d9ffff01")), "tag 65535"),
        (creq_a(bytes.fromhex("9b7fffffffffffffff")), "end of stream"),
        (creq_a(b"\x81" * 100_000), "nesting depth"),
        (creq_of({"a": True}), "got `bool`"),
        (creq_b(entry(1, b"x"), Encoding.BECH32), "checksum"),
        (creq_b(entry(1, b"x")).replace("C", "c", 1), "one case"),
        (creq_b(entry(1, b"xyz")[:-1]), "runs past the end"),
        (creq_b(entry(1, b"x") * 2), "repeated"),
        (creq_b(entry(2, b"\x15")), "not 8 bytes"),
        (creq_b(entry(1, b"\xff")), "utf-8"),
    ],
    ids=range(17),
)
def test_a_bad_request_is_refused_with_its_cause(text, cause):
    with pytest.raises(ValueError, match=f"^not a payment request: .*{cause}"):
        decode_creq(text)


SMALL = st.binary(max_size=6)
ENTRIES = st.recursive(
    SMALL, lambda inner: st.lists(st.builds(entry, st.integers(0, 9), inner)).map(b"".join)
)
DAMAGED = st.builds(
    lambda raw, at, patch: raw[:at] + patch + raw[at + 1 :],
    st.just(cbor2.dumps(TRADE.request())),
    st.integers(0, 200),
    SMALL,
)


@given(DAMAGED.map(creq_a) | ENTRIES.map(creq_b))
def test_any_bytes_in_a_request_give_findings_about_the_request_alone(text):
    for rule in rules(TRADE.claim.put(["creq", text]), strict=True):
        assert rule.startswith(("creq.", "canonical."))


POINT = f"02{BUYER.pubkey}"
PROOF = Proof(amount=1, keyset_id="009a1f293253e41e", secret='["P2PK",{}]', signature=POINT)
DLEQ = Dleq(e="1" * 64, s="2" * 64, r="3" * 64)
FULLEST = replace(PROOF, witness="{}", dleq=DLEQ, p2pk_e=POINT)
PAYMENT = Payment(offer_id=TRADE.offer.id, mint=MINT, proofs=(PROOF, FULLEST))
BARE = {"amount": 1, "id": "009a1f293253e41e", "secret": '["P2PK",{}]', "C": POINT}
MORE = {"witness": "{}", "dleq": {"e": "1" * 64, "s": "2" * 64, "r": "3" * 64}, "p2pk_e": POINT}
PAYLOAD = {"id": TRADE.offer.id, "memo": None, "mint": MINT, "unit": "sat"}
PAYLOAD["proofs"] = [BARE, BARE | MORE]
SCHEMA = Draft202012Validator(message_schema("mobee-0", "payment"))


@pytest.mark.spec("PAY-4")
def test_a_payment_has_one_written_form_and_is_read_in_any():
    assert encode_payment(PAYMENT) == compact(PAYLOAD)
    loose = json.dumps(PAYLOAD | {"new": 1}, indent=1, sort_keys=True)
    assert decode_payment(loose) == decode_payment(compact(PAYLOAD).encode()) == PAYMENT
    SCHEMA.validate(json.loads(loose))


@pytest.mark.spec("PAY-4")
@pytest.mark.parametrize(
    ("change", "pointer"),
    [
        ({"id": None}, "/id"),
        ({"unit": "usd"}, "/unit"),
        ({"memo": 1}, "/memo"),
        ({"mint": "mint.example"}, "/mint"),
        ({"proofs": []}, "/proofs"),
        ({"proofs": "cashuB"}, "/proofs"),
        ({"proofs": [BARE, 1]}, "/proofs/1"),
        *[({"proofs": [BARE | {"amount": x}]}, "/proofs/0/amount") for x in (0, "1", True, 2**64)],
        ({"proofs": [BARE | {"C": POINT.upper()}]}, "/proofs/0/C"),
        ({"proofs": [BARE | {"dleq": {"e": "1" * 64, "s": "2" * 64}}]}, "/proofs/0/dleq/r"),
    ],
)
def test_a_bad_payment_is_refused_as_its_schema_refuses_it(change, pointer):
    with pytest.raises(InvalidEvent) as caught:
        decode_payment(compact(PAYLOAD | change))
    assert [(f.rule, f.pointer) for f in caught.value.findings] == [("payment.shape", pointer)]
    assert not SCHEMA.is_valid(PAYLOAD | change)


@pytest.mark.parametrize(
    ("text", "rule"),
    [("cashuB", "event.json"), ("[" * 99, "event.too-large"), (" " * 2**21, "event.too-large")],
    ids=range(3),
)
def test_a_payment_is_small_json(text, rule):
    with pytest.raises(InvalidEvent, match=rule):
        decode_payment(text)


@pytest.mark.spec("VAL-4")
@pytest.mark.parametrize(
    "change",
    [{"mint": f"{MINT}/"}, {"proofs": ()}, {"proofs": (DLEQ,)}, {"memo": "\ud800"}],
    ids=range(4),
)
def test_a_wrong_payment_is_not_written(change):
    with pytest.raises(InvalidEvent, match=r"payment\.shape"):
        encode_payment(replace(PAYMENT, **change))
