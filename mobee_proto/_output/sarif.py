"""SARIF, for code scanning."""

from collections.abc import Iterable
from pathlib import PurePath
from typing import Any, BinaryIO
from urllib.parse import quote

import msgspec

from .._catalogue import rules
from .._findings import Finding
from .base import Format, ReportCase, Tally, located_message

_json = msgspec.json.Encoder().encode


class Sarif(Format):
    """SARIF 2.1.0. The results come before the tool, so that they can stream."""

    def render(self, cases: list[ReportCase]) -> bytes:
        results = [_result(case, finding) for case in cases for finding in case.findings]
        return b",\n".join(map(_json, results))

    def write(self, out: BinaryIO, pieces: Iterable[bytes], tally: Tally) -> None:
        out.write(b'{"version":"2.1.0","$schema":"https://json.schemastore.org/sarif-2.1.0.json",')
        out.write(b'"runs":[{"results":[')
        separator = b"\n"
        try:
            for piece in pieces:
                if piece:
                    out.write(separator)
                    out.write(piece)
                    separator = b",\n"
        finally:  # Even a run that could not finish leaves a whole document.
            out.write(b'\n],"tool":' + _json(_tool(tally)) + b"}]}\n")


def _result(case: ReportCase, finding: Finding) -> dict[str, Any]:
    path = PurePath(finding.path or case.path)
    uri = path.as_uri() if path.is_absolute() else quote(path.as_posix())
    location: dict[str, Any] = {"artifactLocation": {"uri": uri}}
    line = finding.line or case.line
    if line:
        location["region"] = {"startLine": line}
    # A viewer reads "[text](target)" in a message as a link.
    text = located_message(finding).replace("](", "\\](")
    return {
        "ruleId": finding.rule,
        "level": finding.severity,
        "message": {"text": text},
        "locations": [{"physicalLocation": location}],
    }


def _tool(tally: Tally) -> dict[str, Any]:
    """The description of this tool, with each rule that the run tripped."""
    from importlib.metadata import version

    tripped = [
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
    return {"driver": {"name": "mobee-proto", "version": version("mobee-proto"), "rules": tripped}}
