"""A stock validator, given the published schemas and nothing else, enforces them."""

import json
import shutil
import subprocess
from pathlib import Path

import pytest

from mobee_proto._conform.vectors import suite
from mobee_proto._schema.published import shipped_wire
from tests.support import PATIENCE, ROOT, rows, run

ADAPTER = "conformance/javascript"
# A schema can state these rules, but for the few cases below (see "What a schema cannot say").
STATED = {"tag.missing", "tag.repeated", "tag.value", "tag.unknown", "profile.missing"}
LEFT_TO_CODE = [
    "read/maxplayer-2/award/self-trade-twice",
    "read/maxplayer-2/private-receipt/mint-nostr-checksum",
]

pytestmark = [
    pytest.mark.slow,
    pytest.mark.skipif(
        not (shutil.which("node") and shutil.which("npm")), reason="node or npm is missing"
    ),
]


@pytest.fixture(scope="module")
def adapter(tmp_path_factory):
    """The command of a copy that has nothing of the project but the schemas."""
    folder = tmp_path_factory.mktemp("javascript")
    shutil.copytree(ROOT / "schemas", folder / "schemas")
    shutil.copytree(ROOT / ADAPTER, folder / ADAPTER, ignore=shutil.ignore_patterns("node_modules"))
    install = ["npm", "install", "--ignore-scripts", "--no-audit", "--no-fund"]
    done = subprocess.run(
        install, cwd=folder / ADAPTER, capture_output=True, text=True, timeout=PATIENCE
    )
    assert done.returncode == 0, done.stderr
    return ["node", folder / ADAPTER / "adapter.js"]


def test_no_schema_takes_another_messages_event(adapter):
    done = run("conform", "--format", "json", "--timeout", PATIENCE, "--", *adapter)
    report = json.loads(done.stdout)
    assert (report["failed"], report["errored"]) == (0, 0)
    assert report["passed"] == sum(case.operation == "parse-as" for case in suite())


def forms_to_try(case):
    """The forms of the event's kind, in the profile that the case is about."""
    profile = case.id.split("/")[1]
    if profile not in shipped_wire().profiles or case.expected.get("message") == "award-or-accept":
        return []
    kind = json.loads(case.input["event"])["kind"]
    messages = shipped_wire().profiles[profile].messages.values()
    # An adopted message's schema is in its owner's folder.
    paths = [Path(message.path) for message in messages if message.kind == kind]
    return [{"profile": path.parent.name, "message": path.stem} for path in paths]


def test_it_takes_each_valid_message_and_refuses_each_fault_that_a_schema_can_state(adapter):
    cases = [case for case in suite() if case.id.startswith("read/")]
    cases = [case for case in cases if case.expected.get("message") or case.rule in STATED]
    asked = [(case, form) for case in cases for form in forms_to_try(case)]
    requests = [{"id": 0, "op": "parse-as", "input": case.input | form} for case, form in asked]
    lines = "".join(f"{json.dumps(request)}\n" for request in requests)
    answers = rows(subprocess.check_output(adapter, input=lines, text=True, timeout=PATIENCE))
    pairs = zip(asked, answers, strict=True)
    taken = {case.id for (case, _), answer in pairs if answer["output"]["taken"]}
    valid = {case.id for case, _ in asked if case.expected["valid"]}
    assert len(asked) > len(valid) > 400
    assert sorted(taken ^ valid) == LEFT_TO_CODE
