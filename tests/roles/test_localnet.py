"""`localnet`, `demo`, and the mint's environment."""

import json
import os
import re
import signal
import subprocess
import sys
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from types import SimpleNamespace

import pytest

from mobee_proto._errors import Stop
from mobee_proto._localnet import environment, interpreter
from tests.support import COMMAND, PATIENCE, ROOT, rows, run

pytestmark = pytest.mark.slow


@pytest.fixture(autouse=True, scope="module")
def _set_up():
    environment.mint_python(print)


@pytest.mark.parametrize("profile", ["mobee-0", "maxplayer-1"])
def test_the_demo_leaves_one_settled_trade(tmp_path, profile):
    out = tmp_path / "new" / "out"
    user = {"MOBEE_BUYER_KEY": "not for the demo", "TMPDIR": str(tmp_path)}
    done = run("demo", "--profile", profile, "--out", out, env=os.environ | user)
    assert done.returncode == 0, done.stderr
    assert "buyer 78 + seller 20 + fees 2 = 100 sat" in done.stdout
    assert "sorted.txt says: accept award claim offer receipt result" in done.stdout
    checked = rows(run("validate", "--strict", "--format=jsonl", out / "events.jsonl").stdout)
    assert all(row["valid"] and not row["findings"] for row in checked)
    assert {row["profile"] for row in checked} == {profile, None}
    once = ["accept", "award", "offer", "receipt", "result", "None"]
    assert sorted(str(r["message"]) for r in checked) == sorted(once + ["claim", "heartbeat"] * 2)
    [job] = json.loads(run("audit", "--format=json", out / "events.jsonl").stdout)["jobs"]
    assert (job["state"], job["profile"], job["findings"]) == ("settled", profile, [])
    assert job["id"] in (out / "report.html").read_text(encoding="utf-8")
    assert [path.name for path in tmp_path.iterdir()] == ["new"]


def test_the_demo_of_version_2_is_a_paid_private_trade(tmp_path):
    done = run("demo", "--profile", "maxplayer-2", "--out", tmp_path)
    assert done.returncode == 0, done.stderr
    assert "buyer 78 + seller 20 + fees 2 = 100 sat" in done.stdout
    events = tmp_path / "events.jsonl"
    assert '["visibility","private"]' in events.read_text()
    assert "Sort these words" not in events.read_text()
    [job] = json.loads(run("audit", "--format=json", events).stdout)["jobs"]
    assert (job["state"], job["profile"], job["findings"]) == ("settled", "maxplayer-2", [])


def descendants(pid):
    table = subprocess.check_output(["ps", "-A", "-o", "pid=,ppid=,stat="], text=True)
    parents = {int(p): int(up) for p, up, s in map(str.split, table.splitlines()) if s[0] != "Z"}
    found = {pid}
    while more := {child for child, parent in parents.items() if parent in found} - found:
        found |= more
    return found - {pid}, set(parents)


@pytest.mark.parametrize(
    ("name", "number"),
    [
        ("localnet", signal.SIGTERM),
        ("localnet", signal.SIGINT),
        ("localnet", signal.SIGKILL),
        ("localnet --deployed", signal.SIGTERM),
        ("demo", signal.SIGTERM),
    ],
)
def test_no_child_outlives_it(tmp_path, name, number):
    def start():  # A shell starts its background jobs with Ctrl-C ignored.
        signal.signal(signal.SIGINT, signal.SIG_DFL)

    env = os.environ | {"TMPDIR": str(tmp_path)}
    with subprocess.Popen(
        [*COMMAND, *name.split()], stdout=subprocess.PIPE, env=env, preexec_fn=start
    ) as net:
        try:
            assert net.stdout.readline().startswith((b"export MOBEE_RELAY=ws://127.0.0.1:", b"1."))
            children, _ = descendants(net.pid)
            assert len(children) >= 2
        finally:
            net.send_signal(number)
        assert net.wait(PATIENCE) == (-number if number == signal.SIGKILL else 128 + number)
    for _ in range(10 * PATIENCE):
        if not children & descendants(net.pid)[1]:
            break
        time.sleep(0.1)
    assert not children & descendants(net.pid)[1]
    assert number == signal.SIGKILL or not list(tmp_path.iterdir())


def test_localnet_runs_a_command_and_exits_as_it_does():
    script = 'cat; "$@" buyer fund 7; exit 5'
    done = run("localnet", "--", "sh", "-c", script, "sh", *COMMAND, stdin="hello\n")
    assert (done.returncode, done.stdout) == (5, "hello\nthe wallet has 7 sat\n")


def test_a_deployed_market_has_a_mint_with_tls_and_names_its_authority():
    script = '"$@" buyer fund 7; env'
    env = os.environ | {"MOBEE_PROFILE": "maxplayer-1"}
    done = run("localnet", "--deployed", "--", "sh", "-c", script, "sh", *COMMAND, env=env)
    assert done.stdout.startswith("the wallet has 7 sat\n")
    origin = r"https://127\.0\.0\.1:\d+"
    for line in (
        f"MOBEE_MINT={origin}",
        f"MOBEE_REMOTE={origin}/git/",
        f"MOBEE_GIT_PREFIX={origin}/private/",
        "MOBEE_SERVICE_KEY=[0-9a-f]{64}",
        r"GIT_SSL_CAINFO=.*ca\.pem",
        "MOBEE_PROFILE=maxplayer-1",
    ):
        assert re.search(f"(?m)^{line}$", done.stdout), line


def test_a_missing_git_is_named():
    done = run("demo", env=os.environ | {"PATH": ""})
    assert (done.returncode, done.stderr) == (2, "Error: git is not on PATH: install it\n")


@pytest.fixture
def path_folders(tmp_path, monkeypatch):
    """Two empty folders that are all of PATH, for a Python that is too new for the mint."""
    folders = [tmp_path / "first", tmp_path / "second"]
    for folder in folders:
        folder.mkdir()
    monkeypatch.setenv("PATH", os.pathsep.join(map(str, folders)))
    monkeypatch.setattr(interpreter, "sys", SimpleNamespace(version_info=(3, 14, 0)))
    return folders


def write_script(path, body):
    path.write_text(f"#!/bin/sh\n{body}\n")
    path.chmod(0o755)


def test_a_new_python_runs_the_mint_on_an_older_one_that_works(path_folders):
    first, second = path_folders
    write_script(first / "python3.13", "exit 127")
    write_script(first / "python3.12", "echo 'not installed'")
    write_script(second / "python3.12", f'exec "{sys.executable}" "$@"')
    found = interpreter.mint_interpreter()
    assert (found.executable, found.version) == (sys.executable, sys.version_info[:2])


def test_a_new_python_with_no_older_one_says_what_the_mint_needs(path_folders):
    write_script(path_folders[0] / "python3", """echo '["python3", "/usr", "3.14.0", [3, 14]]'""")
    with pytest.raises(Stop, match=r"the mint needs Python 3\.11, 3\.12 or 3\.13"):
        environment.mint_python(print)


@pytest.fixture
def pins(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path / "cache"))
    monkeypatch.setattr(environment, "PINS", tmp_path / "pins.txt")
    return environment.PINS


def test_of_several_first_users_one_sets_up_and_a_failure_is_not_kept(pins, tmp_path):
    pins.write_text(f"--no-index\n-r {tmp_path / 'more.txt'}\n")
    with pytest.raises(Stop, match=r"could not be set up: .*more\.txt"):
        environment.mint_python(print)
    (tmp_path / "more.txt").write_text("pip\n")
    said = []
    barrier = threading.Barrier(3)

    def use(_):
        barrier.wait(PATIENCE)
        return subprocess.check_output([environment.mint_python(said.append), "-m", "pip", "-V"])

    with ThreadPoolExecutor(3) as pool:
        [version] = set(pool.map(use, range(3)))
    assert str(tmp_path / "cache") in version.decode()
    assert sum(line.startswith("Setting up") for line in said) == 1


@pytest.mark.parametrize(
    ("test", "gate", "status", "words"),
    [
        ("pass", "", 0, "1 passed"),
        ("pass", "1", 1, "1 passed, and at least"),
        ("pytest.skip()", "", 1, "1 skipped, and none may be"),
    ],
)
def test_the_money_suite_fails_on_a_skip_and_below_its_floor(tmp_path, test, gate, status, words):
    folder = tmp_path / "tests" / "money"
    folder.mkdir(parents=True)
    conftest = (ROOT / "tests/money/conftest.py").read_text()
    (folder / "conftest.py").write_text(re.sub(r"(?m)^from \..*", "", conftest))
    (folder / "test_one.py").write_text(f"import pytest\ndef test_one(): {test}\n")
    command = [sys.executable, "-m", "pytest", "--rootdir=.", "tests/money"]
    env = os.environ | {"MOBEE_MONEY_GATE": gate, "PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    done = subprocess.run(command, cwd=tmp_path, env=env, capture_output=True, text=True)
    assert (done.returncode, words in done.stdout) == (status, True), done.stdout
