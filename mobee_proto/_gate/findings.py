"""The gate's findings, which are about files."""

from typing import Any, Literal

import msgspec

from .._findings import Finding

AcceptedBy = Literal["old", "new", "both"]


class CannotGate(Exception):
    """The gate could not run. The text names the cause."""


class GateFinding(Finding, frozen=True, omit_defaults=True):
    """A finding with the further keys of `schemas/outputs/gate.json`."""

    change: str | None = None
    breaks: tuple[str, ...] = ()
    witness: dict[str, Any] | None = None
    accepted_by: AcceptedBy | None = None


def how_to_acknowledge(id_: str) -> str:
    return f'If it is deliberate, acknowledge "{id_}" in mobee-gate.toml, with a reason.'


def located(finding: Finding, path: str, line: int = 1, **more: Any) -> GateFinding:
    """The same finding at a line of a file. `more` sets further fields."""
    fields: dict[str, Any] = {**msgspec.structs.asdict(finding), "path": path, "line": line, **more}
    return GateFinding(**fields)
