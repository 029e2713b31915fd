"""Each rule of the deployed relay, as a client meets it."""

import re
import time

import pytest
from websockets.exceptions import ConnectionClosedError

from mobee_proto._localnet.deployed import rules
from tools.drafts import BUYER, SELLER, STRANGER, Key

from .conftest import event

pytestmark = [pytest.mark.slow, pytest.mark.spec("REL-7")]
OFFERS = {"kinds": [3401]}


@pytest.fixture
def clock(monkeypatch):
    """The quotas' clock, which moves only when a test moves it."""

    class Clock:
        now = 0

        def monotonic(self):
            return self.now

    monkeypatch.setattr(rules, "time", Clock())
    return rules.time


def test_a_write_is_taken_once_the_challenge_is_answered(host):
    client, offer = host.client(), event(BUYER)
    assert client.publish(offer).startswith("auth-required:")
    assert client.query(OFFERS) == []
    assert client.ask("AUTH", client.proof(BUYER, relay=f"{host.relay}/"))[2] is True
    assert client.publish(offer) is None
    assert host.client().query(OFFERS) == [offer]


@pytest.mark.parametrize(
    ("fault", "words"),
    [
        ({"challenge": "another"}, '"challenge" tag'),
        ({"relay": "ws://127.0.0.1:1"}, '"relay" tag'),
        ({"kind": 27235}, "kind 27235"),
        ({"age": 70}, "limit is 60 s"),
        ({"age": -600}, "limit is 60 s"),
    ],
)
def test_a_wrong_proof_is_refused_with_its_fault(host, fault, words):
    client = host.client()
    _, _, is_taken, reason = client.ask("AUTH", client.proof(BUYER, **fault))
    assert not is_taken
    assert words in reason
    assert client.publish(event(BUYER)).startswith("auth-required:")


def test_a_proof_must_be_signed_by_its_key(host):
    client = host.client()
    proof = client.proof(BUYER) | {"sig": client.proof(STRANGER)["sig"]}
    assert "signature" in client.ask("AUTH", proof)[3]


def test_only_a_wrap_may_be_by_another_key(host):
    client = host.client(BUYER)
    assert "not by the key" in client.publish(event(STRANGER))
    assert client.publish(event(STRANGER, 1059, [["p", SELLER.pubkey]])) is None


def test_it_takes_the_kinds_of_the_market_and_no_others(host):
    client = host.client(BUYER)
    for kind in (0, 1059, *range(3400, 3408), 3412, 30340, 30617):
        assert client.publish(event(BUYER, kind, [["d", "name"]])) is None, kind
    for kind in (1, 5, 5109, 22242, 30618):
        assert client.publish(event(BUYER, kind)) == "restricted: unknown event kind"


@pytest.mark.parametrize("kind", [3401, 1059])
def test_an_event_is_within_900_s_of_the_clock(host, kind):
    client = host.client(BUYER)
    for age in (800, -890):
        assert client.publish(event(BUYER, kind, age=age)) is None
    for age in (910, -1000):
        assert "the limit is 900 s" in client.publish(event(BUYER, kind, age=age))


@pytest.mark.parametrize(("kind", "limit"), [(3401, 256 << 10), (1059, 128 << 10)])
def test_content_has_a_limit(host, kind, limit):
    client = host.client(BUYER)
    assert client.publish(event(BUYER, kind, content="x" * limit)) is None
    assert "content is over" in client.publish(event(BUYER, kind, content="x" * limit + "x"))


def test_a_frame_over_512_kib_ends_the_connection(host):
    with pytest.raises(ConnectionClosedError, match="1009"):
        host.client(BUYER).publish(event(BUYER, tags=[["i", "x" * (512 << 10)]]))


def test_a_reader_with_no_key_hears_nothing_live(host):
    anonymous, known, writer = host.client(), host.client(SELLER), host.client(BUYER)
    assert anonymous.subscribe(OFFERS) == known.subscribe(OFFERS) == []
    # It proves a key now, and its second subscription shows when the events have gone by.
    anonymous.ask("AUTH", anonymous.proof(STRANGER))
    anonymous.subscribe({"kinds": [3405]}, name="later")
    offer, award = event(BUYER), event(BUYER, 3405)
    writer.publish(offer)
    writer.publish(award)
    assert known.receive() == ["EVENT", "open", offer]
    assert anonymous.receive() == ["EVENT", "later", award]


def test_a_repeat_is_a_duplicate_and_a_heartbeat_replaces_the_last(host):
    client = host.client(SELLER)
    old, new = (event(SELLER, 30340, [["d", "seat"]], age=age) for age in (9, 0))
    assert client.publish(old) is client.publish(new) is None
    assert client.ask("EVENT", new)[3].startswith("duplicate:")
    assert client.query({"kinds": [30340]}) == [new]


def test_a_probe_with_a_limit_of_0_gets_only_its_end(host):
    client = host.client(BUYER)
    client.publish(event(BUYER))
    assert client.query(OFFERS | {"limit": 0}) == []


def test_a_wrap_is_for_its_recipient(host):
    wrap = event(STRANGER, 1059, [["p", SELLER.pubkey]])
    own = {"kinds": [1059], "#p": [SELLER.pubkey]}
    seller, buyer = host.client(SELLER), host.client(BUYER)
    assert seller.subscribe(own) == []
    buyer.publish(wrap)
    assert seller.receive() == ["EVENT", "open", wrap]
    assert seller.query(own) == seller.query({"ids": [wrap["id"]]}) == [wrap]
    for other in (buyer, host.client()):
        assert other.query(OFFERS, own).startswith("restricted:")
        assert other.ask("COUNT", "count", own)[2].startswith("restricted:")
        assert other.query({"ids": [wrap["id"]]}) == []
    both = own | {"#p": [SELLER.pubkey, BUYER.pubkey]}
    for wanted in (both, {"kinds": [1059]}, {"authors": [BUYER.pubkey]}, {"kinds": []}):
        assert seller.query(wanted).startswith("restricted:")


def test_a_key_has_50_requests_in_5_s_over_all_its_connections(host, clock):
    first, second = host.client(BUYER), host.client(BUYER)
    for _ in range(48):
        assert first.query(OFFERS) == []
    assert second.ask("COUNT", "count", OFFERS) == ["COUNT", "count", {"count": 0}]
    assert second.publish(event(BUYER, 3405)) is None
    clock.now = 2
    assert re.fullmatch("rate-limited: .*retry in 3s", second.query(OFFERS))
    assert first.ask("EVENT", event(BUYER))[0] == "NOTICE"
    assert host.client(SELLER).query(OFFERS) == []
    clock.now = 5
    assert first.query(OFFERS) == []


def test_a_key_has_60_events_a_minute_and_one_more_gets_only_a_notice(host, clock):
    client = host.client(BUYER)
    for number in range(60):
        clock.now = number / 2
        assert client.publish(event(BUYER, 3405, content=str(number))) is None
    offer = event(BUYER)
    assert client.ask("EVENT", offer) == ["NOTICE", "rate-limited: quota exceeded; retry in 31s"]
    assert client.query(OFFERS) == []
    clock.now = 60
    assert client.publish(offer) is None


def test_a_page_has_1000_events_and_the_namespace_is_applied_after_the_cut(host):
    reader = host.client()
    ours = event(BUYER, tags=[["t", "maxplayer"]], age=60)
    host.client(BUYER).publish(ours)
    tagged = OFFERS | {"#t": ["maxplayer"]}
    for number in range(100, 125):
        assert reader.query(tagged) == [ours]
        key = Key(number)
        writer = host.client(key)
        for count in range(40):
            assert writer.publish(event(key, content=str(count))) is None
    assert len(reader.query(OFFERS)) == len(reader.query(OFFERS | {"limit": 5000})) == 1000
    assert reader.ask("COUNT", "all", OFFERS)[2] == {"count": 1001}
    assert reader.query(tagged) == []
    assert reader.query(tagged | {"until": ours["created_at"]}) == [ours]


def test_a_request_has_at_most_10_filters(host):
    client = host.client()
    assert client.query(*[OFFERS] * 10) == []
    assert client.query(*[OFFERS] * 11).startswith("invalid:")


@pytest.mark.parametrize(
    "text",
    [
        "{",
        "[]",
        '["EVENT", 1]',
        '["EVENT", {"id": 5}]',
        '["AUTH", {}]',
        '["REQ", "a"]',
        '["REQ", "a", 5]',
        '["REQ", "a", {"kinds": 5}]',
        '["REQ", "a", {"kinds": [1], "since": "now"}]',
        '["REQ", "a", {"kinds": [1], "authors": 5}]',
        '["REQ", "a", {"kinds": [1], "limit": null}]',
        '["REQ", "a", {"kinds": [1], "limit": -1}]',
        '["REQ", "a", {"kinds": [1], "#t": 5}]',
        "[" * 100_000,
    ],
    ids=lambda text: text[:50],
)
def test_a_malformed_message_is_answered_and_the_connection_lives(host, text):
    client = host.client(BUYER)
    client.socket.send(text)
    assert client.receive()[0] in ("NOTICE", "OK", "CLOSED")
    assert client.query({"kinds": [3401], "since": int(time.time())}) == []
