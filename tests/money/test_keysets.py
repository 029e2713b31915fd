"""Keysets that retire and expire, and holds at more than one mint."""

import dataclasses
import json
import threading
import time
from contextlib import ExitStack

import pytest

from mobee_proto._localnet import servers
from mobee_proto._localnet.environment import mint_python
from mobee_proto.buyer import InsufficientAvailable
from tests.support import PATIENCE

from .faults import altering, forget_mints
from .world import DAY, ledger, money


@pytest.fixture(scope="module")
def net(net, tmp_path_factory):
    """Its mint has two keysets, as it was started again with a second one."""
    folder = tmp_path_factory.mktemp("mint")

    def start(stack, number):
        path = f"m/0'/0'/{number}'"
        settings = {"MINT_PRIVATE_KEY": "7" * 64, "MINT_DERIVATION_PATH": path}
        settings["MINT_INPUT_FEE_PPK"] = "100"
        url, mint = servers._mint(stack, folder, mint_python(print), settings)
        assert servers._wait_for_log(mint, folder / "mint.log", b"Application startup complete")
        return url

    with ExitStack() as stack:
        start(stack, 0)
    with ExitStack() as stack:
        yield dataclasses.replace(net, mint=start(stack, 1))


class Rotation:
    """Lists the old keyset alone until `retire`. Like CDK, it then refuses what it must."""

    def __init__(self, between):
        self.old, self.new = between.client.get("/v1/keysets").json()["keysets"]
        self.listed = [self.old | {"active": True}]
        between.faults["keysets"] = lambda _: (200, {"keysets": self.listed})
        between.faults["swap"] = between.faults["mint/bolt11"] = self._judge
        self._is_retired = self._is_expired = False

    def retire(self, expires_in=None, dropped=False, noticed=True):
        expiry = expires_in and int(time.time()) + expires_in
        old = [] if dropped else [self.old | {"active": False, "final_expiry": expiry}]
        self.listed = [*old, self.new]
        self._is_retired, self._is_expired = True, dropped or (expires_in or 0) < 0
        if noticed:
            forget_mints()

    def _judge(self, forward):
        def has_old(side):
            return any(entry["id"] == self.old["id"] for entry in forward.request.get(side, []))

        if self._is_expired and has_old("inputs"):
            return 400, {"code": 12003, "detail": "Keyset has expired"}
        if self._is_retired and has_old("outputs"):
            return 400, {"code": 12002, "detail": "Keyset is inactive"}
        return forward()

    def held_by(self, role, mint):
        names = {self.old["id"]: "old", self.new["id"]: "new"}
        return {names[proof.keyset_id] for proof in role.wallet.proofs(mint)}


@pytest.fixture
def rotation(between):
    return Rotation(between)


@pytest.mark.parametrize("ending", [{"expires_in": -5}, {"dropped": True}])
@pytest.mark.spec("PAY-14")
def test_expired_ecash_is_shown_apart_and_spoils_no_payment(world, rotation, ending):
    world.buyer(funds=8)
    rotation.retire(**ending)
    buyer, seller, job = world.delivered()
    buyer.collect(job)
    seller.step()
    expected = {"funded": 108, "paid": 30, "fees": 1, "balance": 69, "lost": 8, "expired": 8}
    assert money(buyer) == expected
    assert "(funded 108, paid 30, fees 1, expired 8)" in world.cli("buyer", "ledger").stdout
    rotation.retire()  # The mint takes it after all, and nothing was thrown away.
    assert ledger(buyer)["wallets"][0]["balance"] == 76


@pytest.mark.spec("PAY-14", "BUY-2")
def test_ecash_that_expires_under_a_hold_stops_the_accept(world, rotation):
    buyer, _, job = world.delivered()
    rotation.retire(expires_in=-5)
    with pytest.raises(InsufficientAvailable, match="the wallet has 0 available"):
        buyer.collect(job)
    assert world.count("accept") == [0]
    buyer.fund(40, wait=120)
    buyer.collect(job)


@pytest.mark.spec("PAY-14")
def test_expiry_goes_by_the_mints_clock(world, between, rotation):
    buyer = world.buyer(funds=8)
    rotation.retire(expires_in=DAY)
    later = {"Date": time.strftime("%a, %d %b %Y %T GMT", time.gmtime(time.time() + 2 * DAY))}
    between.faults["keysets"] = lambda _: (200, {"keysets": rotation.listed}, later)
    assert ledger(buyer)["wallets"][0]["expired"] == 8


@pytest.mark.parametrize("role", ["buyer", "seller"])
@pytest.mark.spec("PAY-14")
def test_ledger_moves_ecash_out_of_an_inactive_keyset(world, rotation, role):
    buyer, seller, job = world.delivered()
    buyer.collect(job)
    seller.step()
    rotation.retire(expires_in=30 * DAY)
    [account] = json.loads(world.cli(role, "ledger", "--format=json").stdout)["wallets"]
    assert rotation.held_by({"buyer": buyer, "seller": seller}[role], world.mint) == {"new"}
    assert (account["balance"], account["lost"]) == ({"buyer": 68, "seller": 28}[role], 0)


@pytest.mark.spec("PAY-14")
def test_a_running_seller_moves_its_ecash_out_of_an_inactive_keyset(world, rotation):
    buyer, seller, job = world.delivered()
    buyer.collect(job)
    seller.step()
    rotation.retire(expires_in=30 * DAY)
    seller.step()
    assert (rotation.held_by(seller, world.mint), money(seller)["balance"]) == ({"new"}, 28)


@pytest.mark.spec("PAY-14")
def test_renewing_never_takes_its_fee_from_a_hold(world, rotation):
    buyer, seller = world.buyer(funds=31), world.seller()
    job = world.post(buyer)
    seller.step()
    buyer.award(job)
    seller.step()
    rotation.retire(expires_in=DAY)
    assert ledger(buyer)["wallets"][0]["balance"] == 31
    buyer.collect(job)


@pytest.mark.spec("PAY-10", "PAY-14")
def test_a_rotation_that_was_not_noticed_is_planned_around(world, rotation):
    buyer, seller, job = world.delivered()
    rotation.retire(noticed=False)
    buyer.collect(job)
    seller.step()
    world.assert_settled()
    assert rotation.held_by(buyer, world.mint) == {"new"}


@pytest.mark.spec("BUY-1")
def test_a_hold_counts_only_at_its_own_mint(world, free_net):
    seller = world.seller(mints=(world.mint, free_net.mint))
    here, there = world.buyer(funds=100), world.buyer(funds=50, mint=free_net.mint)
    jobs = [world.post(here, amount) for amount in (90, 21, 30, 10)]
    seller.step()
    here.award(jobs[0])
    there.award(jobs[1])
    with pytest.raises(InsufficientAvailable, match="wallet has 29 available"):
        there.award(jobs[2])
    with pytest.raises(InsufficientAvailable, match="wallet has 9 available"):
        here.award(jobs[3])
    with pytest.raises(InsufficientAvailable, match="budget has 8 available"):
        world.buyer(mint=free_net.mint, cap=120).award(jobs[3])


def test_a_mint_that_hangs_holds_up_no_other(world, between, free_net):
    is_asked, is_over = threading.Event(), threading.Event()
    between.faults["mint/bolt11"] = altering(lambda _: is_asked.set() or is_over.wait(PATIENCE))
    slow = threading.Thread(target=world.buyer().fund, args=[5, 120])
    slow.start()
    is_asked.wait(PATIENCE)
    world.buyer(funds=7, mint=free_net.mint)
    assert [path for path, _ in between.requests][-1] == "mint/bolt11"
    assert world.buyer().wallet.balance(world.mint) == 0
    is_over.set()
    slow.join()
