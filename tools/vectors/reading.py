"""Reading at the reader level: what is free, the edges of each grammar, and tags that clash."""

from json import dumps

from ..drafts import BUYER, RIVAL, SELLER, STRANGER, Draft, Tag
from ..trades import FORK, MINT, nprofile
from .cases import (
    DVM,
    MAX_U64,
    MAXPLAYER_1,
    MOBEE_0,
    PROFILES,
    WRITABLE,
    CaseDraft,
    Cases,
    ReadCases,
    profile_input,
    read_as,
    sample_trade,
    with_article,
)
from .forms import (
    ANSWER,
    SampleForm,
    forms,
    fullest,
    insert_before,
    messages,
    names_both_parties,
    offer_form,
    without_tags,
)
from .refitting import refitted

_WRONG_NUMBERS = {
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
    "over-64-bits": str(MAX_U64 + 1),
}
_WRONG_KEYS = {
    "short": SELLER.pubkey[:-1],
    "long": f"{SELLER.pubkey}0",
    "compressed": f"02{SELLER.pubkey}",
    "prefixed": f"0x{SELLER.pubkey[2:]}",
    "not-hex": f"{SELLER.pubkey[:-1]}g",
    "trailing-line-feed": f"{SELLER.pubkey}\n",
    "bech32": nprofile(SELLER.pubkey),
}
# The reason codes and the statuses of each class of feedback (VAL-5).
_FEEDBACK_CLASSES = {
    "failure": (["execution_failed", "delivery_failed", "no_sentinel"], ["error"]),
    "refusal": (
        ["below_rate", "unsupported_version", "mint_incompatible", "at_capacity"],
        ["refusal", "claim_released"],
    ),
    "progress": ([], ["progress"]),
}
_REJECT_CODES = (
    "verify_not_descendant",
    "verify_content_refused",
    "verify_no_sentinel",
    "verify_reserved_path",
    "verify_attestation_missing",
    "verify_attestation_mismatch",
    "checks_failed",
)
_LIST_TAGS = (
    "accepts",
    "agents",
    "mobee_agent",
    "accepted_mints",
    "harness_family",
    "capabilities",
)
# Unknown tags. A reader that took them for known ones would find a repeat, or a wrong value.
UNKNOWN_TAGS = [
    ["client", "x"],
    ["param", "colour", "red"],
    ["sig", "notary", "x"],
    ["P", "x"],
    ["-"],
]


def with_reversed_tags(draft: Draft) -> Draft:
    """The draft with its tags in reverse order. The tags that make up a list keep theirs."""
    listed = [tag for tag in draft.tags if tag[0] == "harness_model"]
    return draft.but(tags=listed + [tag for tag in reversed(draft.tags) if tag not in listed])


def _longer(tag: Tag) -> Tag:
    """The tag with more in it, which a reader ignores. In a list, more would be another value."""
    if tag[0] in _LIST_TAGS or tag[:2] == ["param", "accepts-delivery"]:
        return tag
    if tag[0] == "e":
        return [*tag[:2], "wss://relay.example", *tag[3:]]
    return [*tag, "extra"]


def decode_case(profile: str, message: str, form: SampleForm, cites: str = "MSG-1") -> CaseDraft:
    """A case in which the form's event must decode to the form's fields."""
    path = f"decode/{profile}/{read_as(profile, message)}/{form.name}"
    title = f"The fields of {with_article(message).lower()} {form.words}."
    given = profile_input(profile) | {"event": form.draft}
    return CaseDraft(path, title, cites, "decode", given, {"fields": form.fields}, [profile])


def _valid(profile: str, message: str) -> Cases:
    read = ReadCases(profile, message)
    full = fullest(profile, message)
    for form in forms(profile, message).values():
        cites = "MSG-8" if form.read_only else "MSG-1 PRO-2 PRO-5"
        yield read.valid(form.name, f"{with_article(message)} {form.words}.", cites, form.draft)
        yield decode_case(profile, message, form, "MSG-8" if form.read_only else "MSG-1")

    variants = [
        full.vary("reversed", "with its tags in reverse order", with_reversed_tags(full.draft)),
        full.vary(
            "unknown-tags",
            "that starts with tags unknown to the market",
            full.draft.but(tags=[*UNKNOWN_TAGS, ["t", "self-trade"], *full.draft.tags]),
        ),
        full.vary(
            "extra-elements",
            "with more elements in its tags",
            full.draft.but(tags=[_longer(tag) for tag in full.draft.tags]),
        ),
    ]
    for form in variants:
        yield read.valid(form.name, f"{with_article(message)} {form.words}.", "MSG-8", form.draft)
        if profile in WRITABLE or form.name == "reversed":
            yield decode_case(profile, message, form, "MSG-8")
    if "content" not in full.fields:
        with_content = forms(profile, message)["plain"].draft.but(content="Any text.")
        yield read.valid(
            "any-content", f"{with_article(message)} with a remark in it.", "MSG-8", with_content
        )


def _authors(profile: str, message: str) -> Cases:
    """The cases about who wrote a message that names both parties."""
    draft = sample_trade(profile).message(message)
    if not names_both_parties(draft):
        return
    read = ReadCases(profile, message)
    title = f"{with_article(message)} by neither of its two parties."
    yield read.invalid("third-party", title, "MSG-4", draft.but(key=STRANGER), "tag.author")
    if profile in WRITABLE:
        title = f"{with_article(message)} that names three keys."
        crowded = draft.plus(["p", RIVAL.pubkey])
        yield read.invalid("three-parties", title, "MSG-2", crowded, "tag.repeated")
    if profile == MOBEE_0:
        own = sample_trade(profile, seller=BUYER).message(message)
        yield read.valid(
            "self-trade", f"{with_article(message)} with one key in both roles.", "MSG-4", own
        )


def _numbers(profile: str) -> Cases:
    trade = sample_trade(profile)
    read = ReadCases(profile, "offer")
    for name, text in _WRONG_NUMBERS.items():
        title = f"An amount spelled {dumps(text)}."
        draft = trade.offer.put(["amount", text, "sat"])
        yield read.invalid(f"amount-{name}", title, "VAL-3", draft, "tag.value")

    for name, amount in (("zero", 0), ("past-53-bits", 2**53 + 1), ("largest", MAX_U64)):
        form = offer_form(trade.but(amount=amount)).named(f"amount-{name}", f"for {amount} sat")
        yield read.valid(form.name, f"An offer {form.words}.", "VAL-3", form.draft)
        yield decode_case(profile, "offer", form, "VAL-3")

    for name, unit in (("sats", "sats"), ("upper-case", "SAT"), ("msat", "msat")):
        draft = trade.offer.put(["amount", "21", unit])
        yield read.invalid(f"unit-{name}", f"An amount in {unit}.", "VAL-1", draft, "tag.value")

    other = trade.offer.plus(["amount", "22", "sat"])
    yield read.invalid("two-amounts", "Two amounts that differ.", "MSG-2", other, "tag.repeated")

    far = trade.offer.put(["param", "deadline", str(MAX_U64)])
    yield read.valid("deadline-largest", "The largest deadline.", "VAL-3", far)

    for name, seconds in (("now", 0), ("past", -1)):
        late = trade.offer.put(["param", "deadline", str(trade.start + seconds)])
        title = f"A deadline that is {name} when the offer is made draws only a warning."
        yield read.valid(f"deadline-{name}", title, "MSG-6", late, warns="offer.deadline")

    read_heartbeat = ReadCases(profile, "heartbeat")
    deep = trade.heartbeat.put(["queue_depth", str(2**32 - 1)])
    deeper = trade.heartbeat.put(["queue_depth", str(2**32)])
    yield read_heartbeat.valid("queue-largest", "The largest queue depth.", "VAL-3", deep)
    yield read_heartbeat.invalid(
        "queue-over-32-bits", "A queue depth of 2^32.", "VAL-3", deeper, "tag.value"
    )

    expensive = trade.heartbeat.put(["rate", str(MAX_U64)])
    yield read_heartbeat.valid("rate-largest", "The largest rate.", "VAL-3", expensive)


def _texts(profile: str) -> Cases:
    trade = sample_trade(profile)
    read = ReadCases(profile, "offer")
    for name, text in _WRONG_KEYS.items():
        title = f"A seller's key that is wrong: {name}."
        draft = trade.offer.plus(["p", text])
        yield read.invalid(f"key-{name}", title, "VAL-2", draft, "tag.value")

    for name, task in (("empty", ""), ("untrimmed", " \tSay hello.\n"), ("decomposed", "e\u0301")):
        form = offer_form(trade.but(task=task)).named(f"task-{name}", f"whose task is {name}")
        yield decode_case(profile, "offer", form, "VAL-1")

    plain = forms(profile, "result")["plain"].draft
    read = ReadCases(profile, "result")
    long = plain.put(["commit", "ab" * 32])
    yield read.valid("commit-sha256", "A commit in a SHA-256 repository.", "VAL-2", long)

    for name, tag in {
        "commit-abbreviated": ["commit", trade.commit[:7]],
        "commit-between-lengths": ["commit", "ab" * 24],
        "branch-empty": ["branch", ""],
        "branch-line-feed": ["branch", "main\n"],
        "branch-delete": ["branch", "ma\x7fin"],
    }.items():
        title = f"A result whose {tag[0]} is {dumps(tag[1])}."
        yield read.invalid(name, title, "VAL-1", plain.put(tag), "tag.value")


def _execution(profile: str) -> Cases:
    read = ReadCases(profile, "result")
    whole = forms(profile, "result")["measured"].draft
    for name, tag in {
        "cost-negative": ["cost", "-1", "usd", "harness-reported-usd"],
        "cost-bare-point": ["cost", ".5", "usd", "harness-reported-usd"],
        "cost-currency": ["cost", "0.5", "eur", "harness-reported-usd"],
        "cost-basis": ["cost", "0.5", "usd", "guessed"],
        "wall-time-unit": ["wall_time", "9", "s"],
    }.items():
        yield read.invalid(
            name, f"A result with the tag {dumps(tag)}.", "VAL-1", whole.put(tag), "tag.value"
        )

    notional = whole.put(["cost", "2", "usd", "harness-reported-notional"])
    yield read.valid("cost-notional", "A notional cost in whole dollars.", "VAL-1", notional)

    more = whole.plus(["tokens", "many", "audio"])
    yield read.valid("tokens-unknown", "A token count of an unknown sort.", "MSG-8", more)

    title = "A total that counts the cache."
    cached = whole.put(["tokens", "10610", "total"])
    yield read.valid("total-with-cache", title, "MSG-7", cached, warns="execution.total")

    lone = forms(profile, "result")["plain"].draft.plus(["model", "example-model"])
    yield read.invalid("model-alone", "A model without its group.", "MSG-1", lone, "tag.missing")


def _conflicts() -> Cases:
    trade = sample_trade(MAXPLAYER_1)
    contribution = sample_trade(MAXPLAYER_1, contribution=True)
    priced = insert_before(trade.offer, "t", ["param", "payment", "none"])
    title = "A free offer with a price."
    yield ReadCases(MAXPLAYER_1, "offer").invalid(
        "free-with-price", title, "MSG-3", priced, "tag.conflict"
    )

    title = "A free claim with a payment request."
    both = trade.claim.plus(["payment", "none"])
    yield ReadCases(MAXPLAYER_1, "claim").invalid(
        "free-with-creq", title, "MSG-3", both, "tag.conflict"
    )

    inline = forms(MAXPLAYER_1, "result")["inline"].draft
    read = ReadCases(MAXPLAYER_1, "result")
    for tag in (["commit", trade.commit], ["repo", FORK], ["branch", "main"]):
        title = f"An inline result that names a {tag[0]}."
        yield read.invalid(
            f"inline-with-{tag[0]}", title, "MSG-3", inline.plus(tag), "tag.conflict"
        )

    for profile in WRITABLE:
        signed = contribution.but(profile=profile).result
        bare = without_tags(signed, "job-class", "target-repo", "base", "accepts")
        title = "A contribution signature with no contribution."
        read = ReadCases(profile, "result")
        yield read.invalid("signature-alone", title, "MSG-3", bare, "tag.conflict")

    paid = sample_trade(MOBEE_0, answer=ANSWER)
    title = "mobee-0 has no inline delivery."
    yield ReadCases(MOBEE_0, "receipt").invalid("inline", title, "VAL-1", paid.receipt, "tag.value")

    title = "mobee-0 has no free claim."
    free = sample_trade(MOBEE_0, free=True, amount=0).claim
    yield ReadCases(MOBEE_0, "claim").invalid("free", title, "MSG-1", free, "tag.missing")

    title = "To mobee-0, the tags of free jobs and of capabilities are unknown ones."
    later = sample_trade().offer.plus(
        ["param", "payment", "later"], ["hardware"], ["mint", MINT, ""]
    )
    yield ReadCases(MOBEE_0, "offer").valid("later-tags", title, "MSG-8", later)


def _references(profile: str) -> Cases:
    trade = sample_trade(profile)
    for message in ("award", "accept"):
        read = ReadCases(profile, message)
        draft = trade.message(message)
        marked = draft.put(["e", trade.claim.id, "", "reply"], "e", trade.claim.id)
        title = "The claim is the e tag that is not the root, whatever its marker."
        yield read.valid("claim-marked", title, "MSG-8", marked)

        form = forms(profile, message)["plain"]
        yield decode_case(profile, message, form.vary("claim-marked", "with two markers", marked))

        two = draft.plus(["e", trade.but(seller=RIVAL).claim.id])
        yield read.invalid(
            "two-claims", f"{with_article(message)} of two claims.", "MSG-2", two, "tag.repeated"
        )

    for message in ("result", "receipt"):
        whole = forms(profile, message)["plain"].draft
        bare = refitted(trade, message, whole.put(["e", trade.offer.id]), whole)
        title = f"{with_article(message)} whose offer is not marked as the root."
        yield ReadCases(profile, message).invalid(
            "unmarked-root", title, "MSG-1", bare, "tag.missing"
        )


def _feedback_class(name: str, status: str, code: str | None, meaning: str) -> CaseDraft:
    feedback = sample_trade().feedback.put(["status", status])
    draft = feedback.put(["reason_code", code]) if code else feedback.without("reason_code")
    title = f"The status {status}, with {code or 'no reason code'}, is of the class {meaning}."
    path = f"read/feedback-class/{name}"
    given = {"event": draft}
    return CaseDraft(path, title, "VAL-5", "feedback-class", given, {"class": meaning}, [MOBEE_0])


def _codes() -> Cases:
    for meaning, (codes, statuses) in _FEEDBACK_CLASSES.items():
        # A known code decides the class, so it goes with the status of another class.
        other_status = "refusal" if meaning == "failure" else "error"
        for code in codes:
            yield _feedback_class(code, other_status, code, meaning)

        for status in statuses:
            yield _feedback_class(f"{status}-unknown-code", status, "out_of_coffee", meaning)
            yield _feedback_class(f"{status}-no-code", status, None, meaning)

    for profile in WRITABLE:
        read = ReadCases(profile, "feedback")
        draft = sample_trade(profile).feedback
        title = "An unknown reason code."
        novel = draft.put(["reason_code", "out_of_coffee"])
        yield read.valid("unknown-code", title, "VAL-5", novel)

        for status in ("refusal", "claim_released", "progress"):
            title = f"A feedback with the status {status}."
            yield read.valid(f"status-{status}", title, "VAL-5", draft.put(["status", status]))

    title = "mobee-dvm has no refusal."
    refusal = sample_trade(DVM).feedback.put(["status", "refusal"])
    yield ReadCases(DVM, "feedback").invalid("status-refusal", title, "PRO-5", refusal, "tag.value")

    read = ReadCases(MAXPLAYER_1, "reject")
    reject = sample_trade(MAXPLAYER_1).reject
    for code in _REJECT_CODES:
        draft = reject.put(["reason_code", code])
        yield read.valid(f"code-{code}", f"A reject for {code}.", "VAL-5", draft)

    title = "A reject's codes are a closed set."
    novel = reject.put(["reason_code", "too_slow"])
    yield read.invalid("unknown-code", title, "VAL-5", novel, "tag.value")

    title = "A reader takes a reject of any length."
    long = reject.but(content="x" * 65 + "\u202e")
    yield read.valid("long-remark", title, "MSG-8", long)


def cases() -> Cases:
    for profile in PROFILES:
        for message in messages(profile):
            yield from _valid(profile, message)
            yield from _authors(profile, message)

    for profile in WRITABLE:
        for part in (_numbers, _texts, _execution, _references):
            yield from part(profile)
    yield from _conflicts()
    yield from _codes()
