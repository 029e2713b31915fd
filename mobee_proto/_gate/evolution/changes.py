"""A change of the wire, and the parts of a comparison that do not depend on a message."""

import dataclasses
import hashlib
import json
import math
from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import Any

from ..._schema.model import Case, Constraint, Selector, Value
from .examples import allows, samples
from .witness import Probe

# Readers break when they refuse or misread what an updated writer emits. Writers break when what
# they emit is no longer valid, or no longer the emitted form.
READERS, WRITERS = ("readers",), ("writers",)
BOTH = READERS + WRITERS
ADDITIVE: tuple[str, ...] = ()
# Users have acknowledged changes by ids that were hashed with these names.
_HASHED_AS = {"min_count": "least", "max_count": "most"}
# The members of the model whose order means nothing.
_UNORDERED = frozenset(
    {"choices", "patterns", "forbidden", "rules", "then", "otherwise", "options"}
)


@dataclass(frozen=True)
class Change:
    """One difference. `breaks` is empty if it is additive."""

    subject: str  # a message, or another part of a profile
    what: str
    breaks: tuple[str, ...]
    before: str | None = None
    after: str | None = None
    path: str = field(default="", kw_only=True)  # below the schema folder
    probes: tuple[Probe, ...] = field(default=(), kw_only=True, repr=False)
    # The two states in full, where `before` and `after` only sum them up.
    exactly: object = field(default=None, kw_only=True, repr=False)

    def id(self, profile: str) -> str:
        """Names this change and no other, whatever the prose around it says."""
        states = [self.before, self.after] if self.exactly is None else essence(self.exactly)
        return change_id(f"{profile}/{self.subject}", [self.what, states])


def change_id(place: str, facts: object) -> str:
    digest = hashlib.sha256(json.dumps(facts, sort_keys=True).encode()).hexdigest()
    return f"{place.strip('/')}:{digest[:8]}"


def _counts(thing: object, member: dataclasses.Field[Any]) -> bool:
    unset = member.metadata.get("only_when_set") and not getattr(thing, member.name)
    return member.compare and not unset


def essence(thing: object) -> Any:
    """A part of the model as JSON, without its prose and without orders that mean nothing."""
    if dataclasses.is_dataclass(thing):
        kept = [each.name for each in dataclasses.fields(thing) if _counts(thing, each)]
        found = {name: essence(getattr(thing, name)) for name in kept}
        for name in _UNORDERED.intersection(kept):
            if isinstance(found[name], list):
                found[name] = sorted({json.dumps(each) for each in found[name]})
        if isinstance(thing, Case):
            # A case only checks an object, so nothing is written in the order of its keys.
            for payload in filter(None, found.values()):
                payload.get("properties", []).sort(key=lambda entry: entry["key"])
        if isinstance(thing, Selector) and len(thing.without) == 1:
            [found["without"]] = found["without"]
        found = {_HASHED_AS.get(name, name): value for name, value in found.items()}
        if "parties" in found:
            found["parties"] = [role for role, _ in found["parties"]]
        return {name: value for name, value in found.items() if value not in (None, [])}
    if isinstance(thing, dict):
        return {key: essence(value) for key, value in thing.items()}
    if isinstance(thing, range):
        return [thing.start, thing.stop]
    return [essence(each) for each in thing] if isinstance(thing, tuple | list) else thing


def unclassed(subject: str, where: str, old: Any, new: Any, *classed: str) -> Iterator[Change]:
    """Any difference outside the fields that the caller has classed. It counts as breaking."""
    before, after = (essence(old), essence(new)) if old != new else ({}, {})
    for name in sorted({*before, *after} - set(classed)):
        states = before.get(name), after.get(name)
        if states[0] != states[1]:
            what = f"{name.replace('_', ' ')} of {where} changed"
            yield Change(subject, what, BOTH, *(json.dumps(each) for each in states))


def within(inner: Constraint, outer: Constraint) -> bool:
    """True if every string of `inner` is provably one of `outer`."""
    if inner.choices is not None:
        return all(allows(outer, each) for each in inner.choices if allows(inner, each))
    shorter = outer.max_length is None or (
        inner.max_length is not None and inner.max_length <= outer.max_length
    )
    return (
        outer.choices is None
        and set(outer.patterns) <= set(inner.patterns)
        and set(outer.forbidden) <= set(inner.forbidden)
        and inner.min_length >= outer.min_length
        and shorter
        and outer.format in (None, inner.format)
        and (outer.max_bytes is None or (inner.max_bytes or math.inf) <= outer.max_bytes)
    )


def emitted(value: Value, filler: str | None = None) -> Constraint:
    """The strings that writers emit."""
    reader, writer = value.reader, value.writer
    if filler is not None:
        return Constraint((filler,))
    if writer is None:
        return reader
    lengths = [each.max_length for each in (reader, writer) if each.max_length is not None]
    choices = writer.choices or reader.choices
    return Constraint(
        choices and tuple(each for each in choices if allows(reader, each)),
        reader.patterns + writer.patterns,
        reader.forbidden + writer.forbidden,
        max(reader.min_length, writer.min_length),
        min(lengths, default=None),
        reader.max_bytes or writer.max_bytes,
        reader.format or writer.format,
    )


def spelled(constraint: Constraint) -> str:
    """What a constraint says, and not what its prose says of it."""
    said = [" or ".join(map(json.dumps, sorted(constraint.choices or ())))]
    said += [f"matching /{each}/" for each in constraint.patterns]
    said += [f"not matching /{each}/" for each in constraint.forbidden]
    said += [f"at least {constraint.min_length} long"] * bool(constraint.min_length)
    said += [f"at most {constraint.max_length} long"] * (constraint.max_length is not None)
    if constraint.max_bytes is not None:
        said.append(f"at most {constraint.max_bytes} bytes")
    if constraint.format:
        said.append(f"of the format {constraint.format}")
    return ", ".join(filter(None, said)) or "any text"


@dataclass(frozen=True)
class Shift:
    """How a set of strings moved, with strings that only one side takes."""

    verb: str
    breaks: tuple[str, ...]
    states: tuple[str, str]
    lost: list[str]
    gained: list[str]


def shift(old: Value, new: Value, fillers: tuple[str | None, str | None]) -> Shift | None:
    wrote, writes = emitted(old, fillers[0]), emitted(new, fillers[1])
    kept, bounded = within(old.reader, new.reader), within(new.reader, old.reader)
    if kept and bounded:
        if within(wrote, writes) and within(writes, wrote):
            return None
        breaks = ADDITIVE if within(wrote, writes) else WRITERS
        return Shift("is emitted otherwise", breaks, (spelled(wrote), spelled(writes)), [], [])
    tried = samples(old, new)
    lost = [each for each in tried if allows(old.reader, each) and not allows(new.reader, each)]
    gained = [each for each in tried if allows(new.reader, each) and not allows(old.reader, each)]
    # Two patterns cannot be compared, so there the samples say which way it went.
    narrowed = bounded or (bool(lost) and not gained)
    breaks = READERS * (not narrowed and not within(writes, old.reader))
    breaks += WRITERS * (not kept or not within(wrote, writes))
    verb = "widened" if kept else "narrowed" if narrowed else "changed"
    return Shift(verb, breaks, (spelled(old.reader), spelled(new.reader)), lost[:3], gained[:3])


def value_notes(subject: str, where: str, old: Value, new: Value) -> Iterator[Change]:
    """What a value means to a reader, apart from the strings that it holds."""
    before, after = ({m: name for name, ms in each.classes for m in ms} for each in (old, new))
    if before != after:
        breaks = ADDITIVE if before.items() <= after.items() else READERS
        states = (json.dumps(each, sort_keys=True) for each in (before, after))
        yield Change(subject, f"the known values of {where} changed", breaks, *states)
    truths = [(each.reader.choices or ("",))[0] for each in (old, new) if each.type == "boolean"]
    if len(set(truths)) > 1:
        yield Change(subject, f"the value that means true in {where} changed", BOTH, *truths)
    yield from unclassed(subject, where, old, new, "reader", "writer", "classes")
