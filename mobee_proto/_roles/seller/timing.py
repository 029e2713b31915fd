"""When the seller next does a thing. Nothing here sleeps, so one wait holds up no other."""

from collections import Counter

from ..._clients.pacing import pauses
from ..market import Clock

POLL = 5  # Seconds between two reads of the same thing, as a subscription can go deaf.
_REREAD_EVENTS_PER_SECOND = 20


def reread_pause(events: int) -> float:
    """The pause after reading a history again. It keeps the cost for each second constant."""
    return max(POLL, events / _REREAD_EVENTS_PER_SECOND)


class Timer:
    """It is due until it is first set. A clock that is turned back makes it due as well."""

    def __init__(self, now: Clock) -> None:
        self._now = now
        self._set_at = 0
        self._seconds = 0.0

    def is_due(self) -> bool:
        return not 0 <= self._now() - self._set_at < self._seconds

    def set(self, seconds: float) -> None:
        self._set_at = self._now()
        self._seconds = seconds


class Backoff:
    """The first failure may be tried again at once. After each further one the pause doubles."""

    def __init__(self, now: Clock, first: float, longest: float) -> None:
        self._timer = Timer(now)
        self._first = first
        self._longest = longest
        self.succeeded()

    def is_due(self) -> bool:
        return self._timer.is_due()

    def succeeded(self) -> None:
        self._pauses = pauses(self._first, self._longest)
        self._has_failed = False
        self._timer.set(0)

    def failed(self) -> None:
        if self._has_failed:
            self.wait()
        self._has_failed = True

    def wait(self) -> None:
        """Begins the next pause."""
        self._timer.set(next(self._pauses))

    def pause(self, seconds: float) -> None:
        self._timer.set(seconds)


class Allowance:
    """At most `limit` uses by each user, in each period of `seconds`."""

    def __init__(self, now: Clock, limit: int, seconds: int) -> None:
        self._period = Timer(now)
        self._limit = limit
        self._seconds = seconds
        self._uses: Counter[str] = Counter()

    def is_spent(self, user: str = "") -> bool:
        return not self._period.is_due() and self._uses[user] >= self._limit

    def take(self, user: str = "") -> bool:
        """Counts a use, unless none is left."""
        if self._period.is_due():
            self._period.set(self._seconds)
            self._uses.clear()
        if self.is_spent(user):
            return False
        self._uses[user] += 1
        return True
