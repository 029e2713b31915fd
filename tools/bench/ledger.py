"""What `buyer ledger` asks of a relay with upstream's quota, for many open jobs."""

import os
import subprocess
import tempfile
import time
from collections.abc import Iterator
from importlib import import_module
from pathlib import Path

from mobee_proto.buyer import Ledger
from tools.drafts import BUYER, Key
from tools.trades import Trade

from .measure import COMMAND, Figure

_JOBS = 100


def figures(corpus: Path, large: Path, rounds: int) -> Iterator[Figure]:
    now = int(time.time())
    trades = [Trade(task=str(n), seller=Key(100 + n), start=now - 300 - n) for n in range(_JOBS)]
    drafts = [draft for trade in trades for draft in (trade.offer, trade.claim, trade.award)]
    # The tests' relay has no type annotations, so it is kept out of the type checker's sight.
    deployed_relay = import_module("tests.deployed_relay").DeployedRelay
    with tempfile.TemporaryDirectory() as home, deployed_relay(drafts) as relay:
        ledger = Ledger(home)
        for trade in trades:
            ledger.reserve(trade.offer.id, trade.amount, balance=lambda: 10**6)
        subprocess.run(
            [*COMMAND, "buyer", "ledger", "--home", home, "--relay", relay.url],
            env=os.environ | {"MOBEE_BUYER_KEY": BUYER.secret},
            stdout=subprocess.DEVNULL,
            check=True,
        )
    requests = sum(frame[0] in ("REQ", "COUNT") for frame in relay.frames)
    yield Figure(f"Requests for {_JOBS} open jobs, each with its own seller", requests, at_most=50)
    yield Figure("Requests that the relay refused", relay.refused.total(), at_most=0)
