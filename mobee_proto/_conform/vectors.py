"""Loads the cases from the vector files, and selects among them by pattern."""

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
    """One question for an implementation, and the right answer.

    `rule` is the rule that an invalid input must trip, and `also` holds any further ones.
    """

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
            sent["event"] = _event_text(sent["event"])
        if "events" in sent:
            sent["events"] = [_event_text(event) for event in sent["events"]]
        return sent

    def check(self, output: object, *, rule_ids: bool = False) -> None:
        """Raises `AssertionError`, with expected beside actual, unless `output` is right."""
        found = compare(self, output, rule_ids)
        if found:
            head = f"{self.id} [{', '.join(self.requirements)}]: {self.title}"
            raise AssertionError("\n  ".join([head, *map(str, found)]))


class _VectorFile(msgspec.Struct):
    cases: list[Case]


def _event_text(event: str | list[Any] | dict[str, Any]) -> str:
    """An event's JSON text. A file stores it as text, as an object, or as pieces to repeat."""
    if isinstance(event, str):
        return event
    if isinstance(event, list):
        return "".join(piece["text"] * piece.get("times", 1) for piece in event)
    return msgspec.json.encode(event).decode()


def compare(case: Case, output: object, rule_ids: bool) -> list[Difference]:
    """What is wrong with an output. With `rule_ids`, it must also name the rules that it trips."""
    expected = dict(case.expected)
    if rule_ids:
        expected["rules"] = sorted([case.rule, *case.also]) if case.rule else None
    found = list(differences(expected, output))
    # After a wrong verdict, the rest of the answer is beside the point.
    wrong_verdict = [difference for difference in found if difference.pointer == "/valid"]
    return wrong_verdict or found


def described(case: Case, in_full: bool) -> dict[str, Any]:
    """A case as JSON, in the form of a vector file but with the input as it is sent."""
    fields = {key: value for key, value in msgspec.to_builtins(case).items() if value is not None}
    if in_full:
        fields["input"] = case.input
    else:
        del fields["input"], fields["expected"]
    return fields


@cache
def suite() -> tuple[Case, ...]:
    """Every case, in the order of the files."""
    paths = sorted((shipped("conformance") / "vectors").rglob("*.json"))
    files = (msgspec.json.decode(path.read_bytes(), type=_VectorFile) for path in paths)
    return tuple(case for file in files for case in file.cases)


class CaseIndex:
    """Finds cases by pattern. It is an index, as a known-failing file can name thousands."""

    def __init__(self, cases: Iterable[Case], group_depth: int = 1) -> None:
        self._group_depth = group_depth
        self._cases = list(cases)
        self._ids_by_path: dict[str, list[str]] = {}  # The ids at or below each path.
        for case in self._cases:
            steps = case.id.split("/")
            for length in range(1, len(steps) + 1):
                self._ids_by_path.setdefault("/".join(steps[:length]), []).append(case.id)

    def group_of(self, case: Case) -> str:
        """The folder that the case is counted under."""
        return "/".join(case.id.split("/")[: self._group_depth])

    def matching(self, pattern: str) -> set[str]:
        """The ids that a pattern names: one case, a folder of them, or a wildcard for either."""
        pattern = pattern.rstrip("/")
        if not _WILDCARD.search(pattern):
            return set(self._ids_by_path.get(pattern, ()))
        found: set[str] = set()
        for path, ids in self._ids_by_path.items():
            if fnmatchcase(path, pattern):
                found.update(ids)
        return found

    def _named(self, patterns: Iterable[str]) -> set[str]:
        ids: set[str] = set()
        for pattern in patterns:
            found = self.matching(pattern)
            if not found:
                groups = ", ".join(dict.fromkeys(map(self.group_of, self._cases)))
                raise LookupError(f"no case matches {quote(pattern)}; the groups are {groups}")
            ids |= found
        return ids

    def select(self, patterns: Sequence[str] = (), excluded: Sequence[str] = ()) -> list[Case]:
        """The cases that `patterns` name, or all if there is no pattern, less the excluded ones.

        Raises `LookupError` for a pattern that matches nothing, as a typo would go unseen.
        """
        wanted = self._named(patterns) if patterns else {case.id for case in self._cases}
        wanted -= self._named(excluded)
        return [case for case in self._cases if case.id in wanted]


@cache
def index() -> CaseIndex:
    return CaseIndex(suite())


def all_operations() -> set[str]:
    """Each operation that some case has."""
    return {case.operation for case in suite()}


def all_profiles() -> set[str]:
    """Each profile that some case needs."""
    return {profile for case in suite() for profile in case.profiles}
