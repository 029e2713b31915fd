"""The one catalogue of rules. The texts are in `schemas/catalogue/`, a file for each family."""

from functools import cache
from typing import Literal

import msgspec

from ._resources import shipped

Severity = Literal["error", "warning", "note"]


class Rule(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    severity: Severity
    requirement: str
    summary: str
    explanation: str
    remedy: str


@cache
def families() -> dict[str, dict[str, Rule]]:
    """Rules by family and id. They are read on the first finding, so clean input never pays."""
    paths = sorted(shipped("schemas").glob("catalogue/*.toml"))
    return {p.stem: msgspec.toml.decode(p.read_bytes(), type=dict[str, Rule]) for p in paths}


@cache
def rules() -> dict[str, Rule]:
    return {name: rule for family in families().values() for name, rule in family.items()}
