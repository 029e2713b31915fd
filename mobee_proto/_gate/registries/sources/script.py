"""JavaScript and TypeScript: constants, enums and objects. JSON is one such object."""

from collections.abc import Iterator
from pathlib import Path

from tree_sitter import Node

from .syntax import (
    Entry,
    Expr,
    Name,
    Operation,
    Reader,
    Record,
    Ref,
    Spread,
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

_ENDINGS = (".ts", ".js", ".mts", ".mjs", ".cts", ".cjs", ".tsx", ".jsx")
_FIRST = (
    *("parenthesized_expression", "as_expression", "satisfies_expression"),
    *("non_null_expression", "computed_property_name", "type_annotation", "literal_type"),
)
_NO_VALUE = ("arrow_function", "function_expression", "class", "true", "false", "regex")


def _exported(name: Name) -> Name:
    """CommonJS exports count as the file's own names."""
    name = name[1:] if name[:2] == ("module", "exports") else name
    return name[1:] if name[:1] == ("exports",) else name


def _wrapped(call: Node) -> Node | None:
    """The body of a function that is called on the spot, as a plain script's often is."""
    callee = child(call, "function")
    if callee and callee.type == "parenthesized_expression" and parts(callee):
        callee = parts(callee)[0]
    return child(callee, "body") if callee else None


class Script(Reader):
    integers = ("number",)
    tests = ("*.test.*", "*.spec.*")

    def read(self, root: Node) -> None:
        self._statements(root, ())

    @staticmethod
    def elsewhere(path: Path, name: Name) -> Iterator[tuple[Path, Name]]:
        if name[0].startswith("."):
            base = path.parent / name[0]
            stem = str(base).removesuffix(base.suffix) if base.suffix in _ENDINGS else str(base)
            files = [Path(start + end) for start in (stem, f"{stem}/index") for end in _ENDINGS]
            yield from ((file, name[1:]) for file in (base, *files))

    def _statements(self, node: Node | None, scope: Name) -> None:
        for each in parts(node):
            self._statement(each, scope)

    def _statement(self, node: Node, scope: Name) -> None:
        named, body = child(node, "name") or child(node, "property"), child(node, "body")
        match node.type:
            case "lexical_declaration" | "variable_declaration" | "expression_statement":
                self._statements(node, scope)
            case "ambient_declaration":
                self._statements(node, scope)
            case "variable_declarator" | "public_field_definition" | "field_definition" if named:
                declared = self._value(child(node, "type"))
                if given := child(node, "value"):
                    self._declare(named, self._value(given), scope)
                elif isinstance(declared, int | str):
                    self._declare(named, declared, scope)
            case "internal_module" | "module" | "class_declaration" | "abstract_class_declaration":
                self._statements(body, (*scope, *text(named).split(".")))
            case "enum_declaration":
                self._enum(parts(body), (*scope, text(named)))
            case "import_statement":
                self._import(node, text(child(node, "source"))[1:-1])
            case "export_statement":
                self._export(node, scope)
            case "assignment_expression":
                self._assign(node, scope)
            case "call_expression" if wrapped := _wrapped(node):
                self._statements(wrapped, scope)
            case "augmented_assignment_expression" | "call_expression":
                self._alter(node, scope)

    def _declare(self, pattern: Node, value: Expr, scope: Name) -> None:
        required = isinstance(value, Ref) and value.name[0].startswith(".")
        if pattern.type != "object_pattern":
            name = (*scope, text(pattern))
            self.module.bind(name, value, line(pattern), scope, imported=required)
            return
        for each in parts(pattern):
            key = text(child(each, "key") or each)
            self._declare(child(each, "value") or each, member(value, key, each), scope)

    def _assign(self, node: Node, scope: Name) -> None:
        target, value = self._value(child(node, "left")), self._value(child(node, "right"))
        if not isinstance(target, Ref):
            return
        if name := _exported(target.name):
            if value != Ref(name):
                self.module.bind((*scope, *name), value, line(node), scope)
        else:
            self._default(value, line(node))

    def _default(self, value: Expr, at: int) -> None:
        self.module.bind(("default",), value, at, ())
        self.module.star((), Ref(("default",)), (), at, imported=True)

    def _alter(self, node: Node, scope: Name) -> None:
        target = self._value(child(node, "left") or child(node, "function"))
        if not isinstance(target, Ref):
            return
        name = (*scope, *_exported(target.name))
        if operator := child(node, "operator"):
            self.module.change(name, text(operator), [self._value(child(node, "right"))], node)
        elif len(name) > 1:
            self.module.change(name[:-1], name[-1], self._arguments(node), node)

    def _enum(self, members: list[Node], scope: Name) -> None:
        if not any(child(each, "value") for each in members):
            return  # Its numbers are nobody's choice.
        value: Expr = 0
        for each in members:
            key = text(child(each, "name") or each).strip("\"'")
            if given := child(each, "value"):
                value = self._value(given)
            self.module.bind((*scope, key), value, line(each), scope)
            value = Operation("+", Ref((key,)), 1)

    def _import(self, node: Node, source: str) -> None:
        for each in parts(node):
            if each.type in ("import_clause", "named_imports"):
                self._import(each, source)
            elif each.type in ("identifier", "namespace_import", "import_specifier"):
                names = [text(part) for part in parts(each) or [each]]
                inner = {"identifier": ["default"], "namespace_import": []}.get(each.type, names)
                value = Ref((source, *inner[:1]))
                self.module.bind((names[-1],), value, line(each), (), imported=True)

    def _export(self, node: Node, scope: Name) -> None:
        source = (text(child(node, "source"))[1:-1],) if child(node, "source") else ()
        first = parts(node)[0]
        if declared := child(node, "declaration"):
            self._statement(declared, scope)
        elif first.type == "export_clause":
            for each in parts(first):
                old, new = text(parts(each)[0]), (*scope, text(parts(each)[-1]))
                known = self.module.latest.get(new)
                if source or old != new[-1]:
                    self.module.bind(new, Ref((*source, old)), line(each), scope)
                elif known and known.imported:
                    self.module.bindings.remove(known)
                    self.module.bind(new, known.value, line(each), scope)
        elif first.type == "namespace_export":
            self.module.bind((*scope, text(parts(first)[0])), Ref(source), line(node), scope)
        elif source:
            self.module.star(scope, Ref(source), scope, line(node))
        else:
            self._default(self._value(first), line(node))

    def _arguments(self, node: Node) -> list[Expr]:
        return [self._value(each) for each in parts(child(node, "arguments"))]

    def _value(self, node: Node | None) -> Expr:
        if node is None:
            return unknown(node)
        inside = parts(node)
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
                return member(self._value(inside[0]), self._value(inside[-1]), node)
            case kind if kind in _FIRST and inside:
                return self._value(inside[0])
            case kind if kind in _NO_VALUE:
                return None
            case "type_assertion" | "assignment_expression":
                return self._value(inside[-1])
            case "spread_element":
                return Spread(self._value(inside[0]))
            case "array":
                return sequence((self._value(each), line(each)) for each in inside)
            case "object":
                return self._object(inside)
            case "unary_expression":
                return unary(text(child(node, "operator")), self._value(inside[0]), node)
            case "binary_expression":
                operator = text(child(node, "operator"))
                return Operation(operator, self._value(inside[0]), self._value(inside[-1]))
            case "call_expression" | "new_expression":
                return self._call(node, inside[0])
        return unknown(node)

    def _object(self, members: list[Node]) -> Record:
        entries, spreads = [], []
        for each in members:
            if each.type == "pair":
                key, value = self._value(child(each, "key")), self._value(child(each, "value"))
                entries.append(Entry(key, value, line(each)))
            elif each.type == "shorthand_property_identifier":
                entries.append(Entry(text(each), self._value(each), line(each)))
            elif each.type == "spread_element":
                spreads.append(self._value(parts(each)[0]))
        return Record(tuple(entries), tuple(spreads))

    def _call(self, node: Node, callee: Node) -> Expr:
        arguments = self._arguments(node)
        if text(callee) == "require" and arguments and isinstance(arguments[0], str):
            return Ref((arguments[0],))
        if callee.type == "member_expression":
            owner = self._value(child(callee, "object"))
            return self.method(owner, text(child(callee, "property")), arguments, node)
        return self.call(self._value(callee), arguments, node)


class Json(Script):
    """It is parsed in parentheses, as an expression, so comments and final commas do no harm."""

    def read(self, root: Node) -> None:
        for statement in parts(root):
            for each in parts(statement):
                self._default(self._value(each), line(each))
