"""Which of a file's constants speak of the wire, and of what.

A name alone cannot say: a relay has many kinds, and `RESULT` or `VERSION` may be anything. So a
name makes a candidate, and its neighbours decide whether a wrong value is a fault or a stranger.
"""

import re
from collections import defaultdict
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from ..._schema.model import Profile, Wire
from .sources.evaluate import Constant, Value
from .sources.syntax import Name, Ref, Unknown, words


def _set(text: str) -> frozenset[str]:
    return frozenset(text.split())


IDENTITIES = ("namespace", "version")
# The subscription that holds every message, or the meaning of a name such as `ALL_KINDS`.
EVERY = "all"
_KIND = _set("kind kinds")
_NEUTRAL = _set(
    """default exports event events nostr market marketplace protocol proto wire message messages
    msg const consts constants registry defs profile profiles v k"""
)
_ORDINARY = _KIND | _NEUTRAL | _set("job jobs trade dvm legacy old")
_HOLDERS = _KIND | _set("value number num const id")
_BUILT_IN = _set("u i uint int usize integer number string str")
_LISTS = _KIND | _NEUTRAL | _set("subscription subscriptions list lists set filter filters relay")
_WHOLE = _set(
    """all subscribed subscribe allowed allow allowlist whitelist supported known accepted admitted
    namespaced is allows admits accepts"""
)
_MARKS = {
    "namespace": _set("namespace ns tag topic hashtag"),
    "version": _set("version ver"),
}
_VERSIONED = _set("protocol proto wire tag")
_NEAR = 100
_BOUNDS = _set("min max first last base start end begin low high lowest highest range block")


@dataclass(frozen=True)
class Known:
    """A constant and what it stands for: a message, an identity or a subscription."""

    constant: Constant
    value: Value
    role: Literal["kind", "identity", "list"]
    means: str
    # Its name leaves no doubt, so that no other evidence is needed.
    certain: bool = False


@dataclass(frozen=True)
class _Words:
    constant: Constant
    scope: Name
    own: Name
    branded: bool  # it holds a market's name

    @property
    def all(self) -> frozenset[str]:
        return frozenset((*self.scope, *self.own))


def _without(sequence: Name, run: Name) -> Name | None:
    for start in range(len(sequence)):
        if sequence[start : start + len(run)] == run:
            return (*sequence[:start], "*", *sequence[start + len(run) :])
    return None


def in_place_of_message(constant: Constant, of: Known) -> Name | None:
    """If a name is a kind's with other words in the message's place, those words."""
    name, model = words(constant.label), _without(words(of.constant.label), words(of.means))
    if not model or _KIND.isdisjoint(model) or not _BOUNDS.isdisjoint(name):
        return None
    found = re.fullmatch(" ".join(model).replace("*", "(.+)"), " ".join(name))
    return tuple(found[1].split()) if found else None


def _singular(found: Iterable[str]) -> frozenset[str]:
    return frozenset(word.removesuffix("s") for word in found)


class Vocabulary:
    """All that the schemas say of names and numbers, seen from one profile."""

    def __init__(self, wire: Wire, profile: Profile) -> None:
        self.profile = profile
        profiles = wire.profiles.values()
        everywhere = [message for each in profiles for message in each.messages.values()]
        # A registry need not have an optional kind, so the name of one marks no constant as ours.
        optional = {each.meaning for each in everywhere if each.optional}
        optional -= set(profile.required_kinds)
        messages = [each for each in everywhere if each.meaning not in optional]
        self.messages = sorted({m.meaning for m in messages}, key=lambda name: (-len(name), name))
        self.optional = {name: kind for name, kind in profile.kinds.items() if name in optional}
        # A profile that adopts another's messages is a later one, unknown to older files.
        self.versions = {each.version for each in profiles if each is profile or not each.owners}
        self.profiles = sorted(map(words, wire.profiles), key=len, reverse=True)
        self.brands = frozenset(word for each in profiles for word in words(each.namespace))
        self.roles = frozenset(message.author for message in messages)
        self.tags = {
            slot.tag.identifies: slot.selector.name
            for message in profile.messages.values()
            for slot, _ in message.slots()
            if slot.tag.identifies
        }
        self.anywhere: dict[str, set[int | str]] = defaultdict(set)
        for each in profiles:
            for name, value in self.values(each).items():
                self.anywhere[name].add(value)
        self.lists = {
            name: [each for each in members if each in profile.required_kinds]
            for name, members in profile.subscriptions.items()
        } | {EVERY: list(profile.required_kinds)}

    def words(self, text: str) -> Name:
        """A message's name is one word, however its capitals fall."""
        found: list[str] = []
        for word in words(text):
            joins = found and found[-1] + word in self.messages
            found.append(found.pop() + word if joins else word)
        return tuple(found)

    @staticmethod
    def values(profile: Profile) -> dict[str, int | str]:
        return {**profile.kinds, "namespace": profile.namespace, "version": profile.version}


class Recogniser:
    def __init__(self, vocabulary: Vocabulary, value: Callable[[Constant], Value]) -> None:
        self._vocabulary, self._value = vocabulary, value
        self._kinds = vocabulary.profile.required_kinds
        names = [*vocabulary.messages, *vocabulary.tags.values(), *_MARKS["version"]]
        self._telling = frozenset(words(" ".join(names)))
        self._usual = _ORDINARY | _HOLDERS | vocabulary.brands | vocabulary.roles

    def recognise(self, constants: list[Constant], named: Mapping[Constant, str]) -> list[Known]:
        """`named` holds what the configuration says that a constant means."""
        split = self._split([c for c in constants if c not in named and not self._is_idle(c)])
        known = [self._named(constant, means) for constant, means in named.items()]
        known += self._kinds_in(split)
        homes = {k.constant.name[:cut] for k in known for cut in range(len(k.constant.name))}
        # A record or a module that holds kinds is the market's, whatever it is called.
        identities = self._identities(
            [replace(n, scope=()) if n.constant.name[:-1] in homes else n for n in split]
        )
        guest = self._is_guest(constants, known)
        known += [each for each in identities if not guest or self._is_ours(each)]
        known += [each for word in split if (each := self._list(word))]
        return sorted(known, key=lambda each: each.constant.binding.line)

    def _is_branded(self, constant: Constant) -> bool:
        return not self._vocabulary.brands.isdisjoint(words(constant.label))

    def _is_guest(self, constants: list[Constant], known: list[Known]) -> bool:
        """Whether the file is another protocol's, in which the market's kinds bear its name."""
        kinds = [each for each in constants if _KIND & set(words(each.label))]
        ours = [each for each in known if self._is_branded(each.constant)]
        return 2 * len(ours) > len(known) and len(kinds) > 3 * len(known)

    def _is_ours(self, known: Known) -> bool:
        vocabulary = self._vocabulary
        usual = (
            vocabulary.versions if known.means == "version" else vocabulary.anywhere[known.means]
        )
        familiar = str(known.value.data) in usual
        return self._is_branded(known.constant) or (familiar and isinstance(known.value.data, str))

    def _is_idle(self, constant: Constant) -> bool:
        """Most of a large file is plain numbers whose names are no concern of ours."""
        found = self._vocabulary.words(" ".join(constant.name[-2:]))
        return isinstance(constant.binding.value, int) and self._telling.isdisjoint(found)

    def _named(self, constant: Constant, means: str) -> Known:
        known = Known(constant, self._value(constant), "kind", means, certain=True)
        if means in self._vocabulary.messages or means in self._vocabulary.optional:
            return known
        return replace(known, role="identity" if means in IDENTITIES else "list")

    def _split(self, constants: list[Constant]) -> list[_Words]:
        """Names as words. What is named after another profile is left out, beside this one's."""
        mine: list[_Words] = []
        others: list[_Words] = []
        for constant in constants:
            name = constant.name
            cut = -2 if len(name) > 1 and set(words(name[-1])) <= _HOLDERS else -1
            typed = set(words(constant.binding.type)) - _BUILT_IN
            scope = words(" ".join([*name[:cut], *sorted(w for w in typed if w.isalpha())]))
            own = self._vocabulary.words(" ".join(name[cut:]))
            owner = next((p for p in self._vocabulary.profiles if _without(scope + own, p)), None)
            if owner:
                scope, own = (_without(each, owner) or each for each in (scope, own))
            branded = bool(owner or self._vocabulary.brands & {*scope, *own})
            scope, own = (tuple(w for w in each if w.isalpha()) for each in (scope, own))
            foreign = owner not in (None, words(self._vocabulary.profile.name))
            (others if foreign else mine).append(_Words(constant, scope, own, branded))
        return mine if any(self._message(each) for each in mine) else mine + others

    def _message(self, name: _Words) -> tuple[str, Name] | None:
        """The message in a name, and the rest of the name."""
        found = [
            (message, rest)
            for message in self._vocabulary.messages
            if (rest := _without(name.own, words(message)))
        ]
        if len(found) > 1:  # As in `ACCEPT_RESULT_KIND`: the number must say which.
            data = self._value(name.constant).data
            found = [each for each in found if self._kinds.get(each[0]) == data][:1]
        return found[0] if found else None

    def _kinds_in(self, split: list[_Words]) -> list[Known]:
        # A family is the constants whose names differ in the message alone.
        families: dict[object, list[tuple[_Words, Known]]] = defaultdict(list)
        for name in split:
            if found := self._message(name):
                known = Known(name.constant, self._value(name.constant), "kind", found[0])
                style = name.constant.name[-1].isupper(), name.constant.name[-1].islower()
                if known.value.data is not None and not isinstance(known.value.data, tuple):
                    # Unusual words mark a family well enough, and ordinary ones may then vary.
                    unusual = frozenset(found[1]) - self._usual - {"*"}
                    families[name.scope, unusual or found[1], style].append((name, known))
        sure, doubtful = [], []
        for family in families.values():
            proven = self._proven(family)
            for name, known in family:
                verdict = self._verdict(name, known, proven)
                if verdict:
                    sure.append((name, known))
                elif verdict is None:
                    doubtful.append((name, known))
        return [known for _, known in sure] + [
            known for name, known in doubtful if self._is_meant(name, known, sure)
        ]

    def _plain(self, name: _Words, known: Known) -> bool:
        looked_at = set(name.own) if _KIND & set(name.own) else name.all
        return looked_at <= self._usual | set(words(known.means))

    def _proven(self, family: list[tuple[_Words, Known]]) -> bool:
        """Whether numbers show that a family is a registry."""
        right = [known for _, known in family if known.value.data == self._kinds.get(known.means)]
        familiar = {
            k.means for _, k in family if k.value.data in self._vocabulary.anywhere[k.means]
        }
        name, known = family[0]
        if self._plain(name, known):
            return len(familiar) > 1 or bool(right)
        return len(familiar) > 1 or (bool(_KIND & name.all) and len(right) == len(family))

    def _verdict(self, name: _Words, known: Known, proven: bool) -> bool | None:
        """Whether this is a kind of the market. None leaves it to the rest of the file."""
        data = known.value.data
        if known.constant.imported and isinstance(data, Unknown):
            return False
        if proven:
            return True
        if not self._plain(name, known) or (isinstance(data, str) and not data.isdigit()):
            return False
        near = isinstance(data, int) and any(abs(data - k) <= _NEAR for k in self._kinds.values())
        return True if near or (name.branded and _KIND & name.all) else None

    def _is_meant(self, name: _Words, known: Known, sure: list[tuple[_Words, Known]]) -> bool:
        if not name.branded and 2 * sum(each.branded for each, _ in sure) > len(sure):
            return False  # The file puts the market's name on the market's kinds.
        data, says_kind = known.value.data, bool(_KIND & name.all)
        if any(other.means == known.means for _, other in sure):
            return says_kind and not (isinstance(data, int) and data < 1000)
        return says_kind or not isinstance(data, Unknown) or known.constant.name[-1].isupper()

    def _list(self, name: _Words) -> Known | None:
        if name.constant.imported:
            return None
        rest = name.all - _LISTS - self._vocabulary.brands
        telling = frozenset(name.own) - _LISTS - self._vocabulary.brands
        for means, messages in self._vocabulary.lists.items():
            wanted = _singular(words(means))
            if messages and means != EVERY and wanted in (_singular(rest - _WHOLE), telling):
                value = self._value(name.constant)
                said = isinstance(value.data, tuple | Unknown) and _LISTS & name.all
                listed = said or self._held(value)
                return Known(name.constant, value, "list", means, certain=True) if listed else None
        rest = telling if telling and _KIND & set(name.own) else rest
        alias = isinstance(name.constant.binding.value, Ref)
        if rest <= _WHOLE and (rest or ((_LISTS - _NEUTRAL) & name.all and not alias)):
            return self._whole_list(name)
        return None

    def _held(self, value: Value) -> int:
        """How many of the profile's messages a list holds, by kind or by name."""
        items = {each.data for each in value.data} if isinstance(value.data, tuple) else set()
        return sum(kind in items or name in items for name, kind in self._kinds.items())

    def _whole_list(self, name: _Words) -> Known | None:
        """`ALL_KINDS` or `ALLOWED_KINDS` is the market's if it holds most of the market."""
        value = self._value(name.constant)
        if isinstance(value.data, tuple):
            numbers = any(isinstance(each.data, int) for each in value.data)
            meant = numbers and 2 * self._held(value) > len(self._kinds)
        else:
            ours = name.branded or any(word.startswith("subscri") for word in name.own)
            meant = isinstance(value.data, Unknown) and ours and "kinds" in name.own
        return Known(name.constant, value, "list", EVERY) if meant else None

    def _identities(self, split: list[_Words]) -> list[Known]:
        namespaces = self._identity(split, "namespace", set())
        scopes = {each.constant.name[:-1] for each in namespaces}
        return namespaces + self._identity(split, "version", scopes)

    def _identity(self, split: list[_Words], means: str, scopes: set[Name]) -> list[Known]:
        tag = self._vocabulary.tags.get(means, "")
        marks = _MARKS[means] | {tag}
        usual = marks | _NEUTRAL | self._vocabulary.brands | _set("tag tags value current")
        found = []
        for name in split:
            if name.constant.name[-1].endswith("__"):
                continue  # Python's `__version__` is the package's.
            if marks & set(name.own) and set(name.own) <= usual and not name.constant.imported:
                value = self._value(name.constant)
                scoped = set(name.scope) <= usual | _KIND
                if value.data not in (tag, None) and not isinstance(value.data, tuple):
                    known = Known(name.constant, value, "identity", means)
                    if self._fits(name, known, scoped, name.constant.name[:-1] in scopes):
                        found.append((name, known))
        right = self._vocabulary.values(self._vocabulary.profile)[means]
        settled = any(name.branded and str(known.value.data) == right for name, known in found)
        return [known for name, known in found if name.branded or not settled]

    def _fits(self, name: _Words, known: Known, scoped: bool, beside_namespace: bool) -> bool:
        data = known.value.data
        if known.means == "namespace":
            if isinstance(data, int) or "v" in name.own:
                return False
            familiar = isinstance(data, str) and self._vocabulary.brands & set(words(data))
            said = name.branded or bool({"namespace", "market"} & set(name.own))
            return (
                bool(scoped and (said or familiar))
                or data in self._vocabulary.anywhere[known.means]
            )
        # A package has a version too, and so has a file format.
        if not scoped or (isinstance(data, str) and not data.isdigit()):
            return scoped and bool((_VERSIONED - {"tag"}) & name.all)
        if _VERSIONED & name.all:
            return True
        return isinstance(data, str) or (
            isinstance(data, int) and (name.branded or beside_namespace)
        )
