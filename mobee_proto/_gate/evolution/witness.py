"""Witnesses: signed events that show a finding to be true. jsonschema confirms each one."""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Any, Literal

from ..._schema.bundle import bundle
from ..._schema.model import Message, Selector
from ..._schema.source import PROSE, Source
from .examples import Tags, TagSearch

Side = Literal["old", "new"]

_CREATED_AT = 1_785_000_000
_MAX_CANDIDATES = 4


@dataclass(frozen=True)
class Probe:
    """A recipe for a witness: an event of one side that has `tags`, and none of `absent`."""

    side: Side
    tags: Tags = ()
    absent: tuple[Selector, ...] = ()


class StockValidator:
    """jsonschema for one schema file. It shares nothing with the model, so it can confirm it."""

    def __init__(self, source: Source, path: str) -> None:
        self._source = source
        self._path = path
        self._validator: Any = None

    def accepts(self, event: dict[str, Any]) -> bool | None:
        """Whether an event is valid, or None if the schema is too broken to say."""
        from jsonschema import Draft202012Validator

        try:
            if self._validator is None:
                schema = bundle(self._source.root(self._path))
                definitions = schema.pop("$defs", {})
                self._validator = Draft202012Validator(_inlined(schema, definitions))
            return bool(self._validator.is_valid(event))
        except Exception:  # A broken schema makes jsonschema raise whatever it runs into.
            return None


def _inlined(schema: Any, definitions: dict[str, Any]) -> Any:
    """A schema with each `$ref` replaced by its target, as jsonschema is slow to follow them."""
    if isinstance(schema, list):
        return [_inlined(item, definitions) for item in schema]
    if not isinstance(schema, dict):
        return schema
    rest = {key: _inlined(value, definitions) for key, value in schema.items() if key != "$ref"}
    if "$ref" not in schema:
        return rest
    target = _inlined(definitions[schema["$ref"].rpartition("/")[2]], definitions)
    return {"allOf": [target, rest]} if rest.keys() - PROSE else target


def events(
    messages: Sequence[Message], tags: Tags = (), absent: Iterable[Selector] = ()
) -> Iterator[dict[str, Any]]:
    """A few events that should be valid as all of these messages, and that hold `tags`."""
    for found in islice(TagSearch(messages, absent).complete(tags), _MAX_CANDIDATES):
        yield _signed(messages[0], [list(tag) for tag in found], keep=tags)


def _signed(message: Message, tags: list[list[str]], keep: Tags) -> dict[str, Any]:
    """An event with these tags, signed by its author.

    The two parties get the well-known secret keys 1 and 2, except in the tags of `keep`.
    """
    # Most runs need no witness, and these modules are slow to import.
    from mobee_wire._runtime import Event

    from ..._wire import keys
    from ..._wire.envelope import as_dict, signed_event

    secrets = [keys.private_key(number.to_bytes(32)) for number in (1, 2)]
    author = secrets[0]
    for slot, _ in message.slots():
        if not slot.tag.parties:
            continue
        party_tags = [tag for tag in tags if slot.selector.selects(tag)]
        for tag, role, secret in zip(party_tags, slot.tag.fields, secrets, strict=False):
            pubkey = keys.public_hex(secret)
            if tuple(tag) not in keep and len(tag[1]) == len(pubkey):
                tag[1] = pubkey
            if role == message.author:
                author = secret
    unsigned = Event("", keys.public_hex(author), _CREATED_AT, message.kind, tags, "", "")
    return as_dict(signed_event(unsigned, author))
