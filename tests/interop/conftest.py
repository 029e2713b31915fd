"""A market with the deployed rules and a mint that takes fees, for both programs to trade on."""

import json
import os
import shlex
import time
from contextlib import ExitStack

import pytest

from mobee_proto._clients.relay import Relay
from mobee_proto._localnet.servers import localnet
from mobee_proto._process import supervised
from mobee_proto._wire.envelope import as_dict
from tests.support import COMMAND, PATIENCE, rows, run
from tools.drafts import BUYER
from tools.trades import KINDS

from .upstream import PROFILE, Upstream, missing

TASK = "Say hello."
WORKS = ["sh", "-c", "head -n 1 > answer.txt"]
FAILS = ["false"]


def until(condition):
    """Waits for the condition to give a true value, and returns that."""
    deadline = time.monotonic() + PATIENCE
    while not (value := condition()):
        assert time.monotonic() < deadline, "it never came to pass"
        time.sleep(0.2)
    return value


def tag(event, name):
    return next(tag[1] for tag in event["tags"] if tag[0] == name)


class Market:
    """Our roles are run through the command line, as a user would run them."""

    def __init__(self, stack, net, folder):
        self._stack, self._net, self._folder = stack, net, folder
        self._env = os.environ | net.variables() | {"MOBEE_BUYER_KEY": BUYER.secret}

    def upstream(self):
        made = self._stack.enter_context(Upstream(self._net.variables()))
        self._stack.callback(lambda: print(made.log()))  # Pytest shows it if the test fails.
        return made

    def our_buyer(self, *arguments, status=0):
        done = run("buyer", *arguments, env=self._env)
        assert done.returncode == status, done.stderr
        return done

    def start_our_seller(self, key, worker, *options):
        command = [*COMMAND, "seller", "run", "--profile", PROFILE, "--exec", shlex.join(worker)]
        self._stack.enter_context(supervised([*command, *options], env=self._seller_env(key)))

    def our_seller_balance(self, key):
        done = run("seller", "ledger", "--format=json", env=self._seller_env(key))
        assert done.returncode == 0, done.stderr
        return balance(done)

    def _seller_env(self, key):
        home = self._folder / f"seller-{key.number}"
        return self._env | {"MOBEE_SELLER_KEY": key.secret, "MOBEE_SELLER_HOME": str(home)}

    def events(self, *messages):
        """The relay's events of these messages, or of all."""
        kinds = [KINDS[PROFILE][name] for name in messages or KINDS[PROFILE]]
        with Relay(self._net.relay) as relay:
            answer = relay.query({"kinds": kinds})
        assert answer.gap is None
        return [as_dict(event) for event in answer.events]

    def audited_job(self):
        """The market's one job, once each event has passed `validate --strict` and `audit`."""
        text = "".join(f"{json.dumps(event)}\n" for event in self.events())
        validated = run("validate", "--strict", "--format=jsonl", stdin=text)
        assert [row for row in rows(validated.stdout) if row["findings"]] == []
        assert validated.returncode == 0
        audited = run("audit", "--relay", self._net.relay, "--format=json", "--fail-on=warning")
        assert audited.returncode == 0, audited.stdout
        [job] = json.loads(audited.stdout)["jobs"]
        assert job["profile"] == PROFILE
        return job


def balance(ledger):
    """The sats that a run of `ledger --format=json` shows in the wallet."""
    return sum(account["balance"] for account in json.loads(ledger.stdout)["wallets"])


@pytest.fixture
def market(tmp_path):
    if reason := missing():
        pytest.skip(reason)
    with localnet(100, print, deployed=True) as net, ExitStack() as stack:
        yield Market(stack, net, tmp_path)
