# Written by `make generate` from schemas/. Do not edit.
"""Twins of the frozen classes, which `freeze` turns into them."""

from __future__ import annotations

from typing import Literal

from . import _messages as messages
from ._runtime import Message


class GitTarget:
    __slots__ = ("branch", "repo")
    repo: str
    branch: str


class Contribution:
    __slots__ = ("accepts", "base_branch", "base_oid", "clone_url", "owner")
    owner: str
    clone_url: str
    base_branch: str
    base_oid: str
    accepts: tuple[str, ...]


class Offer(Message):
    __slots__ = (
        "accepts_delivery",
        "agent",
        "amount",
        "capabilities",
        "checks_env",
        "contribution",
        "deadline",
        "delivery",
        "free",
        "harness_family",
        "harness_model",
        "job",
        "mint",
        "output",
        "seller",
        "task",
    )
    task: str
    output: str
    amount: int
    deadline: int
    agent: str | None
    seller: str | None
    delivery: messages.GitTarget | None
    contribution: messages.Contribution | None
    harness_family: str | None
    harness_model: str | None
    capabilities: tuple[str, ...]
    checks_env: str | None
    accepts_delivery: tuple[str, ...]
    free: bool
    job: str | None
    mint: str | None


class Claim(Message):
    __slots__ = (
        "agents",
        "buyer",
        "capabilities",
        "content_commitment",
        "content_id",
        "creq",
        "free",
        "harness_families",
        "harness_models",
        "job",
        "offer_id",
        "private",
        "seller",
        "session",
    )
    offer_id: str
    buyer: str
    seller: str
    creq: str | None
    agents: tuple[str, ...]
    free: bool
    harness_families: tuple[str, ...]
    capabilities: tuple[str, ...]
    harness_models: tuple[messages.HarnessModel, ...]
    session: bool
    job: str | None
    content_id: str | None
    content_commitment: str | None
    private: bool


class Award(Message):
    __slots__ = ("buyer", "claim_id", "job", "offer_id", "private", "seller")
    offer_id: str
    claim_id: str
    buyer: str
    seller: str
    job: str | None
    private: bool


class Execution:
    __slots__ = (
        "cache_read_tokens",
        "cache_write_tokens",
        "cost_basis",
        "cost_usd",
        "harness",
        "input_tokens",
        "model",
        "output_tokens",
        "reasoning_tokens",
        "total_tokens",
        "usage_transport",
        "wall_time_ms",
    )
    harness: str
    usage_transport: str
    wall_time_ms: int
    model: str | None
    total_tokens: int | None
    input_tokens: int | None
    output_tokens: int | None
    reasoning_tokens: int | None
    cache_read_tokens: int | None
    cache_write_tokens: int | None
    cost_usd: str | None
    cost_basis: Literal["harness-reported-usd", "harness-reported-notional"] | None


class Result(Message):
    __slots__ = (
        "amount",
        "answer",
        "award_id",
        "branch",
        "buyer",
        "commit",
        "content_commitment",
        "content_id",
        "context_reset",
        "contribution",
        "contribution_sig",
        "creq",
        "delivery",
        "envelope",
        "execution",
        "follow_up_id",
        "job",
        "job_hash",
        "offer_id",
        "output",
        "private",
        "repo",
        "seller_sig",
        "turn_status",
        "usage",
    )
    offer_id: str
    buyer: str
    output: str
    commit: str | None
    repo: str | None
    branch: str | None
    amount: int
    job_hash: str
    seller_sig: str
    execution: messages.Execution | None
    contribution: messages.Contribution | None
    contribution_sig: str | None
    delivery: Literal["git", "inline"]
    follow_up_id: str | None
    turn_status: Literal["done", "needs_input", "out_of_time"] | None
    context_reset: bool
    creq: str | None
    answer: str | None
    job: str | None
    award_id: str | None
    content_id: str | None
    content_commitment: str | None
    envelope: str | None
    usage: messages.Usage | None
    private: bool


class Accept(Message):
    __slots__ = ("buyer", "claim_id", "job", "offer_id", "private", "result_id", "seller")
    offer_id: str
    claim_id: str
    buyer: str
    seller: str
    result_id: str | None
    job: str | None
    private: bool


class Feedback(Message):
    __slots__ = (
        "award_id",
        "buyer",
        "content",
        "content_commitment",
        "content_id",
        "follow_up_id",
        "job",
        "offer_id",
        "private",
        "reason_code",
        "reason_detail",
        "seller",
        "status",
    )
    status: Literal["error", "refusal", "claim_released", "progress"]
    offer_id: str
    buyer: str
    seller: str
    reason_code: str | None
    content: str
    reason_detail: str | None
    follow_up_id: str | None
    job: str | None
    award_id: str | None
    content_id: str | None
    content_commitment: str | None
    private: bool


class Receipt(Message):
    __slots__ = (
        "amount",
        "buyer",
        "buyer_sig",
        "creq_hash",
        "delivery_hash",
        "delivery_kind",
        "execution",
        "job",
        "job_hash",
        "mint",
        "offer_id",
        "private",
        "result_id",
        "seller",
        "seller_sig",
        "usage",
    )
    job_hash: str
    amount: int
    offer_id: str
    result_id: str
    buyer: str
    seller: str
    mint: str
    seller_sig: str
    buyer_sig: str
    creq_hash: str | None
    delivery_hash: str | None
    delivery_kind: Literal["fork", "inline"] | None
    execution: messages.Execution | None
    job: str | None
    usage: messages.Usage | None
    private: bool


class Heartbeat(Message):
    __slots__ = (
        "accepted_mints",
        "accepting",
        "admits_pool",
        "admits_targeted",
        "agents",
        "capabilities",
        "free_slots",
        "hardware",
        "harness_families",
        "harness_models",
        "harness_variant",
        "in_flight",
        "not_serving",
        "queue_depth",
        "rate",
        "serving",
        "slots",
        "takes_free",
    )
    accepting: bool
    queue_depth: int
    rate: int
    agents: tuple[str, ...]
    in_flight: int | None
    accepted_mints: tuple[str, ...]
    takes_free: bool
    admits_pool: Literal["open", "closed"] | None
    admits_targeted: Literal["open", "named", "closed"] | None
    slots: int | None
    free_slots: int | None
    serving: str | None
    not_serving: bool
    harness_families: tuple[str, ...]
    capabilities: tuple[str, ...]
    harness_models: tuple[messages.HarnessModel, ...]
    harness_variant: str | None
    hardware: str | None


class Reject(Message):
    __slots__ = (
        "commit",
        "content",
        "content_commitment",
        "content_id",
        "job",
        "offer_id",
        "private",
        "reason_code",
        "result_id",
        "seller",
    )
    offer_id: str
    result_id: str
    seller: str
    commit: str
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
    content: str
    job: str | None
    content_id: str | None
    content_commitment: str | None
    private: bool


class FollowUp(Message):
    __slots__ = (
        "content_commitment",
        "content_id",
        "deadline",
        "job",
        "offer_id",
        "private",
        "result_id",
        "seller",
        "status",
        "task",
        "turn",
    )
    offer_id: str
    result_id: str | None
    status: Literal["turn", "close"]
    turn: int | None
    deadline: int | None
    task: str | None
    seller: str
    job: str | None
    content_id: str | None
    content_commitment: str | None
    private: bool


class ReviewRequest(Message):
    __slots__ = ("nonce", "offer_id", "reviewer", "subject", "subject_id")
    offer_id: str
    subject_id: str
    reviewer: str
    nonce: str
    subject: messages.ReviewSubject


class Review(Message):
    __slots__ = ("offer_id", "report", "subject_id")
    offer_id: str
    subject_id: str
    report: messages.ReviewReport


class Lot(Message):
    __slots__ = ("expiration", "give_mint", "terms", "want_mint")
    give_mint: str
    want_mint: str
    expiration: int
    terms: messages.LotTerms


class LotStatus(Message):
    __slots__ = ("lot_id", "revision")
    lot_id: str
    revision: messages.LotRevision


class Swarm(Message):
    __slots__ = ("name", "purpose", "slug", "status", "tasks")
    slug: str
    name: str
    status: Literal["open", "closed"]
    tasks: Literal["public", "private"] | None
    purpose: str


class SwarmJob(Message):
    __slots__ = (
        "budget",
        "ends",
        "goal",
        "result",
        "slug",
        "starts",
        "status",
        "swarm",
        "title",
        "update",
    )
    slug: str
    swarm: str
    title: str
    starts: int
    ends: int
    status: Literal["scheduled", "in_progress", "completed", "cancelled"]
    budget: int
    update: str | None
    result: str | None
    goal: str


class Membership(Message):
    __slots__ = ("address", "buyer", "minutes", "note", "since", "status", "swarm")
    address: str
    swarm: str
    buyer: str
    since: int
    minutes: int
    status: Literal["joined", "left"]
    note: str


class Decision(Message):
    __slots__ = ("address", "decision", "membership_id", "reason", "seller", "swarm")
    address: str
    swarm: str | None
    seller: str
    decision: Literal["accepted", "denied"]
    membership_id: str | None
    reason: str


class PrivateOffer(Message):
    __slots__ = (
        "accepts_delivery",
        "agent",
        "amount",
        "capabilities",
        "checks_env",
        "content_commitment",
        "content_id",
        "deadline",
        "delivery",
        "discovery",
        "free",
        "harness_family",
        "is_contribution",
        "job",
        "output",
        "public_task",
        "seller",
    )
    job: str
    discovery: Literal["targeted", "open"]
    output: Literal["text", "code", "image", "audio", "video", "data", "archive", "other"]
    amount: int
    deadline: int
    free: bool
    accepts_delivery: tuple[Literal["git", "inline"], ...]
    agent: Literal["claude", "codex", "cursor"] | None
    harness_family: Literal["claude-code", "codex", "cursor", "goose"] | None
    capabilities: tuple[Literal["node", "python", "rust"], ...]
    checks_env: Literal["nix-flake", "container-image"] | None
    is_contribution: bool
    seller: str | None
    content_id: str | None
    content_commitment: str | None
    public_task: messages.PublicTask | None
    delivery: messages.GitTarget | None


class Usage:
    __slots__ = ("input_tokens", "output_tokens", "total_tokens", "wall_time_ms")
    wall_time_ms: int | None
    input_tokens: int | None
    output_tokens: int | None
    total_tokens: int | None


class AwardOrAccept(Message):
    __slots__ = ("buyer", "claim_id", "offer_id", "seller")
    offer_id: str
    claim_id: str
    buyer: str
    seller: str
