"""Small pieces of Rust source, and literals that are laid out as rustfmt would."""

import re
import textwrap
from collections.abc import Iterable
from dataclasses import dataclass

from ..names import NOTICE

_WIDTH = 100
INDENT = "    "
# Those of Rust's keywords that could name a field.
_KEYWORDS = re.compile(
    "abstract|as|async|await|become|box|break|const|continue|do|dyn|else|enum|extern|false|final|fn"
    "|for|gen|if|impl|in|let|loop|macro|match|mod|move|mut|override|priv|pub|ref|return|static"
    "|struct|trait|true|try|type|typeof|unsafe|unsized|use|virtual|where|while|yield"
)
_ESCAPES = {"\\": "\\\\", '"': '\\"', "\n": "\\n", "\t": "\\t", "\0": "\\0"}


class Name(str):
    """A path, or any other source that is not to be quoted."""


@dataclass(frozen=True)
class Nested:
    """Items between brackets. Each has a label, which may be empty."""

    opening: str
    items: list[tuple[str, object]]
    closing: str


def struct(name: str, /, **fields: object) -> Nested:
    return Nested(f"{name} {{ ", [(f"{key}: ", value) for key, value in fields.items()], " }")


def call(name: str, *arguments: object) -> Nested:
    """A call, a variant with values or, with no name, a tuple."""
    return Nested(f"{name}(", [("", argument) for argument in arguments], ")")


def option(value: object) -> Nested | Name:
    return Name("None") if value is None else call("Some", value)


def variant(text: str) -> str:
    """The variant for a name or a choice, such as `EventTooLarge` for "event.too-large"."""
    name = "".join(word.capitalize() for word in re.split("[^A-Za-z0-9]", text))
    return name if name[:1].isalpha() else f"Value{name}"


def member(enum: str, text: str) -> Name:
    return Name(f"{enum}::{variant(text)}")


def identifier(field: str) -> str:
    return f"r#{field}" if _KEYWORDS.fullmatch(field) else field


def string(text: str) -> str:
    """A string literal. It is a raw one where that spares escapes."""
    if re.search(r'["\\]', text) and text.isprintable() and '"#' not in text:
        return f'r#"{text}"#' if '"' in text else f'r"{text}"'
    return '"' + "".join(map(_character, text)) + '"'


def _character(character: str) -> str:
    if character in _ESCAPES:
        return _ESCAPES[character]
    return character if character.isprintable() else f"\\u{{{ord(character):x}}}"


def literal(value: object, indent: str = "", column: int = 0) -> str:
    """The source of a value that starts at `column`. A list or a tuple is a slice."""
    match value:
        case Name():
            return value
        case str():
            return string(value)
        case bool() | int() | float():
            return str(value).lower()
        case list() | tuple():
            return literal(Nested("&[", [("", item) for item in value], "]"), indent, column)
        case Nested():
            return _nested(value, indent, column)
    raise TypeError(f"{value!r} has no literal in Rust")


def _nested(value: Nested, indent: str, column: int) -> str:
    if value.closing == ")" and len(value.items) == 1:
        [(_, argument)] = value.items
        return f"{value.opening}{literal(argument, indent, column + len(value.opening))})"
    deeper = indent + INDENT
    items = [label + literal(item, deeper, len(deeper + label)) for label, item in value.items]
    flat = value.opening + ", ".join(items) + value.closing
    if column + len(flat) < _WIDTH and "\n" not in flat:
        return flat
    body = "".join(f"{deeper}{item},\n" for item in items)
    return f"{value.opening.rstrip()}\n{body}{indent}{value.closing.lstrip()}"


def static(declaration: str, value: object) -> str:
    """An item such as `static A: T`, with its value."""
    return f"{declaration} = {literal(value, column=len(declaration) + 3)};"


def doc(prose: str, depth: int = 0) -> list[str]:
    """The lines of a doc comment that will stand `depth` levels deep."""
    width = _WIDTH - len(INDENT * depth + "/// ")
    return [f"/// {line}" for line in textwrap.wrap(prose, width, break_on_hyphens=False)]


def block(head: str, lines: Iterable[str]) -> list[str]:
    return [f"{head} {{", *(INDENT + line for line in lines), "}"]


def module(items: Iterable[str]) -> str:
    return "\n\n".join([f"// {NOTICE}", *items]) + "\n"
