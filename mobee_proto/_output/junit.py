"""JUnit XML."""

import shutil
import tempfile
from collections.abc import Iterable
from html import escape
from typing import BinaryIO

from .._text import printable
from .base import Case, Format, Tally, where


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
            xml(f"{f.severity} {f.rule}: {f.message}{where(f)}") for f in case.findings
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
