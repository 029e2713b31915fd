"""The tags of two forms of one message: which came, which went, and their order and groups."""

from collections.abc import Callable, Iterator
from dataclasses import replace

from ..._schema.model import Message
from .changes import BOTH, READERS, WRITERS, Change, essence, unclassed
from .compare_slots import SlotComparison
from .places import Place, apart
from .witness import Probe

# Tags are matched by selector, and then by what they hold, which finds the renamed ones.
_KEYS: tuple[Callable[[Place], object], ...] = (
    lambda place: essence(place.slot),
    lambda place: place.selector,
    lambda place: place.slot.tag.fields or place.slot.tag.identifies,
    lambda place: place.slot.tag.name and (place.slot.tag.path, place.slot.tag.name),
)


def _match(old: list[Place], new: list[Place]) -> dict[int, int]:
    found: dict[int, int] = {}
    for key in _KEYS:
        free = {j: key(place) for j, place in enumerate(new) if j not in found.values()}
        for i, place in enumerate(old):
            wanted = i not in found and key(place)
            if wanted and (equal := [j for j, each in free.items() if each == wanted]):
                found[i] = equal[0]
                del free[equal[0]]
    return dict(sorted(found.items()))


class TagComparison:
    def __init__(self, old: Message, new: Message) -> None:
        self._name = new.name
        self._was_closed = old.closed
        self._old, self._new = ([Place(*each) for each in m.slots()] for m in (old, new))
        self._matched = _match(self._old, self._new)
        self._pairs = [(self._old[i], self._new[j]) for i, j in self._matched.items()]

    def changes(self, skipped: frozenset[str]) -> Iterator[Change]:
        """`skipped` names the identities whose change is reported once, for the profile."""
        for old, new in (pair for pair in self._pairs if pair[0] != pair[1]):
            slots = SlotComparison(self._name, old, new)
            yield from slots.presence()
            if new.slot.tag.identifies not in skipped:
                yield from (replace(each, path=new.slot.tag.path) for each in slots.shape())
        yield from (self._removed(p) for i, p in enumerate(self._old) if i not in self._matched)
        kept = self._matched.values()
        yield from (self._added(place) for j, place in enumerate(self._new) if j not in kept)
        yield from self._order()
        yield from self._groups()

    def _is_needed(self, place: Place, side: int) -> bool:
        """Required on its own, or in a group that the other side has too."""
        shared = place.group is None or any(p[side].group is place.group for p in self._pairs)
        return bool(place.slot.min_count) and shared

    def _removed(self, old: Place) -> Change:
        if self._is_needed(old, 0):
            probes = (Probe(True, old.sibling()),)
            what = f"required {old.name} removed"
            return Change(self._name, what, BOTH, probes=probes, exactly=old.slot)
        return Change(self._name, f"optional {old.name} removed", WRITERS, exactly=old.slot)

    def _added(self, new: Place) -> Change:
        needed, always = self._is_needed(new, 1), new.emit == "always"
        # Earlier readers ignore a new tag, unless they take it for one that they know.
        mistaken = any(
            not apart(each.selector, new.selector)
            and (each.slot.max_count is not None or bool(each.slot.tag.bound))
            for each in self._old
        )
        what = f"{new.name} newly required" if needed else f"optional {new.name} added"
        what += ", which writers always emit" * always
        what += ", which readers take for another" * mistaken
        if self._was_closed:
            what += ", which readers of the closed set refuse"
        misread = mistaken or self._was_closed
        probes = (Probe(False, new.sibling()),) * needed + (Probe(True, new.example()),) * misread
        breaks = READERS * misread + WRITERS * (needed or always)
        return Change(self._name, what, breaks, probes=probes, exactly=new.slot)

    def _order(self) -> Iterator[Change]:
        written = {
            i: j
            for i, j in self._matched.items()
            if "never" not in (self._old[i].emit, self._new[j].emit)
        }
        if list(written.values()) != sorted(written.values()):
            orders = (
                [self._old[i] for i in written],
                [self._new[j] for j in sorted(written.values())],
            )
            states = (", ".join(p.name.removeprefix("tag ") for p in each) for each in orders)
            exactly = [[place.selector for place in each] for each in orders]
            what = "the emitted order of tags changed"
            yield Change(self._name, what, WRITERS, *states, exactly=exactly)

    def _mates(self, place: Place, side: int) -> tuple[str, ...]:
        """The tags that share a group with this one, among those that both sides have."""
        return tuple(p[1].name for p in self._pairs if place.group and p[side].group is place.group)

    def _groups(self) -> Iterator[Change]:
        pairs = {(self._mates(old, 0), self._mates(new, 1)): (old, new) for old, new in self._pairs}
        for (before, after), (old, new) in pairs.items():
            where = f"the group of {new.name}"
            if before != after:
                states = (", ".join(each) or "none" for each in (before, after))
                probes = tuple(
                    Probe(side, tags)
                    for side, place in ((False, old), (True, new))
                    for tags in (place.example(), old.sibling(), new.sibling(), ())
                )
                yield Change(self._name, f"{where} changed", BOTH, *states, probes=probes)
            elif old.group and new.group:
                yield from unclassed(self._name, where, old.group, new.group, "slots", "emit")
