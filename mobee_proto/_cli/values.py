"""The kinds of value that options take."""

import os
import re
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path

import click

from mobee_wire._registry import ENVELOPE
from mobee_wire._runtime import CREATED_AT

from .._input.key_file import read_key_file
from .._text import printable, quote
from .._wire import bech32, keys
from .options import CannotRun

KEY_VARIABLE = "MOBEE_SECRET_KEY"


class _Parsed(click.ParamType):  # type: ignore[type-arg]
    def __init__(self, name: str, parse: Callable[[str], object]) -> None:
        self.name, self._parse = name, parse

    def convert(
        self, value: object, param: click.Parameter | None, ctx: click.Context | None
    ) -> object:
        try:
            return self._parse(str(value))
        except ValueError as error:
            self.fail(str(error), param, ctx)


def _hex(prefix: str) -> Callable[[str], str]:
    def parse(text: str) -> str:
        text = text.strip().lower()
        if text.startswith(f"{prefix}1"):
            text = bech32.decode(prefix, text).hex()
        if not ENVELOPE["id"].accepts(text):
            # The text is not repeated, as it may be a secret key given by mistake.
            raise ValueError(f"expected 64 hex digits, or the form that starts with {prefix}1")
        return text

    return parse


def _time(text: str) -> int:
    try:
        if text.isascii() and text.isdigit():
            seconds = int(text)
        else:
            moment = datetime.fromisoformat(text)
            seconds = int(moment.replace(tzinfo=moment.tzinfo or UTC).timestamp())
        if seconds in CREATED_AT:
            return seconds
    except (ValueError, OverflowError):
        pass
    raise ValueError(f"expected Unix seconds or a date such as 2026-07-25, found {quote(text)}")


def _last_time(text: str) -> int:
    """A bare date includes the whole of its day."""
    return _time(f"{text}T23:59:59" if re.fullmatch(r"\d{4}-\d\d-\d\d", text) else text)


def _relay_url(text: str) -> str:
    from .._clients.relay import check_url

    return check_url(text)


EVENT_ID = _Parsed("id", _hex("note"))
PUBLIC_KEY = _Parsed("pubkey", _hex("npub"))
TIME = _Parsed("time", _time)
LAST_TIME = _Parsed("time", _last_time)
RELAY_URL = _Parsed("url", _relay_url)


def secret_key(path: Path | None) -> str | None:
    """The secret key in hex, from the file or else from the environment, if there is one.

    No option takes the key itself, as other users can see a command's arguments.
    """
    if path:
        try:
            return read_key_file(path).to_hex()
        except OSError as error:
            # The path is not repeated, as it may be the key itself.
            raise CannotRun(f"the key file cannot be read: {error.strerror}") from None
        except ValueError:
            raise _no_key_in(printable(str(path))) from None
    text = os.environ.get(KEY_VARIABLE)
    if not text:
        return None
    try:
        return keys.private_key(text).to_hex()
    except ValueError:
        raise _no_key_in(KEY_VARIABLE) from None


def _no_key_in(source: str) -> CannotRun:
    return CannotRun(f"{source} holds no secret key: expected 64 hex digits or an nsec")
