"""Each form is read, decoded, read at the writer level, and written."""

from dataclasses import replace
from functools import cache

from ...trades import KINDS
from ..cases import RENAMED, SECOND, Cases
from ..forms import Form
from ..reading import DECOYS, turned
from .adopted_forms import adopted_forms
from .subjects import Subject
from .trade_forms import trade_forms

_CHAPTERS = {
    "heartbeat": "MSG-10",
    "follow-up": "SES-2",
    **dict.fromkeys(["review-request", "review"], "REV-1"),
    **dict.fromkeys(["lot", "lot-status"], "CRD-1"),
    **dict.fromkeys(["swarm", "swarm-job", "membership", "decision"], "SWM-1"),
}


@cache
def all_forms() -> dict[Subject, list[Form]]:
    return {subject: list(made) for subject, made in (*trade_forms(), *adopted_forms())}


def is_released(subject: Subject) -> bool:
    """Whether the message was in version 1 from the start, so that only its later tags are new."""
    return subject.profile == RENAMED and subject.key in KINDS[RENAMED]


def _cites(subject: Subject, form: Form) -> str:
    own = ["MSG-9"] * (form.name == "self-trade") + ["SES-1"] * (form.name == "session")
    own += ["SES-3"] * ("turn" in form.name or subject.key.startswith("turn-"))
    own += [_CHAPTERS[subject.message]] if subject.message in _CHAPTERS else []
    if subject.profile == SECOND:
        own += ["PRV-1" if subject.private else "PUB-1", "PRO-8"]
    return " ".join(own) or "MSG-1"


def _valid(subject: Subject, form: Form) -> Cases:
    cites, name, words, draft = _cites(subject, form), form.name, form.words, form.draft
    yield subject.good(name, words, cites, draft)
    yield subject.decoded(form, cites)
    if form.only_read:
        yield subject.bad(name, words, "MSG-5", draft, "canonical.form", strict=True)
    else:
        yield subject.good(name, words, f"MSG-5 {cites}", draft, strict=True)
        yield subject.written(form, f"MSG-5 {cites}")


def _freedoms(subject: Subject, plain: Form) -> Cases:
    """What a reader takes, and a writer does not emit."""
    forms = [plain.vary("reversed", "with its tags in reverse order", turned(plain.draft))]
    cites = "PRV-1" if subject.private else "PUB-2 MSG-8" if subject.profile == SECOND else "MSG-8"
    if not subject.private:
        decoyed = plain.draft.but(tags=[*DECOYS, *plain.draft.tags])
        forms.append(plain.vary("unknown-tags", "that starts with unknown tags", decoyed))
    for form in forms:
        yield subject.good(form.name, form.words, cites, form.draft)
        yield subject.decoded(form, cites)
        yield subject.bad(form.name, form.words, "MSG-5", form.draft, "canonical.form", strict=True)


def _adopted(subject: Subject, form: Form) -> Cases:
    """The profile that is named is version 2, and the event is of version 1 all the same."""
    words, path = "in version 1, under the profile maxplayer-2", f"{SECOND}/adopted/{subject.key}"
    read = subject.good(form.name, words, "PRO-9", form.draft)
    read = replace(read, expected={"valid": True, "message": subject.message})
    written = subject.written(replace(form, words=words), "PRO-9")
    for group, case in (("read", read), ("write", written)):
        yield replace(case, id=f"{group}/{path}", input=case.input | {"profile": SECOND})
    words, raised = "that claims version 2", form.draft.put(["v", "2"])
    if subject.key != "follow-up":
        yield subject.bad("version-2", words, "PRO-9 PRO-2", raised, "profile.unsupported")


def cases() -> Cases:
    for subject, forms in all_forms().items():
        for form in forms:
            yield from _valid(subject, form)
        if not is_released(subject):
            yield from _freedoms(subject, forms[0])
        if subject.key in _CHAPTERS:
            yield from _adopted(subject, forms[0])
