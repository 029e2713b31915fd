"""Gift wraps, and what the seller's key will sign."""

import json

import pytest

from mobee_proto._roles.wallet import cashu
from mobee_proto._wire import giftwrap
from mobee_proto._wire.keys import new_key, private_key
from tools.drafts import BUYER, SELLER, STRANGER, Draft, compact

KEYS = {key: private_key(key.secret) for key in (BUYER, SELLER, STRANGER)}


def wrapped(seal):
    content = giftwrap._encrypt(seal, once := new_key(), SELLER.pubkey)
    return giftwrap._signed(once, "gift-wrap", 1, [["p", SELLER.pubkey]], content)


def seal(by, rumor, kind=13):
    return Draft(by, 1, kind, [], giftwrap._encrypt(rumor, KEYS[by], SELLER.pubkey)).signed()


RUMOR = {"pubkey": BUYER.pubkey, "content": "pay"}


@pytest.mark.parametrize(
    "inside",
    [
        seal(STRANGER, RUMOR),
        seal(BUYER, RUMOR) | {"sig": "1" * 128},
        seal(BUYER, RUMOR, kind=1),
        seal(BUYER, ["no rumor"]),
        Draft(BUYER, 1, 13, [], "not encrypted").signed(),
        "no event",
    ],
)
@pytest.mark.spec("PAY-6")
def test_a_wrap_must_prove_its_sender(inside):
    assert giftwrap.unwrap(wrapped(seal(BUYER, RUMOR)), KEYS[SELLER]).pubkey == BUYER.pubkey
    with pytest.raises(ValueError, match=r"seal|rumor"):
        giftwrap.unwrap(wrapped(inside), KEYS[SELLER])


@pytest.mark.parametrize(
    "secret",
    [
        compact([0, SELLER.pubkey, 1, 1, [], "an event that the buyer would like signed"]),
        cashu.new_secret(STRANGER.pubkey),
        cashu.new_secret(SELLER.pubkey).replace("P2PK", "HTLC"),
        cashu.new_secret(),
        '["P2PK",[]]',
        '["P2PK",{"data":5}]',
        "[" * 10_000,
    ],
    ids=range(7),
)
@pytest.mark.spec("PAY-5")
def test_only_a_lock_to_the_seller_is_signed(secret):
    assert json.loads(cashu.witness(cashu.new_secret(SELLER.pubkey), KEYS[SELLER]))["signatures"]
    assert cashu.witness(secret, KEYS[SELLER]) is None
