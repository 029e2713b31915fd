"""A report as text and as JSON."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from itertools import groupby
from typing import Any

import msgspec

from .._output.terminal import Style
from .._text import count, printable
from .findings import GateFinding
from .registries.registry import Cell, Checked
from .run import Report


def document(report: Report) -> dict[str, Any]:
    pairs = [{k: v for k, v in asdict(p).items() if v or k == "by"} for p in report.pairs]
    return {
        "findings": msgspec.to_builtins(report.findings),
        "registries": [{"path": r.path, "profile": r.profile} for r in report.registries],
        "pairs": pairs,
    }


class Text:
    def __init__(self, report: Report, style: Style) -> None:
        self._report, self._style = report, style

    def lines(self) -> Iterator[str]:
        report = self._report
        for name in report.profiles:
            if checked := [each for each in report.registries if each.profile == name]:
                yield from self._matrix(name, checked)
        yield from self._pairs()
        for finding in report.findings:
            yield from self._finding(finding)
        yield from self._acknowledgement()
        yield from self._summary()

    def _title(self, text: str) -> str:
        return self._style.paint(printable(text), bold=True)

    def _matrix(self, name: str, checked: list[Checked]) -> Iterator[str]:
        """Paths are too long to head columns, so each registry has a number."""
        profile = self._report.profiles[name]
        expected = {message: str(kind) for message, kind in profile.kinds.items()}
        identity = {"namespace": profile.namespace, "version": profile.version}
        others = dict.fromkeys(row for each in checked for row in each.cells if row not in expected)
        expected |= {row: json.dumps(identity[row]) if row in identity else "" for row in others}
        rows = [[Cell(""), Cell(name), *(Cell(f"[{i + 1}]") for i in range(len(checked)))]]
        for row, text in expected.items():
            rows.append([Cell(row), Cell(text), *(c.cells.get(row, Cell("-")) for c in checked)])
        texts = [[cell.text + " !" * (not cell.right) for cell in row] for row in rows]
        widths = [max(map(len, column)) + 2 for column in zip(*texts, strict=True)]
        yield self._title(f"Registries against {name}")
        yield from (f"  [{i + 1}] {printable(each.path)}" for i, each in enumerate(checked))
        yield ""
        for cells, line in zip(rows, texts, strict=True):
            painted = (
                (text if cell.right else self._style.level(text, "error"))
                + " " * (width - len(text))
                for cell, text, width in zip(cells, line, widths, strict=True)
            )
            yield f"  {''.join(painted)}".rstrip()
        yield ""

    def _pairs(self) -> Iterator[str]:
        if self._report.pairs:
            yield self._title("What tells the messages apart")
        for name, grouped in groupby(self._report.pairs, key=lambda pair: pair.profile):
            pairs = list(grouped)
            kinds = ", ".join(f"{m} {k}" for m, k in self._report.profiles[name].kinds.items())
            plain = sum(pair.by == "kind" for pair in pairs)
            yield self._style.wrap(
                f"{name}: the kind, for {plain} of {count(len(pairs), 'pair')} ({kinds})", "  "
            )
            for pair in (each for each in pairs if each.by != "kind"):
                told = f"{f'the {pair.by} tag' if pair.by else 'nothing'} ({pair.detail})"
                told += f". Acknowledged: {pair.acknowledged}" if pair.acknowledged else ""
                yield self._style.wrap(printable(f"{' and '.join(pair.messages)}: {told}"), "    ")
        yield from [""] * bool(self._report.pairs)

    def _finding(self, finding: GateFinding) -> Iterator[str]:
        yield from self._style.finding(finding, f"{finding.path}:{finding.line}", indent="")
        if finding.witness:
            takers = {"old": "only before the change", "new": "only after the change"}
            yield f"  witness, valid {takers.get(finding.accepted_by or '', 'as both')}:"
            yield f"    {json.dumps(finding.witness, separators=(',', ':'))}"
        yield ""

    def _acknowledgement(self) -> Iterator[str]:
        """One edit of a shared value changes many messages, and nobody should copy each id."""
        ids = [f.change for f in self._report.findings if f.change and f.severity == "error"]
        if len(ids) > 1:
            yield "If all of these are deliberate, add this to mobee-gate.toml, with the reason:"
            lines = ["[[acknowledge]]", "change = [", *(f'  "{each}",' for each in ids), "]"]
            yield from (f"  {each}" for each in (*lines, 'reason = ""'))
            yield ""

    def _summary(self) -> Iterator[str]:
        report = self._report
        for old, new, findings in report.compared:
            rules = Counter(each.rule.removeprefix("wire.") for each in findings)
            verdict = ", ".join(f"{number} {rule}" for rule, number in rules.items())
            blind = any(case.name == "schemas" for case in report.cases)
            yield printable(
                f"{new} against {old}: {verdict or ('not compared' if blind else 'no change')}"
            )
        levels = Counter(each.severity for each in report.findings)
        said = [count(levels[level], level) for level in ("error", "warning") if levels[level]]
        level = "error" if levels["error"] else "warning" if said else "ok"
        files = len({each.path for each in report.registries})
        checked = [count(files, "registry file")] * bool(files)
        checked.append(count(len(report.profiles), "profile"))
        yield f"{', '.join(checked)}: {self._style.level(', '.join(said) or 'no errors', level)}"
