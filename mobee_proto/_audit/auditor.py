"""Gathers checked events by job, and folds each job."""

import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from hashlib import sha256
from os import PathLike

import msgspec

from mobee_wire import Event, Message
from mobee_wire._registry import PROFILES

from .._findings import Finding, InvalidEvent, finding
from .._input.inputs import split
from .._input.records import Record, check_records
from .._trade import InvalidInput, Job, fold_sorted
from .._trade.folding import job_of, ordered
from .._trade.job import AnyOffer, cited
from .._wire import envelope, keys
from .._wire.checker import Checked, checker
from .contents import Contents
from .job_tags import JobTags
from .outcomes import Counts, Outcome, outcome
from .report import Report, Totals
from .selection import Selection
from .store import EventStore

_OFFER_KINDS = frozenset(profile.kinds["offer"] for profile in PROFILES.values())
# The fold has the result, so it decides for itself whether a receipt can be verified.
_SUPERSEDED = "receipt.unverifiable"


class Auditor:
    def __init__(
        self,
        profile: str | None = None,
        selection: Selection | None = None,
        key: keys.SecretKey | None = None,
    ) -> None:
        """With a key, the wraps that are addressed to it are opened."""
        self._profile, self._checker = profile, checker(profile)
        self.selection = selection or Selection()
        self._store = EventStore()
        self._signed: set[str] = set()
        self._remarks: dict[str, list[Finding]] = {}  # of valid events
        self._offers: set[str] = set()
        self._job_tags = JobTags()
        self.contents = None if key is None else Contents(key)
        self._forged: set[bytes] = set()
        # Which job an invalid event is about can be told only once all jobs are known.
        self._refused: dict[str, InvalidInput] = {}
        self._mentions: dict[str, list[str]] = {}
        self._candidates: dict[str, list[str]] = {}
        self._unknown_offers: list[InvalidInput] = []
        self._loose: set[Finding] = set()  # of inputs that are forged, or are no messages
        self.gaps: list[Finding] = []
        self.touched: set[str] | None = None  # set it, to learn which jobs new events are about

    def close(self) -> None:
        self._store.close()

    @property
    def inputs(self) -> int:
        return len(self._signed) + len(self._forged)

    @property
    def rejected(self) -> int:
        return len(self._forged) + len(self._refused)

    @property
    def loose_inputs(self) -> int:
        """A number that grows whenever an input may have added to `loose_findings`."""
        return self.rejected + len(self._loose)

    def add_records(self, records: list[Record]) -> None:
        for record, found in zip(records, check_records(records, self._checker), strict=True):
            self._add(found, record.data, verbatim=record.data)
        self._store.flush()

    def add_object(self, given: object) -> None:
        self._add(self._checker.check(given), given)
        self._store.flush()

    def _add(self, found: Checked, source: object, verbatim: bytes | None = None) -> None:
        """`verbatim` is the event's JSON, if that is at hand."""
        event = found.event
        if event is None or not found.authentic:
            self._forged.add(_fingerprint(event or source))
            self._loose.update(cited(each, found.id, soften=True) for each in found.findings)
            return
        if event.id in self._signed:
            return
        self._signed.add(event.id)
        if not found.valid:
            self._refuse(found, event)
        elif found.decoded and (job_id := job_of(found.decoded)):
            if found.findings and (remarks := _remarks(found)):
                self._remarks[event.id] = remarks
            self._store.add(job_id, event.id, verbatim or envelope.compact(event))
            self._index(job_id, found.decoded)
        else:
            self._loose.update(_remarks(found))
            if self.contents:
                self._open(self.contents, event)

    def _index(self, job_id: str, message: Message) -> None:
        if isinstance(message, AnyOffer):
            self._offers.add(job_id)
            self._job_tags.add(message)
        if self.contents:
            self.contents.expect(message)
        if self.touched is not None:
            self.touched.add(job_id)

    def _open(self, contents: Contents, event: Event) -> None:
        try:
            body = contents.add(event)
        except InvalidEvent as error:
            self._loose.update(cited(each, event.id, soften=True) for each in error.findings)
            return
        if body and self.touched is not None:
            named = (
                [body.offer_id] if body.offer_id else self._job_tags.offers(body.author, body.job)
            )
            self.touched.update(job_id for job_id in named if job_id in self._store)

    def _refuse(self, found: Checked, event: Event) -> None:
        findings = tuple(found.findings)
        self._refused[event.id] = InvalidInput(
            event.id, event.pubkey, event.created_at, event.kind, found.message, findings
        )
        named = [tag[1].lower() for tag in event.tags if len(tag) > 1 and len(tag[1]) == 64][:8]
        if event.kind in _OFFER_KINDS:
            named = [event.id]
            if self._refused[event.id].on_unknown_wire:
                self._unknown_offers.append(self._refused[event.id])
        elif "offer_id" not in found.faulted and (stated := getattr(found.decoded, "offer_id", "")):
            named = [stated]
        self._candidates[event.id] = named
        for job_id in set(named):
            self._mentions.setdefault(job_id, []).append(event.id)
        if self.touched is not None and (home := self._home(event.id)):
            self.touched.add(home)

    def _home(self, event_id: str) -> str | None:
        """A job with an offer comes first, since anyone can make an orphan under any id."""
        known = [each for each in self._candidates[event_id] if each in self._store]
        return min(known, key=lambda each: each not in self._offers, default=None)

    def job_ids(self) -> list[str]:
        return list(self._store)

    def job(self, job_id: str, now: int) -> Job:
        messages = self._store.messages(job_id, self._checker.read_again)
        mentions = self._mentions.get(job_id, ())
        refused = [self._refused[each] for each in mentions if self._home(each) == job_id]
        job = fold_sorted(
            job_id, messages, now=now, profile=self._profile, refused=refused, others=self._signed
        )
        before = len(job.findings)
        if self._remarks:
            job.findings += [f for event_id in messages for f in self._remarks.get(event_id, ())]
        if job.offer:
            job.blame(job.offer, self._job_tags.findings(job.offer))
        if self.contents:
            self.contents.judge(job)
        if len(job.findings) > before:
            job.findings = ordered(job.findings)
        return job

    def unread(self) -> list[InvalidInput]:
        """The selected offers that are properly signed, but on a wire that we do not know."""
        return [offer for offer in self._unknown_offers if self._selects_unread(offer)]

    def _selects_unread(self, offer: InvalidInput) -> bool:
        events = [self._refused[event_id] for event_id in self._mentions[offer.id]]
        return self.selection.selects(offer.id, events)

    def loose_findings(self) -> list[Finding]:
        """The findings of inputs that belong to no job, of unread jobs, and of relays."""
        homeless = [each for each in self._refused.values() if self._home(each.id) is None]
        faults = [cited(f, each.id, soften=True) for each in homeless for f in each.findings]
        problem = "The offer is on a wire that this audit does not know, so its job was not judged"
        unread = [finding("job.unread", problem, events=[offer.id]) for offer in self.unread()]
        return ordered([*self._loose, *faults, *unread, *self.gaps])

    def _outcomes(self, now: int) -> Iterator[Outcome]:
        everything = self.selection.everything
        for job_id in self._store:
            job = self.job(job_id, now)
            if everything or self.selection.selects(job_id, job.events()):
                yield outcome(job)

    def _why_unchecked(self, jobs: int) -> str | None:
        """Why there was nothing to check. None if there was something."""
        if not self.inputs:
            return "there are no events"
        if not self._signed:
            return "no input is an authentic event"
        if len(self._refused) == len(self._signed):
            if self._profile:
                return f"no event is valid under {self._profile}"
            if all(event.on_unknown_wire for event in self._refused.values()):
                return "no event is on a wire that this audit knows"
        if not jobs and not self.selection.everything:
            return "no job matches the filters"
        return None

    def report(self, now: int) -> tuple[Report, Counts]:
        outcomes = sorted(self._outcomes(now))
        jobs = tuple(each.summary for each in outcomes)
        counts = Counts(
            outcomes,
            self._why_unchecked(len(jobs)),
            cut_short=bool(self.gaps),
            keyed=bool(self.contents),
        )
        totals = Totals(
            events=len(self._signed) - len(self._refused),
            rejected=self.rejected,
            jobs=len(jobs),
            awarded=counts.funnel["awarded"],
            accepted=counts.funnel["accepted"],
            settled=counts.funnel["settled"],
            settled_sats=sum(job.settled_sats for job in jobs),
            unread=len(self.unread()),
        )
        complete = not self.gaps and not totals.unread
        return Report(complete, totals, jobs, tuple(self.loose_findings())), counts


def _remarks(found: Checked) -> list[Finding]:
    return [cited(f, found.id, soften=False) for f in found.findings if f.rule != _SUPERSEDED]


def _fingerprint(source: object) -> bytes:
    """The same for one bad input, however it was laid out."""
    try:
        value = envelope.load_json(source.encode()) if isinstance(source, str) else source
        value = envelope.load_json(value) if isinstance(value, bytes) else value
        text = msgspec.json.encode(value, order="sorted")
    except (ValueError, TypeError, RecursionError):
        text = source.strip() if isinstance(source, bytes) else ascii(source).encode()
    return sha256(text).digest()


def audit(
    events: Iterable[object] | str | bytes,
    *,
    profile: str | None = None,
    now: int | None = None,
    key: keys.SecretKey | None = None,
) -> Report:
    """What happened to each job. A bad event never raises.

    `events` holds anything that `validate` takes, in any order; or is the text of a whole file.
    `now` decides which deadlines have come, and defaults to the present. With the secret `key` of a
    recipient, the wraps of private jobs are opened and checked too.
    """
    if isinstance(events, PathLike | Mapping):
        raise TypeError(f"audit takes many events or a file's text, not a {type(events).__name__}")
    with closing(Auditor(profile, key=key)) as auditor:
        if isinstance(events, str | bytes):
            data = events.encode(errors="surrogatepass") if isinstance(events, str) else events
            for records in split(iter([data])):
                auditor.add_records(records)
        else:
            for event in events:
                # A file's blank lines are no events.
                if not isinstance(event, str | bytes) or event.strip():
                    auditor.add_object(event)
        return auditor.report(int(time.time()) if now is None else now)[0]
