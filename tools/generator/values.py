"""`_values.py`: a predicate and a rule for each kind of value."""

import re

from mobee_proto._schema.model import Constraint, Value
from mobee_proto._schema.values import python_pattern

from .text import function, literal, module, snake, tuple_of

# Hex is most of what is checked, and this takes a third of a regex's time.
_HEX = 'text.isascii() and not text.encode().translate(None, b"0123456789abcdef")'

_NUMBERS = re.compile(r"\^\(\?:0\|\[1-9\]\[0-9\]\{0,([0-9]+)\}\|[^()]*\)\$")


def unique(wanted: str, taken: set[str]) -> str:
    name, count = wanted, 1
    while name in taken:
        count += 1
        name = f"{wanted}_{count}"
    taken.add(name)
    return name


def _is_list(constraint: Constraint) -> bool:
    return constraint.choices is not None and constraint == Constraint(constraint.choices)


def _is_hex(constraint: Constraint) -> bool:
    size = constraint.min_length
    return constraint == Constraint(None, (f"^[0-9a-f]{{{size}}}$",), (), size, size)


def _short_numbers(constraint: Constraint) -> list[str]:
    """Where a pattern's first choices take every number of a few digits, it need not be run."""
    pattern = "".join(constraint.patterns[:1])
    found = _NUMBERS.fullmatch(pattern)
    if not found or constraint != Constraint(None, (pattern,), ("[^0-9]",)):
        return []
    short = f"len(text) <= {int(found[1]) + 1} and text.isdigit() and text.isascii()"
    return [f'if {short} and text[0] != "0":', "    return True"]


class Values:
    """Emits each predicate and rule when it is first asked for."""

    def __init__(self) -> None:
        self._blocks = [function("is_hex(text: str) -> bool", [f"return {_HEX}"])]
        self._predicates: dict[Constraint, str] = {}
        self._rules: dict[str, str] = {}
        self._taken = {"ANY", "is_hex"}

    def test(self, value: Value, text: str) -> str | None:
        """An expression that is true if readers take `text`; None if they take anything."""
        reader = value.reader
        if reader == Constraint():
            return None
        if reader == Constraint(min_length=1):
            return f'{text} != ""'
        if reader.choices and _is_list(reader) and len(reader.choices) <= 2:
            one = len(reader.choices) == 1
            choices = tuple_of(map(literal, reader.choices))
            return f"{text} == {literal(reader.choices[0])}" if one else f"{text} in {choices}"
        return f"values.{self._predicate(reader, value.name)}({text})"

    def tests(self, texts: list[tuple[Value, str]]) -> list[str]:
        """`test` for several texts. All that are hex go through one call, as that costs less."""
        hexes = {text: value.reader.min_length for value, text in texts if _is_hex(value.reader)}
        if len(hexes) < 2:
            hexes = {}
        tests = [test for v, text in texts if text not in hexes and (test := self.test(v, text))]
        tests += [f"len({text}) == {size}" for text, size in hexes.items()]
        joined = "".join(f"{{{text}}}" for text in hexes)
        return [*tests, f'values.is_hex(f"{joined}")'] if hexes else tests

    def rule(self, value: Value) -> str:
        """An expression for the value's `ValueRule`."""
        reader, writer = value.reader, value.writer
        if not writer and reader == Constraint():
            return "ANY"
        if not writer and _is_list(reader) and not value.name:
            return f"one_of({', '.join(map(literal, (reader.expected, *(reader.choices or ()))))})"
        parts = [literal(reader.expected), self._predicate(reader, value.name)]
        if writer:
            predicate = self._predicate(writer, f"written-{value.name or 'value'}")
            parts.append(f"ValueRule({literal(writer.expected)}, {predicate})")
        source = f"ValueRule({', '.join(parts)})"
        if source not in self._rules:
            self._rules[source] = unique(snake(value.name or "value").upper(), self._taken)
            self._blocks.append(f"{self._rules[source]} = {source}")
        return f"values.{self._rules[source]}"

    def _predicate(self, constraint: Constraint, name: str) -> str:
        if constraint not in self._predicates:
            base = "any_text" if constraint == Constraint() else snake(name or "value")
            predicate = self._predicates[constraint] = unique(f"is_{base}", self._taken)
            tests = " and ".join(self._tests(constraint, predicate[3:].upper())) or "True"
            body = [*_short_numbers(constraint), f"return {tests}"]
            self._blocks.append(function(f"{predicate}(text: str) -> bool", body))
        return self._predicates[constraint]

    def _tests(self, constraint: Constraint, name: str) -> list[str]:
        tests = []
        if constraint.choices is not None:
            tests.append(f"text in {tuple_of(map(literal, constraint.choices))}")
        if constraint.min_length == constraint.max_length:
            tests.append(f"len(text) == {constraint.min_length}")
        else:
            if constraint.min_length:
                tests.append(f"len(text) >= {constraint.min_length}")
            if constraint.max_length is not None:
                tests.append(f"len(text) <= {constraint.max_length}")
        if _is_hex(constraint):
            return [*tests, _HEX]
        for group, prefix, outcome in (
            (constraint.patterns, "_", "is not None"),
            (constraint.forbidden, "_NOT_", "is None"),
        ):
            for pattern in group:
                search = unique(prefix + name, self._taken)
                source = literal(python_pattern(pattern))
                self._blocks.append(f"{search} = re.compile({source}).search")
                tests.append(f"{search}(text) {outcome}")
        return tests

    def render(self) -> str:
        imports = "import re\nfrom ._runtime import ValueRule"
        return module("The grammar of values.", imports, self._blocks)
