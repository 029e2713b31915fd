"""`_registry.py`: the profiles as data, and the tags that identify one."""

from mobee_proto._schema.model import Payload, Profile, Property, Value, Wire
from mobee_proto._schema.source import SchemaError

from .text import call, literal, mapping, module, snake, tuple_of
from .values import Values


def _strings(texts: tuple[str, ...]) -> str:
    return tuple_of(map(literal, texts))


def _check_identities(wire: Wire) -> str:
    """Return the default profile's name, if a reader can pick one profile for any event."""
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


def _identifying_tags(wire: Wire) -> list[str]:
    names: dict[str, set[str]] = {"namespace": set(), "version": set(), "versions": set()}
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
    return [f"{role.upper()}_TAG = {literal(min(found or ['']))}" for role, found in names.items()]


class Registry:
    def __init__(self, wire: Wire, values: Values) -> None:
        self._wire, self._values = wire, values
        self._payloads: dict[Payload, str] = {}
        self._blocks: list[str] = []

    def render(self, classes: str) -> str:
        wire = self._wire
        profiles = mapping((name, self._profile(each)) for name, each in wire.profiles.items())
        hexes = {key: getattr(wire.envelope, key) for key in ("id", "pubkey", "sig")}
        envelope = mapping((key, self._values.rule(value)) for key, value in hexes.items())
        imports = [
            "from collections.abc import Mapping",
            "from . import _values as values",
            f"from ._profiles import {', '.join(map(snake, wire.profiles))}",
            "from ._runtime import ANY, File, Payload, Preimage, Profile, Property, one_of",
            f"from ._messages import {classes}",
        ]
        blocks = [
            f"DEFAULT_PROFILE = {literal(_check_identities(wire))}",
            "\n".join(_identifying_tags(wire)),
            f"ENVELOPE = {envelope}",
            f"# The class of each known value, by field.\nCLASSES = {self._classes()}",
            *self._blocks,
            f"PROFILES: Mapping[str, Profile] = {profiles}",
        ]
        return module("The kind registry of each profile.", "\n".join(imports), blocks)

    def _classes(self) -> str:
        classes: dict[str, dict[str, str]] = {}
        for profile in self._wire.profiles.values():
            for slot, _ in (each for m in profile.messages.values() for each in m.slots()):
                for element in slot.tag.bound:
                    for name, members in element.value.classes:
                        known = classes.setdefault(str(element.field), {})
                        known.update(dict.fromkeys(members, literal(name)))
        return mapping((field, mapping(known.items())) for field, known in classes.items())

    def _profile(self, profile: Profile) -> str:
        preimages = {
            name: call("Preimage", text=literal(each.text))
            if each.text is not None
            else call("Preimage", array=_strings(each.array), domain=literal(each.domain))
            for name, each in profile.preimages.items()
        }
        files = {
            name: call(
                "File",
                path=literal(each.path),
                marker=literal(each.marker),
                earlier_markers=_strings(each.earlier_markers),
                lines=_strings(each.lines),
            )
            for name, each in profile.files.items()
        }
        return call(
            "Profile",
            name=literal(profile.name),
            description=literal(profile.description),
            namespace=literal(profile.namespace),
            version=literal(profile.version),
            writable=profile.writable,
            precedes=literal(profile.precedes),
            kinds=profile.kinds,
            borrowed=profile.borrowed,
            subscriptions={name: profile.subscribed(name) for name in profile.subscriptions},
            preimages=mapping(preimages.items()),
            files=mapping(files.items()),
            payloads=mapping((name, self._payload(p)) for name, p in profile.payloads.items()),
            codecs=f"{snake(profile.name)}.CODECS",
        )

    def _payload(self, payload: Payload) -> str:
        if payload not in self._payloads:
            properties = tuple_of(self._property(each) for each in payload.properties)
            name = f"_{payload.class_name.upper()}"
            name += f"_{len(self._payloads)}" * (name in self._payloads.values())
            self._payloads[payload] = name
            self._blocks.append(f"{name} = Payload({payload.class_name}, {properties})")
        return self._payloads[payload]

    def _property(self, each: Property) -> str:
        constant = None
        if isinstance(each.shape, Value):
            shape = self._values.rule(each.shape)
            constant = None if each.field else literal((each.shape.reader.choices or ("",))[0])
        else:
            shape = repr(each.shape) if isinstance(each.shape, range) else self._payload(each.shape)
        return call(
            "Property",
            key=literal(each.key),
            field=literal(each.field),
            shape=shape,
            constant=constant,
            required=each.required or None,
            nullable=each.nullable or None,
            always=each.always or None,
            min_items=each.min_items,
        )
