"""`_values.py`: a predicate and a rule for each kind of value."""

from msgspec.structs import replace

from mobee_proto._schema.values import python_pattern

from ..model import Constraint, Element, Model, Value
from ..names import snake, unique, upper
from .text import from_import, function, literal, module, strings

_IMPORTS = ("import re", "from binascii import a2b_hex", "from ._runtime import ValueRule")
# Hex is most of what is checked, and this takes about half of a regex's time.
_HEX = """\
try:
    return len(text) == {size} and a2b_hex(text).hex() == text
except ValueError:
    return False"""


def _is_only(constraint: Constraint, **limits: object) -> bool:
    """Whether a constraint has these limits, and no others."""
    return constraint == replace(Constraint(constraint.expected), **limits)


def _is_hex(constraint: Constraint) -> bool:
    """Whether a constraint is exactly "so many bytes in lower-case hex"."""
    size = constraint.min_length
    patterns = (f"^[0-9a-f]{{{size}}}$",)
    whole_bytes = size % 2 == 0
    return whole_bytes and _is_only(constraint, patterns=patterns, min_length=size, max_length=size)


def element_test(model: Model, element: Element, text: str) -> str | None:
    """An expression that is true if readers take `text` as this element. None if they take any."""
    if element.value is None:
        return f"{text} == {literal(element.filler)}"
    reader = model.values[element.value].reader
    if _is_only(reader):
        return None
    if _is_only(reader, min_length=1):
        return f'{text} != ""'
    return f"values.is_{snake(element.value)}({text})"


def element_rule(element: Element) -> str:
    """An expression for the element's `ValueRule`."""
    if element.value is None:
        return f"exactly({literal(element.filler)})"
    return f"values.{upper(element.value)}"


def render_values(model: Model) -> str:
    blocks = []
    formats = []
    for name, value in model.values.items():
        blocks += _value(name, value)
        formats.append(value.reader.format)
        if value.writer:
            formats.append(value.writer.format)
    return module("The grammar of values.", [*_IMPORTS, from_import("._formats", formats)], blocks)


def _value(name: str, value: Value) -> list[str]:
    """The predicates of a value, and then its `ValueRule`."""
    blocks = _predicate(snake(name), value.reader)
    arguments = [literal(value.reader.expected), f"is_{snake(name)}"]
    if value.writer:
        blocks += _predicate(f"written_{snake(name)}", value.writer)
        arguments.append(f"ValueRule({literal(value.writer.expected)}, is_written_{snake(name)})")
    return [*blocks, f"{upper(name)} = ValueRule({', '.join(arguments)})"]


def _predicate(name: str, constraint: Constraint) -> list[str]:
    """The function `is_<name>`, after the patterns that it needs."""
    signature = f"is_{name}(text: str) -> bool"
    if _is_hex(constraint):
        return [function(signature, [_HEX.format(size=constraint.min_length)])]
    blocks: list[str] = []
    tests = _size_tests(constraint)
    if constraint.choices is not None:
        tests.append(f"text in {strings(constraint.choices)}")
    taken: set[str] = set()
    for pattern in constraint.patterns:
        search = unique(f"_{name.upper()}", taken, "_AND_")
        blocks.append(f"{search} = {_search(pattern)}")
        tests.append(f"{search}(text) is not None")
    for pattern in constraint.forbidden:
        search = unique(f"_NOT_{name.upper()}", taken, "_AND_")
        blocks.append(f"{search} = {_search(pattern)}")
        tests.append(f"{search}(text) is None")
    if constraint.format:
        tests.append(f"{constraint.format}(text)")
    body = [f"return {' and '.join(tests) or 'True'}"]
    return [*blocks, function(signature, body)]


def _search(pattern: str) -> str:
    return f"re.compile({literal(python_pattern(pattern))}).search"


def _size_tests(constraint: Constraint) -> list[str]:
    if constraint.min_length == constraint.max_length:
        return [f"len(text) == {constraint.min_length}"]
    tests = []
    if constraint.min_length:
        tests.append(f"len(text) >= {constraint.min_length}")
    # A string has no more characters than bytes, so an equal limit on bytes is enough.
    if constraint.max_length not in (None, constraint.max_bytes):
        tests.append(f"len(text) <= {constraint.max_length}")
    if constraint.max_bytes is not None:
        tests.append(f"len(text.encode()) <= {constraint.max_bytes}")
    return tests
