"""The generated decoders against stock validators, and the envelope against Nostr libraries."""

import json
from functools import cache

import jsonschema_rs
import nostr_sdk
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from jsonschema import Draft202012Validator
from pynostr.event import Event as PynostrEvent
from pynostr.key import PrivateKey
from referencing import Registry, Resource

from mobee_proto import Event, Offer, decode, sign, validate
from mobee_proto._schema.bundle import bundle
from mobee_proto._schema.published import message_schema, schema_paths, shipped_source
from mobee_wire._registry import PROFILES
from mobee_wire._runtime import JsonFault, by_name
from tests.support import MESSAGES, rules
from tests.wire.samples import FORMS, ODD, TAGS, drafts, edited, with_tags
from tools.drafts import BUYER, SELLER, Draft, compact
from tools.trades import Trade

FILES = shipped_source().files
REGISTRY = Registry().with_resources((s["$id"], Resource.from_contents(s)) for s in FILES.values())


def decoder_takes(profile, form, event):
    """Apart from JSON in strings, as a validator does not apply `contentSchema`."""
    [codec] = [codec for codec in PROFILES[profile].codecs if form in codec.key.split("-or-")]
    faults = []
    codec.decode(Event(**event), by_name(event["tags"]), faults)
    return all(isinstance(fault, JsonFault) for fault in faults)


@cache
def stock(profile, name):
    """jsonschema on the files as they are, with every `$ref` left to it."""
    return Draft202012Validator(FILES[schema_paths(profile)[name]], registry=REGISTRY.crawl())


@cache
def bundled(profile, name):
    return jsonschema_rs.Draft202012Validator(message_schema(profile, name))


@cache
def bundled_form(profile, form):
    root = shipped_source().root(schema_paths(profile)[form])
    return jsonschema_rs.Draft202012Validator(bundle(root))


def single_edits(tags):
    for index, tag in enumerate(tags):
        rest = tags[:index] + tags[index + 1 :]
        yield rest
        yield from ([*rest, tag[:size]] for size in range(1, len(tag)))
        for place in range(1, len(tag) + 1):
            yield from ([*rest, [*tag[:place], odd, *tag[place + 1 :]]] for odd in ODD)
    yield from ([*tags, list(tag)] for tag in TAGS)


@pytest.mark.parametrize(("profile", "name"), FORMS)
def test_every_single_edit_is_judged_as_the_published_schema_judges_it(profile, name):
    verdicts = set()
    for draft in drafts(profile, name):
        for tags in single_edits(draft.tags):
            event = with_tags(draft, tags)
            expected = bundled_form(profile, name).is_valid(event)
            assert decoder_takes(profile, name, event) == expected, tags
            verdicts.add(expected)
    assert verdicts == {True, False}


@pytest.mark.slow
@pytest.mark.parametrize(("profile", "name"), FORMS)
@settings(max_examples=12)
@given(data=st.data())
def test_the_decoders_agree_with_jsonschema_on_the_files(profile, name, data):
    event = data.draw(edited(drafts(profile, name))).signed()
    assert decoder_takes(profile, name, event) == stock(profile, name).is_valid(event)


BEYOND_SCHEMAS = ("tag.author", "creq.", "receipt.", "contribution.", "offer.", "execution.")


@settings(max_examples=600)
@given(st.sampled_from(MESSAGES), st.data())
def test_validate_adds_to_a_schema_only_what_the_spec_lists(key, data):
    profile, name = key
    event = data.draw(edited(drafts(profile, name))).signed()
    verdict = validate(event, profile=profile)
    shaped = name in str(verdict.message).split("-or-")
    shaped &= all(finding.rule.startswith(BEYOND_SCHEMAS) for finding in verdict.findings)
    two_markets = any("two markets" in finding.message for finding in verdict.findings)
    assert two_markets or shaped == bundled(profile, name).is_valid(event)
    assert verdict.valid or not validate(event, profile=profile, strict=True)


TEXT = st.text(st.characters(codec="utf-8") | st.sampled_from('"\\/\0\b\n\x1f\x7f\u2028\ufeff'))
NOTES = st.builds(
    Draft,
    key=st.sampled_from([BUYER, SELLER]),
    created_at=st.integers(1, 2**53 - 1),
    kind=st.sampled_from([1, 7, 1059, 65535]),
    tags=st.lists(st.lists(TEXT, min_size=1, max_size=3), max_size=3),
    content=TEXT,
)


def sdk_takes(event):
    return nostr_sdk.Event.from_json(json.dumps(event)).verify()


def pynostr_event(draft):
    fields = {"kind": draft.kind, "tags": draft.tags, "created_at": draft.created_at}
    event = PynostrEvent(content=draft.content, **fields)
    event.sign(draft.key.secret)
    return event


@pytest.mark.spec("ENV-3", "ENV-4", "ENV-5")
@given(NOTES)
def test_what_pynostr_signs_is_valid_here_and_in_nostr_sdk(draft):
    event = pynostr_event(draft)
    assert rules(event) == rules(json.dumps(event.to_dict())) == []
    assert sdk_takes(event.to_dict())


@given(TEXT)
def test_what_is_signed_here_is_valid_in_both(text):
    offer = Offer(task=f"x{text}", amount=1, deadline=2**40)
    event = sign(offer, PrivateKey.from_hex(SELLER.secret), created_at=1785000000)
    theirs = PynostrEvent.from_dict(event)
    assert theirs.verify()
    assert theirs.id == event["id"]
    assert sdk_takes(event)
    assert decode(theirs) == offer


@given(NOTES, NOTES, st.sets(st.sampled_from(list(Trade().offer.signed())), max_size=2))
def test_a_splice_of_two_events_is_judged_as_nostr_sdk_judges_it(first, second, keys):
    event = first.signed() | {key: second.signed()[key] for key in keys}
    assert validate(compact(event)).valid == sdk_takes(event)


@pytest.mark.spec("ENV-3")
def test_every_unicode_scalar_is_hashed_as_nostr_sdk_hashes_it():
    scalars = "".join(chr(code) for code in range(0x110000) if not 0xD800 <= code < 0xE000)
    for start in range(0, len(scalars), 200_000):
        text = Draft(BUYER, 1, 1, [], scalars[start : start + 200_000]).json()
        assert nostr_sdk.Event.from_json(text).verify()
        assert rules(text) == []


def test_a_pynostr_event_with_a_wrong_stated_id_is_refused():
    event = pynostr_event(Trade().offer)
    event.id = "0" * 64
    assert rules(event) == ["event.id"]
