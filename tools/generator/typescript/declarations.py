"""`messages.ts`: an interface for each class, and the unions of the model's names.

A class has two interfaces. `OfferInit` is what a writer gives, and may leave out what has a
default. `Offer` extends it, and is what a reader gets.
"""

from mobee_proto._schema.checks import Feed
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
from ..names import camel
from .text import alias, comment, field_name, message_type, module, quoted, union

_TERM_TYPES = {"text": "string", "hex": "string", "u64": "bigint | number", "bytes": "Uint8Array"}


def render_declarations(model: Model) -> str:
    blocks = _names(model)
    messages = [name for name, cls in model.classes.items() if cls.is_message]
    blocks.append(alias("Message", "Any message. Its `type` tells which.", messages))
    drafts = [f"{name}Init" for name in messages]
    blocks.append(alias("MessageInit", "Any message, as a writer gives it.", drafts))
    for name, cls in model.classes.items():
        blocks += [_written(name, cls), _read(name, cls)]
    # A preimage that no message feeds is filled in by the runtime, so callers need no type for it.
    preimages = [
        name
        for profile in model.profiles.values()
        for name, preimage in profile.preimages.items()
        if any(term.feeds for term in preimage.terms.values())
    ]
    blocks += [_terms(model, name) for name in dict.fromkeys(preimages)]
    return module(blocks)


def _names(model: Model) -> list[str]:
    profiles = model.profiles.values()
    messages = [message.name for profile in profiles for message in profile.messages]
    subscriptions = [name for profile in profiles for name in profile.filters]
    classes = [name for by_value in model.value_classes().values() for name in by_value.values()]
    unions = [
        ("ProfileName", "A form of the wire.", list(model.profiles)),
        ("MessageName", "The specification's name for a message, in all its forms.", messages),
        ("SubscriptionName", "A list of kinds that a party follows.", subscriptions),
        ("FeedbackClass", "What a feedback means for its job.", classes),
        ("RuleId", "A rule that a finding can cite.", list(model.severities)),
    ]
    return [alias(name, about, map(quoted, options)) for name, about, options in unions]


def _written(name: str, cls: Class) -> str:
    lines = comment(f"{cls.description} This is the form that a writer gives.")
    lines.append(f"export interface {name}Init {{")
    if cls.is_message:
        if "type" in cls.fields:
            raise SchemaError(f'{name}: "type" cannot name a field of a message')
        lines.append(f"  readonly type: {quoted(message_type(name))};")
    for key, field in cls.fields.items():
        about = field.description
        if field.default:
            about += f" The default is {quoted(str(field.default))}."
        lines += comment(about, "  ")
        lines.append(_member(key, field, written=True))
    return "\n".join([*lines, "}"])


def _read(name: str, cls: Class) -> str:
    members = [
        _member(key, field, written=False)
        for key, field in cls.fields.items()
        if _member(key, field, written=False) != _member(key, field, written=True)
    ]
    lines = comment(cls.description)
    if not members:
        return "\n".join([*lines, f"export type {name} = {name}Init;"])
    return "\n".join([*lines, f"export interface {name} extends {name}Init {{", *members, "}"])


def _member(name: str, field: Field, written: bool) -> str:
    declared = _type(field.type, written)
    if field.nullable or (written and not field.required):
        return f"  readonly {field_name(name)}?: {declared} | undefined;"
    return f"  readonly {field_name(name)}: {declared};"


def _type(field_type: Type, written: bool) -> str:
    match field_type:
        case TextType():
            return union(map(quoted, field_type.choices or ())) or "string"
        case IntegerType():
            if field_type.bits <= 32:
                return "number"
            return "bigint | number" if written else "bigint"
        case PlainType():
            return "unknown" if field_type.name == "any" else field_type.name
        case ClassType():
            return f"{field_type.name}Init" if written else field_type.name
        case ListType():
            items = _type(field_type.items, written)
            return f"readonly ({items})[]" if " " in items else f"readonly {items}[]"
        case MapType():
            # An object would reorder keys that look like numbers, and the order is signed.
            return f"ReadonlyMap<string, {_type(field_type.values, written)}>"
        case UnionType():
            return union(_type(option, written) for option in field_type.options)


def _sources(model: Model, preimage: str, term: str) -> str:
    """Where a job has the value of a term, in words."""
    feeds = [
        feed
        for profile in model.profiles.values()
        if preimage in profile.preimages and term in profile.preimages[preimage].terms
        for feed in profile.preimages[preimage].terms[term].feeds
    ]
    sources = ", or ".join(dict.fromkeys(map(_source, feeds)))
    return f"It is {sources}." if sources else ""


def _source(feed: Feed) -> str:
    if feed.field is None:
        return f"the {feed.preimage} hash"
    message, _, path = feed.field.partition(".")
    words = f"the {message}'s `{field_name(path)}`"
    if feed.hashed:
        words = f"the SHA-256 of {words}"
    for value, spelling in feed.spelled.items():
        words += f", with {quoted(spelling)} in place of {quoted(value)}"
    return words


def _terms(model: Model, name: str) -> str:
    """The terms of a preimage. One is optional unless every profile needs it."""
    layouts = [
        profile.preimages[name] for profile in model.profiles.values() if name in profile.preimages
    ]
    terms = {key: term for layout in layouts for key, term in layout.terms.items()}
    lines = comment(f"What the {name} preimage covers. A profile ignores the terms that it lacks.")
    lines.append(f"export interface {camel(name)}Terms {{")
    for key, term in terms.items():
        lines += comment(_sources(model, name, key), "  ")
        if all(Placeholder(key) in layout.parts for layout in layouts):
            lines.append(f"  readonly {field_name(key)}: {_TERM_TYPES[term.type]};")
        else:
            lines.append(f"  readonly {field_name(key)}?: {_TERM_TYPES[term.type]} | undefined;")
    return "\n".join([*lines, "}"])
