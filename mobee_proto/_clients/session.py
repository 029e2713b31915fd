"""The one policy for asking a relay: in turn, with the key, and again after a passing fault.

Every `until` is a time on the monotonic clock.
"""

import time
from collections.abc import Callable
from dataclasses import dataclass
from typing import TypeVar

from .._wire import keys
from .connection import Connection, Standing
from .pacing import jittered
from .refusals import AUTH_REQUIRED, RESTRICTED, Refusal, TooFast, Unanswered
from .relay_pace import pace_for

_T = TypeVar("_T")
# One try at a request, on this connection and by this time.
Exchange = Callable[[Connection, float], _T]

# For a frame that a prompt relay sends at once: a challenge after `restricted:`, or its verdict.
_MOMENT = 0.25
# While a relay has not judged the key, what it refuses is sent again this often, for this long.
_SECONDS_BETWEEN_AUTH_TRIES = 1
_SECONDS_FOR_VERDICT = 10


@dataclass(frozen=True)
class Timeouts:
    """In seconds: how long a relay may be silent, the pauses between tries, and their total.

    With no pauses, nothing is tried again. The first wait that a relay asks for does not count
    towards the total, if it is at most `free_wait`.
    """

    silence: float = 5
    pauses: tuple[float, ...] = (0.25, 0.5, 1)
    total: float = 14
    free_wait: float = 0


class Session:
    """A key's dealings with a relay. It connects when it must, and again after a failure."""

    def __init__(self, url: str, key: keys.PrivateKey | None, timeouts: Timeouts) -> None:
        self._url = url
        self._key = key
        self._timeouts = timeouts
        self._pace = pace_for(url, keys.public_hex(key) if key else None)
        self._connection: Connection | None = None

    def close(self) -> None:
        if self._connection:
            self._connection.close()
        self._connection = None

    def read(self, exchange: Exchange[_T], key_wait: float) -> _T:
        """Carries out a request, again after each passing fault.

        Some relays just show a stranger less. So the request waits for the verdict on the key,
        until `key_wait` seconds after the challenge, and is repeated if that comes meanwhile.
        """
        return self._persist(exchange, key_wait)

    def write(self, exchange: Exchange[None]) -> None:
        """Carries out a write, again only if the relay asks for the key or for a pause."""
        self._persist(exchange, key_wait=None)

    def heed(self, error: Unanswered) -> Unanswered:
        """Takes note of an error that came outside a request, and returns it."""
        if isinstance(error, TooFast):
            self._pace.slow_down(error)
        return error

    def _persist(self, exchange: Exchange[_T], key_wait: float | None) -> _T:
        is_write = key_wait is None
        until = time.monotonic() + self._timeouts.total
        free_wait = self._timeouts.free_wait
        pauses = iter(self._timeouts.pauses)
        while True:
            try:
                result = self._attempt(exchange, until, key_wait)
            except TooFast as error:
                # The next turn does the waiting, so that later calls wait too.
                wait = self._pace.slow_down(error, is_write=is_write)
                if not self._timeouts.pauses:
                    raise
                if wait <= free_wait:
                    until += wait
                free_wait = 0
            except Unanswered as error:
                # A refusal leaves the connection good, but a refused key needs a new challenge.
                if not error.final or self._key_was_refused():
                    self.close()
                pause = next(pauses, None)
                if is_write or error.final or pause is None:
                    raise
                if time.monotonic() + 2 * pause >= until:  # Too little time would be left to try.
                    raise
                time.sleep(jittered(pause))
            else:
                self._pace.answered()
                return result

    def _key_was_refused(self) -> bool:
        return self._connection is not None and self._connection.key_refusal is not None

    def _attempt(self, exchange: Exchange[_T], until: float, key_wait: float | None) -> _T:
        """One try, with the repeats that NIP-42 calls for. A write has no `key_wait`."""
        is_repeat = False
        while True:
            connection = self._take_turn(until, is_write=key_wait is None)
            if key_wait is not None and connection.standing == Standing.PENDING:
                verdict_due = min(until, connection.challenged_at + key_wait)
                connection.wait_for(Standing.JUDGED, verdict_due)
            asked_as = connection.standing
            try:
                result = exchange(connection, until)
            except Refusal as error:
                if is_repeat and asked_as == Standing.JUDGED:
                    raise
                if not self._key_may_help(connection, error.words, asked_as, until):
                    raise
            else:
                if key_wait is None or connection.standing <= asked_as:
                    return result
            is_repeat = True

    def _take_turn(self, until: float, is_write: bool) -> Connection:
        """Waits until the relay may be asked, and returns a connection that is thought good."""
        seconds_for_answer = min(1, self._timeouts.total / 4)
        self._catch_up(until)
        self._pace.take_turn(until - seconds_for_answer, is_write=is_write)
        self._catch_up(until)
        if self._connection is None:
            self._connection = Connection(self._url, self._key, self._timeouts.silence, until)
        return self._connection

    def _catch_up(self, until: float) -> None:
        """Notices a challenge that has come, or that the relay has hung up."""
        if self._connection is None:
            return
        try:
            self._connection.catch_up(until)
        except Unanswered:
            self.close()
            return
        if self._connection.standing != Standing.ANONYMOUS:
            self._pace.knows_key = True

    def _key_may_help(
        self, connection: Connection, words: str, asked_as: Standing, until: float
    ) -> bool:
        """Whether to repeat what was refused in these words. It first gives NIP-42 some time."""

        def wait_for(standing: Standing, seconds: float) -> None:
            connection.wait_for(standing, min(until, time.monotonic() + seconds))

        if self._key is None:
            return False
        if words.startswith(AUTH_REQUIRED):
            wait_for(Standing.PENDING, self._timeouts.silence)
        elif words.startswith(RESTRICTED):
            wait_for(Standing.PENDING, _MOMENT)
        else:
            return connection.standing > asked_as

        if connection.standing != Standing.PENDING:
            return connection.standing > asked_as
        if asked_as == Standing.PENDING:
            wait_for(Standing.JUDGED, _SECONDS_BETWEEN_AUTH_TRIES)
        else:
            wait_for(Standing.JUDGED, _MOMENT)
        return time.monotonic() < min(until, connection.challenged_at + _SECONDS_FOR_VERDICT)
