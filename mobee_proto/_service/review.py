"""Checks a paste for the page: each event alone, as `validate` does, and then as `audit` does."""

import time
from collections.abc import Hashable, Sequence
from contextlib import closing
from typing import NamedTuple

from .._audit.auditor import LEFT_TO_THE_FOLD, Auditor
from .._audit.banner import UNKNOWN_KIND, Banner, Place, banner_of, job_place
from .._audit.cards import JobCard, card_of
from .._audit.outcomes import Counts
from .._audit.report import Report
from .._audit.timeline import Step
from .._audit.wording import verdict_on, worst
from .._catalogue import SEVERITIES
from .._findings import Finding
from .._input.records import Record, check_records
from .._text import count
from .._wire.checker import Checked, checker
from .parts import Part, parts_of

_FEW_JOBS = 3  # So few are all unfolded.


class EventCard(NamedTuple):
    """One pasted event."""

    number: int
    place: str
    checked: Checked
    name: str
    profile: str | None
    findings: list[Finding]  # its own
    job_findings: list[Finding]  # those about it that only its job shows
    parts: list[Part]

    @property
    def status(self) -> str:
        if not self.checked.valid:
            return "invalid"
        if self.checked.message is None:
            return "unchecked"
        return "valid alone" if self.level == "muted" else "valid"

    @property
    def level(self) -> str:
        if not self.checked.valid:
            return "error"
        if self.checked.message is None or _has_fault(self.findings):
            return "warning"
        return "muted" if _has_fault(self.job_findings) else "ok"

    @property
    def rank(self) -> int:
        """The place in `SEVERITIES` of its worst finding."""
        return min(SEVERITIES.index(found.severity) for found in self.findings)

    @property
    def worst_part(self) -> Part | None:
        """The first part with the event's worst finding. A link to the event's fault goes there."""
        flagged = [part for part in self.parts if part.findings]
        return min(flagged, key=lambda part: SEVERITIES.index(part.severity), default=None)


class Review(NamedTuple):
    banner: Banner
    events: list[EventCard]
    jobs: list[JobCard]
    loose_findings: list[Finding]  # of the audit, about no event's form and no job


def _has_fault(findings: Sequence[Finding]) -> bool:
    return any(found.severity != "note" for found in findings)


def review_of(records: list[Record], profile: str | None, strict: bool) -> Review:
    report, counts, jobs = _audit(records, profile)
    verdicts = check_records(records, checker(profile, strict))
    judged_ids = {entry.id for job in report.jobs if job.buyer for entry in job.timeline}
    own_findings = [_own_findings(checked, judged_ids) for checked in verdicts]
    # The audit repeats what is wrong with each event, and that must be counted once.
    said = {
        _identity(found, checked.id)
        for checked, findings in zip(verdicts, own_findings, strict=True)
        for found in findings
    }

    def only_new(findings: Sequence[Finding]) -> list[Finding]:
        return [found for found in findings if _identity(found, *found.events[:1]) not in said]

    steps = {step.entry.id: (card, step) for card in jobs for step in card.timeline}
    events = []
    for index, checked in enumerate(verdicts):
        name, job_profile = checked.message or "event", checked.profile
        job_findings = []
        if checked.valid and checked.id in steps:
            card, step = steps[checked.id]
            job_findings = only_new(step.findings)
            if _is_ambiguous(step) and len(card.timeline) > 1:
                name, job_profile = step.name, card.job.profile
        events.append(
            EventCard(
                number=index + 1,
                place=_place(records, index),
                checked=checked,
                name=name,
                profile=job_profile,
                findings=own_findings[index],
                job_findings=job_findings,
                parts=parts_of(records[index].data, own_findings[index]),
            )
        )
    loose = only_new(report.findings)
    places = []
    for event in events:
        in_page_order = [found for part in event.parts for found in part.findings]
        places.append(Place(f"fault-{event.number}", event.place, in_page_order))
    for card in jobs:
        places.append(job_place(card.job.id, only_new(card.findings)))
    places.append(Place("loose", "outside any job", loose))
    return Review(_banner(report, counts, events, places), events, jobs, loose)


def _banner(report: Report, counts: Counts, events: list[EventCard], places: list[Place]) -> Banner:
    findings = [found for place in places for found in place.findings]
    verdict = verdict_on(findings, _shortfall(events, findings))
    banner = banner_of(report, counts, verdict, _summary(report, events), places)
    foreign = [card for card in events if card.status == "unchecked" and not card.findings]
    if not foreign:
        return banner
    words = f"the tags and content of {count(len(foreign), 'event')} from outside the market"
    return banner._replace(unchecked=[words, *banner.unchecked])


def _audit(records: list[Record], profile: str | None) -> tuple[Report, Counts, list[JobCard]]:
    now = int(time.time())
    with closing(Auditor(profile)) as auditor:
        auditor.add_records(records)
        report, counts = auditor.report(now, by_party=False)
        cards = []
        for job in sorted(report.jobs, key=worst):
            unfolded = len(report.jobs) <= _FEW_JOBS or _has_fault(job.findings)
            cards.append(card_of(auditor.job(job.id, now), unfolded))
    return report, counts, cards


def _own_findings(checked: Checked, judged_ids: set[str]) -> list[Finding]:
    if checked.id not in judged_ids:
        return checked.findings
    return [found for found in checked.findings if found.rule != LEFT_TO_THE_FOLD]


def _identity(found: Finding, event_id: str | None = None) -> Hashable:
    return event_id, found.rule, found.pointer, found.message


def _is_ambiguous(step: Step) -> bool:
    """Whether the event, which alone reads as an award, may in its job be the accept (AWD-5)."""
    return step.entry.message == "award-or-accept"


def _place(records: list[Record], index: int) -> str:
    """Where an event is in the paste. A line says nothing if all of them are on it."""
    if len(records) > 1 and records[0].line == records[-1].line:
        return f"event {index + 1:,}"
    if records[index].line == index + 1:
        return f"line {index + 1:,}"
    return f"event {index + 1:,}, line {records[index].line:,}"


def _summary(report: Report, events: list[EventCard]) -> str:
    statuses = [card.status for card in events]
    invalid, unchecked = statuses.count("invalid"), statuses.count("unchecked")
    summary = f"{count(len(events), 'event')}: {len(events) - invalid - unchecked:,} valid"
    summary += f", {invalid:,} invalid"
    if unchecked:
        summary += f", {unchecked:,} unchecked"
    totals = report.totals
    if not totals.jobs:
        return f"{summary}."
    return (
        f"{summary}. {count(totals.jobs, 'job')}: {totals.awarded:,} awarded, "
        f"{totals.settled:,} settled for {totals.settled_sats:,} sat."
    )


def _shortfall(events: list[EventCard], findings: list[Finding]) -> str | None:
    """What keeps the paste from being called free of errors, though none was found (OBS-7)."""
    if any(found.severity == "error" for found in findings):
        return None
    if any(found.rule == UNKNOWN_KIND for found in findings):
        return "Not all was checked"
    if all(card.status == "unchecked" for card in events):
        return "Only ids and signatures were checked: no event is the market's"
    return None
