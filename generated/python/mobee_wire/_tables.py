# Written by `make generate` from schemas/. Do not edit.
"""The types in which the registry describes a profile."""

from collections.abc import Callable, Mapping
from functools import cached_property
from typing import Literal

from msgspec import Struct

from ._json import Object
from ._runtime import ClosedFault, Event, Faults, Layout, Message, Named, Selector, Tag, TagRule

CheckType = Literal[
    "after",
    "ascending",
    "author",
    "differ",
    "element-size",
    "envelope",
    "exact-request",
    "length",
    "one-of",
    "only",
    "present",
    "repository",
    "request",
    "same",
    "scores",
    "signature",
    "sum",
    "tag-count",
    "together",
]


class Condition(Struct, frozen=True):
    """A field has one of `values` or, if there are none, has any value."""

    field: str
    values: tuple[str | int, ...] = ()


class Check(Struct, frozen=True, kw_only=True):
    """A test of one message that no schema can state. spec/schemas.md lists the types."""

    type: CheckType
    rule: str
    problem: str
    field: str
    others: tuple[str, ...] = ()
    when: tuple[Condition, ...] = ()
    unless: tuple[Condition, ...] = ()
    choices: tuple[str, ...] = ()
    number: int = 0
    preimage: str = ""
    terms: Mapping[str, str] = {}
    writers: bool = False


class Carries(Struct, frozen=True):
    """The types of body that a message may carry, and whether their spelling is only inferred."""

    types: tuple[str, ...]
    unconfirmed: bool


class Codec(Struct, frozen=True, kw_only=True, eq=False, dict=True):
    """One form of one message of one profile. All forms of a message have one `name`.

    An event is in this form if each of `marks` selects one of its tags, and none of `without` does.
    A message is written in this form if its field `chosen_by` is given.
    """

    name: str
    key: str
    profile: str
    namespace: str
    version: str
    kind: int
    author: str
    layout: Layout
    # The rule and the reader of each tag that names the profile.
    identity: tuple[tuple[TagRule, Callable[[Named, Faults], None]], ...]
    marks: tuple[Selector, ...] = ()
    without: tuple[Selector, ...] = ()
    chosen_by: str | None = None
    checks: tuple[Check, ...] = ()
    carries: Carries | None = None
    shared_with: str | None = None

    @property
    def cls(self) -> type[Message]:
        return self.layout.cls

    @cached_property
    def tags(self) -> tuple[TagRule, ...]:
        """The rule of each tag that this form has."""
        return (*self.layout.tags, *(rule for rule, _ in self.identity))

    @cached_property
    def _rules_by_name(self) -> dict[str, list[TagRule]]:
        by_name: dict[str, list[TagRule]] = {}
        for rule in self.tags:
            by_name.setdefault(rule.selector.name, []).append(rule)
        return by_name

    @cached_property
    def _max_items_by_name(self) -> dict[str, int]:
        """For each name that selects a tag by itself, how many elements that tag may have."""
        rules = [rule for rule in self.tags if rule.selector.by_name_alone and not rule.tail]
        return {rule.selector.name: len(rule.elements) for rule in rules}

    def is_marked(self, named: Named) -> bool:
        """Whether an event of this codec's kind is in this form."""
        for selector in self.marks:
            if not selector.selects_any(named):
                return False
        for selector in self.without:  # noqa: SIM110 (`any` would double the cost)
            if selector.selects_any(named):
                return False
        return True

    def decode(
        self, event: Event, named: Named, faults: Faults, identified: bool = False
    ) -> Message:
        """The message that an event holds. Whatever its schema refuses is added to `faults`.

        `identified` says that the caller has already found the tags that name the profile sound.
        """
        layout = self.layout
        message = layout.decode(event, named, faults)
        if not identified:
            for _, read in self.identity:
                read(named, faults)
        if layout.closed:
            self._check_closed(event.tags, faults)
        return message

    def encode(self, message: Message) -> tuple[list[Tag], str]:
        """The tags and the content of a message."""
        return self.layout.encode(message, self.namespace, self.version)

    def _check_closed(self, tags: list[Tag], faults: Faults) -> None:
        """Records a fault for each tag that no rule selects, or that is longer than its rule."""
        max_items = self._max_items_by_name
        for tag in tags:
            # Most tags pass on their name and length, and need no selector.
            if len(tag) <= max_items.get(tag[0], 0):
                continue
            for rule in self._rules_by_name.get(tag[0], ()):
                if rule.selector.selects(tag):
                    if len(tag) > len(rule.elements) and not rule.tail:
                        faults.append(ClosedFault(tag, rule))
                    break
            else:
                faults.append(ClosedFault(tag, None))


class Feed(Struct, frozen=True, kw_only=True):
    """Where a job has a term's value: in a field of one of its messages, or in another hash."""

    field: str | None = None
    preimage: str | None = None
    hashed: bool = False
    spelled: Mapping[str, str] = {}


class Term(Struct, frozen=True):
    """A value in a preimage. The first of its feeds that has a value gives it."""

    name: str
    type: Literal["text", "u64", "hex", "bytes"]
    feeds: tuple[Feed, ...]
    optional: bool = False


class Preimage(Struct, frozen=True):
    """What a hash covers: constants and terms, joined as text, as a JSON array or as bytes."""

    encoding: Literal["text", "array", "bytes"]
    parts: tuple[str | Term, ...]


class File(Struct, frozen=True, kw_only=True):
    """A file in a delivery. Its lines are format strings, and some stand once for each check."""

    path: str
    marker: str
    earlier_markers: tuple[str, ...]
    lines: tuple[str, ...]
    repeated: tuple[str, ...] = ()
    optional: bool = False


class Profile(Struct, frozen=True, kw_only=True):
    """A form of the wire.

    `adopts` names each message that this profile has no codec for, with the profile that has one.
    """

    name: str
    description: str
    namespace: str
    version: str
    writable: bool
    precedes: str | None
    kinds: Mapping[str, int]
    adopts: Mapping[str, str]
    borrowed: Mapping[str, int]
    subscriptions: Mapping[str, tuple[int, ...]]
    preimages: Mapping[str, Preimage]
    files: Mapping[str, File]
    payloads: Mapping[str, Object]
    codecs: tuple[Codec, ...]
