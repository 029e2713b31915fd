"""The minimal buyer and seller, against each other and against the reference roles."""

import ast
import subprocess
import sys
from pathlib import Path

import pytest

import mobee_proto
from mobee_proto import audit, trading, validate
from mobee_proto._roles.buyer.drafts import Order
from tests.support import PATIENCE, ROOT
from tools.drafts import BUYER, RIVAL
from tools.trades import creq_of

from .faults import AWARD, asks_for, on_event, on_request, sends
from .world import BOTH, ODD, money

EXAMPLES = ROOT / "examples/minimal"
STEPS = ["offer", "claim", "award", "result", "accept", "wrap", "receipt"]


def start(world, role):
    worker = world.folder / "worker"
    if not worker.exists():
        worker.write_text(f"#!/bin/sh\n{world.command[-1]}\n")
        worker.chmod(0o700)
    given = {"TASK": world.task, "AMOUNT": "30", "BUYER": BUYER.pubkey, "WORKER": str(worker)}
    given["PROFILE"] = world.profile
    environment = world.environment() | {f"MOBEE_{name}": value for name, value in given.items()}
    streams = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, "text": True}
    child = subprocess.Popen([sys.executable, EXAMPLES / f"{role}.py"], env=environment, **streams)
    world.stack.enter_context(child)
    world.stack.callback(child.kill)
    return child


def ending(child, status=0):
    output, errors = child.communicate(timeout=PATIENCE)
    assert (child.returncode, "Traceback" in errors) == (status, False), errors
    return errors if status else output.strip()


def assert_one_clean_trade(world):
    assert (world.count(*STEPS), world.runs) == ([1] * len(STEPS), 1)
    report = audit(world.events())
    assert [(job.profile, job.state) for job in report.jobs] == [(world.profile, "settled")]
    assert list(report.all_findings()) == []
    assert all(validate(event, strict=True) for event in world.events())


@pytest.mark.parametrize("profile", [*BOTH, "maxplayer-2"])
def test_they_trade_with_each_other_and_a_second_run_repeats_nothing(world):
    for _ in range(2):
        seller, buyer = start(world, "seller"), start(world, "buyer")
        assert Path(ending(buyer), "answer.txt").read_text() == world.task
        assert ending(seller) == "the wallet has 29 sat"
        assert_one_clean_trade(world)
    assert trading.Wallet(world.folder / "buyer", BUYER.secret, world.mint).balance() == 9


@pytest.mark.parametrize("profile", BOTH)
def test_the_minimal_buyer_hires_the_reference_seller(world):
    seller = world.start("-m", "mobee_proto", *world.selling("--exit-after", "1"))
    assert Path(ending(start(world, "buyer")), "answer.txt").read_text() == world.task
    assert seller.wait(PATIENCE) == 0
    assert money(world.seller()) == {"received": 30, "fees": 1, "balance": 29}
    assert_one_clean_trade(world)


@pytest.mark.parametrize("profile", BOTH)
def test_the_reference_buyer_hires_the_minimal_seller(world):
    seller, buyer = start(world, "seller"), world.buyer(funds=100)
    collected = buyer.hire(Order(world.task, 30, PATIENCE, world.profile, ODD.pubkey), PATIENCE)
    assert (collected.folder / "answer.txt").read_text() == world.task
    assert ending(seller) == "the wallet has 29 sat"
    assert_one_clean_trade(world)


def test_the_minimal_buyer_signs_one_award_although_its_ok_is_lost(faulty):
    seller = start(faulty, "seller")
    faulty.scripted.script = on_event(AWARD)
    assert "did not answer" in ending(start(faulty, "buyer"), status=1)
    # Another claim would now come first, so an award that was signed again would differ.
    [offer], [claim] = faulty.events("offer"), faulty.events("claim")
    rival = faulty.hand(seller=RIVAL)
    earlier = rival.claim.put(["e", offer["id"], "", "root"]).but(
        created_at=claim["created_at"] - 1
    )
    faulty.publish(earlier.put(["creq", creq_of(rival.request(i=offer["id"]))]))
    faulty.scripted.script = None
    ending(start(faulty, "buyer"))
    first, second = sends(faulty.scripted, AWARD)
    assert (first, ending(seller)) == (second, "the wallet has 29 sat")


def test_the_minimal_buyer_awards_nothing_after_an_unanswered_probe(faulty):
    start(faulty, "seller")
    faulty.scripted.script = on_request(asks_for(AWARD))
    assert "did not answer" in ending(start(faulty, "buyer"), status=1)
    assert sends(faulty.scripted, AWARD) == []


def test_the_minimal_seller_does_no_work_for_a_rivals_award(faulty):
    trade = faulty.hand(seller=RIVAL)

    def award_the_rival(peer, frame):
        if frame[0] == "EVENT":
            faulty.publish(trade.claim, trade.award)
        return False

    faulty.publish(trade.offer)
    faulty.scripted.script = award_the_rival
    assert "chose another claim" in ending(start(faulty, "seller"), status=1)
    assert faulty.runs == 0


@pytest.mark.parametrize("role", ["buyer", "seller"])
def test_each_is_short_and_uses_public_names_alone(role):
    text = (EXAMPLES / f"{role}.py").read_text(encoding="utf-8")
    assert len(text.splitlines()) <= 200
    public = {"mp": mobee_proto.__all__, "trading": trading.__all__}
    used = [node for node in ast.walk(ast.parse(text)) if isinstance(node, ast.Attribute)]
    for node in used:
        owner = getattr(node.value, "id", None)
        assert node.attr in public.get(owner, [node.attr])
        assert not node.attr.startswith("_") or node.attr == "__name__"
    assert "mobee_wire" not in text
    assert "mobee_proto." not in text


def test_a_wallet_takes_only_the_payment_that_it_expects(world, free_net):
    payer = trading.Wallet(world.folder / "payer", BUYER.secret, world.mint)
    payer.fund(40, lambda _: None)
    payment = payer.pay("11" * 32, 30, ODD.pubkey)
    wrap = trading.wrap_payment(payment, BUYER.secret, ODD.pubkey)
    assert trading.unwrap_payment(wrap, ODD.secret) == (BUYER.pubkey, payment)
    assert trading.unwrap_payment(wrap, RIVAL.secret) is None
    payee = trading.Wallet(world.folder / "payee", ODD.secret, world.mint)
    with pytest.raises(trading.Refused, match="for 30 sat"):
        payee.redeem(payment, 31)
    with pytest.raises(trading.Refused, match="another mint"):
        trading.Wallet(world.folder / "other", ODD.secret, free_net.mint).redeem(payment, 30)
    for _ in range(2):
        payee.redeem(payment, 30)
    assert (payer.balance(), payee.balance()) == (9, 29)


def test_a_wallet_spends_no_real_money_unless_it_is_told_to(tmp_path, monkeypatch):
    monkeypatch.setattr("mobee_proto._clients.mint._exchange", lambda *_: 1 // 0)
    wallet = trading.Wallet(tmp_path, BUYER.secret, "https://mint.example")
    for spend in (lambda: wallet.fund(1, print), lambda: wallet.pay("11" * 32, 1, ODD.pubkey)):
        with pytest.raises(trading.Stop, match="outside loopback"):
            spend()


def test_a_sentinel_is_for_one_job_and_is_no_link(tmp_path):
    (tmp_path / "a.txt").write_text("ok\n")
    trading.write_sentinel(tmp_path, "ab" * 32)
    sentinel = tmp_path / "MOBEE_EXECUTION_SENTINEL"
    assert sentinel.read_text().endswith("files: 1\nbytes: 3\n")
    assert trading.has_sentinel(tmp_path, "11" * 32, "ab" * 32)
    assert not trading.has_sentinel(tmp_path, "11" * 32, "cd" * 32)
    with pytest.raises(ValueError, match="64 lowercase hex digits"):
        trading.has_sentinel(tmp_path, "11" * 32, "ab")
    sentinel.symlink_to(sentinel.rename(tmp_path / "elsewhere"))
    assert not trading.has_sentinel(tmp_path, "11" * 32, "ab" * 32)


def test_each_name_of_trading_is_documented():
    guide = (ROOT / "docs/own-roles.md").read_text(encoding="utf-8")
    assert [name for name in trading.__all__ if f"`{name}`" not in guide] == []
