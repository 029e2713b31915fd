"""What tells any two messages of a profile apart."""

import json
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import combinations
from typing import Any

from ..._schema.model import Constraint, Message, Profile, Slot
from ..._schema.source import Source
from .examples import allows, element_at
from .places import apart, covers
from .witness import Judge, events


@dataclass(frozen=True)
class Pair:
    profile: str
    messages: tuple[str, str]
    # "kind", the name of a tag, or None.
    by: str | None
    detail: str
    witness: dict[str, Any] | None = None
    acknowledged: str | None = None


def pairs(profile: Profile, source: Source) -> Iterator[Pair]:
    for one, other in combinations(profile.messages.values(), 2):
        if one.meaning == other.meaning:
            continue  # They are two forms of one message.
        names = one.name, other.name
        if one.kind != other.kind:
            yield Pair(profile.name, names, "kind", f"{one.kind} and {other.kind}")
        elif proof := _excludes(one, other) or _excludes(other, one):
            yield Pair(profile.name, names, *proof)
        else:
            witness = _valid_as_both(one, other, source)
            yield Pair(profile.name, names, None, f"both are kind {one.kind}", witness)


def _valid_as_both(one: Message, other: Message, source: Source) -> dict[str, Any] | None:
    judges = [Judge(source, each.path) for each in (one, other)]
    return next((e for e in events([one, other]) if all(j.verdict(e) for j in judges)), None)


def _disjoint(one: Constraint, other: Constraint) -> bool:
    return any(
        (a.choices is not None and not any(allows(a, c) and allows(b, c) for c in a.choices))
        or (a.max_length is not None and a.max_length < b.min_length)
        for a, b in ((one, other), (other, one))
    )


def _described(constraint: Constraint) -> str:
    return " or ".join(map(json.dumps, constraint.choices or ())) or constraint.expected


def _excludes(one: Message, other: Message) -> tuple[str, str] | None:
    """A tag that `one` must have and `other` refuses. To lack a slot for it is not enough."""
    required = [part for part in one.parts if isinstance(part, Slot) and part.min_count]
    # A group's slots bind as soon as one of its tags is there, which a covered tag is.
    for limit, _ in other.slots():
        covered = [slot for slot in required if covers(limit.selector, slot)]
        name = limit.selector.name
        for slot in covered:
            for index in range(max(slot.tag.min_items, limit.tag.min_items)):
                mine, theirs = element_at(slot.tag, index), element_at(limit.tag, index)
                if mine and theirs and _disjoint(mine.value.reader, theirs.value.reader):
                    return name, (
                        f"{_described(mine.value.reader)} in the {one.name}, "
                        f"{_described(theirs.value.reader)} in the {other.name}"
                    )
        distinct = all(apart(a.selector, b.selector) for a, b in combinations(covered, 2))
        counts = [slot.min_count for slot in covered]
        least = sum(counts) if distinct else max(counts)
        if limit.max_count is not None and least > limit.max_count:
            return name, f"{least} in the {one.name}, at most {limit.max_count} in the {other.name}"
    return _forbidden(one, other, required)


def _forbidden(one: Message, other: Message, required: list[Slot]) -> tuple[str, str] | None:
    for rule in other.rules:
        if any(covers(rule.when, slot) for slot in required):
            for demand in rule.then:
                if not demand.present and any(covers(demand.selector, s) for s in required):
                    detail = f"required in the {one.name}, refused in the {other.name}"
                    return demand.selector.name, detail
    return None
