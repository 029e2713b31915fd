# Written by `make generate` from schemas/. Do not edit.
"""Reads and writes JSON by a table of shapes.

Each shape has `read`, which takes a parsed value, records what is wrong with it, and returns what
a class holds for it. `write` goes the other way, and leaves a value of the wrong type as it is, for
`read` to refuse.
"""

import json
import math
import re
import sys
from collections.abc import Mapping
from functools import cached_property
from itertools import pairwise
from typing import Any, Literal, NoReturn

import msgspec
from msgspec import Struct

from ._runtime import NOTHING, Faults, JsonFault, ValueRule

_SURROGATE = re.compile("[\ud800-\udfff]")
_encode_compact = msgspec.json.Encoder().encode
_encode_sorted = msgspec.json.Encoder(order="sorted").encode


class Reading(Struct):
    """One pass over one value. With `writers`, it also holds strings to what writers emit."""

    faults: list[JsonFault] = []
    writers: bool = False

    def refuse(self, pointer: str, expected: str, actual: object) -> None:
        self.faults.append(JsonFault(pointer, expected, actual))


class FrozenMap(dict[str, Any]):
    """A map that can be hashed, as the messages that hold one can."""

    def __hash__(self) -> int:  # type: ignore[override]
        return hash(frozenset(self.items()))


class _Repeating(dict[str, Any]):
    """An object in which the key `repeated` stood more than once. Its last value is kept."""

    repeated: str


def _members(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """A parsed JSON object, which is a `_Repeating` if a key stands in it twice."""
    members = dict(pairs)
    if len(members) == len(pairs):
        return members
    repeating = _Repeating()
    for key, value in pairs:
        if key in repeating:
            repeating.repeated = key
        repeating[key] = value
    return repeating


def _refuse_constant(name: str) -> NoReturn:
    """Refuses NaN and the infinities, which Python's parser would take."""
    raise ValueError(f"{name} is not JSON")


# msgspec would keep the last of repeated keys, and not say so.
_parse = json.JSONDecoder(object_pairs_hook=_members, parse_constant=_refuse_constant).decode


def _is_unicode(text: str) -> bool:
    """Whether a string is free of lone surrogates, which an escape in JSON can spell."""
    return _SURROGATE.search(text) is None


def _step(key: object) -> str:
    """A key as a step of a JSON pointer (RFC 6901)."""
    return "/" + str(key).replace("~", "~0").replace("/", "~1")


def _refuse_repeats(value: object, pointer: str, reading: Reading) -> None:
    if isinstance(value, _Repeating):
        reading.refuse(pointer, "each key once", f"{value.repeated} twice")


class Shape(Struct, frozen=True, dict=True):
    """What a JSON value must be. `pointer` says where the value stands in the whole."""

    def read(self, value: Any, pointer: str, reading: Reading) -> Any:
        raise NotImplementedError

    def write(self, value: Any) -> Any:
        return value

    def fits(self, value: Any) -> bool:
        trial = Reading()
        self.read(value, "", trial)
        return not trial.faults


class String(Shape, frozen=True):
    rule: ValueRule

    def read(self, value: Any, pointer: str, reading: Reading) -> Any:
        rule = self.rule
        is_text = type(value) is str and (value.isascii() or _is_unicode(value))
        if not (is_text and rule.accepts(value)):
            reading.refuse(pointer, rule.expected, value)
        elif reading.writers and rule.writer and not rule.writer.accepts(value):
            reading.refuse(pointer, rule.writer.expected, value)
        return value


class Integer(Shape, frozen=True):
    minimum: int
    maximum: int

    def read(self, value: Any, pointer: str, reading: Reading) -> Any:
        if type(value) is not int or not self.minimum <= value <= self.maximum:
            if self.minimum < self.maximum:
                expected = f"an integer from {self.minimum} to {self.maximum}"
            else:
                expected = str(self.minimum)
            reading.refuse(pointer, expected, value)
        return value


class Number(Shape, frozen=True):
    minimum: float = -math.inf
    maximum: float = math.inf

    def read(self, value: Any, pointer: str, reading: Reading) -> Any:
        if type(value) not in (int, float) or abs(value) > sys.float_info.max:
            reading.refuse(pointer, "a number", value)
        elif not self.minimum <= value <= self.maximum:
            reading.refuse(pointer, f"a number from {self.minimum:g} to {self.maximum:g}", value)
        return self.write(value)

    def write(self, value: Any) -> Any:
        """A number is a double in every language, so a whole one is written with a point."""
        if type(value) is int and abs(value) <= sys.float_info.max:
            return float(value)
        return value


class Constant(Shape, frozen=True):
    """The one value that has this JSON text."""

    text: str

    @cached_property
    def value(self) -> Any:
        return json.loads(self.text)

    @cached_property
    def _encoded(self) -> bytes:
        return _encode_sorted(self.value)

    def read(self, value: Any, pointer: str, reading: Reading) -> Any:
        same = value == self.value
        if same and type(value) is not str:
            # Python holds 1, 1.0 and true equal, and their JSON differs.
            same = _encode_sorted(value) == self._encoded
        if not same:
            reading.refuse(pointer, self.text, value)
        elif isinstance(value, dict):
            _refuse_repeats(value, pointer, reading)
        return value


class Plain(Shape, frozen=True):
    """A shape that its name describes. `never` is for a key that must be absent."""

    name: Literal["boolean", "null", "any", "never"]

    def read(self, value: Any, pointer: str, reading: Reading) -> Any:
        if self.name == "never":
            reading.refuse(pointer, "no such key", value)
        elif self.name == "null" and value is not None:
            reading.refuse(pointer, "null", value)
        elif self.name == "boolean" and type(value) is not bool:
            reading.refuse(pointer, "true or false", value)
        return value


class Array(Shape, frozen=True):
    items: Shape
    min_items: int = 0
    max_items: int | None = None
    ascending: bool = False

    def read(self, value: Any, pointer: str, reading: Reading) -> Any:
        if not isinstance(value, list) or len(value) < self.min_items:
            reading.refuse(pointer, f"an array of {self.min_items} or more", value)
            return ()
        if self.max_items is not None and len(value) > self.max_items:
            reading.refuse(pointer, f"an array of at most {self.max_items}", value)
            return ()
        faults_before = len(reading.faults)
        items = []
        for index, item in enumerate(value):
            items.append(self.items.read(item, f"{pointer}/{index}", reading))
        comparable = len(reading.faults) == faults_before
        if self.ascending and comparable and any(left >= right for left, right in pairwise(items)):
            reading.refuse(pointer, "an array in strictly ascending order", value)
        return tuple(items)

    def write(self, value: Any) -> Any:
        if not isinstance(value, list | tuple):
            return value
        return [self.items.write(item) for item in value]


class Map(Shape, frozen=True):
    """An object whose keys are free."""

    values: Shape

    def read(self, value: Any, pointer: str, reading: Reading) -> Any:
        if not isinstance(value, Mapping) or not all(map(_is_unicode, value)):
            reading.refuse(pointer, "an object", value)
            return value
        _refuse_repeats(value, pointer, reading)
        members = FrozenMap()
        for key, member in value.items():
            members[key] = self.values.read(member, pointer + _step(key), reading)
        return members

    def write(self, value: Any) -> Any:
        if not isinstance(value, Mapping):
            return value
        return {key: self.values.write(member) for key, member in value.items()}


class Choice(Shape, frozen=True):
    """A value that is read by the first option that it fits. If exclusive, it fits only one."""

    options: tuple[Shape, ...]
    exclusive: bool = False

    def read(self, value: Any, pointer: str, reading: Reading) -> Any:
        if self.exclusive and sum(option.fits(value) for option in self.options) > 1:
            reading.refuse(pointer, "a value that fits one of its forms alone", value)
        for option in self.options:
            if option.fits(value):
                return option.read(value, pointer, reading)
        trial = Reading()
        for option in self.options:
            option.read(value, pointer, trial)
        # A fault further in shows that the value is of that option's type, and says more.
        inner = [fault for fault in trial.faults if fault.pointer != pointer]
        if inner:
            reading.faults += inner
        else:
            reading.refuse(pointer, " or ".join(fault.expected for fault in trial.faults), value)
        return value

    def write(self, value: Any) -> Any:
        for option in self.options:
            written = option.write(value)
            if option.fits(written):
                return written
        return value


class Property(Struct, frozen=True):
    """A key of an object. It is written if it is required, is `always`, or has a value."""

    key: str
    shape: Shape
    field: str | None = None
    required: bool = False
    always: bool = False


class ObjectCase(Struct, frozen=True):
    """What an object must also fit, depending on whether it fits `when`."""

    description: str
    when: "Object"
    then: "Object | None" = None
    otherwise: "Object | None" = None

    def apply(self, value: Any, pointer: str, reading: Reading) -> None:
        demanded = self.then if self.when.fits(value) else self.otherwise
        if demanded:
            trial = Reading()
            demanded.read(value, pointer, trial)
            for fault in trial.faults:
                reading.faults.append(msgspec.structs.replace(fault, reason=self.description))


class Object(Shape, frozen=True, kw_only=True):
    """An object whose keys are known. A closed one has no other key, and none twice.

    It is read as an instance of `cls`, and written from one. With no class, that is a dict.
    """

    properties: tuple[Property, ...]
    cls: type | None = None
    closed: bool = False
    cases: tuple[ObjectCase, ...] = ()
    max_bytes: int | None = None

    @cached_property
    def shapes(self) -> dict[str, Shape]:
        return {member.key: member.shape for member in self.properties}

    def read(self, value: Any, pointer: str, reading: Reading) -> Any:
        if not isinstance(value, dict):
            reading.refuse(pointer, "an object", value)
            return None
        faults_before = len(reading.faults)
        if self.closed:
            _refuse_repeats(value, pointer, reading)
            known = self.shapes
            for key in value:
                if key not in known:
                    reading.refuse(pointer + _step(key), "no such key", value[key])
        fields: dict[Any, Any] = {}
        for member in self.properties:
            key = member.key
            if key in value:
                fields[member.field] = member.shape.read(value[key], f"{pointer}/{key}", reading)
            elif member.required:
                reading.refuse(f"{pointer}/{key}", f'the key "{key}"', NOTHING)
        if len(reading.faults) > faults_before:
            return None
        for case in self.cases:
            case.apply(value, pointer, reading)
        if self.cls is None:
            return value
        fields.pop(None, None)  # A constant fills no field.
        return self.cls(**fields)

    def write(self, value: Any) -> Any:
        if not isinstance(value, self.cls or dict):
            return value
        written = {}
        for member in self.properties:
            if member.field:
                given = getattr(value, member.field)
            elif isinstance(member.shape, Constant):
                given = member.shape.value
            else:
                given = value.get(member.key)  # type: ignore[attr-defined]
            if member.required or member.always or given not in (None, (), []):
                written[member.key] = member.shape.write(given)
        return written

    def load(self, text: str, reading: Reading) -> Any:
        """What the JSON text holds. It is None if `reading` gains a fault."""
        if self.max_bytes and len(text.encode(errors="surrogatepass")) > self.max_bytes:
            reading.refuse("", f"at most {self.max_bytes:,} bytes", text)
            return None
        try:
            value = _parse(text)
        except (ValueError, RecursionError):
            reading.refuse("", "a JSON object", text)
            return None
        result = self.read(value, "", reading)
        return None if reading.faults else result

    def read_field(self, field: str, text: str, faults: Faults) -> Any:
        """What the JSON text for a message's field holds. Its faults are marked with that field."""
        reading = Reading()
        result = self.load(text, reading)
        faults += [msgspec.structs.replace(fault, field=field) for fault in reading.faults]
        return result

    def dump(self, value: Any) -> str:
        """Compact JSON, with the keys in emitted order."""
        return _encode_compact(self.write(value)).decode()
