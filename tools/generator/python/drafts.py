"""`_drafts.py`: a twin of each class that is not frozen, which a decoder fills field by field."""

from ..model import (
    Class,
    ClassType,
    Field,
    IntegerType,
    ListType,
    MapType,
    Model,
    PlainType,
    TextType,
    Type,
    UnionType,
)
from .text import indent, literal, module, strings

_IMPORTS = """\
from __future__ import annotations
from collections.abc import Mapping
from typing import Any, Literal
from . import _messages as messages
from ._runtime import Message"""
_PLAIN = {"boolean": "bool", "number": "float", "null": "None", "any": "Any"}


def render_drafts(model: Model) -> str:
    filled = {layout.class_name for layout in model.layouts.values()}
    filled |= {group.class_name for group in model.groups.values() if group.class_name}
    blocks = [_draft(name, cls) for name, cls in model.classes.items() if name in filled]
    return module("Twins of the frozen classes, which `freeze` turns into them.", _IMPORTS, blocks)


def _draft(name: str, cls: Class) -> str:
    head = f"class {name}(Message):" if cls.is_message else f"class {name}:"
    body = [f"__slots__ = {strings(sorted(cls.fields))}"]
    for field_name, field in cls.fields.items():
        or_none = " | None" if field.nullable else ""
        body.append(f"{field_name}: {_annotation(field.type)}{or_none}")
    return "\n".join([head, *indent(body)])


def _annotation(kind: Type) -> str:
    match kind:
        case TextType():
            return f"Literal[{', '.join(map(literal, kind.choices))}]" if kind.choices else "str"
        case IntegerType():
            return "int"
        case PlainType():
            return _PLAIN[kind.name]
        case ClassType():
            return f"messages.{kind.name}"
        case ListType():
            return f"tuple[{_annotation(kind.items)}, ...]"
        case MapType():
            return f"Mapping[str, {_annotation(kind.values)}]"
        case UnionType():
            return " | ".join(map(_annotation, kind.options))


def default_of(field: Field) -> str:
    """The source of the value that a field has where no tag fills it."""
    if field.nullable:
        return "None"
    return "()" if field.default is None else repr(field.default)
