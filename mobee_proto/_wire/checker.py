"""The whole check of one event, from its bytes to its message."""

from collections import defaultdict
from collections.abc import Mapping
from functools import cache

import msgspec

from mobee_wire._runtime import Event, Faults, Message

from .._findings import Finding, has_error
from . import envelope
from .faults import explain, faulted_fields
from .message_checks import checks_for
from .profiles import MARKET_KINDS, Picker, unchecked_kind
from .strict import key_findings, message_findings

_NOTHING: frozenset[str] = frozenset()
_set_origin = vars(Message)["_origin"].__set__


class Checked(msgspec.Struct, gc=False):
    """All that checking found out. `decoded` holds placeholders in its `faulted` fields."""

    findings: list[Finding]
    id: str | None = None
    event: Event | None = None
    authentic: bool = False
    profile: str | None = None
    message: str | None = None
    decoded: Message | None = None
    faulted: frozenset[str] = _NOTHING

    @property
    def valid(self) -> bool:
        return not (self.findings and has_error(self.findings))


class Checker:
    def __init__(self, profile: str | None, strict: bool) -> None:
        self._picker = Picker(profile)
        self._strict = strict
        self._checks = {codec: checks_for(codec, strict) for codec in self._picker.codecs}

    def check(self, given: object) -> Checked:
        """Takes JSON text or bytes, a mapping, or an object with an event's attributes."""
        given = envelope.plain(given)
        if isinstance(given, bytes):
            return self.check_bytes(given)
        try:
            event = envelope.from_object(given)
        except envelope.MalformedEvent as error:
            return self.refuse(error)
        if len(envelope.compact(event)) > envelope.MAX_BYTES:
            return Checked([envelope.too_large()])
        checked = self.check_event(event)
        if self._strict and isinstance(given, Mapping):
            checked.findings += key_findings(given)
        return checked

    def check_bytes(self, data: bytes) -> Checked:
        try:
            event = envelope.parse(data)
        except envelope.MalformedEvent as error:
            return self.refuse(error)
        checked = self.check_event(event)
        if self._strict:
            checked.findings += key_findings(envelope.json_keys(data))
        return checked

    def refuse(self, error: envelope.MalformedEvent) -> Checked:
        """An unsigned draft has no message, but its author still wants to hear about its tags."""
        findings = list(error.findings)
        if error.draft:
            self.read_message(error.draft, Checked(findings))
        return Checked(findings, error.id)

    def check_event(self, event: Event) -> Checked:
        findings = envelope.authenticate(event)
        if findings and findings[0].rule == "event.shape":
            return self.refuse(envelope.malformed(envelope.as_dict(event), findings))
        checked = Checked(findings, event.id, event, not findings)
        self.read_message(event, checked)
        return checked

    def check_batch(self, events: list[Event], sources: list[bytes]) -> list[Checked]:
        """What `check_bytes` gives for each source. `events` holds the sources, parsed.

        It goes stage by stage and kind by kind, as like work together stays in the CPU's caches.
        """
        checked = []
        by_kind: defaultdict[int, list[tuple[Event, Checked]]] = defaultdict(list)
        for event, authentic in zip(events, envelope.are_authentic(events), strict=True):
            if authentic:
                found = Checked([], event.id, event, True)
                by_kind[event.kind].append((event, found))
            else:
                found = self.check_event(event)
            checked.append(found)
        for alike in by_kind.values():
            for event, found in alike:
                self.read_message(event, found)
        if self._strict:
            for found, data in zip(checked, sources, strict=True):
                found.findings += key_findings(envelope.json_keys(data))
        return checked

    def read_again(self, event: Event) -> Message:
        """For a market event that was found valid before, so no check is made again."""
        decoded = self._picker.decode(event, [])
        assert isinstance(decoded, tuple)
        codec, message = decoded
        _set_origin(message, (event, codec.profile))
        return message

    def read_message(self, event: Event, checked: Checked) -> None:
        """Everything but the envelope, which is why a draft can be checked before it is signed."""
        if event.kind not in MARKET_KINDS:
            checked.findings += unchecked_kind(event)
            return
        faults: Faults = []
        decoded = self._picker.decode(event, faults)
        if not isinstance(decoded, tuple):
            if decoded is not None:
                checked.profile = decoded.profile
                checked.findings.append(decoded.finding)
            return
        codec, message = decoded
        _set_origin(message, (event, codec.profile))
        checked.profile = codec.profile
        checked.message = codec.name
        checked.decoded = message
        if faults:
            checked.faulted |= faulted_fields(faults)
            checked.findings += explain(event, codec, faults)
        for check in self._checks[codec]:
            if findings := check.findings(message, checked.faulted):
                checked.findings += findings
        if self._strict and not faults:
            checked.findings += message_findings(message, event, codec)


@cache
def checker(profile: str | None = None, strict: bool = False) -> Checker:
    return Checker(profile, strict)
