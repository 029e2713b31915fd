"""One process of a buyer or a seller, and what befalls it."""

import os
import resource
import signal
import threading
import time
import traceback
from contextlib import suppress
from dataclasses import dataclass
from itertools import count
from pathlib import Path

from mobee_proto._clients.relay import Timeouts
from mobee_proto._errors import Stop
from mobee_proto._roles import failpoints
from mobee_proto._roles.buyer.drafts import Order
from mobee_proto._roles.buyer.reconciling import reconcile
from mobee_proto._roles.buyer.run import Buyer, BuyerSettings
from mobee_proto._roles.home import Home
from mobee_proto._roles.policy import Policy
from mobee_proto._roles.seller import statement
from mobee_proto._roles.seller.run import Seller, SellerSettings
from mobee_proto._roles.seller.steps import Terms
from mobee_proto._roles.seller.work import Command
from tools.drafts import Key

from .network import SILENCE

POLICY = Policy(allow_loopback=True)
TRACEBACK = "Traceback"


@dataclass(frozen=True)
class Market:
    folder: Path
    relay: str
    mint: str
    remote: str
    profile: str
    buyer: Key
    seller: Key

    def home(self, role):
        return Home(self.folder / role, role, getattr(self, role).secret)


@dataclass(frozen=True)
class Life:
    """`number` is an amount, or picks a job. The mishap comes at the failpoint numbered `at`.

    To "sell" is to take one step. To "keep selling" is to run the seller's loop until it is killed.
    """

    action: str
    number: int = 0
    mishap: str | None = None
    at: int = 0
    clock_ahead: int = 0
    is_hasty: bool = False


def live(market, life, pipe):
    """Runs in a process of its own. All that the role says goes down the pipe."""
    os.environ["TMPDIR"] = str(market.folder)
    true_time = time.time
    time.time = lambda: true_time() + life.clock_ahead
    _arrange_mishap(life, pipe.send)
    try:
        _act(market, life, pipe.send)
    except (Stop, OSError) as error:  # The command turns these two into a message.
        pipe.send(f"Error: {error}")
    except Exception:
        pipe.send(traceback.format_exc())


def _arrange_mishap(life, say):
    passed = count()

    def at_failpoint(name):
        number = next(passed)
        if number == life.at:
            say(f"mishap: {life.mishap}, at {name}")
            if life.mishap == "kill":
                os.kill(os.getpid(), signal.SIGKILL)
            if life.mishap == "kill by timer":  # Nothing handles SIGALRM, so it kills.
                signal.setitimer(signal.ITIMER_REAL, 0.002 * (1 + life.at))
            if life.mishap == "full disk":  # No file can be written to, as if there were no room.
                resource.setrlimit(resource.RLIMIT_FSIZE, (0, resource.RLIM_INFINITY))

    if life.mishap:
        failpoints.listeners.append(at_failpoint)


def _act(market, life, say):
    timeouts = Timeouts(SILENCE, pauses=(0.01,), total=3) if life.is_hasty else None
    if life.action == "seller ledger":
        statement.reconcile(market.home("seller"), POLICY, say)
    elif life.action in ("sell", "keep selling"):
        terms = Terms((market.profile,), (market.mint,), frozenset([market.buyer.pubkey]), slots=10)
        command = Command(("sh", "-c", "cat > answer.txt"))
        settings = SellerSettings(
            market.relay, market.remote, terms, command, POLICY, timeouts=timeouts
        )
        with Seller(market.home("seller"), settings, say) as seller:
            if life.action == "sell":
                seller.step()
            else:
                threading.Timer(1.2, os.kill, [os.getpid(), signal.SIGKILL]).start()
                seller.run()
    else:
        settings = BuyerSettings(market.relay, market.mint, policy=POLICY, timeouts=timeouts)
        with Buyer(market.home("buyer"), settings, say) as buyer:
            _buy(buyer, market, life)


def _buy(buyer, market, life):
    if life.action == "fund":
        buyer.fund(life.number, wait=0.3 if life.is_hasty else 60)
    elif life.action == "post":
        buyer.post(Order(f"Say {life.number}.", life.number, 86400, market.profile))
    elif life.action == "ledger":
        for doubt in reconcile(buyer).doubts:
            buyer.say(doubt)
    elif jobs := buyer.store.job_ids():
        job = jobs[life.number % len(jobs)]
        with suppress(Stop):  # `collect` then says what is missing.
            buyer.award(job)
        buyer.collect(job)
