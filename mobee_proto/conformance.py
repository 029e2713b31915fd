"""The conformance vectors as pytest parameters, for an implementation in Python.

@pytest.mark.parametrize("case", parameters(operations=["job-hash"]))
def test_job_hash(case):
    case.check({"hash": my_job_hash(**case.input)})
"""

from collections.abc import Collection
from typing import Any

from ._conform.vectors import Case, all_operations, all_profiles, index

__all__ = ["Case", "parameters"]

# A test that names no profile was written against these, and a later one must not make it fail.
_DEFAULT_PROFILES = ("mobee-0", "mobee-0-legacy", "mobee-dvm", "maxplayer-1")


def parameters(
    *patterns: str,
    operations: Collection[str] | None = None,
    profiles: Collection[str] | None = None,
) -> list[Any]:
    """A `pytest.param` for each `Case` that a pattern names, or for all, under the case's id.

    `operations` and `profiles` are what the implementation supports, and other cases are left
    out. By default that is every operation, and every profile before `maxplayer-2`. Raises
    `LookupError` for a name that matches nothing, and if no case is left.
    """
    import pytest

    if operations is None:
        operations = all_operations()
    if profiles is None:
        profiles = _DEFAULT_PROFILES
    operations = _known_names("operation", operations, all_operations())
    profiles = _known_names("profile", profiles, all_profiles())
    wanted = [case for case in index().select(patterns) if case.operation in operations]
    cases = [case for case in wanted if profiles.issuperset(case.profiles)]
    if not cases:
        lacking = sorted({profile for case in wanted for profile in case.profiles} - profiles)
        hint = f"; `profiles` lacks {', '.join(lacking)}" if lacking else ""
        raise LookupError(f"no case fits these patterns, operations and profiles together{hint}")
    return [pytest.param(case, id=case.id) for case in cases]


def _known_names(noun: str, names: Collection[str], known: set[str]) -> set[str]:
    """The names as a set, once each is found among the known. A string is one name."""
    chosen = {names} if isinstance(names, str) else set(names)
    unknown = chosen - known
    if unknown:
        raise LookupError(f"no {noun} {min(unknown)!r}; there are {', '.join(sorted(known))}")
    return chosen
