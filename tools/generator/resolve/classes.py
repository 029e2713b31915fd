"""One set of classes for all profiles: which fields each has, and of what type."""

import json
from collections.abc import Iterable, Iterator

from msgspec.structs import replace

from mobee_proto._schema import model as schema
from mobee_proto._schema.sharing import readings
from mobee_proto._schema.source import SchemaError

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
from ..names import camel

_Fields = list[tuple[str, Field]]
_Classes = Iterator[tuple[str, Class]]
_BOOLEAN = PlainType("boolean")


def class_of(message: schema.Message) -> str:
    return message.class_name or camel(message.meaning)


def flag_of(message: schema.Message) -> str | None:
    """The field that marks a form, if no tag fills it."""
    if message.form is None:
        return None
    filled = {field for slot, _ in message.slots() for field in slot.tag.fields}
    return None if message.form.field in filled else message.form.field


def derive_classes(wire: schema.Wire) -> dict[str, Class]:
    """A field is required only if every profile requires it."""
    classes: dict[str, Class] = {}
    for profile in wire.profiles.values():
        found = [entry for message, _ in readings(profile) for entry in _message_classes(message)]
        found += [entry for each in profile.payloads.values() for entry in _json_classes(each)]
        for name, cls in found:
            classes[name] = _merge(name, classes[name], cls) if name in classes else cls
    return classes


def _field(kind: Type, description: str, required: bool, default: str | int | None = None) -> Field:
    required = required and default is None
    nullable = not required and default is None and not isinstance(kind, ListType)
    return Field(kind, description, required, nullable, default)


def _merge(owner: str, first: Class, second: Class) -> Class:
    fields = {}
    for name in first.fields | second.fields:
        if name in first.fields and name in second.fields:
            fields[name] = _union(f"{owner}.{name}", first.fields[name], second.fields[name])
        else:
            only = first.fields.get(name) or second.fields[name]
            fields[name] = _field(only.type, only.description, False, only.default)
    return replace(first, fields=fields)


def _union(name: str, first: Field, second: Field) -> Field:
    # A default only spares writers from naming a value, so a form that has none does not mind it.
    defaults = {field.default for field in (first, second) if not field.required}
    default = defaults.pop() if len(defaults) == 1 else None
    kind = _common_type(name, first.type, second.type)
    return _field(kind, first.description, first.required and second.required, default)


def _common_type(name: str, first: Type, second: Type) -> Type:
    match first, second:
        case TextType(choices=tuple(ours)), TextType(choices=tuple(theirs)):
            return TextType(tuple(dict.fromkeys(ours + theirs)))
        case TextType(), TextType():
            return TextType()
        case IntegerType(), IntegerType() if first.signed == second.signed:
            return IntegerType(max(first.bits, second.bits), first.signed)
        case ListType(), ListType():
            return ListType(_common_type(name, first.items, second.items))
    if first != second:
        raise SchemaError(f"{name} has two types: give one of them another x-field")
    return first


def _class(name: str, description: str, fields: _Fields) -> Class:
    merged: dict[str, Field] = {}
    for key, field in fields:
        if key in merged and (field.required or merged[key].required):
            raise SchemaError(f"{name}.{key} is filled by two tags: both must be optional")
        merged[key] = _union(f"{name}.{key}", merged.get(key, field), field)
    return Class(description, merged)


def _value_type(value: schema.Value) -> Type:
    if value.json:
        return _json_type(value.json)
    if value.type == "integer":
        if value.bits is None:
            raise SchemaError(f"values/{value.name}.json: an integer needs x-bits")
        return IntegerType(value.bits)
    return _BOOLEAN if value.type == "boolean" else TextType(value.reader.choices)


def _value_field(value: schema.Value, description: str, required: bool) -> Field:
    default = value.default if required and value.type == "string" else None
    return _field(_value_type(value), description, required, default)


def _element_fields(tag: schema.Tag, required: bool) -> _Fields:
    fields = []
    for element in tag.bound:
        prose = tag.description
        if len(tag.bound) > 1 and element.value.description:
            prose = element.value.description
        if element is tag.tail:
            field = _field(ListType(_value_type(element.value)), prose, required)
        else:
            field = _value_field(element.value, prose, required)
        fields.append((str(element.field), field))
    return fields


def _tag_fields(tag: schema.Tag, required: bool) -> _Fields:
    if tag.parties:
        return [(role, _field(TextType(), prose, True)) for role, prose in tag.parties]
    if tag.field and tag.class_name:
        return [(tag.field, _field(ListType(ClassType(tag.class_name)), tag.description, required))]
    if tag.field:
        return [(tag.field, _field(_BOOLEAN, tag.description, False, default=False))]
    return _element_fields(tag, required)


def _slot_fields(slots: Iterable[schema.Slot], may_require: bool) -> _Fields:
    return [
        entry
        for slot in slots
        for entry in _tag_fields(slot.tag, may_require and slot.min_count > 0)
    ]


def _message_classes(message: schema.Message) -> _Classes:
    for slot, _ in message.slots():
        if name := slot.tag.class_name:
            yield name, _class(name, slot.tag.description, _element_fields(slot.tag, True))
        for element in slot.tag.bound:
            yield from _json_classes(element.value.json)
    fields: _Fields = []
    for part in message.parts:
        if isinstance(part, schema.Slot):
            fields += _slot_fields([part], may_require=True)
        elif part.field and part.class_name:
            members = _slot_fields(part.slots, may_require=True)
            yield part.class_name, _class(part.class_name, part.description, members)
            fields.append((part.field, _field(ClassType(part.class_name), part.description, False)))
        else:
            fields += _slot_fields(part.slots, may_require=False)
    if (content := message.content) and content.field:
        value = content.value
        yield from _json_classes(value.json)
        prose = value.json.description if value.json else value.description
        fields.append((content.field, _value_field(value, prose, not content.template)))
    if flag := flag_of(message):
        prose = f"Whether the message is in its {flag} form."
        fields.append((flag, _field(_BOOLEAN, prose, False, default=False)))
    name = class_of(message)
    yield name, replace(_class(name, message.description, fields), is_message=True)


def _json_type(shape: schema.Shape) -> Type:
    match shape:
        case schema.Value():
            return TextType(shape.reader.choices)
        case range():
            signed = shape.start < 0
            widest = max(-shape.start - 1, shape.stop - 1).bit_length()
            return IntegerType(32 if widest < 32 or (widest == 32 and not signed) else 64, signed)
        case schema.Number():
            return PlainType("number")
        case schema.Plain("boolean"):
            return _BOOLEAN
        case schema.Array():
            return ListType(_json_type(shape.items))
        case schema.Map():
            return MapType(_json_type(shape.values))
        case schema.Payload(class_name=str(name)):
            return ClassType(name)
        case schema.Choice():
            kinds = [_json_type(each) for each in shape.options if each != schema.Plain("null")]
            options = tuple(dict.fromkeys(kinds))
            return options[0] if len(options) == 1 else UnionType(options)
    return PlainType("any")


def _json_classes(shape: schema.Shape | None) -> _Classes:
    """The classes of the objects in a shape, the innermost first."""
    match shape:
        case schema.Array(items=inner) | schema.Map(values=inner):
            yield from _json_classes(inner)
        case schema.Choice():
            for option in shape.options:
                yield from _json_classes(option)
        case schema.Payload(class_name=str(name)):
            for member in shape.properties:
                yield from _json_classes(member.shape)
            fields = [(each.field, _json_field(each)) for each in shape.properties if each.field]
            yield name, _class(name, shape.description, fields)


def _json_field(member: schema.Property) -> Field:
    kind = _json_type(member.shape)
    shape = member.shape
    if isinstance(shape, schema.Choice) and schema.Plain("null") in shape.options:
        return Field(kind, member.description, nullable=True)
    if member.default is None:
        return _field(kind, member.description, member.required)
    default = json.loads(member.default)
    return _field(kind, member.description, False, None if default == [] else default)
