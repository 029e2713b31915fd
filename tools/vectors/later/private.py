"""The edges of the private form: its closed set of tags, its closed values, and its offers."""

from ...drafts import BUYER, RIVAL, STRANGER, Draft
from ...trades import BASE, UPSTREAM
from ..cases import Cases
from ..forms import ANSWER, before, lacking
from ..resigning import refitted
from .forms import all_forms
from .requests import GOOD_MINTS, WRONG_MINTS
from .subjects import OPEN, OTHER_HASH, PRIVATE, subject
from .trade_forms import CARRIER, DISPATCH, demanding_open_offer, task_of

_PINS = {"target_owner_pubkey": BUYER.pubkey, "target_clone_url": UPSTREAM, "base_branch": "main"}
PINS = _PINS | {"base_oid": BASE, "accepts": ["fork"]}
_OUTPUTS = ("code", "image", "audio", "video", "data", "archive", "other")


def _closed() -> Cases:
    for each, forms in all_forms().items():
        if not each.private:
            continue
        draft = forms[0].draft
        unknown, chatty = draft.plus(["client", "x"]), draft.but(content="Any text.")
        yield each.bad("unknown-tag", "with an unknown tag", "PRV-1", unknown, "tag.unknown")
        yield each.bad("any-content", "with content", "PRV-1", chatty, "content.shape")
        if each.message != "offer":
            hinted = draft.put([*draft.tag("e")[:2], "wss://relay.example", "root"])
            yield each.bad("relay-hint", "with a relay hint", "PRV-1", hinted, "tag.value")
            marked = draft.plus(["visibility", "private"])
            yield each.bad("visibility", "with the offer's mark", "PRO-8", marked, "tag.unknown")
    t = PRIVATE
    for message, tag in (
        ("offer", ["param", "harness_model", "small"]),
        ("claim", ["harness_model", "codex", "small"]),
        ("result", ["harness", "codex-acp-ng"]),
        ("result", ["base", "main", BASE]),
        ("feedback", ["reason_detail", "env_unprovisionable"]),
        ("receipt", ["award", t.award.id]),
    ):
        words, draft = f"with a {tag[0]} tag that its set lacks", t.message(message).plus(tag)
        yield subject(t, message).bad(f"with-{tag[0]}", words, "PRV-1", draft, "tag.unknown")
    asking = t.but(session=True).next().follow_up.plus(["i", "Now do it better."])
    words = "with its task in the clear"
    yield subject(t, "follow-up").bad("with-i", words, "PRV-1 SES-2", asking, "tag.unknown")
    yield subject(t, "offer").second_topic(t.offer, "PRV-1")


def _values() -> Cases:
    t = PRIVATE
    offer, claim, result = (subject(t, name) for name in ("offer", "claim", "result"))
    for output in _OUTPUTS:
        draft = t.offer.put(["output", output])
        yield offer.good(f"output-{output}", f"for the output {output}", "PRV-2", draft)
    for read, draft, head, low, high in (
        (offer, t.offer, ["param", "accepts-delivery"], "git", "inline"),
        (offer, t.offer, ["param", "capability"], "node", "rust"),
        (claim, t.claim, ["agents"], "claude", "codex"),
        (claim, t.claim, ["harness_family"], "cursor", "goose"),
        (claim, t.claim, ["capabilities"], "node", "python"),
    ):
        for name, values in (("descending", [high, low]), ("doubled", [low, low])):
            words, listed = f"whose {head[-1]} list is {name}", draft.plus([*head, *values])
            yield read.bad(f"{name}-{head[-1]}", words, "PRV-2", listed, "tag.order")
    words, dotted = "whose repository ends in .git", t.result.put(["repo", f"{t.repo}.git"])
    yield result.good("repo-dot-git", words, "PRV-2", dotted)
    yield result.bad("repo-dot-git", words, "MSG-5 PRV-2", dotted, "canonical.form", strict=True)
    for name, words, repo in (
        ("http", "is not https", t.repo.replace("https", "http")),
        ("user", "has a user", t.repo.replace("//", "//me@")),
        ("slash", "ends in a slash", f"{t.repo}/"),
    ):
        draft = t.result.put(["repo", repo])
        yield result.bad(f"repo-{name}", f"whose repository {words}", "PRV-2", draft, "tag.value")
    receipt = subject(t, "receipt")
    for name, mint in GOOD_MINTS.items():
        draft = t.receipt.put(["mint", mint])
        yield receipt.good(f"mint-{name}", f"with a valid mint: {name}", "PRV-2", draft)
    for name, mint in WRONG_MINTS.items():
        words, draft = f"with an invalid mint: {name}", t.receipt.put(["mint", mint])
        yield receipt.bad(f"mint-{name}", words, "PRV-2", draft, "tag.value")
    lacks, words = t.feedback.put(["reason_code", "capability_missing"]), "with a public code"
    yield subject(t, "feedback").bad("public-code", words, "PRV-2", lacks, "tag.value")


def _discovery() -> Cases:
    read, aimed, opened = subject(PRIVATE, "offer"), PRIVATE.offer, OPEN.offer
    for name, words, draft, rule in (
        (
            "targeted-task",
            "that is targeted and shows a task",
            aimed.plus(task_of(OPEN)),
            "conflict",
        ),
        ("targeted-no-body", "that carries no task", lacking(aimed, *CARRIER), "missing"),
        ("open-seller", "that is open and names a seller", opened.plus(aimed.tag("p")), "conflict"),
        (
            "open-body",
            "that is open and carries a body",
            opened.plus(*PRIVATE.task_content.tags),
            "conflict",
        ),
        ("open-no-task", "that is open and has no task", opened.without("i"), "missing"),
    ):
        yield read.bad(name, words, "PRV-3", draft, f"tag.{rule}")
    words, priced = "that is free and has a price", aimed.plus(["param", "payment", "none"])
    yield read.bad("free-priced", words, "MSG-3", priced, "tag.conflict")
    placed = aimed.plus(["delivery", "git"], ["branch", PRIVATE.branch])
    for name, old, new in (("buyer", BUYER.pubkey, RIVAL.pubkey), ("job", PRIVATE.job, OTHER_HASH)):
        draft = placed.plus(["repo", PRIVATE.repo.replace(old, new)])
        words = f"that names the repository of another {name}"
        yield read.bad(f"repo-other-{name}", words, "PRV-2", draft, "tag.conflict")


def _tasks() -> Cases:
    read, offer, asking = subject(OPEN, "offer"), OPEN.offer, demanding_open_offer()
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
        yield read.bad(f"task-{name}", f"whose task {words}", "PRV-3", draft, "content.shape")
    disagreeing: dict[str, Draft] = {
        "class-alone": offer.plus(["job-class", "contribution"]),
        "contribution-alone": offer.put(task_of(OPEN, contribution=PINS)),
        "other-agent": asking.put(task_of(OPEN, dispatch=DISPATCH | {"agent": "my-agent"})),
        "other-capabilities": asking.put(["param", "capability", "node"], "param", "capability"),
    }
    for name in ("agent", "harness_family", "capability"):
        disagreeing[f"untagged-{name}"] = asking.without("param", name)
        disagreeing[f"unasked-{name}"] = offer.plus(asking.tag("param", name))
    for name, draft in disagreeing.items():
        words = f"whose tags and task disagree: {name}"
        yield read.bad(f"task-{name}", words, "PRV-3", draft, "content.binding")


def _parties() -> Cases:
    t = PRIVATE
    for message in ("claim", "accept", "feedback", "receipt"):
        read, whole = subject(t, message), t.message(message)
        words, draft = "without its author's own p tag", whole.without("p", whole.key.pubkey)
        yield read.good("no-own-p", words, "MSG-9", draft)
        yield read.bad("no-own-p", words, "MSG-5 MSG-9", draft, "canonical.form", strict=True)
    read, words = subject(t, "reject"), "that names its author too"
    both = before(t.reject, "p", ["p", BUYER.pubkey])
    yield read.good("own-p", words, "MSG-9", both)
    yield read.bad("own-p", words, "MSG-5 MSG-9", both, "canonical.form", strict=True)
    read, words = subject(t, "award"), "by neither of its two parties"
    yield read.bad("third-party", words, "MSG-4", t.award.but(key=STRANGER), "tag.author")
    words, draft = "without its author's own p tag", t.award.without("p", BUYER.pubkey)
    yield read.bad("no-own-p", words, "MSG-9 MSG-4", draft, "tag.author")


def _deliveries() -> Cases:
    t, inline = PRIVATE, PRIVATE.but(answer=ANSWER)
    read = subject(t, "result")
    words, bare = "that is inline and carries nothing", lacking(inline.result, *CARRIER)
    yield read.bad("inline-no-body", words, "MSG-1", bare, "tag.missing")
    words, draft = "that is inline and names a commit", inline.result.plus(t.result.tag("commit"))
    yield read.bad("inline-commit", words, "MSG-3", draft, "tag.conflict")
    words, draft = "with a time and no mark of trust", t.result.plus(["wall_time", "900", "ms"])
    yield read.bad("usage-unmarked", words, "MSG-1", draft, "tag.missing")
    words, draft = "that reports progress with no award", t.feedback.put(["status", "progress"])
    yield subject(t, "feedback").bad(
        "progress-unawarded", words, "MSG-1 CON-1", draft.without("award"), "tag.missing"
    )
    for kind, whole in (("inline", t.receipt), ("fork", inline.receipt)):
        draft = refitted(t, "receipt", whole.put(["delivery_kind", kind]), whole)
        words = f"whose delivery hash has the wrong length for the kind {kind}"
        yield subject(t, "receipt").bad(
            f"hash-length-{kind}", words, "SIG-3", draft, "tag.conflict"
        )


def cases() -> Cases:
    for part in (_closed, _values, _discovery, _tasks, _parties, _deliveries):
        yield from part()
