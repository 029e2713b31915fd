"""A market for one test: real roles, hand-spelled rivals, and the checks that end most tests."""

import json
import multiprocessing
import os
import shlex
import subprocess
import sys
import time
import uuid
from dataclasses import dataclass, replace

import msgspec
import pytest

from mobee_proto import audit, validate
from mobee_proto._clients.git import ISOLATED
from mobee_proto._clients.relay import Relay, Timeouts
from mobee_proto._errors import NotYet
from mobee_proto._localnet.relay import local_relay
from mobee_proto._roles.buyer import run as buying
from mobee_proto._roles.buyer.drafts import Order
from mobee_proto._roles.buyer.reconciling import reconcile
from mobee_proto._roles.buyer.statement import statement
from mobee_proto._roles.home import Home
from mobee_proto._roles.policy import Policy
from mobee_proto._roles.seller import run as seller
from mobee_proto._roles.seller.steps import Terms
from mobee_proto._roles.seller.work import Command
from mobee_proto._roles.wallet.swaps import states_of
from mobee_proto._wire.envelope import as_dict
from tests.relays import ScriptedRelay, publish
from tests.support import PATIENCE, check_output, run
from tools.drafts import BUYER, Key
from tools.trades import KINDS, Trade

ODD = Key(6)  # Its point has an odd Y. It is every test's seller.
BOTH = ["mobee-0", "maxplayer-1"]
DAY = 86400
LOOPBACK = Policy(allow_loopback=True)
# Faults are closed requests and connections, so no test has to sit out a silence.
_TIMEOUTS = Timeouts(silence=60, pauses=(), total=120)
# A plain fork would copy the relay's threads, and a fresh start would import all this again.
PROCESSES = multiprocessing.get_context("forkserver")
PROCESSES.set_forkserver_preload(["tests.money.test_ledger", "tests.money.test_races"])
_KINDS = KINDS["maxplayer-1"] | {"wrap": 1059}


@dataclass(frozen=True)
class Hand(Trade):
    """A hand-spelled trade whose mint and remote are the test's own."""

    mint: str = ""
    remote: str = ""

    def request(self, **changes):
        return super().request(**{"m": [self.mint]} | changes)

    @property
    def branch(self):
        return f"{self.namespace}/{self.offer.id[:8]}"

    @property
    def delivery(self):
        return self.result.put(["repo", self.remote])

    @property
    def sentinel(self):
        return {
            f"{self.namespace.upper()}_EXECUTION_SENTINEL": "maxplayer-execution-sentinel/v1 "
            f"job-hash={self.job_hash}\nmode: from-scratch\nfiles: 1\nbytes: 3\n"
        }


def git(*arguments, **more):
    who = {f"GIT_{r}_{k}": "t" for r in ("AUTHOR", "COMMITTER") for k in ("NAME", "EMAIL")}
    env = {"PATH": os.environ["PATH"]} | ISOLATED | who
    return subprocess.check_output(
        ["git", *map(str, arguments)], env=env, text=True, **more
    ).strip()


class World:
    def __init__(self, stack, net, folder, profile, scripted=False, relay=None):
        self.stack, self.net, self.folder, self.profile = stack, net, folder, profile
        self.scripted = stack.enter_context(ScriptedRelay()) if scripted else None
        self.relay = self.scripted.url if scripted else relay or stack.enter_context(local_relay())
        self.mint, self.ahead, self.said = net.mint, 0, []
        # The git daemon is shared, so no two tests may have the same job.
        self.task = f"Say hello ({uuid.uuid4()})."
        self._runs = folder / "runs"
        self._runs.touch()
        self.command = ["sh", "-c", f"echo run >> {shlex.quote(str(self._runs))}; cat > answer.txt"]

    def now(self):
        return int(time.time()) + self.ahead

    @property
    def runs(self):
        """As the command itself counted them."""
        return len(self._runs.read_text().split())

    def _for_private_jobs(self):
        return {"service_key": self.net.service_key, "git_prefix": self.net.git_prefix}

    def buyer(self, name="buyer", funds=0, key=BUYER, **changes):
        settings = buying.BuyerSettings(self.relay, self.mint, policy=LOOPBACK, timeouts=_TIMEOUTS)
        settings = replace(settings, **self._for_private_jobs())
        home = Home(self.folder / name, "buyer", key.secret)
        made = buying.Buyer(home, replace(settings, **changes), self.said.append, self.now)
        if funds:
            made.fund(funds, wait=120)
        return self.stack.enter_context(made)

    def seller(self, name="seller", key=ODD, command=None, remote=None, called=None, **changes):
        terms = Terms((self.profile,), (self.mint,), frozenset([BUYER.pubkey]))
        terms = replace(terms, **self._for_private_jobs() | changes)
        command, remote = command or Command(tuple(self.command)), remote or self.net.remote
        settings = seller.SellerSettings(
            self.relay, remote, terms, command, LOOPBACK, timeouts=_TIMEOUTS, name=called
        )
        home = Home(self.folder / name, "seller", key.secret)
        return self.stack.enter_context(seller.Seller(home, settings, self.said.append, self.now))

    def environment(self):
        return (
            os.environ
            | self.net.variables()
            | {
                "MOBEE_RELAY": self.relay,
                "MOBEE_MINT": self.mint,
                "MOBEE_BUYER_HOME": str(self.folder / "buyer"),
                "MOBEE_SELLER_HOME": str(self.folder / "seller"),
                "MOBEE_BUYER_KEY": BUYER.secret,
                "MOBEE_SELLER_KEY": ODD.secret,
                "TMPDIR": str(self.folder),
            }
        )

    def cli(self, *arguments, **more):
        return run(*arguments, env=self.environment(), **more)

    def selling(self, *more):
        """The arguments that run the same seller as a process."""
        options = ["--exec", shlex.join(self.command), "--buyer", BUYER.pubkey]
        return ["seller", "run", *options, "--profile", self.profile, *more]

    def start(self, *command, **more):
        child = subprocess.Popen([sys.executable, *command], env=self.environment(), **more)
        self.stack.enter_context(child)
        self.stack.callback(child.kill)
        return child

    def hand(self, **changes):
        """Nothing of it is published yet."""
        given = {"profile": self.profile, "seller": ODD, "task": self.task, "amount": 30}
        places = {"start": self.now() - 500, "mint": self.mint, "remote": self.net.remote}
        return Hand(**given | places | changes)

    def publish(self, *drafts):
        if self.scripted:
            for draft in drafts:
                self.scripted.store(draft.signed())
        else:
            publish(self.relay, drafts)

    def push(self, trade, files=None, commits=1):
        """A delivery made with plain git. Returns the trade with that commit."""
        work = self.folder / f"git-{uuid.uuid4()}"
        git("init", "-q", work)
        for name, text in ({"a.txt": "ok\n"} | trade.sentinel if files is None else files).items():
            (work / name).write_bytes(text if isinstance(text, bytes) else text.encode())
        git("add", "-A", cwd=work)
        for _ in range(commits):
            git("commit", "-q", "--allow-empty", "-m", work.name, cwd=work)
        git("push", "-qf", trade.remote, f"HEAD:refs/heads/{trade.branch}", cwd=work)
        return trade.but(commit=git("rev-parse", "HEAD", cwd=work))

    def events(self, name=None, reader=ODD):
        if self.scripted:
            events = list(self.scripted.events)
        else:
            wanted = [{"kinds": list(KINDS["maxplayer-1"].values())}, {"kinds": [1059]}]
            if self.net.authority:  # That relay shows a key only its own wraps.
                wanted[1]["#p"] = [reader.pubkey]
            with Relay(self.relay, reader.secret) as relay:
                answer = relay.query(*wanted)
            assert answer.gap is None
            events = [as_dict(event) for event in answer.events]
        return [event for event in events if name is None or event["kind"] == _KINDS[name]]

    def count(self, *names):
        kinds = [event["kind"] for event in self.events()]
        return [kinds.count(_KINDS[name]) for name in names]

    def post(self, buyer, amount=30, **terms):
        return buyer.post(Order(self.task, amount, 3600, self.profile, **terms)).id

    def claimed(self):
        """A buyer with 100 sat, a seller, and a job of 30 sat."""
        buyer, seller = self.buyer(funds=100), self.seller()
        job = self.post(buyer)
        seller.step()
        return buyer, seller, job

    def delivered(self):
        buyer, seller, job = self.claimed()
        buyer.award(job)
        seller.step()
        return buyer, seller, job

    def hand_awarded(self, **changes):
        """A real buyer has awarded a hand-spelled seller."""
        buyer, trade = self.buyer(funds=100), self.hand(**changes)
        self.publish(trade.offer, trade.claim)
        buyer.award(trade.offer.id)
        return buyer, trade

    def assert_settled(self, runs=1):
        """One of everything, and all 100 sat: 69 left, 29 earned and a fee on each side."""
        buyer, seller = self.buyer(), self.seller()
        names = ["offer", "claim", "award", "result", "accept", "wrap", "receipt"]
        assert dict(zip(names, self.count(*names), strict=True)) == dict.fromkeys(names, 1)
        assert [(e.state, e.runs >= self.runs) for e in seller.store.entries()] == [("paid", True)]
        assert self.runs == runs
        assert (buyer.ledger.reserved(), buyer.ledger.spent()) == (0, 31)
        assert money(buyer) == {"funded": 100, "paid": 30, "fees": 1, "balance": 69}
        assert money(seller) == {"received": 30, "fees": 1, "balance": 29}
        report = audit(self.events())
        assert [job.state for job in report.jobs] == ["settled"]
        assert not list(report.all_findings())
        assert all(validate(event, strict=True) for event in self.events())

    def assert_unpaid(self, buyer):
        assert money(buyer) == {"funded": 100, "balance": 100}
        assert buyer.ledger.spent() == 0
        assert self.count("accept", "wrap", "receipt") == [0, 0, 0]


def money(role):
    """Its one account, less the zeros, once the mint has confirmed that the balance is real."""
    for account in msgspec.to_builtins(role.wallet.accounts()):
        mint = account.pop("mint")
        assert set(states_of(mint, role.wallet.proofs(mint))) <= {"UNSPENT"}
        return {name: value for name, value in account.items() if value}
    return {}


def until(condition):
    give_up_at = time.monotonic() + PATIENCE
    while not condition():
        assert time.monotonic() < give_up_at
        time.sleep(0.02)


def paid_invoice(buyer, between, amount=100):
    """The quote of an invoice that was paid only after `fund` had stopped waiting."""
    between.faults["mint/quote/bolt11/"] = lambda _: (200, {"state": "UNPAID"})
    with pytest.raises(NotYet, match="not paid yet"):
        buyer.fund(amount, wait=0)
    del between.faults["mint/quote/bolt11/"]
    quote_id = buyer.funds.invoices.open_at(between.url)[-1]
    until(lambda: between.client.get(f"/v1/mint/quote/bolt11/{quote_id}").json()["state"] == "PAID")
    return quote_id


def ledger(buyer):
    report = json.loads(msgspec.json.encode(statement(buyer, reconcile(buyer))))
    check_output("buyer-ledger", report)
    return report


def refusal(error):
    return error.requested, error.available, error.bound


def state(seller):
    [entry] = seller.store.entries()
    return entry.state
