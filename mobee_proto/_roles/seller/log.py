"""What the seller tells its operator: each thing once, and of strangers only so much (SEL-13)."""

import re
from collections.abc import Callable, Container, Iterable, Iterator
from contextlib import contextmanager

from ..._errors import NotYet, Stop
from ..._findings import Finding
from ..._text import count, shorten
from ..market import Clock
from .timing import Allowance, Timer

_PERIOD = 600
_TIMES = re.compile(r"\d+ ?m?s\b|second \d+")  # They differ between two reports of one fault.


class Recent:
    """A set that forgets its oldest members, so that nobody can fill the memory through it."""

    def __init__(self, size: int) -> None:
        self._size = size
        self._newer: set[str] = set()
        self._older: set[str] = set()

    def __contains__(self, member: str) -> bool:
        return member in self._newer or member in self._older

    def add(self, member: str) -> None:
        if len(self._newer) >= self._size:
            self._older = self._newer
            self._newer = set()
        self._newer.add(member)

    def discard(self, member: str) -> None:
        self._newer.discard(member)
        self._older.discard(member)


def first_error(findings: Iterable[Finding]) -> str:
    first, *others = [found for found in findings if found.severity == "error"]
    text = f"{first.rule}: {shorten(first.message, 400)}"
    if others:
        text += f" (and {count(len(others), 'more error')})"
    return text


class Log:
    def __init__(self, say: Callable[[str], object], now: Clock, trusted: Container[str]) -> None:
        """Each trusted key has a share of the log to itself. All other buyers have one together."""
        self.say = say
        self._trusted = trusted
        self._problems: dict[str, str] = {}  # By the task that has the problem.
        self._said = Recent(10_000)
        self._of_buyers = Allowance(now, limit=100, seconds=_PERIOD)
        self._of_strangers = Allowance(now, limit=20, seconds=_PERIOD)
        self._left_out = 0
        self._summary = Timer(now)

    @contextmanager
    def trying(self, task: str) -> Iterator[None]:
        """A problem in the block ends only the block, and is said once while it lasts."""
        try:
            yield
        except (Stop, OSError) as error:
            problem = _TIMES.sub("", str(error))
            if problem not in self._problems.values():
                prefix = "will try again" if isinstance(error, NotYet) else "needs attention"
                self.say(f"{prefix}: {error}")
            self._problems[task] = problem
        else:
            self.forget(task)

    def forget(self, task: str) -> None:
        self._problems.pop(task, None)

    def remark(self, text: str, buyer: str | None) -> None:
        """Says something once of another's event. `buyer` is its author, unless a stranger is."""
        if text in self._said:
            return
        self._said.add(text)
        if buyer is None:
            has_room = self._of_strangers.take()
        else:
            has_room = self._of_buyers.take(buyer if buyer in self._trusted else "others")
        if has_room:
            self.say(text)
        else:
            self._left_out += 1

    def summarise(self) -> None:
        """Says now and then how many remarks were left out."""
        if self._left_out and self._summary.is_due():
            self.say(f"too much is passed over to list: {count(self._left_out, 'more event')}")
            self._left_out = 0
            self._summary.set(_PERIOD)
