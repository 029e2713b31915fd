"""Keys and unsigned events that are easy to alter and sign. Nothing here uses mobee_proto."""

import json
from dataclasses import dataclass, replace
from functools import cached_property
from hashlib import sha256
from typing import Any, Self

from coincurve import PrivateKey

Tag = list[str]


def compact(value: object) -> str:
    """The value as JSON with no white space, as NIP-01 serialises an event."""
    return json.dumps(value, separators=(",", ":"), ensure_ascii=False)


def digest(text: str) -> str:
    """The SHA-256 of the text, in hex."""
    return sha256(text.encode()).hexdigest()


@dataclass(frozen=True)
class Key:
    """A test key, whose secret is a small number."""

    number: int

    @property
    def secret(self) -> str:
        return f"{self.number:064x}"

    @cached_property
    def _key(self) -> PrivateKey:
        return PrivateKey(bytes.fromhex(self.secret))

    @cached_property
    def pubkey(self) -> str:
        return self._key.public_key_xonly.format().hex()

    def sign(self, hex_digest: str) -> str:
        """A BIP-340 signature with no randomness, so that generated files stay the same."""
        return self._key.sign_schnorr(bytes.fromhex(hex_digest), bytes(32)).hex()


BUYER = Key(1)
SELLER = Key(2)
RIVAL = Key(3)  # another seller
STRANGER = Key(4)  # a key with no part in the job


@dataclass(frozen=True)
class Draft:
    """An unsigned event. The methods that alter it return a copy.

    They find a tag by its first elements, `start`, and raise ValueError if there is no such tag.
    """

    key: Key
    created_at: int
    kind: int
    tags: list[Tag]
    content: str = ""

    @cached_property
    def id(self) -> str:
        return digest(
            compact([0, self.key.pubkey, self.created_at, self.kind, self.tags, self.content])
        )

    def signed(self) -> dict[str, Any]:
        return {
            "id": self.id,
            "pubkey": self.key.pubkey,
            "created_at": self.created_at,
            "kind": self.kind,
            "tags": [list(tag) for tag in self.tags],
            "content": self.content,
            "sig": self.key.sign(self.id),
        }

    def json(self) -> str:
        return compact(self.signed())

    def but(self, **changes: Any) -> Self:
        """The draft with other values in these fields."""
        return replace(self, **changes)

    def later(self, seconds: int) -> Self:
        return self.but(created_at=self.created_at + seconds)

    def index(self, *start: str) -> int:
        """The index of the first tag that starts with these elements."""
        starts = [tag[: len(start)] for tag in self.tags]
        return starts.index(list(start))

    def tag(self, *start: str) -> Tag:
        return self.tags[self.index(*start)]

    def plus(self, *tags: Tag) -> Self:
        """The draft with more tags at its end."""
        return self.but(tags=[*self.tags, *tags])

    def without(self, *start: str) -> Self:
        """The draft without the first tag that starts with these elements."""
        index = self.index(*start)
        return self.but(tags=self.tags[:index] + self.tags[index + 1 :])

    def put(self, tag: Tag, *start: str) -> Self:
        """The draft with `tag` in place of the tag at `start`, or else of the first of its name."""
        index = self.index(*start) if start else self.index(tag[0])
        return self.but(tags=[*self.tags[:index], tag, *self.tags[index + 1 :]])
