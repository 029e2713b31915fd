"""The fold itself: sort a job's events by author and class, and judge each class in turn."""

from collections import Counter, defaultdict
from collections.abc import Container, Iterable, Mapping, Sequence

from mobee_wire import (
    Accept,
    Award,
    AwardOrAccept,
    Claim,
    Feedback,
    FollowUp,
    Message,
    PrivateOffer,
    Receipt,
    Reject,
    Result,
)
from mobee_wire._registry import PROFILES
from mobee_wire._states import State

from .._findings import Finding, finding
from .._text import count
from .choices import choose, judge_accepts, judge_choices
from .deliveries import judge_claims, judge_feedback, judge_results
from .job import AnyOffer, InvalidInput, Job, Turn, cited, name_of, role_of
from .settlement import judge_receipts, judge_rejects
from .states import state_of
from .terms import proven_by
from .turns import Turns

_EARLIER = {each.precedes: each for each in PROFILES.values() if each.precedes}
_RANKS = {"error": 0, "warning": 1, "note": 2}


def job_of(message: Message) -> str | None:
    return message.id if isinstance(message, AnyOffer) else getattr(message, "offer_id", None)


def fold(
    job_id: str,
    messages: Iterable[Message],
    *,
    now: int,
    profile: str | None = None,
) -> Job:
    """The job, as its verified messages show it. Their order and repeats make no difference.

    Messages of other jobs are passed over. `profile` is for a reader who knows the job's wire.
    """
    own = [message for message in messages if job_of(message) == job_id]
    return fold_sorted(job_id, by_time(own), now=now, profile=profile)


def by_time(messages: list[Message]) -> dict[str, Message]:
    """The messages by id, in order of stated time and then id."""
    in_order = sorted(messages, key=lambda message: (message.created_at, message.id))
    return {message.id: message for message in in_order}


def fold_sorted(
    job_id: str,
    messages: Mapping[str, Message],
    *,
    now: int,
    profile: str | None = None,
    refused: Iterable[InvalidInput] = (),
    others: Container[str] = (),
) -> Job:
    """As `fold`, for the job's own messages in the order that `by_time` gives.

    `others` tells a reference to another job's event from one to an event that was lost.
    """
    invalid = {event.id: event for event in sorted(refused, key=lambda event: event.id)}
    job = Job(job_id, "", messages, invalid, others)
    offer = messages.get(job_id)
    job.offer = offer if isinstance(offer, AnyOffer) else None
    job.profile = profile or _profile(job)
    if job.offer:
        _judge(job, job.offer)
        _find_states(job, job.offer, now)
    else:
        _orphan(job)
    job.findings = ordered(job.findings)
    return job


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


def _judge(job: Job, offer: AnyOffer) -> None:
    ids: defaultdict[type, list[str]] = defaultdict(list)
    void: dict[str, Finding] = {}
    for event_id, message in job.messages.items():
        if fault := _standing(offer, message):
            void[event_id] = fault
        else:
            ids[type(message)].append(event_id)
    job.claims = list(job.each(ids[Claim]))
    choose(job, ids[Award] + ids[AwardOrAccept], ids[Accept], ids[Receipt])
    for event_id, fault in void.items():
        job.dismiss(job.messages[event_id], fault)
    for event in job.refused.values():
        job.blame(event, event.findings)
    unfit = judge_claims(job, offer) | job.void
    judge_choices(job, offer, ids[Result], unfit)

    turns = Turns(job, offer)
    turns.judge_follow_ups(job.each(ids[FollowUp]))
    judge_results(job, offer, turns, job.each(ids[Result]), proven_by(job.each(ids[Receipt])))
    judge_feedback(job, offer, turns, job.each(ids[Feedback]))
    judge_accepts(job, turns)
    paid_sellers = judge_receipts(job, offer, turns, job.each(ids[Receipt]))
    judge_rejects(job, turns, job.each(ids[Reject]))
    job.turns = turns.in_order()

    # In a conflict, only a receipt says whom the buyer went on with.
    sellers = paid_sellers or set(job.sellers)
    if len(sellers) == 1 and (job.awarded or paid_sellers):
        [job.seller] = sellers


def _standing(offer: AnyOffer, message: Message) -> Finding | None:
    """Why the message has no place in this job."""
    if message.author != offer.author and role_of(message) == "buyer":
        problem = f"The {name_of(message)} is not by the offer's author, so it is void"
        return finding("job.author", problem, expected=offer.author, actual=message.author)
    if message.profile != offer.profile and not _is_adopted(message, offer.profile):
        problem = f"The {name_of(message)} is of another profile than the offer, so it is void"
        return finding("job.profile", problem, expected=offer.profile, actual=message.profile)
    if offer.job is None:
        return None
    if _form(message) != _form(offer):
        problem = f"The {name_of(message)} is in another form than the offer, so it is void"
        return finding("job.profile", problem, expected=_form(offer), actual=_form(message))
    if (stated := getattr(message, "job", None)) not in (None, offer.job):
        problem = f"The {name_of(message)} has another job tag than the offer, so it is void"
        return finding("job.tag", problem, expected=offer.job, actual=stated)
    return None


def _is_adopted(message: Message, profile: str) -> bool:
    return PROFILES[profile].adopts.get(name_of(message)) == message.profile


def _form(message: Message) -> str:
    private = isinstance(message, PrivateOffer) or getattr(message, "private", False)
    return "private" if private else "public"


def _find_states(job: Job, offer: AnyOffer, now: int) -> None:
    """A job is as far as the furthest of its turns."""
    job.state = _state(job, job.turns, job.accepted, now >= offer.deadline)
    for turn in job.turns:
        due = turn.deadline is not None and now >= turn.deadline
        turn.state = _state(job, [turn], bool(turn.accepts), due)


def _state(job: Job, turns: Sequence[Turn], accepted: bool, due: bool) -> State:
    deliveries = {result_id for turn in turns for result_id in turn.deliveries}
    rejected = {reject.result_id for turn in turns for reject in job.each(turn.rejects)}
    return state_of(
        {
            "offer": True,
            "choice": job.awarded,
            "delivery": deliveries,
            "reject": rejected and deliveries <= rejected,
            "accept": accepted,
            "receipt": any(turn.receipts for turn in turns),
            "failure": any(turn.failures for turn in turns),
            "deadline": due,
        }
    )


def _orphan(job: Job) -> None:
    """With no offer the buyer is unknown, so nothing counts and nobody is to blame."""
    job.turns = [Turn(1, None)]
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
