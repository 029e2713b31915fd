"""Reads Rust: constants, statics and enums, in modules and `impl` blocks."""

import re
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
)
from .grammars import parse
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

# `#[test]`, `#[tokio::test]`, `#[cfg(test)]` and `#[cfg(all(..., test))]`, without spaces.
_TEST_ATTRIBUTE = re.compile(r"#!?\[(?:(?:\w+::)?test\b|cfg\((?:all\((?:[^()]*,)?)?test[,)])")
# The nodes that have the value of one of their fields.
_VALUE_FIELDS = {
    "type_cast_expression": "value",
    "reference_expression": "value",
    "generic_function": "function",
    "generic_type": "type",
    "closure_expression": "body",
    "const_block": "body",
}
# The names of a function that gives each variant of an enum its number, such as `as_u16`.
_NUMBERING = re.compile(r"(?:as_|to_|into_|event_)?(?:[ui]\d+|kind|value|number|code|from|into)")
_VARIANT = re.compile(r"(?:\w+::)*?(?P<enum>\w+)::(?P<name>\w+)")
# The start of a match arm's value that refuses a kind.
_REFUSAL = re.compile(r"[{\s]*(?:return\s+)?(?:false|None|Err)\b")
_MATCHES_MACRO = re.compile(r"matches!\s*\([^,]*,(?P<pattern>.*)\)", re.DOTALL)
_LAZY_STATIC = re.compile(r"(?:\w+::)?lazy_static\s*!\s*[{(](?P<items>.*)[})];?", re.DOTALL)
# The files whose child modules stand in the same folder.
_CRATE_ROOTS = ("lib.rs", "main.rs")
_MODULE_ROOTS = ("mod.rs", *_CRATE_ROOTS)


def _parse_in_place_of(macro: Node, source: str) -> Node:
    """Parse source as if it stood on a macro's lines. tree-sitter leaves macros as bare tokens."""
    return parse("rust", source, first_line=line(macro))


def _crate_folder(path: Path) -> Path:
    for folder in path.parents:
        if any((folder / name).is_file() for name in _CRATE_ROOTS):
            return folder
    return path.parent


class RustReader(LanguageReader):
    test_files = ("tests.rs", "*_test.rs", "*_tests.rs")

    def read(self, root: Node) -> None:
        self._items(root, ())

    @staticmethod
    def non_test_children(node: Node) -> list[Node]:
        kept = []
        after_test_attribute = False
        for part in parts(node):
            if part.type.endswith("attribute_item"):
                if _TEST_ATTRIBUTE.match("".join(text(part).split())):
                    after_test_attribute = True
                if after_test_attribute and part.type == "inner_attribute_item":
                    return []  # `#![cfg(test)]` is about all that stands around it.
                continue
            named_test = part.type == "mod_item" and text(child(part, "name")) in ("test", "tests")
            if not (after_test_attribute or named_test):
                kept.append(part)
            after_test_attribute = False
        return kept

    @staticmethod
    def files_that_may_declare(path: Path, name: Name) -> Iterator[tuple[Path, Name]]:
        # The folder of this file's child modules.
        folder = path.parent if path.name in _MODULE_ROOTS else path.with_suffix("")
        if name[0] == "crate":
            folder = _crate_folder(path)
            name = name[1:]
        elif name[0] == "super":
            while name[:1] == ("super",):
                folder = folder.parent
                name = name[1:]
        elif len(name) == 1:
            yield folder / name[0] / "mod.rs", ()
            yield folder / f"{name[0]}.rs", ()
            return
        for length in reversed(range(len(name) + 1)):
            base = folder.joinpath(*name[:length])
            for file in (base.parent / f"{base.name}.rs", *(base / root for root in _MODULE_ROOTS)):
                if file != path:
                    yield file, name[length:]

    def _items(self, node: Node, scope: Name) -> None:
        for item in self.non_test_children(node):
            name = text(child(item, "name"))
            body = child(item, "body")
            if item.type in ("const_item", "static_item") and child(item, "value"):
                value = self._value(child(item, "value"))
                self.module.bind((*scope, name), value, line(item), scope, self._type_name(item))
            elif item.type in ("struct_item", "type_item"):
                self.types.add(name)
            elif item.type == "mod_item" and body:
                self._items(body, (*scope, name))
            elif item.type == "impl_item" and body:
                self._items(body, (*scope, self._type_name(item)))
            elif item.type == "enum_item" and body:
                self.types.add(name)
                self._enum(body, (*scope, name))
            elif item.type == "function_item" and len(parts(body)) == 1:
                self._function(item, parts(body)[0], scope)
            elif item.type in ("macro_invocation", "expression_statement"):
                self._lazy_statics(item, scope)
            elif item.type == "use_declaration":
                private = parts(item)[0].type != "visibility_modifier"
                self._use(parts(item)[-1], (), scope, private)

    def _function(self, item: Node, body: Node, scope: Name) -> None:
        """Read a function that only numbers an enum, returns a list, or admits some kinds."""
        name = text(child(item, "name"))
        if body.type == "expression_statement" and parts(body):
            body = parts(body)[0]
        if body.type == "match_expression" and _NUMBERING.fullmatch(name):
            self._numbered_variants(body, scope)
            return
        returned = None if parts(child(item, "parameters")) else self._value(body)
        kinds = returned if isinstance(returned, Items) else self._admitted(body)
        if kinds:
            self.module.bind((*scope, name), kinds, line(item), scope)

    def _numbered_variants(self, match: Node, scope: Name) -> None:
        for arm in self._arms(match):
            variant = _VARIANT.fullmatch(text(child(arm, "pattern")))
            if variant is None:
                continue
            enum = scope if variant["enum"] == "Self" else (variant["enum"],)
            if enum:
                value = self._value(child(arm, "value"))
                self.module.bind((*enum, variant["name"]), value, line(arm), scope)

    def _arms(self, match: Node) -> list[Node]:
        return self.non_test_children(parts(match)[-1])

    def _admitted(self, node: Node) -> Items | None:
        """What a `matches!` lets through, or a `match` whose last arm refuses the rest."""
        if macro := _MATCHES_MACRO.fullmatch(text(node)):
            pattern = macro["pattern"].rstrip().removesuffix(",")
            source = f"const _: _ = match k {{ {pattern} => true, _ => false }};"
            if items := parts(_parse_in_place_of(node, source)):
                node = child(items[0], "value") or node
        if node.type != "match_expression":
            return None
        arms = self._arms(node)
        admitting = [arm for arm in arms if not _REFUSAL.match(text(child(arm, "value")))]
        if not admitting or admitting[-1] == arms[-1]:
            return None
        return Items(tuple(self._value(child(arm, "pattern")) for arm in admitting))

    def _lazy_statics(self, item: Node, scope: Name) -> None:
        if macro := _LAZY_STATIC.fullmatch(text(item)):
            source = macro["items"].replace("static ref", "static")
            self._items(_parse_in_place_of(item, source), scope)

    def _type_name(self, item: Node) -> str:
        """The last part of the name of an item's type, or nothing if the type has no name."""
        type_ = self._value(child(item, "type"))
        return type_.name[-1] if isinstance(type_, Ref) and type_.name else ""

    def _enum(self, body: Node, scope: Name) -> None:
        variants = self.non_test_children(body)
        if not any(child(variant, "value") for variant in variants):
            return  # Nobody chose its numbers, so they are no kinds.
        value: Expr = 0
        for variant in variants:
            name = text(child(variant, "name"))
            if given := child(variant, "value"):
                value = self._value(given)
            self.module.bind((*scope, name), value, line(variant), scope)
            value = Operation("+", Ref((name,)), 1)

    def _use(self, node: Node, prefix: Name, scope: Name, private: bool) -> None:
        """Read one branch of a `use`. `prefix` is the path that leads to it."""
        if node.type == "use_list":
            for branch in parts(node):
                self._use(branch, prefix, scope, private)
            return
        if node.type in ("scoped_identifier", "identifier", "self"):
            path = self._value(node)
        else:
            path = self._value(child(node, "path") or next(iter(parts(node)), None))
        name = (*prefix, *path.name) if isinstance(path, Ref) else prefix
        if branches := child(node, "list"):
            self._use(branches, name, scope, private)
        elif node.type == "use_wildcard" and name:
            self.module.add_star(scope, Ref(name), scope, line(node), imported=private)
        elif name:
            alias = text(child(node, "alias")) or name[-1]
            self.module.bind((*scope, alias), Ref(name), line(node), scope, imported=private)

    def _value(self, node: Node | None) -> Expr:
        if node is None:
            return unknown(node)
        children = parts(node)
        match node.type:
            case "integer_literal":
                return number(node)
            case "string_literal" | "raw_string_literal":
                return string(node)
            case "boolean_literal":
                return None
            case "identifier" | "type_identifier" | "crate" | "super" | "self":
                # Names are looked up from the innermost scope, which is what `Self` means.
                return Ref(() if text(node).lower() == "self" else (text(node),))
            case "scoped_identifier" | "scoped_type_identifier":
                owner = self._value(child(node, "path"))
                path = owner.name if isinstance(owner, Ref) else ("",)
                return Ref((*path, text(child(node, "name"))))
            case "field_expression":
                owner = self._value(children[0])
                key = text(children[-1])
                # A newtype stands for its one field.
                return owner if key == "0" else member(owner, key, node)
            case node_type if node_type in _VALUE_FIELDS:
                return self._value(child(node, _VALUE_FIELDS[node_type]))
            case "parenthesized_expression" | "block" | "match_pattern" if len(children) == 1:
                return self._value(children[0])
            case "array_expression" | "tuple_expression" if not child(node, "length"):
                items = self.non_test_children(node)
                return sequence((self._value(item), line(item)) for item in items)
            case "or_pattern":
                return Items(tuple(map(self._value, children)))
            case "unary_expression":
                return unary(text(node.children[0]), self._value(children[0]), node)
            case "binary_expression" | "range_expression" | "range_pattern" if len(children) == 2:
                operator = next(text(token) for token in node.children if not token.is_named)
                return Operation(operator, self._value(children[0]), self._value(children[1]))
            case "struct_expression":
                return self._struct(parts(child(node, "body")))
            case "call_expression":
                return self._call(node)
            case "macro_invocation" if text(children[0]) == "vec":
                return self._vector(children[-1])
        return unknown(node)

    def _struct(self, fields: list[Node]) -> KeyValues:
        entries = []
        spreads = []
        for field in fields:
            children = parts(field)
            if not children:
                continue
            value = self._value(children[-1])
            if field.type == "base_field_initializer":
                spreads.append(value)
            else:
                entries.append(KeyValue(text(children[0]), value, line(field)))
        return KeyValues(tuple(entries), tuple(spreads))

    def _call(self, node: Node) -> Expr:
        callee = child(node, "function")
        arguments = [self._value(argument) for argument in parts(child(node, "arguments"))]
        if callee and callee.type == "generic_function":
            callee = child(callee, "function")
        if callee and callee.type == "field_expression":
            owner = self._value(child(callee, "value"))
            return self.method(owner, text(child(callee, "field")), arguments, node)
        function = self._value(callee)
        if function == Ref(()):
            function = Ref(("Self",))  # `_value` drops `Self`, but a callee needs a name.
        return self.call(function, arguments, node)

    def _vector(self, tokens: Node) -> Expr:
        self.module.budget.spend(tokens.descendant_count)  # Each level of nesting parses again.
        root = _parse_in_place_of(tokens, f"const _: _ = [{text(tokens)[1:-1]}];")
        return unknown(tokens) if root.has_error else self._value(child(parts(root)[0], "value"))
