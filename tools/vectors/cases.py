"""A conformance case, and the constants and helpers that many cases share."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

from ..drafts import Draft, Key
from ..trades import Trade

Data = dict[str, Any]
# A draft to sign, a JSON object, JSON text, or the pieces of a long text.
Event = Draft | Data | str | list[Data]

MOBEE_0 = "mobee-0"
MAXPLAYER_1 = "maxplayer-1"
MAXPLAYER_2 = "maxplayer-2"
LEGACY = "mobee-0-legacy"
DVM = "mobee-dvm"
# maxplayer-2 is in neither list. Its messages have other forms, so maxplayer2/ makes its cases.
PROFILES = (MOBEE_0, MAXPLAYER_1, LEGACY, DVM)
WRITABLE = (MOBEE_0, MAXPLAYER_1)

# A commit id with letters in it, so that its upper case is another text.
COMMIT = "c0ffee" + "2" * 34
# A key whose public point has an odd Y, as half of all keys do.
ODD_KEY = Key(6)
MAX_U64 = 2**64 - 1


@dataclass(frozen=True)
class CaseDraft:
    """A conformance case, whose events may still be drafts. They are signed as it is written."""

    id: str  # its file's path, and then its own name
    title: str
    cites: str  # requirement ids with spaces between them, the main one first
    operation: str
    input: Data
    expected: Data
    profiles: Sequence[str] = ()  # what an adapter must declare to be given the case
    rule: str | None = None  # the rule that the input trips
    also: Sequence[str] = ()  # further rules that it trips

    def data(self) -> Data:
        """The case with the keys that it has in a vector file."""
        data: Data = {"id": self.id, "title": self.title, "requirements": self.cites.split()}
        if self.rule:
            data["rule"] = self.rule
        if self.also:
            data["also"] = list(self.also)
        return data | {
            "profiles": list(self.profiles),
            "operation": self.operation,
            "input": self.input,
            "expected": self.expected,
        }


Cases = Iterator[CaseDraft]


def sample_trade(profile: str = MOBEE_0, **changes: Any) -> Trade:
    """The trade that most cases start from."""
    return Trade(profile, commit=COMMIT).but(**changes)


def profile_input(profile: str) -> Data:
    """The input that names the profile to a reader. It is empty where the tags tell the profile."""
    return {"profile": profile} if profile == LEGACY else {}


def with_version_2(profile: str) -> list[str]:
    """The profiles of a case that came with version 2, so that an older adapter is spared it."""
    return sorted({profile, MAXPLAYER_2})


def read_as(profile: str, message: str) -> str:
    """The name that a reader gives the message. A legacy award and accept look alike (PRO-6)."""
    if profile == LEGACY and message in ("award", "accept"):
        return "award-or-accept"
    return message


def without_key(members: Data, unwanted: str) -> Data:
    return {key: value for key, value in members.items() if key != unwanted}


def with_article(message: str) -> str:
    """The start of a title, such as "An offer" or "A claim"."""
    article = "An" if message[0] in "ao" else "A"
    return f"{article} {message}"


def signature(digest: str, key: Key) -> Data:
    """An expected value that stands for any valid signature of the digest by the key."""
    return {"$signs": digest, "$by": key.pubkey}


@dataclass(frozen=True)
class ReadCases:
    """Makes the cases in which one message of one profile is read."""

    profile: str
    message: str
    strict: bool = False  # read at the writer level

    def valid(
        self, name: str, title: str, cites: str, event: Event, warns: str | None = None
    ) -> CaseDraft:
        """A case whose event the reader takes. `warns` is the rule of a warning that it draws."""
        expected: Data = {"valid": True}
        if not profile_input(self.profile):
            expected["profile"] = self.profile
        expected["message"] = read_as(self.profile, self.message)
        return self._case(name, title, cites, event, expected, warns)

    def invalid(self, name: str, title: str, cites: str, event: Event, rule: str) -> CaseDraft:
        """A case whose event the reader refuses under `rule`."""
        return self._case(name, title, cites, event, {"valid": False}, rule)

    def _case(
        self, name: str, title: str, cites: str, event: Event, expected: Data, rule: str | None
    ) -> CaseDraft:
        group = "strict" if self.strict else "read"
        operation = "read-strict" if self.strict else "read"
        path = f"{group}/{self.profile}/{read_as(self.profile, self.message)}/{name}"
        given = profile_input(self.profile) | {"event": event}
        return CaseDraft(path, title, cites, operation, given, expected, [self.profile], rule)
