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
    codec = _codec(message, profile)
    secret = keys.private_key(key)
    pubkey = keys.public_hex(secret)
    named = _named_author(message, codec)
    if named is not None and named != pubkey:
        problem = f"The {codec.author} signs the {codec.name}, and this key is another's"
        raise InvalidEvent([finding("tag.author", problem, expected=quote(named), actual=pubkey)])
    if created_at is None:
        created_at = getattr(message, "created_at", int(time.time()))
    return as_dict(signed_event(_draft(message, codec, pubkey, created_at), secret))


def _codec(message: Message, name: str | None) -> Codec:
    """The codec that writes this message in the named profile, or else in the message's own."""
    if not isinstance(message, Message):
        raise TypeError(f"expected a message such as Offer, not {type(message).__name__}")
    profile = get_profile(name or getattr(message, "profile", None))
    if not profile.writable:
        writable = either(other.name for other in PROFILES.values() if other.writable)
        raise ValueError(f"{profile.name} is only read: write {writable}")
    for codec in codecs_of(profile):
        chosen = codec.chosen_by is None or getattr(message, codec.chosen_by, None)
        if isinstance(message, codec.cls) and chosen:
            return codec
    raise ValueError(f"{profile.name} has no {type(message).__name__}")


def _named_author(message: Message, codec: Codec) -> str | None:
    """The key that the message's own fields give for the party that signs it, if they do."""
    author = getattr(message, codec.author, None)
    return author if isinstance(author, str) else None


def _draft(message: Message, codec: Codec, pubkey: str, created_at: int | None) -> Event:
    """The unsigned event. Raises `InvalidEvent` unless a strict reader reads the message back.

    An empty `pubkey` stands for an unknown author, and a `created_at` of None for an unknown time.
    """
    try:
        tags, content = codec.encode(message)
    except (AttributeError, TypeError, ValueError) as error:
        problem = f"A field of the {codec.name} has the wrong type ({error})"
        raise InvalidEvent([finding("tag.value", problem)]) from None
    # With placeholders of the right length, it has the shape and the size of the signed event.
    stand_in = Event(
        id=NO_ID,
        pubkey=NO_ID,
        created_at=0 if created_at is None else created_at,
        kind=codec.kind,
        tags=tags,
        content=content,
        sig=NO_SIGNATURE,
    )
    event = msgspec.structs.replace(envelope.from_object(as_dict(stand_in)), pubkey=pubkey)
    if len(envelope.compact(stand_in)) > envelope.MAX_BYTES:
        raise InvalidEvent([envelope.too_large()])
    # The checks that read a faulted field are left out, and so are those that read an unknown one.
    unknown = set()
    if not pubkey:
        unknown.add("author")
    if created_at is None:
        unknown.add("created_at")
    checked = Checked([], faulted=frozenset(unknown))
    checker(codec.profile, strict=True).read_message(event, checked)
    if has_error(checked.findings):
        raise InvalidEvent(checked.findings)
    losses = list(_losses(message, checked.decoded, codec, ""))
    if losses:
        raise InvalidEvent(losses)
    return event


def _with_tuples(value: object) -> object:
    """The value with a tuple for each list, as a decoder would give it."""
    if isinstance(value, list):
        return tuple(map(_with_tuples, value))
    return value


def _losses(given: Any, read: Any, codec: Codec, path: str) -> Iterator[Finding]:
    """A finding for each field that is not read back: it has no tag, or its type is wrong."""
    if dataclasses.is_dataclass(given) and dataclasses.is_dataclass(read):
        for field in dataclasses.fields(read):
            name = field.name
            inner_path = f"{path}.{name}" if path else name
            yield from _losses(getattr(given, name, None), getattr(read, name), codec, inner_path)
    elif _with_tuples(given) != read:
        yield finding(
            "tag.value",
            f"The {codec.name}'s {path} would not be read back under {codec.profile}",
            expected=quote(read),
            actual=quote(given),
            remedy="Give it the declared type, or leave it out if the profile has no tag for it.",
        )
