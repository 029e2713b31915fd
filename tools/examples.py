"""Writes `examples/`. Signing is deterministic, so the files change only when this does."""

from pathlib import Path

from .drafts import SELLER, Draft, compact
from .outputs import write
from .sessions import PrivateTurn, Turn
from .trades import Trade

FOLDER = Path(__file__).parents[1] / "examples"


def _lines(drafts: list[Draft]) -> str:
    return "".join(f"{draft.json()}\n" for draft in drafts)


def examples() -> dict[str, str]:
    trade = Trade()
    healthy = trade.healthy()
    edited = trade.claim.signed() | {"created_at": trade.start + 1}
    mistaken = trade.offer.put(["amount", "021", "sat"]).without("output")
    private = PrivateTurn(target=SELLER, amount=100)
    twice = private.healthy()
    twice.insert(3, private.award.later(7))
    session = Turn(session=True, task="Write a parser.").turns(2)
    return {
        "private-duplicate-award.jsonl": _lines(twice),
        "session.jsonl": _lines([*session[0].healthy(), *session[1].healthy(), session[1].close]),
        "duplicate-award.jsonl": _lines([*healthy[:3], trade.award.later(7), *healthy[3:]]),
        "legacy-pair.jsonl": _lines(Trade("mobee-0-legacy", task="Fix the build.").healthy()),
        "trade.jsonl": _lines(healthy),
        "broken.jsonl": f"{mistaken.json()}\n{compact(edited)}\n{trade.award.json()}\n",
    }


if __name__ == "__main__":
    write(FOLDER, examples())
