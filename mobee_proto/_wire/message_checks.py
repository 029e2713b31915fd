"""The checks of one message that no JSON Schema can express.

The schemas list each message's checks as data. Here is one function for each type of check. It
returns what was expected and what was found, or None if the message passes. A check is left out
when a field that it reads is faulted, as that field holds a placeholder.
"""

import math
from collections.abc import Callable, Iterable
from collections.abc import Set as AbstractSet
from hashlib import sha256
from itertools import pairwise
from typing import Any

from mobee_wire._runtime import Message
from mobee_wire._tables import Check, Codec

from .._findings import Finding, finding
from .._text import either, quote
from . import keys
from .content import clear_answer_findings
from .faults import UNKNOWN_PROFILE, pointer_to
from .paths import getter
from .preimages import expected_signature, preimage
from .requests import request_findings

# What was expected and what was found, or None for a message that passes.
Contrast = tuple[str, str] | None
# How far the probabilities of a review may be from adding up to 1.
_TOLERANCE = 0.000001


class BoundCheck:
    """A check of one codec, with its paths made ready to read."""

    def __init__(self, check: Check, codec: Codec, digests: "_Digests") -> None:
        self.check = check
        self.codec = codec
        self.field = getter(check.field)
        self.others = [getter(path) for path in check.others]
        self.digests = digests
        self._when = [(getter(condition.field), condition.values) for condition in check.when]
        self._unless = [(getter(condition.field), condition.values) for condition in check.unless]
        self._test = _TESTS.get(check.type)
        self._reads = _fields_read(check)

    def findings(self, message: Message, faulted: AbstractSet[str]) -> Iterable[Finding]:
        """What the check finds. It applies if each `when` holds, and no `unless` does."""
        if faulted and not faulted.isdisjoint(self._reads):
            return ()
        for get, values in self._when:
            value = get(message)
            if value is None or (values and value not in values):
                return ()
        for get, values in self._unless:
            value = get(message)
            if value is not None and (not values or value in values):
                return ()
        check = self.check
        if self._test:
            contrast = self._test(self, message)
            if contrast is None:
                return ()
            pointer = pointer_to(message.event, self.codec, check.field)
            expected, actual = contrast
            return [finding(check.rule, check.problem, pointer, expected=expected, actual=actual)]
        if check.type == "envelope":
            return clear_answer_findings(message, self.codec)
        # The remaining types check a payment request.
        wanted_id = None
        if check.others[0] not in faulted:
            wanted_id = self.others[0](message)
        return request_findings(message, self.codec, check, wanted_id)


def checks_for(codec: Codec, strict: bool) -> tuple[BoundCheck, ...]:
    """The codec's checks. Those that bind only writers are among them if `strict` is set."""
    bound = []
    shared: dict[object, _Digests] = {}
    for check in codec.checks:
        if strict or not check.writers:
            covered = (check.preimage, *check.terms.items())
            digests = shared.setdefault(covered, _Digests(codec.profile, check))
            bound.append(BoundCheck(check, codec, digests))
    return tuple(bound)


def _fields_read(check: Check) -> frozenset[str]:
    """The fields that must be sound for the check to run."""
    paths = [check.field, *check.terms.values()]
    paths += [condition.field for condition in check.when + check.unless]
    if check.type not in ("request", "exact-request"):  # These can do without the id.
        paths += check.others
    if check.preimage:
        paths.append(UNKNOWN_PROFILE)  # The preimage's layout would only be a guess.
    return frozenset(step for path in paths for step in path.split("."))


def _is_given(value: object) -> bool:
    return value is not None and value is not False and value != ()


def _shown(value: object) -> str:
    return quote(value) if _is_given(value) else "none"


def _author(bound: BoundCheck, message: Any) -> Contrast:
    if bound.field(message) == message.author:
        return None
    return message.author, " and ".join(dict.fromkeys([message.buyer, message.seller]))


def _present(bound: BoundCheck, message: Message) -> Contrast:
    if _is_given(bound.field(message)):
        return None
    return "", ""  # The check's own words say all that there is to say.


def _together(bound: BoundCheck, message: Message) -> Contrast:
    has_other = False
    for get in bound.others:
        if _is_given(get(message)):
            has_other = True
            break
    if _is_given(bound.field(message)) == has_other:
        return None
    return "both or neither", "one"


def _same(bound: BoundCheck, message: Message) -> Contrast:
    value = bound.field(message)
    other = bound.others[0](message)
    if bound.check.choices and other not in bound.check.choices:
        other = None
    if value == other:
        return None
    return _shown(other), _shown(value)


def _differ(bound: BoundCheck, message: Message) -> Contrast:
    value = bound.field(message)
    if value != bound.others[0](message):
        return None
    return "another value", quote(value)


def _after(bound: BoundCheck, message: Message) -> Contrast:
    value = bound.field(message)
    earlier = bound.others[0](message)
    if value > earlier:
        return None
    return f"a time after {earlier}", str(value)


def _sum(bound: BoundCheck, message: Message) -> Contrast:
    total = bound.check.number
    for get in bound.others:
        total += get(message) or 0
    stated = bound.field(message)
    if stated == total:
        return None
    return str(total), str(stated)


def _one_of(bound: BoundCheck, message: Message) -> Contrast:
    value = bound.field(message)
    choices = bound.check.choices
    if value is None or value in choices:
        return None
    return either(map(quote, choices)), quote(value)


def _only(bound: BoundCheck, message: Message) -> Contrast:
    values = bound.field(message)
    choices = bound.check.choices
    if values is None or values == choices:
        return None
    return quote(choices), quote(values)


def _length(bound: BoundCheck, message: Message) -> Contrast:
    length = len(bound.field(message))
    if length == bound.check.number:
        return None
    return str(bound.check.number), str(length)


def _ascending(bound: BoundCheck, message: Message) -> Contrast:
    values = bound.field(message)
    for first, second in pairwise(values):
        if first >= second:
            return quote(sorted(set(values))), quote(values)
    return None


def names_repository(url: str, buyer: str, job: str) -> bool:
    """Whether this is the private repository of this buyer's job, at any host."""
    return url.removesuffix(".git").endswith(f"/{buyer}/{job}")


def _repository(bound: BoundCheck, message: Message) -> Contrast:
    url = bound.field(message)
    buyer, job = (get(message) for get in bound.others)
    if names_repository(url, buyer, job):
        return None
    return f"a URL that ends in /{buyer}/{job}", quote(url, 300)


class _Digests:
    """Works out what a message's signatures cover. A receipt's two share the work."""

    def __init__(self, profile: str, check: Check) -> None:
        self._profile = profile
        self._name = check.preimage
        self._terms = [(term, getter(path)) for term, path in check.terms.items()]
        # One attribute holds both, so that no thread reads a message with another's digest.
        self._last: tuple[Message | None, bytes] = (None, b"")

    def preimage_of(self, message: Message) -> bytes:
        terms = {term: get(message) for term, get in self._terms}
        return preimage(self._profile, self._name, terms)

    def of(self, message: Message) -> bytes:
        last_message, digest = self._last
        if message is not last_message:
            digest = sha256(self.preimage_of(message)).digest()
            self._last = message, digest
        return digest


def _signature(bound: BoundCheck, message: Message) -> Contrast:
    digest = bound.digests.of(message)
    signature = bound.field(message)
    pubkey = bound.others[0](message)
    if keys.verify(pubkey, digest, signature):
        return None
    return expected_signature(digest, pubkey, bound.digests.preimage_of(message)), quote(
        signature, 36
    )


def _tag_count(bound: BoundCheck, message: Message) -> Contrast:
    count = len(message.event.tags)
    if count <= bound.check.number:
        return None
    return f"at most {bound.check.number}", str(count)


def _element_size(bound: BoundCheck, message: Message) -> Contrast:
    size = max(len(text.encode()) for tag in message.event.tags for text in tag)
    if size <= bound.check.number:
        return None
    return f"at most {bound.check.number} bytes", str(size)


def _scores(bound: BoundCheck, message: Message) -> Contrast:
    results = {result.classifier: result for result in bound.field(message)}
    [needed] = bound.check.choices
    if len(results) < len(bound.field(message)):
        return "one result for each classifier", "a classifier that has two"
    if needed not in results:
        return f"a result of {quote(needed)}", quote(list(results))
    label = results[needed].label
    probabilities = results[needed].probabilities
    total = math.fsum(probabilities.values())
    if abs(total - 1) > _TOLERANCE:
        return "probabilities that add up to 1", f"a sum of {total}"
    if probabilities[label] < max(probabilities.values()):
        return "the label with the highest probability", quote(label)
    return None


_TESTS: dict[str, Callable[[BoundCheck, Any], Contrast]] = {
    "after": _after,
    "ascending": _ascending,
    "author": _author,
    "differ": _differ,
    "element-size": _element_size,
    "length": _length,
    "one-of": _one_of,
    "only": _only,
    "present": _present,
    "repository": _repository,
    "same": _same,
    "scores": _scores,
    "signature": _signature,
    "sum": _sum,
    "tag-count": _tag_count,
    "together": _together,
}
