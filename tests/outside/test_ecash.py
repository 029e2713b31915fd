"""The wallet's arithmetic and the gift wrap, against the vectors of the NUTs and the NIPs."""

import json
from dataclasses import replace

import pytest

from mobee_proto import Dleq, Event, Proof
from mobee_proto._roles.wallet import cashu
from mobee_proto._wire.giftwrap import unwrap
from mobee_proto._wire.keys import new_key, private_key


def load(outside, name):
    return json.loads((outside / "standards" / f"{name}.json").read_bytes())


@pytest.fixture
def vectors(outside):
    return load(outside, "cashu-vectors")


def test_hash_to_curve_and_blinding(vectors):
    cases, blinded = vectors["hash_to_curve"], vectors["blinded_messages"]
    assert (len(cases), len(blinded)) == (3, 2)
    for case in cases:
        assert cashu.hash_to_curve(bytes.fromhex(case["message"])) == case["point"]
    for case in blinded:
        assert cashu.blind(bytes.fromhex(case["x"]), case["r"]) == case["B_"]


@pytest.mark.spec("PAY-9")
def test_keyset_ids(vectors):
    assert len(vectors["keysets"]) == 5
    for case in vectors["keysets"]:
        keys = {int(amount): key for amount, key in reversed(case["keys"].items())}
        terms = case.get("unit", "sat"), case.get("input_fee_ppk", 0), case.get("final_expiry")
        keyset = cashu.Keyset(case["id"], keys, *terms)
        assert keyset.is_genuine()
        assert not replace(keyset, keys=keys | {1: keys[2]}).is_genuine()
        assert replace(keyset, fee_ppk=7).is_genuine() == case["id"].startswith("00")


@pytest.mark.spec("PAY-9")
def test_dleq_proofs(vectors):
    case = vectors["valid_dleq_signature"]
    points, (e, s) = (
        (case["A"], case["B_"], case["signature"]["C_"]),
        case["signature"]["dleq"].values(),
    )
    assert cashu.dleq_holds(*points, e, s)
    assert not cashu.dleq_holds(*points, s, e)
    assert not cashu.dleq_holds(*points, "0" * 64, s)
    key, given = vectors["valid_dleq_proof"].values()
    proof = Proof(amount=1, keyset_id=given["id"], secret=given["secret"], signature=given["C"])
    assert cashu.proof_holds(proof, Dleq(**given["dleq"]), key)
    assert not cashu.proof_holds(replace(proof, secret="other"), Dleq(**given["dleq"]), key)


@pytest.mark.spec("PAY-6")
def test_the_examples_of_nip_17_and_nip_59_unwrap(outside):
    chat, gift = load(outside, "nip17-example"), load(outside, "nip59-example")
    cases = [(gift["wrap"], gift["recipient_secret"], gift["rumor"])] + [
        (each["wrap"], chat[f"{each['to']}_secret"], each["measured"]["decrypted_rumor"])
        for each in chat["wraps"]
    ]
    assert len(cases) == 3
    for wrap, secret, expected in cases:
        rumor = unwrap(Event(**wrap), private_key(secret))
        assert (rumor.pubkey, rumor.content) == (expected["pubkey"], expected["content"])
        with pytest.raises(ValueError, match="does not decrypt"):
            unwrap(Event(**wrap), new_key())
