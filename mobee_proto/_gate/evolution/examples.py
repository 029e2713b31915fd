"""Builds events that fit messages of the model, as candidates for a witness."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import islice, product

from ..._schema.model import Constraint, Demand, Element, Group, Message, Selector, Slot, Tag, Value
from ..._schema.values import python_pattern

Tags = tuple[tuple[str, ...], ...]

_LENGTHS = (1, 2, 3, 8, 9, 10, 16, 19, 20, 21, 32, 40, 64, 65, 66, 128, 300)
_COMMON = (
    *("example", "1", "0", "", " ", "a b", "A", "-a", "a/", "a.b", "a_b", "é", "01", "1.5", "-1"),
    *("https://example.com", "http://example.com", "a://b"),
    *(letter * length for letter in "9a1A" for length in _LENGTHS),
)
_STEPS = 400
_LONGEST = 64


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(python_pattern(pattern))


def allows(constraint: Constraint, text: str) -> bool:
    longest = len(text) if constraint.max_length is None else constraint.max_length
    return (
        (constraint.choices is None or text in constraint.choices)
        and constraint.min_length <= len(text) <= longest
        and all(_compiled(each).search(text) for each in constraint.patterns)
        and not any(_compiled(each).search(text) for each in constraint.forbidden)
    )


def samples(*values: Value) -> list[str]:
    """Strings that are likely to fit these values, and then some that lie on their edges."""
    limits = [limit for value in values for limit in (value.writer, value.reader) if limit]
    found = [value.default for value in values if value.default is not None]
    found += [choice for limit in limits for choice in limit.choices or ()]
    found += [example for value in values for example in value.examples]
    lengths = [n for limit in limits for n in (limit.min_length, limit.max_length) if n]
    stems = found[:2]
    found += _COMMON
    found += [edge for stem in stems for edge in (stem.upper(), stem[:-1], stem + "0", stem + "-")]
    found += [c * (n + step) for n in lengths if n < 1 << 16 for step in (0, 1, -1) for c in "a1"]
    for pattern in (each for limit in limits for each in (*limit.patterns, *limit.forbidden)):
        for word in re.findall(r"[\w:/.-]{2,}", pattern)[:8]:
            found += [word, f"{word}a"]
    return list(dict.fromkeys(found))


def element_at(tag: Tag, index: int) -> Element | None:
    return tag.elements[index] if index < len(tag.elements) else tag.tail


def fits(shape: Tag, tag: Sequence[str]) -> bool:
    elements = (element_at(shape, index) for index in range(len(tag)))
    return (
        shape.min_items <= len(tag) <= (shape.max_items or len(tag))
        and all(e is None or allows(e.value.reader, t) for e, t in zip(elements, tag, strict=True))
        and (shape.contains is None or shape.contains in tag)
    )


@cache
def texts(*values: Value) -> tuple[str, ...]:
    """What fits all of these: each choice of an enumeration, or else one sample."""
    fitting = [t for t in samples(*values) if all(allows(each.reader, t) for each in values)]
    fitting.sort(key=lambda text: not all(allows(v.writer or v.reader, text) for v in values))
    return tuple(fitting[: 8 if any(each.reader.choices for each in values) else 1])


def tags_for(
    selector: Selector, shapes: Sequence[Tag], length: int = 0
) -> Iterator[tuple[str, ...]]:
    """Tags that the selector picks and that have all of these shapes."""
    constants = dict(selector.constants)
    length = max(length, selector.min_items, *(max(s.min_items, len(s.elements)) for s in shapes))
    if length > _LONGEST:
        return
    options = []
    for index in range(length):
        values = [e.value for shape in shapes if (e := element_at(shape, index))]
        options.append((constants[index],) if index in constants else texts(*values))
    for tag in islice(product(*options), 16):
        for shape in shapes:
            if shape.contains is not None and shape.contains not in tag:
                replaced = shape.tail and len(tag) > len(shape.elements)
                tag = (*tag[: -1 if replaced else None], shape.contains)
        # Writers' defaults may make it a tag that the selector leaves to another.
        fitting = (tag[:cut] for cut in range(len(tag), 0, -1) if selector.selects(tag[:cut]))
        if found := next(fitting, None):
            yield found


def _count(selector: Selector, tags: Tags) -> int:
    return sum(map(selector.selects, tags))


class Builder:
    """A small search for lists of tags that are valid as all of some messages at once."""

    def __init__(self, messages: Sequence[Message], absent: Iterable[Selector] = ()) -> None:
        self._messages, self._absent = messages, tuple(absent)
        self._all = [slot for message in messages for slot, _ in message.slots()]
        self._steps = _STEPS

    def complete(self, tags: Tags = ()) -> Iterator[Tags]:
        """Valid lists that hold these tags, in emitted order."""
        self._steps -= 1
        slots, demands = self._in_force(tags)
        if self._steps < 0 or not self._sound(tags, slots, demands):
            return
        needs = [s.selector for s in slots if _count(s.selector, tags) < s.min_count]
        needs += [d.selector for d in demands if d.present and not _count(d.selector, tags)]
        if not needs:
            yield tuple(sorted(tags, key=self._rank))
            return
        # The most particular need goes first, as its tag may meet a looser need too.
        need = max(needs, key=lambda selector: len(selector.constants))
        for tag in self.candidates(need):
            yield from self.complete((*tags, tag))

    def candidates(self, selector: Selector) -> Iterator[tuple[str, ...]]:
        own = [slot.tag for slot in self._all if slot.selector == selector]
        for tag in tags_for(selector, own):
            shapes = [slot.tag for slot in self._all if slot.selector.selects(tag)]
            if all(fits(shape, tag) for shape in shapes):
                yield tag
            else:
                yield from tags_for(selector, shapes)

    def _rank(self, tag: Sequence[str]) -> int:
        places = (i for i, slot in enumerate(self._all) if slot.selector.selects(tag))
        return next(places, len(self._all))

    def _in_force(self, tags: Tags) -> tuple[list[Slot], list[Demand]]:
        slots: list[Slot] = []
        demands = [Demand(selector, present=False) for selector in self._absent]
        for message in self._messages:
            for part in message.parts:
                if not isinstance(part, Group):
                    slots.append(part)
                elif any(_count(slot.selector, tags) for slot in part.slots):
                    slots += part.slots
        rules = [rule for message in self._messages for rule in message.rules]
        demands += [d for rule in rules if _count(rule.when, tags) for d in rule.then]
        # A tag that is still to come may set a rule off, so these wait until none is.
        if all(_count(slot.selector, tags) >= slot.min_count for slot in slots):
            for rule in (rule for rule in rules if not _count(rule.when, tags)):
                due = any(d.present and d.selector == rule.when for d in demands)
                demands += () if due else rule.otherwise
        return slots, demands

    @staticmethod
    def _sound(tags: Tags, slots: list[Slot], demands: list[Demand]) -> bool:
        """False if no further tag could make the list valid."""
        for slot in slots:
            picked = [tag for tag in tags if slot.selector.selects(tag)]
            if slot.max_count is not None and len(picked) > slot.max_count:
                return False
            if not all(fits(slot.tag, tag) for tag in picked):
                return False
        return not any(_count(each.selector, tags) for each in demands if not each.present)
