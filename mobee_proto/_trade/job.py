"""One job and its turns, as the fold returns them."""

from collections.abc import Collection, Iterable, Iterator, Mapping
from typing import Any, NamedTuple

import msgspec

from mobee_wire import (
    Accept,
    Award,
    AwardOrAccept,
    Claim,
    Feedback,
    Message,
    Offer,
    PrivateOffer,
    Receipt,
)
from mobee_wire._registry import PROFILES
from mobee_wire._states import State

from .._findings import Finding

AnyOffer = Offer | PrivateOffer
# A message in which the buyer names a claim and its seller.
ChoiceMessage = Award | Accept | AwardOrAccept
_CODECS = {codec.cls: codec for profile in PROFILES.values() for codec in profile.codecs}


class InvalidInput(NamedTuple):
    """An event that its author signed, and that is invalid."""

    id: str
    author: str
    created_at: int
    kind: int
    message: str | None
    findings: tuple[Finding, ...]

    @property
    def on_unknown_wire(self) -> bool:
        """Whether the reader lacks its profile, so that nothing shows it to be wrong."""
        return any(fault.rule == "profile.unsupported" for fault in self.findings)


class Turn(msgspec.Struct, frozen=True):
    """One round of work and payment, with the ids of the events that count for it.

    A job with no session has one turn. The number and the deadline are None if the turn's
    follow-up was lost.
    """

    number: int | None
    deadline: int | None
    state: State
    follow_ups: tuple[str, ...] = ()
    deliveries: tuple[str, ...] = ()
    accepts: tuple[str, ...] = ()
    failures: tuple[str, ...] = ()
    receipts: tuple[str, ...] = ()
    rejected_results: tuple[str, ...] = ()


class Job(msgspec.Struct, frozen=True, kw_only=True):
    """An offer, the events that name it, and what they show.

    Messages are in order of stated time, then id. Those that a session repeats are kept by id,
    so that a long session need not be decoded all at once.
    """

    id: str
    profile: str
    messages: Mapping[str, Message]
    invalid: Mapping[str, InvalidInput]
    state: State
    turns: list[Turn]
    findings: list[Finding]  # worst first
    offer: AnyOffer | None = None
    claims: list[Claim] = msgspec.field(default_factory=list)
    # These three are the buyer's own choices, whether or not they conflict.
    awards: list[ChoiceMessage] = msgspec.field(default_factory=list)
    accept_ids: list[str] = msgspec.field(default_factory=list)
    ambiguous: list[ChoiceMessage] = msgspec.field(default_factory=list)
    awarded: bool = False
    accepted: bool = False
    # The seller of each chosen claim, by the claim's id.
    chosen: dict[str, str] = msgspec.field(default_factory=dict)
    sellers: Collection[str] = ()  # of the chosen claims
    seller: str | None = None  # None also while the buyer's choices conflict
    void: Collection[str] = ()  # the ids of the messages that count for nothing
    opened_task: str | None = None  # a private task, if a recipient's key has opened it

    @property
    def buyer(self) -> str | None:
        return self.offer.author if self.offer else None

    def is_party(self, key: str) -> bool:
        """Whether the key is the buyer's or a chosen seller's. Any other is an outsider's."""
        return key == self.buyer or key in self.sellers

    @property
    def accepts(self) -> list[ChoiceMessage]:
        return list(self.read(self.accept_ids))

    @property
    def failures(self) -> list[Feedback]:
        return [feedback for turn in self.turns for feedback in self.read(turn.failures)]

    @property
    def receipts(self) -> list[Receipt]:
        return [receipt for turn in self.turns for receipt in self.read(turn.receipts)]

    def events(self) -> Iterator[Message | InvalidInput]:
        """Every event of the job, valid or not."""
        yield from self.messages.values()
        yield from self.invalid.values()

    def read(self, ids: Iterable[str]) -> Iterator[Any]:
        """The messages that have these ids."""
        return map(self.messages.__getitem__, ids)


def name_of(message: Message) -> str:
    """The name of the message's type, as it stands in a sentence."""
    return _CODECS[type(message)].name.replace("-or-", " or ")


def role_of(message: Message) -> str:
    """The role that writes this kind of message, as its profile's manifest gives it."""
    return _CODECS[type(message)].author


def is_private(message: Message) -> bool:
    """Whether the message is in the private form of version 2."""
    return isinstance(message, PrivateOffer) or getattr(message, "private", False)
