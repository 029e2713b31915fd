"""One WebSocket to a relay: NIP-01 frames in and out, and NIP-42."""

import logging
import re
import time
from contextlib import ExitStack
from typing import Literal
from urllib.parse import urlsplit

import msgspec
from websockets.exceptions import WebSocketException
from websockets.sync.client import connect

from mobee_wire import Event

from .._text import printable, shorten
from .._wire import keys
from .._wire.envelope import MAX_BYTES, compact, signed_event
from .._wire.keys import PrivateKey
from .._wire.profiles import get_profile

_parse = msgspec.json.Decoder(list[msgspec.Raw]).decode
_EVENT_FRAME = re.compile(rb'\[\s*("EVENT")\s*,\s*("[^"]*")\s*,(.*)\]', re.DOTALL)
# The library would print a traceback for a lost keepalive.
_LOG = logging.Logger("mobee_proto.relay", logging.CRITICAL)
_LOOPBACK = ("localhost", "127.0.0.1", "::1")


class Unanswered(Exception):
    """The relay gave no answer that can be relied on. That never means that nothing is there."""

    def __init__(self, reason: str, *, final: bool = False) -> None:
        super().__init__(printable(shorten(reason, 200)))
        self.final = final  # Asking again is of no use.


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


def _frame(data: bytes) -> Frame:
    """Parses a frame. An event that is not JSON still took a place in its page, so it is kept."""
    try:
        return Frame(_parse(data))
    except (ValueError, RecursionError):
        event_frame = _EVENT_FRAME.fullmatch(data.strip())
        if not event_frame:
            return Frame([])
        return Frame([msgspec.Raw(part) for part in event_frame.groups()])


class Connection:
    """One WebSocket. Every failure is an `Unanswered`, after which it must be closed."""

    def __init__(self, url: str, key: PrivateKey | None, timeout: float) -> None:
        self._url = url
        self._key = key
        self._challenge: str | None = None
        self._pending_auth_id: str | None = None  # Our AUTH event, until the relay answers it.
        self.authenticated = False
        self.refusal: str | None = None  # Why the relay did not take the key.
        self.notice: str | None = None  # The relay's latest NOTICE.
        self._stack = ExitStack()
        # True lets the environment name a proxy, which could not reach this machine's loopback.
        proxy: Literal[True] | None = None if urlsplit(url).hostname in _LOOPBACK else True
        try:
            self._socket = self._stack.enter_context(
                connect(
                    url,
                    open_timeout=timeout,
                    close_timeout=0.2,
                    max_size=16 * MAX_BYTES,
                    max_queue=4096,
                    proxy=proxy,
                    logger=_LOG,
                )
            )
        except (OSError, ValueError, EOFError, ImportError, WebSocketException) as error:
            reason = getattr(error, "strerror", None) or error
            raise Unanswered(f"it cannot be reached ({reason})") from None

    def close(self) -> None:
        self._stack.close()

    @property
    def has_key(self) -> bool:
        """Whether there is a key that the relay has not refused."""
        return self._key is not None and self.refusal is None

    @property
    def authenticating(self) -> bool:
        return self._pending_auth_id is not None

    def send(self, frame: bytes) -> None:
        try:
            self._socket.send(frame, text=True)
        except (OSError, WebSocketException):
            raise Unanswered("the connection was lost") from None

    def receive(self, until: float) -> Frame | None:
        """The next frame, or None once the monotonic clock reaches `until`."""
        while (seconds_left := until - time.monotonic()) > 0:
            try:
                frame = _frame(self._socket.recv(seconds_left, decode=False))
            except TimeoutError:
                break
            except (OSError, WebSocketException):
                raise Unanswered("the connection was lost") from None
            self._handle_notice_or_auth(frame)
            return frame
        return None

    def authenticate(self, until: float) -> bool:
        """Waits for the challenge, if it has not come, and for the relay to take the answer."""
        while self.has_key and not self.authenticated:
            if self.receive(until) is None:
                break
        return self.authenticated

    def _handle_notice_or_auth(self, frame: Frame) -> None:
        label = frame.text(0)
        if label == "NOTICE":
            self.notice = frame.text(1)
        elif label == "AUTH" and self._key and frame.text(1) != self._challenge:
            self._answer_challenge(frame.text(1), self._key)
        elif label == "OK" and frame.text(1) == self._pending_auth_id:
            self._pending_auth_id = None
            self.authenticated = frame.value(2) is True
            self.refusal = None if self.authenticated else frame.text(3)

    def _answer_challenge(self, challenge: str, key: PrivateKey) -> None:
        """Sends NIP-42's AUTH event. A new challenge voids the verdict on the last one."""
        self._challenge = challenge
        self.authenticated = False
        self.refusal = None
        tags = [["challenge", challenge], ["relay", self._url]]
        kind = get_profile(None).borrowed["relay-auth"]
        draft = Event("", keys.public_hex(key), int(time.time()), kind, tags, "", "")
        auth = signed_event(draft, key)
        self._pending_auth_id = auth.id
        self.send(compact(["AUTH", auth]))
