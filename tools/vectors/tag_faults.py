"""Each tag of each message: left out, repeated, cut short, and with a wrong value.

The cases follow from the valid forms in `forms.py`. Each tag is taken from the first form that has
it and spoilt in one way at a time. The event is then refitted, so that it has no other fault. The
tables below say what a wrong value is for each tag, and which tags a form cannot do without.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass

from ..drafts import Tag
from .cases import (
    DVM,
    MAXPLAYER_1,
    PROFILES,
    WRITABLE,
    CaseDraft,
    Cases,
    ReadCases,
    sample_trade,
    with_article,
)
from .forms import SampleForm, forms, messages
from .refitting import refitted


@dataclass(frozen=True)
class WrongValue:
    """A way to put one element of a tag outside its grammar."""

    position: int
    words: str  # for the case's title
    spoil: Callable[[str], str]
    cites: str = "VAL-1"

    def applied_to(self, tag: Tag) -> Tag:
        spoilt = list(tag)
        spoilt[self.position] = self.spoil(tag[self.position])
        return spoilt


def upper(position: int = 1) -> WrongValue:
    return WrongValue(position, "is in upper case", str.upper, "VAL-2")


def padded(position: int = 1) -> WrongValue:
    return WrongValue(position, "has a leading zero", lambda text: f"0{text}", "VAL-3")


def says(value: str, position: int = 1) -> WrongValue:
    words = f'says "{value}"' if value else "is empty"
    return WrongValue(position, words, lambda _: value)


_HEX_TAGS = ("p", "commit", "job-hash", "creq-hash", "delivery_integrity_hash", "target-repo")
_REFERENCE_TAGS = ("e", "e-root", "e-reply", "e-claim")
_NONEMPTY_TAGS = (
    "repo",
    "harness",
    "usage_transport",
    "model",
    "agents",
    "mobee_agent",
    "harness_family",
    "capabilities",
    "harness_variant",
    "hardware",
    "reason_code",
    "reason_detail",
)
_TOKEN_COUNTS = ("total", "input", "output", "reasoning", "cache_read", "cache_write")
# A wrong value for each tag, by its label. Any text is a task, an output or an agent, so those
# tags have none.
WRONG_VALUES = {
    **dict.fromkeys([*_HEX_TAGS, *_REFERENCE_TAGS], upper()),
    **dict.fromkeys(_NONEMPTY_TAGS, says("")),
    **dict.fromkeys(["sig-seller", "sig-buyer", "sig-seller-contribution"], upper(2)),
    **dict.fromkeys(["amount", "rate", "queue_depth", "wall_time"], padded()),
    **{f"tokens-{name}": padded() for name in _TOKEN_COUNTS},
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
_LENGTHS = {
    "amount": 3,
    "wall_time": 3,
    "base": 3,
    "target-repo": 3,
    "harness_model": 3,
    "param": 3,
    "sig": 3,
    "cost": 4,
}
_CONTRIBUTION_GROUP = ("job-class", "target-repo", "base", "accepts")
_EXECUTION_GROUP = ("harness", "usage_transport", "metadata_trust", "wall_time")
# The tags that a form other than the plain one cannot do without.
_REQUIRED_IN_OTHER_FORMS = {
    "offer": ("delivery", "repo", "branch", *_CONTRIBUTION_GROUP),
    "result": ("sig-seller-contribution", *_CONTRIBUTION_GROUP, *_EXECUTION_GROUP),
    "receipt": _EXECUTION_GROUP,
    "claim": ("payment",),
    "heartbeat": ("protocol_versions",),
}
# The tags that a plain form has, and that a reader does without.
_OPTIONAL_IN_PLAIN_FORM = {("feedback", "reason_code"), ("receipt", "creq-hash")}
_VERSION_TAGS = ("v", "protocol_versions")


def label(tag: Tag, message: str) -> str:
    """A name that tells a tag from the others in its message."""
    if tag[0] in ("param", "sig"):
        return f"{tag[0]}-{tag[1]}"
    if tag[0] == "tokens":
        return f"tokens-{tag[2]}"
    if tag[0] == "e" and message not in ("claim", "feedback"):
        return f"e-{tag[3]}" if len(tag) > 3 else "e-claim"
    return tag[0]


def _tags_to_spoil(profile: str, message: str) -> Iterator[tuple[str, SampleForm, int]]:
    """Each tag's label, the first form that has the tag, and its index there.

    The author's own p tag is left alone, and `profiles.py` has the cases for the t tag.
    """
    seen = {"t"}
    for form in forms(profile, message).values():
        for index, tag in enumerate(form.draft.tags):
            name = label(tag, message)
            if name not in seen and tag != ["p", form.draft.key.pubkey]:
                seen.add(name)
                yield name, form, index


def _is_required(message: str, name: str, form: SampleForm) -> bool:
    if form.name == "plain":
        return (message, name) not in _OPTIONAL_IN_PLAIN_FORM
    return name in _REQUIRED_IN_OTHER_FORMS.get(message, ())


def _faults(profile: str, message: str, name: str, form: SampleForm, index: int) -> Cases:
    """The cases that spoil the form's tag at `index`, whose label is `name`."""
    original = form.draft
    tag = original.tags[index]

    def case(fault: str, words: str, cites: str, rule: str, *replacements: Tag) -> CaseDraft:
        tags = [*original.tags[:index], *replacements, *original.tags[index + 1 :]]
        event = refitted(sample_trade(profile), message, original.but(tags=tags), original)
        title = f"{with_article(message)} {words}."
        return ReadCases(profile, message).invalid(f"{fault}-{name}", title, cites, event, rule)

    if _is_required(message, name, form):
        cites = "PRO-3 MSG-1" if name in _VERSION_TAGS else "MSG-1"
        yield case("missing", f"without its {name} tag", cites, "tag.missing")
    # harness_model may repeat. For a profile that is only read, the first tag stands for all.
    if name != "harness_model" and (profile in WRITABLE or index == 0):
        yield case("repeated", f"with its {name} tag twice", "MSG-2", "tag.repeated", tag, tag)
    if name in _VERSION_TAGS:
        words = f"whose {name} tag names an unknown version"
        yield case("wrong", words, "PRO-2", "profile.unsupported", [name, "7"])
        return

    wrong = WRONG_VALUES.get(name)
    if wrong:
        cites = "PRO-5 VAL-1" if profile == DVM and name == "status" else wrong.cites
        words = f"whose {name} tag {wrong.words}"
        yield case("wrong", words, cites, "tag.value", wrong.applied_to(tag))
    # Cut short, a tag that is found by a later element would be another tag.
    if name in ("e-root", "e-reply") or tag[0] == "tokens":
        return
    # maxplayer-1 has every tag cut short. The others have only the tags with no wrong value.
    if profile == MAXPLAYER_1 or not wrong:
        short = tag[: _LENGTHS.get(tag[0], 2) - 1]
        yield case("short", f"whose {name} tag lacks an element", "VAL-1", "tag.value", short)


def cases() -> Cases:
    # Without its status, one message of kind 7000 can be the same event as another.
    seen = set()
    for profile in PROFILES:
        for message in messages(profile):
            for name, form, index in _tags_to_spoil(profile, message):
                for case in _faults(profile, message, name, form, index):
                    event_id = case.input["event"].id
                    if (profile, event_id) not in seen:
                        seen.add((profile, event_id))
                        yield case
