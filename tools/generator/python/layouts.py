"""`_layouts.py`: a straight-line decoder and encoder for each distinct layout."""

from collections.abc import Iterator

from ..model import (
    Class,
    Element,
    GroupPart,
    IdentityPart,
    Layout,
    Literally,
    Model,
    Part,
    Placeholder,
    Tag,
    TagPart,
)
from ..names import snake, upper
from .drafts import default_of
from .readers import assignment, guarded_read
from .text import call, function, indent, literal, module, tuple_of
from .values import element_test

_IMPORTS = """\
from . import _drafts as drafts
from . import _objects as objects
from . import _tags
from . import _values as values
from ._runtime import ContentFault, Event, Faults, Layout, Named, Tag, freeze
from ._messages import {classes}"""


def render_layouts(model: Model) -> str:
    blocks = []
    for name, layout in model.layouts.items():
        blocks += [_decoder(model, name, layout), _encoder(model, name, layout)]
        blocks.append(_table(model, name, layout))
    imports = _IMPORTS.format(classes=", ".join(model.classes))
    about = "The decoder and the encoder of each layout. Profiles share the layouts that are alike."
    return module(about, imports, blocks)


def _tag_parts(model: Model, layout: Layout) -> Iterator[tuple[TagPart, bool]]:
    """Each tag of the layout, and whether writers must emit it although readers do without."""
    for part in layout.parts:
        if isinstance(part, TagPart):
            yield part, part.expected
        elif isinstance(part, GroupPart):
            for member in model.groups[part.name].parts:
                yield member, part.expected and model.tags[member.name].min_count > 0


def _table(model: Model, name: str, layout: Layout) -> str:
    def rules(parts: list[TagPart]) -> str | None:
        return tuple_of(f"_tags.{upper(part.name)}" for part in parts) if parts else None

    parts = list(_tag_parts(model, layout))
    content = layout.content
    source = call(
        "Layout",
        cls=layout.class_name,
        decode=f"decode_{snake(name)}",
        encode=f"encode_{snake(name)}",
        tags=rules([part for part, _ in parts]),
        always=rules([part for part, expected in parts if expected]),
        any_place=rules([part for part, _ in parts if part.any_place]),
        content=f"values.{upper(content.value)}" if content else None,
        content_field=literal(content.field) if content and content.field else None,
        closed=layout.closed or None,
    )
    return f"{upper(name)} = {source}"


def _decoder(model: Model, name: str, layout: Layout) -> str:
    body = [f"draft = drafts.{layout.class_name}()"]
    filled = set()
    for index, part in enumerate(layout.parts):
        if isinstance(part, IdentityPart):
            continue
        fields = _filled(model, layout, part)
        # Where two tags fill one field, each is read into a variable first.
        targets = [f"{f}_{index}" if f in layout.precedence else f"draft.{f}" for f in fields]
        body.append(assignment(targets, _read(model, part)))
        filled.update(fields)
    for field, places in layout.precedence.items():
        body.append(f"draft.{field} = " + " or ".join(f"{field}_{index}" for index in places))
    body += [f"_tags.check_{snake(rule)}(named, faults)" for rule in layout.rules]
    if layout.flag:
        body.append(f"draft.{layout.flag} = True")
        filled.add(layout.flag)
    for field, declared in model.classes[layout.class_name].fields.items():
        if field not in filled and not (layout.content and layout.content.field == field):
            body.append(f"draft.{field} = {default_of(declared)}")
    body += _read_content(model, layout)
    body.append(f"return freeze(draft, {layout.class_name})")
    parameters = "event: Event, named: Named, faults: Faults"
    return function(f"decode_{snake(name)}({parameters}) -> {layout.class_name}", body)


def _filled(model: Model, layout: Layout, part: TagPart | GroupPart) -> list[str]:
    """The fields that a part's reader returns, in the order in which it returns them."""
    if isinstance(part, GroupPart):
        group = model.groups[part.name]
        if group.field:
            return [group.field]
        return [field for member in group.parts for field in model.tags[member.name].fields]
    tag = model.tags[part.name]
    if tag.fills == "parties":
        return sorted(tag.fields, key=lambda role: role != layout.author)
    return list(tag.fields)


def _read(model: Model, part: TagPart | GroupPart) -> str:
    # A lenient part's faults go into a list that nobody reads.
    arguments = "named, []" if part.lenient else "named, faults"
    if isinstance(part, GroupPart):
        return f"_tags.read_{snake(part.name)}_group({arguments})"
    tag = model.tags[part.name]
    if tag.fills == "parties":
        arguments += ", event.pubkey"
    return f"_tags.{guarded_read(model, part.name, arguments)}"


def _read_content(model: Model, layout: Layout) -> list[str]:
    """The statements that check the content, and fill its field if it has one."""
    content = layout.content
    if content is None:
        return []
    value = model.values[content.value]
    lines = []
    if test := element_test(model, Element(content.value), "event.content"):
        lines = [
            f"if not {test}:",
            f"    faults.append(ContentFault(values.{upper(content.value)}))",
        ]
    if content.field and value.json:
        arguments = f"{literal(content.field)}, event.content, faults"
        lines.append(f"draft.{content.field} = objects.{upper(value.json)}.read_field({arguments})")
    elif content.field:
        terms = [part.name for part in content.template if isinstance(part, Placeholder)]
        untemplated = " or ".join(f"draft.{term} is None" for term in terms)
        text = f"event.content if {untemplated} else None" if terms else "event.content"
        lines.append(f"draft.{content.field} = {text}")
    return lines


def _encoder(model: Model, name: str, layout: Layout) -> str:
    cls = model.classes[layout.class_name]
    body = ["tags: list[Tag] = []"]
    for part in layout.parts:
        body += _write(model, part, cls, "message")
    parameters = f"message: {layout.class_name}, namespace: str, version: str"
    signature = f"encode_{snake(name)}({parameters}) -> tuple[list[Tag], str]"
    return function(signature, [*body, *_write_content(model, layout, cls)])


def _given(cls: Class, owner: str, fields: tuple[str, ...]) -> str:
    """An expression that is true if these fields are given."""
    nullable = [f"{owner}.{name} is not None" for name in fields if cls.fields[name].nullable]
    return " and ".join(nullable or [f"{owner}.{fields[-1]}"])


def _write(model: Model, part: Part, cls: Class, owner: str) -> list[str]:
    if part.write == "never":
        return []
    if isinstance(part, IdentityPart):
        held = "namespace" if part.of == "namespace" else "version"
        return [f"tags.append([{literal(model.identity_tags[part.of])}, {held}])"]
    if isinstance(part, GroupPart):
        group = model.groups[part.name]
        if not (group.field and group.class_name):
            return [line for member in group.parts for line in _write(model, member, cls, owner)]
        inner, path = model.classes[group.class_name], f"{owner}.{group.field}"
        lines = [line for member in group.parts for line in _write(model, member, inner, path)]
        return [f"if {path} is not None:", *indent(lines)]
    tag = model.tags[part.name]
    if tag.fills == "parties":
        return _write_parties(model, tag, owner)
    if tag.fills == "list":
        return [f"for item in {owner}.{tag.fields[0]}:", *indent([_append(model, tag, "item")])]
    if part.write == "always":
        return [_append(model, tag, owner)]
    return [f"if {_given(cls, owner, tag.fields)}:", *indent([_append(model, tag, owner)])]


def _write_parties(model: Model, tag: Tag, owner: str) -> list[str]:
    lines = [_append(model, tag, owner, party=role) for role in tag.fields]
    if tag.min_count == 1 and len(lines) == 2:
        differ = " != ".join(f"{owner}.{role}" for role in tag.fields)
        return [lines[0], f"if {differ}:", *indent(lines[1:])]
    return lines


def _append(model: Model, tag: Tag, owner: str, party: str | None = None) -> str:
    items = []
    for element in tag.elements:
        if element.filler is not None:
            items.append(literal(element.filler))
        else:
            items.append(_as_text(model, str(element.value), f"{owner}.{element.field or party}"))
    if tag.tail:
        items.append(f"*{owner}.{tag.tail.field}")
    return f"tags.append([{', '.join(items)}])"


def _as_text(model: Model, value_name: str, expression: str) -> str:
    value = model.values[value_name]
    if value.json:
        return f"objects.{upper(value.json)}.dump({expression})"
    if value.type == "boolean" and value.reader.choices:
        true, false = map(literal, value.reader.choices)
        return f"{true} if {expression} else {false}"
    return f"str({expression})" if value.type == "integer" else expression


def _write_content(model: Model, layout: Layout, cls: Class) -> list[str]:
    content = layout.content
    plain = '""'
    if content and content.field:
        plain = _as_text(model, content.value, f"message.{content.field}")
        if cls.fields[content.field].nullable:
            plain += ' or ""'
    if not content or not content.template:
        return [f"return tags, {plain}"]
    pieces = [
        literal(part.text) if isinstance(part, Literally) else f"str(message.{part.name})"
        for part in content.template
    ]
    terms = [part.name for part in content.template if isinstance(part, Placeholder)]
    guards = [f"message.{term} is not None" for term in terms if cls.fields[term].nullable]
    filled = f"return tags, {' + '.join(pieces)}"
    if not guards:
        return [filled]
    return [f"if {' and '.join(guards)}:", f"    {filled}", f"return tags, {plain}"]
