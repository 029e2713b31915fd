"""One set of classes for all profiles: which fields each has, and of what type."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from mobee_proto._schema.model import Element, Group, Message, Payload, Slot, Value, Wire
from mobee_proto._schema.sharing import readings
from mobee_proto._schema.source import SchemaError

from .text import camel


@dataclass(frozen=True)
class Field:
    name: str
    type: str  # "string", "integer", "boolean" or a class name
    description: str
    required: bool
    many: bool = False
    choices: tuple[str, ...] | None = None
    default: str | bool | None = None

    @property
    def nullable(self) -> bool:
        return not (self.required or self.many) and self.default is None


@dataclass(frozen=True)
class Class:
    name: str
    description: str
    fields: dict[str, Field]
    is_message: bool = False


def derive_classes(wire: Wire) -> dict[str, Class]:
    """A field is required only if every profile requires it."""
    classes: dict[str, Class] = {}
    for profile in wire.profiles.values():
        found = [cls for message, _ in readings(profile) for cls in _message_classes(message)]
        found += [cls for payload in profile.payloads.values() for cls in _payload_classes(payload)]
        for cls in found:
            classes[cls.name] = _merge(classes[cls.name], cls) if cls.name in classes else cls
    return classes


def _merge(first: Class, second: Class) -> Class:
    fields = {}
    for name in first.fields | second.fields:
        a, b = first.fields.get(name), second.fields.get(name)
        fields[name] = (
            _union(first.name, a, b)
            if a and b
            else replace(a or second.fields[name], required=False)
        )
    return replace(first, fields=fields)


def _union(owner: str, a: Field, b: Field) -> Field:
    if (a.type, a.many) != (b.type, b.many):
        raise SchemaError(f"{owner}.{a.name} has two types: give one of them another x-field")
    choices = tuple(dict.fromkeys(a.choices + b.choices)) if a.choices and b.choices else None
    default = a.default if a.default == b.default else None
    return replace(a, required=a.required and b.required, choices=choices, default=default)


def _class(name: str, description: str, fields: list[Field], is_message: bool = False) -> Class:
    merged: dict[str, Field] = {}
    for field in fields:
        if field.name in merged and (field.required or merged[field.name].required):
            raise SchemaError(f"{name}.{field.name} is filled by two tags: both must be optional")
        merged[field.name] = _union(name, merged.get(field.name, field), field)
    return Class(name, description, merged, is_message)


def _value_field(name: str, value: Value, description: str, required: bool) -> Field:
    textual = value.type == "string"
    default = value.default if required and textual else None
    choices = value.reader.choices if textual else None
    return Field(
        name, value.type, description, required and default is None, False, choices, default
    )


def _element_fields(slot: Slot, required: bool) -> list[Field]:
    tag = slot.tag

    def field(element: Element) -> Field:
        prose = (len(tag.bound) > 1 and element.value.description) or tag.description
        plain = _value_field(str(element.field), element.value, prose, required)
        return replace(plain, many=True, default=None) if element is tag.tail else plain

    return [field(element) for element in tag.bound]


def _slot_fields(slot: Slot, required: bool) -> list[Field]:
    tag = slot.tag
    if tag.parties:
        return [Field(role, "string", prose, True) for role, prose in tag.parties]
    if tag.field and tag.class_name:
        return [Field(tag.field, tag.class_name, tag.description, required, many=True)]
    if tag.field:
        return [Field(tag.field, "boolean", tag.description, False, default=False)]
    return _element_fields(slot, required)


def _message_classes(message: Message) -> Iterator[Class]:
    for slot, _ in message.slots():
        if slot.tag.class_name:
            yield _class(slot.tag.class_name, slot.tag.description, _element_fields(slot, True))
    fields: list[Field] = []
    for part in message.parts:
        if not isinstance(part, Group):
            fields += _slot_fields(part, part.least > 0)
        elif part.field and part.class_name:
            members = [field for s in part.slots for field in _slot_fields(s, s.least > 0)]
            yield _class(part.class_name, part.description, members)
            fields.append(Field(part.field, part.class_name, part.description, False))
        else:
            fields += [field for slot in part.slots for field in _slot_fields(slot, False)]
    if (content := message.content) and content.field:
        value = content.value
        fields.append(_value_field(content.field, value, value.description, not content.template))
    yield _class(camel(message.name), message.description, fields, is_message=True)


def _payload_classes(payload: Payload) -> Iterator[Class]:
    fields = []
    for each in payload.properties:
        if isinstance(each.shape, Payload):
            yield from _payload_classes(each.shape)
            kind = each.shape.class_name
        else:
            kind = "integer" if isinstance(each.shape, range) else "string"
        if each.field:
            required = each.required and not each.nullable
            many = each.min_items is not None
            fields.append(Field(each.field, kind, each.description, required, many))
    yield _class(payload.class_name, payload.description, fields)
