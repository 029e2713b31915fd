"""The writer level."""

import pytest

from mobee_proto import validate
from tests.support import found, rules
from tests.wire.samples import SAMPLES, before, label
from tools.drafts import SELLER, STRANGER
from tools.trades import EXECUTION, MINT, Trade, creq_of

TRADE = Trade()
RENAMED = Trade("maxplayer-1")


@pytest.mark.spec("MSG-5")
@pytest.mark.parametrize(("profile", "name", "draft"), SAMPLES, ids=label)
def test_only_the_emitted_order_is_strictly_valid(profile, name, draft):
    assert found(draft, profile=profile, strict=True) == []
    for index in range(len(draft.tags) - 1):
        tags = list(draft.tags)
        tags[index], tags[index + 1] = tags[index + 1], tags[index]
        repeated = tags[index][0] == tags[index + 1][0] == "harness_model"
        expected = [] if repeated else [("canonical.form", f"/tags/{index}")]
        assert found(draft.but(tags=tags), profile=profile, strict=True) == expected


@pytest.mark.spec("MSG-5", "PAY-2", "VAL-4")
@pytest.mark.parametrize(
    ("draft", "pointer"),
    [
        (TRADE.offer.plus(["client", "x"]), "/tags/6"),
        (TRADE.offer.plus(["t", "self-trade"]), "/tags/6"),
        (TRADE.offer.plus(["t", "mobee"]), "/tags/6"),
        (TRADE.offer.put(["amount", "21", "sat", ""]), "/tags/2"),
        (TRADE.offer.put(["i", " \n"]), "/tags/0/1"),
        (before(TRADE.offer, "t", ["param", "agent", "Claude"]), "/tags/4/2"),
        (before(TRADE.offer, "t", ["param", "agent", "any"]), "/tags/4/2"),
        (TRADE.offer.but(content="hello"), "/content"),
        (TRADE.award.put(["e", TRADE.offer.id, "wss://relay.example", "root"]), "/tags/1"),
        (TRADE.award.but(key=SELLER), "/tags/3"),
        (TRADE.claim.put(["e", TRADE.offer.id]), "/tags/1"),
        (TRADE.claim.put(["creq", creq_of(TRADE.request(m=[f"{MINT}/"]))]), "/tags/4/1"),
        (TRADE.claim.put(["creq", creq_of(dict(sorted(TRADE.request().items())))]), "/tags/4/1"),
        (TRADE.claim.put(["creq", TRADE.creq.rstrip("=")]), "/tags/4/1"),
        (TRADE.result.but(content=""), "/content"),
        (Trade(commit="2" * 64).result, "/tags/4/1"),
        (Trade(contribution=True).result.put(["accepts", "fork", "patch"]), "/tags/23"),
        (TRADE.receipt.put(["mint", "HTTPS://Mint.example"]), "/tags/6/1"),
        (TRADE.feedback.without("reason_code"), "/tags"),
        (TRADE.feedback.put(["status", "progress"]), "/tags/0/1"),
        (TRADE.heartbeat.plus(["v", "0"]), "/tags/6"),
        (RENAMED.reject.but(content="x" * 65), "/content"),
        (RENAMED.reject.but(content="a\u200bb"), "/content"),
    ],
    ids=label,
)
def test_what_a_reader_takes_and_a_writer_never_emits(draft, pointer):
    assert found(draft) == []
    assert found(draft, strict=True) == [("canonical.form", pointer)]


@pytest.mark.spec("MSG-5")
@pytest.mark.parametrize(
    "draft",
    [
        RENAMED.old_heartbeat,
        before(RENAMED.claim, "t", ["mobee_agent", "claude"]),
        before(TRADE.receipt, "t", *EXECUTION),
    ],
    ids=label,
)
def test_earlier_forms_are_not_emitted(draft):
    assert found(draft) == []
    assert set(rules(draft, strict=True)) == {"canonical.form"}


@pytest.mark.spec("MSG-5")
def test_unknown_and_repeated_keys_are_errors():
    text = TRADE.offer.json()
    extra = [("canonical.form", "/a~1b")]
    assert found(text[:-1] + ',"a/b":{"kind":1}}', strict=True) == extra
    assert found(TRADE.offer.signed() | {"a/b": 1}, strict=True) == extra
    assert found(text[:-1] + ',"\\u006bind":3401}', strict=True) == [("canonical.form", "/kind")]


@pytest.mark.spec("PAY-2")
def test_a_request_that_leads_to_someone_else_is_a_warning():
    draft = TRADE.claim.put(["creq", Trade(seller=STRANGER).creq])
    assert rules(draft) == []
    assert rules(draft, strict=True) == ["creq.transport"]
    assert validate(draft.signed(), strict=True).valid


def test_a_reader_level_fault_is_not_reported_twice():
    assert rules(TRADE.offer.put(["amount", "021", "sat"]), strict=True) == ["tag.value"]
    assert rules(TRADE.claim.put(["creq", "creqA!"]), strict=True) == ["creq.format"]
