"""Works out values through names, arithmetic, spreads and imports.

A name is looked up from its innermost scope outwards, and then in the other files that its
language may take it from. Within a file, a name may lead on through an alias or a star. Files may
import each other and a name may be defined by itself, so each walk notes where it has been, and a
binding is invisible while its own value is worked out. What is not found is `Unknown`.

A value keeps the bindings that it came from, so that one wrong constant is reported only once.
"""

import operator
import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import NamedTuple, TypeAlias

from ...._text import shorten
from . import LANGUAGES, SourceFile
from .budget import Budget
from .declarations import (
    Binding,
    Expr,
    Items,
    Members,
    Module,
    Name,
    Operation,
    Ref,
    Spread,
    Star,
    Unknown,
    prefixes,
    steps_for,
)

_ARITHMETIC: dict[str, Callable[[int, int], int]] = {
    "+": operator.add,
    "-": operator.sub,
    "*": operator.mul,
    "|": operator.or_,
    "&": operator.and_,
    "^": operator.xor,
    "<<": operator.lshift,
    ">>": operator.rshift,
}
# No kind comes near these limits, and they bound the work that a file can ask for.
_MAX_OPERAND = 1 << 17
_MAX_STRING_LENGTH = 1000
_MAX_SHIFT = 64
_MAX_UNKNOWN_LENGTH = 200
# What it costs to decide what one constant means, or to look for one file, in steps of the budget.
_STEPS_FOR_CONSTANT = 10
_STEPS_FOR_FILE = 2

Data: TypeAlias = "int | str | Unknown | tuple[Evaluated, ...] | None"


@dataclass(frozen=True)
class Evaluated:
    """A value, with every binding that it came from."""

    data: Data
    uses: frozenset[Binding] = frozenset()

    @property
    def items(self) -> "tuple[Evaluated, ...]":
        """The items of a list. Any other value is its own only item."""
        return self.data if isinstance(self.data, tuple) else (self,)

    @property
    def size(self) -> int:
        """The steps that it takes to go through the value and its bindings."""
        if isinstance(self.data, str):
            return len(self.data) // 10 + len(self.uses) + 1
        return len(self.items) + len(self.uses)


@dataclass(frozen=True)
class SourceConstant:
    """A binding as one registry sees it. It may stand in another file, under another name."""

    name: Name
    module: Module
    binding: Binding
    imported: bool

    @property
    def label(self) -> str:
        return ".".join(part for part in self.name if part != "default")

    def is_called(self, name: str) -> bool:
        """Whether a name from the configuration is this constant's, in full or its last part."""
        return name.replace("::", ".") in (self.label, self.name[-1])


class _Location(NamedTuple):
    """A name in a file. It is of a binding or of a container, and the empty name is the file's."""

    module: Module
    name: Name

    @property
    def binding(self) -> Binding | None:
        return self.module.latest.get(self.name)


class Project:
    """The files that have been read, and the values in them. Each file is parsed once."""

    def __init__(self) -> None:
        self._files: dict[Path, tuple[SourceFile, Module]] = {}
        self._values: dict[Binding, Evaluated] = {}
        self._star_sources: dict[tuple[Module, Star], _Location | None] = {}
        self._evaluating: set[Binding] = set()
        self.budget = Budget()

    def open(self, path: Path) -> tuple[SourceFile, Module]:
        path = Path(os.path.abspath(path))
        if path not in self._files:
            file = SourceFile.read(path)
            self._files[path] = file, file.declarations(self.budget)
        return self._files[path]

    def constants(self, module: Module) -> Iterator[SourceConstant]:
        """What a file declares, and what it brings in from other files."""
        for constant in self._constants_in(_Location(module, ()), frozenset()):
            self.budget.spend(_STEPS_FOR_CONSTANT)
            yield constant

    def value(self, module: Module, binding: Binding) -> Evaluated:
        if binding not in self._values:
            self._evaluating.add(binding)
            try:
                found = self._evaluate(module, binding.scope, binding.value)
            finally:
                self._evaluating.remove(binding)
            self._values[binding] = Evaluated(found.data, found.uses | {binding})
        # Whoever asks for a value goes on to read it.
        self.budget.spend(self._values[binding].size // 2)
        return self._values[binding]

    # Listing constants

    def _constants_in(
        self, container: _Location, seen: frozenset[_Location]
    ) -> Iterator[SourceConstant]:
        """The constants in a container, by their names within it."""
        if container in seen:
            return
        seen |= {container}
        module, prefix = container
        for binding in module.bindings_in.get(prefix, ()):
            self.budget.spend(steps_for(binding.name))
            name = binding.name[len(prefix) :]
            target = self._alias_target(module, binding)
            if target and target.module is not module and target.binding is None:
                # The binding stands for a whole container of another file.
                yield from self._renamed(target, name, binding.imported, seen)
            else:
                yield SourceConstant(name, module, binding, binding.imported)
        for star in module.stars_in.get(prefix, ()):
            source = self._star_source(module, star)
            if source is None:
                continue
            if not prefix and source.module is module:
                continue  # The file's own constants are listed above.
            for constant in self._renamed(source, star.at[len(prefix) :], star.imported, seen):
                is_shadowed = (*prefix, *constant.name) in module.latest
                if not is_shadowed:
                    yield constant

    def _renamed(
        self, container: _Location, prefix: Name, imported: bool, seen: frozenset[_Location]
    ) -> Iterator[SourceConstant]:
        """The constants in a container, as they are called where it is brought in."""
        for constant in self._constants_in(container, seen):
            name = (*prefix, *constant.name)
            self.budget.spend(steps_for(name))
            yield replace(constant, name=name, imported=imported or constant.imported)

    def _alias_target(self, module: Module, binding: Binding) -> _Location | None:
        if binding.imported or not isinstance(binding.value, Ref):
            return None
        itself = _Location(module, binding.name)
        return self._find(module, binding.scope, binding.value.name, {itself})

    # Finding names

    def _find(
        self, module: Module, scope: Name, name: Name, seen: set[_Location]
    ) -> _Location | None:
        """Where a name is declared. `seen` keeps an alias from standing for itself."""
        if found := self._find_in_scopes(module, scope, name, seen):
            return found
        return self._find_in_other_files(module, name, seen)

    def _find_in_scopes(
        self, module: Module, scope: Name, name: Name, seen: set[_Location]
    ) -> _Location | None:
        if name[:1] == ("super",) and not scope:
            return None  # Rust's `super` leads out of the file, unless a module in it says it.
        while name[:1] in (("super",), ("crate",)):
            name = name[1:]
        if not name:
            return None
        for depth in range(len(scope), -1, -1):
            if found := self._find_in_file(module, (*scope[:depth], *name), depth, seen):
                return found
        return None

    def _find_in_other_files(
        self, module: Module, name: Name, seen: set[_Location]
    ) -> _Location | None:
        if not name:
            return None
        file, _ = self._files[module.path]
        for path, name_there in file.reader.files_that_may_declare(module.path, name):
            self.budget.spend(_STEPS_FOR_FILE)
            if path.suffix not in LANGUAGES or not os.path.isfile(path):
                continue
            _, other = self.open(path)
            if not name_there:
                return _Location(other, ())
            if found := self._find_in_file(other, name_there, 0, seen):
                return found
        return None

    def _find_in_file(
        self, module: Module, name: Name, depth: int, seen: set[_Location]
    ) -> _Location | None:
        """Look up a full name, whose first `depth` parts are the scope and so are no alias."""
        self.budget.spend(steps_for(name))
        location = _Location(module, name)
        if location in seen:
            return None
        seen.add(location)
        if len(name) > depth:
            if binding := self._visible(module, name):
                # An alias of a container leads on to it. An alias of a value has a value itself.
                target = self._follow_alias(module, binding, (), seen)
                return target if target and target.binding is None else location
            if name in module.containers:
                return location
        # A leading part of the name may be an alias, as after `use a::b` the `b` of `b::C` is.
        for length in range(len(name) - 1, depth, -1):
            binding = self._visible(module, name[:length])
            alias = _Location(module, name[:length])
            # Each alias is followed once, or `use a::a` would lead to ever longer names.
            if binding and isinstance(binding.value, Ref) and alias not in seen:
                seen.add(alias)
                if found := self._follow_alias(module, binding, name[length:], seen):
                    return found
        return self._find_through_stars(module, name, depth, seen)

    def _visible(self, module: Module, name: Name) -> Binding | None:
        binding = module.latest.get(name)
        return None if binding in self._evaluating else binding

    def _follow_alias(
        self, module: Module, binding: Binding, rest: Name, seen: set[_Location]
    ) -> _Location | None:
        """Look up `rest` within what a binding names, if its value is a name."""
        if not isinstance(binding.value, Ref):
            return None
        return self._find(module, binding.scope, (*binding.value.name, *rest), seen)

    def _find_through_stars(
        self, module: Module, name: Name, depth: int, seen: set[_Location]
    ) -> _Location | None:
        containers = prefixes(name)[depth:-1]
        stars = [star for at in containers for star in module.stars_at.get(at, ())]
        self.budget.spend(len(stars) // 8)
        for star in sorted(stars, key=lambda star: star.line):
            source = self._star_source(module, star)
            if source is None:
                continue
            name_there = (*source.name, *name[len(star.at) :])
            if found := self._find_in_file(source.module, name_there, len(source.name), seen):
                return found
        return None

    def _star_source(self, module: Module, star: Star) -> _Location | None:
        self.budget.spend(1)
        key = module, star
        if key not in self._star_sources:
            self._star_sources[key] = None  # A star's source is not sought through the star itself.
            self._star_sources[key] = self._find(module, star.scope, star.source.name, set())
        return self._star_sources[key]

    # Working out values

    def _evaluate(self, module: Module, scope: Name, expr: Expr) -> Evaluated:
        self.budget.spend(1)
        match expr:
            case Ref(name) | Members(Ref(name)):
                location = self._find(module, scope, name, set())
                if location is None:
                    # An absolute import in Python starts with an empty part.
                    written = name[1:] if name[:1] == ("",) else name
                    return Evaluated(_unknown(".".join(written)))
                if location.binding:
                    return self.value(location.module, location.binding)
                return self._members(location)
            case Items(items):
                return self._paid(
                    _flat_list([self._evaluate(module, scope, item) for item in items])
                )
            case Spread(inner):
                spread = self._evaluate(module, scope, inner)
                if isinstance(spread.data, Unknown):
                    return Evaluated(_unknown(f"...{spread.data.text}"))
                return spread
            case Operation():
                left = self._evaluate(module, scope, expr.left)
                right = self._evaluate(module, scope, expr.right)
                data = _operate(expr.operator, left, right)
                return self._paid(Evaluated(data, left.uses | right.uses))
            case int() | str() | Unknown() | None:
                return Evaluated(expr)
        return Evaluated(None)

    def _paid(self, value: Evaluated) -> Evaluated:
        """The same value, which was just made, once its size is taken from the budget."""
        self.budget.spend(value.size)
        return value

    def _members(self, container: _Location) -> Evaluated:
        """The values in a container, as a list."""
        members = [
            constant
            for constant in self._constants_in(container, frozenset())
            if constant.binding not in self._evaluating
        ]
        return _flat_list([self.value(member.module, member.binding) for member in members])


def _unknown(text: str) -> Unknown:
    # The text of `A * A` holds that of `A` twice, so uncut it would double with each such line.
    return Unknown(shorten(text, _MAX_UNKNOWN_LENGTH))


def _flat_list(values: list[Evaluated]) -> Evaluated:
    """One list of these values, in which a list stands for its items and nothing is repeated."""
    items = dict.fromkeys(item for value in values for item in value.items)
    return Evaluated(tuple(items), frozenset().union(*(value.uses for value in values)))


def _operate(sign: str, left: Evaluated, right: Evaluated) -> Data:
    match left.data, right.data:
        case int(first), int(second) if max(abs(first), abs(second)) < _MAX_OPERAND:
            if sign == "..":
                return tuple(map(Evaluated, range(first, second)))
            if sign == "..=":
                return tuple(map(Evaluated, range(first, second + 1)))
            is_bad_shift = sign in ("<<", ">>") and not 0 <= second < _MAX_SHIFT
            if sign in _ARITHMETIC and not is_bad_shift:
                return _ARITHMETIC[sign](first, second)
        case str(start), str(end) if sign == "+" and len(start) + len(end) < _MAX_STRING_LENGTH:
            return start + end
        case tuple(items), int(index) if sign == "[]" and index < len(items):
            return items[index].data
        case tuple(), tuple() if sign in ("+", "|"):
            return _flat_list([left, right]).data
        case tuple(items), tuple(others) if sign == "-":
            removed = {other.data for other in others}
            if not any(isinstance(data, Unknown) for data in removed):
                return tuple(item for item in items if item.data not in removed)
    return _unknown(f"{_operand_text(left)} {sign} {_operand_text(right)}")


def _operand_text(operand: Evaluated) -> str:
    return operand.data.text if isinstance(operand.data, Unknown) else "…"
