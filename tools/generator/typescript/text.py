"""Small pieces of TypeScript source."""

import json
import re
import textwrap
from collections.abc import Iterable, Mapping

from ..names import NOTICE

_WIDTH = 100
_INDENT = "  "
_SLASH = re.compile(r"\\.|\[(?:\\.|[^]])*]|/")


class Code(str):
    """Source that stands as it is, where a plain string would be quoted."""


def field_name(name: str) -> str:
    """A field's name, or its dotted path, in camel case."""
    return re.sub(r"[_-](.)", lambda match: match[1].upper(), name)


def message_type(class_name: str) -> str:
    """The value of `type` in the messages of a class, such as "private-offer"."""
    return re.sub(r"(?<=.)([A-Z])", r"-\1", class_name).lower()


def quoted(text: str) -> str:
    """A string literal in ASCII, except for the ellipsis that the forms of tags have."""
    literal = json.dumps(text).replace("\\u2026", "…")
    if '"' in text and "'" not in text:
        return "'" + literal[1:-1].replace('\\"', '"') + "'"
    return literal


def regex(pattern: str) -> Code:
    """A regular expression literal that reads code points, as JSON Schema's patterns do."""
    # A slash needs no escape in a class, so classes and escapes are passed over whole.
    source = _SLASH.sub(lambda match: r"\/" if match[0] == "/" else match[0], pattern)
    return Code("/" + re.sub("[^ -~]", lambda match: f"\\u{{{ord(match[0]):x}}}", source) + "/u")


def union(options: Iterable[str]) -> str:
    return " | ".join(dict.fromkeys(options))


def alias(name: str, about: str, options: Iterable[str]) -> str:
    """The declaration of a union type."""
    lines = [f"{_INDENT}| {option}" for option in dict.fromkeys(options)]
    return "\n".join([*comment(about), f"export type {name} =", *lines]) + ";"


def comment(prose: str, indent: str = "") -> list[str]:
    """The lines of a doc comment."""
    lines = textwrap.wrap(prose.replace("*/", "*\\/"), _WIDTH - len(indent) - len("/**  */"))
    if len(lines) <= 1:
        return [f"{indent}/** {line} */" for line in lines]
    return [f"{indent}/**", *(f"{indent} * {line}" for line in lines), f"{indent} */"]


def expression(value: object, indent: str = "", taken: int = 0) -> str:
    """The source of a value, on one line if that fits after `taken` columns.

    A mapping is an object without its members that are None, and a list or a tuple is an array.
    """
    if isinstance(value, Code):
        return value
    if isinstance(value, str):
        return quoted(value)
    if isinstance(value, Mapping):
        members = [(f"{_key(key)}: ", item) for key, item in value.items() if item is not None]
        opening, closing, space = "{", "}", " "
    elif isinstance(value, list | tuple):
        members = [("", item) for item in value]
        opening, closing, space = "[", "]", ""
    else:
        return json.dumps(value)
    if not members:
        return opening + closing
    inner = indent + _INDENT
    items = [label + expression(item, inner, len(inner + label)) for label, item in members]
    line = opening + space + ", ".join(items) + space + closing
    if "\n" not in line and taken + len(line) < _WIDTH:
        return line
    return "\n".join([opening, *(f"{inner}{item}," for item in items), indent + closing])


def _key(key: str) -> str:
    return key if key.isidentifier() else quoted(key)


def constant(declaration: str, value: object) -> str:
    """A statement that gives a declaration, such as `const a: T`, its value."""
    start = f"{declaration} = "
    return f"{start}{expression(value, taken=len(start))};"


def module(blocks: Iterable[str]) -> str:
    return "\n\n".join([f"// {NOTICE}", *blocks]) + "\n"
