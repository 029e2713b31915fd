"""Each valid form of a trade's messages in version 2 or in a session, beside its fields."""

from collections.abc import Iterator
from dataclasses import replace

from ...drafts import BUYER, SELLER, Draft, compact, digest
from ...sessions import Content, PrivateTurn, Turn
from ...trades import BASE, FORK, UPSTREAM
from ..cases import RENAMED, Data
from ..forms import (
    ANSWER,
    FULL_EXECUTION,
    FULL_FIELDS,
    SKILL_FIELDS,
    SKILLS,
    Form,
    before,
    contribution_fields,
    lacking,
    offer_form,
    receipt_form,
    unmeasured,
)
from .subjects import EARLIER, OPEN, PRIVATE, PUBLIC, Subject, subject

Forms = Iterator[Form]
CARRIER = ("content-id", "content-commitment")
DISPATCH = {"agent": "codex", "harness_family": "codex", "capabilities": ["node", "rust"]}
_ASKS = [
    ["param", "agent", "codex"],
    ["param", "harness_family", "codex"],
    ["param", "capability", "node", "rust"],
]
_CHECKS = ["param", "checks-env", "nix-flake"]
_USAGE = [
    ["metadata_trust", "seller-claimed"],
    ["wall_time", "900", "ms"],
    ["tokens", "1200", "input"],
    ["tokens", "300", "output"],
    ["tokens", "1500", "total"],
]
_USAGE_FIELDS = {"wall_time_ms": "900", "input_tokens": "1200", "output_tokens": "300"}
_USAGE_FIELDS |= {"total_tokens": "1500"}
_LEAST = "with its required tags alone"


def _job(t: Turn) -> Data:
    """What every event but the offer says of its job."""
    private = isinstance(t, PrivateTurn) or None
    return {"offer_id": t.offer.id} | ({"job": t.job, "private": private} if t.is_v2 else {})


def _parties(t: Turn) -> Data:
    return _job(t) | {"buyer": t.buyer.pubkey, "seller": t.seller.pubkey}


def _carried(content: Content) -> Data:
    return {"content_id": content.body["message_id"], "content_commitment": content.commitment}


def _second(t: Turn, **changes: object) -> Turn:
    return t.but(session=True, **changes).next()


def _asking(plain: Form, t: Turn) -> Form:
    """A public offer that uses the tags which version 1 gained later."""
    asks = [*_ASKS[:2], ["param", "harness_model", "small"], _ASKS[2], _CHECKS]
    return plain.vary(
        "demanding",
        "that asks for a family, a model, capabilities and an environment",
        before(t.but(contribution=True).offer, "t", *asks),
        **DISPATCH,
        harness_model="small",
        checks_env="nix-flake",
        contribution=contribution_fields(t, "fork"),
    )


def _public_offers(t: Turn) -> Forms:
    plain = offer_form(t)
    yield (plain := plain.vary(plain.name, plain.words, t.offer, job=t.job))
    yield plain.vary("targeted", "for one seller", t.but(target=SELLER).offer, seller=SELLER.pubkey)
    free = t.but(free=True, amount=0, answer=ANSWER).offer
    fields = {"free": True, "amount": "0", "accepts_delivery": ["inline"]}
    yield plain.vary("free", "for a free job that takes an answer", free, **fields)
    placed = before(t.offer, "v", ["delivery", "git"], ["repo", FORK], ["branch", "work"])
    delivery = {"repo": FORK, "branch": "work"}
    yield plain.vary("git-target", "that names a remote", placed, delivery=delivery)
    yield _asking(plain, t)


def task_of(t: Turn, **changes: object) -> list[str]:
    """The tag that holds an open offer's task."""
    task = {"schema": "maxplayer.public-task.v2", "text": t.task}
    return ["i", compact(task | {"requested_output": "text/plain", "dispatch": {}} | changes)]


def demanding_open_offer() -> Draft:
    return before(OPEN.offer, "i", *_ASKS).put(task_of(OPEN, dispatch=DISPATCH))


def _private_offers(t: PrivateTurn) -> Forms:
    terms: Data = {"job": t.job, "output": "text", "amount": "21", "deadline": str(t.start + 3600)}
    terms |= dict.fromkeys(["free", "is_contribution", "agent", "delivery"])
    fields = terms | {"discovery": "targeted", "seller": SELLER.pubkey, "public_task": None}
    yield (plain := Form("plain", "for one seller", t.offer, fields | _carried(t.task_content)))
    task = {"text": t.task, "requested_output": "text/plain", "dispatch": {}}
    fields = terms | {"discovery": "open", "seller": None, "content_id": None, "public_task": task}
    yield (opened := Form("open", "that is open to any seller", OPEN.offer, fields))
    yield opened.vary(
        "demanding",
        "whose tags repeat what its task asks for",
        demanding_open_offer(),
        **DISPATCH,
        public_task=task | {"dispatch": DISPATCH},
    )
    named = {"dispatch": {"agent": "my-agent", "harness_model": "small"}}
    words, draft = "that has no tag for an unlisted agent", OPEN.offer.put(task_of(t, **named))
    yield opened.vary("unlisted-agent", words, draft, public_task=task | named)
    pins = {"owner": BUYER.pubkey, "clone_url": UPSTREAM, "base_branch": "main", "base_oid": BASE}
    yield opened.vary(
        "contribution",
        "for a contribution",
        before(OPEN.but(contribution=True).offer, "job-class", _CHECKS),
        is_contribution=True,
        checks_env="nix-flake",
        public_task=task | {"contribution": pins},
    )
    free = t.but(free=True, amount=0, answer=ANSWER).offer
    free = free.put(["param", "accepts-delivery", "git", "inline"], "param", "accepts-delivery")
    fields = {"free": True, "amount": "0", "accepts_delivery": ["git", "inline"]}
    yield plain.vary("free", "for a free job that takes an answer", free, **fields)
    place = {"repo": t.repo, "branch": f"refs/heads/delivery/{t.job}"}
    placed = t.offer.plus(["delivery", "git"], *map(list, place.items()))
    yield plain.unwritten("git-target", "that names its repository", placed, delivery=place)


def claim_form(t: Turn) -> Form:
    fields = _parties(t) | {"creq": t.creq, "free": t.free or None, "session": t.session or None}
    return Form("plain", _LEAST, lacking(t.claim, *CARRIER), fields | {"content_id": None})


def _renamed(form: Form, name: str, words: str) -> Form:
    return replace(form, name=name, words=words)


def _claims(t: Turn) -> Forms:
    session = _renamed(claim_form(t.but(session=True)), "session", "that offers a session")
    if not t.is_v2:
        yield session
        return
    yield from (plain := claim_form(t), session)
    yield _renamed(claim_form(t.but(free=True, amount=0)), "free", "on a free job")
    yield _renamed(claim_form(t.but(seller=BUYER, target=None)), "self-trade", "with one p tag")
    agents = ["claude", "codex"]
    fields: Data
    if isinstance(t, PrivateTurn):
        lists = [["agents", *agents], SKILLS[0], ["capabilities", "node", "rust"]]
        draft = before(t.claim, "content-id", *lists)
        fields = {"harness_families": SKILLS[0][1:], "capabilities": ["node", "rust"]}
        fields |= _carried(t.claim_content)
    else:
        draft, fields = before(t.claim, "t", ["agents", *agents], *SKILLS), dict(SKILL_FIELDS)
    yield plain.vary("full", "with capabilities", draft, agents=agents, **fields)


def _choice(t: Turn, message: str) -> Form:
    fields = _parties(t) | {"claim_id": t.claim.id}
    if message == "accept":
        fields["result_id"] = t.result.id if t.first else None
    return Form("plain", "of one claim", t.message(message), fields)


def _choices(t: Turn, message: str) -> Forms:
    yield _choice(t, message)
    yield _renamed(_choice(t.but(seller=BUYER, target=None), message), "self-trade", "with one p")
    if message == "accept":
        yield _renamed(_choice(_second(t), message), "turn", "that names a later turn's result")


def _result(t: Turn, name: str, words: str) -> Form:
    private, git = isinstance(t, PrivateTurn), t.answer is None
    place = {"commit": t.commit, "repo": t.repo, "branch": t.branch}
    fields = _job(t) | {"buyer": t.buyer.pubkey, "amount": str(t.amount), "job_hash": t.job_hash}
    fields |= {"delivery": "git" if git else "inline"} | (place if git else dict.fromkeys(place))
    fields |= {"output": "text" if private else "text/plain"}
    fields |= {"seller_sig": t.seller.sign(digest(compact(t.preimage)))}
    fields |= {"follow_up_id": t.first and t.follow_up.id, "creq": t.first and t.creq}
    fields |= {"turn_status": None, "context_reset": None}
    if t.is_v2:
        fields |= {"award_id": t.award.id, "content_id": None}
        fields |= _carried(t.answer_content) if private or not git else {}
        fields |= {"envelope": None if private or git else t.answer_content.envelope}
    if t.contribution:
        fields["contribution_sig"] = t.result.tag("sig", "seller-contribution")[2]
        fields["contribution"] = None if private else contribution_fields(t, "fork")
    return Form(name, words, unmeasured(t.result), fields)


def _turn_results(t: Turn) -> Forms:
    yield _result(_second(t, free=True, amount=0), "free-turn", "of a later turn of a free job")
    yield (turn := _result(_second(t), "turn", "of a later turn, with its own request"))
    ended = before(turn.draft, "creq", ["turn_status", "needs_input"], ["context", "reset"])
    words = "that asks for input, and has lost its context"
    yield turn.vary("turn-status", words, ended, turn_status="needs_input", context_reset=True)
    done = before(turn.draft, "creq", ["turn_status", "done"])
    yield turn.unwritten("turn-done", "that says it is done", done, turn_status="done")


def _results(t: Turn) -> Forms:
    plain = _result(t, "plain", _LEAST)
    if isinstance(t, PrivateTurn):
        bare = lacking(plain.draft, *CARRIER)
        yield plain.vary("plain", _LEAST, bare, content_id=None, content_commitment=None)
        yield _renamed(plain, "carrier", "that carries a body")
        measured = plain.draft.plus(*_USAGE)
        yield plain.unwritten("measured", "that states its usage", measured, usage=_USAGE_FIELDS)
    else:
        yield plain
        measured = before(plain.draft, "t", *FULL_EXECUTION)
        yield plain.vary("measured", "with execution metadata", measured, execution=FULL_FIELDS)
    yield _result(t.but(answer=ANSWER), "inline", "that delivers an answer")
    yield _result(t.but(contribution=True), "contribution", "of a contribution")
    yield from _turn_results(t)


def _receipt(t: Turn, name: str, words: str) -> Form:
    fields = receipt_form(t).fields | _job(t)
    inline = {} if t.answer is None else {"delivery_hash": t.answer_content.commitment}
    return Form(name, words, t.receipt, fields | inline)


def _receipts(t: Turn) -> Forms:
    yield (plain := _receipt(t, "plain", "for a commit"))
    yield _receipt(t.but(answer=ANSWER), "inline", "for an answer's commitment")
    yield _receipt(_second(t), "turn", "for a later turn")
    yield _receipt(t.but(seller=BUYER, target=None), "self-trade", "with one p tag")
    words = "that echoes what the work used"
    if isinstance(t, PrivateTurn):
        yield plain.unwritten("measured", words, t.receipt.plus(*_USAGE), usage=_USAGE_FIELDS)
    else:
        echo = before(t.receipt, "t", *FULL_EXECUTION)
        yield plain.unwritten("measured", words, echo, execution=FULL_FIELDS)


def _failure(t: Turn, name: str, words: str) -> Form:
    fields = _parties(t) | {"status": "error", "reason_code": "execution_failed"}
    fields |= {"follow_up_id": t.first and t.follow_up.id}
    if isinstance(t, PrivateTurn):
        fields |= {"award_id": t.award.id} | _carried(t.feedback_content)
    else:
        fields |= {"content": t.feedback.content}
    return Form(name, words, t.feedback, fields)


def _refusal(form: Form, code: str) -> Form:
    draft = form.draft.put(["status", "refusal"]).put(["reason_code", code])
    name = code.replace("_", "-")
    return form.vary(name, f"that refuses with {code}", draft, status="refusal", reason_code=code)


def _feedback(t: Turn) -> Forms:
    turn = _failure(_second(t), "turn", "that names a follow-up")
    plain = (
        _failure(t, "plain", "that reports a failure") if t.is_v2 else replace(turn, name="plain")
    )
    if isinstance(t, PrivateTurn):
        bare = lacking(plain.draft, "award", *CARRIER)
        absent = dict.fromkeys(["award_id", "content_id", "content_commitment"])
        yield plain.vary("plain", _LEAST, bare, **absent)
        yield _renamed(plain, "carrier", "that names the award and carries a body")
        going = plain.draft.put(["status", "progress"]).put(["reason_code", "other"])
        yield plain.vary("progress", "of progress", going, status="progress", reason_code="other")
    else:
        yield plain
        detail = ["reason_detail", "env_unprovisionable"]
        draft = before(plain.draft, "v", detail) if t.is_v2 else plain.draft.plus(detail)
        yield plain.vary("full", "with a finer reason", draft, reason_detail=detail[1])
    if t.is_v2:
        yield turn
    yield _refusal(turn, "session_expired")
    yield _refusal(turn, "turn_too_large")


def _rejects(t: Turn) -> Forms:
    fields = _job(t) | {"result_id": t.result.id, "seller": t.seller.pubkey, "commit": t.commit}
    fields |= {"reason_code": "verify_tip_mismatch"}
    if not isinstance(t, PrivateTurn):
        yield Form("plain", "of a commit", t.reject, fields | {"content": t.reject.content})
        return
    yield (plain := Form("plain", _LEAST, lacking(t.reject, *CARRIER), fields))
    other = t.reject.put(["reason_code", "other"])
    words = "whose reason is in its body"
    yield plain.vary("carrier", words, other, reason_code="other", **_carried(t.reject_content))


def _follow_ups(first: Turn) -> Forms:
    t = _second(first)
    turn = {"result_id": t.last_result, "turn": "2", "deadline": str(t.turn_start + 3600)}
    fields: Data = {"offer_id": t.offer.id, "seller": t.seller.pubkey}
    if isinstance(t, PrivateTurn):
        fields, turn = fields | _job(t), turn | _carried(t.follow_up_content)
    else:
        turn |= {"task": t.follow_up.tag("i")[1]}
    yield Form("plain", "that asks for a turn", t.follow_up, fields | turn | {"status": "turn"})
    fields |= dict.fromkeys(turn) | {"status": "close"}
    yield (close := Form("close", "that closes the session", t.close, fields))
    answering = before(t.close, "status", t.follow_up.tag("e", str(t.last_result)))
    words = "that closes the session, and names the last result"
    yield close.vary("close-reply", words, answering, result_id=t.last_result)


def trade_forms() -> Iterator[tuple[Subject, Forms]]:
    yield subject(PUBLIC, "offer"), _public_offers(PUBLIC)
    yield subject(PRIVATE, "offer"), _private_offers(PRIVATE)
    for t in (PUBLIC, PRIVATE):
        yield subject(t, "claim"), _claims(t)
        yield subject(t, "award"), _choices(t, "award")
        yield subject(t, "result"), _results(t)
        yield subject(t, "accept"), _choices(t, "accept")
        yield subject(t, "reject"), _rejects(t)
        yield subject(t, "feedback"), _feedback(t)
        yield subject(t, "receipt"), _receipts(t)
        yield subject(t, "follow-up"), _follow_ups(t)
    yield subject(EARLIER, "offer"), iter([_asking(offer_form(EARLIER), EARLIER)])
    yield subject(EARLIER, "claim"), _claims(EARLIER)
    yield subject(EARLIER, "result"), _turn_results(EARLIER)
    yield Subject(RENAMED, "turn-accept"), iter([_choice(_second(EARLIER), "accept")])
    yield Subject(RENAMED, "turn-feedback"), _feedback(EARLIER)
