"""Nutshell with its default rate limits, and other mints that say when to come back."""

import time
import uuid
from itertools import pairwise

import pytest

from mobee_proto._clients import mint_pace
from mobee_proto._clients.mint import Mint
from mobee_proto._errors import NoAnswer, NotYet, Stop

from .world import money


@pytest.fixture
def limited(world, between):
    """Nutshell sees the roles behind a proxy, at an address that it does not exempt."""
    between.client.headers["X-Forwarded-For"] = str(uuid.uuid4())
    world.mint = between.url.replace("127.0.0.1", "localhost")
    return between


class Clock:
    """Stands in for the `time` module, so that a test need not sit out a pause."""

    def __init__(self):
        self.now = 0

    def monotonic(self):
        return self.now


@pytest.fixture
def clock(monkeypatch):
    monkeypatch.setattr(mint_pace, "time", made := Clock())
    return made


@pytest.mark.spec("PAY-12")
def test_a_busy_buyer_and_seller_are_never_refused(world, limited):
    buyer, seller = world.buyer(funds=1000), world.seller()
    for _ in range(9):  # Each job is two swaps.
        job = world.post(buyer)
        seller.step()
        buyer.award(job)
        seller.step()
        buyer.collect(job)
        seller.step()
    assert money(seller)["received"] == 270
    with pytest.raises(NoAnswer, match="limits its requests"):
        Mint(world.mint).swap([], [])
    assert set(limited.statuses) == {200}


@pytest.mark.spec("PAY-12")
def test_fund_outwaits_a_lockout(world, limited):
    while (
        limited.client.post("/v1/mint/bolt11", json={"quote": "x", "outputs": []}).status_code
        != 429
    ):
        pass
    done = world.cli("buyer", "fund", "100")
    assert (done.returncode, done.stdout) == (0, "the wallet has 100 sat\n")
    assert limited.statuses.count(429) == 4


@pytest.mark.spec("PAY-12")
def test_a_steady_trickle_is_broken_by_a_minute_of_silence(clock):
    pace, sent_at = mint_pace.Pace("https://mint.example"), []
    for _ in range(100):
        clock.now += 5 + pace.seconds_to_wait("swap")
        pace.count_request("swap")
        sent_at.append(clock.now)
    for start in range(80):
        run = sent_at[start : start + 21]
        assert any(later - earlier > 60 for earlier, later in pairwise(run))
    assert pace.seconds_to_wait("checkstate") == 0


@pytest.mark.spec("PAY-12")
def test_the_pauses_after_refusals_grow_and_vary(clock):
    paces = [mint_pace.Pace("http://127.0.0.1") for _ in range(2)]
    for shortest in (1, 3, 9, 61, 122, 244, 244):
        for pace in paces:
            pace.note_refusal("swap", None)
        first, second = (pace.seconds_to_wait("swap") for pace in paces)
        assert shortest <= first <= shortest + 3
        assert first != second


@pytest.mark.parametrize("status", [429, 503])
@pytest.mark.parametrize("as_date", [False, True])
@pytest.mark.spec("PAY-12")
def test_retry_after_is_honoured_on_every_path(between, clock, status, as_date):
    date = time.strftime("%a, %d %b %Y %T GMT", time.gmtime(time.time() + 600))
    between.faults["info"] = lambda _: (status, {}, {"Retry-After": date if as_date else "600"})
    mint = Mint(between.url)
    for ask in (mint.supported, mint.keysets):
        with pytest.raises(NoAnswer, match="limits its requests"):
            ask()
        clock.now += 400
    assert mint.keysets()
    assert [path for path, _ in between.requests] == ["info", "keysets"]


def test_a_short_refusal_is_ridden_out_with_no_wait_option(world, between):
    buyer, _, job = world.delivered()
    errors = [(429, {"detail": "Rate limit exceeded."})]
    between.faults["swap"] = lambda forward: errors.pop() if errors else forward()
    assert buyer.collect(job).fee == 1


@pytest.mark.parametrize(
    ("status", "words"), [(308, 'redirects to "/there"'), (404, "no open mint")]
)
def test_a_wrong_url_is_a_lasting_fault(world, between, status, words):
    between.faults["info"] = lambda _: (status, {}, {"Location": "/there"})
    with pytest.raises(Stop, match=words) as raised:
        world.buyer().fund(5, wait=120)
    assert raised.value.status == 2


def test_an_unpaid_invoice_is_not_taken_for_silence_while_its_turn_is_awaited(
    world, limited, monkeypatch
):
    monkeypatch.setattr(mint_pace, "_TRANSACTIONS", 1)
    limited.faults["mint/quote/bolt11/"] = lambda _: (200, {"state": "UNPAID"})
    with pytest.raises(NotYet, match="not paid yet"):
        world.buyer().fund(5, wait=2)
