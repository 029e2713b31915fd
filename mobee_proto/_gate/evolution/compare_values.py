"""Two forms of one string value: which strings it takes, and what they mean."""

import json
import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Literal

from ..._schema.model import Constraint, Value
from .changes import ADDITIVE, BOTH, READERS, Breaks, Change, other_changes, who_breaks
from .examples import allows, samples

_Verb = Literal["widened", "narrowed", "changed", "is emitted otherwise"]
_MAX_SAMPLES = 3


@dataclass(frozen=True)
class StringsChange:
    """How a value's set of strings changed, with samples that only one side takes."""

    verb: _Verb
    breaks: Breaks
    before: str
    after: str
    lost: list[str] = field(default_factory=list)
    gained: list[str] = field(default_factory=list)


def compare_strings(
    old: Value, new: Value, old_filler: str | None = None, new_filler: str | None = None
) -> StringsChange | None:
    """None if nothing changed. A filler is the string that writers emit where no field is."""
    old_emitted = _emitted(old, old_filler)
    new_emitted = _emitted(new, new_filler)
    still_emitted = _is_subset(old_emitted, new_emitted)
    none_lost = _is_subset(old.reader, new.reader)
    none_gained = _is_subset(new.reader, old.reader)
    if none_lost and none_gained:
        if still_emitted and _is_subset(new_emitted, old_emitted):
            return None
        breaks = who_breaks(writers=not still_emitted)
        return StringsChange(
            "is emitted otherwise", breaks, _in_words(old_emitted), _in_words(new_emitted)
        )

    candidates = samples(old, new)
    lost = _only_in(old.reader, new.reader, candidates)
    gained = _only_in(new.reader, old.reader, candidates)
    # Two patterns cannot be compared, so there the samples say which way it went.
    narrowed = none_gained or (bool(lost) and not gained)
    breaks = who_breaks(
        readers=not narrowed and not _is_subset(new_emitted, old.reader),
        writers=not none_lost or not still_emitted,
    )
    verb: _Verb
    if none_lost:
        verb = "widened"
    elif narrowed:
        verb = "narrowed"
    else:
        verb = "changed"
    return StringsChange(verb, breaks, _in_words(old.reader), _in_words(new.reader), lost, gained)


def compare_meanings(subject: str, where: str, old: Value, new: Value) -> Iterator[Change]:
    """Changes in what a value means to a reader, apart from the strings that it takes."""
    before = _class_of_each_string(old)
    after = _class_of_each_string(new)
    if before != after:
        yield Change(
            subject,
            f"the known values of {where} changed",
            ADDITIVE if before.items() <= after.items() else READERS,
            json.dumps(before, sort_keys=True),
            json.dumps(after, sort_keys=True),
        )
    if old.type == new.type == "boolean" and _true_string(old) != _true_string(new):
        what = f"the value that means true in {where} changed"
        yield Change(subject, what, BOTH, _true_string(old), _true_string(new))
    yield from other_changes(subject, where, old, new, "reader", "writer", "classes")


def _class_of_each_string(value: Value) -> dict[str, str]:
    return {text: name for name, texts in value.classes for text in texts}


def _true_string(boolean: Value) -> str:
    return boolean.reader.choices[0] if boolean.reader.choices else ""


def _only_in(one: Constraint, other: Constraint, candidates: list[str]) -> list[str]:
    texts = [text for text in candidates if allows(one, text) and not allows(other, text)]
    return texts[:_MAX_SAMPLES]


def _is_subset(inner: Constraint, outer: Constraint) -> bool:
    """True if every string of `inner` is provably one of `outer`."""
    if inner.choices is not None:
        return all(allows(outer, choice) for choice in inner.choices if allows(inner, choice))
    short_enough = outer.max_length is None or (
        inner.max_length is not None and inner.max_length <= outer.max_length
    )
    return (
        outer.choices is None
        and set(outer.patterns) <= set(inner.patterns)
        and set(outer.forbidden) <= set(inner.forbidden)
        and inner.min_length >= outer.min_length
        and short_enough
        and outer.format in (None, inner.format)
        and (outer.max_bytes is None or (inner.max_bytes or math.inf) <= outer.max_bytes)
    )


def _emitted(value: Value, filler: str | None) -> Constraint:
    """The strings that writers emit."""
    if filler is not None:
        return Constraint((filler,))
    reader = value.reader
    writer = value.writer
    if writer is None:
        return reader
    choices = writer.choices or reader.choices
    if choices:
        choices = tuple(choice for choice in choices if allows(reader, choice))
    max_lengths = [limit for limit in (reader.max_length, writer.max_length) if limit is not None]
    return Constraint(
        choices,
        reader.patterns + writer.patterns,
        reader.forbidden + writer.forbidden,
        max(reader.min_length, writer.min_length),
        min(max_lengths, default=None),
        reader.max_bytes or writer.max_bytes,
        reader.format or writer.format,
    )


def _in_words(constraint: Constraint) -> str:
    """A description that is made from the constraint itself, and not from its prose."""
    parts = []
    if constraint.choices:
        parts.append(" or ".join(map(json.dumps, sorted(constraint.choices))))
    parts += [f"matching /{pattern}/" for pattern in constraint.patterns]
    parts += [f"not matching /{pattern}/" for pattern in constraint.forbidden]
    if constraint.min_length:
        parts.append(f"at least {constraint.min_length} long")
    if constraint.max_length is not None:
        parts.append(f"at most {constraint.max_length} long")
    if constraint.max_bytes is not None:
        parts.append(f"at most {constraint.max_bytes} bytes")
    if constraint.format:
        parts.append(f"of the format {constraint.format}")
    return ", ".join(parts) or "any text"
