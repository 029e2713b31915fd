"""Findings as text, JSON Lines, JUnit, SARIF and GitHub annotations."""

from .base import Format


def ci_format(name: str, suite: str, fail_on: str) -> Format:
    """Each is imported when it is asked for, which keeps start-up short."""
    if name == "junit":
        from .junit import JUnit

        return JUnit(suite, fail_on)
    if name == "sarif":
        from .sarif import Sarif

        return Sarif()
    from .github import GitHub

    return GitHub()
