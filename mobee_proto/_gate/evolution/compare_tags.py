"""The tags of two forms of one message: which came, which went, and their order and groups."""

from collections.abc import Callable, Collection, Iterator
from dataclasses import replace

from ..._schema.model import Message
from .changes import BOTH, WRITERS, Change, other_changes, who_breaks
from .compare_slots import SlotComparison
from .ids import essence
from .places import Place, are_disjoint, places_of
from .witness import Probe

# Ways to recognise an old tag among the new ones, the surest first. The last two find a tag that
# was renamed, by what it holds and by its schema file. An empty key matches nothing.
_MATCH_KEYS: tuple[Callable[[Place], object], ...] = (
    lambda place: essence(place.slot),
    lambda place: place.selector,
    lambda place: place.slot.tag.fields or place.slot.tag.identifies,
    lambda place: place.slot.tag.name and (place.slot.tag.path, place.slot.tag.name),
)


def _match(old: list[Place], new: list[Place]) -> dict[int, int]:
    """For each old tag that is still there, its index among the new ones."""
    matches: dict[int, int] = {}
    for key_of in _MATCH_KEYS:
        taken = set(matches.values())
        unmatched = {index: key_of(place) for index, place in enumerate(new) if index not in taken}
        for old_index, place in enumerate(old):
            if old_index in matches:
                continue
            wanted = key_of(place)
            equal = [new_index for new_index, key in unmatched.items() if key == wanted]
            if wanted and equal:
                matches[old_index] = equal[0]
                del unmatched[equal[0]]
    return dict(sorted(matches.items()))


class TagComparison:
    """The changes in the tags of one message."""

    def __init__(self, old: Message, new: Message) -> None:
        self._message = new.name
        self._was_closed = old.closed
        self._old = places_of(old)
        self._new = places_of(new)
        self._matches = _match(self._old, self._new)
        # The tags that both sides have, as each side has them. The two lists run in step.
        self._kept_old = [self._old[index] for index in self._matches]
        self._kept_new = [self._new[index] for index in self._matches.values()]

    def changes(self, reported: Collection[str]) -> Iterator[Change]:
        """All changes. `reported` names the identities whose change the profile has reported."""
        for old, new in zip(self._kept_old, self._kept_new, strict=True):
            if old == new:
                continue
            comparison = SlotComparison(self._message, old, new)
            yield from comparison.presence()
            if new.slot.tag.identifies not in reported:
                for change in comparison.shape():
                    yield replace(change, path=new.slot.tag.path)
        for index, place in enumerate(self._old):
            if index not in self._matches:
                yield self._removed(place)
        for index, place in enumerate(self._new):
            if index not in self._matches.values():
                yield self._added(place)
        yield from self._order()
        yield from self._groups()

    def _removed(self, old: Place) -> Change:
        if _is_needed(old, self._kept_old):
            probes = (Probe("new", old.sibling()),)
            what = f"required {old.name} removed"
            return Change(self._message, what, BOTH, probes=probes, exactly=old.slot)
        return Change(self._message, f"optional {old.name} removed", WRITERS, exactly=old.slot)

    def _added(self, new: Place) -> Change:
        needed = _is_needed(new, self._kept_new)
        always_emitted = new.emit == "always"
        # Earlier readers ignore a new tag, unless they take it for one that they know.
        mistaken = any(
            not are_disjoint(old.selector, new.selector)
            and (old.slot.max_count is not None or bool(old.slot.tag.bound))
            for old in self._old
        )
        misread = mistaken or self._was_closed

        what = f"{new.name} newly required" if needed else f"optional {new.name} added"
        if always_emitted:
            what += ", which writers always emit"
        if mistaken:
            what += ", which readers take for another"
        if self._was_closed:
            what += ", which readers of the closed set refuse"

        probes = []
        if needed:
            probes.append(Probe("old", new.sibling()))
        if misread:
            probes.append(Probe("new", new.example()))
        breaks = who_breaks(readers=misread, writers=needed or always_emitted)
        # Readers treat a malformed lenient tag as absent, so no event turns invalid by it.
        is_lenient = (new.group or new.slot).lenient
        unless = "" if is_lenient else "somebody already writes such a tag in another form"
        return Change(
            self._message, what, breaks, probes=tuple(probes), exactly=new.slot, unless=unless
        )

    def _order(self) -> Iterator[Change]:
        emitted = {
            old_index: new_index
            for old_index, new_index in self._matches.items()
            if "never" not in (self._old[old_index].emit, self._new[new_index].emit)
        }
        new_indexes = list(emitted.values())
        if new_indexes == sorted(new_indexes):
            return
        before = [self._old[index] for index in emitted]
        after = [self._new[index] for index in sorted(new_indexes)]
        yield Change(
            self._message,
            "the emitted order of tags changed",
            WRITERS,
            ", ".join(place.label for place in before),
            ", ".join(place.label for place in after),
            exactly=([place.selector for place in before], [place.selector for place in after]),
        )

    def _groups(self) -> Iterator[Change]:
        # One tag stands for all the tags that were in one group and are in one group.
        representatives = {}
        for old, new in zip(self._kept_old, self._kept_new, strict=True):
            before = self._group_names(old, self._kept_old)
            after = self._group_names(new, self._kept_new)
            representatives[before, after] = (old, new)
        for (before, after), (old, new) in representatives.items():
            where = f"the group of {new.name}"
            if before != after:
                partial_groups = (old.sibling(), new.sibling(), ())
                probes = (
                    *(Probe("old", tags) for tags in (old.example(), *partial_groups)),
                    *(Probe("new", tags) for tags in (new.example(), *partial_groups)),
                )
                yield Change(self._message, f"{where} changed", BOTH, before, after, probes=probes)
            elif old.group and new.group:
                yield from other_changes(
                    self._message, where, old.group, new.group, "slots", "emit"
                )

    def _group_names(self, place: Place, kept: list[Place]) -> str:
        """The kept tags in a tag's group, by their new names. `kept` is of the tag's own side."""
        names = [
            new.name
            for mate, new in zip(kept, self._kept_new, strict=True)
            if place.group and mate.group is place.group
        ]
        return ", ".join(names) or "none"


def _is_needed(place: Place, kept: list[Place]) -> bool:
    """Whether a tag is required on its own, or in a group that the other side has too."""
    if not place.slot.min_count:
        return False
    return place.group is None or any(other.group is place.group for other in kept)
