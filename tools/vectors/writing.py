"""Writing each message, byte for byte."""

from ..drafts import BUYER, RIVAL
from ..trades import KINDS
from .cases import RENAMED, U64, WRITABLE, Case, Cases, Data, trade
from .forms import Form, a, forms, offer_form, receipt_form, result_form


def present(fields: Data) -> Data:
    kept = {name: each for name, each in fields.items() if each is not None}
    return {name: present(each) if isinstance(each, dict) else each for name, each in kept.items()}


def writing(profile: str, message: str, form: Form, cites: str = "MSG-5") -> Case:
    draft = form.draft
    given = {"profile": profile, "message": message, "pubkey": draft.key.pubkey}
    more = {"created_at": draft.created_at, "fields": present(form.fields)}
    expected = {"kind": draft.kind, "tags": draft.tags, "content": draft.content, "id": draft.id}
    path, title = f"write/{profile}/{message}/{form.name}", f"{a(message)} {form.words}."
    return Case(path, title, cites, "write", given | more, expected, [profile])


def _named(form: Form, name: str, words: str) -> Form:
    return form.vary(name, words, form.draft)


def _edges(profile: str) -> Cases:
    t = trade(profile)
    for name, words, task in (
        ("escapes", "whose task needs escapes", 'say "a\\b"\t\x1b\n'),
        ("non-ascii", "whose task is outside ASCII", "h\xe9 e\u0301 \u2028 \U0001f41d </&>"),
        ("untrimmed", "whose task is sent untrimmed", "  Say hello.\n"),
    ):
        form = _named(offer_form(t.but(task=task)), name, words)
        yield writing(profile, "offer", form, "ENV-3 MSG-5")
    dear = t.but(amount=U64)
    for message, make in (
        ("offer", offer_form),
        ("result", result_form),
        ("receipt", receipt_form),
    ):
        form = _named(make(dear), "largest-amount", "for the largest amount")
        yield writing(profile, message, form, "VAL-3 MSG-5")
    for name, words, parties in (
        ("key-order", "whose buyer's key sorts after its seller's", t.but(buyer=RIVAL)),
        ("self-trade", "that keeps both p tags of a self-trade", t.but(seller=BUYER)),
    ):
        fields = {"offer_id": parties.offer.id, "claim_id": parties.claim.id}
        fields |= {"buyer": parties.buyer.pubkey, "seller": parties.seller.pubkey}
        yield writing(profile, "award", Form(name, words, parties.award, fields))


def cases() -> Cases:
    for profile in WRITABLE:
        for message in KINDS[profile]:
            for form in forms(profile, message).values():
                if not form.only_read:
                    yield writing(profile, message, form)
        yield from _edges(profile)
    plain = forms(RENAMED, "reject")["plain"]
    remark = "\U0001f41d" * 64
    longest = plain.vary(
        "longest", "of 64 code points", plain.draft.but(content=remark), content=remark
    )
    yield writing(RENAMED, "reject", longest)
