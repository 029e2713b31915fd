"""One connection to a relay: NIP-01's exchanges, each tried once, and NIP-42.

Every `until` is a time on the monotonic clock.
"""

import re
import time
from collections.abc import Iterator, Sequence
from enum import IntEnum

import msgspec

from mobee_wire import Event

from .._text import quote
from .._wire import keys
from .._wire.envelope import compact, signed_event
from .._wire.keys import PrivateKey
from .._wire.matching import Filter
from .._wire.profiles import get_profile
from .refusals import AUTH_REQUIRED, Unanswered, refusal, sounds_like_refusal
from .websocket import WebSocket

__all__ = ["Connection", "Standing", "Unanswered"]

_parse = msgspec.json.Decoder(list[msgspec.Raw]).decode
_EVENT_FRAME = re.compile(rb'\[\s*("EVENT")\s*,\s*("[^"]*")\s*,(.*)\]', re.DOTALL)
_MAX_PAGE_BYTES = 1 << 28
_BYTES_PER_FRAME = 200  # So that a flood of empty frames has a size too.
# A NOTICE names no request, so it is taken for a refusal only if no answer follows in this time.
_SECONDS_AFTER_NOTICE = 0.5


class Frame(msgspec.Struct):
    """A relay's message. Its parts stay bytes, so that an event is never serialised again."""

    parts: list[msgspec.Raw]

    def value(self, index: int) -> object:
        """The part at this index, parsed. It is None if it is missing or not JSON."""
        try:
            return msgspec.json.decode(self.parts[index])
        except (IndexError, ValueError, RecursionError):
            return None

    def text(self, index: int) -> str:
        """The string at this index. It is empty if the part is anything else."""
        value = self.value(index)
        return value if isinstance(value, str) else ""

    def events(self) -> list[bytes]:
        """The one event of an EVENT frame, and none for any other frame."""
        if self.text(0) == "EVENT" and len(self.parts) > 2:
            return [bytes(self.parts[2])]
        return []


def _frame(data: bytes) -> Frame:
    """Parses a frame. An event that is not JSON still took a place in its page, so it is kept."""
    try:
        return Frame(_parse(data))
    except (ValueError, RecursionError):
        event_frame = _EVENT_FRAME.fullmatch(data.strip())
        if not event_frame:
            return Frame([])
        return Frame([msgspec.Raw(part) for part in event_frame.groups()])


class Standing(IntEnum):
    """How far NIP-42 has come."""

    ANONYMOUS = 0  # There is no key, or no challenge has come.
    PENDING = 1  # The challenge is answered. Some relays never say what they made of that.
    JUDGED = 2  # The relay has taken the key, or refused it.


class Connection:
    """A connection that answers each challenge as it comes. `silence` is in seconds."""

    def __init__(self, url: str, key: PrivateKey | None, silence: float, until: float) -> None:
        self._url = url
        self._key = key
        self._silence = silence
        self._challenge: str | None = None
        self._auth_id: str | None = None
        self._notice: str | None = None  # The relay's latest NOTICE.
        self.standing = Standing.ANONYMOUS
        self.challenged_at = 0.0
        self.key_refusal: str | None = None  # Why the relay did not take the key.
        self._socket = WebSocket(url, max(0, self._due(until) - time.monotonic()))

    def close(self) -> None:
        self._socket.close()

    def receive(self, until: float) -> Frame | None:
        """The next frame, or None once the monotonic clock reaches `until`."""
        seconds_left = until - time.monotonic()
        if seconds_left <= 0:
            return None
        return self._next_frame(seconds_left)

    def catch_up(self, until: float) -> None:
        """Reads what has come unasked, so that none of it is taken for the next answer."""
        while time.monotonic() < until and self._next_frame(0):
            pass

    def wait_for(self, standing: Standing, until: float) -> None:
        while self.standing < standing and self.receive(until):
            pass

    def subscribe(self, name: str, filters: Sequence[Filter]) -> None:
        self._socket.send(compact(["REQ", name, *filters]))

    def unsubscribe(self, name: str) -> None:
        self._socket.send(compact(["CLOSE", name]))

    def read_stored(self, name: str, events: list[bytes], until: float) -> None:
        """Adds a subscription's stored events to `events`, where they stay if it fails."""
        size = 0
        for frame in self._replies([name], until):
            if frame.text(0) == "EOSE":
                return
            if frame.text(0) == "CLOSED":
                raise self.closed(frame)
            events += frame.events()
            size += len(frame.parts[-1]) + _BYTES_PER_FRAME
            if size >= _MAX_PAGE_BYTES:
                break
        raise self._silent("it did not finish its answer")

    def closed(self, frame: Frame) -> Unanswered:
        """The error for a CLOSED frame."""
        reason = f"it closed the request: {quote(frame.text(2))}"
        if self.key_refusal is not None:
            reason += f", and refused the key: {quote(self.key_refusal)}"
        error = refusal(reason, frame.text(2))
        lacks_key = self._key is None or self.key_refusal is not None
        if lacks_key and frame.text(2).startswith(AUTH_REQUIRED):
            error.final = True
        return error

    def count(self, name: str, wanted: Filter, until: float) -> int | None:
        """The relay's own count (NIP-45), if it has one."""
        self._socket.send(compact(["COUNT", name, wanted]))
        while frame := self.receive(until):
            if frame.text(0) == "NOTICE":
                raise refusal("it does not count", frame.text(1))
            if frame.text(1) != name:
                continue
            if frame.text(0) == "CLOSED":
                raise self.closed(frame)
            reply = frame.value(2)
            return reply.get("count") if isinstance(reply, dict) else None
        return None

    def send_event(self, event: bytes, event_id: str, until: float) -> None:
        """Returns once the relay has said that it has the event."""
        self._socket.send(b'["EVENT",' + event + b"]")
        # PyPI's nostr-relay leaves the id empty when it refuses.
        for frame in self._replies([event_id, ""], self._due(until)):
            if frame.text(0) != "OK":
                continue
            words = frame.text(3)
            if frame.text(1) and (frame.value(2) is True or words.startswith("duplicate:")):
                return
            raise refusal(quote(words), words)
        raise self._silent("it did not say whether it stored the event")

    def _replies(self, subjects: list[str], until: float) -> Iterator[Frame]:
        """The frames about these subjects, until the relay falls silent or refuses in a NOTICE."""
        due = self._due(until)
        notice = None
        try:
            while frame := self.receive(due):
                if frame.text(0) == "NOTICE" and sounds_like_refusal(frame.text(1)):
                    notice = frame.text(1)
                    due = min(due, time.monotonic() + _SECONDS_AFTER_NOTICE)
                elif frame.value(1) in subjects:
                    yield frame
                    notice = None
                    due = self._due(until)
        except Unanswered:
            if notice is None:  # Otherwise the notice says why it hung up.
                raise
        if notice is not None:
            error = refusal(f"it gave no answer but a notice: {quote(notice)}", notice)
            error.is_guess = True
            raise error

    def _due(self, until: float) -> float:
        """The time by which the relay must next be heard from."""
        return min(until, time.monotonic() + self._silence)

    def _silent(self, reason: str) -> Unanswered:
        if self._notice:
            reason += f", but said {quote(self._notice)}"
        return Unanswered(reason)

    def _next_frame(self, timeout: float) -> Frame | None:
        data = self._socket.receive(timeout)
        if data is None:
            return None
        frame = _frame(data)
        label = frame.text(0)
        if label == "NOTICE":
            self._notice = frame.text(1)
        elif label == "AUTH" and self._key and frame.text(1) != self._challenge:
            self._answer_challenge(frame.text(1), self._key)
        elif label == "OK" and frame.text(1) == self._auth_id:
            self.standing = Standing.JUDGED
            self.key_refusal = None if frame.value(2) is True else frame.text(3)
        return frame

    def _answer_challenge(self, challenge: str, key: PrivateKey) -> None:
        """Sends NIP-42's AUTH event. A new challenge voids the verdict on the last one."""
        self._challenge = challenge
        self.standing = Standing.PENDING
        self.challenged_at = time.monotonic()
        self.key_refusal = None
        tags = [["challenge", challenge], ["relay", self._url]]
        kind = get_profile(None).borrowed["relay-auth"]
        draft = Event("", keys.public_hex(key), int(time.time()), kind, tags, "", "")
        auth = signed_event(draft, key)
        self._auth_id = auth.id
        self._socket.send(compact(["AUTH", auth]))
