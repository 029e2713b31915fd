"""Reads all that matches a filter, from a relay that caps each answer without saying so.

A relay answers with its newest events. So each page asks up to the oldest second of the last, that
second included, since the cap may have cut through it. That fails only when one second fills a
page. Then the filter is split, and where that cannot be done the history has a gap.
"""

from collections.abc import Callable, Iterator, Mapping
from typing import Any

from mobee_wire import Event

from .._wire import envelope

Filter = Mapping[str, Any]
LIMIT = 2000
# A relay that holds only n events, all of one second, looks just like one that is capped at n.
LEAST_CAP = 10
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


def in_time(wanted: Filter, event: Event) -> bool:
    return bool(wanted.get("since", 0) <= event.created_at <= wanted.get("until", event.created_at))


def parsed(data: bytes) -> Event | None:
    try:
        return envelope.parse(data)
    except envelope.Misshapen:
        return None


def authentic(event: Event) -> bool:
    return not envelope.authenticate([event])[0]


class Pager:
    """`ask` answers one request, or raises. `keep` is given each page as it comes."""

    def __init__(
        self, ask: Callable[[Filter], list[bytes]], keep: Callable[[list[bytes]], None]
    ) -> None:
        self._ask, self._keep = ask, keep
        self._widest = 0  # the cap is at least this
        self._strays = False
        self.gaps: list[str] = []

    def read(self, wanted: Filter) -> None:
        page = self._page(wanted)
        if "ids" in wanted and {event.id for event in page if authentic(event)} >= {*wanted["ids"]}:
            return
        while page:
            second = _oldest(page)
            if page[-1].created_at > second:
                page = self._page({**wanted, "until": second})
                if not any(event.created_at == second for event in page):
                    self.gaps.append(f"it did not give the events of second {second} again")
                continue
            size, ended = len(page), second <= wanted.get("since", 0)
            page = [] if ended else self._page({**wanted, "until": second - 1})
            # Older events that the last page left out prove that it was full.
            if page or (size > 1 and size >= self._widest):
                self._crowded({**wanted, "since": second, "until": second}, size, bool(page))
        if self._strays:
            self.gaps.append("it ignores the times in a filter, so it cannot be paged")

    def _page(self, wanted: Filter) -> list[Event]:
        """The events that answer the request, oldest first."""
        answer = self._ask({**wanted, "limit": LIMIT})
        self._keep(answer)
        events = [e for e in map(parsed, dict.fromkeys(answer)) if e and matches(wanted, e)]
        page = [event for event in events if in_time(wanted, event)]
        self._strays = any(authentic(event) for event in events if not in_time(wanted, event))
        self._widest = max(self._widest, len(page))
        return sorted(page, key=lambda event: event.created_at)

    def _crowded(self, wanted: Filter, size: int, capped: bool) -> None:
        """One second gave `size` events, and no page has been larger."""
        if parts := list(_halves(wanted)):
            pages = [self._page(part) for part in parts]
            capped |= len({event.id for page in pages for event in page}) > size
            for part, page in zip(parts, pages, strict=True):
                if len(page) >= size:
                    self._crowded(part, len(page), capped)
        elif capped or (size >= LEAST_CAP and len(self._ask({"limit": size + 1})) <= size):
            self.gaps.append(f"second {wanted['since']} fills a page of {size:,} events")


def _oldest(page: list[Event]) -> int:
    """A forged time must not carry the reader past real events."""
    return next(filter(authentic, page), page[-1]).created_at


def _halves(wanted: Filter) -> Iterator[Filter]:
    for key, values in wanted.items():
        if isinstance(values, list) and len(values) > 1:
            yield {**wanted, key: values[: len(values) // 2]}
            yield {**wanted, key: values[len(values) // 2 :]}
            return
