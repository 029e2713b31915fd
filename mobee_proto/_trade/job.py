"""What the fold knows of one job."""

from collections.abc import Container, Iterable, Iterator, Mapping
from dataclasses import dataclass, field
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
    Result,
)
from mobee_wire._registry import PROFILES
from mobee_wire._states import START, State

from .._findings import Finding, Flaw, finding

AnyOffer = Offer | PrivateOffer
Choice = Award | Accept | AwardOrAccept
_MOST_REQUESTS = 4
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


@dataclass(slots=True)
class Turn:
    """One round of work and payment. It lists the ids of the events that count for it.

    A job with no session has one. Its number and deadline are None if its follow-up was lost.
    """

    number: int | None
    deadline: int | None
    state: State = START
    follow_ups: list[str] = field(default_factory=list)
    deliveries: list[str] = field(default_factory=list)
    accepts: list[str] = field(default_factory=list)
    rejects: list[str] = field(default_factory=list)
    failures: list[str] = field(default_factory=list)
    receipts: list[str] = field(default_factory=list)


@dataclass(slots=True)
class Job:
    """Each list is in order of stated time, then id. `void` events count for nothing.

    What a session repeats is kept by id, so that `messages` can be read as they are needed.
    """

    id: str
    profile: str
    messages: Mapping[str, Message]
    refused: dict[str, InvalidInput]
    others: Container[str]  # ids of events that are known to exist, in any job
    state: State = START
    offer: AnyOffer | None = None
    seller: str | None = None  # None also while the buyer's choices conflict
    claims: list[Claim] = field(default_factory=list)
    # All of the buyer's, conflicting or not. A stranger's are in none of the three.
    awards: list[Choice] = field(default_factory=list)
    accept_ids: list[str] = field(default_factory=list)
    ambiguous: list[Choice] = field(default_factory=list)
    chosen: dict[str, str] = field(default_factory=dict)  # the seller of each chosen claim, by id
    sellers: dict[str, None] = field(default_factory=dict)  # the same keys, as a sorted set
    requests: dict[str, dict[str | None, Claim]] = field(default_factory=dict)
    accepted: bool = False
    turns: list[Turn] = field(default_factory=list)
    void: set[str] = field(default_factory=set)
    findings: list[Finding] = field(default_factory=list)
    opened_task: str | None = None  # a private task, if a recipient's key has opened it

    def each(self, ids: Iterable[str]) -> Iterator[Any]:
        """The messages that have these ids."""
        return map(self.messages.__getitem__, ids)

    @property
    def buyer(self) -> str | None:
        return self.offer.author if self.offer else None

    @property
    def awarded(self) -> bool:
        return bool(self.awards or self.accept_ids or self.ambiguous)

    @property
    def accepts(self) -> list[Choice]:
        return list(self.each(self.accept_ids))

    @property
    def deliveries(self) -> list[Result]:
        return [result for turn in self.turns for result in self.each(turn.deliveries)]

    @property
    def failures(self) -> list[Feedback]:
        return [feedback for turn in self.turns for feedback in self.each(turn.failures)]

    @property
    def receipts(self) -> list[Receipt]:
        return [receipt for turn in self.turns for receipt in self.each(turn.receipts)]

    @property
    def shares_kind(self) -> bool:
        """Whether an award and an accept are the same bytes on this job's wire."""
        kinds = PROFILES[self.profile].kinds
        return kinds.get("award") == kinds.get("accept")

    def events(self) -> Iterator[Message | InvalidInput]:
        yield from self.messages.values()
        yield from self.refused.values()

    def claims_of(self, seller: str) -> list[Claim]:
        """One for each payment request that the seller's signature may be over.

        These are its chosen claims, or all while none is chosen. Past a few none is given, since
        every signature would be tried against every one.
        """
        own = self.requests.get(seller, {})
        return list(own.values()) if len(own) <= _MOST_REQUESTS else []

    def exists(self, event_id: str) -> bool:
        return event_id in self.messages or event_id in self.refused or event_id in self.others

    def blame(self, event: Message | InvalidInput, findings: Iterable[Finding | Flaw]) -> None:
        """Only a party can turn its job red. Call this once the choice of seller is known."""
        for each in findings:
            outsider = event.author != self.buyer and event.author not in self.sellers
            found = each.finding() if isinstance(each, Flaw) else each
            self.findings.append(cited(found, event.id, soften=outsider))

    def dismiss(self, message: Message, *findings: Finding | Flaw) -> None:
        self.void.add(message.id)
        self.blame(message, findings)

    def lacks(self, message: Message, what: str, event_id: str) -> None:
        problem = f"The {what} {event_id}, which the {name_of(message)} names, was not seen"
        self.blame(message, [finding("job.gap", problem)])


def cited(each: Finding, event_id: str | None, *, soften: bool) -> Finding:
    """The finding, naming this event first, and no worse than a warning if `soften` is set."""
    return msgspec.structs.replace(
        each,
        severity="warning" if soften and each.severity == "error" else each.severity,
        events=(event_id, *each.events) if event_id else each.events,
    )


def name_of(message: Message) -> str:
    return _CODECS[type(message)].name.replace("-or-", " or ")


def role_of(message: Message) -> str:
    """The role that writes this kind of message, as its profile's manifest gives it."""
    return _CODECS[type(message)].author
