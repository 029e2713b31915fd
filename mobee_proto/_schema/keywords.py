"""Readers for the keywords that a schema may leave out."""

from collections.abc import Callable, Collection
from typing import TypeVar, cast

from .source import Node, View

_T = TypeVar("_T")


def members(view: View, key: str) -> dict[str, Node]:
    """The members of an object, which are none if the keyword is absent."""
    return view[key].members() if key in view else {}


def elements(view: View, key: str) -> list[Node]:
    """The elements of an array, which are none if the keyword is absent."""
    return view[key].elements() if key in view else []


def strings(view: View, key: str) -> tuple[str, ...]:
    """The strings of an array, which are none if the keyword is absent."""
    return view[key].strings() if key in view else ()


def optional(view: View, key: str, load: Callable[[Node], _T]) -> _T | None:
    """What `load` makes of the keyword's value, or None if the keyword is absent."""
    return load(view[key]) if key in view else None


def one_of(view: View, key: str, choices: Collection[_T], problem: str) -> _T | None:
    """The choice that the keyword names, or None if it is absent. Stops at any other string."""
    text = view.text(key)
    if text is None:
        return None
    if text not in choices:
        view[key].fail(problem)
    return cast(_T, text)


def constant(node: Node) -> str:
    """The string of a schema that has `const` and nothing else."""
    return node.view(["const"])["const"].of(str)


def last_step(node: Node) -> str:
    """The key under which a node stands in its file."""
    return node.pointer.rpartition("/")[2]
