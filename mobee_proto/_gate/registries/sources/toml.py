"""TOML: keys, tables, and arrays of tables."""

from collections import Counter

from tree_sitter import Node

from .syntax import (
    Entry,
    Expr,
    Name,
    Reader,
    Record,
    line,
    number,
    parts,
    sequence,
    string,
    text,
    unknown,
)


def _key(node: Node) -> Name:
    if node.type == "dotted_key":
        return tuple(part for each in parts(node) for part in _key(each))
    return (text(node).strip("\"'"),)


def _table(pairs: list[Node]) -> Record:
    entries = []
    for pair in pairs:
        if pair.type == "pair":
            key, *rest = _key(parts(pair)[0])
            value = _value(parts(pair)[-1])
            for inner in reversed(rest):
                value = Record((Entry(inner, value, line(pair)),))
            entries.append(Entry(key, value, line(pair)))
    return Record(tuple(entries))


def _value(node: Node) -> Expr:
    match node.type:
        case "integer":
            return number(node)
        case "string":
            return string(node)
        case "boolean":
            return None
        case "array":
            return sequence((_value(each), line(each)) for each in parts(node))
        case "inline_table":
            return _table(parts(node))
    return unknown(node)


class Toml(Reader):
    def read(self, root: Node) -> None:
        self.module.bind((), _table(parts(root)), 1, ())
        rows: Counter[Name] = Counter()
        for table in parts(root):
            if table.type.startswith("table"):
                name, value = _key(parts(table)[0]), _table(parts(table))
                if table.type == "table_array_element":
                    rows[name] += 1
                    named = sequence([(value, line(table))])
                    numbered = Record((Entry(str(rows[name]), value, line(table)),))
                    value = named if isinstance(named, Record) else numbered
                self.module.bind(name, value, line(table), ())
