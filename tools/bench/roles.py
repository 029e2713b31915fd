"""How long `conform --role` takes on each reference role."""

from collections.abc import Iterator
from pathlib import Path

from ..role_matrix import ROLES, conform, reference
from .measure import Figure


def figures(corpus: Path, large: Path, rounds: int) -> Iterator[Figure]:
    for role in ROLES:
        report, seconds = conform(role, [], [reference(role)])
        yield Figure(f"Scenarios that the reference {role} passes", report["passed"], at_least=20)
        yield Figure("Those that it does not", len(report["cases"]) - report["passed"], at_most=0)
        yield Figure(f"`conform --role {role}`, start-up included", seconds, "s", at_most=120)
