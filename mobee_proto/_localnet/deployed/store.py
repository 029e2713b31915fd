"""The relay's events, in nostr-sdk's database.

That library's relay cannot stand in between, as it gives at most 500 events for a filter, and
takes none over 64 KiB. Neither limit can be raised.
"""

from pathlib import Path
from typing import Self

import nostr_sdk

from mobee_wire import Event
from mobee_wire._registry import NAMESPACE_TAG

from ..._wire import envelope
from ..._wire.matching import Filter

_PAGE = 1000


class Store:
    def __init__(self, database: nostr_sdk.NostrLmdb) -> None:
        self._database = database

    @classmethod
    async def open(cls, folder: Path) -> Self:
        return cls(await nostr_sdk.NostrLmdb.open(str(folder)))

    async def save(self, event: Event) -> bool:
        """Whether the event is new. It is not if it, or one that replaces it, is held already."""
        status = await self._database.save_event(nostr_sdk.Event.from_json(_json(event)))
        return bool(status.is_success())

    async def page(self, wanted: Filter) -> list[Event]:
        """The newest events for a filter, with no regard to the namespace that it names."""
        cut_by = {key: value for key, value in wanted.items() if key != f"#{NAMESPACE_TAG}"}
        cut_by["limit"] = min(wanted.get("limit", _PAGE), _PAGE)
        found = await self._database.query(nostr_sdk.Filter.from_json(_json(cut_by)))
        return [envelope.parse(event.as_json().encode()) for event in found]

    async def count(self, wanted: Filter) -> int:
        return int(await self._database.count(nostr_sdk.Filter.from_json(_json(wanted))))


def filter_fault(given: object) -> str | None:
    """Why this is no filter of NIP-01, or None if it is one."""
    if not isinstance(given, dict) or None in given.values():
        return "it must be an object, with no null in it"
    try:
        nostr_sdk.Filter.from_json(_json(given))
    except nostr_sdk.NostrSdkError as error:
        return str(error)
    return None


def _json(value: object) -> str:
    return envelope.compact(value).decode()
