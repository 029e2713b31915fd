"""`conform --role` as a user meets it: its reports, its options, and what it leaves behind."""

import json
import os
import shlex
import signal
import subprocess
import sys
import time
from xml.etree import ElementTree

import psutil
import pytest

from mobee_proto._process import supervised
from tests.support import COMMAND, PATIENCE, ROOT, check_output, run

pytestmark = pytest.mark.slow
WRONG_SELLER = [sys.executable, ROOT / "conformance/wrong/seller.py"]


def conform(role, *options, command, **more):
    return run("conform", "--role", role, *options, "--", *command, **more)


def report_of(done):
    report = json.loads(done.stdout)
    check_output("conform", report)
    return report


def test_a_failure_says_what_was_broken_what_led_to_it_and_how_to_run_it_alone():
    command = ["sh", "-c", 'echo "my key is $MOBEE_SELLER_KEY"; exec "$@"', "sh", *WRONG_SELLER]
    done = conform(
        "seller", "--select=seller/award/by-a-stranger", command=[*command, "any-author"]
    )
    assert (done.returncode, done.stderr) == (1, " 1/1 failed  seller/award/by-a-stranger\n")
    for words in ("error [SEL-3]", "actual   the worker ran", "stranger  publishes an award"):
        assert words in done.stdout
    assert "log: my key is (its secret key)\n" in done.stdout

    [line] = [line for line in done.stdout.splitlines() if "run alone: " in line]
    _, subcommand, *arguments = shlex.split(line.partition("run alone: ")[2])
    suite = ElementTree.fromstring(run(subcommand, "--format=junit", *arguments).stdout.encode())
    [failure] = suite.iter("failure")
    assert "[SEL-3]" in failure.get("message")
    assert "publishes an award" in failure.text


def test_a_broken_should_only_warns_and_a_trade_that_it_stops_is_not_passed():
    selection = ["--select=seller/relay/deployed", "--select=seller/relay/rate-limited"]
    command = [*WRONG_SELLER, "sends-once-and-hangs-up"]
    done = conform("seller", *selection, "--timeout=5", "--format=json", command=command)
    report = report_of(done)
    assert (done.returncode, report["warned"]) == (0, 1)
    assert [
        (case["status"], breach["severity"], breach["requirement"])
        for case in report["cases"]
        for breach in case["breaches"]
    ] == [("passed", "warning", "SEL-2"), ("skipped", "warning", "REL-7")]


def test_a_slow_program_that_waits_for_no_ok_is_heard():
    command = ["sh", "-c", 'sleep 12; exec "$@"', "sh", *WRONG_SELLER, "sends-once-and-hangs-up"]
    done = conform("seller", "--select=seller/award/not-yet", command=command)
    assert done.returncode == 0, done.stdout


@pytest.mark.parametrize(("role", "command"), [("buyer", ["true"]), ("seller", ["sleep", "600"])])
def test_a_program_that_does_nothing_passes_nothing(role, command):
    """With a place for each scenario, none is given up."""
    done = conform(role, "--timeout=1", "--jobs=64", "--format=json", command=command)
    report = report_of(done)
    assert (done.returncode, report["failed"]) == (1, len(report["cases"]))
    assert report["failed"] >= 20


def test_the_run_is_given_up_while_the_program_has_sent_nothing():
    options = ["--select=seller/kill", "--timeout=0.5", "--jobs=1", "--format=json"]
    first, *others = report_of(conform("seller", *options, command=["sleep", "600"]))["cases"]
    assert first["status"] == "failed"
    assert {(case["status"], case["cause"]) for case in others} == {("errored", "not-run")}


def test_the_program_is_given_the_contracts_variables_and_no_other_of_ours(tmp_path):
    seen = tmp_path / "seen"
    options = ["--select=buyer/trade/plain", "--timeout=0.5"]
    command = ["sh", "-c", f"env > {seen}; sleep 600"]
    conform("buyer", *options, command=command, env=os.environ | {"MOBEE_CAP": "1", "OWN": "1"})
    names = {line.partition("=")[0] for line in seen.read_text().splitlines()}
    market = {"RELAY", "MINT", "REMOTE", "ALLOW_LOOPBACK", "PROFILE"}
    expected = {f"MOBEE_{name}" for name in (*market, "BUYER_KEY", "BUYER_HOME", "TASK", "AMOUNT")}
    assert {name for name in names if name.startswith(("MOBEE_", "OWN"))} == expected | {"OWN"}


# For twice the timeout, one of its threads is ready to run and gets almost no CPU.
STARVE = """
import os, sys, threading, time
def spin():
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})
    os.nice(19)
    end = time.time() + 8
    while time.time() < end:
        pass
thread = threading.Thread(target=spin)
thread.start()
thread.join()
os.execv(sys.argv[1], sys.argv[1:])
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux says who waits for a core")
def test_time_in_which_the_program_waits_for_a_core_is_not_held_against_it():
    command = [sys.executable, "-c", STARVE, *WRONG_SELLER]
    with supervised([sys.executable, "-c", "while True: pass"]) as hog:
        os.sched_setaffinity(hog.pid, {min(os.sched_getaffinity(0))})
        done = conform("seller", "--select=seller/offer/repeated", "--timeout=4", command=command)
    assert done.returncode == 0, done.stdout


def test_a_program_that_spins_runs_out_of_time():
    command = [sys.executable, "-c", "while True: print('x' * 1000)"]
    done = conform("seller", "--select=seller/trade/plain", "--timeout=1", command=command)
    assert (done.returncode, "nothing in 1 s" in done.stdout) == (1, True)


@pytest.mark.parametrize(("sent", "status"), [(signal.SIGINT, 130), (signal.SIGTERM, 143)])
def test_a_signal_leaves_no_process_and_no_file(tmp_path, sent, status):
    """The program ignores signals, and its child leaves the process group."""
    scratch = tmp_path / "scratch"
    scratch.mkdir()
    ready = tmp_path / "ready"
    program = f"trap '' INT TERM; setsid sleep 600 & touch {ready}; wait"
    arguments = ["conform", "--role=seller", "--select=seller/kill", "--", "sh", "-c", program]
    environment = os.environ | {"TMPDIR": str(scratch)}
    with subprocess.Popen(
        [*COMMAND, *arguments], env=environment, stderr=subprocess.PIPE
    ) as runner:
        give_up_at = time.monotonic() + PATIENCE
        while not ready.exists():
            assert runner.poll() is None
            assert time.monotonic() < give_up_at
            time.sleep(0.05)
        started = psutil.Process(runner.pid).children(recursive=True)
        runner.send_signal(sent)
        assert (runner.communicate(timeout=PATIENCE)[1], runner.returncode) == (b"", status)
    while any(map(is_alive, started)):
        assert time.monotonic() < give_up_at
        time.sleep(0.05)
    assert list(scratch.iterdir()) == []


def is_alive(process):
    try:
        return process.is_running() and process.status() != psutil.STATUS_ZOMBIE
    except psutil.NoSuchProcess:
        return False


@pytest.mark.parametrize("role", ["buyer", "seller"])
def test_a_minimal_role_passes_the_plain_trade_and_fails_what_its_file_lists(role):
    """`make roles` plays the other scenarios too."""
    known = ROOT / f"examples/minimal/{role}.known-failing"
    listed = [line for line in known.read_text().splitlines() if line.startswith(role)]
    selection = [f"--select={name}" for name in (f"{role}/trade/plain", *listed)]
    command = [sys.executable, known.with_suffix(".py")]
    done = conform(role, *selection, f"--known-failing={known}", "--format=json", command=command)
    report = report_of(done)
    assert (done.returncode, report["passed"], report["known"]) == (0, 1, len(listed))


def test_scenarios_are_listed_and_shown_without_a_program():
    listed = run("conform", "--role=buyer", "--list", "--select=buyer/kill", "--exclude=*/paid")
    assert "buyer/kill/awarded\n" in listed.stdout
    assert "paid" not in listed.stdout
    assert "SEL-3" in run("conform", "--role=seller", "--show=seller/award/forged").stdout
    everything = run("conform", "--role=seller", "--list", "--format=json")
    check_output("conform-cases", json.loads(everything.stdout))


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ("--role seller", "name the seller"),
        ("--deployed -- true", "go with --role"),
        ("--role seller --select buyer -- true", "the groups are seller/trade,"),
        ("--role buyer --select buyer/claim -- ./no-such-buyer", 'cannot start "./no-such-buyer"'),
    ],
)
def test_a_run_that_cannot_be_made_says_why(arguments, words):
    done = run("conform", *arguments.split())
    assert (done.returncode, words in done.stderr) == (2, True), done.stderr
