"""Reads a message's field by the dotted path that a check or a feed gives for it."""

from collections.abc import Callable
from functools import cache
from operator import attrgetter
from typing import Any

Getter = Callable[[Any], Any]


@cache
def getter(path: str) -> Getter:
    """A function that reads the value at this path, or None if a step of the path is absent.

    A number as a step takes that piece of an address, whose pieces are joined by colons.
    """
    steps: list[Any] = [int(step) if step.isdigit() else step for step in path.split(".")]
    if len(steps) == 1:
        return attrgetter(path)

    def get(value: Any) -> Any:
        for step in steps:
            if value is None:
                break
            if type(step) is int:
                pieces = value.split(":")
                value = pieces[step] if step < len(pieces) else None
            else:
                value = getattr(value, step, None)
        return value

    return get
