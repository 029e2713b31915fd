"""The schemas that ship with this package."""

from functools import cache
from typing import Any

from .._resources import shipped
from .bundle import bundle
from .load import load_wire
from .model import Wire
from .sharing import readings
from .source import Node, Source
from .states import StateTable, load_states


@cache
def shipped_source() -> Source:
    return Source.read(shipped("schemas"))


@cache
def shipped_wire() -> Wire:
    return load_wire(shipped_source())


@cache
def shipped_states() -> StateTable:
    return load_states(shipped_source())


def schema_paths(profile: str) -> dict[str, str]:
    """The file of each message and payload, by name."""
    found = shipped_wire().profiles[profile]
    messages = [*found.messages.values(), *(message for message, _ in readings(found))]
    return {m.name: m.path for m in messages} | {n: p.path for n, p in found.payloads.items()}


def message_schema(profile: str, message: str) -> dict[str, Any]:
    """The schema of a message, which takes each of its forms, or of one form alone."""
    paths = schema_paths(profile)
    if message not in paths:
        raise LookupError(f"{profile} has no message {message!a}; it has {', '.join(paths)}")
    messages = shipped_wire().profiles[profile].messages.values()
    forms = [each.path for each in messages if each.form and each.meaning == message]
    root = shipped_source().root(paths[message])
    if forms:
        either = {"anyOf": [{"$ref": path} for path in (paths[message], *forms)]}
        root = Node(shipped_source(), "", "", either)
    return bundle(root) | {"title": f"{profile} {message}"}
