"""A finding: one thing that is wrong or worth knowing, with its rule from the catalogue."""

from collections.abc import Iterable
from typing import NamedTuple

import msgspec

from ._catalogue import Severity, rules

# The limit on findings of one sort, as one event can hold 100,000 bad tags.
MAX_ALIKE = 20


class Finding(msgspec.Struct, frozen=True, omit_defaults=True):
    """One thing that is wrong, or worth knowing, and where it is."""

    rule: str
    severity: Severity
    message: str
    pointer: str | None = None
    events: tuple[str, ...] = ()
    path: str | None = None
    line: int | None = None
    expected: str | None = None
    actual: str | None = None
    remedy: str | None = None
    requirement: str | None = None
    hashed: str | None = None


class InvalidEvent(ValueError):
    """An event, or a message about to become one, breaks a rule. `findings` says which."""

    def __init__(self, findings: Iterable[Finding]) -> None:
        self.findings = tuple(findings)
        super().__init__(self.findings)

    def __str__(self) -> str:
        errors = [found for found in self.findings if found.severity == "error"]
        return "\n".join(f"{error.rule}: {error.message}" for error in errors)


def finding(
    rule: str,
    problem: str,
    pointer: str | None = None,
    *,
    expected: str | None = None,
    actual: str | None = None,
    remedy: str | None = None,
    events: Iterable[str] = (),
    severity: Severity | None = None,
) -> Finding:
    """A finding under this rule. The catalogue has its requirement, severity and usual remedy."""
    entry = rules()[rule]
    remedy = remedy or entry.remedy
    return Finding(
        rule,
        severity or entry.severity,
        f"{_stated(problem, expected, actual)}. {remedy}",
        pointer,
        tuple(events),
        expected=expected,
        actual=actual,
        remedy=remedy,
        requirement=entry.requirement,
    )


class Flaw(NamedTuple):
    """What is wrong, without where it is and how to mend it. Those make it a `Finding`."""

    rule: str
    problem: str
    expected: str | None = None
    actual: str | None = None

    @property
    def contrast(self) -> str:
        """What was expected and what was found, in words. It is empty unless both are known."""
        return _contrast(self.expected, self.actual)

    @property
    def text(self) -> str:
        """The problem with its contrast, as a role tells it to its operator."""
        return _stated(self.problem, self.expected, self.actual)

    @property
    def is_error(self) -> bool:
        return rules()[self.rule].severity == "error"

    def finding(self, pointer: str | None = None) -> Finding:
        return finding(self.rule, self.problem, pointer, expected=self.expected, actual=self.actual)


def _contrast(expected: str | None, actual: str | None) -> str:
    if expected and actual:
        return f"expected {expected}, found {actual}"
    return ""


def _stated(problem: str, expected: str | None, actual: str | None) -> str:
    contrast = _contrast(expected, actual)
    return f"{problem}: {contrast}" if contrast else problem


def has_error(findings: Iterable[Finding]) -> bool:
    return any(found.severity == "error" for found in findings)
