"""How a reader picks the profile and the message of an event.

The namespace and the version give the profile (PRO-2), and the kind gives the message (PRO-5).
Where several forms share a kind, each has **marks**: constant tags that tell it from the others.
"""

from dataclasses import dataclass

from mobee_wire._registry import (
    DEFAULT_PROFILE,
    NAMESPACE_TAG,
    PROFILES,
    VERSION_TAG,
    VERSIONS_TAG,
)
from mobee_wire._runtime import Event, Faults, Message, Named, Tag, by_name
from mobee_wire._tables import Codec, Profile

from .._findings import Finding, finding
from .._text import either, quote
from .faults import tag_pointer

CODECS = [codec for profile in PROFILES.values() for codec in profile.codecs]
MARKET_KINDS = frozenset(codec.kind for codec in CODECS)
# The market's kinds, without those that other uses of Nostr share.
OWN_KINDS = frozenset(codec.kind for codec in CODECS if not codec.shared_with)
NAMESPACES = tuple(dict.fromkeys(profile.namespace for profile in PROFILES.values()))


def get_profile(name: str | None) -> Profile:
    """The named profile, or the default one for None. Raises `ValueError` for an unknown name."""
    if name is not None and name not in PROFILES:
        raise ValueError(f"unknown profile {name!r}: expected {either(PROFILES)}")
    return PROFILES[name or DEFAULT_PROFILE]


def traded_profiles() -> list[str]:
    """The profiles that this package's buyer and seller trade on, oldest first."""
    return [profile.name for profile in PROFILES.values() if profile.writable]


def codecs_of(profile: Profile) -> list[Codec]:
    """The profile's own codecs, and then those of the messages that it adopts."""
    adopted = [
        codec
        for key, owner in profile.adopts.items()
        for codec in PROFILES[owner].codecs
        if codec.key == key
    ]
    return [*profile.codecs, *adopted]


def fields_of(profile: str, message: type[Message]) -> set[str]:
    """The fields of a class of message for which the profile has tags."""
    codecs = [codec for codec in codecs_of(get_profile(profile)) if codec.cls is message]
    return {field for codec in codecs for rule in codec.tags for field in rule.fields}


def heartbeat_profile(profile: str) -> str:
    """The profile whose heartbeat a seller on this one writes (PRO-9)."""
    return get_profile(profile).adopts.get("heartbeat", profile)


def codec_of(message: Message) -> Codec:
    """The codec that a decoded message was read by."""
    event = message.event
    codecs = [codec for codec in PROFILES[message.profile].codecs if codec.kind == event.kind]
    codec = _marked(codecs, by_name(event.tags))
    assert codec
    return codec


def _marked(codecs: list[Codec], named: Named) -> Codec | None:
    """The first codec whose marks are among the tags."""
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
            self.codecs = [codec for codec in CODECS if not PROFILES[codec.profile].precedes]
        # The codecs of each namespace, version and kind.
        self._forms: dict[tuple[str, str, int], list[Codec]] = {}
        for codec in self.codecs:
            self._forms.setdefault((codec.namespace, codec.version, codec.kind), []).append(codec)

    def decode(self, event: Event, faults: Faults) -> tuple[Codec, Message] | Unpicked | None:
        """The event's codec and its message, or why it has none. None if it is not the market's."""
        named = by_name(event.tags)
        try:
            # Nearly every event has one plain tag for its namespace, and one for its version.
            [(_, namespace)] = named[NAMESPACE_TAG]
            [(_, version)] = named[VERSION_TAG]
            forms = self._forms[namespace, version, event.kind]
        except (KeyError, ValueError):
            found = self._search(event, named)
            if not isinstance(found, Codec):
                return found
            return found, found.decode(event, named, faults)
        for codec in forms:
            is_only_form = not codec.marks and not codec.without
            if is_only_form or codec.is_marked(named):
                # Two tags that name the profile are known to be sound. Some heartbeats have three.
                identified = len(codec.identity) == 2
                return codec, codec.decode(event, named, faults, identified)
        return _unmarked(event, forms)

    def _search(self, event: Event, named: Named) -> Codec | Unpicked | None:
        """The codec of an event whose namespace or version is absent, repeated or unknown."""
        markets = {
            tag[1]: tag
            for tag in named.get(NAMESPACE_TAG, ())
            if len(tag) > 1 and tag[1] in NAMESPACES
        }
        if not markets:
            return _no_namespace(event) if event.kind in OWN_KINDS else None
        namespace = list(markets)[-1]
        pointer = f"{tag_pointer(event, markets[namespace])}/1"
        if len(markets) > 1:
            problem = "The event names two markets"
            return _unsupported(problem, pointer, "one namespace", quote(list(markets)))
        if self._named and namespace != self._named.namespace:
            problem = f"The event is not of {self._named.name}"
            return _unsupported(problem, pointer, quote(self._named.namespace), quote(namespace))
        return self._search_versions(event, named, namespace)

    def _search_versions(self, event: Event, named: Named, namespace: str) -> Codec | Unpicked:
        versions = dict.fromkeys(
            codec.version for codec in self.codecs if codec.namespace == namespace
        )
        stated = _stated_versions(named)
        # An event with no version at all is read by its kind, and the decoder asks for the tag.
        fitting = [version for version in versions if version in stated or not stated]
        if not fitting:
            version, tag = stated.popitem()
            known = either(sorted(map(quote, versions)))
            problem = f"No profile in use has this version of {namespace}"
            return _unsupported(problem, f"{tag_pointer(event, tag)}/1", known, quote(version))
        for version in fitting:
            forms = self._forms.get((namespace, version, event.kind))
            if forms:
                return _marked(forms, named) or _unmarked(event, forms)
        version = fitting[0]
        kinds = {
            codec.kind
            for codec in self.codecs
            if codec.namespace == namespace and codec.version == version
        }
        problem = f"No profile in use has this kind in version {version} of {namespace}"
        return _unsupported(problem, "/kind", either(map(str, sorted(kinds))), str(event.kind))


def _stated_versions(named: Named) -> dict[str, Tag]:
    """Each version that an event states, with its tag. A heartbeat may only list them (PRO-3)."""
    if VERSION_TAG in named:
        return {tag[1]: tag for tag in named[VERSION_TAG] if len(tag) > 1}
    return {version: tag for tag in named.get(VERSIONS_TAG, ()) for version in tag[1:]}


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
    """The refusal of an event that has a market's kind and names no market (PRO-1)."""
    found = finding(
        "profile.missing",
        f"Kind {event.kind} is a market kind, but the event names no market",
        "/tags",
        expected=either(quote([NAMESPACE_TAG, namespace]) for namespace in NAMESPACES),
        actual="no such tag",
    )
    return Unpicked(None, found)


def _unmarked(event: Event, codecs: list[Codec]) -> Unpicked:
    """The refusal of an event that has the marks of none of its kind's forms (PRO-5)."""
    markers = [codec.marks[0] for codec in codecs if codec.marks]
    expected = either(marker.form for marker in markers)
    problem = f"Kind {event.kind} carries several messages, and no tag says which this is"
    tag = next((tag for tag in event.tags if tag[0] == markers[0].name), None)
    if tag:
        pointer = tag_pointer(event, tag)
        found = finding("tag.value", problem, pointer, expected=expected, actual=quote(tag))
    else:
        found = finding("tag.missing", problem, "/tags", expected=expected, actual="no such tag")
    return Unpicked(codecs[0].profile, found)
