"""What a seller says of events that it does not take, and what strangers can cost it."""

from dataclasses import replace
from functools import partial

import pytest

from mobee_proto._roles.seller import claiming as claiming_module
from mobee_proto._wire import giftwrap
from mobee_proto._wire.envelope import as_dict
from mobee_proto._wire.keys import private_key
from tests.deployed_relay import DeployedRelay
from tests.support import PATIENCE
from tools.drafts import BUYER, STRANGER, Draft, Key

from .faults import at_failpoint, refuse_counts, sends
from .test_payments import send, token
from .test_seller_outages import HEARTBEAT, read_until, said, start
from .test_selling import claiming, tag
from .world import BOTH, DAY, ODD, git, money, state


@pytest.fixture
def faulty(faulty):
    faulty.scripted.script = refuse_counts
    return faulty


def states(seller, trades):
    entries = [seller.store.entry(trade.offer.id) for trade in trades]
    return [entry and entry.state for entry in entries]


def award(seller, trade):
    ours = ["e", seller.store.claim(trade.offer.id).id]
    return trade.award.put(ours, "e", trade.claim.id)


def offers_of(world, buyer, number, **changes):
    trades = [world.hand(buyer=buyer, amount=30 + n, **changes) for n in range(number)]
    world.publish(*(trade.offer for trade in trades))
    return trades


@pytest.mark.spec("SEL-13")
def test_a_served_buyers_flawed_offer_or_award_is_said_once_with_the_finding(faulty):
    seller, trade, awarded, _ = claiming(faulty)
    offer = faulty.hand(amount=31).offer
    faulty.publish(
        offer.put(["amount", "1.5", "sat"]),
        offer.but(tags=[each for each in offer.tags if each[0] != "t"]),
        offer.put(["param", "deadline", str(faulty.now() - 1)]),
        faulty.hand(profile=BOTH[1]).offer,
        awarded.plus(["status", "accepted"]),
    )
    seller.step()
    seller.step()
    reasons = ["tag.value", "profile.missing", "deadline has passed", BOTH[1], "tag.repeated"]
    assert [len(said(faulty, reason)) for reason in reasons] == [1] * len(reasons)
    assert (states(seller, [trade]), faulty.count("claim")) == (["claimed"], [1])


@pytest.mark.spec("SEL-13")
def test_each_payment_that_is_not_taken_is_said_once(faulty):
    buyer, seller, job = faulty.delivered()
    buyer.collect(job)
    unfinished = faulty.post(buyer, 8)
    seller.step()
    payment = token(buyer, job)
    for wrong in (payment, replace(payment, offer_id="ab" * 32), '{"mint": 7}'):
        send(faulty, buyer, wrong)
    send(faulty, buyer, token(buyer, unfinished, 8))
    seller.step()
    seller.step()
    reasons = ["paid already", "no such job", "payment.shape", "not delivered yet"]
    assert [len(said(faulty, reason)) for reason in reasons] == [1] * len(reasons)
    assert f'30 sat at "{faulty.mint}" for job {job[:8]}' in said(faulty, "paid already")[0]
    assert payment.proofs[0].secret not in "".join(faulty.said)
    assert money(seller)["received"] == 30


def test_a_restart_says_nothing_of_payments_that_were_redeemed(faulty):
    buyer, seller, job = faulty.delivered()
    buyer.collect(job)
    seller.step()
    faulty.said.clear()
    faulty.seller().step()
    assert (state(seller), faulty.said) == ("paid", [])


@pytest.mark.spec("SEL-13")
def test_strangers_cannot_fill_the_log_or_crowd_out_a_buyers_finding(faulty):
    buyer, seller, job = faulty.delivered()
    faulty.said.clear()
    for number in range(60):
        wrap = giftwrap.wrap("spam", private_key(Key(100 + number).secret), ODD.pubkey)
        faulty.scripted.store(as_dict(wrap))
    seller.step()
    send(faulty, buyer, token(buyer, job, 29))
    seller.step()
    assert len(faulty.said) == 22
    assert "40 more events" in faulty.said[-2]
    assert "for 29 sat" in faulty.said[-1]


@pytest.mark.spec("SEL-13")
def test_the_keys_that_an_open_seller_serves_share_one_part_of_the_log(faulty):
    seller = faulty.seller(buyers=None)
    trades = [offers_of(faulty, Key(100 + number), 1)[0] for number in range(4)]
    seller.step()
    for trade in trades:
        flawed = award(seller, trade).plus(["status", "accepted"])
        faulty.publish(*(flawed.later(seconds) for seconds in range(40)))
    seller.step()
    assert len(said(faulty, "is invalid")) == 100


@pytest.mark.parametrize("profile", ["maxplayer-1"])
def test_a_running_seller_says_that_its_result_is_rejected(faulty):
    child, trade = start(faulty), faulty.hand()
    faulty.publish(trade.offer)
    read_until(child, "claimed")
    faulty.publish(award(faulty.seller(), trade))
    read_until(child, "delivered")
    faulty.publish(trade.reject)
    assert "the buyer rejects it" in child.stderr.readline()


def test_a_busy_seller_keeps_under_the_quota_of_upstreams_relay(world):
    with DeployedRelay() as relay:
        world.relay = relay.url
        buyer = world.buyer(funds=100)
        child = start(world, "--exit-after", "5")
        for _ in range(5):
            job = world.post(buyer, 8)
            buyer.award_automatically(job, PATIENCE)
            buyer.waiting(job, PATIENCE, partial(buyer.collect, job))
        assert child.wait(PATIENCE) == 0
    assert relay.refused["rate-limited"] == 0
    assert money(world.seller())["received"] == 40


@pytest.mark.spec("SEL-13")
def test_floods_that_hide_part_of_the_inbox_are_said_once(faulty):
    faulty.scripted.cap = 100
    seller = faulty.seller()
    for faulty.ahead in range(0, 200, 6):
        if faulty.ahead in (0, 150):
            tags, when = [["p", ODD.pubkey]], faulty.now()
            faulty.publish(*(Draft(STRANGER, when, 1059, tags, str(n)) for n in range(101)))
        seller._turn(None)  # As `run` does, it polls between two rereads.
    assert len(said(faulty, "fills a page")) == 1


@pytest.mark.spec("DEL-4", "SEL-12")
def test_a_job_whose_branch_is_taken_is_delivered_on_another(world):
    buyer, seller, job = world.claimed()
    usual = f"mobee/{job[:8]}"
    work = world.folder / "other"
    git("init", "-q", work)
    git("commit", "-q", "--allow-empty", "-m", "another job's", cwd=work)
    git("push", "-q", world.net.remote, f"HEAD:refs/heads/{usual}", cwd=work)
    buyer.award(job)
    seller.step()
    [result] = world.events("result")
    assert tag(result, "branch") == f"{usual}-{tag(result, 'commit')}"
    assert (buyer.collect(job).folder / "answer.txt").read_text() == world.task


@pytest.mark.spec("SEL-12")
def test_a_job_whose_runs_are_all_cut_short_fails(faulty):
    def full_disk():
        raise OSError("no space is left")

    seller, _, awarded, _ = claiming(faulty)
    faulty.publish(awarded)
    with at_failpoint("command.starting", full_disk):
        for faulty.ahead in range(0, 12 * 200, 200):
            seller.step()
    [entry] = seller.store.entries()
    assert (entry.state, entry.runs, len(said(faulty, "no space"))) == ("failed", 10, 1)


@pytest.mark.spec("SEL-12")
def test_one_strangers_offers_keep_no_other_buyer_from_a_slot(faulty, monkeypatch):
    monkeypatch.setattr(claiming_module, "_MOST_WAITING", 5)
    seller = faulty.seller(buyers=None)
    flood = offers_of(faulty, STRANGER, 30)
    seller.step()
    [honest] = offers_of(faulty, BUYER, 1, start=faulty.now() - 900)
    seller.step()
    assert states(seller, [honest]) == ["claimed"]
    assert [states(seller, flood).count(name) for name in ("claimed", "lapsed")] == [3, 1]
    assert len(seller._claiming._waiting) <= 10


@pytest.mark.spec("SEL-12")
def test_offers_from_many_keys_keep_a_later_buyer_waiting_for_half_a_minute(faulty):
    seller = faulty.seller(buyers=None)
    for number in range(20):
        offers_of(faulty, Key(100 + number), 1, start=faulty.now() + 600)
    seller.step()
    faulty.ahead = 30
    [honest] = offers_of(faulty, BUYER, 1, start=faulty.now())
    seller.step()
    assert states(seller, [honest]) == ["claimed"]
    assert len(seller.store.entries("claimed")) == 4


@pytest.mark.spec("SEL-12")
def test_only_so_many_lapsed_claims_are_kept(faulty, monkeypatch):
    monkeypatch.setattr(claiming_module, "_MOST_LAPSED", 3)
    seller = faulty.seller(buyers=None, slots=1)
    [honest] = offers_of(faulty, BUYER, 1)
    seller.step()
    offers_of(faulty, STRANGER, 9)
    for faulty.ahead in range(0, 8 * 310, 310):
        seller.step()
    assert (states(seller, [honest]), len(seller.store.entries("lapsed"))) == (["lapsed"], 2)


@pytest.mark.spec("SEL-12")
def test_a_buyer_who_floods_its_job_hides_no_other_buyers_award(faulty):
    faulty.scripted.cap = 12
    seller = faulty.seller(buyers=None)
    [flooded] = offers_of(faulty, STRANGER, 1)
    [honest] = offers_of(faulty, BUYER, 1)
    seller.step()
    tags = [["e", flooded.offer.id], ["e", honest.offer.id]]
    now = faulty.now()
    faulty.publish(*(Draft(STRANGER, now, 3405, tags, str(number)) for number in range(20)))
    faulty.publish(award(seller, honest))
    seller.step()
    assert states(seller, [flooded, honest]) == ["claimed", "delivered"]


@pytest.mark.spec("SEL-12")
def test_a_flood_of_offers_to_decline_costs_few_writes(faulty):
    seller = faulty.seller(buyers=None, rate=1000)
    offers_of(faulty, STRANGER, 70, target=ODD)
    honest = faulty.hand(amount=1000)
    faulty.publish(honest.offer)
    seller.step()
    assert (states(seller, [honest]), faulty.count("feedback")) == (["claimed"], [20])


@pytest.mark.spec("SEL-12")
def test_a_stranger_who_always_awards_another_gets_few_claims(faulty):
    seller = faulty.seller(buyers=None, slots=10)
    trades = offers_of(faulty, STRANGER, 20)
    seller.step()
    faulty.publish(*(trade.award for trade in trades if states(seller, [trade]) == ["claimed"]))
    seller.step()
    assert faulty.count("claim") == [10]
    faulty.ahead = 60
    seller.step()
    assert faulty.count("claim") == [20]


@pytest.mark.spec("SEL-8")
def test_a_busy_seller_sends_few_heartbeats_and_the_last_is_true(faulty):
    seller = faulty.seller(slots=20)
    for number in range(12):
        faulty.publish(faulty.hand(amount=30 + number).offer)
        seller.step()
    assert len(sends(faulty.scripted, HEARTBEAT)) <= 6
    faulty.ahead = 30
    seller.step()
    assert tag(faulty.events("heartbeat")[-1], "queue_depth") == "12"


def test_a_step_asks_about_all_its_jobs_at_once(faulty):
    seller = faulty.seller(slots=40)
    offers_of(faulty, BUYER, 40)
    seller.step()
    faulty.scripted.frames.clear()
    seller.step()
    assert len(seller.store.entries("claimed")) == 40
    assert sum(frame[0] == "REQ" for frame in faulty.scripted.frames) < 40


@pytest.mark.spec("SEL-10")
def test_a_running_seller_finds_backdated_events_that_its_subscription_missed(faulty):
    buyer, _, job = faulty.delivered()
    relay = faulty.scripted
    child = start(faulty)
    faulty.publish(faulty.hand(amount=31).offer)
    read_until(child, "claimed")
    relay.store = relay.events.append  # No subscriber hears of anything.
    faulty.publish(faulty.hand(amount=32).offer)
    faulty.ahead = -2 * DAY + 180
    send(faulty, buyer, token(buyer, job))
    lines = [child.stderr.readline() for _ in range(2)]
    assert sorted(line.split()[2] for line in lines) == ["claimed:", "paid:"]
