"""Reads constants out of source files, with tree-sitter."""

import codecs
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

from tree_sitter import Node

from .go import Go
from .grammars import parse
from .python import Python
from .rust import Rust
from .script import Json, Script
from .syntax import Module, Reader
from .toml import Toml

LANGUAGES: dict[str, tuple[str, type[Reader]]] = {
    ".rs": ("rust", Rust),
    **dict.fromkeys((".js", ".mjs", ".cjs", ".jsx"), ("javascript", Script)),
    **dict.fromkeys((".ts", ".mts", ".cts"), ("typescript", Script)),
    ".tsx": ("tsx", Script),
    ".go": ("go", Go),
    **dict.fromkeys((".py", ".pyi"), ("python", Python)),
    **dict.fromkeys((".json", ".jsonc"), ("javascript", Json)),
    ".toml": ("toml", Toml),
}


def read_text(path: Path) -> str:
    """Whatever an editor saved: any byte-order mark, any line ending."""
    data = path.read_bytes()
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    text = data.decode("utf-16" if wide else "utf-8-sig", errors="replace")
    return text.replace("\r\n", "\n").replace("\r", "\n")


@dataclass(frozen=True)
class SourceFile:
    path: Path
    reader: type[Reader]
    root: Node

    @classmethod
    def read(cls, path: Path) -> "SourceFile":
        grammar, reader = LANGUAGES[path.suffix.lower()]
        text = read_text(path)
        text = f"({text.rstrip()}\n)" if reader is Json else f"{text}\n"
        return cls(path, reader, parse(grammar, text.encode()))

    def declarations(self) -> Module:
        reader = self.reader(self.path)
        reader.read(self.root)
        return reader.module

    def faults(self) -> Iterator[tuple[Node, Node]]:
        """Each top-level statement that did not parse, with the first place that is wrong."""
        for statement in [self.root] if self.root.is_error else self.root.children:
            node = statement
            while inner := next((each for each in node.children if each.has_error), None):
                node = inner
            # A node with an error and no such child lacks only a separator that is optional.
            if node.is_error or node.is_missing:
                yield statement, node
