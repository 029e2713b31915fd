"""A tag's place in a message, and what can be proved of two selectors."""

from dataclasses import dataclass
from itertools import islice

from ..._schema.model import Group, Selector, Slot
from .examples import Tags, allows, element_at, tags_for


@dataclass(frozen=True)
class Place:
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

    @property
    def presence(self) -> str:
        least, most = self.slot.min_count, self.slot.max_count
        if most is None:
            return f"at least {least}"
        return f"exactly {most}" if least == most else f"at least {least} and at most {most}"

    def example(self, count: int = 1, length: int = 0) -> Tags:
        return tuple(islice(tags_for(self.selector, [self.slot.tag], length), 1)) * min(count, 9)

    def sibling(self) -> Tags:
        """Another tag of the group, which sets the group off."""
        others = [s for s in (self.group.slots if self.group else ()) if s is not self.slot]
        return Place(others[0], None).example() if others else ()

    def may_hold(self, selector: Selector) -> bool:
        """False if the selector picks no tag that is valid here."""
        elements = [(element_at(self.slot.tag, i), text) for i, text in selector.constants]
        fitting = all(each is None or allows(each.value.reader, text) for each, text in elements)
        return fitting and not apart(self.selector, selector)


def apart(one: Selector, other: Selector) -> bool:
    """True if no tag is picked by both."""
    theirs = dict(other.constants)
    differ = any(theirs.get(index, text) != text for index, text in one.constants)
    return differ or other in one.without or one in other.without


def covers(selector: Selector, slot: Slot) -> bool:
    """True if the selector picks every tag that the slot can hold."""
    if selector == slot.selector:
        return True
    present = slot.tag.elements[: slot.tag.min_items]
    fixed = {i: each.constant for i, each in enumerate(present)} | dict(slot.selector.constants)
    return (
        selector.min_items <= max(slot.tag.min_items, slot.selector.min_items)
        and all(fixed.get(index) == text for index, text in selector.constants)
        and all(
            excluded in slot.selector.without
            or any(fixed.get(i) not in (None, text) for i, text in excluded.constants)
            for excluded in selector.without
        )
    )
