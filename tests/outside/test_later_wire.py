"""Upstream's fixtures of the later wire, and version 2 as a second reader of its facts wrote it."""

import json
from hashlib import sha256

import pytest

from mobee_proto import (
    audit,
    decode,
    encode,
    job_hash,
    pack_content,
    receipt_preimage,
    unpack_content,
    validate,
    verify_cosignature,
)
from tests.support import rows, rules
from tools.drafts import Key

JOBS = {
    "private-targeted-git": ("maxplayer-2", "settled", 100),
    "private-open-free-inline": ("maxplayer-2", "accepted", 0),
    "public-inline": ("maxplayer-2", "settled", 100),
    "v1-new-seller": ("maxplayer-1", "settled", 100),
}


def events_of(outside, name):
    return rows((outside / f"{name}.jsonl").read_text(encoding="utf-8"))


def as_written(event):
    return {key: event[key] for key in ("kind", "tags", "content")}


@pytest.mark.spec("CRD-1", "SWM-1")
def test_only_the_membership_that_is_wrong_on_purpose_is_refused(outside):
    events = events_of(outside, "maxplayer/later/upstream-events")
    assert len(events) == 40
    [refused] = [event for event in events if rules(event)]
    assert (["minutes", "999"] in refused["tags"], rules(refused)) == (True, ["tag.value"])
    for event in events:
        # A test of upstream's web app wrote the follow-up, in another order than its emitter's.
        if event["kind"] == 3412:
            assert set(rules(event, strict=True)) == {"canonical.form"}
        elif event is not refused:
            assert encode(decode(event, strict=True)) == as_written(event)


@pytest.mark.parametrize("name", [*JOBS, "heartbeats"])
def test_constructed_events_are_in_the_form_that_we_write(outside, name):
    events = events_of(outside, f"constructed/{name}")
    assert [validate(event, strict=True).findings for event in events] == [()] * len(events)
    written = [(event, message) for event in events if (message := decode(event))]
    assert len(written) >= 2
    for event, message in written:
        assert encode(message) == as_written(event)


@pytest.mark.parametrize("key", [None, 1, 2, 3])
@pytest.mark.parametrize("name", JOBS)
def test_a_constructed_job_is_clean_with_any_recipients_key_or_none(outside, name, key):
    report = audit(events_of(outside, f"constructed/{name}"), key=key and Key(key).secret)
    [job] = report.jobs
    assert (job.profile, job.state, report.totals.settled_sats) == JOBS[name]
    assert list(report.all_findings()) == []
    assert (job.task is not None) == (key is not None or name != "private-targeted-git")


@pytest.fixture
def vectors(outside):
    return json.loads((outside / "maxplayer/v2-private-content-vectors.json").read_bytes())


@pytest.mark.spec("CON-1", "CON-3")
def test_upstreams_envelope_and_commitment_are_reproduced(vectors):
    envelope = unpack_content(vectors["envelope"])
    assert envelope.commitment == vectors["commitment"]
    assert envelope.body.text == json.loads(vectors["body"])["text"]
    assert pack_content(envelope.body, nonce="44" * 32).text == vectors["envelope"]


@pytest.mark.spec("SIG-1", "SIG-3")
def test_upstreams_version_2_digests_are_reproduced(vectors):
    assert job_hash(vectors["offer_id"], profile="maxplayer-2") == vectors["job_hash"]
    assert len(vectors["receipts"]) == 4
    for case in vectors["receipts"]:
        preimage = receipt_preimage(
            profile="maxplayer-2",
            job_hash=vectors["job_hash"],
            offer_id=vectors["offer_id"],
            amount=100,
            buyer="11" * 32,
            seller="22" * 32,
            delivery_hash=case["integrity"],
            delivery_kind=case["kind"],
            creq_hash="77" * 32 if case["paid"] else None,
        )
        assert (preimage.decode(), sha256(preimage).hexdigest()) == (
            case["preimage"],
            case["digest"],
        )
        assert verify_cosignature(preimage, case["signature"], case["signer"])
