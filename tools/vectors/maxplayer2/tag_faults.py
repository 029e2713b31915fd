"""Each tag that came with version 2: left out, repeated, made longer, and with a wrong value.

This works as `../tag_faults.py` does, on the forms of this package.
"""

from collections.abc import Iterator
from dataclasses import replace

from ...drafts import Tag
from ..cases import MAXPLAYER_1, MAXPLAYER_2, CaseDraft, Cases
from ..forms import SampleForm, without_tags
from ..forms import forms as base_forms
from ..refitting import refitted
from ..tag_faults import WRONG_VALUES, WrongValue, label, padded, says, upper
from .jobs import PUBLIC, VERSION_1, MessageCases
from .trade_forms import CARRIER_TAGS
from .valid_forms import all_forms, has_base_forms

_SWARMS = ("swarm", "swarm-job", "membership", "decision")
_WRONG_VALUES = WRONG_VALUES | {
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
# A wrong value for each tag that is closed in the private form, and free text in version 1.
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
# The tags in which a fault does not make the message invalid.
_LENIENT = {("claim", "session")}
# The tags without which a plain form is another form, or is valid still.
_OPTIONAL_IN_PLAIN_FORM = {
    "feedback": ["reason_code"],
    "receipt": ["creq-hash"],
    "turn-accept": ["e-reply", "e-claim"],
    "turn-feedback": ["e-reply", "e-root", "reason_code"],
}


def _label(tag: Tag, maker: MessageCases) -> str:
    """A name that tells a tag from the others in its message."""
    if tag[0] == "e" and len(tag) > 3:
        return f"e-{tag[3]}"
    if tag[0] == "e" and maker.key in ("lot-status", "decision"):
        return "e"
    return label(tag, message="")


def _tags_to_spoil(
    maker: MessageCases, forms: list[SampleForm]
) -> Iterator[tuple[str, SampleForm, int]]:
    """Each tag's label, the first form that has the tag, and its index there.

    The author's own p tag is left alone, and so are the tags that `../tag_faults.py` spoils.
    """
    seen = {"t"}
    if has_base_forms(maker):
        for form in base_forms(MAXPLAYER_1, maker.key).values():
            seen.update(_label(tag, maker) for tag in form.draft.tags)
    for form in forms:
        for index, tag in enumerate(form.draft.tags):
            name = _label(tag, maker)
            if name not in seen and tag != ["p", form.draft.key.pubkey]:
                seen.add(name)
                yield name, form, index


def _is_required(maker: MessageCases, name: str, form: SampleForm) -> bool:
    # Without one of these two, the event would be read as another profile or form.
    if name == "v" or (name == "visibility" and not maker.private):
        return False
    if name in CARRIER_TAGS:
        return True
    return form.name == "plain" and name not in _OPTIONAL_IN_PLAIN_FORM.get(maker.key, [])


def _wrong_value(maker: MessageCases, name: str) -> WrongValue | None:
    if maker.private and name in _CLOSED:
        return replace(_CLOSED[name], cites="PRV-2 VAL-1")
    return _WRONG_VALUES.get(name)


def _faults(maker: MessageCases, name: str, form: SampleForm, index: int) -> Cases:
    """The cases that spoil the form's tag at `index`, whose label is `name`."""
    original = form.draft
    tag = original.tags[index]

    def case(fault: str, words: str, cites: str, rule: str, *replacements: Tag) -> CaseDraft:
        draft = original.but(
            tags=[*original.tags[:index], *replacements, *original.tags[index + 1 :]]
        )
        # A private result does not echo its contribution, and a private request takes no odd id.
        if maker.key not in ("private-result", "private-claim"):
            trade = VERSION_1 if maker.key == "result" else PUBLIC
            draft = refitted(trade, maker.message, draft, original)
        return maker.invalid(f"{fault}-{name}", words, cites, draft, rule)

    if name == "p" and _is_required(maker, name, form):
        # With only its author's tag left, an event of version 2 would be a self-trade's.
        yield maker.invalid(
            "missing-p", "with no p tag", "MSG-1", without_tags(original, "p"), "tag.missing"
        )
    elif _is_required(maker, name, form):
        yield case("missing", f"without its {name} tag", "MSG-1", "tag.missing")
    if name != "harness_model":
        cites = "MSG-9" if name == "p" and maker.profile == MAXPLAYER_2 else "MSG-2"
        if maker.private:
            cites += " PRV-1"
        yield case("repeated", f"with its {name} tag twice", cites, "tag.repeated", tag, tag)

    wrong = _wrong_value(maker, name)
    if wrong:
        words = f"whose {name} tag {wrong.words}"
        yield case("wrong", words, wrong.cites, "tag.value", wrong.applied_to(tag))
    if name == "job" and maker.private:
        words = "with a further element in its job tag"
        yield case("longer", words, "PRV-1", "tag.unknown", [*tag, "x"])
    if maker.key in _SWARMS and name in ("d", "status", "decision"):
        words = f"with a further element in its {name} tag"
        yield case("longer", words, "SWM-1", "tag.value", [*tag, "x"])


def cases() -> Cases:
    for maker, forms in all_forms().items():
        # A fault in these tags of a heartbeat only makes a value unknown: see `adopted.py`.
        if maker.key == "heartbeat":
            continue
        if not has_base_forms(maker):
            unnamed = forms[0].draft.without("t")
            words = "that names no market"
            yield maker.invalid("missing-t", words, "PRO-1", unnamed, "profile.missing")

        for name, form, index in _tags_to_spoil(maker, forms):
            if (maker.key, name) not in _LENIENT:
                yield from _faults(maker, name, form, index)
