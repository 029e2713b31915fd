"""How often a mint may be asked (PAY-12).

Nutshell counts the requests to each path, and forgets the count only after a whole minute with no
request to that path. A request that it refuses counts too. So a steady trickle is locked out for
good, and the only cure is a minute of silence.
"""

import math
import random
import time
from collections import defaultdict
from dataclasses import dataclass
from functools import cache
from urllib.parse import urlsplit

_SILENCE = 61
# Nutshell's defaults are 20 and 60. The rest is left for another command at the same address.
_TRANSACTIONS = 18
_OTHER_REQUESTS = 55
# Nutshell does not limit this address.
_EXEMPT_HOST = "127.0.0.1"
# The pauses after each refusal in a row that names no time. The short ones serve other limiters.
# The long ones grow, as two clients that each wait a minute can keep each other locked out.
_PAUSES = (1, 3, 9, _SILENCE, 2 * _SILENCE, 4 * _SILENCE)
_LONGEST_JITTER = 3
_LONGEST_RETRY_AFTER = 3600


@dataclass
class _Path:
    """The requests to one path since its last silence. Times are on the monotonic clock."""

    requests: int = 0
    refusals: int = 0
    last_used: float = -math.inf
    not_before: float = -math.inf


class Pace:
    """What this process has asked of one mint, and what it has been told."""

    def __init__(self, url: str) -> None:
        self._is_exempt = urlsplit(url).hostname == _EXEMPT_HOST
        self._paths: defaultdict[str, _Path] = defaultdict(_Path)
        self._not_before = -math.inf

    def seconds_to_wait(self, path: str) -> float:
        used = self._paths[path]
        turn = max(self._not_before, used.not_before)
        limit = _TRANSACTIONS if path.startswith(("swap", "mint/")) else _OTHER_REQUESTS
        if used.requests >= limit and not self._is_exempt:
            turn = max(turn, used.last_used + _SILENCE)
        return max(0, turn - time.monotonic())

    def count_request(self, path: str) -> None:
        used = self._paths[path]
        if time.monotonic() >= used.last_used + _SILENCE:
            used.requests = 0
        used.requests += 1
        used.last_used = time.monotonic()

    def note_answer(self, path: str) -> None:
        self._paths[path].refusals = 0

    def note_refusal(self, path: str, retry_after: float | None) -> None:
        """The mint said that it is asked too often. A time that it names holds for every path."""
        used = self._paths[path]
        if retry_after:
            self._not_before = _after(min(retry_after, _LONGEST_RETRY_AFTER))
            return
        pause = _PAUSES[min(used.refusals, len(_PAUSES) - 1)]
        used.not_before = _after(pause)
        used.refusals += 1
        if pause >= _SILENCE:  # A proxy can hide that this machine is the client.
            self._is_exempt = False


def _after(seconds: float) -> float:
    return time.monotonic() + seconds + random.uniform(0, min(seconds / 4, _LONGEST_JITTER))


@cache
def pace_of(url: str) -> Pace:
    return Pace(url)
