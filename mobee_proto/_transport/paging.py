"""Reads all that matches a filter, from a relay that caps each answer without saying so.

A relay answers with its newest events. So each page asks up to the oldest second of the last, that
second included, since the cap may have cut through it. That fails only when one second fills a
page. Then the filter is split, and where that cannot be done the history has a gap.
"""

import re
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

from mobee_wire import Event

from .._wire import envelope

Filter = Mapping[str, Any]
LIMIT = 2000
# A relay that holds only n events, all of one second, looks just like one that is capped at n.
LEAST_CAP = 10
# A relay may cap its counts as well.
_LEAST_COUNT_CAP = 100
_TIME = re.compile(rb'"created_at"\s*:\s*"?([0-9]{1,20})')
_FIELDS = {"ids": "id", "authors": "pubkey", "kinds": "kind"}


def matches(wanted: Filter, event: Event) -> bool:
    """NIP-01's rule, less the times."""
    for key, values in wanted.items():
        if key in _FIELDS and getattr(event, _FIELDS[key]) not in values:
            return False
        if key[0] == "#" and not any(
            tag[0] == key[1:] and tag[1] in values for tag in event.tags if tag[1:]
        ):
            return False
    return True


def in_time(wanted: Filter, time: int) -> bool:
    return bool(wanted.get("since", 0) <= time <= wanted.get("until", time))


def parsed(data: bytes) -> Event | None:
    try:
        return envelope.parse(data)
    except envelope.Misshapen:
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
        self._ask, self._keep, self._count = ask, keep, count
        self._widest = 0  # the cap is at least this
        self._strays = False
        self.gaps: list[str] = []

    def read(self, wanted: Filter) -> None:
        page = self._page(wanted)
        found = (each.event.id for each in page if each.event and each.authentic)
        if "ids" in wanted and set(found) >= set(wanted["ids"]):
            return
        while page:
            # A forged time must not carry the reader past real events.
            second = next((each for each in page if each.authentic), page[0]).time
            if page[-1].time > second:
                page = self._page({**wanted, "until": second})
                if not any(each.time == second for each in page):
                    self.gaps.append(f"it did not give the events of second {second} again")
                continue
            last, ended = {each.data for each in page}, second <= wanted.get("since", 0)
            size = sum(each.time == second for each in page)
            page = [] if ended else self._page({**wanted, "until": second - 1})
            # Older events that the last page left out prove that it was full.
            capped = any(each.data not in last for each in page)
            if capped or (size > 1 and len(last) >= self._widest):
                self._crowded({**wanted, "since": second, "until": second}, size, capped)
        if self._strays:
            self.gaps.append("it ignores the times in a filter, so it cannot be paged")

    def _page(self, wanted: Filter) -> list[_Entry]:
        """What answers the request, oldest first."""
        answer = self._ask({**wanted, "limit": LIMIT})
        self._keep(answer)
        entries = list(_entries(wanted, answer))
        page = [each for each in entries if in_time(wanted, each.time)]
        self._strays = any(each.authentic for each in entries if not in_time(wanted, each.time))
        self._widest = max(self._widest, len(page))
        return sorted(page, key=lambda each: each.time)

    def _crowded(self, wanted: Filter, size: int, capped: bool) -> None:
        """One second gave `size` events, and that may be all that a page holds."""
        if parts := list(_halves(wanted)):
            pages = [self._page(part) for part in parts]
            capped |= len({each.data for page in pages for each in page}) > size
            for part, page in zip(parts, pages, strict=True):
                if len(page) >= size:
                    self._crowded(part, len(page), capped)
        elif capped or not self._is_all(wanted, size):
            self.gaps.append(f"second {wanted['since']} fills a page of {size:,} events")

    def _is_all(self, wanted: Filter, size: int) -> bool:
        """With nothing older behind the page, only other evidence tells a cap from the end."""
        if size < LEAST_CAP or len(self._ask({"limit": size + 1})) > size:
            return True
        return size < _LEAST_COUNT_CAP and self._count(wanted) == size


def _halves(wanted: Filter) -> Iterator[Filter]:
    for key, values in wanted.items():
        if isinstance(values, list) and len(values) > 1:
            yield {**wanted, key: values[: len(values) // 2]}
            yield {**wanted, key: values[len(values) // 2 :]}
            return
