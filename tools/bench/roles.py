"""How long `conform --role` takes on each reference role."""

from collections.abc import Iterator
from pathlib import Path

from ..role_matrix import ROLES, conform, reference
from .measure import Figure


def figures(corpus: Path, large: Path, rounds: int) -> Iterator[Figure]:
    for role in ROLES:
        report, seconds = conform(role, [], [reference(role)])
        name = f"Scenarios that the reference {role} passes"
        yield Figure(name, report["passed"], at_least=len(report["cases"]))
        yield Figure(f"`conform --role {role}`, start-up included", seconds, "s", at_most=120)
