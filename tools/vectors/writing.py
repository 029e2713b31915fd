"""Writing each message, byte for byte."""

from ..drafts import BUYER, RIVAL
from ..trades import KINDS
from .cases import (
    MAX_U64,
    MAXPLAYER_1,
    WRITABLE,
    CaseDraft,
    Cases,
    Data,
    sample_trade,
    with_article,
)
from .forms import SampleForm, forms, offer_form, receipt_form, result_form


def present_fields(fields: Data) -> Data:
    """The fields without those that are None, at any depth."""
    kept = {}
    for name, value in fields.items():
        if isinstance(value, dict):
            kept[name] = present_fields(value)
        elif value is not None:
            kept[name] = value
    return kept


def write_case(profile: str, message: str, form: SampleForm, cites: str = "MSG-5") -> CaseDraft:
    """A case in which the form's fields must be written as the form's event."""
    draft = form.draft
    given = {
        "profile": profile,
        "message": message,
        "pubkey": draft.key.pubkey,
        "created_at": draft.created_at,
        "fields": present_fields(form.fields),
    }
    expected = {"kind": draft.kind, "tags": draft.tags, "content": draft.content, "id": draft.id}
    title = f"{with_article(message)} {form.words}."
    path = f"write/{profile}/{message}/{form.name}"
    return CaseDraft(path, title, cites, "write", given, expected, [profile])


def _edges(profile: str) -> Cases:
    trade = sample_trade(profile)
    for name, words, task in (
        ("escapes", "whose task needs escapes", 'say "a\\b"\t\x1b\n'),
        ("non-ascii", "whose task is outside ASCII", "h\xe9 e\u0301 \u2028 \U0001f41d </&>"),
        ("untrimmed", "whose task is sent untrimmed", "  Say hello.\n"),
    ):
        form = offer_form(trade.but(task=task)).named(name, words)
        yield write_case(profile, "offer", form, "ENV-3 MSG-5")

    expensive = trade.but(amount=MAX_U64)
    for message, make in (
        ("offer", offer_form),
        ("result", result_form),
        ("receipt", receipt_form),
    ):
        form = make(expensive).named("largest-amount", "for the largest amount")
        yield write_case(profile, message, form, "VAL-3 MSG-5")

    for name, words, parties in (
        ("key-order", "whose buyer's key sorts after its seller's", trade.but(buyer=RIVAL)),
        ("self-trade", "that keeps both p tags of a self-trade", trade.but(seller=BUYER)),
    ):
        fields = {
            "offer_id": parties.offer.id,
            "claim_id": parties.claim.id,
            "buyer": parties.buyer.pubkey,
            "seller": parties.seller.pubkey,
        }
        yield write_case(profile, "award", SampleForm(name, words, parties.award, fields))


def cases() -> Cases:
    for profile in WRITABLE:
        for message in KINDS[profile]:
            for form in forms(profile, message).values():
                if not form.read_only:
                    yield write_case(profile, message, form)
        yield from _edges(profile)

    plain = forms(MAXPLAYER_1, "reject")["plain"]
    remark = "\U0001f41d" * 64
    longest = plain.vary(
        "longest", "of 64 code points", plain.draft.but(content=remark), content=remark
    )
    yield write_case(MAXPLAYER_1, "reject", longest)
