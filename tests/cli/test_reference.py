"""`schema` and `explain`."""

import json
import re

import pytest
from click.testing import CliRunner
from jsonschema import Draft202012Validator

from mobee_proto._cli import main
from mobee_proto._wire.catalogue import families, rules
from tests.support import MESSAGES, run
from tools.trades import KINDS, Trade


def output(*arguments):
    done = CliRunner().invoke(main, arguments, catch_exceptions=False)
    assert done.exit_code == 0, done.output
    return " ".join(done.stdout.split())


@pytest.mark.parametrize(("profile", "name"), MESSAGES)
def test_a_schema_stands_alone_and_takes_its_own_message(profile, name):
    text = output("schema", profile, name)
    assert not re.search(r'"\$ref": "[^#]|"x-|"\$id"', text)
    validator, draft = Draft202012Validator(json.loads(text)), Trade(profile).message(name)
    validator.validate(draft.signed())
    assert not validator.is_valid(draft.without("t").signed())
    assert not validator.is_valid(draft.but(kind=1).signed())
    assert not validator.is_valid(draft.signed() | {"id": draft.id.upper()})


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
