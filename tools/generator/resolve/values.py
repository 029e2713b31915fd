"""Resolves the values of strings, and the shapes of JSON.

A value is the grammar of one string on the wire. Each distinct one stands once in the table of
values, and an emitter writes one test for it. Its patterns are as the schemas have them: they are
searched for, and their `$` means the very end of the string. An integer's pattern keeps it within
its `bits`, so a reader that has tested the string can parse it without overflow.

A shape says what a JSON value must be. An object with a file of its own stands in the table of
objects, after the objects that it holds, and any other is written out where it is used. The strings
in a shape are values again.
"""

import json
import re
from pathlib import PurePosixPath

from mobee_proto._schema import model as schema
from mobee_proto._schema.source import SchemaError
from mobee_proto._schema.values import python_pattern

from .. import model
from ..names import kebab
from .table import NameTable

_TYPES: dict[schema.ValueType, model.ValueType] = {
    "string": "text",
    "integer": "integer",
    "boolean": "boolean",
}
_ANY_TEXT = model.Value(model.Constraint(expected="text"))


class ValueResolver:
    """The tables of values and of objects. Each `add` method returns its entry's name."""

    def __init__(self) -> None:
        self.values: NameTable[model.Value] = NameTable()
        self.objects: NameTable[model.ObjectShape] = NameTable()

    def add_value(self, value: schema.Value, field: str | None) -> str:
        """Add a value. One with no file of its own is named after the first field that has it."""
        _check_width(value)
        resolved = model.Value(
            reader=_constraint(value.reader),
            writer=_constraint(value.writer) if value.writer else None,
            type=_TYPES[value.type],
            bits=value.bits,
            json=self.add_object(value.json) if value.json else None,
            classes=dict(value.classes),
        )
        if resolved == _ANY_TEXT:
            return self.values.add(resolved, "any-text")
        after_field = kebab(field or "value")
        return self.values.add(resolved, value.name or after_field, after_field)

    def add_object(self, payload: schema.Payload) -> str:
        """Add an object, which is named after its file."""
        return self.objects.add(self._object(payload), PurePosixPath(payload.path).stem)

    def _object(self, payload: schema.Payload) -> model.ObjectShape:
        return model.ObjectShape(
            properties=tuple(map(self._property, payload.properties)),
            class_name=payload.class_name,
            closed=payload.closed,
            cases=tuple(map(self._case, payload.cases)),
            max_bytes=payload.max_bytes,
        )

    def _property(self, member: schema.Property) -> model.Property:
        shape = self._shape(member.shape, member.key)
        return model.Property(member.key, shape, member.field, member.required, member.always)

    def _case(self, case: schema.ObjectCase) -> model.ObjectCase:
        return model.ObjectCase(
            description=case.description,
            when=self._object(case.when),
            then=self._object(case.then) if case.then else None,
            otherwise=self._object(case.otherwise) if case.otherwise else None,
        )

    def _shape(self, shape: schema.Shape, key: str) -> model.Shape:
        """A shape that stands under this key, after which its nameless values are named."""
        match shape:
            case schema.Value(reader=schema.Constraint(choices=[only])):
                return model.ConstantShape(json.dumps(only))
            case schema.Value():
                return model.TextShape(self.add_value(shape, key.lower()))
            case range():
                return integer_shape(shape)
            case schema.Number():
                return model.NumberShape(shape.minimum, shape.maximum)
            case schema.Constant():
                return model.ConstantShape(shape.text)
            case schema.Plain():
                return model.PlainShape(shape.type)
            case schema.Array():
                items = self._shape(shape.items, key)
                return model.ArrayShape(items, shape.min_items, shape.max_items, shape.ascending)
            case schema.Map():
                return model.MapShape(self._shape(shape.values, key))
            case schema.Choice():
                options = tuple(self._shape(option, key) for option in shape.options)
                return model.ChoiceShape(options, shape.exclusive)
            case schema.Payload():
                if shape.description:  # Only an object with a file of its own has one.
                    return model.NamedShape(self.add_object(shape))
                return self._object(shape)


def integer_shape(bounds: range) -> model.IntegerShape:
    return model.IntegerShape(str(bounds.start), str(bounds.stop - 1))


def _constraint(constraint: schema.Constraint) -> model.Constraint:
    return model.Constraint(
        expected=constraint.expected,
        choices=constraint.choices,
        patterns=constraint.patterns,
        forbidden=constraint.forbidden,
        min_length=constraint.min_length,
        max_length=constraint.max_length,
        max_bytes=constraint.max_bytes,
        format=constraint.format,
    )


def _check_width(value: schema.Value) -> None:
    """Stop if an integer's patterns take 2^bits, which overflows in every language but Python."""
    if not value.bits or value.reader.choices:
        return
    too_large = str(2**value.bits)
    if all(re.search(python_pattern(pattern), too_large) for pattern in value.reader.patterns):
        raise SchemaError(f"{too_large} fits it, but not its x-bits", f"values/{value.name}.json")
