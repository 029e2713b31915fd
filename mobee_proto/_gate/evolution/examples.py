"""Builds tags that fit messages of the model, as candidates for a witness.

A string for an element is not derived from its pattern. It is picked from a list of samples, which
come from the schema's own examples and limits and from some common forms. `TagSearch` then adds
one missing tag at a time, depth first, until the list of tags is valid.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from itertools import islice, product

from ..._schema.model import Constraint, Demand, Element, Group, Message, Selector, Slot, Tag, Value
from ..._schema.values import python_pattern

Tags = tuple[tuple[str, ...], ...]

_COMMON_LENGTHS = (1, 2, 3, 8, 9, 10, 16, 19, 20, 21, 32, 40, 64, 65, 66, 128, 300)
_COMMON_STRINGS = (
    *("example", "1", "0", "", " ", "a b", "A", "-a", "a/", "a.b", "a_b", "é", "01", "1.5", "-1"),
    *("https://example.com", "http://example.com", "a://b"),
    *(letter * length for letter in "9a1A" for length in _COMMON_LENGTHS),
)
# These bound the work that a schema can ask for.
_MAX_SAMPLE_LENGTH = 65_535
_MAX_WORDS_PER_PATTERN = 8
_MAX_CHOICES = 8
_MAX_TAG_LENGTH = 64
_MAX_TAGS_PER_SELECTOR = 16
_MAX_SEARCH_STEPS = 400


@cache
def _compiled(pattern: str) -> re.Pattern[str]:
    return re.compile(python_pattern(pattern))


def allows(constraint: Constraint, text: str) -> bool:
    return (
        (constraint.choices is None or text in constraint.choices)
        and len(text) >= constraint.min_length
        and (constraint.max_length is None or len(text) <= constraint.max_length)
        and all(_compiled(pattern).search(text) for pattern in constraint.patterns)
        and not any(_compiled(pattern).search(text) for pattern in constraint.forbidden)
    )


def samples(*values: Value) -> list[str]:
    """Strings that are likely to fit these values, and then some that lie on their edges."""
    constraints = [limit for value in values for limit in (value.writer, value.reader) if limit]
    likely = [value.default for value in values if value.default is not None]
    likely += [choice for constraint in constraints for choice in constraint.choices or ()]
    likely += [example for value in values for example in value.examples]

    edges = []
    for text in likely[:2]:
        edges += [text.upper(), text[:-1], text + "0", text + "-"]
    for constraint in constraints:
        for limit in (constraint.min_length, constraint.max_length):
            if limit and limit <= _MAX_SAMPLE_LENGTH:
                for length in (limit, limit + 1, limit - 1):
                    edges += ["a" * length, "1" * length]
    for constraint in constraints:
        for pattern in (*constraint.patterns, *constraint.forbidden):
            for word in re.findall(r"[\w:/.-]{2,}", pattern)[:_MAX_WORDS_PER_PATTERN]:
                edges += [word, f"{word}a"]
    return list(dict.fromkeys([*likely, *_COMMON_STRINGS, *edges]))


def element_at(tag: Tag, index: int) -> Element | None:
    return tag.elements[index] if index < len(tag.elements) else tag.tail


def _fits(shape: Tag, tag: Sequence[str]) -> bool:
    if len(tag) < shape.min_items or (shape.max_items and len(tag) > shape.max_items):
        return False
    for index, text in enumerate(tag):
        element = element_at(shape, index)
        if element and not allows(element.value.reader, text):
            return False
    return shape.contains is None or shape.contains in tag


@cache
def _strings_for(*values: Value) -> tuple[str, ...]:
    """Strings that fit all of these values: each choice of an enumeration, or else one sample."""

    def is_read(text: str) -> bool:
        return all(allows(value.reader, text) for value in values)

    def is_emitted(text: str) -> bool:
        return all(allows(value.writer or value.reader, text) for value in values)

    fitting = sorted(filter(is_read, samples(*values)), key=is_emitted, reverse=True)
    if any(value.reader.choices for value in values):
        return tuple(fitting[:_MAX_CHOICES])
    return tuple(fitting[:1])


def tags_for(
    selector: Selector, shapes: Sequence[Tag], length: int = 0
) -> Iterator[tuple[str, ...]]:
    """Tags that the selector picks and that have all of these shapes."""
    length = max(length, selector.min_items)
    for shape in shapes:
        length = max(length, shape.min_items, len(shape.elements))
    if length > _MAX_TAG_LENGTH:
        return
    constants = dict(selector.constants)
    options: list[tuple[str, ...]] = []
    for index in range(length):
        if index in constants:
            options.append((constants[index],))
        else:
            elements = [element_at(shape, index) for shape in shapes]
            options.append(_strings_for(*(element.value for element in elements if element)))
    for tag in islice(product(*options), _MAX_TAGS_PER_SELECTOR):
        for shape in shapes:
            tag = _with_contained_value(shape, tag)
        # Writers' defaults may make it a tag that the selector leaves to another, so those go.
        while tag and not selector.selects(tag):
            tag = tag[:-1]
        if tag:
            yield tag


def _with_contained_value(shape: Tag, tag: tuple[str, ...]) -> tuple[str, ...]:
    """A tag with the value that its shape must contain, in place of a sample in its tail."""
    if shape.contains is None or shape.contains in tag:
        return tag
    if shape.tail and len(tag) > len(shape.elements):
        tag = tag[:-1]
    return (*tag, shape.contains)


def _count(selector: Selector, tags: Tags) -> int:
    return sum(selector.selects(tag) for tag in tags)


def _unfilled(slots: list[Slot], tags: Tags) -> list[Slot]:
    return [slot for slot in slots if _count(slot.selector, tags) < slot.min_count]


def _can_become_valid(tags: Tags, slots: list[Slot], demands: list[Demand]) -> bool:
    """False if no further tag could make the list valid."""
    for slot in slots:
        picked = [tag for tag in tags if slot.selector.selects(tag)]
        if slot.max_count is not None and len(picked) > slot.max_count:
            return False
        if not all(_fits(slot.tag, tag) for tag in picked):
            return False
    return not any(_count(demand.selector, tags) for demand in demands if not demand.present)


class TagSearch:
    """A bounded search for lists of tags that are valid as all of some messages at once."""

    def __init__(self, messages: Sequence[Message], absent: Iterable[Selector] = ()) -> None:
        self._messages = messages
        self._absent = tuple(absent)
        self._slots = [slot for message in messages for slot, _ in message.slots()]
        self._rules = [rule for message in messages for rule in message.rules]
        self._steps_left = _MAX_SEARCH_STEPS

    def complete(self, tags: Tags = ()) -> Iterator[Tags]:
        """Valid lists that hold these tags, in emitted order."""
        if not self._steps_left:
            return
        self._steps_left -= 1
        slots = self._slots_in_force(tags)
        demands = self._demands_in_force(tags, slots)
        if not _can_become_valid(tags, slots, demands):
            return
        missing = [slot.selector for slot in _unfilled(slots, tags)]
        for demand in demands:
            if demand.present and not _count(demand.selector, tags):
                missing.append(demand.selector)
        if not missing:
            yield tuple(sorted(tags, key=self._emitted_position))
            return
        # The most specific selector goes first, as its tag may satisfy a looser one too.
        specific = max(missing, key=lambda selector: len(selector.constants))
        for tag in self._candidates(specific):
            yield from self.complete((*tags, tag))

    def _candidates(self, selector: Selector) -> Iterator[tuple[str, ...]]:
        own_shapes = [slot.tag for slot in self._slots if slot.selector == selector]
        for tag in tags_for(selector, own_shapes):
            # Other slots may pick the tag too, and it must then have their shapes as well.
            shapes = [slot.tag for slot in self._slots if slot.selector.selects(tag)]
            if all(_fits(shape, tag) for shape in shapes):
                yield tag
            else:
                yield from tags_for(selector, shapes)

    def _emitted_position(self, tag: Sequence[str]) -> int:
        for position, slot in enumerate(self._slots):
            if slot.selector.selects(tag):
                return position
        return len(self._slots)

    def _slots_in_force(self, tags: Tags) -> list[Slot]:
        """Every slot, except those of a group that has none of its tags."""
        slots: list[Slot] = []
        for message in self._messages:
            for part in message.parts:
                if not isinstance(part, Group):
                    slots.append(part)
                elif any(_count(slot.selector, tags) for slot in part.slots):
                    slots += part.slots
        return slots

    def _demands_in_force(self, tags: Tags, slots: list[Slot]) -> list[Demand]:
        demands = [Demand(selector, present=False) for selector in self._absent]
        for rule in self._rules:
            if _count(rule.when, tags):
                demands += rule.then
        # A tag that is still to come may set a rule off, so `otherwise` waits until none is.
        if _unfilled(slots, tags):
            return demands
        for rule in self._rules:
            if not _count(rule.when, tags) and Demand(rule.when, present=True) not in demands:
                demands += rule.otherwise
        return demands
