"""The fold itself: sort a job's events by author and class, and judge each class in turn."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable
from typing import Any

from mobee_wire import (
    Accept,
    Award,
    AwardOrAccept,
    Claim,
    Feedback,
    Message,
    Offer,
    Receipt,
    Reject,
    Result,
)
from mobee_wire._registry import PROFILES

from .._wire.findings import Finding, count, finding
from .choices import choose, judge_choices
from .job import Job, Refused, cited, name_of
from .settlement import judge_receipts, judge_rejects
from .states import Fact, state_of
from .terms import proven_by
from .work import judge_claims, judge_feedback, judge_results

_EARLIER = {each.precedes: each for each in PROFILES.values() if each.precedes}
_BUYERS = (Award, Accept, AwardOrAccept, Receipt, Reject)
_RANKS = {"error": 0, "warning": 1, "note": 2}


def job_of(message: Message) -> str | None:
    return message.id if isinstance(message, Offer) else getattr(message, "offer_id", None)


def fold(
    job_id: str,
    messages: Iterable[Message],
    *,
    now: int,
    profile: str | None = None,
    refused: Iterable[Refused] = (),
    others: Container[str] = (),
) -> Job:
    """The job, as its verified messages show it. Their order and repeats make no difference.

    Messages of other jobs are passed over. `profile` is for a reader who knows the job's wire.
    `others` tells a reference to another job's event from one to an event that was lost.
    """
    own = sorted((m for m in messages if job_of(m) == job_id), key=_place)
    held = {message.id: message for message in own}
    job = Job(
        job_id, "", held, {each.id: each for each in sorted(refused, key=lambda r: r.id)}, others
    )
    offer = held.get(job_id)
    job.offer = offer if isinstance(offer, Offer) else None
    job.profile = profile or _profile(job)
    if job.offer:
        job.state = state_of(_judge(job, job.offer, now))
    else:
        _orphan(job)
    job.findings = ordered(job.findings)
    return job


def _place(message: Message) -> tuple[int, str]:
    event = message.event
    return event.created_at, event.id


def ordered(findings: Iterable[Finding]) -> list[Finding]:
    """Worst first, and the same whatever order they came in."""
    return sorted(
        set(findings),
        key=lambda f: (_RANKS[f.severity], f.rule, f.events, f.pointer or "", f.message),
    )


def _profile(job: Job) -> str:
    """Where two profiles look alike, only the buyer's use of a later kind shows the later one."""
    if job.offer:
        name = job.offer.profile
    else:
        seen = Counter(message.profile for message in job.messages.values())
        name = min(seen, key=lambda each: (-seen[each], each), default=next(iter(PROFILES)))
    if earlier := _EARLIER.get(name):
        for message in job.messages.values():
            if message.event.kind not in earlier.kinds.values() and (
                (message.author, message.profile) == (job.buyer, name)
            ):
                return name
        return earlier.name
    return name


def _judge(job: Job, offer: Offer, now: int) -> set[Fact]:
    by_class: defaultdict[type, list[Any]] = defaultdict(list)
    void: list[tuple[Message, Finding]] = []
    for message in job.messages.values():
        if fault := _standing(offer, message):
            void.append((message, fault))
        else:
            by_class[type(message)].append(message)
    job.claims = by_class[Claim]
    choose(job, [*by_class[Award], *by_class[AwardOrAccept], *by_class[Accept]], by_class[Receipt])
    for message, fault in void:
        job.dismiss(message, fault)
    for each in job.refused.values():
        job.blame(each, each.findings)
    unfit = judge_claims(job, offer) | job.void
    judge_choices(job, offer, by_class[Result], unfit)
    judge_results(job, offer, by_class[Result], proven_by(by_class[Receipt]))
    judge_feedback(job, offer, by_class[Feedback])
    judge_receipts(job, offer, by_class[Receipt])
    judge_rejects(job, by_class[Reject])
    # In a conflict, only a receipt says whom the buyer went on with.
    sellers = {each.seller for each in job.receipts} or set(job.sellers)
    job.seller = sellers.pop() if len(sellers) == 1 and (job.awarded or job.receipts) else None
    return _facts(job, offer, now)


def _standing(offer: Offer, message: Message) -> Finding | None:
    """Why the message has no place in this job."""
    if type(message) in _BUYERS and message.author != offer.author:
        problem = f"The {name_of(message)} is not by the offer's author, so it is void"
        return finding("job.author", problem, expected=offer.author, actual=message.author)
    if message.profile != offer.profile:
        problem = f"The {name_of(message)} is of another profile than the offer, so it is void"
        return finding("job.profile", problem, expected=offer.profile, actual=message.profile)
    return None


def _facts(job: Job, offer: Offer, now: int) -> set[Fact]:
    rejected = {each.result_id for each in job.rejects}
    facts: dict[Fact, object] = {
        "offer": True,
        "choice": job.awarded,
        "delivery": job.deliveries,
        "reject": rejected and all(each.id in rejected for each in job.deliveries),
        "accept": job.accepted,
        "receipt": job.receipts,
        "failure": job.failures,
        "deadline": now >= offer.deadline,
    }
    return {fact for fact, holds in facts.items() if holds}


def _orphan(job: Job) -> None:
    """With no offer the buyer is unknown, so nothing counts and nobody is to blame."""
    offer = job.refused.get(job.id)
    # An invalid offer does show its buyer, and is that buyer's fault if it traded on it.
    at_fault = None
    if offer is None:
        seen = "was not seen"
    elif offer.on_unknown_wire:
        seen = "is on an unknown wire"
    else:
        seen = "is invalid"
        if any(message.author == offer.author for message in job.messages.values()):
            at_fault = offer.author
    for event in job.refused.values():
        soften = event.author != at_fault
        job.findings += [cited(fault, event.id, soften=soften) for fault in event.findings]
    problem = f"The offer {seen}, so its {count(len(job.messages), 'event')} cannot be judged"
    job.findings.append(finding("job.orphan", problem, events=[job.id]))
