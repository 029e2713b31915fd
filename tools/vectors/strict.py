"""Reading at the writer level. Each event here is valid at the reader level."""

from json import dumps

from ..drafts import Draft
from ..trades import KINDS, MINT, creq_of
from .cases import RENAMED, WRITABLE, Cases, Reading, trade
from .forms import a, before, forms
from .resigning import refitted

_RULE = "canonical.form"


def _swapped(draft: Draft, first: int) -> Draft:
    tags = list(draft.tags)
    tags[first], tags[first + 1] = tags[first + 1], tags[first]
    return draft.but(tags=tags)


def _message(profile: str, message: str) -> Cases:
    read = Reading(profile, message, strict=True)
    for form in forms(profile, message).values():
        title = f"{a(message)} {form.words}."
        if form.only_read:
            yield read.bad(form.name, title, "MSG-5", form.draft, _RULE)
        else:
            yield read.good(form.name, title, "MSG-5", form.draft)
    plain = forms(profile, message)["plain"]
    draft = plain.draft
    changes = {
        "tag-order": ("with its first two tags swapped", _swapped(draft, 0)),
        "unknown-tag": ("with an unknown tag", draft.plus(["client", "x"])),
        "extra-element": ("with one more element", draft.put([*draft.tags[0], "x"])),
    }
    if sum(tag[0] == "p" for tag in draft.tags) == 2:
        changes["seller-first"] = ("that names the seller first", _swapped(draft, draft.index("p")))
    if "content" not in plain.fields:
        changes["content"] = ("with other content", draft.but(content="Any text."))
    for name, (words, changed) in changes.items():
        yield read.bad(name, f"{a(message)} {words}.", "MSG-5", changed, _RULE)


def _offers(profile: str) -> Cases:
    read, offer = Reading(profile, "offer", strict=True), trade(profile).offer
    built = forms(profile, "offer")["contribution"].draft
    identity = [tag for tag in built.tags if tag[0] in ("t", "v")]
    last = built.but(tags=[tag for tag in built.tags if tag not in identity] + identity)
    for name, title, event in (
        ("extra-topic", "A second t tag.", offer.plus(["t", "self-trade"])),
        ("blank-task", "A task of white space.", offer.put(["i", " \n\u3000"])),
        ("blank-output", "An empty output.", offer.put(["output", ""])),
        (
            "agent-upper-case",
            "An agent in upper case.",
            before(offer, "t", ["param", "agent", "Codex"]),
        ),
        (
            "agent-any",
            "The agent any, which needs no tag.",
            before(offer, "t", ["param", "agent", "any"]),
        ),
        ("identity-last", "The t and v tags come before a contribution's.", last),
        ("unknown-key", "An unknown JSON key.", offer.signed() | {"seen_on": "x"}),
        ("repeated-key", "A repeated JSON key.", f'{{"content":"",{offer.json()[1:]}'),
    ):
        yield read.bad(name, title, "MSG-5", event, _RULE)
    title = "The writer level refuses all that the reader level does."
    yield read.bad("missing-tag", title, "MSG-1", offer.without("output"), "tag.missing")


def _trade(profile: str) -> Cases:
    t = trade(profile)
    built = forms(profile, "result")["contribution"].draft
    slash = t.receipt.put(["mint", f"{MINT}/"])
    unhashed = refitted(t, "receipt", t.receipt.without("creq-hash"), t.receipt)
    for message, name, title, cites, event in (
        (
            "award",
            "relay-hint",
            "A relay hint.",
            "MSG-5",
            t.award.put(["e", t.offer.id, "wss://relay.example", "root"]),
        ),
        (
            "result",
            "commit-sha256",
            "A commit of 64 digits.",
            "MSG-5",
            t.but(commit="ab" * 32).result,
        ),
        (
            "result",
            "more-forms",
            "An echo that accepts more than a fork.",
            "MSG-5",
            built.put(["accepts", "fork", "patch"]),
        ),
        (
            "feedback",
            "status-refusal",
            "A status other than error.",
            "MSG-5",
            t.feedback.put(["status", "refusal"]),
        ),
        ("receipt", "mint-with-slash", "A mint that is not normalised.", "VAL-4", slash),
        ("receipt", "no-creq-hash", "A receipt without the request's hash.", "MSG-5", unhashed),
    ):
        yield Reading(profile, message, strict=True).bad(name, title, cites, event, _RULE)
    read = Reading(profile, "claim", strict=True)
    for name, title, cites, creq in (
        (
            "creq-sorted",
            "A request with sorted keys.",
            "PAY-2",
            creq_of(dict(sorted(t.request().items()))),
        ),
        ("creq-unpadded", "A request with no padding.", "PAY-2", creq_of(t.request()).rstrip("=")),
        (
            "creq-mint",
            "A mint that is not normalised.",
            "VAL-4",
            creq_of(t.request(m=[f"{MINT}/"])),
        ),
    ):
        yield read.bad(name, title, cites, t.claim.put(["creq", creq]), _RULE)
    astray = t.claim.put(["creq", creq_of(t.request(t=t.but(seller=t.buyer).request()["t"]))])
    title = "A transport that leads to another key draws only a warning."
    yield read.good("creq-transport", title, "PAY-2", astray, warns="creq.transport")


def _remarks() -> Cases:
    read, reject = Reading(RENAMED, "reject", strict=True), trade(RENAMED).reject
    longest = reject.but(content="\U0001f41d" * 64)
    yield read.good("longest", "64 code points, of four bytes each.", "MSG-5", longest)
    for name, content in (
        ("too-long", "x" * 65),
        ("control", "a\nb"),
        ("direction-mark", "a\u202eb"),
        ("tag-character", "a\U000e0041b"),
    ):
        title = f"A reject whose remark is {dumps(content)}."
        yield read.bad(name, title, "MSG-5", reject.but(content=content), _RULE)


def cases() -> Cases:
    for profile in WRITABLE:
        for message in KINDS[profile]:
            yield from _message(profile, message)
        yield from _offers(profile)
        yield from _trade(profile)
    yield from _remarks()
