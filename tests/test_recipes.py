"""The recipes of docs/architecture.md, followed in a copy of the project."""

import json
import os
import shutil
import subprocess
import sys

import pytest

from tests.relays import ScriptedRelay
from tests.support import PATIENCE, ROOT, lines, run
from tools.drafts import BUYER, STRANGER
from tools.trades import Trade

pytestmark = pytest.mark.slow

TRADE = Trade()
RATING, MOVED_AWARD = 4410, 4405


def add_a_profile(profiles):
    """bazaar-0 is mobee-0 under another name, with the award on another kind."""
    changes = {
        "mobee-0": "bazaar-0",
        '"mobee"': '"bazaar"',
        "mobee/v1": "bazaar/v1",
        '"x-default": true,': "",
        "3405": str(MOVED_AWARD),
    }
    for path in shutil.copytree(profiles / "mobee-0", profiles / "bazaar-0").iterdir():
        text = path.read_text()
        for old, new in changes.items():
            text = text.replace(old, new)
        path.write_text(text)


def add_a_kind(profile):
    """A rating is the buyer's, and has the tags of an award."""
    manifest = json.loads((profile / "manifest.json").read_text())
    manifest["anyOf"].append({"$ref": "rating.json"})
    manifest["$defs"]["rating"] = {"const": RATING, "x-author": "buyer"}
    manifest["x-subscriptions"]["tagged"].append("rating")
    (profile / "manifest.json").write_text(json.dumps(manifest))
    award = (profile / "award.json").read_text()
    (profile / "rating.json").write_text(award.replace("award", "rating"))


@pytest.fixture(scope="module")
def copy(tmp_path_factory):
    """The arguments that make `run` use the copy."""
    root = tmp_path_factory.mktemp("recipes")
    for folder in ("schemas", "mobee_proto"):
        shutil.copytree(ROOT / folder, root / folder)
    add_a_profile(root / "schemas/profiles")
    add_a_kind(root / "schemas/profiles/mobee-0")
    options = ["--schemas", root / "schemas", "--out", root / "generated"]
    generate = [sys.executable, "-m", "tools.generator", *options]
    subprocess.run(generate, cwd=ROOT, check=True, timeout=PATIENCE)
    return {"cwd": root, "env": os.environ | {"PYTHONPATH": str(root / "generated/python")}}


@pytest.mark.parametrize(("author", "rules"), [(BUYER, []), (STRANGER, ["job.author"])])
def test_a_new_kind_of_the_buyers_is_guarded_with_no_code(copy, author, rules):
    rating = TRADE.but(buyer=author).award.but(kind=RATING)
    rating = rating.put(["e", TRADE.offer.id, "", "root"])
    events = lines([*TRADE.healthy(), rating])
    options = ["audit", "--now", TRADE.start]
    report = json.loads(run(*options, "--format=json", stdin=events, **copy).stdout)
    [job] = report["jobs"]
    assert [finding["rule"] for finding in job["findings"]] == rules
    assert job["awards"] == [TRADE.award.id]
    assert " rating " in run(*options, "--all", stdin=events, **copy).stdout


@pytest.mark.spec("BUY-3")
def test_the_buyer_asks_for_the_award_kind_of_the_jobs_own_profile(copy, tmp_path):
    with ScriptedRelay() as relay:
        options = ["--home", tmp_path, "--relay", relay.url]
        post = ["buyer", "post", "Say hello.", "--amount=1", "--profile=bazaar-0"]
        job_id = run(*post, *options, **copy).stdout.strip()
        run("buyer", "award", job_id, *options, **copy)
    filters = [frame[2] for frame in relay.frames if frame[0] == "REQ"]
    asked_for = [wanted["kinds"] for wanted in filters if "#e" in wanted]
    assert asked_for[0] == [MOVED_AWARD]
