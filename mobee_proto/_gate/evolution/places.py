"""A tag's place in a message, and what can be proved of two selectors."""

from dataclasses import dataclass
from itertools import islice

from ..._schema.model import Group, Message, Selector, Slot
from .examples import Tags, allows, element_at, tags_for

# A witness is for a person to read, so it does not repeat a tag more often than this.
_MAX_REPEATS = 9


@dataclass(frozen=True)
class Place:
    """A slot, with the group that holds it."""

    slot: Slot
    group: Group | None

    @property
    def selector(self) -> Selector:
        return self.slot.selector

    @property
    def label(self) -> str:
        """The tag's name on the wire, or its whole form if the name alone does not select it.

        It goes into the id of a change, so it takes nothing from the schema's prose.
        """
        return self.selector.name if len(self.selector.constants) == 1 else self.selector.form

    @property
    def name(self) -> str:
        return f"tag {self.label}"

    @property
    def emit(self) -> str | None:
        if self.slot.emit:
            return self.slot.emit
        return self.group.emit if self.group else None

    @property
    def is_required(self) -> bool:
        """Whether every event has the tag. A group may be absent as a whole."""
        return self.slot.min_count > 0 and self.group is None

    @property
    def count_in_words(self) -> str:
        minimum = self.slot.min_count
        maximum = self.slot.max_count
        if maximum is None:
            return f"at least {minimum}"
        if minimum == maximum:
            return f"exactly {maximum}"
        return f"at least {minimum} and at most {maximum}"

    def example(self, count: int = 1, length: int = 0) -> Tags:
        """`count` copies of a valid tag of at least `length` elements, or none if none is found."""
        first = tuple(islice(tags_for(self.selector, [self.slot.tag], length), 1))
        return first * min(count, _MAX_REPEATS)

    def sibling(self) -> Tags:
        """An example of another tag of the group, which makes the whole group required."""
        if self.group is None:
            return ()
        others = [slot for slot in self.group.slots if slot is not self.slot]
        return Place(others[0], None).example() if others else ()

    def may_hold(self, selector: Selector) -> bool:
        """False if the selector picks no tag that is valid here."""
        for index, text in selector.constants:
            element = element_at(self.slot.tag, index)
            if element and not allows(element.value.reader, text):
                return False
        return not are_disjoint(self.selector, selector)


def places_of(message: Message) -> list[Place]:
    return [Place(slot, group) for slot, group in message.slots()]


def are_disjoint(one: Selector, other: Selector) -> bool:
    """True if no tag is picked by both."""
    theirs = dict(other.constants)
    conflict = any(theirs.get(index, text) != text for index, text in one.constants)
    return conflict or other in one.without or one in other.without


def covers(selector: Selector, slot: Slot) -> bool:
    """True if the selector picks every tag that the slot can hold."""
    if selector == slot.selector:
        return True
    required = slot.tag.elements[: slot.tag.min_items]
    constants = {index: element.constant for index, element in enumerate(required)}
    constants.update(slot.selector.constants)

    def never_holds(excluded: Selector) -> bool:
        if excluded in slot.selector.without:
            return True
        return any(constants.get(index) not in (None, text) for index, text in excluded.constants)

    return (
        selector.min_items <= max(slot.tag.min_items, slot.selector.min_items)
        and all(constants.get(index) == text for index, text in selector.constants)
        and all(never_holds(excluded) for excluded in selector.without)
    )
