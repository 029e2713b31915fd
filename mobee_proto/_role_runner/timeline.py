"""What happened in one scenario, in order."""

import time


class Timeline:
    def __init__(self) -> None:
        self._started_at = time.monotonic()
        self._entries: list[tuple[float, str, str]] = []

    def note(self, actor: str, text: str) -> None:
        """Records an act, unless it only repeats the last one."""
        if not self._entries or self._entries[-1][1:] != (actor, text):
            self._entries.append((time.monotonic() - self._started_at, actor, text))

    def last_lines(self, number: int) -> list[str]:
        return [f"{at:5.1f} s  {actor:<8}  {text}" for at, actor, text in self._entries[-number:]]
