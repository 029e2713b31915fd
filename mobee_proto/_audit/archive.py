"""`audit --save`: the file in which the relays' events are kept."""

from collections.abc import Iterable
from pathlib import Path

from .._input.streams import Unreadable
from .._text import printable


class Archive:
    """A JSON Lines file that is only added to, and has each event once."""

    def __init__(self, path: Path) -> None:
        self._file = path.open("ab+")
        self._file.seek(0)
        self._line_hashes: set[int] = set()
        self._lacks_line_break = False
        for number, line in enumerate(self._file):
            text = line.strip()
            if number == 0 and text and not text.startswith(b"{"):
                self._file.close()
                raise Unreadable(f"{printable(str(path))} exists, and is not JSON Lines")
            self._line_hashes.add(hash(text))
            self._lacks_line_break = not line.endswith(b"\n")

    def close(self) -> None:
        self._file.close()

    def add(self, events: Iterable[bytes]) -> None:
        for event in events:
            # In valid JSON a line break is only ever white space.
            line = event.translate(None, b"\r\n").strip()
            if hash(line) in self._line_hashes:
                continue
            self._line_hashes.add(hash(line))
            if self._lacks_line_break:
                self._file.write(b"\n")
                self._lacks_line_break = False
            self._file.write(line + b"\n")
        self._file.flush()
