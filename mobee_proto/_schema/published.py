"""The schemas that ship with this package."""

from functools import cache
from typing import Any

from .._resources import shipped
from .bundle import bundle
from .load import load_wire
from .model import Wire
from .sharing import readings
from .source import Source


@cache
def shipped_source() -> Source:
    return Source.read(shipped("schemas"))


@cache
def shipped_wire() -> Wire:
    return load_wire(shipped_source())


def schema_paths(profile: str) -> dict[str, str]:
    """The file of each message and payload, by name."""
    found = shipped_wire().profiles[profile]
    messages = [*found.messages.values(), *(message for message, _ in readings(found))]
    return {m.name: m.path for m in messages} | {n: p.path for n, p in found.payloads.items()}


def message_schema(profile: str, message: str) -> dict[str, Any]:
    paths = schema_paths(profile)
    if message not in paths:
        raise LookupError(f"{profile} has no message {message!a}; it has {', '.join(paths)}")
    return bundle(shipped_source().root(paths[message])) | {"title": f"{profile} {message}"}
