"""The published vectors of BIP-340, NIP-19, NUT-18 and NUT-26."""

import csv
import json

import msgspec
import pytest

from mobee_proto import decode_creq, encode_creq
from mobee_proto._wire import bech32, keys


def vectors(outside, name):
    return json.loads((outside / "standards" / name).read_text(encoding="utf-8"))


def present(value):
    """Without what is null or undefined."""
    if isinstance(value, dict):
        absent = (None, {"$cbor": "undefined"})
        return {key: present(each) for key, each in value.items() if each not in absent}
    return [present(each) for each in value] if isinstance(value, list | tuple) else value


@pytest.mark.spec("ENV-5")
def test_bip_340(outside):
    text = (outside / "standards/bip340-test-vectors.csv").read_text().lower()
    table = list(csv.DictReader(text.splitlines()))
    assert len(table) == 19
    for row in table:
        verified = keys.verify(row["public key"], bytes.fromhex(row["message"]), row["signature"])
        assert verified == (row["verification result"] == "true"), row["index"]
        if row["secret key"]:
            assert keys.public_hex(keys.private_key(row["secret key"])) == row["public key"]
    first = table[0]  # The only 32-byte message that is signed with no auxiliary randomness.
    signature = keys.signature(keys.private_key(first["secret key"]), bytes(32))
    assert signature == first["signature"]


def test_nip_19(outside):
    npub, nsec, nprofile = vectors(outside, "nip19-examples.json")
    assert keys.private_key(nsec["encoded"]).secret.hex() == nsec["hex"]
    assert bech32.nprofile(nprofile["pubkey"], nprofile["relays"]) == nprofile["encoded"]
    with pytest.raises(ValueError, match="not a secret key"):
        keys.private_key(npub["encoded"])


@pytest.mark.spec("PAY-1")
@pytest.mark.parametrize(("name", "count"), [("nut18-vectors.json", 6), ("nut26-vectors.json", 16)])
def test_payment_requests(outside, name, count):
    cases = vectors(outside, name)
    assert len(cases) == count
    for case in cases:
        request = decode_creq(case["encoded"])
        expected = case["measured"].get("decoded", case["json"])
        assert present(msgspec.to_builtins(request)) == present(expected), case["name"]
        assert decode_creq(encode_creq(request)) == request
