"""Reading at the writer level. Each event here is valid at the reader level."""

from json import dumps

from ..drafts import Draft
from ..trades import KINDS, MINT, creq_of
from .cases import MAXPLAYER_1, WRITABLE, Cases, ReadCases, sample_trade, with_article
from .forms import forms, insert_before, names_both_parties
from .refitting import refitted

_RULE = "canonical.form"


def _swapped(draft: Draft, first: int) -> Draft:
    """The draft with the tag at the index `first` and the next one swapped."""
    tags = list(draft.tags)
    tags[first], tags[first + 1] = tags[first + 1], tags[first]
    return draft.but(tags=tags)


def _message(profile: str, message: str) -> Cases:
    read = ReadCases(profile, message, strict=True)
    for form in forms(profile, message).values():
        title = f"{with_article(message)} {form.words}."
        if form.read_only:
            yield read.invalid(form.name, title, "MSG-5", form.draft, _RULE)
        else:
            yield read.valid(form.name, title, "MSG-5", form.draft)

    plain = forms(profile, message)["plain"]
    draft = plain.draft
    changes = {
        "tag-order": ("with its first two tags swapped", _swapped(draft, 0)),
        "unknown-tag": ("with an unknown tag", draft.plus(["client", "x"])),
        "extra-element": ("with one more element", draft.put([*draft.tags[0], "x"])),
    }
    if names_both_parties(draft):
        changes["seller-first"] = ("that names the seller first", _swapped(draft, draft.index("p")))
    if "content" not in plain.fields:
        changes["content"] = ("with other content", draft.but(content="Any text."))
    for name, (words, changed) in changes.items():
        yield read.invalid(name, f"{with_article(message)} {words}.", "MSG-5", changed, _RULE)


def _offers(profile: str) -> Cases:
    read = ReadCases(profile, "offer", strict=True)
    offer = sample_trade(profile).offer
    contribution = forms(profile, "offer")["contribution"].draft
    identity = [tag for tag in contribution.tags if tag[0] in ("t", "v")]
    identity_last = contribution.but(
        tags=[tag for tag in contribution.tags if tag not in identity] + identity
    )
    for name, title, event in (
        ("extra-topic", "A second t tag.", offer.plus(["t", "self-trade"])),
        ("blank-task", "A task of white space.", offer.put(["i", " \n\u3000"])),
        ("blank-output", "An empty output.", offer.put(["output", ""])),
        (
            "agent-upper-case",
            "An agent in upper case.",
            insert_before(offer, "t", ["param", "agent", "Codex"]),
        ),
        (
            "agent-any",
            "The agent any, which needs no tag.",
            insert_before(offer, "t", ["param", "agent", "any"]),
        ),
        ("identity-last", "The t and v tags come before a contribution's.", identity_last),
        ("unknown-key", "An unknown JSON key.", offer.signed() | {"seen_on": "x"}),
        ("repeated-key", "A repeated JSON key.", f'{{"content":"",{offer.json()[1:]}'),
    ):
        yield read.invalid(name, title, "MSG-5", event, _RULE)

    title = "The writer level refuses all that the reader level does."
    yield read.invalid("missing-tag", title, "MSG-1", offer.without("output"), "tag.missing")


def _other_messages(profile: str) -> Cases:
    trade = sample_trade(profile)
    contribution = forms(profile, "result")["contribution"].draft
    slash = trade.receipt.put(["mint", f"{MINT}/"])
    unhashed = refitted(trade, "receipt", trade.receipt.without("creq-hash"), trade.receipt)
    for message, name, title, cites, event in (
        (
            "award",
            "relay-hint",
            "A relay hint.",
            "MSG-5",
            trade.award.put(["e", trade.offer.id, "wss://relay.example", "root"]),
        ),
        (
            "result",
            "commit-sha256",
            "A commit of 64 digits.",
            "MSG-5",
            trade.but(commit="ab" * 32).result,
        ),
        (
            "result",
            "more-forms",
            "An echo that accepts more than a fork.",
            "MSG-5",
            contribution.put(["accepts", "fork", "patch"]),
        ),
        (
            "feedback",
            "status-refusal",
            "A status other than error.",
            "MSG-5",
            trade.feedback.put(["status", "refusal"]),
        ),
        ("receipt", "mint-with-slash", "A mint that is not normalised.", "VAL-4", slash),
        ("receipt", "no-creq-hash", "A receipt without the request's hash.", "MSG-5", unhashed),
    ):
        yield ReadCases(profile, message, strict=True).invalid(name, title, cites, event, _RULE)

    read = ReadCases(profile, "claim", strict=True)
    for name, title, cites, creq in (
        (
            "creq-sorted",
            "A request with sorted keys.",
            "PAY-2",
            creq_of(dict(sorted(trade.request().items()))),
        ),
        (
            "creq-unpadded",
            "A request with no padding.",
            "PAY-2",
            creq_of(trade.request()).rstrip("="),
        ),
        (
            "creq-mint",
            "A mint that is not normalised.",
            "VAL-4",
            creq_of(trade.request(m=[f"{MINT}/"])),
        ),
    ):
        yield read.invalid(name, title, cites, trade.claim.put(["creq", creq]), _RULE)

    buyers_transports = trade.but(seller=trade.buyer).request()["t"]
    misdirected = trade.claim.put(["creq", creq_of(trade.request(t=buyers_transports))])
    title = "A transport that leads to another key draws only a warning."
    yield read.valid("creq-transport", title, "PAY-2", misdirected, warns="creq.transport")


def _reject_remarks() -> Cases:
    read = ReadCases(MAXPLAYER_1, "reject", strict=True)
    reject = sample_trade(MAXPLAYER_1).reject
    longest = reject.but(content="\U0001f41d" * 64)
    yield read.valid("longest", "64 code points, of four bytes each.", "MSG-5", longest)

    for name, content in (
        ("too-long", "x" * 65),
        ("control", "a\nb"),
        ("direction-mark", "a\u202eb"),
        ("tag-character", "a\U000e0041b"),
    ):
        title = f"A reject whose remark is {dumps(content)}."
        yield read.invalid(name, title, "MSG-5", reject.but(content=content), _RULE)


def cases() -> Cases:
    for profile in WRITABLE:
        for message in KINDS[profile]:
            yield from _message(profile, message)
        yield from _offers(profile)
        yield from _other_messages(profile)
    yield from _reject_remarks()
