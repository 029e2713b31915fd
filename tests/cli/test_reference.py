"""`schema` and `explain`."""

import json
import re

import pytest
from click.testing import CliRunner
from jsonschema import Draft202012Validator

from mobee_proto._catalogue import families, rules
from mobee_proto._cli import main
from tests.support import MESSAGES, run
from tools.later import example, later_examples
from tools.sessions import PrivateTurn, Turn
from tools.trades import KINDS, Trade


def output(*arguments):
    done = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return " ".join(done.stdout.split())


ADOPTED = [("maxplayer-2", name) for name in ("heartbeat", "review", "swarm")]


@pytest.mark.parametrize(("profile", "name"), [*MESSAGES, *later_examples(), *ADOPTED])
def test_a_schema_stands_alone_and_takes_its_own_message(profile, name):
    text = output("schema", profile, name)
    assert not re.search(r'"\$ref": "[^#]|"x-|"\$id"', text)
    validator = Draft202012Validator(json.loads(text))
    draft = example(profile, name) or example("maxplayer-1", name)
    validator.validate(draft.signed())
    assert not validator.is_valid(draft.without("t").signed())
    assert not validator.is_valid(draft.but(kind=1).signed())
    assert not validator.is_valid(draft.signed() | {"id": draft.id.upper()})


@pytest.mark.parametrize("key", [("maxplayer-1", "claim"), ("maxplayer-2", "receipt")])
def test_annotations_are_kept_on_request_and_the_schema_still_stands_alone(key):
    text = output("schema", *key, "--annotations")
    schema = json.loads(text)
    assert {"x-field", "x-emit"} <= set(re.findall(r'"(x-[a-z-]+)":', text))
    references = set(re.findall(r'"\$ref": "([^"]*)"', text))
    assert references == {f"#/$defs/{name}" for name in schema["$defs"]}
    draft = example(*key)
    Draft202012Validator(schema).validate(draft.signed())
    assert not Draft202012Validator(schema).is_valid(draft.without("t").signed())


@pytest.mark.parametrize("name", ["offer", "accept", "follow-up"])
def test_a_messages_schema_takes_each_of_its_forms(name):
    validator = Draft202012Validator(json.loads(output("schema", "maxplayer-2", name)))
    for first in (Turn(session=True), PrivateTurn(session=True)):
        validator.validate(getattr(first.next(), name.replace("-", "_")).signed())


@pytest.mark.parametrize(("profile", "form"), later_examples())
def test_every_later_form_is_explained(profile, form):
    draft = example(profile, form)
    text = output("explain", form, "--profile", profile)
    for tag in draft.tags:
        assert f'["{tag[0]}", ' in text
    assert f"kind {draft.kind}" in text.lower()
    assert "(by " in output("explain", str(draft.kind), "--profile", profile)


@pytest.mark.parametrize("key", [("mobee-0-legacy", "award-or-accept"), ("mobee-0", "payment")])
def test_a_shared_kind_and_the_payment_have_schemas(key):
    schema = json.loads(run("schema", *key).stdout)
    Draft202012Validator.check_schema(schema)
    assert schema["title"] == " ".join(key)


def test_the_catalogue_has_each_rule_once():
    assert len(rules()) == sum(map(len, families().values()))


def test_every_rule_is_explained():
    index = output("explain")
    for name, rule in rules().items():
        text = output("explain", name)
        assert name in index
        for part in (rule.severity, rule.explanation, rule.remedy, rule.requirement):
            assert " ".join(part.split()) in text


@pytest.mark.parametrize(("profile", "name"), MESSAGES)
def test_every_message_and_kind_is_explained(profile, name):
    kind, text = KINDS[profile][name], output("explain", name, "--profile", profile)
    assert text.startswith(f"{name} in {profile}: kind {kind}")
    for tag in Trade(profile).message(name).tags:
        assert f'["{tag[0]}", ' in text
    assert f"{name} (by the" in output("explain", str(kind), "--profile", profile)
    assert f"{name} {kind}" in output("explain", profile)


def test_a_requirement_is_quoted_with_its_table_kept():
    text = run("explain", "env-2").stdout
    assert text.startswith("Requirement ENV-2: spec/envelope.md#ENV-2\n")
    assert "\n  | `sig` | 128 lower-case hex digits |\n" in text


def test_a_kind_shows_its_message_and_the_tags():
    assert output("explain", "accept").partition("Use --profile")[0] in output("explain", "3406")
    assert '["visibility", "public"]' in output("explain", "3406", "--profile", "maxplayer-2")


def test_a_shared_kind_says_how_its_messages_are_told_apart():
    assert "writes both as the same bytes" in output("explain", "3405")
    assert '["status", "accepted"] marks the accept' in output("explain", "7000")
    assert "gift-wrap: borrowed" in output("explain", "1059")


@pytest.mark.parametrize(
    ("arguments", "hint"),
    [
        ("schema mobee-0 reject", "it has offer, claim"),
        ("schema mobee-9 offer", "maxplayer-1"),
        ("explain tag.mising", "Did you mean tag.missing"),
        ("explain 1", "envelope checks alone"),
        ("explain reject --profile mobee-0", "mobee-0 has no reject: try maxplayer-1"),
        ("explain \x1b²", '"\\u001b²"'),
    ],
)
def test_an_unknown_name_exits_2_with_a_hint(arguments, hint):
    done = run(*arguments.split())
    assert (done.returncode, done.stdout) == (2, "")
    assert hint in done.stderr
