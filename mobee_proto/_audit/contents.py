"""Opens the wraps of private jobs with a recipient's key, and checks each body (CON-4, CON-6)."""

from collections.abc import Iterator
from typing import Any

from mobee_wire import ContentBody, Event, Message, PrivateOffer, Result

from .._findings import MOST_ALIKE, Finding, finding
from .._text import count, quote
from .._trade import Job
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


def _is_carrier(message: Message) -> bool:
    """Whether a message's body travels in wraps. A public result holds its own."""
    private = isinstance(message, PrivateOffer) or getattr(message, "private", False)
    return private and getattr(message, "content_id", None) is not None


class _WithTask:
    """A targeted offer, as it would be if its task were public."""

    def __init__(self, offer: PrivateOffer, task: ContentBody) -> None:
        self._offer = offer
        self.public_task = task

    def __getattr__(self, name: str) -> Any:
        return getattr(self._offer, name)


class Contents:
    def __init__(self, key: keys.SecretKey) -> None:
        self._secret = keys.private_key(key)
        self._reader = keys.public_hex(self._secret)
        # Each is found under its sender, with its message id and with its commitment.
        self._envelopes: dict[tuple[str, str], dict[str, ContentEnvelope]] = {}
        self._malformed: dict[tuple[str, str], tuple[Finding, ...]] = {}
        self._oldest_unasked: int | None = None

    def expect(self, message: Message) -> None:
        """Notes a carrier, so that `filters` asks for its wraps."""
        if _is_carrier(message):
            self._oldest_unasked = min(message.created_at, self._oldest_unasked or 1 << 53)

    def filters(self) -> list[Filter]:
        """Asks a relay for the wraps of the carriers that have come since the last call."""
        if self._oldest_unasked is None:
            return []
        since = max(0, self._oldest_unasked - giftwrap.SEAL_BACKDATE)
        self._oldest_unasked = None
        to_reader = {f"#{giftwrap.RECIPIENT}": [self._reader]}
        return [{"kinds": [giftwrap.KINDS["gift-wrap"]], **to_reader, "since": since}]

    def add(self, event: Event) -> ContentBody | None:
        """The body in the event, if it is a wrap of one for this key. Raises `InvalidEvent`."""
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
        for name in (envelope.body.message_id, envelope.commitment):
            self._envelopes.setdefault((rumor.pubkey, name), {})[envelope.commitment] = envelope
        return envelope.body

    def judge(self, job: Job) -> None:
        """Adds the findings of the job's bodies, and its task."""
        if not isinstance(job.offer, PrivateOffer):
            return
        unopened = []
        for carrier in filter(_is_carrier, job.messages.values()):
            if not self._judge_carrier(job, job.offer, carrier):
                unopened.append(carrier.id)
        if unopened:
            problem = f"No wrap for this key holds the body of {count(len(unopened), 'event')}"
            job.findings.append(finding("content.unopened", problem, events=unopened[:MOST_ALIKE]))

    def _judge_carrier(self, job: Job, offer: PrivateOffer, carrier: Any) -> bool:
        """False if nothing was sent to this key under the carrier's content id or commitment."""
        by_id = self._envelopes.get((carrier.author, carrier.content_id), {})
        by_commitment = self._envelopes.get((carrier.author, carrier.content_commitment), {})
        malformed = self._malformed.get((carrier.author, carrier.content_commitment), ())
        job.blame(carrier, malformed)
        for envelope in (by_id | by_commitment).values():
            faults = list(carrier_findings(carrier, codec_of(carrier), envelope))
            job.blame(carrier, faults or _job_findings(job, offer, carrier, envelope.body))
            if carrier.id == job.id and not faults:
                _judge_task(job, offer, envelope.body)
        return bool(by_id or by_commitment or malformed)


def _job_findings(
    job: Job, offer: PrivateOffer, carrier: Any, body: ContentBody
) -> Iterator[Finding]:
    """What a body must share with the job, and not only with its carrier."""
    seller = carrier.author if isinstance(carrier, Result) else carrier.seller
    parties = {offer.author, seller}
    if not parties <= set(body.recipients):
        yield finding(
            "content.binding",
            "The body's recipients leave out a party",
            expected=quote(sorted(parties), 200),
            actual=quote(body.recipients, 300),
        )
    award_ids = [award.id for award in job.awards]
    if body.award_id and award_ids and body.award_id not in award_ids:
        yield from body_mismatch("award", award_ids[0], body.award_id)


def _judge_task(job: Job, offer: PrivateOffer, task: ContentBody) -> None:
    job.opened_task = task.text
    with_task: Any = _WithTask(offer, task)
    for bound in checks_for(codec_of(offer), strict=False):
        if any(condition.field == "public_task" for condition in bound.check.when):
            job.blame(offer, bound.findings(with_task, frozenset()))
    for turn in job.turns:
        for result in job.each(turn.deliveries):
            job.blame(result, contribution_flaws(task, result))
