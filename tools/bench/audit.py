"""`audit` against `validate`, and against itself on ten times the input."""

from collections.abc import Iterator
from pathlib import Path

from .measure import COMMAND, Figure, interleaved, run


def figures(corpus: Path, large: Path, rounds: int) -> Iterator[Figure]:
    """Both commands check the same signatures here, as every result has a receipt."""
    events = corpus.read_bytes().count(b"\n")
    audit = [*COMMAND, "audit", "--format", "json"]
    seconds = interleaved(
        {
            "validate": lambda: run([*COMMAND, "validate", "--format", "jsonl", corpus]).seconds,
            "audit": lambda: run([*audit, corpus]).seconds,
        },
        rounds,
    )
    yield Figure("`audit`, the whole command", events / seconds["audit"], "events/s")
    ratio = seconds["validate"] / seconds["audit"]
    yield Figure("`audit` / `validate`, for each signature checked", ratio, at_least=0.7)
    before, long, after = (run([*audit, each]) for each in (corpus, large, corpus))
    growth = long.seconds / 10 / ((before.seconds + after.seconds) / 2)
    yield Figure("Time for each event, large corpus / small", growth, at_most=1.25)
    each = long.peak_bytes / (10 * events)
    yield Figure("Peak memory for each event of the large corpus", each, "bytes", at_most=1024)
