"""Reads all that matches a filter, from a relay that caps each answer without saying so.

A relay answers with its newest events. So each page asks up to the oldest second of the last, that
second included, since the cap may have cut through it. That fails only when one second fills a
page. Then the filter is split, and where that cannot be done the history has a gap (REL-3).
"""

import random
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from typing import NamedTuple

from mobee_wire import Event

from .._wire import envelope
from .._wire.matching import Filter, in_time, matches
from .._wire.profiles import MARKET_KINDS
from .refusals import Refusal

# The first is asked for, and the next if a relay refuses that. Each is just under a usual cap.
PAGE_LIMITS = (1900, 475, 95)
# A relay that holds only n events, all of one second, looks just like one that is capped at n.
# No relay is taken to have a cap below this.
_MIN_CAP = 10
# A relay may cap its counts as well, so only a count below this is trusted.
_MIN_COUNT_CAP = 100
# Profiles, notes, follow lists and reactions: what a relay has most of, and shows to anyone.
_COMMON_KINDS = (0, 1, 3, 7)
_TIME = re.compile(rb'"created_at"\s*:\s*"?([0-9]{1,20})')


@dataclass
class Habits:
    """What a relay's answers have shown about it."""

    largest_page: int = 0
    includes_until: bool = False  # It has given an event of the very second that `until` named.
    page_limit: int = PAGE_LIMITS[0]
    longest_list: int | None = None  # It has refused a filter with a longer one.

    def next_limit(self) -> int:
        """`page_limit` or a little more. Some relays answer a repeated filter from a cache."""
        return self.page_limit + random.randrange(self.page_limit // 20)

    def may_be_full(self, page_size: int) -> bool:
        """Whether the cap may be this low. Live events can swell a page a little past it."""
        return page_size >= 0.9 * self.largest_page


def widened(wanted: Filter, *, until_too: bool = True) -> Filter:
    """The filter with a second more at each end, as some relays leave the named second out."""
    wider = dict(wanted)
    if wanted.get("since", 0) > 0:
        wider["since"] -= 1
    if until_too and "until" in wanted:
        wider["until"] += 1
    return wider


def longest_list(wanted: Filter) -> int:
    return max((len(values) for values in wanted.values() if isinstance(values, list)), default=0)


def halves(wanted: Filter) -> list[Filter]:
    """Two filters that together match the same events, or none if no list in it can be split."""
    length = longest_list(wanted)
    for key, values in wanted.items():
        if isinstance(values, list) and len(values) == length > 1:
            middle = length // 2
            return [{**wanted, key: values[:middle]}, {**wanted, key: values[middle:]}]
    return []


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


class Entry(NamedTuple):
    """What took a place in a page. A relay may hold events that are malformed by our rules."""

    time: int
    data: bytes
    event: Event | None

    @property
    def authentic(self) -> bool:
        return self.event is not None and authentic(self.event)


def _entries(wanted: Filter, answer: list[bytes]) -> Iterator[Entry]:
    """The distinct events of an answer that match the filter, or are malformed but have a time."""
    for data in dict.fromkeys(answer):
        event = parsed(data)
        if event is None:
            stated_time = _TIME.search(data)
            if stated_time:
                yield Entry(int(stated_time[1]), data, None)
        elif matches(wanted, event):
            yield Entry(event.created_at, data, event)


def _authentic_ids(page: list[Entry]) -> set[str]:
    return {entry.event.id for entry in page if entry.event and entry.authentic}


def _oldest_second(page: list[Entry]) -> int:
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
        habits: Habits,
    ) -> None:
        self._ask = ask
        self._keep = keep
        self._count = count
        self._habits = habits
        self._ignores_times = False
        self.gaps: list[str] = []

    def pages(self, wanted: Filter) -> Iterator[list[Entry]]:
        """Reads a filter's pages from the newest to the oldest, and yields each, oldest first."""
        page = self._page(wanted)
        if "ids" in wanted and _authentic_ids(page) >= set(wanted["ids"]):
            return
        while page:
            yield page
            second = _oldest_second(page)
            if page[-1].time > second:
                page = self._page({**wanted, "until": second})
                if not any(entry.time == second for entry in page):
                    self.gaps.append(f"it did not give the events of second {second} again")
            else:
                page = self._page_before(wanted, second, page)
        if self._ignores_times:
            self.gaps.append("it ignores the times in a filter, so it cannot be paged")

    def _page_before(self, wanted: Filter, second: int, page: list[Entry]) -> list[Entry]:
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
        if capped or (size > 1 and self._habits.may_be_full(len(seen))):
            self._read_crowded_second({**wanted, "since": second, "until": second}, size, capped)
        return older

    def _page(self, wanted: Filter) -> list[Entry]:
        """Asks for one page, and returns the entries that answer the request, oldest first."""
        habits = self._habits
        sent = widened(wanted, until_too=not habits.includes_until)
        answer = self._ask({**sent, "limit": habits.next_limit()})
        entries = list(_entries(wanted, answer))
        given = [entry for entry in entries if in_time(sent, entry.time)]
        page = [entry for entry in given if in_time(wanted, entry.time)]
        beyond_the_ends = {entry.data for entry in given} - {entry.data for entry in page}
        self._keep([data for data in answer if data not in beyond_the_ends])
        habits.largest_page = max(habits.largest_page, len(given))
        if not habits.includes_until and any(entry.time == sent.get("until") for entry in given):
            habits.includes_until = True
            return self._page(wanted)  # The extra second took places in this page.
        self._ignores_times = any(
            entry.authentic for entry in entries if not in_time(sent, entry.time)
        )
        return sorted(page, key=lambda entry: entry.time)

    def _read_crowded_second(self, wanted: Filter, size: int, capped: bool) -> None:
        """Reads a second in parts, as the `size` events that it gave may be all that a page holds.

        `capped` says that this is known to be so.
        """
        parts = halves(wanted)
        if not parts:
            if capped or not self._is_complete(wanted, size):
                self.gaps.append(f"second {wanted['since']} fills a page of {size:,} events")
            return
        pages = [self._page(part) for part in parts]
        if len({entry.data for page in pages for entry in page}) > size:
            capped = True
        for part, page in zip(parts, pages, strict=True):
            if len(page) >= min(size, self._habits.page_limit):
                self._read_crowded_second(part, len(page), capped)

    def _is_complete(self, wanted: Filter, size: int) -> bool:
        """Whether a page of `size` events with nothing older behind it is all that there is.

        It is if the relay can give a larger page, or if its own count agrees.
        """
        if size < _MIN_CAP or not self._habits.may_be_full(size) or self._gives_more_than(size):
            return True
        return size < _MIN_COUNT_CAP and self._count(wanted) == size

    def _gives_more_than(self, size: int) -> bool:
        if size >= self._habits.page_limit:
            return False
        # It names kinds, as a relay may close a filter that could match a gift wrap (REL-9).
        anything = {"kinds": sorted({*MARKET_KINDS, *_COMMON_KINDS}), "limit": size + 1}
        try:
            return len(self._ask(anything)) > size
        except Refusal:
            return False
