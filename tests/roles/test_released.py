"""Homes that the released commit's own code writes here, with money that it gave up for lost."""

import json
import subprocess
import sys
from contextlib import ExitStack
from pathlib import Path

import pytest

from mobee_proto._localnet.servers import localnet
from tests.money.faults import LOCKED, go_between, stalling
from tests.money.world import World, money
from tests.support import PATIENCE

RELEASED = "da9c92a"
pytestmark = pytest.mark.slow


@pytest.fixture(scope="module")
def source(tmp_path_factory):
    root = Path(__file__).parents[2]
    archive = subprocess.run(["git", "archive", RELEASED], cwd=root, capture_output=True)
    if archive.returncode:
        pytest.skip(f"this clone lacks commit {RELEASED}")
    folder = tmp_path_factory.mktemp("released")
    subprocess.run(["tar", "x"], input=archive.stdout, cwd=folder, check=True)
    return folder


@pytest.fixture(scope="module")
def net():
    with localnet(100, print) as running:
        yield running


class Released(World):
    def old_command(self, *arguments):
        path = {"PYTHONPATH": f"{self.source}:{self.source}/generated/python"}
        command = [sys.executable, "-m", "mobee_proto", *arguments]
        return {"args": command, "env": self.environment() | path, "cwd": self.source, "text": True}

    def old(self, *arguments):
        options = {"capture_output": True, "timeout": PATIENCE}
        return subprocess.run(**self.old_command(*arguments), **options).stdout.strip()

    def old_account(self, role):
        [account] = json.loads(self.old(role, "ledger", "--format=json"))["wallets"]
        return account

    def old_award(self):
        self.old("buyer", "fund", "100")
        job = self.old("buyer", "post", self.task, "--amount=30")
        self.old("buyer", "award", job, "--wait=60")
        return job


@pytest.fixture
def world(source, net, tmp_path):
    with ExitStack() as stack:
        made = Released(stack, net, tmp_path, "mobee-0")
        made.source, made.between = source, stack.enter_context(go_between(net.mint))
        made.mint = made.between.url
        yield made


@pytest.fixture
def old_seller(world):
    with subprocess.Popen(**world.old_command(*world.selling()), stderr=subprocess.PIPE) as seller:
        yield seller
        seller.kill()


def wait_for(process, words):
    assert any(words in line for line in process.stderr)


@pytest.mark.spec("PAY-10")
def test_a_payment_that_the_release_called_lost_is_recovered(world, old_seller):
    job = world.old_award()
    with stalling(world.between, "swap", LOCKED) as arrive:
        world.old("buyer", "collect", job, "--wait=60")
    arrive()
    world.old("buyer", "collect", job)
    assert world.old_account("buyer")["lost"] == 100
    assert world.cli("buyer", "ledger").returncode == 0
    assert money(world.buyer()) == {"funded": 100, "paid": 30, "fees": 1, "balance": 69}
    assert world.cli("buyer", "collect", job).returncode == 0
    wait_for(old_seller, " paid")
    old_seller.kill()
    world.assert_settled()


@pytest.mark.spec("PAY-10")
def test_a_job_that_the_release_paid_twice_gives_back_its_change(world, old_seller):
    job = world.old_award()
    with stalling(world.between, "swap", LOCKED) as arrive:
        world.old("buyer", "collect", job, "--wait=60")
    arrive()
    world.old("buyer", "collect", job)
    world.old("buyer", "fund", "50")
    world.old("buyer", "collect", job)
    assert "signed a second payment of 30 sat" in world.cli("buyer", "ledger").stdout
    expected = {"funded": 150, "paid": 30, "fees": 2, "balance": 88, "lost": 30}
    assert money(world.buyer()) == expected


@pytest.mark.spec("PAY-10")
def test_funds_that_the_release_could_not_take_in_are_recovered(world):
    with stalling(world.between, "mint/bolt11", LOCKED) as arrive:
        world.old("buyer", "fund", "100")
    arrive()
    assert world.old_account("buyer")["balance"] == 0
    assert world.cli("buyer", "ledger").returncode == 0
    assert money(world.buyer()) == {"funded": 100, "balance": 100}


@pytest.mark.spec("PAY-10")
def test_a_redemption_that_the_release_gave_up_is_recovered(world, old_seller):
    job = world.old_award()
    wait_for(old_seller, " delivered")

    def refuse_the_sellers(forward):
        if "witness" not in forward.request["inputs"][0]:
            return forward()
        late.append(forward)
        return LOCKED

    late = []
    world.between.faults["swap"] = refuse_the_sellers
    world.old("buyer", "collect", job)
    wait_for(old_seller, "is not taken")
    old_seller.kill()
    old_seller.wait()
    assert late[0]()[0] == 200
    assert json.loads(world.old("seller", "ledger", "--format=json"))["wallets"] == []
    assert "wallet 29 sat" in world.cli("seller", "ledger").stdout
    world.seller().step()
    world.assert_settled()
