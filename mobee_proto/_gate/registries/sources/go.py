"""Go: package-level constants, with iota, and variables."""

from collections.abc import Iterator
from pathlib import Path

from tree_sitter import Node

from .syntax import (
    Entry,
    Expr,
    Items,
    Name,
    Operation,
    Reader,
    Record,
    Ref,
    Spread,
    child,
    joined,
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


class Go(Reader):
    integers = ("int_literal",)
    tests = ("*_test.go",)
    _iota = 0

    def read(self, root: Node) -> None:
        declarations = parts(root)
        for each in declarations:
            if each.type == "type_declaration":
                self.types.update(text(child(spec, "name")) for spec in parts(each))
        for each in declarations:
            if each.type in ("const_declaration", "var_declaration"):
                self._declare(parts(each))
            elif each.type == "function_declaration" and not parts(child(each, "parameters")):
                self._function(each)

    def _function(self, node: Node) -> None:
        """Go has no constant slice, so a function that only returns one stands in for it."""
        inner = child(node, "body")
        while inner and inner.type != "composite_literal":
            only = parts(inner)
            inner = only[0] if len(only) == 1 else None
        if isinstance(value := self._value(inner), Items):
            self.module.bind((text(child(node, "name")),), value, line(node), ())

    @staticmethod
    def elsewhere(path: Path, name: Name) -> Iterator[tuple[Path, Name]]:
        """A package's files share their names."""
        files = sorted(set(path.parent.glob("*.go")) - {path})
        yield from ((file, name) for file in files if not file.name.endswith("_test.go"))

    def _declare(self, specs: list[Node]) -> None:
        values: list[Node] = []
        declared = ""
        for index, spec in enumerate(specs):
            self._iota = index
            if spec.type == "var_spec_list":
                self._declare(parts(spec))
            # A constant with no value repeats the expression before it.
            if child(spec, "value") or spec.type != "const_spec":
                values, declared = parts(child(spec, "value")), text(child(spec, "type"))
            names = [each for each in spec.children_by_field_name("name") if each.is_named]
            for name, value in zip(names, values, strict=False):
                self.module.bind((text(name),), self._value(value), line(name), (), declared)

    def _value(self, node: Node | None) -> Expr:
        if node is None:
            return unknown(node)
        inside = parts(node)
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
                return member(self._value(inside[0]), text(inside[-1]), node)
            case "index_expression":
                return member(self._value(inside[0]), self._value(inside[-1]), node)
            case "parenthesized_expression" | "literal_element" | "type_conversion_expression":
                return self._value(inside[-1])
            case "variadic_argument":
                return Spread(self._value(inside[0]))
            case "unary_expression":
                return unary(text(child(node, "operator")), self._value(inside[0]), node)
            case "binary_expression":
                operator = text(child(node, "operator"))
                return Operation(operator, self._value(inside[0]), self._value(inside[-1]))
            case "composite_literal":
                return self._literal(parts(inside[-1]), inside[0].type == "map_type")
            case "literal_value":
                return self._literal(inside, keyed_by_value=False)
            case "call_expression":
                return self._call(node, inside[0], [self._value(e) for e in parts(inside[-1])])
        return unknown(node)

    def _literal(self, elements: list[Node], keyed_by_value: bool) -> Expr:
        if not elements or elements[0].type != "keyed_element":
            return sequence((self._value(each), line(each)) for each in elements)
        entries = []
        for each in elements:
            key, value = child(each, "key"), child(each, "value")
            if text(value) != "false":
                named = self._value(key) if keyed_by_value else text(key)
                entries.append(Entry(named, self._value(value), line(each)))
        return Record(tuple(entries))

    def _call(self, node: Node, callee: Node, arguments: list[Expr]) -> Expr:
        if text(callee) == "append" and arguments:
            return Items((Spread(arguments[0]), *arguments[1:]))
        if text(callee) in ("slices.Concat", "slices.Clone"):
            return joined(*arguments)
        return self.call(self._value(callee), arguments, node)
