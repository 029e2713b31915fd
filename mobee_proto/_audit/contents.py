"""Opens the wraps of private jobs with a recipient's key, and checks each body (CON-4, CON-6).

A private event is the carrier of a body, which travels apart from it in gift wraps. Wraps and
carriers come in any order, so each opened body is kept until its carrier's job is judged.
"""

import dataclasses
from collections.abc import Collection, Iterator
from types import SimpleNamespace
from typing import Any

from mobee_wire import ContentBody, Event, Message, PrivateOffer, Result

from .._findings import MAX_ALIKE, Finding, finding
from .._text import count, quote
from .._trade import Job
from .._trade.job import is_private
from .._trade.judgements import Judgement, about_job, blame
from .._trade.terms import contribution_flaws
from .._wire import giftwrap, keys
from .._wire.content import (
    ContentEnvelope,
    MalformedContent,
    body_mismatch,
    carrier_findings,
    open_rumor,
    open_wrap,
)
from .._wire.matching import Filter
from .._wire.message_checks import checks_for
from .._wire.profiles import codec_of

# How many bodies are kept under one message id. Each is compared with every event that has the id.
_MAX_BODIES_FOR_ID = 4


def _is_carrier(message: Message) -> bool:
    """Whether a message's body travels in wraps. A public result holds its own."""
    return is_private(message) and getattr(message, "content_id", None) is not None


class Contents:
    """The bodies that one key can open."""

    def __init__(self, key: keys.SecretKey) -> None:
        self._secret = keys.private_key(key)
        self._reader = keys.public_hex(self._secret)
        self._envelopes: dict[tuple[str, str], ContentEnvelope] = {}  # by sender and commitment
        # The same by sender and message id. The inner key is the commitment, so a copy counts once.
        self._by_message_id: dict[tuple[str, str], dict[str, ContentEnvelope]] = {}
        # What is wrong with each malformed body, by its sender and commitment.
        self._malformed: dict[tuple[str, str], tuple[Finding, ...]] = {}
        self._oldest_unasked: int | None = None

    def expect(self, message: Message) -> None:
        """Notes a carrier, so that `take_filters` asks for its wraps."""
        if not _is_carrier(message):
            return
        if self._oldest_unasked is None or message.created_at < self._oldest_unasked:
            self._oldest_unasked = message.created_at

    def take_filters(self) -> list[Filter]:
        """The filters for the wraps of the carriers that have come since the last call."""
        if self._oldest_unasked is None:
            return []
        since = max(0, self._oldest_unasked - giftwrap.SEAL_BACKDATE)
        self._oldest_unasked = None
        to_reader = {f"#{giftwrap.RECIPIENT}": [self._reader]}
        return [{"kinds": [giftwrap.KINDS["gift-wrap"]], **to_reader, "since": since}]

    def add(self, event: Event) -> ContentBody | None:
        """Keeps and returns the body that the event wraps for this key, if any.

        Raises `InvalidEvent` for a wrap that is malformed.
        """
        to_reader = any(tag[:2] == [giftwrap.RECIPIENT, self._reader] for tag in event.tags)
        if event.kind != giftwrap.KINDS["gift-wrap"] or not to_reader:
            return None
        rumor = open_wrap(event, self._secret)
        try:
            envelope = open_rumor(rumor, self._reader)
        except MalformedContent as error:
            if error.commitment:
                self._malformed[rumor.pubkey, error.commitment] = error.findings
            raise
        if envelope is None:
            return None
        self._envelopes[rumor.pubkey, envelope.commitment] = envelope
        namesakes = self._by_message_id.setdefault((rumor.pubkey, envelope.body.message_id), {})
        namesakes[envelope.commitment] = envelope
        if len(namesakes) > _MAX_BODIES_FOR_ID:
            del namesakes[max(namesakes)]  # The same ones stay, in whatever order they come.
        return envelope.body

    def judge(self, job: Job) -> tuple[str | None, list[Judgement]]:
        """The job's task, if it was opened, and the judgements of the job's bodies."""
        offer = job.offer
        if not isinstance(offer, PrivateOffer):
            return None, []
        task = None
        judgements: list[Judgement] = []
        award_ids = dict.fromkeys(award.id for award in job.awards)
        # Each outsider's events are listed apart, or they could crowd out those of others (OBS-3).
        unopened: dict[str | None, list[str]] = {}
        for carrier in filter(_is_carrier, job.messages.values()):
            envelopes, malformed = self._sent_for(carrier)
            if not envelopes and not malformed:
                outsider = None if job.is_party(carrier.author) else carrier.author
                unopened.setdefault(outsider, []).append(carrier.id)
            judgements += blame(carrier, *malformed)
            for envelope in envelopes:
                faults = list(carrier_findings(carrier, codec_of(carrier), envelope))
                if faults:
                    judgements += blame(carrier, *faults)
                    continue
                judgements += blame(carrier, *_job_faults(offer, award_ids, carrier, envelope.body))
                if carrier.id == job.id:
                    task = envelope.body.text
                    judgements += _judge_task(job, offer, envelope.body)
        for ids in unopened.values():
            problem = f"No wrap for this key has the body of {count(len(ids), 'event')}"
            judgements += about_job(finding("content.unopened", problem, events=ids[:MAX_ALIKE]))
        return task, judgements

    def _sent_for(self, carrier: Any) -> tuple[list[ContentEnvelope], tuple[Finding, ...]]:
        """The envelopes that claim to be a carrier's, and the faults of a malformed one."""
        envelopes = dict(self._by_message_id.get((carrier.author, carrier.content_id), {}))
        committed = carrier.author, carrier.content_commitment
        if committed in self._envelopes:
            envelopes[carrier.content_commitment] = self._envelopes[committed]
        return list(envelopes.values()), self._malformed.get(committed, ())


def _job_faults(
    offer: PrivateOffer, award_ids: Collection[str], carrier: Any, body: ContentBody
) -> Iterator[Finding]:
    """How a body that fits its carrier misses the job: by its recipients or its award (CON-4)."""
    seller = carrier.author if isinstance(carrier, Result) else carrier.seller
    parties = {offer.author, seller}
    if not parties <= set(body.recipients):
        yield finding(
            "content.binding",
            "The body's recipients leave out a party",
            expected=quote(sorted(parties), 200),
            actual=quote(body.recipients, 300),
        )
    if body.award_id and award_ids and body.award_id not in award_ids:
        yield from body_mismatch("award", next(iter(award_ids)), body.award_id)


def _judge_task(job: Job, offer: PrivateOffer, task: ContentBody) -> list[Judgement]:
    """Checks an opened task as a public one is checked: against the offer and each delivery."""
    # The schemas' checks read an offer's fields by name, and know the task as `public_task`.
    fields = {field.name: getattr(offer, field.name) for field in dataclasses.fields(offer)}
    fields["public_task"] = task
    subject: Any = SimpleNamespace(event=offer.event, **fields)

    judgements: list[Judgement] = []
    for bound in checks_for(codec_of(offer), strict=False):
        if any(condition.field == "public_task" for condition in bound.check.when):
            judgements += blame(offer, *bound.findings(subject, frozenset()))
    for turn in job.turns:
        for result in job.read(turn.deliveries):
            judgements += blame(result, *contribution_flaws(task, result))
    return judgements
