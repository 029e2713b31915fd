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
    paths = {name: message.path for name, message in found.messages.items()}
    paths |= {message.name: message.path for message, _ in readings(found)}
    paths |= {name: payload.path for name, payload in found.payloads.items()}
    return paths


def message_schema(profile: str, message: str, annotations: bool = False) -> dict[str, Any]:
    """The schema of a message, which takes each of its forms, or of one form alone."""
    paths = schema_paths(profile)
    if message not in paths:
        raise LookupError(f"{profile} has no message {message!a}; it has {', '.join(paths)}")
    messages = shipped_wire().profiles[profile].messages.values()
    forms = [other.path for other in messages if other.form and other.meaning == message]
    root = shipped_source().root(paths[message])
    if forms:
        either = {"anyOf": [{"$ref": path} for path in (paths[message], *forms)]}
        root = Node(shipped_source(), "", "", either)
    return bundle(root, annotations) | {"title": f"{profile} {message}"}
