"""Findings, and the quoting that keeps an event's text from acting as anything but text."""

import json
from collections.abc import Iterable

import msgspec

from .catalogue import Severity, rules

_LONGEST = 160
# One event can hold 100,000 bad tags. Nobody needs to hear of each.
MOST_ALIKE = 20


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
        return "\n".join(f"{f.rule}: {f.message}" for f in self.findings if f.severity == "error")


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
    """Severity, requirement and, unless a better one is given, remedy come from the catalogue."""
    entry = rules()[rule]
    remedy = remedy or entry.remedy
    contrast = f": expected {expected}, found {actual}" if expected and actual else ""
    return Finding(
        rule,
        severity or entry.severity,
        f"{problem}{contrast}. {remedy}",
        pointer,
        tuple(events),
        expected=expected,
        actual=actual,
        remedy=remedy,
        requirement=entry.requirement,
    )


def has_error(findings: Iterable[Finding]) -> bool:
    return any(each.severity == "error" for each in findings)


def printable(text: str) -> str:
    """Spell out controls, direction marks and all else that a terminal or XML would act on."""
    if text.isprintable():
        return text
    return "".join(
        c if c.isprintable() else json.dumps(c)[1:-1].replace(c, "\\u007f") for c in text
    )


def shorten(text: str, longest: int = _LONGEST) -> str:
    return text if len(text) <= longest else f"{text[: longest - 1]}…"


def quote(value: object, longest: int = _LONGEST) -> str:
    """A value as JSON: on one line, printable and short."""
    try:
        text = json.dumps(value, ensure_ascii=False)
    except (TypeError, ValueError, RecursionError):
        text = f"a Python {type(value).__name__}"
    return printable(shorten(text, longest))


def count(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'' if number == 1 else 's'}"


def either(choices: Iterable[str]) -> str:
    *others, last = choices
    return f"{', '.join(others)} or {last}" if others else last
