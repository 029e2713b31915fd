"""Resolves a message's checks, and stops at one that names what the message lacks.

A message has the checks that its manifest lists, after an `author` check if it has two parties. A
check names a field by a dotted path. Each step is a field of a class, or a number that picks a
piece of a string. spec/schemas.md says what each type of check means: a runtime implements each
type once, and emitters write the checks out as data.
"""

from dataclasses import replace

from mobee_proto._schema import model as schema
from mobee_proto._schema.checks import Check
from mobee_proto._schema.source import SchemaError

from ..model import Class, ClassType, Preimage, TextType, Type
from .classes import class_of

# A check may also read these, which a message has from its event.
_EVENT_FIELDS = ("author", "created_at", "event")


def resolve_checks(
    message: schema.Message, classes: dict[str, Class], preimages: dict[str, Preimage]
) -> list[Check]:
    checks = []
    if any(len(slot.tag.parties) == 2 for slot, _ in message.slots()):
        problem = f"The {message.author} writes this message, but neither party is its author"
        checks.append(Check("author", "tag.author", problem, message.author))
    for check in message.checks or ():
        if check.preimage:
            if check.preimage not in preimages:
                raise SchemaError(f"its profile has no {check.preimage} preimage", message.path)
            # A term is the field of the same name, unless the check names another.
            terms = {name: check.terms.get(name, name) for name in preimages[check.preimage].terms}
            check = replace(check, terms=terms)
        for path in _paths(check):
            if path not in _EVENT_FIELDS and not _exists(path, class_of(message), classes):
                raise SchemaError(f"a check names {path!r}, which is no field", message.path)
        checks.append(check)
    return checks


def _paths(check: Check) -> list[str]:
    """The path of every field that a check reads."""
    conditions = [condition.field for condition in (*check.when, *check.unless)]
    return [check.field, *check.others, *check.terms.values(), *conditions]


def _exists(path: str, class_name: str, classes: dict[str, Class]) -> bool:
    reached: Type = ClassType(class_name)
    for step in path.split("."):
        if isinstance(reached, ClassType) and step in classes[reached.name].fields:
            reached = classes[reached.name].fields[step].type
        elif not (isinstance(reached, TextType) and step.isdigit()):
            return False
    return True
