"""Each role is killed at each step, and restarted. Fees are on, and the seller's Y is odd."""

import os
import select
import shlex
import signal
from itertools import cycle
from pathlib import Path

import pytest
from coincurve import PrivateKey

from tests.support import PATIENCE

from .faults import AWARD, on_event
from .world import BOTH, ODD, ledger, money, state


def steps(table):
    """`table` gives what is seen after a crash at each failpoint. The profiles take turns."""
    rows = [(profile, *row) for profile, row in zip(cycle([*BOTH, "maxplayer-2"]), table.items())]
    return pytest.mark.parametrize(("profile", "point", "seen"), rows, ids=list(table))


def crash(world, point, *arguments):
    child = world.start(str(Path(__file__).with_name("crash.py")), point, *arguments)
    assert child.wait(PATIENCE) == -signal.SIGKILL


def finish(world, job):
    buyer, seller = world.buyer(), world.seller()
    seller.step()
    buyer.award(job)
    seller.step()
    buyer.collect(job)
    seller.step()


def test_the_sellers_key_has_an_odd_y():
    assert PrivateKey.from_hex(ODD.secret).public_key.format()[0] == 3


# What is held after the crash, and how many awards are public.
@steps(
    {
        "probe.answered": (0, 0),
        "hold.taken": (0, 0),
        "award.queued": (0, 0),
        "award.stored": (31, 0),
        "award.counted": (31, 0),
        "award.sent": (31, 1),
        "award.answered": (31, 1),
    }
)
@pytest.mark.spec("BUY-4", "AWD-1")
def test_buyer_killed_while_awarding(world, point, seen):
    buyer, _, job = world.claimed()
    crash(world, point, "buyer", "award", job)
    assert (ledger(buyer)["reserved"], *world.count("award")) == seen
    stored = buyer.outbox.get(job, "award")
    world.ahead += 2  # An award that was signed again would have another id.
    finish(world, job)
    world.assert_settled()
    assert stored is None or stored.id == world.events("award")[0]["id"]


# The balance after the crash, and how many accepts, wraps and receipts are public.
@steps(
    {
        "delivery.extracted": (100, 0, 0, 0),
        "delivery.verified": (100, 0, 0, 0),
        "accept.stored": (100, 0, 0, 0),
        "accept.sent": (100, 1, 0, 0),
        "pay.planned": (100, 1, 0, 0),
        "pay.stored": (0, 1, 0, 0),
        "pay.signed": (0, 1, 0, 0),
        "pay.closed": (69, 1, 0, 0),
        "hold.spent": (69, 1, 0, 0),
        "payment.counted": (69, 1, 0, 0),
        "payment.sent": (69, 1, 1, 0),
        "payment.answered": (69, 1, 1, 0),
        "receipt.stored": (69, 1, 1, 0),
        "receipt.sent": (69, 1, 1, 1),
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
    crash(world, "pay.signed", "buyer", "collect", job)
    report = ledger(buyer)
    assert (report["reserved"], report["spent"], report["wallets"][0]["balance"]) == (0, 31, 69)
    assert "collect" in report["jobs"][0]["note"]
    assert world.count("wrap", "receipt") == [0, 0]


def test_another_job_is_awarded_from_the_change_of_an_interrupted_payment(world):
    buyer, seller, job = world.delivered()
    crash(world, "pay.signed", "buyer", "collect", job)
    other = world.post(buyer, 60)
    seller.step()
    buyer.award(other)
    assert (buyer.ledger.reserved(), buyer.ledger.spent()) == (61, 31)


@pytest.mark.parametrize("point", ["fund.stored", "fund.signed"])
def test_buyer_killed_while_funding(world, point):
    crash(world, point, "buyer", "fund", "100")
    buyer = world.buyer()
    assert ledger(buyer)["complete"]
    assert money(buyer) == {"funded": 100, "balance": 100}


@pytest.mark.spec("BUY-4")
def test_buyer_killed_between_a_refusal_and_the_release(faulty):
    buyer, _, job = faulty.claimed()
    faulty.scripted.script = on_event(AWARD, "blocked: no")
    crash(faulty, "award.answered", "buyer", "award", job)
    assert buyer.ledger.reserved() == 31
    assert ledger(buyer)["reserved"] == 0


@steps(
    {
        "claim.queued": 0,
        "claim.stored": 0,
        "claim.sent": 1,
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
        "job.awarded": ("awarded", 1),
        "command.starting": ("executing", 1),
        "command.ended": ("executing", 2),
        "delivery.committed": ("committed", 1),
        "delivery.pushed": ("committed", 1),
        "result.stored": ("delivered", 1),
        "result.sent": ("delivered", 1),
    }
)
@pytest.mark.spec("SEL-2", "SEL-5")
def test_seller_killed_while_working(world, point, seen):
    buyer, seller, job = world.claimed()
    buyer.award(job)
    crash(world, point, *world.selling())
    assert state(seller) == seen[0]
    world.ahead += 2
    finish(world, job)
    world.assert_settled(runs=seen[1])


@steps(
    {
        "redeem.stored": 0,
        "redeem.signed": 0,
        "redeem.closed": 29,
        "job.paid": 29,
    }
)
@pytest.mark.spec("PAY-8", "PAY-10")
def test_seller_killed_while_redeeming(world, point, seen):
    buyer, seller, job = world.delivered()
    buyer.collect(job)
    crash(world, point, *world.selling())
    assert seller.wallet.balance(world.mint) == seen
    finish(world, job)
    world.assert_settled()


def test_a_command_dies_with_its_seller(world):
    buyer, _, job = world.claimed()
    buyer.award(job)
    # The command holds this pipe open for as long as it lives.
    os.mkfifo(pipe := world.folder / "pipe")
    world.command = ["sh", "-c", f"exec > {shlex.quote(str(pipe))}; echo up; sleep 1000"]
    child = world.start("-m", "mobee_proto", *world.selling())
    with pipe.open() as alive:
        assert alive.readline() == "up\n"
        child.kill()
        assert select.select([alive], [], [], PATIENCE)[0]
        assert alive.read() == ""
