"""Loads the schemas of single values: strings, and all that JSON can hold.

Every element of a tag, and an event's content, is a string on the wire. `load_value` makes a
`Value` of its schema: the strings that readers take, the fewer that writers emit (`x-writer`), and
what the string stands for (`x-type`). A schema may narrow the one that it refers to, so the limits
of the whole `$ref` chain are collected, and all of them must hold.

A string can hold JSON text (`contentSchema`). `load_shape` makes a `Shape` of the schema of any
JSON value, by the type that it states. A JSON string is again a `Value`, so the two halves of this
module call each other.

A pattern is kept in the syntax that Python, ECMA-262, Rust and Go share. It is searched for, and is
anchored only where it says so. Its `$` means the very end of the string.
"""

import json
import keyword
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import get_args

from . import keywords
from .model import (
    Array,
    Choice,
    Constant,
    Constraint,
    Element,
    Format,
    Map,
    Number,
    ObjectCase,
    Payload,
    Plain,
    Property,
    Shape,
    Value,
    ValueType,
)
from .source import Node, View

_LIMITS = ("const", "enum", "pattern", "not", "minLength", "maxLength")
_ANNOTATIONS = ("x-expected", "x-type", "x-writer", "x-classes", "x-field", "default")
_BEYOND_PATTERNS = ("x-bits", "x-max-bytes", "x-format", "contentMediaType", "contentSchema")
_PROPERTY_KEYWORDS = ("x-field", "x-emit", "default")
_OBJECT_KEYWORDS = ("type", "required", "properties", "additionalProperties", "allOf")
_OBJECT_ANNOTATIONS = ("x-class", "x-order", "x-max-bytes", "x-prefix")
# Python, ECMA-262 and Rust each give these another meaning after a backslash.
_UNPORTABLE_ESCAPES = frozenset("dDsSwWbBpPAZz0123456789")
_ESCAPE = re.compile(r"\\(?:u([0-9A-Fa-f]{4})|.)")
# A decoded message has these already.
_RESERVED_FIELDS = frozenset({"id", "author", "created_at", "event", "profile"})


# Patterns


def python_pattern(pattern: str) -> str:
    """The same pattern for `re`, whose own `$` also matches before a final newline."""
    return "".join(r"\Z" if token == "$" else token for token in _tokens(pattern))


def _characters(pattern: str) -> Iterator[str]:
    """The characters of a pattern. An escaped one comes with its backslash."""
    remaining = iter(pattern)
    for character in remaining:
        if character == "\\":
            character += next(remaining, "")
        yield character


def _tokens(pattern: str) -> Iterator[str]:
    """The pieces of a pattern: each `[class]`, each opening `(?x`, and each other character."""
    characters = list(_characters(pattern))
    start = 0
    while start < len(characters):
        if characters[start] == "[" and "]" in characters[start:]:
            end = characters.index("]", start) + 1
        elif characters[start : start + 2] == ["(", "?"]:
            end = start + 3
        else:
            end = start + 1
        yield "".join(characters[start:end])
        start = end


@lru_cache(maxsize=1024)  # The same few pieces make up all the patterns.
def _is_portable(token: str) -> bool:
    if token == ".":
        return False
    if token.startswith("(?") and len(token) > 2:
        return token == "(?:"
    return not any(character[1:] in _UNPORTABLE_ESCAPES for character in _characters(token))


def _respelled(escape: re.Match[str]) -> str:
    """An escape in a spelling that Go reads. The gate also loads older schemas, with `\\u`."""
    if escape[1] is None:
        return escape[0]
    code = int(escape[1], 16)
    return f"\\x{code:02x}" if code < 0x100 else chr(code)


def _pattern(node: Node) -> str:
    pattern = _ESCAPE.sub(_respelled, node.of(str))
    for token in _tokens(pattern):
        if not _is_portable(token):
            node.fail(f"{token!r} differs between regex engines: spell out the characters")
    try:
        re.compile(pattern)
    except re.error as error:
        node.fail(f"not a regular expression: {error}")
    return pattern


# Names


def field_name(view: View) -> str | None:
    name = view.text("x-field")
    if not name:
        return None
    check_field(view.start, name)
    return name


def check_field(node: Node, name: str, reserved: frozenset[str] = _RESERVED_FIELDS) -> None:
    if not re.fullmatch("[a-z][a-z0-9_]*", name) or keyword.iskeyword(name) or name in reserved:
        node.fail(f"{name!r} cannot name a field: give x-field a free snake_case name")


def class_name(view: View) -> str | None:
    name = view.text("x-class")
    if name is not None and not re.fullmatch("[A-Z][A-Za-z0-9]*", name):
        view["x-class"].fail(f"{name!r} cannot name a class")
    return name


# Strings


def value_view(node: Node, *more: str) -> View:
    """The keywords of a string's schema. `more` names others that are understood at this place."""
    return node.view(("type", *_LIMITS, *_ANNOTATIONS, *_BEYOND_PATTERNS, *more), conjoined=_LIMITS)


@lru_cache(maxsize=1024)  # Several slots and messages share a tag.
def load_element(node: Node) -> Element:
    view = value_view(node)
    return Element(load_value(view), field_name(view))


def load_value(view: View) -> Value:
    reader = _constraint(view)
    value_type = _value_type(view, reader)
    view.expect("contentMediaType", "application/json")
    classes = keywords.members(view, "x-classes")
    return Value(
        reader=reader,
        writer=keywords.optional(view, "x-writer", lambda node: _constraint(value_view(node))),
        type=value_type,
        default=view.text("default"),
        classes=tuple((name, members.strings()) for name, members in classes.items()),
        examples=keywords.strings(view, "examples"),
        json=keywords.optional(view, "contentSchema", load_payload),
        bits=view.number("x-bits"),
        name=_value_name(view.start),
        description=view.get("description", ""),
    )


def _value_type(view: View, reader: Constraint) -> ValueType:
    problem = f"the type {view.text('x-type')!r} is not understood"
    value_type: ValueType | None = keywords.one_of(view, "x-type", get_args(ValueType), problem)
    if value_type == "boolean" and len(reader.choices or ()) != 2:
        view["x-type"].fail("a boolean needs an enum of two: true, then false")
    if value_type == "integer" and not (reader.patterns or reader.choices):
        view["x-type"].fail("an integer needs a pattern that lets only digits through")
    return value_type or "string"


def _value_name(node: Node) -> str:
    """The name of the nearest file in `values/` that a schema refers to, or the empty string."""
    for link in node.chain():
        if link.path.startswith("values/") and not link.pointer:
            return link.stem
    return ""


def _constraint(view: View) -> Constraint:
    view.expect("type", "string")
    choices = _choices(view)
    formats = get_args(Format)
    expected = " or ".join(map(json.dumps, choices)) if choices else "text"
    return Constraint(
        choices=choices,
        patterns=tuple(map(_pattern, view.every("pattern"))),
        forbidden=tuple(_pattern(node.view(["pattern"])["pattern"]) for node in view.every("not")),
        min_length=max((node.of(int) for node in view.every("minLength")), default=0),
        max_length=min((node.of(int) for node in view.every("maxLength")), default=None),
        max_bytes=view.number("x-max-bytes"),
        format=keywords.one_of(
            view, "x-format", formats, f"the formats are {' and '.join(formats)}"
        ),
        expected=view.get("x-expected", expected),
    )


def _choices(view: View) -> tuple[str, ...] | None:
    """The strings that every `const` and `enum` of the chain allows, or None if it has neither."""
    lists: list[tuple[str, ...]] = [(node.of(str),) for node in view.every("const")]
    lists += [node.strings() for node in view.every("enum")]
    if not lists:
        return None
    choices = tuple(text for text in lists[0] if all(text in allowed for allowed in lists))
    if not choices:
        view.start.fail("no string is valid here")
    return choices


# JSON


def load_shape(node: Node) -> Shape:
    """The schema of any JSON value."""
    if node.data is True:
        return Plain("any")
    if node.data is False:
        return Plain("never")
    match _type_of(node):
        case "object":
            return _object(node)
        case "array":
            return _array(node)
        case "integer":
            return _integer(node)
        case "number":
            return _number(node)
        case "choice":
            return _choice(node)
        case "constant":
            constant = node.view(("const", *_PROPERTY_KEYWORDS))["const"].data
            return Constant(json.dumps(constant, separators=(",", ":"), sort_keys=True))
        case "boolean":
            _refuse_limits(node)
            return Plain("boolean")
        case "null":
            _refuse_limits(node)
            return Plain("null")
        case ["string", "null"]:
            _refuse_limits(node)
            return Choice((Value(Constraint(expected="text")), Plain("null")))
    return load_value(value_view(node, "x-emit"))


def _type_of(node: Node) -> object:
    """The JSON type that a schema states, or else "choice", "constant" or "string"."""
    for link in node.chain():
        if "type" in link:
            return link["type"].data
        if "anyOf" in link or "oneOf" in link:
            return "choice"
        if "const" in link and not isinstance(link["const"].data, str):
            return "constant"
    return "string"


def _refuse_limits(node: Node) -> None:
    """Stop if a schema says more about its value than the type."""
    node.view(("type", *_PROPERTY_KEYWORDS))


def load_range(node: Node, *more: str) -> range:
    view = node.view(("type", "minimum", "maximum", *more))
    if view["type"].data != "integer":
        view["type"].fail('only "integer" is understood here')
    return range(view["minimum"].of(int), view["maximum"].of(int) + 1)


def _integer(node: Node) -> range | Choice:
    if "enum" not in node:
        return load_range(node, *_PROPERTY_KEYWORDS)
    view = node.view(("type", "enum", *_PROPERTY_KEYWORDS))
    numbers = [element.of(int) for element in view["enum"].elements()]
    return Choice(tuple(range(number, number + 1) for number in numbers))


def _number(node: Node) -> Number:
    view = node.view(("type", "minimum", "maximum", *_PROPERTY_KEYWORDS))
    return Number(
        minimum=keywords.optional(view, "minimum", lambda bound: bound.data),
        maximum=keywords.optional(view, "maximum", lambda bound: bound.data),
    )


def _choice(node: Node) -> Choice:
    view = node.view(("anyOf", "oneOf", *_PROPERTY_KEYWORDS))
    if "anyOf" in view and "oneOf" in view:
        node.fail("a choice has either anyOf or oneOf")
    exclusive = "oneOf" in view
    options = view["oneOf"] if exclusive else view["anyOf"]
    return Choice(tuple(map(load_shape, options.elements())), exclusive)


def _array(node: Node) -> Array:
    view = node.view(("type", "items", "minItems", "maxItems", "x-ascending", *_PROPERTY_KEYWORDS))
    return Array(
        items=load_shape(view["items"]),
        min_items=view.get("minItems", 0),
        max_items=view.number("maxItems"),
        ascending=view.get("x-ascending", False),
    )


def _object(node: Node) -> Map | Payload:
    if "additionalProperties" in node and node["additionalProperties"].data is not False:
        view = node.view(("type", "additionalProperties", *_PROPERTY_KEYWORDS))
        return Map(load_shape(view["additionalProperties"]))
    return load_payload(node)


def load_payload(node: Node) -> Payload:
    """The schema of a JSON object whose keys are known."""
    view = node.view((*_OBJECT_KEYWORDS, *_OBJECT_ANNOTATIONS, *_PROPERTY_KEYWORDS))
    view.expect("type", "object")
    view.expect("additionalProperties", False)
    closed = "additionalProperties" in view
    required = keywords.strings(view, "required")
    members = _in_emitted_order(view)
    name = class_name(view)
    properties = [
        _property(key, member, required=key in required, in_class=name is not None)
        for key, member in members.items()
    ]
    for key in required:
        if key not in members:
            if name or closed:
                view["required"].fail("a required key has no schema")
            properties.append(Property(key, None, Plain("any"), required=True))
    return Payload(
        class_name=name,
        properties=tuple(properties),
        cases=tuple(map(_case, keywords.elements(view, "allOf"))),
        max_bytes=view.number("x-max-bytes"),
        closed=closed,
        path=view.end.path,
        description=view.end.data.get("description", ""),
    )


def _in_emitted_order(view: View) -> dict[str, Node]:
    """An object's properties: first those that `x-order` lists, and then the rest."""
    members = keywords.members(view, "properties")
    order = keywords.strings(view, "x-order")
    if not set(order) <= set(members):
        view["x-order"].fail("a key has no schema")
    return {key: members[key] for key in (*order, *members)}


def _case(node: Node) -> ObjectCase:
    view = node.view(("if", "then", "else"))
    return ObjectCase(
        when=load_payload(view["if"]),
        then=keywords.optional(view, "then", load_payload),
        otherwise=keywords.optional(view, "else", load_payload),
        description=view.get("description", ""),
    )


def _property(key: str, node: Node, required: bool, in_class: bool) -> Property:
    # These annotations are about the key, so they are not taken from what its schema refers to.
    own = node.data if isinstance(node.data, dict) else {}
    field = None
    if in_class and "const" not in own:
        field = own.get("x-field", key)
        check_field(node, field, reserved=frozenset())
    default = None
    if "default" in own:
        default = json.dumps(own["default"])
    return Property(
        key=key,
        field=field,
        shape=load_shape(node),
        required=required,
        always=own.get("x-emit") == "always",
        default=default,
        default_value=own.get("default"),
        description=_nearest_description(node),
    )


def _nearest_description(node: Node) -> str:
    for link in node.chain():
        if "description" in link:
            return link["description"].of(str)
    return ""
