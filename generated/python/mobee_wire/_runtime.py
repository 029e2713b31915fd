# Written by `make generate` from schemas/. Do not edit.
"""The types that the rest of this package is written in.

A decoder never raises. It is given an event, the event's tags by name and a list of faults, and it
appends a fault for each thing that is wrong. A fault holds the rule that was broken as data, and
`mobee_proto` puts it into words.
"""

from collections.abc import Callable, Sequence
from functools import cached_property
from typing import Annotated, Any, Self, TypeVar

from msgspec import Meta, Struct

_T = TypeVar("_T")
Tag = list[str]
# An event's tags by their names, in the order in which the event has them.
Named = dict[str, list[Tag]]

CREATED_AT = range(9007199254740991 + 1)
KINDS = range(65535 + 1)


class Event(Struct, frozen=True, forbid_unknown_fields=True, gc=False):
    """A signed Nostr event (NIP-01)."""

    id: str
    pubkey: str
    created_at: Annotated[int, Meta(ge=CREATED_AT[0], le=CREATED_AT[-1])]
    kind: Annotated[int, Meta(ge=KINDS[0], le=KINDS[-1])]
    tags: list[Annotated[Tag, Meta(min_length=1)]]
    content: str
    sig: str


class Message:
    """The base of every message class. Only a decoded message has these properties.

    None of them takes part in equality.
    """

    __slots__ = ("_origin",)
    _origin: tuple[Event, str]  # the event, and the name of its profile

    def _undecoded(self) -> AttributeError:
        advice = "sign it, and decode the result"
        return AttributeError(f"this {type(self).__name__} was not decoded from an event: {advice}")

    # An audit reads the first four all the time, and a shared helper would double their cost.
    @property
    def event(self) -> Event:
        """The signed event that this message was decoded from."""
        try:
            return self._origin[0]
        except AttributeError:
            raise self._undecoded() from None

    @property
    def profile(self) -> str:
        """The name of the profile that this message was read under."""
        try:
            return self._origin[1]
        except AttributeError:
            raise self._undecoded() from None

    @property
    def id(self) -> str:
        """The id of the event."""
        try:
            return self._origin[0].id
        except AttributeError:
            raise self._undecoded() from None

    @property
    def author(self) -> str:
        """The public key that signed the event."""
        try:
            return self._origin[0].pubkey
        except AttributeError:
            raise self._undecoded() from None

    @property
    def created_at(self) -> int:
        """The Unix time that the event states."""
        return self.event.created_at

    def __reduce__(self) -> tuple[Any, ...]:
        # A dataclass copies and pickles its fields alone, which would lose the event.
        names = (*type(self).__slots__, "_origin")
        state = {name: getattr(self, name) for name in names if hasattr(self, name)}
        return self._restore, (state,)

    @classmethod
    def _restore(cls, state: dict[str, Any]) -> Self:
        message = cls.__new__(cls)
        for name, value in state.items():
            object.__setattr__(message, name, value)
        return message


def freeze(draft: object, cls: type[_T]) -> _T:
    """Turns a draft, whose slots are all filled, into the frozen class that has the same slots.

    A frozen dataclass's own constructor takes four times as long, as it cannot simply assign.
    """
    draft.__class__ = cls
    return draft  # type: ignore[return-value]


class ValueRule(Struct, frozen=True):
    """The strings that readers take, in words and as a test. Writers also keep to `writer`."""

    expected: str
    accepts: Callable[[str], bool]
    writer: "ValueRule | None" = None


def exactly(constant: str) -> ValueRule:
    """The rule that takes one string and no other."""
    return ValueRule(f'"{constant}"', constant.__eq__)


class Selector(Struct, frozen=True, dict=True):
    """Picks tags by the constants in them. The first constant is the tag's name."""

    form: str
    constants: tuple[tuple[int, str], ...]
    min_items: int
    without: "tuple[Selector, ...]" = ()

    @cached_property
    def name(self) -> str:
        return self.constants[0][1]

    @cached_property
    def by_name_alone(self) -> bool:
        """Whether every tag of this name is selected."""
        return self.min_items == 1 and not self.without

    def selects(self, tag: Tag) -> bool:
        if len(tag) < self.min_items:
            return False
        for index, text in self.constants:
            if tag[index] != text:
                return False
        for other in self.without:  # noqa: SIM110 (`any` would double the cost)
            if other.selects(tag):
                return False
        return True

    def selects_any(self, named: Named) -> bool:
        for tag in named.get(self.name, ()):  # noqa: SIM110 (`any` would double the cost)
            if self.selects(tag):
                return True
        return False


class TagRule(Struct, frozen=True, kw_only=True):
    """All that a decoder checks of one tag, kept as data so that a fault can be explained."""

    form: str
    description: str
    selector: Selector
    min_count: int
    max_count: int | None
    min_items: int
    max_items: int | None = None
    elements: tuple[ValueRule, ...]
    tail: ValueRule | None = None
    contains: str | None = None
    fields: tuple[str, ...] = ()


class TagFault(Struct, frozen=True):
    """The tags that `rule` selected are too few, too many or malformed."""

    rule: TagRule
    found: Sequence[Tag]
    group: str | None = None
    group_fields: tuple[str, ...] = ()  # a fault in one tag of a group leaves all of these blank


class RuleFault(Struct, frozen=True):
    """A tag is missing although it is `wanted`, or is there although it is not.

    `selector` picks that tag. `when` picks the tag on which the demand depends.
    """

    description: str
    selector: Selector
    wanted: bool
    when: Selector


class ClosedFault(Struct, frozen=True):
    """A closed set has no such tag or, if `rule` is set, no tag that is so long."""

    tag: Tag
    rule: TagRule | None


class ContentFault(Struct, frozen=True):
    """The content is outside its grammar."""

    rule: ValueRule


class JsonFault(Struct, frozen=True):
    """At `pointer`, JSON holds `actual`, and not what is expected.

    `field` is the message's field that the JSON was to fill. `reason` says why the value was
    expected, where that depends on another.
    """

    pointer: str
    expected: str
    actual: object
    reason: str = ""
    field: str = ""


# The `actual` of a key that is absent.
NOTHING = object()
Faults = list[TagFault | RuleFault | ClosedFault | ContentFault | JsonFault]


def by_name(tags: list[Tag]) -> Named:
    named: Named = {}
    for tag in tags:
        name = tag[0]
        if name in named:
            named[name].append(tag)
        else:
            named[name] = [tag]
    return named


def in_group(group: str, fields: tuple[str, ...], faults: Faults) -> Faults:
    """The faults of a group's tags, each marked with the group's name and fields."""
    marked: Faults = []
    for fault in faults:
        if isinstance(fault, TagFault):
            fault = TagFault(fault.rule, fault.found, group, fields)
        marked.append(fault)
    return marked


class Layout(Struct, frozen=True, kw_only=True):
    """How a class stands as tags and content, apart from the tags that name its profile.

    `decode` always returns a message. Where it records a fault, the fields of that tag hold
    placeholders. `encode` takes a message, a namespace and a version.
    """

    cls: type[Message]
    decode: Callable[[Event, Named, Faults], Message]
    encode: Callable[[Any, str, str], tuple[list[Tag], str]]
    tags: tuple[TagRule, ...] = ()
    always: tuple[TagRule, ...] = ()  # optional for readers, but writers emit them
    any_place: tuple[TagRule, ...] = ()  # their place in the emitted order is not confirmed
    content: ValueRule | None = None
    content_field: str | None = None
    closed: bool = False
