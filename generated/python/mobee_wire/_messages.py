# Written by `make generate` from schemas/. Do not edit.
"""The messages of all profiles, and their parts."""

from __future__ import annotations

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from mobee_wire._runtime import Message


@dataclass(frozen=True, kw_only=True, slots=True)
class GitTarget:
    """
    Where the buyer would like the delivery. Deployed sellers push to their own remote
    instead.
    """

    repo: str
    """The git remote that stores the delivery."""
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
    """
    Where the buyer would like the delivery. Deployed sellers push to their own remote
    instead.
    """
    contribution: Contribution | None = None
    """The repository and commit that a contribution job builds on."""
    harness_family: str | None = None
    """The family of harness that must do the work."""
    harness_model: str | None = None
    """The model that must do the work."""
    capabilities: tuple[str, ...] = ()
    """The toolchains that the seller must have."""
    checks_env: str | None = None
    """The kind of environment in which a contribution's checks run."""
    accepts_delivery: tuple[str, ...] = ()
    """The ways of delivering that the buyer takes besides git, such as "inline"."""
    free: bool = False
    """The job is free: nothing is paid, and the trade ends at the accept."""
    job: str | None = None
    """
    Random bytes that the buyer picks for this job alone. They name its private repository,
    and are not the job's id.
    """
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
    job: str | None = None
    """
    Random bytes that the buyer picks for this job alone. They name its private repository,
    and are not the job's id.
    """
    private: bool = False
    """Whether the message is in its private form."""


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
class Accept(Message):
    """
    The buyer takes the delivery of the chosen claim. It starts no work, and proves no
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
    result_id: str | None = None
    """The result that this event answers."""
    job: str | None = None
    """
    Random bytes that the buyer picks for this job alone. They name its private repository,
    and are not the job's id.
    """
    private: bool = False
    """Whether the message is in its private form."""


@dataclass(frozen=True, kw_only=True, slots=True)
class Feedback(Message):
    """A seller declines a job, or reports that it failed."""

    offer_id: str
    """
    The offer, whose id is the job's id. Writers mark it as the root; readers also take the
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
    follow_up_id: str | None = None
    """The follow-up that asked for this turn. Turn 1 has none."""
    job: str | None = None
    """
    Random bytes that the buyer picks for this job alone. They name its private repository,
    and are not the job's id.
    """
    award_id: str | None = None
    """The award under which the seller works."""
    content_id: str | None = None
    """The message id in the body that this event carries."""
    content_commitment: str | None = None
    """The hash that ties this event to the body that it carries."""
    private: bool = False
    """Whether the message is in its private form."""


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
    """
    The ecash that a buyer sends in a gift wrap, as compact JSON with its keys in this order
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
        "other",
    ]
    """Which check the delivery failed."""
    content: str = ""
    """A short remark for a person. Writers drop control and invisible characters, then cut it."""
    job: str | None = None
    """
    Random bytes that the buyer picks for this job alone. They name its private repository,
    and are not the job's id.
    """
    content_id: str | None = None
    """The message id in the body that this event carries."""
    content_commitment: str | None = None
    """The hash that ties this event to the body that it carries."""
    private: bool = False
    """Whether the message is in its private form."""


@dataclass(frozen=True, kw_only=True, slots=True)
class FollowUp(Message):
    """The buyer asks the awarded seller for another turn of a job, or closes the session."""

    offer_id: str
    """The offer, whose id is the job's id."""
    seller: str
    """The seller. On an offer, only this key may claim; without it, anyone may."""
    result_id: str | None = None
    """The result that this event answers."""
    status: Literal["turn", "close"] = "turn"
    """Whether the buyer asks for another turn, or closes the session."""
    turn: int | None = None
    """The number of the turn that is asked for."""
    deadline: int | None = None
    """The Unix time by which this turn is to be delivered."""
    task: str | None = None
    """What the buyer wants done in this turn."""
    job: str | None = None
    """
    Random bytes that the buyer picks for this job alone. They name its private repository,
    and are not the job's id.
    """
    content_id: str | None = None
    """The message id in the body that this event carries."""
    content_commitment: str | None = None
    """The hash that ties this event to the body that it carries."""
    private: bool = False
    """Whether the message is in its private form."""


@dataclass(frozen=True, kw_only=True, slots=True)
class ReviewSubject:
    """The event that a review is about."""

    offer: str
    """The job's offer."""
    event: str
    """The offer itself, a follow-up or a result."""
    kind: int
    """That event's kind."""
    commit: str | None = None
    """The commit of a git result."""


@dataclass(frozen=True, kw_only=True, slots=True)
class ReviewRequest(Message):
    """
    A buyer or a seller asks a reviewer whether an offer, a follow-up or a result is safe to
    run.
    """

    offer_id: str
    """The offer, whose id is the job's id."""
    subject_id: str
    """The event that is reviewed: the offer itself, a follow-up or a result."""
    reviewer: str
    """The key that is asked for the review."""
    nonce: str
    """Random bytes that make each request a new event."""
    subject: ReviewSubject
    """The event that a review is about."""


@dataclass(frozen=True, kw_only=True, slots=True)
class ReviewResult:
    """What one classifier found."""

    classifier: str
    """The classifier's name."""
    version: str
    """The classifier's version."""
    label: str
    """The classifier's verdict."""
    probabilities: Mapping[str, float]
    """The probability of each label."""


@dataclass(frozen=True, kw_only=True, slots=True)
class ReviewReport:
    """What a reviewer found."""

    subject: ReviewSubject
    """The event that a review is about."""
    input_sha256: str
    """The hash of the reviewer's own input. Readers check only its form."""
    status: Literal["ok", "error"]
    """Whether the review could be made."""
    results: tuple[ReviewResult, ...] = ()
    """One for each classifier."""
    error_code: str | None = None
    """Why the review could not be made."""


@dataclass(frozen=True, kw_only=True, slots=True)
class Review(Message):
    """
    A reviewer says whether an offer, a follow-up or a result is safe to run. It changes
    nothing about the job.
    """

    offer_id: str
    """The offer, whose id is the job's id."""
    subject_id: str
    """The event that is reviewed: the offer itself, a follow-up or a result."""
    report: ReviewReport
    """What a reviewer found."""


@dataclass(frozen=True, kw_only=True, slots=True)
class LotSide:
    """What one side of a credit swap hands over."""

    mint_url: str
    """The mint."""
    net: int
    """The satoshis that the other side receives, after fees."""


@dataclass(frozen=True, kw_only=True, slots=True)
class LotTerms:
    """The terms on which a maker swaps ecash between two mints."""

    expires_at: int
    """The Unix time at which the lot lapses."""
    give: LotSide
    """What the maker gives."""
    maker: str
    """The lot's author."""
    want: LotSide
    """What the maker wants."""


@dataclass(frozen=True, kw_only=True, slots=True)
class Lot(Message):
    """A maker offers to swap ecash of one mint for ecash of another."""

    give_mint: str
    """The mint whose ecash the maker gives."""
    want_mint: str
    """The mint whose ecash the maker wants."""
    expiration: int
    """The Unix time at which the lot lapses (NIP-40)."""
    terms: LotTerms
    """The terms on which a maker swaps ecash between two mints."""


@dataclass(frozen=True, kw_only=True, slots=True)
class SignedLot:
    """A lot's whole event, kept in the status that marks it as sold."""

    id: str
    """The lot's id."""
    pubkey: str
    """The maker."""
    created_at: int
    """When the lot was made."""
    tags: tuple[tuple[str, ...], ...]
    """The lot's tags."""
    content: str
    """The lot's terms, as JSON text."""
    sig: str
    """The maker's signature."""


@dataclass(frozen=True, kw_only=True, slots=True)
class LotRevision:
    """One step in the history of a lot."""

    lot_id: str
    """The lot."""
    seq: int
    """The place of this status in the lot's history, counted from 1."""
    prev: str
    """The status before this one or, for the first, the lot."""
    status: Literal["available", "sold", "cancelled"]
    """Whether the lot can still be taken."""
    lot: SignedLot | None = None
    """A lot's whole event, kept in the status that marks it as sold."""


@dataclass(frozen=True, kw_only=True, slots=True)
class LotStatus(Message):
    """A maker says whether its lot is available, sold or cancelled."""

    lot_id: str
    """The lot whose status this is."""
    revision: LotRevision
    """One step in the history of a lot."""


@dataclass(frozen=True, kw_only=True, slots=True)
class Swarm(Message):
    """A buyer founds a group of sellers, to whom it gives the tasks of larger jobs."""

    slug: str
    """The name under which a later event replaces this one."""
    name: str
    """The swarm's name for people."""
    status: Literal["open", "closed"]
    """Whether sellers may join."""
    tasks: Literal["public", "private"] | None = None
    """Whether the swarm's tasks are public jobs or private ones."""
    purpose: str = ""
    """What the swarm is for."""


@dataclass(frozen=True, kw_only=True, slots=True)
class SwarmJob(Message):
    """A buyer plans a larger job for its swarm. Each of its tasks is an ordinary job."""

    slug: str
    """The name under which a later event replaces this one."""
    swarm: str
    """The swarm that this event belongs to."""
    title: str
    """The swarm job's name for people."""
    starts: int
    """The Unix time at which the swarm job starts."""
    ends: int
    """The Unix time at which the swarm job ends."""
    status: Literal["scheduled", "in_progress", "completed", "cancelled"]
    """How far the swarm job has come."""
    budget: int
    """What the buyer means to spend on all of the swarm job's tasks."""
    update: str | None = None
    """The buyer's latest word on the swarm job's progress."""
    result: str | None = None
    """The buyer's word on what the swarm job achieved."""
    goal: str = ""
    """What the swarm job is to achieve."""


@dataclass(frozen=True, kw_only=True, slots=True)
class Membership(Message):
    """A seller joins a swarm, or leaves it."""

    address: str
    """The swarm's buyer and its slug."""
    swarm: str
    """The swarm that this event belongs to."""
    buyer: str
    """The swarm's buyer."""
    since: int
    """The Unix time from which the seller is a member."""
    minutes: int
    """How many minutes of work the seller offers."""
    status: Literal["joined", "left"]
    """Whether the seller is in the swarm."""
    note: str = ""
    """A remark for the buyer."""


@dataclass(frozen=True, kw_only=True, slots=True)
class Decision(Message):
    """A buyer admits a seller to its swarms, or keeps that seller out."""

    address: str
    """The seller, with the swarm's slug if the decision is for one swarm only."""
    seller: str
    """The seller that is decided on."""
    decision: Literal["accepted", "denied"]
    """Whether the buyer admits the seller."""
    swarm: str | None = None
    """The swarm that this event belongs to."""
    membership_id: str | None = None
    """The membership that the buyer answers."""
    reason: str = ""
    """Why the buyer decided so."""


@dataclass(frozen=True, kw_only=True, slots=True)
class Dispatch:
    """What a task asks of the seller's agent or, in a claim, what the seller has."""

    agent: str | None = None
    """The agent's name."""
    harness_family: Literal["claude-code", "codex", "cursor", "goose"] | None = None
    """The family of harness."""
    harness_model: str | None = None
    """The model."""
    capabilities: tuple[Literal["node", "python", "rust"], ...] = ()
    """The toolchains."""


@dataclass(frozen=True, kw_only=True, slots=True)
class Attachment:
    """A file that waits in the job's private repository."""

    repo_id: str
    """The job tag, which names the repository."""
    commit_oid: str
    """The commit that contains the file."""
    path: str
    """The file's path in that commit."""
    size_bytes: int
    """The file's size."""
    sha256: str
    """The file's hash."""


@dataclass(frozen=True, kw_only=True, slots=True)
class TaskContribution:
    """The repository and commit that a private contribution builds on."""

    owner: str
    """The key of the target repository's owner."""
    clone_url: str
    """Where the target repository is."""
    base_branch: str
    """The branch to build on."""
    base_oid: str
    """The commit to build on."""
    input: Attachment | None = None
    """A file with the base, for a seller who cannot fetch it."""


@dataclass(frozen=True, kw_only=True, slots=True)
class PublicTask:
    """The task of a private job that is open to any seller. It is not secret."""

    text: str
    """What the buyer wants done."""
    requested_output: str
    """The form that the buyer wants the work in."""
    dispatch: Dispatch
    """What a task asks of the seller's agent or, in a claim, what the seller has."""
    contribution: TaskContribution | None = None
    """The repository and commit that a private contribution builds on."""


@dataclass(frozen=True, kw_only=True, slots=True)
class PrivateOffer(Message):
    """
    A buyer asks for work at a price, and keeps the work between itself, the seller and the
    service. The event's id is the job's id.
    """

    job: str
    """
    Random bytes that the buyer picks for this job alone. They name its private repository,
    and are not the job's id.
    """
    discovery: Literal["targeted", "open"]
    """Whether the offer is for one seller, or open to any."""
    output: Literal["text", "code", "image", "audio", "video", "data", "archive", "other"]
    """The class of output that the buyer wants."""
    amount: int
    """The price in satoshis. The offer's amount governs the trade."""
    deadline: int
    """The Unix time after which the offer is no longer claimed or awarded."""
    free: bool = False
    """The job is free: nothing is paid, and the trade ends at the accept."""
    accepts_delivery: tuple[Literal["git", "inline"], ...] = ()
    """The ways of delivering that the buyer takes, in ascending order."""
    agent: Literal["claude", "codex", "cursor"] | None = None
    """The agent that must do the work."""
    harness_family: Literal["claude-code", "codex", "cursor", "goose"] | None = None
    """The family of harness that must do the work."""
    capabilities: tuple[Literal["node", "python", "rust"], ...] = ()
    """The toolchains that the seller must have, in ascending order."""
    checks_env: Literal["nix-flake", "container-image"] | None = None
    """The kind of environment in which a contribution's checks run."""
    is_contribution: bool = False
    """The job builds on an existing repository, which its task names."""
    seller: str | None = None
    """The seller. On an offer, only this key may claim; without it, anyone may."""
    content_id: str | None = None
    """The message id in the body that this event carries."""
    content_commitment: str | None = None
    """The hash that ties this event to the body that it carries."""
    public_task: PublicTask | None = None
    """The task of an open offer, which anyone can read."""
    delivery: GitTarget | None = None
    """Where the buyer wants the delivery. A result must then name the same place."""


@dataclass(frozen=True, kw_only=True, slots=True)
class Usage:
    """What the seller of a private job says about its own run. Nothing verifies it."""

    wall_time_ms: int | None = None
    """How long the work took, in milliseconds."""
    input_tokens: int | None = None
    """Tokens read."""
    output_tokens: int | None = None
    """Tokens written."""
    total_tokens: int | None = None
    """Input, output and reasoning tokens together, without the cache counts."""


@dataclass(frozen=True, kw_only=True, slots=True)
class ContentBody:
    """The text that an event carries. It travels in a content envelope."""

    job: str
    """The carrier's job tag."""
    message_id: str
    """Random bytes, which the carrier has as its content id."""
    type: str
    """
    What the text is: task, claim_details, answer, feedback, progress, rejection or
    follow_up.
    """
    author: str
    """The carrier's author."""
    recipients: tuple[str, ...]
    """The buyer, the seller and, in a private job, the service key, in ascending order."""
    text: str
    """The text itself."""
    offer_id: str | None = None
    """The offer. A task has none, as it is written first."""
    award_id: str | None = None
    """The award, once there is one."""
    revision: int = 0
    """How many bodies this one replaces. Writers send 0."""
    supersedes: str | None = None
    """The message id of the body that this one replaces."""
    requested_output: str | None = None
    """The form that the buyer wants the work in."""
    dispatch: Dispatch | None = None
    """What a task asks of the seller's agent or, in a claim, what the seller has."""
    attachments: tuple[Attachment, ...] = ()
    """Files that go with the text."""
    contribution: TaskContribution | None = None
    """The repository and commit that a private contribution builds on."""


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
    """
    The offer, whose id is the job's id. Writers mark it as the root; readers also take the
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
    session: bool = False
    """The seller takes further turns of this job."""
    job: str | None = None
    """
    Random bytes that the buyer picks for this job alone. They name its private repository,
    and are not the job's id.
    """
    content_id: str | None = None
    """The message id in the body that this event carries."""
    content_commitment: str | None = None
    """The hash that ties this event to the body that it carries."""
    private: bool = False
    """Whether the message is in its private form."""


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
    """The hash of the offer's id and, before version 2, of its task and amount."""
    seller_sig: str
    """The seller's signature over the receipt preimage, made at delivery."""
    output: str = "text/plain"
    """The form that the buyer wants the work in: a media type or a free label."""
    commit: str | None = None
    """The delivered commit."""
    repo: str | None = None
    """The git remote that stores the delivery."""
    branch: str | None = None
    """The branch whose tip is the delivery."""
    execution: Execution | None = None
    """What the seller says about its own run. Nothing verifies it."""
    contribution: Contribution | None = None
    """The repository and commit that a contribution job builds on."""
    contribution_sig: str | None = None
    """The seller's signature over the contribution preimage."""
    delivery: Literal["git", "inline"] = "git"
    """How the work is delivered: as a git commit, or inline as text."""
    follow_up_id: str | None = None
    """The follow-up that asked for this turn. Turn 1 has none."""
    turn_status: Literal["done", "needs_input", "out_of_time"] | None = None
    """How the turn ended. Writers leave the tag out for "done"."""
    context_reset: bool = False
    """The seller's agent began this turn without its memory of the earlier ones."""
    creq: str | None = None
    """The seller's payment request. It is hashed exactly as published."""
    answer: str | None = None
    """The work itself, when it is delivered inline."""
    job: str | None = None
    """
    Random bytes that the buyer picks for this job alone. They name its private repository,
    and are not the job's id.
    """
    award_id: str | None = None
    """The award under which the seller works."""
    content_id: str | None = None
    """The message id in the body that this event carries."""
    content_commitment: str | None = None
    """The hash that ties this event to the body that it carries."""
    envelope: str | None = None
    """The content envelope of an inline answer, in the clear."""
    usage: Usage | None = None
    """What the seller of a private job says about its own run. Nothing verifies it."""
    private: bool = False
    """Whether the message is in its private form."""


@dataclass(frozen=True, kw_only=True, slots=True)
class Receipt(Message):
    """The buyer declares that it paid, on terms that both parties signed."""

    job_hash: str
    """The hash of the offer's id and, before version 2, of its task and amount."""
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
    job: str | None = None
    """
    Random bytes that the buyer picks for this job alone. They name its private repository,
    and are not the job's id.
    """
    usage: Usage | None = None
    """What the seller of a private job says about its own run. Nothing verifies it."""
    private: bool = False
    """Whether the message is in its private form."""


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
    in_flight: int | None = None
    """How many jobs the seller has been awarded, or is running."""
    accepted_mints: tuple[str, ...] = ()
    """
    The mints that the seller names. Only a claim's payment request commits the seller to a
    mint.
    """
    takes_free: bool = False
    """The seller also takes free jobs."""
    admits_pool: Literal["open", "closed"] | None = None
    """Whether the seller claims offers that name no seller."""
    admits_targeted: Literal["open", "named", "closed"] | None = None
    """
    Whose offers the seller claims when they name it: anyone's, only those of buyers on its
    list, or nobody's.
    """
    slots: int | None = None
    """How many jobs the seller can run at once."""
    free_slots: int | None = None
    """How many more jobs the seller can start now."""
    serving: str | None = None
    """How many of the seller's harnesses work, out of how many it has."""
    not_serving: bool = False
    """None of the seller's harnesses works."""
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
