"""`_objects.py`: the shape of each JSON object, as a table that `_json.py` reads and writes by."""

from .. import model
from ..names import upper
from .text import call, literal, module, tuple_of

_IMPORTS = """\
from . import _values as values
from ._json import Array, Case, Choice, Constant, Integer, Map, Number, Object, Plain, Property
from ._json import Text
from ._messages import {classes}"""


def render_objects(wire: model.Model) -> str:
    blocks = [f"{upper(name)} = {_object(shape)}" for name, shape in wire.objects.items()]
    imports = _IMPORTS.format(classes=", ".join(wire.classes))
    return module("The JSON objects that travel inside events.", imports, blocks)


def _object(shape: model.ObjectShape) -> str:
    return call(
        "Object",
        cls=shape.class_name,
        closed=shape.closed or None,
        max_bytes=shape.max_bytes,
        properties=tuple_of(map(_property, shape.properties)),
        cases=tuple_of(map(_case, shape.cases)) if shape.cases else None,
    )


def _property(member: model.Property) -> str:
    return call(
        "Property",
        literal(member.key),
        _shape(member.shape),
        field=literal(member.field) if member.field else None,
        required=member.required or None,
        always=member.always or None,
    )


def _case(case: model.Case) -> str:
    return call(
        "Case",
        literal(case.description),
        when=_object(case.when),
        then=_object(case.then) if case.then else None,
        otherwise=_object(case.otherwise) if case.otherwise else None,
    )


def _shape(shape: model.Shape) -> str:
    match shape:
        case model.TextShape():
            return f"Text(values.{upper(shape.value)})"
        case model.IntegerShape():
            return f"Integer({shape.minimum}, {shape.maximum})"
        case model.NumberShape():
            return call("Number", minimum=shape.minimum, maximum=shape.maximum)
        case model.ConstantShape():
            return f"Constant({literal(shape.json)})"
        case model.PlainShape():
            return f"Plain({literal(shape.name)})"
        case model.ArrayShape():
            return call(
                "Array",
                _shape(shape.items),
                min_items=shape.min_items or None,
                max_items=shape.max_items,
                ascending=shape.ascending or None,
            )
        case model.MapShape():
            return f"Map({_shape(shape.values)})"
        case model.ChoiceShape():
            options = tuple_of(map(_shape, shape.options))
            return call("Choice", options, exclusive=shape.exclusive or None)
        case model.NamedShape():
            return upper(shape.name)
        case model.ObjectShape():
            return _object(shape)
