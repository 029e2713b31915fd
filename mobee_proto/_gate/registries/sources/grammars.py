"""tree-sitter's grammars, each loaded when a file first needs it."""

from functools import cache, lru_cache
from importlib import import_module
from typing import Literal

from tree_sitter import Language, Node, Parser, Range

Grammar = Literal["rust", "javascript", "typescript", "tsx", "go", "python", "toml"]


@cache
def _language(grammar: Grammar) -> Language:
    if grammar == "typescript":
        language = import_module("tree_sitter_typescript").language_typescript()
    elif grammar == "tsx":
        language = import_module("tree_sitter_typescript").language_tsx()
    else:
        language = import_module(f"tree_sitter_{grammar}").language()
    return Language(language)


# A gated file is read twice, as a registry and as code.
@lru_cache(maxsize=256)
def parse(grammar: Grammar, source: str, first_line: int = 1) -> Node:
    """The source's syntax tree, in which lines are counted from `first_line`."""
    data = source.encode()
    first_row = first_line - 1
    end = first_row + data.count(b"\n"), len(data.rpartition(b"\n")[2])
    whole = Range((first_row, 0), end, 0, len(data))
    return Parser(_language(grammar), included_ranges=[whole]).parse(data).root_node
