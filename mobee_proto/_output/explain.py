"""`explain`: a rule, a kind, a message or a profile, from the catalogue and the schemas."""

from difflib import get_close_matches
from textwrap import indent

from .._catalogue import rules
from .._schema.model import Group, Message, Profile, Slot, Wire
from .._schema.requirements import requirements
from .._schema.sharing import readings
from .._text import either, quote
from .terminal import Style

_REQUESTS = ("request", "exact-request")


def presence(slot: Slot, group: Group | None) -> str:
    """How often the tag is there, in a few words."""
    words = {(0, 1): "optional", (1, 2): "once or twice", (2, 2): "twice", (0, None): "any number"}
    text = words.get((slot.min_count, slot.max_count), "required")
    if slot.tag.parties:
        text += f": {', then '.join(slot.tag.fields)}"
    if group:
        text += f" in the {group.name} group"
    emit = slot.emit or (group.emit if group else None)
    text += {"always": "; writers emit it", "never": "; only read", None: ""}[emit]
    if slot.lenient or (group and group.lenient):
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
    when = f"if it {' and '.join(signs)}" if signs else "if it has this profile's version"
    return f"A reader takes a message of kind {message.kind} for this form {when}."


def further_rules(message: Message) -> list[str]:
    """What holds of a message beyond its tags one by one, as sentences."""
    rules = [rule.description for rule in message.rules]
    if message.closed:
        rules.append("The set of tags is closed: no other tag, and no further element, is taken.")
    refused = (check.problem for check in message.checks or () if check.type not in _REQUESTS)
    return rules + [
        f"A finding if: {problem[0].lower()}{problem[1:]}." for problem in dict.fromkeys(refused)
    ]


def content_words(message: Message) -> str:
    """What a message's content is, in a few words."""
    content = message.content
    forms = []
    if content and content.template:
        forms.append(f"`{content.template.replace('{', '<').replace('}', '>')}`")
    if content and content.value.json:
        name = content.value.json.path.rpartition("/")[2].removesuffix(".json")
        forms.append(f"`<{content.field}>`, as JSON that fits the payload `{name}`")
    elif content and content.field:
        forms.append(f"`<{content.field}>` ({content.value.description.rstrip('.')})")
    return ", or else ".join(forms) or "empty"


class Explainer:
    def __init__(self, wire: Wire, style: Style, profile: str | None) -> None:
        self._wire, self._style = wire, style
        self._profiles = [wire.profiles[profile]] if profile else list(wire.profiles.values())

    def explain(self, topic: str) -> list[str]:
        """Raises `LookupError`, which suggests what may have been meant."""
        word = topic.strip().lower()
        if word in rules():
            return self._rule(word)
        if word.upper() in requirements():
            return self._requirement(word.upper())
        if word in self._wire.profiles:
            return self._profile(self._wire.profiles[word])
        if word.isascii() and word.isdigit() and len(word) < 9:
            return self._kind(int(word))
        found = [(p, m) for p in self._profiles for m in self._messages(p) if m.name == word]
        if found:
            return self._message(found)
        for profile in self._profiles:
            if payload := profile.payloads.get(word):
                how = f"For its schema, run: mobee-proto schema {profile.name} {word}"
                title = self._style.paint(word, bold=True)
                return [title, self._paragraph(payload.description), how]
        owners = [p.name for p in self._wire.profiles.values() if word in self._names(p)]
        if owners:
            raise LookupError(f"{self._profiles[0].name} has no {word}: try {either(owners)}")
        known = [*rules(), *self._wire.profiles]
        known += [name for each in self._profiles for name in self._names(each)]
        close = get_close_matches(word, set(known), n=3) or [k for k in known if k.startswith(word)]
        hint = (
            f"Did you mean {either(close[:6])}?" if close else "`mobee-proto explain` lists them."
        )
        raise LookupError(f"no rule, kind, message or profile is called {quote(topic)}. {hint}")

    def index(self) -> list[str]:
        lines = [line for profile in self._profiles for line in (*self._profile(profile), "")]
        lines.append(self._style.paint("Rules", bold=True))
        return lines + [f"  {name:<28}{rule.summary}" for name, rule in rules().items()]

    @staticmethod
    def _messages(profile: Profile) -> list[Message]:
        return list(({m.name: m for m, _ in readings(profile)} | profile.messages).values())

    def _names(self, profile: Profile) -> list[str]:
        return [message.name for message in self._messages(profile)]

    def _paragraph(self, text: str, indent: str = "  ") -> str:
        return Style(width=self._style.width or 100).wrap(text, indent)

    def _rule(self, name: str) -> list[str]:
        rule = rules()[name]
        title = f"{self._style.level(name, rule.severity)} ({rule.severity}): {rule.summary}"
        texts = [rule.explanation, f"Remedy: {rule.remedy}"]
        lines = [line for text in texts for line in ("", self._paragraph(text))]
        return [title, *lines, "", *self._requirement(rule.requirement)]

    def _requirement(self, name: str) -> list[str]:
        requirement = requirements()[name]
        lines = [self._style.paint(f"Requirement {name}: {requirement.place}", bold=True)]
        for block in requirement.blocks:
            laid_out = block.startswith(("|", "- ", "1. ", "```"))
            lines += ["", indent(block, "  ") if laid_out else self._paragraph(block)]
        return lines

    def _profile(self, profile: Profile) -> list[str]:
        use = "read and write" if profile.writable else "read only"
        identity = f"namespace {profile.namespace}, version {profile.version}"
        title = f"{profile.name}: {identity}; {use}{'; the default' * profile.default}"
        kinds = ", ".join(f"{name} {kind}" for name, kind in profile.kinds.items())
        return [
            self._style.paint(title, bold=True),
            *map(self._paragraph, (profile.description, kinds)),
        ]

    def _kind(self, kind: int) -> list[str]:
        lines = []
        for profile in self._profiles:
            messages = {m.meaning: m for m in profile.messages.values() if m.kind == kind}
            if messages:
                named = ", ".join(f"{name} (by the {m.author})" for name, m in messages.items())
                lines.append(f"  {profile.name}: {named}")
            for message, marker in readings(profile):
                if message.kind == kind and len(messages) > 1:
                    how = (
                        f"{marker.form} marks the {message.name}."
                        if marker
                        else message.description
                    )
                    lines.append(self._paragraph(how, "    "))
        borrowed = {name for p in self._profiles for name, n in p.borrowed.items() if n == kind}
        lines += [f"  {name}: borrowed from another specification" for name in sorted(borrowed)]
        if not lines:
            raise LookupError(f"no profile uses kind {kind}, so it gets the envelope checks alone")
        return [self._style.paint(f"Kind {kind}", bold=True), *lines]

    def _message(self, found: list[tuple[Profile, Message]]) -> list[str]:
        (profile, message), *others = found
        lines = self._form(profile, message)
        for form in profile.messages.values():
            if form.form and form.meaning == message.name:
                lines += ["", *self._form(profile, form)]
        if others:
            kinds = ", ".join(f"{each.name} (kind {other.kind})" for each, other in others)
            lines += ["", self._paragraph(f"Use --profile for its form in {kinds}.", "")]
        return lines

    def _form(self, profile: Profile, message: Message) -> list[str]:
        title = f"{message.name} in {profile.name}: kind {message.kind}, by the {message.author}"
        lines = [self._style.paint(title, bold=True), self._paragraph(message.description)]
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
