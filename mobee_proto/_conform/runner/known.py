"""The known-failing file: the cases that an implementation does not pass yet."""

from dataclasses import dataclass
from pathlib import Path

import msgspec

from ..vectors import matching
from .run import Outcome

_HEAD = "# Cases that are known to fail, for `mobee-proto conform --known-failing`."
_BAD = ("failed", "errored", "known")
_BOMS = ((b"\xff\xfe", "utf-16"), (b"\xfe\xff", "utf-16"), (b"", "utf-8-sig"))


class Stale(msgspec.Struct, frozen=True):
    """An entry that excuses what needs no excuse."""

    line: int
    entry: str
    passing: list[str]  # empty if the entry names no case


def _entry(line: str) -> str:
    return line.partition("#")[0].strip()


@dataclass(frozen=True)
class KnownFailing:
    path: Path
    lines: list[str]

    @classmethod
    def read(cls, path: Path, *, must_exist: bool) -> "KnownFailing":
        """Raises `OSError`, or `ValueError` for a file that is not text."""
        if not must_exist and not path.exists():
            return cls(path, [_HEAD])
        data = path.read_bytes()
        encoding = next(name for mark, name in _BOMS if data.startswith(mark))
        try:
            return cls(path, data.decode(encoding).splitlines())
        except UnicodeDecodeError:
            raise ValueError(f"{path} is not UTF-8 text: save it as that") from None

    def excuse(self, outcomes: list[Outcome]) -> list[Stale]:
        """Marks the listed failures as known. A case that was not run makes no entry stale."""
        passed = {each.case.id for each in outcomes if each.status == "passed"}
        listed: set[str] = set()
        stale = []
        for number, entry in enumerate(map(_entry, self.lines), 1):
            listed |= (ids := matching(entry))
            if entry and (not ids or ids & passed):
                stale.append(Stale(number, entry, sorted(ids & passed)))
        for each in outcomes:
            if each.status in _BAD and each.case.id in listed and each.cause != "not-run":
                each.status = "known"
        return stale

    def updated(self, outcomes: list[Outcome]) -> "KnownFailing":
        """Comments, and entries that still hold or were not put to the test, stay as they are."""
        passed = {each.case.id for each in outcomes if each.status == "passed"}
        failing = {e.case.id for e in outcomes if e.status in _BAD and e.cause != "not-run"}
        kept: list[str] = []
        listed: set[str] = set()
        for line in self.lines:
            ids = matching(_entry(line))
            if not _entry(line) or (ids and not ids & passed):
                kept.append(line)
                listed |= ids
            else:
                failing |= ids - passed
        return KnownFailing(self.path, kept + sorted(failing - listed))

    def write(self) -> None:
        self.path.write_text("".join(f"{line}\n" for line in self.lines), encoding="utf-8")
