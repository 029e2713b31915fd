"""Splits a source file into its declarations, and notes what it imports."""

import re
from collections import Counter
from dataclasses import dataclass
from functools import cached_property

from tree_sitter import Node

from ..registries.sources import SourceFile
from ..registries.sources.declarations import Name, words
from ..registries.sources.syntax import child, line, parts, text
from . import nodes

_ENUMS = ("enum_item", "enum_declaration")
_CONTAINERS = (
    *("class_declaration", "abstract_class_declaration", "class_definition", "impl_item"),
    *("trait_item", "mod_item", "internal_module"),
)
# The nodes whose children are read as if they stood on their own.
_TRANSPARENT = (
    *("export_statement", "lexical_declaration", "variable_declaration", "ambient_declaration"),
    *("var_declaration", "var_spec_list", "expression_statement"),
    *("parenthesized_expression", "object"),
)
_WORD = re.compile(r"\w+")
_RENAMED = re.compile(r"(\w+)(?:\s+as\s+|\s*:\s+)(\w+)")
_WILDCARD = re.compile(r"\*(?!\s*as\b)|^import\s+\.\s")


@dataclass(eq=False)
class Declaration:
    """A constant, a member of an enum, a function, or a statement at the top of a file."""

    file: "Outline"
    name: Name  # with the classes and modules around it; empty for a statement
    node: Node
    body: Node | None  # its value, or all of it if it is no constant
    is_constant: bool = False
    key: Name = ()  # the member of `body` that it takes
    position: int = 0  # what Go's `iota` stands for
    follows: "Declaration | None" = None  # the member of an enum from which it counts on

    @property
    def label(self) -> str:
        return ".".join(self.name) or "a statement"

    @property
    def line(self) -> int:
        return line(self.node)

    @cached_property
    def source(self) -> str:
        return text(self.node)

    @cached_property
    def words(self) -> Counter[str]:
        return Counter(words(self.source))

    def is_called(self, name: str) -> bool:
        """Whether a name from the configuration is this one's, in full or its last part."""
        return bool(self.name) and name.replace("::", ".") in (self.label, self.name[-1])


class Outline:
    """The declarations of one file. `path` is how a report names it."""

    def __init__(self, path: str, source: SourceFile) -> None:
        self.path = path
        self.reader = source.reader
        self.language = source.reader.__name__
        self.declarations: list[Declaration] = []
        self.imports: list[str] = []
        # Each word of an import, with all the words of that import. Those name its origin.
        self.imported: dict[str, frozenset[str]] = {}
        self.original_names: dict[str, str] = {}
        self.has_wildcard_import = False
        self._read_all(source.root, ())

    def _read_all(self, parent: Node, scope: Name) -> None:
        without_tests = set(self.reader.non_test_children(parent))
        for node in parts(parent):
            # Python's `if __name__ == "__main__"` is no registry, but it is code.
            if node in without_tests or node.type == "if_statement":
                self._read(node, scope)

    def _read(self, node: Node, scope: Name) -> None:
        body = child(node, "body")
        if node.type in nodes.IMPORTS or _is_require(node):
            self._import(text(node))
        elif node.type in _TRANSPARENT:
            self._read_all(node, scope)
        elif definition := child(node, "definition"):  # It has Python's decorators.
            if definition.type in _CONTAINERS or not self.reader.non_test_children(node)[1:]:
                self._read_all(node, scope)
            else:
                name = text(child(definition, "name"))
                self.declarations.append(Declaration(self, (*scope, name), node, node))
        elif node.type in _CONTAINERS and body:
            name = text(child(node, "name") or child(node, "type")).partition("<")[0]
            self._read_all(body, (*scope, name))
        elif node.type in _ENUMS and body:
            self._enum(body, (*scope, text(child(node, "name"))))
        elif node.type == "const_declaration":
            self._go_constants(node)
        elif node.type in nodes.ASSIGNMENTS:
            self._assignment(node, scope)
        elif node.type == "pair":
            key = node.children[0]
            value = node.children[-1]
            self._constant((*scope, text(key).strip("\"'")), node, value)
        elif node.type == "table":  # of TOML
            header, *pairs = parts(node)
            for pair in pairs:
                self._read(pair, (text(header),))
        elif node.type not in nodes.STRINGS:  # A string on its own is a docstring.
            self._function_or_statement(node, scope)

    def _import(self, statement: str) -> None:
        self.imports.append(statement)
        origin = frozenset(_WORD.findall(statement))
        self.imported |= dict.fromkeys(origin, origin)
        self.original_names |= {alias: name for name, alias in _RENAMED.findall(statement)}
        if _WILDCARD.search(statement):
            self.has_wildcard_import = True

    def _function_or_statement(self, node: Node, scope: Name) -> None:
        name: Name = ()
        if own := child(node, "name"):
            receiver_type = _WORD.findall(text(child(node, "receiver")))[-1:]  # in Go
            name = (*scope, *receiver_type, text(own))
        self.declarations.append(Declaration(self, name, node, node))

    def _constant(self, name: Name, node: Node, value: Node | None) -> Declaration:
        is_function = value is not None and value.type in nodes.FUNCTIONS
        declaration = Declaration(self, name, node, value, is_constant=not is_function)
        self.declarations.append(declaration)
        return declaration

    def _assignment(self, node: Node, scope: Name) -> None:
        for target, value, key in nodes.assigned(node):
            name = tuple(part for part in nodes.path_of(target) if part != "exports")
            if name == ("module",) and value:
                self._read(value, scope)
            elif value and text(value).endswith("auto()"):
                self._counted((*scope, *name), node)
            elif name:
                self._constant((*scope, *name), node, value).key = key
            else:
                self.declarations.append(Declaration(self, (), node, value))

    def _enum(self, body: Node, scope: Name) -> None:
        for variant in self.reader.non_test_children(body):
            name = (*scope, text(child(variant, "name") or variant).strip("\"'"))
            if value := child(variant, "value"):
                self._constant(name, variant, value)
            else:
                self._counted(name, variant)

    def _counted(self, name: Name, node: Node) -> None:
        """A member of an enum with no value. It counts on only from one that somebody chose."""
        previous = self.declarations[-1] if self.declarations else None
        member = self._constant(name, node, None)
        if previous and previous.name[:-1] == name[:-1] and (previous.body or previous.follows):
            member.follows = previous

    def _go_constants(self, block: Node) -> None:
        values: list[Node | None] = []
        for position, spec in enumerate(parts(block)):
            names = list(nodes.assigned(spec))
            # A constant with no value repeats the expression before it.
            if child(spec, "value"):
                values = [name.value for name in names]
            for name, value in zip(names, values, strict=False):
                self._constant((text(name.target),), spec, value).position = position


def _is_require(node: Node) -> bool:
    return node.type == "variable_declarator" and text(child(node, "value")).startswith("require(")
