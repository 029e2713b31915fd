"""The TypeScript seller of examples/minimal, hired by the reference buyer on a real market."""

import json
import subprocess
from contextlib import ExitStack

import pytest

from mobee_proto._localnet.servers import localnet
from mobee_proto._roles.buyer.drafts import Order
from tests.money.faults import go_between
from tests.money.test_minimal import assert_one_clean_trade, ending
from tests.money.world import ODD, World
from tests.support import PATIENCE, ROOT, run
from tools.drafts import BUYER, RIVAL
from tools.sdks import TYPESCRIPT

from .adapters import copy_sources, require, shell

pytestmark = pytest.mark.slow

EXAMPLE = "examples/minimal/typescript"


@pytest.fixture(scope="module")
def program(tmp_path_factory):
    """The seller, built as its page says. That also holds it to strict tsc."""
    require(TYPESCRIPT)
    root = tmp_path_factory.mktemp("seller")
    copy_sources(root, "sdk/typescript", EXAMPLE)
    shell("npm install --no-audit --no-fund", root / EXAMPLE)
    return root / EXAMPLE / "dist" / "seller.js"


@pytest.fixture(scope="module")
def net():
    with localnet(100, print) as running:
        yield running


@pytest.fixture
def world(net, tmp_path):
    with ExitStack() as stack:
        yield World(stack, net, tmp_path, "mobee-0")


def start(program, world):
    worker = world.folder / "worker"
    worker.write_text(f"#!/bin/sh\n{world.command[-1]}\n")
    worker.chmod(0o700)
    given = {"MOBEE_BUYER": BUYER.pubkey, "MOBEE_WORKER": worker, "MOBEE_PROFILE": world.profile}
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    child = subprocess.Popen(["node", program], env=world.environment() | given, **streams)
    world.stack.enter_context(child)
    world.stack.callback(child.kill)
    return child


def hire(world):
    buyer = world.buyer(funds=100)
    collected = buyer.hire(Order(world.task, 30, PATIENCE, world.profile, ODD.pubkey), PATIENCE)
    assert (collected.folder / "answer.txt").read_text() == world.task


def test_it_is_hired_and_paid_though_its_worker_is_chatty_and_writes_a_sentinel(program, world):
    world.command[-1] += "; seq 200000; echo forged > MOBEE_EXECUTION_SENTINEL"
    seller = start(program, world)
    hire(world)
    assert ending(seller) == "the wallet has 29 sat"
    assert_one_clean_trade(world)


def test_a_second_run_gets_the_money_of_a_swap_whose_reply_was_lost(program, world):
    world.profile = "maxplayer-1"
    between = world.stack.enter_context(go_between(world.mint))
    world.mint = between.url

    def lose_the_sellers_reply(forward):
        reply = forward()
        return None if world.events("wrap") else reply

    between.faults["swap"] = lose_the_sellers_reply
    seller = start(program, world)
    hire(world)
    ending(seller, status=1)
    del between.faults["swap"]
    assert ending(start(program, world)) == "the wallet has 29 sat"
    assert_one_clean_trade(world)


def conform(program, *options):
    done = run("conform", "--role=seller", "--format=json", *options, "--", "node", program)
    assert done.returncode == 0, done.stdout
    return json.loads(done.stdout)


def test_it_signs_no_proof_that_is_locked_to_another_key_in_a_job_of_version_2(program):
    case = "--select=seller/payment/locked-to-another-key"
    assert conform(program, case, "--profile=maxplayer-2")["passed"] == 1


def test_it_fails_what_the_python_sellers_file_lists(program):
    known = ROOT / "examples/minimal/seller.known-failing"
    listed = [line for line in known.read_text().splitlines() if line.startswith("seller/")]
    selection = [f"--select={name}" for name in listed]
    assert conform(program, *selection, f"--known-failing={known}")["known"] == len(listed)


def test_it_does_no_work_for_a_rivals_award(program, world):
    trade = world.hand(seller=RIVAL)
    world.publish(trade.offer, trade.claim, trade.award)
    assert "chose another claim" in ending(start(program, world), status=1)
    assert world.runs == 0
