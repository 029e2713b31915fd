"""Feeds an audit from relays: their history, and then what comes.

Each relay is read in a thread of its own, so that a dead one delays no other. The threads put what
they read on a queue, and only the calling thread adds it to the auditor.

A history is read in up to three rounds: the events that match the selection, then the rest of each
selected job, and then the wraps of the private ones.
"""

import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import suppress
from queue import Empty, SimpleQueue
from threading import Thread
from typing import NamedTuple
from urllib.parse import urlsplit

from .._clients.connection import Unanswered
from .._clients.relay import Relay
from .._findings import finding
from .._input.records import Record
from .._text import printable
from .._wire.matching import Filter
from .archive import Archive
from .auditor import Auditor
from .selection import job_filters

_RECONNECT_SECONDS = 2
# A subscription can go deaf without closing, so it is made again, with the history (REL-4).
_RENEW_SECONDS = 300
_POLL_SECONDS = 0.2


class _HistoryEnd(NamedTuple):
    """A thread's word that a relay's history has been read, as far as it can be."""

    url: str
    gaps: list[str]  # each reason why some of it may be missing


# What the threads send: a page of events, or the end of a history.
_Inbox = SimpleQueue[list[bytes] | _HistoryEnd]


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
        self._fetched_job_ids = set(self._selection.jobs)

    def read(self, on_progress: Callable[[], None]) -> None:
        """Reads every relay's history, and calls `on_progress` after each page."""
        self._read_round(self._selection.first_filters(), on_progress)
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
                item = inbox.get(timeout=_POLL_SECONDS)
                if isinstance(item, _HistoryEnd):
                    waiting.discard(item.url)
                    self._gaps[item.url] = item.gaps
                    self._report_gaps()
                else:
                    self._add_page(item)
            if not waiting and inbox.empty():
                self._read_whole_jobs(self._auditor.changed_job_ids(), _no_progress)
                self._read_wraps(_no_progress)
                yield

    def _read_whole_jobs(self, job_ids: list[str], on_progress: Callable[[], None]) -> None:
        """Fetches all of each selected job, as a duplicate award may lie outside the window."""
        if self._selection.everything or self._selection.jobs:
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

    def _read_round(self, filters: list[Filter], on_progress: Callable[[], None]) -> None:
        """Reads these filters to the end, from all the relays that still answer."""
        inbox: _Inbox = SimpleQueue()
        waiting = set(self._urls) - self._silent_urls
        for url in waiting:
            Thread(target=self._read_history, args=(url, filters, inbox), daemon=True).start()
        while waiting:
            item = inbox.get()
            if isinstance(item, _HistoryEnd):
                waiting.remove(item.url)
                self._gaps[item.url] += item.gaps
            else:
                self._add_page(item)
                on_progress()
        self._report_gaps()

    def _read_history(self, url: str, filters: list[Filter], inbox: _Inbox) -> None:
        """Reads one relay's history, in its thread. It always ends with a `_HistoryEnd`."""
        gaps = ["the read failed"]
        try:
            with Relay(url, self._key) as relay:
                gaps = relay.read(filters, inbox.put)
            self._silent_urls.discard(url)
        except Unanswered as error:
            gaps = [str(error)]
            self._silent_urls.add(url)
        finally:
            inbox.put(_HistoryEnd(url, gaps))

    def _watch(self, url: str, inbox: _Inbox) -> None:
        """Follows one relay for ever, in its thread."""
        while True:
            try:
                self._watch_until_renewal(url, inbox)
            except Unanswered as error:
                self._silent_urls.add(url)
                inbox.put(_HistoryEnd(url, [str(error)]))
                time.sleep(_RECONNECT_SECONDS)

    def _watch_until_renewal(self, url: str, inbox: _Inbox) -> None:
        selection = self._selection
        with Relay(url, self._key) as relay:
            # The subscription is open before the history is read, so no event falls between them.
            live = relay.watch(*selection.live_filters())
            inbox.put(next(live))
            fetched = job_filters(sorted(self._fetched_job_ids - set(selection.jobs)))
            self._read_history(url, selection.first_filters() + fetched, inbox)
            seconds = _RECONNECT_SECONDS if url in self._silent_urls else _RENEW_SECONDS
            renewal = time.monotonic() + seconds
            while time.monotonic() < renewal:
                page = next(live)
                if page:
                    inbox.put(page)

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


def _shown(url: str) -> str:
    """The URL without a password or a query, since reports are passed around."""
    parts = urlsplit(url)
    host = parts.netloc.rpartition("@")[2]
    return printable(f"{parts.scheme}://{host}{parts.path}")
