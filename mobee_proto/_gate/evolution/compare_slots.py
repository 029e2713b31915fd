"""Two forms of one tag: its name, how often it stands, and what it holds."""

import math
from collections.abc import Iterator
from dataclasses import replace

from ..._schema.model import Element, Slot, Tag
from .changes import BOTH, WRITERS, Change, other_changes, who_breaks
from .compare_values import compare_meanings, compare_strings
from .examples import element_at
from .places import Place
from .witness import Probe, Side


class SlotComparison:
    """The changes of one tag that both forms of a message have."""

    def __init__(self, message: str, old: Place, new: Place) -> None:
        self._message = message
        self._old = old
        self._new = new
        self._examples = (Probe("old", old.example()), Probe("new", new.example()))

    def presence(self) -> Iterator[Change]:
        """Changes in how often the tag stands, and in when writers emit it."""
        old = self._old
        new = self._new
        if (old.slot.min_count, old.slot.max_count) != (new.slot.min_count, new.slot.max_count):
            yield self._count()
        before = "always" if old.is_required else old.emit
        after = "always" if new.is_required else new.emit
        if before != after and old.emit != new.emit:
            breaks = who_breaks(
                readers=before == "always" or after == "never", writers=after is not None
            )
            what = f"when writers emit {new.name} changed"
            yield Change(self._message, what, breaks, before or "at will", after or "at will")
        # "least" and "most" are the names under which `essence` has the two counts.
        compared = "tag", "selector", "least", "most", "emit"
        yield from other_changes(self._message, new.name, old.slot, new.slot, *compared)

    def _count(self) -> Change:
        old = self._old.slot
        new = self._new.slot
        fewest_emitted = new.min_count
        if self._new.emit == "always":
            fewest_emitted = max(fewest_emitted, 1)
        breaks = who_breaks(
            readers=fewest_emitted < old.min_count or _max_count(new) > _max_count(old),
            writers=new.min_count > old.min_count or _max_count(new) < _max_count(old),
        )
        name = self._new.name
        if new.min_count and not old.min_count:
            what = f"{name} newly required"
        elif old.min_count and not new.min_count:
            what = f"{name} no longer required"
        else:
            what = f"the count of {name} changed"
        return Change(
            self._message,
            what,
            breaks,
            self._old.count_in_words,
            self._new.count_in_words,
            probes=(*_count_probes("old", self._old, new), *_count_probes("new", self._new, old)),
        )

    def shape(self) -> Iterator[Change]:
        """Changes in the tag itself."""
        old = self._old.slot.tag
        new = self._new.slot.tag
        name = self._new.name
        if self._old.selector != self._new.selector:
            yield self._selector()
        if old.min_items != new.min_items:
            yield self._min_length()
        if old.contains != new.contains:
            yield Change(
                self._message,
                f"the value that {name} must hold changed",
                who_breaks(readers=old.contains is not None, writers=new.contains is not None),
                old.contains or "none",
                new.contains or "none",
                probes=self._examples,
            )
        # The elements by which both sides find the tag are compared with the selector.
        selected_by = dict(self._old.selector.constants).keys() & dict(self._new.selector.constants)
        for index in range(max(_described_length(old), _described_length(new))):
            if index not in selected_by:
                yield from self._element(index, element_at(old, index), element_at(new, index))
        compared = "elements", "tail", "min_items", "contains"
        yield from other_changes(self._message, name, old, new, *compared)

    def _selector(self) -> Change:
        old = self._old.selector
        new = self._new.selector
        name = self._old.name
        if old.form == new.form:
            change = Change(self._message, f"{name} is found otherwise", BOTH)
        else:
            change = Change(self._message, f"{name} renamed", BOTH, old.form, new.form)
        return replace(change, probes=self._examples, exactly=(old, new))

    def _min_length(self) -> Change:
        old = self._old.slot.tag
        new = self._new.slot.tag
        emitted_length = max(new.min_items, len(new.elements))
        return Change(
            self._message,
            f"the least length of {self._new.name} changed",
            who_breaks(
                readers=emitted_length < old.min_items, writers=new.min_items > old.min_items
            ),
            str(old.min_items),
            str(new.min_items),
            probes=(_shortest_probe("old", self._old), _shortest_probe("new", self._new)),
        )

    def _element(self, index: int, old: Element | None, new: Element | None) -> Iterator[Change]:
        where = f"element {index} of {self._new.name}"
        if old is None or new is None:
            # Readers ignore further elements, but the emitted form is another.
            what = f"{where} added" if new else f"{where} removed"
            yield Change(self._message, what, WRITERS, exactly=(old, new))
            return
        if strings := compare_strings(old.value, new.value, _filler(old), _filler(new)):
            probes = (
                *_element_probes("old", self._old, index, strings.lost),
                *_element_probes("new", self._new, index, strings.gained),
            )
            what = f"{where} {strings.verb}"
            yield Change(
                self._message, what, strings.breaks, strings.before, strings.after, probes=probes
            )
        if old.field and new.field:
            yield from other_changes(self._message, where, old, new, "value")
            yield from compare_meanings(self._message, where, old.value, new.value)
        else:
            # With no field, a default is only the filler, which has been compared above.
            old_value = replace(old.value, default=None)
            new_value = replace(new.value, default=None)
            yield from compare_meanings(self._message, where, old_value, new_value)


def _max_count(slot: Slot) -> float:
    return math.inf if slot.max_count is None else slot.max_count


def _described_length(tag: Tag) -> int:
    """How many elements a tag's schema describes. A tail counts as one."""
    return len(tag.elements) + 1 if tag.tail else len(tag.elements)


def _filler(element: Element) -> str | None:
    return None if element.field else element.filler


def _count_probes(side: Side, place: Place, other: Slot) -> Iterator[Probe]:
    """Probes with too few or too many of the tag for the other side."""
    if place.slot.min_count < other.min_count:
        yield Probe(side, place.sibling(), (place.selector,))
        yield Probe(side, place.example(place.slot.min_count))
    if other.max_count is not None:
        yield Probe(side, place.example(other.max_count + 1))


def _shortest_probe(side: Side, place: Place) -> Probe:
    return Probe(side, tuple(tag[: place.slot.tag.min_items] for tag in place.example()))


def _element_probes(side: Side, place: Place, index: int, texts: list[str]) -> Iterator[Probe]:
    """Probes whose tag has one of these strings at this index."""
    for text in texts:
        for tag in place.example(length=index + 1):
            changed = (*tag[:index], text, *tag[index + 1 :])
            yield Probe(side, (changed,))
