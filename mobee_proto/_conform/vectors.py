"""Loads the cases, and picks among them."""

import re
from collections.abc import Iterable, Sequence
from fnmatch import fnmatchcase
from functools import cache
from typing import Any

import msgspec

from .._resources import shipped
from .._text import quote
from .judge import Difference, differences

_WILDCARD = re.compile(r"[*?[]")


class Case(msgspec.Struct, frozen=True, kw_only=True):
    """One question for an implementation, and the right answer."""

    id: str
    title: str
    requirements: tuple[str, ...]
    rule: str | None = None
    also: tuple[str, ...] = ()
    profiles: tuple[str, ...]
    operation: str
    _stored: dict[str, Any] = msgspec.field(name="input")
    expected: dict[str, Any]

    def __repr__(self) -> str:
        return f"<case {self.id}>"

    @property
    def input(self) -> dict[str, Any]:
        """What an adapter is sent. Each event in it is JSON text."""
        sent: dict[str, Any] = msgspec.to_builtins(self._stored)
        if "event" in sent:
            sent["event"] = _text(sent["event"])
        if "events" in sent:
            sent["events"] = [_text(each) for each in sent["events"]]
        return sent

    def check(self, output: object, *, rule_ids: bool = False) -> None:
        """Raises `AssertionError`, with expected beside actual, unless `output` is right."""
        if found := compare(self, output, rule_ids):
            head = f"{self.id} [{', '.join(self.requirements)}]: {self.title}"
            raise AssertionError("\n  ".join([head, *map(str, found)]))


class _File(msgspec.Struct):
    cases: list[Case]


def _text(event: str | list[Any] | dict[str, Any]) -> str:
    if isinstance(event, list):
        return "".join(piece["text"] * piece.get("times", 1) for piece in event)
    return event if isinstance(event, str) else msgspec.json.encode(event).decode()


def compare(case: Case, output: object, rule_ids: bool) -> list[Difference]:
    rules = {"rules": sorted([case.rule, *case.also]) if case.rule else None} if rule_ids else {}
    found = list(differences(case.expected | rules, output))
    # After a wrong verdict, the rest of the answer is beside the point.
    return [each for each in found if each.pointer == "/valid"] or found


def described(case: Case, in_full: bool) -> dict[str, Any]:
    """In the form of a vector file, but with the input as it is sent."""
    fields = {key: each for key, each in msgspec.to_builtins(case).items() if each is not None}
    if in_full:
        return fields | {"input": case.input}
    return {key: each for key, each in fields.items() if key not in ("input", "expected")}


@cache
def suite() -> tuple[Case, ...]:
    paths = sorted((shipped("conformance") / "vectors").rglob("*.json"))
    files = (msgspec.json.decode(path.read_bytes(), type=_File) for path in paths)
    return tuple(case for file in files for case in file.cases)


@cache
def _by_path() -> dict[str, list[str]]:
    """The ids at or below each path. A known-failing file can name thousands."""
    below: dict[str, list[str]] = {}
    for case in suite():
        steps = case.id.split("/")
        for length in range(1, len(steps) + 1):
            below.setdefault("/".join(steps[:length]), []).append(case.id)
    return below


def matching(pattern: str) -> set[str]:
    """The ids that a pattern names: one case, a folder of them, or a wildcard for either."""
    pattern, paths = pattern.rstrip("/"), _by_path()
    if not _WILDCARD.search(pattern):
        return set(paths.get(pattern, ()))
    return {each for path in paths if fnmatchcase(path, pattern) for each in paths[path]}


def _named(patterns: Iterable[str]) -> set[str]:
    ids: set[str] = set()
    for pattern in patterns:
        if not (found := matching(pattern)):
            groups = ", ".join(path for path in _by_path() if "/" not in path)
            raise LookupError(f"no case matches {quote(pattern)}; the groups are {groups}")
        ids |= found
    return ids


def select(patterns: Sequence[str] = (), excluded: Sequence[str] = ()) -> list[Case]:
    """Raises `LookupError` for a pattern that matches nothing, as a typo would go unseen."""
    wanted, unwanted = _named(patterns), _named(excluded)
    return [c for c in suite() if (c.id in wanted or not patterns) and c.id not in unwanted]
