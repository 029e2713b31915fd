"""`_registry.py` and `_states.py`: the profiles, their checks and the state table, as data."""

from mobee_proto._schema.checks import Check, Condition, Feed, Term
from mobee_proto._schema.states import StateTable

from ..model import File, Literally, Message, Model, Preimage, Profile, Template
from ..names import snake, upper
from .selectors import selector_source
from .text import call, literal, mapping, module, strings, tuple_of

_IMPORTS = """\
from collections.abc import Mapping
from . import _layouts as layouts
from . import _objects as objects
from . import _tags
from . import _values as values
from ._runtime import Selector
from ._tables import Carries, Check, Codec, Condition, Feed, File, Preimage, Profile, Term"""


def render_registry(model: Model) -> str:
    envelope = {"id": model.envelope.id, "pubkey": model.envelope.pubkey, "sig": model.envelope.sig}
    profiles = mapping((name, _profile(name, each)) for name, each in model.profiles.items())
    blocks = [
        f"DEFAULT_PROFILE = {literal(model.default_profile)}",
        "\n".join(
            f"{upper(role)}_TAG = {literal(tag)}" for role, tag in model.identity_tags.items()
        ),
        f"ENVELOPE = {mapping((key, f'values.{upper(name)}') for key, name in envelope.items())}",
        f"REQUEST_PREFIX = {literal(model.payment_request.prefix)}",
        f"REQUEST = objects.{upper(model.payment_request.object)}",
        f"# The class of each known value, by field.\nCLASSES = {_classes(model)}",
        *(f"_{upper(name)} = {_check(check)}" for name, check in model.checks.items()),
        f"PROFILES: Mapping[str, Profile] = {profiles}",
    ]
    return module("The kind registry of each profile.", _IMPORTS, blocks)


def _classes(model: Model) -> str:
    classes: dict[str, dict[str, str]] = {}
    for tag in model.tags.values():
        for element in tag.elements:
            if not (element.field and element.value):
                continue
            for name, members in model.values[element.value].classes.items():
                classes.setdefault(element.field, {}).update(dict.fromkeys(members, literal(name)))
    return mapping((field, mapping(known.items())) for field, known in classes.items())


def _texts(entries: dict[str, str]) -> str | None:
    return mapping((key, literal(text)) for key, text in entries.items()) if entries else None


def _conditions(conditions: tuple[Condition, ...]) -> str | None:
    sources = [call("Condition", literal(c.field), values=c.values or None) for c in conditions]
    return tuple_of(sources) if sources else None


def _check(check: Check) -> str:
    return call(
        "Check",
        type=literal(check.type),
        rule=literal(check.rule),
        problem=literal(check.problem),
        field=literal(check.field),
        others=strings(check.others) if check.others else None,
        when=_conditions(check.when),
        unless=_conditions(check.unless),
        choices=strings(check.choices) if check.choices else None,
        number=check.number or None,
        preimage=literal(check.preimage) if check.preimage else None,
        terms=_texts(check.terms),
        writers=check.writers or None,
    )


def _profile(name: str, profile: Profile) -> str:
    numbers = profile.borrowed | profile.kinds
    subscriptions = {
        key: tuple(sorted({numbers[member] for member in members}))
        for key, members in profile.subscriptions.items()
    }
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
        preimages=mapping((key, _preimage(each)) for key, each in profile.preimages.items()),
        files=mapping((key, _file(each)) for key, each in profile.files.items()),
        payloads=mapping((key, f"objects.{upper(each)}") for key, each in profile.payloads.items()),
        codecs=tuple_of(_codec(name, profile, message) for message in profile.messages),
    )


def _codec(name: str, profile: Profile, message: Message) -> str:
    identity = tuple_of(
        f"(_tags.{upper(part.name)}, _tags.read_{snake(part.name)})"
        for part in message.identity.values()
    )
    carries = message.carries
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
        marks=tuple_of(map(selector_source, message.marks)) if message.marks else None,
        without=tuple_of(map(selector_source, message.without)) if message.without else None,
        chosen_by=literal(message.chosen_by) if message.chosen_by else None,
        checks=tuple_of(f"_{upper(check)}" for check in message.checks) if message.checks else None,
        carries=f"Carries({strings(carries.types)}, {carries.unconfirmed})" if carries else None,
        shared_with=literal(message.shared_with) if message.shared_with else None,
    )


def _preimage(preimage: Preimage) -> str:
    parts = [
        literal(part.text)
        if isinstance(part, Literally)
        else _term(part.name, preimage.terms[part.name], part.optional)
        for part in preimage.parts
    ]
    return f"Preimage({literal(preimage.encoding)}, {tuple_of(parts)})"


def _term(name: str, term: Term, optional: bool) -> str:
    feeds = tuple_of(map(_feed, term.feeds))
    return call("Term", literal(name), literal(term.type), feeds, optional=optional or None)


def _feed(feed: Feed) -> str:
    return call(
        "Feed",
        field=literal(feed.field) if feed.field else None,
        preimage=literal(feed.preimage) if feed.preimage else None,
        hashed=feed.hashed or None,
        spelled=_texts(feed.spelled),
    )


def _format_string(parts: Template) -> str:
    return "".join(
        part.text.replace("{", "{{").replace("}", "}}")
        if isinstance(part, Literally)
        else f"{{{part.name}}}"
        for part in parts
    )


def _file(file: File) -> str:
    repeated = [_format_string(line.parts) for line in file.lines if line.repeats]
    return call(
        "File",
        path=literal(file.path),
        marker=literal(file.marker),
        earlier_markers=strings(file.earlier_markers),
        lines=strings(_format_string(line.parts) for line in file.lines),
        repeated=strings(repeated) if repeated else None,
    )


def render_states(table: StateTable) -> str:
    rows = (strings((step.source, step.fact, step.target)) for step in table.transitions)
    blocks = [
        f"State = Literal[{', '.join(map(literal, table.states))}]",
        f"Fact = Literal[{', '.join(map(literal, table.facts))}]",
        f"START: State = {literal(table.states[0])}",
        "# Each row is a state, a fact, and the state to which that fact leads.\n"
        f"TRANSITIONS: tuple[tuple[State, Fact, State], ...] = {tuple_of(rows)}",
    ]
    return module("The states of a job.", "from typing import Literal", blocks)
