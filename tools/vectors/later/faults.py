"""Each later tag of each message: left out, repeated, made longer, and with a wrong value."""

from collections.abc import Iterator

from ...drafts import Tag
from ..cases import RENAMED, SECOND, Case, Cases
from ..faults import WRONG, Wrong, label, padded, says, upper
from ..forms import Form, lacking
from ..forms import forms as released_forms
from ..resigning import refitted
from .forms import all_forms, is_released
from .subjects import EARLIER, PUBLIC, Subject

_SWARMS = ("swarm", "swarm-job", "membership", "decision")
_WRONG = WRONG | {
    **dict.fromkeys(["job", "award", "content-id", "content-commitment", "request_nonce"], upper()),
    **dict.fromkeys(["turn", "expiration", "starts", "ends", "budget", "since"], padded()),
    **dict.fromkeys(["param-harness_family", "param-harness_model"], says("", 2)),
    **dict.fromkeys(["param-capability", "param-checks-env"], says("", 2)),
    **dict.fromkeys(["g", "w"], says("mint.example")),
    **dict.fromkeys(["u", "x"], says("usd")),
    **dict.fromkeys(["name", "title"], says(" ")),
    "turn_status": says("stuck"),
    "context": says("kept"),
    "classifier": says("2", 2),
    "d": says("Not a slug"),
    "a": says("30344:math"),
    "tasks": says("secret"),
    "minutes": says("481"),
    "decision": says("maybe"),
}
# In these tags, version 1 takes free text.
_CLOSED = {
    "visibility": says("secret"),
    "discovery": says("invited"),
    "output": says("text/plain"),
    "session": says("2"),
    "agents": says("my-agent", -1),
    "harness_family": says("my-family", -1),
    "capabilities": says("zig", -1),
    "reason_code": says("out_of_coffee"),
    "param-accepts-delivery": says("mail", -1),
    "param-agent": says("my-agent", 2),
    "param-harness_family": says("my-family", 2),
    "param-capability": says("zig", -1),
    "param-checks-env": says("laptop", 2),
    "branch": says("maxplayer/11111111"),
    "repo": says("https://git.example/fork.git"),
    "mint": says("http://mint.example"),
}
# A fault in one of these does not make the message invalid.
_LENIENT = {("claim", "session")}
# Without one of these, a plain form is another form, or is valid still.
_SPARE = {
    "feedback": "reason_code",
    "receipt": "creq-hash",
    "turn-accept": "e-reply e-claim",
    "turn-feedback": "e-reply e-root reason_code",
}
_PAIRED = ("content-id", "content-commitment")


def _label(tag: Tag, subject: Subject) -> str:
    if tag[0] == "e" and tag[3:]:
        return f"e-{tag[3]}"
    return "e" if tag[0] == "e" and subject.key in ("lot-status", "decision") else label(tag, "")


def _slots(subject: Subject, forms: list[Form]) -> Iterator[tuple[str, Form, int]]:
    """Each tag in the first form that has it. Of two p tags, the one that is not the author's."""
    seen = {"t"}
    if is_released(subject):
        earlier = released_forms(RENAMED, subject.key).values()
        seen |= {_label(tag, subject) for form in earlier for tag in form.draft.tags}
    for form in forms:
        for index, tag in enumerate(form.draft.tags):
            if tag != ["p", form.draft.key.pubkey] and (name := _label(tag, subject)) not in seen:
                seen.add(name)
                yield name, form, index


def _needed(subject: Subject, name: str, form: Form) -> bool:
    if name == "v" or (name == "visibility" and not subject.private):
        return False
    spare = _SPARE.get(subject.key, "").split()
    return name in _PAIRED or (form.name == "plain" and name not in spare)


def _wrong(subject: Subject, name: str) -> tuple[Wrong | None, str]:
    if subject.private and name in _CLOSED:
        return _CLOSED[name], "PRV-2 VAL-1"
    wrong = _WRONG.get(name)
    return wrong, wrong.cites if wrong else ""


def _faults(subject: Subject, name: str, form: Form, index: int) -> Cases:
    whole, tag = form.draft, form.draft.tags[index]

    def case(fault: str, words: str, cites: str, rule: str, *tags: Tag) -> Case:
        draft = whole.but(tags=[*whole.tags[:index], *tags, *whole.tags[index + 1 :]])
        # A private result does not echo its contribution, and a private request takes no odd id.
        if subject.key not in ("private-result", "private-claim"):
            t = EARLIER if subject.key == "result" else PUBLIC
            draft = refitted(t, subject.message, draft, whole)
        return subject.bad(f"{fault}-{name}", words, cites, draft, rule)

    wrong, wrong_cites = _wrong(subject, name)
    if name == "p" and _needed(subject, name, form):
        # With only its author's tag left, an event of version 2 would be a self-trade's.
        yield subject.bad("missing-p", "with no p tag", "MSG-1", lacking(whole, "p"), "tag.missing")
    elif _needed(subject, name, form):
        yield case("missing", f"without its {name} tag", "MSG-1", "tag.missing")
    if name != "harness_model":
        cites = "MSG-9" if name == "p" and subject.profile == SECOND else "MSG-2"
        cites += " PRV-1" * subject.private
        yield case("repeated", f"with its {name} tag twice", cites, "tag.repeated", tag, tag)
    if wrong:
        spoilt = list(tag)
        spoilt[wrong.place] = wrong.spoil(tag[wrong.place])
        yield case("wrong", f"whose {name} tag {wrong.words}", wrong_cites, "tag.value", spoilt)
    if name == "job" and subject.private:
        words = "with a further element in its job tag"
        yield case("longer", words, "PRV-1", "tag.unknown", [*tag, "x"])
    if subject.key in _SWARMS and name in ("d", "status", "decision"):
        words = f"with a further element in its {name} tag"
        yield case("longer", words, "SWM-1", "tag.value", [*tag, "x"])


def cases() -> Cases:
    for subject, forms in all_forms().items():
        if subject.key == "heartbeat":
            continue
        if not is_released(subject):
            unnamed = forms[0].draft.without("t")
            words = "that names no market"
            yield subject.bad("missing-t", words, "PRO-1", unnamed, "profile.missing")
        for name, form, index in _slots(subject, forms):
            if (subject.key, name) not in _LENIENT:
                yield from _faults(subject, name, form, index)
