"""What the schemas say, as plain data. Prose and file names take no part in equality."""

import json
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any


def _prose() -> Any:
    return field(default="", compare=False, kw_only=True)


@dataclass(frozen=True)
class Constraint:
    """A set of strings. Every part must hold."""

    choices: tuple[str, ...] | None = None
    patterns: tuple[str, ...] = ()
    forbidden: tuple[str, ...] = ()
    min_length: int = 0
    max_length: int | None = None
    expected: str = _prose()


@dataclass(frozen=True)
class Value:
    reader: Constraint
    writer: Constraint | None = None
    type: str = "string"
    default: str | None = None
    classes: tuple[tuple[str, tuple[str, ...]], ...] = ()
    examples: tuple[str, ...] = field(default=(), compare=False)
    name: str = _prose()
    description: str = _prose()


@dataclass(frozen=True)
class Element:
    value: Value
    field: str | None = None

    @property
    def constant(self) -> str | None:
        """The one string that readers take here, if there is only one."""
        choices = self.value.reader.choices
        return choices[0] if choices and len(choices) == 1 else None

    @property
    def filler(self) -> str | None:
        """What writers put here when no field does."""
        return self.value.default if self.constant is None else self.constant


@dataclass(frozen=True)
class Selector:
    """Picks tags by the constants in them. The first constant is the tag's name."""

    constants: tuple[tuple[int, str], ...]
    min_items: int
    without: "Selector | None" = None

    @property
    def name(self) -> str:
        return self.constants[0][1]

    @property
    def form(self) -> str:
        known = dict(self.constants)
        places = range(max(known) + 1)
        return "[" + ", ".join(json.dumps(known[i]) if i in known else "…" for i in places) + "]"

    def selects(self, tag: Sequence[str]) -> bool:
        return (
            len(tag) >= self.min_items
            and all(tag[index] == text for index, text in self.constants)
            and not (self.without and self.without.selects(tag))
        )


@dataclass(frozen=True)
class Tag:
    elements: tuple[Element, ...]
    min_items: int
    tail: Element | None = None
    contains: str | None = None
    field: str | None = None
    class_name: str | None = None
    parties: tuple[tuple[str, str], ...] = ()
    identifies: str | None = None
    name: str = _prose()
    path: str = _prose()
    description: str = _prose()

    @property
    def form(self) -> str:
        """The tag as a person would write it down, such as `["name", <value>]`."""
        shown = [
            f"<{e.field or e.value.name}>" if e.field or e.filler is None else json.dumps(e.filler)
            for e in self.elements
        ]
        if self.tail:
            shown.append(f"<{self.tail.field}>…")
        return "[" + ", ".join(shown) + "]"

    @property
    def bound(self) -> list[Element]:
        """The elements that fill a field, the tail included."""
        return [e for e in (*self.elements, self.tail) if e and e.field]

    @property
    def fields(self) -> tuple[str, ...]:
        if self.parties:
            return tuple(role for role, _ in self.parties)
        return (self.field,) if self.field else tuple(e.field for e in self.bound if e.field)


@dataclass(frozen=True)
class Slot:
    """How often a tag may stand in a message. `emit` is "always", "never" or None."""

    tag: Tag
    selector: Selector
    least: int
    most: int | None
    emit: str | None = None


@dataclass(frozen=True)
class Group:
    """Tags that are present together or not at all."""

    slots: tuple[Slot, ...]
    field: str | None = None
    class_name: str | None = None
    emit: str | None = None
    name: str = _prose()
    description: str = _prose()


@dataclass(frozen=True)
class Demand:
    selector: Selector
    present: bool


@dataclass(frozen=True)
class Rule:
    """Tags that must or must not be there, depending on another."""

    when: Selector
    then: tuple[Demand, ...]
    otherwise: tuple[Demand, ...]
    description: str = _prose()


@dataclass(frozen=True)
class Content:
    value: Value
    field: str | None = None
    template: str | None = None


@dataclass(frozen=True)
class Message:
    name: str
    kind: int
    author: str
    parts: tuple[Slot | Group, ...]
    rules: tuple[Rule, ...]
    content: Content | None
    shared_with: str | None = None
    path: str = _prose()
    description: str = _prose()

    def slots(self) -> Iterator[tuple[Slot, Group | None]]:
        """Every slot in emitted order, with the group that holds it."""
        for part in self.parts:
            if isinstance(part, Group):
                yield from ((slot, part) for slot in part.slots)
            else:
                yield part, None


@dataclass(frozen=True)
class Preimage:
    """What a hash covers: a text template, or the terms of a JSON array."""

    text: str | None
    array: tuple[str, ...]
    domain: str | None
    description: str = _prose()


@dataclass(frozen=True)
class File:
    path: str
    marker: str
    earlier_markers: tuple[str, ...]
    lines: tuple[str, ...]
    description: str = _prose()


@dataclass(frozen=True)
class Property:
    key: str
    field: str | None
    shape: "Value | range | Payload"
    required: bool
    nullable: bool = False
    always: bool = False
    min_items: int | None = None  # set for an array
    description: str = _prose()


@dataclass(frozen=True)
class Payload:
    """A JSON object that travels inside an event."""

    class_name: str
    properties: tuple[Property, ...]
    path: str = _prose()
    description: str = _prose()


@dataclass(frozen=True)
class Profile:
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
    description: str = _prose()

    @property
    def kinds(self) -> dict[str, int]:
        return {name: message.kind for name, message in self.messages.items()}

    def subscribed(self, subscription: str) -> tuple[int, ...]:
        numbers = self.borrowed | self.kinds
        return tuple(sorted({numbers[name] for name in self.subscriptions[subscription]}))


@dataclass(frozen=True)
class Envelope:
    id: Value
    pubkey: Value
    sig: Value
    created_at: range
    kind: range


@dataclass(frozen=True)
class Wire:
    envelope: Envelope
    profiles: dict[str, Profile]
