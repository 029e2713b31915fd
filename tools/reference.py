"""Writes the reference pages, from the schemas, the catalogue and the code."""

import json
from pathlib import Path

from mobee_proto._gate.changes import Change
from mobee_proto._gate.compare import compare_profiles
from mobee_proto._reporting.explain import presence
from mobee_proto._schema.model import Message, Profile, Value
from mobee_proto._schema.published import shipped_source, shipped_wire
from mobee_proto._trade.states import FACTS, START, TRANSITIONS
from mobee_proto._wire.catalogue import families

from .commands import commands_page
from .diagram import state_diagram
from .markdown import code, page, requirement_link, table
from .outputs import write
from .traceability import traceability_page
from .trades import KINDS, Trade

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
    """A signed event, for the profiles and messages that `Trade` spells out."""
    if message.name not in KINDS.get(profile.name, ()):
        return []
    event = Trade(profile.name).message(message.name).signed()
    tags = ",\n".join(f"    {json.dumps(tag)}" for tag in event["tags"])
    values = {key: json.dumps(value) for key, value in event.items()} | {"tags": f"[\n{tags}\n  ]"}
    lines = ",\n".join(f'  "{key}": {value}' for key, value in values.items())
    return [f"```json\n{{\n{lines}\n}}\n```"]


def _message(profile: Profile, message: Message) -> list[str]:
    rows = [
        [code(s.tag.form), presence(s, group), s.tag.description] for s, group in message.slots()
    ]
    content, written = message.content, []
    if content and content.template:
        written.append(code(content.template.replace("{", "<").replace("}", ">")))
    if content and content.field:
        written.append(f"{code(f'<{content.field}>')} ({content.value.description.rstrip('.')})")
    return [
        f"## {message.name}",
        f"Kind {message.kind}, written by the {message.author}. {message.description}",
        table(["Tag, in emitted order", "Presence", "Meaning"], rows),
        *(["\n".join(f"- {rule.description}" for rule in message.rules)] if message.rules else []),
        f"Content: {', or else '.join(written) or 'empty'}. "
        f"Schema: [{message.path}](../../schemas/{message.path}).",
        *_example(profile, message),
    ]


def _profile(profile: Profile) -> str:
    subscriptions = [
        [name, ", ".join(names), ", ".join(map(str, profile.subscribed(name)))]
        for name, names in profile.subscriptions.items()
    ]
    preimages = [
        [name, code(each.text or ", ".join(each.array).replace("{domain}", each.domain or ""))]
        for name, each in profile.preimages.items()
    ]
    files = [
        [name, code(each.path), ", ".join(map(code, (each.marker, *each.earlier_markers)))]
        for name, each in profile.files.items()
    ]
    return page(
        profile.name,
        [
            f"{profile.description} The examples are of one job, signed by the secret keys 1 and 2.",
            *(
                block
                for message in profile.messages.values()
                for block in _message(profile, message)
            ),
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
    values: dict[str, tuple[Value, set[str]]] = {}
    for profile in shipped_wire().profiles.values():
        for slot, _ in (each for message in profile.messages.values() for each in message.slots()):
            for element in slot.tag.bound:
                name = element.value.name or str(element.field)
                values.setdefault(name, (element.value, set()))[1].add(str(element.field))
    rows = [
        [
            name,
            value.reader.expected,
            value.writer.expected if value.writer else "the same",
            ", ".join(map(code, sorted(fields))),
        ]
        for name, (value, fields) in sorted(values.items())
    ]
    return page("Values", [table(["Value", "Readers take", "Writers emit", "Fields"], rows)])


def _states() -> str:
    rows = [[each.source, each.fact, each.target, "yes" * each.shortcut] for each in TRANSITIONS]
    return page(
        "States",
        [
            f"Start at {code(START)}. At each state, take the first row whose fact holds, until "
            "none does. A shortcut passes a step that was lost, or that the profile does not have.",
            "![The states of a job](states.svg)",
            table(["From", "Fact", "To", "Shortcut"], rows),
            table(["Fact", "Holds when"], list(FACTS.items())),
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
        old, new = (default, other) if other.writable else (other, default)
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
