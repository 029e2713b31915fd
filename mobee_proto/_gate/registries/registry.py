"""One registry file against one profile."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from ..._findings import finding
from ..._text import either, quote
from ..config import Ignored, Naming, Omission, Registry, shown
from ..findings import GateFinding, placed
from .recognise import Known, Recogniser, Vocabulary, in_place_of_message
from .sources import SourceFile
from .sources.evaluate import Constant, Project, Value
from .sources.syntax import Binding, Unknown, line, text, words

Exemption = Naming | Omission | Ignored
_FUNCTION = re.compile("function|method")


@dataclass(frozen=True)
class Cell:
    """What a registry has for one message."""

    text: str
    right: bool = True


@dataclass
class Checked:
    path: str
    profile: str
    findings: list[GateFinding] = field(default_factory=list)
    cells: dict[str, Cell] = field(default_factory=dict)
    used: set[Exemption] = field(default_factory=set)


def _is(constant: Constant, name: str) -> bool:
    return name.replace("::", ".") in (constant.label, constant.name[-1])


def _written(known: Known) -> str:
    data = known.value.data
    return "no number" if data is None or isinstance(data, tuple) else quote(data)


class RegistryCheck:
    def __init__(
        self, project: Project, vocabulary: Vocabulary, path: Path, entries: list[Registry]
    ) -> None:
        self._project, self._vocabulary, self._entries = project, vocabulary, entries
        self._profile = vocabulary.profile
        self._expected = vocabulary.values(self._profile)
        self._file, self._module = project.open(path)
        self._result = Checked(path.as_posix(), self._profile.name)
        self._wrong: dict[Binding, str] = {}
        self._vouched: dict[Binding, str] = {}

    def run(self) -> Checked:
        self._syntax(self._file)
        known = self._recognise()
        kinds = [each for each in known if each.role == "kind"]
        lists = [each for each in known if each.role == "list"]
        self._values([each for each in known if each.role != "list"])
        if not (kinds or lists or any(each.certain for each in known)):
            remedy = (
                f"Name constants after the messages ({', '.join(self._profile.required_kinds)}), or"
            )
            remedy += " say in mobee-gate.toml what yours mean."
            self._report("registry.empty", None, "This file has no kind registry", remedy=remedy)
        self._collisions(kinds)
        self._newcomers(kinds)
        self._optional(kinds)
        # A file that only imports kinds, to make a list of them, need not import them all.
        if kinds and not (lists and all(each.constant.imported for each in kinds)):
            self._missing(kinds)
        self._lists(lists)
        self._result.findings.sort(key=lambda each: (each.path, each.line))
        return self._result

    def _report(self, rule: str, at: Known | int | None, problem: str, **more: Any) -> None:
        path, number = self._result.path, at if isinstance(at, int) else 1
        if isinstance(at, Known):
            number = at.constant.binding.line
            if at.constant.module is not self._module:
                path = shown(at.constant.module.path)
        self._result.findings.append(placed(finding(rule, problem, **more), path, number))

    def _syntax(self, file: SourceFile) -> None:
        """A grammar may lag behind its language, so a fault far from any kind is only a warning."""
        telling = {"kind", "kinds", *self._vocabulary.messages}
        for statement, node in list(file.faults())[:3]:
            elsewhere = _FUNCTION.search(statement.type) or not telling & {*words(text(statement))}
            problem = f"This does not parse, near {quote(text(node) or text(node.parent), 60)}"
            severity = "warning" if elsewhere else "error"
            self._report("registry.syntax", line(node), problem, severity=severity)

    def _recognise(self) -> list[Known]:
        constants = list(self._project.constants(self._module))
        named = {}
        for naming in (each for entry in self._entries for each in entry.name):
            for constant in constants:
                if _is(constant, naming.constant):
                    named[constant] = naming.means
                    self._result.used.add(naming)

        def value(constant: Constant) -> Value:
            return self._project.value(constant.module, constant.binding)

        known = Recogniser(self._vocabulary, value).recognise(constants, named)
        return [each for each in known if not self._is_ignored(each)]

    def _is_ignored(self, known: Known) -> bool:
        """A constant that is right needs no exemption, and so does not keep one alive."""
        entries = (each for entry in self._entries for each in entry.ignore)
        matching = [each for each in entries if _is(known.constant, each.constant)]
        if not matching or self._holds(known):
            return False
        self._result.used.update(matching)
        if known.role == "kind" and isinstance(known.value.data, Unknown):
            # The user vouches for it, so it is neither missing nor left out of a list.
            self._vouched[known.constant.binding] = known.means
            self._result.cells[known.means] = Cell("ignored")
        return True

    def _holds(self, known: Known) -> bool:
        if known.role == "list":
            held, unknown = self._members(known)
            wanted = self._vocabulary.lists.get(known.means, ())
            return not unknown and {self._profile.kinds[each] for each in wanted} <= held
        data, expected = known.value.data, self._expected.get(known.means)
        return (str(data) if known.role == "identity" else data) == expected

    def _is_earlier(self, known: Known, scalars: list[Known]) -> bool:
        """Another profile's value, kept under a name of its own beside the right one."""
        data = str(known.value.data) if known.role == "identity" else known.value.data
        anywhere = self._vocabulary.anywhere
        unused = set().union(*anywhere.values()) - set(self._expected.values())
        elsewhere = data in anywhere[known.means] or (isinstance(data, int) and data in unused)
        return elsewhere and any(
            other.means == known.means
            and other.constant.name != known.constant.name
            and self._holds(other)
            for other in scalars
        )

    def _values(self, scalars: list[Known]) -> None:
        scalars = [each for each in scalars if each.means in self._expected]
        wrong = [k for k in scalars if not self._holds(k) and not self._is_earlier(k, scalars)]
        self._wrong = {each.constant.binding: each.means for each in wrong}
        for known in scalars:
            expected = quote(self._expected[known.means])
            self._result.cells.setdefault(known.means, Cell(expected))
        for known in wrong:
            label, data = known.constant.label, known.value.data
            expected = quote(self._expected[known.means])
            unknown = isinstance(data, Unknown)
            self._result.cells[known.means] = Cell("?" if unknown else _written(known), False)
            if any(
                self._wrong.get(b) == known.means
                for b in known.value.uses - {known.constant.binding}
            ):
                continue  # It only repeats a constant that is reported.
            what = f"the {known.means}'s kind" if known.role == "kind" else f"the {known.means}"
            if isinstance(data, Unknown):
                problem = f"The value of {label}, {what}, cannot be worked out"
                actual = quote(data.text)
                self._report(
                    "registry.unresolved", known, problem, expected=expected, actual=actual
                )
            else:
                problem = f"{label} is not {what} in {self._profile.name}"
                self._report(
                    "registry.value", known, problem, expected=expected, actual=_written(known)
                )

    def _collisions(self, kinds: list[Known]) -> None:
        """A message that the profile lacks has no right number, but it cannot take another's."""
        numbers, seen = self._profile.kinds, set()
        for known in kinds:
            data = known.value.data
            lacked = known.means not in numbers
            if not isinstance(data, int) or not (lacked or known.constant.binding in self._wrong):
                continue
            for other in kinds:
                pair = frozenset({known.means, other.means})
                shared = not lacked and numbers[known.means] == numbers.get(other.means)
                earlier = all(data in self._vocabulary.anywhere[each] for each in pair)
                live = self._holds(other) or other.constant.binding in self._wrong
                if other.value.data != data or len(pair) == 1 or shared or pair in seen:
                    continue
                if live or not earlier:
                    seen.add(pair)
                    self._report(
                        "registry.collision",
                        known,
                        f"{known.constant.label} and {other.constant.label} (line "
                        f"{other.constant.binding.line}) put the {known.means} and the "
                        f"{other.means} on one kind",
                        expected=str(numbers.get(known.means, "a kind of its own")),
                        actual=str(data),
                    )

    def _newcomers(self, kinds: list[Known]) -> None:
        """A new message on a kind that is taken. It may be an alias, so this only warns."""
        taken = {each.value.data: each for each in kinds if self._holds(each)}
        for constant in self._project.constants(self._module):
            data = constant.binding.value
            owner = taken.get(data) if isinstance(data, int) else None
            if not owner or any(constant == each.constant for each in kinds):
                continue
            named = {*self._vocabulary.words(constant.label)} & {*self._vocabulary.messages}
            if not named and in_place_of_message(constant, owner):
                self._report(
                    "registry.collision",
                    Known(constant, Value(owner.value.data), "kind", owner.means),
                    f"{constant.label} has the kind of the {owner.means}",
                    expected="a kind of its own",
                    actual=str(data),
                    remedy=f"If it is only another name, define it as {owner.constant.label}.",
                    severity="warning",
                )

    def _optional(self, kinds: list[Known]) -> None:
        """Checks siblings that are named after an optional kind. A name may be by chance."""
        wanted = {words(name): name for name in self._vocabulary.optional}
        models = [each for each in kinds if self._holds(each)][:1]
        for constant in self._project.constants(self._module):
            data = constant.binding.value
            if (
                not models
                or not isinstance(data, int)
                or any(constant == k.constant for k in kinds)
            ):
                continue
            message = wanted.get(in_place_of_message(constant, models[0]) or ())
            if message is None:
                continue
            expected = self._vocabulary.optional[message]
            self._result.cells[message] = Cell(str(data), right=data == expected)
            if data != expected:
                self._report(
                    "registry.value",
                    Known(constant, Value(data), "kind", message),
                    f"{constant.label} is not the {message}'s kind in {self._profile.name}",
                    expected=str(expected),
                    actual=str(data),
                    severity="warning",
                )

    def _omitted(self, message: str, within: Known | None = None) -> bool:
        matching = [
            each
            for entry in self._entries
            for each in entry.omit
            if each.message == message
            and (each.list is None or (within and _is(within.constant, each.list)))
        ]
        self._result.used.update(matching)
        return bool(matching)

    def _missing(self, kinds: list[Known]) -> None:
        numbers, cells = self._profile.required_kinds, self._result.cells
        # Messages that share a kind need only one constant between them.
        covered = {numbers[each.means] for each in kinds if each.means in numbers}
        for message, kind in numbers.items():
            if message in cells:
                continue
            if kind in covered:
                cells[message] = Cell("shared")
            elif self._omitted(message):
                cells[message] = Cell("omitted")
            else:
                cells[message] = Cell("missing", False)
                own = [each for each in kinds if each.constant.module is self._module]
                problem = f"There is no constant for the {message} of {self._profile.name}"
                last = own[-1] if own else None
                self._report("registry.missing", last, problem, expected=str(kind), actual="none")

    def _members(self, known: Known) -> tuple[set[int], list[str]]:
        """The kinds in a list, and the parts of it that cannot be worked out."""
        data = known.value.data
        items = [each.data for each in data] if isinstance(data, tuple) else [data]
        numbers = self._profile.borrowed | self._profile.kinds
        kinds = {each for each in items if isinstance(each, int)}
        kinds |= {numbers[each] for each in items if isinstance(each, str) and each in numbers}
        # What stems from a constant that is reported, or vouched for, is not reported again.
        values = data if isinstance(data, tuple) else [known.value]
        fresh = [each.data for each in values if each.uses.isdisjoint(self._wrong | self._vouched)]
        return kinds, [each.text for each in fresh if isinstance(each, Unknown)]

    def _lists(self, lists: list[Known]) -> None:
        def parts_of(known: Known) -> Iterator[Known]:
            uses = known.value.uses - {known.constant.binding}
            return (each for each in lists if each.constant.binding in uses)

        # A loosely named list that goes into a subscription is one of its parts.
        pieces = {p.constant for each in lists if each.certain for p in parts_of(each)}
        lists = [each for each in lists if each.certain or each.constant not in pieces]
        gaps = {each.constant: self._gaps(each) for each in lists}
        for known in lists:
            inherited = {message for part in parts_of(known) for message in gaps[part.constant]}
            self._list(known, gaps[known.constant], inherited)

    def _gaps(self, known: Known) -> list[str]:
        held, _ = self._members(known)
        # A wrong constant is reported where it is declared, and not again in each list.
        blamed = {(self._wrong | self._vouched).get(each) for each in known.value.uses}
        return [
            message
            for message in self._vocabulary.lists.get(known.means, ())
            if self._profile.kinds[message] not in held
            and message not in blamed
            and not self._omitted(message, known)
        ]

    def _list(self, known: Known, gaps: list[str], inherited: set[str]) -> None:
        label, numbers = known.constant.label, self._profile.kinds
        held, unknown = self._members(known)
        lacking = sorted({numbers[each] for each in gaps})
        cell = f"lacks {', '.join(map(str, lacking))}" if gaps else "complete"
        # A bare name from another crate or package hides one kind at most, and says which.
        hiding = [
            each
            for each in unknown
            if not re.fullmatch(r"\w[\w.]*", each)
            or not isinstance(known.value.data, tuple)
            or {*words(each)} & {*gaps}
        ]
        if hiding and (gaps or known.certain):
            cell = "?" if gaps else cell
            self._report(
                "registry.unresolved",
                known,
                f"What {label} holds cannot be worked out",
                expected=", ".join(map(str, lacking)) or "numbers",
                actual=quote(hiding[0]),
                severity="error" if gaps else "warning",
            )
        else:
            for kind in lacking:
                if messages := [m for m in gaps if numbers[m] == kind and m not in inherited]:
                    self._report(
                        "registry.subscription",
                        known,
                        f"{label} leaves out the {either(messages)} of {self._profile.name}",
                        expected=str(kind),
                        actual=quote(sorted(held)),
                    )
        row = f"{known.means} list"
        if gaps or row not in self._result.cells:
            self._result.cells[row] = Cell(cell, not gaps)
