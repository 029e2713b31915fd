"""Decides which of a file's constants are the market's, and what each one means.

A name alone cannot say: a relay has many kinds, and `RESULT` or `VERSION` may be anything. A value
alone cannot say either, since a wrong value is what the gate looks for. So a name makes a
candidate, and the constants around it decide whether a wrong value is a fault or someone else's.

1. What the configuration names is taken as it says.
2. Every other name is split into words. What is named after another profile is set aside, provided
   that some other constant names a message.
3. `recognise_kinds.py` finds the kinds.
4. `recognise_identities.py` finds the namespace and the version. In a file that is mostly about
   another protocol, these count only with the market's name or with a value that a profile has.
5. `recognise_lists.py` finds the subscriptions and the lists of every message.

These rules are guesses, and each further one makes the gate harder to predict. Do not add to them.
Where they guess wrongly, a user names the constant in the configuration or takes a generated
registry.
"""

from collections.abc import Mapping
from dataclasses import replace

from .candidates import Candidate, Recognised, as_candidate
from .recognise_identities import find_identities
from .recognise_kinds import find_kinds, message_in
from .recognise_lists import find_lists
from .sources.declarations import words
from .sources.evaluate import Project, SourceConstant
from .vocabulary import IDENTITIES, KIND_WORDS, VERSION_WORDS, Vocabulary

# A file is about another protocol if it has more than this many kinds for each of the market's.
_FOREIGN_KINDS_RATIO = 3


def recognise(
    constants: list[SourceConstant],
    configured: Mapping[SourceConstant, str],
    project: Project,
    vocabulary: Vocabulary,
) -> list[Recognised]:
    """The market's constants, by line. `configured` has the meanings from the configuration."""
    others = [constant for constant in constants if constant not in configured]
    candidates = _candidates(others, project, vocabulary)
    found = [
        _as_configured(constant, means, project, vocabulary)
        for constant, means in configured.items()
    ]
    found += find_kinds(candidates, vocabulary)
    identities = find_identities(_without_market_scopes(candidates, found), vocabulary)
    if _is_about_another_protocol(constants, found, vocabulary):
        identities = [identity for identity in identities if _is_surely_ours(identity, vocabulary)]
    found += identities
    found += find_lists(candidates, vocabulary)
    return sorted(found, key=lambda known: known.constant.binding.line)


def _candidates(
    constants: list[SourceConstant], project: Project, vocabulary: Vocabulary
) -> list[Candidate]:
    names = [*vocabulary.messages, *vocabulary.identity_tags.values(), *VERSION_WORDS]
    relevant_words = frozenset(words(" ".join(names)))
    this_profile = words(vocabulary.profile.name)
    ours = []
    of_other_profiles = []
    for constant in constants:
        # Most of a large file is plain numbers with unrelated names, so those are dropped early.
        name_words = vocabulary.words(" ".join(constant.name[-2:]))
        if isinstance(constant.binding.value, int) and relevant_words.isdisjoint(name_words):
            continue
        candidate = as_candidate(constant, project, vocabulary)
        if candidate.profile in (None, this_profile):
            ours.append(candidate)
        else:
            of_other_profiles.append(candidate)
    if any(message_in(candidate, vocabulary) for candidate in ours):
        return ours
    return ours + of_other_profiles


def _as_configured(
    constant: SourceConstant, means: str, project: Project, vocabulary: Vocabulary
) -> Recognised:
    value = project.value(constant.module, constant.binding)
    if means in vocabulary.messages or means in vocabulary.optional_kinds:
        return Recognised(constant, value, "kind", means, certain=True)
    if means in IDENTITIES:
        return Recognised(constant, value, "identity", means, certain=True)
    return Recognised(constant, value, "list", means, certain=True)


def _without_market_scopes(candidates: list[Candidate], found: list[Recognised]) -> list[Candidate]:
    """The candidates, where a record or a module that holds kinds no longer counts against one.

    Such a scope is the market's, whatever it is called.
    """
    names = [known.constant.name for known in found]
    scopes = {name[:length] for name in names for length in range(len(name))}
    return [
        replace(candidate, scope=()) if candidate.constant.name[:-1] in scopes else candidate
        for candidate in candidates
    ]


def _is_branded(constant: SourceConstant, vocabulary: Vocabulary) -> bool:
    return not vocabulary.brands.isdisjoint(words(constant.label))


def _is_about_another_protocol(
    constants: list[SourceConstant], found: list[Recognised], vocabulary: Vocabulary
) -> bool:
    """Whether the market's kinds are a few among many, and most of them bear its name."""
    kinds = [constant for constant in constants if KIND_WORDS & set(words(constant.label))]
    branded = [known for known in found if _is_branded(known.constant, vocabulary)]
    return len(branded) > len(found) / 2 and len(kinds) > _FOREIGN_KINDS_RATIO * len(found)


def _is_surely_ours(identity: Recognised, vocabulary: Vocabulary) -> bool:
    if _is_branded(identity.constant, vocabulary):
        return True
    if identity.means == "version":
        return identity.value.data in vocabulary.versions
    return identity.value.data in vocabulary.known_values[identity.means]
