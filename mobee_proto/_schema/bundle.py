"""Turns a schema and all that it refers to into one document."""

from typing import Any

from .source import Node

_DIALECT = "https://json-schema.org/draft/2020-12/schema"
_HOLD_A_SCHEMA = frozenset(
    {"items", "contains", "if", "then", "else", "not", "additionalProperties", "contentSchema"}
)
_HOLD_A_LIST_OF_SCHEMAS = frozenset({"allOf", "anyOf", "oneOf", "prefixItems"})


def _definition_name(node: Node) -> str:
    """A node's place as one dotted name, such as `tags.amount.required`."""
    steps = [*node.path.removesuffix(".json").split("/"), *node.pointer.split("/")]
    return ".".join(step for step in steps if step not in ("", "$defs"))


def bundle(root: Node, annotations: bool = False) -> dict[str, Any]:
    """The schema as one document, in whose `$defs` is a copy of each place that it refers to.

    It has standard keywords only, unless `annotations` keeps those that start with `x-`.
    """
    names: dict[Node, str] = {}
    definitions: dict[str, Any] = {}

    def define(node: Node) -> str:
        if node not in names:
            # The name is recorded before the copy is made, as a schema may refer to itself.
            name = _definition_name(node)
            names[node] = name
            definitions[name] = copy(node)
        return names[node]

    def copy_annotation(node: Node) -> Any:
        """Some annotations hold schemas, so a `$ref` may stand anywhere in one."""
        if isinstance(node.data, list):
            return [copy_annotation(element) for element in node.elements()]
        if not isinstance(node.data, dict):
            return node.data
        result = {key: copy_annotation(member) for key, member in node.members().items()}
        if "$ref" in result:
            result["$ref"] = f"#/$defs/{define(node.target())}"
        return result

    def copy(node: Node) -> Any:
        if isinstance(node.data, bool):
            return node.data
        result: dict[str, Any] = {}
        for key, member in node.members().items():
            if key == "$ref":
                result[key] = f"#/$defs/{define(node.target())}"
            elif key in _HOLD_A_SCHEMA:
                result[key] = copy(member)
            elif key in _HOLD_A_LIST_OF_SCHEMAS:
                result[key] = [copy(element) for element in member.elements()]
            elif key == "properties":
                result[key] = {name: copy(value) for name, value in member.members().items()}
            elif key.startswith("x-"):
                if annotations:
                    result[key] = copy_annotation(member)
            elif key not in ("$schema", "$id", "$defs"):
                result[key] = member.data
        return result

    document = {"$schema": _DIALECT, **copy(root)}
    if definitions:
        document["$defs"] = dict(sorted(definitions.items()))
    return document
