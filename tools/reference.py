"""Writes the reference pages, from the schemas, the catalogue and the code."""

import json
from pathlib import Path

from mobee_proto._catalogue import families
from mobee_proto._gate.evolution.changes import Change
from mobee_proto._gate.evolution.compare import compare_profiles
from mobee_proto._output.explain import content_words, further_rules, picked_by, presence
from mobee_proto._schema.model import Message, Preimage, Profile
from mobee_proto._schema.published import shipped_source, shipped_states, shipped_wire

from .commands import commands_page
from .diagram import state_diagram
from .later import example
from .markdown import code, page, requirement_link, table
from .outputs import write
from .traceability import traceability_page

FOLDER = Path(__file__).parents[1] / "docs" / "reference"


def _rules() -> str:
    blocks = ["`mobee-proto explain RULE` prints the same text. Rule ids are stable."]
    for family, rules in families().items():
        blocks.append(f"## {family.capitalize()} rules")
        for name, rule in rules.items():
            blocks += [
                f"### {name}",
                f"**{rule.summary}** Severity: {rule.severity}. "
                f"Requirement: {requirement_link(rule.requirement, '../../spec')}.",
                rule.explanation,
                f"Remedy: {rule.remedy}",
            ]
    return page("Rules", blocks)


def _example(profile: Profile, message: Message) -> list[str]:
    """A signed event, if the trades that are spelled out by hand have this message."""
    draft = example(profile.name, message.name)
    if draft is None:
        return []
    event = draft.signed()
    tags = ",\n".join(f"    {json.dumps(tag)}" for tag in event["tags"])
    values = {key: json.dumps(value) for key, value in event.items()} | {"tags": f"[\n{tags}\n  ]"}
    lines = ",\n".join(f'  "{key}": {value}' for key, value in values.items())
    return [f"```json\n{{\n{lines}\n}}\n```"]


def _escaped(text: str) -> str:
    return text.replace("[", "\\[")


def _message(profile: Profile, message: Message) -> list[str]:
    rows = [
        [code(s.tag.form), presence(s, group), s.tag.description] for s, group in message.slots()
    ]
    further = [*filter(None, [picked_by(message)]), *further_rules(message)]
    return [
        f"## {message.name}",
        f"Kind {message.kind}, written by the {message.author}. {message.description}",
        table(["Tag, in emitted order", "Presence", "Meaning"], rows),
        *(["\n".join(f"- {_escaped(rule)}" for rule in further)] if further else []),
        f"Content: {content_words(message)}. "
        f"Schema: [{message.path}](../../schemas/{message.path}).",
        *_example(profile, message),
    ]


def _layout(preimage: Preimage) -> str:
    pieces = [piece.replace("\0", "00") for piece in preimage.pieces]
    layout = preimage.text or ", ".join(preimage.array) or " ‖ ".join(pieces)
    return layout.replace("{domain}", preimage.domain or "")


def _adopted(profile: Profile) -> list[str]:
    links = [f"[{name}]({owner}.md#{name})" for name, owner in profile.owners.items()]
    intro = "Its traders write these messages with an earlier version"
    return ["## Adopted messages", f"{intro}: {', '.join(links)}."] if links else []


def _profile(profile: Profile) -> str:
    subscriptions = [
        [name, ", ".join(names), ", ".join(map(str, profile.subscribed(name)))]
        for name, names in profile.subscriptions.items()
    ]
    preimages = [[name, code(_layout(each))] for name, each in profile.preimages.items()]
    files = [
        [name, code(each.path), ", ".join(map(code, (each.marker, *each.earlier_markers)))]
        for name, each in profile.files.items()
    ]
    return page(
        profile.name,
        [
            f"{profile.description} The examples are signed by the secret keys 1 and 2.",
            *(
                block
                for message in profile.own_messages.values()
                for block in _message(profile, message)
            ),
            *_adopted(profile),
            *("## Subscriptions", table(["List", "Members", "Kinds"], subscriptions)),
            *("## Preimages", table(["Hash", "Layout"], preimages)),
            *(
                ["## Files", table(["File", "Path", "Markers, the written one first"], files)]
                * bool(files)
            ),
        ],
    )


def _kinds() -> str:
    profiles = list(shipped_wire().profiles.values())
    names = dict.fromkeys(
        name for each in sorted(profiles, key=lambda p: -len(p.kinds)) for name in each.kinds
    )
    rows = [
        ["namespace", *(code(each.namespace) for each in profiles)],
        ["version", *(code(each.version) for each in profiles)],
        ["use", *("read, write" if each.writable else "read" for each in profiles)],
        *([name, *(str(each.kinds.get(name, "none")) for each in profiles)] for name in names),
    ]
    borrowed = {name: kind for each in profiles for name, kind in each.borrowed.items()}
    return page(
        "Kinds",
        [
            table(["", *(f"[{each.name}]({each.name}.md)" for each in profiles)], rows),
            "## Borrowed kinds",
            "Other specifications own these. They carry no namespace or version tag.",
            table(["Use", "Kind"], [[name, str(kind)] for name, kind in borrowed.items()]),
        ],
    )


def _values() -> str:
    # One name may stand for several grammars, as `delivery_kind` does.
    fields: dict[tuple[str, str, str], set[str]] = {}
    for profile in shipped_wire().profiles.values():
        for slot, _ in (each for message in profile.messages.values() for each in message.slots()):
            for element in slot.tag.bound:
                value = element.value
                writer = value.writer.expected if value.writer else "the same"
                grammar = (value.name or str(element.field), value.reader.expected, writer)
                fields.setdefault(grammar, set()).add(str(element.field))
    rows = [[*grammar, ", ".join(map(code, sorted(fields[grammar])))] for grammar in sorted(fields)]
    return page("Values", [table(["Value", "Readers take", "Writers emit", "Fields"], rows)])


def _states() -> str:
    states = shipped_states()
    rows = [[t.source, t.fact, t.target, "yes" if t.shortcut else ""] for t in states.transitions]
    return page(
        "States",
        [
            f"Start at {code(states.states[0])}. At each state, take the first row whose fact "
            "holds, until none does. A shortcut passes a step that was lost, or that the profile "
            "does not have. The source is [trade/states.json](../../schemas/trade/states.json).",
            "![The states of a job](states.svg)",
            table(["From", "Fact", "To", "Shortcut"], rows),
            table(["Fact", "Holds when"], list(states.facts.items())),
        ],
    )


def _difference(change: Change) -> list[str]:
    states = [change.before or "", change.after or ""]
    # A long state is a layout or a pattern, which the profile's own page shows better.
    shown = states if max(map(len, states)) <= 60 else ["", ""]
    cells = [change.subject, change.what.replace("[", "\\["), *(s and code(s) for s in shown)]
    return [*cells, " and ".join(change.breaks)]


def _differences() -> str:
    profiles = shipped_wire().profiles
    [default] = (each for each in profiles.values() if each.default)
    blocks = ["`mobee-proto gate --diff OLD NEW` gives the same for any two, with witnesses."]
    for other in (each for each in profiles.values() if each is not default):
        # A profile that adopts another's messages is that one's successor.
        earlier = profiles[min(other.owners.values())] if other.owners else default
        old, new = (earlier, other) if other.writable else (other, default)
        rows = map(_difference, compare_profiles(old, new))
        head = ["In", "Difference", old.name, new.name, "Breaks"]
        blocks += [f"## From {old.name} to {new.name}", table(head, rows)]
    return page("Differences", blocks)


def _schemas() -> str:
    folders: dict[str, list[str]] = {}
    for path in shipped_source().files:
        folder, _, name = path.rpartition("/")
        link = f"[{name.removesuffix('.json')}](../../schemas/{path})"
        folders.setdefault(f"schemas/{folder}", []).append(link)
    intro = "[Reading the schemas](../../spec/schemas.md) explains their layout and annotations."
    rows = [[code(folder), ", ".join(links)] for folder, links in sorted(folders.items())]
    return page("Schemas", [intro, table(["Folder", "Schemas"], rows)])


def pages() -> dict[str, str]:
    profiles = {f"{name}.md": _profile(each) for name, each in shipped_wire().profiles.items()}
    return profiles | {
        "commands.md": commands_page(),
        "differences.md": _differences(),
        "kinds.md": _kinds(),
        "rules.md": _rules(),
        "schemas.md": _schemas(),
        "states.md": _states(),
        "states.svg": state_diagram(),
        "traceability.md": traceability_page(),
        "values.md": _values(),
    }


if __name__ == "__main__":
    write(FOLDER, pages())
