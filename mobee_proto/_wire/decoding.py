"""`validate` and `decode`."""

from dataclasses import dataclass

from mobee_wire import Message

from .._findings import Finding, InvalidEvent
from .checker import checker


@dataclass(frozen=True, slots=True)
class Verdict:
    """What `validate` found. It is true if the event is valid."""

    id: str | None
    profile: str | None
    message: str | None
    valid: bool
    findings: tuple[Finding, ...]

    def __bool__(self) -> bool:
        return self.valid


def validate(event: object, *, profile: str | None = None, strict: bool = False) -> Verdict:
    """Check JSON text, bytes, a dict or a pynostr `Event`. A bad event never raises."""
    found = checker(profile, strict).check(event)
    return Verdict(found.id, found.profile, found.message, found.valid, tuple(found.findings))


def decode(event: object, *, profile: str | None = None, strict: bool = False) -> Message | None:
    """The verified message, or None for a valid event that is not the market's.

    Takes what `validate` takes, and raises `InvalidEvent` wherever that finds an error.
    """
    found = checker(profile, strict).check(event)
    if not found.valid:
        raise InvalidEvent(found.findings)
    return found.decoded
