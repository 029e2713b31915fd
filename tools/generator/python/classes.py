"""The message classes: a flat schema of their fields, run through datamodel-code-generator."""

import ast
import json
import tempfile
from pathlib import Path
from typing import Any

from datamodel_code_generator import DataModelType, InputFileType, LiteralType, generate
from datamodel_code_generator.format import Formatter, PythonVersion

from ..model import (
    Class,
    ClassType,
    Field,
    IntegerType,
    ListType,
    MapType,
    PlainType,
    TextType,
    Type,
    UnionType,
)
from .text import docstring, module

_IMPORTS = """\
from __future__ import annotations
from dataclasses import dataclass
from collections.abc import Mapping
from typing import Any, Literal
from ._runtime import Message"""


def _type_schema(kind: Type) -> dict[str, Any]:
    match kind:
        case TextType():
            return {"type": "string"} | ({"enum": list(kind.choices)} if kind.choices else {})
        case IntegerType():
            return {"type": "integer"}
        case PlainType():
            return {} if kind.name == "any" else {"type": kind.name}
        case ClassType():
            return {"$ref": f"#/$defs/{kind.name}"}
        case ListType():
            return {"type": "array", "items": _type_schema(kind.items)}
        case MapType():
            return {"type": "object", "additionalProperties": _type_schema(kind.values)}
        case UnionType():
            return {"anyOf": [_type_schema(option) for option in kind.options]}


def _field_schema(field: Field) -> dict[str, Any]:
    schema = _type_schema(field.type)
    if field.nullable:
        schema = {"anyOf": [schema, {"type": "null"}]}
    elif not field.required:
        schema["default"] = [] if field.default is None else field.default
    return schema | ({"description": field.description} if field.description else {})


def _class_schema(cls: Class) -> dict[str, Any]:
    return {
        "type": "object",
        "description": cls.description,
        "properties": {name: _field_schema(field) for name, field in cls.fields.items()},
        "required": [name for name, field in cls.fields.items() if field.required],
    } | ({"customBasePath": "mobee_wire._runtime.Message"} if cls.is_message else {})


def render_classes(classes: dict[str, Class]) -> str:
    schema = {"$defs": {name: _class_schema(cls) for name, cls in classes.items()}}
    with tempfile.TemporaryDirectory() as folder:
        output = Path(folder, "messages.py")
        generate(
            json.dumps(schema),
            input_file_type=InputFileType.JsonSchema,
            output=output,
            output_model_type=DataModelType.DataclassesDataclass,
            dataclass_arguments={"frozen": True, "slots": True, "kw_only": True},
            target_python_version=PythonVersion.PY_311,
            enum_field_as_literal=LiteralType.All,
            use_schema_description=True,
            use_field_description=True,
            skip_root_model=True,
            strict_nullable=True,
            disable_timestamp=True,
            formatters=[Formatter.RUFF_FORMAT],
        )
        source = output.read_text(encoding="utf-8")
    blocks = [_finish(node) for node in ast.parse(source).body if isinstance(node, ast.ClassDef)]
    return module("The messages of all profiles, and their parts.", _IMPORTS, blocks)


class _Immutable(ast.NodeTransformer):
    """Turns lists into tuples and dicts into mappings, which a frozen message can hold."""

    def visit_Subscript(self, node: ast.Subscript) -> ast.AST:
        self.generic_visit(node)
        if ast.unparse(node.value) == "list":
            return ast.Subscript(ast.Name("tuple"), ast.Tuple([node.slice, ast.Constant(...)]))
        if ast.unparse(node.value) == "dict":
            return ast.Subscript(ast.Name("Mapping"), node.slice)
        return node

    def visit_Call(self, node: ast.Call) -> ast.AST:
        """The only call in a field is the factory of an empty list."""
        return ast.Tuple([])


def _finish(cls: ast.ClassDef) -> str:
    """The class with wrapped docstrings and immutable types."""
    bases = f"({ast.unparse(cls.bases[0])})" if cls.bases else ""
    lines = [f"@{ast.unparse(cls.decorator_list[0])}", f"class {cls.name}{bases}:"]
    for node in cls.body:
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            text = docstring(" ".join(str(node.value.value).split()))
        else:
            text = ast.unparse(_Immutable().visit(node))
        lines += ["    " + line for line in text.splitlines()]
    return "\n".join(lines)
