"""`audit` against `validate`, and against itself on ten times the input."""

from collections.abc import Iterator
from pathlib import Path

from .corpus import write_session
from .measure import COMMAND, Figure, Measurement, interleaved, run


def figures(corpus: Path, large: Path, rounds: int) -> Iterator[Figure]:
    """The audit's figures. `validate` checks the same signatures, as each result is paid."""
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

    # The small corpus runs before and after the large one, which evens out a drift in speed.
    before = run([*audit, corpus])
    long = run([*audit, large])
    after = run([*audit, corpus])
    small_seconds = (before.seconds + after.seconds) / 2
    growth = long.seconds / 10 / small_seconds
    yield Figure("Time for each event, large corpus / small", growth, at_most=1.25)
    per_event = long.peak_bytes / (10 * events)
    yield Figure("Peak memory for each event of the large corpus", per_event, "bytes", at_most=1024)
    yield from _session(corpus.parent, audit, rounds)


def _session(folder: Path, audit: list[str], rounds: int) -> Iterator[Figure]:
    """The cost of a long session. An audit of one turn is taken off, as the cost of starting up."""
    paths = {}
    for turns in (1, 500, 5000):
        paths[turns] = write_session(folder / f"{turns}-turns.jsonl", turns)
    runs: dict[int, list[Measurement]] = {turns: [] for turns in paths}
    for _ in range(rounds):
        for turns, path in paths.items():
            runs[turns].append(run([*audit, path]))

    seconds = {turns: min(sample.seconds for sample in runs[turns]) for turns in paths}
    growth = (seconds[5000] - seconds[1]) / 10 / (seconds[500] - seconds[1])
    yield Figure("Time for each turn, in a session of 5,000 / of 500", growth, at_most=1.25)
    events = paths[5000].read_bytes().count(b"\n")
    per_event = (runs[5000][0].peak_bytes - runs[1][0].peak_bytes) / events
    yield Figure("Memory for each event of the long session", per_event, "bytes", at_most=1024)
