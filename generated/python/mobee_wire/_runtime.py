# Written by `make generate` from schemas/. Do not edit.
"""The types that the rest of this package is written in."""

from collections.abc import Callable, Mapping, Sequence
from typing import Annotated, Any, ParamSpec, Self, TypeVar, cast

from msgspec import Meta, Struct

_P = ParamSpec("_P")
_T = TypeVar("_T")
Tag = list[str]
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
    """What every message has once it is decoded. None of it takes part in equality."""

    __slots__ = ("_origin",)
    _origin: tuple[Event, str]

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
        """The name of the profile that it was read under."""
        try:
            return self._origin[1]
        except AttributeError:
            raise self._undecoded() from None

    @property
    def id(self) -> str:
        try:
            return self._origin[0].id
        except AttributeError:
            raise self._undecoded() from None

    @property
    def author(self) -> str:
        try:
            return self._origin[0].pubkey
        except AttributeError:
            raise self._undecoded() from None

    @property
    def created_at(self) -> int:
        return self.event.created_at

    def __reduce__(self) -> tuple[Any, ...]:
        # A dataclass copies and pickles its fields alone, which would lose the event.
        names = (*type(self).__slots__, "_origin")
        return self._restore, ({n: getattr(self, n) for n in names if hasattr(self, n)},)

    @classmethod
    def _restore(cls, state: dict[str, Any]) -> Self:
        message = cls.__new__(cls)
        for name, value in state.items():
            object.__setattr__(message, name, value)
        return message


def builder(cls: Callable[_P, _T]) -> Callable[_P, _T]:
    """A constructor that is equal to a frozen dataclass's own, and four times as fast.

    That one goes through `object.__setattr__` for each field. This one fills a subclass that is
    not frozen, and then changes the object's class.
    """
    frozen: Any = cls
    thaw = {"__slots__": (), "__setattr__": object.__setattr__, "__delattr__": object.__delattr__}
    thaw["__init__"] = object.__init__
    scope = {"_open": type("Open", (frozen,), thaw), "_frozen": frozen}
    names = frozen.__slots__
    lines = [
        f"def build(*, {', '.join(names)}):" if names else "def build():",
        "_made = _open()",
        *(f"_made.{name} = {name}" for name in names),
        "_made.__class__ = _frozen",
        "return _made",
    ]
    exec("\n    ".join(lines), scope)
    build: Any = scope["build"]
    build.__kwdefaults__ = frozen.__init__.__kwdefaults__
    return cast(Callable[_P, _T], build)


class ValueRule(Struct, frozen=True):
    expected: str
    accepts: Callable[[str], bool]
    writer: "ValueRule | None" = None


def one_of(expected: str, *choices: str) -> ValueRule:
    return ValueRule(expected, frozenset(choices).__contains__)


ANY = ValueRule("text", lambda text: True)


class Selector(Struct, frozen=True):
    """Picks tags by the constants in them. The first constant is the tag's name."""

    form: str
    constants: tuple[tuple[int, str], ...]
    min_items: int
    without: "Selector | None" = None

    def selects(self, tag: Tag) -> bool:
        return (
            len(tag) >= self.min_items
            and all(tag[index] == text for index, text in self.constants)
            and not (self.without and self.without.selects(tag))
        )


class TagRule(Struct, frozen=True, kw_only=True):
    """All that a decoder checks of one tag, kept as data so that a fault can be explained."""

    form: str
    description: str
    selector: Selector
    least: int
    most: int | None
    min_items: int
    elements: tuple[ValueRule, ...]
    tail: ValueRule | None = None
    contains: str | None = None
    fields: tuple[str, ...] = ()


class TagFault(Struct, frozen=True):
    """The tags that `rule` selected are too few, too many or malformed."""

    rule: TagRule
    found: Sequence[Tag]
    group: str | None = None


class RuleFault(Struct, frozen=True):
    """The tag `when` requires what `selector` picks to be present, or absent, and it is not."""

    description: str
    selector: Selector
    wanted: bool
    when: Selector


Faults = list[TagFault | RuleFault]


def by_name(tags: list[Tag]) -> Named:
    named: Named = {}
    for tag in tags:
        if tag[0] in named:
            named[tag[0]].append(tag)
        else:
            named[tag[0]] = [tag]
    return named


def in_group(group: str, faults: Faults) -> Faults:
    return [TagFault(f.rule, f.found, group) if isinstance(f, TagFault) else f for f in faults]


class Codec(Struct, frozen=True, kw_only=True):
    """One message of one profile.

    `decode` checks what the message's schema checks. It always returns a message: where it
    records a fault, the fields of that tag hold placeholders. `skim` gives the same message in
    less time, but only for faultless tags in the emitted form, and None for any others.
    """

    name: str
    profile: str
    kind: int
    author: str
    cls: type[Message]
    decode: Callable[[Event, Named, Faults], Message]
    skim: Callable[[Event], Message | None]
    encode: Callable[[Any], tuple[list[Tag], str]]
    layout: tuple[TagRule, ...]
    always: tuple[TagRule, ...] = ()  # optional for readers, but writers emit them
    content: ValueRule = ANY
    marker: Selector | None = None  # set when the kind is shared within the profile
    shared_with: str | None = None


class Preimage(Struct, frozen=True, kw_only=True):
    text: str | None = None
    array: tuple[str, ...] = ()
    domain: str | None = None


class File(Struct, frozen=True, kw_only=True):
    path: str
    marker: str
    earlier_markers: tuple[str, ...]
    lines: tuple[str, ...]


class Property(Struct, frozen=True, kw_only=True):
    key: str
    field: str | None
    shape: "ValueRule | range | Payload"
    constant: str | None = None
    required: bool = False
    nullable: bool = False
    always: bool = False
    min_items: int | None = None  # set for an array


class Payload(Struct, frozen=True):
    cls: type
    properties: tuple[Property, ...]


class Profile(Struct, frozen=True, kw_only=True):
    name: str
    description: str
    namespace: str
    version: str
    writable: bool
    precedes: str | None
    kinds: Mapping[str, int]
    borrowed: Mapping[str, int]
    subscriptions: Mapping[str, tuple[int, ...]]
    preimages: Mapping[str, Preimage]
    files: Mapping[str, File]
    payloads: Mapping[str, Payload]
    codecs: tuple[Codec, ...]
