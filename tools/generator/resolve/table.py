"""A table that gives each distinct entry one name."""

from typing import Generic, TypeVar

import msgspec

from ..names import unique

_T = TypeVar("_T")


class NameTable(Generic[_T]):
    """Entries by name, in the order in which they were added. Equal entries stand once."""

    def __init__(self) -> None:
        self.entries: dict[str, _T] = {}
        # Entries hold dicts and so cannot be keys. Their JSON can, and it counts their prose too.
        self._name_by_json: dict[bytes, str] = {}
        self._taken: set[str] = set()

    def add(self, entry: _T, wanted: str, otherwise: str | None = None) -> str:
        """Add an entry unless an equal one is there, and return its name.

        A new entry is named `wanted` or, if that is taken, `otherwise`. If that is taken too, or
        there is none, the name gets a number.
        """
        key = msgspec.json.encode(entry)
        if key not in self._name_by_json:
            if otherwise and wanted in self._taken:
                wanted = otherwise
            name = unique(wanted, self._taken)
            self._name_by_json[key] = name
            self.entries[name] = entry
        return self._name_by_json[key]
