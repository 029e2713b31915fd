"""Two forms of one tag: its name, how often it stands, and what it holds."""

import math
from collections.abc import Iterator
from dataclasses import replace

from ..._schema.model import Element
from .changes import BOTH, READERS, WRITERS, Change, shift, unclassed, value_notes
from .examples import element_at
from .places import Place
from .witness import Probe


class SlotComparison:
    def __init__(self, message: str, old: Place, new: Place) -> None:
        self._message, self._old, self._new = message, old, new
        self._sides = (False, old), (True, new)
        self._examples = tuple(Probe(side, place.example()) for side, place in self._sides)

    def presence(self) -> Iterator[Change]:
        old, new = self._old, self._new
        if old.presence != new.presence:
            yield self._count()
        before, after = (
            "always" if p.slot.min_count and not p.group else p.emit for p in (old, new)
        )
        if before != after and old.emit != new.emit:
            breaks = READERS * (before == "always" or after == "never") + WRITERS * bool(after)
            states = (each or "at will" for each in (before, after))
            yield Change(self._message, f"when writers emit {new.name} changed", breaks, *states)
        classed = "tag", "selector", "least", "most", "emit"
        yield from unclassed(self._message, new.name, old.slot, new.slot, *classed)

    def _count(self) -> Change:
        old, new = self._old, self._new
        a, b = old.slot, new.slot
        mosts = [math.inf if each.max_count is None else each.max_count for each in (a, b)]
        fewest = max(b.min_count, new.emit == "always")
        breaks = READERS * (fewest < a.min_count or mosts[1] > mosts[0])
        breaks += WRITERS * (b.min_count > a.min_count or mosts[1] < mosts[0])
        what = f"the count of {new.name} changed"
        if bool(a.min_count) != bool(b.min_count):
            what = f"{new.name} {'newly' if b.min_count else 'no longer'} required"
        probes = []
        for (side, place), other in zip(self._sides, (b, a), strict=True):
            if place.slot.min_count < other.min_count:
                probes.append(Probe(side, place.sibling(), (place.selector,)))
                probes.append(Probe(side, place.example(place.slot.min_count)))
            if other.max_count is not None:
                probes.append(Probe(side, place.example(other.max_count + 1)))
        return Change(self._message, what, breaks, old.presence, new.presence, probes=tuple(probes))

    def shape(self) -> Iterator[Change]:
        old, new = self._old, self._new
        a, b = old.slot.tag, new.slot.tag
        if old.selector != new.selector:
            forms = old.selector.form, new.selector.form
            what, states = ("renamed", forms) if len({*forms}) > 1 else ("is found otherwise", ())
            exactly = old.selector, new.selector
            what = f"{old.name} {what}"
            yield Change(self._message, what, BOTH, *states, probes=self._examples, exactly=exactly)
        if a.min_items != b.min_items:
            yield self._length()
        if a.contains != b.contains:
            breaks = READERS * (a.contains is not None) + WRITERS * (b.contains is not None)
            what = f"the value that {new.name} must hold changed"
            values = a.contains or "none", b.contains or "none"
            yield Change(self._message, what, breaks, *values, probes=self._examples)
        picked = dict(old.selector.constants).keys() & dict(new.selector.constants).keys()
        for index in range(max(len(each.elements) + bool(each.tail) for each in (a, b))):
            if index not in picked:
                yield from self._element(index, element_at(a, index), element_at(b, index))
        classed = "elements", "tail", "min_items", "contains"
        yield from unclassed(self._message, new.name, a, b, *classed)

    def _length(self) -> Change:
        a, b = self._old.slot.tag, self._new.slot.tag
        fewer = max(b.min_items, len(b.elements)) < a.min_items
        probes = tuple(
            Probe(side, tuple(tag[: place.slot.tag.min_items] for tag in place.example()))
            for side, place in self._sides
        )
        what = f"the least length of {self._new.name} changed"
        breaks = WRITERS if b.min_items > a.min_items else READERS * fewer
        return Change(
            self._message, what, breaks, str(a.min_items), str(b.min_items), probes=probes
        )

    def _element(self, index: int, a: Element | None, b: Element | None) -> Iterator[Change]:
        where = f"element {index} of {self._new.name}"
        if a is None or b is None:
            # Readers ignore further elements, but the emitted form is another.
            what = f"{where} {'added' if b else 'removed'}"
            yield Change(self._message, what, WRITERS, exactly=(a, b))
            return
        fillers = None if a.field else a.filler, None if b.field else b.filler
        if moved := shift(a.value, b.value, fillers):
            probes = tuple(
                Probe(side, ((*tag[:index], text, *tag[index + 1 :]),))
                for (side, place), texts in zip(
                    self._sides, (moved.lost, moved.gained), strict=True
                )
                for text in texts
                for tag in place.example(length=index + 1)
            )
            what = f"{where} {moved.verb}"
            yield Change(self._message, what, moved.breaks, *moved.states, probes=probes)
        if a.field and b.field:
            yield from unclassed(self._message, where, a, b, "value")
        else:  # What is emitted here has been compared, and it fills no field on both sides.
            a, b = (Element(replace(each.value, default=None)) for each in (a, b))
        yield from value_notes(self._message, where, a.value, b.value)
