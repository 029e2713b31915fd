"""SARIF, for code scanning."""

from collections.abc import Iterable
from pathlib import PurePath
from typing import Any, BinaryIO
from urllib.parse import quote

import msgspec

from .._catalogue import rules
from .._findings import Finding
from .base import Case, Format, Tally, where

_json = msgspec.json.Encoder()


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
        text = (finding.message + where(finding)).replace("](", "\\](")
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
