"""Reads all that matches a filter, from a relay that caps each answer without saying so.

A relay answers with its newest events. So each page asks up to the oldest second of the last, that
second included, since the cap may have cut through it. That fails only when one second fills a
page. Then the filter is split, and where that cannot be done the history has a gap.
"""

import re
from collections.abc import Callable, Iterator
from typing import NamedTuple

from mobee_wire import Event

from .._wire import envelope
from .._wire.matching import Filter, in_time, matches

LIMIT = 2000
# A relay that holds only n events, all of one second, looks just like one that is capped at n.
MIN_CAP = 10
# A relay may cap its counts as well.
_MIN_COUNT_CAP = 100
_TIME = re.compile(rb'"created_at"\s*:\s*"?([0-9]{1,20})')


def parsed(data: bytes) -> Event | None:
    try:
        return envelope.parse(data)
    except envelope.MalformedEvent:
        return None


def authentic(event: Event) -> bool:
    return not envelope.authenticate(event)


class _Entry(NamedTuple):
    """What took a place in a page. A relay may hold events that are malformed by our rules."""

    time: int
    data: bytes
    event: Event | None

    @property
    def authentic(self) -> bool:
        return self.event is not None and authentic(self.event)


def _entries(wanted: Filter, answer: list[bytes]) -> Iterator[_Entry]:
    for data in dict.fromkeys(answer):
        if event := parsed(data):
            if matches(wanted, event):
                yield _Entry(event.created_at, data, event)
        elif stated := _TIME.search(data):
            yield _Entry(int(stated[1]), data, None)


class Pager:
    """`ask` answers one request, or raises. `keep` is given each page as it comes.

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
        self._widest = 0  # the cap is at least this
        self._ignores_times = False
        self.gaps: list[str] = []

    def read(self, wanted: Filter) -> None:
        page = self._page(wanted)
        found = (entry.event.id for entry in page if entry.event and entry.authentic)
        if "ids" in wanted and set(found) >= set(wanted["ids"]):
            return
        while page:
            # A forged time must not carry the reader past real events.
            second = next((entry for entry in page if entry.authentic), page[0]).time
            if page[-1].time > second:
                page = self._page({**wanted, "until": second})
                if not any(entry.time == second for entry in page):
                    self.gaps.append(f"it did not give the events of second {second} again")
                continue
            last = {entry.data for entry in page}
            ended = second <= wanted.get("since", 0)
            size = sum(entry.time == second for entry in page)
            page = [] if ended else self._page({**wanted, "until": second - 1})
            # Older events that the last page left out prove that it was full.
            capped = any(entry.data not in last for entry in page)
            if capped or (size > 1 and len(last) >= self._widest):
                self._crowded({**wanted, "since": second, "until": second}, size, capped)
        if self._ignores_times:
            self.gaps.append("it ignores the times in a filter, so it cannot be paged")

    def _page(self, wanted: Filter) -> list[_Entry]:
        """Asks for one page, and returns the entries that answer the request, oldest first."""
        answer = self._ask({**wanted, "limit": LIMIT})
        self._keep(answer)
        entries = list(_entries(wanted, answer))
        page = [entry for entry in entries if in_time(wanted, entry.time)]
        self._ignores_times = any(
            entry.authentic for entry in entries if not in_time(wanted, entry.time)
        )
        self._widest = max(self._widest, len(page))
        return sorted(page, key=lambda entry: entry.time)

    def _crowded(self, wanted: Filter, size: int, capped: bool) -> None:
        """One second gave `size` events, and that may be all that a page holds."""
        if parts := list(_halves(wanted)):
            pages = [self._page(part) for part in parts]
            capped |= len({entry.data for page in pages for entry in page}) > size
            for part, page in zip(parts, pages, strict=True):
                if len(page) >= size:
                    self._crowded(part, len(page), capped)
        elif capped or not self._is_all(wanted, size):
            self.gaps.append(f"second {wanted['since']} fills a page of {size:,} events")

    def _is_all(self, wanted: Filter, size: int) -> bool:
        """With nothing older behind the page, only other evidence tells a cap from the end."""
        if size < MIN_CAP or len(self._ask({"limit": size + 1})) > size:
            return True
        return size < _MIN_COUNT_CAP and self._count(wanted) == size


def _halves(wanted: Filter) -> Iterator[Filter]:
    for key, values in wanted.items():
        if isinstance(values, list) and len(values) > 1:
            yield {**wanted, key: values[: len(values) // 2]}
            yield {**wanted, key: values[len(values) // 2 :]}
            return
