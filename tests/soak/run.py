"""One seed: rounds of processes under faults, then calm rounds, then the checks."""

import multiprocessing
import random
import tempfile
import traceback
from collections import Counter
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path

from mobee_proto._localnet.relay import local_relay
from mobee_proto._localnet.servers import localnet
from tests.support import PATIENCE
from tools.drafts import Key

from . import checks
from .lives import TRACEBACK, Life, Market, live
from .network import Weather, faulty_mint, faulty_relay

_STORMY_ROUNDS = 6
_MOST_CALM_ROUNDS = 8
_INVOICE = "waiting for this Lightning invoice to be paid: "
_PROCESSES = multiprocessing.get_context("forkserver")
_PROCESSES.set_forkserver_preload(["tests.soak.lives"])


def stormy_rounds(dice):
    """The lives of a round run at the same time, and the buyers among them share one home."""
    prices = dice.sample(range(3, 60), dice.choice([1, 2, 2, 3]))
    rounds = [[Life("fund", dice.randint(100, 300)), *(Life("post", price) for price in prices)]]
    for _ in range(_STORMY_ROUNDS):
        lives = [Life("trade", dice.randrange(6)) for _ in range(2)]
        extra = [Life("ledger"), Life("fund", dice.randint(1, 100)), Life("seller ledger")]
        seller = Life(dice.choice(["sell"] * 5 + ["keep selling"]))
        rounds.append([seller, *lives, *dice.sample(extra, dice.choice([0, 0, 1]))])
    return [[_with_mishap(life, dice) for life in lives] for lives in rounds]


def _with_mishap(life, dice):
    # A seller passes over an offer that is an hour old, so only `ledger` is further out than that.
    skew = 7200 if life.action == "ledger" else 1700
    return replace(
        life,
        mishap=dice.choice([None, None, None, "kill", "kill", "kill by timer", "full disk"]),
        at=dice.randrange(dice.choice([4, 12, 30])),
        clock_ahead=dice.choice([0, 0, dice.randint(-skew, skew)]),
        is_hasty=True,
    )


class Soak:
    """`log` has all that the roles said, and `counts` what happened."""

    def __init__(self, seed, net):
        self._seed, self._net = seed, net
        self.log, self.counts = [], Counter()

    def run(self, before_checks=lambda market: None):
        dice, weather = random.Random(self._seed), Weather(self._seed)
        with ExitStack() as stack:
            relay = stack.enter_context(local_relay())
            between = stack.enter_context(faulty_mint(self._net.mint, weather))
            market = Market(
                folder=Path(stack.enter_context(tempfile.TemporaryDirectory(prefix="soak-"))),
                relay=stack.enter_context(faulty_relay(relay, weather)),
                mint=between.url,
                remote=self._net.remote,
                profile=dice.choice(["mobee-0", "maxplayer-1", "maxplayer-2"]),
                buyer=Key(dice.getrandbits(128)),
                seller=Key(dice.getrandbits(128)),
            )
            for lives in stormy_rounds(dice):
                self._round(market, lives)
                weather.deliver_late(rate=0.3)
            weather.is_stormy = False
            weather.deliver_late()
            self._calm_rounds(market, relay)
            before_checks(market)
            prices = checks.check_events(market, checks.events_on(relay))
            shown = [line.partition(_INVOICE)[2] for line in self.log if _INVOICE in line]
            sats = checks.check_money(market, self._net.mint, between, shown, prices)
        self.counts += weather.faults + Counter({"jobs paid": len(prices), "sats": sats})

    def _calm_rounds(self, market, relay):
        """Only what the manual tells an operator to do: `ledger`, and the same commands again."""
        self._round(market, [Life("fund", 200)])
        for _ in range(_MOST_CALM_ROUNDS):
            if not checks.unfinished(market, checks.events_on(relay)):
                break
            self._round(market, [Life("sell"), *(Life("trade", job) for job in range(3))])
        self._round(market, [Life("ledger"), Life("seller ledger")])

    def _round(self, market, lives):
        self.log.append("")
        with ExitStack() as stack:
            started = []
            for life in lives:
                said, say = _PROCESSES.Pipe(duplex=False)
                process = _PROCESSES.Process(target=live, args=[market, life, say])
                process.start()
                say.close()
                stack.callback(process.join)
                stack.callback(process.kill)
                started.append((life, stack.enter_context(said)))
            for life, said in started:
                self._listen(life, said)

    def _listen(self, life, said):
        self.log.append(str(life))
        self.counts["processes"] += 1
        self.counts["skewed clock"] += bool(life.clock_ahead)
        with suppress(EOFError):
            while True:
                assert said.poll(PATIENCE), f"{life} hangs"
                line = said.recv()
                self.log.append(f"  {line}")
                assert not line.startswith(TRACEBACK), line
                if line.startswith("mishap: "):
                    self.counts[life.mishap] += 1


def run_seeds(seeds):
    counts = Counter()
    with localnet(100, print) as net:
        for seed in seeds:
            soak = Soak(seed, net)
            try:
                soak.run()
            except Exception:
                replay = f"Seed {seed} failed. Replay it with: make soak SEEDS={seed}"
                print(*soak.log, traceback.format_exc(), replay, sep="\n", flush=True)
                counts["seeds failed"] += 1
            counts += soak.counts + Counter(["seeds"])
    return counts
