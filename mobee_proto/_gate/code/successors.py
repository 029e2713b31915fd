"""Finds what each declaration has become, although it may be renamed, moved or edited."""

from collections import defaultdict
from collections.abc import Callable, Hashable

from .codebase import Codebase
from .outline import Declaration
from .terms import spelled

# Two declarations with different names and values are one if they share this part of their words.
MIN_LIKENESS = 0.5

_Key = Callable[[Codebase, Declaration], Hashable | None]


def likeness(one: Declaration, other: Declaration) -> float:
    """The share of their words that two declarations have in common, from 0 to 1."""
    shared = (one.words & other.words).total()
    return 2 * shared / max(one.words.total() + other.words.total(), 1)


def _values(code: Codebase, declaration: Declaration) -> Hashable | None:
    mentioned = [mention.value for mention in code.mentions(declaration)]
    return tuple(sorted(map(str, filter(code.values.could_be, mentioned)))) or None


def _statement_without_values(code: Codebase, declaration: Declaration) -> Hashable | None:
    """What a statement has in place of a name, such as `on` and `start` in `on(AWARD, start)`."""
    if declaration.name:
        return None
    wire_terms = {mention.term for mention in code.wire_mentions(declaration)}
    rest = [term for term in code.body(declaration).terms if term not in wire_terms]
    return (declaration.file.path, spelled(rest)) if rest else None


# What two declarations must share, from the surest sign to the least sure. None matches nothing.
_KEYS: list[_Key] = [
    lambda _, declaration: (declaration.file.path, declaration.name, declaration.source),
    lambda _, declaration: (declaration.file.path, declaration.name) if declaration.name else None,
    lambda _, declaration: (declaration.name, declaration.source),
    lambda _, declaration: declaration.name or None,
    _statement_without_values,
    lambda code, declaration: (
        (declaration.is_constant, _values(code, declaration))
        if _values(code, declaration)
        else None
    ),
]


def successors(old: Codebase, new: Codebase, paths: list[str]) -> dict[Declaration, Declaration]:
    """The successor of each declaration in these files that has one."""
    found: dict[Declaration, Declaration] = {}
    before = [declaration for path in paths for declaration in old.declarations(path)]
    after = [declaration for path in paths for declaration in new.declarations(path)]
    for key in _KEYS:
        rivals = _grouped(new, after, key)
        for shared, declarations in _grouped(old, before, key).items():
            found |= _likeliest(declarations, rivals.get(shared, []), 0)
        taken = set(found.values())
        before = [declaration for declaration in before if declaration not in found]
        after = [declaration for declaration in after if declaration not in taken]
    before = [declaration for declaration in before if _values(old, declaration)]
    return found | _likeliest(before, after, MIN_LIKENESS)


def _grouped(
    code: Codebase, declarations: list[Declaration], key: _Key
) -> dict[Hashable, list[Declaration]]:
    groups: dict[Hashable, list[Declaration]] = defaultdict(list)
    for declaration in declarations:
        if shared := key(code, declaration):
            groups[declaration.file.language, shared].append(declaration)
    return groups


def _likeliest(
    before: list[Declaration], after: list[Declaration], minimum: float
) -> dict[Declaration, Declaration]:
    """Pairs of an old and a new declaration, taking the most alike first."""
    if not minimum and len({declaration.source for declaration in before + after}) == 1:
        return dict(zip(before, after, strict=False))
    pairs = [
        (likeness(one, other), one, other)
        for one in before
        for other in after
        if one.file.reader is other.file.reader
    ]
    found = {}
    taken = set()
    for score, one, other in sorted(pairs, key=lambda pair: -pair[0]):
        if score >= minimum and one not in found and other not in taken:
            found[one] = other
            taken.add(other)
    return found
