"""Feeds an audit from relays: their history, and then what comes.

Each relay is read in a thread of its own, so that a dead one delays no other. The threads put what
they read on a queue, and only the calling thread adds it to the auditor.

A history is read in up to three rounds: the events that match the selection, then the rest of each
selected job, and then the wraps of the private ones.

A follower subscribes, and also polls, since a subscription can be deaf (REL-4). Upstream's relay
sends nothing live to a client with no key.
"""

import time
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing, suppress
from queue import Empty, SimpleQueue
from threading import Thread
from typing import NamedTuple
from urllib.parse import urlsplit

from .._clients.pacing import pauses
from .._clients.refusals import Refusal
from .._clients.relay import Relay, Timeouts, Unanswered
from .._findings import finding
from .._input.records import Record
from .._text import printable
from .._wire.matching import Filter
from .archive import Archive
from .auditor import Auditor
from .selection import job_filters, party_filter

# An audit has no loop that would ask again later, so it sits out a relay's one-minute window.
_TIMEOUTS = Timeouts(free_wait=65)
_RECONNECT_SECONDS = (2, 15)  # the first pause, and the longest
_TICK_SECONDS = 0.2
# A filter selects by an event's stated time, which may lie well before its arrival. So a poll reads
# what is dated since the last one, and the newest few whatever their time. Some polls reach back
# as far as upstream's relay lets an event be dated, and the whole history is read now and then.
_POLL_SECONDS = 3
_POLL_OVERLAP_SECONDS = 5
_POLL_NEWEST = 20
_POLLS_PER_DEEP_POLL = 10
_DEEP_POLL_OVERLAP_SECONDS = 960
_RENEW_SECONDS = 300


class _HistoryEnd(NamedTuple):
    """A thread's word that a relay's history has been read, as far as it can be."""

    url: str
    gaps: list[str]  # each reason why some of it may be missing


class _PollGaps(NamedTuple):
    """A thread's word that a poll may have missed something."""

    url: str
    gaps: list[str]


# What the threads send.
_Inbox = SimpleQueue[list[bytes] | _HistoryEnd | _PollGaps]


def _no_progress() -> None:
    pass


class Gatherer:
    """Reads relays into an auditor and, if one is given, into an archive."""

    def __init__(
        self, auditor: Auditor, urls: Sequence[str], key: str | None, archive: Archive | None
    ) -> None:
        self._auditor = auditor
        self._selection = auditor.selection
        self._urls = list(dict.fromkeys(urls))
        self._key = key
        self._archive = archive
        self._gaps: dict[str, list[str]] = {url: [] for url in self._urls}
        self._silent_urls: set[str] = set()
        self._fetched_job_ids = set(self._selection.named_jobs)

    def read(self, on_progress: Callable[[], None]) -> None:
        """Reads every relay's history, and calls `on_progress` after each page."""
        self._read_round(self._selection.first_filters(), on_progress)
        self._read_past_crowds(on_progress)
        self._read_whole_jobs(self._auditor.job_ids(), on_progress)
        self._read_wraps(on_progress)

    def follow(self) -> Iterator[None]:
        """Yields whenever there may be something new, first once every history has been read."""
        inbox: _Inbox = SimpleQueue()
        for url in self._urls:
            self._gaps[url] = ["its history has not been read yet"]
            Thread(target=self._watch, args=(url, inbox), daemon=True).start()
        self._report_gaps()
        waiting = set(self._urls)
        while True:
            with suppress(Empty):
                item = inbox.get(timeout=_TICK_SECONDS)
                if isinstance(item, _HistoryEnd):
                    waiting.discard(item.url)
                    self._gaps[item.url] = item.gaps
                    self._report_gaps()
                elif isinstance(item, _PollGaps):
                    self._gaps[item.url] = list(dict.fromkeys(self._gaps[item.url] + item.gaps))
                    self._report_gaps()
                else:
                    self._add_page(item)
            if not waiting and inbox.empty():
                self._read_whole_jobs(self._auditor.changed_job_ids(), _no_progress)
                self._read_wraps(_no_progress)
                yield

    def _read_past_crowds(self, on_progress: Callable[[], None]) -> None:
        """Asks again for only the parties' events, if the jobs were named and were not read whole.

        Anyone can fill a page, and a stranger must not decide the audit's verdict (OBS-3).
        """
        crowded = [url for url in self._urls if self._gaps[url] and url not in self._silent_urls]
        named = self._selection.named_jobs
        if not crowded or not named or not set(named) <= set(self._auditor.job_ids()):
            return
        jobs = [self._auditor.job(job_id, now=0) for job_id in named]
        if not all(job.buyer for job in jobs):
            return
        first_gaps = {url: self._gaps[url] for url in crowded}
        self._gaps |= {url: [] for url in crowded}
        for _ in range(2):  # The first round may find an award, which names one more party.
            jobs = [self._auditor.job(job.id, now=0) for job in jobs]
            self._read_round([party_filter(job) for job in jobs], on_progress, crowded)
        for url in crowded:
            if not self._gaps[url]:
                problem = f"Other people's events may be missing from {_shown(url)}"
                note = finding("relay.crowded", f"{problem}, as {first_gaps[url][0]}")
                self._auditor.add_finding(note)

    def _read_whole_jobs(self, job_ids: list[str], on_progress: Callable[[], None]) -> None:
        """Fetches all of each selected job, as a duplicate award may lie outside the window."""
        if self._selection.everything or self._selection.named_jobs:
            return
        unfetched = [job_id for job_id in job_ids if job_id not in self._fetched_job_ids]
        # Which jobs are selected does not depend on the time.
        wanted = {job.id for job in self._auditor.selected_jobs(unfetched, now=0)}
        wanted |= self._auditor.take_candidate_job_ids() - self._fetched_job_ids
        self._fetched_job_ids.update(wanted)
        if wanted:
            self._read_round(job_filters(sorted(wanted)), on_progress)

    def _read_wraps(self, on_progress: Callable[[], None]) -> None:
        """Fetches wraps only if a job has some, since a relay may refuse to serve them."""
        filters = self._auditor.take_wrap_filters()
        if filters:
            self._read_round(filters, on_progress)

    def _read_round(
        self, filters: list[Filter], on_progress: Callable[[], None], urls: Sequence[str] = ()
    ) -> None:
        """Reads these filters to the end, from those of `urls`, or of all, that still answer."""
        inbox: _Inbox = SimpleQueue()
        waiting = set(urls or self._urls) - self._silent_urls
        for url in waiting:
            Thread(target=self._read_history, args=(url, filters, inbox), daemon=True).start()
        while waiting:
            item = inbox.get()
            if isinstance(item, _HistoryEnd):
                waiting.remove(item.url)
                self._gaps[item.url] = list(dict.fromkeys(self._gaps[item.url] + item.gaps))
            elif isinstance(item, list):
                self._add_page(item)
                on_progress()
        self._report_gaps()

    def _read_history(self, url: str, filters: list[Filter], inbox: _Inbox) -> None:
        """Reads one relay's history, in its thread. It always ends with a `_HistoryEnd`."""
        gaps = ["the read failed"]
        try:
            with Relay(url, self._key, _TIMEOUTS) as relay:
                gaps = relay.read(filters, inbox.put)
            self._silent_urls.discard(url)
        except Unanswered as error:
            gaps = [str(error)]
            self._silent_urls.add(url)
        finally:
            inbox.put(_HistoryEnd(url, gaps))

    def _watch(self, url: str, inbox: _Inbox) -> None:
        """Follows one relay for ever, in its thread."""
        reconnect_pauses = pauses(*_RECONNECT_SECONDS)
        while True:
            try:
                for _ in self._watch_until_renewal(url, inbox):
                    reconnect_pauses = pauses(*_RECONNECT_SECONDS)
            except Unanswered as error:
                self._silent_urls.add(url)
                inbox.put(_HistoryEnd(url, [str(error)]))
            if url in self._silent_urls:
                time.sleep(next(reconnect_pauses))

    def _watch_until_renewal(self, url: str, inbox: _Inbox) -> Iterator[None]:
        """Reads the history, and then what comes. Yields after each poll."""
        selection = self._selection
        with (
            closing(_subscription(url, self._key, selection.live_filters())) as live,
            Relay(url, self._key, _TIMEOUTS) as relay,
        ):
            # The subscription is open before the history is read, so no event falls between them.
            inbox.put(next(live))
            polled_at = int(time.time())
            fetched = job_filters(sorted(self._fetched_job_ids - set(selection.named_jobs)))
            self._read_history(url, selection.first_filters() + fetched, inbox)
            if url in self._silent_urls:
                return
            for number in range(1, _RENEW_SECONDS // _POLL_SECONDS):
                next_poll = time.monotonic() + _POLL_SECONDS
                while time.monotonic() < next_poll:
                    if page := next(live):
                        inbox.put(page)
                since = polled_at - _POLL_OVERLAP_SECONDS
                if number % _POLLS_PER_DEEP_POLL == 0:
                    since = polled_at - _DEEP_POLL_OVERLAP_SECONDS
                polled_at = int(time.time())
                self._poll(relay, since, inbox)
                yield

    def _poll(self, relay: Relay, since: int, inbox: _Inbox) -> None:
        selection = self._selection
        filters = selection.first_filters() if selection.named_jobs else selection.live_filters()
        gaps = relay.read([{**wanted, "since": since} for wanted in filters], inbox.put)
        if gaps:
            inbox.put(_PollGaps(relay.url, gaps))
        with suppress(Refusal):  # This request is not split for a relay that wants smaller ones.
            inbox.put(relay.newest(filters, _POLL_NEWEST))

    def _add_page(self, page: list[bytes]) -> None:
        self._auditor.add_records([Record(0, data) for data in page])
        if self._archive:
            self._archive.add(page)

    def _report_gaps(self) -> None:
        self._auditor.set_relay_gaps(
            finding("relay.incomplete", f"History may be missing from {_shown(url)}, as {reason}")
            for url, reasons in self._gaps.items()
            for reason in reasons
        )


def _subscription(
    url: str, key: str | None, filters: list[Filter]
) -> Generator[list[bytes], None, None]:
    """What comes live. If the relay refuses to subscribe, nothing comes, and the polls must do."""
    with suppress(Refusal), Relay(url, key, _TIMEOUTS) as relay:
        yield from relay.watch(*filters, tick=_TICK_SECONDS)
    while True:
        yield []
        time.sleep(_TICK_SECONDS)


def _shown(url: str) -> str:
    """The URL without a password or a query, since reports are passed around."""
    parts = urlsplit(url)
    host = parts.netloc.rpartition("@")[2]
    return printable(f"{parts.scheme}://{host}{parts.path}")
