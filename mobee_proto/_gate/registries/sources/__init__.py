"""Reads constants out of source files, with tree-sitter. Nothing is ever run.

Each language's reader turns a syntax tree into the same few expressions, those of
`declarations.py`. What it cannot express becomes `Unknown`. `evaluate.py` then works out values
without regard to the language.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path
from typing import NamedTuple

from tree_sitter import Node

from ...files import read_text
from .budget import Budget
from .declarations import Module
from .go import GoReader
from .grammars import Grammar, parse
from .python import PythonReader
from .rust import RustReader
from .script import JsonReader, ScriptReader
from .syntax import LanguageReader
from .toml import TomlReader


class SourceLanguage(NamedTuple):
    grammar: Grammar
    reader: type[LanguageReader]


LANGUAGES = {
    ".rs": SourceLanguage("rust", RustReader),
    **dict.fromkeys((".js", ".mjs", ".cjs", ".jsx"), SourceLanguage("javascript", ScriptReader)),
    **dict.fromkeys((".ts", ".mts", ".cts"), SourceLanguage("typescript", ScriptReader)),
    ".tsx": SourceLanguage("tsx", ScriptReader),
    ".go": SourceLanguage("go", GoReader),
    **dict.fromkeys((".py", ".pyi"), SourceLanguage("python", PythonReader)),
    **dict.fromkeys((".json", ".jsonc"), SourceLanguage("javascript", JsonReader)),
    ".toml": SourceLanguage("toml", TomlReader),
}


@dataclass(frozen=True)
class SourceFile:
    """A parsed file, with the reader for its language."""

    path: Path
    reader: type[LanguageReader]
    root: Node

    @classmethod
    def read(cls, path: Path) -> "SourceFile":
        return cls.of(path, read_text(path))

    @classmethod
    def of(cls, path: Path, text: str) -> "SourceFile":
        grammar, reader = LANGUAGES[path.suffix.lower()]
        text = f"({text.rstrip()}\n)" if reader is JsonReader else f"{text}\n"
        return cls(path, reader, parse(grammar, text))

    def declarations(self, budget: Budget) -> Module:
        budget.allow_for(self.root.end_byte)
        reader = self.reader(self.path, budget)
        reader.read(self.root)
        return reader.module

    def syntax_errors(self) -> Iterator[tuple[Node, Node]]:
        """Each top-level statement that did not parse, with the first place that is wrong."""
        statements = [self.root] if self.root.is_error else self.root.children
        for statement in statements:
            node = statement
            while inner := next((child for child in node.children if child.has_error), None):
                node = inner
            # A node with an error and no such child lacks only a separator that is optional.
            if node.is_error or node.is_missing:
                yield statement, node
