"""The fold: from the set of a job's events to the `Job`.

It runs in stages, which `_fold_with_offer` lists in order. A stage is a function of the values that
earlier stages returned. It returns a value of its own and its judgements, and changes nothing that
it was given. Each stage reads a message a bounded number of times, so the fold is linear in the
length of a session.
"""

from collections import Counter
from collections.abc import Container, Iterable, Mapping

from mobee_wire import Message
from mobee_wire._registry import PROFILES
from mobee_wire._states import START

from .._findings import finding
from .accepts import judge_accepts
from .admission import admit
from .choices import BuyerChoice, choose, judge_choices
from .deliveries import judge_claims, judge_feedback, judge_results
from .job import AnyOffer, InvalidInput, Job, Turn
from .judgements import cited, findings_of, ordered, void_ids
from .settlement import Receipts, judge_receipts, judge_rejects
from .states import Progress, job_state, turns_of
from .turns import FIRST_TURN, judge_follow_ups

# Each profile that looks like a later one, by the later one's name.
_EARLIER = {profile.precedes: profile for profile in PROFILES.values() if profile.precedes}


def job_of(message: Message) -> str | None:
    """The id of the job that the message belongs to, if it belongs to one."""
    if isinstance(message, AnyOffer):
        return message.id
    return getattr(message, "offer_id", None)


def by_time(messages: list[Message]) -> dict[str, Message]:
    """The messages by id, in order of stated time and then id."""
    in_order = sorted(messages, key=lambda message: (message.created_at, message.id))
    return {message.id: message for message in in_order}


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


def fold_sorted(
    job_id: str,
    messages: Mapping[str, Message],
    *,
    now: int,
    profile: str | None = None,
    invalid: Iterable[InvalidInput] = (),
    known_ids: Container[str] = (),
) -> Job:
    """The job, from its own messages in the order that `by_time` gives, and its invalid events.

    `known_ids` has the ids of the events of all jobs. It tells a reference to another job's event
    from a reference to an event that was lost.
    """
    invalid_by_id = {event.id: event for event in sorted(invalid, key=lambda event: event.id)}
    offer = messages.get(job_id)
    if not isinstance(offer, AnyOffer):
        profile = profile or _orphan_profile(messages, invalid_by_id.get(job_id))
        return _orphan(job_id, profile, messages, invalid_by_id)
    profile = profile or _profile(offer, messages)
    return _fold_with_offer(offer, profile, messages, invalid_by_id, known_ids, now)


def _fold_with_offer(
    offer: AnyOffer,
    profile: str,
    messages: Mapping[str, Message],
    invalid: Mapping[str, InvalidInput],
    known_ids: Container[str],
    now: int,
) -> Job:
    events, on_admission = admit(offer, profile, messages, invalid, known_ids)
    unfit_claim_ids, on_claims = judge_claims(events)
    choice = choose(events)
    on_choices = judge_choices(events, choice, unfit_claim_ids)
    session, on_follow_ups = judge_follow_ups(events, choice)
    results, on_results = judge_results(events, choice, session)
    failures, on_feedback = judge_feedback(events, choice, session)
    accepts, on_accepts = judge_accepts(events, choice, results)
    receipts, on_receipts = judge_receipts(events, choice, session, results)
    rejected_results, on_rejects = judge_rejects(events, choice, results)

    judgements = on_admission + on_claims + on_choices + on_follow_ups + on_results
    judgements += on_feedback + on_accepts + on_receipts + on_rejects
    progress = Progress(
        awarded=choice.awarded,
        deliveries=results.deliveries,
        failures=failures,
        accepts=accepts,
        receipts=receipts.by_turn,
        rejected_results=rejected_results,
    )
    return Job(
        id=offer.id,
        profile=profile,
        messages=messages,
        invalid=invalid,
        state=job_state(progress, is_due=now >= offer.deadline),
        turns=turns_of(session, progress, now),
        findings=ordered(findings_of(judgements, offer.author, choice.sellers)),
        offer=offer,
        claims=events.claims,
        awards=choice.awards,
        accept_ids=choice.accept_ids,
        ambiguous=choice.ambiguous,
        awarded=choice.awarded,
        accepted=accepts.any_counts,
        chosen=choice.chosen,
        sellers=choice.sellers,
        seller=_only_seller(choice, receipts),
        void=void_ids(judgements),
    )


def _only_seller(choice: BuyerChoice, receipts: Receipts) -> str | None:
    """The seller with whom the buyer went on. In a conflict, only a receipt shows it (AWD-1)."""
    if len(receipts.paid_sellers) == 1:
        return next(iter(receipts.paid_sellers))
    if choice.awarded and len(choice.sellers) == 1:
        return next(iter(choice.sellers))
    return None


def _profile(offer: AnyOffer, messages: Mapping[str, Message]) -> str:
    """The job's profile. Of two that look alike, only the buyer can show the later one (AWD-4)."""
    earlier = _EARLIER.get(offer.profile)
    if earlier is None:
        return offer.profile
    earlier_kinds = earlier.kinds.values()
    for message in messages.values():
        if message.event.kind in earlier_kinds:
            continue
        if message.author == offer.author and message.profile == offer.profile:
            return offer.profile
    return earlier.name


def _orphan_profile(messages: Mapping[str, Message], offer: InvalidInput | None) -> str:
    """The profile of most of the messages. With no offer, nothing shows a later one (AWD-4).

    An invalid offer shows its buyer, whose messages then count alone, if it has any (OBS-3).
    """
    buyer = offer.author if offer else None
    seen = Counter(message.profile for message in messages.values() if message.author == buyer)
    seen = seen or Counter(message.profile for message in messages.values())
    commonest = min(seen, key=lambda name: (-seen[name], name), default=next(iter(PROFILES)))
    earlier = _EARLIER.get(commonest)
    return earlier.name if earlier else commonest


def _orphan(
    job_id: str, profile: str, messages: Mapping[str, Message], invalid: Mapping[str, InvalidInput]
) -> Job:
    """A job with no valid offer. Its buyer is unknown, so none of its events counts (OBS-4)."""
    offer = invalid.get(job_id)
    at_fault = None
    if offer is None:
        reason = "was not seen"
    elif offer.on_unknown_wire:
        reason = "is on an unknown wire"
    else:
        reason = "is invalid"
        # An invalid offer does show its buyer, and is that buyer's fault if it traded on it.
        if any(message.author == offer.author for message in messages.values()):
            at_fault = offer.author

    findings = [
        cited(fault, event.id, soften=event.author != at_fault)
        for event in invalid.values()
        for fault in event.findings
    ]
    problem = f"The offer {reason}, so the events that name it cannot be judged"
    findings.append(finding("job.orphan", problem, events=[job_id]))
    return Job(
        id=job_id,
        profile=profile,
        messages=messages,
        invalid=invalid,
        state=START,
        turns=[Turn(number=FIRST_TURN, deadline=None, state=START)],
        findings=ordered(findings),
    )
