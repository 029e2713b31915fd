"""The wire values of some profiles, and the places in which a literal is one of them.

A domain or a sentinel can be nothing else. A number or a short word may equal a wire value by
chance, so it counts only where the code around it uses it as one.
"""

import re
from collections import defaultdict
from collections.abc import Iterable
from typing import NamedTuple

from ..._schema.model import Profile
from ..._text import either, quote
from ..registries.sources.declarations import words
from ..registries.vocabulary import KIND_WORDS, VERSION_WORDS, word_set

Value = int | str

TAG_WORDS = word_set("tag tags hashtag hashtags")
# A number under a name with one of these words is no kind, whatever it equals.
QUANTITY_WORDS = word_set(
    """port ports listen addr timeout timeouts delay delays interval sleep backoff duration ms
    millis millisecond milliseconds secs seconds ttl size sizes bytes len length capacity limit
    count width height price prices amount sats fee budget"""
)
# Borrowed kinds such as 0 and 14 are everyday numbers.
_SMALLEST_RARE_NUMBER = 100
# A key in a line of the sentinel, such as `job-hash=`.
_KEY = re.compile(r"(?<![\w-])[\w-]+=")


class Usage(NamedTuple):
    """How code uses a literal."""

    names: tuple[str, ...]  # those that it stands under, the nearest first
    beside_a_kind: bool = False  # its list has another kind, or is compared with the same thing
    beside_tags: bool = False  # it is an argument of a function that is also given tags
    head: Value | None = None  # the first item of its list
    heads_a_tag: bool = False  # it is the first item of a list that has the form of a tag
    is_compared: bool = False
    near_tags: bool = False  # its declaration speaks of tags
    near_marker: bool = False  # its declaration has the sentinel's marker
    listed: frozenset[Value] = frozenset()  # the values in its list

    def says(self, wanted: Iterable[str]) -> bool:
        return any(not set(words(name)).isdisjoint(wanted) for name in self.names)

    @property
    def is_tag_name(self) -> bool:
        """Whether a string here stands where a tag's name does."""
        return self.heads_a_tag or self.says(TAG_WORDS) or (self.is_compared and self.near_tags)


class WireValues:
    def __init__(self, profiles: Iterable[Profile]) -> None:
        self.messages: dict[int, list[str]] = defaultdict(list)  # those on each kind
        self.borrowed: dict[int, str] = {}
        self.tag_names: set[str] = set()
        self.tag_constants: dict[str, set[str]] = defaultdict(set)  # with the tags that hold each
        self.namespaces: set[str] = set()
        self.versions: set[str] = set()
        self.unique: dict[str, str] = {}  # each domain, path and marker, with what it is
        self.markers: set[str] = set()
        self.sentinel_keys: set[str] = set()
        self.profile_names: set[str] = set()  # without their hyphens
        for profile in profiles:
            self._add(profile)
        self.messages = dict(self.messages)
        self._strings = {*self.unique, *self.sentinel_keys, *self.tag_names, *self.tag_constants}
        # Such a string may go on, or end a path. In the middle of a sentence it is only prose.
        alternatives = "|".join(map(re.escape, self.unique)) or "$^"
        self._unique_pattern = re.compile(rf"(?<![^/:\n])(?:{alternatives})(?![\w./-])")

    def _add(self, profile: Profile) -> None:
        for name, kind in profile.kinds.items():
            if name not in self.messages[kind]:
                self.messages[kind].append(name)
        self.borrowed |= {kind: name for name, kind in profile.borrowed.items()}
        self.profile_names.add("".join(words(profile.name)))
        self.namespaces.add(profile.namespace)
        self.versions.add(profile.version)
        for message in profile.messages.values():
            for slot, _ in message.slots():
                self.tag_names.add(slot.selector.name)
                for element in slot.tag.elements[1:]:
                    for constant in element.value.reader.choices or ():
                        self.tag_constants[constant].add(slot.selector.name)
        for name, preimage in profile.preimages.items():
            if preimage.domain:
                self.unique[preimage.domain] = f"the {name} domain"
        for name, file in profile.files.items():
            self.unique[file.path] = f"the {name}'s path"
            for marker in (file.marker, *file.earlier_markers):
                self.unique[marker] = f"the {name}'s marker"
                self.markers.add(marker)
            self.sentinel_keys.update(_KEY.findall("\n".join(file.lines)))

    def all(self) -> list[Value]:
        """What a whole implementation mentions somewhere. The constants in tags are left out."""
        names = [*self.namespaces, *self.versions, *self.unique, *sorted(self.tag_names)]
        return [*self.messages, *self.borrowed, *names]

    def within(self, literal: Value) -> list[Value]:
        """What a literal stands for: the unique strings and the keys in it, or else itself."""
        if isinstance(literal, int):
            return [literal]
        if literal.startswith("#") and literal[1:] in self.tag_names:
            return [literal[1:]]  # the key of a filter (NIP-01)
        found = self._unique_pattern.findall(literal)
        # Beside the marker, a key that the sentinel lacks is kept too, so that it can be reported.
        has_marker = not self.markers.isdisjoint(found)
        found += [key for key in _KEY.findall(literal) if has_marker or key in self.sentinel_keys]
        return found or [literal]

    def could_be(self, value: Value) -> bool:
        """Whether a value is a wire value in any place."""
        if isinstance(value, int):
            return value in self.messages or value in self.borrowed or str(value) in self.versions
        return value in self._strings

    def meaning(self, value: Value, usage: Usage) -> str | None:
        """What a value is on the wire, in words, or None if it is not used as a wire value."""
        if not self.could_be(value):
            return None
        if isinstance(value, int) and self._is_kind(value, usage):
            return f"the {either(self._names_of(value))}'s kind"
        if str(value) in self.versions and self._is_version(str(value), usage):
            return "the version"
        if isinstance(value, int):
            return None
        if value in self.unique:
            return self.unique[value]
        if value in self.sentinel_keys:
            return "a key of the sentinel" if usage.near_marker else None
        if value in self.namespaces:
            is_named = usage.says(TAG_WORDS | {"namespace"} | self.tag_constants[value])
            return "the namespace" if is_named or self._is_in_its_tag(value, usage) else None
        if self._is_in_its_tag(value, usage):
            return "a constant of a tag"
        if value in self.tag_names and self._is_tag_name(value, usage):
            return "a tag's name"
        return None

    def is_quantity(self, value: Value, usage: Usage) -> bool:
        """Whether the nearest name that says anything of a number says that it is no kind."""
        return isinstance(value, int) and self._named_as_kind(value, usage.names) is False

    def _names_of(self, kind: int) -> list[str]:
        return self.messages.get(kind) or ([self.borrowed[kind]] if kind in self.borrowed else [])

    def _named_as_kind(self, kind: int, names: Iterable[str]) -> bool | None:
        own_names = ["".join(words(name)) for name in self._names_of(kind)]
        for name in names:
            said = words(name)
            if not QUANTITY_WORDS.isdisjoint(said):
                return False
            if not KIND_WORDS.isdisjoint(said) or any(own in "".join(said) for own in own_names):
                return True
        return None

    def _is_kind(self, value: int, usage: Usage) -> bool:
        if not self._names_of(value):
            return False
        if value < _SMALLEST_RARE_NUMBER:
            return bool(self._named_as_kind(value, usage.names[:2])) and usage.says(KIND_WORDS)
        named = self._named_as_kind(value, usage.names)
        if named is None:
            return usage.beside_a_kind or usage.beside_tags
        return named

    def _is_tag_name(self, value: str, usage: Usage) -> bool:
        if usage.is_tag_name or "-" in value:
            return True
        if len(usage.listed) < 2 or not usage.listed <= self.tag_names:
            return False
        # Plain words such as "status" and "amount" may as well be the columns of a table.
        names = map(str, usage.listed)
        return usage.near_tags or any(len(name) == 1 or "-" in name for name in names)

    def _is_version(self, value: str, usage: Usage) -> bool:
        is_named = usage.says(VERSION_WORDS) and usage.says({"protocol", "wire", *self.namespaces})
        return is_named or self._is_in_its_tag(value, usage)

    def _is_in_its_tag(self, value: str, usage: Usage) -> bool:
        tags = self.tag_constants.get(value, set())
        if usage.head in tags:
            return True
        if usage.is_compared and any(f'"{tag}"' in usage.names for tag in tags):
            return True  # as in `get(event, "v") == "0"`
        return bool(tags) and usage.is_compared and usage.near_tags and usage.says({"tag", *tags})


def shown(value: Value) -> str:
    return quote(value, 80)
