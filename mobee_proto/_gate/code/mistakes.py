"""What is wrong in a declaration whatever its past: arms, slips and stray kinds."""

import re
from collections import defaultdict
from collections.abc import Callable, Iterator
from functools import cache
from typing import NamedTuple

from ..._findings import Finding, finding
from ..._text import either
from ..registries.sources.declarations import Name, words
from ..registries.vocabulary import KIND_WORDS
from .codebase import Codebase, Mention, shared_length
from .outline import Declaration
from .terms import Arm, Side
from .values import WireValues, shown

# Among shorter words, too many are one letter from a tag's name.
_MIN_LENGTH_FOR_SLIP = 5
_SEPARATORS = re.compile(r"[-_ ./]")
_CALL = re.compile(r"\b[a-z]\w*\(")
_START_OF_STRING = re.compile(r"""["'`}] ?([\w/.%-]{4,})""")
_FIRST_WORD = re.compile(r"[^\s|]+")


class Mistake(NamedTuple):
    line: int
    finding: Finding


class _Pairing(NamedTuple):
    """An arm that has a kind on one side, and a message's name on the other."""

    line: int
    mention: Mention
    message: str


def arm_screen(values: WireValues) -> Callable[[str], bool]:
    """A quick test of source, which spares most declarations the walk.

    A wrong arm has a message's name, and a kind as a number or a further name to show it wrong.
    """
    names = {words(name)[0] for names in values.messages.values() for name in names}
    signs = re.compile("|".join([*names, *map(str, values.messages), r"[0-9]_[0-9]"]))
    return lambda source: len(signs.findall(source.lower())) > 1


def slip_screen(values: WireValues) -> Callable[[str], bool]:
    """A quick test of source: whether a string in it starts like a slip, or is put together."""
    candidates = [*values.unique, *values.tag_names]

    @cache
    def is_suspect(start: str) -> bool:
        return "/" in start or _one_slip_from(start, candidates) is not None

    return lambda source: any(map(is_suspect, _START_OF_STRING.findall(source)))


def wrong_arms(
    code: Codebase, declaration: Declaration, values: WireValues, *, is_registry: bool
) -> Iterator[Mistake]:
    """The arms that give a kind another message's name (EVO-12).

    Code may pair an offer with a claim on purpose, as in a table of replies. So the arms that are
    written alike are judged together, and only if they are evidently meant to name their kinds.
    """
    arms = code.body(declaration).arms
    if is_registry and declaration.is_constant:
        arms = [arm for arm in arms if not arm.is_labelled]  # The check of registries reads those.
    if not arms:
        return
    tables: dict[tuple[Name, bool], list[_Pairing]] = defaultdict(list)
    other_profiles = code.values.profile_names - values.profile_names
    kinds = defaultdict(list)
    for mention in code.mentions(declaration):
        if mention.value not in values.messages or values.is_quantity(mention.value, mention.usage):
            continue
        # What is named after another profile may pair them otherwise.
        names = "".join(words(" ".join((declaration.label, *mention.term.place.names))))
        if not any(name in names for name in other_profiles):
            kinds[mention.term].append(mention)
    for arm in arms:
        for side, other in ((arm.left, arm.right), (arm.right, arm.left)):
            mentions = [mention for term in side.terms for mention in kinds[term]]
            if any(len(kinds[term]) > 1 and term.name for term in side.terms):
                continue  # A whole list or table has no one name.
            for form, pairing in _pairings(arm, mentions, other, values):
                tables[form, side is arm.left].append(pairing)
    for (form, _), table in tables.items():
        for pairing in _misnamed(form, table, values):
            yield _wrong_arm(declaration, pairing, values)


def _pairings(
    arm: Arm, mentions: list[Mention], other: Side, values: WireValues
) -> Iterator[tuple[Name, _Pairing]]:
    """An arm's pairings, each with the words that stand around the message's name."""
    if not mentions:
        return
    said = " ".join(word for word in words(other.text) if word not in ("return", "break"))
    patterns = {
        message: re.compile(rf"\b{' '.join(words(message))}\b")
        for messages in values.messages.values()
        for message in messages
    }
    named = [message for message, pattern in patterns.items() if pattern.search(said)]
    # Of `review` and `review-request`, the longer is meant.
    message = max(named, key=len, default="")
    if not message or any(name not in message for name in named):
        return
    is_shared = any(message in values.messages[int(mention.value)] for mention in mentions)
    if is_shared and len(mentions) > 1 and _CALL.search(other.text):
        return  # One handler may serve several kinds.
    form = tuple(patterns[message].sub("*", said).split())
    for mention in mentions:
        yield form, _Pairing(arm.line, mention, message)


def _misnamed(form: Name, table: list[_Pairing], values: WireValues) -> list[_Pairing]:
    def own_names(pairing: _Pairing) -> list[str]:
        return values.messages[int(pairing.mention.value)]

    wrong = [pairing for pairing in table if pairing.message not in own_names(pairing)]
    is_mostly_right = len(wrong) < len(table) / 2
    names_of_its_kinds = {name for pairing in table for name in own_names(pairing)}
    is_mixed_up = all(pairing.message in names_of_its_kinds for pairing in wrong)
    if is_mostly_right or is_mixed_up:
        return wrong
    # A number beside `Kind::Award` needs no other arm to show what is meant.
    is_a_kinds_name = not KIND_WORDS.isdisjoint(form)
    return [pairing for pairing in wrong if is_a_kinds_name and not pairing.mention.via]


def _wrong_arm(declaration: Declaration, pairing: _Pairing, values: WireValues) -> Mistake:
    kind = int(pairing.mention.value)
    right = next(number for number, names in values.messages.items() if pairing.message in names)
    problem = (
        f"In {declaration.label}, the {pairing.message} is paired with "
        f"the {either(values.messages[kind])}'s kind"
    )
    found = finding("registry.arm", problem, expected=str(right), actual=str(kind))
    return Mistake(pairing.line, found)


def slips(code: Codebase, declaration: Declaration, values: WireValues) -> Iterator[Mistake]:
    """The strings that are one slip away from a domain, a sentinel or a tag's name (EVO-12)."""
    messages = {name for names in code.values.messages.values() for name in names}
    for mention in code.mentions(declaration):
        written = mention.value
        if not isinstance(written, str) or (mention.via and not mention.term.operator):
            continue
        if code.values.could_be(written) or written in messages:
            continue
        first_word = _FIRST_WORD.search(written)
        meant = first_word and _one_slip_from(first_word[0], list(values.unique))
        if meant and first_word and first_word[0] not in code.values.unique:
            problem = f"This is one slip away from {values.unique[meant]}"
        elif (
            mention.usage.near_marker
            and written.endswith("=")
            and (meant := _one_slip_from(written, sorted(values.sentinel_keys)))
        ):
            problem = "This is one slip away from a key of the sentinel"
        elif (meant := _one_slip_from(written, sorted(values.tag_names))) and _is_meant_as_tag(
            mention, meant, declaration, values
        ):
            problem = "This is one slip away from a tag's name"
        else:
            continue
        found = finding("registry.slip", problem, expected=shown(meant), actual=shown(written))
        yield Mistake(mention.term.line, found)


def _one_slip_from(written: str, candidates: list[str]) -> str | None:
    """The string that differs only in case and separators, or by one edit of a letter."""
    bare = _SEPARATORS.sub("", written.lower())
    for candidate in candidates:
        if len(candidate) < _MIN_LENGTH_FOR_SLIP or abs(len(candidate) - len(written)) > 2:
            continue
        if bare == _SEPARATORS.sub("", candidate.lower()) or _is_one_edit(written, candidate):
            return candidate
    return None


def _is_one_edit(one: str, other: str) -> bool:
    """Whether a letter is added, dropped or replaced, or two neighbours have changed places."""
    start = shared_length(one, other)
    end = shared_length(one[start:][::-1], other[start:][::-1])
    left = one[start : len(one) - end]
    right = other[start : len(other) - end]
    return max(len(left), len(right)) == 1 or (len(left) == 2 and left == right[::-1])


def _is_meant_as_tag(
    mention: Mention, tag: str, declaration: Declaration, values: WireValues
) -> bool:
    """Whether a string stands where a tag's name does. Elsewhere `job_hash` may be any key."""
    usage = mention.usage
    others = usage.listed - {mention.value}
    if usage.near_tags and others and others <= values.tag_names:
        # It is in a list of tags' names, unless it is the plain value in `["t", "models"]`.
        return len(others) > 1 or usage.heads_a_tag or bool(_SEPARATORS.search(tag))
    if usage.head is not None and not mention.term.place.callee and not usage.heads_a_tag:
        return False  # It is a later item of its list.
    if not _SEPARATORS.search(tag):
        return usage.is_tag_name and usage.near_tags
    is_named_after_it = declaration.is_constant and words(declaration.name[-1]) == words(tag)
    return usage.is_tag_name or (is_named_after_it and not mention.term.place.in_list)


def kind_literals(
    code: Codebase, declaration: Declaration, kinds: set[int], values: WireValues
) -> Iterator[tuple[Mistake, bool]]:
    """Each number that equals a kind (EVO-9), with whether it is named as something else."""
    for mention in code.mentions(declaration):
        kind = mention.value
        if isinstance(kind, int) and kind in kinds and not mention.via:
            problem = f"The {values.messages[kind][0]}'s kind is written out here"
            found = finding("registry.stray", problem, expected="a constant", actual=str(kind))
            yield Mistake(mention.term.line, found), values.is_quantity(kind, mention.usage)
