"""`encode` and `sign`. Both refuse a message that a strict reader would not read back."""

import dataclasses
import time
from collections.abc import Iterator
from typing import Any

import msgspec

from mobee_wire._registry import PROFILES
from mobee_wire._runtime import Event, Message
from mobee_wire._tables import Codec

from .._findings import Finding, InvalidEvent, finding, has_error
from .._text import either, quote
from . import envelope, keys
from .checker import Checked, checker
from .envelope import NO_ID, NO_SIGNATURE, as_dict, signed_event
from .profiles import codecs_of, get_profile


def encode(message: Message, *, profile: str | None = None) -> dict[str, Any]:
    """The `kind`, `tags` and `content` of a message, for a signer of your own.

    `profile` defaults to the one that the message was decoded under, and else to the default.
    """
    codec = _codec(message, profile)
    event = _draft(message, codec, _named_author(message, codec) or "", created_at=None)
    return {"kind": event.kind, "tags": event.tags, "content": event.content}


def sign(
    message: Message,
    key: keys.SecretKey,
    *,
    profile: str | None = None,
    created_at: int | None = None,
) -> dict[str, Any]:
    """The signed event, ready for `json.dumps`.

    A decoded message keeps its profile and its time, and so its id. Any other gets the default
    profile and the present time.
    """
    codec, secret = _codec(message, profile), keys.private_key(key)
    pubkey, named = keys.public_hex(secret), _named_author(message, codec)
    if named not in (None, pubkey):
        problem = f"The {codec.author} signs the {codec.name}, and this key is another's"
        raise InvalidEvent([finding("tag.author", problem, expected=quote(named), actual=pubkey)])
    if created_at is None:
        created_at = getattr(message, "created_at", int(time.time()))
    return as_dict(signed_event(_draft(message, codec, pubkey, created_at), secret))


def _codec(message: Message, name: str | None) -> Codec:
    if not isinstance(message, Message):
        raise TypeError(f"expected a message such as Offer, not {type(message).__name__}")
    profile = get_profile(name or getattr(message, "profile", None))
    if not profile.writable:
        writable = either(each.name for each in PROFILES.values() if each.writable)
        raise ValueError(f"{profile.name} is only read: write {writable}")
    for codec in codecs_of(profile):
        chosen = codec.chosen_by is None or getattr(message, codec.chosen_by, None)
        if isinstance(message, codec.cls) and chosen:
            return codec
    raise ValueError(f"{profile.name} has no {type(message).__name__}")


def _named_author(message: Message, codec: Codec) -> str | None:
    author = getattr(message, codec.author, None)
    return author if isinstance(author, str) else None


def _draft(message: Message, codec: Codec, pubkey: str, created_at: int | None) -> Event:
    """The unsigned event. Its author may be unknown, and so may its time."""
    try:
        tags, content = codec.encode(message)
    except (AttributeError, TypeError, ValueError) as error:
        problem = f"A field of the {codec.name} has the wrong type ({error})"
        raise InvalidEvent([finding("tag.value", problem)]) from None
    shape = Event(
        NO_ID,
        NO_ID,
        0 if created_at is None else created_at,
        codec.kind,
        tags,
        content,
        NO_SIGNATURE,
    )
    event = msgspec.structs.replace(envelope.from_object(as_dict(shape)), pubkey=pubkey)
    if len(envelope.compact(shape)) > envelope.MAX_BYTES:
        raise InvalidEvent([envelope.too_large()])
    unknown = {"author": not pubkey, "created_at": created_at is None}
    checked = Checked([], faulted=frozenset(name for name in unknown if unknown[name]))
    checker(codec.profile, strict=True).read_message(event, checked)
    findings = checked.findings
    if has_error(findings) or (findings := list(_losses(message, checked.decoded, codec, ""))):
        raise InvalidEvent(findings)
    return event


def _frozen(value: object) -> object:
    return tuple(map(_frozen, value)) if isinstance(value, list) else value


def _losses(given: Any, read: Any, codec: Codec, path: str) -> Iterator[Finding]:
    """Fields that would not come back: the profile has no tag for them, or their type is wrong."""
    if dataclasses.is_dataclass(given) and dataclasses.is_dataclass(read):
        for name in (field.name for field in dataclasses.fields(read)):
            step = f"{path}.{name}".lstrip(".")
            yield from _losses(getattr(given, name, None), getattr(read, name), codec, step)
    elif _frozen(given) != read:
        yield finding(
            "tag.value",
            f"The {codec.name}'s {path} would not be read back under {codec.profile}",
            expected=quote(read),
            actual=quote(given),
            remedy="Give it the declared type, or leave it out if the profile has no tag for it.",
        )
