"""Checks one registry file against one profile.

One mistake gives one finding, at the constant that is wrong. A constant or a list that only takes
its value from that one is not reported again.
"""

from collections import ChainMap
from collections.abc import Iterator
from pathlib import Path
from typing import Protocol

from ..._text import quote
from ..config import Exemption, IgnoreEntry, NameEntry
from ..files import display_path
from .candidates import Recognised
from .lists import ListCheck
from .recognise import recognise
from .recognise_kinds import words_in_place_of_message
from .result import Cell, RegistryResult
from .sources.declarations import Binding, Items, Name, Unknown, words
from .sources.evaluate import Data, Project, SourceConstant
from .sources.syntax import line, text
from .vocabulary import KIND_WORDS, Vocabulary, wire_values

_MAX_SYNTAX_ERRORS = 3


def _comparable(known: Recognised) -> Data:
    """A constant's value as the profile would have it. A version may be written as a number."""
    return str(known.value.data) if known.role == "identity" else known.value.data


def _in_words(data: Data) -> str:
    return "no number" if data is None or isinstance(data, tuple) else quote(data)


class Code(Protocol):
    """What is known of the rest of a file's code, such as its functions."""

    def does_more_than_name_kinds(self, path: str) -> bool: ...

    def kinds_in(self, path: str, name: str) -> Iterator[tuple[int, list[int]]]: ...


class RegistryCheck:
    """The checks of one file's kinds, namespace and version. `ListCheck` has those of its lists."""

    def __init__(
        self,
        project: Project,
        vocabulary: Vocabulary,
        path: Path,
        exemptions: list[Exemption],
        code: Code,
    ) -> None:
        self._code = code
        self._path = display_path(path)
        self._project = project
        self._vocabulary = vocabulary
        self._profile = vocabulary.profile
        self._expected = wire_values(self._profile)
        self._file, self._module = project.open(path)
        self._constants = list(project.constants(self._module))
        self._result = RegistryResult(path.as_posix(), self._profile.name, self._module, exemptions)
        # What each constant means that has a wrong value.
        self._wrong: dict[Binding, str] = {}
        # What each constant means whose value is unknown, and that the user vouches for.
        self._vouched: dict[Binding, str] = {}

    def run(self) -> RegistryResult:
        self._check_syntax()
        recognised = self._recognise()
        kinds = [known for known in recognised if known.role == "kind"]
        lists = [known for known in recognised if known.role == "list"]
        self._check_values([known for known in recognised if known.role != "list"])
        for known in recognised:
            what = f"{known.means} list" if known.role == "list" else known.means
            self._result.roles[known.constant] = f"the {what} of {self._profile.name}"
        has_registry = kinds or lists or any(known.certain for known in recognised)
        if not has_registry and not self._code.does_more_than_name_kinds(self._path):
            self._report_empty()
        self._check_collisions(kinds)
        self._check_unknown_messages(kinds)
        self._check_optional_kinds(kinds)
        if kinds and not self._only_uses(kinds, lists):
            self._check_missing(kinds)
        self._list_check().run(lists)
        self._result.findings.sort(key=lambda finding: (finding.path, finding.line))
        return self._result

    def _only_uses(self, kinds: list[Recognised], lists: list[Recognised]) -> bool:
        """Whether a file imports kinds for its lists and functions, and so needs only some."""
        if not all(kind.constant.imported for kind in kinds):
            return False
        return bool(lists) or self._code.does_more_than_name_kinds(self._path)

    def _list_check(self) -> ListCheck:
        return ListCheck(self._vocabulary, self._result, ChainMap(self._vouched, self._wrong))

    def _check_syntax(self) -> None:
        kind_words = KIND_WORDS.union(self._vocabulary.messages)
        for statement, node in list(self._file.syntax_errors())[:_MAX_SYNTAX_ERRORS]:
            # A grammar may lag behind its language, so an error far from any kind only warns.
            is_function = "function" in statement.type or "method" in statement.type
            harmless = is_function or kind_words.isdisjoint(words(text(statement)))
            self._result.report(
                "registry.syntax",
                line(node),
                f"This does not parse, near {quote(text(node) or text(node.parent), 60)}",
                severity="warning" if harmless else "error",
            )

    def _report_empty(self) -> None:
        messages = ", ".join(self._profile.required_kinds)
        remedy = (
            f"Name constants after the messages ({messages}), "
            "or say in mobee-gate.toml what yours mean."
        )
        self._result.report("registry.empty", 1, "This file has no kind registry", remedy=remedy)

    def _recognise(self) -> list[Recognised]:
        """The market's constants, with the configuration's `name` and `ignore` entries applied."""
        configured = {}
        namings = [entry for entry in self._result.exemptions if isinstance(entry, NameEntry)]
        for entry in namings:
            for constant in self._named_by(entry):
                configured[constant] = entry.means
                self._result.used_exemptions.add(entry)
        recognised = recognise(self._constants, configured, self._project, self._vocabulary)
        # An entry for a constant that is not taken for ours is needless, but it is not stale.
        others = set(self._constants) - {known.constant for known in recognised}
        for ignore in self._result.exemptions:
            if isinstance(ignore, IgnoreEntry) and any(
                constant.is_called(ignore.constant) for constant in others
            ):
                self._result.used_exemptions.add(ignore)
        return [known for known in recognised if not self._apply_ignore(known)]

    def _named_by(self, entry: NameEntry) -> list[SourceConstant]:
        """The constants that an entry names. A function or a filter stands for its kinds."""
        named = [constant for constant in self._constants if constant.is_called(entry.constant)]
        if entry.means not in self._vocabulary.lists or any(
            isinstance(self._project.value(constant.module, constant.binding).data, tuple)
            for constant in named
        ):
            return named
        name = tuple(entry.constant.replace("::", ".").split("."))
        lists = [
            SourceConstant(name, self._module, Binding(name, Items(tuple(kinds)), at, ()), False)
            for at, kinds in self._code.kinds_in(self._path, entry.constant)
            if kinds
        ]
        return lists or named

    def _apply_ignore(self, known: Recognised) -> bool:
        """Whether the configuration ignores a constant. The entries that do so count as used."""
        entries = [
            entry
            for entry in self._result.exemptions
            if isinstance(entry, IgnoreEntry) and known.constant.is_called(entry.constant)
        ]
        # A constant that is right needs no exemption, and so does not keep one alive (EVO-10).
        if not entries or self._is_right(known):
            return False
        self._result.used_exemptions.update(entries)
        if known.role == "kind" and isinstance(known.value.data, Unknown):
            # The user vouches for it, so it is neither missing nor left out of a list.
            self._vouched[known.constant.binding] = known.means
            self._result.cells[known.means] = Cell("ignored")
        return True

    def _is_right(self, known: Recognised) -> bool:
        if known.role == "list":
            return self._list_check().is_complete(known)
        return _comparable(known) == self._expected.get(known.means)

    def _is_kept_from_another_profile(self, known: Recognised, right_names: set[Name]) -> bool:
        """Whether a constant has another profile's value, beside one that has the right value.

        `right_names` has the constants of the same meaning that are right.
        """
        data = _comparable(known)
        known_values = self._vocabulary.known_values
        unused_here = set().union(*known_values.values()) - set(self._expected.values())
        is_unused_kind = isinstance(data, int) and data in unused_here
        if data not in known_values[known.means] and not is_unused_kind:
            return False
        return any(name != known.constant.name for name in right_names)

    def _check_values(self, scalars: list[Recognised]) -> None:
        scalars = [known for known in scalars if known.means in self._expected]
        right_names: dict[str, set[Name]] = {means: set() for means in self._expected}
        for known in filter(self._is_right, scalars):
            right_names[known.means].add(known.constant.name)
        wrong = [
            known
            for known in scalars
            if not self._is_right(known)
            and not self._is_kept_from_another_profile(known, right_names[known.means])
        ]
        self._wrong = {known.constant.binding: known.means for known in wrong}
        for known in scalars:
            self._result.cells.setdefault(known.means, Cell(quote(self._expected[known.means])))
        for known in wrong:
            data = known.value.data
            shown = "?" if isinstance(data, Unknown) else _in_words(data)
            self._result.cells[known.means] = Cell(shown, right=False)
            sources = known.value.uses - {known.constant.binding}
            if not any(self._wrong.get(source) == known.means for source in sources):
                self._report_value(known)

    def _report_value(self, known: Recognised) -> None:
        label = known.constant.label
        data = known.value.data
        what = f"the {known.means}'s kind" if known.role == "kind" else f"the {known.means}"
        if isinstance(data, Unknown):
            rule = "registry.unresolved"
            problem = f"The value of {label}, {what}, cannot be worked out"
            actual = quote(data.text)
        else:
            rule = "registry.value"
            problem = f"{label} is not {what} in {self._profile.name}"
            actual = _in_words(data)
        expected = quote(self._expected[known.means])
        self._result.report(rule, known.constant, problem, expected=expected, actual=actual)

    def _check_collisions(self, kinds: list[Recognised]) -> None:
        """Report two messages on one number, once for each pair of messages."""
        numbers = self._profile.kinds
        # Of the constants with one number, meaning and verdict, the first stands for all.
        on_number: dict[int, dict[tuple[str, bool], Recognised]] = {}
        for known in kinds:
            if isinstance(known.value.data, int):
                alike = known.means, known.constant.binding in self._wrong
                on_number.setdefault(known.value.data, {}).setdefault(alike, known)
        reported = set()
        for known in kinds:
            # A message that the profile lacks has no right number, but it cannot take another's.
            is_suspect = known.means not in numbers or known.constant.binding in self._wrong
            if not is_suspect or not isinstance(known.value.data, int):
                continue
            for other in on_number[known.value.data].values():
                pair = frozenset({known.means, other.means})
                if pair in reported or not self._collide(known, other):
                    continue
                reported.add(pair)
                self._result.report(
                    "registry.collision",
                    known.constant,
                    f"{known.constant.label} and {other.constant.label} "
                    f"(line {other.constant.binding.line}) "
                    f"put the {known.means} and the {other.means} on one kind",
                    expected=str(numbers.get(known.means, "a kind of its own")),
                    actual=str(known.value.data),
                )

    def _collide(self, known: Recognised, other: Recognised) -> bool:
        data = known.value.data
        if other.means == known.means:
            return False
        numbers = self._profile.kinds
        if known.means in numbers and numbers[known.means] == numbers.get(other.means):
            return False  # The profile itself puts both on one kind.
        if self._is_right(other) or other.constant.binding in self._wrong:
            return True
        # `other` is kept from another profile, and there the two may have shared this number.
        known_values = self._vocabulary.known_values
        return data not in known_values[known.means] or data not in known_values[other.means]

    def _other_numbers(self, kinds: list[Recognised]) -> Iterator[tuple[SourceConstant, int]]:
        """The constants that are a plain number and are none of these kinds."""
        recognised = {kind.constant for kind in kinds}
        for constant in self._constants:
            if isinstance(constant.binding.value, int) and constant not in recognised:
                yield constant, constant.binding.value

    def _check_unknown_messages(self, kinds: list[Recognised]) -> None:
        """Report a new message on a kind that is taken. It may be an alias, so this only warns."""
        owners = {kind.value.data: kind for kind in kinds if self._is_right(kind)}
        for constant, number in self._other_numbers(kinds):
            owner = owners.get(number)
            if owner is None or not words_in_place_of_message(constant, owner):
                continue
            if set(self._vocabulary.words(constant.label)).isdisjoint(self._vocabulary.messages):
                self._result.report(
                    "registry.collision",
                    constant,
                    f"{constant.label} has the kind of the {owner.means}",
                    expected="a kind of its own",
                    actual=str(number),
                    remedy=f"If it is only another name, define it as {owner.constant.label}.",
                    severity="warning",
                )

    def _check_optional_kinds(self, kinds: list[Recognised]) -> None:
        """Check what is named like a kind, but after an optional message.

        Such a name may be the project's own by chance, so this only warns.
        """
        model = next((kind for kind in kinds if self._is_right(kind)), None)
        if model is None:
            return
        messages = {words(message): message for message in self._vocabulary.optional_kinds}
        for constant, number in self._other_numbers(kinds):
            message = messages.get(words_in_place_of_message(constant, model) or ())
            if message is None:
                continue
            expected = self._vocabulary.optional_kinds[message]
            self._result.cells[message] = Cell(str(number), right=number == expected)
            if number != expected:
                self._result.report(
                    "registry.value",
                    constant,
                    f"{constant.label} is not the {message}'s kind in {self._profile.name}",
                    expected=str(expected),
                    actual=str(number),
                    severity="warning",
                )

    def _check_missing(self, kinds: list[Recognised]) -> None:
        numbers = self._profile.required_kinds
        cells = self._result.cells
        # Messages that share a kind need only one constant between them.
        covered = {numbers[kind.means] for kind in kinds if kind.means in numbers}
        declared_here = [kind.constant for kind in kinds if kind.constant.module is self._module]
        for message, number in numbers.items():
            if message in cells:
                continue
            if number in covered:
                cells[message] = Cell("shared")
            elif self._result.excuse_omission(message):
                cells[message] = Cell("omitted")
            else:
                cells[message] = Cell("missing", right=False)
                self._result.report(
                    "registry.missing",
                    declared_here[-1] if declared_here else 1,
                    f"There is no constant for the {message} of {self._profile.name}",
                    expected=str(number),
                    actual="none",
                )
