"""Resolves the values of strings, and the shapes of JSON."""

import json
import re
from typing import Literal

from mobee_proto._schema import model as schema
from mobee_proto._schema.source import SchemaError
from mobee_proto._schema.values import python_pattern

from .. import model
from .table import Table

_TYPES: dict[str, Literal["text", "integer", "boolean"]] = {
    "string": "text",
    "integer": "integer",
    "boolean": "boolean",
}


def integer_shape(bounds: range) -> model.IntegerShape:
    return model.IntegerShape(str(bounds.start), str(bounds.stop - 1))


def _constraint(given: schema.Constraint) -> model.Constraint:
    return model.Constraint(
        given.expected,
        given.choices,
        given.patterns,
        given.forbidden,
        given.min_length,
        given.max_length,
        given.max_bytes,
        given.format,
    )


def _check_width(value: schema.Value) -> None:
    """A pattern that lets 2^bits through would overflow in every language but Python."""
    too_large = str(1 << (value.bits or 0))
    patterns = map(python_pattern, value.reader.patterns)
    if value.bits and not value.reader.choices and all(re.search(p, too_large) for p in patterns):
        raise SchemaError(f"values/{value.name}.json: {too_large} fits it, but not its x-bits")


class Values:
    def __init__(self) -> None:
        self.values: Table[model.Value] = Table()
        self.objects: Table[model.ObjectShape] = Table()

    def value(self, value: schema.Value, field: str | None) -> str:
        """A value with no name of its own is named after the field that first has it."""
        _check_width(value)
        resolved = model.Value(
            _constraint(value.reader),
            _constraint(value.writer) if value.writer else None,
            _TYPES[value.type],
            value.bits,
            self.object(value.json) if value.json else None,
            dict(value.classes),
        )
        if resolved == model.Value(model.Constraint("text")):
            return self.values.add(resolved, "any-text")
        own = (field or "value").replace("_", "-")
        return self.values.add(resolved, value.name or own, own)

    def object(self, payload: schema.Payload) -> str:
        name = payload.path.rpartition("/")[2].removesuffix(".json")
        return self.objects.add(self._object(payload), name)

    def _object(self, payload: schema.Payload) -> model.ObjectShape:
        properties = tuple(
            model.Property(p.key, self._shape(p.shape, p.key), p.field, p.required, p.always)
            for p in payload.properties
        )
        cases = tuple(
            model.Case(
                case.description,
                self._object(case.when),
                self._object(case.then) if case.then else None,
                self._object(case.otherwise) if case.otherwise else None,
            )
            for case in payload.cases
        )
        return model.ObjectShape(
            properties, payload.class_name, payload.closed, cases, payload.max_bytes
        )

    def _shape(self, shape: schema.Shape, key: str) -> model.Shape:
        match shape:
            case schema.Value(reader=schema.Constraint(choices=[only])):
                return model.ConstantShape(json.dumps(only))
            case schema.Value():
                return model.TextShape(self.value(shape, key.lower()))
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
                    return model.NamedShape(self.object(shape))
                return self._object(shape)
