"""What stands around each literal of one declaration, and so shows how it is used."""

from collections import defaultdict

from .outline import Declaration
from .terms import Place, Term
from .values import TAG_WORDS, Usage, Value, WireValues


class Surroundings:
    """`literals` has each value that the declaration mentions, with its term."""

    def __init__(
        self, declaration: Declaration, literals: list[tuple[Term, Value]], values: WireValues
    ) -> None:
        self._values = values
        self._value_of = dict(literals)
        self._near_tags = not TAG_WORDS.isdisjoint(declaration.words)
        self._near_marker = any(
            not values.markers.isdisjoint(values.within(value)) for _, value in literals
        )
        self._kinds: dict[object, set[Value]] = defaultdict(set)
        self._callees_with_tags = set()
        lists = defaultdict(set)  # by their first items
        for term, value in literals:
            if value in values.messages and term.place.expression:
                self._kinds[_company(term.place)].add(value)
            if value in values.tag_names and term.follower and term.place.callee:
                self._callees_with_tags.add(term.place.callee)
            first = term.head or term
            if first.follower:
                lists[first].add(value)
        self._lists = {first: frozenset(items) for first, items in lists.items()}

    def usage(self, term: Term, value: Value, names: tuple[str, ...]) -> Usage:
        place = term.place
        return Usage(
            names,
            beside_a_kind=len(self._kinds[_company(place)]) > 1,
            beside_tags=not place.in_list and place.callee in self._callees_with_tags,
            head=self._value_of.get(term.head) if term.head else None,
            heads_a_tag=self._heads_a_tag(term, value),
            is_compared=place.is_compared,
            near_tags=self._near_tags,
            near_marker=self._near_marker,
            listed=self._lists.get(term.head or term, frozenset()),
        )

    def _heads_a_tag(self, term: Term, value: Value) -> bool:
        if term.follower is None:
            return False
        second = self._value_of.get(term.follower)
        if self._near_tags or not isinstance(second, str):
            return True
        # A list of plain strings is no tag, unless the second belongs to the first.
        return value in self._values.tag_constants.get(second, ())


def _company(place: Place) -> object:
    """What the terms beside each other share: a list or a call, or what they are compared with."""
    if place.is_compared and not place.in_list:
        return place.names[:1]
    return place.expression
