"""Homes and keys, and what the commands say when they cannot run."""

import json
import os
import socket
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from click.testing import CliRunner

from mobee_proto import Award, decode
from mobee_proto._cli import main
from mobee_proto._clients.mint import Mint
from mobee_proto._errors import NoAnswer
from mobee_proto._roles.home import Home
from mobee_proto._roles.seller.work import Command
from mobee_proto._roles.wallet import cashu
from mobee_proto._roles.wallet.wallet import Wallet
from mobee_proto._wire import bech32
from mobee_proto.buyer import Ledger
from tests.money.world import ODD
from tests.support import check_output, run
from tools.drafts import BUYER, RIVAL

KEYS = {"buyer": BUYER, "seller": ODD}
CLEAN = {name: value for name, value in os.environ.items() if not name.startswith("MOBEE_")}


def command(role, name, home, *more, **variables):
    return run(role, name, "--home", home, *more, env=CLEAN | variables)


def database(folder, role):
    return closing(sqlite3.connect(folder / f"{role}.sqlite", isolation_level=None))


def load(folder, role):
    """The dumps are of format 1 as it was released. Never write them again."""
    with database(folder, role) as db:
        db.executescript(Path(__file__).with_name(f"format-1-{role}.sql").read_text())


def stored_rows(folder, role):
    with database(folder, role) as db:
        return [line for line in db.iterdump() if line.startswith("INSERT")]


def restore(folder, role):
    load(folder, role)
    before = stored_rows(folder, role)
    done = command(
        role, "ledger", folder, "--format=json", **{f"MOBEE_{role.upper()}_KEY": KEYS[role].secret}
    )
    check_output(f"{role}-ledger", report := json.loads(done.stdout))
    assert stored_rows(folder, role) == before
    [account] = report["wallets"]
    proofs = Wallet(Home(folder, role, KEYS[role].secret)).proofs(account.pop("mint"))
    assert cashu.total(proofs) == account["balance"]
    return report, {name: value for name, value in account.items() if value}


def test_a_buyers_home_of_format_1_opens_whole(tmp_path):
    report, money = restore(tmp_path, "buyer")
    assert money == {"funded": 100, "paid": 30, "fees": 1, "balance": 69}
    assert (report["reserved"], report["spent"], Ledger(tmp_path).reserved()) == (21, 31, 21)
    jobs = [(j["state"], len(j["awards"]), len(j["accepts"]), j["hold"]) for j in report["jobs"]]
    assert jobs[0] == ("settled", 1, 1, {"state": "spent", "amount": 31})
    assert jobs[1] == ("delivered", 1, 0, {"state": "reserved", "amount": 21})
    assert jobs[2][1:] == (0, 0, None)
    assert report["jobs"][2]["note"].startswith("parked: 91 sat is needed")
    with database(tmp_path, "buyer") as db:
        bodies = db.execute("SELECT body FROM events WHERE message = 'award'").fetchall()
    assert [type(decode(body)) for (body,) in bodies] == [Award, Award]


def test_a_sellers_home_of_format_1_opens_whole(tmp_path):
    report, money = restore(tmp_path, "seller")
    assert money == {"received": 30, "fees": 1, "balance": 29}
    jobs = [(job["state"], job["amount"], job["runs"]) for job in report["jobs"]]
    assert jobs == [("paid", 30, 1), ("delivered", 20, 1), ("claimed", 90, 0)]


@pytest.mark.parametrize("role", KEYS)
def test_an_upgraded_home_has_the_tables_of_a_new_one(tmp_path, role):
    def tables(folder):
        with database(folder, role) as db:
            return sorted(db.execute("SELECT name, sql FROM sqlite_master"))

    Home(tmp_path / "new", role)
    restore(tmp_path, role)
    assert tables(tmp_path / "new") == tables(tmp_path)


@pytest.mark.parametrize("role", KEYS)
def test_a_newer_format_is_refused_and_left_alone(tmp_path, role):
    file = Home(tmp_path, role).database.path
    with database(tmp_path, role) as db:
        db.execute("PRAGMA user_version = 99")
    before, done = file.read_bytes(), command(role, "ledger", tmp_path)
    assert (done.returncode, file.read_bytes()) == (2, before)
    assert "has format 99, and this mobee-proto reads formats up to 2: upgrade" in done.stderr


def test_an_upgrade_that_fails_half_way_leaves_the_home_as_it_was(tmp_path):
    load(tmp_path, "buyer")
    with database(tmp_path, "buyer") as db:
        db.execute("CREATE TABLE redeemed (in_the_way)")
    before = (tmp_path / "buyer.sqlite").read_bytes()
    with pytest.raises(ValueError, match="redeemed already exists"):
        Ledger(tmp_path)
    assert (tmp_path / "buyer.sqlite").read_bytes() == before


def test_another_file_is_not_taken_for_a_ledger(tmp_path):
    (text := tmp_path / "notes.txt").write_text("not a database\n" * 20)
    with pytest.raises(ValueError, match="not a database"):
        Ledger(text)
    with pytest.raises(ValueError, match="not a buyer's"):
        Ledger(Home(tmp_path, "seller").database.path)
    assert text.read_text() == "not a database\n" * 20


def test_a_key_is_made_once_and_kept_from_others(tmp_path):
    home = tmp_path / "home"
    first = command("buyer", "pubkey", home).stdout
    assert (len(first), command("buyer", "pubkey", home).stdout) == (65, first)
    modes = [path.stat().st_mode & 0o777 for path in (home, home / "key", home / "buyer.sqlite")]
    assert modes == [0o700, 0o600, 0o600]
    (home / "key").chmod(0o640)
    done = command("buyer", "pubkey", home)
    assert (done.returncode, "chmod 600" in done.stderr) == (2, True)
    (home / "key").unlink()
    assert "restore it" in command("buyer", "pubkey", home).stderr


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_key_file_may_be_an_nsec_from_any_editor(tmp_path, encoding):
    nsec = bech32.encode("nsec", bytes.fromhex(BUYER.secret))
    (tmp_path / "key").touch(0o600)
    (tmp_path / "key").write_bytes(f"{nsec} \r\n".encode(encoding))
    assert Home(tmp_path, "buyer").pubkey == BUYER.pubkey


@pytest.mark.spec("SEC-3")
def test_a_key_from_the_environment_is_never_stored_or_shown(tmp_path):
    assert (
        command("seller", "pubkey", tmp_path, MOBEE_SELLER_KEY=ODD.secret).stdout[:64] == ODD.pubkey
    )
    assert [path.name for path in tmp_path.iterdir()] == ["seller.sqlite"]
    for secret, words in ((RIVAL.secret, "belongs to"), (ODD.secret[1:], "not a secret key")):
        done = command("seller", "pubkey", tmp_path, MOBEE_SELLER_KEY=secret)
        assert (done.returncode, words in done.stderr, secret in done.stderr) == (2, True, False)


def test_a_script_is_found_from_here_and_a_file_to_write_is_not(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (script := tmp_path / "work.sh").touch(0o700)
    found = [
        Command.parse(t, 1, ()).arguments[-1] for t in ("./work.sh", "sh work.sh", "tee work.sh")
    ]
    assert found == [str(script), str(script), "work.sh"]


@pytest.fixture
def nowhere():
    """A port that this test holds, and on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"127.0.0.1:{held.getsockname()[1]}"


@pytest.mark.parametrize(
    ("words", "status", "message"),
    [
        ("buyer fund 5", 2, "no mint is named"),
        ("buyer post hi --amount 5", 2, "no relay is named"),
        ("buyer fund 5 --mint http://{}", 2, "--allow-loopback"),
        ("buyer fund 5 --mint http://{} --allow-loopback --wait 0", 3, "gave no usable answer"),
        ("buyer post hi --amount 5 --relay ws://{}", 3, "did not answer"),
        ("buyer post \xa0 --amount 5 --relay ws://{}", 2, "no valid offer"),
        ("buyer post \udcff --amount 5 --relay ws://{}", 2, "no valid offer"),
        ("buyer post hi --amount -1", 2, "--amount"),
        ("buyer post hi --amount 5 --profile mobee-dvm", 2, "--profile"),
        ("buyer award ../x", 2, "64 hex digits"),
        ("SELL --exec true", 2, "whom to serve"),
        ("SELL --open --exec no-such-program", 2, "not a program"),
        ("SELL --open --exec 'true", 2, "cannot split"),
        ("SELL --open --exec true --pass-env MOBEE_SELLER_KEY", 2, "never passed"),
        ("SELL --open --exec true", 2, "--allow-loopback"),
    ],
)
def test_a_command_that_cannot_run_says_why(tmp_path, nowhere, words, status, message):
    selling = "seller run --relay ws://{} --mint http://{} --remote git://{}/a.git"
    role, name, *more = words.replace("SELL ", f"{selling} ").replace("{}", nowhere).split(" ")
    done = command(role, name, tmp_path, *more)
    assert (done.returncode, message in done.stderr) == (status, True), done.stderr


@pytest.mark.spec("PAY-11")
def test_no_command_reaches_a_mint_outside_loopback_without_the_flag(tmp_path, monkeypatch):
    def stand_in(mint, *_):
        raise NoAnswer(f"would have asked {mint.url}")

    monkeypatch.setattr(Mint, "_call", stand_in)
    monkeypatch.setattr("mobee_proto._process.unwind_on_signals", lambda: None)
    fund = ["buyer", "fund", "5", "--home", str(tmp_path), "--mint", "https://mint.example"]
    fund += ["--wait", "0"]
    assert (
        "takes --real-money" in CliRunner().invoke(main, fund, env={"MOBEE_REAL_MONEY": "1"}).stderr
    )
    assert "would have asked" in CliRunner().invoke(main, [*fund, "--real-money"]).stderr
