"""What the package exports: constants for the model's names, and a struct for each class.

The runtime fills a struct by reflection. It takes each field's name in the model from the field's
`json` tag, and its default from the `default` tag.
"""

from collections.abc import Iterable

from mobee_proto._schema.source import SchemaError

from ..model import (
    Class,
    ClassType,
    Field,
    IntegerType,
    ListType,
    MapType,
    Model,
    Placeholder,
    PlainType,
    TextType,
    Type,
    UnionType,
)
from .text import aligned, comment, exported, quoted, source_file

_PLAIN_TYPES = {"number": "float64", "boolean": "bool", "any": "json.RawMessage"}
_TERM_TYPES = {"text": "string", "hex": "string", "u64": "uint64"}


def render_names(model: Model) -> str:
    profiles = model.profiles.values()
    messages = [message.name for profile in profiles for message in profile.messages]
    subscriptions = [name for profile in profiles for name in profile.filters]
    classes = [name for by_value in model.value_classes().values() for name in by_value.values()]
    return source_file(
        [
            _profiles(model),
            "// DefaultProfile is the profile that is written where none is named.\n"
            f"const DefaultProfile = {exported(model.default_profile)}",
            _constants("MessageName", messages, "The messages of all profiles.", prefix="Name"),
            _constants("Subscription", subscriptions, "The subscriptions of all profiles."),
            _constants("FeedbackClass", classes, "The classes of a feedback."),
            _constants("Rule", model.severities, "The rules that a finding can cite."),
        ]
    )


def _profiles(model: Model) -> str:
    lines = []
    for name, profile in model.profiles.items():
        use = "read and written" if profile.writable else "only read"
        lines += comment(f"{exported(name)} is {use}. {profile.description}", "\t")
        lines.append(f"\t{exported(name)} Profile = {quoted(name)}")
    return "\n".join(["// The profiles.", "const (", *lines, ")"])


def _constants(type_name: str, values: Iterable[str], about: str, prefix: str = "") -> str:
    rows = [
        ((prefix or type_name) + exported(value), f"{type_name} = {quoted(value)}")
        for value in dict.fromkeys(values)
    ]
    return "\n".join([*comment(about), "const (", *(f"\t{row}" for row in aligned(rows)), ")"])


def render_messages(model: Model) -> str:
    blocks = []
    for name, cls in model.classes.items():
        blocks.append(_struct(name, cls))
        if cls.is_message:
            blocks.append(f"func (*{name}) isMessage() {{}}")
        for key, field in cls.fields.items():
            blocks += _choices(name, key, field.type)
    # The default profile has the preimages that callers build. The others have a function each.
    blocks += [_terms(model, name) for name in model.profiles[model.default_profile].preimages]
    return source_file(blocks)


def _struct(name: str, cls: Class) -> str:
    sort = "a message" if cls.is_message else "a part of a message or of a payload"
    lines = [*comment(f"{name} is {sort}. {cls.description}"), f"type {name} struct {{"]
    if cls.is_message:
        lines += ['\tOrigin `json:"-"`', ""]
    for key, field in cls.fields.items():
        about = field.description or f"The {key}."
        if field.default:
            about += f' Left empty, it is written as "{field.default}".'
        declared = _type(field.type, name + exported(key))
        if field.nullable and not declared.startswith(("[]", "json.")):
            declared = f"*{declared}"
        lines += comment(about, "\t")
        lines.append(f"\t{exported(key)} {declared} `{_struct_tags(name, key, field)}`")
    return "\n".join([*lines, "}"])


def _struct_tags(class_name: str, key: str, field: Field) -> str:
    options = [key]
    if not field.required and (field.default is None or field.default is False):
        options.append("omitempty")
    if isinstance(field.type, IntegerType):
        options.append("string")
    tags = f'json:"{",".join(options)}"'
    if field.default is None or field.default is False:
        return tags
    if field.default and not isinstance(field.default, str):
        raise SchemaError(f"{class_name}.{key}: in Go, only a text can default to other than zero")
    return f'{tags} default:"{field.default}"'


def _type(field_type: Type, choice_name: str) -> str:
    """The Go type. A text with choices has a type of its own, which is called `choice_name`."""
    match field_type:
        case TextType():
            return choice_name if field_type.choices else "string"
        case IntegerType():
            return f"int{field_type.bits}" if field_type.signed else f"uint{field_type.bits}"
        case PlainType():
            return _PLAIN_TYPES[field_type.name]
        case ClassType():
            return field_type.name
        case ListType():
            return f"[]{_type(field_type.items, choice_name)}"
        case MapType():
            return f"OrderedMap[{_type(field_type.values, choice_name)}]"
        case UnionType():
            return _PLAIN_TYPES["any"]


def _choices(class_name: str, key: str, field_type: Type) -> list[str]:
    """The type and the constants of a field whose text has choices."""
    if isinstance(field_type, ListType):
        return _choices(class_name, key, field_type.items)
    if isinstance(field_type, MapType):
        return _choices(class_name, key, field_type.values)
    if not (isinstance(field_type, TextType) and field_type.choices):
        return []
    name = class_name + exported(key)
    return [
        f"// {name} is a value of {class_name}.{exported(key)}.\ntype {name} string",
        _constants(name, field_type.choices, f"The values of {name}."),
    ]


def _terms(model: Model, name: str) -> str:
    """The terms of a preimage, in all the profiles that have it."""
    layouts = {key: p.preimages[name] for key, p in model.profiles.items() if name in p.preimages}
    terms = {key: term for layout in layouts.values() for key, term in layout.terms.items()}
    type_name = f"{exported(name)}Terms"
    about = f"{type_name} are what the {name} preimage covers. A profile ignores those it lacks."
    lines = [*comment(about), f"type {type_name} struct {{"]
    for key, term in terms.items():
        users = [profile for profile, layout in layouts.items() if key in layout.terms]
        about = "Every profile covers it."
        if len(users) < len(layouts):
            about = f"It is covered under {', '.join(users)}."
        declared = _TERM_TYPES.get(term.type, "[]byte")
        if any(Placeholder(key, optional=True) in layout.parts for layout in layouts.values()):
            about += " Nil leaves it out."
            declared = f"*{declared}"
        option = ",string" if term.type == "u64" else ""
        lines += [*comment(about, "\t"), f'\t{exported(key)} {declared} `json:"{key}{option}"`']
    return "\n".join([*lines, "}"])
