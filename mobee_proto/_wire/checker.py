"""The whole check of one event, from its bytes to its message.

It has four stages: parse the JSON, authenticate the id and the signature, decode the tags with the
codec of the event's profile, and run that codec's checks. A strict checker then holds the event to
its written form. A stage that finds a fault does not stop the later ones where they can still run,
so that every independent fault is reported.
"""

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


class Checked(msgspec.Struct, gc=False):
    """All that the check of one event found out.

    `message` is the message's name, and `decoded` holds placeholders in its `faulted` fields.
    """

    findings: list[Finding]
    id: str | None = None
    event: Event | None = None
    authentic: bool = False
    profile: str | None = None
    message: str | None = None
    decoded: Message | None = None
    faulted: frozenset[str] = frozenset()

    @property
    def valid(self) -> bool:
        return not self.findings or not has_error(self.findings)


class Checker:
    """Checks events under one profile or, for None, under the one that each event names."""

    def __init__(self, profile: str | None, strict: bool) -> None:
        self._picker = Picker(profile)
        self._strict = strict
        self._checks = {codec: checks_for(codec, strict) for codec in self._picker.codecs}

    def check(self, given: object) -> Checked:
        """Checks JSON text or bytes, a mapping, or an object with an event's attributes."""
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
        """The result for JSON that is no event. An unsigned draft still has its tags checked."""
        findings = list(error.findings)
        if error.draft:
            self.read_message(error.draft, Checked(findings))
        return Checked(findings, error.id)

    def check_event(self, event: Event) -> Checked:
        findings = envelope.authenticate(event)
        # Parsing leaves the hex of the id, the key and the signature to `authenticate`.
        if findings and findings[0].rule == "event.shape":
            return self.refuse(envelope.malformed(envelope.as_dict(event), findings))
        checked = Checked(findings, event.id, event, authentic=not findings)
        self.read_message(event, checked)
        return checked

    def check_batch(self, events: list[Event], sources: list[bytes]) -> list[Checked]:
        """What `check_bytes` gives for each source. `events` holds the sources, parsed.

        It goes stage by stage and kind by kind, as like work together stays in the CPU's caches.
        """
        results = []
        by_kind: defaultdict[int, list[tuple[Event, Checked]]] = defaultdict(list)
        for event, authentic in zip(events, envelope.are_authentic(events), strict=True):
            if authentic:
                checked = Checked([], event.id, event, authentic=True)
                by_kind[event.kind].append((event, checked))
            else:
                checked = self.check_event(event)
            results.append(checked)
        for of_one_kind in by_kind.values():
            for event, checked in of_one_kind:
                self.read_message(event, checked)
        if self._strict:
            for checked, data in zip(results, sources, strict=True):
                checked.findings += key_findings(envelope.json_keys(data))
        return results

    def read_again(self, event: Event) -> Message:
        """The message of a market event that is known to be valid. No check is made."""
        decoded = self._picker.decode(event, [])
        assert isinstance(decoded, tuple)
        codec, message = decoded
        object.__setattr__(message, "_origin", (event, codec.profile))
        return message

    def read_message(self, event: Event, checked: Checked) -> None:
        """Decodes and checks the event's message, and records the outcome in `checked`.

        It leaves the id and the signature alone, so a draft can be checked before it is signed.
        """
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
        object.__setattr__(message, "_origin", (event, codec.profile))  # A message is frozen.
        checked.profile = codec.profile
        checked.message = codec.name
        checked.decoded = message
        if faults:
            checked.faulted |= faulted_fields(faults)
            checked.findings += explain(event, codec, faults)
        for check in self._checks[codec]:
            findings = check.findings(message, checked.faulted)
            if findings:
                checked.findings += findings
        if self._strict and not faults:
            checked.findings += message_findings(message, event, codec)


@cache
def checker(profile: str | None = None, strict: bool = False) -> Checker:
    """The shared checker for these options."""
    return Checker(profile, strict)
