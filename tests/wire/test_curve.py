"""Both bindings of libsecp256k1 give the same answers, though one Python version uses only one."""

import csv
import importlib.util
import json
import sys
from unittest import mock

import pytest
from hypothesis import given
from hypothesis import strategies as st

from mobee_proto import Dleq, Proof
from mobee_proto._roles.wallet import cashu
from mobee_proto._wire import curve as installed
from mobee_proto._wire import keys

ORDER = installed.ORDER
FIELD_SIZE = 2**256 - 2**32 - 977
G = bytes.fromhex("0279be667ef9dcbbac55a06295ce870b07029bfcdb2dce28d959f2815b16f81798")
MINUS_G = b"\x03" + G[1:]
ONE = (1).to_bytes(32)
NOT_AN_X = (5).to_bytes(32)
SCALARS = st.integers(1, ORDER - 1).map(lambda number: number.to_bytes(32))


def load_without_coincurve():
    spec = importlib.util.spec_from_file_location("curve_on_btclib", installed.__file__)
    module = importlib.util.module_from_spec(spec)
    with mock.patch("importlib.util.find_spec", return_value=None):
        spec.loader.exec_module(module)
    return module


BINDINGS = {"coincurve": installed, "btclib": load_without_coincurve()}


@pytest.fixture(params=BINDINGS)
def curve(request, monkeypatch):
    """One binding, which the keys and the wallet's arithmetic then use too."""
    binding = BINDINGS[request.param]
    monkeypatch.setattr(keys, "curve", binding)
    monkeypatch.setattr(cashu, "curve", binding)
    keys._verifier.cache_clear()
    yield binding
    keys._verifier.cache_clear()


def test_these_are_two_bindings():
    assert BINDINGS["coincurve"].PublicKey is sys.modules["coincurve"].PublicKey
    assert BINDINGS["btclib"].lib is sys.modules["btclib_libsecp256k1"].lib


@given(SCALARS, SCALARS, st.binary(min_size=32, max_size=32))
def test_the_bindings_agree_on_every_operation(secret, scalar, digest):
    def answers(curve):
        point = curve.times_generator(secret)
        product = curve.multiply(point, scalar)
        uncompressed = curve.serialise(product, compressed=False)
        signature = curve.sign(secret, digest)
        verify = curve.verifier(point[1:])
        assert verify(signature, digest) is True
        assert verify(signature, digest + b"!") is False
        assert curve.serialise(uncompressed, compressed=True) == product
        return point, product, uncompressed, signature, curve.add(product, uncompressed)

    assert answers(BINDINGS["coincurve"]) == answers(BINDINGS["btclib"])


def test_the_least_and_the_greatest_scalar_are_taken(curve):
    assert curve.times_generator(ONE) == G
    assert curve.times_generator((ORDER - 1).to_bytes(32)) == MINUS_G
    assert curve.multiply(G, (ORDER - 1).to_bytes(32)) == MINUS_G


BAD_SCALARS = {
    "zero": bytes(32),
    "the order": ORDER.to_bytes(32),
    "above the order": b"\xff" * 32,
    "empty": b"",
    "short": b"\x01" * 31,
    "long": b"\x01" * 33,
    "long, with a leading zero": b"\x00" + b"\x01" * 32,
}


@pytest.mark.parametrize("scalar", BAD_SCALARS.values(), ids=BAD_SCALARS)
def test_a_bad_scalar_is_refused(curve, scalar):
    assert is_refused(curve.times_generator, scalar)
    assert is_refused(curve.multiply, G, scalar)
    assert is_refused(curve.sign, scalar, bytes(32))


BAD_POINTS = {
    "empty": b"",
    "infinity": b"\x00",
    "x only": G[1:],
    "short": G[:-1],
    "long": G + b"\x00",
    "unknown prefix": b"\x05" + G[1:],
    "x off the curve": b"\x02" + NOT_AN_X,
    "x beyond the field": b"\x02" + (FIELD_SIZE + 1).to_bytes(32),
    "y off the curve": b"\x04" + G[1:] + ONE,
}


@pytest.mark.parametrize("point", BAD_POINTS.values(), ids=BAD_POINTS)
def test_a_bad_point_is_refused(curve, point):
    assert is_refused(curve.multiply, point, ONE)
    assert is_refused(curve.add, point, G)
    assert is_refused(curve.add, G, point)
    assert is_refused(curve.serialise, point, True)


def test_a_sum_at_infinity_is_refused(curve):
    assert is_refused(curve.add, G, MINUS_G)


@pytest.mark.parametrize(
    "x_only", [b"", G[1:-1], G[1:] + b"\x00", bytes(32), NOT_AN_X, (FIELD_SIZE + 1).to_bytes(32)]
)
def test_a_bad_public_key_is_refused(curve, x_only):
    assert is_refused(curve.verifier, x_only)


def test_a_digest_and_a_signature_have_their_exact_lengths(curve):
    assert is_refused(curve.sign, ONE, bytes(31))
    assert is_refused(curve.sign, ONE, bytes(33))
    signature = curve.sign(ONE, bytes(32))
    verify = curve.verifier(G[1:])
    assert is_refused(verify, signature[:-1], bytes(32))
    assert is_refused(verify, signature + b"\x00", bytes(32))


def is_refused(operation, *arguments):
    try:
        operation(*arguments)
    except ValueError:
        return True
    return False


@pytest.mark.spec("ENV-5")
def test_the_vectors_of_bip_340(curve, outside):
    text = (outside / "standards/bip340-test-vectors.csv").read_text().lower()
    rows = list(csv.DictReader(text.splitlines()))
    assert len(rows) == 19
    for row in rows:
        verified = keys.verify(row["public key"], bytes.fromhex(row["message"]), row["signature"])
        assert verified == (row["verification result"] == "true"), row["index"]
        if row["secret key"]:
            assert keys.public_hex(keys.private_key(row["secret key"])) == row["public key"]
    first = rows[0]  # The only 32-byte message that is signed with no auxiliary randomness.
    assert keys.signature(keys.private_key(first["secret key"]), bytes(32)) == first["signature"]


def test_a_blind_signature_unblinds_to_the_mints_signature_of_the_secret(curve):
    mint_secret = (7).to_bytes(32)
    mint_key = curve.times_generator(mint_secret).hex()
    blinding_factor = "33" * 32
    blinded = cashu.blind(b"secret", blinding_factor)
    signed = curve.multiply(bytes.fromhex(blinded), mint_secret).hex()
    expected = curve.multiply(bytes.fromhex(cashu.hash_to_curve(b"secret")), mint_secret).hex()
    assert cashu.unblind(signed, blinding_factor, mint_key) == expected


@pytest.mark.spec("PAY-9")
def test_the_vectors_of_cashu(curve, outside):
    vectors = json.loads((outside / "standards/cashu-vectors.json").read_bytes())
    for case in vectors["hash_to_curve"]:
        assert cashu.hash_to_curve(bytes.fromhex(case["message"])) == case["point"]
    for case in vectors["blinded_messages"]:
        assert cashu.blind(bytes.fromhex(case["x"]), case["r"]) == case["B_"]
    mint_key, stated = vectors["valid_dleq_proof"].values()
    proof = Proof(amount=1, keyset_id=stated["id"], secret=stated["secret"], signature=stated["C"])
    assert cashu.proof_holds(proof, Dleq(**stated["dleq"]), mint_key)
    for name in ("e", "s", "r"):
        for wrong in ("00" * 32, "ff" * 32, "11" * 32):
            assert not cashu.proof_holds(proof, Dleq(**stated["dleq"] | {name: wrong}), mint_key)
