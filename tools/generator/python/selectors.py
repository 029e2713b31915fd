"""Python source that finds the tags which a selector picks, among `named`: the tags by name."""

from string import ascii_letters, digits

from ..model import Selector
from .text import function, literal, tuple_of


def tag_name(selector: Selector) -> str:
    """The literal of the name of the tags that a selector picks."""
    return literal(selector.constants[0])


def selector_source(selector: Selector) -> str:
    """An expression for the selector as the runtime's `Selector`."""
    constants = tuple_of(
        f"({index}, {literal(text)})" for index, text in selector.constants.items()
    )
    arguments = [literal(selector.form), constants, str(selector.min_items)]
    if selector.without:
        arguments.append(tuple_of(map(selector_source, selector.without)))
    return f"Selector({', '.join(arguments)})"


def selector_test(selector: Selector) -> str:
    """An expression for what `tag` must satisfy beyond its name, or "" if the name is enough."""
    tests = []
    if selector.min_items > 1:
        tests.append(f"len(tag) >= {selector.min_items}")
    for index, text in selector.constants.items():
        if index > 0:
            tests.append(f"tag[{index}] == {literal(text)}")
    for other in selector.without:
        if other.constants[0] == selector.constants[0]:
            tests.append(f"not ({selector_test(other) or 'True'})")
    return " and ".join(tests)


def present(selector: Selector) -> str:
    """An expression that is true if the selector picks a tag."""
    if not selector_test(selector):
        return f"{tag_name(selector)} in named"
    return f"({tag_name(selector)} in named and {_finder_name(selector)}(named))"


def absent(selector: Selector) -> str:
    """An expression that is true if the selector picks no tag."""
    if not selector_test(selector):
        return f"{tag_name(selector)} not in named"
    return f"not {present(selector)}"


def finder(selector: Selector) -> str:
    """The function that `present` calls. Its loop takes a third of the time that `any` does."""
    body = [
        f"for tag in named[{tag_name(selector)}]:  # noqa: SIM110",
        f"    if {selector_test(selector)}:",
        "        return True",
        "return False",
    ]
    return function(f"{_finder_name(selector)}(named: Named) -> bool", body)


def _finder_name(selector: Selector) -> str:
    words = " ".join(_describe(selector))
    allowed = ascii_letters + digits
    return "_has_" + "".join(character if character in allowed else "_" for character in words)


def _describe(selector: Selector) -> list[str]:
    """Words that tell a selector from the others, the tag's name first."""
    words = list(selector.constants.values())
    if selector.min_items > max(selector.constants) + 1:
        words.append(f"of {selector.min_items}")
    for other in selector.without:
        words += ["not", *_describe(other)[1:]]
    return words


def find(selector: Selector) -> list[str]:
    """Statements that put the selected tags in `found`."""
    same_name = f"named.get({tag_name(selector)}, ())"
    test = selector_test(selector)
    if not test:
        return [f"found = {same_name}"]
    # Before Python 3.12 a comprehension is a call, and costs more than the loop.
    return [
        "found = []",
        f"for tag in {same_name}:",
        f"    if {test}:",
        "        found.append(tag)",
    ]
