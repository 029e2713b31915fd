"""Two profiles, or two states of all the schemas. `compare_profiles` is the way in."""

import json
from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import TypeVar

from ..._schema.model import (
    Array,
    Choice,
    Constraint,
    Content,
    Envelope,
    Message,
    Payload,
    Preimage,
    Profile,
    Property,
    Value,
)
from .changes import (
    ADDITIVE,
    BOTH,
    READERS,
    WRITERS,
    Change,
    essence,
    shift,
    unclassed,
    value_notes,
)
from .compare_rules import compare_rules
from .compare_tags import TagComparison
from .witness import Probe

_T = TypeVar("_T")
_EITHER = (Probe(new=False), Probe(new=True))
_SECTIONS = ("messages", "borrowed", "subscriptions", "preimages", "files", "payloads")
_STANDING = ("writable", "default", "precedes")


def compare_profiles(old: Profile, new: Profile) -> list[Change]:
    """Every difference on the wire, each classed as if `new` had replaced `old`."""
    identities = {
        name: (getattr(old, name), getattr(new, name))
        for name in ("namespace", "version")
        if getattr(old, name) != getattr(new, name)
    }
    skipped = frozenset(identities) | ({"versions"} if "version" in identities else set())
    found = [
        Change(name, f"the {name} changed", BOTH, *map(json.dumps, states), probes=_EITHER)
        for name, states in identities.items()
    ]
    found += _messages(old, new, skipped)
    found += _sections(old, new)
    found += unclassed(
        "profile", "the profile", old, new, "name", *identities, *_SECTIONS, *_STANDING
    )
    return [replace(each, path=each.path or manifest_path(new.name)) for each in found]


def manifest_path(profile: str) -> str:
    return f"profiles/{profile}/manifest.json"


def compare_standing(old: Profile, new: Profile) -> Iterator[Change]:
    """How one profile is used. Two profiles differ in this by nature, so it is compared apart."""
    classes = {
        "writable": ADDITIVE if new.writable else WRITERS,
        "default": WRITERS if old.default else ADDITIVE,
        "precedes": READERS,
    }
    for name, breaks in classes.items():
        states = [json.dumps(getattr(each, name)) for each in (old, new)]
        if states[0] != states[1]:
            yield Change(
                "profile", f"x-{name} changed", breaks, *states, path=manifest_path(new.name)
            )


def compare_envelopes(old: Envelope, new: Envelope) -> Iterator[Change]:
    for key in ("id", "pubkey", "sig", "created_at", "kind"):
        for change in _shapes("event", f"the {key}", getattr(old, key), getattr(new, key)):
            yield replace(change, path="event.json")


def _both(
    old: Mapping[str, _T], new: Mapping[str, _T]
) -> Iterator[tuple[str, _T | None, _T | None]]:
    return ((name, old.get(name), new.get(name)) for name in {**old, **new})


def _messages(old: Profile, new: Profile, skipped: frozenset[str]) -> Iterator[Change]:
    for name, before, after in _both(old.messages, new.messages):
        if before and not after:
            what = f"message removed, with its kind {before.kind}"
            yield Change(name, what, BOTH, probes=_EITHER[:1])
        elif after and (before is None or before.kind != after.kind):
            owners = [n for n, kind in (old.borrowed | old.kinds).items() if kind == after.kind]
            reuse = f", reusing the kind of the {' and the '.join(sorted(owners))}" * bool(owners)
            if before:
                kinds = str(before.kind), str(after.kind)
                yield Change(name, f"kind renumbered{reuse}", BOTH, *kinds, probes=_EITHER)
            else:
                what = f"message added on kind {after.kind}{reuse}"
                yield Change(name, what, READERS * bool(owners), probes=_EITHER[1:])
        if before and after:
            for change in _message(before, after, skipped):
                yield replace(change, path=change.path or after.path)


def _message(old: Message, new: Message, skipped: frozenset[str]) -> Iterator[Change]:
    if old == new:
        return
    yield from TagComparison(old, new).changes(skipped)
    yield from compare_rules(old, new)
    if old.content and new.content:
        yield from _shapes(new.name, "the content", old.content.value, new.content.value)
        # A field for content that had none takes nothing from anyone.
        classed = ["value"] + ["field"] * (old.content.field is None)
        yield from unclassed(new.name, "the content", old.content, new.content, *classed)
    elif old.content or new.content:
        what = f"content {'added' if new.content else 'removed'}"
        breaks = _content_breaks(old.content, new.content)
        yield Change(new.name, what, breaks, exactly=(old.content, new.content))
    yield from _checks(old, new)
    compared = "kind", "parts", "rules", "content", "checks"
    yield from unclassed(new.name, "the message", old, new, *compared)


def _content_breaks(old: Content | None, new: Content | None) -> tuple[str, ...]:
    """For content that only one side describes. Where none is described, readers take any."""
    if old:
        return WRITERS if _is_free(old) else BOTH
    return ADDITIVE if new and _is_free(new) and new.template is None else WRITERS


def _is_free(content: Content) -> bool:
    return content.value.reader == Constraint() and content.value.json is None


def _checks(old: Message, new: Message) -> Iterator[Change]:
    """A manifest that lists no checks says nothing of them, so there is nothing to compare."""
    if old.checks is None:
        return
    before, after = old.checks, new.checks or ()
    for checks, others, verb, breaks in (
        (before, after, "removed", READERS),
        (after, before, "added", WRITERS),
    ):
        for check in checks:
            if check not in others:
                what = f"check {verb} ({check.type} of {check.field})"
                yield Change(new.name, what, breaks, exactly=check)


def _differ(old: Preimage, new: Preimage) -> bool:
    """As with checks, terms that were not declared are not compared."""
    return bool(essence(old) != essence(new if old.terms else replace(new, terms=())))


def _layout(preimage: Preimage) -> str:
    layout = json.dumps(preimage.array or preimage.pieces or preimage.text)
    return layout.replace("{domain}", preimage.domain or "")


def _sections(old: Profile, new: Profile) -> Iterator[Change]:
    for section in _SECTIONS[1:]:
        noun = section.removesuffix("s").replace("borrowed", "borrowed kind")
        for name, before, after in _both(getattr(old, section), getattr(new, section)):
            subject, where = f"{section}.{name}", f"the {name} {noun}"
            if before is None or after is None:
                what = f"{where} was {'added' if before is None else 'removed'}"
                yield Change(
                    subject, what, ADDITIVE if before is None else BOTH, exactly=(before, after)
                )
            elif isinstance(before, int) and before != after:
                yield Change(subject, f"{where} was renumbered", BOTH, str(before), str(after))
            elif isinstance(before, tuple) and set(before) != set(after):
                breaks = ADDITIVE if set(before) < set(after) else READERS
                yield Change(
                    subject,
                    f"{where} changed",
                    breaks,
                    *(", ".join(sorted(each)) for each in (before, after)),
                )
            elif isinstance(before, Preimage) and _differ(before, after):
                yield Change(
                    subject,
                    f"{where} changed",
                    BOTH,
                    _layout(before),
                    _layout(after),
                    exactly=(before, after),
                )
            elif isinstance(before, Payload):
                yield from _shapes(subject, where, before, after)
            elif section == "files":
                markers = set(before.earlier_markers), set(after.earlier_markers)
                if markers[0] != markers[1]:
                    breaks = ADDITIVE if markers[0] < markers[1] else WRITERS
                    states = (", ".join(sorted(each)) or "none" for each in markers)
                    yield Change(
                        subject, f"the earlier markers of {where} changed", breaks, *states
                    )
                yield from unclassed(subject, where, before, after, "earlier_markers")


def _shapes(subject: str, where: str, old: object, new: object) -> Iterator[Change]:
    if isinstance(old, Value) and isinstance(new, Value):
        if moved := shift(old, new, (None, None)):
            yield Change(subject, f"{where} {moved.verb}", moved.breaks, *moved.states)
        if old.json and new.json:
            yield from _payload(subject, where, old.json, new.json)
            old, new = replace(old, json=None), replace(new, json=None)
        yield from value_notes(subject, where, old, new)
    elif isinstance(old, range) and isinstance(new, range):
        if old != new:
            breaks = READERS * (new.start < old.start or new.stop > old.stop)
            breaks += WRITERS * (new.start > old.start or new.stop < old.stop)
            states = (f"{each.start} to {each.stop - 1}" for each in (old, new))
            yield Change(subject, f"the range of {where} changed", breaks, *states)
    elif isinstance(old, Payload) and isinstance(new, Payload):
        yield from _payload(subject, where, old, new)
    elif isinstance(old, Array) and isinstance(new, Array):
        yield from _shapes(subject, where, old.items, new.items)
        yield from unclassed(subject, where, old, new, "items")
    elif isinstance(old, Choice) and isinstance(new, Choice) and _align(old, new):
        for before, after in zip(_options(old), _options(new), strict=True):
            yield from _shapes(subject, where, before, after)
    elif old != new:
        yield Change(subject, f"the type of {where} changed", BOTH, exactly=(old, new))


def _options(choice: Choice) -> list[object]:
    """In an order that does not depend on the schema's."""
    return sorted(choice.options, key=lambda each: (type(each).__name__, json.dumps(essence(each))))


def _align(old: Choice, new: Choice) -> bool:
    return len(old.options) == len(new.options) and old.exclusive == new.exclusive


def _payload(subject: str, where: str, old: Payload, new: Payload) -> Iterator[Change]:
    keyed = [{each.key: each for each in payload.properties} for payload in (old, new)]
    for key, before, after in _both(*keyed):
        yield from _property(subject, f"{key} in {where}", before, after, old.closed)
    orders = [", ".join(key for key in each if key in keyed[0].keys() & keyed[1]) for each in keyed]
    if orders[0] != orders[1]:
        yield Change(subject, f"the emitted order of keys in {where} changed", WRITERS, *orders)
    yield from unclassed(subject, where, old, new, "properties")


def _property(
    subject: str, where: str, old: Property | None, new: Property | None, was_closed: bool
) -> Iterator[Change]:
    if old and new:
        if old.required != new.required:
            what = f"{where} is {'newly' if new.required else 'no longer'} required"
            yield Change(subject, what, WRITERS if new.required else READERS)
        yield from _shapes(subject, where, old.shape, new.shape)
        yield from unclassed(subject, where, old, new, "shape", "required")
    elif old:
        yield Change(subject, f"{where} was removed", BOTH if old.required else WRITERS)
    elif new:
        what = f"{where} {'is newly required' if new.required else 'was added'}"
        breaks = READERS if was_closed else ADDITIVE
        if new.required or new.always:
            breaks += WRITERS
        yield Change(subject, what, breaks, exactly=new)
