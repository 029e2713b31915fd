"""Two forms of one JSON value, such as a payload or a message's content."""

import json
from collections.abc import Iterator
from dataclasses import replace

from ..._schema.model import Array, Choice, Payload, Plain, Property, Shape, Value
from .changes import ADDITIVE, BOTH, READERS, WRITERS, Change, other_changes, who_breaks
from .compare_values import compare_meanings, compare_strings
from .ids import essence, flattened


def compare_shapes(subject: str, where: str, old: Shape, new: Shape) -> Iterator[Change]:
    if isinstance(old, Value) and isinstance(new, Value):
        yield from _values(subject, where, old, new)
    elif isinstance(old, range) and isinstance(new, range):
        yield from _ranges(subject, where, old, new)
    elif isinstance(old, Payload) and isinstance(new, Payload):
        yield from _payloads(subject, where, old, new)
    elif isinstance(old, Array) and isinstance(new, Array):
        yield from compare_shapes(subject, where, old.items, new.items)
        yield from other_changes(subject, where, old, new, "items")
    elif isinstance(old, Choice) and isinstance(new, Choice) and _can_pair_options(old, new):
        for before, after in zip(_sorted_options(old), _sorted_options(new), strict=True):
            yield from compare_shapes(subject, where, before, after)
    elif old != new:
        yield Change(subject, f"the type of {where} changed", BOTH, exactly=(old, new))


def _values(subject: str, where: str, old: Value, new: Value) -> Iterator[Change]:
    if strings := compare_strings(old, new):
        what = f"{where} {strings.verb}"
        yield Change(subject, what, strings.breaks, strings.before, strings.after)
    if old.json and new.json:
        yield from _payloads(subject, where, old.json, new.json)
        old = replace(old, json=None)
        new = replace(new, json=None)
    yield from compare_meanings(subject, where, old, new)


def _ranges(subject: str, where: str, old: range, new: range) -> Iterator[Change]:
    if old == new:
        return
    breaks = who_breaks(
        readers=new.start < old.start or new.stop > old.stop,
        writers=new.start > old.start or new.stop < old.stop,
    )
    before = f"{old.start} to {old.stop - 1}"
    after = f"{new.start} to {new.stop - 1}"
    yield Change(subject, f"the range of {where} changed", breaks, before, after)


def _can_pair_options(old: Choice, new: Choice) -> bool:
    return len(old.options) == len(new.options) and old.exclusive == new.exclusive


def _sorted_options(choice: Choice) -> list[Shape]:
    """The options, in an order that does not depend on the schema's."""
    return sorted(
        choice.options, key=lambda option: (type(option).__name__, json.dumps(essence(option)))
    )


def _payloads(subject: str, where: str, old: Payload, new: Payload) -> Iterator[Change]:
    before = {property_.key: property_ for property_ in old.properties}
    after = {property_.key: property_ for property_ in new.properties}
    for key in before | after:
        place = f"{key} in {where}"
        if key not in after:
            yield Change(subject, f"{place} was removed", BOTH if before[key].required else WRITERS)
        elif key not in before:
            yield _added_property(subject, place, after[key], was_closed=old.closed)
        else:
            yield from _properties(subject, place, before[key], after[key])
    old_order = ", ".join(key for key in before if key in after)
    new_order = ", ".join(key for key in after if key in before)
    if old_order != new_order:
        what = f"the emitted order of keys in {where} changed"
        yield Change(subject, what, WRITERS, old_order, new_order)
    yield from other_changes(subject, where, old, new, "properties")


def _added_property(subject: str, where: str, new: Property, *, was_closed: bool) -> Change:
    what = f"{where} is newly required" if new.required else f"{where} was added"
    breaks = who_breaks(readers=was_closed, writers=new.required or new.always)
    return Change(subject, what, breaks, exactly=new)


def _without_null(shape: Shape) -> Shape:
    """The other option of a choice between null and one shape. Any other shape is itself."""
    if isinstance(shape, Choice) and len(shape.options) == 2 and Plain("null") in shape.options:
        return next((option for option in shape.options if option != Plain("null")), shape)
    return shape


def _properties(subject: str, where: str, old: Property, new: Property) -> Iterator[Change]:
    if new.required and not old.required:
        yield Change(subject, f"{where} is newly required", WRITERS)
    if old.required and not new.required:
        yield Change(subject, f"{where} is no longer required", READERS)
    gains_null = _without_null(old.shape) == old.shape and _without_null(new.shape) != new.shape
    if gains_null and not (new.required or new.always):
        # Writers leave such a key out and never write null, so only readers take more.
        yield Change(subject, f"{where} may now be null for readers", ADDITIVE)
        new = replace(new, shape=_without_null(new.shape))
    old_shape = flattened(old.shape).shape
    new_shape = flattened(new.shape).shape
    compared = ["shape", "required"]
    if isinstance(old_shape, Array | Choice) or isinstance(new_shape, Array | Choice):
        # One side has no flat form, so both are compared whole.
        old_shape = old.shape
        new_shape = new.shape
        compared += ["nullable", "min_items"]
    yield from compare_shapes(subject, where, old_shape, new_shape)
    yield from other_changes(subject, where, old, new, *compared)
