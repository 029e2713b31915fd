"""Money leaves as a token that another wallet redeems, and that no crash can lose."""

import json
import os
import subprocess

import pytest

from mobee_proto._errors import Refused
from mobee_proto._localnet.environment import mint_python
from tests.support import PATIENCE, check_output

from .faults import LOCKED, stalling
from .world import ledger, money


def received_by_nutshell(world, token):
    """The balance of a new wallet of Nutshell's, once it has taken the token."""
    home = world.folder / "nutshell"
    home.mkdir()
    env = {"PATH": os.environ["PATH"], "HOME": str(home), "CASHU_DIR": str(home), "TOR": "FALSE"}
    wallet = [mint_python(print), "-I", "-c", "from cashu.wallet.cli.cli import cli; cli()"]
    for command in (["receive", token], ["balance"]):
        said = subprocess.check_output(
            [*wallet, "--host", world.mint, *command],
            env=env | {"MINT_URL": world.mint},
            cwd=home,
            input="y\n",
            text=True,
            timeout=PATIENCE,
        )
    return int(said.rpartition("Balance: ")[2].split()[0])


def tokens(world, role):
    report = json.loads(world.cli(role, "ledger", "--format=json").stdout)
    check_output(f"{role}-ledger", report)
    return [withdrawal["token"] for withdrawal in report["withdrawals"]]


def test_a_sellers_earnings_leave_as_a_token_that_another_wallet_redeems(world):
    buyer, seller, job = world.delivered()
    buyer.collect(job)
    seller.step()
    token = world.cli("seller", "withdraw").stdout.strip()
    assert money(seller) == {"received": 30, "paid": 28, "withdrawn": 28, "fees": 2}
    assert tokens(world, "seller") == [token]
    assert received_by_nutshell(world, token) == 27
    assert tokens(world, "seller") == []
    done = world.cli("seller", "withdraw")
    assert (done.returncode, "at most 0 sat" in done.stderr) == (1, True)


def test_held_money_is_never_withdrawn(world):
    buyer, seller, job = world.delivered()
    with pytest.raises(Refused, match=r"at most 68 sat .* jobs hold 31"):
        buyer.funds.withdraw(69)
    assert [buyer.funds.withdraw(amount).amount for amount in (7, None)] == [7, 60]
    buyer.collect(job)
    seller.step()
    assert (money(seller)["received"], buyer.wallet.balance(world.mint)) == (30, 0)
    assert buyer.ledger.spent() == 31
    with pytest.raises(Refused, match="`ledger` shows the tokens"):
        buyer.funds.withdraw(None)


@pytest.mark.parametrize("moment", ["stored", "signed", "closed"])
def test_a_crash_cannot_lose_the_token(world, moment):
    buyer = world.buyer(funds=100)
    world.start("tests/money/crash.py", f"withdraw.{moment}", "buyer", "withdraw", "40").wait()
    [token] = tokens(world, "buyer")
    assert token in world.cli("buyer", "ledger").stdout
    assert money(buyer) == {"funded": 100, "paid": 40, "withdrawn": 40, "fees": 1, "balance": 59}


def test_a_closed_pipe_cannot_lose_the_token(world):
    world.buyer(funds=100)
    read_end, write_end = os.pipe()
    os.close(read_end)
    assert world.start("-m", "mobee_proto", "buyer", "withdraw", stdout=write_end).wait() == 2
    os.close(write_end)
    [token] = tokens(world, "buyer")
    assert received_by_nutshell(world, token) == 98
    assert tokens(world, "buyer") == []


@pytest.mark.spec("PAY-10")
def test_a_withdrawal_that_is_signed_after_its_refusal_is_shown(world, between):
    buyer = world.buyer(funds=100)
    with stalling(between, "swap", LOCKED) as arrive:
        assert world.cli("buyer", "withdraw", "40").returncode == 3
    arrive()
    assert [withdrawal["amount"] for withdrawal in ledger(buyer)["withdrawals"]] == [40]


def test_money_at_two_mints_needs_one_to_be_named(world, free_net):
    world.buyer(funds=10)
    world.buyer(funds=20, mint=free_net.mint)
    done = world.cli("buyer", "withdraw", "--mint=")
    assert (done.returncode, "give --mint" in done.stderr) == (2, True)
    assert "withdrew 20 sat" in world.cli("buyer", "withdraw", "--mint", free_net.mint).stderr
