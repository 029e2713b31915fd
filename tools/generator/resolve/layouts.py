"""Resolves a message's tags into a layout: when each is written, and which one wins.

A layout lists a message's parts in emitted order. A part has two halves. What a tag is (its
selector, its counts and its elements) stands once in the table of tags, for every message that has
it. How one message uses the tag (`write`, `expected`, `lenient`) stands in the part. Groups and
rules have tables of their own.

When a tag is written depends on the message's class too. Classes serve all profiles, so a field may
be nullable although this profile requires its tag. Such a tag is written only if its field is
given, and it is the reader that reports it missing.

The tags that name the profile are only places in a layout (`IdentityPart`). Their constants stand
in the message, so that two profiles can share the layout.
"""

from mobee_proto._schema import model as schema
from mobee_proto._schema.source import SchemaError

from .. import model
from .classes import class_of, flag_of
from .table import NameTable
from .templates import parse_template
from .values import ValueResolver


class LayoutResolver:
    """The tables of layouts and their parts. Each `add` method returns its entry's name."""

    def __init__(self, classes: dict[str, model.Class], values: ValueResolver) -> None:
        self._classes = classes
        self._values = values
        self.tags: NameTable[model.Tag] = NameTable()
        self.groups: NameTable[model.Group] = NameTable()
        self.rules: NameTable[model.Rule] = NameTable()
        self.layouts: NameTable[model.Layout] = NameTable()

    def add_layout(self, profile: str, message: schema.Message) -> str:
        cls = self._classes[class_of(message)]
        resolved = model.Layout(
            class_name=class_of(message),
            author=message.author,
            parts=tuple(self._part(part, cls) for part in message.parts),
            precedence=_precedence(message),
            rules=tuple(map(self._add_rule, message.rules)),
            content=self._content(message, cls),
            closed=message.closed,
            flag=flag_of(message),
        )
        return self.layouts.add(resolved, message.name, f"{profile}-{message.name}")

    def identity(self, message: schema.Message) -> dict[schema.Identity, model.TagPart]:
        """The tags that hold the profile's own values. A layout has only their places."""
        cls = self._classes[class_of(message)]
        return {
            slot.tag.identifies: self._tag_part(slot, cls)
            for slot, _ in message.slots()
            if slot.tag.identifies
        }

    def _part(self, part: schema.Slot | schema.Group, cls: model.Class) -> model.Part:
        if isinstance(part, schema.Group):
            return model.GroupPart(
                name=self._add_group(part, cls),
                write="never" if part.emit == "never" else "given",
                expected=part.emit == "always",
                lenient=part.lenient,
            )
        if part.tag.identifies:
            write = _when_written(part, cls, in_classless_group=False)
            return model.IdentityPart(part.tag.identifies, write)
        return self._tag_part(part, cls)

    def _tag_part(
        self, slot: schema.Slot, cls: model.Class, in_classless_group: bool = False
    ) -> model.TagPart:
        return model.TagPart(
            name=self._add_tag(slot),
            write=_when_written(slot, cls, in_classless_group),
            expected=slot.emit == "always",
            lenient=slot.lenient,
            any_place=slot.any_place,
        )

    def _add_group(self, group: schema.Group, message_class: model.Class) -> str:
        if group.class_name:
            cls = self._classes[group.class_name]
            parts = [self._tag_part(slot, cls) for slot in group.slots]
        else:
            parts = [
                self._tag_part(slot, message_class, in_classless_group=True) for slot in group.slots
            ]
        resolved = model.Group(
            group.description, tuple(parts), group.field, group.class_name, group.at_most
        )
        return self.groups.add(resolved, group.name)

    def _add_tag(self, slot: schema.Slot) -> str:
        tag = slot.tag
        resolved = model.Tag(
            form=tag.form,
            description=tag.description,
            selector=resolve_selector(slot.selector),
            min_count=slot.min_count,
            max_count=slot.max_count,
            min_items=tag.min_items,
            elements=tuple(map(self._element, tag.elements)),
            fills=_fills(tag),
            fields=tag.fields,
            tail=self._element(tag.tail) if tag.tail else None,
            max_items=tag.max_items,
            contains=tag.contains,
            item_class=tag.class_name,
            author_optional=tag.author_optional,
        )
        name = _tag_name(tag)
        presence = "required" if slot.min_count else "optional"
        return self.tags.add(resolved, name, f"{presence}-{name}")

    def _element(self, element: schema.Element) -> model.Element:
        if element.constant is not None and not element.field:
            return model.Element(filler=element.constant)
        value = self._values.add_value(element.value, element.field)
        if element.field:
            return model.Element(value, field=element.field)
        return model.Element(value, filler=element.filler)

    def _add_rule(self, rule: schema.Rule) -> str:
        resolved = model.Rule(
            description=rule.description,
            when=resolve_selector(rule.when),
            then=tuple(map(_demand, rule.then)),
            otherwise=tuple(map(_demand, rule.otherwise)),
        )
        return self.rules.add(resolved, rule.name)

    def _content(self, message: schema.Message, cls: model.Class) -> model.Content | None:
        content = message.content
        if content is None:
            return None
        template = parse_template(content.template or "")
        unknown = set(model.placeholders(template)) - set(cls.fields)
        if unknown:
            raise SchemaError(f"x-template names {min(unknown)!r}, which is no field", message.path)
        value = self._values.add_value(content.value, f"{content.field or 'empty'}-content")
        return model.Content(value, content.field, template)


def resolve_selector(selector: schema.Selector) -> model.Selector:
    without = tuple(map(resolve_selector, selector.without))
    return model.Selector(selector.form, dict(selector.constants), selector.min_items, without)


def _demand(demand: schema.Demand) -> model.Demand:
    return model.Demand(resolve_selector(demand.selector), demand.present)


def _tag_name(tag: schema.Tag) -> str:
    """A tag's name, after that of its profile if a profile's folder defines it."""
    steps = tag.path.split("/")
    if steps[0] == "profiles":
        return f"{steps[1]}-{tag.name}"
    return tag.name


def _fills(tag: schema.Tag) -> model.Fills:
    if tag.parties:
        return "parties"
    if tag.class_name:
        return "list"
    if tag.field:
        return "flag"
    return "elements"


def _when_written(slot: schema.Slot, cls: model.Class, in_classless_group: bool) -> model.Write:
    fields = slot.tag.fields
    if slot.emit == "never":
        return "never"
    if not fields:
        # No field can ask for a tag of constants.
        if slot.min_count or slot.emit == "always":
            return "always"
        return "never"
    # A group with no class has no field of its own to say whether the group is there.
    if in_classless_group or slot.min_count == 0:
        return "given"
    if any(cls.fields[name].nullable for name in fields):
        return "given"
    return "always"


def _precedence(message: schema.Message) -> dict[str, tuple[int, ...]]:
    """The places of the parts that fill one field, such as a tag and its earlier name."""
    places: dict[str, list[int]] = {}
    for index, part in enumerate(message.parts):
        for field in _fields_of(part):
            places.setdefault(field, []).append(index)
    return {field: tuple(indices) for field, indices in places.items() if len(indices) > 1}


def _fields_of(part: schema.Slot | schema.Group) -> list[str]:
    if isinstance(part, schema.Slot):
        return list(part.tag.fields)
    if part.field:
        return [part.field]
    return [field for slot in part.slots for field in slot.tag.fields]
