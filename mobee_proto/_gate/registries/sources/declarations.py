"""What a source file declares, in one form for all languages."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path
from typing import TypeAlias

from .budget import Budget

# A dotted or scoped name, part by part. The words of a name have the same form.
Name: TypeAlias = tuple[str, ...]

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+")
# The methods that alter a list or a set.
_ADDS_ITEMS = ("push", "unshift", "append", "add")
_ADDS_LISTS = ("extend", "update")
_NOT_FOLLOWED = ("pop", "shift", "splice", "remove", "discard", "delete", "clear", "insert")


@cache
def words(text: str) -> Name:
    """The lower-case words of a name such as `JOB_X_KIND`, `KindX` or `x-kind`."""
    return tuple(word.lower() for word in _WORD.findall(text))


@dataclass(frozen=True)
class Ref:
    """A use of a name. An imported name starts with the place that it comes from."""

    name: Name


@dataclass(frozen=True)
class Items:
    """A list, a tuple or a set."""

    items: tuple["Expr", ...]


@dataclass(frozen=True)
class Spread:
    """The items of one list inside another."""

    of: "Expr"


@dataclass(frozen=True)
class Members:
    """All the values in an enum or a record."""

    of: Ref


@dataclass(frozen=True)
class KeyValue:
    key: "Expr"
    value: "Expr"
    line: int

    @property
    def name(self) -> str | None:
        """The name under which the value is declared, or None if the key is itself a value."""
        if isinstance(self.key, Ref) and isinstance(self.value, int):
            return self.key.name[-1]
        return self.key if isinstance(self.key, str) else None


@dataclass(frozen=True)
class KeyValues:
    """A record: an object, a map, a struct or a table. `spreads` are merged into it."""

    entries: tuple[KeyValue, ...]
    spreads: tuple["Expr", ...] = ()


@dataclass(frozen=True)
class Operation:
    """A binary operation. The operators `..` and `..=` make a range, and `[]` takes an item."""

    operator: str
    left: "Expr"
    right: "Expr"


@dataclass(frozen=True)
class Unknown:
    """A value that only running the program would give."""

    text: str


# None stands for what is plainly no wire value: a function, a boolean, a pattern.
Expr: TypeAlias = (
    int | str | Ref | Items | Spread | Members | KeyValues | Operation | Unknown | None
)


def joined(*lists: Expr) -> Items:
    return Items(tuple(map(Spread, lists)))


def prefixes(name: Name) -> list[Name]:
    """Each leading part of a name, from the empty one to the whole."""
    return [name[:length] for length in range(len(name) + 1)]


def steps_for(name: Name) -> int:
    """The steps that it takes to go through a name's prefixes and its words."""
    return (len(name) ** 2 + sum(map(len, name))) // 8 + 1


@dataclass(eq=False)
class Binding:
    """One declaration of a name. A later statement of its file may alter it."""

    name: Name
    value: Expr
    line: int
    scope: Name  # where the names in `value` are looked up
    type: str = ""
    imported: bool = False


@dataclass(frozen=True)
class Star:
    """A wildcard import or a spread: everything in `source` is also under the name `at`."""

    at: Name
    source: Ref
    scope: Name
    line: int
    imported: bool


@dataclass(eq=False)
class Module:
    """The declarations of one file. A record is held as one binding for each of its keys."""

    path: Path
    budget: Budget
    # The bindings and the stars in each container, at any depth. The empty name has them all.
    bindings_in: dict[Name, list[Binding]] = field(default_factory=dict)
    stars_in: dict[Name, list[Star]] = field(default_factory=dict)
    stars_at: dict[Name, list[Star]] = field(default_factory=dict)
    latest: dict[Name, Binding] = field(default_factory=dict)  # a name may be declared twice
    containers: set[Name] = field(default_factory=set)  # records, enums, classes and modules

    def bind(
        self,
        name: Name,
        value: Expr,
        line: int,
        scope: Name,
        type: str = "",
        imported: bool = False,
    ) -> None:
        self.budget.spend(steps_for((*name, type)))
        self.containers.update(prefixes(name)[1:-1])
        if isinstance(value, KeyValues):
            if not value.entries or any(entry.name for entry in value.entries):
                self._bind_record(name, value, line, scope)
                return
            # A map from kinds is also a set of them.
            value = Items((*(entry.key for entry in value.entries), *map(Spread, value.spreads)))
        binding = Binding(name, value, line, scope, type, imported)
        self.latest[name] = binding
        for prefix in prefixes(name):
            self.bindings_in.setdefault(prefix, []).append(binding)

    def _bind_record(self, name: Name, record: KeyValues, line: int, scope: Name) -> None:
        self.containers.add(name)
        for spread in record.spreads:
            self.add_star(name, spread, scope, line)
        for entry in record.entries:
            if entry.name:
                self.bind((*name, entry.name), entry.value, entry.line, scope)

    def add_star(
        self, at: Name, source: Expr, scope: Name, line: int, *, imported: bool = False
    ) -> None:
        if not isinstance(source, Ref):
            return
        self.budget.spend(steps_for(at))
        star = Star(at, source, scope, line, imported)
        self.stars_at.setdefault(at, []).append(star)
        for prefix in prefixes(at):
            self.stars_in.setdefault(prefix, []).append(star)

    def alter(self, name: Name, method: str, arguments: Sequence[Expr], otherwise: Unknown) -> None:
        """Apply a method, or an operator such as `+=`, to a name after its declaration.

        The name gets the value `otherwise` if the method alters it in a way that is not followed.
        """
        old = self.latest.get(name)
        if old is None:
            return
        value: Expr
        if method in _ADDS_ITEMS:
            value = Items((Spread(old.value), *arguments))
        elif method in _ADDS_LISTS:
            value = joined(old.value, *arguments)
        elif method.endswith("="):
            value = Operation(method.removesuffix("="), old.value, arguments[0])
        elif method in _NOT_FOLLOWED:
            value = otherwise
        else:
            return
        old.value = value
