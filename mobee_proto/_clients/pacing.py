"""When a server may next be asked: under its limit, and not before a time that it has named.

Every `until` is a time on the monotonic clock.
"""

import random
import threading
import time
from collections import deque
from collections.abc import Iterator
from email.utils import parsedate_to_datetime


def jittered(seconds: float) -> float:
    """Up to a quarter longer, so that clients refused together do not return together."""
    return seconds * random.uniform(1, 1.25)


def pauses(first: float, longest: float) -> Iterator[float]:
    """The pauses between tries, without end. Each is about twice the one before."""
    pause = first
    while True:
        yield jittered(pause)
        pause = min(2 * pause, longest)


def http_time(header: str) -> float | None:
    """The Unix time in an HTTP header, if it has one."""
    try:
        return parsedate_to_datetime(header).timestamp()
    except (ValueError, OverflowError):
        return None


def retry_after(header: str, now: float) -> float | None:
    """The seconds that a Retry-After header names, as a number or as a date."""
    if header.isdecimal():
        return float(header)
    date = http_time(header)
    return None if date is None else max(0, date - now)


class Quota:
    """At most `requests` in any `seconds`. Threads may share one."""

    def __init__(self, requests: int, seconds: float) -> None:
        self._seconds = seconds
        self._sent_at: deque[float] = deque(maxlen=requests)
        self._not_before = 0.0
        self._lock = threading.Lock()

    def next_turn(self) -> float:
        """The time from which a request may be sent."""
        if len(self._sent_at) == self._sent_at.maxlen:
            return max(self._not_before, self._sent_at[0] + self._seconds)
        return self._not_before

    def take_turn(self, until: float) -> bool:
        """Waits for a turn, and counts a request. Returns False at once if none comes in time."""
        while True:
            with self._lock:
                now = time.monotonic()
                turn = self.next_turn()
                if turn <= now:
                    self._sent_at.append(now)
                    return True
            if turn > until:
                return False
            time.sleep(turn - now)

    def hold_off(self, seconds: float) -> None:
        """Gives no turn for that long."""
        with self._lock:
            self._not_before = max(self._not_before, time.monotonic() + seconds)
