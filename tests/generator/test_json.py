"""A made-up buyer's message with JSON content, which only the schemas are told of."""

import json
import os
import shutil

import pytest
from jsonschema import Draft202012Validator

from tests.support import ROOT, lines, rows, run
from tools.drafts import BUYER, STRANGER, Draft, compact
from tools.trades import Trade

from .test_generator import generator, python

T = Trade()
POINT = {
    "type": "object",
    "x-class": "Point",
    "properties": {"x": {"type": "integer", "minimum": -9, "maximum": 9}},
    "required": ["x"],
    "additionalProperties": False,
}
NOTE = {
    "type": "object",
    "x-class": "Remark",
    "properties": {
        "version": {"const": 1},
        "urgent": {"type": "boolean"},
        "score": {"type": "number", "minimum": 0, "maximum": 1},
        "mood": {"enum": ["glad", "sad"]},
        "path": {"type": "array", "items": POINT, "maxItems": 2},
        "labels": {"type": "object", "additionalProperties": {"type": "string"}},
        "size": {"oneOf": [{"type": "integer", "minimum": 0, "maximum": 9}, {"type": "null"}]},
    },
    "required": ["version", "urgent", "score", "mood", "path", "labels", "size"],
    "additionalProperties": False,
}
GOOD = {"version": 1, "urgent": True, "score": 0.5, "mood": "glad", "path": [{"x": -1}]}
GOOD |= {"labels": {"a": "b"}, "size": None}
ODD = [None, True, 0, 1, 10, 0.5, 1.5, "", "sad", [], [{"x": 1}] * 3, [{}], {}, {"a": 1}, {"a": ""}]


def memo(content=GOOD, key=BUYER):
    tags = [["e", T.offer.id, "", "root"], ["t", "mobee"], ["v", "0"]]
    return Draft(key, T.start + 20, 4400, tags, compact(content))


@pytest.fixture(scope="module")
def extended(tmp_path_factory):
    root = tmp_path_factory.mktemp("memo")
    schemas = shutil.copytree(ROOT / "schemas", root / "schemas")
    shutil.copytree(ROOT / "mobee_proto", root / "mobee_proto")
    folder = schemas / "profiles/mobee-0"
    manifest = json.loads((folder / "manifest.json").read_bytes())
    manifest["anyOf"].append({"$ref": "memo.json"})
    manifest["$defs"]["memo"] = {"const": 4400, "x-author": "buyer"}
    (folder / "manifest.json").write_text(json.dumps(manifest))
    schema = json.loads((folder / "award.json").read_text("utf-8").replace("award", "memo"))
    tags = schema["properties"]["tags"]["allOf"]
    tags[:] = [entry for entry in tags if "offer-root" in str(entry) or "identity" in str(entry)]
    as_json = {"contentMediaType": "application/json", "contentSchema": NOTE}
    schema["properties"]["content"] = {"type": "string", "x-field": "remark", **as_json}
    (folder / "memo.json").write_text(json.dumps(schema))
    done = generator("--schemas", schemas, "--out", root / "generated")
    assert done.returncode == 0, done.stderr
    return {"cwd": root, "env": os.environ | {"PYTHONPATH": str(root / "generated" / "python")}}


def test_json_content_is_judged_as_jsonschema_judges_it(extended):
    contents = [GOOD | {key: odd} for key in [*GOOD, "other"] for odd in ODD]
    contents += [{key: GOOD[key] for key in GOOD if key != left_out} for left_out in GOOD]
    found = rows(
        run("validate", "--format=jsonl", stdin=lines(map(memo, contents)), **extended).stdout
    )
    expected = [Draft202012Validator(NOTE).is_valid(content) for content in contents]
    assert [row["valid"] for row in found] == expected
    assert set(expected) == {True, False}


def test_json_content_is_typed_and_is_written_back(extended):
    code = f"""
import json
from mobee_proto import decode, encode
memo = decode({memo().json()!r})
[point] = memo.remark.path
print(json.dumps([type(point).__name__, point.x, encode(memo)["content"]]))"""
    assert python(code, extended) == ["Point", -1, memo().content]


def test_a_new_kind_of_the_buyers_is_guarded_with_no_code(extended):
    events = lines([*T.healthy(), memo(), memo(key=STRANGER)])
    [job] = json.loads(run("audit", "--format=json", stdin=events, **extended).stdout)["jobs"]
    found = [(finding["rule"], finding["events"]) for finding in job["findings"]]
    assert found == [("job.author", [memo(key=STRANGER).id])]
    timeline = " ".join(run("audit", stdin=events, **extended).stdout.split())
    assert f"memo {memo().id[:8]} by buyer" in timeline
