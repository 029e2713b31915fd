"""Skims of schemas that are more awkward than the shipped ones."""

import json
import os
import subprocess
import sys

from mobee_proto._schema.published import shipped_source
from mobee_proto._schema.source import Source
from tests.support import PATIENCE
from tools.generator.__main__ import generate
from tools.outputs import write
from tools.trades import Trade

OFFER, AGENT = "profiles/mobee-0/offer.json", "tags/agent.json"
PARAM, TEXT = {"const": "param"}, {"$ref": "../values/name.json"}
# By file name: the elements, the selector, and what else the schema says.
AWKWARD = {
    # Its selector overlaps the agent's, and its field is named like a skim's own variable.
    "note": (
        [PARAM, TEXT | {"x-field": "pair_list"}, {"const": "note"}],
        {
            "prefixItems": [PARAM, True, {"const": "note"}],
            "minItems": 3,
            "not": {"prefixItems": [PARAM, {"const": "skip"}], "minItems": 2},
        },
        {"minItems": 3},
    ),
    # Readers refuse what writers would fill it with.
    "odd": (
        [{"const": "odd"}, TEXT | {"x-field": "odd"}, {"enum": ["a", "b"], "default": "c"}],
        {"prefixItems": [{"const": "odd"}], "minItems": 1},
        {"minItems": 2},
    ),
    # Its selector looks into the tail.
    "pair": (
        [{"const": "pair"}],
        {"prefixItems": [{"const": "pair"}, {"const": "a"}], "minItems": 2},
        {"minItems": 3, "items": TEXT | {"x-field": "pair"}},
    ),
}
CASES = [
    (["param", "x", "note"], True),
    (["param", "agent", "x"], True),
    (["pair", "a", "b"], True),
    (["param", "agent", "note"], False),
    (["param", "skip", "note"], False),
    (["odd", "x", "c"], False),
    (["pair", "a"], False),
    (["pair", "b", "a"], False),
]
READ = """
import json, sys
from mobee_wire._registry import PROFILES
from mobee_wire._runtime import Event, by_name
codec = PROFILES["mobee-0"].codecs[0]
for event in (Event(**each) for each in json.load(sys.stdin)):
    skimmed, faults = codec.skim(event), []
    decoded = codec.decode(event, by_name(event.tags), faults)
    same = skimmed == decoded and not faults
    print("declined" if skimmed is None else "same" if same else "wrong")
"""


def awkward_source():
    files = json.loads(json.dumps(shipped_source().files))
    for name, (elements, selector, more) in reversed(AWKWARD.items()):
        tag = json.loads(json.dumps(files[AGENT]).replace("agent", name))
        tag["$defs"]["selector"] = selector
        files[f"tags/{name}.json"] = tag | {"prefixItems": elements} | more
        slot = {"$ref": f"../../tags/{name}.json#/$defs/optional"}
        files[OFFER]["properties"]["tags"]["allOf"].insert(5, slot)
    return Source({path: json.dumps(schema) for path, schema in files.items()})


def test_a_skim_takes_a_tag_only_where_the_decoder_reads_it_alike(tmp_path):
    write(tmp_path, generate(awkward_source()))
    offer = Trade().offer
    events = [offer.but(tags=[*offer.tags[:4], tag, *offer.tags[4:]]).signed() for tag, _ in CASES]
    done = subprocess.run(
        [sys.executable, "-c", READ],
        input=json.dumps(events),
        env=os.environ | {"PYTHONPATH": str(tmp_path / "python")},
        capture_output=True,
        text=True,
        timeout=PATIENCE,
    )
    expected = ["same" if taken else "declined" for _, taken in CASES]
    assert (done.stdout.split(), done.stderr) == (expected, "")
