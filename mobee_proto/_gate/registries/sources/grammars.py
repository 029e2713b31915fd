"""tree-sitter's grammars, each loaded when a file first needs it."""

from functools import cache
from importlib import import_module
from typing import Literal

from tree_sitter import Language, Node, Parser

Grammar = Literal["rust", "javascript", "typescript", "tsx", "go", "python", "toml"]


@cache
def _parser(grammar: Grammar) -> Parser:
    if grammar == "typescript":
        language = import_module("tree_sitter_typescript").language_typescript()
    elif grammar == "tsx":
        language = import_module("tree_sitter_typescript").language_tsx()
    else:
        language = import_module(f"tree_sitter_{grammar}").language()
    return Parser(Language(language))


def parse(grammar: Grammar, source: str) -> Node:
    return _parser(grammar).parse(source.encode()).root_node
