"""tree-sitter's grammars, each loaded when a file first needs it."""

from functools import cache
from importlib import import_module

from tree_sitter import Language, Node, Parser


@cache
def _parser(grammar: str) -> Parser:
    typed = grammar in ("typescript", "tsx")
    module = import_module(f"tree_sitter_{'typescript' if typed else grammar}")
    return Parser(Language(getattr(module, f"language_{grammar}" if typed else "language")()))


def parse(grammar: str, source: bytes) -> Node:
    return _parser(grammar).parse(source).root_node
