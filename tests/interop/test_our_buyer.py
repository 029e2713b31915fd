"""Our buyer hires upstream's seller, which delivers on the relay's git host."""

from pathlib import Path

import pytest

from tools.drafts import BUYER

from .conftest import FAILS, TASK, WORKS, balance, tag, until
from .upstream import INLINE_MARKER, PROFILE

pytestmark = pytest.mark.slow
JOB = (TASK, "--profile", PROFILE)


def upstream_seller(market, worker=WORKS, buyer=BUYER.pubkey, rate=1):
    seller = market.upstream()
    seller.start_seller(worker, buyer=buyer, rate=rate)
    return seller


def answer(done):
    return Path(done.stdout.strip(), "answer.txt").read_text().strip()


def our_balance(market):
    return balance(market.our_buyer("ledger", "--format=json"))


def test_a_paid_trade_with_fees(market):
    seller = upstream_seller(market)
    market.our_buyer("fund", 100)
    hired = market.our_buyer("hire", *JOB, "--amount", 21, "--seller", seller.pubkey)
    assert answer(hired) == TASK
    [result] = market.events("result")
    assert f"/git/{seller.pubkey}/" in tag(result, "repo")
    assert (until(seller.balance), our_balance(market)) == (20, 78)
    job = market.audited_job()
    assert (job["state"], job["seller"], job["amount"]) == ("settled", seller.pubkey, 21)


def test_of_two_sellers_only_the_awarded_one_works_and_is_paid(market):
    winner, loser = (upstream_seller(market, buyer=None) for _ in range(2))
    market.our_buyer("fund", 100)
    job = market.our_buyer("post", *JOB, "--amount", 21).stdout.strip()
    until(lambda: len(market.events("claim")) == 2)
    [claim] = [claim for claim in market.events("claim") if claim["pubkey"] == winner.pubkey]
    market.our_buyer("award", job, claim["id"])
    assert answer(market.our_buyer("collect", job, "--wait", 60)) == TASK
    assert (until(winner.balance), loser.balance()) == (20, 0)
    assert [result["pubkey"] for result in market.events("result")] == [winner.pubkey]
    assert market.audited_job()["state"] == "settled"


def test_a_failing_worker_is_not_paid(market):
    seller = upstream_seller(market, FAILS)
    market.our_buyer("fund", 100)
    hired = market.our_buyer("hire", *JOB, "--amount", 21, "--seller", seller.pubkey, status=1)
    assert "its seller reported a failure" in hired.stderr
    assert (seller.balance(), our_balance(market)) == (0, 100)
    assert market.audited_job()["state"] == "failed"


def test_a_price_below_the_rate_is_declined(market):
    seller = upstream_seller(market, rate=50)
    market.our_buyer("fund", 100)
    posted = market.our_buyer("post", *JOB, "--amount", 21, "--seller", seller.pubkey)
    [feedback] = until(lambda: market.events("feedback"))
    assert tag(feedback, "reason_code") == "below_rate"
    assert feedback["content"] in market.our_buyer("award", posted.stdout.strip(), status=2).stderr
    assert market.events("claim", "award") == []
    assert market.audited_job()["state"] == "open"


def test_a_free_job_needs_no_money(market):
    seller = upstream_seller(market, rate=0)
    assert answer(market.our_buyer("hire", *JOB, "--amount", 0, "--seller", seller.pubkey)) == TASK
    job = market.audited_job()
    assert (job["state"], job["amount"]) == ("accepted", 0)


def test_an_inline_answer_is_saved_and_paid(market):
    seller = upstream_seller(market, ["printf", f"{INLINE_MARKER}\\nHello, wörld."])
    market.our_buyer("fund", 100)
    hired = market.our_buyer("hire", *JOB, "--amount", 21, "--seller", seller.pubkey, "--inline")
    assert answer(hired) == "Hello, wörld."
    [result] = market.events("result")
    assert tag(result, "delivery") == "inline"
    assert until(seller.balance) == 20
    assert market.audited_job()["state"] == "settled"
