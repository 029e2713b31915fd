"""A set of schema files, and a cursor that follows `$ref` through them."""

import json
import posixpath
from collections.abc import Collection, Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, NoReturn, TypeVar

_T = TypeVar("_T")

# Keywords that say nothing about which events are valid.
PROSE = frozenset({"$schema", "$id", "$defs", "$comment", "title", "description", "examples"})


class SchemaError(ValueError):
    """A schema is broken, or uses a construct that the model cannot express.

    `path` is the file below the schema folder, or empty if no one file is at fault. `pointer` is
    a JSON pointer into that file, or None if no one place in it is at fault.
    """

    def __init__(self, problem: str, path: str = "", pointer: str | None = None) -> None:
        self.problem = problem
        self.path = path
        self.pointer = pointer
        place = path if pointer is None else f"{path}#{pointer}"
        super().__init__(f"{place}: {problem}" if place else problem)


def pointer_keys(pointer: str) -> list[str]:
    """The keys that a JSON pointer goes through (RFC 6901)."""
    return [key.replace("~1", "/").replace("~0", "~") for key in pointer.split("/")[1:]]


def read_schema_files(folder: Path) -> dict[str, bytes]:
    """The JSON files below a folder, by their path below it."""
    return {
        path.relative_to(folder).as_posix(): path.read_bytes()
        for path in folder.rglob("*.json")
        if path.is_file()
    }


class Source:
    """Parsed schema files, by their path below the schema folder."""

    def __init__(self, texts: Mapping[str, bytes]) -> None:
        self.files: dict[str, Any] = {}
        # Where each `$ref` leads, by the file that has it and its text.
        self.targets: dict[tuple[str, str], Node] = {}
        for path, text in sorted(texts.items()):
            try:
                self.files[path] = json.loads(text)
            except (ValueError, RecursionError) as error:
                raise SchemaError(f"not JSON: {error}", path) from None

    @classmethod
    def read(cls, folder: Path) -> "Source":
        return cls(read_schema_files(folder))

    def root(self, path: str) -> "Node":
        if path not in self.files:
            raise SchemaError("no such schema file", path)
        return Node(self, path, "", self.files[path])


# A load makes tens of thousands, and a frozen dataclass is slow to make.
@dataclass(slots=True, unsafe_hash=True)
class Node:
    """One place in one schema file."""

    source: Source = field(repr=False)
    path: str
    pointer: str
    data: Any = field(compare=False)

    @property
    def stem(self) -> str:
        return posixpath.basename(self.path).removesuffix(".json")

    def fail(self, problem: str) -> NoReturn:
        raise SchemaError(problem, self.path, self.pointer)

    def __contains__(self, key: str) -> bool:
        return isinstance(self.data, dict) and key in self.data

    def __getitem__(self, key: str | int) -> "Node":
        try:
            data = self.data[key]
        except (LookupError, TypeError):
            self.fail(f"{key!r} is missing")
        step = str(key).replace("~", "~0").replace("/", "~1")
        return Node(self.source, self.path, f"{self.pointer}/{step}", data)

    def of(self, kind: type[_T]) -> _T:
        """This node's value, which must have exactly this type."""
        if type(self.data) is not kind:
            self.fail(f"expected {kind.__name__}, found {json.dumps(self.data)[:60]}")
        return self.data

    def elements(self) -> list["Node"]:
        return [self[index] for index in range(len(self.of(list)))]

    def members(self) -> dict[str, "Node"]:
        return {key: self[key] for key in self.of(dict)}

    def strings(self) -> tuple[str, ...]:
        return tuple(element.of(str) for element in self.elements())

    def target(self) -> "Node":
        """The place that this node's `$ref` names."""
        reference = self["$ref"].of(str)
        if known := self.source.targets.get((self.path, reference)):
            return known
        file, _, pointer = reference.partition("#")
        folder = posixpath.dirname(self.path)
        path = posixpath.normpath(posixpath.join(folder, file)) if file else self.path
        try:
            node = self.source.root(path)
            for key in pointer_keys(pointer):
                node = node[int(key) if isinstance(node.data, list) else key]
        except ValueError:
            self.fail(f"$ref {reference!r} leads nowhere")
        self.source.targets[self.path, reference] = node
        return node

    def chain(self) -> Iterator["Node"]:
        """This node, then each one that it reaches through `$ref`. All of them apply."""
        node = self
        seen = set()
        while node not in seen:
            seen.add(node)
            yield node
            if "$ref" not in node:
                return
            node = node.target()
        self.fail("$ref goes round in a circle")

    def view(self, understood: Collection[str], *, conjoined: Collection[str] = ()) -> "View":
        """The keywords of this node and of all that it refers to.

        It fails at a keyword outside `understood`. It also fails at a constraint that is set twice
        with different values, unless that is in `conjoined`: the caller then applies every value.
        """
        found: dict[str, list[Node]] = {}
        for node in self.chain():
            if node.data is True:
                continue
            for key, member in node.members().items():
                if key != "$ref" and key not in understood and key not in PROSE:
                    member.fail(f"the keyword {key!r} is not understood here")
                found.setdefault(key, []).append(member)
        for key, nodes in found.items():
            # The nearest annotation wins, but a validator applies every constraint.
            annotation = key in PROSE or key in ("$ref", "default") or key.startswith("x-")
            differ = any(node.data != nodes[0].data for node in nodes)
            if differ and not annotation and key not in conjoined:
                nodes[0].fail(f"{key!r} is also set, differently, in {nodes[-1].path}")
        return View(self, node, found)


@dataclass(frozen=True)
class View:
    """The keywords of a node and of all that it refers to, nearest first."""

    start: Node
    end: Node
    found: dict[str, list[Node]]

    def __contains__(self, key: str) -> bool:
        return key in self.found

    def __getitem__(self, key: str) -> Node:
        if key not in self.found:
            self.end.fail(f"{key!r} is missing")
        return self.found[key][0]

    def every(self, key: str) -> list[Node]:
        """Each place that sets a keyword, nearest first."""
        return self.found.get(key, [])

    def get(self, key: str, default: _T) -> _T:
        """A keyword's value, which must have the type of `default`."""
        return self[key].of(type(default)) if key in self else default

    def text(self, key: str) -> str | None:
        return self[key].of(str) if key in self else None

    def number(self, key: str) -> int | None:
        return self[key].of(int) if key in self else None

    def expect(self, key: str, value: object) -> None:
        """Fail unless `key` is absent or has this value."""
        if key in self and self[key].data != value:
            self[key].fail(f"only {json.dumps(value)} is understood here")
