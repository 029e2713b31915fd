"""A relay that loses things, and a counterparty that means harm."""

import sqlite3
import subprocess
import sys
import tempfile
import time
from contextlib import ExitStack, closing

import pytest

from mobee_proto._errors import Refused, Stop
from mobee_proto._roles.buyer.drafts import Order
from mobee_proto._roles.seller.work import Command
from mobee_proto.buyer import Ledger
from tests.support import PATIENCE
from tools.drafts import BUYER, Draft

from .faults import refuse_counts
from .world import DAY, ODD, World, git, ledger, money, state


@pytest.fixture
def profile():
    return "maxplayer-1"


@pytest.fixture
def capped(net, tmp_path, profile):
    with ExitStack() as stack:
        world = World(stack, net, tmp_path, profile, scripted=True)
        world.scripted.cap = 12
        world.scripted.script = refuse_counts
        yield world


def flood(world, key, kind, tag):
    """One second that fills a page, so no query for it is ever answered in full."""
    now = world.now()
    world.publish(*(Draft(key, now, kind, [tag], str(number)) for number in range(20)))


@pytest.mark.spec("BUY-11")
def test_a_wrap_that_the_relay_lost_is_sent_again_and_is_still_one_payment(capped):
    buyer, seller, job = capped.delivered()
    buyer.collect(job)
    capped.scripted.events = [each for each in capped.scripted.events if each["kind"] != 1059]
    capped.ahead = 1000
    buyer.collect(job)
    seller.step()
    capped.ahead = 2000
    buyer.collect(job)
    capped.assert_settled()


def test_a_seller_says_when_it_cannot_read_all_its_wraps(capped):
    _, seller, _ = capped.delivered()
    flood(capped, BUYER, 1059, ["p", ODD.pubkey])
    seller.step()
    assert "A payment may be waiting" in capped.said[-1]


@pytest.mark.spec("SEL-4")
def test_a_buyer_that_floods_its_job_keeps_no_slot(capped):
    _, seller, job = capped.claimed()
    flood(capped, BUYER, 3405, ["e", job])
    states = []
    for capped.ahead in (0, 400, 4000):
        seller.step()
        states.append(state(seller))
    assert (states, capped.runs) == (["claimed", "lapsed", "released"], 0)


def test_a_lapsed_claim_is_not_kept_for_ever(world):
    seller = world.seller()
    world.buyer().post(Order(world.task, 30, 300 * DAY, world.profile))
    for world.ahead in (0, 400, DAY + 800):
        seller.step()
    assert state(seller) == "released"


@pytest.mark.spec("BUY-13")
def test_a_seller_that_floods_its_job_keeps_the_hold_only_while_it_could_be_paid(capped):
    buyer, trade = capped.hand_awarded()
    flood(capped, ODD, 3404, ["e", trade.offer.id])
    capped.ahead = 6 * DAY
    assert ledger(buyer)["reserved"] == 31
    capped.ahead = 8 * DAY
    assert ledger(buyer)["reserved"] == 0


@pytest.mark.spec("SEL-10")
def test_an_offer_from_the_future_hides_no_payment(world):
    buyer, seller = world.buyer(funds=100), world.seller()
    world.ahead = 3 * DAY
    job = world.post(buyer)
    world.ahead = 0
    seller.step()
    buyer.award(job)
    seller.step()
    buyer.collect(job)
    seller.step()
    assert money(seller)["balance"] == 29


def deliver_tree(world, trade, names):
    """One file, inside folders of these names, innermost first."""
    git("init", "-q", work := world.folder / "tree")
    entry = f"100644 blob {git('hash-object', '-w', '--stdin', cwd=work, input='x')}\tf\n"
    for name in names:
        entry = f"040000 tree {git('mktree', cwd=work, input=entry)}\t{name}\n"
    commit = git("commit-tree", git("mktree", cwd=work, input=entry), "-m", "x", cwd=work)
    git("push", "-qf", trade.remote, f"{commit}:refs/heads/{trade.branch}", cwd=work)
    world.publish(trade.but(commit=commit).delivery)


@pytest.mark.spec("BUY-12")
@pytest.mark.parametrize(
    ("names", "stop", "rejects"), [([".."], Refused, 1), (["a"] * 101, Stop, 0)], ids=["up", "deep"]
)
def test_a_malformed_tree_is_rejected_and_a_deep_one_is_over_a_limit(world, names, stop, rejects):
    buyer, trade = world.hand_awarded()
    deliver_tree(world, trade, names)
    with pytest.raises(stop, match="malformed" if rejects else "nested over"):
        buyer.collect(trade.offer.id)
    assert world.count("reject") == [rejects]
    assert list((buyer.home.folder / "deliveries").iterdir()) == []
    world.assert_unpaid(buyer)


def test_a_deep_tree_fails_the_job_and_leaves_nothing_behind(world, monkeypatch):
    (scratch := world.folder / "scratch").mkdir()
    monkeypatch.setattr(tempfile, "tempdir", str(scratch))
    world.command[-1] += f"; mkdir -p {'a/' * 1200}; echo x > {'a/' * 1200}f"
    buyer, seller, job = world.claimed()
    (scratch / f"mobee-proto-job-{job[:16]}-{ODD.pubkey[:16]}-killed").mkdir()
    buyer.award(job)
    seller.step()
    assert (state(seller), world.runs, list(scratch.iterdir())) == ("failed", 1, [])


@pytest.mark.spec("SEL-9")
def test_a_command_with_a_process_group_of_its_own_is_stopped_too(world):
    mark, buyer = world.folder / "pid", world.buyer(funds=100)
    script = (
        "import os, subprocess, sys; os.setpgid(0, 0); "
        "open(sys.argv[1], 'w').write(str(subprocess.Popen(['sleep', '600']).pid))"
    )
    seller = world.seller(command=Command((sys.executable, "-c", script, str(mark))))
    job = world.post(buyer)
    seller.step()
    buyer.award(job)
    seller.step()
    listing, ends = ["ps", "-o", "stat=", "-p", mark.read_text()], time.monotonic() + PATIENCE
    while subprocess.run(listing, capture_output=True).stdout.strip()[:1] not in b"Z":
        assert time.monotonic() < ends


def test_an_error_of_the_balance_function_is_its_own(tmp_path):
    def balance():
        with closing(sqlite3.connect(":memory:")) as other:
            return other.execute("SELECT sat FROM wallet")

    with pytest.raises(sqlite3.OperationalError, match="wallet"):
        Ledger(tmp_path / "ledger").reserve("job", 1, balance=balance)
