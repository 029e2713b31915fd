"""A market's traffic: whole trades, with rivals, failures and heartbeats among them."""

import random
from collections.abc import Iterator
from concurrent.futures import ProcessPoolExecutor
from itertools import chain, islice
from pathlib import Path

from ..drafts import Draft, Key, Tag
from ..sessions import PrivateTurn, Turn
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
    """The events of one random job, at times with a rival's claim or a heartbeat."""
    buyer, seller, rival = rng.sample(_KEYS, 3)
    trade = _new_trade(rng, seller).but(
        buyer=buyer,
        seller=seller,
        task=" ".join(rng.choices(_WORDS, k=rng.randint(10, 60))),
        amount=rng.randint(2, 500),
        start=start,
        contribution=rng.random() < 0.2,
        commit=rng.randbytes(20).hex(),
    )
    if rng.random() < 0.15:
        drafts = [trade.offer, trade.claim, trade.award, trade.feedback]
    elif isinstance(trade, Turn) and rng.random() < 0.1:
        drafts = [draft for turn in trade.turns(2) for draft in turn.healthy()]
    else:
        drafts = trade.healthy()
    if trade.target is None and rng.random() < 0.3:
        drafts.insert(2, trade.but(seller=rival).claim)
    if rng.random() < 0.3:
        profile = "maxplayer-1" if isinstance(trade, Turn) else trade.profile
        drafts.append(Trade(profile, seller=seller, start=start).heartbeat)
    return drafts


def _new_trade(rng: random.Random, seller: Key) -> Trade:
    """A trade on one of the three writable profiles. Most of those of version 2 are private."""
    profile = rng.choice(["mobee-0", "maxplayer-1", "maxplayer-2"])
    if profile != "maxplayer-2":
        return Trade(profile)
    return rng.choice([PrivateTurn(target=seller), PrivateTurn(), Turn()]).but(session=True)


def _drafts(seed: int) -> Iterator[Draft]:
    rng = random.Random(seed)
    for number in range(_BLOCK):
        yield from _job(rng, 1785000000 + seed * _BLOCK + number)


def _block(seed: int) -> bytes:
    return "".join(f"{draft.json()}\n" for draft in islice(_drafts(seed), _BLOCK)).encode()


def write_corpus(path: Path, events: int) -> Path:
    """Writes distinct events, in blocks of 10,000. A longer corpus starts with the shorter one."""
    with ProcessPoolExecutor() as pool, path.open("wb") as file:
        file.writelines(pool.map(_block, range(max(1, events // _BLOCK))))
    return path


def _is_private(draft: Draft) -> bool:
    """Whether the event is in the private form, which alone starts with these two tags."""
    return draft.tags[:2] == [["t", "maxplayer"], ["v", "2"]]


def write_open_corpus(path: Path, more: list[Tag]) -> Path:
    """Writes 20,000 events, each with more tags. None is private, as those refuse further tags."""
    drafts = chain(_drafts(0), _drafts(1))
    kept = (draft for draft in drafts if not _is_private(draft))
    path.write_text("".join(f"{draft.plus(*more).json()}\n" for draft in islice(kept, 20_000)))
    return path


def write_session(path: Path, turns: int) -> Path:
    """Writes one private job of this many turns."""
    session = PrivateTurn(session=True, target=_KEYS[0], seller=_KEYS[0]).turns(turns)
    path.write_text("".join(f"{draft.json()}\n" for turn in session for draft in turn.healthy()))
    return path
