"""What `gate --list` shows: each declaration that is checked, and the values that none has."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from .codebase import Codebase
from .values import Value, WireValues


class Entry(NamedTuple):
    """A declaration that is checked. Its fields are the keys of the JSON report."""

    path: str
    line: int
    name: str
    values: list[Value]
    checked_against: list[str]


class Inventory(NamedTuple):
    declarations: list[Entry]
    unmentioned: list[Value]


def take_inventory(
    code: Codebase,
    paths: Sequence[str],
    wanted: WireValues,
    registry_roles: Mapping[tuple[str, int], list[tuple[str, str]]],
    past: str,
) -> Inventory:
    """`registry_roles` has the name and the role of each constant of a registry, by its place."""
    # Only its use may show that a constant is a wire value.
    on_the_wire = {
        (mention.literal, mention.value)
        for path in paths
        for declaration in code.declarations(path)
        for mention in code.wire_mentions(declaration)
    }
    declarations = []
    mentioned = set()
    for path in paths:
        for declaration in code.declarations(path):
            mentions = [
                mention
                for mention in code.mentions(declaration)
                if (mention.literal, mention.value) in on_the_wire
            ]
            lines = range(declaration.line, declaration.node.end_point[0] + 2)
            roles = [
                role
                for line in lines
                for name, role in registry_roles.get((path, line), ())
                if name in declaration.name or len(lines) > 1
            ]
            if mentions or roles:
                values = list(dict.fromkeys(mention.value for mention in mentions))
                checked_against = [*dict.fromkeys(roles), past]
                declarations.append(
                    Entry(path, lines[0], declaration.label, values, checked_against)
                )
                mentioned |= {str(value) for value in values}
    unmentioned = [value for value in wanted.all() if str(value) not in mentioned]
    return Inventory(declarations, unmentioned)
