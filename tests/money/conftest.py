"""The money-path suite: no test in it may be skipped.

With MOBEE_MONEY_GATE=1, a run also fails if fewer than `FLOOR` of its tests pass.
"""

import os
from collections import Counter
from contextlib import ExitStack
from dataclasses import replace

import pytest

from mobee_proto._clients import mint
from mobee_proto._localnet.deployed.certificates import Certificates
from mobee_proto._localnet.deployed.hosting import relay_and_git_host
from mobee_proto._localnet.servers import localnet
from tools.sessions import SERVICE

from .faults import go_between
from .world import World

FLOOR = 514
_outcomes = Counter()


def _count(report):
    if "tests/money" in report.nodeid:
        _outcomes["skipped"] += report.skipped
        _outcomes["passed"] += report.passed and getattr(report, "when", "") == "call"


pytest_runtest_logreport = pytest_collectreport = _count


def _shortfall():
    if _outcomes["skipped"]:
        return f"{_outcomes['skipped']} skipped, and none may be"
    if os.environ.get("MOBEE_MONEY_GATE") and _outcomes["passed"] < FLOOR:
        return f"{_outcomes['passed']} passed, and at least {FLOOR} must"
    return None


def pytest_sessionfinish(session):
    # A worker of xdist sees only its share.
    if _shortfall() and not hasattr(session.config, "workerinput"):
        session.exitstatus = session.exitstatus or pytest.ExitCode.TESTS_FAILED


def pytest_terminal_summary(terminalreporter):
    if _shortfall():
        terminalreporter.write_line(f"The money-path suite fails: {_shortfall()}.", red=True)


@pytest.fixture(scope="session")
def net():
    """Nutshell's default fee: a tenth of a sat for each input, rounded up."""
    with localnet(100, print) as running:
        yield running


@pytest.fixture(scope="session")
def free_net():
    with localnet(0, print) as running:
        yield running


@pytest.fixture(scope="session")
def deployed_net():
    with localnet(100, print, deployed=True) as running:
        yield running


@pytest.fixture
def deployed(deployed_net, tmp_path, profile, monkeypatch):
    """The shared https mint, and a relay and a git host of its own with the deployed rules."""
    authority = deployed_net.authority
    for name in ("SSL_CERT_FILE", "GIT_SSL_CAINFO"):
        monkeypatch.setenv(name, str(authority))
    mint._client.cache_clear()
    files = Certificates(authority, authority.with_name("server.pem"))
    with relay_and_git_host(tmp_path, files) as host, ExitStack() as stack:
        net = replace(
            deployed_net,
            remote=host.git_root,
            git_prefix=host.git_prefix,
            service_key=SERVICE.pubkey,
        )
        yield World(stack, net, tmp_path, profile, relay=host.relay)


@pytest.fixture
def between(world):
    """A go-between for the mint, which is honest until `between.faults` has an entry."""
    with go_between(world.mint) as server:
        world.mint = server.url
        yield server


@pytest.fixture
def profile():
    return "mobee-0"


@pytest.fixture
def world(net, tmp_path, profile):
    """A real relay of its own."""
    with ExitStack() as stack:
        yield World(stack, net, tmp_path, profile)


@pytest.fixture
def faulty(net, tmp_path, profile):
    """A scripted relay, which is honest until `faulty.scripted.script` is set."""
    with ExitStack() as stack:
        yield World(stack, net, tmp_path, profile, scripted=True)
