import json
import os
import shutil
import subprocess
import sys

import pytest

from mobee_proto._schema.published import shipped_source
from mobee_proto._schema.source import SchemaError, Source
from mobee_proto._schema.values import python_pattern
from tests.support import PATIENCE, ROOT, lines, rows, run
from tools import examples, reference
from tools.drafts import SELLER
from tools.generator.__main__ import generate
from tools.generator.resolve import resolve
from tools.outputs import stale, write
from tools.trades import Trade

pytestmark = pytest.mark.slow

OFFER = "profiles/mobee-0/offer.json"
MANIFEST = "profiles/mobee-0/manifest.json"
AMOUNT = "tags/amount.json"


def generator(*arguments, **environment):
    return subprocess.run(
        [sys.executable, "-m", "tools.generator", *map(str, arguments)],
        cwd=ROOT,
        env=os.environ | environment,
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )


@pytest.mark.parametrize("seed", ["1", "2"])
def test_the_generated_code_is_fresh_whatever_the_hash_seed(seed):
    done = generator("--check", PYTHONHASHSEED=seed)
    assert (done.returncode, done.stderr) == (0, "")


def test_the_examples_and_the_reference_pages_are_fresh():
    assert stale(examples.FOLDER, examples.examples()) == [], "run `make generate`"
    assert stale(reference.FOLDER, reference.pages()) == [], "run `make generate`"
    assert stale(reference.SPEC, reference.spec_pages()) == [], "run `make generate`"


def test_an_edited_a_missing_and_a_leftover_file_are_all_stale(tmp_path):
    files = generate(shipped_source())
    write(tmp_path, files)
    package = tmp_path / "python" / "mobee_wire"
    (package / "_tags.py").rename(package / "_old.py")
    (package / "_values.py").write_text("")
    done = generator("--check", "--out", tmp_path)
    assert done.returncode == 1
    names = [f"python/mobee_wire/{name}.py" for name in ("_old", "_tags", "_values")]
    assert done.stderr.splitlines() == [
        f"stale: {tmp_path / name}: run `make generate`" for name in names
    ]
    write(tmp_path, files)
    assert stale(tmp_path, files) == []


def changed(path, pointer, members):
    """The shipped schemas, with these members set in the object at one place of one file."""
    texts = {name: json.dumps(schema) for name, schema in shipped_source().files.items()}
    schema = json.loads(texts[path])
    place = schema
    for step in pointer.split("/")[1:]:
        place = place[int(step) if isinstance(place, list) else step]
    place.update(members)
    return Source(texts | {path: json.dumps(schema)})


@pytest.mark.parametrize(
    ("path", "pointer", "members", "complaint"),
    [
        (AMOUNT, "", {"minLength": 3}, "#/minLength: the keyword 'minLength' is not understood"),
        (AMOUNT, "", {"x-feild": "a"}, "'x-feild' is not understood"),
        (AMOUNT, "", {"minItems": "3"}, "#/minItems: '3' is not of type 'integer'"),
        (AMOUNT, "", {"minItems": 1}, "minItems must reach"),
        (AMOUNT, "", {"$id": "https://other.example/a.json"}, "its $id must end in"),
        (AMOUNT, "/prefixItems/1", {"format": "int"}, "'format' is not understood"),
        (AMOUNT, "/prefixItems/1", {"$ref": "../values/none.json"}, "leads nowhere"),
        (AMOUNT, "/prefixItems/1", {"$ref": "#/prefixItems/1"}, "goes round in a circle"),
        (AMOUNT, "/prefixItems/1", {"x-field": "class"}, "cannot name a field"),
        (AMOUNT, "/prefixItems/1", {"pattern": "^\\d+$"}, "differs between regex engines"),
        (AMOUNT, "/prefixItems/1", {"pattern": "^[0-9\\s]$"}, "differs between regex engines"),
        (AMOUNT, "/prefixItems/1", {"pattern": "^1.$"}, "differs between regex engines"),
        (AMOUNT, "/prefixItems/1", {"pattern": "(?=1)"}, "differs between regex engines"),
        (AMOUNT, "", {"x-identifies": "market"}, '#/x-identifies: expected "namespace"'),
        (AMOUNT, "/$defs/required", {"maxContains": 3}, "this count is not understood"),
        (AMOUNT, "/$defs/required/items", {"else": False}, "'else' is not understood"),
        ("groups/git-target.json", "/then", {"maxItems": 9}, "'maxItems' is not understood"),
        ("rules/free-offer.json", "/then", {"oneOf": [True]}, "'oneOf' is not understood"),
        ("payloads/proof.json", "", {"propertyNames": False}, "is not understood"),
        ("event.json", "/properties/content", {"maxLength": 9}, "'maxLength' is not understood"),
        (OFFER, "/properties/tags", {"uniqueItems": True}, "'uniqueItems' is not understood"),
        (OFFER, "/properties", {"created_at": {"minimum": 1}}, "only kind, tags and content"),
        (MANIFEST, "/x-subscriptions", {"tagged": ["awrd"]}, "'awrd' is not a message"),
    ],
)
def test_it_stops_at_what_it_does_not_understand_and_names_the_file(
    path, pointer, members, complaint
):
    with pytest.raises(SchemaError) as caught:
        generate(changed(path, pointer, members))
    assert str(caught.value).startswith(path)
    assert complaint in str(caught.value)


def test_only_a_dollar_that_anchors_is_rewritten_for_python():
    assert python_pattern(r"^\$[$\]$]\\$") == r"^\$[$\]$]\\\Z"


def test_no_pattern_has_an_escape_that_go_lacks_and_an_earlier_one_means_the_same():
    files = shipped_source().files
    assert [path for path, schema in files.items() if r"\\u" in json.dumps(schema)] == []
    earlier = changed("values/branch.json", "/not", {"pattern": r"^-|[\u0000-\u001f\u007f]"})
    assert resolve(earlier) == resolve(shipped_source())


def test_it_stops_where_a_reader_could_not_choose():
    with pytest.raises(SchemaError, match="no constant in a required tag tells them apart"):
        generate(changed(MANIFEST, "/$defs/offer", {"const": 3405}))
    with pytest.raises(SchemaError, match="exactly one manifest has x-default"):
        generate(changed(MANIFEST, "", {"x-default": False}))


def edit(path, *pairs, to=None):
    text = path.read_text(encoding="utf-8")
    for old, new in pairs:
        text = text.replace(old, new)
    (to or path).write_text(text, encoding="utf-8")


@pytest.fixture(scope="module")
def extended(tmp_path_factory):
    """The environment of a copy that has one more tag and one more profile, by schema edits."""
    root = tmp_path_factory.mktemp("extended")
    schemas = shutil.copytree(ROOT / "schemas", root / "schemas")
    shutil.copytree(ROOT / "mobee_proto", root / "mobee_proto")
    names = [("agent.json", "priority.json"), ("values/priority", "values/u32")]
    edit(
        schemas / "tags/agent.json",
        *names,
        ("agent", "priority"),
        to=schemas / "tags/priority.json",
    )
    slot = '{"$ref": "../../tags/agent.json#/$defs/optional"},'
    edit(schemas / OFFER, (slot, slot + slot.replace("agent", "priority")))
    bazaar = shutil.copytree(schemas / "profiles/mobee-0", schemas / "profiles/bazaar-0")
    for path in bazaar.iterdir():
        renamed = [("mobee-0", "bazaar-0"), ('"mobee"', '"bazaar"'), ("mobee/v1", "bazaar/v1")]
        edit(path, *renamed, ('"x-default": true,', ""), ("3405", "4405"))
    done = generator("--schemas", schemas, "--out", root / "generated")
    assert done.returncode == 0, done.stderr
    return {"cwd": root, "env": os.environ | {"PYTHONPATH": str(root / "generated" / "python")}}


def python(code, extended):
    done = subprocess.run(
        [sys.executable, "-c", code], capture_output=True, text=True, timeout=PATIENCE, **extended
    )
    assert done.returncode == 0, done.stderr
    return json.loads(done.stdout)


def test_a_new_tag_needs_only_a_schema_edit(extended):
    code = f"""
import json
from mobee_proto import Offer, decode, sign
event = sign(Offer(task="x", amount=1, deadline=2, priority=7), "{SELLER.secret}")
print(json.dumps([event["tags"][4], decode(event).priority]))"""
    assert python(code, extended) == [["param", "priority", "7"], 7]
    wrong = Trade().offer.plus(["param", "priority", "high"]).json()
    assert run("validate", stdin=wrong).returncode == 0
    assert "tag.value at /tags/6/2" in run("validate", stdin=wrong, **extended).stdout
    assert "<priority>" in run("explain", "offer", **extended).stdout


def test_a_new_profile_needs_only_a_schema_edit(extended):
    trade = Trade()
    drafts = [trade.award.but(kind=4405), trade.award, trade.receipt]
    text = lines(draft.put(["t", "bazaar"]) for draft in drafts)
    found = rows(run("validate", "--format", "jsonl", stdin=text, **extended).stdout)
    assert [(row["profile"], row["message"], row["valid"]) for row in found] == [
        ("bazaar-0", "award", True),
        (None, None, False),
        ("bazaar-0", "receipt", False),  # Its co-signatures are under another domain.
    ]
    code = f"""
import json
from mobee_proto import decode, encode
print(json.dumps(encode(decode({trade.award.json()!r}), profile="bazaar-0")))"""
    assert python(code, extended) == {
        key: drafts[0].put(["t", "bazaar"]).signed()[key] for key in ("kind", "tags", "content")
    }
    assert '"const": 4405' in run("schema", "bazaar-0", "award", **extended).stdout


def test_a_count_across_a_ref_is_refused_as_a_validator_would_ignore_it():
    with pytest.raises(SchemaError, match="no effect without contains"):
        generate(changed(OFFER, "/properties/tags/allOf/0", {"minContains": 0}))
