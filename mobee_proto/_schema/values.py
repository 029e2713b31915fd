"""Schemas of single values: strings, and all that JSON can hold."""

import json
import keyword
import re

from .model import (
    Array,
    Case,
    Choice,
    Constant,
    Constraint,
    Element,
    Map,
    Number,
    Payload,
    Plain,
    Property,
    Shape,
    Value,
)
from .source import Node, View

_LIMITS = ("const", "enum", "pattern", "not", "minLength", "maxLength")
_ANNOTATIONS = ("x-expected", "x-type", "x-writer", "x-classes", "x-field", "default")
_BEYOND_PATTERNS = ("x-bits", "x-max-bytes", "x-format", "contentMediaType", "contentSchema")
_FORMATS = ("fraction", "mint")
_BOUNDS = ("minimum", "maximum")
_OF_A_PROPERTY = ("x-field", "x-emit", "default")
_OF_AN_OBJECT = (
    *("type", "required", "properties", "additionalProperties", "allOf"),
    *("x-class", "x-order", "x-max-bytes", "x-prefix"),
)
_TOKEN = re.compile(r"\\.|\[(?:\\.|[^\]\\])*\]|\(\?.|.", re.DOTALL)
# Python, ECMA-262 and Rust each give these another meaning.
_UNPORTABLE = re.compile(r"(?:^|[^\\])(?:\\\\)*\\[dDsSwWbBpPAZz0-9]|^\.$|^\(\?[^:]$")
# A decoded message has these already.
_TAKEN = frozenset({"id", "author", "created_at", "event", "profile"})


def python_pattern(pattern: str) -> str:
    """The same pattern for `re`, whose own `$` also matches before a final newline."""
    return "".join(r"\Z" if token == "$" else token for token in _TOKEN.findall(pattern))


def _pattern(node: Node) -> str:
    pattern = node.of(str)
    for token in _TOKEN.findall(pattern):
        if _UNPORTABLE.search(token):
            node.fail(f"{token!r} differs between regex engines: spell out the characters")
    try:
        re.compile(pattern)
    except re.error as error:
        node.fail(f"not a regular expression: {error}")
    return pattern


def _constraint(view: View) -> Constraint:
    view.expect("type", "string")
    lists = [(n.of(str),) for n in view.every("const")] + [n.strings() for n in view.every("enum")]
    choices = tuple(c for c in lists[0] if all(c in each for each in lists)) if lists else None
    if choices == ():
        view.start.fail("no string is valid here")
    if view.text("x-format") not in (None, *_FORMATS):
        view["x-format"].fail(f"the formats are {' and '.join(_FORMATS)}")
    listed = " or ".join(map(json.dumps, choices)) if choices else "text"
    return Constraint(
        choices,
        tuple(_pattern(node) for node in view.every("pattern")),
        tuple(_pattern(node.view(["pattern"])["pattern"]) for node in view.every("not")),
        max((node.of(int) for node in view.every("minLength")), default=0),
        min((node.of(int) for node in view.every("maxLength")), default=None),
        view.number("x-max-bytes"),
        view.text("x-format"),
        expected=view.get("x-expected", listed),
    )


def field_name(view: View, fallback: str | None = None) -> str | None:
    name = view.text("x-field") or fallback
    if name is not None:
        check_field(view.start, name)
    return name


def check_field(node: Node, name: str, taken: frozenset[str] = _TAKEN) -> None:
    if not re.fullmatch("[a-z][a-z0-9_]*", name) or keyword.iskeyword(name) or name in taken:
        node.fail(f"{name!r} cannot name a field: give x-field a free snake_case name")


def class_name(view: View) -> str | None:
    name = view.text("x-class")
    if name is not None and not re.fullmatch("[A-Z][A-Za-z0-9]*", name):
        view["x-class"].fail(f"{name!r} cannot name a class")
    return name


def value_view(node: Node, *more: str) -> View:
    return node.view(("type", *_LIMITS, *_ANNOTATIONS, *_BEYOND_PATTERNS, *more), conjoined=_LIMITS)


def load_value(view: View) -> Value:
    reader = _constraint(view)
    kind = view.get("x-type", "string")
    if kind not in ("string", "integer", "boolean"):
        view["x-type"].fail(f"the type {kind!r} is not understood")
    if kind == "boolean" and len(reader.choices or ()) != 2:
        view["x-type"].fail("a boolean needs an enum of two: true, then false")
    if kind == "integer" and not (reader.patterns or reader.choices):
        view["x-type"].fail("an integer needs a pattern that lets only digits through")
    view.expect("contentMediaType", "application/json")
    classes = view["x-classes"].members() if "x-classes" in view else {}
    named = [n for n in view.start.chain() if n.path.startswith("values/") and not n.pointer]
    return Value(
        reader,
        _constraint(value_view(view["x-writer"])) if "x-writer" in view else None,
        kind,
        view.text("default"),
        tuple((name, members.strings()) for name, members in classes.items()),
        view["examples"].strings() if "examples" in view else (),
        load_payload(view["contentSchema"]) if "contentSchema" in view else None,
        view.number("x-bits"),
        name=named[0].stem if named else "",
        description=view.get("description", ""),
    )


def load_element(node: Node) -> Element:
    view = value_view(node)
    return Element(load_value(view), field_name(view))


def load_range(node: Node, *more: str) -> range:
    view = node.view(("type", "minimum", "maximum", *more))
    if view["type"].data != "integer":
        view["type"].fail('only "integer" is understood here')
    return range(view["minimum"].of(int), view["maximum"].of(int) + 1)


def _type_of(node: Node) -> object:
    """The JSON type that a schema states, or that its constant has."""
    for link in node.chain():
        if "type" in link:
            return link["type"].data
        if "anyOf" in link or "oneOf" in link:
            return "choice"
        if "const" in link and not isinstance(link["const"].data, str):
            return "constant"
    return "string"


def load_shape(node: Node) -> Shape:
    """The schema of any JSON value."""
    if isinstance(node.data, bool):
        return Plain("any" if node.data else "never")
    match _type_of(node):
        case "object":
            return _object(node)
        case "array":
            return _array(node)
        case "integer":
            return _integer(node)
        case "number":
            view = node.view(("type", "minimum", "maximum", *_OF_A_PROPERTY))
            return Number(*(view[key].data if key in view else None for key in _BOUNDS))
        case "boolean" | "null" as name:
            node.view(("type", *_OF_A_PROPERTY))
            return Plain("null" if name == "null" else "boolean")
        case "choice":
            view = node.view(("anyOf", "oneOf", *_OF_A_PROPERTY))
            if "anyOf" in view and "oneOf" in view:
                node.fail("a choice has either anyOf or oneOf")
            options = view["oneOf" if "oneOf" in view else "anyOf"].elements()
            return Choice(tuple(map(load_shape, options)), exclusive="oneOf" in view)
        case "constant":
            constant = node.view(("const", *_OF_A_PROPERTY))["const"].data
            return Constant(json.dumps(constant, separators=(",", ":"), sort_keys=True))
        case ["string", "null"]:
            node.view(("type", *_OF_A_PROPERTY))
            return Choice((Value(Constraint(expected="text")), Plain("null")))
    return load_value(value_view(node, "x-emit"))


def _integer(node: Node) -> Shape:
    if "enum" not in node:
        return load_range(node, *_OF_A_PROPERTY)
    listed = node.view(("type", "enum", *_OF_A_PROPERTY))["enum"].elements()
    return Choice(tuple(range(each.of(int), each.of(int) + 1) for each in listed))


def _array(node: Node) -> Array:
    view = node.view(("type", "items", "minItems", "maxItems", "x-ascending", *_OF_A_PROPERTY))
    return Array(
        load_shape(view["items"]),
        view.get("minItems", 0),
        view.number("maxItems"),
        view.get("x-ascending", False),
    )


def _object(node: Node) -> Map | Payload:
    if "additionalProperties" in node and node["additionalProperties"].data is not False:
        view = node.view(("type", "additionalProperties", *_OF_A_PROPERTY))
        return Map(load_shape(view["additionalProperties"]))
    return load_payload(node)


def load_payload(node: Node) -> Payload:
    view = node.view((*_OF_AN_OBJECT, *_OF_A_PROPERTY))
    view.expect("type", "object")
    view.expect("additionalProperties", False)
    required = view["required"].strings() if "required" in view else ()
    members = view["properties"].members() if "properties" in view else {}
    if "x-order" in view:
        if not set(order := view["x-order"].strings()) <= set(members):
            view["x-order"].fail("a key has no schema")
        members = {key: members[key] for key in (*order, *members)}
    name = class_name(view)
    properties = [_property(key, each, key in required, name) for key, each in members.items()]
    for key in required:
        if key not in members and (name or "additionalProperties" in view):
            view["required"].fail("a required key has no schema")
        if key not in members:
            properties.append(Property(key, None, Plain("any"), required=True))
    return Payload(
        name,
        tuple(properties),
        tuple(map(_case, view["allOf"].elements())) if "allOf" in view else (),
        view.number("x-max-bytes"),
        closed="additionalProperties" in view,
        path=view.end.path,
        description=view.end.data.get("description", ""),
    )


def _case(node: Node) -> Case:
    view = node.view(("if", "then", "else"))
    then, otherwise = (load_payload(view[key]) if key in view else None for key in ("then", "else"))
    return Case(load_payload(view["if"]), then, otherwise, description=view.get("description", ""))


def _property(key: str, node: Node, required: bool, owner: str | None) -> Property:
    own = node.data if isinstance(node.data, dict) else {}
    field = None
    if owner and "const" not in own:
        field = own.get("x-field", key)
        check_field(node, field, taken=frozenset())
    prose = (link["description"].of(str) for link in node.chain() if "description" in link)
    return Property(
        key,
        field,
        load_shape(node),
        required,
        always=own.get("x-emit") == "always",
        default=json.dumps(own["default"]) if "default" in own else None,
        description=next(prose, ""),
    )
