"""The message classes: a flat schema of their fields, run through datamodel-code-generator."""

import ast
import json
import re
import tempfile
from pathlib import Path
from typing import Any

from datamodel_code_generator import DataModelType, InputFileType, LiteralType, generate
from datamodel_code_generator.format import Formatter, PythonVersion

from .fields import Class, Field
from .text import builder_name, docstring, module

_IMPORTS = """\
from __future__ import annotations
from dataclasses import dataclass
from typing import Literal
from ._runtime import Message, builder"""


def _field_schema(field: Field) -> dict[str, Any]:
    schema: dict[str, Any]
    if field.type in ("string", "integer", "boolean"):
        schema = {"type": field.type} | ({"enum": list(field.choices)} if field.choices else {})
    else:
        schema = {"$ref": f"#/$defs/{field.type}"}
    if field.many:
        schema = {"type": "array", "items": schema} | ({} if field.required else {"default": []})
    elif field.nullable:
        schema = {"anyOf": [schema, {"type": "null"}]}
    elif field.default is not None:
        schema["default"] = field.default
    return schema | ({"description": field.description} if field.description else {})


def _class_schema(cls: Class) -> dict[str, Any]:
    return {
        "type": "object",
        "description": cls.description,
        "properties": {name: _field_schema(field) for name, field in cls.fields.items()},
        "required": [name for name, field in cls.fields.items() if field.required],
    } | ({"customBasePath": "mobee_wire._runtime.Message"} if cls.is_message else {})


def render_classes(classes: dict[str, Class], users: str) -> str:
    """A class gets a fast constructor if the code in `users` calls it."""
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
    built = [name for name in classes if re.search(rf"\b{builder_name(name)}\(", users)]
    blocks.append("\n".join(f"{builder_name(name)} = builder({name})" for name in built))
    return module("The messages of all profiles, and their parts.", _IMPORTS, blocks)


def _finish(cls: ast.ClassDef) -> str:
    """Wrap the docstrings, and use tuples: a list would leave a frozen message mutable."""
    bases = f"({ast.unparse(cls.bases[0])})" if cls.bases else ""
    lines = [f"@{ast.unparse(cls.decorator_list[0])}", f"class {cls.name}{bases}:"]
    for node in cls.body:
        if isinstance(node, ast.Expr) and isinstance(node.value, ast.Constant):
            text = docstring(" ".join(str(node.value.value).split()))
        else:
            text = re.sub(r": list\[(.*)\]", r": tuple[\1, ...]", ast.unparse(node))
            text = re.sub(r"= field\(default_factory=.*", "= ()", text)
        lines += ["    " + line for line in text.splitlines()]
    return "\n".join(lines)
