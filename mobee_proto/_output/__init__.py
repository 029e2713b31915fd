"""What the commands print: text for a terminal, HTML, and the formats for machines."""

from .base import Format


def ci_format(name: str, suite: str, fail_on: str) -> Format:
    """The format `junit`, `sarif` or `github`. Only that one is imported, for a quick start."""
    if name == "junit":
        from .junit import JUnit

        return JUnit(suite, fail_on)
    if name == "sarif":
        from .sarif import Sarif

        return Sarif()
    from .github import GitHub

    return GitHub()
