"""The gate's report as text and as JSON."""

import json
from collections import Counter
from collections.abc import Iterator
from dataclasses import asdict
from itertools import groupby
from typing import Any

import msgspec

from .._output.base import ReportCase
from .._output.terminal import Style
from .._schema.model import Profile
from .._text import count, printable
from .code.inventory import Inventory
from .code.values import shown
from .evolution.pairs import MessagePair
from .files import repository_path
from .findings import GateFinding
from .registries.result import Cell, RegistryResult
from .run import ComparisonResult, GateReport

_WITNESS_IS_VALID = {
    "old": "only before the change",
    "new": "only after the change",
    "both": "as both",
}


def json_report(report: GateReport) -> dict[str, Any]:
    """The document that `schemas/outputs/gate.json` describes."""
    document = {
        "findings": msgspec.to_builtins(report.findings),
        "registries": [
            {"path": result.path, "profile": result.profile} for result in report.registries
        ],
        "pairs": [_pair_as_json(pair) for pair in report.pairs],
    }
    if report.inventory:
        document["declarations"] = [entry._asdict() for entry in report.inventory.declarations]
        document["unmentioned"] = report.inventory.unmentioned
    return document


def cases_for_annotations(report: GateReport) -> list[ReportCase]:
    """The cases with paths from the repository's root, wherever the gate ran."""
    cases = []
    for case in report.cases:
        findings = [
            msgspec.structs.replace(finding, path=repository_path(finding.path or case.path))
            for finding in case.findings
        ]
        cases.append(msgspec.structs.replace(case, findings=findings))
    return cases


def _pair_as_json(pair: MessagePair) -> dict[str, Any]:
    # `by` stays when it is null, as that says that nothing tells the two apart.
    return {key: value for key, value in asdict(pair).items() if value or key == "by"}


class TextReport:
    """The report for a terminal."""

    def __init__(self, report: GateReport, style: Style) -> None:
        self._report = report
        self._style = style

    def lines(self) -> Iterator[str]:
        for name, profile in self._report.profiles.items():
            results = [result for result in self._report.registries if result.profile == name]
            if results:
                yield from self._registries(profile, results)
        if self._report.inventory:
            yield from self._inventory(self._report.inventory)
        if self._report.pairs:
            yield from self._pairs()
        for finding in self._report.findings:
            yield from self._finding(finding)
        yield from self._acknowledgement()
        for comparison in self._report.comparisons:
            yield self._comparison_summary(comparison)
        yield self._summary()

    def _title(self, text: str) -> str:
        return self._style.paint(printable(text), bold=True)

    def _registries(self, profile: Profile, results: list[RegistryResult]) -> Iterator[str]:
        """A table with a row for each message and a column for each registry."""
        yield self._title(f"Registries against {profile.name}")
        # Paths are too long to head columns, so each registry has a number.
        header = [Cell(""), Cell(profile.name)]
        for number, result in enumerate(results, 1):
            header.append(Cell(f"[{number}]"))
            yield f"  [{number}] {printable(result.path)}"
        rows = [header]
        for label, expected in _expected_by_row(profile, results).items():
            found = [result.cells.get(label, Cell("-")) for result in results]
            rows.append([Cell(label), Cell(expected), *found])
        yield ""
        yield from self._table(rows)
        yield ""

    def _table(self, rows: list[list[Cell]]) -> Iterator[str]:
        columns = zip(*rows, strict=True)
        widths = [max(len(_marked(cell)) for cell in column) + 2 for column in columns]
        for row in rows:
            line = "  "
            for cell, width in zip(row, widths, strict=True):
                text = _marked(cell)
                line += text if cell.right else self._style.level(text, "error")
                line += " " * (width - len(text))
            yield line.rstrip()

    def _inventory(self, inventory: Inventory) -> Iterator[str]:
        yield self._title("Declarations that are checked")
        for entry in inventory.declarations:
            values = ", ".join(map(shown, entry.values))
            yield printable(f"  {entry.path}:{entry.line} {entry.name}: {values}")
            yield printable(f"    checked against {'; '.join(entry.checked_against)}")
        yield ""
        yield self._title("Values that no file mentions")
        yield self._style.wrap(", ".join(map(shown, inventory.unmentioned)) or "none", "  ")
        yield ""

    def _pairs(self) -> Iterator[str]:
        """One line for all of a profile's pairs that differ in kind, and one for each other."""
        yield self._title("What tells the messages apart")
        for name, grouped in groupby(self._report.pairs, key=lambda pair: pair.profile):
            pairs = list(grouped)
            same_kind = [pair for pair in pairs if pair.by != "kind"]
            share = f"{len(pairs) - len(same_kind)} of {count(len(pairs), 'pair')}"
            kinds = self._report.profiles[name].kinds
            listed = ", ".join(f"{message} {kind}" for message, kind in kinds.items())
            yield self._style.wrap(f"{name}: the kind, for {share} ({listed})", "  ")
            for pair in same_kind:
                yield self._style.wrap(printable(_pair_in_words(pair)), "    ")
        yield ""

    def _finding(self, finding: GateFinding) -> Iterator[str]:
        yield from self._style.finding(finding, f"{finding.path}:{finding.line}", indent="")
        if finding.witness and finding.accepted_by:
            yield f"  witness, valid {_WITNESS_IS_VALID[finding.accepted_by]}:"
            yield f"    {json.dumps(finding.witness, separators=(',', ':'))}"
        yield ""

    def _acknowledgement(self) -> Iterator[str]:
        """An entry that acknowledges all the breaks at once, as one edit can cause many."""
        errors = [finding for finding in self._report.findings if finding.severity == "error"]
        ids = [error.change for error in errors if error.change]
        if len(ids) < 2:
            return
        yield "If all of these are deliberate, add this to mobee-gate.toml, with the reason:"
        yield "  [[acknowledge]]"
        yield "  change = ["
        for id_ in ids:
            yield f'    "{id_}",'
        yield "  ]"
        yield '  reason = ""'
        yield ""

    def _comparison_summary(self, comparison: ComparisonResult) -> str:
        rules = Counter(finding.rule.partition(".")[2] for finding in comparison.findings)
        if rules:
            verdict = ", ".join(f"{number} {rule}" for rule, number in rules.items())
        elif self._report.schemas_understood:
            verdict = "no change"
        else:
            verdict = "not compared"
        return printable(f"{comparison.new} against {comparison.old}: {verdict}")

    def _summary(self) -> str:
        checked = count(len(self._report.profiles), "profile")
        if files := {result.path for result in self._report.registries}:
            checked = f"{count(len(files), 'registry file')}, {checked}"
        totals: Counter[str] = Counter(finding.severity for finding in self._report.findings)
        levels = [level for level in ("error", "warning") if totals[level]]
        if not levels:
            return f"{checked}: {self._style.level('no errors', 'ok')}"
        found = ", ".join(count(totals[level], level) for level in levels)
        return f"{checked}: {self._style.level(found, levels[0])}"


def _expected_by_row(profile: Profile, results: list[RegistryResult]) -> dict[str, str]:
    """The profile's own column: its kinds, and then each further row that some registry has."""
    expected = {message: str(kind) for message, kind in profile.kinds.items()}
    identities = {
        "namespace": json.dumps(profile.namespace),
        "version": json.dumps(profile.version),
    }
    for result in results:
        for label in result.cells:
            expected.setdefault(label, identities.get(label, ""))
    return expected


def _marked(cell: Cell) -> str:
    return cell.text if cell.right else f"{cell.text} !"


def _pair_in_words(pair: MessagePair) -> str:
    difference = f"the {pair.by} tag" if pair.by else "nothing"
    text = f"{' and '.join(pair.messages)}: {difference} ({pair.detail})"
    if pair.acknowledged:
        text += f". Acknowledged: {pair.acknowledged}"
    return text
