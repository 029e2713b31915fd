"""Writes the reference and the worked trade, from the schemas, the catalogue and the code."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from pathlib import Path

from mobee_proto._catalogue import families
from mobee_proto._gate.evolution.changes import Change
from mobee_proto._gate.evolution.compare import compare_profiles
from mobee_proto._output.explain import content_words, further_rules, picked_by, presence
from mobee_proto._role_runner.scenarios import SCENARIOS
from mobee_proto._schema.model import Message, Preimage, Profile
from mobee_proto._schema.published import shipped_source, shipped_states, shipped_wire

from .commands import commands_page
from .diagram import state_diagram
from .later import example
from .markdown import code, event_block, page, requirement_link, table
from .outputs import write
from .seller_states import seller_states
from .sequence import sequence_diagram
from .traceability import traceability_page
from .worked_trade import worked_trade_page

FOLDER = Path(__file__).parents[1] / "docs" / "reference"
SPEC = Path(__file__).parents[1] / "spec"
_MAX_CELL_LENGTH = 60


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


def _scenarios() -> str:
    blocks = ["[`conform --role`](../test-roles.md) plays these scenarios. Their ids are stable."]
    for role, scenarios in SCENARIOS.items():
        rows = []
        for scenario in scenarios.values():
            case = scenario.case
            links = [requirement_link(name, "../../spec") for name in case.requirements]
            anchored_id = f'<a id="{case.id}"></a>{code(case.id)}'  # The checklists link here.
            rows.append([anchored_id, case.title, ", ".join(links)])
        blocks += [f"## For a {role}", table(["Id", "To pass", "Requirements"], rows)]
    return page("Scenarios", blocks)


def _escaped(text: str) -> str:
    """The text with no bracket that Markdown could take for the start of a link."""
    return text.replace("[", "\\[")


def _message(profile: Profile, message: Message) -> list[str]:
    rows = [
        [code(slot.tag.form), presence(slot, group), slot.tag.description]
        for slot, group in message.slots()
    ]
    blocks = [
        f"## {message.name}",
        f"Kind {message.kind}, written by the {message.author}. {message.description}",
        table(["Tag, in emitted order", "Presence", "Meaning"], rows),
    ]
    rules = list(further_rules(message))
    selector = picked_by(message)
    if selector:
        rules.insert(0, selector)
    if rules:
        blocks.append("\n".join(f"- {_escaped(rule)}" for rule in rules))
    schema = f"[{message.path}](../../schemas/{message.path})"
    blocks.append(f"Content: {content_words(message)}. Schema: {schema}.")
    draft = example(profile.name, message.name)
    if draft:
        blocks.append(event_block(draft))
    return blocks


def _layout(preimage: Preimage) -> str:
    """What is hashed: a text, the elements of a JSON array, or pieces of bytes."""
    if preimage.text:
        layout = preimage.text
    elif preimage.array:
        layout = ", ".join(preimage.array)
    else:
        layout = " ‖ ".join(piece.replace("\0", "00") for piece in preimage.pieces)
    return layout.replace("{domain}", preimage.domain or "")


def _adopted(profile: Profile) -> str:
    links = ", ".join(f"[{name}]({owner}.md#{name})" for name, owner in profile.owners.items())
    return f"Its traders write these messages with an earlier version: {links}."


def _subscriptions(profile: Profile) -> str:
    rows = []
    for name, members in profile.subscriptions.items():
        kinds = ", ".join(str(kind) for kind in profile.subscribed(name))
        rows.append([name, ", ".join(members), kinds])
    return table(["List", "Members", "Kinds"], rows)


def _preimages(profile: Profile) -> str:
    rows = [[name, code(_layout(preimage))] for name, preimage in profile.preimages.items()]
    return table(["Hash", "Layout"], rows)


def _files(profile: Profile) -> str:
    rows = []
    for name, file in profile.files.items():
        markers = ", ".join(code(marker) for marker in (file.marker, *file.earlier_markers))
        rows.append([name, code(file.path), markers])
    return table(["File", "Path", "Markers, the written one first"], rows)


def _profile(profile: Profile) -> str:
    blocks = [f"{profile.description} The examples are signed by the secret keys 1 and 2."]
    for message in profile.own_messages.values():
        blocks += _message(profile, message)
    if profile.owners:
        blocks += ["## Adopted messages", _adopted(profile)]
    blocks += ["## Subscriptions", _subscriptions(profile)]
    blocks += ["## Preimages", _preimages(profile)]
    if profile.files:
        blocks += ["## Files", _files(profile)]
    return page(profile.name, blocks)


def _kinds() -> str:
    profiles = list(shipped_wire().profiles.values())
    head = ["", *(f"[{profile.name}]({profile.name}.md)" for profile in profiles)]
    rows = [
        ["namespace", *(code(profile.namespace) for profile in profiles)],
        ["version", *(code(profile.version) for profile in profiles)],
        ["use", *("read, write" if profile.writable else "read" for profile in profiles)],
    ]
    # The profile with the most messages sets the order of the rows.
    largest_first = sorted(profiles, key=lambda profile: len(profile.kinds), reverse=True)
    messages = dict.fromkeys(name for profile in largest_first for name in profile.kinds)
    for name in messages:
        rows.append([name, *(str(profile.kinds.get(name, "none")) for profile in profiles)])
    borrowed = {name: kind for profile in profiles for name, kind in profile.borrowed.items()}
    return page(
        "Kinds",
        [
            table(head, rows),
            "## Borrowed kinds",
            "Other specifications own these kinds, whose events have no namespace or version tag. "
            "Here `profile` is Nostr's metadata event, and not a version of the wire.",
            table(["Use", "Kind"], [[name, str(kind)] for name, kind in borrowed.items()]),
        ],
    )


def _values() -> str:
    # One name may stand for several grammars, as `delivery_kind` does, each in its own profiles.
    fields: dict[tuple[str, str, str], set[str]] = defaultdict(set)
    messages: dict[tuple[str, str, str], set[str]] = defaultdict(set)
    users: dict[tuple[str, str, str], set[str]] = defaultdict(set)
    profiles = shipped_wire().profiles
    for profile in profiles.values():
        for message in profile.messages.values():
            for element in [each for slot, _ in message.slots() for each in slot.tag.bound]:
                value = element.value
                writer = value.writer.expected if value.writer else "the same"
                grammar = (value.name or str(element.field), value.reader.expected, writer)
                fields[grammar].add(str(element.field))
                messages[grammar].add(message.name)
                users[grammar].add(profile.name)
    grammars_by_name = Counter(name for name, _, _ in fields)
    rows = []
    for grammar in sorted(fields):
        name, reader, writer = grammar
        if grammars_by_name[name] > 1:
            name += f", in {' and '.join(sorted(messages[grammar]))}"
        names = ", ".join(code(field) for field in sorted(fields[grammar]))
        where = "all" if users[grammar] == set(profiles) else ", ".join(sorted(users[grammar]))
        rows.append([name, reader, writer, names, where])
    intro = (
        "This table gives the grammar of each element of a tag. A profile's page, such as "
        "[maxplayer-2](maxplayer-2.md), shows each element by its field, in angle brackets."
    )
    head = ["Value", "Readers take", "Writers emit", "Fields", "Profiles"]
    return page("Values", [intro, table(head, rows)])


def _states() -> str:
    states = shipped_states()
    rows = []
    for transition in states.transitions:
        shortcut = "yes" if transition.shortcut else ""
        rows.append([transition.source, transition.fact, transition.target, shortcut])
    return page(
        "States",
        [
            "## A job, as an observer sees it",
            f"Start at {code(states.states[0])}. At each state, take the first row whose fact "
            "is true, until none is. A shortcut passes a step that was lost, or that the profile "
            "does not have. The source is [trade/states.json](../../schemas/trade/states.json).",
            "![The states of a job](states.svg)",
            table(["From", "Fact", "To", "Shortcut"], rows),
            table(["Fact", "It is true when"], list(states.facts.items())),
            *seller_states(),
        ],
    )


def _difference(change: Change) -> list[str]:
    before = change.before or ""
    after = change.after or ""
    if max(len(before), len(after)) > _MAX_CELL_LENGTH:
        # A long value is a layout or a pattern, which the profile's own page shows better.
        shown = ["", ""]
    else:
        shown = [code(value) if value else "" for value in (before, after)]
    return [change.subject, _escaped(change.what), *shown, " and ".join(change.breaks)]


def _successions() -> Iterator[tuple[Profile, Profile]]:
    """The pairs of profiles that are compared, each with its older profile first."""
    profiles = shipped_wire().profiles
    [default] = [profile for profile in profiles.values() if profile.default]
    for profile in profiles.values():
        if profile is default:
            continue
        if not profile.writable:
            yield profile, default
        elif profile.owners:
            # A profile that adopts another's messages is that one's successor.
            yield profiles[min(profile.owners.values())], profile
        else:
            yield default, profile


def _differences() -> str:
    blocks = [
        "`mobee-proto gate --diff OLD NEW` compares any two profiles, and gives example events."
    ]
    for old, new in _successions():
        head = ["In", "Difference", old.name, new.name, "Breaks"]
        rows = [_difference(change) for change in compare_profiles(old, new)]
        blocks += [f"## From {old.name} to {new.name}", table(head, rows)]
    return page("Differences", blocks)


def _schemas() -> str:
    folders: dict[str, list[str]] = defaultdict(list)
    for path in shipped_source().files:
        folder, _, name = path.rpartition("/")
        link = f"[{name.removesuffix('.json')}](../../schemas/{path})"
        folders[f"schemas/{folder}"].append(link)
    intro = "[Reading the schemas](../../spec/schemas.md) explains their layout and annotations."
    rows = [[code(folder), ", ".join(links)] for folder, links in sorted(folders.items())]
    return page("Schemas", [intro, table(["Folder", "Schemas"], rows)])


def pages() -> dict[str, str]:
    profiles = {
        f"{name}.md": _profile(profile) for name, profile in shipped_wire().profiles.items()
    }
    return profiles | {
        "commands.md": commands_page(),
        "differences.md": _differences(),
        "kinds.md": _kinds(),
        "rules.md": _rules(),
        "scenarios.md": _scenarios(),
        "schemas.md": _schemas(),
        "states.md": _states(),
        "states.svg": state_diagram(),
        "traceability.md": traceability_page(),
        "values.md": _values(),
    }


def spec_pages() -> dict[str, str]:
    return {"trade.md": worked_trade_page(), "sequence.svg": sequence_diagram()}


if __name__ == "__main__":
    write(SPEC, spec_pages())
    write(FOLDER, pages())
