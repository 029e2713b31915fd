"""Takes out of a schema the ways of writing it that no validator can tell apart."""

from typing import Any

_ANNOTATIONS = ("deprecated", "readOnly", "writeOnly")
_PROSE = ("description", "title", "$comment", "examples")
# The keys of these objects are names, and no keywords.
_BY_NAME = ("properties", "$defs")
_DATA = ("const", "enum", "default", "examples")
# The `allOf` of a message's tags, or of a group's, is a list of slots however short it is.
_SLOTS = "tags"


def normalised(schema: Any, under: str = "") -> Any:
    """A schema without annotations and needless `allOf`s. `under` is the key that it stands at."""
    if under in _DATA:
        return schema
    if under == "type" and isinstance(schema, list):
        return sorted(schema, key=str, reverse=True)  # The model expects null last.
    if isinstance(schema, list):
        return [_bare(normalised(item, under)) for item in schema]
    if not isinstance(schema, dict):
        return schema
    if under in _BY_NAME:
        return {
            name: normalised(member, _SLOTS if name == "tags" else "")
            for name, member in schema.items()
        }
    schema = {
        key: value if key == "then" else normalised(value, key)
        for key, value in schema.items()
        if key not in _ANNOTATIONS
    }
    if "then" in schema:
        schema["then"] = normalised(schema["then"], _SLOTS if _asks_for_a_tag(schema) else "")
    if _has_needless_all_of(schema, has_slots=under == _SLOTS):
        [only] = schema.pop("allOf")
        schema = only | schema
    return schema


def _bare(item: Any) -> Any:
    """An item of a list, without any prose that stands beside its `$ref`."""
    if isinstance(item, dict) and set(item) - set(_PROSE) == {"$ref"}:
        return {"$ref": item["$ref"]}
    return item


def _asks_for_a_tag(schema: dict[str, Any]) -> bool:
    """Whether its `if` asks that a tag is there, as that of a group does."""
    condition = schema.get("if")
    return isinstance(condition, dict) and "contains" in condition


def _has_needless_all_of(schema: dict[str, Any], has_slots: bool) -> bool:
    """Whether the one member of its `allOf` means the same if it stands in the schema itself."""
    members = schema.get("allOf")
    if not (isinstance(members, list) and len(members) == 1 and isinstance(members[0], dict)):
        return False
    inner = set(members[0]) - set(_PROSE)
    outer = set(schema) - {"allOf", *_PROSE}
    if inner == {"allOf"}:
        return True
    if has_slots:
        return False
    # Keywords such as `properties` and `additionalProperties` act on each other side by side.
    only_annotates = all(key.startswith(("x-", "$")) or key == "default" for key in outer)
    return inner.isdisjoint(outer) and (inner == {"$ref"} or only_annotates)
