"""Writes `examples/*.jsonl`. Signing is deterministic, so they change only when this does."""

from pathlib import Path

from .drafts import SELLER, Draft, compact
from .outputs import write
from .sessions import PrivateTurn, Turn
from .trades import Trade

FOLDER = Path(__file__).parents[1] / "examples"


def _lines(drafts: list[Draft]) -> str:
    return "".join(f"{draft.json()}\n" for draft in drafts)


def _awarded_twice(trade: Trade) -> list[Draft]:
    events = trade.healthy()
    events.insert(events.index(trade.award) + 1, trade.award.later(7))
    return events


def _session() -> list[Draft]:
    first, second = Turn(session=True, task="Write a parser.").turns(2)
    return [*first.healthy(), *second.healthy(), second.close]


def _broken() -> str:
    """An offer with two faulty tags, a claim that was edited after signing, and a sound award."""
    trade = Trade()
    offer = trade.offer.put(["amount", "021", "sat"]).without("output")
    claim = trade.claim.signed() | {"created_at": trade.start + 1}
    return f"{offer.json()}\n{compact(claim)}\n{trade.award.json()}\n"


def examples() -> dict[str, str]:
    private = PrivateTurn(target=SELLER, amount=100)
    legacy = Trade("mobee-0-legacy", task="Fix the build.")
    return {
        "private-duplicate-award.jsonl": _lines(_awarded_twice(private)),
        "session.jsonl": _lines(_session()),
        "duplicate-award.jsonl": _lines(_awarded_twice(Trade())),
        "legacy-pair.jsonl": _lines(legacy.healthy()),
        "trade.jsonl": _lines(Trade().healthy()),
        "broken.jsonl": _broken(),
    }


if __name__ == "__main__":
    write(FOLDER, examples())
