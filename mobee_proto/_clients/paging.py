"""Reads all that matches a filter, from a relay that caps each answer without saying so.

A relay answers with its newest events. So each page asks up to the oldest second of the last, that
second included, since the cap may have cut through it. That fails only when one second fills a
page. Then the filter is split, and where that cannot be done the history has a gap (REL-3).
"""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from mobee_wire import Event

from .._wire import envelope
from .._wire.matching import Filter, in_time, matches

_PAGE_LIMIT = 2000
# A relay that holds only n events, all of one second, looks just like one that is capped at n.
# No relay is taken to have a cap below this.
_MIN_CAP = 10
# A relay may cap its counts as well, so only a count below this is trusted.
_MIN_COUNT_CAP = 100
_TIME = re.compile(rb'"created_at"\s*:\s*"?([0-9]{1,20})')


def parsed(data: bytes) -> Event | None:
    """The event in these bytes, or None if it is malformed."""
    try:
        return envelope.parse(data)
    except envelope.MalformedEvent:
        return None


def authentic(event: Event) -> bool:
    """Whether the event's id and signature are right."""
    findings = envelope.authenticate(event)
    return not findings


class _Entry(NamedTuple):
    """What took a place in a page. A relay may hold events that are malformed by our rules."""

    time: int
    data: bytes
    event: Event | None

    @property
    def authentic(self) -> bool:
        return self.event is not None and authentic(self.event)


def _entries(wanted: Filter, answer: list[bytes]) -> Iterator[_Entry]:
    """The distinct events of an answer that match the filter, or are malformed but have a time."""
    for data in dict.fromkeys(answer):
        event = parsed(data)
        if event is None:
            stated_time = _TIME.search(data)
            if stated_time:
                yield _Entry(int(stated_time[1]), data, None)
        elif matches(wanted, event):
            yield _Entry(event.created_at, data, event)


def _authentic_ids(page: list[_Entry]) -> set[str]:
    return {entry.event.id for entry in page if entry.event and entry.authentic}


def _oldest_second(page: list[_Entry]) -> int:
    """The time of the oldest authentic entry, or else of the oldest entry.

    A forged time must not carry the reader past real events.
    """
    for entry in page:
        if entry.authentic:
            return entry.time
    return page[0].time


class Pager:
    """Pages through one relay's history, and lists in `gaps` what it could not read.

    `ask` answers one request, or raises. `keep` is given each page as it comes.
    `count` gives the relay's own count of a filter's events (NIP-45), if it has one.
    """

    def __init__(
        self,
        ask: Callable[[Filter], list[bytes]],
        keep: Callable[[list[bytes]], None],
        count: Callable[[Filter], int | None],
    ) -> None:
        self._ask = ask
        self._keep = keep
        self._count = count
        self._largest_page = 0  # The relay's cap is at least this.
        self._ignores_times = False
        self.gaps: list[str] = []

    def read(self, wanted: Filter) -> None:
        """Reads every page of a filter, from the newest to the oldest."""
        page = self._page(wanted)
        if "ids" in wanted and _authentic_ids(page) >= set(wanted["ids"]):
            return
        while page:
            second = _oldest_second(page)
            if page[-1].time > second:
                page = self._page({**wanted, "until": second})
                if not any(entry.time == second for entry in page):
                    self.gaps.append(f"it did not give the events of second {second} again")
            else:
                page = self._page_before(wanted, second, page)
        if self._ignores_times:
            self.gaps.append("it ignores the times in a filter, so it cannot be paged")

    def _page_before(self, wanted: Filter, second: int, page: list[_Entry]) -> list[_Entry]:
        """The page that is older than `second`. `page` holds nothing newer than that second.

        If `page` may have been full, the rest of that second is read as well.
        """
        older = []
        if second > wanted.get("since", 0):
            older = self._page({**wanted, "until": second - 1})
        seen = {entry.data for entry in page}
        size = sum(entry.time == second for entry in page)
        # Older events that the page left out prove that it was full.
        capped = any(entry.data not in seen for entry in older)
        if capped or (size > 1 and len(seen) >= self._largest_page):
            self._read_crowded_second({**wanted, "since": second, "until": second}, size, capped)
        return older

    def _page(self, wanted: Filter) -> list[_Entry]:
        """Asks for one page, and returns the entries that answer the request, oldest first."""
        answer = self._ask({**wanted, "limit": _PAGE_LIMIT})
        self._keep(answer)
        entries = list(_entries(wanted, answer))
        page = [entry for entry in entries if in_time(wanted, entry.time)]
        self._ignores_times = any(
            entry.authentic for entry in entries if not in_time(wanted, entry.time)
        )
        self._largest_page = max(self._largest_page, len(page))
        return sorted(page, key=lambda entry: entry.time)

    def _read_crowded_second(self, wanted: Filter, size: int, capped: bool) -> None:
        """Reads a second in parts, as the `size` events that it gave may be all that a page holds.

        `capped` says that this is known to be so.
        """
        halves = _halves(wanted)
        if not halves:
            if capped or not self._is_complete(wanted, size):
                self.gaps.append(f"second {wanted['since']} fills a page of {size:,} events")
            return
        pages = [self._page(half) for half in halves]
        if len({entry.data for page in pages for entry in page}) > size:
            capped = True
        for half, page in zip(halves, pages, strict=True):
            if len(page) >= size:
                self._read_crowded_second(half, len(page), capped)

    def _is_complete(self, wanted: Filter, size: int) -> bool:
        """Whether a page of `size` events with nothing older behind it is all that there is.

        It is if the relay can give a larger page, or if its own count agrees.
        """
        if size < _MIN_CAP or len(self._ask({"limit": size + 1})) > size:
            return True
        return size < _MIN_COUNT_CAP and self._count(wanted) == size


def _halves(wanted: Filter) -> list[Filter]:
    """Two filters that together match the same events, or none if no list in it can be split."""
    for key, values in wanted.items():
        if isinstance(values, list) and len(values) > 1:
            middle = len(values) // 2
            return [{**wanted, key: values[:middle]}, {**wanted, key: values[middle:]}]
    return []
