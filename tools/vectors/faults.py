"""Each tag of each message: left out, repeated, cut short, and with a wrong value."""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from ..drafts import Draft, Tag
from .cases import DVM, PROFILES, RENAMED, WRITABLE, Case, Cases, Reading, trade
from .forms import Form, a, forms, messages
from .resigning import refitted


@dataclass(frozen=True)
class Wrong:
    """A value outside the grammar, for the element at `place`."""

    place: int
    words: str
    spoil: Callable[[str], str]
    cites: str = "VAL-1"


def upper(place: int = 1) -> Wrong:
    return Wrong(place, "is in upper case", str.upper, "VAL-2")


def padded(place: int = 1) -> Wrong:
    return Wrong(place, "has a leading zero", lambda text: f"0{text}", "VAL-3")


def says(value: str, place: int = 1) -> Wrong:
    return Wrong(place, f'says "{value}"' if value else "is empty", lambda _: value)


_HEX = "p commit job-hash creq-hash delivery_integrity_hash target-repo e e-root e-reply e-claim"
_NAMES = (
    "repo harness usage_transport model agents mobee_agent harness_family capabilities "
    "harness_variant hardware reason_code reason_detail"
)
_COUNTS = ("total", "input", "output", "reasoning", "cache_read", "cache_write")
# Any text is a task, an output or an agent, so those can only be too short.
WRONG = {
    **dict.fromkeys(_HEX.split(), upper()),
    **dict.fromkeys(_NAMES.split(), says("")),
    **dict.fromkeys(["sig-seller", "sig-buyer", "sig-seller-contribution"], upper(2)),
    **dict.fromkeys(["amount", "rate", "queue_depth", "wall_time"], padded()),
    **{f"tokens-{name}": padded() for name in _COUNTS},
    "param-deadline": padded(2),
    "param-accepts-delivery": says("", 2),
    "param-payment": says("later", 2),
    "payment": says("later"),
    "status": says("success"),
    "delivery": says("email"),
    "branch": says("--upload-pack=x"),
    "job-class": says("review"),
    "base": says("3" * 39, 2),
    "accepts": says("patch", -1),
    "creq": says("cashuBo2F0gaJhaUgA"),
    "mint": says("mint.example"),
    "accepted_mints": says("mint.example"),
    "metadata_trust": says("verified"),
    "cost": says("1e-3"),
    "delivery_kind": says("patch"),
    "d": says("seller"),
    "accepting": says("yes"),
    "harness_model": says("", 2),
}
# How many elements a tag needs, where that is not two.
_LENGTHS = dict.fromkeys(["amount", "wall_time", "base", "target-repo", "harness_model"], 3)
_LENGTHS |= {"param": 3, "sig": 3, "cost": 4}
_GROUPED = "job-class target-repo base accepts harness usage_transport metadata_trust wall_time"
_NEEDED = {
    "offer": f"delivery repo branch {_GROUPED}",
    "result": f"sig-seller-contribution {_GROUPED}",
    "receipt": _GROUPED,
    "claim": "payment",
    "heartbeat": "protocol_versions",
}
# A plain form has these, and a reader does without them.
_SPARE = {("feedback", "reason_code"), ("receipt", "creq-hash")}


def label(tag: Tag, message: str) -> str:
    """A name that tells a tag from the others in its message."""
    if tag[0] in ("param", "sig"):
        return f"{tag[0]}-{tag[1]}"
    if tag[0] == "tokens":
        return f"tokens-{tag[2]}"
    if tag[0] == "e" and message not in ("claim", "feedback"):
        return f"e-{tag[3]}" if tag[3:] else "e-claim"
    return tag[0]


def _slots(profile: str, message: str) -> Iterator[tuple[str, Form, int]]:
    """Each tag in the first form that has it. Of two p tags, the one that is not the author's."""
    seen = {"t"}
    for form in forms(profile, message).values():
        for index, tag in enumerate(form.draft.tags):
            if tag != ["p", form.draft.key.pubkey] and (name := label(tag, message)) not in seen:
                seen.add(name)
                yield name, form, index


def _needed(message: str, name: str, form: Form) -> bool:
    if form.name == "plain":
        return (message, name) not in _SPARE
    return name in _NEEDED.get(message, "").split()


def _faults(profile: str, message: str, name: str, form: Form, index: int) -> Cases:
    whole, tag = form.draft, form.draft.tags[index]

    def case(fault: str, title: str, cites: str, rule: str, *tags: Tag) -> Case:
        draft: Draft = whole.but(tags=[*whole.tags[:index], *tags, *whole.tags[index + 1 :]])
        event = refitted(trade(profile), message, draft, whole)
        title = f"{a(message)} {title}."
        return Reading(profile, message).bad(f"{fault}-{name}", title, cites, event, rule)

    if _needed(message, name, form):
        cites = "PRO-3 MSG-1" if name in ("v", "protocol_versions") else "MSG-1"
        yield case("missing", f"without its {name} tag", cites, "tag.missing")
    if name != "harness_model" and (profile in WRITABLE or index == 0):
        yield case("repeated", f"with its {name} tag twice", "MSG-2", "tag.repeated", tag, tag)
    if name in ("v", "protocol_versions"):
        words = f"whose {name} tag names an unknown version"
        yield case("wrong", words, "PRO-2", "profile.unsupported", [name, "7"])
        return
    if wrong := WRONG.get(name):
        spoilt = list(tag)
        spoilt[wrong.place] = wrong.spoil(tag[wrong.place])
        cites = "PRO-5 VAL-1" if (profile, name) == (DVM, "status") else wrong.cites
        yield case("wrong", f"whose {name} tag {wrong.words}", cites, "tag.value", spoilt)
    # Cut short, a tag that is found by a later element would be another tag.
    if (
        name not in ("e-root", "e-reply")
        and tag[0] != "tokens"
        and (profile == RENAMED or not wrong)
    ):
        short = tag[: _LENGTHS.get(tag[0], 2) - 1]
        yield case("short", f"whose {name} tag lacks an element", "VAL-1", "tag.value", short)


def cases() -> Cases:
    made = set()
    for profile in PROFILES:
        for message in messages(profile):
            for name, form, index in _slots(profile, message):
                for case in _faults(profile, message, name, form, index):
                    # Without its status, one message of kind 7000 is much like another.
                    if (event := (profile, case.input["event"].id)) not in made:
                        made.add(event)
                        yield case
