"""Annotations for GitHub Actions."""

from .._findings import Finding
from .._text import printable
from .base import Case, Format, where


class GitHub(Format):
    """Workflow commands, which GitHub Actions shows as annotations."""

    def render(self, cases: list[Case]) -> bytes:
        return "".join(self._line(case, each) for case in cases for each in case.findings).encode()

    @staticmethod
    def _line(case: Case, finding: Finding) -> str:
        def data(text: str) -> str:
            # "##[" starts a command of the older syntax anywhere in a line.
            return printable(text).replace("%", "%25").replace("##[", "##\\u005b")

        line = finding.line or case.line
        places = {"file": finding.path or case.path, "line": line, "title": finding.rule}
        properties = ",".join(
            f"{key}={data(str(value)).replace(':', '%3A').replace(',', '%2C')}"
            for key, value in places.items()
            if value
        )
        level = "notice" if finding.severity == "note" else finding.severity
        return f"::{level} {properties}::{data(finding.message + where(finding))}\n"
