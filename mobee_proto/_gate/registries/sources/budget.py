"""A bound on the gate's work, in proportion to the source that it has read.

A few lines can stand for any number of values: each may spread the record before it twice, or name
a long range. Whatever makes more than its own source holds spends steps here. A step is about one
value that is made, or one name that is looked up.
"""

_STEPS_FOR_ANY_FILE = 1_000_000
_STEPS_PER_BYTE = 5


class OverBudget(Exception):
    """The declarations stand for too much. The text says what the limit was."""


class Budget:
    def __init__(self) -> None:
        self._limit = _STEPS_FOR_ANY_FILE
        self._spent = 0

    def allow_for(self, source_bytes: int) -> None:
        self._limit += _STEPS_PER_BYTE * source_bytes

    def renew(self) -> None:
        """Forgets what was spent, so that each registry has the whole limit."""
        self._spent = 0

    def spend(self, steps: int) -> None:
        self._spent += steps
        if self._spent > self._limit:
            raise OverBudget(f"its declarations take over {self._limit:,} steps to work out")
