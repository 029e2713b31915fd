"""Finds the lists that must hold certain kinds.

A list is a subscription if its name is that subscription's, apart from the usual words for a list.
It is a list of every message if its name says so, as `ALLOWED_KINDS` does, and it holds more than
half of the profile's messages.
"""

from collections.abc import Iterable, Iterator

from .candidates import Candidate, Recognised
from .sources.declarations import Ref, Unknown, words
from .sources.evaluate import Evaluated
from .vocabulary import ALL_MESSAGES, KIND_WORDS, NEUTRAL_WORDS, Vocabulary, word_set

_LIST_WORDS = KIND_WORDS | word_set(
    "subscription subscriptions list lists set filter filters relay"
)
_USUAL_WORDS = _LIST_WORDS | NEUTRAL_WORDS
_WORDS_FOR_ALL = word_set(
    """all subscribed subscribe allowed allow allowlist whitelist supported known accepted admitted
    namespaced is allows admits accepts"""
)


def find_lists(candidates: list[Candidate], vocabulary: Vocabulary) -> Iterator[Recognised]:
    for candidate in candidates:
        constant = candidate.constant
        if constant.imported:
            continue
        if subscription := _named_subscription(candidate, vocabulary):
            if _is_a_list(candidate, vocabulary):
                yield Recognised(constant, candidate.value, "list", subscription, certain=True)
        elif _is_named_for_all(candidate, vocabulary) and _is_for_all(candidate, vocabulary):
            yield Recognised(constant, candidate.value, "list", ALL_MESSAGES)


def _distinctive(name: Iterable[str], vocabulary: Vocabulary) -> frozenset[str]:
    """The words of a name that say which list it is."""
    return frozenset(name) - _USUAL_WORDS - vocabulary.brands


def _singular(name: Iterable[str]) -> frozenset[str]:
    return frozenset(word.removesuffix("s") for word in name)


def _named_subscription(candidate: Candidate, vocabulary: Vocabulary) -> str | None:
    """The subscription that a candidate is named after, with its scope or on its own."""
    with_scope = _singular(_distinctive(candidate.all_words, vocabulary) - _WORDS_FOR_ALL)
    on_its_own = _distinctive(candidate.own, vocabulary)
    for name, messages in vocabulary.lists.items():
        if messages and name != ALL_MESSAGES and _singular(words(name)) in (with_scope, on_its_own):
            return name
    return None


def _is_a_list(candidate: Candidate, vocabulary: Vocabulary) -> bool:
    """Whether what is named after a subscription is a list of kinds, by its name or its content."""
    value = candidate.value
    if isinstance(value.data, tuple | Unknown) and _USUAL_WORDS & candidate.all_words:
        return True
    return _count_messages(value, vocabulary) > 0


def _is_named_for_all(candidate: Candidate, vocabulary: Vocabulary) -> bool:
    distinctive = _distinctive(candidate.own, vocabulary)
    if not distinctive or KIND_WORDS.isdisjoint(candidate.own):
        distinctive = _distinctive(candidate.all_words, vocabulary)
    if distinctive:
        return distinctive <= _WORDS_FOR_ALL
    # A bare name such as `KINDS` counts too, unless it only stands for another constant.
    is_alias = isinstance(candidate.constant.binding.value, Ref)
    return bool(_LIST_WORDS & candidate.all_words) and not is_alias


def _is_for_all(candidate: Candidate, vocabulary: Vocabulary) -> bool:
    """Whether what is named for all kinds is meant to hold all of the market's."""
    value = candidate.value
    if isinstance(value.data, tuple):
        has_numbers = any(isinstance(item.data, int) for item in value.data)
        half = len(vocabulary.profile.required_kinds) / 2
        return has_numbers and _count_messages(value, vocabulary) > half
    # What cannot be worked out must say in its name that it is the market's.
    is_ours = candidate.branded or any(word.startswith("subscri") for word in candidate.own)
    return isinstance(value.data, Unknown) and is_ours and "kinds" in candidate.own


def _count_messages(value: Evaluated, vocabulary: Vocabulary) -> int:
    """How many of the profile's messages a list holds, by kind or by name."""
    if not isinstance(value.data, tuple):
        return 0
    items = {item.data for item in value.data}
    kinds = vocabulary.profile.required_kinds
    return sum(kind in items or message in items for message, kind in kinds.items())
