"""Each language's stock validator compiles every schema, and judges as jsonschema-rs does."""

import json
import random

import jsonschema_rs
import pytest

from mobee_proto import validate
from mobee_proto._schema.bundle import bundle
from mobee_proto._schema.published import message_schema, schema_paths, shipped_source

from .mutations import PROFILES, Mutator

pytestmark = pytest.mark.slow


def every_schema():
    """Each message and payload as `mobee-proto schema` prints it, and each other document."""
    source = shipped_source()
    printed = {
        f"{profile} {name}": message_schema(profile, name)
        for profile in PROFILES
        for name in schema_paths(profile)
    }
    others = [path for path in source.files if path.startswith(("outputs/", "conformance/"))]
    return printed | {path: bundle(source.root(path)) for path in others}


def mutated_events(count):
    """Pairs of a schema's name, and an event that was valid under it before it was changed."""
    mutator = Mutator(random.Random(1))
    for _ in range(count):
        draft = mutator.draft()
        verdict = validate(draft.signed())
        if verdict.message:
            yield f"{verdict.profile} {verdict.message}", mutator.mutated(draft).json()


def test_it_compiles_every_schema_and_enforces_the_messages(sdk):
    schemas = every_schema()
    cases = list(mutated_events(2000))
    validators = {name: jsonschema_rs.validator_for(schemas[name]) for name in dict(cases)}
    expected = [validators[name].is_valid(json.loads(event)) for name, event in cases]
    assert min(expected.count(True), expected.count(False)) > 300
    verdicts = sdk.baselines("schemas", {"schemas": schemas, "cases": cases})
    pairs = zip(cases, verdicts, expected, strict=True)
    assert [case for case, verdict, right in pairs if verdict != right] == []
