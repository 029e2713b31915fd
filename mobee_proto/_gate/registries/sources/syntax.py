"""What all the languages' readers share: turning tree-sitter's nodes into expressions."""

import re
from collections.abc import Iterable, Iterator, Sequence
from pathlib import Path

from tree_sitter import Node

from .budget import Budget
from .declarations import (
    Expr,
    Items,
    KeyValue,
    KeyValues,
    Members,
    Module,
    Name,
    Operation,
    Ref,
    Unknown,
    joined,
    words,
)

_INTEGER = re.compile(
    r"(?P<digits>0[xX][0-9a-fA-F]+|0[oO][0-7]+|0[bB][01]+|[0-9]+)(?P<suffix>n|[iu]\w+|[.]0*)?"
)
_STRING = re.compile(
    r"""(?P<prefix>[a-zA-Z]*)#*(?P<quote>"{3}|'{3}|["'`])(?P<body>.*)(?P=quote)#*""", re.DOTALL
)
_MAX_DIGITS = 40
_MAX_QUOTED_SOURCE = 200
# A call whose name has only these words gives back its one argument, as far as the wire cares.
_WRAPPER_WORDS = frozenset(
    """array as box byte cell const custom deep default dict event freeze from frozen frozenset hash
    i int into iter job k kind kinds lazy list lock map mapping nostr number new object of once
    ops proxy readonly seal set size sorted std str string sync collections tree b tuple type types
    u uint unchecked usize vec big self""".split()  # noqa: SIM905
)
# These methods give back their receiver, as far as the wire cares.
_CONVERSIONS = re.compile(
    r"as_\w+|to_(?:vec|owned|string)|into(?:_iter)?|iter|copied|cloned?|copy|collect|slice|sort"
    r"|toSorted|flat|valueOf"
)
# The keys under which a row of a table may have its name.
_NAME_KEYS = ("name", "message", "label", "key")


def text(node: Node | None) -> str:
    """A node's source. `grammars.parse` gave it to tree-sitter as UTF-8."""
    if node is None:
        return ""
    return (node.text or b"").decode(errors="replace")


def line(node: Node) -> int:
    return node.start_point[0] + 1


def parts(node: Node | None) -> list[Node]:
    """A node's named children, without comments and without what does not parse."""
    if node is None:
        return []
    return [part for part in node.named_children if not (part.is_error or "comment" in part.type)]


def child(node: Node, field: str) -> Node | None:
    return node.child_by_field_name(field)


def unknown(node: Node | None) -> Unknown:
    return Unknown(" ".join(text(node)[:_MAX_QUOTED_SOURCE].split()))


def number(node: Node) -> Expr:
    """The value of an integer literal, in any of the languages."""
    literal = _INTEGER.fullmatch(text(node).replace("_", "").removeprefix("+"))
    if not literal or len(literal["digits"]) > _MAX_DIGITS:
        return unknown(node)
    digits = literal["digits"]
    if not digits.isdigit():
        return int(digits, 0)
    if digits.startswith("0") and int(digits) != 0 and not literal["suffix"]:
        return unknown(node)  # It is octal in Go and in old JavaScript, but decimal in Rust.
    return int(digits)


def string(node: Node) -> Expr:
    """The value of a string literal without escapes or interpolation, which no wire value needs."""
    literal = _STRING.fullmatch(text(node))
    if not literal or "\\" in literal["body"]:
        return unknown(node)
    is_template = literal["quote"] == "`" or "f" in literal["prefix"].lower()
    if is_template and "{" in literal["body"]:
        return unknown(node)
    return literal["body"]


def member(owner: Expr, key: Expr, node: Node) -> Expr:
    """The expression for `owner.key` or `owner[key]`."""
    if isinstance(owner, Ref) and isinstance(key, str):
        return Ref((*owner.name, key))
    return unknown(node)


def unary(operator: str, operand: Expr, node: Node) -> Expr:
    if operator == "-":
        return Operation("-", 0, operand)
    return operand if operator in ("+", "&", "*") else unknown(node)


def sequence(items_with_lines: Iterable[tuple[Expr, int]]) -> Expr:
    """A list, or a record if it is a table in which every row has a name."""
    items = []
    rows = []
    for item, item_line in items_with_lines:
        items.append(item)
        if row := named_row(item, item_line):
            rows.append(row)
    if rows and len(rows) == len(items):
        return KeyValues(tuple(rows))
    return Items(tuple(items))


def named_row(item: Expr, item_line: int) -> KeyValue | None:
    """A row such as `("offer", 3401)` or `{name: "offer", kind: 3401}`, under its name."""
    match item:
        case Items((str(name), value)) if not isinstance(value, str):
            return KeyValue(name, value, item_line)
        case KeyValues(entries):
            for entry in entries:
                is_name = isinstance(entry.key, str) and entry.key.lower() in _NAME_KEYS
                if is_name and isinstance(entry.value, str):
                    return KeyValue(entry.value, item, item_line)
    return None


class LanguageReader:
    """The base of each language's reader. `read` fills `module` from a file's syntax tree."""

    # Globs for the names of files that hold tests.
    test_files: tuple[str, ...] = ()

    def __init__(self, path: Path, budget: Budget) -> None:
        self.module = Module(path, budget)
        self.types: set[str] = set()  # the names of the types that the file declares

    def read(self, root: Node) -> None:
        raise NotImplementedError

    @staticmethod
    def files_that_may_declare(path: Path, name: Name) -> Iterator[tuple[Path, Name]]:
        """Where a name that this file uses may come from, with what it would be called there."""
        return iter(())

    @staticmethod
    def non_test_children(node: Node) -> list[Node]:
        return parts(node)

    def call(self, callee: Expr, arguments: Sequence[Expr], node: Node) -> Expr:
        """The expression for a call of a named function or constructor."""
        if not isinstance(callee, Ref):
            return unknown(node)
        if not arguments and callee.name[-1] in self.types:
            return callee  # An instance has its class's defaults.
        if len(arguments) != 1:
            return unknown(node)
        [argument] = arguments
        if callee.name == ("Object", "values") and isinstance(argument, Ref):
            return Members(argument)
        return argument if self._is_wrapper(callee.name) else unknown(node)

    def _is_wrapper(self, callee: Name) -> bool:
        """Whether a call only wraps its argument, as `Object.freeze` and `EventKind` do."""
        function = callee[-1]
        if function in self.types:
            return True
        if function[0].isupper() and words(function)[-1:] == ("kind",):
            return True
        if callee[0] in self.types and _WRAPPER_WORDS.issuperset(words(function)):
            return True
        return all(
            word in _WRAPPER_WORDS or word.isdigit() for part in callee for word in words(part)
        )

    def method(self, owner: Expr, name: str, arguments: Sequence[Expr], node: Node) -> Expr:
        """The expression for `owner.name(arguments)`."""
        if not arguments and _CONVERSIONS.fullmatch(name):
            return owner
        if not arguments and name == "values" and isinstance(owner, Ref):
            return Members(owner)
        if name in ("concat", "union", "chain"):
            return joined(owner, *arguments)
        return self.call(member(owner, name, node), arguments, node)
