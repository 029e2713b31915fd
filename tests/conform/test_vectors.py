"""The vectors: fresh, well formed, independent of our code, and leaving nothing out."""

import json
import re
import subprocess
import sys
import zipfile
from collections import Counter

import jsonschema_rs
import pytest

from mobee_proto import validate
from mobee_proto._catalogue import families, rules
from mobee_proto._conform.adapter.operations import OPERATIONS
from mobee_proto._conform.vectors import suite
from mobee_proto._schema.bundle import bundle
from mobee_proto._schema.published import shipped_source, shipped_wire
from tests.support import ROOT
from tools.outputs import stale
from tools.vectors.files import FOLDER, files

SPEC = "".join(path.read_text() for path in (ROOT / "spec").glob("*.md"))
MESSAGES = [(p.name, name) for p in shipped_wire().profiles.values() for name in p.own_messages]


def validator(path, *steps):
    node = shipped_source().root(f"conformance/{path}.json")
    for step in steps:
        node = node[step]
    return jsonschema_rs.validator_for(bundle(node))


def test_the_committed_vectors_are_fresh():
    assert stale(FOLDER, files()) == [], "run `make generate`"


def test_the_vectors_are_made_without_our_code_or_schemas():
    script = """
import sys
opened = []
sys.addaudithook(lambda event, details: event == "open" and opened.append(str(details[0])))
from tools.vectors.files import files
assert files()
print([name for name in sys.modules if name.startswith("mobee_")])
print([path for path in opened if path.endswith((".json", ".toml"))])
"""
    assert subprocess.check_output([sys.executable, "-c", script], cwd=ROOT) == b"[]\n[]\n"


def test_each_file_fits_its_schema_and_holds_the_ids_below_its_path():
    fits = validator("vectors")
    for path in FOLDER.rglob("*.json"):
        fits.validate(document := json.loads(path.read_bytes()))
        folders = {case["id"].rpartition("/")[0] for case in document["cases"]}
        assert folders == {path.relative_to(FOLDER).with_suffix("").as_posix()}


def test_requests_and_answers_fit_the_protocols_schemas():
    request, answer = validator("request"), validator("answer")
    outputs = {op: validator(f"operations/{op}", "$defs", "output") for op in OPERATIONS}
    for case in suite():
        request.validate({"id": 1, "op": case.operation, "input": case.input})
        output = json.loads(json.dumps(OPERATIONS[case.operation](case.input)))
        answer.validate({"id": 1, "output": output})
        outputs[case.operation].validate(output)
    assert not request.is_valid({"id": 1, "op": "read", "input": {"event": {}}})
    assert not answer.is_valid({"id": 1})


def test_every_operation_is_in_the_manual():
    manual = (ROOT / "docs" / "adapter-protocol.md").read_text()
    assert [name for name in OPERATIONS if f"\n| `{name}` |" not in manual] == []


def test_there_are_500_cases_and_no_two_are_alike():
    assert len(suite()) >= 500
    assert max(Counter(case.id for case in suite()).values()) == 1
    first = {}
    for case in suite():
        question = json.dumps([case.operation, case.input], sort_keys=True)
        assert first.setdefault(question, case.id) == case.id


def test_each_case_cites_the_spec_and_each_invalid_one_names_its_rule():
    requirements = set(re.findall(r'<a id="([A-Z]+-\d+)">', SPEC))
    for case in suite():
        assert set(case.requirements) <= requirements, case.id
        assert {case.rule, *case.also} - {None} <= rules().keys(), case.id
        assert case.rule or case.expected.get("valid", True), case.id
        # A second topic is both a repeat and a wrong value. No other event has two rules.
        assert case.operation == "audit" or "/extra-topic" in case.id or not case.also, case.id


def test_the_specs_examples_are_cases():
    expected = {case.id: case.expected for case in suite()}
    for name in ("job", "creq", "receipt/mobee-0", "contribution/mobee-0"):
        assert f"SHA-256: `{expected[f'hash/{name}/example']['hash']}`" in SPEC
    assert f"\n{expected['payment/creq-write/example']['creq']}\n" in SPEC
    assert f"`{expected['hash/v2-job/example']['hash']}`" in SPEC
    assert f"`{expected['content/commitment/example']['commitment']}`" in SPEC


def test_an_adapter_without_version_2_is_asked_nothing_that_came_with_it():
    later = re.compile(
        r'"kind":(340[89]|341[012]|3034[1-4])\b'
        r'|\["(visibility|session|turn_status|in_flight|slots|serving)",'
        r'|\["param","(harness_family|harness_model|capability|checks-env)"'
    )
    for case in suite():
        if "maxplayer-2" not in case.profiles:
            events = [case.input.get("event", ""), *case.input.get("events", ())]
            assert not any(map(later.search, events)), case.id
            assert not case.operation.startswith("content-"), case.id
            assert "unread" not in case.expected.get("totals", ()), case.id
        if "profile" in case.input:
            assert case.input["profile"] in case.profiles, case.id


def test_every_event_and_trade_rule_has_a_case():
    wanted = {name for family in ("event", "message", "trade") for name in families()[family]}
    # A trace is a set of events, so no relay takes part in it.
    assert wanted - {case.rule for case in suite()} == {"relay.incomplete", "relay.crowded"}


def events(operation, profile, message):
    """The cases that give this operation that message, each with the event's tags."""
    ambiguous = profile == "mobee-0-legacy" and message in ("award", "accept")
    folder = f"{operation}/{profile}/{'award-or-accept' if ambiguous else message}/"
    for case in suite():
        if case.id.startswith(folder):
            event = case.expected if operation == "write" else json.loads(case.input["event"])
            yield case, event["tags"]


def faulted(profile, message):
    """The tags that invalid cases get wrong, and the tags of those that leave one out."""
    wrong, partial = [], []
    for case, tags in events("read", profile, message):
        if "/missing-" in case.id:
            partial.append(tags)
        elif not case.expected["valid"]:
            verdict = validate(case.input["event"], profile=case.input.get("profile"))
            places = [
                re.match(r"/tags/(\d+)", finding.pointer or "") for finding in verdict.findings
            ]
            wrong += [tags[int(place[1])] for place in places if place]
    return wrong, partial


def overlooked(profile, message):
    """The tags that valid cases get wrong on purpose, which their ids name."""
    cases = events("read", profile, message)
    valid = [(case.id, tags) for case, tags in cases if case.expected["valid"]]
    return [tag for name, tags in valid for tag in tags if name.endswith(f"/wrong-{tag[0]}")]


@pytest.mark.parametrize(("profile", "message"), MESSAGES)
def test_every_tag_of_every_message_has_cases(profile, message):
    wire = shipped_wire().profiles[profile]
    read = [tag for c, tags in events("read", profile, message) if not c.rule for tag in tags]
    decoded = [tag for _, tags in events("decode", profile, message) for tag in tags]
    written = [tag for _, tags in events("write", profile, message) for tag in tags]
    wrong, partial = faulted(profile, message)
    for slot, group in wire.messages[message].slots():
        selects, form = slot.selector.selects, slot.tag.form
        assert any(map(selects, read)), f"no valid case has {form}"
        assert any(map(selects, decoded)), f"no case decodes {form}"
        if wire.writable and "never" not in (slot.emit, group and group.emit):
            assert any(map(selects, written)), f"no case writes {form}"
        if slot.lenient or (group and group.lenient):
            assert any(map(selects, overlooked(profile, message))), f"no case spoils {form}"
            continue
        lacked = not group and any(sum(map(selects, tags)) < slot.min_count for tags in partial)
        assert lacked or any(map(selects, wrong)), f"no invalid case is about {form}"


def test_the_wheel_holds_the_vectors_and_reads_them_there(tmp_path):
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", tmp_path]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(tmp_path.glob("*.whl"))) as wheel:
        wheel.extractall(tmp_path)
    assert [path.name for path in (tmp_path / "mobee_proto/_data/conformance").iterdir()] == [
        "vectors"
    ]
    script = "from mobee_proto._conform import vectors as v; print(len(v.suite()), v.__file__)"
    printed = subprocess.check_output([sys.executable, "-c", script], cwd=tmp_path, text=True)
    assert printed.startswith(f"{len(suite())} {tmp_path}")
