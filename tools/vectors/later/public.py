"""The edges of the public forms: their references, their answers, and the tags of a session."""

from dataclasses import replace

from ...drafts import BUYER, RIVAL, SELLER, STRANGER, Draft
from ...sessions import SERVICE, Content
from ..cases import Cases, Data
from ..forms import ANSWER, before, lacking
from .subjects import EARLIER, OTHER_HASH, PRIVATE, PUBLIC, subject
from .trade_forms import CARRIER, claim_form

_INLINE = PUBLIC.but(answer=ANSWER)


def carrying(draft: Draft, content: Content) -> Draft:
    """With the commitment to another body, so that only that body's own fault is left."""
    return draft.put(["content-commitment", content.commitment])


def _tags() -> Cases:
    t = PUBLIC
    for message in ("offer", "claim", "award", "result", "feedback"):
        read, draft = subject(t, message), t.message(message)
        yield read.second_topic(draft, "PUB-2")
        if message in ("claim", "feedback"):
            words, bare = "whose e tag has no marker", draft.put(["e", t.offer.id])
            yield read.bad("bare-e", words, "PUB-2", bare, "tag.missing")
            hinted = draft.put(["e", t.offer.id, "wss://relay.example", "root"])
            yield read.good("relay-hint", "with a relay hint", "PUB-2 MSG-8", hinted)
    read = subject(t, "award")
    words, draft = "by neither of its two parties", t.award.but(key=STRANGER)
    yield read.bad("third-party", words, "MSG-4", draft, "tag.author")
    words, draft = "without its author's own p tag", t.claim.without("p", SELLER.pubkey)
    yield subject(t, "claim").bad("no-own-p", words, "MSG-9 MSG-4", draft, "tag.author")
    words = "without its visibility tag is in the private form"
    yield subject(PRIVATE, "award").good("unmarked", words, "PRO-8", t.award.without("visibility"))
    for job in (PUBLIC, PRIVATE):
        doubled = job.but(seller=BUYER, target=None).award.plus(["p", BUYER.pubkey])
        words = "that names the key of a self-trade twice"
        yield subject(job, "award").bad("self-trade-twice", words, "MSG-9", doubled, "tag.repeated")
    unmoved = before(t.result.without("job-hash"), "sig", t.result.tag("job-hash"))
    words = "whose job hash stands where version 1 has it"
    yield subject(t, "result").bad("hash-unmoved", words, "PUB-1", unmoved, "canonical.form", True)


def _answers() -> Cases:
    read, result, body = subject(PUBLIC, "result"), _INLINE.result, _INLINE.answer_content.body
    misfits: dict[str, Data] = {
        "job": {"job_id": OTHER_HASH},
        "offer": {"offer_id": OTHER_HASH},
        "award": {"award_id": OTHER_HASH},
        "message-id": {"message_id": OTHER_HASH},
        "author": {"author": BUYER.pubkey},
        "type": {"type": "feedback"},
        "blank": {"text": " \n"},
        "service": {"recipients": sorted([*body["recipients"], SERVICE.pubkey])},
        "no-buyer": {"recipients": sorted([SELLER.pubkey, RIVAL.pubkey])},
    }
    for name, changes in misfits.items():
        content = Content(body | changes)
        draft = carrying(result, content).but(content=content.envelope)
        words = f"whose body does not fit it: {name}"
        yield read.bad(f"body-{name}", words, "PUB-3 CON-4", draft, "content.binding")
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
            lacking(result, *CARRIER),
            "tag.missing",
        ),
        (
            "git-carrier",
            "that is by git and a carrier",
            PUBLIC.result.plus(*PUBLIC.answer_content.tags),
            "tag.conflict",
        ),
    ):
        yield read.bad(name, words, "PUB-3", draft, rule)


def _requests_for_agents() -> Cases:
    for t in (PUBLIC, EARLIER):
        read = subject(t, "offer")
        words, draft = "for a model and no agent", t.offer.plus(["param", "harness_model", "small"])
        yield read.bad("model-alone", words, "MSG-3", draft, "tag.missing")
        for agent, family in (("claude", "claude-code"), ("codex", "codex"), ("cursor", "cursor")):
            asking = t.offer.plus(["param", "agent", agent])
            own = asking.plus(["param", "harness_family", family])
            yield read.good(f"family-of-{agent}", f"for {agent} and its family", "MSG-3", own)
            words, draft = (
                f"for {agent} and goose",
                asking.plus(["param", "harness_family", "goose"]),
            )
            yield read.bad(f"family-not-{agent}", words, "MSG-3", draft, "tag.conflict")


def _sessions() -> Cases:
    for t in (PUBLIC, EARLIER):
        read, plain = subject(t, "claim"), claim_form(t)
        for name, words, tags in (
            ("wrong", "says 2", [["session", "2"]]),
            ("repeated", "stands twice", [["session", "1"]] * 2),
        ):
            form = plain.vary(f"{name}-session", f"whose session tag {words}", t.claim.plus(*tags))
            yield read.good(form.name, form.words, "SES-1", form.draft)
            yield read.decoded(form, "SES-1")


def _follow_ups() -> Cases:
    for first in (PUBLIC, PRIVATE):
        t, read = first.but(session=True).next(), subject(first, "follow-up")
        task = t.follow_up.tags[-2:] if read.private else [t.follow_up.tag("i")]
        for name, tags in {
            "turn": [t.follow_up.tag("turn")],
            "deadline": [t.follow_up.tag("param")],
            "task": task,
        }.items():
            words, draft = f"that closes, and has a {name}", t.close.plus(*tags)
            yield read.bad(f"close-{name}", words, "SES-2", draft, "tag.conflict")
        draft = t.follow_up.put(["turn", "1"])
        yield read.bad("turn-1", "that asks for turn 1", "SES-2", draft, "tag.value")


def _classes() -> Cases:
    for code in ("capability_missing", "session_expired", "turn_too_large"):
        draft, read = EARLIER.feedback.put(["reason_code", code]), subject(EARLIER, "feedback")
        case = read.good(f"class-{code}", f"with the code {code} is a refusal", "VAL-5", draft)
        path, expected = f"read/feedback-class/{code.replace('_', '-')}", {"class": "refusal"}
        yield replace(case, id=path, operation="feedback-class", expected=expected)


def cases() -> Cases:
    for part in (_tags, _answers, _requests_for_agents, _sessions, _follow_ups, _classes):
        yield from part()
