"""The conformance vectors as pytest parameters, for an implementation in Python.

@pytest.mark.parametrize("case", parameters(operations=["job-hash"]))
def test_job_hash(case):
    case.check({"hash": my_job_hash(**case.input)})
"""

from collections.abc import Collection
from typing import Any

from ._conform.vectors import Case, select, suite

__all__ = ["Case", "parameters"]


def parameters(
    *patterns: str,
    operations: Collection[str] | None = None,
    profiles: Collection[str] | None = None,
) -> list[Any]:
    """A `pytest.param` for each `Case` that a pattern names, or for all, under the case's id.

    `operations` and `profiles` are what the implementation supports, and other cases are left
    out. Raises `LookupError` for a name that matches nothing, and if no case is left.
    """
    import pytest

    operations = _supported("operation", operations, {case.operation for case in suite()})
    profiles = _supported("profile", profiles, {p for case in suite() for p in case.profiles})
    cases = [c for c in select(patterns) if c.operation in operations and {*c.profiles} <= profiles]
    if not cases:
        raise LookupError("no case fits these patterns, operations and profiles together")
    return [pytest.param(case, id=case.id) for case in cases]


def _supported(noun: str, names: Collection[str] | None, known: set[str]) -> set[str]:
    chosen = known if names is None else {names} if isinstance(names, str) else set(names)
    if unknown := chosen - known:
        raise LookupError(f"no {noun} {min(unknown)!r}; there are {', '.join(sorted(known))}")
    return chosen
