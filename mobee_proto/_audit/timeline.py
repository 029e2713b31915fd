"""A job's events in order: as the JSON lists them, and in a few words each for people."""

from sys import intern
from typing import NamedTuple

from mobee_wire import (
    Accept,
    Award,
    AwardOrAccept,
    Feedback,
    FollowUp,
    Message,
    Offer,
    PrivateOffer,
    Receipt,
    Reject,
    Result,
    Review,
    ReviewRequest,
)

from .._findings import Finding
from .._text import printable, quote, shorten
from .._trade import InvalidInput, Job
from .._trade.choices import shares_kind
from .._trade.job import name_of, role_of
from .report import TimelineEntry

# The order of a healthy trade, for events of one second. Any other message comes after these.
_ORDER = (
    *("offer", "claim", "award", "award-or-accept", "feedback"),
    *("result", "reject", "accept", "receipt"),
)
_RANKS: dict[str | None, int] = {message: rank for rank, message in enumerate(_ORDER)}


class Step(NamedTuple):
    """One event of a job, as a line of the timeline that people read."""

    entry: TimelineEntry
    detail: str
    text: str | None  # its author's own words, such as a task
    findings: list[Finding]

    @property
    def name(self) -> str:
        return (self.entry.message or "event").replace("-or-", " or ")


def short(key: str | None) -> str:
    """The start of a key or an id."""
    return key[:8] if key else "none"


def timeline_of(job: Job) -> tuple[TimelineEntry, ...]:
    """The job's events by stated time and, within one second, in the order of a healthy trade."""
    roles = {claim.author: "claimant" for claim in job.claims}
    roles |= dict.fromkeys(job.sellers, "seller")
    if job.buyer:
        roles[job.buyer] = "buyer"
    is_legacy = shares_kind(job.profile)
    entries = []
    for event in job.events():
        event_id = event.id
        author = intern(event.author)  # A report keeps one copy of each key.
        entry = TimelineEntry(
            id=event_id,
            created_at=event.created_at,
            message=_message_name(event, is_legacy),
            author=author,
            role=roles.get(author) or _other_role(job, event),
            void=event_id in job.void or event_id in job.invalid,
        )
        entries.append(entry)
    # Each sort is stable, and the events came in an order that does not depend on the input's.
    entries.sort(key=lambda entry: _RANKS.get(entry.message, len(_RANKS)))
    entries.sort(key=lambda entry: entry.created_at)
    return tuple(entries)


def steps(job: Job) -> list[Step]:
    """The job's timeline, with what each event states and the findings about it."""
    findings_by_event: dict[str, list[Finding]] = {}
    for found in job.findings:
        for event_id in found.events:
            findings_by_event.setdefault(event_id, []).append(found)
    lines = []
    for entry in timeline_of(job):
        event = job.invalid.get(entry.id) or job.messages[entry.id]
        findings = findings_by_event.get(entry.id, [])
        lines.append(Step(entry, _detail(job, event), _own_words(job, event), findings))
    return lines


def parties_first(job: Job) -> list[Finding]:
    """The job's findings, with those about outsiders last, so that a cut list keeps the others."""
    outsiders_ids = {event.id for event in job.events() if not job.is_party(event.author)}

    def is_about_outsider(found: Finding) -> bool:
        return found.severity != "error" and bool(found.events) and found.events[0] in outsiders_ids

    return sorted(job.findings, key=is_about_outsider)


def _message_name(event: Message | InvalidInput, is_legacy: bool) -> str | None:
    name = event.message if isinstance(event, InvalidInput) else name_of(event)
    if isinstance(event, AwardOrAccept) or (is_legacy and name == "award"):
        return "award-or-accept"
    return name


def _other_role(job: Job, event: Message | InvalidInput) -> str:
    """What an author is to this job, who is not its buyer and has not claimed it."""
    # Some messages are written by neither party, such as a reviewer's.
    if isinstance(event, Message) and role_of(event) not in ("buyer", "seller", "party"):
        return role_of(event)
    return "outsider" if job.offer else "author"


def task_of(job: Job) -> str | None:
    """The job's task, if it is public or has been opened."""
    if isinstance(job.offer, Offer):
        return job.offer.task
    if job.offer and job.offer.public_task:
        return job.offer.public_task.text
    return job.opened_task


def _own_words(job: Job, message: Message | InvalidInput) -> str | None:
    match message:
        case Offer() | PrivateOffer():
            return task_of(job)
        case FollowUp():
            return message.task
        case Feedback():
            return message.content
    return None


def _detail(job: Job, message: Message | InvalidInput) -> str:
    """The few words that say what an event states."""
    match message:
        case InvalidInput():
            return "invalid"
        case Offer() | PrivateOffer():
            price = "free" if message.free else f"{message.amount:,} sat"
            return f"{price}, a private task" if task_of(job) is None else price
        case Accept(result_id=str(result_id)):
            return f"claim {short(message.claim_id)}, result {short(result_id)}"
        case FollowUp(turn=None):
            return "close"
        case FollowUp():
            return f"turn {message.turn}"
        case ReviewRequest():
            return f"of {short(message.subject_id)}"
        case Review():
            labels = [result.label for result in message.report.results]
            outcome = quote(labels or message.report.error_code, 60)
            return f"of {short(message.subject_id)}, {outcome}"
        case Award() | Accept() | AwardOrAccept():
            return f"claim {short(message.claim_id)}"
        case Result():
            return f"commit {short(message.commit)}" if message.commit else "inline"
        case Receipt():
            return f"{message.amount:,} sat for result {short(message.result_id)}"
        case Reject():
            return f"result {short(message.result_id)}, {message.reason_code}"
        case Feedback():
            return printable(shorten(message.reason_code or message.status, 39))
    return ""
