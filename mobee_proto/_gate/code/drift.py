"""Compares each declaration with its past (EVO-11).

A declaration has lost a wire value if it mentions the value fewer times than it did. That is no
loss if only a repeat went, or if the value went to code that the declaration works with. A value is
also lost if it has left its arm, its statement or its call for another.
"""

from collections import Counter, defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from ..registries.sources.declarations import Name, words
from .codebase import Codebase, Mention, Reference
from .outline import Declaration
from .successors import MIN_LIKENESS, likeness, successors
from .terms import Term, spelled
from .values import Value


class Loss(NamedTuple):
    old: Declaration
    new: Declaration | None
    value: Value
    meaning: str
    replacement: Value | None
    line: int


class History:
    """Two states of a project. `is_compared` says which files' declarations are compared."""

    def __init__(self, old: Codebase, new: Codebase, is_compared: Callable[[str], bool]) -> None:
        self._old = old
        self._new = new
        self._is_compared = is_compared
        self._changed = sorted(
            path for path in {*old.texts, *new.texts} if old.texts.get(path) != new.texts.get(path)
        )
        self._successors = successors(old, new, self._changed)
        self._predecessors = {after: before for before, after in self._successors.items()}
        self._added = {
            declaration
            for path in self._changed
            for declaration in new.declarations(path)
            if declaration not in self._predecessors
        }
        # A large table has thousands of mentions, and each of them may ask these again.
        self._old_users = cache(old.users)
        self._all_users = cache(self._find_all_users)
        self._meanings_in_use = cache(self._find_meanings_in_use)
        self._values_then_and_now = cache(self._find_values_then_and_now)
        self._mentions_by_value = cache(_mentions_by_value)
        self._constants_behind = cache(self._find_constants_behind)

    def losses(self) -> Iterator[Loss]:
        for old in dict.fromkeys(self._suspects()):
            new = self._successor(old)
            found = list(self._losses(old, new) if new else self._losses_by_removal(old))
            if found and self._concerns_compared_files(old, new):
                yield from found

    def _suspects(self) -> Iterator[Declaration]:
        """The old declarations that may have lost a value."""
        same_constants = self._constants(self._old) == self._constants(self._new)
        for path in self._changed:
            for old in self._old.declarations(path):
                new = self._successors.get(old)
                if new and same_constants and _is_same_function(old, new):
                    continue  # Most of a changed file is as it was.
                if old.is_constant and not (old.body or old.follows):
                    continue  # An arm gives this member of an enum its kind, and answers for it.
                yield old
                if new and old.is_constant and _values(self._old, old) != _values(self._new, new):
                    # A wire value may be worked out from it, as a domain is from a prefix.
                    yield from self._all_users(old)

    def _constants(self, code: Codebase) -> set[tuple[str, Name]]:
        declarations = [found for path in self._changed for found in code.declarations(path)]
        return {(found.file.path, found.name) for found in declarations if found.is_constant}

    def _successor(self, old: Declaration) -> Declaration | None:
        is_unchanged = self._old.texts[old.file.path] == self._new.texts.get(old.file.path)
        return old if is_unchanged else self._successors.get(old)

    def _concerns_compared_files(self, old: Declaration, new: Declaration | None) -> bool:
        involved = [old, new or old]
        if any(self._is_compared(declaration.file.path) for declaration in involved):
            return True
        return any(self._is_compared(user.file.path) for user in self._all_users(old))

    def _find_all_users(self, old: Declaration) -> list[Declaration]:
        """The declarations that had a constant's values, directly or through other constants."""
        found = [old]
        for declaration in found:
            if declaration.is_constant:
                found += [user for user in self._old_users(declaration) if user not in found]
        return found[1:]

    def _meaning(self, old: Declaration, mention: Mention) -> str | None:
        """What a mention was on the wire. A constant may show that only where it is used."""
        if mention.meaning or not self._old.values.could_be(mention.value):
            return mention.meaning
        return self._meanings_in_use(old).get((mention.literal, mention.value))

    def _find_meanings_in_use(self, old: Declaration) -> dict[tuple[Term, Value], str | None]:
        """What each literal is on the wire, in the first of a constant's users that shows it."""
        meanings: dict[tuple[Term, Value], str | None] = {}
        for user in self._all_users(old):
            for use in self._old.wire_mentions(user):
                meanings.setdefault((use.literal, use.value), use.meaning)
        return meanings

    # A declaration that is still there

    def _losses(self, old: Declaration, new: Declaration) -> Iterator[Loss]:
        mentions = self._old.mentions(old)
        before = [mention for mention in mentions if not self._changed_at_its_source(mention)]
        after = self._new.mentions(new)
        had = _by_value(self._old, before)
        has = _by_value(self._new, after)
        lost = set()
        for value, earlier in had.items():
            later = has.get(value, [])
            if len(later) >= len(earlier) or not self._old.values.could_be(value):
                continue
            meanings = [found for mention in earlier if (found := self._meaning(old, mention))]
            if len(meanings) <= sum(bool(mention.meaning) for mention in later):
                continue
            if _uses(self._new, new, later) >= _uses(self._old, old, earlier):
                continue  # It is now written once, in a local that is used as often.
            if _is_between_new_bounds(value, before, after):
                continue
            if _only_repeats_went(earlier, later, before, after) or self._moved(value, old, new):
                continue
            lost.add(value)
            replacement = _replacement(earlier, mentions, after)
            if replacement:
                yield Loss(old, new, value, meanings[0], replacement.value, replacement.term.line)
            else:
                yield Loss(old, new, value, meanings[0], None, _line_of_loss(earlier, after, new))
        for loss in self._changed_arms(old, new, before):
            if loss.value not in lost:
                lost.add(loss.value)
                yield loss

    def _changed_at_its_source(self, mention: Mention) -> bool:
        """Whether a value came from a constant that no longer has it."""
        if mention.via is None:
            return False
        values = self._values_then_and_now(mention.via)
        if values is None:
            return False
        then, now = values
        if mention.value in then:
            is_whole = not mention.via.keys
            return (bool(now) or is_whole) and now[mention.value] < then[mention.value]
        if not now or now == then:
            return False
        # The value is worked out from the constant, which is reported if it is a wire value.
        source = mention.via.target
        return any(self._meaning(source, part) for part in self._old.mentions_at(mention.via))

    def _find_values_then_and_now(
        self, old: Reference
    ) -> tuple[Counter[Value], Counter[Value]] | None:
        """The values that a constant had and those that it has, or None if it is gone."""
        successor = self._successor(old.target)
        if successor is None:
            return None
        new = Reference(successor, old.keys)
        then = Counter(mention.value for mention in self._old.mentions_at(old))
        now = Counter(mention.value for mention in self._new.mentions_at(new))
        return then, now

    def _moved(self, value: Value, old: Declaration, new: Declaration) -> bool:
        """Whether a value went to a callee, to a caller, or to a part that was split off."""
        named_before = {self._successor(target) for target in self._old.references(old)}
        for target in self._new.references(new):
            if target in self._constants_behind(new):
                continue  # Its values are counted as the declaration's own.
            if self._gained(value, target) or (
                target not in named_before and self._reaches(value, target)
            ):
                return True
        if any(self._gained(value, user, apart_from=new) for user in self._new.users(new)):
            return True
        gone = old.words - new.words
        return not old.is_constant and any(
            self._gained(value, added) and (added.words & gone).total() > added.words.total() / 2
            for added in self._added
        )

    def _find_constants_behind(self, new: Declaration) -> set[Declaration]:
        """The constants through which a declaration mentions a value."""
        return {mention.via.target for mention in self._new.mentions(new) if mention.via}

    def _reaches(self, value: Value, start: Declaration) -> bool:
        """Whether a value is in a declaration, or in a new one that it leads to."""
        reached = [start]
        for declaration in reached:
            if any(mention.value == value for mention in self._new.wire_mentions(declaration)):
                return True
            named = self._new.references(declaration)
            reached += [other for other in named if other in self._added and other not in reached]
        return False

    def _gained(
        self, value: Value, new: Declaration, apart_from: Declaration | None = None
    ) -> bool:
        """Whether a declaration mentions a value more often than it did."""
        if new.file.path not in self._changed:
            return False
        if value not in self._mentions_by_value(self._new, new):
            return False
        old = self._predecessors.get(new)
        # Two constants that change places give their common user nothing new.
        constants = self._constants_behind(new)
        takers = {constant for constant in constants if self._has_taken_on(value, constant)}
        left_out = {apart_from, *takers}
        left_out |= {self._predecessors.get(constant) for constant in left_out if constant}

        def count(code: Codebase, declaration: Declaration) -> int:
            found = self._mentions_by_value(code, declaration).get(value, [])
            return sum(not (mention.via and mention.via.target in left_out) for mention in found)

        return count(self._new, new) > (count(self._old, old) if old else 0)

    def _has_taken_on(self, value: Value, constant: Declaration) -> bool:
        """Whether a constant that was there already has a value that it did not have."""
        old = self._predecessors.get(constant)
        return old is not None and value not in _values(self._old, old)

    def _changed_arms(
        self, old: Declaration, new: Declaration, before: list[Mention]
    ) -> Iterator[Loss]:
        """The values that have left their arm for one that was there already."""
        had = _arms(self._old, old, before)
        has = _arms(self._new, new, self._new.mentions(new))
        messages = {name for names in self._old.values.messages.values() for name in names}
        joined = defaultdict(list)  # the older arms in which each value is new
        for side in had.keys() & has.keys():
            for value in has[side].keys() - had[side].keys():
                joined[value].append(side)
        for side, earlier in had.items():
            later = has.get(side, {})
            for value, mention in earlier.items():
                # Where its own arm is gone, as in a table of colours, only a name can mislead.
                sides = [other for other in joined[value] if later or messages.intersection(other)]
                meaning = sides and value not in later and self._meaning(old, mention)
                if meaning:
                    replacement = next((other for other in later if other not in earlier), None)
                    line = min(has[other][value].term.line for other in sides)
                    yield Loss(old, new, value, meaning, replacement, line)

    # A declaration that is gone

    def _losses_by_removal(self, old: Declaration) -> Iterator[Loss]:
        had = {
            mention.value: meaning
            for mention in self._old.mentions(old)
            if (meaning := self._meaning(old, mention))
        }
        # The users of a constant are compared themselves.
        if not had or (old.is_constant and self._old_users(old)) or self._has_twin(old):
            return
        changed = [found for path in self._changed for found in self._new.declarations(path)]
        same_language = [found for found in changed if found.file.reader is old.file.reader]
        for value, meaning in had.items():
            if not any(self._gained(value, declaration) for declaration in same_language):
                yield Loss(old, None, value, meaning, None, old.line)

    def _has_twin(self, old: Declaration) -> bool:
        """Whether it was a copy of another declaration, which has the very same values."""
        values = {mention.value for mention in self._old.wire_mentions(old)}
        return any(
            {mention.value for mention in self._new.wire_mentions(other)} == values
            for path in self._new.texts
            for other in self._new.declarations(path)
            if other.file.reader is old.file.reader and other.is_constant == old.is_constant
            if old.is_constant or likeness(old, other) >= MIN_LIKENESS
        )


def _is_same_function(old: Declaration, new: Declaration) -> bool:
    same_imports = old.file.imports == new.file.imports
    return not old.is_constant and old.source == new.source and same_imports


def _values(code: Codebase, declaration: Declaration) -> list[Value]:
    return [mention.value for mention in code.mentions(declaration)]


def _is_between_new_bounds(value: Value, before: list[Mention], after: list[Mention]) -> bool:
    """Whether a kind is now covered by comparisons such as `kind >= LOW && kind <= HIGH`."""

    def is_between(mentions: list[Mention]) -> bool:
        bounds = [found.value for found in mentions if found.meaning and found.term.place.is_bound]
        numbers = [bound for bound in bounds if isinstance(bound, int)]
        return isinstance(value, int) and bool(numbers) and min(numbers) < value < max(numbers)

    return is_between(after) and not is_between(before)


def _by_value(code: Codebase, mentions: list[Mention]) -> dict[Value, list[Mention]]:
    """The mentions of each value, without the numbers that are named as something else."""
    found = defaultdict(list)
    for mention in mentions:
        if mention.meaning or not code.values.is_quantity(mention.value, mention.usage):
            found[mention.value].append(mention)
    return dict(found)


def _mentions_by_value(code: Codebase, declaration: Declaration) -> dict[Value, list[Mention]]:
    return _by_value(code, code.mentions(declaration))


def _uses(code: Codebase, declaration: Declaration, mentions: list[Mention]) -> int:
    """The number of mentions, if each local were written out wherever it is used."""
    uses = code.body(declaration).local_uses
    return sum(max(uses[mention.term.place.local], 1) for mention in mentions)


def _only_repeats_went(
    earlier: list[Mention], later: list[Mention], before: list[Mention], after: list[Mention]
) -> bool:
    def written(mentions: list[Mention]) -> set[tuple[str, Value]]:
        return {(mention.expression, mention.value) for mention in mentions}

    return written(earlier) == written(later) and written(after) <= written(before)


def _replacement(
    earlier: list[Mention], before: list[Mention], after: list[Mention]
) -> Mention | None:
    """The new literal that stands in the same sort of place as a lost one, if there is one."""
    gained = Counter(mention.value for mention in after)
    gained.subtract(mention.value for mention in before)
    old_places = {(mention.value, mention.expression) for mention in before}
    names = {mention.term.place.names[:1] for mention in earlier}
    candidates = [
        mention
        for mention in after
        if gained[mention.value] > 0 and isinstance(mention.value, type(earlier[0].value))
        # A rename may have changed the place, but then nothing else came or went.
        if mention.term.place.names[:1] in names or len(before) == len(after)
    ]
    return min(
        candidates,
        key=lambda mention: (
            mention.term.place.names[:1] not in names,
            (mention.value, mention.expression) in old_places,
        ),
        default=None,
    )


def _line_of_loss(earlier: list[Mention], after: list[Mention], new: Declaration) -> int:
    """The line of the list or the switch that lost a value, or else that of the declaration."""
    unchanged = {mention.expression for mention in after}
    places = {lost.term.place.names[:1] for lost in earlier if lost.expression not in unchanged}
    for mention in after:
        if mention.meaning and mention.term.place.names[:1] in places:
            return mention.term.line
    return new.line


def _arms(
    code: Codebase, declaration: Declaration, mentions: list[Mention]
) -> dict[Name, dict[Value, Mention]]:
    """The mentions on one side of each arm, by the words on its other side.

    A statement or a call counts as an arm between its kinds, or its strings, and all the rest.
    """
    by_term = defaultdict(list)
    for mention in mentions:
        if code.values.could_be(mention.value):
            by_term[mention.term].append(mention)
    found: dict[Name, dict[Value, Mention]] = defaultdict(dict)
    for arm in code.body(declaration).arms:
        for side, other in ((arm.left, arm.right), (arm.right, arm.left)):
            if chosen := [mention for term in side.terms for mention in by_term[term]]:
                found[words(other.text)] |= {mention.value: mention for mention in chosen}
    for group in code.body(declaration).groups:
        in_group = [mention for term in group for mention in by_term[term]]
        for sort in (int, str):
            if chosen := [mention for mention in in_group if isinstance(mention.value, sort)]:
                terms = {mention.term for mention in chosen}
                rest = spelled([term for term in group if term not in terms])
                key = f"{chosen[0].term.place.local} = {rest}"
                found[key,] |= {mention.value: mention for mention in chosen}
    return dict(found)
