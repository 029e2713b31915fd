"""Races through the whole path: several processes, a relay and a mint."""

import threading
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import pytest

from mobee_proto._errors import Stop
from mobee_proto._roles.buyer import run as buying
from mobee_proto._roles.home import Home
from mobee_proto.buyer import InsufficientAvailable
from tests.support import PATIENCE
from tools.drafts import BUYER, RIVAL

from .faults import at_failpoint
from .world import PROCESSES, money, refusal


def _step(name, folder, settings, arguments, barrier, results):
    with buying.Buyer(Home(Path(folder), "buyer", BUYER.secret), settings) as buyer:
        barrier.wait(PATIENCE)
        try:
            results.put((arguments, getattr(buyer, name)(*arguments)))
        except Exception as error:
            results.put((arguments, error))


def race(name, buyer, calls):
    barrier, results = PROCESSES.Barrier(len(calls)), PROCESSES.Queue()
    shared = name, buyer.home.folder, buyer.settings
    children = [PROCESSES.Process(target=_step, args=(*shared, c, barrier, results)) for c in calls]
    for child in children:
        child.start()
    outcomes = [results.get(timeout=PATIENCE) for _ in calls]
    for child in children:
        child.join(PATIENCE)
    return outcomes


@pytest.mark.parametrize(
    ("fees", "racers", "price", "funds", "cap", "winners", "told"),
    [
        (False, 5, 30, 100, 100, 3, (30, 10, "wallet")),
        (False, 4, 40, 500, 90, 2, (40, 10, "budget")),
        (True, 5, 25, 100, None, 3, (26, 22, "wallet")),
    ],
)
@pytest.mark.spec("BUY-1", "BUY-2")
def test_awards_race_for_one_wallet(
    world, free_net, fees, racers, price, funds, cap, winners, told
):
    world.mint = world.mint if fees else free_net.mint
    buyer, seller = world.buyer(funds=funds, cap=cap), world.seller(slots=10)
    *jobs, never = [world.post(buyer, price) for _ in range(racers + 1)]
    seller.step()
    outcomes = {job: outcome for (job,), outcome in race("award", buyer, [(job,) for job in jobs])}
    won = {job: each.id for job, each in outcomes.items() if not isinstance(each, Exception)}
    assert len(won) == winners
    assert [refusal(outcomes[job]) for job in outcomes.keys() - won] == [told] * (racers - winners)
    world.ahead += 2
    assert {job: buyer.award(job).id for job in won} == won
    with pytest.raises(InsufficientAvailable):
        buyer.award(never)
    assert buyer.ledger.reserved() == told[0] * winners
    signed = buyer.home.database.column("SELECT id FROM events WHERE message = 'award'")
    assert sorted(signed) == sorted(won.values()) == sorted(e["id"] for e in world.events("award"))

    seller.step()
    paid = [outcome for _, outcome in race("collect", buyer, [(job,) for job in won])]
    assert [(each.amount, each.fee) for each in paid] == [(price, int(fees))] * winners
    seller.step()
    assert (buyer.ledger.reserved(), buyer.ledger.spent()) == (0, told[0] * winners)
    assert money(buyer)["balance"] == funds - told[0] * winners
    assert money(seller)["balance"] == (price - fees) * winners


@pytest.mark.spec("BUY-3", "AWD-1")
def test_processes_race_to_award_one_job_to_different_claims(world):
    buyer, _, job = world.claimed()
    world.seller("rival", RIVAL).step()
    claims = [event["id"] for event in world.events("claim")]
    outcomes = race("award", buyer, [(job, claim) for claim in claims * 2])
    [public] = world.events("award")
    for (_, claim), outcome in outcomes:
        if ["e", claim] in public["tags"]:
            assert outcome.id == public["id"]
        else:
            assert "already awarded" in str(outcome)
    assert buyer.ledger.reserved() == 31


@pytest.mark.spec("BUY-10", "JOB-13")
def test_two_results_that_are_collected_at_once_are_paid_once(world):
    buyer, trade = world.hand_awarded()
    delivery = world.push(trade).delivery
    world.publish(delivery, delivery.later(1))
    outcomes = race("collect", buyer, [(trade.offer.id,)] * 3)
    assert [outcome.amount for _, outcome in outcomes] == [30] * 3
    assert world.count("accept", "wrap", "receipt") == [1, 1, 1]
    assert money(buyer) == {"funded": 100, "paid": 30, "fees": 1, "balance": 69}


@pytest.mark.spec("BUY-2")
def test_a_hold_waits_for_a_payment_under_way(world, monkeypatch):
    """Meanwhile the change is out of the wallet, so the balance would be wrong."""
    buyer, seller, job = world.delivered()
    other, second = world.buyer(), world.post(buyer, 60)
    seller.step()
    swapping, asking = threading.Event(), threading.Event()
    lock = other.home.lock

    def pause():
        swapping.set()
        assert asking.wait(PATIENCE)

    def noted(name, **more):
        if name.startswith("wallet"):
            asking.set()
        return lock(name, **more)

    monkeypatch.setattr(other.home, "lock", noted)
    with at_failpoint("pay.stored", pause), ThreadPoolExecutor(1) as pool:
        paying = pool.submit(buyer.collect, job)
        assert swapping.wait(PATIENCE)
        try:
            other.award(second)
        finally:
            asking.set()
        paying.result()
    assert (buyer.ledger.reserved(), buyer.ledger.spent()) == (61, 31)


@pytest.mark.spec("BUY-2")
def test_the_balance_is_read_under_the_lock_that_payment_holds(world, monkeypatch):
    buyer, _, job = world.claimed()
    balance, other, readings = buyer.wallet.balance, world.buyer(), []
    lock = other.home.lock
    monkeypatch.setattr(other.home, "lock", lambda name: lock(name, busy="held"))

    def locked_balance(mint):
        with pytest.raises(Stop, match="held"), other.wallet.lock(mint):
            pass
        readings.append(balance(mint))
        return readings[-1]

    monkeypatch.setattr(buyer.wallet, "balance", locked_balance)
    buyer.award(job)
    assert set(readings) == {100}
