"""Making and opening the wraps of a content envelope."""

import json
import pickle
from dataclasses import replace

import nostr_sdk
import pytest
from hypothesis import given
from hypothesis import strategies as st

from mobee_proto import InvalidEvent, pack_content, unpack_content, unwrap_content, wrap_content
from tests.support import rules
from tests.wraps import wrap
from tools.drafts import BUYER, SELLER, STRANGER
from tools.sessions import SERVICE, PrivateTurn, Turn

TASK = PrivateTurn(target=SELLER).task_content
ENVELOPE = unpack_content(TASK.envelope)
READERS = {key.pubkey: key for key in (BUYER, SELLER, SERVICE)}


def refusal(function, *arguments):
    with pytest.raises(InvalidEvent) as caught:
        function(*arguments)
    return f"{caught.value.findings[0].rule}: {caught.value.findings[0].message}"


def decrypted(event, key):
    secret = nostr_sdk.SecretKey.parse(key.secret)
    public = event["pubkey"]
    text = nostr_sdk.nip44_decrypt(secret, nostr_sdk.PublicKey.parse(public), event["content"])
    return json.loads(text)


@pytest.mark.spec("CON-5")
def test_each_recipient_gets_one_wrap_of_the_same_envelope():
    now = 1785000000
    wraps = wrap_content(ENVELOPE, BUYER.secret, created_at=now)
    assert [gift["tags"] for gift in wraps] == [[["p", key]] for key in sorted(READERS)]
    assert len({BUYER.pubkey, *(gift["pubkey"] for gift in wraps)}) == 4
    for gift in wraps:
        reader = READERS[gift["tags"][0][1]]
        assert nostr_sdk.Event.from_json(json.dumps(gift)).verify()
        assert (gift["kind"], now - 180 < gift["created_at"] <= now) == (1059, True)
        seal = decrypted(gift, reader)
        assert (seal["kind"], seal["pubkey"], seal["tags"]) == (13, BUYER.pubkey, [])
        rumor = decrypted(seal, reader)
        assert (rumor["kind"], rumor["tags"], "sig" in rumor) == (14, gift["tags"], False)
        assert rumor["content"] == TASK.envelope
        assert unwrap_content(gift, reader.secret) == ENVELOPE


def test_a_body_of_the_greatest_size_fits_a_wrap():
    text = "x" * (16384 - len(json.dumps(TASK.body | {"text": ""}, separators=(",", ":"))))
    envelope = pack_content(replace(ENVELOPE.body, text=text))
    for gift in wrap_content(envelope, BUYER.secret):
        assert len(gift["content"]) <= 131072
        assert unwrap_content(gift, READERS[gift["tags"][0][1]].secret).body.text == text
    assert "16,384 bytes" in refusal(pack_content, replace(ENVELOPE.body, text=f"{text}x"))


@given(st.text(st.characters(codec="utf-8"), max_size=40))
def test_any_text_comes_back(text):
    body = replace(ENVELOPE.body, text=f"x{text}")
    assert unpack_content(pack_content(body).text).body == body


@pytest.mark.parametrize("body", ["e30=", "e31="], ids=["wrong-body", "wrong-envelope"])
def test_the_refusal_of_an_envelope_survives_pickle(body):
    with pytest.raises(InvalidEvent) as caught:
        unpack_content(json.dumps(json.loads(TASK.envelope) | {"body_b64": body}))
    twin = pickle.loads(pickle.dumps(caught.value))
    assert (twin.findings, twin.commitment) == (caught.value.findings, caught.value.commitment)


@pytest.mark.spec("CON-3")
def test_one_body_gets_a_new_commitment_each_time():
    assert pack_content(ENVELOPE.body).commitment != pack_content(ENVELOPE.body).commitment


@pytest.mark.parametrize("changes", [{"text": 5}, {"text": "\ud800"}, {"recipients": object()}])
def test_a_field_of_the_wrong_type_is_refused(changes):
    assert "content.shape" in refusal(pack_content, replace(ENVELOPE.body, **changes))


def test_only_the_author_wraps_a_body():
    assert "this key is another's" in refusal(wrap_content, ENVELOPE, SELLER.secret)


def to_seller(**layers):
    return wrap(TASK.envelope, BUYER, SELLER, **layers)


@pytest.mark.spec("CON-5")
@pytest.mark.parametrize(
    ("wrong", "reader", "reason"),
    [
        (to_seller(), STRANGER, "does not decrypt"),
        (to_seller().plus(["p", BUYER.pubkey]), SELLER, "other tags"),
        (to_seller(seal=lambda seal: seal.plus(["x"])), SELLER, "other tags"),
        (to_seller(rumor=lambda rumor: rumor.but(tags=[])), SELLER, "other tags"),
        (to_seller(rumor=lambda rumor: rumor.but(kind=1)), SELLER, "another kind"),
        (to_seller(rumor_json=lambda text: text.replace(":1785", ":1786")), SELLER, "wrong id"),
        (to_seller(rumor_json=lambda text: '{"kind":1,' + text[1:]), SELLER, "repeats a JSON key"),
        (to_seller(rumor=lambda rumor: rumor.but(key=STRANGER)), SELLER, "rumor names another"),
        (wrap(TASK.envelope, STRANGER, SELLER), SELLER, "body names another author"),
        (wrap(TASK.envelope, BUYER, STRANGER), STRANGER, "does not list the reader"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_wrap_that_is_not_exact_is_refused(wrong, reader, reason):
    assert unwrap_content(to_seller().signed(), SELLER.secret) == ENVELOPE
    said = refusal(unwrap_content, wrong.signed(), reader.secret)
    assert said.startswith("content.wrap")
    assert reason in said


@pytest.mark.parametrize("text", ["hello", "[]", '{"domain":"maxplayer-private-review-v1"}'])
def test_a_wrap_of_something_else_is_no_content(text):
    assert unwrap_content(wrap(text, BUYER, SELLER).signed(), SELLER.secret) is None


@pytest.mark.spec("CON-1")
def test_a_writer_emits_the_envelope_of_a_public_answer_as_compact_json():
    result = Turn(answer="Done.").result
    spaced = result.but(content=json.dumps(json.loads(result.content)))
    assert rules(result, strict=True) == rules(spaced) == []
    assert rules(spaced, strict=True) == ["canonical.form"]
