"""A seller whose relay, mint or remote is set up wrong, is down, or forgets."""

import json
import socket
import subprocess
import threading
import time
from contextlib import ExitStack

import pytest

from mobee_proto import decode_creq
from mobee_proto._errors import NoAnswer
from mobee_proto._roles.buyer.drafts import Order
from tests.remotes import FAULTS, faulty_remote, http_remote
from tests.support import PATIENCE

from .faults import RESULT, WRAP, asks_for, go_between, on_event, sends
from .test_selling import claiming, tag
from .world import DAY, money, state, until

CLAIM, HEARTBEAT = 3402, 30340


def start(world, *more):
    arguments = world.selling(*more)
    return world.start("-m", "mobee_proto", *arguments, stderr=subprocess.PIPE, text=True)


def read_until(child, words):
    """The seller's lines, up to the first that has these words."""
    lines = []
    while not lines or words not in lines[-1]:
        lines.append(child.stderr.readline())
        assert lines[-1], lines
    return lines


def said(world, words):
    return [line for line in world.said if words in line]


def closing_the_inbox(reason):
    def script(peer, frame):
        is_inbox = frame[0] == "REQ" and any(map(asks_for(WRAP), frame[2:]))
        return is_inbox and peer.send("CLOSED", frame[1], reason)

    return script


def bad_gateway(_):
    return 502, {}


@pytest.mark.parametrize("fault", ["302", "dumb", "sha256", "no push"])
@pytest.mark.spec("SEL-11")
def test_a_seller_does_not_start_on_a_remote_that_it_cannot_deliver_to(faulty, fault):
    faulty.publish(faulty.hand().offer)
    with faulty_remote(faulty.folder, fault) as url:
        child = start(faulty, "--remote", url)
        assert FAULTS[fault] in child.stderr.readline()
        assert (child.wait(PATIENCE), faulty.count("claim", "heartbeat")) == (2, [0, 0])


@pytest.mark.spec("SEL-11")
def test_a_seller_does_not_start_on_a_relay_that_keeps_its_payments_from_it(faulty):
    faulty.publish(faulty.hand().offer)
    faulty.scripted.script = closing_the_inbox("restricted: not this kind")
    child = start(faulty)
    assert "will not serve this seller its gift wraps (kind 1059)" in child.stderr.readline()
    assert (child.wait(PATIENCE), faulty.count("claim")) == (2, [0])


@pytest.mark.parametrize("then", [None, 404])
@pytest.mark.spec("SEL-11")
def test_an_outage_at_start_up_is_said_and_waited_out(faulty, then):
    faulty.publish(faulty.hand().offer)
    with http_remote(faulty.folder, status=502) as remote, go_between(faulty.mint) as mint:
        mint.faults[""] = bad_gateway
        child = start(faulty, "--remote", remote.url, "--mint", mint.url)
        lines = read_until(child, remote.url)
        assert [line.startswith("will try again") for line in lines] == [False, True, True]
        assert faulty.count("claim") == [0]
        mint.faults.clear()
        remote.status = then
        read_until(child, "Error" if then else "claimed")
        assert not then or child.wait(PATIENCE) == 2


@pytest.mark.spec("SEL-11")
def test_a_mint_whose_swap_hangs_holds_up_no_other(world, between, free_net):
    is_over = threading.Event()

    def hang_for_the_seller(forward):
        if "witness" in forward.request["inputs"][0]:
            hung.append(forward)
            is_over.wait(PATIENCE)
        return forward()

    hung = []
    between.faults["swap"] = hang_for_the_seller
    child = start(world, "--mint", between.url, "--mint", free_net.mint)
    world.buyer(funds=100).hire(Order(world.task, 30, 3600, world.profile), PATIENCE)
    until(lambda: hung)
    world.buyer(funds=100, mint=free_net.mint).hire(Order(world.task, 20, 3600, world.profile), 60)
    lines = read_until(child, "paid: 20 sat")
    assert not any("no usable answer" in line for line in lines)  # The first swap is still out.
    is_over.set()
    read_until(child, "paid: 30 sat")


@pytest.mark.spec("SEL-11")
def test_a_lasting_fault_at_one_mint_stops_only_a_seller_that_has_no_other(faulty):
    faulty.publish(faulty.hand().offer)
    with go_between(faulty.mint) as mint:
        mint.faults[""] = lambda _: (302, {}, {"Location": "/maintenance"})
        assert start(faulty, "--mint", mint.url).wait(PATIENCE) == 2
        lines = read_until(start(faulty, "--mint", mint.url, "--mint", faulty.mint), "claimed")
    assert sum("redirects" in line for line in lines) == 1


def test_a_seller_gives_up_if_neither_its_relay_nor_any_mint_was_ever_there(faulty, monkeypatch):
    monkeypatch.setattr("mobee_proto._roles.seller.run._ABSENT_AFTER", 0)
    faulty.scripted.script = lambda peer, _: peer.close()
    with go_between(faulty.mint) as mint:
        mint.faults[""] = lambda _: None
        with pytest.raises(NoAnswer, match="no usable answer"):
            faulty.seller(mints=(mint.url,)).run()


@pytest.mark.spec("SEL-11")
def test_nothing_is_claimed_while_the_inbox_is_closed(faulty):
    seller = faulty.seller()
    seller.step()
    faulty.scripted.script = closing_the_inbox("blocked: no more")
    faulty.publish(faulty.hand().offer)
    seller.step()
    seller.step()
    assert (faulty.count("claim"), len(said(faulty, "gift wraps"))) == ([0], 1)
    assert tag(faulty.events("heartbeat")[-1], "accepting") == "n"
    faulty.scripted.script = None
    seller.step()
    assert state(seller) == "claimed"


@pytest.mark.parametrize("fault", ["502", "hangs"])
@pytest.mark.spec("SEL-11")
def test_a_seller_with_one_dead_mint_trades_at_the_other(world, fault):
    with ExitStack() as stack:
        if fault == "502":
            dead = stack.enter_context(go_between(world.mint))
            dead.faults[""] = bad_gateway
            url = dead.url
        else:
            silent = stack.enter_context(socket.create_server(("127.0.0.1", 0)))
            url = f"http://127.0.0.1:{silent.getsockname()[1]}"
        child = start(world, "--mint", url, "--mint", world.mint, "--exit-after", "1")
        assert child.stderr.readline().startswith("selling as")
        buyer = world.buyer(funds=100)
        job = world.post(buyer)
        buyer.award_automatically(job, PATIENCE)
        buyer.waiting(job, PATIENCE, lambda: buyer.collect(job))
        assert child.wait(PATIENCE) == 0
    assert money(world.seller())["balance"] == 29


@pytest.mark.spec("SEL-11")
def test_a_dead_mint_is_asked_seldom_and_is_named_again_once_it_answers(faulty):
    with go_between(faulty.mint) as dead:
        dead.faults[""] = bad_gateway
        seller = faulty.seller(mints=(dead.url, faulty.mint))
        faulty.publish(faulty.hand().offer)
        for _ in range(30):
            seller.step()
        assert len(dead.requests) < 15
        assert len(said(faulty, dead.url)) == 1
        dead.faults.clear()
        give_up_at = time.monotonic() + PATIENCE
        while "keysets" not in [path for path, _ in dead.requests]:
            assert time.monotonic() < give_up_at
            faulty.ahead = min(faulty.ahead + 40, 200)
            seller.step()
        faulty.publish(faulty.hand(amount=31).offer)
        seller.step()
    first, second = [decode_creq(tag(claim, "creq")).mints for claim in faulty.events("claim")]
    assert (list(first), list(second)) == ([faulty.mint], [dead.url, faulty.mint])


@pytest.mark.parametrize(("status", "seconds"), [(502, 3600), (403, 300)])
@pytest.mark.spec("SEL-12")
def test_work_waits_for_its_remote_only_so_long(faulty, status, seconds):
    with http_remote(faulty.folder, status=status) as remote:
        seller = faulty.seller(remote=remote.url)
        buyer = faulty.buyer(funds=100)
        job = buyer.post(Order(faulty.task, 30, 300 * DAY, faulty.profile)).id
        seller.step()
        buyer.award(job)
        faulty.publish(faulty.hand(amount=31).offer)
        for _ in range(20):
            seller.step()
        assert (state(seller), faulty.count("claim")) == ("committed", [1])
        assert len(remote.asked) < 12
        faulty.ahead = seconds
        seller.step()
    [feedback] = faulty.events("feedback")
    assert (state(seller), tag(feedback, "reason_code")) == ("failed", "delivery_failed")


@pytest.mark.spec("SEL-2")
def test_what_a_relay_forgets_is_sent_again_as_it_was(faulty):
    buyer, seller, job = faulty.claimed()
    relay = faulty.scripted
    relay.events = faulty.events("offer")
    seller.step()
    buyer.award(job)
    seller.step()
    relay.events = []
    faulty.ahead = 10
    faulty.seller().step()
    assert faulty.count("claim", "result") == [1, 1]
    for kind in (CLAIM, RESULT):
        assert len({json.dumps(event) for event in sends(relay, kind)}) == 1
    buyer.collect(job)
    seller.step()
    assert state(seller) == "paid"


@pytest.mark.spec("SEL-2")
def test_a_relay_that_keeps_nothing_is_sent_little(faulty):
    _, seller, _ = faulty.delivered()
    relay = faulty.scripted
    relay.events = []
    relay.script = lambda peer, f: f[0] == "EVENT" and peer.send("OK", f[1]["id"], True, "")
    for _ in range(30):
        seller.step()
    assert 2 <= len(sends(relay, RESULT)) < 10
    assert len(said(faulty, "lacks the result")) == 1


@pytest.mark.spec("SEL-2")
def test_a_lost_result_that_is_too_old_to_send_again_is_handed_to_the_operator(faulty):
    _, seller, job = faulty.delivered()
    [result] = faulty.events("result")
    relay = faulty.scripted
    relay.events.remove(result)
    relay.script = on_event(RESULT, "invalid: created_at is too old")
    for faulty.ahead in (1000, 1100, 1200):
        seller.step()
    file = seller.home.folder / "logs" / f"{job}.result.json"
    [line] = said(faulty, "too old")
    assert str(file) in line
    assert (json.loads(file.read_text()), len(sends(relay, RESULT))) == (result, 2)
    relay.script = None
    faulty.seller().step()
    assert faulty.events("result") == [result]


@pytest.mark.spec("SEL-2")
def test_an_event_that_the_relay_never_answers_holds_up_no_other(faulty):
    seller, _, awarded, _ = claiming(faulty)
    faulty.scripted.script = on_event(RESULT, "error: try later")
    faulty.publish(awarded, faulty.hand(amount=31).offer)
    for _ in range(5):
        seller.step()
    assert faulty.count("claim", "result") == [2, 0]


@pytest.mark.parametrize("reason", ["blocked: no heartbeats", "error: no heartbeats"])
@pytest.mark.spec("SEL-13")
def test_a_refused_heartbeat_is_said_once(faulty, reason):
    faulty.scripted.script = on_event(HEARTBEAT, reason)
    seller = faulty.seller()
    for faulty.ahead in (0, 0, 400, 800):
        seller.step()
    assert len(said(faulty, "no heartbeats")) == 1


@pytest.mark.parametrize("finished_by", ["the seller", "another process"])
@pytest.mark.spec("PAY-10")
def test_a_refused_redemption_that_is_signed_late_pays_the_job(faulty, finished_by):
    with go_between(faulty.mint) as mint:
        faulty.mint = mint.url
        buyer, seller, job = faulty.delivered()
        buyer.collect(job)
        late = []
        mint.faults["swap"] = lambda forward: late.append(forward) or (400, {"code": 10000})
        seller.step()
        assert (state(seller), late[0]()[0]) == ("delivered", 200)
        faulty.scripted.events.remove(*faulty.events("wrap"))  # Only the wallet knows of it now.
        if finished_by == "another process":
            assert faulty.cli("seller", "ledger").returncode == 0
        restarted = faulty.seller()
        restarted.step()
        assert (state(restarted), money(restarted)["balance"]) == ("paid", 29)
