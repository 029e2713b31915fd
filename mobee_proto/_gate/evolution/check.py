"""Findings about the schemas themselves: changes, and messages that cannot be told apart."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

import msgspec

from ..._findings import finding
from ..._schema.model import Profile, Wire
from ..._schema.source import SchemaError, pointer_keys
from ..._text import shorten
from ..findings import GateFinding, how_to_acknowledge, located
from .changes import ADDITIVE, BOTH, WRITERS, Change
from .compare import compare_envelopes, compare_profiles, compare_usage, manifest_path, owned_kinds
from .ids import change_id
from .pairs import MessagePair, message_pairs
from .schemas import Schemas, UnknownPart
from .witness import Side, StockValidator, events

_INDISTINGUISHABLE = "x-indistinguishable"
_MAX_STATE_LENGTH = 400


def not_understood(schemas: Schemas, part: UnknownPart, reasons: Mapping[str, str]) -> GateFinding:
    """The finding for a part of a schema that does not load.

    It has no id if nothing loads without it, as the gate would then be blind once it was
    acknowledged.
    """
    pointer = part.error.pointer or ""
    problem = "A schema that the gate cannot class counts as breaking"
    problem += f". At #{pointer}: {part.error.problem}"
    remedy = "Undo the edit, or say it with the constructs that the other schemas use."
    if part.id is None:
        found = finding("wire.breaking", problem, remedy=remedy)
    elif part.id in reasons:
        found = finding("wire.acknowledged", problem, remedy=f"Acknowledged: {reasons[part.id]}")
    else:
        found = finding("wire.breaking", problem, remedy=f"{remedy} {how_to_acknowledge(part.id)}")
    path, line = schemas.locate(part.error.path, *pointer_keys(pointer))
    return located(found, path, line, breaks=BOTH, change=part.id)


class SchemaComparison:
    """The findings between two states of the schemas. `reasons` has the acknowledged ids."""

    def __init__(self, old: Schemas, new: Schemas, reasons: Mapping[str, str]) -> None:
        self._old = old
        self._new = new
        self._reasons = reasons
        self._validators: dict[tuple[Schemas, str], StockValidator] = {}

    def revisions(self) -> Iterator[GateFinding]:
        """Compare each profile with its own earlier state."""
        old = self._old.wire
        new = self._new.wire
        if not new:
            return  # The caller reports that with `not_understood`.
        still_unknown = {part.id for part in self._new.unknown}
        if not old or any(part.id not in still_unknown for part in self._old.unknown):
            what = "the earlier schemas are not understood, so no change can be classed"
            files = [self._old.source.files, self._new.source.files]
            yield self._finding("", Change("schemas", what, BOTH, exactly=files, path="event.json"))
            return
        for change in (*compare_envelopes(old.envelope, new.envelope), *self._dialect_changes()):
            yield self._finding("", change)
        for name in old.profiles | new.profiles:
            if name not in new.profiles:
                removal = Change("profile", "profile removed", BOTH, path=manifest_path(name))
                yield self._finding(name, removal)
            elif name not in old.profiles:
                yield self._finding(name, _profile_added(new.profiles[name], old))
            else:
                for change in compare_usage(old.profiles[name], new.profiles[name]):
                    yield self._finding(name, change)
                yield from self.profiles(name, old.profiles[name], new.profiles[name])

    def profiles(self, label: str, old: Profile, new: Profile) -> Iterator[GateFinding]:
        """Compare two profiles. `label` starts each finding's text and id."""
        is_revision = self._old is not self._new
        owned = owned_kinds(self._old.wire) if is_revision and self._old.wire else None
        for change in compare_profiles(old, new, owned):
            found = self._finding(label, change)
            if found.severity == "error" and (witness := self._witness(change, old, new)):
                side, event = witness
                found = msgspec.structs.replace(found, witness=event, accepted_by=side)
            yield found

    def _dialect_changes(self) -> Iterator[Change]:
        """Changes of `$schema`. The model takes it for prose, but it decides what keywords mean."""
        for path, schema in self._old.source.files.items():
            before = _dialect(schema)
            after = _dialect(self._new.source.files.get(path))
            if before and after and before != after:
                what = f"the dialect of {path} changed"
                yield Change("schemas", what, BOTH, before, after, path=path)

    def _finding(self, label: str, change: Change) -> GateFinding:
        id_ = change.id(label)
        subject = f"{label} {change.subject}" if label else change.subject
        problem = f"{subject}: {change.what}"
        if change.before and change.after:
            before = shorten(change.before, _MAX_STATE_LENGTH)
            after = shorten(change.after, _MAX_STATE_LENGTH)
            problem += f", from {before} to {after}"

        if not change.breaks and change.unless:
            remedy = f"It is additive, unless {change.unless}: those events turn invalid."
            found = finding("wire.additive", problem, remedy=remedy)
        elif not change.breaks:
            found = finding("wire.additive", problem)
        elif id_ in self._reasons:
            remedy = f"Acknowledged: {self._reasons[id_]}"
            found = finding("wire.acknowledged", problem, remedy=remedy)
        else:
            problem += f". This breaks {' and '.join(change.breaks)}"
            remedy = f"Put it in a new profile. {how_to_acknowledge(id_)}"
            found = finding("wire.breaking", problem, remedy=remedy)

        keys = change.keys or (change.subject,)
        path, line = self._new.locate(change.path, *keys)
        return located(
            found,
            path,
            line,
            change=id_,
            breaks=change.breaks,
            expected=change.before,
            actual=change.after,
        )

    def _witness(
        self, change: Change, old: Profile, new: Profile
    ) -> tuple[Side, dict[str, Any]] | None:
        """An event that only one side of a change accepts, with that side."""
        name = change.subject
        if name not in old.messages and name not in new.messages:
            # The change is of the whole profile, so any message that both sides have shows it.
            name = next((shared for shared in old.messages if shared in new.messages), "")
        old_validator = self._validator(self._old, old, name)
        new_validator = self._validator(self._new, new, name)
        for probe in change.probes:
            if probe.side == "old":
                message = old.messages.get(name)
                wanted = (True, False)
            else:
                message = new.messages.get(name)
                wanted = (False, True)
            if message is None:
                continue
            for event in events([message], probe.tags, probe.absent):
                if (old_validator.accepts(event), new_validator.accepts(event)) == wanted:
                    return probe.side, event
        return None

    def _validator(self, schemas: Schemas, profile: Profile, message: str) -> StockValidator:
        """The validator for a message, or for the whole profile if that lacks the message."""
        if message in profile.messages:
            path = profile.messages[message].path
        else:
            path = manifest_path(profile.name)
        return self._validators.setdefault((schemas, path), StockValidator(schemas.source, path))


def _dialect(schema: object) -> str:
    if not isinstance(schema, dict):
        return ""
    return str(schema.get("$schema", "")).rstrip("#")


def _profile_added(new: Profile, earlier: Wire) -> Change:
    path = manifest_path(new.name)
    # Readers pick a profile by namespace and version, so a new one needs its own.
    rivals = [
        profile.name
        for profile in earlier.profiles.values()
        if (profile.namespace, profile.version) == (new.namespace, new.version)
    ]
    if rivals and not new.precedes:
        what = f"profile added, with the namespace and version of {' and '.join(rivals)}"
        return Change("profile", what, BOTH, path=path)
    own = {message.kind for message in new.messages.values() if not message.shared_with}
    if claimed := sorted(own - owned_kinds(earlier)):
        what = f"profile added, so that other events of the kinds {claimed} turn invalid"
        return Change("profile", what, WRITERS, path=path)
    is_known = any(profile.namespace == new.namespace for profile in earlier.profiles.values())
    unless = "" if is_known else "somebody already uses its namespace as a hashtag"
    return Change("profile", "profile added", ADDITIVE, path=path, unless=unless)


def distinguish(
    schemas: Schemas, profile: Profile, reasons: Mapping[str, str]
) -> tuple[list[MessagePair], list[GateFinding]]:
    """Every pair of a profile's messages, and findings for those that nothing tells apart."""
    pairs = []
    findings = []
    try:
        unused_reasons = _manifest_reasons(schemas, profile)
    except SchemaError as error:
        unused_reasons = {}
        findings.append(not_understood(schemas, UnknownPart(error), reasons))
    for pair in message_pairs(profile, schemas.source):
        if not pair.by:
            names = sorted(pair.messages)
            id_ = change_id(f"{profile.name}/{'+'.join(names)}", profile.messages[names[0]].kind)
            reason = unused_reasons.pop(frozenset(names), "") or reasons.get(id_)
            pair = replace(pair, acknowledged=reason)
            if not reason:
                findings.append(_indistinguishable(schemas, pair, id_))
        pairs.append(pair)
    for messages in unused_reasons:
        problem = f"{profile.name} acknowledges {' and '.join(sorted(messages))}, which now differ"
        path, line = schemas.locate(manifest_path(profile.name), _INDISTINGUISHABLE)
        findings.append(located(finding("gate.stale", problem, severity="warning"), path, line))
    return pairs, findings


def _manifest_reasons(schemas: Schemas, profile: Profile) -> dict[frozenset[str], str]:
    """The pairs that a manifest acknowledges itself. A writable profile may not do so (EVO-5)."""
    manifest = schemas.source.root(manifest_path(profile.name))
    if profile.writable or _INDISTINGUISHABLE not in manifest:
        return {}
    return {
        frozenset(entry["messages"].strings()): entry["reason"].of(str).strip()
        for entry in manifest[_INDISTINGUISHABLE].elements()
    }


def _indistinguishable(schemas: Schemas, pair: MessagePair, id_: str) -> GateFinding:
    one, other = pair.messages
    proof = "one event is valid as both" if pair.witness else "no tag can be shown to differ"
    found = finding(
        "wire.indistinguishable",
        f"{pair.profile}: nothing tells the {one} from the {other}: {pair.detail}, and {proof}",
        remedy="Give one its own kind, or a value of a required tag that the other refuses. "
        + how_to_acknowledge(id_),
    )
    path, line = schemas.locate(manifest_path(pair.profile), other)
    accepted_by = "both" if pair.witness else None
    return located(found, path, line, change=id_, witness=pair.witness, accepted_by=accepted_by)
