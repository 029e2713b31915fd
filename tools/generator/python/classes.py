"""`_messages.py`: a flat schema of each class's fields, run through datamodel-code-generator."""

from typing import Any

from datamodel_code_generator import DataModelType, InputFileType, LiteralType, generate
from datamodel_code_generator.format import PythonVersion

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
from .text import header, wrapped


def render_classes(classes: dict[str, Class]) -> str:
    source = generate(
        {"$defs": {name: _class_schema(cls) for name, cls in classes.items()}},
        input_file_type=InputFileType.JsonSchema,
        output_model_type=DataModelType.DataclassesDataclass,
        dataclass_arguments={"frozen": True, "slots": True, "kw_only": True},
        target_python_version=PythonVersion.PY_311,
        enum_field_as_literal=LiteralType.All,
        use_x_python_type_as_written=True,
        use_schema_description=True,
        use_field_description=True,
        use_single_line_docstring=True,
        skip_root_model=True,
        strict_nullable=True,
        custom_file_header=header("The messages of all profiles, and their parts."),
        formatters=[],
    )
    assert isinstance(source, str)
    return source


def _class_schema(cls: Class) -> dict[str, Any]:
    schema = {
        "type": "object",
        "description": wrapped(cls.description),
        "properties": {name: _field_schema(field) for name, field in cls.fields.items()},
        "required": [name for name, field in cls.fields.items() if field.required],
    }
    if cls.is_message:
        schema["customBasePath"] = "mobee_wire._runtime.Message"
    return schema


def _field_schema(field: Field) -> dict[str, Any]:
    schema = _type_schema(field.type)
    if field.nullable:
        schema = {"anyOf": [schema, {"type": "null"}]}
    elif not field.required:
        schema["default"] = () if field.default is None else field.default
    if field.description:
        schema["description"] = wrapped(field.description)
    return schema


def _type_schema(field_type: Type) -> dict[str, Any]:
    """The schema of a type. A list is a tuple and a map a `Mapping`, as the classes are frozen."""
    match field_type:
        case TextType():
            if field_type.choices:
                return {"type": "string", "enum": list(field_type.choices)}
            return {"type": "string"}
        case IntegerType():
            return {"type": "integer"}
        case PlainType():
            if field_type.name == "any":
                return {}
            return {"type": field_type.name}
        case ClassType():
            return {"$ref": f"#/$defs/{field_type.name}"}
        case ListType():
            items = _type_schema(field_type.items)
            return {"type": "array", "items": items, "x-python-type": "tuple[Any, ...]"}
        case MapType():
            values = _type_schema(field_type.values)
            return {"type": "object", "additionalProperties": values, "x-python-type": "Mapping"}
        case UnionType():
            return {"anyOf": [_type_schema(option) for option in field_type.options]}
