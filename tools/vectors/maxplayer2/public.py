"""The edges of the public forms: their references, their answers, and the tags of a session."""

from dataclasses import replace

from ...drafts import BUYER, RIVAL, SELLER, STRANGER, Draft
from ...sessions import SERVICE, Content
from ..cases import Cases, Data
from ..forms import ANSWER, insert_before, without_tags
from .jobs import OTHER_HASH, PRIVATE, PUBLIC, VERSION_1, cases_for
from .trade_forms import CARRIER_TAGS, claim_form

_INLINE = PUBLIC.but(answer=ANSWER)


def carrying(draft: Draft, content: Content) -> Draft:
    """The draft committed to another body, so that only that body's own fault is left."""
    return draft.put(["content-commitment", content.commitment])


def _tags() -> Cases:
    trade = PUBLIC
    for message in ("offer", "claim", "award", "result", "feedback"):
        read = cases_for(trade, message)
        draft = trade.message(message)
        yield read.second_topic(draft, "PUB-2")
        if message in ("claim", "feedback"):
            words = "whose e tag has no marker"
            bare = draft.put(["e", trade.offer.id])
            yield read.invalid("bare-e", words, "PUB-2", bare, "tag.missing")

            hinted = draft.put(["e", trade.offer.id, "wss://relay.example", "root"])
            yield read.valid("relay-hint", "with a relay hint", "PUB-2 MSG-8", hinted)

    read = cases_for(trade, "award")
    words = "by neither of its two parties"
    draft = trade.award.but(key=STRANGER)
    yield read.invalid("third-party", words, "MSG-4", draft, "tag.author")

    words = "without its author's own p tag"
    draft = trade.claim.without("p", SELLER.pubkey)
    yield cases_for(trade, "claim").invalid("no-own-p", words, "MSG-9 MSG-4", draft, "tag.author")

    words = "without its visibility tag is in the private form"
    yield cases_for(PRIVATE, "award").valid(
        "unmarked", words, "PRO-8", trade.award.without("visibility")
    )

    for job in (PUBLIC, PRIVATE):
        doubled = job.but(seller=BUYER, target=None).award.plus(["p", BUYER.pubkey])
        words = "that names the key of a self-trade twice"
        yield cases_for(job, "award").invalid(
            "self-trade-twice", words, "MSG-9", doubled, "tag.repeated"
        )

    unmoved = insert_before(trade.result.without("job-hash"), "sig", trade.result.tag("job-hash"))
    words = "whose job hash stands where version 1 has it"
    yield cases_for(trade, "result").invalid(
        "hash-unmoved", words, "PUB-1", unmoved, "canonical.form", strict=True
    )


def _answers() -> Cases:
    read = cases_for(PUBLIC, "result")
    result = _INLINE.result
    body = _INLINE.answer_content.body
    misfits: dict[str, Data] = {
        "job": {"job_id": OTHER_HASH},
        "offer": {"offer_id": OTHER_HASH},
        "award": {"award_id": OTHER_HASH},
        "message-id": {"message_id": OTHER_HASH},
        "author": {"author": BUYER.pubkey},
        "type": {"type": "feedback"},
        "blank": {"text": " \n"},
        "blank-beyond-ascii": {"text": "\x85\xa0\u1680\u2028\u3000"},
        "service": {"recipients": sorted([*body["recipients"], SERVICE.pubkey])},
        "no-buyer": {"recipients": sorted([SELLER.pubkey, RIVAL.pubkey])},
    }
    for name, changes in misfits.items():
        content = Content(body | changes)
        draft = carrying(result, content).but(content=content.envelope)
        words = f"whose body does not fit it: {name}"
        yield read.invalid(f"body-{name}", words, "PUB-3 CON-4", draft, "content.binding")

    long_answer = PUBLIC.but(answer="Hello. " * 100).result
    yield read.valid("long-answer", "whose answer has 700 characters", "PUB-3", long_answer)

    # Python's strip takes the first for white space, and JavaScript's trim takes the second.
    for name, answer in (("separator", "\x1c"), ("byte-order-mark", "\ufeff")):
        words = f"whose answer is U+{ord(answer):04X}, which is not white space"
        yield read.valid(f"{name}-answer", words, "PUB-3 CON-4", PUBLIC.but(answer=answer).result)

    swapped = result.but(content=Content(body | {"text": "Goodbye."}).envelope)
    for name, words, draft, rule in (
        ("body-swapped", "that commits to another body", swapped, "content.commitment"),
        (
            "bare-answer",
            "whose answer has no envelope",
            result.but(content=ANSWER),
            "content.shape",
        ),
        (
            "inline-no-body",
            "that is inline and no carrier",
            without_tags(result, *CARRIER_TAGS),
            "tag.missing",
        ),
        (
            "git-carrier",
            "that is by git and a carrier",
            PUBLIC.result.plus(*PUBLIC.answer_content.tags),
            "tag.conflict",
        ),
    ):
        yield read.invalid(name, words, "PUB-3", draft, rule)


def _requests_for_agents() -> Cases:
    for trade in (PUBLIC, VERSION_1):
        read = cases_for(trade, "offer")
        words = "for a model and no agent"
        draft = trade.offer.plus(["param", "harness_model", "small"])
        yield read.invalid("model-alone", words, "MSG-3", draft, "tag.missing")

        for agent, family in (("claude", "claude-code"), ("codex", "codex"), ("cursor", "cursor")):
            asking = trade.offer.plus(["param", "agent", agent])
            own = asking.plus(["param", "harness_family", family])
            yield read.valid(f"family-of-{agent}", f"for {agent} and its family", "MSG-3", own)

            words = f"for {agent} and goose"
            draft = asking.plus(["param", "harness_family", "goose"])
            yield read.invalid(f"family-not-{agent}", words, "MSG-3", draft, "tag.conflict")


def _sessions() -> Cases:
    for trade in (PUBLIC, VERSION_1):
        read = cases_for(trade, "claim")
        plain = claim_form(trade)
        for name, words, tags in (
            ("wrong", "says 2", [["session", "2"]]),
            ("repeated", "stands twice", [["session", "1"]] * 2),
        ):
            form = plain.vary(
                f"{name}-session", f"whose session tag {words}", trade.claim.plus(*tags)
            )
            yield read.valid(form.name, form.words, "SES-1", form.draft)
            yield read.decoded(form, "SES-1")


def _follow_ups() -> Cases:
    for first in (PUBLIC, PRIVATE):
        trade = first.but(session=True).next()
        read = cases_for(first, "follow-up")
        if read.private:
            task = [trade.follow_up.tag(name) for name in CARRIER_TAGS]
        else:
            task = [trade.follow_up.tag("i")]
        for name, tags in {
            "turn": [trade.follow_up.tag("turn")],
            "deadline": [trade.follow_up.tag("param")],
            "task": task,
        }.items():
            words = f"that closes, and has a {name}"
            draft = trade.close.plus(*tags)
            yield read.invalid(f"close-{name}", words, "SES-2", draft, "tag.conflict")

        draft = trade.follow_up.put(["turn", "1"])
        yield read.invalid("turn-1", "that asks for turn 1", "SES-2", draft, "tag.value")


def _feedback_classes() -> Cases:
    for code in ("capability_missing", "session_expired", "turn_too_large"):
        draft = VERSION_1.feedback.put(["reason_code", code])
        read = cases_for(VERSION_1, "feedback")
        case = read.valid(f"class-{code}", f"with the code {code} is a refusal", "VAL-5", draft)
        path = f"read/feedback-class/{code.replace('_', '-')}"
        expected = {"class": "refusal"}
        yield replace(case, id=path, operation="feedback-class", expected=expected)


def cases() -> Cases:
    for part in (_tags, _answers, _requests_for_agents, _sessions, _follow_ups, _feedback_classes):
        yield from part()
