"""The formats that programs read."""

import shutil
import tempfile
from collections.abc import Iterable
from html import escape
from pathlib import PurePath
from typing import Any, BinaryIO
from urllib.parse import quote

import msgspec

from .._wire.catalogue import rules
from .._wire.findings import Finding, printable
from .base import Case, Format, Row, Tally

_json = msgspec.json.Encoder()


class JsonLines(Format):
    def render_rows(self, rows: list[Row], sources: list[bytes]) -> bytes:
        return _json.encode_lines(rows)


def _where(finding: Finding) -> str:
    return f" (at {finding.pointer})" if finding.pointer else ""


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
        return f"::{level} {properties}::{data(finding.message + _where(finding))}\n"


def xml(text: str) -> str:
    return escape(printable(text))


class JUnit(Format):
    def __init__(self, suite: str, fail_on: str = "error") -> None:
        self._suite, self._failing = suite, ("error", fail_on)

    def render(self, cases: list[Case]) -> bytes:
        return "".join(map(self._case, cases)).encode()

    def _case(self, case: Case) -> str:
        line = f' line="{case.line}"' if case.line else ""
        path = xml(case.path)
        head = f'  <testcase classname="{path}" name="{xml(case.name)}" file="{path}"{line}'
        if not case.findings:
            return head + "/>\n"
        text = "\n".join(
            xml(f"{f.severity} {f.rule}: {f.message}{_where(f)}") for f in case.findings
        )
        first = next((f for f in case.findings if f.severity in self._failing), None)
        if first is None:
            return f"{head}><system-out>{text}</system-out></testcase>\n"
        failure = f'<failure type="{first.rule}" message="{xml(first.message)}">{text}</failure>'
        return f"{head}>{failure}</testcase>\n"

    def write(self, out: BinaryIO, pieces: Iterable[bytes], tally: Tally) -> None:
        # The counts come first in the document, so the cases wait on disk.
        with tempfile.SpooledTemporaryFile(max_size=1 << 22) as cases:
            counts = {b"<failure ": 0, b"<error ": 0, b"<skipped ": 0}
            for piece in pieces:
                cases.write(piece)
                for element in counts:
                    counts[element] += piece.count(element)
            failures, errors, skipped = counts.values()
            totals = f'tests="{tally.checked}" failures="{failures}" errors="{errors}"'
            head = f'<testsuites {totals}>\n<testsuite name="{self._suite}" {totals}'
            out.write(
                f'<?xml version="1.0" encoding="UTF-8"?>\n{head} skipped="{skipped}">\n'.encode()
            )
            cases.seek(0)
            shutil.copyfileobj(cases, out)
        out.write(b"</testsuite>\n</testsuites>\n")


class Sarif(Format):
    """SARIF 2.1.0. The results come before the tool, so that they can stream."""

    def render(self, cases: list[Case]) -> bytes:
        results = (self._result(case, each) for case in cases for each in case.findings)
        return b"".join(b",\n" + _json.encode(result) for result in results)

    @staticmethod
    def _result(case: Case, finding: Finding) -> dict[str, Any]:
        path, line = PurePath(finding.path or case.path), finding.line or case.line
        uri = path.as_uri() if path.is_absolute() else quote(path.as_posix())
        place = {"artifactLocation": {"uri": uri}} | (
            {"region": {"startLine": line}} if line else {}
        )
        # A viewer reads "[text](target)" in a message as a link.
        text = (finding.message + _where(finding)).replace("](", "\\](")
        return {
            "ruleId": finding.rule,
            "level": finding.severity,
            "message": {"text": text},
            "locations": [{"physicalLocation": place}],
        }

    def write(self, out: BinaryIO, pieces: Iterable[bytes], tally: Tally) -> None:
        from importlib.metadata import version

        out.write(b'{"version":"2.1.0","$schema":"https://json.schemastore.org/sarif-2.1.0.json",')
        out.write(b'"runs":[{"results":[')
        try:
            for index, piece in enumerate(filter(None, pieces)):
                out.write(piece if index else piece[1:])
        finally:  # Even a run that could not finish leaves a whole document.
            described = [
                {
                    "id": name,
                    "shortDescription": {"text": rule.summary},
                    "fullDescription": {"text": rule.explanation},
                    "help": {"text": rule.remedy},
                    "defaultConfiguration": {"level": rule.severity},
                }
                for name, rule in rules().items()
                if name in tally.rules
            ]
            driver = {"name": "mobee-proto", "version": version("mobee-proto"), "rules": described}
            out.write(b'\n],"tool":' + _json.encode({"driver": driver}) + b"}]}\n")
