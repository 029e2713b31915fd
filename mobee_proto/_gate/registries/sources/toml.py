"""Reads TOML: keys, tables, and arrays of tables."""

from collections import Counter

from tree_sitter import Node

from .declarations import Expr, KeyValue, KeyValues, Name
from .syntax import LanguageReader, line, named_row, number, parts, sequence, string, text, unknown


class TomlReader(LanguageReader):
    def read(self, root: Node) -> None:
        self.module.bind((), _table(root), 1, ())
        row_counts: Counter[Name] = Counter()
        for table in parts(root):
            if not table.type.startswith("table"):
                continue
            name = _key(parts(table)[0])
            value = _table(table)
            if table.type == "table_array_element":
                # A row goes under its own name, or else under its number.
                row_counts[name] += 1
                numbered = KeyValue(str(row_counts[name]), value, line(table))
                value = KeyValues((named_row(value, line(table)) or numbered,))
            self.module.bind(name, value, line(table), ())


def _key(node: Node) -> Name:
    if node.type == "dotted_key":
        return tuple(key for part in parts(node) for key in _key(part))
    return (text(node).strip("\"'"),)


def _table(node: Node) -> KeyValues:
    entries = []
    for pair in parts(node):
        if pair.type != "pair":
            continue
        key, *inner_keys = _key(parts(pair)[0])
        value = _value(parts(pair)[-1])
        for inner_key in reversed(inner_keys):
            value = KeyValues((KeyValue(inner_key, value, line(pair)),))
        entries.append(KeyValue(key, value, line(pair)))
    return KeyValues(tuple(entries))


def _value(node: Node) -> Expr:
    match node.type:
        case "integer":
            return number(node)
        case "string":
            return string(node)
        case "boolean":
            return None
        case "array":
            return sequence((_value(item), line(item)) for item in parts(node))
        case "inline_table":
            return _table(node)
    return unknown(node)
