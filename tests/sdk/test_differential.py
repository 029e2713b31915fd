"""A few thousand mutated inputs. `python -m tests.sdk.differential` runs any number."""

import json
import sys

import pytest

from tools.trades import Trade

from .differential import Comparison, compare

pytestmark = pytest.mark.slow


def test_it_answers_as_the_python_package_does(sdk):
    comparison = compare({sdk.name: sdk.adapter()}, seed=1)
    assert comparison.differences[:3] == []
    # The mutations must reach each stage, or agreement would say little.
    stages = ["event.json", "tag.value", "content.shape", "creq.format", "write", "signed"]
    assert [stage for stage in stages if comparison.counts[stage] < 10] == []


def test_a_finding_in_another_place_is_a_difference(tmp_path):
    output = {"valid": False, "findings": [{"rule": "tag.missing", "pointer": "/tags/0"}]}
    adapter = tmp_path / "adapter"
    adapter.write_text(f"#!{sys.executable}\nprint({json.dumps({'output': output})!r})\n")
    adapter.chmod(0o700)
    comparison = Comparison({"wrong": adapter})
    comparison.ask_all([("read", {"event": Trade().offer.without("amount").json()})])
    [difference] = comparison.differences
    assert difference["python"]["findings"] == ["tag.missing /tags"]
