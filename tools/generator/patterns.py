"""A written tag as the pattern of a `match`, and which selectors then pick it."""

from dataclasses import dataclass

from mobee_proto._schema.model import Selector

from .text import literal

# Conditions are source text. Most are decided by a pattern's constants, and never emitted.
ALWAYS, NEVER = "True", "False"


def all_of(*conditions: str) -> str:
    undecided = [each for each in dict.fromkeys(conditions) if each != ALWAYS]
    return NEVER if NEVER in undecided else " and ".join(undecided) or ALWAYS


def any_of(*conditions: str) -> str:
    undecided = [each for each in dict.fromkeys(conditions) if each != NEVER]
    if ALWAYS in undecided:
        return ALWAYS
    return f"({' or '.join(undecided)})" if undecided[1:] else "".join(undecided) or NEVER


def negated(condition: str) -> str:
    if condition in (ALWAYS, NEVER):
        return str(condition == NEVER)
    return f"not {condition}" if condition.isidentifier() else f"not ({condition})"


@dataclass(frozen=True)
class Pattern:
    """Each place holds a constant or fills a variable, and `tail` takes what follows them."""

    constants: dict[int, str]
    variables: dict[int, str]
    tail: str | None

    @property
    def size(self) -> int:
        return len(self.constants) + len(self.variables)

    def source(self) -> str:
        items = [self.variables.get(i) or literal(self.constants[i]) for i in range(self.size)]
        return f"[{', '.join([*items, f'*{self.tail}'] if self.tail else items)}]"

    def reaches(self, size: int) -> str:
        if size <= self.size or not self.tail:
            return str(size <= self.size)
        return f"len({self.tail}) >= {size - self.size}" if size > self.size + 1 else self.tail

    def holds(self, text: str) -> str:
        in_tail = f"{literal(text)} in {self.tail}" if self.tail else NEVER
        return any_of(in_tail, *(self._has(index, text) for index in range(self.size)))

    def selected_by(self, selector: Selector) -> str:
        return all_of(
            self.reaches(selector.min_items),
            *(self._has(index, text) for index, text in selector.constants),
            negated(self.selected_by(selector.without)) if selector.without else ALWAYS,
        )

    def _has(self, index: int, text: str) -> str:
        if index in self.constants:
            return str(self.constants[index] == text)
        item = self.variables.get(index, f"{self.tail}[{index - self.size}]")
        return f"{item} == {literal(text)}"
