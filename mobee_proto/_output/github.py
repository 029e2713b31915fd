"""Annotations for GitHub Actions."""

from .._findings import Finding
from .._text import printable
from .base import Format, ReportCase, located_message

_COMMANDS = {"error": "error", "warning": "warning", "note": "notice"}


class GitHub(Format):
    """Workflow commands, which GitHub Actions shows as annotations."""

    def render(self, cases: list[ReportCase]) -> bytes:
        lines = [_command(case, finding) for case in cases for finding in case.findings]
        return "".join(lines).encode()


def _command(case: ReportCase, finding: Finding) -> str:
    properties = {
        "file": finding.path or case.path,
        "line": finding.line or case.line,
        "title": finding.rule,
    }
    listed = ",".join(
        f"{key}={_escape_property(str(value))}" for key, value in properties.items() if value
    )
    return f"::{_COMMANDS[finding.severity]} {listed}::{_escape(located_message(finding))}\n"


def _escape(text: str) -> str:
    # "##[" starts a command of the older syntax anywhere in a line.
    return printable(text).replace("%", "%25").replace("##[", "##\\u005b")


def _escape_property(text: str) -> str:
    return _escape(text).replace(":", "%3A").replace(",", "%2C")
