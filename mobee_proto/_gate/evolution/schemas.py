"""One state of the schemas, from a folder or from a git ref."""

import copy
import re
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path
from typing import Any, NamedTuple

from ..._resources import shipped
from ..._schema.load import load_wire
from ..._schema.model import Wire
from ..._schema.source import SchemaError, Source, pointer_keys, read_schema_files
from ..._text import decode_text
from ..files import display_path
from ..git import files_at
from .ids import change_id
from .normal import normalised

MANIFESTS = "profiles/*/manifest.json"
_MAX_DROPPED_PARTS = 40


class UnknownPart(NamedTuple):
    """A part of a schema that the model does not understand. It has an id if it can be left out."""

    error: SchemaError
    id: str | None = None


class Schemas:
    """A set of schema files and their model.

    `unknown` has each part of them that the model does not understand. `wire` is the model of all
    the rest, or None if the rest does not load either.
    """

    def __init__(self, folder: Path, files: Mapping[str, bytes]) -> None:
        self.folder = folder
        self._files = files
        self.source, self.wire, self.unknown = _load(frozenset(files.items()))

    @classmethod
    def read(cls, folder: Path) -> "Schemas":
        return cls(folder, read_schema_files(folder))

    @classmethod
    def at(cls, ref: str, folder: Path) -> "Schemas | None":
        """The folder's schemas at a git ref, or None if the ref has no profile there."""
        prefix = f"{display_path(folder)}/".removeprefix("./")
        found = files_at(ref, lambda path: path.startswith(prefix) and path.endswith(".json"))
        files = {path.removeprefix(prefix): content for path, content in found.items()}
        if any(Path(name).match(MANIFESTS) for name in files):
            return cls(folder, files)
        return None

    def locate(self, path: str, *keys: str) -> tuple[str, int]:
        """A file as the user sees it, and the line of the last of these nested keys."""
        text = decode_text(self._files.get(path, b""))
        position = 0
        for key in keys:
            if found := re.compile(rf'"{re.escape(key)}"\s*:').search(text, position):
                position = found.start()
        return display_path(self.folder / path), text.count("\n", 0, position) + 1


# Most commits leave the schemas alone, and both sides of a comparison then share one load.
@lru_cache(maxsize=2)
def _load(files: frozenset[tuple[str, bytes]]) -> tuple[Source, Wire | None, list[UnknownPart]]:
    try:
        source = Source(dict(files))
        source.files = {path: normalised(schema) for path, schema in source.files.items()}
    except SchemaError as error:
        return Source({}), None, [UnknownPart(error)]
    except RecursionError:
        return Source({}), None, [UnknownPart(SchemaError("a schema nests too deeply"))]
    # What is not understood is left out, so that all the rest is still checked.
    rest = source
    errors: list[SchemaError] = []
    unknown: list[UnknownPart] = []
    for _ in range(_MAX_DROPPED_PARTS):
        try:
            return source, load_wire(rest), unknown
        except SchemaError as error:
            errors.append(error)
            try:
                rest, part = _without(rest, error.path, error.pointer or "")
            except (LookupError, TypeError, ValueError):
                break
            key = pointer_keys(error.pointer or "")[-1]
            if _is_foreign_annotation(key):
                continue
            facts = [error.pointer, part]
            first = error
            if unknown and _is_within(unknown[-1].error, error):
                # What stood around the last part makes no sense without it, so the two are one.
                first, earlier_id = unknown.pop()
                facts.append(earlier_id)
            unknown.append(UnknownPart(first, change_id(f"schemas/{error.path}", facts)))
    return source, None, [UnknownPart(errors[0])]


def _is_within(inner: SchemaError, outer: SchemaError) -> bool:
    return inner.path == outer.path and (inner.pointer or "").startswith(f"{outer.pointer}/")


def _is_foreign_annotation(key: str) -> bool:
    """Whether a keyword is an `x-` annotation of the user's own, which says nothing of the wire."""
    if not key.startswith("x-"):
        return False
    quoted = f'"{key}"'.encode()
    return not any(quoted in text for text in read_schema_files(shipped("schemas")).values())


def _without(source: Source, path: str, pointer: str) -> tuple[Source, Any]:
    """A copy of the schemas that lacks what stands at one place, and what stood there."""
    *keys, last_key = pointer_keys(pointer)
    document = copy.deepcopy(source.files[path])
    parent = document
    for key in keys:
        parent = parent[int(key) if isinstance(parent, list) else key]
    if not isinstance(parent, list | dict):
        raise TypeError(pointer)
    part = parent.pop(int(last_key)) if isinstance(parent, list) else parent.pop(last_key)
    reduced = Source({})
    reduced.files = source.files | {path: document}
    return reduced, part
