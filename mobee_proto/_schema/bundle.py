"""Turns a schema and all that it refers to into one document with standard keywords only."""

from typing import Any

from .source import Node

_DIALECT = "https://json-schema.org/draft/2020-12/schema"
_ONE = frozenset(
    {"items", "contains", "if", "then", "else", "not", "additionalProperties", "contentSchema"}
)
_MANY = frozenset({"allOf", "anyOf", "oneOf", "prefixItems"})


def bundle(root: Node) -> dict[str, Any]:
    names: dict[Node, str] = {}
    definitions: dict[str, Any] = {}

    def name_of(node: Node) -> str:
        if node not in names:
            steps = [node.path.removesuffix(".json"), *node.pointer.split("/")]
            name = "/".join(step for step in steps if step not in ("", "$defs")).replace("/", ".")
            names[node] = name
            definitions[name] = copy(node)
        return names[node]

    def copy(node: Node) -> Any:
        if isinstance(node.data, bool):
            return node.data
        result: dict[str, Any] = {}
        for key, member in node.members().items():
            if key == "$ref":
                result[key] = f"#/$defs/{name_of(node.target())}"
            elif key in _ONE:
                result[key] = copy(member)
            elif key in _MANY:
                result[key] = [copy(element) for element in member.elements()]
            elif key == "properties":
                result[key] = {name: copy(each) for name, each in member.members().items()}
            elif key not in ("$schema", "$id", "$defs") and not key.startswith("x-"):
                result[key] = member.data
        return result

    document = {"$schema": _DIALECT, **copy(root)}
    return document | ({"$defs": dict(sorted(definitions.items()))} if definitions else {})
