"""`_profiles/<name>.py`: a straight-line decoder and encoder for each message."""

import re
from string import Formatter

from mobee_proto._schema.model import Element, Group, Message, Profile, Rule, Selector, Slot
from mobee_proto._schema.sharing import readings
from mobee_proto._schema.source import SchemaError

from .fields import Class
from .readers import IMPORTS, Readers, assignment, present, selector_source
from .text import (
    builder_name,
    call,
    camel,
    function,
    imported,
    indent,
    literal,
    module,
    snake,
    tuple_of,
)
from .values import Values

# Names that the emitted functions use themselves.
_LOCALS = frozenset({"event", "named", "faults", "own", "tag", "tags", "at", "values", "message"})
_LOCALS |= {"all", "any", "cast", "int", "len", "tuple"}
# A part of a message, and the variables that it fills.
Part = tuple[Slot | Group, tuple[str, ...]]


class Codecs:
    def __init__(self, classes: dict[str, Class], readers: Readers, values: Values) -> None:
        self._classes, self._readers, self._values = classes, readers, values
        for cls in classes.values():
            if clash := _LOCALS.intersection(cls.fields):
                raise SchemaError(f"{cls.name}.{min(clash)}: give x-field another name")

    def render(self, profile: Profile) -> str:
        blocks, codecs = [], []
        for message, marker in readings(profile):
            blocks += [self._decoder(message), self._encoder(message)]
            codecs.append(self._codec(profile, message, marker))
        imports = IMPORTS.format(dots="..", classes=imported(self._classes))
        return module(
            f"The codecs of {profile.name}. {profile.description}",
            f"from .. import _tags\nfrom .._skims import {snake(profile.name)} as skims\n{imports}",
            [*blocks, f"CODECS = {tuple_of(codecs)}"],
        )

    def _codec(self, profile: Profile, message: Message, marker: Selector | None) -> str:
        def rules(slots: list[Slot]) -> str:
            return tuple_of(f"_tags.{self._readers.name(slot).upper()}" for slot in slots)

        always = [
            slot
            for slot, group in message.slots()
            if slot.emit == "always" or (group and group.emit == "always" and slot.least)
        ]
        content = self._values.rule(message.content.value) if message.content else "ANY"
        return call(
            "Codec",
            name=literal(message.name),
            profile=literal(profile.name),
            kind=message.kind,
            author=literal(message.author),
            cls=camel(message.name),
            decode=f"decode_{snake(message.name)}",
            skim=f"skims.skim_{snake(message.name)}",
            encode=f"encode_{snake(message.name)}",
            layout=rules([slot for slot, _ in message.slots()]),
            always=rules(always) if always else None,
            content=None if content == "ANY" else content,
            marker=selector_source(marker) if marker else None,
            shared_with=literal(message.shared_with) if message.shared_with else None,
        )

    def _decoder(self, message: Message) -> str:
        body, parts = [], variables(message)
        for part, names in parts:
            author = ", event.pubkey" * (isinstance(part, Slot) and bool(part.tag.parties))
            read = f"_tags.read_{self._readers.name(part)}(named, faults{author})"
            body.append(assignment(names, read))
        for rule in message.rules:
            body += _rule(rule)
        signature = f"decode_{snake(message.name)}(event: Event, named: Named, faults: Faults)"
        return function(
            f"{signature} -> {camel(message.name)}",
            [*body, f"return {construction(message, parts)}"],
        )

    def _encoder(self, message: Message) -> str:
        cls = self._classes[camel(message.name)]
        lines = [line for part in message.parts for line in self._write(part, cls, "message")]
        always = []
        while lines and (plain := re.fullmatch(r"tags\.append\((.*)\)", lines[0], re.DOTALL)):
            always.append(plain[1])
            del lines[0]
        body = [f"tags = [{', '.join(always)}]" if always else "tags: list[Tag] = []", *lines]
        signature = f"encode_{snake(message.name)}(message: {cls.name}) -> tuple[list[Tag], str]"
        return function(signature, [*body, *_write_content(message, cls)])

    def _write(self, part: Slot | Group, cls: Class, owner: str) -> list[str]:
        if part.emit == "never":
            return []
        if isinstance(part, Group):
            if not (part.field and part.class_name):
                return [line for slot in part.slots for line in self._write(slot, cls, owner)]
            inner, path = self._classes[part.class_name], f"{owner}.{part.field}"
            lines = [line for slot in part.slots for line in self._write(slot, inner, path)]
            return [f"if {path} is not None:", *indent(lines)]
        tag = part.tag
        if tag.parties:
            key = [Element(tag.elements[1].value, role) for role in tag.fields]
            return [_append([tag.elements[0], e, *tag.elements[2:]], None, owner) for e in key]
        if tag.class_name:
            line = _append(list(tag.elements), tag.tail, "item")
            return [f"for item in {owner}.{tag.field}:", *indent([line])]
        line = _append(list(tag.elements), tag.tail, owner)
        guards = [f"{owner}.{name} is not None" for name in tag.fields if cls.fields[name].nullable]
        if tag.field or (tag.tail and not part.least and not guards):
            guards = [f"{owner}.{tag.fields[-1]}"]
        elif not tag.fields and not part.least and part.emit != "always":
            return []
        return [f"if {' and '.join(guards)}:", *indent([line])] if guards else [line]


def _fields(message: Message, part: Slot | Group) -> tuple[str, ...]:
    if isinstance(part, Group):
        return (part.field,) if part.field else tuple(f for s in part.slots for f in s.tag.fields)
    if part.tag.parties:
        return (message.author, *(role for role in part.tag.fields if role != message.author))
    return part.tag.fields


def variables(message: Message) -> list[Part]:
    """A variable is named after its field, unless an earlier part fills that field too."""
    parts: list[Part] = []
    for part in message.parts:
        taken = {name for _, names in parts for name in names}
        names = (f"{n}_{len(parts)}" if n in taken else n for n in _fields(message, part))
        parts.append((part, tuple(names)))
    return parts


def construction(message: Message, parts: list[Part]) -> str:
    """An expression that makes the message from its variables."""
    fields: dict[str, str] = {}
    for part, names in parts:
        for name, variable in zip(_fields(message, part), names, strict=True):
            # Where an older tag fills the same field, the first in emitted order wins.
            fields[name] = f"{fields[name]} or {variable}" if name in fields else name
    if (content := message.content) and content.field:
        terms = " or ".join(f"{term} is None" for term in _terms(message, set(fields)))
        fields[content.field] = f"event.content if {terms} else None" if terms else "event.content"
    return call(builder_name(camel(message.name)), **fields)


def _rule(rule: Rule) -> list[str]:
    lines = []
    for applies, demands in ((True, rule.then), (False, rule.otherwise)):
        for demand in demands:
            when = "not " * (not applies) + present(rule.when)
            broken = "not " * demand.present + present(demand.selector)
            fault = f"{literal(rule.description)}, {selector_source(demand.selector)}"
            lines.append(f"if {when} and {broken}:")
            cause = f"wanted={demand.present}, when={selector_source(rule.when)}"
            lines.append(f"    faults.append(RuleFault({fault}, {cause}))")
    return lines


def _append(elements: list[Element], tail: Element | None, owner: str) -> str:
    items = []
    for element in elements:
        value, choices = f"{owner}.{element.field}", element.value.reader.choices
        if not element.field:
            items.append(literal(element.filler))
        elif element.value.type == "boolean" and choices:
            items.append(f"{literal(choices[0])} if {value} else {literal(choices[1])}")
        else:
            items.append(f"str({value})" if element.value.type == "integer" else value)
    items += [f"*{owner}.{tail.field}"] if tail else []
    return f"tags.append([{', '.join(items)}])"


def _terms(message: Message, fields: set[str]) -> list[str]:
    template = message.content.template if message.content else None
    terms = [term for _, term, _, _ in Formatter().parse(template or "") if term is not None]
    if unknown := set(terms) - fields:
        raise SchemaError(f"{message.path}: x-template names {min(unknown)!r}, which is no field")
    return terms


def _write_content(message: Message, cls: Class) -> list[str]:
    content, fallback = message.content, '""'
    if content and content.field:
        fallback = f"message.{content.field}" + ' or ""' * cls.fields[content.field].nullable
    if not content or content.template is None:
        return [f"return tags, {fallback}"]
    terms = _terms(message, set(cls.fields))
    text = "f" * bool(terms) + repr(re.sub(r"\{(\w+)\}", r"{message.\1}", content.template))
    guards = [f"message.{term} is not None" for term in terms if cls.fields[term].nullable]
    if not guards:
        return [f"return tags, {text}"]
    return [f"if {' and '.join(guards)}:", f"    return tags, {text}", f"return tags, {fallback}"]
