"""The public functions that read an event: `validate` and `decode`."""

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
    checked = checker(profile, strict).check(event)
    return Verdict(
        checked.id, checked.profile, checked.message, checked.valid, tuple(checked.findings)
    )


def decode(event: object, *, profile: str | None = None, strict: bool = False) -> Message | None:
    """The verified message, or None for a valid event that is not the market's.

    Takes what `validate` takes, and raises `InvalidEvent` wherever that finds an error.
    """
    checked = checker(profile, strict).check(event)
    if not checked.valid:
        raise InvalidEvent(checked.findings)
    return checked.decoded
