"""Resolves a message's tags into a layout: when each is written, and which one wins."""

from typing import Literal, cast

from mobee_proto._schema import model as schema
from mobee_proto._schema.source import SchemaError

from .. import model
from .classes import class_of, flag_of
from .table import Table
from .templates import placeholders, template
from .values import Values


def resolve_selector(given: schema.Selector) -> model.Selector:
    without = tuple(map(resolve_selector, given.without))
    return model.Selector(given.form, dict(given.constants), given.min_items, without)


def _when_written(slot: schema.Slot, cls: model.Class, in_flat_group: bool) -> model.Write:
    fields = slot.tag.fields
    if slot.emit == "never":
        return "never"
    if not fields:
        return "always" if slot.min_count or slot.emit == "always" else "never"
    if in_flat_group or not slot.min_count or any(cls.fields[name].nullable for name in fields):
        return "given"
    return "always"


def _filled_by(part: schema.Slot | schema.Group) -> list[str]:
    if isinstance(part, schema.Slot):
        return list(part.tag.fields)
    return [part.field] if part.field else [f for slot in part.slots for f in slot.tag.fields]


def _precedence(message: schema.Message) -> dict[str, tuple[int, ...]]:
    """Where a tag and its earlier name fill one field, the first in emitted order wins."""
    places: dict[str, list[int]] = {}
    for index, part in enumerate(message.parts):
        for field in _filled_by(part):
            places.setdefault(field, []).append(index)
    return {field: tuple(indices) for field, indices in places.items() if len(indices) > 1}


class Layouts:
    def __init__(self, classes: dict[str, model.Class], values: Values) -> None:
        self._classes = classes
        self._values = values
        self.tags: Table[model.Tag] = Table()
        self.groups: Table[model.Group] = Table()
        self.rules: Table[model.Rule] = Table()
        self.layouts: Table[model.Layout] = Table()

    def layout(self, profile: str, message: schema.Message) -> str:
        cls = self._classes[class_of(message)]
        resolved = model.Layout(
            class_of(message),
            message.author,
            tuple(self._part(part, cls) for part in message.parts),
            _precedence(message),
            tuple(map(self._rule, message.rules)),
            self._content(message, cls),
            message.closed,
            flag_of(message),
        )
        return self.layouts.add(resolved, message.name, f"{profile}-{message.name}")

    def identity(self, message: schema.Message) -> dict[model.Identity, model.TagPart]:
        """The tags that hold the profile's own values. A layout has only their places."""
        cls = self._classes[class_of(message)]
        return {
            cast(model.Identity, slot.tag.identifies): self._tag_part(slot, cls)
            for slot, _ in message.slots()
            if slot.tag.identifies
        }

    def _part(self, part: schema.Slot | schema.Group, cls: model.Class) -> model.Part:
        if isinstance(part, schema.Group):
            write: model.Write = "never" if part.emit == "never" else "given"
            return model.GroupPart(
                self._group(part, cls), write, part.emit == "always", part.lenient
            )
        if part.tag.identifies:
            role = cast(model.Identity, part.tag.identifies)
            return model.IdentityPart(role, _when_written(part, cls, in_flat_group=False))
        return self._tag_part(part, cls)

    def _tag_part(
        self, slot: schema.Slot, cls: model.Class, in_flat_group: bool = False
    ) -> model.TagPart:
        write = _when_written(slot, cls, in_flat_group)
        expected = slot.emit == "always"
        return model.TagPart(self._tag(slot), write, expected, slot.lenient, slot.any_place)

    def _group(self, group: schema.Group, owner: model.Class) -> str:
        cls = self._classes[group.class_name] if group.class_name else owner
        parts = tuple(self._tag_part(slot, cls, not group.class_name) for slot in group.slots)
        resolved = model.Group(
            group.description, parts, group.field, group.class_name, group.at_most
        )
        return self.groups.add(resolved, group.name)

    def _tag(self, slot: schema.Slot) -> str:
        tag = slot.tag
        resolved = model.Tag(
            tag.form,
            tag.description,
            resolve_selector(slot.selector),
            slot.min_count,
            slot.max_count,
            tag.min_items,
            tuple(map(self._element, tag.elements)),
            _fills(tag),
            tag.fields,
            self._element(tag.tail) if tag.tail else None,
            tag.max_items,
            tag.contains,
            tag.class_name,
            tag.author_optional,
        )
        folder, *rest = tag.path.split("/")
        name = f"{rest[0]}-{tag.name}" if folder == "profiles" else tag.name
        return self.tags.add(
            resolved, name, f"{'required' if slot.min_count else 'optional'}-{name}"
        )

    def _element(self, element: schema.Element) -> model.Element:
        if element.field:
            return model.Element(self._values.value(element.value, element.field), element.field)
        if element.constant is not None:
            return model.Element(filler=element.constant)
        return model.Element(self._values.value(element.value, None), filler=element.filler)

    def _rule(self, rule: schema.Rule) -> str:
        then, otherwise = (
            tuple(model.Demand(resolve_selector(each.selector), each.present) for each in demands)
            for demands in (rule.then, rule.otherwise)
        )
        resolved = model.Rule(rule.description, resolve_selector(rule.when), then, otherwise)
        return self.rules.add(resolved, rule.name)

    def _content(self, message: schema.Message, cls: model.Class) -> model.Content | None:
        content = message.content
        if content is None:
            return None
        parts = template(content.template or "")
        if unknown := set(placeholders(parts)) - set(cls.fields):
            raise SchemaError(
                f"{message.path}: x-template names {min(unknown)!r}, which is no field"
            )
        value = self._values.value(content.value, f"{content.field or 'empty'}-content")
        return model.Content(value, content.field, parts)


def _fills(tag: schema.Tag) -> Literal["elements", "flag", "list", "parties"]:
    if tag.parties:
        return "parties"
    if tag.class_name:
        return "list"
    return "flag" if tag.field else "elements"
