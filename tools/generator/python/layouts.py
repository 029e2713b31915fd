"""`_layouts.py`: a straight-line decoder and encoder for each distinct layout.

A layout (`model.layouts`) says how one class stands as tags and content. Profiles share a layout
where their messages differ only in kind, namespace and version. So a layout has only the places of
the tags that name the profile: its encoder is given their values, and its decoder leaves them to
the `Codec` of the message. An emitter for another language needs the same steps.

A decoder fills a draft of the class, and freezes it:

1. It reads each of `parts` with its reader (see `readers.py`). A `lenient` part's faults are lost.
2. A field in `precedence` takes the value of the first of its parts that has one.
3. It tests `rules`, and sets `flag`.
4. It gives each remaining field its default, as a class has the fields of all profiles.
5. It tests the content. The content's field is null where the template gives the content.

An encoder goes through `parts` in order, and writes each as its `write` says: always, never, or if
its fields are given. It tests nothing: `mobee_proto` decodes what it wrote.
"""

from ..model import (
    Class,
    Content,
    Element,
    Field,
    GroupPart,
    IdentityPart,
    Layout,
    LiteralText,
    Model,
    Part,
    Tag,
    TagPart,
    placeholders,
)
from ..names import snake, upper
from .readers import read_tag
from .text import (
    assignment,
    block,
    call,
    from_import,
    function,
    literal,
    module,
    optional,
    optional_tuple,
)
from .values import element_test

_IMPORTS = (
    "from . import _drafts as drafts",
    "from . import _objects as objects",
    "from . import _tags",
    "from . import _values as values",
    "from ._runtime import ContentFault, Event, Faults, Layout, Named, Tag, freeze",
)


def render_layouts(model: Model) -> str:
    blocks = []
    for name, layout in model.layouts.items():
        blocks.append(_decoder(model, name, layout))
        blocks.append(_encoder(model, name, layout))
        blocks.append(_layout_constant(model, name, layout))
    classes = from_import("._messages", [layout.class_name for layout in model.layouts.values()])
    about = "The decoder and the encoder of each layout. Profiles share the layouts that are alike."
    return module(about, [*_IMPORTS, classes], blocks)


def _layout_constant(model: Model, name: str, layout: Layout) -> str:
    """The runtime's `Layout`: the two functions, and what the checks of writers need to know."""
    tags: list[TagPart] = []
    expected: list[TagPart] = []
    for part in layout.parts:
        if isinstance(part, TagPart):
            tags.append(part)
            if part.expected:
                expected.append(part)
        elif isinstance(part, GroupPart):
            members = model.groups[part.name].parts
            tags += members
            if part.expected:
                expected += [member for member in members if model.tags[member.name].min_count]
    content_rule = None
    content_field = None
    if layout.content:
        content_rule = f"values.{upper(layout.content.value)}"
        content_field = optional(literal, layout.content.field)
    source = call(
        "Layout",
        cls=layout.class_name,
        decode=f"decode_{snake(name)}",
        encode=f"encode_{snake(name)}",
        tags=_tag_rules(tags),
        always=_tag_rules(expected),
        any_place=_tag_rules([part for part in tags if part.any_place]),
        content=content_rule,
        content_field=content_field,
        closed=layout.closed or None,
    )
    return f"{upper(name)} = {source}"


def _tag_rules(parts: list[TagPart]) -> str | None:
    return optional_tuple(f"_tags.{upper(part.name)}" for part in parts)


# Decoding


def _decoder(model: Model, name: str, layout: Layout) -> str:
    body = [f"draft = drafts.{layout.class_name}()"]
    filled = set()
    for index, part in enumerate(layout.parts):
        if isinstance(part, IdentityPart):
            continue
        fields = _returned_fields(model, layout, part)
        targets = [_target(layout, field, index) for field in fields]
        body.append(assignment(targets, _read(model, part)))
        filled.update(fields)
    for field, places in layout.precedence.items():
        candidates = " or ".join(_target(layout, field, index) for index in places)
        body.append(f"draft.{field} = {candidates}")
    body += [f"_tags.check_{snake(rule)}(named, faults)" for rule in layout.rules]
    if layout.flag:
        body.append(f"draft.{layout.flag} = True")
        filled.add(layout.flag)
    if layout.content and layout.content.field:
        filled.add(layout.content.field)
    for field, declared in model.classes[layout.class_name].fields.items():
        if field not in filled:
            body.append(f"draft.{field} = {_default(declared)}")
    if layout.content:
        body += _read_content(model, layout.content)
    body.append(f"return freeze(draft, {layout.class_name})")
    parameters = "event: Event, named: Named, faults: Faults"
    return function(f"decode_{snake(name)}({parameters}) -> {layout.class_name}", body)


def _returned_fields(model: Model, layout: Layout, part: TagPart | GroupPart) -> list[str]:
    """The fields that a part's reader returns, in the order in which it returns them."""
    if isinstance(part, GroupPart):
        return model.fields_of_group(part.name)
    tag = model.tags[part.name]
    if tag.fills == "parties":
        # The author's role is first.
        return sorted(tag.fields, key=lambda role: role != layout.author)
    return list(tag.fields)


def _target(layout: Layout, field: str, index: int) -> str:
    """Where the part at this index puts a field: in a variable, if another part fills it too."""
    if field in layout.precedence:
        return f"{field}_{index}"
    return f"draft.{field}"


def _read(model: Model, part: TagPart | GroupPart) -> str:
    # A lenient part's faults go into a list that nobody reads.
    arguments = "named, []" if part.lenient else "named, faults"
    if isinstance(part, GroupPart):
        return f"_tags.read_{snake(part.name)}_group({arguments})"
    if model.tags[part.name].fills == "parties":
        arguments += ", event.pubkey"
    return read_tag(model, part.name, arguments, prefix="_tags.")


def _default(field: Field) -> str:
    """The source of the value that a field has where no tag fills it."""
    if field.nullable:
        return "None"
    if field.default is None:
        return "()"
    return repr(field.default)


def _read_content(model: Model, content: Content) -> list[str]:
    """The statements that check the content, and fill its field if it has one."""
    lines = []
    test = element_test(model, Element(content.value), "event.content")
    if test:
        record = f"faults.append(ContentFault(values.{upper(content.value)}))"
        lines += block(f"if not {test}", [record])
    if content.field:
        lines.append(f"draft.{content.field} = {_content_value(model, content)}")
    return lines


def _content_value(model: Model, content: Content) -> str:
    object_name = model.values[content.value].json
    if object_name:
        arguments = f"{literal(content.field)}, event.content, faults"
        return f"objects.{upper(object_name)}.read_field({arguments})"
    terms = placeholders(content.template)
    if not terms:
        return "event.content"
    lacks_a_term = " or ".join(f"draft.{term} is None" for term in terms)
    return f"event.content if {lacks_a_term} else None"


# Encoding. `owner` is the expression for the instance whose fields are written.


def _encoder(model: Model, name: str, layout: Layout) -> str:
    cls = model.classes[layout.class_name]
    body = ["tags: list[Tag] = []"]
    for part in layout.parts:
        body += _write(model, part, cls, "message")
    body += _return_with_content(model, layout.content, cls)
    parameters = f"message: {layout.class_name}, namespace: str, version: str"
    return function(f"encode_{snake(name)}({parameters}) -> tuple[list[Tag], str]", body)


def _write(model: Model, part: Part, cls: Class, owner: str) -> list[str]:
    if part.write == "never":
        return []
    if isinstance(part, IdentityPart):
        parameter = "namespace" if part.of == "namespace" else "version"
        return [f"tags.append([{literal(model.identity_tags[part.of])}, {parameter}])"]
    if isinstance(part, GroupPart):
        return _write_group(model, part, cls, owner)
    tag = model.tags[part.name]
    if tag.fills == "parties":
        return _write_parties(model, tag, owner)
    if tag.fills == "list":
        return block(f"for item in {owner}.{tag.fields[0]}", [_append(model, tag, "item")])
    if part.write == "always":
        return [_append(model, tag, owner)]
    return block(f"if {_given(cls, owner, tag.fields)}", [_append(model, tag, owner)])


def _write_group(model: Model, part: GroupPart, cls: Class, owner: str) -> list[str]:
    group = model.groups[part.name]
    if group.class_name:
        cls = model.classes[group.class_name]
        owner = f"{owner}.{group.field}"
    lines = []
    for member in group.parts:
        lines += _write(model, member, cls, owner)
    if group.class_name:
        return block(f"if {owner} is not None", lines)
    return lines


def _write_parties(model: Model, tag: Tag, owner: str) -> list[str]:
    lines = [_append(model, tag, owner, party=role) for role in tag.fields]
    if tag.min_count == 1 and len(lines) == 2:
        # One key in both roles is written once.
        first, second = lines
        differ = " != ".join(f"{owner}.{role}" for role in tag.fields)
        return [first, *block(f"if {differ}", [second])]
    return lines


def _given(cls: Class, owner: str, fields: tuple[str, ...]) -> str:
    """An expression that is true if these fields are given."""
    tests = _not_none_tests(cls, owner, fields)
    if tests:
        return " and ".join(tests)
    # With no nullable field, the last one is a flag or a tail, which is given if it is true.
    return f"{owner}.{fields[-1]}"


def _not_none_tests(cls: Class, owner: str, fields: tuple[str, ...]) -> list[str]:
    return [f"{owner}.{name} is not None" for name in fields if cls.fields[name].nullable]


def _append(model: Model, tag: Tag, owner: str, party: str | None = None) -> str:
    """A statement that writes one tag. `party` is the field for an element that has none."""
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
    """An expression for the string that stands on the wire for a field's value."""
    value = model.values[value_name]
    if value.json:
        return f"objects.{upper(value.json)}.dump({expression})"
    if value.type == "boolean" and value.reader.choices:
        true, false = map(literal, value.reader.choices)
        return f"{true} if {expression} else {false}"
    if value.type == "integer":
        return f"str({expression})"
    return expression


def _return_with_content(model: Model, content: Content | None, cls: Class) -> list[str]:
    """The statements that return the tags and the content."""
    from_field = '""'
    if content and content.field:
        from_field = _as_text(model, content.value, f"message.{content.field}")
        if cls.fields[content.field].nullable:
            from_field += ' or ""'
    return_field = f"return tags, {from_field}"
    if not content or not content.template:
        return [return_field]

    pieces = []
    for part in content.template:
        if isinstance(part, LiteralText):
            pieces.append(literal(part.text))
        else:
            pieces.append(f"str(message.{part.name})")
    return_template = f"return tags, {' + '.join(pieces)}"
    tests = _not_none_tests(cls, "message", placeholders(content.template))
    if not tests:
        return [return_template]
    return [*block(f"if {' and '.join(tests)}", [return_template]), return_field]
