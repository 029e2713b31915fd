"""The buyer on a relay that limits, forgets or is crowded, and with peers that get it wrong."""

import json

import pytest

from mobee_proto._errors import NoAnswer, NotYet, Refused
from mobee_proto._roles.buyer import delivery
from mobee_proto._roles.buyer.drafts import Order
from tests.deployed_relay import DeployedRelay
from tools.drafts import RIVAL, STRANGER, Key
from tools.trades import creq_of

from .faults import AWARD, RESULT, WRAP, asks_for, on_event, on_request, sends
from .world import ODD, ledger


@pytest.fixture
def deployed(faulty):
    faulty.scripted = faulty.stack.enter_context(DeployedRelay())
    faulty.relay = faulty.scripted.url
    return faulty


def open_jobs(world, buyer, count):
    """Jobs that are awarded and held, as if this home had made them."""
    trades = [world.hand(task=f"{world.task} {n}", seller=Key(100 + n)) for n in range(count)]
    for trade in trades:
        world.publish(trade.offer, trade.claim, trade.award)
        buyer.ledger.reserve(trade.offer.id, 30, balance=lambda: 10**6)
    return trades


def requests(world):
    return [frame for frame in world.scripted.frames if frame[0] in ("REQ", "COUNT")]


@pytest.mark.spec("BUY-13")
def test_ledger_reads_many_jobs_in_few_requests(deployed):
    buyer = deployed.buyer()
    trades = open_jobs(deployed, buyer, 120)
    deployed.publish(trades[0].feedback, trades[119].feedback, trades[5].result)
    # Another job's seller has no say in this one.
    deployed.publish(trades[7].feedback.but(key=trades[8].seller).without("status"))
    report = ledger(buyer)
    assert not any(job["note"] for job in report["jobs"])
    assert (report["complete"], report["reserved"]) == (True, 118 * 30)
    assert not deployed.scripted.refused
    assert len(requests(deployed)) < 25


def test_one_seller_that_floods_a_read_holds_up_no_other_job(faulty):
    buyer = faulty.buyer()
    flooder, failed = open_jobs(faulty, buyer, 2)
    faulty.publish(failed.feedback)
    faulty.scripted.script = on_request(lambda f: flooder.seller.pubkey in f.get("authors", ()))
    report = ledger(buyer)
    assert (report["complete"], report["reserved"]) == (False, 30)


def test_ledger_gives_up_on_a_relay_that_falls_silent(faulty):
    buyer = faulty.buyer()
    open_jobs(faulty, buyer, 20)
    faulty.scripted.script = on_request(asks_for(RESULT))
    assert ledger(buyer)["reserved"] == 600
    assert sum(asks_for(RESULT)(frame[2]) for frame in requests(faulty)) == 4


def test_every_filter_names_kinds(deployed):
    buyer, trade = deployed.buyer(funds=100), deployed.hand()
    deployed.publish(trade.offer, trade.claim)
    buyer.waiting(trade.offer.id, 60, lambda: buyer.award(trade.offer.id, trade.claim.id))
    assert all("kinds" in wanted for frame in requests(deployed) for wanted in frame[2:])


@pytest.mark.parametrize("named", ["claim", "seller"])
@pytest.mark.spec("BUY-15")
def test_a_crowd_of_strangers_claims_blocks_no_award(faulty, named):
    buyer, trade = faulty.buyer(funds=100), faulty.hand(target=ODD if named == "seller" else None)
    faulty.scripted.cap = 20
    junk = [trade.claim.but(key=STRANGER, content=str(number)) for number in range(21)]
    faulty.publish(trade.offer, *junk, trade.claim)
    claim_id = trade.claim.id if named == "claim" else None
    assert buyer.award(trade.offer.id, claim_id).seller == ODD.pubkey


# A relay that forgets


@pytest.mark.spec("BUY-16")
def test_a_payment_that_the_relay_forgot_is_noted_and_sent_again(faulty):
    buyer, seller, job = faulty.delivered()
    buyer.collect(job)
    of_seller = [event for event in faulty.events() if event["pubkey"] == ODD.pubkey]
    faulty.scripted.events[:] = of_seller
    note = ledger(buyer)["jobs"][0]["note"]
    assert "has not redeemed the payment: `buyer collect`" in note
    assert "does not show the offer or the award or the accept or the receipt" in note
    faulty.buyer().collect(job)
    seller.step()
    faulty.assert_settled()
    assert ledger(buyer)["jobs"][0]["note"] is None
    faulty.buyer().collect(job)
    assert len(sends(faulty.scripted, WRAP)) == 2


@pytest.mark.spec("BUY-16")
def test_a_waiting_buyer_sends_what_the_relay_forgot(faulty):
    buyer, seller = faulty.buyer(funds=100), faulty.seller()
    job = faulty.post(buyer)
    faulty.scripted.events.clear()
    with pytest.raises(NotYet):
        buyer.award(job)
    seller.step()
    buyer.award(job)
    faulty.scripted.events.remove(*faulty.events("award"))
    with pytest.raises(NotYet):
        buyer.collect(job)
    seller.step()
    buyer.collect(job)
    seller.step()
    faulty.assert_settled()


@pytest.mark.spec("BUY-16", "BUY-5")
def test_a_forgotten_award_is_sent_seldom_and_never_after_the_deadline(faulty):
    buyer, _, job = faulty.claimed()
    buyer.award(job)
    faulty.scripted.events.remove(*faulty.events("award"))
    faulty.scripted.script = on_event(AWARD, "invalid: too old")
    for _ in range(3):
        with pytest.raises(NotYet):
            buyer.collect(job)
    assert sum("did not take the award again" in line for line in faulty.said) == 1
    assert buyer.ledger.reserved() == 31
    faulty.ahead = 3601
    with pytest.raises(Refused, match="is over"):
        faulty.buyer().collect(job)
    assert len(sends(faulty.scripted, AWARD)) == 2


def test_hire_goes_on_posting_while_the_relay_is_away(faulty):
    def away_at_first(peer, frame):
        return len(sends(faulty.scripted, 3401)) < 4 and on_event(3401)(peer, frame)

    faulty.scripted.script = away_at_first
    with pytest.raises(NoAnswer):
        faulty.post(faulty.buyer())
    faulty.scripted.frames.clear()
    assert faulty.buyer().post(Order(faulty.task, 30, 60, faulty.profile), wait=120)
    assert faulty.count("offer") == [1]


# What is not taken is said


def test_an_invalid_claim_is_shown_with_its_finding(world):
    trade = world.hand()
    world.publish(trade.offer, claim := trade.claim.without("p", ODD.pubkey))
    world.buyer(funds=100)
    for command in (["claims"], ["award", "--wait=3"], ["award", claim.id]):
        done = world.cli("buyer", command[0], trade.offer.id, *command[1:])
        said = done.stdout + done.stderr
        assert said.count(f"{claim.id} by {ODD.pubkey} is invalid: tag.missing") == 1
        assert "no seller has answered" not in said


def test_an_invalid_result_is_shown_with_its_finding(world):
    buyer, trade = world.hand_awarded()
    world.publish(result := trade.delivery.put(["amount", "8"]))
    for _ in range(2):
        with pytest.raises(NotYet, match="no result that can be taken"):
            buyer.collect(trade.offer.id)
    [line] = [line for line in world.said if result.id in line]
    assert "is invalid: tag.value" in line
    assert ledger(buyer)["jobs"][0]["note"] == line


def test_strangers_cannot_flood_what_a_buyer_says(faulty):
    buyer, trade = faulty.buyer(funds=100), faulty.hand()
    faulty.publish(trade.offer, *(trade.claim.without("p").later(n) for n in range(50)))
    faulty.said.clear()
    with pytest.raises(NotYet):
        buyer.award(trade.offer.id)
    assert len(faulty.said) == 21


@pytest.mark.parametrize(
    ("lock", "fits"),
    [
        ({"k": "P2PK", "d": f"02{ODD.pubkey}"}, True),
        ({"k": "P2PK", "d": f"03{ODD.pubkey}", "t": [["sigflag", "SIG_INPUTS"]]}, True),
        ({"k": "P2PK", "d": f"02{RIVAL.pubkey}"}, False),
        ({"k": "P2PK", "d": f"02{ODD.pubkey}", "t": [["locktime", "1"]]}, False),
        ({"k": "HTLC", "d": f"02{ODD.pubkey}"}, False),
    ],
)
@pytest.mark.spec("BUY-6")
def test_a_claim_that_asks_for_another_lock_is_unfit(world, lock, fits):
    buyer, trade = world.buyer(funds=100), world.hand()
    claim = trade.claim.put(["creq", creq_of(trade.request(nut10=lock))])
    world.publish(trade.offer, claim)
    if fits:
        assert buyer.award(trade.offer.id)
        return
    with pytest.raises(Refused, match=r"\(nut10\) asks for the lock"):
        buyer.award(trade.offer.id, claim.id)
    assert json.dumps(lock["k"]) in world.said[-1]


def test_what_a_killed_fetch_left_is_removed_and_a_live_ones_is_not(world):
    buyer, _, job = world.delivered()
    killed = world.start("tests/money/crash.py", "delivery.extracted", "buyer", "collect", job)
    killed.wait()
    folder = buyer.home.folder / "deliveries"
    [leftover] = folder.iterdir()
    (folder / ".fetch-a1_b2").mkdir()
    with buyer.home.lock(job):
        delivery.remove_leftovers(world.buyer().home)
        assert list(folder.iterdir()) == [leftover]
    buyer.collect(job)
    assert [path.name for path in folder.iterdir()] == [job]
