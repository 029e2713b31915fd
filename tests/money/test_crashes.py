"""Each role is killed at each step, and restarted. Fees are on, and the seller's Y is odd."""

import os
import select
import shlex
import signal
from itertools import cycle
from pathlib import Path

import pytest
from coincurve import PrivateKey

from mobee_proto.buyer._award import award
from mobee_proto.buyer._collect import collect
from tests.support import PATIENCE

from .faults import AWARD, on_event
from .world import BOTH, ODD, ledger, money, state

QUEUE, SEND = "_roles.market:Market.queue_event", "_roles.market:Market.send"
PUBLISH, ENTER = "_transport.relay:Relay.publish", "_seller.book:Book.enter"
SWAP, CLOSE = "_transport.mint:Mint.swap", "_roles.wallet:Wallet._close"
PUSH = "_transport.git:Repository.push"


def steps(table):
    """The profiles take turns."""
    rows = [(profile, *row) for profile, row in zip(cycle(BOTH), table.values())]
    return pytest.mark.parametrize(("profile", "point", "seen"), rows, ids=list(table))


def crash(world, point, *arguments):
    child = world.start(str(Path(__file__).with_name("crash.py")), *point, *arguments)
    assert child.wait(PATIENCE) == -signal.SIGKILL


def finish(world, job):
    buyer, seller = world.buyer(), world.seller()
    seller.step()
    award(buyer, job)
    seller.step()
    collect(buyer, job)
    seller.step()


def test_the_sellers_key_has_an_odd_y():
    assert PrivateKey.from_hex(ODD.secret).public_key.format()[0] == 3


# What is held after the crash, and how many awards are public.
@steps(
    {
        "probed": (("after", "buyer._buyer:Buyer.probe", ""), (0, 0)),
        "reserved, nothing stored": (("after", "buyer._ledger:Ledger._write", ""), (0, 0)),
        "signed, not committed": (("after", QUEUE, "'award'"), (0, 0)),
        "stored": (("before", SEND, "'award'"), (31, 0)),
        "send counted": (("before", PUBLISH, ":3405,"), (31, 0)),
        "sent": (("after", PUBLISH, ":3405,"), (31, 1)),
        "confirmed": (("after", SEND, "'award'"), (31, 1)),
    }
)
@pytest.mark.spec("BUY-4", "AWD-1")
def test_buyer_killed_while_awarding(world, point, seen):
    buyer, _, job = world.claimed()
    crash(world, point, "buyer", "award", job)
    assert (ledger(buyer)["reserved"], *world.count("award")) == seen
    stored = buyer.market.outgoing(job, "award")
    world.ahead += 2  # An award that was signed again would have another id.
    finish(world, job)
    world.assert_settled()
    assert stored is None or stored.id == world.events("award")[0]["id"]


# The balance after the crash, and how many accepts, wraps and receipts are public.
@steps(
    {
        "fetched": (("after", "_transport.git:Repository.extract", ""), (100, 0, 0, 0)),
        "verified": (("after", "buyer._collect:_fetch", ""), (100, 0, 0, 0)),
        "bound": (("before", SEND, "'accept'"), (100, 0, 0, 0)),
        "accept sent": (("after", PUBLISH, ":3406,"), (100, 1, 0, 0)),
        "intent, not committed": (("after", "_roles.wallet:Wallet._plan", ""), (100, 1, 0, 0)),
        "intent": (("before", SWAP, ""), (0, 1, 0, 0)),
        "swapped, answer not stored": (("after", SWAP, ""), (0, 1, 0, 0)),
        "token locked": (("after", CLOSE, ""), (69, 1, 0, 0)),
        "spend recorded": (("after", "buyer._ledger:Ledger.mark_paid", ""), (69, 1, 0, 0)),
        "token wrapped": (("before", PUBLISH, ":1059,"), (69, 1, 0, 0)),
        "token sent": (("after", PUBLISH, ":1059,"), (69, 1, 1, 0)),
        "token confirmed": (("after", SEND, "'payment'"), (69, 1, 1, 0)),
        "receipt stored": (("before", SEND, "'receipt'"), (69, 1, 1, 0)),
        "receipt sent": (("after", PUBLISH, ":3400,"), (69, 1, 1, 1)),
    }
)
@pytest.mark.spec("BUY-10", "BUY-11", "PAY-10")
def test_buyer_killed_while_collecting(world, point, seen):
    buyer, _, job = world.delivered()
    crash(world, point, "buyer", "collect", job)
    assert (buyer.wallet.balance(world.mint), *world.count("accept", "wrap", "receipt")) == seen
    assert "lost" not in money(buyer)
    assert buyer.ledger.reserved() + buyer.ledger.spent() == 31
    world.ahead += 2
    finish(world, job)
    world.assert_settled()


def test_the_ledger_counts_an_interrupted_payment_and_sends_nothing(world):
    buyer, _, job = world.delivered()
    crash(world, ("after", SWAP, ""), "buyer", "collect", job)
    report = ledger(buyer)
    assert (report["reserved"], report["spent"], report["wallets"][0]["balance"]) == (0, 31, 69)
    assert "collect" in report["jobs"][0]["note"]
    assert world.count("wrap", "receipt") == [0, 0]


def test_another_job_is_awarded_from_the_change_of_an_interrupted_payment(world):
    buyer, seller, job = world.delivered()
    crash(world, ("after", SWAP, ""), "buyer", "collect", job)
    other = world.post(buyer, 60)
    seller.step()
    award(buyer, other)
    assert (buyer.ledger.reserved(), buyer.ledger.spent()) == (61, 31)


@pytest.mark.parametrize("when", ["before", "after"])
def test_buyer_killed_while_funding(world, when):
    crash(world, (when, "_transport.mint:Mint.issue", ""), "buyer", "fund", "100")
    buyer = world.buyer()
    assert ledger(buyer)["complete"]
    assert money(buyer) == {"funded": 100, "balance": 100}


@pytest.mark.spec("BUY-4")
def test_buyer_killed_between_a_refusal_and_the_release(faulty):
    buyer, _, job = faulty.claimed()
    faulty.scripted.script = on_event(AWARD, "blocked: no")
    crash(faulty, ("after", SEND, "'award'"), "buyer", "award", job)
    assert buyer.ledger.reserved() == 31
    assert ledger(buyer)["reserved"] == 0


@steps(
    {
        "claim, not committed": (("after", QUEUE, "'claim'"), 0),
        "claim stored": (("before", SEND, "'claim'"), 0),
        "claim sent": (("after", PUBLISH, ":3402,"), 1),
    }
)
@pytest.mark.spec("SEL-2")
def test_seller_killed_while_claiming(world, point, seen):
    job = world.post(world.buyer(funds=100))
    crash(world, point, *world.selling())
    assert world.count("claim") == [seen]
    world.ahead += 2
    finish(world, job)
    world.assert_settled()


# The state after the crash, and how often the command has run in the end.
@steps(
    {
        "awarded": (("after", ENTER, "'awarded'"), ("awarded", 1)),
        "executing": (("before", "_seller.work:run", ""), ("executing", 1)),
        "ran, nothing committed": (("after", "_seller.work:run", ""), ("executing", 2)),
        "committed": (("before", PUSH, ""), ("committed", 1)),
        "pushed": (("after", PUSH, ""), ("committed", 1)),
        "result stored": (("before", SEND, "'result'"), ("delivered", 1)),
        "result sent": (("after", PUBLISH, ":3403,"), ("delivered", 1)),
    }
)
@pytest.mark.spec("SEL-2", "SEL-5")
def test_seller_killed_while_working(world, point, seen):
    buyer, seller, job = world.claimed()
    award(buyer, job)
    crash(world, point, *world.selling())
    assert state(seller) == seen[0]
    world.ahead += 2
    finish(world, job)
    world.assert_settled(runs=seen[1])


@steps(
    {
        "intent": (("before", SWAP, ""), 0),
        "swapped, answer not stored": (("after", SWAP, ""), 0),
        "redeemed, not recorded": (("after", CLOSE, ""), 29),
        "paid": (("after", ENTER, "'paid'"), 29),
    }
)
@pytest.mark.spec("PAY-8", "PAY-10")
def test_seller_killed_while_redeeming(world, point, seen):
    buyer, seller, job = world.delivered()
    collect(buyer, job)
    crash(world, point, *world.selling())
    assert seller.wallet.balance(world.mint) == seen
    finish(world, job)
    world.assert_settled()


def test_a_command_dies_with_its_seller(world):
    buyer, _, job = world.claimed()
    award(buyer, job)
    # The command holds this pipe open for as long as it lives.
    os.mkfifo(pipe := world.folder / "pipe")
    world.command = ["sh", "-c", f"exec > {shlex.quote(str(pipe))}; echo up; sleep 1000"]
    child = world.start("-m", "mobee_proto", *world.selling())
    with pipe.open() as alive:
        assert alive.readline() == "up\n"
        child.kill()
        assert select.select([alive], [], [], PATIENCE)[0]
        assert alive.read() == ""
