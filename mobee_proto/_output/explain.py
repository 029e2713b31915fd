"""`explain`: a rule, kind, message, profile or requirement, from the catalogue and the schemas.

The reference pages of the manual use the first four functions too, so both say the same.
"""

from difflib import get_close_matches
from pathlib import PurePosixPath
from textwrap import indent

from .._catalogue import rules
from .._schema.model import Group, Message, Profile, Slot, Wire
from .._schema.requirements import requirements
from .._schema.sharing import readings
from .._text import either, quote
from .terminal import Style

# The words for a slot's minimum and maximum count.
_COUNTS = {(0, 1): "optional", (1, 2): "once or twice", (2, 2): "twice", (0, None): "any number"}
_REQUEST_CHECKS = ("request", "exact-request")
# How a table, a list and a code block start in Markdown. Wrapping one would spoil it.
_PREFORMATTED = ("|", "- ", "1. ", "```")
_MAX_KIND_DIGITS = 8
_MAX_SUGGESTIONS = 6


def presence(slot: Slot, group: Group | None) -> str:
    """How often the tag is there, in a few words."""
    text = _COUNTS.get((slot.min_count, slot.max_count), "required")
    if slot.tag.parties:
        text += f": {', then '.join(slot.tag.fields)}"
    emit = slot.emit
    lenient = slot.lenient
    if group:
        text += f" in the {group.name} group"
        emit = emit or group.emit
        lenient = lenient or group.lenient
    if emit == "always":
        text += "; writers emit it"
    elif emit == "never":
        text += "; only read"
    if lenient:
        text += "; ignored if malformed"
    if slot.any_place:
        text += "; its place is not confirmed"
    return text


def picked_by(message: Message) -> str | None:
    """How a reader knows this form of a message from its plain one."""
    if message.form is None:
        return None
    signs = [f"has {selector.form}" for selector in message.form.marks]
    signs += [f"lacks {selector.form}" for selector in message.form.without]
    condition = " and ".join(signs) or "has this profile's version"
    return f"A reader takes a message of kind {message.kind} for this form if it {condition}."


def further_rules(message: Message) -> list[str]:
    """What is true of a message beyond its tags one by one, as sentences."""
    sentences = [rule.description for rule in message.rules]
    if message.closed:
        sentences.append(
            "The set of tags is closed: no other tag, and no further element, is taken."
        )
    checks = message.checks or ()
    faults = [
        f"The rule `{check.rule}` is broken if {check.problem[0].lower()}{check.problem[1:]}."
        for check in checks
        if check.type not in _REQUEST_CHECKS
    ]
    return sentences + list(dict.fromkeys(faults))


def content_words(message: Message) -> str:
    """What a message's content is, in a few words."""
    content = message.content
    if content is None:
        return "empty"
    forms = []
    if content.template:
        forms.append(f"`{content.template.replace('{', '<').replace('}', '>')}`")
    if content.value.json:
        payload = PurePosixPath(content.value.json.path).stem
        forms.append(f"`<{content.field}>`, as JSON that fits the payload `{payload}`")
    elif content.field:
        forms.append(f"`<{content.field}>` ({content.value.description.rstrip('.')})")
    return ", or else ".join(forms) or "empty"


def _messages(profile: Profile) -> dict[str, Message]:
    """A profile's messages by name, with those that only a reader has, such as award-or-accept."""
    return {message.name: message for message, _ in readings(profile)} | profile.messages


class Explainer:
    """Gives the lines that `explain` prints, about one profile or about them all."""

    def __init__(self, wire: Wire, style: Style, profile: str | None) -> None:
        self._wire = wire
        self._style = style
        self._profiles = [wire.profiles[profile]] if profile else list(wire.profiles.values())

    def index(self) -> list[str]:
        """The profiles and the rules, in brief."""
        lines = []
        for profile in self._profiles:
            lines += [*self._profile(profile), ""]
        lines.append(self._title("Rules"))
        return lines + [f"  {name:<28}{rule.summary}" for name, rule in rules().items()]

    def explain(self, topic: str) -> list[str]:
        """One topic in full. Raises `LookupError`, which suggests what may have been meant."""
        name = topic.strip().lower()
        if name in rules():
            return self._rule(name)
        if name.upper() in requirements():
            return self._requirement(name.upper())
        if name in self._wire.profiles:
            return self._profile(self._wire.profiles[name])
        if name.isascii() and name.isdigit() and len(name) <= _MAX_KIND_DIGITS:
            return self._kind(int(name))
        with_message = [profile for profile in self._profiles if name in _messages(profile)]
        if with_message:
            return self._message(name, with_message)
        for profile in self._profiles:
            if name in profile.payloads:
                return self._payload(name, profile)
        raise LookupError(self._not_found(topic, name))

    def _not_found(self, topic: str, name: str) -> str:
        all_profiles = self._wire.profiles.values()
        elsewhere = [profile.name for profile in all_profiles if name in _messages(profile)]
        if elsewhere:
            return f"{self._profiles[0].name} has no {name}: try {either(elsewhere)}"
        known = [*rules(), *self._wire.profiles]
        for profile in self._profiles:
            known.extend(_messages(profile))
        similar = get_close_matches(name, set(known), n=3)
        if not similar:
            similar = [candidate for candidate in known if candidate.startswith(name)]
        problem = f"no rule, kind, message or profile is called {quote(topic)}."
        if similar:
            return f"{problem} Did you mean {either(similar[:_MAX_SUGGESTIONS])}?"
        return f"{problem} `mobee-proto explain` lists them."

    def _title(self, text: str) -> str:
        return self._style.paint(text, bold=True)

    def _paragraph(self, text: str, indent: str = "  ") -> str:
        """Prose, which is wrapped even in a pipe."""
        return Style(width=self._style.width or 100).wrap(text, indent)

    def _rule(self, name: str) -> list[str]:
        rule = rules()[name]
        return [
            f"{self._style.level(name, rule.severity)} ({rule.severity}): {rule.summary}",
            "",
            self._paragraph(rule.explanation),
            "",
            self._paragraph(f"Remedy: {rule.remedy}"),
            "",
            *self._requirement(rule.requirement),
        ]

    def _requirement(self, name: str) -> list[str]:
        requirement = requirements()[name]
        lines = [self._title(f"Requirement {name}: {requirement.place}")]
        lines.append(f"  For: {', '.join(requirement.classes)}")
        for block in requirement.blocks:
            lines.append("")
            if block.startswith(_PREFORMATTED):
                lines.append(indent(block, "  "))
            else:
                lines.append(self._paragraph(block))
        return lines

    def _profile(self, profile: Profile) -> list[str]:
        use = "read and write" if profile.writable else "read only"
        title = f"{profile.name}: namespace {profile.namespace}, version {profile.version}; {use}"
        if profile.default:
            title += "; the default"
        kinds = ", ".join(f"{name} {kind}" for name, kind in profile.kinds.items())
        return [self._title(title), self._paragraph(profile.description), self._paragraph(kinds)]

    def _payload(self, name: str, profile: Profile) -> list[str]:
        return [
            self._title(name),
            self._paragraph(profile.payloads[name].description),
            f"For its schema, run: mobee-proto schema {profile.name} {name}",
        ]

    def _kind(self, kind: int) -> list[str]:
        lines = []
        borrowed: set[str] = set()
        for profile in self._profiles:
            lines += self._kind_in(profile, kind)
            borrowed.update(name for name, number in profile.borrowed.items() if number == kind)
        lines += [f"  {name}: borrowed from another specification" for name in sorted(borrowed)]
        if not lines:
            raise LookupError(f"no profile uses kind {kind}, so it gets the envelope checks alone")
        return [self._title(f"Kind {kind}"), *lines, *self._message_of(kind)]

    def _message_of(self, kind: int) -> list[str]:
        """The kind's message and its tags, as the first profile that has the kind writes it."""
        for profile in self._profiles:
            names = [name for name, number in profile.kinds.items() if number == kind]
            if names:
                having = [each for each in self._profiles if each.kinds.get(names[0]) == kind]
                return [line for name in names for line in ["", *self._message(name, having)]]
        return []

    def _kind_in(self, profile: Profile, kind: int) -> list[str]:
        """The profile's messages of this kind and, if there are several, what tells them apart."""
        authors = {
            message.meaning: message.author
            for message in profile.messages.values()
            if message.kind == kind
        }
        if not authors:
            return []
        named = ", ".join(f"{name} (by the {author})" for name, author in authors.items())
        lines = [f"  {profile.name}: {named}"]
        if len(authors) == 1:
            return lines
        for message, marker in readings(profile):
            if message.kind != kind:
                continue
            if marker:
                lines.append(self._paragraph(f"{marker.form} marks the {message.name}.", "    "))
            else:
                lines.append(self._paragraph(message.description, "    "))
        return lines

    def _message(self, name: str, profiles: list[Profile]) -> list[str]:
        """Each form of the message in the first of these profiles, and a pointer to the others."""
        first, *others = profiles
        lines = self._form(first, _messages(first)[name])
        for message in first.messages.values():
            if message.form and message.meaning == name:
                lines += ["", *self._form(first, message)]
        if others:
            kinds = ", ".join(
                f"{profile.name} (kind {_messages(profile)[name].kind})" for profile in others
            )
            lines += ["", self._paragraph(f"Use --profile for its form in {kinds}.", "")]
        return lines

    def _form(self, profile: Profile, message: Message) -> list[str]:
        title = f"{message.name} in {profile.name}: kind {message.kind}, by the {message.author}"
        lines = [self._title(title), self._paragraph(message.description)]
        if owner := profile.owners.get(message.name):
            lines.append(self._paragraph(f"It is written as in {owner}, with that version."))
        if picked := picked_by(message):
            lines.append(self._paragraph(picked))
        lines += ["", "Tags, in the order that writers emit them:"]
        for slot, group in message.slots():
            lines.append(f"  {slot.tag.form}  {self._style.paint(presence(slot, group), dim=True)}")
            lines.append(self._paragraph(slot.tag.description, "      "))
        lines += ["", self._paragraph(f"Content: {content_words(message)}.", "")]
        if further := further_rules(message):
            lines += ["", "Also:", *map(self._paragraph, further)]
        return lines
