"""What tells any two messages of a profile apart (EVO-4)."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import Any, NamedTuple

from ..._schema.model import Constraint, Message, Profile, Slot
from ..._schema.source import Source
from .examples import allows, element_at
from .places import are_disjoint, covers
from .witness import StockValidator, events


@dataclass(frozen=True)
class MessagePair:
    """Two messages, and what tells them apart. Its fields are the keys of the JSON report."""

    profile: str
    messages: tuple[str, str]
    # "kind", the name of a tag, or None.
    by: str | None
    detail: str
    witness: dict[str, Any] | None = None
    acknowledged: str | None = None


class _TellingTag(NamedTuple):
    """A tag that one message must have and another refuses."""

    name: str
    detail: str


def message_pairs(profile: Profile, source: Source) -> Iterator[MessagePair]:
    for one, other in combinations(profile.messages.values(), 2):
        if one.meaning == other.meaning:
            continue  # They are two forms of one message.
        names = one.name, other.name
        if one.kind != other.kind:
            yield MessagePair(profile.name, names, "kind", f"{one.kind} and {other.kind}")
        elif tag := _telling_tag(one, other) or _telling_tag(other, one):
            yield MessagePair(profile.name, names, tag.name, tag.detail)
        else:
            witness = _valid_as_both(one, other, source)
            yield MessagePair(profile.name, names, None, f"both are kind {one.kind}", witness)


def _valid_as_both(one: Message, other: Message, source: Source) -> dict[str, Any] | None:
    validators = [StockValidator(source, one.path), StockValidator(source, other.path)]
    for event in events([one, other]):
        if all(validator.accepts(event) for validator in validators):
            return event
    return None


def _telling_tag(one: Message, other: Message) -> _TellingTag | None:
    """A tag that `one` must have and `other` refuses.

    It is not enough that `other` has no slot for the tag, since readers ignore unknown tags.
    """
    required = [part for part in one.parts if isinstance(part, Slot) and part.min_count]
    # A group's slots bind as soon as one of its tags is there, which a covered tag is.
    for theirs, _ in other.slots():
        covered = [slot for slot in required if covers(theirs.selector, slot)]
        name = theirs.selector.name
        for slot in covered:
            if conflict := _conflicting_elements(slot, theirs):
                in_one, in_other = map(_in_words, conflict)
                detail = f"{in_one} in the {one.name}, {in_other} in the {other.name}"
                return _TellingTag(name, detail)
        minimum = _min_total(covered)
        if theirs.max_count is not None and minimum > theirs.max_count:
            detail = f"{minimum} in the {one.name}, at most {theirs.max_count} in the {other.name}"
            return _TellingTag(name, detail)
    return _forbidden_by_rule(one, other, required)


def _conflicting_elements(one: Slot, other: Slot) -> tuple[Constraint, Constraint] | None:
    """The constraints on the first required element for which no string suits both slots."""
    for index in range(max(one.tag.min_items, other.tag.min_items)):
        mine = element_at(one.tag, index)
        theirs = element_at(other.tag, index)
        if mine is None or theirs is None:
            continue
        first = mine.value.reader
        second = theirs.value.reader
        if _rules_out(first, second) or _rules_out(second, first):
            return first, second
    return None


def _rules_out(one: Constraint, other: Constraint) -> bool:
    """True if the choices or the greatest length of `one` leave no string of `other`."""
    if one.max_length is not None and one.max_length < other.min_length:
        return True
    if one.choices is None:
        return False
    return not any(allows(one, choice) and allows(other, choice) for choice in one.choices)


def _in_words(constraint: Constraint) -> str:
    return " or ".join(map(json.dumps, constraint.choices or ())) or constraint.expected


def _min_total(slots: list[Slot]) -> int:
    """How many tags these slots need at least. One tag may serve slots that overlap."""
    counts = [slot.min_count for slot in slots]
    if all(are_disjoint(one.selector, other.selector) for one, other in combinations(slots, 2)):
        return sum(counts)
    return max(counts)


def _forbidden_by_rule(one: Message, other: Message, required: list[Slot]) -> _TellingTag | None:
    for rule in other.rules:
        if not any(covers(rule.when, slot) for slot in required):
            continue
        for demand in rule.then:
            if not demand.present and any(covers(demand.selector, slot) for slot in required):
                detail = f"required in the {one.name}, refused in the {other.name}"
                return _TellingTag(demand.selector.name, detail)
    return None
