"""An install on Python 3.14, where coincurve is absent and the mint needs an older interpreter.

It takes the interpreter from MOBEE_PYTHON_314 or from PATH, and needs a package index.
"""

import json
import os
import shutil
import subprocess
import sys
import time
from pathlib import Path

import httpx
import pytest

from mobee_proto._localnet.relay import free_port
from tests.support import PATIENCE, ROOT, run

pytestmark = pytest.mark.slow

EXAMPLES = ROOT / "examples"
# The install must not see the checkout, or this environment's packages.
ENV = {name: value for name, value in os.environ.items() if name != "PYTHONPATH"}


def find_python():
    named = os.environ.get("MOBEE_PYTHON_314")
    if named:
        return named
    found = shutil.which("python3.14")
    # A version manager's shim may be on PATH and yet not run.
    if not found or subprocess.run([found, "-V"], capture_output=True).returncode:
        pytest.skip("python3.14 is not on PATH, and MOBEE_PYTHON_314 does not name it")
    return found


def call(*command, status=0, cwd, env=ENV):
    done = subprocess.run(
        command, capture_output=True, text=True, timeout=5 * PATIENCE, cwd=cwd, env=env
    )
    assert done.returncode == status, done.stdout + done.stderr
    return done


def install(python, folder):
    """Installs the checkout as the docs say, in a new environment, and returns the command."""
    call(python, "-m", "venv", "--without-pip", "env", cwd=folder)
    programs = folder / "env" / "bin"
    assert call(programs / "python", "-V", cwd=folder).stdout.startswith("Python 3.14.")
    pip = [sys.executable, "-m", "pip", "--python", programs / "python"]
    options = ["--no-compile", "--constraint", ROOT / "constraints.txt"]
    call(*pip, "install", *options, f"{ROOT}[gate,pynostr,serve,trade]", cwd=folder)
    return programs / "mobee-proto"


# One test, as each worker of a parallel run would make an install of its own.
def test_every_command_works_on_python_3_14(tmp_path):
    command = install(find_python(), tmp_path)
    check_that_reports_are_the_same_as_here(command, tmp_path)
    check_the_conformance_suite(command, tmp_path)
    check_the_service(command, tmp_path)
    check_the_trade(command, tmp_path)


def check_that_reports_are_the_same_as_here(command, folder):
    key_file = folder / "buyer.key"
    key_file.write_text(f"{1:064x}")
    private_job = EXAMPLES / "private-duplicate-award.jsonl"
    for status, arguments in [
        (0, ["validate", "--strict", "--format=jsonl", EXAMPLES / "trade.jsonl", private_job]),
        (1, ["audit", EXAMPLES / "duplicate-award.jsonl"]),
        (1, ["audit", "--format=json", "--key-file", key_file, private_job]),
        (0, ["gate", "--config", ROOT / ".ci/gate.toml"]),
    ]:
        there = call(command, *arguments, status=status, cwd=folder)
        assert there.stdout == run(*arguments, cwd=folder).stdout


def check_the_conformance_suite(command, folder):
    assert " 0 failed" in call(command, "conform", "--", command, "adapter", cwd=folder).stdout


def check_the_service(command, folder):
    port = free_port()
    event = (EXAMPLES / "trade.jsonl").read_text().splitlines()[0]
    with subprocess.Popen([command, "serve", f"--port={port}"], cwd=folder, env=ENV) as service:
        try:
            answer = post_when_up(service, f"http://127.0.0.1:{port}/v1/validate", event)
        finally:
            service.terminate()
    assert answer.status_code == 200
    assert json.loads(event)["id"] in answer.text


def post_when_up(service, url, body):
    deadline = time.monotonic() + PATIENCE
    while service.poll() is None and time.monotonic() < deadline:
        try:
            return httpx.post(url, content=body, timeout=PATIENCE, trust_env=False)
        except httpx.ConnectError:
            time.sleep(0.1)
    pytest.fail("the service did not start")


def check_the_trade(command, folder):
    only_git = folder / "only-git"
    only_git.mkdir()
    (only_git / "git").symlink_to(shutil.which("git"))
    refused = call(command, "localnet", status=2, cwd=folder, env=ENV | {"PATH": str(only_git)})
    assert "the mint needs Python 3.11, 3.12 or 3.13" in refused.stderr

    with_older_python = os.pathsep.join([str(Path(sys.executable).parent), os.environ["PATH"]])
    demo = call(command, "demo", cwd=folder, env=ENV | {"PATH": with_older_python})
    assert "buyer 78 + seller 20 + fees 2 = 100 sat" in demo.stdout
