"""Finds the constants that hold the namespace and the version.

A name must have a word for the identity, such as `tag` or `version`, and otherwise only usual
words. Its value and its scope then rule out the tags and versions of other things. If a constant
with the market's name has the right value, those without that name are taken for something else.
"""

from .candidates import Candidate, Recognised
from .sources.declarations import words
from .vocabulary import (
    KIND_WORDS,
    NEUTRAL_WORDS,
    VERSION_WORDS,
    Vocabulary,
    wire_values,
    word_set,
)

_NAMESPACE_WORDS = word_set("namespace ns tag topic hashtag")
_USUAL_WORDS = NEUTRAL_WORDS | word_set("tag tags value current")
_PROTOCOL_WORDS = word_set("protocol proto wire")


def find_identities(candidates: list[Candidate], vocabulary: Vocabulary) -> list[Recognised]:
    namespaces = [
        candidate
        for candidate, in_usual_scope in _named(
            candidates, "namespace", _NAMESPACE_WORDS, vocabulary
        )
        if _is_namespace(candidate, in_usual_scope, vocabulary)
    ]
    found = _preferring_branded(namespaces, "namespace", vocabulary)
    namespace_scopes = {namespace.constant.name[:-1] for namespace in found}
    versions = [
        candidate
        for candidate, in_usual_scope in _named(candidates, "version", VERSION_WORDS, vocabulary)
        if in_usual_scope
        and _is_version(candidate, candidate.constant.name[:-1] in namespace_scopes)
    ]
    return found + _preferring_branded(versions, "version", vocabulary)


def _named(
    candidates: list[Candidate],
    identity: str,
    identity_words: frozenset[str],
    vocabulary: Vocabulary,
) -> list[tuple[Candidate, bool]]:
    """The candidates that are named like an identity, each with whether its scope is too."""
    tag_name = vocabulary.identity_tags.get(identity, "")
    identity_words |= {tag_name}
    usual_words = identity_words | _USUAL_WORDS | vocabulary.brands
    found = []
    for candidate in candidates:
        # Python's `__version__` is the package's.
        if candidate.constant.imported or candidate.constant.name[-1].endswith("__"):
            continue
        if identity_words.isdisjoint(candidate.own) or not usual_words.issuperset(candidate.own):
            continue
        data = candidate.value.data
        # `VERSION_TAG = "v"` holds the tag's name, and not its value.
        if data is None or isinstance(data, tuple) or data == tag_name:
            continue
        found.append((candidate, set(candidate.scope) <= usual_words | KIND_WORDS))
    return found


def _is_namespace(candidate: Candidate, in_usual_scope: bool, vocabulary: Vocabulary) -> bool:
    data = candidate.value.data
    if isinstance(data, int) or "v" in candidate.own:
        return False
    if data in vocabulary.known_values["namespace"]:
        return True
    name_says_so = candidate.branded or "namespace" in candidate.own or "market" in candidate.own
    value_says_so = isinstance(data, str) and not vocabulary.brands.isdisjoint(words(data))
    return in_usual_scope and (name_says_so or value_says_so)


def _is_version(candidate: Candidate, beside_namespace: bool) -> bool:
    """Whether a version is the protocol's. A package has one too, and so has a file format."""
    data = candidate.value.data
    if _PROTOCOL_WORDS & candidate.all_words:
        return True
    if isinstance(data, str):
        return data.isdigit()
    if "tag" in candidate.all_words:
        return True
    return isinstance(data, int) and (candidate.branded or beside_namespace)


def _preferring_branded(
    candidates: list[Candidate], identity: str, vocabulary: Vocabulary
) -> list[Recognised]:
    right_value = wire_values(vocabulary.profile)[identity]
    branded = [candidate for candidate in candidates if candidate.branded]
    if any(str(candidate.value.data) == right_value for candidate in branded):
        candidates = branded
    return [
        Recognised(candidate.constant, candidate.value, "identity", identity)
        for candidate in candidates
    ]
