"""Python source that finds the tags which a selector picks."""

import re

from ..model import Selector
from .text import function, literal, tuple_of


def tag_name(selector: Selector) -> str:
    return literal(selector.constants[0])


def selector_source(selector: Selector) -> str:
    constants = tuple_of(
        f"({index}, {literal(text)})" for index, text in selector.constants.items()
    )
    parts = [literal(selector.form), constants, str(selector.min_items)]
    if selector.without:
        parts.append(tuple_of(map(selector_source, selector.without)))
    return f"Selector({', '.join(parts)})"


def selects(selector: Selector) -> str:
    """What `tag` must satisfy beyond its name. It is empty if the name is enough."""
    tests = [f"len(tag) >= {selector.min_items}"] if selector.min_items > 1 else []
    tests += [f"tag[{i}] == {literal(text)}" for i, text in selector.constants.items() if i]
    for other in selector.without:
        if other.constants[0] == selector.constants[0]:
            tests.append(f"not ({selects(other) or 'True'})")
    return " and ".join(tests)


def present(selector: Selector, wanted: bool = True) -> str:
    """An expression that is true if the selector picks a tag, or none if that is `wanted`."""
    name = tag_name(selector)
    if not selects(selector):
        return f"{name} in named" if wanted else f"{name} not in named"
    found = f"({name} in named and {_finder_name(selector)}(named))"
    return found if wanted else f"not {found}"


def _words(selector: Selector) -> list[str]:
    words = list(selector.constants.values())
    if selector.min_items > max(selector.constants) + 1:
        words.append(f"of {selector.min_items}")
    for other in selector.without:
        words += ["not", *_words(other)[1:]]
    return words


def _finder_name(selector: Selector) -> str:
    return "_has_" + re.sub(r"\W", "_", " ".join(_words(selector)), flags=re.ASCII)


def finder(selector: Selector) -> str:
    """The function that `present` calls. Its loop takes a third of the time that `any` does."""
    body = [
        f"for tag in named[{tag_name(selector)}]:  # noqa: SIM110",
        f"    if {selects(selector)}:",
        "        return True",
        "return False",
    ]
    return function(f"{_finder_name(selector)}(named: Named) -> bool", body)


def find(selector: Selector) -> list[str]:
    """Statements that put the selected tags in `found`."""
    namesakes = f"named.get({tag_name(selector)}, ())"
    if not selects(selector):
        return [f"found = {namesakes}"]
    # Before Python 3.12 a comprehension is a call, and costs more than the loop.
    return [
        "found = []",
        f"for tag in {namesakes}:",
        f"    if {selects(selector)}:",
        "        found.append(tag)",
    ]
