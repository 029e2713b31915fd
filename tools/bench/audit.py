"""`audit` against `validate`, and against itself on ten times the input."""

from collections.abc import Iterator
from pathlib import Path

from .corpus import write_session
from .measure import COMMAND, Figure, interleaved, run

_TURNS = (1, 500, 5000)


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
    yield Figure("`audit` / `validate`, for each signature checked", ratio, at_least=0.6)
    before, long, after = (run([*audit, each]) for each in (corpus, large, corpus))
    growth = long.seconds / 10 / ((before.seconds + after.seconds) / 2)
    yield Figure("Time for each event, large corpus / small", growth, at_most=1.25)
    each = long.peak_bytes / (10 * events)
    yield Figure("Peak memory for each event of the large corpus", each, "bytes", at_most=1024)
    yield from _session(corpus.parent, audit, rounds)


def _session(folder: Path, audit: list[str], rounds: int) -> Iterator[Figure]:
    """An audit of one turn stands for the start-up, which would hide the cost of so few events."""
    paths = {turns: write_session(folder / f"{turns}-turns.jsonl", turns) for turns in _TURNS}
    runs = [{turns: run([*audit, path]) for turns, path in paths.items()} for _ in range(rounds)]
    one, short, long = (min(each[turns].seconds for each in runs) for turns in _TURNS)
    growth = (long - one) / 10 / (short - one)
    yield Figure("Time for each turn, in a session of 5,000 / of 500", growth, at_most=1.25)
    events = paths[5000].read_bytes().count(b"\n")
    each_event = (runs[0][5000].peak_bytes - runs[0][1].peak_bytes) / events
    yield Figure("Memory for each event of the long session", each_event, "bytes", at_most=1024)
