"""What the buyer's decisions rest on, besides the job's events and the time."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Literal, NamedTuple

from mobee_wire import Claim, Feedback, Payment, Result

from ..._errors import NoAnswer, Stop
from ..outbox import Outgoing, Purpose

if TYPE_CHECKING:
    from ..._clients.mint_replies import ProofState
    from ..._clients.relay import Reply

HoldState = Literal["reserved", "released", "spent"]
RejectCode = Literal[
    "verify_content_refused", "verify_tip_mismatch", "verify_not_descendant", "verify_no_sentinel"
]


class Hold(NamedTuple):
    """The money that the budget has set aside for a job, or has freed, or has spent on it."""

    state: HoldState
    amount: int


class Bind(NamedTuple):
    """The one result that a job is paid for, and the claim that says how (BUY-10)."""

    claim: Claim
    result: Result


class Fault(NamedTuple):
    """Why a result is refused. `summary` is public. `detail` is for the operator alone."""

    code: RejectCode
    summary: str
    detail: str = ""

    @property
    def reason(self) -> str:
        if self.detail:
            return f"{self.summary}: {self.detail}"
        return self.summary


@dataclass(frozen=True)
class JobRecord:
    """What a home has stored about one job. It outlives a crash."""

    signed: Mapping[Purpose, Outgoing] = field(default_factory=dict)
    hold: Hold | None = None
    bind: Bind | None = None
    refusals: Mapping[str, str] = field(default_factory=dict)  # The reason, by the result's id.
    payment_begun: bool = False
    is_redeemed: bool = False  # The mint has shown that the seller has taken the payment.
    parked: str | None = None  # Why automatic awarding stopped (BUY-8).

    @property
    def is_reserved(self) -> bool:
        return self.hold is not None and self.hold.state == "reserved"


class Bids(NamedTuple):
    """The answers to an offer. `gap` says why there may be more."""

    claims: list[Claim]
    feedback: list[Feedback]
    unusable: list[str]  # A line on each answer that is invalid.
    gap: str | None


@dataclass
class Reading:
    """What a read of a job showed, besides the events that it stored."""

    silence: NoAnswer | None = None  # Set if the relay did not answer in full.
    unusable: list[str] = field(default_factory=list)  # A line on each event that was not stored.
    forgotten: list[Purpose] = field(default_factory=list)  # This home's, which the relay has lost.


@dataclass
class Attempt:
    """What one command wants for a job, and what it has found out so far. None of it is stored."""

    goal: Literal["award", "collect", "reconcile"]
    relay_url: str | None
    claim_id: str | None = None  # The claim to award, if the user named one.

    reading: Reading | None = None
    bids: Bids | None = None
    mint: str | None = None  # Where the buyer would pay. It is looked up with the bids.
    replies: "dict[Purpose, Reply]" = field(default_factory=dict)
    resent: set[Purpose] = field(default_factory=set)
    # For each result that was checked: its fault, or why it could not be checked, or None if sound.
    verdicts: dict[str, Fault | Stop | None] = field(default_factory=dict)
    payment: Payment | None = None
    fee: int = 0
    proof_states: "set[ProofState] | None" = None
