"""Small pieces of Python source. Ruff lays the source out afterwards, but never splits a string."""

import json
import textwrap
from collections.abc import Callable, Iterable
from typing import TypeVar

from ..names import NOTICE

_T = TypeVar("_T")

_LITERAL_WIDTH = 72
_WORD_WIDTH = 12
_DOCSTRING_WIDTH = 88


def literal(text: str | None) -> str:
    """A Python literal, in adjacent pieces if it is too long for a line."""
    if text is None:
        return "None"
    if len(ascii(text)) <= _LITERAL_WIDTH:
        return _quoted(text)
    # Escapes make a piece wider than its text, so each piece is measured as it grows by a word.
    words = textwrap.wrap(
        text, _WORD_WIDTH, drop_whitespace=False, replace_whitespace=False, expand_tabs=False
    )
    pieces = [""]
    for word in words:
        if len(ascii(pieces[-1] + word)) > _LITERAL_WIDTH:
            pieces.append("")
        pieces[-1] += word
    return " ".join(map(_quoted, pieces))


def _quoted(text: str) -> str:
    """A string literal in ASCII, except for the ellipsis that the forms of tags have."""
    if all(character.isascii() or character == "…" for character in text):
        return repr(text)
    return ascii(text)


def tuple_of(items: Iterable[str]) -> str:
    listed = list(items)
    if len(listed) == 1:
        return f"({listed[0]},)"
    return f"({', '.join(listed)})"


def strings(texts: Iterable[str]) -> str:
    """A tuple of string literals."""
    return tuple_of(map(literal, texts))


def literal_type(choices: Iterable[str]) -> str:
    return f"Literal[{', '.join(map(literal, choices))}]"


def mapping(items: Iterable[tuple[str, str]]) -> str:
    """A dict, from pairs of a key and the source of its value."""
    return "{" + ", ".join(f"{json.dumps(key)}: {value}" for key, value in items) + "}"


def call(name: str, /, *positional: str, **arguments: object) -> str:
    """A call that leaves out the arguments that are None."""
    given = (f"{key}={value}" for key, value in arguments.items() if value is not None)
    return f"{name}({', '.join([*positional, *given])})"


def optional(render: Callable[[_T], str], value: _T | None) -> str | None:
    """An argument for `call`: the value's source, or None if the value is None or empty."""
    return render(value) if value else None


def optional_tuple(items: Iterable[str]) -> str | None:
    """An argument for `call`: a tuple of these items, or None if there are none."""
    return optional(tuple_of, list(items))


def wrapped(prose: str) -> str:
    """Prose in lines that are short enough for a docstring."""
    return textwrap.fill(prose, _DOCSTRING_WIDTH)


def docstring(prose: str) -> str:
    escaped = prose.translate({ord("\\"): "\\\\", ord('"'): '\\"'})
    lines = textwrap.wrap(escaped, _DOCSTRING_WIDTH, break_long_words=False)
    if len(lines) == 1:
        return f'"""{lines[0]}"""'
    return '"""' + "\n".join(lines) + '\n"""'


def indent(lines: Iterable[str]) -> list[str]:
    return [textwrap.indent(line, "    ") for line in lines]


def block(header: str, body: Iterable[str]) -> list[str]:
    """The lines of a compound statement. The header is given without its colon."""
    return [f"{header}:", *indent(body)]


def assignment(targets: list[str], expression: str) -> str:
    """A statement that assigns the expression or, if there is no target, only evaluates it."""
    if not targets:
        return expression
    return f"{', '.join(targets)} = {expression}"


def function(signature: str, body: Iterable[str]) -> str:
    return "\n".join(block(f"def {signature}", body))


def from_import(source: str, names: Iterable[str | None]) -> str:
    """A statement that imports each of the names once. It is empty if there are none."""
    wanted = sorted({name for name in names if name})
    if not wanted:
        return ""
    return f"from {source} import {', '.join(wanted)}"


def header(about: str) -> str:
    """The first lines of a module."""
    return f"# {NOTICE}\n{docstring(about)}"


def module(about: str, imports: Iterable[str], blocks: Iterable[str]) -> str:
    return "\n\n".join([header(about), "\n".join(imports), *blocks]) + "\n"
