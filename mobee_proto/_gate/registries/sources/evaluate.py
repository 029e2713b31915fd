"""Works out values through names, arithmetic, spreads and imports."""

import operator
import os
from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TypeAlias

from . import LANGUAGES, SourceFile
from .syntax import (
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
# No kind is near this, and it bounds the work that a file can ask for.
_LARGEST = 1 << 17

Data: TypeAlias = "int | str | Unknown | tuple[Value, ...] | None"
_Place: TypeAlias = tuple[Module, Name]


@dataclass(frozen=True)
class Value:
    data: Data
    uses: frozenset[Binding] = frozenset()


@dataclass(frozen=True)
class Constant:
    """A binding as one registry sees it. It may stand in another file, under another name."""

    name: Name
    module: Module
    binding: Binding
    imported: bool

    @property
    def label(self) -> str:
        return ".".join(part for part in self.name if part != "default")


class Project:
    """The files that have been read. Each is parsed once."""

    def __init__(self) -> None:
        self._files: dict[Path, tuple[SourceFile, Module]] = {}
        self._values: dict[Binding, Value] = {}
        self._sources: dict[tuple[Module, Star], _Place | None] = {}
        self._active: set[Binding] = set()

    def open(self, path: Path) -> tuple[SourceFile, Module]:
        path = Path(os.path.abspath(path))
        if path not in self._files:
            file = SourceFile.read(path)
            self._files[path] = file, file.declarations()
        return self._files[path]

    def constants(
        self, module: Module, under: Name = (), seen: frozenset[_Place] = frozenset()
    ) -> Iterator[Constant]:
        """What is declared below a name, and what is brought there from other places."""
        if (module, under) in seen:
            return
        seen |= {(module, under)}
        start = len(under)
        for each in module.bindings:
            if each.name[:start] != under:
                continue
            place = self._alias(module, each)
            if place and place[0] is not module and place[1] not in place[0].latest:
                yield from self._brought(place, each.name[start:], each.imported, seen)
            else:
                yield Constant(each.name[start:], module, each, each.imported)
        for star in module.stars:
            place = self._source(module, star)
            if place and star.at[:start] == under and (under or place[0] is not module):
                for found in self._brought(place, star.at[start:], star.imported, seen):
                    if (*under, *found.name) not in module.latest:
                        yield found

    def _alias(self, module: Module, binding: Binding) -> _Place | None:
        if binding.imported or not isinstance(binding.value, Ref):
            return None
        return self._find(module, binding.scope, binding.value.name, {(module, binding.name)})

    def _brought(
        self, place: _Place, to: Name, imported: bool, seen: frozenset[_Place]
    ) -> Iterator[Constant]:
        for each in self.constants(*place, seen):
            yield replace(each, name=(*to, *each.name), imported=imported or each.imported)

    def _find(self, module: Module, scope: Name, name: Name, seen: set[_Place]) -> _Place | None:
        """Where a name is declared. `seen` keeps an alias from standing for itself."""
        inner = name
        while inner[:1] in (("super",), ("crate",)):
            inner = inner[1:]
        # These lead out of the file, unless they stand in a module within it.
        local = inner == name or bool(scope) or name[0] == "crate"
        for depth in range(len(scope), -1, -1) if local and inner else ():
            if found := self._inside(module, (*scope[:depth], *inner), depth, seen):
                return found
        reader = self._files[module.path][0].reader
        for path, rest in reader.elsewhere(module.path, name) if name else ():
            if path.suffix in LANGUAGES and os.path.isfile(path):
                other = self.open(path)[1]
                if found := (self._inside(other, rest, 0, seen) if rest else (other, ())):
                    return found
        return None

    def _inside(self, module: Module, name: Name, depth: int, seen: set[_Place]) -> _Place | None:
        if (module, name) in seen:
            return None
        seen.add((module, name))
        for cut in range(len(name), depth, -1):
            binding = module.latest.get(name[:cut])
            if binding is None or binding in self._active:
                if cut == len(name) and name in module.containers:
                    return module, name
                continue
            # Each alias is followed once, or `use a::a` would lead to ever longer names.
            if isinstance(binding.value, Ref) and (
                cut == len(name) or (module, name[:cut]) not in seen
            ):
                seen.add((module, name[:cut]))
                target = (*binding.value.name, *name[cut:])
                found = self._find(module, binding.scope, target, seen)
                if found and (cut < len(name) or found[1] not in found[0].latest):
                    return found
            if cut == len(name):
                return module, name
        for star in module.stars:
            rest = name[len(star.at) :]
            reaches = rest and name[: len(star.at)] == star.at and len(star.at) >= depth
            if reaches and (source := self._source(module, star)):
                other, start = source
                if found := self._inside(other, (*start, *rest), len(start), seen):
                    return found
        return None

    def _source(self, module: Module, star: Star) -> _Place | None:
        if (module, star) not in self._sources:
            self._sources[module, star] = None  # It is not to be sought through itself.
            self._sources[module, star] = self._find(module, star.scope, star.source.name, set())
        return self._sources[module, star]

    def value(self, module: Module, binding: Binding) -> Value:
        if binding not in self._values:
            self._active.add(binding)
            try:
                found = self._evaluate(module, binding.scope, binding.value)
            finally:
                self._active.remove(binding)
            self._values[binding] = Value(found.data, found.uses | {binding})
        return self._values[binding]

    def _evaluate(self, module: Module, scope: Name, expr: Expr) -> Value:
        match expr:
            case Ref(name) | Members(Ref(name)):
                place = self._find(module, scope, name, set())
                if place is None:
                    return Value(Unknown(".".join(name[name[:1] == ("",) :])))
                if binding := place[0].latest.get(place[1]):
                    return self.value(place[0], binding)
                members = [c for c in self.constants(*place) if c.binding not in self._active]
                return _listed([self.value(each.module, each.binding) for each in members])
            case Items(items):
                return _listed([self._evaluate(module, scope, each) for each in items])
            case Spread(inner):
                found = self._evaluate(module, scope, inner)
                if isinstance(found.data, Unknown):
                    return Value(Unknown(f"...{found.data.text}"))
                return found
            case Operation(sign, left, right):
                a, b = self._evaluate(module, scope, left), self._evaluate(module, scope, right)
                return Value(_operate(sign, a, b), a.uses | b.uses)
            case int() | str() | Unknown() | None:
                return Value(expr)
        return Value(None)


def _listed(values: list[Value]) -> Value:
    """Lists within lists are flattened."""
    items = (i for each in values for i in (each.data if isinstance(each.data, tuple) else [each]))
    return Value(tuple(dict.fromkeys(items)), frozenset().union(*(each.uses for each in values)))


def _operate(sign: str, left: Value, right: Value) -> Data:
    match left.data, right.data:
        case int(a), int(b) if max(abs(a), abs(b)) < _LARGEST:
            if sign in ("..", "..="):
                return tuple(Value(each) for each in range(a, b + (sign == "..=")))
            if sign in _ARITHMETIC and (sign not in ("<<", ">>") or 0 <= b < 64):
                return _ARITHMETIC[sign](a, b)
        case str(a), str(b) if sign == "+" and len(a + b) < _LARGEST:
            return a + b
        case tuple(items), int(index) if sign == "[]" and index < len(items):
            return items[index].data
        case tuple(), tuple() if sign in ("+", "|"):
            return _listed([left, right]).data
        case tuple(items), tuple(others) if sign == "-":
            gone = {each.data for each in others}
            if not any(isinstance(each, Unknown) for each in gone):
                return tuple(each for each in items if each.data not in gone)
    shown = [each.text if isinstance(each, Unknown) else "…" for each in (left.data, right.data)]
    return Unknown(f" {sign} ".join(shown))
