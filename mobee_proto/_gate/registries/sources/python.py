"""Python: assignments in a module and in its classes, enums among them."""

from collections.abc import Iterator
from pathlib import Path

from tree_sitter import Node

from .syntax import (
    Entry,
    Expr,
    Members,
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
    words,
)

_BLOCKS = (
    *("expression_statement", "decorated_definition", "block", "try_statement", "except_clause"),
    *("if_statement", "elif_clause", "else_clause"),
)
_COMPREHENSIONS = ("list_comprehension", "set_comprehension", "generator_expression")


class Python(Reader):
    integers = ("integer",)
    tests = ("test_*.py", "*_test.py", "conftest.py")

    def read(self, root: Node) -> None:
        self._statements(root, ())

    @staticmethod
    def live(node: Node) -> list[Node]:
        def is_test(each: Node) -> bool:
            named = words(text(child(each, "name"))) if each.type.endswith("_definition") else ()
            script = each.type == "if_statement" and "__name__" in text(child(each, "condition"))
            return script or bool({"test", "tests"} & {*named[:1], *named[-1:]})

        return [each for each in parts(node) if not is_test(each)]

    @staticmethod
    def elsewhere(path: Path, name: Name) -> Iterator[tuple[Path, Name]]:
        """An import's first part is its leading dots, which may be none."""
        dots, name = name[0], name[1:]
        if dots.strip("."):
            return
        for folder in list(path.parents)[len(dots) - 1 : len(dots)] if dots else path.parents:
            for cut in range(len(name), -1 if dots else 0, -1):
                base = folder.joinpath(*name[:cut])
                files = [base.parent / f"{base.name}.py", base / "__init__.py"]
                yield from ((file, name[cut:]) for file in files)

    def _statements(self, node: Node, scope: Name) -> None:
        for each in self.live(node):
            if each.type in _BLOCKS:
                self._statements(each, scope)
            elif each.type == "class_definition":
                self.types.add(text(child(each, "name")))
                self._statements(parts(each)[-1], (*scope, text(child(each, "name"))))
            elif each.type == "assignment":
                self._assign(each, scope)
            elif each.type in ("augmented_assignment", "call"):
                self._alter(each, scope)
            elif each.type in ("import_statement", "import_from_statement"):
                self._import(each, scope)

    def _assign(self, node: Node, scope: Name) -> None:
        left, right = child(node, "left"), child(node, "right")
        if left is None or right is None:
            return
        if right.type == "assignment":
            self._assign(right, scope)
        if left.type in ("pattern_list", "tuple_pattern"):
            whole = self._value(right)
            for index, each in enumerate(parts(left)):
                self.module.bind(
                    (*scope, text(each)), Operation("[]", whole, index), line(each), scope
                )
            return
        callee = text(child(right, "function")).rpartition(".")[2]
        if callee == "NewType":
            self.types.add(text(left))
        value = self._next(scope) if callee == "auto" else self._value(right)
        if isinstance(target := self._value(left), Ref):
            self.module.bind((*scope, *target.name), value, line(node), scope)

    def _next(self, scope: Name) -> Expr:
        """`auto()`, which counts on only from a number that somebody chose."""
        before = [each for each in self.module.bindings[-1:] if each.scope == scope]
        if before and before[0].value is not None:
            return Operation("+", Ref(before[0].name[-1:]), 1)
        return None

    def _alter(self, node: Node, scope: Name) -> None:
        target = self._value(child(node, "left") or child(node, "function"))
        if not isinstance(target, Ref):
            return
        name = (*scope, *target.name)
        if operator := child(node, "operator"):
            self.module.change(name, text(operator), [self._value(child(node, "right"))], node)
        else:
            arguments = [self._value(each) for each in parts(child(node, "arguments"))]
            self.module.change(name[:-1], name[-1], arguments, node)

    def _import(self, node: Node, scope: Name) -> None:
        source = text(child(node, "module_name"))
        dotted = source.lstrip(".")
        start = (source.removesuffix(dotted), *filter(None, dotted.split(".")))
        if any(each.type == "wildcard_import" for each in parts(node)):
            self.module.star(scope, Ref(start), scope, line(node), imported=True)
        for each in node.children_by_field_name("name"):
            name = tuple(text(child(each, "name") or each).split("."))
            alias = (text(child(each, "alias")),) if child(each, "alias") else name
            value = Ref((*start, *name))
            self.module.bind((*scope, *alias), value, line(each), scope, imported=True)

    def _value(self, node: Node | None) -> Expr:
        if node is None:
            return unknown(node)
        inside = parts(node)
        match node.type:
            case "integer" | "float":
                return number(node)
            case "string":
                return string(node)
            case "true" | "false" | "lambda":
                return None
            case "identifier":
                return Ref((text(node),))
            case "attribute":
                owner, key = self._value(inside[0]), text(inside[-1])
                return owner if key == "value" else member(owner, key, node)
            case "subscript":
                return member(self._value(inside[0]), self._value(inside[-1]), node)
            case "parenthesized_expression" | "assignment":
                return self._value(inside[-1])
            case "list_splat":
                return Spread(self._value(inside[0]))
            case "list" | "tuple" | "set" | "expression_list":
                return sequence((self._value(each), line(each)) for each in inside)
            case "dictionary":
                return self._record(inside)
            case "unary_operator":
                return unary(text(child(node, "operator")), self._value(inside[0]), node)
            case "binary_operator":
                operator = text(child(node, "operator"))
                return Operation(operator, self._value(inside[0]), self._value(inside[-1]))
            case kind if kind in _COMPREHENSIONS and len(inside) == 2:
                if self._value(inside[0]) == self._value(child(inside[1], "left")):
                    return self._value(child(inside[1], "right"))
            case "call":
                return self._call(node, inside[0], inside[-1])
        return unknown(node)

    def _record(self, members: list[Node]) -> Record:
        entries, spreads = [], []
        for each in members:
            first, value = parts(each)[0], self._value(parts(each)[-1])
            if each.type == "dictionary_splat":
                spreads.append(value)
            else:
                key = self._value(first) if each.type == "pair" else text(first)
                entries.append(Entry(key, value, line(each)))
        return Record(tuple(entries), tuple(spreads))

    def _call(self, node: Node, callee: Node, given: Node) -> Expr:
        nodes = parts(given) if given.type == "argument_list" else [given]
        name = text(callee).rpartition(".")[2]
        if nodes and all(each.type in ("keyword_argument", "dictionary_splat") for each in nodes):
            record = self._record(nodes)
            # `getenv(key=..., default=...)` has this shape too, and is no record.
            return record if name[0].isupper() or name == "dict" else unknown(node)
        arguments = [self._value(each) for each in nodes]
        if len(arguments) == 2 and (name == "cast" or name.endswith("Enum")):
            return arguments[1]
        if len(arguments) == 2 and name == "range":
            return Operation("..", *arguments)
        if callee.type != "attribute":
            return self.call(self._value(callee), arguments, node)
        owner = self._value(child(callee, "object"))
        if isinstance(owner, Ref) and owner.name[-1] == "__members__" and name == "values":
            return Members(Ref(owner.name[:-1]))
        return self.method(owner, name, arguments, node)
