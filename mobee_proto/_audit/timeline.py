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
from .._text import quote
from .._trade import InvalidInput, Job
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
    id: str
    time: str
    name: str
    author: str
    role: str
    detail: str
    void: bool
    findings: list[Finding]


def date(seconds: int) -> str:
    try:
        return datetime.fromtimestamp(seconds, UTC).strftime("%Y-%m-%d %H:%M:%S")
    except (OverflowError, ValueError, OSError):
        return f"second {seconds}"


def short(key: str | None) -> str:
    return key[:8] if key else "none"


def steps(job: Job) -> list[Step]:
    """By stated time. Within one second, in the order of a healthy trade."""

    def place(event: Message | InvalidInput) -> tuple[int, int, str]:
        rank = _ORDER.index(type(event)) if type(event) in _ORDER else len(_ORDER)
        return event.created_at, rank, event.id

    marks: dict[str, list[Finding]] = {}
    for each in job.findings:
        for event_id in each.events:
            marks.setdefault(event_id, []).append(each)
    roles = dict.fromkeys((claim.author for claim in job.claims), "claimant")
    roles |= dict.fromkeys(job.sellers, "seller") | {job.buyer or "": "buyer"}
    return [
        Step(
            event.id,
            date(event.created_at),
            event.message or "event" if isinstance(event, InvalidInput) else _name(job, event),
            event.author,
            roles.get(event.author) or _other_role(job, event),
            "invalid" if isinstance(event, InvalidInput) else _detail(job, event),
            event.id in job.void or event.id in job.refused,
            marks.get(event.id, []),
        )
        for event in sorted(job.events(), key=place)
    ]


def _name(job: Job, message: Message) -> str:
    return "award or accept" if job.shares_kind and type(message) is Award else name_of(message)


def _other_role(job: Job, event: Message | InvalidInput) -> str:
    """The role of an author who is no party: one that the message's kind gives it, or none."""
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


def _detail(job: Job, message: Message) -> str:
    match message:
        case Offer() | PrivateOffer():
            price = "free" if message.free else f"{message.amount:,} sat"
            task = task_of(job)
            return f"{price}, {'a private task' if task is None else quote(task, 60)}"
        case Accept(result_id=str(result_id)):
            return f"claim {short(message.claim_id)}, result {short(result_id)}"
        case FollowUp(turn=None):
            return "close"
        case FollowUp():
            return f"turn {message.turn}" + (f", {quote(message.task, 60)}" if message.task else "")
        case ReviewRequest():
            return f"of {short(message.subject_id)}"
        case Review():
            labels = [result.label for result in message.report.results]
            return (
                f"of {short(message.subject_id)}, {quote(labels or message.report.error_code, 60)}"
            )
        case Award() | Accept() | AwardOrAccept():
            return f"claim {short(message.claim_id)}"
        case Result():
            return f"commit {short(message.commit)}" if message.commit else "inline"
        case Receipt():
            return f"{message.amount:,} sat for result {short(message.result_id)}"
        case Reject():
            return f"result {short(message.result_id)}, {message.reason_code}"
        case Feedback():
            remark = f", {quote(message.content, 60)}" if message.content else ""
            return quote(message.reason_code or message.status, 40).strip('"') + remark
    return ""
