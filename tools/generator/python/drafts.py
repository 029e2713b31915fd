"""`_drafts.py`: a twin of each class that is not frozen, which a decoder fills field by field."""

from ..model import (
    Class,
    ClassType,
    IntegerType,
    ListType,
    MapType,
    Model,
    PlainType,
    TextType,
    Type,
    UnionType,
)
from .text import block, literal_type, module, strings


def render_drafts(model: Model) -> str:
    decoded = {layout.class_name for layout in model.layouts.values()}
    decoded |= {group.class_name for group in model.groups.values() if group.class_name}
    imports = {"from ._runtime import Message"}
    blocks = [_draft(name, cls, imports) for name, cls in model.classes.items() if name in decoded]
    about = "Twins of the frozen classes, which `freeze` turns into them."
    return module(about, ["from __future__ import annotations", *sorted(imports)], blocks)


def _draft(name: str, cls: Class, imports: set[str]) -> str:
    body = [f"__slots__ = {strings(sorted(cls.fields))}"]
    for field_name, field in cls.fields.items():
        annotation = _annotation(field.type, imports)
        if field.nullable:
            annotation += " | None"
        body.append(f"{field_name}: {annotation}")
    bases = "(Message)" if cls.is_message else ""
    return "\n".join(block(f"class {name}{bases}", body))


def _annotation(field_type: Type, imports: set[str]) -> str:
    """The source of a type. The import statements that it needs are added to `imports`."""
    match field_type:
        case TextType():
            if not field_type.choices:
                return "str"
            imports.add("from typing import Literal")
            return literal_type(field_type.choices)
        case IntegerType():
            return "int"
        case PlainType("boolean"):
            return "bool"
        case PlainType("number"):
            return "float"
        case PlainType():
            imports.add("from typing import Any")
            return "Any"
        case ClassType():
            imports.add("from . import _messages as messages")
            return f"messages.{field_type.name}"
        case ListType():
            return f"tuple[{_annotation(field_type.items, imports)}, ...]"
        case MapType():
            imports.add("from collections.abc import Mapping")
            return f"Mapping[str, {_annotation(field_type.values, imports)}]"
        case UnionType():
            return " | ".join(_annotation(option, imports) for option in field_type.options)
