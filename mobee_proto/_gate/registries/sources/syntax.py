"""What a source file declares, in one form for all languages. Nothing is ever run."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field, replace
from functools import cache
from pathlib import Path
from typing import TypeAlias

from tree_sitter import Node

Name: TypeAlias = tuple[str, ...]


@dataclass(frozen=True)
class Ref:
    name: Name


@dataclass(frozen=True)
class Items:
    items: tuple["Expr", ...]


@dataclass(frozen=True)
class Spread:
    of: "Expr"


@dataclass(frozen=True)
class Members:
    """All the values in an enum or a record."""

    of: Ref


@dataclass(frozen=True)
class Entry:
    key: "Expr"
    value: "Expr"
    line: int


@dataclass(frozen=True)
class Record:
    entries: tuple[Entry, ...]
    spreads: tuple["Expr", ...] = ()


@dataclass(frozen=True)
class Operation:
    operator: str
    left: "Expr"
    right: "Expr"


@dataclass(frozen=True)
class Unknown:
    """Only running the program would give this value."""

    text: str


# None is plainly no wire value: a function, a boolean, a pattern.
Expr: TypeAlias = int | str | Ref | Items | Spread | Members | Record | Operation | Unknown | None

_WORD = re.compile(r"[A-Z]+(?![a-z])|[A-Z]?[a-z]+|[0-9]+")
_INTEGER = re.compile(r"(0[xX][0-9a-fA-F]+|0[oO][0-7]+|0[bB][01]+|[0-9]+)(?:n|[iu]\w+|[.]0*)?")
# A call whose name has only these words gives back its one argument, as far as the wire cares.
_WRAPPERS = frozenset(
    """array as box byte cell const custom deep default dict event freeze from frozen frozenset hash
    i int into iter job k kind kinds lazy list lock map mapping nostr number new object of once
    ops proxy readonly seal set size sorted std str string sync collections tree b tuple type types
    u uint unchecked usize vec big self""".split()  # noqa: SIM905
)
# And these methods give back their receiver.
_CONVERSIONS = re.compile(
    r"as_\w+|to_(?:vec|owned|string)|into(?:_iter)?|iter|copied|cloned?|copy|collect|slice|sort"
    r"|toSorted|flat|valueOf"
)
_FIELDS = ("name", "message", "label", "key")


@cache
def words(text: str) -> Name:
    """`JOB_X_KIND`, `KindX` and `x-kind` all fall apart into lower-case words."""
    return tuple(word.lower() for word in _WORD.findall(text))


def text(node: Node | None) -> str:
    return (node.text or b"").decode(errors="replace") if node else ""


def line(node: Node) -> int:
    return node.start_point[0] + 1


def _skipped(node: Node) -> bool:
    """What does not parse is reported apart."""
    return node.is_error or "comment" in node.type


def parts(node: Node | None) -> list[Node]:
    return [c for c in node.named_children if not _skipped(c)] if node else []


def child(node: Node, name: str) -> Node | None:
    return node.child_by_field_name(name)


def unknown(node: Node | None) -> Unknown:
    return Unknown(" ".join(text(node)[:200].split()))


def number(node: Node) -> Expr:
    found = _INTEGER.fullmatch(text(node).replace("_", "").removeprefix("+"))
    if not found or len(found[1]) > 40:
        return unknown(node)
    digits = found[1]
    if digits.isdigit() and digits.startswith("0") and found[0] == digits:
        # Octal in Go and in old JavaScript, but decimal in Rust.
        return unknown(node) if int(digits) else 0
    return int(digits, 10 if digits.isdigit() else 0)


def string(node: Node) -> Expr:
    """A literal without escapes or interpolation, which is all that a wire value needs."""
    found = re.fullmatch(r"""([a-zA-Z]*)#*("{3}|'{3}|["'`])(.*)\2#*""", text(node), re.DOTALL)
    if not found or "\\" in found[3]:
        return unknown(node)
    computed = "{" in found[3] and (found[2] == "`" or "f" in found[1].lower())
    return unknown(node) if computed else found[3]


def member(owner: Expr, key: Expr, node: Node) -> Expr:
    if isinstance(owner, Ref) and isinstance(key, str):
        return Ref((*owner.name, key))
    return unknown(node)


def joined(*lists: Expr) -> Items:
    return Items(tuple(map(Spread, lists)))


def unary(operator: str, operand: Expr, node: Node) -> Expr:
    if operator == "-":
        return Operation("-", 0, operand)
    return operand if operator in ("+", "&", "*") else unknown(node)


def sequence(items: Iterable[tuple[Expr, int]]) -> Expr:
    """A list, or a record if it is a table whose rows start with their names."""
    listed = list(items)
    rows = [Entry(*row, at) for item, at in listed if (row := _row(item))]
    if rows and len(rows) == len(listed):
        return Record(tuple(rows))
    return Items(tuple(item for item, _ in listed))


def _row(item: Expr) -> tuple[str, Expr] | None:
    match item:
        case Items((str(key), value)) if not isinstance(value, str):
            return key, value
        case Record(entries):
            for entry in entries:
                if str(entry.key).lower() in _FIELDS and isinstance(entry.value, str):
                    return entry.value, item
    return None


@dataclass(frozen=True, eq=False)
class Binding:
    name: Name
    value: Expr
    line: int
    scope: Name  # where the names in `value` are looked up
    type: str = ""
    imported: bool = False


@dataclass(frozen=True)
class Star:
    """Everything in `source` is also at `at`."""

    at: Name
    source: Ref
    scope: Name
    line: int
    imported: bool


@dataclass(eq=False)
class Module:
    path: Path
    bindings: list[Binding] = field(default_factory=list)
    latest: dict[Name, Binding] = field(default_factory=dict)
    containers: set[Name] = field(default_factory=set)
    stars: list[Star] = field(default_factory=list)

    def bind(
        self, name: Name, value: Expr, at: int, scope: Name, type: str = "", imported: bool = False
    ) -> None:
        self.containers.update(name[:cut] for cut in range(1, len(name)))
        if isinstance(value, Record):
            keys = [_key(entry) for entry in value.entries]
            if not keys or any(keys):
                self.containers.add(name)
                for spread in value.spreads:
                    self.star(name, spread, scope, at)
                for key, entry in zip(keys, value.entries, strict=True):
                    if key:
                        self.bind((*name, key), entry.value, entry.line, scope)
                return
            # A map from kinds is also a set of them.
            value = Items((*(e.key for e in value.entries), *map(Spread, value.spreads)))
        self.latest[name] = Binding(name, value, at, scope, type, imported)
        self.bindings.append(self.latest[name])

    def star(
        self, at: Name, source: Expr, scope: Name, line: int, *, imported: bool = False
    ) -> None:
        if isinstance(source, Ref):
            self.stars.append(Star(at, source, scope, line, imported))

    def change(self, name: Name, method: str, arguments: Sequence[Expr], node: Node) -> None:
        """A statement that alters a list or a number after its declaration."""
        old = self.latest.get(name)
        value: Expr
        if old is None:
            return
        if method in ("push", "unshift", "append", "add"):
            value = Items((Spread(old.value), *arguments))
        elif method in ("extend", "update"):
            value = joined(old.value, *arguments)
        elif method.endswith("="):
            value = Operation(method[:-1], old.value, arguments[0])
        elif method in ("pop", "shift", "splice", "remove", "discard", "delete", "clear", "insert"):
            value = unknown(node)
        else:
            return
        self.latest[name] = self.bindings[self.bindings.index(old)] = replace(old, value=value)


def _key(entry: Entry) -> str | None:
    if isinstance(entry.key, Ref) and isinstance(entry.value, int):
        return entry.key.name[-1]
    return entry.key if isinstance(entry.key, str) else None


class Reader:
    """The base of each language's reader."""

    integers: tuple[str, ...] = ()
    # Files whose names these match hold tests.
    tests: tuple[str, ...] = ()

    def __init__(self, path: Path) -> None:
        self.module = Module(path)
        self.types: set[str] = set()

    def read(self, root: Node) -> None:
        raise NotImplementedError

    @staticmethod
    def elsewhere(path: Path, name: Name) -> Iterator[tuple[Path, Name]]:
        """Other files that may declare this name, each with what it would be called there."""
        return iter(())

    @staticmethod
    def live(node: Node) -> list[Node]:
        """The children that are neither comments nor tests."""
        return parts(node)

    def call(self, callee: Expr, arguments: Sequence[Expr], node: Node) -> Expr:
        """A call of a named function or constructor."""
        if isinstance(callee, Ref) and not arguments and callee.name[-1] in self.types:
            return callee  # An instance has its class's defaults.
        if not isinstance(callee, Ref) or len(arguments) != 1:
            return unknown(node)
        [argument], last = arguments, callee.name[-1]
        if callee.name == ("Object", "values") and isinstance(argument, Ref):
            return Members(argument)
        known = {word for part in callee.name for word in words(part) if not word.isdigit()}
        typed = last in self.types or (last[0].isupper() and words(last)[-1:] == ("kind",))
        builds = callee.name[0] in self.types and set(words(last)) <= _WRAPPERS
        return argument if known <= _WRAPPERS or typed or builds else unknown(node)

    def method(self, owner: Expr, name: str, arguments: Sequence[Expr], node: Node) -> Expr:
        if not arguments and _CONVERSIONS.fullmatch(name):
            return owner
        if not arguments and name == "values" and isinstance(owner, Ref):
            return Members(owner)
        if name in ("concat", "union", "chain"):
            return joined(owner, *arguments)
        return self.call(member(owner, name, node), arguments, node)
