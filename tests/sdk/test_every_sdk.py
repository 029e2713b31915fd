"""What each SDK must do, whatever its language."""

import json
import re

import pytest

from mobee_proto._conform.vectors import all_profiles, suite
from tests.support import PATIENCE, ROOT, run

from .adapters import ask, shell

pytestmark = pytest.mark.slow

MODEL = json.loads((ROOT / "generated" / "model.json").read_bytes())


def test_it_passes_every_vector_but_the_audits_with_our_rule_ids(sdk):
    [hello] = ask(sdk.adapter(), [("hello", {"protocol": 1})])
    assert hello["rule_ids"] is True
    assert set(hello["profiles"]) == all_profiles()
    done = run("conform", "--format", "json", "--timeout", PATIENCE, "--", sdk.adapter())
    cases = json.loads(done.stdout)["cases"]
    assert [case for case in cases if case["status"] not in ("passed", "skipped")] == []
    skipped = {case["id"] for case in cases if case["status"] == "skipped"}
    assert skipped == {case.id for case in suite() if case.operation == "audit"}


def test_it_is_clean_under_its_linters_and_formatter(sdk):
    for command in sdk.linters:
        shell(command, sdk.folder)


def test_no_kind_namespace_or_domain_is_written_by_hand(sdk):
    words = set()
    for profile in MODEL["profiles"].values():
        words |= {rf"\b{kind}\b" for kind in profile["kinds"].values()}
        # A namespace alone, or at the start of a domain, a schema's name or a file's marker.
        words.add(rf'"{profile["namespace"]}(?:["/.]|-execution|-checks)')
    spelled = re.compile("|".join(words))
    paths = [path for pattern in sdk.sources for path in sdk.folder.glob(pattern)]
    assert paths
    found = {path.name: spelled.findall(path.read_text(encoding="utf-8")) for path in paths}
    assert {name: words for name, words in found.items() if words} == {}
