"""Resolves a message's checks, and stops at one that names what the message lacks."""

from collections.abc import Iterator
from dataclasses import replace

from mobee_proto._schema import model as schema
from mobee_proto._schema.checks import Check
from mobee_proto._schema.source import SchemaError

from ..model import Class, ClassType, Preimage, TextType, Type
from .classes import class_of

# A check may also read these, which a message has from its event.
_OF_THE_EVENT = ("author", "created_at", "event")


def resolve_checks(
    message: schema.Message, classes: dict[str, Class], preimages: dict[str, Preimage]
) -> Iterator[Check]:
    if any(len(slot.tag.parties) == 2 for slot, _ in message.slots()):
        problem = f"The {message.author} writes this message, but neither party is its author"
        yield Check("author", "tag.author", problem, message.author)
    for check in message.checks or ():
        if check.preimage:
            if check.preimage not in preimages:
                raise SchemaError(f"{message.path}: its profile has no {check.preimage} preimage")
            # A term is the field of the same name, unless the check names another.
            terms = {name: check.terms.get(name, name) for name in preimages[check.preimage].terms}
            check = replace(check, terms=terms)
        conditions = [condition.field for condition in (*check.when, *check.unless)]
        for path in (check.field, *check.others, *check.terms.values(), *conditions):
            if path not in _OF_THE_EVENT and not _exists(path, class_of(message), classes):
                raise SchemaError(f"{message.path}: a check names {path!r}, which is no field")
        yield check


def _exists(path: str, class_name: str, classes: dict[str, Class]) -> bool:
    kind: Type = ClassType(class_name)
    for step in path.split("."):
        if isinstance(kind, ClassType) and step in classes[kind.name].fields:
            kind = classes[kind.name].fields[step].type
        elif not (isinstance(kind, TextType) and step.isdigit()):
            return False
    return True
