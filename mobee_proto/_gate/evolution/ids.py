"""The ids by which users acknowledge changes (EVO-3).

An id is a hash of what changed, and users keep ids in their configurations. So the same change must
have the same id in every release. The hash covers the wording of `Change.what`, and either
`Change.before` and `Change.after` or the essence of `Change.exactly`. None of these can be
reworded, and `essence` keeps its own fixed layout where the model has another.
"""

import dataclasses
import hashlib
import json
from typing import Any, NamedTuple

from ..._schema.model import (
    Array,
    Choice,
    Constraint,
    ObjectCase,
    Plain,
    Preimage,
    Property,
    Selector,
    Shape,
    Value,
)

# The fields of the model that are hashed under another name.
_HASHED_AS = {"min_count": "least", "max_count": "most"}
# The fields of the model whose order means nothing.
_UNORDERED = frozenset(
    {"choices", "patterns", "forbidden", "rules", "then", "otherwise", "options"}
)
_TEXT = Value(Constraint())


def change_id(place: str, facts: object) -> str:
    digest = hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()
    return f"{place.strip('/')}:{digest[:8]}"


def essence(part: object) -> Any:
    """A part of the model as JSON, without its prose and without orders that mean nothing."""
    if dataclasses.is_dataclass(part):
        return _essence_of_fields(part)
    if isinstance(part, dict):
        return {key: essence(value) for key, value in part.items()}
    if isinstance(part, range):
        return [part.start, part.stop]
    if isinstance(part, tuple | list):
        return [essence(item) for item in part]
    return part


def _essence_of_fields(part: Any) -> dict[str, Any]:
    members = {
        _HASHED_AS.get(field.name, field.name): essence(getattr(part, field.name))
        for field in dataclasses.fields(part)
        if _is_hashed(part, field)
    }
    for name in _UNORDERED.intersection(members):
        if isinstance(members[name], list):
            members[name] = sorted({json.dumps(item) for item in members[name]})
    if isinstance(part, ObjectCase):
        # A case only checks an object, so nothing is written in the order of its keys.
        for payload in filter(None, members.values()):
            payload.get("properties", []).sort(key=lambda entry: entry["key"])
    if isinstance(part, Selector) and len(part.without) == 1:
        # A single exclusion is hashed bare, and not as a list of one.
        members["without"] = members["without"][0]
    if isinstance(part, Preimage):
        # `compare.py` adds the terms to an id itself, where they are what changed.
        del members["terms"]
    if isinstance(part, Property):
        members |= essence(flattened(part.shape)._asdict())
    if "parties" in members:
        members["parties"] = [role for role, _description in members["parties"]]
    return {name: value for name, value in members.items() if value not in (None, [])}


def _is_hashed(part: object, field: dataclasses.Field[Any]) -> bool:
    if field.metadata.get("only_when_set") and not getattr(part, field.name):
        return False
    return field.compare


class FlatShape(NamedTuple):
    """A property's shape as ids have it: "or null" and "an array of" stand beside the shape."""

    shape: Shape
    nullable: bool = False
    min_items: int | None = None


def flattened(shape: Shape) -> FlatShape:
    if isinstance(shape, Array) and shape.max_items is None and not shape.ascending:
        return FlatShape(shape.items, min_items=shape.min_items)
    null = Plain("null")
    if shape in (Choice((_TEXT, null)), Choice((null, _TEXT))):
        return FlatShape(_TEXT, nullable=True)
    return FlatShape(shape)
