"""Small pieces of Python source."""

import json
import textwrap
from collections.abc import Iterable

from ..names import NOTICE

_PIECE = 72


def literal(text: str | None) -> str:
    """A Python literal, in adjacent pieces if it is too long for a line."""
    if text is None or len(ascii(text)) <= _PIECE:
        return _string(text)
    pieces = [""]
    for word in textwrap.wrap(
        text, 12, drop_whitespace=False, replace_whitespace=False, expand_tabs=False
    ):
        if len(ascii(pieces[-1] + word)) > _PIECE:
            pieces.append("")
        pieces[-1] += word
    return " ".join(map(_string, pieces))


def _string(text: str | None) -> str:
    return repr(text) if text is None or text.replace("…", "").isascii() else ascii(text)


def tuple_of(items: Iterable[str]) -> str:
    listed = list(items)
    return f"({listed[0]},)" if len(listed) == 1 else f"({', '.join(listed)})"


def strings(texts: Iterable[str]) -> str:
    return tuple_of(map(literal, texts))


def mapping(items: Iterable[tuple[str, str]]) -> str:
    return "{" + ", ".join(f"{json.dumps(key)}: {value}" for key, value in items) + "}"


def call(name: str, /, *positional: str, **arguments: object) -> str:
    """A call that leaves out the arguments that are None."""
    given = (f"{key}={value}" for key, value in arguments.items() if value is not None)
    return f"{name}({', '.join([*positional, *given])})"


def docstring(text: str) -> str:
    safe = text.replace("\\", "\\\\").replace('"""', "'''")
    lines = textwrap.wrap(safe + " " * safe.endswith('"'), 88, drop_whitespace=False) or [""]
    lines[:-1] = [line.strip() for line in lines[:-1]]
    lines[-1] = lines[-1].lstrip()
    return '"""' + "\n".join(lines) + ("\n" if len(lines) > 1 else "") + '"""'


def indent(lines: Iterable[str]) -> list[str]:
    return [textwrap.indent(line, "    ") for line in lines]


def function(signature: str, body: Iterable[str]) -> str:
    return "\n".join([f"def {signature}:", *indent(body)])


def module(doc: str, imports: str, blocks: Iterable[str]) -> str:
    """Imports may be too many: the formatter drops the unused ones."""
    return "\n\n".join([f"# {NOTICE}\n{docstring(doc)}", imports, *blocks]) + "\n"
