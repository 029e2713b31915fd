"""`types.rs`: a struct for each class, and an enum for each closed set of names.

Each is declared through a macro of the hand-written `macros.rs`, which adds its conversions.
"""

from collections.abc import Iterable, Iterator, Mapping

from mobee_proto._schema.source import SchemaError

from .. import model
from ..names import snake
from .text import block, doc, identifier, module, string, variant

# A glob import of a struct with one of these names would hide the prelude's.
_RENAMED = {"Result": "JobResult"}
_PLAIN_TYPES = {"number": "f64", "boolean": "bool"}


def render_types(wire: model.Model) -> str:
    items = ["use crate::macros::{messages, names, record, terms};", *_name_sets(wire)]
    variants = [
        line
        for name, cls in wire.classes.items()
        if cls.is_message
        for line in [*doc(cls.description, depth=1), f"{name}({_struct_name(name)}),"]
    ]
    items.append("\n".join(block("messages!", variants)))
    for name, cls in wire.classes.items():
        items += _record(name, cls)
    return module([*items, *_preimage_terms(wire)])


def _struct_name(class_name: str) -> str:
    return _RENAMED.get(class_name, class_name)


def _name_sets(wire: model.Model) -> list[str]:
    profiles = wire.profiles.values()
    descriptions = {name: profile.description for name, profile in wire.profiles.items()}
    messages = _undescribed(message.name for profile in profiles for message in profile.messages)
    lists = _undescribed(name for profile in profiles for name in profile.filters)
    meanings = _undescribed(name for of in wire.value_classes().values() for name in of.values())
    return [
        _enum("Profile", "A form of the wire.", descriptions, wire.default_profile),
        _enum("MessageName", "The specification's name for a message, in all its forms.", messages),
        _enum("Subscription", "A list of kinds that a party follows.", lists),
        _enum("FeedbackClass", "What a feedback means for its job.", meanings),
        _enum("Rule", "A rule that a finding can cite.", _undescribed(wire.severities)),
    ]


def _undescribed(names: Iterable[str]) -> dict[str, str]:
    return dict.fromkeys(names, "")


def _enum(name: str, about: str, members: Mapping[str, str], default: str | None = None) -> str:
    """An enum whose variants stand for the keys of `members`, which has their descriptions."""
    lines = []
    for text, description in members.items():
        lines += doc(f"`{text}`. {description}" if description else f"`{text}`", depth=2)
        if text == default:
            lines.append("#[default]")
        lines.append(f"{variant(text)} = {string(text)},")
    head = doc(about, depth=1)
    if default is not None:
        head.append("#[derive(Default)]")
    return "\n".join(block("names!", [*head, *block(f"pub enum {name}", lines)]))


def _record(class_name: str, cls: model.Class) -> Iterator[str]:
    """A struct, its `Default`, and an enum for each of its fields that has choices."""
    name = _struct_name(class_name)
    lines, enums, defaults = [], [], {}
    for key, field in cls.fields.items():
        enum = class_name + variant(key)
        choices = _choices(field.type)
        about = field.description
        if field.required:
            about += " It is required."
        elif field.default:
            about += f" The default is `{field.default}`."
        lines += doc(about, depth=2)
        declared = _type(field.type, enum)
        if field.nullable:
            declared = f"Option<{declared}>"
        elif field.default and not choices:
            defaults[key] = (declared, field.default)
            lines.append(f'#[serde(default = "{name}::default_{key}")]')
        elif not field.required:
            lines.append("#[serde(default)]")
        lines.append(f"pub {identifier(key)}: {declared},")
        if choices:
            default = str(field.default or choices[0]) if declared == enum else None
            about = f"A value of [`{name}::{key}`]."
            enums.append(_enum(enum, about, _undescribed(choices), default))
    head = doc(cls.description, depth=1)
    if not defaults:
        head.append("#[derive(Default)]")
    yield "\n".join(block("record!", [*head, *block(f"pub struct {name}", lines)]))
    if defaults:
        yield from _default_impls(name, cls, defaults)
    yield from enums


def _default_impls(
    name: str, cls: model.Class, defaults: Mapping[str, tuple[str, str | int]]
) -> Iterator[str]:
    """The `Default` of a struct that cannot derive it. `defaults` has each type and value."""
    functions = []
    for key, (declared, value) in defaults.items():
        source = f"{string(value)}.to_owned()" if isinstance(value, str) else str(value).lower()
        functions += block(f"fn default_{key}() -> {declared}", [source])
    yield "\n".join(block(f"impl {name}", functions))
    sources = dict.fromkeys(cls.fields, "Default::default()")
    sources |= {key: f"Self::default_{key}()" for key in defaults}
    built = block("Self", [f"{identifier(key)}: {source}," for key, source in sources.items()])
    yield "\n".join(block(f"impl Default for {name}", block("fn default() -> Self", built)))


def _choices(field_type: model.Type) -> tuple[str, ...]:
    if isinstance(field_type, model.ListType):
        return _choices(field_type.items)
    if isinstance(field_type, model.TextType):
        return field_type.choices or ()
    return ()


def _type(field_type: model.Type, enum: str) -> str:
    """The type of a field. `enum` names that of its choices."""
    match field_type:
        case model.TextType():
            return enum if field_type.choices else "String"
        case model.IntegerType(signed=False):
            return f"u{field_type.bits}"
        case model.PlainType(name="number" | "boolean"):
            return _PLAIN_TYPES[field_type.name]
        case model.ClassType():
            return _struct_name(field_type.name)
        case model.ListType():
            return f"Vec<{_type(field_type.items, enum)}>"
        case model.MapType():
            # The order of the keys is part of what is signed.
            return f"Vec<(String, {_type(field_type.values, enum)})>"
    raise SchemaError(f"{enum}: the Rust SDK has no type for {field_type}")


def _preimage_terms(wire: model.Model) -> Iterator[str]:
    """A struct for each preimage. A term is an `Option` unless every profile needs it."""
    layouts: dict[str, list[model.Preimage]] = {}
    for profile in wire.profiles.values():
        for name, layout in profile.preimages.items():
            layouts.setdefault(name, []).append(layout)
    for name, of_name in layouts.items():
        types = {key: term.type for layout in of_name for key, term in layout.terms.items()}
        if "bytes" in types.values():
            continue  # The content's commitment has a function of its own.
        lines = []
        for key, term_type in types.items():
            declared = "u64" if term_type == "u64" else "&'a str"
            about = f"The term `{key}`."
            if not all(model.Placeholder(key) in layout.parts for layout in of_name):
                declared = f"Option<{declared}>"
                about += " Not every such preimage has it."
            lines += [*doc(about), f"pub {identifier(snake(key))}: {declared},"]
        head = doc(f"What the {name} preimage covers. A profile ignores the terms that it lacks.")
        body = block(f"pub struct {variant(name)}Terms<'a>", lines)
        yield "\n".join(block("terms!", [*head, *body]))
