"""Resolves the schemas into the model (`generated/model.json`). `resolve` is the way in.

`mobee_proto._schema` loads the schemas as a tree: each message holds its own tags, and each tag its
own values. This package makes every decision that the tree leaves open, so that the emitters of all
languages agree, and none has to read a schema:

    classes.py    which fields each class has, of what type, and which are required
    layouts.py    when each tag is written, and which of two tags for one field wins
    values.py     the grammar and the width of each value, and the shapes of JSON
    templates.py  the pieces of each preimage, file and content template
    checks.py     which checks a message has beyond its schema

The classes come first, as they are common to all profiles and the rest depends on them. Then each
message of each profile is resolved. Its parts go into tables (`table.py`), in which equal parts
stand once, and it refers to them by name. An emitter writes one piece of code for each entry of
each table, and follows the names:

    profile -> message -> layout -> class, tags, groups, rules -> values -> objects

Where the schemas contradict one another, resolving stops with a `SchemaError`. An emitter can thus
rely on every name in the model leading somewhere.
"""

from typing import get_args

from mobee_proto._catalogue import Severity, families
from mobee_proto._schema import model as schema
from mobee_proto._schema.checks import Check
from mobee_proto._schema.load import load_wire
from mobee_proto._schema.sharing import readings
from mobee_proto._schema.source import SchemaError, Source
from mobee_proto._schema.states import load_states
from mobee_proto._schema.values import load_payload

from .. import model
from ..names import kebab
from .checks import resolve_checks
from .classes import derive_classes
from .layouts import LayoutResolver, resolve_selector
from .table import NameTable
from .templates import resolve_file, resolve_preimage
from .values import ValueResolver, integer_shape

# NIP-01's tags for another event and for a key.
_EVENT_TAG = "e"
_KEY_TAG = "p"


def resolve(source: Source) -> model.Model:
    return _Resolver(load_wire(source)).resolve(source)


class _Resolver:
    """The tables that fill while the profiles are resolved."""

    def __init__(self, wire: schema.Wire) -> None:
        self._wire = wire
        self._classes = derive_classes(wire)
        self._identity_tags = _identity_tags(wire)
        self._values = ValueResolver()
        self._layouts = LayoutResolver(self._classes, self._values)
        self._checks: NameTable[Check] = NameTable()

    def resolve(self, source: Source) -> model.Model:
        # The order of these three is the order of the tables, and decides who gets a wanted name.
        envelope = self._envelope(self._wire.envelope)
        profiles = {name: self._profile(profile) for name, profile in self._wire.profiles.items()}
        payment_request = self._payment_request(source)
        return model.Model(
            format=1,
            default_profile=_default_profile(self._wire),
            identity_tags=self._identity_tags,
            job_tag=_EVENT_TAG,
            severities=_severities(),
            envelope=envelope,
            values=self._values.values.entries,
            objects=self._values.objects.entries,
            classes=self._classes,
            tags=self._layouts.tags.entries,
            groups=self._layouts.groups.entries,
            rules=self._layouts.rules.entries,
            layouts=self._layouts.layouts.entries,
            checks=self._checks.entries,
            profiles=profiles,
            payment_request=payment_request,
            states=load_states(source),
        )

    def _envelope(self, envelope: schema.Envelope) -> model.Envelope:
        return model.Envelope(
            id=self._values.add_value(envelope.id, "id"),
            pubkey=self._values.add_value(envelope.pubkey, "pubkey"),
            sig=self._values.add_value(envelope.sig, "sig"),
            created_at=integer_shape(envelope.created_at),
            kind=integer_shape(envelope.kind),
        )

    def _payment_request(self, source: Source) -> model.PaymentRequest:
        request = source.root("payloads/payment-request.json")
        return model.PaymentRequest(
            prefix=request["x-prefix"].of(str),
            object=self._values.add_object(load_payload(request)),
        )

    def _profile(self, profile: schema.Profile) -> model.Profile:
        preimages = {
            name: resolve_preimage(name, preimage) for name, preimage in profile.preimages.items()
        }
        messages = tuple(
            self._message(profile.name, message, marker, preimages)
            for message, marker in _own_readings(profile)
        )
        payloads = {
            name: self._values.add_object(payload) for name, payload in profile.payloads.items()
        }
        return model.Profile(
            description=profile.description,
            namespace=profile.namespace,
            version=profile.version,
            writable=profile.writable,
            precedes=profile.precedes,
            kinds=profile.kinds,
            messages=messages,
            adopts=profile.owners,
            borrowed=profile.borrowed,
            subscriptions=profile.subscriptions,
            filters={name: self._filter(profile, name) for name in profile.subscriptions},
            preimages=preimages,
            files={name: resolve_file(file) for name, file in profile.files.items()},
            payloads=payloads,
        )

    def _filter(self, profile: schema.Profile, subscription: str) -> model.Filter:
        """The filter of a subscription (PRO-7). A borrowed kind does not bear the namespace."""
        members = profile.subscriptions[subscription]
        numbers = profile.borrowed | profile.kinds
        kinds = tuple(sorted({numbers[member] for member in members}))
        if members == ("gift-wrap",):
            return model.Filter(kinds, _KEY_TAG, addressed=True)
        if all(member in profile.kinds for member in members):
            return model.Filter(kinds, self._identity_tags["namespace"])
        return model.Filter(kinds)

    def _message(
        self,
        profile: str,
        message: schema.Message,
        marker: schema.Selector | None,
        preimages: dict[str, model.Preimage],
    ) -> model.Message:
        form = message.form or schema.Form(of=message.name, field=None, marks=(), without=())
        marks = form.marks
        if marker:
            marks = (marker, *marks)
        checks = resolve_checks(message, self._classes, preimages)
        return model.Message(
            key=message.name,
            name=message.meaning,
            kind=message.kind,
            author=message.author,
            layout=self._layouts.add_layout(profile, message),
            identity=self._layouts.identity(message),
            marks=tuple(map(resolve_selector, marks)),
            without=tuple(map(resolve_selector, form.without)),
            chosen_by=form.field,
            checks=tuple(map(self._add_check, checks)),
            carries=message.carries,
            shared_with=message.shared_with,
            optional=message.optional,
        )

    def _add_check(self, check: Check) -> str:
        return self._checks.add(check, kebab(f"{check.type}-{check.field}"))


def _severities() -> dict[str, Severity]:
    catalogue = families()
    rules = catalogue["event"] | catalogue["message"]
    return {name: rule.severity for name, rule in rules.items()}


def _own_readings(profile: schema.Profile) -> list[tuple[schema.Message, schema.Selector | None]]:
    """The messages that a profile does not adopt, in the order in which a reader tries them."""
    further_forms = []
    plain_forms = []
    for message, marker in readings(profile):
        if message.name in profile.owners:
            continue
        if message.form:
            further_forms.append((message, marker))
        else:
            plain_forms.append((message, marker))
    return further_forms + plain_forms


def _default_profile(wire: schema.Wire) -> str:
    """The default profile's name. Stops unless a reader can pick one profile for any event."""
    defaults = [name for name, profile in wire.profiles.items() if profile.default]
    if len(defaults) != 1:
        raise SchemaError(f"exactly one manifest has x-default, not {len(defaults)}")
    by_identity: dict[tuple[str, str], str] = {}
    for name, profile in wire.profiles.items():
        if profile.precedes:
            if profile.precedes not in wire.profiles:
                raise SchemaError(f"{name}: x-precedes names no profile")
            continue
        identity = (profile.namespace, profile.version)
        if identity in by_identity:
            raise SchemaError(
                f"{name} and {by_identity[identity]} have one namespace and version: "
                "give the older x-precedes"
            )
        by_identity[identity] = name
    return defaults[0]


def _identity_tags(wire: schema.Wire) -> dict[schema.Identity, str]:
    """The name of each tag that identifies a profile. All profiles must agree on them."""
    names: dict[schema.Identity, set[str]] = {key: set() for key in get_args(schema.Identity)}
    for profile in wire.profiles.values():
        for message in profile.messages.values():
            own = {slot.tag.identifies: slot for slot, _ in message.slots() if slot.tag.identifies}
            if "namespace" not in own or len(own) < 2:
                raise SchemaError("needs x-identifies for namespace and version", message.path)
            for identity, slot in own.items():
                names[identity].add(slot.selector.name)
    for identity, found in names.items():
        if len(found) > 1:
            raise SchemaError(f"the {identity} tag has several names: {sorted(found)}")
    return {identity: min(found, default="") for identity, found in names.items()}
