"""What the deployed relay takes, and from whom (REL-7)."""

import math
import time
from dataclasses import dataclass

from mobee_wire import Event
from mobee_wire._registry import PROFILES

from ..._wire.matching import Filter, in_time, matches
from ..._wire.profiles import CODECS, get_profile
from .proofs import Refused, authentic_event, check_clock
from .store import filter_fault

# Each quota is a number of uses, and a window in seconds.
REQUESTS = (50, 5)
WRITES = (60, 60)
MAX_FRAME_BYTES = 512 << 10
_MAX_CONTENT_BYTES = 256 << 10
_MAX_WRAP_BYTES = 128 << 10
_MAX_FILTERS = 10
_EVENT_SECONDS = 900
_BORROWED = get_profile(None).borrowed
_WRAP = _BORROWED["gift-wrap"]
_KINDS = {
    *(codec.kind for codec in CODECS if PROFILES[codec.profile].writable),
    *(_BORROWED[name] for name in ("profile", "gift-wrap", "repository")),
}


class RateLimited(Refused):
    """A key has used up a quota."""


@dataclass
class _Window:
    ends: float
    uses: int = 0


class Quota:
    """At most `limit` uses by each key in a fixed window, which opens with its first use."""

    def __init__(self, limit: int, seconds: int) -> None:
        self._limit = limit
        self._seconds = seconds
        self._windows: dict[str, _Window] = {}

    def use(self, key: str) -> None:
        now = time.monotonic()
        window = self._windows.get(key)
        if window is None or now >= window.ends:
            window = self._windows[key] = _Window(now + self._seconds)
        window.uses += 1
        if window.uses > self._limit:
            wait = math.ceil(window.ends - now)
            raise RateLimited(f"rate-limited: quota exceeded; retry in {wait}s")


class Rules:
    """The rules of one relay. Each `key` is a connection's, and is None until it has proved one."""

    def __init__(
        self, requests: tuple[int, int] = REQUESTS, writes: tuple[int, int] = WRITES
    ) -> None:
        self._requests = Quota(*requests)
        self._writes = Quota(*writes)

    def admit_event(self, given: object, key: str | None) -> Event:
        """The event that a client sent, if the relay takes it."""
        if key is None:
            raise Refused("auth-required: answer the challenge before you write (NIP-42)")
        self._requests.use(key)
        self._writes.use(key)
        try:
            event = authentic_event(given)
            check_clock(event, _EVENT_SECONDS)
        except Refused as error:
            raise Refused(f"invalid: {error}") from None
        if event.kind not in _KINDS:
            raise Refused("restricted: unknown event kind")
        if event.kind != _WRAP and event.pubkey != key:
            raise Refused("invalid: the event is not by the key that this connection proved")
        limit = _MAX_WRAP_BYTES if event.kind == _WRAP else _MAX_CONTENT_BYTES
        if len(event.content.encode()) > limit:
            raise Refused(f"invalid: the content is over {limit} bytes")
        return event

    def admit_query(self, filters: list[Filter], key: str | None) -> None:
        if key is not None:
            self._requests.use(key)
        if not 1 <= len(filters) <= _MAX_FILTERS:
            raise Refused(f"invalid: a request has from 1 to {_MAX_FILTERS} filters")
        for wanted in filters:
            if fault := filter_fault(wanted):
                raise Refused(f"invalid: a filter is malformed: {fault}")
            if _could_match_wraps(wanted) and (key is None or wanted.get("#p") != [key]):
                raise Refused(
                    "restricted: a filter that could match a gift wrap, as one with no kinds "
                    "could, needs #p to be your authenticated key alone"
                )


def _could_match_wraps(wanted: Filter) -> bool:
    if wanted.get("kinds"):
        return _WRAP in wanted["kinds"]
    return not wanted.get("ids")


def is_shown(event: Event, wanted: Filter, key: str | None) -> bool:
    """Whether a reader with this filter and key gets the event."""
    if event.kind == _WRAP and not matches({"#p": [key]}, event):
        return False
    return matches(wanted, event) and in_time(wanted, event.created_at)
