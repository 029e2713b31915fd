"""Feeds an audit from relays: their history, and then what comes."""

import time
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from pathlib import Path
from queue import Empty, SimpleQueue
from threading import Thread
from urllib.parse import urlsplit

from .._clients.connection import Unanswered
from .._clients.relay import Relay
from .._findings import finding
from .._input.records import Record
from .._input.streams import Unreadable
from .._text import printable
from .._wire.matching import Filter
from .auditor import Auditor
from .selection import job_filters

_RECONNECT = 2
# A subscription can go deaf without closing, so it is made again, with the history, this often.
_RENEW = 300
# A page of events; or a relay and, once it has finished, why its history may be missing.
_News = list[bytes] | tuple[str, list[str]]


class Archive:
    """A JSON Lines file that is only added to, and holds each event once."""

    def __init__(self, path: Path) -> None:
        self._file = path.open("ab+")
        self._file.seek(0)
        self._held: set[int] = set()
        line = b"\n"
        for line in self._file:
            if not self._held and line.strip()[:1] not in b"{":
                self._file.close()
                raise Unreadable(f"{printable(str(path))} exists, and is not JSON Lines")
            self._held.add(hash(line.strip()))
        self._pending = b"" if line.endswith(b"\n") else b"\n"

    def close(self) -> None:
        self._file.close()

    def add(self, events: Iterable[bytes]) -> None:
        # In valid JSON a line break is only ever white space.
        for line in (event.translate(None, b"\r\n").strip() for event in events):
            if hash(line) not in self._held:
                self._held.add(hash(line))
                self._file.write(self._pending + line + b"\n")
                self._pending = b""
        self._file.flush()


class Gatherer:
    """Each relay is read in a thread of its own, so a dead one delays no other."""

    def __init__(
        self, auditor: Auditor, urls: Sequence[str], key: str | None, archive: Archive | None
    ) -> None:
        self._auditor, self._key, self._archive = auditor, key, archive
        self._urls = list(dict.fromkeys(urls))
        self._gaps: dict[str, list[str]] = {url: [] for url in self._urls}
        self._silent: set[str] = set()
        self._asked = set(auditor.selection.jobs)

    def read(self, tick: Callable[[], None]) -> None:
        self._round(self._auditor.selection.first_filters(), tick)
        self._complete(self._auditor.job_ids(), tick)
        self._read_wraps(tick)

    def follow(self) -> Iterator[None]:
        """Yields whenever there may be something new, first once every history has been read."""
        news: SimpleQueue[_News] = SimpleQueue()
        for url in self._urls:
            self._gaps[url] = ["its history has not been read yet"]
            Thread(target=self._watch, args=(url, news), daemon=True).start()
        self._publish_gaps()
        waiting = set(self._urls)
        while True:
            with suppress(Empty):
                item = news.get(timeout=0.2)
                if isinstance(item, list):
                    self._take(item)
                else:
                    waiting.discard(item[0])
                    self._gaps[item[0]] = item[1]
                    self._publish_gaps()
            if not waiting and news.empty():
                self._complete(list(self._auditor.touched or ()), lambda: None)
                self._read_wraps(lambda: None)
                yield

    def _complete(self, job_ids: list[str], tick: Callable[[], None]) -> None:
        """A duplicate award may lie outside the window, so selected jobs are fetched whole."""
        selection = self._auditor.selection
        if selection.everything or selection.jobs:
            return
        unasked = [each for each in job_ids if each not in self._asked]
        jobs = (self._auditor.job(job_id, 0) for job_id in unasked)
        wanted = [job.id for job in jobs if selection.selects(job.id, job.events())]
        self._asked.update(wanted)
        if wanted:
            self._round(job_filters(wanted), tick)

    def _read_wraps(self, tick: Callable[[], None]) -> None:
        """A relay may refuse to serve wraps, so they are asked for only if a job has some."""
        contents = self._auditor.contents
        if contents and (filters := contents.filters()):
            self._round(filters, tick)

    def _round(self, filters: list[Filter], tick: Callable[[], None]) -> None:
        news: SimpleQueue[_News] = SimpleQueue()
        waiting = set(self._urls) - self._silent
        for url in waiting:
            Thread(target=self._history, args=(url, filters, news), daemon=True).start()
        while waiting:
            item = news.get()
            if isinstance(item, list):
                self._take(item)
                tick()
            else:
                waiting.remove(item[0])
                self._gaps[item[0]] += item[1]
        self._publish_gaps()

    def _history(self, url: str, filters: list[Filter], news: SimpleQueue[_News]) -> None:
        gaps = ["the read failed"]
        try:
            with Relay(url, self._key) as relay:
                gaps = relay.read(filters, news.put)
            self._silent.discard(url)
        except Unanswered as error:
            gaps = [str(error)]
            self._silent.add(url)
        finally:
            news.put((url, gaps))

    def _watch(self, url: str, news: SimpleQueue[_News]) -> None:
        selection = self._auditor.selection
        while True:
            try:
                with Relay(url, self._key) as relay:
                    live = relay.watch(*selection.live_filters())
                    news.put(next(live))
                    known = job_filters(sorted(self._asked - set(selection.jobs)))
                    self._history(url, selection.first_filters() + known, news)
                    renewal = time.monotonic() + (_RECONNECT if url in self._silent else _RENEW)
                    while time.monotonic() < renewal:
                        if events := next(live):
                            news.put(events)
            except Unanswered as error:
                self._silent.add(url)
                news.put((url, [str(error)]))
                time.sleep(_RECONNECT)

    def _take(self, page: list[bytes]) -> None:
        self._auditor.add_records([Record(0, data) for data in page])
        if self._archive:
            self._archive.add(page)

    def _publish_gaps(self) -> None:
        self._auditor.gaps = [
            finding("relay.incomplete", f"History may be missing from {_shown(url)}, as {reason}")
            for url, reasons in self._gaps.items()
            for reason in reasons
        ]


def _shown(url: str) -> str:
    """Reports are passed around, and a URL may hold a password or a token."""
    parts = urlsplit(url)
    return printable(f"{parts.scheme}://{parts.netloc.rpartition('@')[2]}{parts.path}")
