"""When a relay may next be asked (REL-8). Every `until` is a time on the monotonic clock."""

import math
import random
import time

from .pacing import Quota
from .refusals import TooFast, Unanswered

# A little under upstream's 50 requests in 5 s and 60 events a minute, since requests that left
# apart may arrive together.
_REQUESTS = (48, 5.2)
_WRITES = (58, 61)
_FIRST_PAUSE = 0.5
_LONGEST_PAUSE = 30.0
_LONGEST_HOLD = 3600
_CAUTION_LASTS = 600  # Seconds for which a relay is paced after it has objected.
_QUOTA_USED = "its rate limit allows nothing more for now"


class Pace:
    """One key's turns at one relay, over all of this process's connections.

    Upstream's quota is for each key. So it is kept to at a relay that has asked for the key, and
    for a while at one that has said that it is asked too fast. Any other is asked at full speed.
    """

    def __init__(self) -> None:
        self.knows_key = False
        self._pace_requests_until = -math.inf
        self._pace_writes_until = -math.inf
        self._requests = Quota(*_REQUESTS)
        self._writes = Quota(*_WRITES)
        self._pause = _FIRST_PAUSE
        self._reason = _QUOTA_USED

    def take_turn(self, until: float, *, is_write: bool) -> None:
        """Waits for a turn. Raises `Unanswered` at once if none comes in time."""
        now = time.monotonic()
        if not self.knows_key and now >= self._pace_requests_until:
            return
        if self._requests.next_turn() > until:  # So that an unsent event uses up no turn.
            raise Unanswered(self._reason, final=True)
        # Most relays take more events than upstream's. Until this one objects to an event, one
        # that cannot wait for its turn is sent without one.
        has_objected = now < self._pace_writes_until
        if is_write and (self.knows_key or has_objected):
            has_turn = self._writes.take_turn(until)
            if has_objected and not has_turn:
                raise Unanswered(_QUOTA_USED, final=True)
        if not self._requests.take_turn(until):
            raise Unanswered(self._reason, final=True)

    def slow_down(self, error: TooFast, *, is_write: bool = False) -> float:
        """Gives no turn for as long as the relay said, or else for longer each time.

        Returns the seconds.
        """
        seconds = max(min(error.wait or 0, _LONGEST_HOLD), self._pause)
        self._pause = min(2 * self._pause, _LONGEST_PAUSE)
        # A named wait is often rounded down, and clients refused together would return together.
        seconds += random.uniform(0.1, 0.5)
        self._pace_requests_until = time.monotonic() + seconds + _CAUTION_LASTS
        if is_write:
            self._pace_writes_until = self._pace_requests_until
        self._reason = str(error)
        self._requests.hold_off(seconds)
        return seconds

    def answered(self) -> None:
        """Notes that the relay took a request, so the next pause is a short one again."""
        self._pause = _FIRST_PAUSE
        self._reason = _QUOTA_USED


_PACES: dict[tuple[str, str | None], Pace] = {}


def pace_for(url: str, pubkey: str | None) -> Pace:
    return _PACES.setdefault((url.rstrip("/"), pubkey), Pace())
