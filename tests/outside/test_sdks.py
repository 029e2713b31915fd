"""Each SDK reads the trades between upstream's own buyer and seller."""

import json

import pytest

from tests.sdk.adapters import ask, require
from tests.sdk.differential import Comparison
from tools.sdks import SDKS

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("sdk", SDKS, ids=lambda sdk: sdk.name)
def test_it_reads_every_event_and_payment_and_writes_them_as_python_does(sdk, outside):
    adapter = require(sdk).adapter()
    folder = outside / "upstream-runs"
    runs = json.loads((folder / "expected.json").read_bytes())
    events = [
        line for name in runs for line in (folder / f"{name}.jsonl").read_bytes().splitlines()
    ]
    payloads = [payment["content"] for run in runs.values() for payment in run["payments"]]
    assert len(events) > 100
    assert len(payloads) >= 8
    reads = [("read", {"event": event.decode()}) for event in events]
    reads += [("payment-read", {"payload": payload}) for payload in payloads]
    assert [output for output in ask(adapter, reads) if not output["valid"]] == []
    strict_reads = [("read-strict", {"event": event.decode()}) for event in events]
    comparison = Comparison({sdk.name: adapter}).run(reads + strict_reads)
    assert comparison.differences == []
    assert comparison.counts["write"] > 100
