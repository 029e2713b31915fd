"""What a waiting buyer tells its operator. It looks many times, and says each thing once."""

from collections.abc import Callable, Iterable

# Anyone can answer an offer, so the lines about other people's events have a bound.
_MOST_OF_PEERS = 20


class Notices:
    def __init__(self, say: Callable[[str], object]) -> None:
        self._say = say
        self._said: set[str] = set()
        self._of_peers = 0

    def say_once(self, line: str) -> None:
        if line not in self._said:
            self._said.add(line)
            self._say(line)

    def say_of_peers(self, lines: Iterable[str]) -> None:
        for line in lines:
            if line in self._said:
                continue
            if self._of_peers == _MOST_OF_PEERS:
                self.say_once("more events were passed over: `buyer claims` and `audit` list them")
                return
            self._of_peers += 1
            self.say_once(line)
