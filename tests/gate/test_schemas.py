"""`--against` and `--diff`, on edited copies of the schemas in a real git repository."""

import json
import shutil
from itertools import permutations
from pathlib import Path

import pytest

from mobee_proto import validate
from mobee_proto._gate.evolution.compare import compare_profiles
from mobee_proto._gate.findings import CannotGate
from mobee_proto._schema.published import shipped_wire

from .history import SPLIT, core
from .support import (
    accepted_before,
    accepts,
    editing,
    gate,
    git,
    line_of,
    replace,
    slot,
    tags_of,
    write,
)

pytestmark = [pytest.mark.slow, pytest.mark.usefixtures("repository")]
MANIFEST = "profiles/mobee-0/manifest.json"
R = ["readers"]
W = ["writers"]
RW = ["readers", "writers"]


def changes(subject="mobee-0/", rule="wire.breaking"):
    found = gate(against="HEAD")
    return [
        finding
        for finding in found
        if finding["rule"] == rule and finding.get("change", "").startswith(subject)
    ]


def renumber(message, kind):
    with editing(MANIFEST) as manifest:
        manifest["$defs"][message]["const"] = kind


def append(message, entry):
    with tags_of(message) as tags:
        tags.append({"$ref": f"../../{entry}"} if isinstance(entry, str) else entry)


def drop(message, index):
    with tags_of(message) as tags:
        del tags[index]


def swap(message):
    with tags_of(message) as tags:
        tags[0], tags[1] = tags[1], tags[0]


def update(name, **keywords):
    with editing(name) as schema:
        schema.update(keywords)


def sub(name, old, new):
    replace(f"schemas/{name}", old, new)


def add_message(name, kind):
    shutil.copy("schemas/profiles/mobee-0/award.json", f"schemas/profiles/mobee-0/{name}.json")
    sub(f"profiles/mobee-0/{name}.json", "award", name)
    with editing(MANIFEST) as manifest:
        manifest["$defs"][name] = {"const": kind, "x-author": "buyer"}
        manifest["anyOf"].append({"$ref": f"{name}.json"})


def remove_message(name):
    with editing(MANIFEST) as manifest:
        manifest["anyOf"].remove({"$ref": f"{name}.json"})
        for members in manifest["x-subscriptions"].values():
            members[:] = [member for member in members if member != name]


def flatten_group():
    with tags_of("offer") as tags:
        tags[8:9] = [
            {"$ref": f"../../tags/{name}.json#/$defs/optional"} for name in ("repo", "branch")
        ]


def forbid(when, other):
    def has(name):
        return {"contains": {"prefixItems": [{"const": name}], "minItems": 1}}

    return {"if": has(when), "then": {"not": has(other)}}


OFFER = "profiles/mobee-0/offer.json"
RESULT = "profiles/mobee-0/result.json"
AMOUNT = "tags/amount.json"
# The edit, the message, words of the finding, who breaks, and the side that takes the witness.
BREAKS = [
    (lambda: renumber("accept", 3416), "accept", "renumbered, from 3406 to 3416", RW, "old"),
    (lambda: renumber("accept", 3404), "accept", "reusing the kind of the feedback", RW, "old"),
    (lambda: remove_message("accept"), "accept", "removed", RW, "old"),
    (lambda: add_message("review", 3404), "review", "reusing", R, "new"),
    (lambda: append("award", slot("stage", "won")), "award", "stage newly required", W, "old"),
    (
        lambda: sub(OFFER, "seller.json#/$defs/optional", "buyer.json#/$defs/required"),
        *("offer", "p newly required", W, "old"),
    ),
    (lambda: sub(AMOUNT, '"const": "amount"', '"const": "price"'), "offer", "renamed", RW, "old"),
    (lambda: sub(AMOUNT, '"sat"', '"msat"'), "receipt", '"sat" to "msat"', RW, "old"),
    (lambda: drop("offer", 1), "offer", "required tag output removed", RW, "new"),
    (lambda: drop("offer", 4), "offer", "optional tag", W, None),
    (
        lambda: sub(RESULT, "commit.json#/$defs/required", "commit.json#/$defs/optional"),
        "result",
        "no longer required",
        R,
        "new",
    ),
    (lambda: update("values/u32.json", maxLength=5), "heartbeat", "narrowed", W, "old"),
    (lambda: update("values/text.json", pattern="^[a-z]*$"), "offer", "narrowed", W, "old"),
    (lambda: sub("values/object-id.json", "|[0-9a-f]{64}", ""), "result", "narrowed", W, "old"),
    (lambda: update("values/yes-no.json", enum=["n", "y"]), "heartbeat", "true", RW, None),
    (lambda: update("values/branch.json", minLength=0), "result", "widened", R, "new"),
    (lambda: update("tags/offer-any.json", minItems=4), "claim", "least length", W, "old"),
    (lambda: sub("tags/accepts.json", '"fork"', '"patch"'), "offer", "must hold", RW, "old"),
    (lambda: swap("award"), "award", "emitted order", W, None),
    (
        lambda: sub("tags/offer-root.json", '"default": ""', '"default": "x"'),
        "award",
        "emit",
        W,
        None,
    ),
    (flatten_group, "offer", "group", RW, "new"),
    (lambda: append("offer", forbid("p", "repo")), "offer", "rule added", W, "old"),
    (lambda: append("claim", "tags/result.json#/$defs/required"), "claim", "another", RW, "old"),
    (lambda: sub(MANIFEST, '"mobee"', '"market"'), "namespace", '"market"', RW, "old"),
    (lambda: sub(MANIFEST, '"const": "0"', '"const": "2"'), "version", '"2"', RW, "old"),
    (
        lambda: sub(MANIFEST, '"x-author": "seller"', '"x-author": "buyer"'),
        "claim",
        "author",
        RW,
        None,
    ),
    (
        lambda: sub(MANIFEST, "v1/receipt", "v2/receipt"),
        "preimages.receipt",
        "v2/receipt",
        RW,
        None,
    ),
    (
        lambda: sub("preimages/job.json", "|{task}", ":{task}"),
        "preimages.job",
        "preimage",
        RW,
        None,
    ),
    (lambda: sub("files/sentinel.json", "mode:", "kind:"), "files.sentinel", "lines", RW, None),
    (lambda: sub("borrowed.json", "1059", "1060"), "borrowed.gift-wrap", "1060", RW, None),
    (lambda: sub("payloads/payment.json", '"sat"', '"usd"'), "payloads.payment", "unit", RW, None),
    (
        lambda: sub(RESULT, "delivery commit", "see"),
        "result",
        "see",
        RW,
        None,
    ),
    (lambda: update(MANIFEST, **{"x-writable": False}), "profile", "writable", W, None),
    (lambda: shutil.rmtree("schemas/profiles/mobee-0"), "profile", "removed", RW, None),
]


@pytest.mark.spec("EVO-2")
@pytest.mark.parametrize(("edit", "subject", "said", "breaks", "taker"), BREAKS)
def test_a_break(edit, subject, said, breaks, taker):
    edit()
    found = next(
        finding for finding in changes(f"mobee-0/{subject}:") if said in finding["message"]
    )
    assert (found["severity"], found.get("accepted_by")) == ("error", taker)
    assert found["breaks"] == breaks
    if taker:
        event = found["witness"]
        verdicts = [judge(event, "mobee-0/manifest") for judge in (accepted_before, accepts)]
        assert verdicts == [taker == "old", taker == "new"]
        assert not [
            finding for finding in validate(event).findings if finding.rule.startswith("event.")
        ]


def new_profile():
    shutil.copytree("schemas/profiles/maxplayer-1", "schemas/profiles/maxplayer-9")
    sub("profiles/maxplayer-9/manifest.json", '"const": "1"', '"const": "9"')


def new_status():
    with editing("values/feedback-status.json") as status:
        status["enum"].append("paused")


def optional_pair():
    with tags_of("award") as tags:
        tags += [slot("urgent", "y", min_count=0), forbid("urgent", "p")]


@pytest.mark.spec("EVO-1")
@pytest.mark.parametrize(
    "edit",
    [
        lambda: add_message("review", 3408),
        lambda: append("award", "tags/hardware.json#/$defs/optional"),
        lambda: append("award", "groups/git-target.json"),
        lambda: sub("values/feedback-code.json", '"below_rate"', '"below_rate", "too_busy"'),
        lambda: sub(MANIFEST, '"handler"', '"handler", "profile"'),
        new_profile,
        new_status,
        optional_pair,
    ],
)
def test_an_addition(edit):
    edit()
    assert {(finding["rule"], finding["severity"]) for finding in gate(against="HEAD")} == {
        ("wire.additive", "note")
    }


@pytest.mark.spec("EVO-1")
def test_a_new_name_is_additive_only_if_it_was_free():
    new_profile()
    sub("profiles/maxplayer-9/manifest.json", '"const": "maxplayer"', '"const": "bazaar"')
    append("award", slot("urgent", "y", min_count=0))
    append("accept", {"x-lenient": slot("urgent", "y", min_count=0)})
    said = {found["change"].partition(":")[0]: found["message"] for found in gate(against="HEAD")}
    assert "unless somebody already writes such a tag" in said["mobee-0/award"]
    assert "unless somebody already uses its namespace" in said["maxplayer-9/profile"]
    assert said["mobee-0/accept"].endswith("It is additive.")


def test_a_kind_that_no_profile_had_makes_other_peoples_events_invalid():
    add_message("review", 3499)
    [found] = changes()
    assert (found["breaks"], "turn invalid" in found["message"]) == (W, True)


def test_null_for_an_optional_key_only_widens_what_readers_take():
    set_payment_key("note", type="boolean")
    git("commit", "--quiet", "--all", "--message", "Note")
    set_payment_key("note", anyOf=[{"type": "boolean"}, {"type": "null"}])
    assert {finding["rule"] for finding in gate(against="HEAD")} == {"wire.additive"}
    git("commit", "--quiet", "--all", "--message", "Null")
    assert changes() == []
    set_payment_key("note", type="boolean")
    assert len(changes()) == 1


def test_a_file_that_becomes_required_and_optional_again():
    sub(MANIFEST, '"x-optional": true', '"x-optional": false')
    assert [(found["breaks"], found["actual"]) for found in changes()] == [(W, "required")]
    git("commit", "--quiet", "--all", "--message", "Required")
    sub(MANIFEST, '"x-optional": false', '"x-optional": true')
    assert [(found["rule"], found["actual"]) for found in gate(against="HEAD")] == [
        ("wire.additive", "optional")
    ]


def test_equal_schemas_are_equal():
    def rewritten(node, under=""):
        if isinstance(node, list):
            items = [rewritten(item, under) for item in node]
            is_set = under in ("required", "anyOf", "oneOf", "type", "x-earlier-markers")
            return items[::-1] if is_set else items
        if not isinstance(node, dict):
            return node
        node = {key: rewritten(value, key) for key, value in node.items()}
        if "allOf" in node:
            node["allOf"] = [{"allOf": node["allOf"]}]
        elif "$ref" in node:
            node |= {"allOf": [{"$ref": node.pop("$ref")}], "deprecated": True, "$comment": "So."}
        return node

    for path in Path("schemas").rglob("*.json"):
        path.write_text(json.dumps(rewritten(json.loads(path.read_bytes()))))
    update(AMOUNT, **{"x-owner": "The payments team"})
    assert gate(against="HEAD") == []


def test_what_cannot_be_classed_can_be_acknowledged_and_the_rest_is_still_compared():
    update(AMOUNT, uniqueItems=True)
    acknowledge(changes("schemas/")[0]["change"])
    assert [finding["rule"] for finding in gate(against="HEAD")] == ["wire.acknowledged"]
    git("commit", "--quiet", "--all", "--message", "Limit")
    renumber("accept", 3416)
    assert [finding["actual"] for finding in changes("")] == ["3416"]
    update(AMOUNT, uniqueItems=False)
    assert len(changes("schemas/")) == 1


def test_code_that_follows_the_schemas_needs_no_acknowledgement_of_its_own():
    write("ask.js", "ask({ kinds: [3405, 3406] })")
    git("add", ".")
    git("commit", "--quiet", "--message", "Ask")
    replace("ask.js", "3406", "3416")
    assert len(changes("code", "registry.drift")) == 1
    renumber("accept", 3416)
    assert changes("code", "registry.drift") == []


def test_a_new_profile_needs_its_own_version():
    shutil.copytree("schemas/profiles/maxplayer-1", "schemas/profiles/maxplayer-9")
    assert len(changes("maxplayer-9/")) == 1


def test_prose_layout_and_meaningless_order_are_no_change():
    def reworded(node):
        if isinstance(node, list):
            return [reworded(item) for item in node]
        if not isinstance(node, dict):
            return node
        node = {key: reworded(value) for key, value in node.items()}
        for key in {"description", "title", "x-expected", "reason"} & set(node):
            node[key] = "Other words."
        if "x-parties" in node:
            node["x-parties"] = dict.fromkeys(node["x-parties"], "Somebody.")
        if "enum" in node and "x-type" not in node:
            node["enum"].reverse()
        node.get("anyOf", []).reverse()
        node.get("x-subscriptions", {}).get("tagged", []).reverse()
        return node

    for path in Path("schemas").rglob("*.json"):
        schema = reworded(json.loads(path.read_bytes())) | {"$comment": "Noted."}
        path.write_bytes(json.dumps(schema, indent="\t").replace("\n", "\r\n").encode("utf-8-sig"))
    Path("schemas/tags/task.json").rename("schemas/tags/work.json")
    for path in Path("schemas/profiles").glob("*/offer.json"):
        replace(path, "task.json", "work.json")
    assert gate(against="HEAD") == []


@pytest.mark.parametrize(
    ("edit", "path"),
    [
        (lambda: update(AMOUNT, uniqueItems=True), AMOUNT),
        (lambda: update("values/text.json", format="email"), "values/text.json"),
        (lambda: append("offer", {"oneOf": [True]}), OFFER),
        (lambda: append("offer", "tags/nothing.json"), OFFER),
        (lambda: write(f"schemas/{AMOUNT}", "{"), AMOUNT),
        (lambda: write(f"schemas/{AMOUNT}", "[]"), None),
        (lambda: update(AMOUNT, **{"$schema": "http://json-schema.org/draft-07/schema#"}), AMOUNT),
    ],
)
def test_what_cannot_be_classed_is_breaking(edit, path):
    edit()
    [found] = gate(against="HEAD")
    assert (found["rule"], found["severity"]) == ("wire.breaking", "error")
    assert path is None or found["path"] == f"schemas/{path}"


def test_schemas_that_were_not_understood_can_be_left_behind_only_by_acknowledgement():
    update(AMOUNT, uniqueItems=True)
    git("commit", "--quiet", "--all", "--message", "Limit")
    git("checkout", "HEAD^", "--", "schemas")
    [found] = changes("schemas:")
    acknowledge(found["change"])
    assert changes("") == []


def test_the_line_of_a_kind_is_named():
    sub(MANIFEST, "3406", "3416")
    [found] = changes()
    assert (found["path"], found["line"]) == (f"schemas/{MANIFEST}", line_of(found["path"], "3416"))
    assert (found["expected"], found["actual"]) == ("3406", "3416")


def acknowledge(*ids):
    write("mobee-gate.toml", f'[[acknowledge]]\nchange = {json.dumps(ids)}\nreason = "Agreed."')


@pytest.mark.spec("EVO-3")
def test_an_acknowledgement_covers_its_one_change_and_never_goes_stale():
    renumber("accept", 3416)
    acknowledge(changes()[0]["change"])
    [note] = gate(against="HEAD")
    assert (note["rule"], note["severity"]) == ("wire.acknowledged", "note")
    assert "Agreed." in note["message"]

    renumber("accept", 3417)
    assert [finding["actual"] for finding in changes()] == ["3417"]
    renumber("accept", 3416)
    swap("accept")
    assert ["order" in finding["message"] for finding in changes()] == [True]
    git("commit", "--quiet", "--all", "--message", "Move")
    assert gate(against="HEAD") == []


def set_payment_key(key, **schema):
    with editing("payloads/payment.json") as payment:
        payment["properties"][key] = schema


# Users keep these in their configurations, and the first release gave them.
STORED_IDS = {
    "mobee-0/offer:418ecc47": lambda: sub(AMOUNT, '"const": "amount"', '"const": "price"'),
    "mobee-0/preimages.job:dd3021d7": lambda: sub("preimages/job.json", "|{task}", ":{task}"),
    "mobee-0/payloads.payment:8569a9fa": lambda: set_payment_key("memo", type="string"),
    "mobee-0/payloads.payment:15ac8f06": lambda: set_payment_key(
        "notes", type="array", items={"type": "string"}
    ),
}


@pytest.mark.spec("EVO-3")
@pytest.mark.parametrize("id_", STORED_IDS)
def test_a_change_keeps_its_id_from_release_to_release(id_):
    STORED_IDS[id_]()
    assert id_ in [finding.get("change") for finding in gate(against="HEAD")]


def test_registries_are_held_to_the_projects_own_schemas():
    renumber("accept", 3416)
    assert [(finding["rule"], finding["expected"]) for finding in gate(core(SPLIT))] == [
        ("registry.value", "3416")
    ]


def test_a_project_may_be_a_folder_of_its_repository(monkeypatch):
    Path("inner").mkdir()
    git("mv", "schemas", "inner")
    git("commit", "--quiet", "--message", "Move")
    monkeypatch.chdir("inner")
    renumber("accept", 3416)
    assert len(changes()) == 1
    assert [finding["rule"] for finding in gate(against="HEAD^")] == ["wire.additive"]


@pytest.mark.parametrize(
    "ref", ["nowhere", "", "--output=made", "--all", "HEAD; touch made", "^HEAD", "0" * 40]
)
def test_a_ref_is_only_ever_a_ref(ref):
    with pytest.raises(CannotGate, match="git knows no ref"):
        gate(against=ref)
    assert not Path("made").exists()


def test_the_split_is_the_difference_between_two_profiles():
    found = gate(diff=("mobee-0-legacy", "mobee-0"))
    [moved] = [finding for finding in found if "renumbered" in finding["message"]]
    assert (moved["rule"], moved["expected"], moved["actual"]) == ("wire.breaking", "3405", "3406")
    assert accepts(moved["witness"], "mobee-0-legacy/accept")
    assert not accepts(moved["witness"], "mobee-0/accept")
    assert gate(diff=("mobee-0", "mobee-0")) == []


def test_any_two_profiles_differ_and_each_change_has_its_own_id():
    for old, new in permutations(shipped_wire().profiles.values(), 2):
        found = compare_profiles(old, new)
        assert any(change.breaks for change in found)
        assert len({change.id("") for change in found}) == len(found)


def test_sorting_the_keys_of_every_file_is_no_change():
    for path in Path("schemas").rglob("*.json"):
        path.write_text(json.dumps(json.loads(path.read_bytes()), sort_keys=True))
    assert gate(against="HEAD") == []
