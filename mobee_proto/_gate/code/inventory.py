"""What `gate --list` shows: each declaration that is held, and the values that none holds."""

from collections.abc import Iterable, Mapping
from typing import NamedTuple

from .codebase import Codebase
from .values import Value, WireValues


class Held(NamedTuple):
    path: str
    line: int
    name: str
    values: list[Value]
    held_to: list[str]


class Inventory(NamedTuple):
    declarations: list[Held]
    unheld: list[Value]


def take_inventory(
    code: Codebase,
    paths: Iterable[str],
    wanted: WireValues,
    registry_roles: Mapping[tuple[str, int], list[tuple[str, str]]],
    past: str,
) -> Inventory:
    """`registry_roles` has the name and the role of each constant of a registry, by its place."""
    declarations = []
    mentioned = set()
    for path in paths:
        for declaration in code.declarations(path):
            mentions = code.wire_mentions(declaration)
            lines = range(declaration.line, declaration.node.end_point[0] + 2)
            roles = [
                role
                for line in lines
                for name, role in registry_roles.get((path, line), ())
                if name in declaration.name or len(lines) > 1
            ]
            if mentions or roles:
                values = list(dict.fromkeys(mention.value for mention in mentions))
                held_to = [*dict.fromkeys(roles), past]
                declarations.append(Held(path, lines[0], declaration.label, values, held_to))
                mentioned |= {str(value) for value in values}
    unheld = [value for value in wanted.all() if str(value) not in mentioned]
    return Inventory(declarations, unheld)
