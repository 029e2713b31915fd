"""The fold's first stage: which messages have a place in the job, sorted by their type."""

from collections import defaultdict
from collections.abc import Container, Iterable, Iterator, Mapping
from typing import Any

import msgspec

from mobee_wire import (
    Accept,
    Award,
    AwardOrAccept,
    Claim,
    Feedback,
    FollowUp,
    Message,
    Receipt,
    Reject,
    Result,
)
from mobee_wire._registry import PROFILES

from .._findings import Finding, finding
from .job import AnyOffer, InvalidInput, is_private, name_of, role_of
from .job_terms import JobTerms
from .judgements import Judgement, blame, dismiss


class JobEvents(msgspec.Struct, frozen=True, kw_only=True):
    """The events of a job whose offer was seen.

    `messages` has every valid one. The lists have those that are admitted, in order of stated time.
    """

    offer: AnyOffer
    terms: JobTerms
    profile: str
    messages: Mapping[str, Message]
    invalid: Mapping[str, InvalidInput]
    known_ids: Container[str]  # of the events that exist, in any job
    excluded_ids: set[str]  # of the messages that are not admitted
    claims: list[Claim]
    award_ids: list[str]
    accept_ids: list[str]
    follow_up_ids: list[str]
    result_ids: list[str]
    feedback_ids: list[str]
    receipt_ids: list[str]
    reject_ids: list[str]

    def read(self, ids: Iterable[str]) -> Iterator[Any]:
        """The messages that have these ids."""
        return map(self.messages.__getitem__, ids)

    def exists(self, event_id: str) -> bool:
        """Whether the event was seen at all: valid or not, and in this job or in another."""
        return event_id in self.messages or event_id in self.invalid or event_id in self.known_ids

    def is_invalid_by(self, event_id: str, authors: Container[str]) -> bool:
        """Whether the event is an invalid one of this job, and is by one of these keys."""
        return event_id in self.invalid and self.invalid[event_id].author in authors


def admit(
    offer: AnyOffer,
    profile: str,
    messages: Mapping[str, Message],
    invalid: Mapping[str, InvalidInput],
    known_ids: Container[str],
) -> tuple[JobEvents, list[Judgement]]:
    """Sorts the messages by type, and leaves out those of the wrong author, profile or job tag."""
    judgements: list[Judgement] = []
    excluded_ids = set()
    claims = []
    ids: defaultdict[type, list[str]] = defaultdict(list)
    buyer = offer.author
    for event_id, message in messages.items():
        if event_id == offer.id:
            continue
        fault = _admission_fault(offer, buyer, message)
        if fault:
            excluded_ids.add(event_id)
            judgements += dismiss(message, fault)
        elif isinstance(message, Claim):
            claims.append(message)
        else:
            ids[type(message)].append(event_id)
    for event in invalid.values():
        judgements += blame(event, *event.findings)
    events = JobEvents(
        offer=offer,
        terms=JobTerms(offer),
        profile=profile,
        messages=messages,
        invalid=invalid,
        known_ids=known_ids,
        excluded_ids=excluded_ids,
        claims=claims,
        award_ids=ids[Award] + ids[AwardOrAccept],
        accept_ids=ids[Accept],
        follow_up_ids=ids[FollowUp],
        result_ids=ids[Result],
        feedback_ids=ids[Feedback],
        receipt_ids=ids[Receipt],
        reject_ids=ids[Reject],
    )
    return events, judgements


def _admission_fault(offer: AnyOffer, buyer: str, message: Message) -> Finding | None:
    """Why the message has no place in this job, if it has none (JOB-1, JOB-3, JOB-15)."""
    if message.author != buyer and role_of(message) == "buyer":
        problem = f"The {name_of(message)} is not by the offer's author, so it is void"
        return finding("job.author", problem, expected=buyer, actual=message.author)
    if message.profile != offer.profile and not _is_adopted(message, offer.profile):
        problem = f"The {name_of(message)} is of another profile than the offer, so it is void"
        return finding("job.profile", problem, expected=offer.profile, actual=message.profile)
    if offer.job is None:  # Forms and job tags came with version 2.
        return None
    if is_private(message) != is_private(offer):
        problem = f"The {name_of(message)} is in another form than the offer, so it is void"
        return finding("job.profile", problem, expected=_form(offer), actual=_form(message))
    job_tag = getattr(message, "job", None)
    if job_tag not in (None, offer.job):
        problem = f"The {name_of(message)} has another job tag than the offer, so it is void"
        return finding("job.tag", problem, expected=offer.job, actual=job_tag)
    return None


def _is_adopted(message: Message, profile: str) -> bool:
    """Whether the profile takes this type of message from the message's own profile (PRO-9)."""
    return PROFILES[profile].adopts.get(name_of(message)) == message.profile


def _form(message: Message) -> str:
    return "private" if is_private(message) else "public"
