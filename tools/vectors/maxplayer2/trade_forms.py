"""Each valid form of a trade's messages in version 2 or in a session, beside its fields."""

from collections.abc import Iterable, Iterator
from dataclasses import replace

from ...drafts import BUYER, SELLER, Draft, compact, digest
from ...sessions import Content, PrivateTurn, Turn
from ...trades import BASE, FORK, UPSTREAM
from ..cases import MAXPLAYER_1, Data
from ..forms import (
    ANSWER,
    CAPABILITY_FIELDS,
    CAPABILITY_TAGS,
    FULL_EXECUTION,
    FULL_EXECUTION_FIELDS,
    SampleForm,
    contribution_fields,
    insert_before,
    offer_form,
    receipt_form,
    without_execution,
    without_tags,
)
from .jobs import OPEN, PRIVATE, PUBLIC, VERSION_1, MessageCases, cases_for

Forms = Iterable[SampleForm]
# The tags with which an event commits to a body.
CARRIER_TAGS = ("content-id", "content-commitment")
DISPATCH = {"agent": "codex", "harness_family": "codex", "capabilities": ["node", "rust"]}
_AGENT = ["param", "agent", "codex"]
_FAMILY = ["param", "harness_family", "codex"]
_CAPABILITIES = ["param", "capability", "node", "rust"]
_CHECKS = ["param", "checks-env", "nix-flake"]
_USAGE = [
    ["metadata_trust", "seller-claimed"],
    ["wall_time", "900", "ms"],
    ["tokens", "1200", "input"],
    ["tokens", "300", "output"],
    ["tokens", "1500", "total"],
]
_USAGE_FIELDS = {
    "wall_time_ms": "900",
    "input_tokens": "1200",
    "output_tokens": "300",
    "total_tokens": "1500",
}
_PLAIN_WORDS = "with its required tags alone"


def _job_fields(trade: Turn) -> Data:
    """The fields in which every event but the offer names its job."""
    fields: Data = {"offer_id": trade.offer.id}
    if trade.is_v2:
        fields["job"] = trade.job
        fields["private"] = True if isinstance(trade, PrivateTurn) else None
    return fields


def _parties(trade: Turn) -> Data:
    return _job_fields(trade) | {"buyer": trade.buyer.pubkey, "seller": trade.seller.pubkey}


def _carrier_fields(content: Content) -> Data:
    return {"content_id": content.body["message_id"], "content_commitment": content.commitment}


def _second_turn(trade: Turn, **changes: object) -> Turn:
    return trade.but(session=True, **changes).next()


def _demanding_offer(plain: SampleForm, trade: Turn) -> SampleForm:
    """A public offer that uses the tags which version 1 gained later."""
    asks = [_AGENT, _FAMILY, ["param", "harness_model", "small"], _CAPABILITIES, _CHECKS]
    return plain.vary(
        "demanding",
        "that asks for a family, a model, capabilities and an environment",
        insert_before(trade.but(contribution=True).offer, "t", *asks),
        **DISPATCH,
        harness_model="small",
        checks_env="nix-flake",
        contribution=contribution_fields(trade, "fork"),
    )


def _public_offers(trade: Turn) -> Forms:
    plain = offer_form(trade).vary("plain", _PLAIN_WORDS, trade.offer, job=trade.job)
    yield plain
    yield plain.vary(
        "targeted", "for one seller", trade.but(target=SELLER).offer, seller=SELLER.pubkey
    )

    free = trade.but(free=True, amount=0, answer=ANSWER).offer
    fields = {"free": True, "amount": "0", "accepts_delivery": ["inline"]}
    yield plain.vary("free", "for a free job that takes an answer", free, **fields)

    placed = insert_before(
        trade.offer, "v", ["delivery", "git"], ["repo", FORK], ["branch", "work"]
    )
    delivery = {"repo": FORK, "branch": "work"}
    yield plain.vary("git-target", "that names a remote", placed, delivery=delivery)
    yield _demanding_offer(plain, trade)


def task_of(trade: Turn, **changes: object) -> list[str]:
    """The tag that holds an open offer's task."""
    task = {"schema": "maxplayer.public-task.v2", "text": trade.task}
    return ["i", compact(task | {"requested_output": "text/plain", "dispatch": {}} | changes)]


def demanding_open_offer() -> Draft:
    """An open private offer whose task and tags both ask for `DISPATCH`."""
    offer = insert_before(OPEN.offer, "i", _AGENT, _FAMILY, _CAPABILITIES)
    return offer.put(task_of(OPEN, dispatch=DISPATCH))


def _private_offers(trade: PrivateTurn) -> Forms:
    terms: Data = {
        "job": trade.job,
        "output": "text",
        "amount": "21",
        "deadline": str(trade.start + 3600),
    }
    terms |= dict.fromkeys(["free", "is_contribution", "agent", "delivery"])
    fields = terms | {"discovery": "targeted", "seller": SELLER.pubkey, "public_task": None}
    plain = SampleForm(
        "plain", "for one seller", trade.offer, fields | _carrier_fields(trade.task_content)
    )
    yield plain

    task = {"text": trade.task, "requested_output": "text/plain", "dispatch": {}}
    fields = terms | {"discovery": "open", "seller": None, "content_id": None, "public_task": task}
    open_offer = SampleForm("open", "that is open to any seller", OPEN.offer, fields)
    yield open_offer
    yield open_offer.vary(
        "demanding",
        "whose tags repeat what its task asks for",
        demanding_open_offer(),
        **DISPATCH,
        public_task=task | {"dispatch": DISPATCH},
    )

    named = {"dispatch": {"agent": "my-agent", "harness_model": "small"}}
    words = "that has no tag for an unlisted agent"
    draft = OPEN.offer.put(task_of(trade, **named))
    yield open_offer.vary("unlisted-agent", words, draft, public_task=task | named)

    contribution = {
        "owner": BUYER.pubkey,
        "clone_url": UPSTREAM,
        "base_branch": "main",
        "base_oid": BASE,
    }
    yield open_offer.vary(
        "contribution",
        "for a contribution",
        insert_before(OPEN.but(contribution=True).offer, "job-class", _CHECKS),
        is_contribution=True,
        checks_env="nix-flake",
        public_task=task | {"contribution": contribution},
    )

    free = trade.but(free=True, amount=0, answer=ANSWER).offer
    free = free.put(["param", "accepts-delivery", "git", "inline"], "param", "accepts-delivery")
    fields = {"free": True, "amount": "0", "accepts_delivery": ["git", "inline"]}
    yield plain.vary("free", "for a free job that takes an answer", free, **fields)

    place = {"repo": trade.repo, "branch": f"refs/heads/delivery/{trade.job}"}
    placed = trade.offer.plus(
        ["delivery", "git"], ["repo", place["repo"]], ["branch", place["branch"]]
    )
    yield plain.vary_read_only("git-target", "that names its repository", placed, delivery=place)


def claim_form(trade: Turn) -> SampleForm:
    fields = _parties(trade) | {
        "creq": trade.creq,
        "free": trade.free or None,
        "session": trade.session or None,
    }
    return SampleForm(
        "plain",
        _PLAIN_WORDS,
        without_tags(trade.claim, *CARRIER_TAGS),
        fields | {"content_id": None},
    )


def _claims(trade: Turn) -> Forms:
    session = claim_form(trade.but(session=True)).named("session", "that offers a session")
    if not trade.is_v2:
        yield session
        return

    plain = claim_form(trade)
    yield plain
    yield session
    yield claim_form(trade.but(free=True, amount=0)).named("free", "on a free job")
    yield claim_form(trade.but(seller=BUYER, target=None)).named("self-trade", "with one p tag")

    agents = ["claude", "codex"]
    fields: Data
    if isinstance(trade, PrivateTurn):
        families = ["claude-code", "codex"]
        lists = [
            ["agents", *agents],
            ["harness_family", *families],
            ["capabilities", "node", "rust"],
        ]
        draft = insert_before(trade.claim, "content-id", *lists)
        fields = {"harness_families": families, "capabilities": ["node", "rust"]}
        fields |= _carrier_fields(trade.claim_content)
    else:
        draft = insert_before(trade.claim, "t", ["agents", *agents], *CAPABILITY_TAGS)
        fields = dict(CAPABILITY_FIELDS)
    yield plain.vary("full", "with capabilities", draft, agents=agents, **fields)


def _choice(trade: Turn, message: str) -> SampleForm:
    """The form of an award or an accept."""
    fields = _parties(trade) | {"claim_id": trade.claim.id}
    if message == "accept":
        fields["result_id"] = trade.result.id if trade.first else None
    return SampleForm("plain", "of one claim", trade.message(message), fields)


def _choices(trade: Turn, message: str) -> Forms:
    yield _choice(trade, message)
    yield _choice(trade.but(seller=BUYER, target=None), message).named("self-trade", "with one p")
    if message == "accept":
        yield _choice(_second_turn(trade), message).named(
            "turn", "that names a later turn's result"
        )


def _result(trade: Turn, name: str, words: str) -> SampleForm:
    is_private = isinstance(trade, PrivateTurn)
    is_inline = trade.answer is not None
    fields = _job_fields(trade) | {
        "buyer": trade.buyer.pubkey,
        "amount": str(trade.amount),
        "job_hash": trade.job_hash,
    }
    if is_inline:
        fields |= {"delivery": "inline", "commit": None, "repo": None, "branch": None}
    else:
        fields |= {
            "delivery": "git",
            "commit": trade.commit,
            "repo": trade.repo,
            "branch": trade.branch,
        }
    fields["output"] = "text" if is_private else "text/plain"
    fields["seller_sig"] = trade.seller.sign(digest(compact(trade.preimage)))
    if trade.first:
        fields |= {"follow_up_id": trade.follow_up.id, "creq": trade.creq}
    else:
        fields |= {"follow_up_id": None, "creq": None}
    fields |= {"turn_status": None, "context_reset": None}
    if trade.is_v2:
        fields |= {"award_id": trade.award.id, "content_id": None}
        if is_private or is_inline:
            fields |= _carrier_fields(trade.answer_content)
        fields["envelope"] = trade.answer_content.envelope if is_inline and not is_private else None
    if trade.contribution:
        fields["contribution_sig"] = trade.result.tag("sig", "seller-contribution")[2]
        fields["contribution"] = None if is_private else contribution_fields(trade, "fork")
    return SampleForm(name, words, without_execution(trade.result), fields)


def _turn_results(trade: Turn) -> Forms:
    yield _result(
        _second_turn(trade, free=True, amount=0), "free-turn", "of a later turn of a free job"
    )

    turn = _result(_second_turn(trade), "turn", "of a later turn, with its own request")
    yield turn

    ended = insert_before(turn.draft, "creq", ["turn_status", "needs_input"], ["context", "reset"])
    words = "that asks for input, and has lost its context"
    yield turn.vary("turn-status", words, ended, turn_status="needs_input", context_reset=True)

    done = insert_before(turn.draft, "creq", ["turn_status", "done"])
    yield turn.vary_read_only("turn-done", "that says it is done", done, turn_status="done")


def _results(trade: Turn) -> Forms:
    plain = _result(trade, "plain", _PLAIN_WORDS)
    if isinstance(trade, PrivateTurn):
        bare = without_tags(plain.draft, *CARRIER_TAGS)
        yield plain.vary("plain", _PLAIN_WORDS, bare, content_id=None, content_commitment=None)
        yield plain.named("carrier", "that carries a body")

        measured = plain.draft.plus(*_USAGE)
        yield plain.vary_read_only(
            "measured", "that states its usage", measured, usage=_USAGE_FIELDS
        )
    else:
        yield plain

        measured = insert_before(plain.draft, "t", *FULL_EXECUTION)
        yield plain.vary(
            "measured", "with execution metadata", measured, execution=FULL_EXECUTION_FIELDS
        )
    yield _result(trade.but(answer=ANSWER), "inline", "that delivers an answer")
    yield _result(trade.but(contribution=True), "contribution", "of a contribution")
    yield from _turn_results(trade)


def _receipt(trade: Turn, name: str, words: str) -> SampleForm:
    fields = receipt_form(trade).fields | _job_fields(trade)
    if trade.answer is not None:
        fields["delivery_hash"] = trade.answer_content.commitment
    return SampleForm(name, words, trade.receipt, fields)


def _receipts(trade: Turn) -> Forms:
    plain = _receipt(trade, "plain", "for a commit")
    yield plain
    yield _receipt(trade.but(answer=ANSWER), "inline", "for an answer's commitment")
    yield _receipt(_second_turn(trade), "turn", "for a later turn")
    yield _receipt(trade.but(seller=BUYER, target=None), "self-trade", "with one p tag")

    words = "that echoes what the work used"
    if isinstance(trade, PrivateTurn):
        yield plain.vary_read_only(
            "measured", words, trade.receipt.plus(*_USAGE), usage=_USAGE_FIELDS
        )
    else:
        echo = insert_before(trade.receipt, "t", *FULL_EXECUTION)
        yield plain.vary_read_only("measured", words, echo, execution=FULL_EXECUTION_FIELDS)


def _failure(trade: Turn, name: str, words: str) -> SampleForm:
    fields = _parties(trade) | {"status": "error", "reason_code": "execution_failed"}
    fields["follow_up_id"] = trade.follow_up.id if trade.first else None
    if isinstance(trade, PrivateTurn):
        fields |= {"award_id": trade.award.id} | _carrier_fields(trade.feedback_content)
    else:
        fields |= {"content": trade.feedback.content}
    return SampleForm(name, words, trade.feedback, fields)


def _refusal(form: SampleForm, code: str) -> SampleForm:
    draft = form.draft.put(["status", "refusal"]).put(["reason_code", code])
    name = code.replace("_", "-")
    return form.vary(name, f"that refuses with {code}", draft, status="refusal", reason_code=code)


def _feedback(trade: Turn) -> Forms:
    turn = _failure(_second_turn(trade), "turn", "that names a follow-up")
    if trade.is_v2:
        plain = _failure(trade, "plain", "that reports a failure")
    else:
        # In version 1, these are the forms of `turn-feedback`, which always names a follow-up.
        plain = replace(turn, name="plain")
    if isinstance(trade, PrivateTurn):
        bare = without_tags(plain.draft, "award", *CARRIER_TAGS)
        absent = dict.fromkeys(["award_id", "content_id", "content_commitment"])
        yield plain.vary("plain", _PLAIN_WORDS, bare, **absent)
        yield plain.named("carrier", "that names the award and carries a body")

        progress = plain.draft.put(["status", "progress"]).put(["reason_code", "other"])
        yield plain.vary(
            "progress", "of progress", progress, status="progress", reason_code="other"
        )
    else:
        yield plain

        detail = ["reason_detail", "env_unprovisionable"]
        draft = insert_before(plain.draft, "v", detail) if trade.is_v2 else plain.draft.plus(detail)
        yield plain.vary("full", "with a finer reason", draft, reason_detail=detail[1])
    if trade.is_v2:
        yield turn
    yield _refusal(turn, "session_expired")
    yield _refusal(turn, "turn_too_large")


def _rejects(trade: Turn) -> Forms:
    fields = _job_fields(trade) | {
        "result_id": trade.result.id,
        "seller": trade.seller.pubkey,
        "commit": trade.commit,
        "reason_code": "verify_tip_mismatch",
    }
    if not isinstance(trade, PrivateTurn):
        yield SampleForm(
            "plain", "of a commit", trade.reject, fields | {"content": trade.reject.content}
        )
        return

    plain = SampleForm("plain", _PLAIN_WORDS, without_tags(trade.reject, *CARRIER_TAGS), fields)
    yield plain

    other = trade.reject.put(["reason_code", "other"])
    words = "whose reason is in its body"
    yield plain.vary(
        "carrier", words, other, reason_code="other", **_carrier_fields(trade.reject_content)
    )


def _follow_ups(first: Turn) -> Forms:
    trade = _second_turn(first)
    turn_fields = {
        "result_id": trade.last_result,
        "turn": "2",
        "deadline": str(trade.turn_start + 3600),
    }
    fields: Data = {"offer_id": trade.offer.id, "seller": trade.seller.pubkey}
    if isinstance(trade, PrivateTurn):
        fields |= _job_fields(trade)
        turn_fields |= _carrier_fields(trade.follow_up_content)
    else:
        turn_fields |= {"task": trade.follow_up.tag("i")[1]}
    yield SampleForm(
        "plain", "that asks for a turn", trade.follow_up, fields | turn_fields | {"status": "turn"}
    )

    fields |= dict.fromkeys(turn_fields) | {"status": "close"}
    close = SampleForm("close", "that closes the session", trade.close, fields)
    yield close

    answering = insert_before(
        trade.close, "status", trade.follow_up.tag("e", str(trade.last_result))
    )
    words = "that closes the session, and names the last result"
    yield close.vary("close-reply", words, answering, result_id=trade.last_result)


def trade_forms() -> Iterator[tuple[MessageCases, Forms]]:
    yield cases_for(PUBLIC, "offer"), _public_offers(PUBLIC)
    yield cases_for(PRIVATE, "offer"), _private_offers(PRIVATE)

    for trade in (PUBLIC, PRIVATE):
        yield cases_for(trade, "claim"), _claims(trade)
        yield cases_for(trade, "award"), _choices(trade, "award")
        yield cases_for(trade, "result"), _results(trade)
        yield cases_for(trade, "accept"), _choices(trade, "accept")
        yield cases_for(trade, "reject"), _rejects(trade)
        yield cases_for(trade, "feedback"), _feedback(trade)
        yield cases_for(trade, "receipt"), _receipts(trade)
        yield cases_for(trade, "follow-up"), _follow_ups(trade)
    yield cases_for(VERSION_1, "offer"), [_demanding_offer(offer_form(VERSION_1), VERSION_1)]
    yield cases_for(VERSION_1, "claim"), _claims(VERSION_1)
    yield cases_for(VERSION_1, "result"), _turn_results(VERSION_1)
    yield MessageCases(MAXPLAYER_1, "turn-accept"), [_choice(_second_turn(VERSION_1), "accept")]
    yield MessageCases(MAXPLAYER_1, "turn-feedback"), _feedback(VERSION_1)
