"""Finds the constants that hold the kinds of the market's messages.

A constant whose name holds a message's is a match. The matches whose names differ in the message
alone, such as `EVT_OFFER` and `EVT_AWARD`, are a family. A name is ordinary if its other words are
usual ones for a kind, such as `job` and `kind`. Each match is then judged:

- It is a kind if its family's numbers show that the family is a registry.
- Otherwise it is no kind unless its name is ordinary.
- With an ordinary name, it is a kind if its number is near the market's, or if the name has both
  the market's name and the word `kind`.
- What is left is doubtful, and the kinds that are sure decide it: see `_is_meant`.
"""

from collections import defaultdict
from dataclasses import dataclass
from typing import Literal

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
# A number within this distance of one of the profile's kinds is taken for a mistake in a kind.
_NEAR_A_KIND = 100
# A second constant for a message is no kind if its number is below this.
_SMALLEST_LIKELY_KIND = 1000


@dataclass(frozen=True)
class _Match:
    """A candidate whose name holds a message's."""

    candidate: Candidate
    message: str
    data: Data
    is_ordinary: bool


def find_kinds(candidates: list[Candidate], vocabulary: Vocabulary) -> list[Recognised]:
    sure = []
    doubtful = []
    for family in _families(candidates, vocabulary):
        is_registry = _is_registry(family, vocabulary)
        for match in family:
            verdict = _judge(match, is_registry, vocabulary)
            if verdict == "kind":
                sure.append(match)
            elif verdict == "doubtful":
                doubtful.append(match)
    sure_messages = {match.message for match in sure}
    mostly_branded = sum(match.candidate.branded for match in sure) > len(sure) / 2
    kinds = sure + [match for match in doubtful if _is_meant(match, sure_messages, mostly_branded)]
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


def _judge(
    match: _Match, in_registry: bool, vocabulary: Vocabulary
) -> Literal["kind", "no kind", "doubtful"]:
    candidate = match.candidate
    data = match.data
    if candidate.constant.imported and isinstance(data, Unknown):
        return "no kind"  # It comes from another package.
    if in_registry:
        return "kind"
    if not match.is_ordinary or (isinstance(data, str) and not data.isdigit()):
        return "no kind"
    kinds = vocabulary.profile.required_kinds.values()
    if isinstance(data, int) and any(abs(data - kind) <= _NEAR_A_KIND for kind in kinds):
        return "kind"
    if candidate.branded and candidate.says_kind:
        return "kind"
    return "doubtful"


def _is_meant(match: _Match, sure_messages: set[str], mostly_branded: bool) -> bool:
    """Whether a doubtful match is a kind, given the file's sure ones."""
    candidate = match.candidate
    if mostly_branded and not candidate.branded:
        return False  # The file puts the market's name on the market's kinds.
    if match.message in sure_messages:
        is_small = isinstance(match.data, int) and match.data < _SMALLEST_LIKELY_KIND
        return candidate.says_kind and not is_small
    # The message has no sure constant. This is it, unless it is a variable such as `result = f()`.
    looks_constant = candidate.constant.name[-1].isupper()
    return candidate.says_kind or looks_constant or not isinstance(match.data, Unknown)
