"""Signed events that show a claim to be true. jsonschema confirms each one."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any

from mobee_wire._runtime import Event

from ..._schema.bundle import bundle
from ..._schema.model import Message, Selector
from ..._schema.source import PROSE, Source
from ..._wire import keys
from ..._wire.envelope import as_dict, signed_event
from .examples import Builder, Tags

_TIME = 1_785_000_000
_TRIES = 4


@dataclass(frozen=True)
class Probe:
    """A way to a witness: an event of one side that has these tags and lacks those."""

    new: bool
    tags: Tags = ()
    absent: tuple[Selector, ...] = ()


def _inlined(schema: Any, definitions: dict[str, Any]) -> Any:
    """jsonschema spends most of its time on `$ref`. A bare one is the same as its target."""
    if isinstance(schema, list):
        return [_inlined(each, definitions) for each in schema]
    if not isinstance(schema, dict):
        return schema
    rest = {key: _inlined(each, definitions) for key, each in schema.items() if key != "$ref"}
    if "$ref" not in schema:
        return rest
    target = _inlined(definitions[schema["$ref"].rpartition("/")[2]], definitions)
    return {"allOf": [target, rest]} if rest.keys() - PROSE else target


class Judge:
    """A stock validator for one schema file."""

    def __init__(self, source: Source, path: str) -> None:
        self._source, self._path = source, path
        self._validator: Any = None

    def verdict(self, event: dict[str, Any]) -> bool | None:
        """None if the schema is so broken that the validator cannot say."""
        from jsonschema import Draft202012Validator

        try:
            if self._validator is None:
                schema = bundle(self._source.root(self._path))
                self._validator = Draft202012Validator(_inlined(schema, schema.pop("$defs", {})))
            return bool(self._validator.is_valid(event))
        except Exception:  # A broken schema makes jsonschema raise whatever it runs into.
            return None


def events(
    messages: Sequence[Message], tags: Tags = (), absent: Iterable[Selector] = ()
) -> Iterator[dict[str, Any]]:
    for found in islice(Builder(messages, absent).complete(tags), _TRIES):
        yield _signed(messages[0], [list(tag) for tag in found], keep=tags)


def _signed(message: Message, tags: list[list[str]], keep: Tags) -> dict[str, Any]:
    """The parties get the well-known secret keys 1 and 2, and the author signs."""
    secrets = [keys.private_key(number.to_bytes(32)) for number in (1, 2)]
    author = secrets[0]
    for slot, _ in message.slots():
        picked = [tag for tag in tags if slot.tag.parties and slot.selector.selects(tag)]
        for tag, role, secret in zip(picked, slot.tag.fields, secrets, strict=False):
            pubkey = keys.public_hex(secret)
            if tuple(tag) not in keep and len(tag[1]) == len(pubkey):
                tag[1] = pubkey
            author = secret if role == message.author else author
    return as_dict(
        signed_event(Event("", keys.public_hex(author), _TIME, message.kind, tags, "", ""), author)
    )
