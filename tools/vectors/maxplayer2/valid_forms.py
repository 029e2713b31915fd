"""Each valid form is read, decoded, read at the writer level, and written."""

from dataclasses import replace
from functools import cache

from ...trades import KINDS
from ..cases import MAXPLAYER_1, MAXPLAYER_2, CaseDraft, Cases
from ..forms import SampleForm
from ..reading import UNKNOWN_TAGS, with_reversed_tags
from .adopted_forms import adopted_forms
from .jobs import MessageCases
from .trade_forms import trade_forms

# The messages that version 2 adopts (PRO-9), and the requirement that defines each.
_ADOPTED = {
    "heartbeat": "MSG-10",
    "follow-up": "SES-2",
    **dict.fromkeys(["review-request", "review"], "REV-1"),
    **dict.fromkeys(["lot", "lot-status"], "CRD-1"),
    **dict.fromkeys(["swarm", "swarm-job", "membership", "decision"], "SWM-1"),
}


@cache
def all_forms() -> dict[MessageCases, list[SampleForm]]:
    """The valid forms of each message. The first is the plainest."""
    return {maker: list(forms) for maker, forms in (*trade_forms(), *adopted_forms())}


def has_base_forms(maker: MessageCases) -> bool:
    """Whether `../forms.py` has the message too, so that this package adds only further tags."""
    return maker.profile == MAXPLAYER_1 and maker.key in KINDS[MAXPLAYER_1]


def _cites(maker: MessageCases, form: SampleForm) -> str:
    """The requirements that a form shows, the most specific first."""
    ids = []
    if form.name == "self-trade":
        ids.append("MSG-9")
    if form.name == "session":
        ids.append("SES-1")
    if "turn" in form.name or maker.key.startswith("turn-"):
        ids.append("SES-3")
    if maker.message in _ADOPTED:
        ids.append(_ADOPTED[maker.message])
    if maker.profile == MAXPLAYER_2:
        ids.append("PRV-1" if maker.private else "PUB-1")
        ids.append("PRO-8")
    return " ".join(ids) or "MSG-1"


def _refused_at_writer_level(maker: MessageCases, form: SampleForm) -> CaseDraft:
    return maker.invalid(form.name, form.words, "MSG-5", form.draft, "canonical.form", strict=True)


def _valid(maker: MessageCases, form: SampleForm) -> Cases:
    cites = _cites(maker, form)
    yield maker.valid(form.name, form.words, cites, form.draft)
    yield maker.decoded(form, cites)
    if form.read_only:
        yield _refused_at_writer_level(maker, form)
    else:
        yield maker.valid(form.name, form.words, f"MSG-5 {cites}", form.draft, strict=True)
        yield maker.written(form, f"MSG-5 {cites}")


def _read_only_variants(maker: MessageCases, plain: SampleForm) -> Cases:
    """Variants of the plain form that a reader takes, and that a writer does not emit."""
    forms = [
        plain.vary("reversed", "with its tags in reverse order", with_reversed_tags(plain.draft))
    ]
    if maker.private:
        cites = "PRV-1"
    elif maker.profile == MAXPLAYER_2:
        cites = "PUB-2 MSG-8"
    else:
        cites = "MSG-8"
    if not maker.private:
        with_unknown = plain.draft.but(tags=[*UNKNOWN_TAGS, *plain.draft.tags])
        forms.append(plain.vary("unknown-tags", "that starts with unknown tags", with_unknown))
    for form in forms:
        yield maker.valid(form.name, form.words, cites, form.draft)
        yield maker.decoded(form, cites)
        yield _refused_at_writer_level(maker, form)


def _adopted(maker: MessageCases, form: SampleForm) -> Cases:
    """An adopted message is read and written as version 1, even under the profile maxplayer-2."""
    words = "in version 1, under the profile maxplayer-2"
    path = f"{MAXPLAYER_2}/adopted/{maker.key}"
    read = maker.valid(form.name, words, "PRO-9", form.draft)
    read = replace(read, expected={"valid": True, "message": maker.message})
    written = maker.written(replace(form, words=words), "PRO-9")
    for group, case in (("read", read), ("write", written)):
        yield replace(case, id=f"{group}/{path}", input=case.input | {"profile": MAXPLAYER_2})
    # The follow-up alone has a form in version 2.
    if maker.key != "follow-up":
        words = "that claims version 2"
        raised = form.draft.put(["v", "2"])
        yield maker.invalid("version-2", words, "PRO-9 PRO-2", raised, "profile.unsupported")


def cases() -> Cases:
    for maker, forms in all_forms().items():
        for form in forms:
            yield from _valid(maker, form)
        if not has_base_forms(maker):
            yield from _read_only_variants(maker, forms[0])
        if maker.key in _ADOPTED:
            yield from _adopted(maker, forms[0])
