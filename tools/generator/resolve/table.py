"""Gives each distinct thing one name."""

from typing import Generic, TypeVar

import msgspec

from ..names import unique

_T = TypeVar("_T")


class Table(Generic[_T]):
    def __init__(self) -> None:
        self.entries: dict[str, _T] = {}
        self._names: dict[bytes, str] = {}
        self._taken: set[str] = set()

    def add(self, entry: _T, wanted: str, otherwise: str | None = None) -> str:
        """The entry's name. It is `otherwise`, or has a number, if another entry is `wanted`."""
        text = msgspec.json.encode(entry)
        if text not in self._names:
            if otherwise and wanted in self._taken:
                wanted = otherwise
            self._names[text] = unique(wanted, self._taken)
            self.entries[self._names[text]] = entry
        return self._names[text]
