"""The kinds of value that options take."""

import os
import re
from collections.abc import Callable
from datetime import UTC, datetime
from pathlib import Path

import click

from mobee_wire._registry import ENVELOPE
from mobee_wire._runtime import CREATED_AT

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
    """From the file, or else from the environment. Never from an argument, which others can see."""
    try:
        text = path.read_bytes().decode("utf-8-sig") if path else os.environ.get(KEY_VARIABLE)
        return keys.private_key(text or "").to_hex() if path or text else None
    except OSError as error:
        # The path is not repeated, as it may be the key itself.
        raise CannotRun(f"the key file cannot be read: {error.strerror}") from None
    except ValueError:
        source = printable(str(path)) if path else KEY_VARIABLE
        raise CannotRun(
            f"{source} holds no secret key: expected 64 hex digits or an nsec"
        ) from None
