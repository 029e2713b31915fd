"""Rust: constants, statics and enums, in modules and `impl` blocks."""

import re
from collections.abc import Iterator
from pathlib import Path

from tree_sitter import Node

from .grammars import parse
from .syntax import (
    Entry,
    Expr,
    Items,
    Name,
    Operation,
    Reader,
    Record,
    Ref,
    child,
    line,
    number,
    parts,
    sequence,
    string,
    text,
    unary,
    unknown,
)

_TEST = re.compile(r"#!?\[(?:(?:\w+::)?test\b|cfg\((?:all\((?:[^()]*,)?)?test[,)])")
_INNER = {
    "type_cast_expression": "value",
    "reference_expression": "value",
    "generic_function": "function",
    "generic_type": "type",
    "closure_expression": "body",
    "const_block": "body",
}
_NUMBERING = re.compile(r"(?:as_|to_|into_|event_)?(?:[ui]\d+|kind|value|number|code|from|into)")
_REFUSAL = re.compile(r"[{\s]*(?:return\s+)?(?:false|None|Err)\b")


def _again(macro: Node, source: str) -> Node:
    """A macro's arguments are bare tokens, so they are parsed again, on the same lines."""
    return parse("rust", ("\n" * (line(macro) - 1) + source).encode())


class Rust(Reader):
    integers = ("integer_literal",)
    tests = ("tests.rs", "*_test.rs", "*_tests.rs")

    def read(self, root: Node) -> None:
        self._items(root, ())

    @staticmethod
    def live(node: Node) -> list[Node]:
        kept, skip = [], False
        for each in parts(node):
            if each.type.endswith("attribute_item"):
                skip = skip or bool(_TEST.match("".join(text(each).split())))
                if skip and each.type == "inner_attribute_item":
                    return []
                continue
            named_test = each.type == "mod_item" and text(child(each, "name")) in ("test", "tests")
            if not (skip or named_test):
                kept.append(each)
            skip = False
        return kept

    @staticmethod
    def elsewhere(path: Path, name: Name) -> Iterator[tuple[Path, Name]]:
        heads = ("mod.rs", "lib.rs", "main.rs")
        folder = path.parent if path.name in heads else path.with_suffix("")
        if name[0] == "crate":
            roots = (p for p in path.parents if any((p / head).is_file() for head in heads[1:]))
            folder, name = next(roots, path.parent), name[1:]
        elif name[0] == "super":
            while name[:1] == ("super",):
                folder, name = folder.parent, name[1:]
        elif len(name) == 1:
            yield from ((folder / name[0] / head, ()) for head in heads[:1])
            yield folder / f"{name[0]}.rs", ()
            return
        for cut in range(len(name), -1, -1):
            base = folder.joinpath(*name[:cut])
            files = [base.parent / f"{base.name}.rs", *(base / head for head in heads)]
            yield from ((file, name[cut:]) for file in files if file != path)

    def _items(self, node: Node, scope: Name) -> None:
        for item in self.live(node):
            name, body = text(child(item, "name")), child(item, "body")
            if item.type in ("const_item", "static_item") and child(item, "value"):
                value = self._value(child(item, "value"))
                self.module.bind((*scope, name), value, line(item), scope, self._type(item))
            elif item.type in ("struct_item", "type_item"):
                self.types.add(name)
            elif item.type == "mod_item" and body:
                self._items(body, (*scope, name))
            elif item.type == "impl_item" and body:
                self._items(body, (*scope, self._type(item)))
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

    def _function(self, item: Node, only: Node, scope: Name) -> None:
        """One that only numbers an enum's variants, gives a list, or admits some kinds."""
        name = text(child(item, "name"))
        only = parts(only)[0] if only.type == "expression_statement" and parts(only) else only
        if only.type == "match_expression" and _NUMBERING.fullmatch(name):
            for arm in self.live(parts(only)[-1]):
                variant = re.fullmatch(r"(?:\w+::)*?(\w+)::(\w+)", text(child(arm, "pattern")))
                if variant and (owner := scope if variant[1] == "Self" else (variant[1],)):
                    value = self._value(child(arm, "value"))
                    self.module.bind((*owner, variant[2]), value, line(arm), scope)
        elif not parts(child(item, "parameters")) and isinstance(value := self._value(only), Items):
            self.module.bind((*scope, name), value, line(item), scope)
        elif admitted := self._admitted(only):
            self.module.bind((*scope, name), admitted, line(item), scope)

    def _admitted(self, node: Node) -> Items | None:
        """What a `matches!` lets through, or a `match` whose last arm refuses the rest."""
        if found := re.fullmatch(r"(?s)matches!\s*\([^,]*,(.*?),?\s*\)", text(node)):
            root = _again(node, f"const _: _ = match k {{ {found[1]} => true, _ => false }};")
            node = child(parts(root)[0], "value") or node if parts(root) else node
        arms = self.live(parts(node)[-1]) if node.type == "match_expression" else []
        taken = [arm for arm in arms if not _REFUSAL.match(text(child(arm, "value")))]
        if not taken or taken[-1] == arms[-1]:
            return None
        return Items(tuple(self._value(child(arm, "pattern")) for arm in taken))

    def _lazy_statics(self, item: Node, scope: Name) -> None:
        if found := re.fullmatch(r"(?s)(?:\w+::)?lazy_static\s*!\s*[{(](.*)[})];?", text(item)):
            self._items(_again(item, found[1].replace("static ref", "static")), scope)

    def _type(self, item: Node) -> str:
        found = self._value(child(item, "type"))
        return "".join(found.name[-1:]) if isinstance(found, Ref) else ""

    def _enum(self, body: Node, scope: Name) -> None:
        variants = self.live(body)
        if not any(child(variant, "value") for variant in variants):
            return  # Its numbers are nobody's choice.
        value: Expr = 0
        for variant in variants:
            name = (*scope, text(child(variant, "name")))
            if given := child(variant, "value"):
                value = self._value(given)
            self.module.bind(name, value, line(variant), scope)
            value = Operation("+", Ref(name[-1:]), 1)

    def _use(self, node: Node, prefix: Name, scope: Name, private: bool) -> None:
        if node.type == "use_list":
            for each in parts(node):
                self._use(each, prefix, scope, private)
            return
        whole = node.type in ("scoped_identifier", "identifier", "self")
        start = node if whole else child(node, "path") or next(iter(parts(node)), None)
        found = self._value(start)
        name = (*prefix, *(found.name if isinstance(found, Ref) else ()))
        if listed := child(node, "list"):
            self._use(listed, name, scope, private)
        elif node.type == "use_wildcard" and name:
            self.module.star(scope, Ref(name), scope, line(node), imported=private)
        elif name:
            alias = text(child(node, "alias")) or name[-1]
            self.module.bind((*scope, alias), Ref(name), line(node), scope, imported=private)

    def _value(self, node: Node | None) -> Expr:
        if node is None:
            return unknown(node)
        inside = parts(node)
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
                known = owner.name if isinstance(owner, Ref) else ("",)
                return Ref((*known, text(child(node, "name"))))
            case "field_expression":
                owner, key = self._value(inside[0]), text(inside[-1])
                if key == "0":
                    return owner
                return Ref((*owner.name, key)) if isinstance(owner, Ref) else unknown(node)
            case kind if kind in _INNER:
                return self._value(child(node, _INNER[kind]))
            case "parenthesized_expression" | "block" | "match_pattern" if len(inside) == 1:
                return self._value(inside[0])
            case "array_expression" | "tuple_expression" if not child(node, "length"):
                return sequence((self._value(each), line(each)) for each in self.live(node))
            case "or_pattern":
                return Items(tuple(map(self._value, inside)))
            case "unary_expression":
                return unary(text(node.children[0]), self._value(inside[0]), node)
            case "binary_expression" | "range_expression" | "range_pattern" if len(inside) == 2:
                operator = next(text(each) for each in node.children if not each.is_named)
                return Operation(operator, self._value(inside[0]), self._value(inside[1]))
            case "struct_expression":
                return self._struct(parts(child(node, "body")))
            case "call_expression":
                return self._call(node)
            case "macro_invocation" if text(inside[0]) == "vec":
                return self._vector(inside[-1])
        return unknown(node)

    def _struct(self, fields: list[Node]) -> Record:
        values = [(each, self._value(parts(each)[-1])) for each in fields if parts(each)]
        base = "base_field_initializer"
        return Record(
            tuple(Entry(text(parts(f)[0]), v, line(f)) for f, v in values if f.type != base),
            tuple(value for each, value in values if each.type == base),
        )

    def _call(self, node: Node) -> Expr:
        callee = child(node, "function")
        arguments = [self._value(each) for each in parts(child(node, "arguments"))]
        if callee and callee.type == "generic_function":
            callee = child(callee, "function")
        if callee and callee.type == "field_expression":
            owner = self._value(child(callee, "value"))
            return self.method(owner, text(child(callee, "field")), arguments, node)
        found = self._value(callee)
        return self.call(Ref(("Self",)) if found == Ref(()) else found, arguments, node)

    def _vector(self, tokens: Node) -> Expr:
        root = _again(tokens, f"const _: _ = [{text(tokens)[1:-1]}];")
        return unknown(tokens) if root.has_error else self._value(child(parts(root)[0], "value"))
