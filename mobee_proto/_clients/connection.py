"""One WebSocket to a relay: NIP-01 frames in and out, and NIP-42."""

import logging
import re
import time
from contextlib import ExitStack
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
_EVENT = re.compile(rb'\[\s*("EVENT")\s*,\s*("[^"]*")\s*,(.*)\]', re.DOTALL)
# The library would print a traceback for a lost keepalive.
_LOG = logging.Logger("mobee_proto.relay", logging.CRITICAL)
_LOOPBACK = ("localhost", "127.0.0.1", "::1")


class Unanswered(Exception):
    """The relay gave no answer that can be relied on. That never means that nothing is there."""

    def __init__(self, reason: str, *, final: bool = False) -> None:
        super().__init__(printable(shorten(reason, 200)))
        self.final = final  # asking again is of no use


class Frame(msgspec.Struct):
    """A relay's message. Its parts stay bytes, so that an event is never serialised again."""

    parts: list[msgspec.Raw]

    def value(self, index: int) -> object:
        try:
            return msgspec.json.decode(self.parts[index])
        except (IndexError, ValueError, RecursionError):
            return None

    def text(self, index: int) -> str:
        value = self.value(index)
        return value if isinstance(value, str) else ""


def _frame(data: bytes) -> Frame:
    """Parses a frame. An event that is not JSON still took a place in its page, so it is kept."""
    try:
        return Frame(_parse(data))
    except (ValueError, RecursionError):
        event = _EVENT.fullmatch(data.strip())
        return Frame(list(map(msgspec.Raw, event.groups())) if event else [])


class Connection:
    """One WebSocket. Every failure is an `Unanswered`, after which it must be closed."""

    def __init__(self, url: str, key: PrivateKey | None, timeout: float) -> None:
        self._url = url
        self._key = key
        self._challenge: str | None = None
        self._proof: str | None = None
        self.authenticated = False
        self.refusal: str | None = None  # why the relay did not take the key
        self.notice: str | None = None
        self._open = ExitStack()
        try:
            self._socket = self._open.enter_context(
                connect(
                    url,
                    open_timeout=timeout,
                    close_timeout=0.2,
                    max_size=16 * MAX_BYTES,
                    max_queue=4096,
                    proxy=None if urlsplit(url).hostname in _LOOPBACK else True,
                    logger=_LOG,
                )
            )
        except (OSError, ValueError, EOFError, ImportError, WebSocketException) as error:
            reason = getattr(error, "strerror", None) or error
            raise Unanswered(f"it cannot be reached ({reason})") from None

    def close(self) -> None:
        self._open.close()

    @property
    def has_key(self) -> bool:
        return self._key is not None and self.refusal is None

    @property
    def authenticating(self) -> bool:
        return self._proof is not None

    def send(self, frame: bytes) -> None:
        try:
            self._socket.send(frame, text=True)
        except (OSError, WebSocketException):
            raise Unanswered("the connection was lost") from None

    def receive(self, until: float) -> Frame | None:
        """The next frame, or None once the monotonic clock reaches `until`."""
        while (left := until - time.monotonic()) > 0:
            try:
                frame = _frame(self._socket.recv(left, decode=False))
            except TimeoutError:
                break
            except (OSError, WebSocketException):
                raise Unanswered("the connection was lost") from None
            self._note(frame)
            return frame
        return None

    def authenticate(self, until: float) -> bool:
        """Wait for the challenge, if it has not come, and for the relay to take the answer."""
        while self.has_key and not self.authenticated and self.receive(until):
            pass
        return self.authenticated

    def _note(self, frame: Frame) -> None:
        label = frame.text(0)
        if label == "NOTICE":
            self.notice = frame.text(1)
        elif label == "AUTH" and self._key and frame.text(1) != self._challenge:
            self._challenge = frame.text(1)
            self.authenticated = False
            self.refusal = None
            tags = [["challenge", self._challenge], ["relay", self._url]]
            kind = get_profile(None).borrowed["relay-auth"]
            draft = Event("", keys.public_hex(self._key), int(time.time()), kind, tags, "", "")
            proof = signed_event(draft, self._key)
            self._proof = proof.id
            self.send(compact(["AUTH", proof]))
        elif label == "OK" and frame.text(1) == self._proof:
            self._proof = None
            self.authenticated = frame.value(2) is True
            self.refusal = None if self.authenticated else frame.text(3)
