"""A market's traffic: whole trades, with rivals, failures and heartbeats among them."""

import random
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import islice
from pathlib import Path

from ..drafts import Draft, Key
from ..trades import Trade

_KEYS = [Key(number) for number in range(1000, 1200)]
_WORDS = [
    "add",
    "fix",
    "test",
    "parser",
    "cache",
    "résumé",
    "docs",
    "the",
    "a",
    "to",
    "in",
    "with",
    "retry",
    "limit",
    "速い",
    "branch",
]
_BLOCK = 10_000


def _job(rng: random.Random, start: int) -> list[Draft]:
    buyer, seller, rival = rng.sample(_KEYS, 3)
    trade = Trade(
        profile=rng.choice(["mobee-0", "maxplayer-1"]),
        buyer=buyer,
        seller=seller,
        task=" ".join(rng.choices(_WORDS, k=rng.randint(10, 60))),
        amount=rng.randint(2, 500),
        start=start,
        contribution=rng.random() < 0.2,
        commit=rng.randbytes(20).hex(),
    )
    failed = rng.random() < 0.15
    drafts = [trade.offer, trade.claim, trade.award, trade.feedback] if failed else trade.healthy()
    if rng.random() < 0.3:
        drafts.insert(2, trade.but(seller=rival).claim)
    return drafts + [trade.heartbeat] * (rng.random() < 0.3)


def _drafts(seed: int) -> Iterator[Draft]:
    rng = random.Random(seed)
    for number in range(_BLOCK):
        yield from _job(rng, 1785000000 + seed * _BLOCK + number)


def _block(seed: int) -> bytes:
    return "".join(f"{draft.json()}\n" for draft in islice(_drafts(seed), _BLOCK)).encode()


def write_corpus(path: Path, events: int) -> Path:
    """Distinct events, in blocks of 10,000. A longer corpus starts with the shorter one."""
    with ProcessPoolExecutor() as pool, path.open("wb") as file:
        file.writelines(pool.map(_block, range(max(1, events // _BLOCK))))
    return path
