"""A job's events in a few words each, for the reports that people read."""

from dataclasses import dataclass
from datetime import UTC, datetime

from mobee_wire import (
    Accept,
    Award,
    AwardOrAccept,
    Claim,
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

# The order of a healthy trade, for events of one second. Any other message comes after these.
_ORDER = (
    Offer,
    PrivateOffer,
    Claim,
    Award,
    AwardOrAccept,
    Feedback,
    Result,
    Reject,
    Accept,
    Receipt,
)


@dataclass(frozen=True)
class Step:
    """One event of a job, as a line of its timeline."""

    id: str
    time: str
    name: str
    author: str
    role: str
    detail: str
    void: bool
    findings: list[Finding]


def date(seconds: int) -> str:
    """A Unix time as a date in UTC. An event may state a time that no calendar has."""
    try:
        return datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%d %H:%M:%S")
    except (OverflowError, ValueError, OSError):
        return f"second {seconds}"


def short(key: str | None) -> str:
    """The start of a key or an id."""
    return key[:8] if key else "none"


def steps(job: Job) -> list[Step]:
    """The job's events by stated time and, within one second, in the order of a healthy trade."""
    findings_by_event: dict[str, list[Finding]] = {}
    for found in job.findings:
        for event_id in found.events:
            findings_by_event.setdefault(event_id, []).append(found)
    claimants = {claim.author for claim in job.claims}
    return [
        Step(
            id=event.id,
            time=date(event.created_at),
            name=_name(job, event),
            author=event.author,
            role=_role(job, claimants, event),
            detail=_detail(job, event),
            void=event.id in job.void or event.id in job.invalid,
            findings=findings_by_event.get(event.id, []),
        )
        for event in sorted(job.events(), key=_place)
    ]


def parties_first(job: Job) -> list[Finding]:
    """The job's findings, with those about outsiders last, so that a cut list keeps the others."""
    outsiders_ids = {event.id for event in job.events() if not job.is_party(event.author)}

    def is_about_outsider(found: Finding) -> bool:
        return found.severity != "error" and bool(found.events) and found.events[0] in outsiders_ids

    return sorted(job.findings, key=is_about_outsider)


def _place(event: Message | InvalidInput) -> tuple[int, int, str]:
    rank = _ORDER.index(type(event)) if type(event) in _ORDER else len(_ORDER)
    return event.created_at, rank, event.id


def _name(job: Job, event: Message | InvalidInput) -> str:
    if isinstance(event, InvalidInput):
        return event.message or "event"
    if isinstance(event, Award) and shares_kind(job.profile):
        return "award or accept"
    return name_of(event)


def _role(job: Job, claimants: set[str], event: Message | InvalidInput) -> str:
    """What the event's author is to this job."""
    if event.author == job.buyer:
        return "buyer"
    if event.author in job.sellers:
        return "seller"
    if event.author in claimants:
        return "claimant"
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


def _detail(job: Job, message: Message | InvalidInput) -> str:
    """The few words that say what an event states."""
    match message:
        case InvalidInput():
            return "invalid"
        case Offer() | PrivateOffer():
            price = "free" if message.free else f"{message.amount:,} sat"
            task = task_of(job)
            if task is None:
                return f"{price}, a private task"
            return f"{price}, {quote(task, 60)}"
        case Accept(result_id=str(result_id)):
            return f"claim {short(message.claim_id)}, result {short(result_id)}"
        case FollowUp(turn=None):
            return "close"
        case FollowUp() if message.task:
            return f"turn {message.turn}, {quote(message.task, 60)}"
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
            reason = printable(shorten(message.reason_code or message.status, 39))
            if message.content:
                return f"{reason}, {quote(message.content, 60)}"
            return reason
    return ""
