"""`audit` against `validate`, and against itself on ten times the input."""

from collections import Counter
from collections.abc import Iterator
from pathlib import Path

from mobee_proto import Receipt, Result, decode

from .measure import COMMAND, Figure, interleaved, run


def _signatures(lines: list[bytes]) -> tuple[int, int]:
    """How many `validate` checks, and how many `audit` does: each result's co-signature too."""
    messages = list(map(decode, lines))
    classes = Counter(map(type, messages))
    contributions = sum(isinstance(each, Result) and bool(each.contribution) for each in messages)
    alone = len(messages) + 2 * classes[Receipt] + contributions
    return alone, alone + classes[Result]


def figures(corpus: Path, large: Path, rounds: int) -> Iterator[Figure]:
    lines = corpus.read_bytes().splitlines()
    validated, audited = _signatures(lines)
    audit = [*COMMAND, "audit", "--format", "json"]
    seconds = interleaved(
        {
            "validate": lambda: run([*COMMAND, "validate", "--format", "jsonl", corpus]).seconds,
            "audit": lambda: run([*audit, corpus]).seconds,
        },
        rounds,
    )
    yield Figure("`audit`, the whole command", len(lines) / seconds["audit"], "events/s")
    ratio = audited / seconds["audit"] / (validated / seconds["validate"])
    yield Figure("`audit` / `validate`, for each signature checked", ratio, at_least=0.7)
    before, long, after = (run([*audit, each]) for each in (corpus, large, corpus))
    growth = long.seconds / 10 / ((before.seconds + after.seconds) / 2)
    yield Figure("Time for each event, large corpus / small", growth, at_most=1.25)
    each = long.peak_bytes / (10 * len(lines))
    yield Figure("Peak memory for each event of the large corpus", each, "bytes", at_most=1024)
