"""How long the whole conformance suite takes against this package's adapter."""

from collections.abc import Iterator
from pathlib import Path

from mobee_proto._conform.vectors import suite

from .measure import COMMAND, Figure, interleaved, run


def figures(corpus: Path, large: Path, rounds: int) -> Iterator[Figure]:
    command = [*COMMAND, "conform", "--", *COMMAND, "adapter"]
    seconds = interleaved({"suite": lambda: run(command).seconds}, rounds)["suite"]
    yield Figure("Cases in the suite", len(suite()), at_least=500)
    yield Figure("`conform -- mobee-proto adapter`, start-up included", seconds, "s", at_most=5)
