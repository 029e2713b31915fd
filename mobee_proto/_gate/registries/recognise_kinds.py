"""Finds the constants that hold the kinds of the market's messages.

A constant whose name holds a message's is a match. The matches whose names differ in the message
alone, such as `EVT_OFFER` and `EVT_AWARD`, are a family. A name is ordinary if its other words are
usual ones for a kind, such as `job` and `kind`. Each match is then judged:

- It is a kind if its family's numbers show that the family is a registry.
- Otherwise it is no kind unless its name is ordinary.
- With an ordinary name, it is a kind if its number is one of the market's, or if no registry in
  the file has its message. So a whole family ends the search.
"""

from collections import defaultdict
from dataclasses import dataclass

from .candidates import WILDCARD, Candidate, Recognised, with_wildcard
from .sources.declarations import Name, Unknown, words
from .sources.evaluate import Data, SourceConstant
from .vocabulary import FIELD_WORDS, KIND_WORDS, NEUTRAL_WORDS, Vocabulary, word_set

_ORDINARY_WORDS = FIELD_WORDS | NEUTRAL_WORDS | word_set("job jobs trade dvm legacy old")
# A constant with one of these marks the edge of a range, and so repeats a kind on purpose.
_RANGE_WORDS = word_set(
    "min max first last base start end begin low high lowest highest range block"
)

# A family is a registry if this many of its messages have a number that some profile gives them.
_MIN_KNOWN_NUMBERS = 2


@dataclass(frozen=True)
class _Match:
    """A candidate whose name holds a message's."""

    candidate: Candidate
    message: str
    data: Data
    is_ordinary: bool


def find_kinds(candidates: list[Candidate], vocabulary: Vocabulary) -> list[Recognised]:
    kinds = []
    others = []
    for family in _families(candidates, vocabulary):
        if _is_registry(family, vocabulary):
            kinds += family
        else:
            others += [match for match in family if match.is_ordinary]
    found = {match.message for match in kinds}
    is_whole = found >= set(vocabulary.profile.required_kinds)
    numbers = {
        str(kind) for message in vocabulary.messages for kind in vocabulary.known_values[message]
    }
    for match in others:
        is_wanted = not is_whole and match.message not in found
        if str(match.data) in numbers or (is_wanted and _may_be_a_kind(match)):
            kinds.append(match)
    return [
        Recognised(match.candidate.constant, match.candidate.value, "kind", match.message)
        for match in kinds
    ]


def message_in(candidate: Candidate, vocabulary: Vocabulary) -> tuple[str, Name] | None:
    """The message in a candidate's name, and the name with a wildcard in the message's place."""
    patterns = {}
    for message in vocabulary.messages:
        if pattern := with_wildcard(candidate.own, words(message)):
            patterns[message] = pattern
    for message, pattern in patterns.items():
        # In a name with two messages, such as `ACCEPT_RESULT_KIND`, the number must say which.
        if (
            len(patterns) == 1
            or vocabulary.profile.required_kinds.get(message) == candidate.value.data
        ):
            return message, pattern
    return None


def words_in_place_of_message(constant: SourceConstant, kind: Recognised) -> Name | None:
    """The words that a name has where a kind's name has its message, if the rest is the same.

    Beside `JOB_AWARD_KIND`, the name `JOB_CANCEL_KIND` gives `("cancel",)`.
    """
    name = words(constant.label)
    pattern = with_wildcard(words(kind.constant.label), words(kind.means))
    if not pattern or KIND_WORDS.isdisjoint(pattern) or not _RANGE_WORDS.isdisjoint(name):
        return None
    position = pattern.index(WILDCARD)
    prefix = pattern[:position]
    suffix = pattern[position + 1 :]
    middle = name[len(prefix) : len(name) - len(suffix)]
    return middle if middle and name == prefix + middle + suffix else None


def _families(candidates: list[Candidate], vocabulary: Vocabulary) -> list[list[_Match]]:
    ordinary_words = _ORDINARY_WORDS | vocabulary.brands | vocabulary.roles
    families: dict[object, list[_Match]] = defaultdict(list)
    for candidate in candidates:
        found = message_in(candidate, vocabulary)
        if not found:
            continue
        message, pattern = found
        data = candidate.value.data
        if data is None or isinstance(data, tuple):
            continue
        if candidate.constant.imported and isinstance(data, Unknown):
            continue  # It comes from another package.
        # A constant that calls itself a kind is not judged by its scope.
        judged = set(candidate.own) if KIND_WORDS & set(candidate.own) else candidate.all_words
        is_ordinary = judged <= ordinary_words | set(words(message))
        # Unusual words mark a family well enough, and ordinary ones may then vary.
        unusual_words = frozenset(pattern) - ordinary_words - {WILDCARD}
        last_part = candidate.constant.name[-1]
        letter_case = last_part.isupper(), last_part.islower()
        key = candidate.scope, unusual_words or pattern, letter_case
        families[key].append(_Match(candidate, message, data, is_ordinary))
    return list(families.values())


def _is_registry(family: list[_Match], vocabulary: Vocabulary) -> bool:
    """Whether its numbers show that a family is a registry. An ordinary name needs less proof."""
    known = {
        match.message for match in family if match.data in vocabulary.known_values[match.message]
    }
    if len(known) >= _MIN_KNOWN_NUMBERS:
        return True
    kinds = vocabulary.profile.required_kinds
    are_right = [match.data == kinds.get(match.message) for match in family]
    if family[0].is_ordinary:
        return any(are_right)
    return family[0].candidate.says_kind and all(are_right)


def _may_be_a_kind(match: _Match) -> bool:
    """False for a label, and for a variable such as `result = f()`."""
    if isinstance(match.data, Unknown):
        return match.candidate.says_kind or match.candidate.constant.name[-1].isupper()
    return isinstance(match.data, int)
