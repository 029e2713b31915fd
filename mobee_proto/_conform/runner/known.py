"""The known-failing file: the cases that an implementation does not pass yet.

Each line is a pattern as `--select` takes it, and `#` starts a comment.
"""

from dataclasses import dataclass
from pathlib import Path
from typing import Self

import msgspec

from ..._text import count, decode_text, quote
from ..vectors import CaseIndex
from .run import CaseResult

_HEADER = "# Cases that are known to fail, for `mobee-proto conform --known-failing`."


class StaleEntry(msgspec.Struct, frozen=True):
    """An entry that excuses what needs no excuse: it names no case, or one that passes."""

    line: int
    entry: str
    passing: list[str]

    @property
    def reason(self) -> str:
        if not self.passing:
            return f"{quote(self.entry)} names no case"
        if self.passing == [self.entry]:
            return f"{self.entry} now passes"
        passing = count(len(self.passing), "passing case")
        return f"{quote(self.entry)} names {passing}, such as {self.passing[0]}"


@dataclass(frozen=True)
class KnownFailing:
    path: Path
    lines: list[str]
    index: CaseIndex  # The cases that an entry may name.

    @classmethod
    def read(cls, path: Path, index: CaseIndex, *, must_exist: bool) -> Self:
        """The file at this path. Raises `OSError`, or `ValueError` if it is not text."""
        if not must_exist and not path.exists():
            return cls(path, [_HEADER], index)
        try:
            return cls(path, decode_text(path.read_bytes(), "strict").splitlines(), index)
        except UnicodeDecodeError:
            raise ValueError(f"{path} is not UTF-8 text: save it as that") from None

    def write(self) -> None:
        self.path.write_text("".join(f"{line}\n" for line in self.lines), encoding="utf-8")

    def excuse(self, results: list[CaseResult]) -> None:
        """Give each failure that the file lists the status `known`."""
        listed: set[str] = set()
        for line in self.lines:
            listed |= self.index.matching(_entry(line))
        for result in results:
            if _is_excusable(result) and result.case.id in listed:
                result.status = "known"

    def stale_entries(self, results: list[CaseResult]) -> list[StaleEntry]:
        """The entries that are stale. A case that was not run makes no entry so."""
        passed = _passed(results)
        stale = []
        for number, line in enumerate(self.lines, 1):
            entry = _entry(line)
            ids = self.index.matching(entry)
            if entry and _is_stale(ids, passed):
                stale.append(StaleEntry(number, entry, sorted(ids & passed)))
        return stale

    def updated(self, results: list[CaseResult]) -> "KnownFailing":
        """The file with this run's failures added, and its stale entries removed.

        Comments and the other entries stay as they are. A stale entry is replaced by the ids of
        those of its cases that did not pass.
        """
        passed = _passed(results)
        to_list = {result.case.id for result in results if _is_excusable(result)}
        kept_lines = []
        still_listed: set[str] = set()
        for line in self.lines:
            entry = _entry(line)
            ids = self.index.matching(entry)
            if entry and _is_stale(ids, passed):
                to_list |= ids - passed
            else:
                kept_lines.append(line)
                still_listed |= ids
        return KnownFailing(self.path, kept_lines + sorted(to_list - still_listed), self.index)


def _entry(line: str) -> str:
    return line.partition("#")[0].strip()


def _passed(results: list[CaseResult]) -> set[str]:
    return {result.case.id for result in results if result.status == "passed"}


def _is_excusable(result: CaseResult) -> bool:
    """Whether the case was asked, and did not pass."""
    return result.status in ("failed", "errored", "known") and result.cause != "not-run"


def _is_stale(ids: set[str], passed: set[str]) -> bool:
    return not ids or not ids.isdisjoint(passed)
