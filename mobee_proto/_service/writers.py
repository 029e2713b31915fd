"""Schemas of events as writers emit them.

A reader's schema says "some tag is like this", from which no tool can make an example. These list
the required tags in order, so documentation tools and fuzzers can.
"""

from typing import Any

from .._schema.model import Constraint, Element, Message, Slot, Wire

Schema = dict[str, Any]


def _string(constraint: Constraint) -> Schema:
    if constraint.choices:
        return {"enum": list(constraint.choices)}
    schema: Schema = {"type": "string", "minLength": constraint.min_length}
    if constraint.max_length is not None:
        schema["maxLength"] = constraint.max_length
    if constraint.patterns:
        schema["pattern"] = constraint.patterns[0]
    return schema


def _element(element: Element) -> Schema:
    if not element.field and element.filler is not None:
        return {"const": element.filler}
    return _string(element.value.writer or element.value.reader)


def _exact_array(items: list[Schema]) -> Schema:
    return {"type": "array", "prefixItems": items, "minItems": len(items), "maxItems": len(items)}


def _required_tags(slot: Slot) -> list[Schema]:
    """The slot's tag, as many times as a writer must emit it."""
    if slot.emit == "never":
        return []
    elements = list(slot.tag.elements)
    if slot.tag.tail:
        elements.append(slot.tag.tail)
    count = slot.min_count
    if slot.emit == "always":
        count = max(count, 1)
    return [_exact_array([_element(element) for element in elements])] * count


def writer_schema(wire: Wire, message: Message) -> Schema:
    """The schema of the message's shortest form, which has no optional tag or group."""
    tags = []
    for slot, group in message.slots():
        if group is None or group.emit == "always":
            tags += _required_tags(slot)
    envelope = wire.envelope
    times = envelope.created_at
    properties = {
        "id": _string(envelope.id.reader),
        "pubkey": _string(envelope.pubkey.reader),
        "created_at": {"type": "integer", "minimum": times[0], "maximum": times[-1]},
        "kind": {"const": message.kind},
        "tags": _exact_array(tags),
        "content": {"type": "string"},
        "sig": _string(envelope.sig.reader),
    }
    return {
        "description": message.description,
        "type": "object",
        "required": list(properties),
        "properties": properties,
    }
