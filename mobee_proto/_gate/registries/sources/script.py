"""Reads JavaScript and TypeScript: constants, enums and objects. JSON is one such object."""

from collections.abc import Iterator
from pathlib import Path

from tree_sitter import Node

from .declarations import (
    Expr,
    KeyValue,
    KeyValues,
    Name,
    Operation,
    Ref,
    Spread,
)
from .syntax import (
    LanguageReader,
    child,
    line,
    member,
    number,
    parts,
    sequence,
    string,
    text,
    unary,
    unknown,
)

_SUFFIXES = (".ts", ".js", ".mts", ".mjs", ".cts", ".cjs", ".tsx", ".jsx")
# The nodes that have the value of their first child.
_WRAPPER_NODES = (
    *("parenthesized_expression", "as_expression", "satisfies_expression"),
    *("non_null_expression", "computed_property_name", "type_annotation", "literal_type"),
)
_NO_WIRE_VALUE = ("arrow_function", "function_expression", "class", "true", "false", "regex")


def _without_exports(name: Name) -> Name:
    """A name without `module.exports` or `exports`, so that an export is the file's own name."""
    if name[:2] == ("module", "exports"):
        return name[2:]
    if name[:1] == ("exports",):
        return name[1:]
    return name


def _body_of_callee(call: Node) -> Node | None:
    """The body of a function that is called on the spot, as a plain script's often is."""
    callee = child(call, "function")
    if callee and callee.type == "parenthesized_expression" and parts(callee):
        callee = parts(callee)[0]
    return child(callee, "body") if callee else None


def _unquoted(node: Node | None) -> str:
    return text(node)[1:-1]


class ScriptReader(LanguageReader):
    test_files = ("*.test.*", "*.spec.*")

    def read(self, root: Node) -> None:
        self._statements(root, ())

    @staticmethod
    def files_that_may_declare(path: Path, name: Name) -> Iterator[tuple[Path, Name]]:
        # An imported name's first part is the module's path. Only a relative one is followed.
        if not name[0].startswith("."):
            return
        base = path.parent / name[0]
        yield base, name[1:]
        # TypeScript imports `kinds.ts` as `kinds.js`, or as `kinds`.
        stem = base.with_suffix("") if base.suffix in _SUFFIXES else base
        for start in (stem, stem / "index"):
            for suffix in _SUFFIXES:
                yield Path(f"{start}{suffix}"), name[1:]

    def _statements(self, node: Node | None, scope: Name) -> None:
        for statement in parts(node):
            self._statement(statement, scope)

    def _statement(self, node: Node, scope: Name) -> None:
        name = child(node, "name") or child(node, "property")
        body = child(node, "body")
        match node.type:
            case "lexical_declaration" | "variable_declaration" | "expression_statement":
                self._statements(node, scope)
            case "ambient_declaration":
                self._statements(node, scope)
            case "variable_declarator" | "public_field_definition" | "field_definition" if name:
                self._variable(node, name, scope)
            case "internal_module" | "module" | "class_declaration" | "abstract_class_declaration":
                self._statements(body, (*scope, *text(name).split(".")))
            case "enum_declaration":
                self._enum(parts(body), (*scope, text(name)))
            case "import_statement":
                self._import(node, _unquoted(child(node, "source")))
            case "export_statement":
                self._export(node, scope)
            case "assignment_expression":
                self._assign(node, scope)
            case "call_expression" if _body_of_callee(node):
                self._statements(_body_of_callee(node), scope)
            case "augmented_assignment_expression" | "call_expression":
                self._alter(node, scope)

    def _variable(self, node: Node, pattern: Node, scope: Name) -> None:
        if given := child(node, "value"):
            self._declare(pattern, self._value(given), scope)
            return
        # A declaration file gives the value as a type: `declare const OFFER: 3401`.
        literal_type = self._value(child(node, "type"))
        if isinstance(literal_type, int | str):
            self._declare(pattern, literal_type, scope)

    def _declare(self, pattern: Node, value: Expr, scope: Name) -> None:
        """Bind a name, or each name in a pattern such as `{ OFFER, AWARD: WINNER }`."""
        if pattern.type == "object_pattern":
            for entry in parts(pattern):
                key = text(child(entry, "key") or entry)
                self._declare(child(entry, "value") or entry, member(value, key, entry), scope)
            return
        from_require = isinstance(value, Ref) and value.name[0].startswith(".")
        self.module.bind(
            (*scope, text(pattern)), value, line(pattern), scope, imported=from_require
        )

    def _assign(self, node: Node, scope: Name) -> None:
        target = self._value(child(node, "left"))
        if not isinstance(target, Ref):
            return
        name = _without_exports(target.name)
        value = self._value(child(node, "right"))
        if not name:
            self._export_default(value, line(node))
        elif value != Ref(name):  # `exports.OFFER = OFFER` declares nothing new.
            self.module.bind((*scope, *name), value, line(node), scope)

    def _export_default(self, value: Expr, at_line: int) -> None:
        self.module.bind(("default",), value, at_line, ())
        # `require` reaches its members directly.
        self.module.add_star((), Ref(("default",)), (), at_line, imported=True)

    def _alter(self, node: Node, scope: Name) -> None:
        """Read a statement such as `KIND += 1` or `KINDS.push(...)`."""
        target = self._value(child(node, "left") or child(node, "function"))
        if not isinstance(target, Ref):
            return
        name = (*scope, *_without_exports(target.name))
        if operator := child(node, "operator"):
            operand = self._value(child(node, "right"))
            self.module.alter(name, text(operator), [operand], unknown(node))
        elif len(name) > 1:
            self.module.alter(name[:-1], name[-1], self._arguments(node), unknown(node))

    def _enum(self, variants: list[Node], scope: Name) -> None:
        if not any(child(variant, "value") for variant in variants):
            return  # Nobody chose its numbers, so they are no kinds.
        value: Expr = 0
        for variant in variants:
            name = text(child(variant, "name") or variant).strip("\"'")
            if given := child(variant, "value"):
                value = self._value(given)
            self.module.bind((*scope, name), value, line(variant), scope)
            value = Operation("+", Ref((name,)), 1)

    def _import(self, node: Node, source: str) -> None:
        for part in parts(node):
            names = [text(name) for name in parts(part) or [part]]
            match part.type:
                case "import_clause" | "named_imports":
                    self._import(part, source)
                    continue
                case "identifier":  # import kinds from ...
                    value = Ref((source, "default"))
                case "namespace_import":  # import * as kinds from ...
                    value = Ref((source,))
                case "import_specifier":  # import { AWARD as WINNER } from ...
                    value = Ref((source, names[0]))
                case _:
                    continue
            self.module.bind((names[-1],), value, line(part), (), imported=True)

    def _export(self, node: Node, scope: Name) -> None:
        source_node = child(node, "source")
        source = (_unquoted(source_node),) if source_node else ()
        first = parts(node)[0]
        if declaration := child(node, "declaration"):
            self._statement(declaration, scope)
        elif first.type == "export_clause":
            for specifier in parts(first):
                self._export_name(specifier, source, scope)
        elif first.type == "namespace_export":  # export * as kinds from ...
            self.module.bind((*scope, text(parts(first)[0])), Ref(source), line(node), scope)
        elif source:  # export * from ...
            self.module.add_star(scope, Ref(source), scope, line(node))
        else:
            self._export_default(self._value(first), line(node))

    def _export_name(self, specifier: Node, source: Name, scope: Name) -> None:
        """Read one name of `export { OFFER, WINNER as AWARD }`, which may have a source."""
        original = text(parts(specifier)[0])
        exported = text(parts(specifier)[-1])
        name = (*scope, exported)
        existing = self.module.latest.get(name)
        if source or original != exported:
            self.module.bind(name, Ref((*source, original)), line(specifier), scope)
        elif existing and existing.imported:
            # An import that is exported again counts as the file's own.
            existing.imported = False
            existing.line = line(specifier)

    def _arguments(self, node: Node) -> list[Expr]:
        return [self._value(argument) for argument in parts(child(node, "arguments"))]

    def _value(self, node: Node | None) -> Expr:
        if node is None:
            return unknown(node)
        children = parts(node)
        match node.type:
            case "number":
                return number(node)
            case "string" | "template_string":
                return string(node)
            case "identifier" | "shorthand_property_identifier":
                return Ref((text(node),))
            case "property_identifier":
                return text(node)
            case "member_expression" | "subscript_expression":
                return member(self._value(children[0]), self._value(children[-1]), node)
            case node_type if node_type in _WRAPPER_NODES and children:
                return self._value(children[0])
            case node_type if node_type in _NO_WIRE_VALUE:
                return None
            case "type_assertion" | "assignment_expression":
                return self._value(children[-1])
            case "spread_element":
                return Spread(self._value(children[0]))
            case "array":
                return sequence((self._value(item), line(item)) for item in children)
            case "object":
                return self._object(children)
            case "unary_expression":
                return unary(text(child(node, "operator")), self._value(children[0]), node)
            case "binary_expression":
                operator = text(child(node, "operator"))
                return Operation(operator, self._value(children[0]), self._value(children[-1]))
            case "call_expression" | "new_expression":
                return self._call(node, children[0])
        return unknown(node)

    def _object(self, nodes: list[Node]) -> KeyValues:
        entries = []
        spreads = []
        for node in nodes:
            if node.type == "pair":
                key = self._value(child(node, "key"))
                entries.append(KeyValue(key, self._value(child(node, "value")), line(node)))
            elif node.type == "shorthand_property_identifier":
                entries.append(KeyValue(text(node), self._value(node), line(node)))
            elif node.type == "spread_element":
                spreads.append(self._value(parts(node)[0]))
        return KeyValues(tuple(entries), tuple(spreads))

    def _call(self, node: Node, callee: Node) -> Expr:
        arguments = self._arguments(node)
        if text(callee) == "require" and arguments and isinstance(arguments[0], str):
            return Ref((arguments[0],))
        if callee.type == "member_expression":
            owner = self._value(child(callee, "object"))
            return self.method(owner, text(child(callee, "property")), arguments, node)
        return self.call(self._value(callee), arguments, node)


class JsonReader(ScriptReader):
    """Reads JSON as a JavaScript expression in parentheses, so comments and final commas pass."""

    def read(self, root: Node) -> None:
        for statement in parts(root):
            for document in parts(statement):
                self._export_default(self._value(document), line(document))
