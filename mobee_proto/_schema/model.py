"""What the schemas say, as plain data. Prose and file names take no part in equality.

The gate hashes the names of these classes' fields into the ids of changes, which users store. To
rename a field is therefore to break their files.
"""

import dataclasses
import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any, Literal

from .checks import Check, Term

# When writers emit a tag, where its count and its fields do not say.
Emit = Literal["always", "never"]
# A test of a string that no pattern can make.
Format = Literal["fraction", "mint"]
# What a tag says of its event's profile.
Identity = Literal["namespace", "version", "versions"]
# What a string on the wire stands for.
ValueType = Literal["string", "integer", "boolean"]


def _prose() -> Any:
    """A field of text for people, which takes no part in equality."""
    return field(default="", compare=False, kw_only=True)


def _flag() -> Any:
    """A flag that the gate's id of a change covers only when it is set."""
    return field(default=False, kw_only=True, metadata={"only_when_set": True})


@dataclass(frozen=True)
class Constraint:
    """A set of strings. Every part must hold."""

    choices: tuple[str, ...] | None = None
    patterns: tuple[str, ...] = ()
    forbidden: tuple[str, ...] = ()
    min_length: int = 0
    max_length: int | None = None
    max_bytes: int | None = None
    format: Format | None = None
    expected: str = _prose()


@dataclass(frozen=True)
class Value:
    """A string on the wire. Readers take `reader`, and writers also keep to `writer`."""

    reader: Constraint
    writer: Constraint | None = None
    type: ValueType = "string"
    default: str | None = None
    classes: tuple[tuple[str, tuple[str, ...]], ...] = ()
    examples: tuple[str, ...] = field(default=(), compare=False)
    json: "Payload | None" = None  # set if the string is the JSON text of an object
    # An integer's width. Its pattern is what bounds it on the wire.
    bits: int | None = field(default=None, compare=False)
    name: str = _prose()
    description: str = _prose()


@dataclass(frozen=True)
class Element:
    """One string in a tag, and the field that it fills, if any."""

    value: Value
    field: str | None = None

    @property
    def constant(self) -> str | None:
        """The one string that readers take here, if there is only one."""
        choices = self.value.reader.choices
        if choices and len(choices) == 1:
            return choices[0]
        return None

    @property
    def filler(self) -> str | None:
        """What writers put here when no field does."""
        if self.constant is not None:
            return self.constant
        return self.value.default


@dataclass(frozen=True)
class Selector:
    """Picks tags by the constants in them. The first constant is the tag's name."""

    constants: tuple[tuple[int, str], ...]
    min_items: int
    without: "tuple[Selector, ...]" = ()

    @property
    def name(self) -> str:
        return self.constants[0][1]

    @property
    def form(self) -> str:
        """The selector as a person would write it down, such as `["e", …, …, "root"]`."""
        constants = dict(self.constants)
        shown = ["…"] * (max(constants) + 1)
        for index, text in constants.items():
            shown[index] = json.dumps(text)
        return f"[{', '.join(shown)}]"

    def selects(self, tag: Sequence[str]) -> bool:
        return (
            len(tag) >= self.min_items
            and all(tag[index] == text for index, text in self.constants)
            and not any(other.selects(tag) for other in self.without)
        )


@dataclass(frozen=True)
class Tag:
    """What a well-formed tag holds: `elements`, and then any number of strings that fit `tail`."""

    elements: tuple[Element, ...]
    min_items: int
    tail: Element | None = None
    contains: str | None = None
    field: str | None = None
    class_name: str | None = None
    parties: tuple[tuple[str, str], ...] = ()  # each role, with its description
    identifies: Identity | None = None
    max_items: int | None = None
    author_optional: bool = _flag()
    name: str = _prose()
    path: str = _prose()
    description: str = _prose()

    @property
    def form(self) -> str:
        """The tag as a person would write it down, such as `["name", <value>]`."""
        shown = []
        for element in self.elements:
            if element.field or element.filler is None:
                shown.append(f"<{element.field or element.value.name}>")
            else:
                shown.append(json.dumps(element.filler))
        if self.tail:
            shown.append(f"<{self.tail.field}>…")
        return f"[{', '.join(shown)}]"

    @property
    def bound(self) -> list[Element]:
        """The elements that fill a field, the tail included."""
        return [element for element in (*self.elements, self.tail) if element and element.field]

    @property
    def fields(self) -> tuple[str, ...]:
        """The fields that the tag fills in its message or its group."""
        if self.parties:
            return tuple(role for role, _ in self.parties)
        if self.field:
            return (self.field,)
        return tuple(element.field for element in self.bound if element.field)


@dataclass(frozen=True)
class Slot:
    """How often a tag may stand in a message."""

    tag: Tag
    selector: Selector
    min_count: int
    max_count: int | None
    emit: Emit | None = None
    lenient: bool = _flag()  # readers take a malformed tag for an absent one
    any_place: bool = _flag()  # its place in the emitted order is not confirmed


@dataclass(frozen=True)
class Group:
    """Tags that are present together or not at all."""

    slots: tuple[Slot, ...]
    field: str | None = None
    class_name: str | None = None
    emit: Emit | None = None
    at_most: tuple[str, ...] = ()  # two fields, of which the first must not exceed the second
    lenient: bool = _flag()
    name: str = _prose()
    description: str = _prose()


@dataclass(frozen=True)
class Demand:
    """A tag that must be there, or must not."""

    selector: Selector
    present: bool


@dataclass(frozen=True)
class Rule:
    """Tags that must or must not be there, depending on another."""

    when: Selector
    then: tuple[Demand, ...]
    otherwise: tuple[Demand, ...]
    name: str = _prose()
    description: str = _prose()


@dataclass(frozen=True)
class Content:
    """An event's content, and the field or the template from which it is written."""

    value: Value
    field: str | None = None
    template: str | None = None


@dataclass(frozen=True)
class Form:
    """Marks a further form of a message, and says when it is read and written.

    A reader picks it if each of `marks` selects a tag, and none of `without` does. A writer picks
    it if `field` is set. Where no tag fills that field, it is a flag that the form itself sets.
    """

    of: str
    field: str | None
    marks: tuple[Selector, ...]
    without: tuple[Selector, ...]


@dataclass(frozen=True)
class Carries:
    """The types of body that a message's content id may name."""

    types: tuple[str, ...]
    unconfirmed: bool = False  # whether their spelling is only inferred


@dataclass(frozen=True)
class Message:
    """One form of one message of a profile. `parts` is in emitted order."""

    name: str
    kind: int
    author: str
    parts: tuple[Slot | Group, ...]
    rules: tuple[Rule, ...]
    content: Content | None
    shared_with: str | None = None
    form: Form | None = None
    class_name: str | None = None
    carries: Carries | None = None
    checks: tuple[Check, ...] | None = None  # None if its manifest does not list them
    closed: bool = _flag()  # readers refuse unknown tags and further elements
    optional: bool = field(default=False, compare=False)  # a registry may leave its kind out
    path: str = _prose()
    description: str = _prose()

    @property
    def meaning(self) -> str:
        """The name that all forms of this message share."""
        return self.form.of if self.form else self.name

    def slots(self) -> Iterator[tuple[Slot, Group | None]]:
        """Every slot in emitted order, with the group that holds it."""
        for part in self.parts:
            if isinstance(part, Group):
                yield from ((slot, part) for slot in part.slots)
            else:
                yield part, None


@dataclass(frozen=True)
class Preimage:
    """What a hash covers: a text template, the items of a JSON array, or pieces of bytes."""

    text: str | None
    array: tuple[str, ...]
    domain: str | None
    pieces: tuple[str, ...] = ()
    terms: tuple[tuple[str, Term], ...] = ()
    description: str = _prose()


@dataclass(frozen=True)
class File:
    """A file in a delivery. Each of its lines is a template."""

    path: str
    marker: str
    earlier_markers: tuple[str, ...]
    optional: bool
    lines: tuple[str, ...]
    description: str = _prose()


@dataclass(frozen=True)
class Number:
    """Any JSON number within these bounds."""

    minimum: float | None
    maximum: float | None


@dataclass(frozen=True)
class Constant:
    """One JSON value that is no string. `text` is its compact JSON, with sorted keys."""

    text: str


@dataclass(frozen=True)
class Plain:
    """A shape that needs no more words. `never` is for a key that must be absent."""

    type: Literal["boolean", "null", "any", "never"]


@dataclass(frozen=True)
class Array:
    """A JSON array. An ascending one is in strict order."""

    items: "Shape"
    min_items: int
    max_items: int | None
    ascending: bool


@dataclass(frozen=True)
class Map:
    """An object whose keys are free."""

    values: "Shape"


@dataclass(frozen=True)
class Choice:
    """A value that fits one of `options` or more, or exactly one if `exclusive` is set."""

    options: "tuple[Shape, ...]"
    exclusive: bool = False


@dataclass(frozen=True)
class Property:
    """A key of an object. With no field, writers emit its constant."""

    key: str
    field: str | None
    shape: "Shape"
    required: bool
    always: bool = False
    # The default is compared and hashed as JSON text, since it may be a list.
    default: str | None = None
    default_value: Any = dataclasses.field(default=None, compare=False)
    description: str = _prose()


@dataclass(frozen=True)
class ObjectCase:
    """What an object must also fit, depending on whether it fits `when`."""

    when: "Payload"
    then: "Payload | None"
    otherwise: "Payload | None"
    description: str = _prose()


@dataclass(frozen=True)
class Payload:
    """A JSON object that travels inside an event. With no class, it is only checked."""

    class_name: str | None
    properties: tuple[Property, ...]
    cases: tuple[ObjectCase, ...] = ()
    max_bytes: int | None = None
    closed: bool = _flag()  # readers refuse unknown and repeated keys
    path: str = _prose()
    description: str = _prose()


# The schema of a JSON value. A `range` stands for an integer.
Shape = Value | range | Number | Constant | Plain | Array | Map | Choice | Payload


@dataclass(frozen=True)
class Profile:
    """A form of the wire: what one manifest lists."""

    name: str
    namespace: str
    version: str
    writable: bool
    default: bool
    precedes: str | None
    messages: dict[str, Message]
    borrowed: dict[str, int]
    subscriptions: dict[str, tuple[str, ...]]
    preimages: dict[str, Preimage]
    files: dict[str, File]
    payloads: dict[str, Payload]
    # The profile that owns each message which this one's traders write unchanged.
    owners: dict[str, str] = field(default_factory=dict, compare=False)
    description: str = _prose()

    @property
    def own_messages(self) -> dict[str, Message]:
        """The messages that this profile does not adopt from another."""
        return {name: message for name, message in self.messages.items() if name not in self.owners}

    @property
    def kinds(self) -> dict[str, int]:
        return {message.meaning: message.kind for message in self.messages.values()}

    @property
    def required_kinds(self) -> dict[str, int]:
        """The kinds that every registry of this profile has."""
        required = [message for message in self.messages.values() if not message.optional]
        return {message.meaning: message.kind for message in required}

    def subscribed(self, subscription: str) -> tuple[int, ...]:
        """The kinds of a subscription list, in ascending order."""
        numbers = self.borrowed | self.kinds
        return tuple(sorted({numbers[name] for name in self.subscriptions[subscription]}))


@dataclass(frozen=True)
class Envelope:
    """The values and ranges of a Nostr event's own keys (NIP-01)."""

    id: Value
    pubkey: Value
    sig: Value
    created_at: range
    kind: range


@dataclass(frozen=True)
class Wire:
    """All that the schemas say. The default profile is first."""

    envelope: Envelope
    profiles: dict[str, Profile]
