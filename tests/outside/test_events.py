"""Events that other people signed."""

import json
from collections import Counter

import pytest
from pynostr.key import PrivateKey

from mobee_proto import (
    HarnessModel,
    Receipt,
    Result,
    contribution_preimage,
    decode,
    encode,
    job_hash,
    receipt_preimage,
    sign,
    verify_cosignature,
)
from tests.support import rows, run
from tools.drafts import digest

STEPS = ["offer", "claim", "award", "result", "accept"]


def load(path):
    text = path.read_text(encoding="utf-8")
    return rows(text) if path.suffix == ".jsonl" else json.loads(text)


def check(path, *options):
    done = run("validate", "--format", "jsonl", *options, path)
    return done.returncode, rows(done.stdout)


@pytest.mark.parametrize("options", [[], ["--strict"]])
def test_live_traffic_is_valid(outside, options):
    code, found = check(outside / "mobee/live-2026-07.jsonl", *options)
    assert (code, len(found), {row["valid"] for row in found}) == (0, 113, {True})
    counts = {"offer": 18, "claim": 25, "accept": 12, "feedback": 29, "result": 10, "receipt": 6}
    assert Counter((row["profile"], row["message"]) for row in found) == {
        (None, None): 13,
        **{("mobee-dvm", name): count for name, count in counts.items()},
    }
    warned = [(row["id"][:8], each["rule"]) for row in found for each in row["findings"]]
    assert warned == [("1858f3db", "offer.deadline")]


@pytest.mark.spec("SIG-1", "SIG-3", "SIG-5")
def test_live_hashes_and_preimages_are_reproduced(outside):
    messages = {e["id"]: decode(e) for e in load(outside / "mobee/live-2026-07.jsonl")}
    seen = Counter()
    for measured in load(outside / "mobee/live-2026-07.expected.json"):
        message = messages[measured["id"]]
        if not isinstance(message, Result | Receipt):
            continue
        offer, paid = messages[message.offer_id], isinstance(message, Receipt)
        seller = message.seller if paid else message.author
        terms = {"offer_id": offer.id, "seller": seller, "profile": "mobee-dvm"}
        assert message.job_hash == job_hash(offer.id, offer.task, offer.amount)
        preimage = receipt_preimage(
            job_hash=message.job_hash,
            amount=offer.amount,
            mint=offer.mint,
            buyer=offer.author,
            delivery_hash=message.delivery_hash if paid else message.commit,
            **terms,
        )
        assert preimage.decode() == measured["receipt_preimage"]
        assert verify_cosignature(preimage, message.seller_sig, seller)
        seen["receipt"] += 1
        if target := getattr(message, "contribution", None):
            terms |= {name: getattr(target, name) for name in ("owner", "clone_url", "base_oid")}
            terms |= {name: getattr(message, name) for name in ("repo", "branch", "commit")}
            assert contribution_preimage(**terms).decode() == measured["contribution_preimage"]
            seen["contribution"] += 1
    assert seen == {"receipt": 16, "contribution": 5}


@pytest.mark.spec("ENV-4")
def test_events_edited_after_signing_fail_their_id(outside):
    code, found = check(outside / "mobee/edited-after-signing.jsonl")
    measured = load(outside / "mobee/edited-after-signing.expected.json")
    assert (code, len(found), {row["valid"] for row in found}) == (1, 103, {False})
    for row, expected in zip(found, measured, strict=True):
        [finding] = [each for each in row["findings"] if each["rule"].startswith("event.")]
        assert (finding["rule"], finding["expected"]) == ("event.id", expected["recomputed_id"])


@pytest.mark.spec("ENV-3")
def test_awkward_events_are_valid(outside):
    code, found = check(outside / "nostr/awkward-events.jsonl")
    assert (code, len(found)) == (0, 111)
    assert {(row["valid"], row["message"]) for row in found} == {(True, None)}


def test_upstreams_fixtures_are_read_as_they_are(outside):
    folder = outside / "maxplayer"
    code, found = check(folder / "heartbeat-30340.json", folder / "free-inline-trade.json")
    assert (code, {row["profile"] for row in found}) == (0, {"maxplayer-1"})
    assert [row["message"] for row in found] == [*sorted(STEPS), "heartbeat"]


@pytest.mark.parametrize("step", STEPS)
def test_signing_the_free_trade_again_reproduces_its_ids(outside, step):
    event = load(outside / "maxplayer/free-inline-trade.json")[step]
    key = PrivateKey(bytes([2 if step in ("claim", "result") else 1]) * 32)
    again = sign(decode(event, strict=True), key)
    assert again | {"sig": ""} == event | {"sig": ""}
    assert decode(again).id == event["id"]


def test_the_free_trades_preimage(outside):
    trade = load(outside / "maxplayer/free-inline-trade.json")
    offer, result = decode(trade["offer"]), decode(trade["result"])
    preimage = receipt_preimage(
        job_hash=job_hash(offer.id, offer.task, offer.amount),
        offer_id=offer.id,
        amount=offer.amount,
        buyer=offer.author,
        seller=result.author,
        delivery_hash=digest(result.answer),
        delivery_kind=result.delivery,
        profile=result.profile,
    )
    assert preimage.decode() == trade["preimage"]
    assert verify_cosignature(preimage, result.seller_sig, result.author)


def test_the_heartbeat_is_written_back_as_it_was(outside):
    event = load(outside / "maxplayer/heartbeat-30340.json")
    heartbeat = decode(event, strict=True)
    assert (heartbeat.rate, heartbeat.accepting) == (7, True)
    assert heartbeat.harness_models[1] == HarnessModel(family="codex", model="gpt-5.6-sol[low]")
    assert encode(heartbeat)["tags"] == event["tags"]
