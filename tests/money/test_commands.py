"""The roles as a user runs them: separate processes that find each other through the relay."""

import json
import signal
import subprocess
from contextlib import ExitStack
from pathlib import Path

import pytest

from mobee_proto._errors import NotYet
from mobee_proto._localnet.relay import local_relay
from tests.support import PATIENCE, check_output
from tools.drafts import BUYER

from .faults import on_request
from .world import BOTH, ODD, World, money


def selling(world, *more):
    child = world.start(
        "-m", "mobee_proto", *world.selling(*more), stderr=subprocess.PIPE, text=True
    )
    assert child.stderr.readline() == f"selling as {ODD.pubkey}\n"
    return child


def output(world, *arguments, **more):
    done = world.cli(*arguments, **more)
    assert done.returncode == 0, done.stderr
    assert BUYER.secret not in done.stdout + done.stderr
    return done.stdout.strip()


@pytest.mark.parametrize("profile", BOTH)
def test_hire(world, profile):
    seller = selling(world, "--exit-after", "1")
    assert output(world, "buyer", "fund", 100) == "the wallet has 100 sat"
    folder = output(
        world, "buyer", "hire", "-", "--amount", 30, "--profile", profile, stdin=world.task
    )
    assert Path(folder, "answer.txt").read_text() == world.task
    assert seller.wait(PATIENCE) == 0
    assert ODD.secret not in seller.stderr.read()
    world.assert_settled()
    for role in ("buyer", "seller"):
        check_output(
            f"{role}-ledger", json.loads(output(world, role, "ledger", "--format", "json"))
        )
    assert "paid, 30 sat, 1 run" in output(world, "seller", "ledger")


def test_step_by_step(world):
    buyer, seller = world.buyer(funds=100), world.seller()
    job = output(world, "buyer", "post", world.task, "--amount", 30, "--seller", ODD.pubkey)
    assert world.cli("buyer", "award", job).returncode == 2
    seller.step()
    _, claim, _, by, verdict = output(world, "buyer", "claims", job).split()
    assert (by, verdict) == (ODD.pubkey, "fits")
    short = world.cli("buyer", "award", job, claim, "--cap", 20)
    assert (short.returncode, buyer.ledger.reserved()) == (1, 0)
    assert (
        short.stderr == "Error: 31 sat is needed, and the budget has 20 available: raise the cap\n"
    )
    assert output(world, "buyer", "award", job, claim) == world.events("award")[0]["id"]
    seller.step()
    output(world, "buyer", "collect", job)
    seller.step()
    world.assert_settled()
    assert f"job {job} settled, 31 sat spent" in output(world, "buyer", "ledger")


def test_a_silent_relay_is_status_3(faulty):
    _, _, job = faulty.claimed()
    faulty.scripted.script = on_request()
    for command in (["award", job], ["ledger"]):
        done = faulty.cli("buyer", *command)
        assert (done.returncode, "did not answer" in done.stdout + done.stderr) == (3, True)


@pytest.mark.spec("SEL-10", "SEL-8")
def test_a_deaf_subscription_only_slows_the_seller(faulty):
    buyer, _, job = faulty.delivered()
    relay = faulty.scripted
    relay.store = relay.events.append  # No subscriber hears of anything.
    beats, seller = len(faulty.events("heartbeat")), selling(faulty)
    buyer.waiting(job, PATIENCE, lambda: _until(len(faulty.events("heartbeat")) > beats))
    buyer.collect(job)
    assert "paid" in seller.stderr.readline()
    seller.send_signal(signal.SIGTERM)
    assert seller.wait(PATIENCE) == 128 + signal.SIGTERM
    assert ["accepting", "n"] in faulty.events("heartbeat")[-1]["tags"]


def _until(condition):
    if not condition:
        raise NotYet


def test_one_seller_runs_from_a_home(world):
    selling(world)
    done = world.cli(*world.selling())
    assert (done.returncode, "another seller is running" in done.stderr) == (2, True)


def test_a_trade_on_a_relay_that_wants_authentication(net, tmp_path):
    with ExitStack() as stack:
        world = World(stack, net, tmp_path, "mobee-0")
        world.relay = stack.enter_context(local_relay(private=True))
        buyer, seller, job = world.claimed()
        buyer.award(job)
        seller.step()
        buyer.collect(job)
        seller.step()
        assert money(seller)["balance"] == 29
