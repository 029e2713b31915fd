"""Two profiles, or two states of one. `compare_profiles` is the way in."""

import json
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import replace
from typing import TypeVar

from ..._schema.model import Constraint, Content, Envelope, File, Message, Preimage, Profile, Wire
from .changes import ADDITIVE, BOTH, READERS, WRITERS, Change, other_changes, who_breaks
from .compare_rules import compare_rules
from .compare_shapes import compare_shapes
from .compare_tags import TagComparison
from .ids import essence
from .witness import Probe

_T = TypeVar("_T")
_ANY_OLD_EVENT = Probe("old")
_ANY_NEW_EVENT = Probe("new")
_ANY_EVENT = (_ANY_OLD_EVENT, _ANY_NEW_EVENT)
# The fields of a profile that have a comparison of their own.
_COMPARED = (
    *("name", "namespace", "version", "writable", "default", "precedes"),
    *("messages", "borrowed", "subscriptions", "preimages", "files", "payloads"),
)


def manifest_path(profile: str) -> str:
    return f"profiles/{profile}/manifest.json"


def owned_kinds(wire: Wire) -> set[int]:
    """The kinds on which an event is invalid unless it is a message of some profile (PRO-1)."""
    return {
        message.kind
        for profile in wire.profiles.values()
        for message in profile.messages.values()
        if not message.shared_with
    }


def compare_profiles(
    old: Profile, new: Profile, owned: Collection[int] | None = None
) -> list[Change]:
    """Every difference on the wire, each classed as if `new` had replaced `old`.

    `owned` has the kinds that the earlier schemas owned. By default, no kind is new to them.
    """
    changes = []
    # A new namespace or version is reported once, and not again for its tag in each message.
    reported: set[str] = set()
    if old.namespace != new.namespace:
        changes.append(_identity("namespace", old.namespace, new.namespace))
        reported.add("namespace")
    if old.version != new.version:
        changes.append(_identity("version", old.version, new.version))
        reported.update(("version", "versions"))
    changes += _messages(old, new, reported, set(new.kinds.values()) if owned is None else owned)
    changes += _section("borrowed", "borrowed kind", old.borrowed, new.borrowed, _borrowed_kinds)
    changes += _section(
        "subscriptions", "subscription", old.subscriptions, new.subscriptions, _subscriptions
    )
    changes += _section("preimages", "preimage", old.preimages, new.preimages, _preimages)
    changes += _section("files", "file", old.files, new.files, _files)
    changes += _section("payloads", "payload", old.payloads, new.payloads, compare_shapes)
    changes += other_changes("profile", "the profile", old, new, *_COMPARED)
    return [replace(change, path=change.path or manifest_path(new.name)) for change in changes]


def compare_usage(old: Profile, new: Profile) -> Iterator[Change]:
    """Changes in how one profile is used. Two profiles differ in this by nature."""
    breaks_by_field = {
        "writable": who_breaks(writers=not new.writable),
        "default": who_breaks(writers=old.default),
        "precedes": READERS,
    }
    for name, breaks in breaks_by_field.items():
        before = json.dumps(getattr(old, name))
        after = json.dumps(getattr(new, name))
        if before != after:
            path = manifest_path(new.name)
            yield Change("profile", f"x-{name} changed", breaks, before, after, path=path)


def compare_envelopes(old: Envelope, new: Envelope) -> Iterator[Change]:
    for key in ("id", "pubkey", "sig", "created_at", "kind"):
        for change in compare_shapes("event", f"the {key}", getattr(old, key), getattr(new, key)):
            yield replace(change, path="event.json")


def _identity(name: str, old: str, new: str) -> Change:
    what = f"the {name} changed"
    return Change(name, what, BOTH, json.dumps(old), json.dumps(new), probes=_ANY_EVENT)


def _messages(
    old: Profile, new: Profile, reported: set[str], owned: Collection[int]
) -> Iterator[Change]:
    for name in old.messages | new.messages:
        before = old.messages.get(name)
        after = new.messages.get(name)
        if before and after:
            if before.kind != after.kind:
                what = f"kind renumbered{_reuse_note(old, after.kind)}"
                yield Change(name, what, BOTH, str(before.kind), str(after.kind), probes=_ANY_EVENT)
            for change in _message(before, after, reported):
                yield replace(change, path=change.path or after.path)
        elif before:
            what = f"message removed, with its kind {before.kind}"
            yield Change(name, what, BOTH, probes=(_ANY_OLD_EVENT,))
        elif after:
            reuse = _reuse_note(old, after.kind)
            what = f"message added on kind {after.kind}{reuse}"
            if reuse or after.kind in owned:
                yield Change(name, what, who_breaks(readers=bool(reuse)), probes=(_ANY_NEW_EVENT,))
            else:
                what += ", so that other events of that kind, which were valid, turn invalid"
                yield Change(name, what, WRITERS)


def _reuse_note(old: Profile, kind: int) -> str:
    """A clause that names what had this kind before. It is empty if the kind was free."""
    owners = sorted(name for name, number in (old.borrowed | old.kinds).items() if number == kind)
    if not owners:
        return ""
    return f", reusing the kind of the {' and the '.join(owners)}"


def _message(old: Message, new: Message, reported: set[str]) -> Iterator[Change]:
    if old == new:
        return
    yield from TagComparison(old, new).changes(reported)
    yield from compare_rules(old, new)
    yield from _contents(new.name, old.content, new.content)
    yield from _checks(old, new)
    compared = "kind", "parts", "rules", "content", "checks"
    yield from other_changes(new.name, "the message", old, new, *compared)


def _contents(message: str, old: Content | None, new: Content | None) -> Iterator[Change]:
    """Changes of a message's content. Where a message describes none, readers take any."""
    if old and new:
        yield from compare_shapes(message, "the content", old.value, new.value)
        compared = ["value"]
        if old.field is None:
            # A field for content that had none takes nothing from anyone.
            compared.append("field")
        yield from other_changes(message, "the content", old, new, *compared)
    elif old:
        breaks = WRITERS if _takes_any_text(old) else BOTH
        yield Change(message, "content removed", breaks, exactly=(old, new))
    elif new:
        breaks = ADDITIVE if _takes_any_text(new) and new.template is None else WRITERS
        yield Change(message, "content added", breaks, exactly=(old, new))


def _takes_any_text(content: Content) -> bool:
    return content.value.reader == Constraint() and content.value.json is None


def _checks(old: Message, new: Message) -> Iterator[Change]:
    if old.checks is None:
        return  # The old manifest says nothing of checks, so there is nothing to compare.
    new_checks = new.checks or ()
    for check in old.checks:
        if check not in new_checks:
            what = f"check removed ({check.type} of {check.field})"
            yield Change(new.name, what, READERS, exactly=check)
    for check in new_checks:
        if check not in old.checks:
            what = f"check added ({check.type} of {check.field})"
            yield Change(new.name, what, WRITERS, exactly=check)


def _section(
    section: str,
    noun: str,
    old: Mapping[str, _T],
    new: Mapping[str, _T],
    compare: Callable[[str, str, _T, _T], Iterator[Change]],
) -> Iterator[Change]:
    """Changes in one section of a manifest. `compare` gets each entry that both sides have."""
    for name in {**old, **new}:
        subject = f"{section}.{name}"
        where = f"the {name} {noun}"
        if name not in old:
            changes = [Change(subject, f"{where} was added", ADDITIVE, exactly=(None, new[name]))]
        elif name not in new:
            changes = [Change(subject, f"{where} was removed", BOTH, exactly=(old[name], None))]
        else:
            changes = list(compare(subject, where, old[name], new[name]))
        for change in changes:
            yield replace(change, keys=(f"x-{section}", name))


def _borrowed_kinds(subject: str, where: str, old: int, new: int) -> Iterator[Change]:
    if old != new:
        yield Change(subject, f"{where} was renumbered", BOTH, str(old), str(new))


def _subscriptions(
    subject: str, where: str, old: tuple[str, ...], new: tuple[str, ...]
) -> Iterator[Change]:
    if set(old) != set(new):
        breaks = ADDITIVE if set(old) < set(new) else READERS
        yield Change(
            subject, f"{where} changed", breaks, ", ".join(sorted(old)), ", ".join(sorted(new))
        )


def _preimages(subject: str, where: str, old: Preimage, new: Preimage) -> Iterator[Change]:
    old_terms = dict(old.terms)
    new_terms = dict(new.terms)
    # As with checks, terms that were not declared are not compared.
    terms_differ = bool(old_terms) and essence(old_terms) != essence(new_terms)
    if essence(old) == essence(new) and not terms_differ:
        return
    # A term that comes or goes with the layout is left out of the id, so that the id is the same
    # whether or not the schemas declare their terms.
    exactly: list[object] = [old, new]
    if essence(old) == essence(new):
        exactly += [old_terms, new_terms]
    else:
        for name, term in old_terms.items():
            if new_terms.get(name, term) != term:
                exactly.append((name, term, new_terms[name]))
    yield Change(subject, f"{where} changed", BOTH, _layout(old), _layout(new), exactly=exactly)


def _layout(preimage: Preimage) -> str:
    layout = json.dumps(preimage.array or preimage.pieces or preimage.text)
    return layout.replace("{domain}", preimage.domain or "")


def _files(subject: str, where: str, old: File, new: File) -> Iterator[Change]:
    before = set(old.earlier_markers)
    after = set(new.earlier_markers)
    if before != after:
        yield Change(
            subject,
            f"the earlier markers of {where} changed",
            ADDITIVE if before < after else WRITERS,
            ", ".join(sorted(before)) or "none",
            ", ".join(sorted(after)) or "none",
        )
    if old.optional != new.optional:
        need = {True: "optional", False: "required"}
        # Writers write an optional file all the same, so only readers take more.
        breaks = ADDITIVE if new.optional else WRITERS
        before_and_after = need[old.optional], need[new.optional]
        yield Change(subject, f"{where} is now {need[new.optional]}", breaks, *before_and_after)
    yield from other_changes(subject, where, old, new, "earlier_markers", "optional")
