"""Upstream's buyer hires our seller, which delivers on the relay's git host."""

import signal
from pathlib import Path

import pytest

from tools.drafts import RIVAL, SELLER

from .conftest import FAILS, TASK, WORKS, tag, until

pytestmark = pytest.mark.slow


@pytest.fixture
def buyer(market):
    made = market.upstream()
    made.fund(100)
    return made


def hire(market, buyer, amount, worker=WORKS, rate=1):
    """Posts a job for our seller, and returns its id."""
    market.start_our_seller(SELLER, worker, "--buyer", buyer.pubkey, f"--rate={rate}")
    buyer.start_buyer()
    return buyer.post(TASK, amount, SELLER.pubkey)


def answer(buyer, job):
    collected = buyer.call("collect", job_id=job)
    assert "result" in collected, collected
    return Path(collected["result"]["path"], "answer.txt").read_text().strip()


def test_a_paid_trade_with_fees(market, buyer):
    job = hire(market, buyer, 21)
    until(lambda: market.events("receipt"))
    assert answer(buyer, job) == TASK
    [result] = market.events("result")
    assert f"/git/{SELLER.pubkey}/" in tag(result, "repo")
    assert (until(lambda: market.our_seller_balance(SELLER)), buyer.balance()) == (20, 78)
    audited = market.audited_job()
    assert (audited["state"], audited["seller"]) == ("settled", SELLER.pubkey)


def test_of_two_sellers_only_the_awarded_one_works_and_is_paid(market, buyer):
    daemon = buyer.start_buyer()
    buyer.post(TASK, 21)
    daemon.send_signal(signal.SIGSTOP)  # It would award the first claim before the second is made.
    sellers = {key.pubkey: key for key in (SELLER, RIVAL)}
    for key in sellers.values():
        market.start_our_seller(key, WORKS, "--open")
    until(lambda: len(market.events("claim")) == 2)
    daemon.send_signal(signal.SIGCONT)
    until(lambda: market.events("receipt"))
    job = market.audited_job()
    winner = sellers.pop(job["seller"])
    [loser] = sellers.values()
    assert job["state"] == "settled"
    assert until(lambda: market.our_seller_balance(winner)) == 20
    assert market.our_seller_balance(loser) == 0
    assert [result["pubkey"] for result in market.events("result")] == [winner.pubkey]


def test_a_failing_worker_is_not_paid(market, buyer):
    job = hire(market, buyer, 21, FAILS)
    [feedback] = until(lambda: market.events("feedback"))
    assert tag(feedback, "reason_code") == "execution_failed"
    until(lambda: f"released {job} on a seller-reported" in buyer.log())
    assert buyer.balance() == 100
    assert market.audited_job()["state"] == "failed"


def test_a_price_below_the_rate_is_declined(market, buyer):
    job = hire(market, buyer, 21, rate=50)
    [feedback] = until(lambda: market.events("feedback"))
    assert tag(feedback, "reason_code") == "below_rate"
    [seen] = buyer.call("get_job", job_id=job)["result"]["claims"]
    assert (seen["claim_id"], seen["status"]) == (feedback["id"], "error")
    assert market.events("claim", "award") == []
    assert market.audited_job()["state"] == "open"


def test_a_free_job_needs_no_money(market, buyer):
    job = hire(market, buyer, 0, rate=0)
    until(lambda: market.events("result"))
    assert answer(buyer, job) == TASK
    assert buyer.balance() == 100
    audited = market.audited_job()
    assert (audited["state"], audited["amount"]) == ("accepted", 0)
