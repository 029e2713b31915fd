"""Schemas of single values: strings, integer ranges and JSON payloads."""

import json
import keyword
import re

from .model import Constraint, Element, Payload, Property, Value
from .source import Node, View

_LIMITS = ("const", "enum", "pattern", "not", "minLength", "maxLength")
_ANNOTATIONS = ("x-expected", "x-type", "x-writer", "x-classes", "x-field", "default")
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
    listed = " or ".join(map(json.dumps, choices)) if choices else "text"
    return Constraint(
        choices,
        tuple(_pattern(node) for node in view.every("pattern")),
        tuple(_pattern(node.view(["pattern"])["pattern"]) for node in view.every("not")),
        max((node.of(int) for node in view.every("minLength")), default=0),
        min((node.of(int) for node in view.every("maxLength")), default=None),
        expected=view.get("x-expected", listed),
    )


def field_name(view: View, fallback: str | None = None) -> str | None:
    name = view.text("x-field") or fallback
    if name is not None:
        check_field(view.start, name)
    return name


def check_field(node: Node, name: str) -> None:
    if not re.fullmatch("[a-z][a-z0-9_]*", name) or keyword.iskeyword(name) or name in _TAKEN:
        node.fail(f"{name!r} cannot name a field: give x-field a free snake_case name")


def class_name(view: View) -> str | None:
    name = view.text("x-class")
    if name is not None and not re.fullmatch("[A-Z][A-Za-z0-9]*", name):
        view["x-class"].fail(f"{name!r} cannot name a class")
    return name


def value_view(node: Node, *more: str) -> View:
    return node.view(("type", *_LIMITS, *_ANNOTATIONS, *more), conjoined=_LIMITS)


def load_value(view: View) -> Value:
    reader = _constraint(view)
    kind = view.get("x-type", "string")
    if kind not in ("string", "integer", "boolean"):
        view["x-type"].fail(f"the type {kind!r} is not understood")
    if kind == "boolean" and len(reader.choices or ()) != 2:
        view["x-type"].fail("a boolean needs an enum of two: true, then false")
    if kind == "integer" and not (reader.patterns or reader.choices):
        view["x-type"].fail("an integer needs a pattern that lets only digits through")
    classes = view["x-classes"].members() if "x-classes" in view else {}
    named = [n for n in view.start.chain() if n.path.startswith("values/") and not n.pointer]
    return Value(
        reader,
        _constraint(value_view(view["x-writer"])) if "x-writer" in view else None,
        kind,
        view.text("default"),
        tuple((name, members.strings()) for name, members in classes.items()),
        view["examples"].strings() if "examples" in view else (),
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


def load_payload(node: Node) -> Payload:
    view = node.view(("type", "required", "properties", "x-class", "x-field", "x-emit", "x-order"))
    view.expect("type", "object")
    required = view["required"].strings() if "required" in view else ()
    members = view["properties"].members()
    if not set(required) <= set(members):
        view["required"].fail("a required key has no schema")
    if "x-order" in view:
        if not set(order := view["x-order"].strings()) <= set(members):
            view["x-order"].fail("a key has no schema")
        members = {key: members[key] for key in (*order, *members)}
    return Payload(
        class_name(view) or view.end.fail("an object needs x-class"),
        tuple(_property(key, member, key in required) for key, member in members.items()),
        path=view.end.path,
        description=view.end.data.get("description", ""),
    )


def _property(key: str, node: Node, required: bool) -> Property:
    own = node.of(dict)
    item, min_items = node, None
    if own.get("type") == "array":
        array = node.view(("type", "items", "minItems", "x-field"))
        item, min_items = array["items"], array.get("minItems", 0)
    kind = next((link["type"].data for link in item.chain() if "type" in link), None)
    nullable = kind == ["string", "null"] and item is node
    shape: Value | range | Payload
    if kind == "object":
        shape = load_payload(item)
    elif kind == "integer":
        shape = load_range(item, "x-field", "x-emit")
    elif nullable:
        item.view(("type", "x-field", "x-emit"))
        shape = Value(Constraint(expected="text or null"))
    else:
        shape = load_value(value_view(item, "x-emit"))
    name = None if "const" in own else own.get("x-field", key)
    if name is not None:
        check_field(node, name)
    always = own.get("x-emit") == "always"
    prose = next(
        (link["description"].of(str) for link in node.chain() if "description" in link), ""
    )
    return Property(key, name, shape, required, nullable, always, min_items, description=prose)
