"""A constant with its name taken apart, and a constant whose meaning is known."""

from dataclasses import dataclass
from typing import Literal

from .sources.declarations import Name, words
from .sources.evaluate import Evaluated, Project, SourceConstant
from .vocabulary import FIELD_WORDS, KIND_WORDS, Vocabulary, word_set

WILDCARD = "*"
_BUILT_IN_TYPES = word_set("u i uint int usize integer number string str")


@dataclass(frozen=True)
class Candidate:
    """A constant that may be the market's."""

    constant: SourceConstant
    project: Project
    scope: Name  # the words of the modules and records around it, and of its declared type
    own: Name  # the words of its own name
    branded: bool  # whether a name of the market or of a profile stands in either
    profile: Name | None  # the profile that it is named after, whose words are in neither

    @property
    def all_words(self) -> frozenset[str]:
        return frozenset((*self.scope, *self.own))

    @property
    def says_kind(self) -> bool:
        return not KIND_WORDS.isdisjoint(self.all_words)

    @property
    def value(self) -> Evaluated:
        """Its value. This may read other files, so it is worked out only when it is asked for."""
        return self.project.value(self.constant.module, self.constant.binding)


@dataclass(frozen=True)
class Recognised:
    """A constant and what it stands for: a message, an identity or a subscription."""

    constant: SourceConstant
    value: Evaluated
    role: Literal["kind", "identity", "list"]
    means: str
    # Its name or the configuration leaves no doubt, so that no other evidence is needed.
    certain: bool = False


def with_wildcard(name: Name, part: Name) -> Name | None:
    """A name with a wildcard in place of some consecutive words, or None if it lacks them."""
    for start in range(len(name)):
        if name[start : start + len(part)] == part:
            return (*name[:start], WILDCARD, *name[start + len(part) :])
    return None


def as_candidate(constant: SourceConstant, project: Project, vocabulary: Vocabulary) -> Candidate:
    name = constant.name
    own_parts = 1
    if len(name) > 1 and set(words(name[-1])) <= FIELD_WORDS:
        own_parts = 2  # In `OFFER.kind`, the last part alone names nothing.
    type_words = _only_letters(words(constant.binding.type))
    scope = words(" ".join([*name[:-own_parts], *sorted(set(type_words) - _BUILT_IN_TYPES)]))
    own = vocabulary.words(" ".join(name[-own_parts:]))
    profile = _profile_in(scope + own, vocabulary)
    if profile:
        scope = with_wildcard(scope, profile) or scope
        own = with_wildcard(own, profile) or own
    branded = profile is not None or not vocabulary.brands.isdisjoint(scope + own)
    return Candidate(constant, project, _only_letters(scope), _only_letters(own), branded, profile)


def _profile_in(name: Name, vocabulary: Vocabulary) -> Name | None:
    for profile in vocabulary.profile_names:
        if with_wildcard(name, profile):
            return profile
    return None


def _only_letters(name: Name) -> Name:
    """A name without its numbers and wildcards."""
    return tuple(word for word in name if word.isalpha())
