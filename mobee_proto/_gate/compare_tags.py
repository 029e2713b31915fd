"""Two forms of one message, down to the tag."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass, replace
from itertools import islice

from .._schema.model import Demand, Group, Message, Rule, Selector, Slot
from .changes import (
    ADDITIVE,
    BOTH,
    READERS,
    WRITERS,
    Change,
    essence,
    shift,
    unclassed,
    value_notes,
)
from .examples import Tags, element_at, tags_for
from .witness import Probe


@dataclass(frozen=True)
class _Place:
    """A slot, with the group that holds it."""

    slot: Slot
    group: Group | None

    @property
    def selector(self) -> Selector:
        return self.slot.selector

    @property
    def name(self) -> str:
        """From the wire alone, as it goes into the id of a change."""
        plain = len(self.selector.constants) == 1
        return f"tag {self.selector.name if plain else self.selector.form}"

    @property
    def emit(self) -> str | None:
        return self.slot.emit or (self.group.emit if self.group else None)

    def example(self, count: int = 1, length: int = 0) -> Tags:
        return tuple(islice(tags_for(self.selector, [self.slot.tag], length), 1)) * count

    @property
    def presence(self) -> str:
        least, most = self.slot.least, self.slot.most
        return (
            f"{least}" if least == most else f"{least} to {'any number' if most is None else most}"
        )


def _overlap(one: Selector, other: Selector) -> bool:
    theirs = dict(other.constants)
    same = all(theirs.get(index, text) == text for index, text in one.constants)
    return same and one.without != other and other.without != one


def _rule_text(rule: Rule) -> str:
    def demands(listed: tuple[Demand, ...], start: str) -> list[str]:
        said = sorted(f"{'' if d.present else 'no '}{d.selector.form}" for d in listed)
        return [f"{start} {rule.when.form}: {', '.join(said)}"] * bool(said)

    return "; ".join(demands(rule.then, "with") + demands(rule.otherwise, "without"))


class TagComparison:
    def __init__(self, old: Message, new: Message, skipped: frozenset[str]) -> None:
        """`skipped` names the identities whose change is reported once, for the profile."""
        self._messages, self._name, self._skipped = (old, new), new.name, skipped
        self._old, self._new = ([_Place(*each) for each in m.slots()] for m in (old, new))
        self._pairs = self._match()

    def _match(self) -> list[tuple[int, int]]:
        """By selector, and then by what the tags hold, which finds the ones that were renamed."""
        keys: tuple[Callable[[_Place], object], ...] = (
            lambda p: (p.selector, essence(p.slot)),
            lambda p: p.selector,
            lambda p: p.slot.tag.fields or p.slot.tag.identifies,
            lambda p: p.slot.tag.path and (p.slot.tag.path, p.slot.tag.name),
        )
        found: dict[int, int] = {}
        for key in keys:
            free = {j: key(p) for j, p in enumerate(self._new) if j not in found.values()}
            for i, place in enumerate(self._old):
                if i not in found and (wanted := key(place)):
                    j = next((j for j, each in free.items() if each == wanted), None)
                    if j is not None:
                        found[i] = j
                        del free[j]
        return sorted(found.items())

    def changes(self) -> Iterator[Change]:
        for i, j in self._pairs:
            path = self._new[j].slot.tag.path
            for change in self._slot(self._old[i], self._new[j]):
                yield replace(change, path=change.path or path)
        for i, place in enumerate(self._old):
            if i not in dict(self._pairs):
                yield self._removed(place)
        for j, place in enumerate(self._new):
            if j not in dict(self._pairs).values():
                yield from self._added(place)
        yield from self._order()
        yield from self._groups()
        yield from self._rules()

    def _removed(self, old: _Place) -> Change:
        needed = bool(old.slot.least) and self._keeps(self._old, old, 0)
        breaks = BOTH if needed else WRITERS
        probes = (Probe(True, self._siblings(old)), Probe(False, old.example()))
        what = f"{'required ' * needed}{old.name} removed"
        return Change(self._name, what, breaks, probes=probes, exactly=old.slot)

    def _keeps(self, side: list[_Place], place: _Place, index: int) -> bool:
        """Whether a tag stands alone, or in a group that the other side has too."""
        return place.group is None or any(side[p[index]].group is place.group for p in self._pairs)

    @staticmethod
    def _siblings(place: _Place) -> Tags:
        """A tag that sets off the group of this one."""
        others = [s for s in (place.group.slots if place.group else ()) if s is not place.slot]
        return _Place(others[0], None).example() if others else ()

    def _added(self, new: _Place) -> Iterator[Change]:
        needed = bool(new.slot.least) and self._keeps(self._new, new, 1)
        # Earlier readers ignore a new tag, unless they take it for one that they know.
        mistaken = any(
            _overlap(each.selector, new.selector)
            and (
                each.slot.most is not None
                or len(each.slot.tag.elements) > len(each.selector.constants)
            )
            for each in self._old
        )
        breaks = READERS * mistaken + WRITERS * (needed or new.emit == "always")
        what = f"{new.name} newly required" if needed else f"optional {new.name} added"
        what += ", which writers always emit" * (new.emit == "always")
        what += ", which readers take for another" * mistaken
        probes = (Probe(False, self._siblings(new)), Probe(True, new.example()))
        yield Change(self._name, what, breaks, probes=probes, exactly=new.slot)

    def _slot(self, old: _Place, new: _Place) -> Iterator[Change]:
        if old.selector != new.selector and new.slot.tag.identifies not in self._skipped:
            renamed = old.selector.form != new.selector.form
            yield Change(
                self._name,
                f"{old.name} {'renamed' if renamed else 'is picked out otherwise'}",
                BOTH,
                *((old.selector.form, new.selector.form) if renamed else ()),
                probes=(Probe(False, old.example()), Probe(True, new.example())),
                exactly=(old.selector, new.selector),
            )
        yield from self._count(old, new)
        if new.slot.tag.identifies not in self._skipped:
            yield from self._elements(old, new)
        shapes = old.slot.tag, new.slot.tag
        yield from unclassed(
            self._name, new.name, *shapes, "elements", "tail", "min_items", "contains"
        )
        yield from unclassed(
            self._name, new.name, old.slot, new.slot, "tag", "selector", "least", "most", "emit"
        )

    def _count(self, old: _Place, new: _Place) -> Iterator[Change]:
        a, b, path = old.slot, new.slot, self._messages[1].path
        if (a.least, a.most) != (b.least, b.most):
            limits = [float("inf") if each.most is None else each.most for each in (a, b)]
            fewest = max(b.least, new.emit == "always")
            breaks = READERS * (fewest < a.least or limits[1] > limits[0])
            breaks += WRITERS * (b.least > a.least or limits[1] < limits[0])
            what = "may stand another number of times"
            if bool(a.least) != bool(b.least):
                what = "newly required" if b.least else "no longer required"
            probes = (*self._extremes(old, b, new=False), *self._extremes(new, a, new=True))
            yield Change(
                self._name,
                f"{new.name} {what}",
                breaks,
                old.presence,
                new.presence,
                path=path,
                probes=probes,
            )
        before, after = ("always" if p.slot.least and not p.group else p.emit for p in (old, new))
        if before != after and old.emit != new.emit:
            breaks = READERS * (before == "always" or after == "never") + WRITERS * bool(after)
            states = (each or "when they have it" for each in (before, after))
            yield Change(
                self._name, f"when writers emit {new.name} changed", breaks, *states, path=path
            )

    def _extremes(self, place: _Place, other: Slot, new: bool) -> Iterator[Probe]:
        if not place.slot.least:
            yield Probe(new, self._siblings(place), (place.selector,))
        yield Probe(new, place.example(place.slot.least))
        if other.most is not None:
            yield Probe(new, place.example(min(other.most + 1, 9)))

    def _elements(self, old: _Place, new: _Place) -> Iterator[Change]:
        a, b = old.slot.tag, new.slot.tag
        probes: tuple[Probe, ...]
        if a.min_items != b.min_items:
            fewer = max(b.min_items, len(b.elements)) < a.min_items
            yield Change(
                self._name,
                f"the least length of {new.name} changed",
                WRITERS if b.min_items > a.min_items else READERS * fewer,
                str(a.min_items),
                str(b.min_items),
                probes=tuple(
                    Probe(
                        place is new, tuple(t[: place.slot.tag.min_items] for t in place.example())
                    )
                    for place in (old, new)
                ),
            )
        if a.contains != b.contains:
            breaks = READERS * (a.contains is not None) + WRITERS * (b.contains is not None)
            probes = (Probe(False, old.example()), Probe(True, new.example()))
            what = f"the value that {new.name} must hold changed"
            yield Change(
                self._name, what, breaks, a.contains or "none", b.contains or "none", probes=probes
            )
        picked = dict(old.selector.constants).keys() & dict(new.selector.constants).keys()
        for index in range(max(len(each.elements) + bool(each.tail) for each in (a, b))):
            if index not in picked:
                yield from self._element(old, new, index)

    def _element(self, old: _Place, new: _Place, index: int) -> Iterator[Change]:
        a, b = element_at(old.slot.tag, index), element_at(new.slot.tag, index)
        where = f"element {index} of {new.name}"
        probes: tuple[Probe, ...]
        if a is None or b is None:
            # Readers ignore further elements, but the emitted form is another.
            probes = (Probe(False, old.example()), Probe(True, new.example()))
            what = f"{where} {'added' if b else 'removed'}"
            yield Change(self._name, what, WRITERS, probes=probes, exactly=(a, b))
            return
        if moved := shift(
            a.value, b.value, (None if a.field else a.filler, None if b.field else b.filler)
        ):
            probes = tuple(
                Probe(
                    place is new,
                    tuple((*t[:index], text, *t[index + 1 :]) for t in place.example(1, index + 1)),
                )
                for place, texts in ((old, moved.lost), (new, moved.gained))
                for text in texts
            )
            yield Change(
                self._name,
                f"{where} {moved.verb}",
                moved.breaks,
                moved.before,
                moved.after,
                probes=probes,
            )
        same = (
            replace(each.value, default=None) if not each.field else each.value for each in (a, b)
        )
        yield from value_notes(self._name, where, *same)
        yield from unclassed(self._name, where, a, b, "value")

    def _order(self) -> Iterator[Change]:
        kept = [
            (i, j) for i, j in self._pairs if "never" not in (self._old[i].emit, self._new[j].emit)
        ]
        if kept != sorted(kept, key=lambda pair: pair[1]):
            orders = (
                [self._old[i] for i, _ in kept],
                [self._new[j] for j in sorted(j for _, j in kept)],
            )
            states = (
                ", ".join(each.name.removeprefix("tag ") for each in order) for order in orders
            )
            yield Change(
                self._name,
                "the emitted order of tags changed",
                WRITERS,
                *states,
                exactly=[[p.selector for p in order] for order in orders],
            )

    def _groups(self) -> Iterator[Change]:
        def mates(
            side: list[_Place], index: int, pair: tuple[int, int]
        ) -> frozenset[tuple[int, int]]:
            group = side[pair[index]].group
            return frozenset(p for p in self._pairs if group and side[p[index]].group is group)

        seen = set()
        for pair in self._pairs:
            old, new = self._old[pair[0]], self._new[pair[1]]
            before, after = mates(self._old, 0, pair), mates(self._new, 1, pair)
            if (before, after) in seen:
                continue
            seen.add((before, after))
            if before != after:
                states = (
                    ", ".join(self._new[j].name for _, j in sorted(each)) or "none"
                    for each in (before, after)
                )
                probes = (
                    Probe(False, old.example()),
                    Probe(True, new.example()),
                    Probe(False),
                    Probe(True),
                )
                yield Change(
                    self._name, f"the group of {new.name} changed", BOTH, *states, probes=probes
                )
            elif old.group and new.group:
                yield from unclassed(
                    self._name, f"the group of {new.name}", old.group, new.group, "slots", "emit"
                )

    def _rules(self) -> Iterator[Change]:
        old, new = ({str(essence(rule)): rule for rule in m.rules} for m in self._messages)
        for key in sorted(old.keys() - new.keys()):
            probes = self._against(old[key], self._new, new=True)
            yield Change(
                self._name,
                f"rule removed ({_rule_text(old[key])})",
                READERS,
                probes=probes,
                exactly=old[key],
            )
        for key in sorted(new.keys() - old.keys()):
            rule = new[key]

            def unheard(selector: Selector) -> bool:
                return not any(_overlap(each.selector, selector) for each in self._old)

            harmless = unheard(rule.when) and all(
                not d.present and unheard(d.selector) for d in rule.otherwise
            )
            probes = self._against(rule, self._old, new=False)
            yield Change(
                self._name,
                f"rule added ({_rule_text(rule)})",
                ADDITIVE if harmless else WRITERS,
                probes=probes,
                exactly=rule,
            )

    @staticmethod
    def _against(rule: Rule, side: list[_Place], new: bool) -> tuple[Probe, ...]:
        """Events of the side that lacks a rule, each of which breaks it."""

        def example(selector: Selector) -> Tags:
            shapes = [p.slot.tag for p in side if _overlap(p.selector, selector)][:1]
            return tuple(islice(tags_for(selector, shapes), 1))

        return tuple(
            Probe(new, tags, (*absent, d.selector))
            if d.present
            else Probe(new, tags + example(d.selector), absent)
            for demands, tags, absent in (
                (rule.then, example(rule.when), ()),
                (rule.otherwise, (), (rule.when,)),
            )
            for d in demands
        )
