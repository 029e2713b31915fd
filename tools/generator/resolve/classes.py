"""Derives one set of classes for all profiles: which fields each has, and of what type.

Classes come from four places: a message, a group with `x-class`, a repeated tag with `x-class`, and
a JSON object with `x-class`. First each form of each message of each profile gives the classes that
it would need alone. Then the classes of one name are merged:

- The merged class has the fields of all of them, in the order in which they were first met.
- A field is required only if it is required in all of them.
- A field's type takes every value that any of them takes. Types that do not agree are an error.

So a user's code has one `Result`, whichever profile an event is of. A form that would make a
required field optional for everyone gets a class of its own instead, through `x-class`.

A field that is not required has a value for when it is absent: its default, or else the empty list
if it is a list, or else null.
"""

from collections.abc import Iterator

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

# Both have names, and a name may come more than once.
_Fields = list[tuple[str, Field]]
_Classes = Iterator[tuple[str, Class]]

_BOOLEAN = PlainType("boolean")
_NULL = schema.Plain("null")


def class_of(message: schema.Message) -> str:
    """The name of a message's class."""
    return message.class_name or camel(message.meaning)


def flag_of(message: schema.Message) -> str | None:
    """The field that marks a form, if no tag fills it."""
    if message.form is None:
        return None
    if any(message.form.field in slot.tag.fields for slot, _ in message.slots()):
        return None
    return message.form.field


def derive_classes(wire: schema.Wire) -> dict[str, Class]:
    classes: dict[str, Class] = {}
    for profile in wire.profiles.values():
        for name, cls in _profile_classes(profile):
            if name in classes:
                cls = _merge_classes(name, classes[name], cls)
            classes[name] = cls
    return classes


def _profile_classes(profile: schema.Profile) -> _Classes:
    for message, _ in readings(profile):
        yield from _message_classes(message)
    for payload in profile.payloads.values():
        yield from _json_classes(payload)


def _field(
    field_type: Type, description: str, *, required: bool, default: str | int | None = None
) -> Field:
    if default is not None:
        return Field(field_type, description, default=default)
    if required:
        return Field(field_type, description, required=True)
    return Field(field_type, description, nullable=not isinstance(field_type, ListType))


def _flag(description: str) -> Field:
    return Field(_BOOLEAN, description, default=False)


def _class(name: str, description: str, fields: _Fields) -> Class:
    """A class with these fields. Two optional tags may fill one field."""
    merged: dict[str, Field] = {}
    for key, field in fields:
        if key in merged and (field.required or merged[key].required):
            raise SchemaError(f"{name}.{key} is filled by two tags: both must be optional")
        merged[key] = _merge_fields(f"{name}.{key}", merged.get(key, field), field)
    return Class(description, merged)


# Merging


def _merge_classes(class_name: str, first: Class, second: Class) -> Class:
    fields = {}
    for name, field in (first.fields | second.fields).items():
        if name in first.fields and name in second.fields:
            path = f"{class_name}.{name}"
            fields[name] = _merge_fields(path, first.fields[name], second.fields[name])
        else:
            fields[name] = _field(
                field.type, field.description, required=False, default=field.default
            )
    return replace(first, fields=fields)


def _merge_fields(path: str, first: Field, second: Field) -> Field:
    # A default stays if all that may leave the field out agree on it. The others never use it.
    defaults = {field.default for field in (first, second) if not field.required}
    default = defaults.pop() if len(defaults) == 1 else None
    field_type = _merge_types(path, first.type, second.type)
    required = first.required and second.required
    return _field(field_type, first.description, required=required, default=default)


def _merge_types(path: str, first: Type, second: Type) -> Type:
    match first, second:
        case TextType(), TextType():
            if first.choices is None or second.choices is None:
                return TextType()
            return TextType(tuple(dict.fromkeys(first.choices + second.choices)))
        case IntegerType(), IntegerType() if first.signed == second.signed:
            return IntegerType(max(first.bits, second.bits), first.signed)
        case ListType(), ListType():
            return ListType(_merge_types(path, first.items, second.items))
    if first != second:
        raise SchemaError(f"{path} has two types: give one of them another x-field")
    return first


# The classes of messages, groups and tags


def _message_classes(message: schema.Message) -> _Classes:
    """The classes that a message needs, each before the class that holds it."""
    for slot, _ in message.slots():
        tag = slot.tag
        if tag.class_name:
            fields = _element_fields(tag, required=True)
            yield tag.class_name, _class(tag.class_name, tag.description, fields)
        for element in tag.bound:
            yield from _json_classes(element.value.json)
    for part in message.parts:
        if isinstance(part, schema.Group) and part.class_name:
            fields = [field for slot in part.slots for field in _slot_fields(slot)]
            yield part.class_name, _class(part.class_name, part.description, fields)
    if message.content and message.content.field:
        yield from _json_classes(message.content.value.json)
    name = class_of(message)
    cls = _class(name, message.description, _message_fields(message))
    yield name, replace(cls, is_message=True)


def _message_fields(message: schema.Message) -> _Fields:
    fields: _Fields = []
    for part in message.parts:
        if isinstance(part, schema.Slot):
            fields += _slot_fields(part)
        elif part.field and part.class_name:
            field = _field(ClassType(part.class_name), part.description, required=False)
            fields.append((part.field, field))
        else:
            # The whole group may be absent, whatever it requires of its own tags.
            for slot in part.slots:
                fields += _tag_fields(slot.tag, required=False)
    if message.content and message.content.field:
        fields.append((message.content.field, _content_field(message.content)))
    flag = flag_of(message)
    if flag:
        fields.append((flag, _flag(f"Whether the message is in its {flag} form.")))
    return fields


def _content_field(content: schema.Content) -> Field:
    value = content.value
    description = value.json.description if value.json else value.description
    return _value_field(value, description, required=not content.template)


def _slot_fields(slot: schema.Slot) -> _Fields:
    return _tag_fields(slot.tag, required=slot.min_count > 0)


def _tag_fields(tag: schema.Tag, required: bool) -> _Fields:
    if tag.parties:
        return [
            (role, _field(TextType(), description, required=True))
            for role, description in tag.parties
        ]
    if tag.field and tag.class_name:
        items = ListType(ClassType(tag.class_name))
        return [(tag.field, _field(items, tag.description, required=required))]
    if tag.field:
        return [(tag.field, _flag(tag.description))]
    return _element_fields(tag, required)


def _element_fields(tag: schema.Tag, required: bool) -> _Fields:
    fields = []
    for element in tag.bound:
        description = tag.description
        if len(tag.bound) > 1 and element.value.description:
            description = element.value.description
        if element is tag.tail:
            field = _field(ListType(_value_type(element.value)), description, required=required)
        else:
            field = _value_field(element.value, description, required)
        fields.append((str(element.field), field))
    return fields


def _value_field(value: schema.Value, description: str, required: bool) -> Field:
    # A default spares writers from naming a required value. An optional one is just left out.
    default = None
    if required and value.type == "string":
        default = value.default
    return _field(_value_type(value), description, required=required, default=default)


def _value_type(value: schema.Value) -> Type:
    if value.json:
        return _json_type(value.json)
    if value.type == "integer":
        if value.bits is None:
            raise SchemaError("an integer needs x-bits", f"values/{value.name}.json")
        return IntegerType(value.bits)
    if value.type == "boolean":
        return _BOOLEAN
    return TextType(value.reader.choices)


# The classes of JSON objects


def _json_classes(shape: schema.Shape | None) -> _Classes:
    """The classes of the objects in a shape, the innermost first."""
    match shape:
        case schema.Array(items=inner) | schema.Map(values=inner):
            yield from _json_classes(inner)
        case schema.Choice():
            for option in shape.options:
                yield from _json_classes(option)
        case schema.Payload(class_name=str(name)):
            fields = []
            for member in shape.properties:
                yield from _json_classes(member.shape)
                if member.field:
                    fields.append((member.field, _json_field(member)))
            yield name, _class(name, shape.description, fields)


def _json_field(member: schema.Property) -> Field:
    field_type = _json_type(member.shape)
    if isinstance(member.shape, schema.Choice) and _NULL in member.shape.options:
        return Field(field_type, member.description, nullable=True)
    if member.default is None:
        return _field(field_type, member.description, required=member.required)
    default = member.default_value
    if default == []:
        default = None  # The model leaves it unsaid that an absent list is empty.
    return _field(field_type, member.description, required=False, default=default)


def _json_type(shape: schema.Shape) -> Type:
    match shape:
        case schema.Value():
            return TextType(shape.reader.choices)
        case range():
            return _integer_type(shape)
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
            return _choice_type(shape)
    return PlainType("any")


def _integer_type(bounds: range) -> IntegerType:
    """The narrower of 32 and 64 bits that holds a range. It is signed only if it must be."""
    if bounds.start < 0:
        fits = bounds.start >= -(2**31) and bounds.stop <= 2**31
        return IntegerType(32 if fits else 64, signed=True)
    return IntegerType(32 if bounds.stop <= 2**32 else 64)


def _choice_type(choice: schema.Choice) -> Type:
    """The union of a choice's distinct types. Null is left to the field."""
    types = [_json_type(option) for option in choice.options if option != _NULL]
    distinct = tuple(dict.fromkeys(types))
    if len(distinct) == 1:
        return distinct[0]
    return UnionType(distinct)
