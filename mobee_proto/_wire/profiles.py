"""How a reader picks the profile and the message of an event."""

from dataclasses import dataclass

from mobee_wire._registry import (
    DEFAULT_PROFILE,
    NAMESPACE_TAG,
    PROFILES,
    VERSION_TAG,
    VERSIONS_TAG,
)
from mobee_wire._runtime import Event, Faults, Message, Named, by_name
from mobee_wire._tables import Codec, Profile

from .._findings import Finding, finding
from .._text import either, quote
from .faults import place

_CODECS = [codec for profile in PROFILES.values() for codec in profile.codecs]
MARKET_KINDS = frozenset(codec.kind for codec in _CODECS)
OWN_KINDS = frozenset(codec.kind for codec in _CODECS if not codec.shared_with)
NAMESPACES = tuple(dict.fromkeys(profile.namespace for profile in PROFILES.values()))


def get_profile(name: str | None) -> Profile:
    if name is not None and name not in PROFILES:
        raise ValueError(f"unknown profile {name!r}: expected {either(PROFILES)}")
    return PROFILES[name or DEFAULT_PROFILE]


def traded_profiles() -> list[str]:
    """The profiles that this package's buyer and seller trade on. They cannot yet carry content."""
    writable = [profile for profile in PROFILES.values() if profile.writable]
    return [profile.name for profile in writable if "commitment" not in profile.preimages]


def codecs_of(profile: Profile) -> list[Codec]:
    """The profile's own codecs, and then those of the messages that it adopts."""
    adopted = [
        codec
        for key, owner in profile.adopts.items()
        for codec in PROFILES[owner].codecs
        if codec.key == key
    ]
    return [*profile.codecs, *adopted]


def codec_of(message: Message) -> Codec:
    """The codec that a decoded message was read by."""
    event = message.event
    codecs = [each for each in PROFILES[message.profile].codecs if each.kind == event.kind]
    codec = _marked(codecs, by_name(event.tags))
    assert codec
    return codec


def _marked(codecs: list[Codec], named: Named) -> Codec | None:
    for codec in codecs:
        if codec.is_marked(named):
            return codec
    return None


@dataclass(frozen=True)
class Unpicked:
    """Why a market event has no codec, and its profile if that much is known."""

    profile: str | None
    finding: Finding


class Picker:
    """Picks among the current profiles, or holds events to the one that is named."""

    def __init__(self, profile: str | None) -> None:
        self._named = None if profile is None else get_profile(profile)
        if self._named:
            self.codecs = codecs_of(self._named)
        else:
            self.codecs = [codec for codec in _CODECS if not PROFILES[codec.profile].precedes]
        self._forms: dict[tuple[str, str, int], list[Codec]] = {}
        for codec in self.codecs:
            self._forms.setdefault((codec.namespace, codec.version, codec.kind), []).append(codec)

    def decode(self, event: Event, faults: Faults) -> tuple[Codec, Message] | Unpicked | None:
        """The event's codec and its message, or why it has none. None if it is not the market's."""
        named = by_name(event.tags)
        try:
            # Nearly every event has one plain tag for its namespace, and one for its version.
            [(_, namespace)], [(_, version)] = named[NAMESPACE_TAG], named[VERSION_TAG]
            forms = self._forms[namespace, version, event.kind]
        except (KeyError, ValueError):
            found = self._search(event, named)
            if not isinstance(found, Codec):
                return found
            return found, found.decode(event, named, faults)
        for codec in forms:
            if not (codec.marks or codec.without) or codec.is_marked(named):
                # An old heartbeat has a third tag that names its profile.
                return codec, codec.decode(event, named, faults, len(codec.identity) == 2)
        return _unmarked(event, forms)

    def _search(self, event: Event, named: Named) -> Codec | Unpicked | None:
        ours = {t[1]: t for t in named.get(NAMESPACE_TAG, ()) if t[1:] and t[1] in NAMESPACES}
        if not ours:
            return _no_namespace(event) if event.kind in OWN_KINDS else None
        namespace, tag = ours.popitem()
        pointer = f"{place(event, tag)}/1"
        if ours:
            both = quote([*ours, namespace])
            return _unsupported("The event names two markets", pointer, "one namespace", both)
        if self._named and namespace != self._named.namespace:
            problem = f"The event is not of {self._named.name}"
            return _unsupported(problem, pointer, quote(self._named.namespace), quote(namespace))
        versions = dict.fromkeys(
            each.version for each in self.codecs if each.namespace == namespace
        )
        # An event with no version at all is read by its kind, and the decoder asks for the tag.
        stated = {t[1]: t for t in named.get(VERSION_TAG, ()) if t[1:]}
        if VERSION_TAG not in named:
            stated = {version: t for t in named.get(VERSIONS_TAG, ()) for version in t[1:]}
        fitting = [version for version in versions if version in stated or not stated]
        if not fitting:
            version, tag = stated.popitem()
            known = either(sorted(map(quote, versions)))
            problem = f"No profile in use has this version of {namespace}"
            return _unsupported(problem, f"{place(event, tag)}/1", known, quote(version))
        for version in fitting:
            if forms := self._forms.get((namespace, version, event.kind)):
                return _marked(forms, named) or _unmarked(event, forms)
        kinds = sorted(kind for *wire, kind in self._forms if wire == [namespace, fitting[0]])
        problem = f"No profile in use has this kind in version {fitting[0]} of {namespace}"
        return _unsupported(problem, "/kind", either(map(str, kinds)), str(event.kind))


def unchecked_kind(event: Event) -> list[Finding]:
    """A note if the event, whose kind no profile owns, names the market all the same."""
    for tag in event.tags:
        if tag[0] == NAMESPACE_TAG and len(tag) > 1 and tag[1] in NAMESPACES:
            problem = f"The event names the market {tag[1]}, but no profile has kind {event.kind}"
            return [finding("kind.unchecked", f"{problem}, so its tags were not checked", "/kind")]
    return []


def _unsupported(problem: str, pointer: str, expected: str, actual: str) -> Unpicked:
    found = finding("profile.unsupported", problem, pointer, expected=expected, actual=actual)
    return Unpicked(None, found)


def _no_namespace(event: Event) -> Unpicked:
    found = finding(
        "profile.missing",
        f"Kind {event.kind} is a market kind, but the event names no market",
        "/tags",
        expected=either(quote([NAMESPACE_TAG, namespace]) for namespace in NAMESPACES),
        actual="no such tag",
    )
    return Unpicked(None, found)


def _unmarked(event: Event, codecs: list[Codec]) -> Unpicked:
    markers = [codec.marks[0] for codec in codecs if codec.marks]
    expected = either(marker.form for marker in markers)
    problem = f"Kind {event.kind} carries several messages, and no tag says which this is"
    tag = next((tag for tag in event.tags if tag[0] == markers[0].name), None)
    if tag:
        found = finding(
            "tag.value", problem, place(event, tag), expected=expected, actual=quote(tag)
        )
    else:
        found = finding("tag.missing", problem, "/tags", expected=expected, actual="no such tag")
    return Unpicked(codecs[0].profile, found)
