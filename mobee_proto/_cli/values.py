"""The kinds of value that options take: ids, keys, times and relay URLs."""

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


class _ParsedBy(click.ParamType):  # type: ignore[type-arg]
    """A type of option that a function parses. Its `ValueError` becomes the usage error."""

    def __init__(self, name: str, parse: Callable[[str], object]) -> None:
        self.name = name
        self._parse = parse

    def convert(
        self, value: object, param: click.Parameter | None, ctx: click.Context | None
    ) -> object:
        try:
            return self._parse(str(value))
        except ValueError as error:
            self.fail(str(error), param, ctx)


def _hex_or_bech32(prefix: str) -> Callable[[str], str]:
    """A parser of 32 bytes in hex, or in NIP-19's form with this prefix. It returns hex."""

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
    """Unix seconds, from a number or an ISO 8601 time. A time with no zone is in UTC."""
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
    """The time that ends a range. A bare date stands for the last second of its day."""
    if re.fullmatch(r"\d{4}-\d\d-\d\d", text):
        return _time(f"{text}T23:59:59")
    return _time(text)


def _relay_url(text: str) -> str:
    from .._clients.relay import check_url

    return check_url(text)


EVENT_ID = _ParsedBy("id", _hex_or_bech32("note"))
PUBLIC_KEY = _ParsedBy("pubkey", _hex_or_bech32("npub"))
TIME = _ParsedBy("time", _time)
LAST_TIME = _ParsedBy("time", _last_time)
RELAY_URL = _ParsedBy("url", _relay_url)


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
    return CannotRun(f"{source} has no secret key: expected 64 hex digits or an nsec")
