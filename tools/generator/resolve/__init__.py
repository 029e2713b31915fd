"""Resolves the schemas into the model. `resolve` is the way in."""

from mobee_proto._schema import model as schema
from mobee_proto._schema.checks import Check
from mobee_proto._schema.load import load_wire
from mobee_proto._schema.sharing import readings
from mobee_proto._schema.source import SchemaError, Source
from mobee_proto._schema.states import load_states
from mobee_proto._schema.values import load_payload

from .. import model
from .checks import resolve_checks
from .classes import derive_classes
from .layouts import Layouts, resolve_selector
from .table import Table
from .templates import resolve_file, resolve_preimage
from .values import Values, integer_shape

_IDENTITIES: tuple[model.Identity, ...] = ("namespace", "version", "versions")


def resolve(source: Source) -> model.Model:
    return _Resolver(load_wire(source)).resolve(source)


class _Resolver:
    def __init__(self, wire: schema.Wire) -> None:
        self._wire = wire
        self._classes = derive_classes(wire)
        self._values = Values()
        self._layouts = Layouts(self._classes, self._values)
        self._checks: Table[Check] = Table()

    def resolve(self, source: Source) -> model.Model:
        wire, values, layouts = self._wire, self._values, self._layouts
        envelope = model.Envelope(
            values.value(wire.envelope.id, "id"),
            values.value(wire.envelope.pubkey, "pubkey"),
            values.value(wire.envelope.sig, "sig"),
            integer_shape(wire.envelope.created_at),
            integer_shape(wire.envelope.kind),
        )
        profiles = {name: self._profile(profile) for name, profile in wire.profiles.items()}
        request = source.root("payloads/payment-request.json")
        payment_request = model.PaymentRequest(
            request["x-prefix"].of(str), values.object(load_payload(request))
        )
        return model.Model(
            format=1,
            default_profile=_default_profile(wire),
            identity_tags=_identity_tags(wire),
            envelope=envelope,
            values=values.values.entries,
            objects=values.objects.entries,
            classes=self._classes,
            tags=layouts.tags.entries,
            groups=layouts.groups.entries,
            rules=layouts.rules.entries,
            layouts=layouts.layouts.entries,
            checks=self._checks.entries,
            profiles=profiles,
            payment_request=payment_request,
            states=load_states(source),
        )

    def _profile(self, profile: schema.Profile) -> model.Profile:
        preimages = {name: resolve_preimage(name, each) for name, each in profile.preimages.items()}
        own = [entry for entry in readings(profile) if entry[0].name not in profile.owners]
        # A further form is picked before the message's plain one.
        own.sort(key=lambda entry: entry[0].form is None)
        return model.Profile(
            profile.description,
            profile.namespace,
            profile.version,
            profile.writable,
            profile.precedes,
            profile.kinds,
            tuple(self._message(profile.name, *entry, preimages) for entry in own),
            profile.owners,
            profile.borrowed,
            profile.subscriptions,
            preimages,
            {name: resolve_file(file) for name, file in profile.files.items()},
            {name: self._values.object(payload) for name, payload in profile.payloads.items()},
        )

    def _message(
        self,
        profile: str,
        message: schema.Message,
        marker: schema.Selector | None,
        preimages: dict[str, model.Preimage],
    ) -> model.Message:
        form = message.form or schema.Form(message.name, None, (), ())
        marks = (marker, *form.marks) if marker else form.marks
        checks = resolve_checks(message, self._classes, preimages)
        return model.Message(
            message.name,
            message.meaning,
            message.kind,
            message.author,
            self._layouts.layout(profile, message),
            self._layouts.identity(message),
            tuple(map(resolve_selector, marks)),
            tuple(map(resolve_selector, form.without)),
            form.field,
            tuple(self._checks.add(check, _check_name(check)) for check in checks),
            message.carries,
            message.shared_with,
            message.optional,
        )


def _check_name(check: Check) -> str:
    return f"{check.type}-{check.field}".replace(".", "-").replace("_", "-")


def _default_profile(wire: schema.Wire) -> str:
    """The default profile's name. Stops unless a reader can pick one profile for any event."""
    defaults = [name for name, profile in wire.profiles.items() if profile.default]
    if len(defaults) != 1:
        raise SchemaError(f"exactly one manifest has x-default, not {len(defaults)}")
    seen: dict[tuple[str, str], str] = {}
    for name, profile in wire.profiles.items():
        if profile.precedes:
            if profile.precedes not in wire.profiles:
                raise SchemaError(f"{name}: x-precedes names no profile")
        elif (other := seen.setdefault((profile.namespace, profile.version), name)) != name:
            raise SchemaError(
                f"{name} and {other} have one namespace and version: give the older x-precedes"
            )
    return defaults[0]


def _identity_tags(wire: schema.Wire) -> dict[model.Identity, str]:
    """The name of each tag that identifies a profile. All profiles must agree on them."""
    names: dict[str, set[str]] = {role: set() for role in _IDENTITIES}
    for profile in wire.profiles.values():
        for message in profile.messages.values():
            own = {slot.tag.identifies: slot for slot, _ in message.slots() if slot.tag.identifies}
            if "namespace" not in own or len(own) < 2 or not set(own) <= set(names):
                raise SchemaError(f"{message.path}: needs x-identifies for namespace and version")
            for role, slot in own.items():
                names[role].add(slot.selector.name)
    for role, found in names.items():
        if len(found) > 1:
            raise SchemaError(f"the {role} tag has several names: {sorted(found)}")
    return {role: min(names[role], default="") for role in _IDENTITIES}
