"""`_objects.py`: the shape of each JSON object, as a table that `_json.py` reads and writes by."""

from .. import model
from ..names import upper
from .text import call, literal, module, optional, optional_tuple, tuple_of

_IMPORTS = (
    "from . import _json as shapes",
    "from . import _messages as messages",
    "from . import _values as values",
)


def render_objects(resolved: model.Model) -> str:
    blocks = [f"{upper(name)} = {_object(shape)}" for name, shape in resolved.objects.items()]
    return module("The JSON objects that travel inside events.", _IMPORTS, blocks)


def _object(shape: model.ObjectShape) -> str:
    return call(
        "shapes.Object",
        cls=optional("messages.{}".format, shape.class_name),
        closed=shape.closed or None,
        max_bytes=shape.max_bytes,
        properties=tuple_of(map(_property, shape.properties)),
        cases=optional_tuple(map(_case, shape.cases)),
    )


def _property(member: model.Property) -> str:
    return call(
        "shapes.Property",
        literal(member.key),
        _shape(member.shape),
        field=optional(literal, member.field),
        required=member.required or None,
        always=member.always or None,
    )


def _case(case: model.ObjectCase) -> str:
    return call(
        "shapes.ObjectCase",
        literal(case.description),
        when=_object(case.when),
        then=optional(_object, case.then),
        otherwise=optional(_object, case.otherwise),
    )


def _shape(shape: model.Shape) -> str:
    match shape:
        case model.TextShape():
            return f"shapes.String(values.{upper(shape.value)})"
        case model.IntegerShape():
            return f"shapes.Integer({shape.minimum}, {shape.maximum})"
        case model.NumberShape():
            return call("shapes.Number", minimum=shape.minimum, maximum=shape.maximum)
        case model.ConstantShape():
            return f"shapes.Constant({literal(shape.json)})"
        case model.PlainShape():
            return f"shapes.Plain({literal(shape.name)})"
        case model.ArrayShape():
            return call(
                "shapes.Array",
                _shape(shape.items),
                min_items=shape.min_items or None,
                max_items=shape.max_items,
                ascending=shape.ascending or None,
            )
        case model.MapShape():
            return f"shapes.Map({_shape(shape.values)})"
        case model.ChoiceShape():
            options = tuple_of(map(_shape, shape.options))
            return call("shapes.Choice", options, exclusive=shape.exclusive or None)
        case model.NamedShape():
            return upper(shape.name)
        case model.ObjectShape():
            return _object(shape)
