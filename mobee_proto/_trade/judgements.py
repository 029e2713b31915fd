"""What the stages of the fold report, and how that becomes the job's findings.

A finding's severity depends on who is at fault: only the buyer and a chosen seller can cause an
error (OBS-3). A stage therefore only names the author, and `findings_of` sets the severities at the
end, when the parties are known.
"""

from collections.abc import Container, Iterable
from typing import NamedTuple

import msgspec

from mobee_wire import Message

from .._catalogue import SEVERITIES
from .._findings import Finding, Flaw, finding
from .job import InvalidInput, name_of


class Judgement(NamedTuple):
    """A finding, and the event that is at fault, if it is one event."""

    finding: Finding
    event_id: str | None = None
    author: str | None = None
    voids: bool = False  # whether the event counts for nothing because of it


def about_job(found: Finding) -> list[Judgement]:
    """The judgement for a finding that already lists the events that it is about."""
    return [Judgement(found)]


def blame(event: Message | InvalidInput, *faults: Finding | Flaw) -> list[Judgement]:
    """Judgements against an event that counts all the same."""
    return [Judgement(_as_finding(fault), event.id, event.author) for fault in faults]


def dismiss(message: Message, *faults: Finding | Flaw) -> list[Judgement]:
    """Judgements that make a message void."""
    return [
        Judgement(_as_finding(fault), message.id, message.author, voids=True) for fault in faults
    ]


def gap(message: Message, what: str, event_id: str) -> list[Judgement]:
    """The note that a message names an event which was not seen. That is no fault (OBS-4)."""
    problem = f"The {what} {event_id}, which the {name_of(message)} names, was not seen"
    return blame(message, finding("job.gap", problem))


def _as_finding(fault: Finding | Flaw) -> Finding:
    return fault.finding() if isinstance(fault, Flaw) else fault


def void_ids(judgements: Iterable[Judgement]) -> set[str]:
    """The ids of the messages that these judgements make void."""
    return {
        judgement.event_id for judgement in judgements if judgement.voids and judgement.event_id
    }


def findings_of(
    judgements: Iterable[Judgement], buyer: str | None, sellers: Container[str]
) -> list[Finding]:
    """The findings, each naming its event. An outsider's error becomes a warning (OBS-3)."""
    findings = []
    for found, event_id, author, _ in judgements:
        if author is None:
            findings.append(found)
        else:
            by_outsider = author != buyer and author not in sellers
            findings.append(cited(found, event_id, soften=by_outsider))
    return findings


def cited(found: Finding, event_id: str | None, *, soften: bool) -> Finding:
    """The finding, naming this event first, and no worse than a warning if `soften` is set."""
    severity = found.severity
    if soften and severity == "error":
        severity = "warning"
    events = (event_id, *found.events) if event_id else found.events
    return msgspec.structs.replace(found, severity=severity, events=events)


def ordered(findings: Iterable[Finding]) -> list[Finding]:
    """The distinct findings, worst first, in an order that does not depend on how they came."""
    return sorted(set(findings), key=_sort_key)


def _sort_key(found: Finding) -> tuple[int, str, tuple[str, ...], str, str]:
    rank = SEVERITIES.index(found.severity)
    return rank, found.rule, found.events, found.pointer or "", found.message
