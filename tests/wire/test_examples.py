"""The worked examples: through the library, and from the specification's text alone."""

import re

import pytest

from mobee_proto import (
    Offer,
    PaymentRequest,
    contribution_preimage,
    cosign,
    creq_hash,
    encode_creq,
    job_hash,
    receipt_preimage,
    sign,
    verify_cosignature,
)
from mobee_proto._wire import delivery_files as files
from tests.support import ROOT
from tools.drafts import BUYER, SELLER, compact, digest
from tools.trades import BASE, COMMIT, FORK, MINT, UPSTREAM

OFFER_ID = "11" * 32
TASK = 'say "hé"|ok\n'
JOB_HASH = "cf4b2fe077c32ec7af38ec3b6a8765729e13c7d72471ddf6cbd91b47ffca8af6"
CREQ_HASH = "96a4742a127c7eb4f0dd88e0ae45d2cb46e513bbde01d022f955bda289f9fd1f"
SPEC = "\n".join(path.read_text(encoding="utf-8") for path in sorted(ROOT.glob("spec/*.md")))
EXAMPLES = re.findall(r'```text title="([^"]+)"\n([^`]*)\n```\n\nSHA-256: `(\w+)`', SPEC)
TEXTS = {title: text for title, text, _ in EXAMPLES}


def offer(profile=None):
    message = Offer(task=TASK, amount=21, deadline=1785003600, seller=SELLER.pubkey)
    return sign(message, BUYER.secret, profile=profile, created_at=1785000000)


def request():
    terms = {"offer_id": OFFER_ID, "amount": 21, "seller": SELLER.pubkey}
    return encode_creq(PaymentRequest.for_claim(mints=[MINT], **terms))


def receipt(**changes):
    terms = {"job_hash": JOB_HASH, "offer_id": OFFER_ID, "amount": 21, "creq_hash": CREQ_HASH}
    terms |= {"buyer": BUYER.pubkey, "seller": SELLER.pubkey, "delivery_hash": COMMIT}
    return receipt_preimage(**terms | changes)


def contribution(profile=None, namespace="mobee"):
    target = {"owner": BUYER.pubkey, "clone_url": UPSTREAM, "base_oid": BASE}
    work = {"repo": FORK, "branch": f"{namespace}/11111111", "commit": COMMIT}
    return contribution_preimage(
        offer_id=OFFER_ID, seller=SELLER.pubkey, profile=profile, **target, **work
    )


def sentinel(profile="maxplayer-1"):
    return files.sentinel(profile, JOB_HASH, "from-scratch", 1, 3)


def attestation(checks=(["make", "test"],)):
    terms = {"job_hash": JOB_HASH, "raw_tree": COMMIT, "declaration": OFFER_ID, "net": "denied"}
    return files.attestation(
        "maxplayer-1", checks, env_kind="nix-flake", env_ref=f"sha256:{OFFER_ID}", **terms
    )


def test_each_example_of_the_spec_has_the_hash_that_it_states():
    assert len(EXAMPLES) == SPEC.count("\nSHA-256: ") >= 7
    for title, text, stated in EXAMPLES:
        assert digest(text) == stated, title


@pytest.mark.spec("ENV-3", "SIG-1", "SIG-3", "SIG-5", "PAY-2", "DEL-1", "DEL-3")
def test_the_library_makes_the_examples_of_the_spec():
    assert offer()["id"] == digest(TEXTS["offer serialisation"])
    assert job_hash(OFFER_ID, TASK, 21) == digest(TEXTS["job hash"]) == JOB_HASH
    assert request() == TEXTS["payment request"]
    assert receipt().decode() == TEXTS["receipt preimage"]
    assert contribution().decode() == TEXTS["contribution preimage"]
    assert sentinel().decode() == TEXTS["sentinel"]
    assert attestation().decode() == TEXTS["attestation"]


def test_the_example_offers_have_their_published_ids():
    assert [offer(profile)["id"] for profile in ("mobee-0", "maxplayer-1")] == [
        "bdac1322353e5544112852d98b9b428a6d17c4f84ab69df89204b74905c6a745",
        "96b9190cebbb9d8a160888e5626a0aa71493b47bea749ddcc2e2f1f5702f4839",
    ]


def test_the_example_preimages_have_their_published_digests():
    made = {
        "781f62abec6a022de6505dd50bf27d6c00e512ca6c833777bce3818645cc12f8": receipt(),
        "5cf28423093ced7bf85c40c04807072a4e57090b750f2c85a9b9d39f46773789": receipt(
            profile="maxplayer-1"
        ),
        "ad8527489fd6efadb98b38f27c999c2326335b09ee535ef42cefebea1fd8db98": receipt(
            profile="maxplayer-1", creq_hash=None
        ),
        "dbb0157ade1d017d694b5c546d93e9d92b83ca804446b701c104747241116b69": contribution(),
        "988ed579afebe405703055c5d2ec6b1fc0557a8757729c122dad425d9f1fa18b": contribution(
            "maxplayer-1", "maxplayer"
        ),
        "a6a82c064a905ac03c3c938c2d9ea955ab72fe5ff3326e4efa723cf10111434e": sentinel(),
        "4f6e1385c6f24a9afc807bbf13907426e4d63bf8517f4f9433c5df19e2cd2359": attestation(),
    }
    assert [digest(data.decode()) for data in made.values()] == list(made)


@pytest.mark.spec("SIG-2")
def test_a_request_is_hashed_as_it_was_published():
    assert creq_hash(request()) == CREQ_HASH
    assert creq_hash(request().rstrip("=")) == digest(request().rstrip("=")) != CREQ_HASH


@pytest.mark.spec("SIG-3")
def test_the_buyers_cosignature():
    preimage = receipt(profile="maxplayer-1")
    signature = cosign(preimage, BUYER.secret)
    assert signature == (
        "324ae3c81eba1960202ed22009ad8a5d70347a376a05da9cb78a136a732f3fca"
        "1838bd3a097cd6d0b8327230eacf66524926fe6beec95c9bd1d5802de9fa1ba0"
    )
    assert verify_cosignature(preimage, signature, BUYER.pubkey)
    assert not verify_cosignature(receipt(), signature, BUYER.pubkey)
    for wrong in (signature.upper(), signature[2:], f" {signature}", "zz"):
        assert not verify_cosignature(preimage, wrong, BUYER.pubkey)
    for wrong in (SELLER.pubkey, BUYER.pubkey.upper(), BUYER.pubkey[2:], "f" * 64):
        assert not verify_cosignature(preimage, signature, wrong)


@pytest.mark.spec("SIG-1")
def test_a_task_is_never_taken_for_a_template():
    assert job_hash("a", "{amount}", 2**64 - 1) == digest(f"a|{{amount}}|{2**64 - 1}")


@pytest.mark.parametrize("amount", [21.0, "21", True])
def test_an_amount_is_an_int(amount):
    with pytest.raises(TypeError, match="an amount is an int"):
        job_hash(OFFER_ID, TASK, amount)
    with pytest.raises(TypeError, match="an amount is an int"):
        receipt(amount=amount)


def test_only_the_first_profile_covers_the_mint():
    assert receipt(mint=MINT) == receipt()
    assert f'21,"sat",{compact(MINT)},'.encode() in receipt(mint=MINT, profile="mobee-dvm")
    with pytest.raises(ValueError, match="mobee-dvm needs mint"):
        receipt(profile="mobee-dvm")


@pytest.mark.spec("DEL-2")
def test_a_buyer_looks_for_the_sentinels_first_line():
    def fits(blob, profile="mobee-0"):
        return files.sentinel_fits(profile, blob, OFFER_ID, JOB_HASH)

    line = sentinel("mobee-0").splitlines()[0]
    earlier = line.replace(b"maxplayer", b"mobee")
    assert fits(b"before " + line + b" after")
    assert fits(line[:9] + OFFER_ID.encode() + line[9:])
    assert fits(earlier)
    assert not fits(earlier, "maxplayer-1")
    assert not fits(line + b"\xff")
    assert not fits(line[:-1])
    assert not files.sentinel_fits("mobee-0", line, JOB_HASH, JOB_HASH)


@pytest.mark.spec("DEL-1")
def test_the_manifest_names_the_sentinel():
    assert files.layout("mobee-0", "sentinel").path == "MOBEE_EXECUTION_SENTINEL"
    assert files.layout("maxplayer-1", "sentinel").path == "MAXPLAYER_EXECUTION_SENTINEL"
    with pytest.raises(ValueError, match="mobee-0-legacy has no sentinel"):
        sentinel("mobee-0-legacy")


@pytest.mark.spec("DEL-3")
def test_an_attestation_numbers_one_check_or_more():
    lines = attestation([["a"], ["b", "{é}\n"]]).decode().splitlines()
    assert lines[6:8] == ['check[0]: ["a"] exit=0', 'check[1]: ["b","{é}\\n"] exit=0']
    for checks in ([], [[]], ["make test"]):
        with pytest.raises(ValueError, match="one check or more"):
            attestation(checks)
