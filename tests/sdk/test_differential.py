"""A few thousand mutated inputs. `python -m tests.sdk.differential` runs any number."""

import base64
import json
import sys

import pytest

from tools.later import example
from tools.trades import Trade

from .differential import Comparison, compare

pytestmark = pytest.mark.slow


def test_it_answers_as_the_python_package_does(sdk):
    comparison = compare({sdk.name: sdk.adapter()}, seed=1, size=4000)
    assert comparison.differences[:3] == []
    # The mutations must reach each stage, or agreement would say little.
    stages = ["event.json", "tag.value", "content.shape", "creq.format", "write", "signed"]
    assert [stage for stage in stages if comparison.counts[stage] < 10] == []


def with_probabilities(text):
    """A review with a second result, whose probabilities are free."""
    review = example("maxplayer-1", "review")
    result = f'{{"classifier":"c","version":"1","label":"1","probabilities":{text}}}'
    return review.but(content=review.content.replace('}],"error', f'}},{result}],"error')).json()


def with_request(data):
    return Trade().claim.put(["creq", f"creqA{base64.urlsafe_b64encode(data).decode()}"]).json()


def test_inputs_that_no_mutation_reaches_get_one_answer(sdk):
    offer = Trade().offer
    valid = [
        with_probabilities('{"2":0.5,"1":0.5,"__proto__":0.0}'),
        with_probabilities('{"a":1e-7,"b":0.00001,"c":1e16,"d":-0.0,"e":1.5e300}'),
    ]
    invalid = [
        with_probabilities('{"a":1}'),  # A double is written with its point.
        with_probabilities(f'{{"a":{"9" * 400}}}'),
        with_probabilities("[" * 400_000),
        with_request(b"\x81" * 500_000),
        with_request(b"\x9b" + b"\xff" * 8),  # An array that states 2^64 - 1 items.
        offer.json().replace(f'"kind":{offer.kind}', '"kind":-0'),
        offer.json().replace("{", f'{{"x":[1e999,{"9" * 400}],', 1),
        offer.but(content="\n" * 500_000).json(),
        offer.plus(*[["i", ""]] * 100_000).json(),
    ]
    comparison = Comparison({sdk.name: sdk.adapter()})
    outputs = comparison.ask_all([("read-strict", {"event": event}) for event in valid + invalid])
    assert [output["valid"] for output in outputs] == [True] * len(valid) + [False] * len(invalid)
    assert [str(list(case.values())[2:]) for case in comparison.differences] == []


def test_a_finding_in_another_place_is_a_difference(tmp_path):
    output = {"valid": False, "findings": [{"rule": "tag.missing", "pointer": "/tags/0"}]}
    adapter = tmp_path / "adapter"
    adapter.write_text(f"#!{sys.executable}\nprint({json.dumps({'output': output})!r})\n")
    adapter.chmod(0o700)
    comparison = Comparison({"wrong": adapter})
    comparison.ask_all([("read", {"event": Trade().offer.without("amount").json()})])
    [difference] = comparison.differences
    assert difference["python"]["findings"] == ["tag.missing /tags"]
