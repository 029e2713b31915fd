"""Whether a seller's CPU for a job stays flat over a thousand jobs."""

import os
import subprocess
import sys
from collections.abc import Iterator
from functools import partial
from pathlib import Path

from mobee_proto._localnet.servers import localnet
from mobee_proto._roles.buyer.drafts import Order
from mobee_proto._roles.buyer.run import Buyer, BuyerSettings
from mobee_proto._roles.home import Home
from mobee_proto._roles.policy import Policy

from .measure import Figure

_JOBS = 1000
_SAMPLE = 100
_WAIT = 300
# The real command. It prints its own CPU time, without its children's, each time it is paid.
_SELLER = """
import sys, time
from mobee_proto._cli import main
from mobee_proto._roles import failpoints
failpoints.listeners.append(lambda at: at == "job.paid" and print(time.process_time(), flush=True))
main(sys.argv[1:])
"""


def _cpu_when_paid(jobs: int) -> list[float]:
    """The seller's CPU time so far, at the end of each job. One buyer hires it again and again."""
    with localnet(0, lambda _: None) as net:
        settings = BuyerSettings(net.relay, net.mint, policy=Policy(allow_loopback=True))
        with Buyer(Home(net.folder / "buyer", "buyer"), settings) as buyer:
            buyer.fund(jobs, wait=_WAIT)
            selling = ["seller", "run", "--buyer", buyer.pubkey, "--exec", "tee answer.txt"]
            with subprocess.Popen(
                [sys.executable, "-c", _SELLER, *selling],
                env=os.environ | net.variables(),
                stdout=subprocess.PIPE,
                stderr=subprocess.DEVNULL,
            ) as seller:
                assert seller.stdout is not None
                times = []
                try:
                    for number in range(jobs):
                        _hire(buyer, f"Say {number}.")
                        times.append(float(seller.stdout.readline()))
                finally:
                    seller.terminate()
    return times


def _hire(buyer: Buyer, task: str) -> None:
    job = buyer.post(Order(task, 1, 3600, "mobee-0")).id
    buyer.award_automatically(job, _WAIT)
    buyer.waiting(job, _WAIT, partial(buyer.collect, job))
    buyer.market.close()  # As the command does. The relay rations each connection's queries.


def figures(corpus: Path, large: Path, rounds: int) -> Iterator[Figure]:
    times = _cpu_when_paid(1 + _JOBS)  # The cost of starting falls on a job that is not counted.
    first = (times[_SAMPLE] - times[0]) / _SAMPLE
    last = (times[-1] - times[-1 - _SAMPLE]) / _SAMPLE
    yield Figure(f"The seller's CPU for a job, over jobs 1 to {_SAMPLE}", 1000 * first, "ms")
    yield Figure(f"The same, over jobs {_JOBS - _SAMPLE + 1} to {_JOBS:,}", 1000 * last, "ms")
    yield Figure("Last / first", last / first, at_most=1.25)
