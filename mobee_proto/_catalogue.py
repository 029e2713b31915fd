"""The one catalogue of rules. The texts are in `schemas/catalogue/`, a file for each family."""

from functools import cache
from typing import Literal, get_args

import msgspec

from ._resources import shipped

Severity = Literal["error", "warning", "note"]
SEVERITIES: tuple[Severity, ...] = get_args(Severity)  # worst first


class CatalogueRule(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    """One rule that a finding can cite. `requirement` is its id in the specification."""

    severity: Severity
    requirement: str
    summary: str
    explanation: str
    remedy: str


@cache
def families() -> dict[str, dict[str, CatalogueRule]]:
    """Rules by family and id. They are read on the first finding, so clean input never pays."""
    paths = sorted(shipped("schemas").glob("catalogue/*.toml"))
    return {
        path.stem: msgspec.toml.decode(path.read_bytes(), type=dict[str, CatalogueRule])
        for path in paths
    }


@cache
def rules() -> dict[str, CatalogueRule]:
    """All rules by their id."""
    return {name: rule for family in families().values() for name, rule in family.items()}
