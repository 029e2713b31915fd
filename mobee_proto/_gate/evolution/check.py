"""Findings about the schemas themselves: changes, and messages that cannot be told apart."""

from collections.abc import Iterator, Mapping
from dataclasses import replace
from typing import Any

import msgspec

from ..._findings import finding
from ..._schema.model import Profile
from ..._schema.source import SchemaError
from ..._text import shorten
from ..findings import GateFinding, placed
from .changes import ADDITIVE, BOTH, Change, change_id
from .compare import compare_envelopes, compare_profiles, compare_standing, manifest_path
from .pairs import Pair, pairs
from .schemas import Fault, Schemas
from .witness import Judge, events

_OWN = "x-indistinguishable"


def _acknowledge(id_: str) -> str:
    return f'If it is deliberate, acknowledge "{id_}" in mobee-gate.toml, with a reason.'


def not_understood(schemas: Schemas, fault: Fault) -> GateFinding:
    """No acknowledgement lifts this, as the gate would be blind from then on."""
    found = finding(
        "wire.breaking",
        f"A schema that the gate cannot class counts as breaking. At #{fault.pointer}: "
        f"{fault.problem}",
        remedy="Undo the edit, or say it with the constructs that the other schemas use.",
    )
    return placed(found, *schemas.place(fault.path, *fault.steps), breaks=BOTH)


class Comparison:
    def __init__(self, old: Schemas, new: Schemas, reasons: Mapping[str, str]) -> None:
        self._sides, self._new, self._reasons = (old, new), new, reasons
        self._judges: dict[tuple[int, str], Judge] = {}

    def revisions(self) -> Iterator[GateFinding]:
        """Each profile against its own earlier state."""
        old, new = self._sides
        if new.fault or not new.wire:
            return
        if old.fault or not old.wire:
            what = "the earlier schemas are not understood, so no change can be classed"
            states = [each.source.files for each in self._sides]
            yield self._finding(
                "", Change("schemas", what, BOTH, exactly=states, path="event.json")
            )
            return
        for change in (*compare_envelopes(old.wire.envelope, new.wire.envelope), *self._dialects()):
            yield self._finding("", change)
        for name in {**old.wire.profiles, **new.wire.profiles}:
            before, after = old.wire.profiles.get(name), new.wire.profiles.get(name)
            if before and after:
                yield from (self._finding(name, each) for each in compare_standing(before, after))
                yield from self.profiles(name, before, after)
            elif after:
                yield self._finding(name, self._arrival(after, old.wire.profiles))
            else:
                gone = Change("profile", "profile removed", BOTH, path=manifest_path(name))
                yield self._finding(name, gone)

    @staticmethod
    def _arrival(new: Profile, earlier: Mapping[str, Profile]) -> Change:
        """Readers pick a profile by namespace and version, so a new one needs its own."""
        same = [
            p.name
            for p in earlier.values()
            if (p.namespace, p.version) == (new.namespace, new.version)
        ]
        taken = bool(same) and not new.precedes
        what = "profile added" + f", with the namespace and version of {' and '.join(same)}" * taken
        return Change("profile", what, BOTH if taken else ADDITIVE, path=manifest_path(new.name))

    def _dialects(self) -> Iterator[Change]:
        """The model takes `$schema` for prose, but it decides what every keyword means."""
        old, new = (each.source.files for each in self._sides)
        for path in old:
            if path in new and isinstance(old[path], dict) and isinstance(new[path], dict):
                states = [str(each[path].get("$schema", "")).rstrip("#") for each in (old, new)]
                if all(states) and states[0] != states[1]:
                    yield Change(
                        "schemas", f"the dialect of {path} changed", BOTH, *states, path=path
                    )

    def profiles(self, label: str, old: Profile, new: Profile) -> Iterator[GateFinding]:
        for change in compare_profiles(old, new):
            found = self._finding(label, change)
            if found.severity == "error" and (shown := self._witness(change, old, new)):
                taker, event = shown
                found = msgspec.structs.replace(found, witness=event, accepted_by=taker)
            yield found

    def _finding(self, label: str, change: Change) -> GateFinding:
        id_ = change.id(label)
        problem = f"{' '.join(filter(None, [label, change.subject]))}: {change.what}"
        contrast: dict[str, Any] = {"expected": change.before, "actual": change.after}
        if change.before and change.after:
            problem += f", from {shorten(change.before, 400)} to {shorten(change.after, 400)}"
        if not change.breaks:
            found = finding("wire.additive", problem)
        elif id_ in self._reasons:
            found = finding(
                "wire.acknowledged", problem, remedy=f"Acknowledged: {self._reasons[id_]}"
            )
        else:
            problem += f". This breaks {' and '.join(change.breaks)}"
            found = finding(
                "wire.breaking", problem, remedy=f"Put it in a new profile. {_acknowledge(id_)}"
            )
        keys = f"x-{change.subject}".split(".") if "." in change.subject else [change.subject]
        place = self._new.place(change.path, *keys)
        return placed(found, *place, change=id_, breaks=change.breaks, **contrast)

    def _witness(
        self, change: Change, old: Profile, new: Profile
    ) -> tuple[str, dict[str, Any]] | None:
        profiles = old, new
        shared = next((name for name in old.messages if name in new.messages), "")
        name = change.subject if change.subject in {*old.messages, *new.messages} else shared
        for probe in change.probes:
            message = profiles[probe.new].messages.get(name)
            for event in events([message], probe.tags, probe.absent) if message else ():
                verdicts = [
                    self._judge(side, profiles[side], name).verdict(event) for side in (0, 1)
                ]
                if verdicts == [not probe.new, probe.new]:
                    return "new" if probe.new else "old", event
        return None

    def _judge(self, side: int, profile: Profile, message: str) -> Judge:
        known = profile.messages.get(message)
        path = known.path if known else manifest_path(profile.name)
        return self._judges.setdefault((side, path), Judge(self._sides[side].source, path))


def _own_reasons(schemas: Schemas, profile: Profile) -> dict[frozenset[str], str]:
    """What a manifest acknowledges itself. A profile that is written may acknowledge nothing."""
    manifest = schemas.source.root(manifest_path(profile.name))
    if profile.writable or _OWN not in manifest:
        return {}
    entries = manifest[_OWN].elements()
    return {frozenset(e["messages"].strings()): e["reason"].of(str).strip() for e in entries}


def distinguish(
    schemas: Schemas, profile: Profile, reasons: Mapping[str, str]
) -> tuple[list[Pair], list[GateFinding]]:
    found, findings = [], []
    try:
        own = _own_reasons(schemas, profile)
    except SchemaError as error:
        own, findings = {}, [not_understood(schemas, Fault.of(error))]
    for pair in pairs(profile, schemas.source):
        names = sorted(pair.messages)
        id_ = change_id(f"{profile.name}/{'+'.join(names)}", profile.messages[names[0]].kind)
        if not pair.by:
            pair = replace(pair, acknowledged=own.pop(frozenset(names), "") or reasons.get(id_))
        if not pair.by and not pair.acknowledged:
            findings.append(_indistinguishable(schemas, pair, id_))
        found.append(pair)
    for unneeded in own:
        problem = f"{profile.name} acknowledges {' and '.join(sorted(unneeded))}, which now differ"
        stale = finding("gate.stale", problem, severity="warning")
        findings.append(placed(stale, *schemas.place(manifest_path(profile.name), _OWN)))
    return found, findings


def _indistinguishable(schemas: Schemas, pair: Pair, id_: str) -> GateFinding:
    one, other = pair.messages
    proof = "one event is valid as both" if pair.witness else "no tag can be shown to differ"
    found = finding(
        "wire.indistinguishable",
        f"{pair.profile}: nothing tells the {one} from the {other}: {pair.detail}, and {proof}",
        remedy="Give one its own kind, or a value of a required tag that the other refuses. "
        + _acknowledge(id_),
    )
    place = schemas.place(manifest_path(pair.profile), other)
    return placed(
        found, *place, change=id_, witness=pair.witness, accepted_by=pair.witness and "both"
    )
