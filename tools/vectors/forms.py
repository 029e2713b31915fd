"""Each valid form of each message, beside the fields that it carries."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from functools import cache
from typing import Self

from ..drafts import SELLER, Draft, Tag, compact, digest
from ..trades import BASE, FORK, KINDS, MINT, UPSTREAM, Trade
from .cases import DEFAULT, DVM, LEGACY, RENAMED, Data, trade

ANSWER = "Hello, wörld.\n"
OTHER_MINT = "https://cashu.example:3338/Bitcoin"
_EXECUTION = {
    "harness": "claude-agent-acp",
    "usage_transport": "side-channel",
    "wall_time_ms": "48210",
    "model": "example-model",
    "total_tokens": "1500",
    "input_tokens": "1200",
    "output_tokens": "300",
}
_LEAST_EXECUTION = [
    ["harness", "codex-acp-ng"],
    ["usage_transport", "acp-native"],
    ["metadata_trust", "seller-claimed"],
    ["wall_time", "900", "ms"],
]
_LEAST_FIELDS = {"harness": "codex-acp-ng", "usage_transport": "acp-native", "wall_time_ms": "900"}
_COUNTS = {"total": 1540, "input": 1200, "output": 300, "reasoning": 40}
_COUNTS |= {"cache_read": 9000, "cache_write": 70}
FULL_EXECUTION = [
    *_LEAST_EXECUTION,
    ["model", "example-model"],
    *(["tokens", str(number), name] for name, number in _COUNTS.items()),
    ["cost", "0.250", "usd", "harness-reported-usd"],
]
FULL_FIELDS = (
    _LEAST_FIELDS
    | {"model": "example-model"}
    | {f"{name}_tokens": str(number) for name, number in _COUNTS.items()}
    | {"cost_usd": "0.250", "cost_basis": "harness-reported-usd"}
)
SKILLS = [
    ["harness_family", "claude-code", "codex"],
    ["capabilities", "rust", "node"],
    ["harness_model", "claude-code", "large"],
    ["harness_model", "codex", "small"],
]
SKILL_FIELDS = {
    "harness_families": ["claude-code", "codex"],
    "capabilities": ["rust", "node"],
    "harness_models": [
        {"family": "claude-code", "model": "large"},
        {"family": "codex", "model": "small"},
    ],
}
_AGENTS = ["codex", "claude"]


@dataclass(frozen=True)
class Form:
    """A field that is None must be absent. Writers emit a form unless it is `only_read`."""

    name: str
    words: str
    draft: Draft
    fields: Data
    only_read: bool = False

    def vary(self, name: str, words: str, draft: Draft, **fields: object) -> Self:
        return replace(self, name=name, words=words, draft=draft, fields=self.fields | fields)

    def unwritten(self, name: str, words: str, draft: Draft, **fields: object) -> Self:
        return replace(self.vary(name, words, draft, **fields), only_read=True)


def before(draft: Draft, name: str, *tags: Tag) -> Draft:
    """With more tags, in front of the first of this name."""
    index = draft.index(name)
    return draft.but(tags=[*draft.tags[:index], *tags, *draft.tags[index:]])


def lacking(draft: Draft, *names: str) -> Draft:
    return draft.but(tags=[tag for tag in draft.tags if tag[0] not in names])


def unmeasured(result: Draft) -> Draft:
    names = ("harness", "usage_transport", "metadata_trust", "wall_time", "model", "tokens")
    return lacking(result, *names)


def _parties(t: Trade) -> Data:
    return {"offer_id": t.offer.id, "buyer": t.buyer.pubkey, "seller": t.seller.pubkey}


def contribution_fields(t: Trade, *accepts: str) -> Data:
    place = {"owner": t.buyer.pubkey, "clone_url": UPSTREAM, "base_branch": "main"}
    return place | {"base_oid": BASE, "accepts": list(accepts)}


def offer_form(t: Trade) -> Form:
    fields: Data = {"task": t.task, "output": "text/plain", "amount": str(t.amount)}
    fields |= {"deadline": str(t.start + 3600)} | ({"mint": MINT} if t.profile == DVM else {})
    absent = dict.fromkeys(["agent", "seller", "delivery", "contribution", "free"])
    return Form("plain", "with its required tags alone", t.offer, fields | absent)


def _offers(t: Trade) -> Iterator[Form]:
    yield (plain := offer_form(t))
    aimed = t.but(target=SELLER).offer
    yield plain.vary("targeted", "for one seller", aimed, seller=SELLER.pubkey)
    place = [["delivery", "git"], ["repo", FORK], ["branch", "work/greeting"]]
    delivery = {"repo": FORK, "branch": "work/greeting"}
    yield plain.vary("git-target", "that names a remote", t.offer.plus(*place), delivery=delivery)
    built = t.but(contribution=True).offer.put(["accepts", "patch", "fork"])
    terms = contribution_fields(t, "patch", "fork")
    yield plain.vary("contribution", "for a contribution", built, contribution=terms)
    full = plain.vary(
        "full",
        "with every optional tag",
        aimed.plus(*place, *built.tags[-4:]),
        seller=SELLER.pubkey,
        delivery=delivery,
        contribution=terms,
    )
    if t.profile != DVM:
        agent = ["param", "agent", "claude"]
        yield plain.vary("agent", "for one agent", before(t.offer, "t", agent), agent="claude")
        full = full.vary(full.name, full.words, before(full.draft, "p", agent), agent="claude")
    if t.profile == RENAMED:
        inline = t.but(answer=ANSWER).offer
        yield plain.vary("inline", "that takes an answer", inline, accepts_delivery=["inline"])
        free = t.but(free=True, amount=0).offer
        yield plain.vary("free", "for a free job", free, free=True, amount="0")
        more = [["param", "accepts-delivery", "inline", "git"], ["param", "payment", "none"]]
        draft = before(full.draft, "p", *more).put(["amount", "0", "sat"])
        fields = {"accepts_delivery": ["inline", "git"], "free": True, "amount": "0"}
        full = full.vary(full.name, full.words, draft, **fields)
    yield full


def _claims(t: Trade) -> Iterator[Form]:
    fields = _parties(t) | {"creq": t.creq, "agents": None, "free": None}
    yield (plain := Form("plain", "with its required tags alone", t.claim, fields))
    if t.profile == DVM:
        return
    named = before(t.claim, "t", ["agents" if t.profile == RENAMED else "mobee_agent", *_AGENTS])
    yield plain.vary("agents", "that lists its agents", named, agents=_AGENTS)
    if t.profile != LEGACY:
        yield plain.unwritten("bare-e", "whose e tag has no marker", t.claim.put(["e", t.offer.id]))
    if t.profile == RENAMED:
        old = before(t.claim, "t", ["mobee_agent", *_AGENTS])
        yield plain.unwritten("old-agents", "with the earlier tag for agents", old, agents=_AGENTS)
        free = t.but(free=True, amount=0)
        changes = {"offer_id": free.offer.id, "creq": None, "free": True}
        yield plain.vary("free", "on a free job", free.claim, **changes)
        skilled = before(named, "t", *SKILLS)
        yield plain.vary("full", "with capabilities", skilled, agents=_AGENTS, **SKILL_FIELDS)


def _choice(t: Trade, draft: Draft) -> Iterator[Form]:
    yield Form("plain", "of one claim", draft, _parties(t) | {"claim_id": t.claim.id})


def result_form(t: Trade) -> Form:
    git = t.answer is None
    fields: Data = {"offer_id": t.offer.id, "buyer": t.buyer.pubkey, "output": "text/plain"}
    place = {"commit": t.commit, "repo": FORK, "branch": f"{t.namespace}/{t.offer.id[:8]}"}
    fields |= place if git else dict.fromkeys(place)
    fields |= {"amount": str(t.amount), "job_hash": t.job_hash}
    fields |= {"seller_sig": t.seller.sign(digest(compact(t.preimage))), "execution": None}
    fields |= {"contribution": None}
    if t.contribution:
        signed = t.result.tag("sig", "seller-contribution")[2]
        fields |= {"contribution": contribution_fields(t, "fork"), "contribution_sig": signed}
    if t.profile == RENAMED:
        fields |= {"delivery": "git" if git else "inline", "answer": t.answer}
    return Form("plain", "with its required tags alone", unmeasured(t.result), fields)


def _results(t: Trade) -> Iterator[Form]:
    yield (plain := result_form(t))
    least = before(plain.draft, "t", *_LEAST_EXECUTION)
    fields = _LEAST_FIELDS | {"model": None, "total_tokens": None, "cost_usd": None}
    yield plain.vary("timed", "with the least execution metadata", least, execution=fields)
    yield plain.vary("counted", "with token counts", t.result, execution=_EXECUTION)
    measured = before(plain.draft, "t", *FULL_EXECUTION)
    yield plain.vary("measured", "with all execution metadata", measured, execution=FULL_FIELDS)
    built = result_form(t.but(contribution=True))
    yield built.vary("contribution", "that echoes a contribution", built.draft)
    full = before(built.draft, "t", *FULL_EXECUTION)
    yield built.vary("full", "with every optional tag", full, execution=FULL_FIELDS)
    if t.profile == RENAMED:
        inline = result_form(t.but(answer=ANSWER))
        yield inline.vary("inline", "that holds its answer", inline.draft)


def _feedback(t: Trade) -> Iterator[Form]:
    coded = t.profile in (DEFAULT, RENAMED)
    fields = _parties(t) | {"reason_code": "execution_failed" if coded else None}
    fields |= {"content": "the agent stopped"} | ({} if t.profile == DVM else {"status": "error"})
    yield (plain := Form("plain", "that reports a failure", t.feedback, fields))
    yield plain.vary("silent", "with no remark", t.feedback.but(content=""), content="")
    if t.profile == LEGACY:
        late = before(t.feedback, "t", ["reason_code", "below_rate"])
        yield plain.unwritten("coded", "with a reason code", late, reason_code="below_rate")
    if coded:
        uncoded = t.feedback.without("reason_code")
        yield plain.unwritten("no-code", "with no reason code", uncoded, reason_code=None)
        yield plain.unwritten(
            "bare-e", "whose e tag has no marker", t.feedback.put(["e", t.offer.id])
        )
    if t.profile == RENAMED:
        detail = t.feedback.plus(["reason_detail", "env_unprovisionable"])
        yield plain.vary("full", "with a finer reason", detail, reason_detail="env_unprovisionable")


def receipt_form(t: Trade) -> Form:
    signed = digest(compact(t.preimage))
    fields = _parties(t) | {"job_hash": t.job_hash, "amount": str(t.amount), "mint": MINT}
    fields |= {"result_id": t.result.id, "creq_hash": t.creq and digest(t.creq)}
    fields |= {"seller_sig": t.seller.sign(signed), "buyer_sig": t.buyer.sign(signed)}
    fields |= {"delivery_hash": t.commit if t.answer is None else digest(t.answer)}
    fields |= {"delivery_kind": "fork" if t.answer is None else "inline", "execution": None}
    return Form("plain", "for a commit", t.receipt, fields)


def _receipts(t: Trade) -> Iterator[Form]:
    yield (plain := receipt_form(t))
    echo = before(t.receipt, "t", *FULL_EXECUTION)
    yield plain.unwritten("measured", "that echoes execution metadata", echo, execution=FULL_FIELDS)
    if t.profile == RENAMED:
        inline = receipt_form(t.but(answer=ANSWER))
        yield inline.vary("inline", "for an inline answer", inline.draft)


def _rejects(t: Trade) -> Iterator[Form]:
    fields = {"offer_id": t.offer.id, "result_id": t.result.id, "seller": t.seller.pubkey}
    fields |= {"commit": t.commit, "reason_code": "verify_tip_mismatch"}
    yield (plain := Form("plain", "of a commit", t.reject, fields | {"content": t.reject.content}))
    yield plain.vary("silent", "with no remark", t.reject.but(content=""), content="")


def _heartbeats(t: Trade) -> Iterator[Form]:
    new = t.profile == RENAMED
    fields: Data = {"accepting": True, "queue_depth": "0", "rate": "5", "agents": None}
    fields |= {"accepted_mints": [MINT]} if new else {}
    yield (plain := Form("plain", "with its required tags alone", t.heartbeat, fields))
    busy = t.heartbeat.put(["accepting", "n"]).put(["queue_depth", "3"])
    yield plain.vary("busy", "of a busy seller", busy, accepting=False, queue_depth="3")
    named = t.heartbeat.plus(["agents" if new else "mobee_agent", *_AGENTS])
    yield plain.vary("agents", "that lists its agents", named, agents=_AGENTS)
    if not new:
        yield plain.unwritten("versioned", "with a version tag too", t.heartbeat.plus(["v", "0"]))
    else:
        yield plain.unwritten(
            "no-version", "with no version tag", t.old_heartbeat, accepted_mints=None
        )
        old = t.old_heartbeat.plus(["mobee_agent", *_AGENTS])
        words = "with the earlier tag for agents"
        yield plain.unwritten("old-agents", words, old, accepted_mints=None, agents=_AGENTS)
        full = named.plus(*SKILLS, ["harness_variant", "nightly"], ["hardware", "8 cores"])
        yield plain.vary(
            "full",
            "with every optional tag",
            full.put(["accepted_mints", OTHER_MINT, MINT]),
            accepted_mints=[OTHER_MINT, MINT],
            agents=_AGENTS,
            **SKILL_FIELDS,
            harness_variant="nightly",
            hardware="8 cores",
        )


@cache
def forms(profile: str, message: str) -> dict[str, Form]:
    t = trade(profile)
    makers = {
        "offer": _offers,
        "claim": _claims,
        "result": _results,
        "feedback": _feedback,
        "receipt": _receipts,
        "reject": _rejects,
        "heartbeat": _heartbeats,
    }
    made = makers[message](t) if message in makers else _choice(t, t.message(message))
    return {form.name: form for form in made}


def fullest(profile: str, message: str) -> Form:
    return forms(profile, message).get("full") or forms(profile, message)["plain"]


def messages(profile: str) -> list[str]:
    """A legacy accept is a legacy award, so it needs no cases of its own."""
    return [name for name in KINDS[profile] if (profile, name) != (LEGACY, "accept")]


def a(message: str) -> str:
    return f"{'An' if message[0] in 'ao' else 'A'} {message}"
