"""Whether an event matches a NIP-01 filter."""

from collections.abc import Mapping
from typing import Any

from mobee_wire import Event

Filter = Mapping[str, Any]
_FIELDS = {"ids": "id", "authors": "pubkey", "kinds": "kind"}


def matches(wanted: Filter, event: Event) -> bool:
    """Whether the event meets each condition of the filter, apart from its times and its limit."""
    for key, allowed in wanted.items():
        if key in _FIELDS:
            values = [getattr(event, _FIELDS[key])]
        elif key.startswith("#"):
            values = [tag[1] for tag in event.tags if tag[0] == key[1:] and len(tag) > 1]
        else:
            continue
        if not isinstance(allowed, list) or not any(value in allowed for value in values):
            return False
    return True


def in_time(wanted: Filter, time: int) -> bool:
    """Whether the time is within the filter's `since` and `until`."""
    return bool(wanted.get("since", 0) <= time <= wanted.get("until", time))
