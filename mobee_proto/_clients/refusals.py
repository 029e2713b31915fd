"""The ways in which a relay fails to answer, and what its words say about trying again.

NIP-01 gives a reason a prefix. Deployed relays also refuse in a NOTICE, and in words of their own.
"""

import re

from .._text import printable, shorten

AUTH_REQUIRED = "auth-required:"
RESTRICTED = "restricted:"
# The prefixes that sending the same thing again would not change (REL-5).
LASTING = ("blocked:", "invalid:", "pow:", RESTRICTED, "unsupported:")

_TOO_FAST = re.compile(
    r"rate.?limit|slow down|too fast|too many (\w+ )?(reqs|requests|messages|subscriptions)",
    re.IGNORECASE,
)
_TOO_LARGE = re.compile(
    r"too (many|large|long|big|high)|exceed|\bmax|at most|(more|less) than|\blimit", re.IGNORECASE
)
_NAMED_WAIT = re.compile(
    r"(?:retry|again|wait)\W+(?:in |after )?([0-9]{1,9}(?:\.[0-9]+)?) ?(ms|milli|m|h)?",
    re.IGNORECASE,
)
_SECONDS_IN = {"ms": 0.001, "milli": 0.001, "": 1, "m": 60, "h": 3600}


class Unanswered(Exception):
    """The relay gave no answer that can be relied on. That never means that nothing is there."""

    def __init__(self, reason: str, *, final: bool = False) -> None:
        super().__init__(printable(shorten(reason, 200)))
        self.final = final  # Asking again is of no use.
        self.is_guess = False  # It rests on a NOTICE, which may have been about something else.


class TooFast(Unanswered):
    """The relay asks for fewer requests. `wait` is the seconds that it named, if it did."""

    def __init__(self, reason: str, wait: float | None) -> None:
        super().__init__(reason)
        self.wait = wait


class Refusal(Unanswered):
    """The relay said no, in these `words`."""

    def __init__(self, reason: str, words: str) -> None:
        self.words = words
        # Whether a request with shorter lists or a lower limit might be taken.
        self.too_large = words.startswith("invalid:") or bool(_TOO_LARGE.search(words))
        super().__init__(reason, final=self.too_large or words.startswith(LASTING))


def refusal(reason: str, words: str) -> TooFast | Refusal:
    """The error for a relay's `words`. `reason` is what the user is told."""
    if words.startswith(AUTH_REQUIRED) or not _TOO_FAST.search(words):
        return Refusal(reason, words)
    named = _NAMED_WAIT.search(words)
    if named is None:
        return TooFast(reason, None)
    unit = (named[2] or "").lower()
    return TooFast(reason, float(named[1]) * _SECONDS_IN[unit])


def sounds_like_refusal(notice: str) -> bool:
    """Whether a NOTICE may stand in for a CLOSED or an OK."""
    if notice.startswith((AUTH_REQUIRED, *LASTING)):
        return True
    return bool(_TOO_FAST.search(notice) or _TOO_LARGE.search(notice))
