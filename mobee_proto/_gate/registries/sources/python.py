"""Reads Python: assignments in a module and in its classes, enums among them."""

from collections.abc import Iterator
from pathlib import Path

from tree_sitter import Node

from .declarations import (
    Expr,
    KeyValue,
    KeyValues,
    Members,
    Name,
    Operation,
    Ref,
    Spread,
    words,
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

# The statements that are read through, as if what they hold stood on its own.
_BLOCKS = (
    *("expression_statement", "decorated_definition", "block", "try_statement", "except_clause"),
    *("if_statement", "elif_clause", "else_clause"),
)
_COMPREHENSIONS = ("list_comprehension", "set_comprehension", "generator_expression")
_KEYWORD_ARGUMENTS = ("keyword_argument", "dictionary_splat")


def _is_test_or_script(node: Node) -> bool:
    """Whether a node defines a test, or is an `if __name__ == "__main__"`."""
    if node.type == "if_statement":
        return "__name__" in text(child(node, "condition"))
    if node.type.endswith("_definition"):
        name = words(text(child(node, "name")))
        first_and_last = (*name[:1], *name[-1:])
        return "test" in first_and_last or "tests" in first_and_last
    return False


class PythonReader(LanguageReader):
    test_files = ("test_*.py", "*_test.py", "conftest.py")

    def read(self, root: Node) -> None:
        self._statements(root, ())

    @staticmethod
    def non_test_children(node: Node) -> list[Node]:
        return [part for part in parts(node) if not _is_test_or_script(part)]

    @staticmethod
    def files_that_may_declare(path: Path, name: Name) -> Iterator[tuple[Path, Name]]:
        # An imported name's first part is the import's leading dots, which may be none.
        dots = name[0]
        name = name[1:]
        if dots.strip("."):
            return
        if dots:
            folders = path.parents[len(dots) - 1 : len(dots)]
            min_length = 0  # as in `from . import X`
        else:
            folders = path.parents  # Any of them may be the root of the project.
            min_length = 1
        for folder in folders:
            for length in reversed(range(min_length, len(name) + 1)):
                base = folder.joinpath(*name[:length])
                yield base.parent / f"{base.name}.py", name[length:]
                yield base / "__init__.py", name[length:]

    def _statements(self, node: Node, scope: Name) -> None:
        for statement in self.non_test_children(node):
            if statement.type in _BLOCKS:
                self._statements(statement, scope)
            elif statement.type == "class_definition":
                name = text(child(statement, "name"))
                self.types.add(name)
                self._statements(parts(statement)[-1], (*scope, name))
            elif statement.type == "assignment":
                self._assign(statement, scope)
            elif statement.type in ("augmented_assignment", "call"):
                self._alter(statement, scope)
            elif statement.type in ("import_statement", "import_from_statement"):
                self._import(statement, scope)

    def _assign(self, node: Node, scope: Name) -> None:
        left = child(node, "left")
        right = child(node, "right")
        if left is None or right is None:
            return
        if right.type == "assignment":
            self.module.budget.spend(right.descendant_count)  # Each target reads the value again.
            self._assign(right, scope)
        if left.type in ("pattern_list", "tuple_pattern"):
            whole = self._value(right)
            for index, name in enumerate(parts(left)):
                item = Operation("[]", whole, index)
                self.module.bind((*scope, text(name)), item, line(name), scope)
            return
        callee = text(child(right, "function")).rpartition(".")[2]
        if callee == "NewType":
            self.types.add(text(left))
        value = self._auto(scope) if callee == "auto" else self._value(right)
        target = self._value(left)
        if isinstance(target, Ref):
            self.module.bind((*scope, *target.name), value, line(node), scope)

    def _auto(self, scope: Name) -> Expr:
        """The value of an enum's `auto()`. It counts on only from a number that somebody chose."""
        bindings = self.module.bindings_in.get(())
        if not bindings:
            return None
        previous = bindings[-1]
        if previous.scope != scope or previous.value is None:
            return None
        return Operation("+", Ref(previous.name[-1:]), 1)

    def _alter(self, node: Node, scope: Name) -> None:
        """Read a statement such as `KINDS += [...]` or `KINDS.append(...)`."""
        target = self._value(child(node, "left") or child(node, "function"))
        if not isinstance(target, Ref):
            return
        name = (*scope, *target.name)
        if operator := child(node, "operator"):
            operand = self._value(child(node, "right"))
            self.module.alter(name, text(operator), [operand], unknown(node))
        else:
            arguments = [self._value(argument) for argument in parts(child(node, "arguments"))]
            self.module.alter(name[:-1], name[-1], arguments, unknown(node))

    def _import(self, node: Node, scope: Name) -> None:
        written = text(child(node, "module_name"))
        module_name = written.lstrip(".")
        dots = written.removesuffix(module_name)
        source = (dots, *filter(None, module_name.split(".")))
        if any(part.type == "wildcard_import" for part in parts(node)):
            self.module.add_star(scope, Ref(source), scope, line(node), imported=True)
        for imported in node.children_by_field_name("name"):
            name = tuple(text(child(imported, "name") or imported).split("."))
            alias = child(imported, "alias")
            local_name = (text(alias),) if alias else name
            value = Ref((*source, *name))
            self.module.bind((*scope, *local_name), value, line(imported), scope, imported=True)

    def _value(self, node: Node | None) -> Expr:
        if node is None:
            return unknown(node)
        children = parts(node)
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
                owner = self._value(children[0])
                key = text(children[-1])
                # An enum's member stands for its value.
                return owner if key == "value" else member(owner, key, node)
            case "subscript":
                return member(self._value(children[0]), self._value(children[-1]), node)
            case "parenthesized_expression" | "assignment":
                return self._value(children[-1])
            case "list_splat":
                return Spread(self._value(children[0]))
            case "list" | "tuple" | "set" | "expression_list":
                return sequence((self._value(item), line(item)) for item in children)
            case "dictionary":
                return self._record(children)
            case "unary_operator":
                return unary(text(child(node, "operator")), self._value(children[0]), node)
            case "binary_operator":
                operator = text(child(node, "operator"))
                return Operation(operator, self._value(children[0]), self._value(children[-1]))
            case node_type if node_type in _COMPREHENSIONS and len(children) == 2:
                # Only a plain copy, such as `[kind for kind in KINDS]`, is followed.
                item, loop = children
                if self._value(item) == self._value(child(loop, "left")):
                    return self._value(child(loop, "right"))
            case "call":
                return self._call(node, children[0], children[-1])
        return unknown(node)

    def _record(self, nodes: list[Node]) -> KeyValues:
        """The record that a dictionary's entries or a call's keyword arguments make."""
        entries = []
        spreads = []
        for node in nodes:
            children = parts(node)
            value = self._value(children[-1])
            if node.type == "dictionary_splat":
                spreads.append(value)
            elif node.type == "pair":
                entries.append(KeyValue(self._value(children[0]), value, line(node)))
            else:
                entries.append(KeyValue(text(children[0]), value, line(node)))
        return KeyValues(tuple(entries), tuple(spreads))

    def _call(self, node: Node, callee: Node, given: Node) -> Expr:
        # A generator may stand in place of the list of arguments.
        nodes = parts(given) if given.type == "argument_list" else [given]
        name = text(callee).rpartition(".")[2]
        if nodes and all(argument.type in _KEYWORD_ARGUMENTS for argument in nodes):
            # `getenv(key=..., default=...)` has only keywords too, and makes no record.
            is_constructor = name[0].isupper() or name == "dict"
            return self._record(nodes) if is_constructor else unknown(node)
        arguments = [self._value(argument) for argument in nodes]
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
