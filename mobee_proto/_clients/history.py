"""Reads a filter whole from a relay that limits a filter's size, or applies `#t` too late.

Upstream's relay cuts a page first and applies `#t` to what is left. So a page under `#t` may be
empty while matching events lie behind it. Such a filter is read without its `#t`, which is applied
here. If that is too much to read, the relay must show that it applies the tag first (REL-10).
"""

from collections.abc import Callable

from mobee_wire._registry import NAMESPACE_TAG

from .._wire.envelope import compact
from .._wire.matching import Filter, matches
from .paging import PAGE_LIMITS, Entry, Habits, Pager, halves, longest_list, parsed
from .refusals import Refusal

Keep = Callable[[list[bytes]], None]

_TAG_KEY = f"#{NAMESPACE_TAG}"
# How much is read without the tag, for one filter.
_MAX_UNTAGGED_PAGES = 200
_MAX_UNTAGGED_EVENTS = 20_000


class History:
    """One read of a relay.

    `request` gives the stored events of some filters. If it raises, it has left what came before
    the failure in its second argument. `keep` and `count` are as for `Pager`.
    """

    def __init__(
        self,
        request: Callable[[list[Filter], list[bytes]], list[bytes]],
        keep: Keep,
        count: Callable[[Filter], int | None],
        habits: Habits,
    ) -> None:
        self._request = request
        self._keep = keep
        self._count = count
        self._habits = habits
        self._oldest_tagged: Entry | None = None  # Of all that was read, with any `t`.

    def read(self, wanted: Filter) -> list[str]:
        """Reads a filter, in parts if the relay wants less. Returns the gaps, or raises."""
        habits = self._habits
        if habits.longest_list is None or longest_list(wanted) <= habits.longest_list:
            try:
                return self._read_with_any_limit(wanted)
            except Refusal as error:
                if not error.too_large or not halves(wanted):
                    raise
        first, second = halves(wanted)
        gaps = self.read(first)
        # Only a smaller filter that was answered shows that the size was the fault.
        habits.longest_list = habits.longest_list or longest_list(second)
        return gaps + self.read(second)

    def _read_with_any_limit(self, wanted: Filter) -> list[str]:
        """Asks for smaller pages if the relay objects to the `limit`."""
        habits = self._habits
        usual_limit = habits.page_limit
        while True:
            try:
                return self._read_whole(wanted)
            except Refusal as error:
                lower = [limit for limit in PAGE_LIMITS if limit < habits.page_limit]
                if not lower or "limit" not in error.words.lower():
                    habits.page_limit = usual_limit
                    raise
                habits.page_limit = lower[0]
                habits.largest_page = 0

    def _read_whole(self, wanted: Filter) -> list[str]:
        if not isinstance(wanted.get(_TAG_KEY), list):
            return self._read_pages(wanted)
        untagged = {key: value for key, value in wanted.items() if key != _TAG_KEY}
        pager = self._pager(lambda page: self._keep(_with_tag(page, wanted[_TAG_KEY])))
        first_page_start = None
        event_count = 0
        for number, page in enumerate(pager.pages(untagged), start=1):
            self._note_tags(page)
            if first_page_start is None:
                first_page_start = page[0].time
            event_count += len(page)
            if number >= _MAX_UNTAGGED_PAGES or event_count >= _MAX_UNTAGGED_EVENTS:
                pager.gaps.append("it has too many events of other uses to read them all")
            if pager.gaps:
                break
        if not pager.gaps:
            return []
        gaps = self._read_pages(wanted)
        if gaps or self._reaches_behind(untagged, first_page_start or 0):
            return gaps
        return [f"{pager.gaps[0]}, and it may cut a page before it applies {_TAG_KEY}"]

    def _read_pages(self, wanted: Filter) -> list[str]:
        pager = self._pager(self._keep)
        for page in pager.pages(wanted):
            self._note_tags(page)
        return pager.gaps

    def _pager(self, keep: Keep) -> Pager:
        def ask(wanted: Filter) -> list[bytes]:
            partial: list[bytes] = []
            try:
                return self._request([wanted], partial)
            finally:
                keep(partial)

        return Pager(ask, keep, self._count, self._habits)

    def _note_tags(self, page: list[Entry]) -> None:
        tagged = next((entry for entry in page if _tag_values(entry)), None)
        if tagged and (self._oldest_tagged is None or tagged.time < self._oldest_tagged.time):
            self._oldest_tagged = tagged

    def _reaches_behind(self, untagged: Filter, second: int) -> bool:
        """Whether `#t` finds an event older than `second`, where the first page of `untagged` ends.

        A relay that cuts the page first cannot give one.
        """
        known = self._oldest_tagged
        if known is None or known.event is None or known.time >= second:
            return False
        probe = {_TAG_KEY: _tag_values(known)[:1], "limit": self._habits.page_limit}
        if "kinds" in untagged:
            probe["kinds"] = sorted({*untagged["kinds"], known.event.kind})
        events = map(parsed, self._request([probe], []))
        return any(event and event.created_at < second for event in events)


def _tag_values(entry: Entry) -> list[str]:
    tags = entry.event.tags if entry.event else []
    return [tag[1] for tag in tags if tag[0] == NAMESPACE_TAG and len(tag) > 1]


def _with_tag(page: list[bytes], values: list[str]) -> list[bytes]:
    """The events with one of these values. A malformed one is kept if it mentions one."""

    def has_tag(data: bytes) -> bool:
        event = parsed(data)
        if event is None:
            return any(compact(value) in data for value in values)
        return matches({_TAG_KEY: values}, event)

    return [data for data in page if has_tag(data)]
