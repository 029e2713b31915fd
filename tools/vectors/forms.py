"""Each valid form of each message, beside the fields that it carries.

This module makes no cases. `reading.py`, `strict.py`, `writing.py` and `tag_faults.py` each make
theirs from every form that is listed here.
"""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import Self

from ..drafts import SELLER, Draft, Tag, compact, digest
from ..trades import BASE, FORK, KINDS, MINT, UPSTREAM, Trade
from .cases import DVM, LEGACY, MAXPLAYER_1, MOBEE_0, Data, sample_trade

ANSWER = "Hello, wörld.\n"
OTHER_MINT = "https://cashu.example:3338/Bitcoin"
_USUAL_EXECUTION_FIELDS = {
    "harness": "claude-agent-acp",
    "usage_transport": "side-channel",
    "wall_time_ms": "48210",
    "model": "example-model",
    "total_tokens": "1500",
    "input_tokens": "1200",
    "output_tokens": "300",
}
_MINIMAL_EXECUTION = [
    ["harness", "codex-acp-ng"],
    ["usage_transport", "acp-native"],
    ["metadata_trust", "seller-claimed"],
    ["wall_time", "900", "ms"],
]
_MINIMAL_EXECUTION_FIELDS = {
    "harness": "codex-acp-ng",
    "usage_transport": "acp-native",
    "wall_time_ms": "900",
}
_TOKEN_COUNTS = {
    "total": 1540,
    "input": 1200,
    "output": 300,
    "reasoning": 40,
    "cache_read": 9000,
    "cache_write": 70,
}
FULL_EXECUTION = [
    *_MINIMAL_EXECUTION,
    ["model", "example-model"],
    *(["tokens", str(number), name] for name, number in _TOKEN_COUNTS.items()),
    ["cost", "0.250", "usd", "harness-reported-usd"],
]
FULL_EXECUTION_FIELDS = (
    _MINIMAL_EXECUTION_FIELDS
    | {"model": "example-model"}
    | {f"{name}_tokens": str(number) for name, number in _TOKEN_COUNTS.items()}
    | {"cost_usd": "0.250", "cost_basis": "harness-reported-usd"}
)
CAPABILITY_TAGS = [
    ["harness_family", "claude-code", "codex"],
    ["capabilities", "rust", "node"],
    ["harness_model", "claude-code", "large"],
    ["harness_model", "codex", "small"],
]
CAPABILITY_FIELDS = {
    "harness_families": ["claude-code", "codex"],
    "capabilities": ["rust", "node"],
    "harness_models": [
        {"family": "claude-code", "model": "large"},
        {"family": "codex", "model": "small"},
    ],
}
_AGENTS = ["codex", "claude"]


@dataclass(frozen=True)
class SampleForm:
    """One valid way to write a message: an event, and the fields that a reader gets from it."""

    name: str  # the last step of its cases' ids
    words: str  # what follows "An offer" in their titles
    draft: Draft
    fields: Data  # a field that is None must be absent
    read_only: bool = False  # readers take the form, and writers do not emit it

    def named(self, name: str, words: str) -> Self:
        return replace(self, name=name, words=words)

    def vary(self, name: str, words: str, draft: Draft, **fields: object) -> Self:
        """Another form, whose event differs from this one's in the given fields."""
        return replace(self, name=name, words=words, draft=draft, fields=self.fields | fields)

    def vary_read_only(self, name: str, words: str, draft: Draft, **fields: object) -> Self:
        """Another form as `vary` makes it, which readers take and writers do not emit."""
        return replace(self.vary(name, words, draft, **fields), read_only=True)


def insert_before(draft: Draft, name: str, *tags: Tag) -> Draft:
    """The draft with more tags, in front of its first tag of this name."""
    index = draft.index(name)
    return draft.but(tags=[*draft.tags[:index], *tags, *draft.tags[index:]])


def without_tags(draft: Draft, *names: str) -> Draft:
    """The draft without any tag of these names."""
    return draft.but(tags=[tag for tag in draft.tags if tag[0] not in names])


def without_execution(result: Draft) -> Draft:
    """The result without its execution metadata."""
    names = ("harness", "usage_transport", "metadata_trust", "wall_time", "model", "tokens")
    return without_tags(result, *names)


def names_both_parties(draft: Draft) -> bool:
    return len([tag for tag in draft.tags if tag[0] == "p"]) == 2


def _parties(trade: Trade) -> Data:
    return {"offer_id": trade.offer.id, "buyer": trade.buyer.pubkey, "seller": trade.seller.pubkey}


def contribution_fields(trade: Trade, *accepts: str) -> Data:
    place = {"owner": trade.buyer.pubkey, "clone_url": UPSTREAM, "base_branch": "main"}
    return place | {"base_oid": BASE, "accepts": list(accepts)}


def offer_form(trade: Trade) -> SampleForm:
    fields: Data = {
        "task": trade.task,
        "output": "text/plain",
        "amount": str(trade.amount),
        "deadline": str(trade.start + 3600),
    }
    if trade.profile == DVM:
        fields["mint"] = MINT
    absent = dict.fromkeys(["agent", "seller", "delivery", "contribution", "free"])
    return SampleForm("plain", "with its required tags alone", trade.offer, fields | absent)


def _offers(trade: Trade) -> Iterator[SampleForm]:
    plain = offer_form(trade)
    yield plain

    targeted = trade.but(target=SELLER).offer
    yield plain.vary("targeted", "for one seller", targeted, seller=SELLER.pubkey)

    place = [["delivery", "git"], ["repo", FORK], ["branch", "work/greeting"]]
    delivery = {"repo": FORK, "branch": "work/greeting"}
    yield plain.vary(
        "git-target", "that names a remote", trade.offer.plus(*place), delivery=delivery
    )

    contribution = trade.but(contribution=True).offer.put(["accepts", "patch", "fork"])
    terms = contribution_fields(trade, "patch", "fork")
    yield plain.vary("contribution", "for a contribution", contribution, contribution=terms)

    contribution_tags = contribution.tags[-4:]
    full = plain.vary(
        "full",
        "with every optional tag",
        targeted.plus(*place, *contribution_tags),
        seller=SELLER.pubkey,
        delivery=delivery,
        contribution=terms,
    )
    if trade.profile != DVM:
        agent = ["param", "agent", "claude"]
        yield plain.vary(
            "agent", "for one agent", insert_before(trade.offer, "t", agent), agent="claude"
        )

        full = full.vary(
            full.name, full.words, insert_before(full.draft, "p", agent), agent="claude"
        )
    if trade.profile == MAXPLAYER_1:
        inline = trade.but(answer=ANSWER).offer
        yield plain.vary("inline", "that takes an answer", inline, accepts_delivery=["inline"])

        free = trade.but(free=True, amount=0).offer
        yield plain.vary("free", "for a free job", free, free=True, amount="0")

        more = [["param", "accepts-delivery", "inline", "git"], ["param", "payment", "none"]]
        draft = insert_before(full.draft, "p", *more).put(["amount", "0", "sat"])
        fields = {"accepts_delivery": ["inline", "git"], "free": True, "amount": "0"}
        full = full.vary(full.name, full.words, draft, **fields)
    yield full


def _agents_tag(trade: Trade) -> Tag:
    name = "agents" if trade.profile == MAXPLAYER_1 else "mobee_agent"
    return [name, *_AGENTS]


def _claims(trade: Trade) -> Iterator[SampleForm]:
    fields = _parties(trade) | {"creq": trade.creq, "agents": None, "free": None}
    plain = SampleForm("plain", "with its required tags alone", trade.claim, fields)
    yield plain
    if trade.profile == DVM:
        return
    named = insert_before(trade.claim, "t", _agents_tag(trade))
    yield plain.vary("agents", "that lists its agents", named, agents=_AGENTS)
    if trade.profile != LEGACY:
        yield plain.vary_read_only(
            "bare-e", "whose e tag has no marker", trade.claim.put(["e", trade.offer.id])
        )
    if trade.profile == MAXPLAYER_1:
        old = insert_before(trade.claim, "t", ["mobee_agent", *_AGENTS])
        yield plain.vary_read_only(
            "old-agents", "with the earlier tag for agents", old, agents=_AGENTS
        )

        free = trade.but(free=True, amount=0)
        changes = {"offer_id": free.offer.id, "creq": None, "free": True}
        yield plain.vary("free", "on a free job", free.claim, **changes)

        capable = insert_before(named, "t", *CAPABILITY_TAGS)
        yield plain.vary("full", "with capabilities", capable, agents=_AGENTS, **CAPABILITY_FIELDS)


def _awards(trade: Trade) -> Iterator[SampleForm]:
    fields = _parties(trade) | {"claim_id": trade.claim.id}
    yield SampleForm("plain", "of one claim", trade.award, fields)


def _accepts(trade: Trade) -> Iterator[SampleForm]:
    fields = _parties(trade) | {"claim_id": trade.claim.id}
    yield SampleForm("plain", "of one claim", trade.accept, fields)


def result_form(trade: Trade) -> SampleForm:
    is_git = trade.answer is None
    fields: Data = {"offer_id": trade.offer.id, "buyer": trade.buyer.pubkey, "output": "text/plain"}
    place = {
        "commit": trade.commit,
        "repo": FORK,
        "branch": f"{trade.namespace}/{trade.offer.id[:8]}",
    }
    if is_git:
        fields |= place
    else:
        fields |= dict.fromkeys(place)
    fields |= {
        "amount": str(trade.amount),
        "job_hash": trade.job_hash,
        "seller_sig": trade.seller.sign(digest(compact(trade.preimage))),
        "execution": None,
        "contribution": None,
    }
    if trade.contribution:
        signed = trade.result.tag("sig", "seller-contribution")[2]
        fields |= {"contribution": contribution_fields(trade, "fork"), "contribution_sig": signed}
    if trade.profile == MAXPLAYER_1:
        fields |= {"delivery": "git" if is_git else "inline", "answer": trade.answer}
    return SampleForm(
        "plain", "with its required tags alone", without_execution(trade.result), fields
    )


def _results(trade: Trade) -> Iterator[SampleForm]:
    plain = result_form(trade)
    yield plain

    timed = insert_before(plain.draft, "t", *_MINIMAL_EXECUTION)
    fields = _MINIMAL_EXECUTION_FIELDS | {"model": None, "total_tokens": None, "cost_usd": None}
    yield plain.vary("timed", "with the least execution metadata", timed, execution=fields)
    yield plain.vary(
        "counted", "with token counts", trade.result, execution=_USUAL_EXECUTION_FIELDS
    )

    measured = insert_before(plain.draft, "t", *FULL_EXECUTION)
    yield plain.vary(
        "measured", "with all execution metadata", measured, execution=FULL_EXECUTION_FIELDS
    )

    contribution = result_form(trade.but(contribution=True))
    yield contribution.named("contribution", "that echoes a contribution")

    full = insert_before(contribution.draft, "t", *FULL_EXECUTION)
    yield contribution.vary(
        "full", "with every optional tag", full, execution=FULL_EXECUTION_FIELDS
    )
    if trade.profile == MAXPLAYER_1:
        inline = result_form(trade.but(answer=ANSWER))
        yield inline.named("inline", "that holds its answer")


def _feedback(trade: Trade) -> Iterator[SampleForm]:
    has_code = trade.profile in (MOBEE_0, MAXPLAYER_1)
    fields = _parties(trade) | {
        "reason_code": "execution_failed" if has_code else None,
        "content": "the agent stopped",
    }
    if trade.profile != DVM:
        fields["status"] = "error"
    plain = SampleForm("plain", "that reports a failure", trade.feedback, fields)
    yield plain
    yield plain.vary("silent", "with no remark", trade.feedback.but(content=""), content="")
    if trade.profile == LEGACY:
        with_code = insert_before(trade.feedback, "t", ["reason_code", "below_rate"])
        yield plain.vary_read_only(
            "coded", "with a reason code", with_code, reason_code="below_rate"
        )
    if has_code:
        uncoded = trade.feedback.without("reason_code")
        yield plain.vary_read_only("no-code", "with no reason code", uncoded, reason_code=None)
        yield plain.vary_read_only(
            "bare-e", "whose e tag has no marker", trade.feedback.put(["e", trade.offer.id])
        )
    if trade.profile == MAXPLAYER_1:
        detail = trade.feedback.plus(["reason_detail", "env_unprovisionable"])
        yield plain.vary("full", "with a finer reason", detail, reason_detail="env_unprovisionable")


def receipt_form(trade: Trade) -> SampleForm:
    preimage_hash = digest(compact(trade.preimage))
    fields = _parties(trade) | {
        "job_hash": trade.job_hash,
        "amount": str(trade.amount),
        "mint": MINT,
        "result_id": trade.result.id,
        "creq_hash": digest(trade.creq) if trade.creq else None,
        "seller_sig": trade.seller.sign(preimage_hash),
        "buyer_sig": trade.buyer.sign(preimage_hash),
    }
    if trade.answer is None:
        fields |= {"delivery_hash": trade.commit, "delivery_kind": "fork"}
    else:
        fields |= {"delivery_hash": digest(trade.answer), "delivery_kind": "inline"}
    return SampleForm("plain", "for a commit", trade.receipt, fields | {"execution": None})


def _receipts(trade: Trade) -> Iterator[SampleForm]:
    plain = receipt_form(trade)
    yield plain

    echo = insert_before(trade.receipt, "t", *FULL_EXECUTION)
    yield plain.vary_read_only(
        "measured", "that echoes execution metadata", echo, execution=FULL_EXECUTION_FIELDS
    )
    if trade.profile == MAXPLAYER_1:
        inline = receipt_form(trade.but(answer=ANSWER))
        yield inline.named("inline", "for an inline answer")


def _rejects(trade: Trade) -> Iterator[SampleForm]:
    fields = {
        "offer_id": trade.offer.id,
        "result_id": trade.result.id,
        "seller": trade.seller.pubkey,
        "commit": trade.commit,
        "reason_code": "verify_tip_mismatch",
    }
    plain = SampleForm(
        "plain", "of a commit", trade.reject, fields | {"content": trade.reject.content}
    )
    yield plain
    yield plain.vary("silent", "with no remark", trade.reject.but(content=""), content="")


def _heartbeats(trade: Trade) -> Iterator[SampleForm]:
    fields: Data = {"accepting": True, "queue_depth": "0", "rate": "5", "agents": None}
    if trade.profile == MAXPLAYER_1:
        fields["accepted_mints"] = [MINT]
    plain = SampleForm("plain", "with its required tags alone", trade.heartbeat, fields)
    yield plain

    busy = trade.heartbeat.put(["accepting", "n"]).put(["queue_depth", "3"])
    yield plain.vary("busy", "of a busy seller", busy, accepting=False, queue_depth="3")

    named = trade.heartbeat.plus(_agents_tag(trade))
    yield plain.vary("agents", "that lists its agents", named, agents=_AGENTS)
    if trade.profile != MAXPLAYER_1:
        yield plain.vary_read_only(
            "versioned", "with a version tag too", trade.heartbeat.plus(["v", "0"])
        )
    else:
        yield plain.vary_read_only(
            "no-version", "with no version tag", trade.old_heartbeat, accepted_mints=None
        )

        old = trade.old_heartbeat.plus(["mobee_agent", *_AGENTS])
        words = "with the earlier tag for agents"
        yield plain.vary_read_only("old-agents", words, old, accepted_mints=None, agents=_AGENTS)

        full = named.plus(*CAPABILITY_TAGS, ["harness_variant", "nightly"], ["hardware", "8 cores"])
        yield plain.vary(
            "full",
            "with every optional tag",
            full.put(["accepted_mints", OTHER_MINT, MINT]),
            accepted_mints=[OTHER_MINT, MINT],
            agents=_AGENTS,
            **CAPABILITY_FIELDS,
            harness_variant="nightly",
            hardware="8 cores",
        )


@cache
def forms(profile: str, message: str) -> dict[str, SampleForm]:
    """The forms of a message, by name. The first is `plain`."""
    makers = {
        "offer": _offers,
        "claim": _claims,
        "award": _awards,
        "result": _results,
        "accept": _accepts,
        "feedback": _feedback,
        "receipt": _receipts,
        "reject": _rejects,
        "heartbeat": _heartbeats,
    }
    return {form.name: form for form in makers[message](sample_trade(profile))}


def fullest(profile: str, message: str) -> SampleForm:
    """The form of a message that has the most tags."""
    return forms(profile, message).get("full") or forms(profile, message)["plain"]


def messages(profile: str) -> list[str]:
    """The profile's messages. A legacy accept is a legacy award, so it is left out."""
    return [name for name in KINDS[profile] if (profile, name) != (LEGACY, "accept")]
