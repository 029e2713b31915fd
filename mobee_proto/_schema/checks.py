"""The checks that one event can fail and no JSON Schema can state, and the terms of a preimage.

A check is data: one of a closed set of types, and the fields that it reads. Each language
implements each type once. spec/schemas.md says what the types mean.
"""

import dataclasses
from dataclasses import dataclass
from typing import Literal, TypeVar

import msgspec

from .source import Node

_T = TypeVar("_T")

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


@dataclass(frozen=True)
class Condition:
    """A field has one of `values` or, if there are none, has any value."""

    field: str
    values: tuple[str | int, ...] = ()


@dataclass(frozen=True)
class Check:
    """One test of a message's fields. It is made if all of `when` hold, and none of `unless`."""

    type: CheckType
    rule: str
    problem: str = dataclasses.field(compare=False)
    field: str
    others: tuple[str, ...] = ()
    when: tuple[Condition, ...] = ()
    unless: tuple[Condition, ...] = ()
    choices: tuple[str, ...] = ()
    number: int = 0
    preimage: str | None = None
    terms: dict[str, str] = dataclasses.field(default_factory=dict, hash=False)
    writers: bool = False


@dataclass(frozen=True)
class Feed:
    """Where a job has a term's value: in a field of one of its messages, or in another hash."""

    field: str | None = None
    preimage: str | None = None
    hashed: bool = False
    spelled: dict[str, str] = dataclasses.field(default_factory=dict, hash=False)


@dataclass(frozen=True)
class Term:
    """A value in a preimage. The first of its feeds that has a value gives it."""

    type: Literal["text", "u64", "hex", "bytes"]
    feeds: tuple[Feed, ...] = ()


def load_annotation(node: Node, cls: type[_T]) -> _T:
    """An annotation's value as an instance of a dataclass. Stops at a key that it lacks."""
    try:
        loaded = msgspec.convert(node.data, cls)
    except msgspec.ValidationError as error:
        node.fail(str(error))
    _refuse_unknown_keys(node, msgspec.to_builtins(loaded))
    return loaded


def _refuse_unknown_keys(node: Node, known: object) -> None:
    """Stop at a key that `known` lacks, as msgspec skips unknown keys in a dataclass."""
    if isinstance(known, dict):
        for key, member in node.members().items():
            if key not in known:
                member.fail(f"the key {key!r} is not understood here")
            _refuse_unknown_keys(member, known[key])
    elif isinstance(known, list | tuple):
        for element, counterpart in zip(node.elements(), known, strict=True):
            _refuse_unknown_keys(element, counterpart)
