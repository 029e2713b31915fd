"""How a reader picks the profile and the message of an event."""

from mobee_wire._registry import (
    DEFAULT_PROFILE,
    NAMESPACE_TAG,
    PROFILES,
    VERSION_TAG,
    VERSIONS_TAG,
)
from mobee_wire._runtime import Codec, Event, Message, Named, Profile, Tag

from .faults import place
from .findings import Finding, either, finding, quote

_CODECS = [codec for profile in PROFILES.values() for codec in profile.codecs]
MARKET_KINDS = frozenset(codec.kind for codec in _CODECS)
OWN_KINDS = frozenset(codec.kind for codec in _CODECS if not codec.shared_with)
NAMESPACES = tuple(dict.fromkeys(profile.namespace for profile in PROFILES.values()))


def get_profile(name: str | None) -> Profile:
    if name is not None and name not in PROFILES:
        raise ValueError(f"unknown profile {name!r}: expected {either(PROFILES)}")
    return PROFILES[name or DEFAULT_PROFILE]


def _of_kind(profile: Profile, kind: int) -> list[Codec]:
    return [codec for codec in profile.codecs if codec.kind == kind]


def _marked(codecs: list[Codec], tags: list[Tag]) -> Codec | None:
    for codec in codecs:
        if codec.marker is None or any(map(codec.marker.selects, tags)):
            return codec
    return None


class Picker:
    """Picks among the current profiles, or holds events to the one that is named."""

    def __init__(self, profile: str | None) -> None:
        current = [each for each in PROFILES.values() if not each.precedes]
        self._profiles = current if profile is None else [get_profile(profile)]
        self._plain = {
            (each.namespace, each.version, codec.kind): codec
            for each in self._profiles
            for codec in each.codecs
            if codec.marker is None
        }
        self._alike: dict[tuple[str, int], list[Codec]] = {}
        for each in self._profiles:
            for codec in each.codecs:
                self._alike.setdefault((each.namespace, codec.kind), []).append(codec)

    def skim(self, event: Event) -> tuple[Codec, Message] | None:
        """What `pick` and its codec would give, if the tags are faultless and as emitted."""
        for tag in reversed(event.tags):  # Writers put the namespace near the end.
            if tag[0] == NAMESPACE_TAG:
                for codec in self._alike.get((tag[-1], event.kind), ()):
                    if message := codec.skim(event):
                        return codec, message
                break
        return None

    def pick(self, event: Event, named: Named) -> Codec | tuple[str | None, Finding] | None:
        """The codec; or a profile, if known, and why there is no codec; or None if not ours."""
        try:
            [(_, namespace)], [(_, version)] = named[NAMESPACE_TAG], named[VERSION_TAG]
            return self._plain[namespace, version, event.kind]
        except (KeyError, ValueError):
            return self._search(event, named)

    def _search(self, event: Event, named: Named) -> Codec | tuple[str | None, Finding] | None:
        ours = {t[1]: t for t in named.get(NAMESPACE_TAG, ()) if t[1:] and t[1] in NAMESPACES}
        if not ours:
            return (None, _no_namespace(event)) if event.kind in OWN_KINDS else None
        namespace, tag = ours.popitem()
        pointer = f"{place(event, tag)}/1"
        if ours:
            both = quote([*ours, namespace])
            return _unsupported("The event names two markets", pointer, "one namespace", both)
        profiles = [each for each in self._profiles if each.namespace == namespace]
        if not profiles:
            wanted = self._profiles[0]
            problem = f"The event is not of {wanted.name}"
            return _unsupported(problem, pointer, quote(wanted.namespace), quote(namespace))
        # An event with no version at all is read by its kind, and the decoder asks for the tag.
        stated = {t[1]: t for t in named.get(VERSION_TAG, ()) if t[1:]}
        if VERSION_TAG not in named:
            stated = {version: t for t in named.get(VERSIONS_TAG, ()) for version in t[1:]}
        fitting = [each for each in profiles if each.version in stated or not stated]
        if not fitting:
            version, tag = stated.popitem()
            known = either(sorted({quote(each.version) for each in profiles}))
            problem = f"No profile in use has this version of {namespace}"
            return _unsupported(problem, f"{place(event, tag)}/1", known, quote(version))
        for profile in fitting:
            if codecs := _of_kind(profile, event.kind):
                return _marked(codecs, event.tags) or (profile.name, _unmarked(event, codecs))
        kinds = either(map(str, sorted(set(fitting[0].kinds.values()))))
        problem = f"{fitting[0].name} has no such kind"
        return _unsupported(problem, "/kind", kinds, str(event.kind))


def unchecked_kind(event: Event) -> list[Finding]:
    """A note if the event, whose kind no profile owns, names the market all the same."""
    for tag in event.tags:
        if tag[0] == NAMESPACE_TAG and len(tag) > 1 and tag[1] in NAMESPACES:
            problem = f"The event names the market {tag[1]}, but no profile has kind {event.kind}"
            return [finding("kind.unchecked", f"{problem}, so its tags were not checked", "/kind")]
    return []


def _unsupported(problem: str, pointer: str, expected: str, actual: str) -> tuple[None, Finding]:
    return None, finding("profile.unsupported", problem, pointer, expected=expected, actual=actual)


def _no_namespace(event: Event) -> Finding:
    return finding(
        "profile.missing",
        f"Kind {event.kind} is a market kind, but the event names no market",
        "/tags",
        expected=either(quote([NAMESPACE_TAG, namespace]) for namespace in NAMESPACES),
        actual="no such tag",
    )


def _unmarked(event: Event, codecs: list[Codec]) -> Finding:
    markers = [codec.marker for codec in codecs if codec.marker]
    name, expected = markers[0].constants[0][1], either(marker.form for marker in markers)
    problem = f"Kind {event.kind} carries several messages, and no tag says which this is"
    for tag in event.tags:
        if tag[0] == name:
            pointer = place(event, tag)
            return finding("tag.value", problem, pointer, expected=expected, actual=quote(tag))
    return finding("tag.missing", problem, "/tags", expected=expected, actual="no such tag")
