"""Reads Go: package-level constants, with iota, and variables."""

from collections.abc import Iterator
from pathlib import Path

from tree_sitter import Node

from .declarations import (
    Expr,
    Items,
    KeyValue,
    KeyValues,
    Name,
    Operation,
    Ref,
    Spread,
    joined,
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


class GoReader(LanguageReader):
    test_files = ("*_test.go",)
    _iota = 0  # the position, within its block, of the constant that is being read

    def read(self, root: Node) -> None:
        # A type may be used above its declaration, so the types are read first.
        for node in parts(root):
            if node.type == "type_declaration":
                self.types.update(text(child(spec, "name")) for spec in parts(node))
        for node in parts(root):
            if node.type in ("const_declaration", "var_declaration"):
                self._declare(parts(node))
            elif node.type == "function_declaration" and not parts(child(node, "parameters")):
                self._function(node)

    @staticmethod
    def files_that_may_declare(path: Path, name: Name) -> Iterator[tuple[Path, Name]]:
        # A package's files share their names.
        for file in sorted(path.parent.glob("*.go")):
            if file != path and not file.name.endswith("_test.go"):
                yield file, name

    def _function(self, node: Node) -> None:
        """Read a function that only returns a slice, which Go uses for want of constant slices."""
        inner = child(node, "body")
        while inner and inner.type != "composite_literal":
            children = parts(inner)
            inner = children[0] if len(children) == 1 else None
        value = self._value(inner)
        if isinstance(value, Items):
            self.module.bind((text(child(node, "name")),), value, line(node), ())

    def _declare(self, specs: list[Node]) -> None:
        values: list[Node] = []
        type_name = ""
        for index, spec in enumerate(specs):
            self._iota = index
            if spec.type == "var_spec_list":
                self._declare(parts(spec))
            # A constant with no value repeats the expression before it.
            if child(spec, "value") or spec.type != "const_spec":
                values = parts(child(spec, "value"))
                type_name = text(child(spec, "type"))
            names = [name for name in spec.children_by_field_name("name") if name.is_named]
            for name, value in zip(names, values, strict=False):
                self.module.budget.spend(value.descendant_count)
                self.module.bind((text(name),), self._value(value), line(name), (), type_name)

    def _value(self, node: Node | None) -> Expr:
        if node is None:
            return unknown(node)
        children = parts(node)
        match node.type:
            case "int_literal" | "float_literal":
                return number(node)
            case "interpreted_string_literal" | "raw_string_literal":
                return string(node)
            case "iota":
                return self._iota
            case "true" | "false" | "func_literal":
                return None
            case "identifier":
                return Ref((text(node),))
            case "selector_expression":
                return member(self._value(children[0]), text(children[-1]), node)
            case "index_expression":
                return member(self._value(children[0]), self._value(children[-1]), node)
            case "parenthesized_expression" | "literal_element" | "type_conversion_expression":
                return self._value(children[-1])
            case "variadic_argument":
                return Spread(self._value(children[0]))
            case "unary_expression":
                return unary(text(child(node, "operator")), self._value(children[0]), node)
            case "binary_expression":
                operator = text(child(node, "operator"))
                return Operation(operator, self._value(children[0]), self._value(children[-1]))
            case "composite_literal":
                return self._literal(parts(children[-1]), is_map=children[0].type == "map_type")
            case "literal_value":
                return self._literal(children, is_map=False)
            case "call_expression":
                arguments = [self._value(argument) for argument in parts(children[-1])]
                return self._call(node, children[0], arguments)
        return unknown(node)

    def _literal(self, elements: list[Node], *, is_map: bool) -> Expr:
        """A slice, a map or a struct. A map's keys are values, and a struct's are field names."""
        if not elements or elements[0].type != "keyed_element":
            return sequence((self._value(element), line(element)) for element in elements)
        entries = []
        for element in elements:
            key_node = child(element, "key")
            value_node = child(element, "value")
            if text(value_node) == "false":
                continue  # A map to booleans is a set, and this key is not in it.
            key = self._value(key_node) if is_map else text(key_node)
            entries.append(KeyValue(key, self._value(value_node), line(element)))
        return KeyValues(tuple(entries))

    def _call(self, node: Node, callee: Node, arguments: list[Expr]) -> Expr:
        if text(callee) == "append" and arguments:
            return Items((Spread(arguments[0]), *arguments[1:]))
        if text(callee) in ("slices.Concat", "slices.Clone"):
            return joined(*arguments)
        return self.call(self._value(callee), arguments, node)
