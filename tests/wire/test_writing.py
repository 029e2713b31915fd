import json
import time
from dataclasses import replace

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pynostr.key import PrivateKey

from mobee_proto import (
    Contribution,
    Feedback,
    GitTarget,
    HarnessModel,
    Heartbeat,
    InvalidEvent,
    Offer,
    decode,
    encode,
    sign,
)
from tests.wire.samples import FREE, SAMPLES, label
from tools.drafts import BUYER, SELLER, STRANGER
from tools.trades import BASE, MINT, Trade

TRADE = Trade()
RENAMED = Trade("maxplayer-1")
OFFER = Offer(task=TRADE.task, amount=21, deadline=TRADE.start + 3600)
WRITTEN = [sample for sample in SAMPLES if sample[0] in ("mobee-0", "maxplayer-1")]


def read(draft, **changes):
    return replace(decode(draft.signed()), **changes)


@pytest.mark.spec("MSG-5")
@pytest.mark.parametrize(("profile", "name", "draft"), WRITTEN, ids=label)
def test_a_decoded_message_is_written_back_as_it_was(profile, name, draft):
    message = decode(draft.signed())
    assert encode(message) == {"kind": draft.kind, "tags": draft.tags, "content": draft.content}
    assert sign(message, draft.key.secret) == draft.signed()


def test_a_loose_event_is_written_back_in_the_emitted_form():
    loose = TRADE.claim.put(["e", TRADE.offer.id]).plus(["client", "x"])
    assert encode(read(loose.but(tags=loose.tags[::-1])))["tags"] == TRADE.claim.tags


def test_a_new_message_gets_the_default_profile_and_the_present_time():
    start = int(time.time())
    event = sign(OFFER, BUYER.secret)
    assert start <= event["created_at"] <= time.time()
    assert json.loads(json.dumps(event))["tags"] == TRADE.offer.tags
    assert encode(OFFER, profile="maxplayer-1")["tags"] == RENAMED.offer.tags


U64 = st.integers(0, 2**64 - 1) | st.sampled_from([0, 2**53 + 1, 2**64 - 1])
NAME = st.text(min_size=1)
NAMES = st.lists(NAME, max_size=3).map(tuple)
TEXT = st.text().map(lambda text: f"{text}x{text}")
BRANCH = st.from_regex(r"[a-z][a-z/é-]*", fullmatch=True)
KEY = st.sampled_from([BUYER.pubkey, SELLER.pubkey])
TARGET = st.builds(
    Contribution,
    owner=KEY,
    clone_url=NAME,
    base_branch=BRANCH,
    base_oid=st.just(BASE),
    accepts=NAMES.map(lambda names: (*names, "fork")),
)
MESSAGES = st.one_of(
    st.builds(
        Offer,
        task=TEXT,
        output=TEXT,
        amount=U64,
        deadline=U64,
        seller=st.none() | KEY,
        accepts_delivery=NAMES,
        delivery=st.none() | st.builds(GitTarget, repo=NAME, branch=BRANCH),
        contribution=st.none() | TARGET,
    ),
    st.builds(
        Feedback,
        offer_id=KEY,
        buyer=KEY,
        seller=st.just(SELLER.pubkey),
        reason_code=NAME,
        reason_detail=st.none() | NAME,
        content=st.text(),
    ),
    st.builds(
        Heartbeat,
        rate=U64,
        queue_depth=st.integers(0, 2**32 - 1),
        accepted_mints=st.just((MINT,)),
        agents=NAMES,
        harness_models=st.lists(st.builds(HarnessModel, family=NAME, model=NAME)).map(tuple),
    ),
)


@given(MESSAGES, st.integers(0, 2**53 - 1))
def test_any_message_is_read_back_equal(message, created_at):
    event = sign(message, SELLER.secret, profile="maxplayer-1", created_at=created_at)
    back = decode(json.dumps(event), strict=True)
    assert (back, back.created_at, back.author) == (message, created_at, SELLER.pubkey)


@pytest.mark.parametrize(
    ("message", "rule"),
    [
        *[(replace(OFFER, amount=x), "tag.value") for x in (-1, 2**64, 21.0, "21", True, None)],
        (replace(OFFER, seller=SELLER.pubkey.upper()), "tag.value"),
        (replace(OFFER, task=" "), "canonical.form"),
        (replace(OFFER, task=None), "event.shape"),
        (replace(OFFER, task="\ud800"), "event.shape"),
        (replace(OFFER, task="x" * 2**20), "event.too-large"),
        (replace(OFFER, delivery="git"), "tag.value"),
        (replace(OFFER, mint=MINT), "tag.value"),
        (replace(OFFER, amount=0, free=True), "tag.value"),
        (read(TRADE.claim, creq=None), "tag.missing"),
        (read(TRADE.claim, offer_id="1" * 64), "creq.offer"),
        (read(TRADE.claim, agents="claude"), "tag.value"),
        (read(TRADE.result, answer="lost"), "tag.value"),
        (read(FREE.result), "tag.missing"),
        (read(TRADE.receipt, amount=22), "receipt.cosignature"),
        (read(TRADE.feedback, reason_code=None), "canonical.form"),
        (read(TRADE.heartbeat, accepting="n"), "tag.value"),
    ],
    ids=lambda value: value if isinstance(value, str) else type(value).__name__,
)
def test_what_would_not_be_read_back_is_refused(message, rule):
    key = SELLER if type(message).__name__ in ("Claim", "Feedback") else BUYER
    for write in (encode, lambda message: sign(message, key.secret, created_at=0)):
        with pytest.raises(InvalidEvent) as caught:
            write(message)
        assert caught.value.findings[0].rule == rule


def test_sign_refuses_the_wrong_party_and_a_wrong_time():
    for key in (SELLER, STRANGER):
        with pytest.raises(InvalidEvent, match=r"tag\.author: The buyer signs the award"):
            sign(read(TRADE.award), key.secret)
    with pytest.raises(InvalidEvent, match=r"contribution\.signature"):
        sign(read(Trade(contribution=True).result), STRANGER.secret)
    with pytest.raises(InvalidEvent, match="created_at"):
        sign(OFFER, BUYER.secret, created_at=time.time())


def test_only_a_writable_profiles_own_messages_are_written():
    shared = decode(TRADE.award.signed(), profile="mobee-0-legacy")
    with pytest.raises(ValueError, match="mobee-0-legacy is only read"):
        encode(shared)
    with pytest.raises(ValueError, match="mobee-0 has no AwardOrAccept"):
        encode(shared, profile="mobee-0")
    with pytest.raises(ValueError, match="mobee-0 has no Reject"):
        encode(read(RENAMED.reject))
    with pytest.raises(TypeError, match="not dict"):
        encode(TRADE.offer.signed())


def test_a_key_is_taken_in_any_form():
    key = PrivateKey.from_hex(BUYER.secret)
    for form in (key, key.raw_secret, key.hex(), key.bech32(), f"{key.bech32().upper()}\n"):
        assert sign(OFFER, form, created_at=TRADE.start) == TRADE.offer.signed()


@pytest.mark.parametrize(
    "key",
    ["ab" * 31, "00" * 32, "ff" * 32, "zz" * 32, PrivateKey.from_hex(BUYER.secret).bech32()[:-1]],
)
def test_a_bad_key_is_refused_and_never_quoted(key):
    with pytest.raises(ValueError, match="not a secret key") as caught:
        sign(OFFER, key)
    assert key[8:20] not in str(caught.value)
    assert caught.value.__context__ is None
