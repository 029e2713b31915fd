"""A case, and the shapes that many cases share."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ..drafts import Draft, Key
from ..trades import Trade

Data = dict[str, Any]
# A draft to sign, a JSON object, JSON text, or the pieces of a long text.
Event = Draft | Data | str | list[Data]

DEFAULT, RENAMED, LEGACY, DVM = "mobee-0", "maxplayer-1", "mobee-0-legacy", "mobee-dvm"
PROFILES = (DEFAULT, RENAMED, LEGACY, DVM)
WRITABLE = (DEFAULT, RENAMED)
# Its messages have other forms, so later/ makes its cases.
SECOND = "maxplayer-2"
# It has letters in it, so that its upper case is another text.
COMMIT = "c0ffee" + "2" * 34
# Its public point has an odd Y, as half of all keys do.
ODD = Key(6)
U64 = 2**64 - 1


@dataclass(frozen=True)
class Case:
    """`cites` holds requirement ids with spaces between them, the main one first."""

    id: str
    title: str
    cites: str
    operation: str
    input: Data
    expected: Data
    profiles: Sequence[str] = ()
    rule: str | None = None
    also: Sequence[str] = ()

    def data(self) -> Data:
        return {
            "id": self.id,
            "title": self.title,
            "requirements": self.cites.split(),
            **({"rule": self.rule} if self.rule else {}),
            **({"also": list(self.also)} if self.also else {}),
            "profiles": list(self.profiles),
            "operation": self.operation,
            "input": self.input,
            "expected": self.expected,
        }


Cases = Iterator[Case]


def trade(profile: str = DEFAULT, **changes: Any) -> Trade:
    return Trade(profile, commit=COMMIT).but(**changes)


def told(profile: str) -> Data:
    """A reader is told the profile only where no tag can tell it."""
    return {"profile": profile} if profile == LEGACY else {}


def needs(profile: str) -> list[str]:
    """For a case about something that came with version 2, which an older adapter is spared."""
    return sorted({profile, SECOND})


def read_as(profile: str, message: str) -> str:
    return "award-or-accept" if profile == LEGACY and message in ("award", "accept") else message


def signature(digest: str, key: Key) -> Data:
    return {"$signs": digest, "$by": key.pubkey}


@dataclass(frozen=True)
class Reading:
    """Makes the cases in which one message of one profile is read."""

    profile: str
    message: str
    strict: bool = False

    def good(self, name: str, title: str, cites: str, event: Event, warns: str = "") -> Case:
        message = read_as(self.profile, self.message)
        profile = {} if told(self.profile) else {"profile": self.profile}
        expected = {"valid": True, **profile, "message": message}
        return self._case(name, title, cites, event, expected, warns or None)

    def bad(self, name: str, title: str, cites: str, event: Event, rule: str) -> Case:
        return self._case(name, title, cites, event, {"valid": False}, rule)

    def _case(
        self, name: str, title: str, cites: str, event: Event, expected: Data, rule: str | None
    ) -> Case:
        group, operation = ("strict", "read-strict") if self.strict else ("read", "read")
        path = f"{group}/{self.profile}/{read_as(self.profile, self.message)}/{name}"
        given = told(self.profile) | {"event": event}
        return Case(path, title, cites, operation, given, expected, [self.profile], rule)
