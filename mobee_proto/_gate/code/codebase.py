"""One state of a project's source, and the values that each of its declarations mentions.

Names are followed by how they are spelt, and not through each language's build system. A name leads
to the nearest declaration that it can stand for: in its own file, or else in a file of the same
language from which it is imported.
"""

import operator
import os
from collections import defaultdict
from collections.abc import Iterator, Mapping, Sequence
from functools import cache, lru_cache
from itertools import takewhile
from pathlib import Path, PurePosixPath
from typing import NamedTuple

from tree_sitter import Node

from ..findings import CannotGate
from ..registries.sources import LANGUAGES, SourceFile
from ..registries.sources.declarations import Name, words
from ..registries.sources.go import GoReader
from ..registries.sources.rust import RustReader
from ..registries.sources.syntax import text
from ..registries.vocabulary import KIND_WORDS
from .outline import Declaration, Outline
from .surroundings import Surroundings
from .terms import Body, Place, Term, read_body
from .values import TAG_WORDS, Usage, Value, WireValues

_ITSELF = ("self", "Self", "this", "cls")
_MAX_RANGE = 100
_MAX_NUMBER = 1 << 17
_MAX_STRING_LENGTH = 1000


class Reference(NamedTuple):
    """A declaration that a name leads to, and the keys that the name goes on with."""

    target: Declaration
    keys: Name = ()


class Mention(NamedTuple):
    """A literal that a declaration holds, itself or through a constant."""

    value: Value
    meaning: str | None  # what it is on the wire, if it is used as a wire value
    usage: Usage
    term: Term  # where the declaration has it
    literal: Term  # where it is written
    via: Reference | None = None
    keys: Name = ()

    @property
    def expression(self) -> str:
        """The source around it, by which a repeat is known."""
        around = self.term.place.expression or self.literal.place.expression
        return _without_spaces(around)


@lru_cache(maxsize=64)  # All the items of a long list ask for the same text.
def _without_spaces(node: Node | None) -> str:
    return "".join(text(node).split())


class Parsed:
    """The files that have been parsed. Two states of a project share those that are the same."""

    def __init__(self) -> None:
        self.outline = cache(self._outline)
        self.body = cache(self._body)

    def _outline(self, path: str, source: str) -> Outline:
        try:
            return Outline(path, SourceFile.of(Path(path), source))
        except RecursionError:
            raise too_deep(path) from None

    def _body(self, declaration: Declaration) -> Body:
        try:
            return read_body(declaration)
        except RecursionError:
            raise too_deep(declaration.file.path) from None


def too_deep(path: str) -> CannotGate:
    return CannotGate(f"{path}: its declarations nest too deeply, or lead through too many names")


class Codebase:
    """`texts` has the source of each file, by its path. A file is parsed when it is needed."""

    def __init__(self, texts: Mapping[str, str], values: WireValues, parsed: Parsed) -> None:
        self.texts = texts
        self.values = values
        self.body = parsed.body
        self._parsed = parsed
        self._mentions: dict[Declaration, list[Mention]] = {}
        self._unfinished: set[Declaration] = set()
        self._by_key = cache(self._index_by_key)
        self._by_name = cache(self._index)
        self._find = cache(self._search)
        self._passed_on = cache(self._find_passed_on)
        self._used_as_kinds = cache(self._find_used_as_kinds)

    def declarations(self, path: str) -> list[Declaration]:
        if path not in self.texts:
            return []
        return self._parsed.outline(path, self.texts[path]).declarations

    def mentions(self, declaration: Declaration) -> list[Mention]:
        if declaration not in self._mentions:
            self._unfinished.add(declaration)
            try:
                self._mentions[declaration] = self._collect(declaration)
            except RecursionError:
                raise too_deep(declaration.file.path) from None
            self._unfinished.remove(declaration)
        return self._mentions[declaration]

    def wire_mentions(self, declaration: Declaration) -> list[Mention]:
        return [mention for mention in self.mentions(declaration) if mention.meaning]

    def mentions_at(self, reference: Reference) -> list[Mention]:
        """What a constant holds, or the part of it that some keys lead to. Each literal once."""
        by_key = self._by_key(reference.target)
        keys = reference.keys
        while keys not in by_key:
            keys = keys[:-1]  # The last part is a method or an attribute, such as `includes`.
        if not keys and reference.keys and len(by_key) > 1:
            return []  # It is another member of a record.
        chosen = {
            (mention.literal, mention.value): mention._replace(keys=mention.keys[len(keys) :])
            for mention in by_key[keys]
        }
        return list(chosen.values())

    def _index_by_key(self, constant: Declaration) -> dict[Name, list[Mention]]:
        """A constant's mentions below each path of keys. The empty path has all of them."""
        index: dict[Name, list[Mention]] = {(): []}
        for mention in self.mentions(constant):
            for length in range(len(mention.keys) + 1):
                index.setdefault(mention.keys[:length], []).append(mention)
        return index

    def references(self, declaration: Declaration) -> set[Declaration]:
        """The declarations that this one names. The name of an enum stands for its members."""
        found = set()
        for term in _with_operands(self.body(declaration).terms):
            if reference := self._reference(declaration, term.name):
                found.add(reference.target)
            elif term.name:
                index = self._by_name(declaration.file.language)
                found.update(index.get(f"{term.name[-1]}.", ()))
        return found

    def users(self, declaration: Declaration) -> list[Declaration]:
        """The declarations that name this one."""
        if not declaration.name:
            return []
        name = declaration.name[-1]
        return [
            user
            for path, source in self.texts.items()
            if name in source
            for user in self.declarations(path)
            if name in user.source or name in user.file.original_names.values()
            if user is not declaration and declaration in self.references(user)
        ]

    # Following names

    def _index(self, language: str) -> dict[str, list[Declaration]]:
        """A language's declarations by their last names, and by their containers' with a dot."""
        index = defaultdict(list)
        for path in self.texts:
            if LANGUAGES[Path(path).suffix.lower()].reader.__name__ == language:
                for declaration in self.declarations(path):
                    if declaration.name:
                        index[declaration.name[-1]].append(declaration)
                    if declaration.is_constant and len(declaration.name) > 1:
                        index[f"{declaration.name[-2]}."].append(declaration)
        return dict(index)

    def _reference(self, user: Declaration, name: Name) -> Reference | None:
        if not name:
            return None
        if name[0] in self.body(user).locals and name[0] not in _ITSELF:
            # The type of a local is not known, so its method is any function of that name.
            found = self._find(user.file, (), ("self", name[-1])) if len(name) > 1 else None
            return found if found and not found.target.is_constant else None
        found = self._find(user.file, user.name[:-1], name)
        if found and found.target is user:
            # As in `AWARD = kinds.AWARD`, where the name is the other file's.
            return self._search(user.file, user.name[:-1], name, but=user)
        return found

    def _search(
        self, file: Outline, scope: Name, name: Name, but: Declaration | None = None
    ) -> Reference | None:
        origin = file.imported.get(name[0], frozenset())
        name = (file.original_names.get(name[0], name[0]), *name[1:])
        index = self._by_name(file.language)
        for length in range(len(name), 0, -1):
            qualifier = name[: length - 1]
            candidates = [
                candidate
                for candidate in index.get(name[length - 1], ())
                if candidate is not but and _fits(candidate, file, scope, qualifier, bool(origin))
            ]
            if candidates:
                hints = origin.union(qualifier)
                best = max(candidates, key=lambda found: _nearness(found, file, scope, hints))
                return Reference(best, name[length:])
        return None

    # Working out values

    def _collect(self, declaration: Declaration) -> list[Mention]:
        terms = self.body(declaration).terms
        if declaration.is_constant and declaration.body is None:
            found = self._member_of_enum(declaration)
        else:
            found = [mention for term in terms for mention in self._evaluate(declaration, term)]
        literals = [(mention.term, mention.value) for mention in found]
        surroundings = Surroundings(declaration, literals, self.values)
        mentions = []
        for mention in found:
            term = mention.term
            names = (*mention.usage.names, *self._names(declaration, term.place))
            usage = surroundings.usage(term, mention.value, names)
            if mention.usage.listed:  # It is an item of a constant's list.
                usage = usage._replace(listed=mention.usage.listed)
            for value in self.values.within(mention.value):
                meaning = mention.meaning or self.values.meaning(value, usage)
                if mention.value == f"#{value}":
                    meaning = "a tag's name"
                keys = (*term.place.keys, *mention.keys)
                mentions.append(
                    mention._replace(value=value, meaning=meaning, usage=usage, keys=keys)
                )
        return mentions

    def _names(self, user: Declaration, place: Place) -> tuple[str, ...]:
        """The names of a place. An argument also stands under its parameter's name."""
        reference = self._reference(user, place.callee)
        if reference is None or reference.target.is_constant:
            return place.names
        function = reference.target
        parameter = tuple(self.body(function).parameters[place.argument : place.argument + 1])
        about_kinds = ["kind"] if parameter in self._used_as_kinds(function) else []
        about_tags = [] if TAG_WORDS.isdisjoint(function.words) else ["tag"]
        return (*parameter, *about_kinds, *place.names, *about_tags)

    def _find_used_as_kinds(self, function: Declaration) -> set[Name]:
        """The names that a function uses as kinds, such as `n` in `{kind: n}`."""
        return {
            term.name
            for term in self.body(function).terms
            if term.name and not KIND_WORDS.isdisjoint(words("".join(term.place.names[:1])))
        }

    def _evaluate(self, user: Declaration, term: Term) -> list[Mention]:
        """A term's values. They have only the meanings that their constants gave them."""
        if term.value is not None:
            return [_mention(term.value, term)]
        if term.operator:
            return self._operate(user, term)
        reference = self._reference(user, term.name)
        if reference is None or not reference.target.is_constant:
            return []
        if reference.target in self._unfinished:
            return []  # A constant that is made from itself adds nothing.
        return [
            mention._replace(term=term, via=reference) for mention in self._passed_on(reference)
        ]

    def _find_passed_on(self, reference: Reference) -> list[Mention]:
        """What a constant gives its users: its one value, or those that may be wire values."""
        mentions = self.mentions_at(reference)
        if _only_value(mentions) is not None:
            return mentions
        return [mention for mention in mentions if self.values.could_be(mention.value)]

    def _operate(self, user: Declaration, term: Term) -> list[Mention]:
        operands = [self._evaluate(user, operand) for operand in term.operands]
        known = list(map(_only_value, operands))
        numbers = [value for value in known if isinstance(value, int)]
        apart = [mention._replace(term=term) for found in operands for mention in found]
        via = next((mention.via for mention in apart if mention.via), None)
        match term.operator, known:
            case "+", _ if len(numbers) == len(known) and abs(sum(numbers)) < _MAX_NUMBER:
                results: list[Value] = [sum(numbers)]
            case "-", [int(left), int(right)] if abs(left) < _MAX_NUMBER:
                results = [left - right]
            case "..", [int(left), int(right)] if right - left < _MAX_RANGE:
                results = [*range(left, right)]
            case "..=", [int(left), int(right)] if right - left < _MAX_RANGE:
                results = [*range(left, right + 1)]
            case "join" | "+", _ if any(isinstance(value, str) for value in known):
                # A part that is not known ends a word, as a line feed does.
                whole = "".join("\n" if value is None else str(value) for value in known)
                results = self.values.within(whole[:_MAX_STRING_LENGTH])
                is_wire = any(map(self.values.could_be, results))
                return [
                    *(_mention(value, term)._replace(via=via) for value in results),
                    # The namespace in a domain is no mention of its own.
                    *(part for part in apart if part.via and not is_wire),
                ]
            case _:
                return apart
        return [_mention(value, term)._replace(via=via) for value in results]

    def _member_of_enum(self, member: Declaration) -> list[Mention]:
        """A member with no value counts on, or else has the kind that an arm gives it."""
        term = Term(member.line, Place(tuple(reversed(member.name))))
        if member.follows in self._unfinished:
            return []
        if member.follows:
            before = [mention.value for mention in self.mentions(member.follows)]
            return [_mention(value + 1, term) for value in before[:1] if isinstance(value, int)]
        for function in member.file.declarations:
            if function.is_constant or member.name[-1] not in function.source:
                continue
            for arm in self.body(function).arms:
                labels = [self._reference(function, label.name) for label in arm.left.terms]
                if Reference(member) not in labels:
                    continue
                given = [self._evaluate(function, value) for value in arm.right.terms]
                numbers = [mention.value for found in given for mention in found]
                if len(numbers) == 1 and isinstance(numbers[0], int) and numbers[0] > _MAX_RANGE:
                    return [_mention(numbers[0], term)]
        return []


def shared_length(one: Sequence[str], other: Sequence[str]) -> int:
    """The length of the start that two sequences share."""
    return sum(takewhile(bool, map(operator.eq, one, other)))


def _mention(value: Value, term: Term) -> Mention:
    return Mention(value, None, Usage(()), term, term)


def _only_value(mentions: list[Mention]) -> Value | None:
    """An operand's value, if it has one. A joined string also mentions its parts."""
    whole = [mention for mention in mentions if mention.literal.operator] or mentions
    return whole[0].value if len(whole) == 1 else None


def _with_operands(terms: list[Term]) -> Iterator[Term]:
    for term in terms:
        yield term
        yield from _with_operands(list(term.operands))


def _fits(
    candidate: Declaration, file: Outline, scope: Name, qualifier: Name, is_imported: bool
) -> bool:
    """Whether a name can stand for a declaration. `qualifier` has the name's leading parts."""
    container = candidate.name[:-1]
    is_here = candidate.file is file
    if qualifier and qualifier[-1] in _ITSELF:
        return bool(container) and (container == scope or not candidate.is_constant)
    if container and qualifier:
        return container[-1] == qualifier[-1]
    if container and file.reader is not RustReader:
        return is_here and container == scope[: len(container)]
    if qualifier:  # It must be a module. Rust can name one without importing it.
        return is_imported or file.reader is RustReader
    if is_here or is_imported or file.has_wildcard_import:
        return True
    # The files of a Go package share their names.
    same_folder = os.path.dirname(candidate.file.path) == os.path.dirname(file.path)
    return file.reader is GoReader and same_folder


def _nearness(
    candidate: Declaration, file: Outline, scope: Name, hints: frozenset[str]
) -> tuple[float, ...]:
    """A key that is greatest for the likeliest of several declarations with one name."""
    path = PurePosixPath(candidate.file.path)
    return (
        len(hints.intersection([path.stem, path.parent.name, *candidate.name[:-1]])),
        candidate.file is file,
        shared_length(candidate.name[:-1], scope) - len(candidate.name[:-1]) / 2,
        shared_length(candidate.file.path, file.path),
    )
