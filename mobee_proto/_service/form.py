"""Reads the page's form, as a browser sends it."""

import re
from typing import NamedTuple
from urllib.parse import unquote_to_bytes

_MAX_FIELDS = 10
# Up to a thousand escapes, each with the text that follows it. No escape is cut in two.
_PIECE = re.compile(rb"(?:%[^%]*){1,1000}|[^%]+")


class Form(NamedTuple):
    """What was filled in, which the answer shows again."""

    events: str = ""
    profile: str | None = None
    strict: bool = False


def read_form(body: bytes) -> Form:
    """`parse_qsl` would do, but on Python 3.11 it takes 600 MB for a form of 8 MB."""
    fields = {}
    for field in body.split(b"&", _MAX_FIELDS):
        name, _, value = field.partition(b"=")
        fields[name] = _unquoted(value)
    return Form(fields.get(b"events", ""), fields.get(b"profile") or None, b"strict" in fields)


def _unquoted(value: bytes) -> str:
    pieces = _PIECE.findall(value.replace(b"+", b" "))
    return b"".join(map(unquote_to_bytes, pieces)).decode(errors="replace")
