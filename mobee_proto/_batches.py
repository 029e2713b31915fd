"""Cuts a long list into requests. `itertools.batched` needs Python 3.12."""

from collections.abc import Iterator
from typing import TypeVar

_T = TypeVar("_T")


def batches(items: list[_T], size: int) -> Iterator[list[_T]]:
    for start in range(0, len(items), size):
        yield items[start : start + size]
