"""The gate's findings, which are about files."""

from typing import Any

import msgspec

from .._findings import Finding


class CannotGate(Exception):
    """The gate could not run. The text names the cause."""


class GateFinding(Finding, frozen=True, omit_defaults=True):
    change: str | None = None
    breaks: tuple[str, ...] = ()
    witness: dict[str, Any] | None = None
    accepted_by: str | None = None


def placed(found: Finding, path: str, line: int = 1, **more: Any) -> GateFinding:
    fields: dict[str, Any] = {**msgspec.structs.asdict(found), "path": path, "line": line, **more}
    return GateFinding(**fields)
