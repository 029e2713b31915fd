"""The edges of the private form: its closed set of tags, its closed values, and its offers."""

from ...drafts import BUYER, RIVAL, STRANGER, Draft
from ...trades import BASE, UPSTREAM
from ..cases import Cases
from ..forms import ANSWER, insert_before, without_tags
from ..refitting import refitted
from .jobs import OPEN, OTHER_HASH, PRIVATE, cases_for
from .payment_requests import GOOD_MINTS, WRONG_MINTS
from .trade_forms import CARRIER_TAGS, DISPATCH, demanding_open_offer, task_of
from .valid_forms import all_forms

# A contribution, as the JSON of a task states it.
CONTRIBUTION = {
    "target_owner_pubkey": BUYER.pubkey,
    "target_clone_url": UPSTREAM,
    "base_branch": "main",
    "base_oid": BASE,
    "accepts": ["fork"],
}
_OUTPUTS = ("code", "image", "audio", "video", "data", "archive", "other")


def _closed_tags() -> Cases:
    for read, forms in all_forms().items():
        if not read.private:
            continue
        draft = forms[0].draft
        unknown = draft.plus(["client", "x"])
        with_content = draft.but(content="Any text.")
        yield read.invalid("unknown-tag", "with an unknown tag", "PRV-1", unknown, "tag.unknown")
        yield read.invalid("any-content", "with content", "PRV-1", with_content, "content.shape")
        if read.message != "offer":
            hinted = draft.put([*draft.tag("e")[:2], "wss://relay.example", "root"])
            yield read.invalid("relay-hint", "with a relay hint", "PRV-1", hinted, "tag.value")

            marked = draft.plus(["visibility", "private"])
            yield read.invalid(
                "visibility", "with the offer's mark", "PRO-8", marked, "tag.unknown"
            )

    trade = PRIVATE
    for message, tag in (
        ("offer", ["param", "harness_model", "small"]),
        ("claim", ["harness_model", "codex", "small"]),
        ("result", ["harness", "codex-acp-ng"]),
        ("result", ["base", "main", BASE]),
        ("feedback", ["reason_detail", "env_unprovisionable"]),
        ("receipt", ["award", trade.award.id]),
    ):
        words = f"with a {tag[0]} tag that its set lacks"
        draft = trade.message(message).plus(tag)
        yield cases_for(trade, message).invalid(
            f"with-{tag[0]}", words, "PRV-1", draft, "tag.unknown"
        )

    asking = trade.but(session=True).next().follow_up.plus(["i", "Now do it better."])
    words = "with its task in the clear"
    yield cases_for(trade, "follow-up").invalid(
        "with-i", words, "PRV-1 SES-2", asking, "tag.unknown"
    )
    yield cases_for(trade, "offer").second_topic(trade.offer, "PRV-1")


def _closed_values() -> Cases:
    trade = PRIVATE
    offer = cases_for(trade, "offer")
    claim = cases_for(trade, "claim")
    result = cases_for(trade, "result")
    for output in _OUTPUTS:
        draft = trade.offer.put(["output", output])
        yield offer.valid(f"output-{output}", f"for the output {output}", "PRV-2", draft)

    for read, draft, head, low, high in (
        (offer, trade.offer, ["param", "accepts-delivery"], "git", "inline"),
        (offer, trade.offer, ["param", "capability"], "node", "rust"),
        (claim, trade.claim, ["agents"], "claude", "codex"),
        (claim, trade.claim, ["harness_family"], "cursor", "goose"),
        (claim, trade.claim, ["capabilities"], "node", "python"),
    ):
        for name, values in (("descending", [high, low]), ("doubled", [low, low])):
            words = f"whose {head[-1]} list is {name}"
            listed = draft.plus([*head, *values])
            yield read.invalid(f"{name}-{head[-1]}", words, "PRV-2", listed, "tag.order")

    words = "whose repository ends in .git"
    dotted = trade.result.put(["repo", f"{trade.repo}.git"])
    yield result.valid("repo-dot-git", words, "PRV-2", dotted)
    yield result.invalid(
        "repo-dot-git", words, "MSG-5 PRV-2", dotted, "canonical.form", strict=True
    )

    for name, words, repo in (
        ("http", "is not https", trade.repo.replace("https", "http")),
        ("user", "has a user", trade.repo.replace("//", "//me@")),
        ("slash", "ends in a slash", f"{trade.repo}/"),
    ):
        draft = trade.result.put(["repo", repo])
        yield result.invalid(
            f"repo-{name}", f"whose repository {words}", "PRV-2", draft, "tag.value"
        )

    receipt = cases_for(trade, "receipt")
    for name, mint in GOOD_MINTS.items():
        draft = trade.receipt.put(["mint", mint])
        yield receipt.valid(f"mint-{name}", f"with a valid mint: {name}", "PRV-2", draft)

    for name, mint in WRONG_MINTS.items():
        words = f"with an invalid mint: {name}"
        draft = trade.receipt.put(["mint", mint])
        yield receipt.invalid(f"mint-{name}", words, "PRV-2", draft, "tag.value")

    words = "with a public code"
    draft = trade.feedback.put(["reason_code", "capability_missing"])
    yield cases_for(trade, "feedback").invalid("public-code", words, "PRV-2", draft, "tag.value")


def _discovery() -> Cases:
    read = cases_for(PRIVATE, "offer")
    targeted = PRIVATE.offer
    open_offer = OPEN.offer
    for name, words, draft, rule in (
        (
            "targeted-task",
            "that is targeted and shows a task",
            targeted.plus(task_of(OPEN)),
            "conflict",
        ),
        (
            "targeted-no-body",
            "that carries no task",
            without_tags(targeted, *CARRIER_TAGS),
            "missing",
        ),
        (
            "open-seller",
            "that is open and names a seller",
            open_offer.plus(targeted.tag("p")),
            "conflict",
        ),
        (
            "open-body",
            "that is open and carries a body",
            open_offer.plus(*PRIVATE.task_content.tags),
            "conflict",
        ),
        ("open-no-task", "that is open and has no task", open_offer.without("i"), "missing"),
    ):
        yield read.invalid(name, words, "PRV-3", draft, f"tag.{rule}")

    words = "that is free and has a price"
    priced = targeted.plus(["param", "payment", "none"])
    yield read.invalid("free-priced", words, "MSG-3", priced, "tag.conflict")

    placed = targeted.plus(["delivery", "git"], ["branch", PRIVATE.branch])
    for name, old, new in (("buyer", BUYER.pubkey, RIVAL.pubkey), ("job", PRIVATE.job, OTHER_HASH)):
        draft = placed.plus(["repo", PRIVATE.repo.replace(old, new)])
        words = f"that names the repository of another {name}"
        yield read.invalid(f"repo-other-{name}", words, "PRV-2", draft, "tag.conflict")


def _tasks() -> Cases:
    read = cases_for(OPEN, "offer")
    offer = OPEN.offer
    asking = demanding_open_offer()
    text = offer.tag("i")[1]
    for name, words, tag in (
        ("plain-text", "is not JSON", ["i", OPEN.task]),
        ("schema", "has another schema", task_of(OPEN, schema="maxplayer.public-task.v1")),
        ("blank", "is blank", task_of(OPEN, text=" \n")),
        ("no-output", "asks for an empty output", task_of(OPEN, requested_output="")),
        ("unknown-key", "has an unknown key", task_of(OPEN, note="x")),
        ("repeated-key", "repeats a key", ["i", f'{text[:-1]},"dispatch":{{}}}}']),
        ("null-agent", "asks for the agent null", task_of(OPEN, dispatch={"agent": None})),
    ):
        draft = offer.put(tag)
        yield read.invalid(f"task-{name}", f"whose task {words}", "PRV-3", draft, "content.shape")

    disagreeing: dict[str, Draft] = {
        "class-alone": offer.plus(["job-class", "contribution"]),
        "contribution-alone": offer.put(task_of(OPEN, contribution=CONTRIBUTION)),
        "other-agent": asking.put(task_of(OPEN, dispatch=DISPATCH | {"agent": "my-agent"})),
        "other-capabilities": asking.put(["param", "capability", "node"], "param", "capability"),
    }
    for name in ("agent", "harness_family", "capability"):
        disagreeing[f"untagged-{name}"] = asking.without("param", name)
        disagreeing[f"unasked-{name}"] = offer.plus(asking.tag("param", name))
    for name, draft in disagreeing.items():
        words = f"whose tags and task disagree: {name}"
        yield read.invalid(f"task-{name}", words, "PRV-3", draft, "content.binding")


def _parties() -> Cases:
    trade = PRIVATE
    for message in ("claim", "accept", "feedback", "receipt"):
        read = cases_for(trade, message)
        whole = trade.message(message)
        words = "without its author's own p tag"
        draft = whole.without("p", whole.key.pubkey)
        yield read.valid("no-own-p", words, "MSG-9", draft)
        yield read.invalid("no-own-p", words, "MSG-5 MSG-9", draft, "canonical.form", strict=True)

    read = cases_for(trade, "reject")
    words = "that names its author too"
    both = insert_before(trade.reject, "p", ["p", BUYER.pubkey])
    yield read.valid("own-p", words, "MSG-9", both)
    yield read.invalid("own-p", words, "MSG-5 MSG-9", both, "canonical.form", strict=True)

    read = cases_for(trade, "award")
    words = "by neither of its two parties"
    yield read.invalid("third-party", words, "MSG-4", trade.award.but(key=STRANGER), "tag.author")

    words = "without its author's own p tag"
    draft = trade.award.without("p", BUYER.pubkey)
    yield read.invalid("no-own-p", words, "MSG-9 MSG-4", draft, "tag.author")


def _deliveries() -> Cases:
    trade = PRIVATE
    inline = PRIVATE.but(answer=ANSWER)
    read = cases_for(trade, "result")
    words = "that is inline and carries nothing"
    bare = without_tags(inline.result, *CARRIER_TAGS)
    yield read.invalid("inline-no-body", words, "MSG-1", bare, "tag.missing")

    words = "that is inline and names a commit"
    draft = inline.result.plus(trade.result.tag("commit"))
    yield read.invalid("inline-commit", words, "MSG-3", draft, "tag.conflict")

    words = "with a time and no mark of trust"
    draft = trade.result.plus(["wall_time", "900", "ms"])
    yield read.invalid("usage-unmarked", words, "MSG-1", draft, "tag.missing")

    words = "that reports progress with no award"
    draft = trade.feedback.put(["status", "progress"])
    yield cases_for(trade, "feedback").invalid(
        "progress-unawarded", words, "MSG-1 CON-1", draft.without("award"), "tag.missing"
    )

    for kind, whole in (("inline", trade.receipt), ("fork", inline.receipt)):
        draft = refitted(trade, "receipt", whole.put(["delivery_kind", kind]), whole)
        words = f"whose delivery hash has the wrong length for the kind {kind}"
        yield cases_for(trade, "receipt").invalid(
            f"hash-length-{kind}", words, "SIG-3", draft, "tag.conflict"
        )


def cases() -> Cases:
    for part in (_closed_tags, _closed_values, _discovery, _tasks, _parties, _deliveries):
        yield from part()
