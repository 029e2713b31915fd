"""Gathers checked events by job, and folds each job.

Each input is checked once, as it is added, and goes to one of four places:

- What is not authentic is only counted (OBS-1).
- An invalid event goes to `InvalidInputs`, which finds its job later.
- A valid message of a job goes to the `EventStore`.
- Any other valid event is counted. A heartbeat goes to `HeartbeatTimes`, and a wrap to `Contents`.

No job's state is kept. `Auditor.job` folds a job from its stored events each time that it is asked,
so events can be added at any time and in any order.
"""

import time
from collections.abc import Iterable, Iterator, Mapping
from contextlib import closing
from hashlib import sha256
from os import PathLike

import msgspec

from mobee_wire import Event, Heartbeat, Message
from mobee_wire._registry import ProfileName

from .._findings import Finding, InvalidEvent, finding
from .._input.inputs import split
from .._input.records import Record, check_records
from .._trade import InvalidInput, Job, fold_sorted
from .._trade.folding import job_of
from .._trade.job import AnyOffer
from .._trade.judgements import Judgement, blame, cited, findings_of, ordered
from .._wire import envelope, keys
from .._wire.checker import Checked, checker
from .._wire.matching import Filter
from .conduct import conduct_findings
from .contents import Contents
from .heartbeats import HeartbeatTimes
from .invalid import InvalidInputs
from .job_tags import JobTags
from .outcomes import Counts, outcome_of
from .parties import Parties
from .report import Report, Totals
from .selection import Selection
from .store import EventStore

# The fold has the result, so it decides for itself whether a receipt can be verified.
LEFT_TO_THE_FOLD = "receipt.unverifiable"


class Auditor:
    """Takes events, and reports on their jobs. Close it, to free its temporary file."""

    def __init__(
        self,
        profile: str | None = None,
        selection: Selection | None = None,
        key: keys.SecretKey | None = None,
    ) -> None:
        """With a key, the wraps that are addressed to it are opened."""
        self._profile = profile
        self._checker = checker(profile)
        self._selection = selection or Selection()
        self._contents = None if key is None else Contents(key)
        self._store = EventStore()
        self._job_tags = JobTags()
        self._heartbeats = HeartbeatTimes()
        self._authentic_ids: set[str] = set()
        self._offer_ids: set[str] = set()
        self._selected_authors: set[str] = set()  # those who wrote in a job
        self._invalid = InvalidInputs(self._store, self._offer_ids)
        self._inauthentic: set[bytes] = set()  # the fingerprint of each such input
        self._event_findings: dict[str, list[Finding]] = {}  # of a job's valid events, by id
        self._jobless_findings: set[Finding] = set()  # of inauthentic inputs, and of other events
        self._relay_gaps: list[Finding] = []
        self._changed_job_ids: set[str] | None = None  # None until `track_changes` is called

    def close(self) -> None:
        self._store.close()

    # Adding events

    def add_records(self, records: list[Record]) -> None:
        for record, checked in zip(records, check_records(records, self._checker), strict=True):
            self._add(checked, record.data, verbatim=record.data)
        self._store.flush()

    def add_object(self, given: object) -> None:
        """Adds anything that `validate` takes."""
        self._add(self._checker.check(given), given)
        self._store.flush()

    def _add(self, checked: Checked, source: object, verbatim: bytes | None = None) -> None:
        """Sorts one checked input. `verbatim` is the event's JSON, if the caller has that."""
        event = checked.event
        if event is None or not checked.authentic:
            self._inauthentic.add(_fingerprint(event or source))
            self._jobless_findings.update(_as_warnings(checked.findings, checked.id))
            return
        if event.id in self._authentic_ids:
            return
        self._authentic_ids.add(event.id)
        if not checked.valid:
            self._add_invalid(checked, event)
            return
        message = checked.decoded
        if message and (job_id := job_of(message)):
            if checked.findings:
                self._keep_findings(checked, event)
            self._store.add(job_id, event.id, verbatim or envelope.compact(event))
            self._index(job_id, message)
            self._note_author(event.pubkey)
        else:
            self._jobless_findings.update(_own_findings(checked))
            if isinstance(message, Heartbeat):
                self._heartbeats.add(message)
            elif self._contents:
                self._open(self._contents, event)

    def _add_invalid(self, checked: Checked, event: Event) -> None:
        self._invalid.add(checked, event)
        self._note_author(event.pubkey)
        if self._changed_job_ids is not None:
            job_id = self._invalid.job_of(event.id)
            if job_id:
                self._changed_job_ids.add(job_id)

    def _note_author(self, author: str) -> None:
        if author.startswith(self._selection.authors):
            self._selected_authors.add(author)

    def resolve_prefixes(self) -> None:
        """Ties each short id or key to the one that it fits by now. Raises `AmbiguousPrefix`."""
        if self._selection.prefixes():
            job_ids = [*self._store, *(offer.id for offer in self._invalid.unread_offers())]
            orphan_ids = set(self._store) - self._offer_ids
            self._selection = self._selection.resolved(job_ids, orphan_ids, self._selected_authors)

    def _keep_findings(self, checked: Checked, event: Event) -> None:
        findings = _own_findings(checked)
        if findings:
            self._event_findings[event.id] = findings

    def _index(self, job_id: str, message: Message) -> None:
        if isinstance(message, AnyOffer):
            self._offer_ids.add(job_id)
            self._job_tags.add(message)
        if self._contents:
            self._contents.expect(message)
        if self._changed_job_ids is not None:
            self._changed_job_ids.add(job_id)

    def _open(self, contents: Contents, event: Event) -> None:
        try:
            body = contents.add(event)
        except InvalidEvent as error:
            self._jobless_findings.update(_as_warnings(error.findings, event.id))
            return
        if body is None or self._changed_job_ids is None:
            return
        # An offer's own body cannot name the offer's id, so its job tag finds the job.
        job_ids = [body.offer_id] if body.offer_id else self._job_tags.offers(body.author, body.job)
        self._changed_job_ids.update(job_id for job_id in job_ids if job_id in self._store)

    # Reading relays, and following them

    @property
    def selection(self) -> Selection:
        return self._selection

    def take_wrap_filters(self) -> list[Filter]:
        """The filters for the wraps of the private events that were added since the last call."""
        return self._contents.take_filters() if self._contents else []

    def take_candidate_job_ids(self) -> set[str]:
        """The jobs that might be selected by the invalid events added since the last call.

        Such an event may be all that the selection shows of a job, even of an unread one (OBS-7).
        """
        return {
            job_id
            for event in self._invalid.take_new()
            for job_id in self._invalid.candidates(event.id)
            if self._selection.selects(job_id, [event])
        }

    def relay_gaps(self) -> list[Finding]:
        """The findings that a relay's history may be missing. Any makes the report incomplete."""
        return self._relay_gaps

    def add_finding(self, found: Finding) -> None:
        """Adds a finding that is about no one job."""
        self._jobless_findings.add(found)

    def set_relay_gaps(self, gaps: Iterable[Finding]) -> None:
        self._relay_gaps = list(gaps)

    def track_changes(self) -> None:
        """Starts to note which jobs new events are about. Every job so far counts as changed."""
        self._changed_job_ids = set(self._store)

    def changed_job_ids(self) -> list[str]:
        """The jobs that have had an event since `clear_changes`, sorted."""
        return sorted(self._changed_job_ids or ())

    def clear_changes(self) -> None:
        if self._changed_job_ids is not None:
            self._changed_job_ids.clear()

    def loose_input_count(self) -> int:
        """A number that grows whenever an input may have added to `loose_findings`."""
        return self._rejected_count() + len(self._jobless_findings) + self._heartbeats.clash_count

    # Reporting

    def input_count(self) -> int:
        """How many distinct inputs were added."""
        return len(self._authentic_ids) + len(self._inauthentic)

    def _rejected_count(self) -> int:
        return len(self._inauthentic) + len(self._invalid)

    def job_ids(self) -> list[str]:
        return list(self._store)

    def job(self, job_id: str, now: int) -> Job:
        """The folded job, with the findings that the fold cannot make from its messages alone."""
        messages = self._store.messages(job_id, self._checker.read_again)
        job = fold_sorted(
            job_id,
            messages,
            now=now,
            profile=self._profile,
            invalid=self._invalid.of_job(job_id),
            known_ids=self._authentic_ids,
        )
        judgements: list[Judgement] = []
        task = None
        if job.offer:
            judgements += blame(job.offer, *self._job_tags.findings(job.offer))
        if self._contents:
            task, on_contents = self._contents.judge(job)
            judgements += on_contents
        findings = findings_of(judgements, job.buyer, job.sellers)
        findings += conduct_findings(job)
        if self._event_findings:
            for event_id in messages:
                findings += self._event_findings.get(event_id, ())
        if not findings and task is None:
            return job
        findings = ordered(job.findings + findings)
        return msgspec.structs.replace(job, findings=findings, opened_task=task)

    def selected_jobs(self, job_ids: Iterable[str], now: int) -> Iterator[Job]:
        """Those of these jobs that the selection takes in any state, each folded as reached."""
        everything = self._selection.everything
        for job_id in job_ids:
            job = self.job(job_id, now)
            if everything or self._selection.selects(job_id, job.events()):
                yield job

    def _unread_offers(self) -> list[InvalidInput]:
        """The selected offers that are authentic, but on a wire that this audit does not know."""
        return [
            offer
            for offer in self._invalid.unread_offers()
            if self._selection.selects(offer.id, self._invalid.naming(offer.id))
        ]

    def loose_findings(self) -> list[Finding]:
        """The findings of inputs that belong to no job, of unread jobs, and of relays."""
        findings = [*self._jobless_findings, *self._relay_gaps, *self._heartbeats.findings()]
        for event in self._invalid.of_no_job():
            findings += _as_warnings(event.findings, event.id)
        problem = "The offer is on a wire that this audit does not know, so its job was not judged"
        for offer in self._unread_offers():
            findings.append(finding("job.unread", problem, events=[offer.id]))
        return ordered(findings)

    def _why_unchecked(self, job_count: int) -> str | None:
        """Why there was nothing to check. None if there was something."""
        if not self.input_count():
            return "there are no events"
        if not self._authentic_ids:
            return "no input is an authentic event"
        if len(self._invalid) == len(self._authentic_ids):
            if self._profile:
                return f"no event is valid under {self._profile}"
            if all(event.on_unknown_wire for event in self._invalid):
                return "no event is on a wire that this audit knows"
        if not job_count and self._selection != Selection():
            return "no job matches the filters"
        return None

    def report(
        self, now: int, *, brief: bool = False, by_party: bool = True
    ) -> tuple[Report, Counts]:
        """The report on every selected job, and the further counts that people are shown.

        `brief` is as in `outcome_of`. Without `by_party`, `Counts.parties` is left empty.
        """
        outcomes = []
        parties = Parties()
        for job in self.selected_jobs(self._store, now):
            if self._selection.takes_state(job.state):
                outcome = outcome_of(job, brief)
                outcomes.append(outcome)
                if by_party:
                    parties.add(job, outcome.report)
        outcomes.sort()
        jobs = tuple(outcome.report for outcome in outcomes)
        counts = Counts(
            outcomes,
            parties,
            self._why_unchecked(len(jobs)),
            cut_short=bool(self._relay_gaps),
            has_key=self._contents is not None,
            filters=self._selection.options(),
        )
        totals = Totals(
            events=len(self._authentic_ids) - len(self._invalid),
            rejected=self._rejected_count(),
            jobs=len(jobs),
            awarded=counts.funnel["awarded"],
            accepted=counts.funnel["accepted"],
            settled=counts.funnel["settled"],
            settled_sats=sum(job.settled_sats for job in jobs),
            unread=len(self._unread_offers()),
        )
        complete = not self._relay_gaps and not totals.unread
        return Report(complete, totals, jobs, tuple(self.loose_findings())), counts


def _own_findings(checked: Checked) -> list[Finding]:
    """The warnings and notes that a valid event has by itself."""
    return [
        cited(found, checked.id, soften=False)
        for found in checked.findings
        if found.rule != LEFT_TO_THE_FOLD
    ]


def _as_warnings(findings: Iterable[Finding], event_id: str | None) -> list[Finding]:
    """The findings of an input that is no party's, and so cannot be an error (OBS-3)."""
    return [cited(found, event_id, soften=True) for found in findings]


def _fingerprint(source: object) -> bytes:
    """A hash of an input that is not authentic. It is the same however the JSON is laid out."""
    try:
        value = source.encode() if isinstance(source, str) else source
        if isinstance(value, bytes):
            value = envelope.load_json(value)
        data = msgspec.json.encode(value, order="sorted")
    except (ValueError, TypeError, RecursionError):  # It is not JSON.
        data = source.strip() if isinstance(source, bytes) else ascii(source).encode()
    return sha256(data).digest()


def audit(
    events: Iterable[object] | str | bytes,
    *,
    profile: ProfileName | None = None,
    now: int | None = None,
    key: keys.SecretKey | None = None,
) -> Report:
    """What happened to each job. A bad event never raises.

    `events` holds anything that `validate` takes or `decode` returns, in any order; or is the text
    of a whole file. `now` decides which deadlines have come, and defaults to the present. With the
    secret `key` of a recipient, the wraps of private jobs are opened and checked too.
    """
    if isinstance(events, PathLike | Mapping | Message):
        found = type(events).__name__
        raise TypeError(f"audit takes many events or a file's text, and found one {found}")
    if isinstance(events, str):
        events = events.encode(errors="surrogatepass")
    with closing(Auditor(profile, key=key)) as auditor:
        if isinstance(events, bytes):
            for records in split(iter([events])):
                auditor.add_records(records)
        else:
            for given in _inputs(events):
                auditor.add_object(given)
        report, _ = auditor.report(int(time.time()) if now is None else now, by_party=False)
        return report


def _inputs(events: Iterable[object]) -> Iterator[object]:
    """What there is to check. A message stands for the event that it was decoded from."""
    has_message = has_none = False
    for given in events:
        if isinstance(given, Message):
            has_message = True
            yield getattr(given, "event", given)  # One that was never signed has no event.
        elif given is None:
            has_none = True
        elif not isinstance(given, str | bytes) or given.strip():
            yield given
    # Among messages, None is what `decode` gave for an event that is not the market's.
    if has_none and not has_message:
        yield None
