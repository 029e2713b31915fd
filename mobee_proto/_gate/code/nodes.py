"""What the grammars call each construct, and readers for those that several modules need."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from tree_sitter import Node

from ..registries.sources.declarations import Name
from ..registries.sources.syntax import child, parts, text


def _types(names: str) -> frozenset[str]:
    return frozenset(names.split())


NUMBERS = _types("number integer integer_literal int_literal")
STRINGS = _types(
    "string template_string string_literal raw_string_literal interpreted_string_literal"
)
INTERPOLATIONS = _types("template_substitution interpolation")
IDENTIFIERS = _types("identifier shorthand_property_identifier self this crate super iota")
PATHS = _types(
    """member_expression attribute selector_expression field_expression scoped_identifier
    dotted_name nested_type_identifier"""
)
SUBSCRIPTS = _types("subscript_expression subscript index_expression")
LISTS = _types(
    """array list tuple set array_expression tuple_expression literal_value slice_pattern
    list_pattern tuple_pattern object dictionary field_initializer_list inline_table union_type"""
)
PAIRS = _types("pair keyed_element keyword_argument field_initializer property_signature")
CALLS = _types("call call_expression new_expression")
BINARIES = _types(
    """binary_expression binary_operator comparison_operator range_expression range_pattern
    or_pattern"""
)
SWITCHES = _types("switch_statement expression_switch_statement match_expression match_statement")
CASES = _types("switch_case expression_case match_arm case_clause")
CONDITIONALS = _types("if_statement elif_clause if_expression ternary_expression")
BLOCKS = _types("block statement_block statement_list")
FUNCTIONS = _types(
    """function_declaration generator_function_declaration method_definition method_declaration
    function_item function_definition arrow_function function_expression func_literal lambda
    closure_expression"""
)
ASSIGNMENTS = _types(
    """variable_declarator public_field_definition field_definition const_item static_item
    let_declaration const_spec var_spec short_var_declaration assignment assignment_expression
    assignment_statement type_alias_declaration default_parameter typed_default_parameter
    assignment_pattern required_parameter"""
)
IMPORTS = _types("import_statement import_from_statement import_declaration use_declaration")
# The nodes that have the value of their first child.
_WRAPPERS = _types(
    """parenthesized_expression as_expression satisfies_expression non_null_expression
    type_cast_expression literal_element generic_function case_pattern"""
)
_KEYS = _types("property_identifier field_identifier identifier bare_key dotted_key")
_PATH = re.compile(r"(?![0-9])[\w$#]+(?:(?:\??\.|::)[\w$#]+)*")
_PART = re.compile(r"[\w$#]+")


class Assigned(NamedTuple):
    """One name that a statement sets. It takes the member `key` of the value, if there is a key."""

    target: Node
    value: Node | None
    key: Name = ()


def unwrapped(node: Node) -> Node:
    """The expression inside any parentheses and casts."""
    while node.type in _WRAPPERS and (inner := parts(node)):
        node = inner[0]
    return node


def path_of(node: Node | None) -> Name:
    """The parts of a name such as `a.b` or `a::b`. It is empty for any other expression."""
    written = "".join(text(node).split())
    return tuple(_PART.findall(written)) if _PATH.fullmatch(written) else ()


def is_plain_key(pair: Node, key: Node) -> bool:
    """Whether the key of a pair is a label. In a Python or Go map, a name is an expression."""
    if pair.type == "keyed_element":
        literal = pair.parent and pair.parent.parent
        is_map = literal is not None and text(child(literal, "type")).startswith("map[")
        return not is_map and unwrapped(key).type == "identifier"
    return key.type in _KEYS and not (pair.type == "pair" and key.type == "identifier")


def assigned(node: Node) -> Iterator[Assigned]:
    """Each name that an assignment sets, as in `a = 1`, `a, b = 1, 2` or `{a, b} = c`."""
    value = child(node, "value") or child(node, "right")
    targets = [name for name in node.children_by_field_name("name") if name.is_named]
    if not targets:
        left = child(node, "left") or child(node, "pattern") or child(node, "property")
        targets = [left] if left else []
    if targets and targets[0].type in ("pattern_list", "expression_list"):
        targets = parts(targets[0])
    if value and value.type == "expression_list" and len(parts(value)) == len(targets):
        yield from map(Assigned, targets, parts(value))
    elif targets and targets[0].type == "object_pattern" and path_of(value):
        for entry in parts(targets[0]):
            key = text(child(entry, "key") or entry)
            yield Assigned(child(entry, "value") or entry, value, (key,))
    elif targets:
        yield Assigned(targets[0], value)
        yield from (Assigned(target, None) for target in targets[1:])
