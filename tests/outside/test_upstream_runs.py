"""Whole trades between upstream's own buyer and seller, as a relay carried them."""

import json

import pytest

from mobee_proto import Event, audit, decode, decode_payment, encode, unwrap_content, validate
from mobee_proto._wire.giftwrap import unwrap
from mobee_proto._wire.keys import private_key
from tests.support import rows, run

EARLY = ["17e850c-failed", "17e850c-paid", "17e850c-race"]
EXACT = [
    "89a0855-paid",
    *(f"8a1e243-{name}" for name in ("bad-tip", "below-rate", "contribution", "fees", "paid")),
    *(f"0.5.11-{name}" for name in ("capability", "failed", "free-git", "inline", "named-agent")),
]


@pytest.fixture
def runs(outside):
    folder = outside / "upstream-runs"
    expected = json.loads((folder / "expected.json").read_bytes())
    assert sorted(expected) == sorted(EARLY + EXACT)
    for name, each in expected.items():
        each["path"] = folder / f"{name}.jsonl"
        each["events"] = rows(each["path"].read_text(encoding="utf-8"))
    return expected


@pytest.mark.parametrize("name", EARLY + EXACT)
def test_a_run_is_valid_and_ends_in_the_state_that_was_seen(runs, name):
    events = runs[name]["events"]
    assert [validate(event).findings for event in events] == [()] * len(events)
    report = audit(events, now=runs[name]["now"])
    assert [job.state for job in report.jobs] == [runs[name]["state"]]
    assert report.ok
    assert [each.rule for each in report.all_findings() if each.severity != "note"] == []


@pytest.mark.spec("MSG-5")
@pytest.mark.parametrize("name", EXACT)
def test_our_encoders_write_what_upstream_wrote(runs, name):
    assert run("validate", "--strict", runs[name]["path"]).returncode == 0
    written = [(event, message) for event in runs[name]["events"] if (message := decode(event))]
    assert len(written) >= 2
    for event, message in written:
        assert encode(message) == {key: event[key] for key in ("kind", "tags", "content")}


@pytest.mark.spec("PAY-4", "PAY-6")
def test_each_payment_opens_from_its_wrap(runs):
    payments = [(each, payment) for each in runs.values() for payment in each["payments"]]
    assert len(payments) >= 8
    for each, payment in payments:
        [wrap] = [event for event in each["events"] if event["id"] == payment["wrap"]]
        [secret] = [
            key["test_secret"] for key in each["keys"] if ["p", key["pubkey"]] in wrap["tags"]
        ]
        rumor = unwrap(Event(**wrap), private_key(secret))
        [job] = audit(each["events"], now=each["now"], key=secret).jobs
        assert (rumor.content, rumor.pubkey) == (payment["content"], job.buyer)
        paid = decode_payment(rumor.content)
        assert paid.offer_id == job.id
        assert sum(proof.amount for proof in paid.proofs) >= job.amount
        assert unwrap_content(wrap, secret) is None
