import json
import pickle

import pytest

from mobee_proto import InvalidEvent, decode, validate
from tests.support import found, rules
from tools.drafts import BUYER, SELLER, Draft, compact, digest
from tools.trades import Trade

NOTE = Draft(BUYER, 1785000000, 1, [["subject", "tea"]], "hello")
OFFER = Trade().offer
MIB = 1 << 20


def with_raw(key, raw, draft=NOTE):
    """The event's JSON with this text as a key's value."""
    return compact(draft.signed() | {key: "@"}).replace('"@"', raw)


@pytest.mark.parametrize(
    "given",
    [
        OFFER.signed(),
        OFFER.json(),
        OFFER.json().encode(),
        bytearray(OFFER.json().encode()),
        "\ufeff" + OFFER.json() + "\r\n",
        json.dumps(OFFER.signed(), indent=2, sort_keys=True),
        decode(OFFER.json()).event,
    ],
    ids=["dict", "str", "bytes", "bytearray", "bom", "pretty", "decoded"],
)
def test_an_event_is_taken_in_any_form(given):
    verdict = validate(given)
    assert (verdict.id, verdict.profile, verdict.message) == (OFFER.id, "mobee-0", "offer")
    assert (bool(verdict), verdict.valid, verdict.findings) == (True, True, ())


@pytest.mark.spec("ENV-1")
@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "the end"),
        (NOTE.json()[:-1], "the end"),
        (NOTE.json() * 2, "extra data"),
        (str(NOTE.signed()), "double quotes"),
        (with_raw("content", '"a\tb"'), "control character"),
        (with_raw("content", r'"\ud800"'), r"lone surrogate \ud800"),
        (with_raw("content", '"\ud800"'), "not UTF-8"),
        (with_raw("content", '"é"').encode("latin-1"), "0xe9"),
        (with_raw("kind", "NaN"), "invalid character"),
        (with_raw("kind", "01"), "column"),
    ],
    ids=range(10),
)
def test_what_is_not_json_is_refused_with_its_cause(text, cause):
    [finding] = validate(text).findings
    assert finding.rule == "event.json"
    assert cause in finding.message


@pytest.mark.spec("ENV-2")
@pytest.mark.parametrize(
    ("key", "raw", "pointer"),
    [
        ("id", f'"{NOTE.id.upper()}"', "/id"),
        ("id", f'"{NOTE.id}\\n"', "/id"),
        ("id", "null", "/id"),
        ("pubkey", f'"{BUYER.pubkey.upper()}"', "/pubkey"),
        ("pubkey", f'"02{BUYER.pubkey}"', "/pubkey"),
        ("sig", f'"{NOTE.signed()["sig"].upper()}"', "/sig"),
        ("sig", f'"{NOTE.signed()["sig"]} "', "/sig"),
        ("sig", '""', "/sig"),
        *[("kind", raw, "/kind") for raw in ("-1", "65536", "1.0", "1e0", '"1"', "true")],
        *[("created_at", raw, "/created_at") for raw in ("-1", str(2**53), "1.5", "1e999")],
        ("content", "null", "/content"),
        ("tags", "{}", "/tags"),
        ("tags", "[[]]", "/tags/0"),
        ("tags", '[["a"],"b"]', "/tags/1"),
        ("tags", '[["a",1]]', "/tags/0/1"),
        ("tags", '[["a",["b"]]]', "/tags/0/1"),
    ],
)
def test_nothing_is_coerced(key, raw, pointer):
    text = with_raw(key, raw)
    assert found(text) == found(json.loads(text)) == [("event.shape", pointer)]


@pytest.mark.spec("ENV-2")
@pytest.mark.parametrize("key", NOTE.signed())
def test_each_key_is_required(key):
    event = {name: value for name, value in NOTE.signed().items() if name != key}
    assert found(event) == found(compact(event)) == [("event.shape", f"/{key}")]


@pytest.mark.parametrize("given", ["null", "[]", '"text"', "{}", None, 7, object()], ids=range(7))
def test_another_value_is_one_finding(given):
    assert found(given) == [("event.shape", "")]


@pytest.mark.parametrize("changes", [{"kind": 0, "created_at": 0}, {"kind": 65535}])
def test_the_bounds_are_inclusive(changes):
    assert found(NOTE.but(**{"created_at": 2**53 - 1} | changes).json()) == []


@pytest.mark.spec("ENV-2")
def test_unknown_keys_are_ignored_and_the_last_of_a_repeated_key_counts():
    assert found(with_raw("seen", '{"on":["x"],"score":1e999}')) == []
    assert found('{"kind":"other",' + NOTE.json()[1:]) == []
    assert rules(NOTE.json()[:-1] + ',"kind":2}') == ["event.id"]


@pytest.mark.spec("ENV-3", "ENV-4")
@pytest.mark.parametrize(
    ("text", "right", "wrong"),
    [
        ('"\\', r"\"\\", r"\u0022\u005c"),
        ("\b\t\n\f\r", r"\b\t\n\f\r", r"\u0008\u0009\u000a\u000c\u000d"),
        ("\0\x1f", r"\u0000\u001f", r"\u0000\u001F"),
        ("\x01", r"\u0001", "\x01"),
        ("/", "/", r"\/"),
        ("<\x7f", "<\x7f", r"\u003c\u007f"),
        ("\u2028", "\u2028", r"\u2028"),
        ("🏎", "🏎", r"\ud83c\udfce"),
        ("e\u0301", "e\u0301", "\xe9"),
        (" a ", " a ", "a"),
    ],
)
def test_the_id_covers_one_spelling_of_each_character(text, right, wrong):
    def hashed_as(spelling):
        stated = digest(f'[0,"{BUYER.pubkey}",1785000000,1,[],"{spelling}"]')
        event = NOTE.but(tags=[], content=text).signed()
        return json.dumps(event | {"id": stated, "sig": BUYER.sign(stated)})

    assert rules(hashed_as(right)) == []
    assert rules(hashed_as(wrong)) == ["event.id"]


@pytest.mark.spec("ENV-4")
@pytest.mark.parametrize(
    "edit", [{"content": "bye"}, {"created_at": 1}, {"kind": 2}, {"tags": []}], ids=str
)
def test_an_edit_after_signing_fails_the_id_alone(edit):
    [finding] = validate(NOTE.signed() | edit).findings
    assert (finding.rule, finding.pointer) == ("event.id", "/id")
    assert (finding.expected, finding.actual) == (NOTE.but(**edit).id, NOTE.id)


@pytest.mark.spec("ENV-4")
def test_a_right_signature_does_not_excuse_a_wrong_stated_id():
    assert rules(NOTE.signed() | {"id": "0" * 64}) == ["event.id"]


@pytest.mark.spec("ENV-5")
@pytest.mark.parametrize(
    "sig", [SELLER.sign(NOTE.id), BUYER.sign(digest(NOTE.id)), "0" * 128, "f" * 128], ids=range(4)
)
def test_a_signature_that_is_not_the_authors(sig):
    assert found(NOTE.signed() | {"sig": sig}) == [("event.signature", "/sig")]


@pytest.mark.spec("ENV-5")
def test_a_key_off_the_curve():
    event = NOTE.signed() | {"pubkey": "f" * 64}
    event["id"] = digest(compact([0, "f" * 64, NOTE.created_at, 1, NOTE.tags, NOTE.content]))
    assert found(event) == [("event.signature", "/pubkey")]


def test_envelope_and_tag_findings_come_together():
    event = OFFER.without("output").signed() | {"id": "0" * 64, "sig": "0" * 128}
    assert rules(event) == ["event.id", "event.signature", "tag.missing"]


@pytest.mark.parametrize("form", [dict, compact])
def test_an_unsigned_draft_still_hears_of_its_id_and_tags(form):
    event = OFFER.without("output").signed()
    assert rules(form(event | {"sig": ""})) == ["event.shape", "tag.missing"]
    del event["sig"]
    assert rules(form(event | {"id": "0" * 64})) == ["event.shape", "event.id", "tag.missing"]
    del event["id"]
    assert rules(form(event)) == ["event.shape", "event.shape", "tag.missing"]


@pytest.mark.spec("ENV-6")
@pytest.mark.parametrize("form", [Draft.signed, Draft.json])
def test_the_size_limit_is_exact(form):
    room = MIB - len(NOTE.but(content="").json())
    assert rules(form(NOTE.but(content="x" * room))) == []
    assert rules(form(NOTE.but(content="x" * (room + 1)))) == ["event.too-large"]


@pytest.mark.spec("ENV-6")
def test_the_depth_limit_is_exact_and_ignores_text():
    assert rules(with_raw("extra", "[" * 63 + "]" * 63)) == []
    assert rules(with_raw("extra", "[" * 64 + "]" * 64)) == ["event.too-large"]
    assert rules("[" * 500_000) == ["event.too-large"]
    assert rules(with_raw("extra", "1", NOTE.but(content='"[{' * 100))) == []


def test_a_dict_that_holds_itself_is_a_finding():
    loop = []
    loop.append(loop)
    assert found(NOTE.signed() | {"tags": loop}) == [("event.shape", "/tags/0/0")]


def test_a_flood_of_bad_tags_gives_few_findings():
    assert len(found(NOTE.signed() | {"tags": [[1]] * 10_000})) == 20


def test_decode_raises_what_validate_finds():
    event = OFFER.without("output").signed()
    with pytest.raises(InvalidEvent, match=r"^tag\.missing: The offer lacks") as caught:
        decode(event)
    assert isinstance(caught.value, ValueError)
    assert caught.value.findings == validate(event).findings
    assert pickle.loads(pickle.dumps(caught.value)).findings == caught.value.findings
    assert not validate(event)
