"""`_registry.py` and `_states.py`: the profiles, their checks and the state table, as data."""

from mobee_proto._schema.checks import Check, Condition, Feed, Term
from mobee_proto._schema.model import Carries
from mobee_proto._schema.states import StateTable

from ..model import File, LiteralText, Message, Model, Preimage, Profile, Template
from ..names import snake, upper
from .selectors import selector_source
from .text import (
    call,
    literal,
    literal_type,
    mapping,
    module,
    optional,
    optional_tuple,
    strings,
    tuple_of,
)

_IMPORTS = (
    "from collections.abc import Mapping",
    "from typing import Literal",
    "from . import _layouts as layouts",
    "from . import _objects as objects",
    "from . import _tags",
    "from . import _values as values",
    "from ._runtime import Selector",
    "from ._tables import Carries, Check, Codec, Condition, Feed, File, Preimage, Profile, Term",
)


def render_registry(model: Model) -> str:
    envelope = {"id": model.envelope.id, "pubkey": model.envelope.pubkey, "sig": model.envelope.sig}
    identity_tags = [
        f"{upper(identity)}_TAG = {literal(tag)}" for identity, tag in model.identity_tags.items()
    ]
    profiles = mapping((name, _profile(name, profile)) for name, profile in model.profiles.items())
    blocks = [
        f"ProfileName = Literal[{', '.join(map(literal, model.profiles))}]",
        f"DEFAULT_PROFILE = {literal(model.default_profile)}",
        "\n".join(identity_tags),
        f"ENVELOPE = {_constants('values', envelope)}",
        f"REQUEST_PREFIX = {literal(model.payment_request.prefix)}",
        f"REQUEST = objects.{upper(model.payment_request.object)}",
        f"# The class of each known value, by field.\nCLASSES = {_value_classes(model)}",
        *(f"_{upper(name)} = {_check(check)}" for name, check in model.checks.items()),
        f"PROFILES: Mapping[str, Profile] = {profiles}",
    ]
    return module("The kind registry of each profile.", _IMPORTS, blocks)


def _constants(module_name: str, names: dict[str, str]) -> str:
    """A dict whose values are constants of another generated module."""
    return mapping((key, f"{module_name}.{upper(name)}") for key, name in names.items())


def _string_mapping(entries: dict[str, str]) -> str:
    return mapping((key, literal(text)) for key, text in entries.items())


def _value_classes(model: Model) -> str:
    by_field = model.value_classes()
    return mapping((field, _string_mapping(classes)) for field, classes in by_field.items())


def _condition(condition: Condition) -> str:
    return call("Condition", literal(condition.field), values=condition.values or None)


def _check(check: Check) -> str:
    return call(
        "Check",
        type=literal(check.type),
        rule=literal(check.rule),
        problem=literal(check.problem),
        field=literal(check.field),
        others=optional(strings, check.others),
        when=optional_tuple(map(_condition, check.when)),
        unless=optional_tuple(map(_condition, check.unless)),
        choices=optional(strings, check.choices),
        number=check.number or None,
        preimage=optional(literal, check.preimage),
        terms=optional(_string_mapping, check.terms),
        writers=check.writers or None,
    )


def _profile(name: str, profile: Profile) -> str:
    subscriptions = {key: wanted.kinds for key, wanted in profile.filters.items()}
    return call(
        "Profile",
        name=literal(name),
        description=literal(profile.description),
        namespace=literal(profile.namespace),
        version=literal(profile.version),
        writable=profile.writable,
        precedes=literal(profile.precedes),
        kinds=profile.kinds,
        adopts=profile.adopts,
        borrowed=profile.borrowed,
        subscriptions=subscriptions,
        preimages=mapping((key, _preimage(value)) for key, value in profile.preimages.items()),
        files=mapping((key, _file(file)) for key, file in profile.files.items()),
        payloads=_constants("objects", profile.payloads),
        codecs=tuple_of(_codec(name, profile, message) for message in profile.messages),
    )


def _codec(name: str, profile: Profile, message: Message) -> str:
    identity = tuple_of(
        f"(_tags.{upper(part.name)}, _tags.read_{snake(part.name)})"
        for part in message.identity.values()
    )
    return call(
        "Codec",
        name=literal(message.name),
        key=literal(message.key),
        profile=literal(name),
        namespace=literal(profile.namespace),
        version=literal(profile.version),
        kind=message.kind,
        author=literal(message.author),
        layout=f"layouts.{upper(message.layout)}",
        identity=identity,
        marks=optional_tuple(map(selector_source, message.marks)),
        without=optional_tuple(map(selector_source, message.without)),
        chosen_by=optional(literal, message.chosen_by),
        checks=optional_tuple(f"_{upper(check)}" for check in message.checks),
        carries=optional(_carries, message.carries),
        shared_with=optional(literal, message.shared_with),
    )


def _carries(carries: Carries) -> str:
    return f"Carries({strings(carries.types)}, {carries.unconfirmed})"


def _preimage(preimage: Preimage) -> str:
    parts = []
    for part in preimage.parts:
        if isinstance(part, LiteralText):
            parts.append(literal(part.text))
        else:
            parts.append(_term(part.name, preimage.terms[part.name], part.optional))
    return f"Preimage({literal(preimage.encoding)}, {tuple_of(parts)})"


def _term(name: str, term: Term, is_optional: bool) -> str:
    feeds = tuple_of(map(_feed, term.feeds))
    return call("Term", literal(name), literal(term.type), feeds, optional=is_optional or None)


def _feed(feed: Feed) -> str:
    return call(
        "Feed",
        field=optional(literal, feed.field),
        preimage=optional(literal, feed.preimage),
        hashed=feed.hashed or None,
        spelled=optional(_string_mapping, feed.spelled),
    )


def _format_string(parts: Template) -> str:
    """A template as a string for `str.format`."""
    text = ""
    for part in parts:
        if isinstance(part, LiteralText):
            text += part.text.translate({ord("{"): "{{", ord("}"): "}}"})
        else:
            text += "{" + part.name + "}"
    return text


def _file(file: File) -> str:
    repeated = [_format_string(line.parts) for line in file.lines if line.repeats]
    return call(
        "File",
        path=literal(file.path),
        marker=literal(file.marker),
        earlier_markers=strings(file.earlier_markers),
        lines=strings(_format_string(line.parts) for line in file.lines),
        repeated=optional(strings, repeated),
        optional=optional(str, file.optional),
    )


def render_states(table: StateTable) -> str:
    rows = (strings((step.source, step.fact, step.target)) for step in table.transitions)
    blocks = [
        f"State = {literal_type(table.states)}",
        f"Fact = {literal_type(table.facts)}",
        f"START: State = {literal(table.states[0])}",
        "# Each row is a state, a fact, and the state to which that fact leads.\n"
        f"TRANSITIONS: tuple[tuple[State, Fact, State], ...] = {tuple_of(rows)}",
    ]
    return module("The states of a job.", ["from typing import Literal"], blocks)
