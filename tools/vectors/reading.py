"""Reading at the reader level: what is free, the edges of each grammar, and tags that clash."""

from json import dumps

from ..drafts import BUYER, RIVAL, SELLER, STRANGER, Draft, Tag
from ..trades import FORK, MINT, nprofile
from .cases import (
    DEFAULT,
    DVM,
    PROFILES,
    RENAMED,
    U64,
    WRITABLE,
    Case,
    Cases,
    Data,
    Reading,
    read_as,
    told,
    trade,
)
from .forms import ANSWER, Form, a, before, forms, fullest, lacking, messages, offer_form
from .resigning import refitted

_NUMBERS = {
    "plus": "+21",
    "minus": "-21",
    "minus-zero": "-0",
    "two-zeros": "00",
    "fraction": "21.0",
    "exponent": "2e1",
    "hex": "0x15",
    "underscore": "2_1",
    "comma": "1,000",
    "leading-space": " 21",
    "trailing-space": "21 ",
    "trailing-line-feed": "21\n",
    "arabic-digits": "\u0662\u0661",
    "full-width-digits": "\uff12\uff11",
    "empty": "",
    "over-64-bits": str(U64 + 1),
}
_KEYS = {
    "short": SELLER.pubkey[:-1],
    "long": f"{SELLER.pubkey}0",
    "compressed": f"02{SELLER.pubkey}",
    "prefixed": f"0x{SELLER.pubkey[2:]}",
    "not-hex": f"{SELLER.pubkey[:-1]}g",
    "trailing-line-feed": f"{SELLER.pubkey}\n",
    "bech32": nprofile(SELLER.pubkey),
}
_CLASSES = {
    "failure": (["execution_failed", "delivery_failed", "no_sentinel"], ["error"]),
    "refusal": (
        ["below_rate", "unsupported_version", "mint_incompatible", "at_capacity"],
        ["refusal", "claim_released"],
    ),
    "progress": ([], ["progress"]),
}
REJECT_CODES = (
    "verify_not_descendant",
    "verify_content_refused",
    "verify_no_sentinel",
    "verify_reserved_path",
    "verify_attestation_missing",
    "verify_attestation_mismatch",
    "checks_failed",
)
_LISTS = ("accepts", "agents", "mobee_agent", "accepted_mints", "harness_family", "capabilities")
# A reader that took these for known tags would find a repeat, or a wrong value.
DECOYS = [["client", "x"], ["param", "colour", "red"], ["sig", "notary", "x"], ["P", "x"], ["-"]]


def turned(draft: Draft) -> Draft:
    """Backwards. Only the tags that make up a list keep their order."""
    listed = [tag for tag in draft.tags if tag[0] == "harness_model"]
    return draft.but(tags=listed + [tag for tag in reversed(draft.tags) if tag not in listed])


def _longer(tag: Tag) -> Tag:
    if tag[0] in _LISTS or tag[:2] == ["param", "accepts-delivery"]:
        return tag
    return [*tag[:2], "wss://relay.example", *tag[3:]] if tag[0] == "e" else [*tag, "extra"]


def decoding(profile: str, message: str, form: Form, cites: str = "MSG-1") -> Case:
    path = f"decode/{profile}/{read_as(profile, message)}/{form.name}"
    title, given = f"The fields of {a(message).lower()} {form.words}.", {"event": form.draft}
    return Case(path, title, cites, "decode", told(profile) | given, _fields(form), [profile])


def _fields(form: Form) -> Data:
    return {"fields": form.fields}


def _valid(profile: str, message: str) -> Cases:
    read, full = Reading(profile, message), fullest(profile, message)
    for form in forms(profile, message).values():
        cites = "MSG-8" if form.only_read else "MSG-1 PRO-2 PRO-5"
        yield read.good(form.name, f"{a(message)} {form.words}.", cites, form.draft)
        yield decoding(profile, message, form, "MSG-8" if form.only_read else "MSG-1")
    freedoms = [
        full.vary("reversed", "with its tags in reverse order", turned(full.draft)),
        full.vary(
            "unknown-tags",
            "that starts with tags unknown to the market",
            full.draft.but(tags=[*DECOYS, ["t", "self-trade"], *full.draft.tags]),
        ),
        full.vary(
            "extra-elements",
            "with more elements in its tags",
            full.draft.but(tags=[_longer(tag) for tag in full.draft.tags]),
        ),
    ]
    for form in freedoms:
        yield read.good(form.name, f"{a(message)} {form.words}.", "MSG-8", form.draft)
        if profile in WRITABLE or form.name == "reversed":
            yield decoding(profile, message, form, "MSG-8")
    if "content" not in full.fields:
        chatty = forms(profile, message)["plain"].draft.but(content="Any text.")
        yield read.good("any-content", f"{a(message)} with a remark in it.", "MSG-8", chatty)


def _authors(profile: str, message: str) -> Cases:
    draft = trade(profile).message(message)
    if sum(tag[0] == "p" for tag in draft.tags) == 2:
        read, title = Reading(profile, message), f"{a(message)} by neither of its two parties."
        yield read.bad("third-party", title, "MSG-4", draft.but(key=STRANGER), "tag.author")
        if profile in WRITABLE:
            title, crowded = f"{a(message)} that names three keys.", draft.plus(["p", RIVAL.pubkey])
            yield read.bad("three-parties", title, "MSG-2", crowded, "tag.repeated")
        if profile == DEFAULT:
            own = trade(profile, seller=BUYER).message(message)
            yield read.good("self-trade", f"{a(message)} with one key in both roles.", "MSG-4", own)


def _numbers(profile: str) -> Cases:
    t, read = trade(profile), Reading(profile, "offer")
    for name, text in _NUMBERS.items():
        draft, title = t.offer.put(["amount", text, "sat"]), f"An amount spelled {dumps(text)}."
        yield read.bad(f"amount-{name}", title, "VAL-3", draft, "tag.value")
    for name, amount in (("zero", 0), ("past-53-bits", 2**53 + 1), ("largest", U64)):
        form = offer_form(t.but(amount=amount))
        form = form.vary(f"amount-{name}", f"for {amount} sat", form.draft)
        yield read.good(form.name, f"An offer {form.words}.", "VAL-3", form.draft)
        yield decoding(profile, "offer", form, "VAL-3")
    for name, unit in (("sats", "sats"), ("upper-case", "SAT"), ("msat", "msat")):
        draft = t.offer.put(["amount", "21", unit])
        yield read.bad(f"unit-{name}", f"An amount in {unit}.", "VAL-1", draft, "tag.value")
    other = t.offer.plus(["amount", "22", "sat"])
    yield read.bad("two-amounts", "Two amounts that differ.", "MSG-2", other, "tag.repeated")
    far = t.offer.put(["param", "deadline", str(U64)])
    yield read.good("deadline-largest", "The largest deadline.", "VAL-3", far)
    for name, seconds in (("now", 0), ("past", -1)):
        late = t.offer.put(["param", "deadline", str(t.start + seconds)])
        title = f"A deadline that is {name} when the offer is made draws only a warning."
        yield read.good(f"deadline-{name}", title, "MSG-6", late, warns="offer.deadline")
    beat = Reading(profile, "heartbeat")
    deep, deeper = (t.heartbeat.put(["queue_depth", str(n)]) for n in (2**32 - 1, 2**32))
    yield beat.good("queue-largest", "The largest queue depth.", "VAL-3", deep)
    yield beat.bad("queue-over-32-bits", "A queue depth of 2^32.", "VAL-3", deeper, "tag.value")
    dear = t.heartbeat.put(["rate", str(U64)])
    yield beat.good("rate-largest", "The largest rate.", "VAL-3", dear)


def _texts(profile: str) -> Cases:
    t, read = trade(profile), Reading(profile, "offer")
    for name, text in _KEYS.items():
        draft, title = t.offer.plus(["p", text]), f"A seller's key that is wrong: {name}."
        yield read.bad(f"key-{name}", title, "VAL-2", draft, "tag.value")
    for name, task in (("empty", ""), ("untrimmed", " \tSay hello.\n"), ("decomposed", "e\u0301")):
        form = offer_form(t.but(task=task))
        form = form.vary(f"task-{name}", f"whose task is {name}", form.draft)
        yield decoding(profile, "offer", form, "VAL-1")
    plain = forms(profile, "result")["plain"].draft
    read = Reading(profile, "result")
    long = plain.put(["commit", "ab" * 32])
    yield read.good("commit-sha256", "A commit in a SHA-256 repository.", "VAL-2", long)
    for name, tag in {
        "commit-abbreviated": ["commit", t.commit[:7]],
        "commit-between-lengths": ["commit", "ab" * 24],
        "branch-empty": ["branch", ""],
        "branch-line-feed": ["branch", "main\n"],
        "branch-delete": ["branch", "ma\x7fin"],
    }.items():
        title = f"A result whose {tag[0]} is {dumps(tag[1])}."
        yield read.bad(name, title, "VAL-1", plain.put(tag), "tag.value")


def _execution(profile: str) -> Cases:
    read, whole = Reading(profile, "result"), forms(profile, "result")["measured"].draft
    for name, tag in {
        "cost-negative": ["cost", "-1", "usd", "harness-reported-usd"],
        "cost-bare-point": ["cost", ".5", "usd", "harness-reported-usd"],
        "cost-currency": ["cost", "0.5", "eur", "harness-reported-usd"],
        "cost-basis": ["cost", "0.5", "usd", "guessed"],
        "wall-time-unit": ["wall_time", "9", "s"],
    }.items():
        yield read.bad(
            name, f"A result with the tag {dumps(tag)}.", "VAL-1", whole.put(tag), "tag.value"
        )
    notional = whole.put(["cost", "2", "usd", "harness-reported-notional"])
    yield read.good("cost-notional", "A notional cost in whole dollars.", "VAL-1", notional)
    more = whole.plus(["tokens", "many", "audio"])
    yield read.good("tokens-unknown", "A token count of an unknown sort.", "MSG-8", more)
    cached, title = whole.put(["tokens", "10610", "total"]), "A total that counts the cache."
    yield read.good("total-with-cache", title, "MSG-7", cached, warns="execution.total")
    lone = forms(profile, "result")["plain"].draft.plus(["model", "example-model"])
    yield read.bad("model-alone", "A model without its group.", "MSG-1", lone, "tag.missing")


def _clashes() -> Cases:
    t, built = trade(RENAMED), trade(RENAMED, contribution=True)
    priced = before(t.offer, "t", ["param", "payment", "none"])
    title = "A free offer with a price."
    yield Reading(RENAMED, "offer").bad("free-with-price", title, "MSG-3", priced, "tag.conflict")
    both, title = t.claim.plus(["payment", "none"]), "A free claim with a payment request."
    yield Reading(RENAMED, "claim").bad("free-with-creq", title, "MSG-3", both, "tag.conflict")
    inline, read = forms(RENAMED, "result")["inline"].draft, Reading(RENAMED, "result")
    for tag in (["commit", t.commit], ["repo", FORK], ["branch", "main"]):
        title = f"An inline result that names a {tag[0]}."
        yield read.bad(f"inline-with-{tag[0]}", title, "MSG-3", inline.plus(tag), "tag.conflict")
    for profile in WRITABLE:
        signed = built.but(profile=profile).result
        bare = lacking(signed, "job-class", "target-repo", "base", "accepts")
        title, read = "A contribution signature with no contribution.", Reading(profile, "result")
        yield read.bad("signature-alone", title, "MSG-3", bare, "tag.conflict")
    paid = trade(DEFAULT, answer=ANSWER)
    title, rule = "mobee-0 has no inline delivery.", "tag.value"
    yield Reading(DEFAULT, "receipt").bad("inline", title, "VAL-1", paid.receipt, rule)
    free, title = trade(DEFAULT, free=True, amount=0).claim, "mobee-0 has no free claim."
    yield Reading(DEFAULT, "claim").bad("free", title, "MSG-1", free, "tag.missing")
    title = "To mobee-0, the tags of free jobs and of capabilities are unknown ones."
    later = trade().offer.plus(["param", "payment", "later"], ["hardware"], ["mint", MINT, ""])
    yield Reading(DEFAULT, "offer").good("later-tags", title, "MSG-8", later)


def _references(profile: str) -> Cases:
    t = trade(profile)
    for message in ("award", "accept"):
        read, draft = Reading(profile, message), t.message(message)
        marked = draft.put(["e", t.claim.id, "", "reply"], "e", t.claim.id)
        title = "The claim is the e tag that is not the root, whatever its marker."
        yield read.good("claim-marked", title, "MSG-8", marked)
        form = forms(profile, message)["plain"]
        yield decoding(profile, message, form.vary("claim-marked", "with two markers", marked))
        two = draft.plus(["e", t.but(seller=RIVAL).claim.id])
        yield read.bad("two-claims", f"{a(message)} of two claims.", "MSG-2", two, "tag.repeated")
    for message in ("result", "receipt"):
        whole = forms(profile, message)["plain"].draft
        bare = refitted(t, message, whole.put(["e", t.offer.id]), whole)
        title = f"{a(message)} whose offer is not marked as the root."
        yield Reading(profile, message).bad("unmarked-root", title, "MSG-1", bare, "tag.missing")


def _classed(name: str, status: str, code: str | None, meaning: str) -> Case:
    draft = trade().feedback.put(["status", status])
    draft = draft.put(["reason_code", code]) if code else draft.without("reason_code")
    title = f"The status {status}, with {code or 'no reason code'}, is of the class {meaning}."
    path, given = f"read/feedback-class/{name}", {"event": draft}
    return Case(path, title, "VAL-5", "feedback-class", given, {"class": meaning}, [DEFAULT])


def _codes() -> Cases:
    for meaning, (codes, statuses) in _CLASSES.items():
        for code in codes:
            yield _classed(code, "refusal" if meaning == "failure" else "error", code, meaning)
        for status in statuses:
            yield _classed(f"{status}-unknown-code", status, "out_of_coffee", meaning)
            yield _classed(f"{status}-no-code", status, None, meaning)
    for profile in WRITABLE:
        read, draft = Reading(profile, "feedback"), trade(profile).feedback
        novel, title = draft.put(["reason_code", "out_of_coffee"]), "An unknown reason code."
        yield read.good("unknown-code", title, "VAL-5", novel)
        for status in ("refusal", "claim_released", "progress"):
            title = f"A feedback with the status {status}."
            yield read.good(f"status-{status}", title, "VAL-5", draft.put(["status", status]))
    refusal, title = trade(DVM).feedback.put(["status", "refusal"]), "mobee-dvm has no refusal."
    yield Reading(DVM, "feedback").bad("status-refusal", title, "PRO-5", refusal, "tag.value")
    read, reject = Reading(RENAMED, "reject"), trade(RENAMED).reject
    for code in REJECT_CODES:
        draft = reject.put(["reason_code", code])
        yield read.good(f"code-{code}", f"A reject for {code}.", "VAL-5", draft)
    novel, title = reject.put(["reason_code", "too_slow"]), "A reject's codes are a closed set."
    yield read.bad("unknown-code", title, "VAL-5", novel, "tag.value")
    long, title = reject.but(content="x" * 65 + "\u202e"), "A reader takes a reject of any length."
    yield read.good("long-remark", title, "MSG-8", long)


def cases() -> Cases:
    for profile in PROFILES:
        for message in messages(profile):
            yield from _valid(profile, message)
            yield from _authors(profile, message)
    for profile in WRITABLE:
        for more in (_numbers, _texts, _execution, _references):
            yield from more(profile)
    yield from _clashes()
    yield from _codes()
