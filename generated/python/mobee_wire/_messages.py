# Written by `make generate` from schemas/. Do not edit.
"""The messages of all profiles, and their parts."""

from __future__ import annotations

from dataclasses import dataclass
from typing import Literal

from ._runtime import Message, builder


@dataclass(frozen=True, kw_only=True, slots=True)
class GitTarget:
    """Where the buyer would like the delivery. Deployed sellers push to their own remote
    instead.
    """

    repo: str
    """The git remote that holds the delivery."""
    branch: str
    """The branch whose tip is the delivery."""


@dataclass(frozen=True, kw_only=True, slots=True)
class Contribution:
    """The repository and commit that a contribution job builds on."""

    owner: str
    """The key of the target repository's owner."""
    clone_url: str
    """Where the target repository is."""
    base_branch: str
    """The branch to build on."""
    base_oid: str
    """The commit to build on."""
    accepts: tuple[str, ...]
    """The forms of contribution that the buyer takes. "fork" must be one of them."""


@dataclass(frozen=True, kw_only=True, slots=True)
class Offer(Message):
    """A buyer asks for work at a price. The event's id is the job's id."""

    task: str
    """What the buyer wants done. It is sent untrimmed and hashed as sent."""
    amount: int
    """The price in satoshis. The offer's amount governs the trade."""
    deadline: int
    """The Unix time after which the offer is no longer claimed or awarded."""
    output: str = "text/plain"
    """The form that the buyer wants the work in: a media type or a free label."""
    agent: str | None = None
    """The agent that must do the work."""
    seller: str | None = None
    """The seller. On an offer, only this key may claim; without it, anyone may."""
    delivery: GitTarget | None = None
    """Where the buyer would like the delivery. Deployed sellers push to their own remote
    instead.
    """
    contribution: Contribution | None = None
    """The repository and commit that a contribution job builds on."""
    accepts_delivery: tuple[str, ...] = ()
    """The ways of delivering that the buyer takes besides git, such as "inline"."""
    free: bool = False
    """The job is free: nothing is paid, and the trade ends at the accept."""
    mint: str | None = None
    """The mint at which the job is paid."""


@dataclass(frozen=True, kw_only=True, slots=True)
class Award(Message):
    """The buyer chooses one claim, and so starts the work. An offer is awarded once, ever."""

    offer_id: str
    """The offer, whose id is the job's id."""
    claim_id: str
    """The chosen claim: the reference that is not marked as the root."""
    buyer: str
    """The buyer: the author of the offer."""
    seller: str
    """The seller: the author of the claim."""


@dataclass(frozen=True, kw_only=True, slots=True)
class Execution:
    """What the seller says about its own run. Nothing verifies it."""

    harness: str
    """The harness that ran. These names differ from the agent names."""
    usage_transport: str
    """How usage was measured, such as "acp-native" or "side-channel"."""
    wall_time_ms: int
    """How long the work took, in milliseconds."""
    model: str | None = None
    """The model that ran."""
    total_tokens: int | None = None
    """Input, output and reasoning tokens together, without the cache counts."""
    input_tokens: int | None = None
    """Tokens read."""
    output_tokens: int | None = None
    """Tokens written."""
    reasoning_tokens: int | None = None
    """Tokens spent on reasoning."""
    cache_read_tokens: int | None = None
    """Tokens read from a cache."""
    cache_write_tokens: int | None = None
    """Tokens written to a cache."""
    cost_usd: str | None = None
    """What the run cost, in US dollars."""
    cost_basis: Literal["harness-reported-usd", "harness-reported-notional"] | None = None
    """Whether the cost was billed or is notional."""


@dataclass(frozen=True, kw_only=True, slots=True)
class Result(Message):
    """The seller delivers, and signs the terms on which it is to be paid."""

    offer_id: str
    """The offer, whose id is the job's id."""
    buyer: str
    """The buyer: the author of the offer."""
    amount: int
    """The price in satoshis. The offer's amount governs the trade."""
    job_hash: str
    """The hash that binds the offer's id, task and amount."""
    seller_sig: str
    """The seller's signature over the receipt preimage, made at delivery."""
    output: str = "text/plain"
    """The form that the buyer wants the work in: a media type or a free label."""
    commit: str | None = None
    """The delivered commit."""
    repo: str | None = None
    """The git remote that holds the delivery."""
    branch: str | None = None
    """The branch whose tip is the delivery."""
    execution: Execution | None = None
    """What the seller says about its own run. Nothing verifies it."""
    contribution: Contribution | None = None
    """The repository and commit that a contribution job builds on."""
    contribution_sig: str | None = None
    """The seller's signature over the contribution preimage."""
    delivery: Literal["git", "inline"] = "git"
    """How the work is delivered: as a git commit, or inline as the event's content."""
    answer: str | None = None
    """The work itself, when it is delivered inline."""


@dataclass(frozen=True, kw_only=True, slots=True)
class Accept(Message):
    """The buyer takes the delivery of the chosen claim. It starts no work, and proves no
    payment.
    """

    offer_id: str
    """The offer, whose id is the job's id."""
    claim_id: str
    """The chosen claim: the reference that is not marked as the root."""
    buyer: str
    """The buyer: the author of the offer."""
    seller: str
    """The seller: the author of the claim."""


@dataclass(frozen=True, kw_only=True, slots=True)
class Feedback(Message):
    """A seller declines a job, or reports that it failed."""

    offer_id: str
    """The offer, whose id is the job's id. Writers mark it as the root; readers also take the
    earlier, bare form.
    """
    buyer: str
    """The buyer: the author of the offer."""
    seller: str
    """The seller: the author of the claim."""
    status: Literal["error", "refusal", "claim_released", "progress"] = "error"
    """The coarse class, which decides when the reason code is absent or unknown."""
    reason_code: str | None = None
    """Why the seller declined or failed."""
    content: str = ""
    """A remark for a person. Readers never parse it."""
    reason_detail: str | None = None
    """A finer reason, such as "env_unprovisionable"."""


@dataclass(frozen=True, kw_only=True, slots=True)
class Receipt(Message):
    """The buyer declares that it paid, on terms that both parties signed."""

    job_hash: str
    """The hash that binds the offer's id, task and amount."""
    amount: int
    """The price in satoshis. The offer's amount governs the trade."""
    offer_id: str
    """The offer, whose id is the job's id."""
    result_id: str
    """The result that this event answers."""
    buyer: str
    """The buyer: the author of the offer."""
    seller: str
    """The seller: the author of the claim."""
    mint: str
    """The mint at which the job is paid."""
    seller_sig: str
    """The seller's signature over the receipt preimage, made at delivery."""
    buyer_sig: str
    """The buyer's signature over the receipt preimage."""
    creq_hash: str | None = None
    """The SHA-256 of the claim's payment request."""
    delivery_hash: str | None = None
    """What was paid for: the commit, or the SHA-256 of an inline answer."""
    delivery_kind: Literal["fork", "inline"] | None = None
    """What kind of thing was paid for; "fork" is a git commit."""
    execution: Execution | None = None
    """What the seller says about its own run. Nothing verifies it."""


@dataclass(frozen=True, kw_only=True, slots=True)
class Dleq:
    """Lets the seller check the mint's signature offline (NUT-12)."""

    e: str
    """The challenge."""
    s: str
    """The response."""
    r: str
    """The blinding factor."""


@dataclass(frozen=True, kw_only=True, slots=True)
class Proof:
    """One piece of ecash (NUT-00), locked to the seller (NUT-11)."""

    amount: int
    """Its value in satoshis."""
    keyset_id: str
    """The keyset that signed it."""
    secret: str
    """The spending condition, as JSON text."""
    signature: str
    """The mint's unblinded signature."""
    witness: str | None = None
    """What meets the spending condition, as JSON text."""
    dleq: Dleq | None = None
    """Lets the seller check the mint's signature offline (NUT-12)."""
    p2pk_e: str | None = None
    """The ephemeral key of a blinded lock."""


@dataclass(frozen=True, kw_only=True, slots=True)
class Payment:
    """The ecash that a buyer sends in a gift wrap, as compact JSON with its keys in this order
    (NUT-18).
    """

    offer_id: str
    """The offer that is paid."""
    mint: str
    """The mint that issued the proofs."""
    proofs: tuple[Proof, ...]
    """Proofs that total exactly the offer's amount."""
    memo: str | None = None
    """A remark. Writers send null."""


@dataclass(frozen=True, kw_only=True, slots=True)
class HarnessModel:
    """A model that the seller can run."""

    family: str
    """The harness family."""
    model: str
    """The model's name."""


@dataclass(frozen=True, kw_only=True, slots=True)
class Reject(Message):
    """The buyer refuses a delivery that failed a deterministic check."""

    offer_id: str
    """The offer, whose id is the job's id."""
    result_id: str
    """The result that this event answers."""
    seller: str
    """The seller. On an offer, only this key may claim; without it, anyone may."""
    commit: str
    """The delivered commit."""
    reason_code: Literal[
        "verify_not_descendant",
        "verify_tip_mismatch",
        "verify_content_refused",
        "verify_no_sentinel",
        "verify_reserved_path",
        "verify_attestation_missing",
        "verify_attestation_mismatch",
        "checks_failed",
    ]
    """Which check the delivery failed."""
    content: str = ""
    """A short remark for a person. Writers drop control and invisible characters, then cut it."""


@dataclass(frozen=True, kw_only=True, slots=True)
class AwardOrAccept(Message):
    """Either award or accept: the profile writes both as the same bytes."""

    offer_id: str
    """The offer, whose id is the job's id."""
    claim_id: str
    """The chosen claim: the reference that is not marked as the root."""
    buyer: str
    """The buyer: the author of the offer."""
    seller: str
    """The seller: the author of the claim."""


@dataclass(frozen=True, kw_only=True, slots=True)
class Claim(Message):
    """A seller asks for the job. It does no work yet."""

    offer_id: str
    """The offer, whose id is the job's id. Writers mark it as the root; readers also take the
    earlier, bare form.
    """
    buyer: str
    """The buyer: the author of the offer."""
    seller: str
    """The seller: the author of the claim."""
    creq: str | None = None
    """The seller's payment request. It is hashed exactly as published."""
    agents: tuple[str, ...] = ()
    """The agents that the seller can run, best first."""
    free: bool = False
    """The seller asks for no payment."""
    harness_families: tuple[str, ...] = ()
    """The families of harness that the seller can run."""
    capabilities: tuple[str, ...] = ()
    """The toolchains and skills that the seller offers."""
    harness_models: tuple[HarnessModel, ...] = ()
    """A model that the seller can run."""


@dataclass(frozen=True, kw_only=True, slots=True)
class Heartbeat(Message):
    """A seller says that it is alive, and on what terms it works."""

    accepting: bool
    """Whether the seller takes a job now."""
    queue_depth: int
    """How many jobs the seller has in hand."""
    rate: int
    """The lowest price that the seller takes, in satoshis."""
    agents: tuple[str, ...] = ()
    """The agents that the seller can run, best first."""
    accepted_mints: tuple[str, ...] = ()
    """The mints that the seller names. Only a claim's payment request binds it."""
    harness_families: tuple[str, ...] = ()
    """The families of harness that the seller can run."""
    capabilities: tuple[str, ...] = ()
    """The toolchains and skills that the seller offers."""
    harness_models: tuple[HarnessModel, ...] = ()
    """A model that the seller can run."""
    harness_variant: str | None = None
    """The seller's own name for its build of the harness."""
    hardware: str | None = None
    """The seller's machine, in its own words."""


new_git_target = builder(GitTarget)
new_contribution = builder(Contribution)
new_offer = builder(Offer)
new_claim = builder(Claim)
new_award = builder(Award)
new_execution = builder(Execution)
new_result = builder(Result)
new_accept = builder(Accept)
new_feedback = builder(Feedback)
new_receipt = builder(Receipt)
new_heartbeat = builder(Heartbeat)
new_harness_model = builder(HarnessModel)
new_reject = builder(Reject)
new_award_or_accept = builder(AwardOrAccept)
