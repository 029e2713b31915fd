"""One state of the schemas, from a folder or from a git ref."""

import copy
import re
from collections.abc import Mapping
from functools import lru_cache
from pathlib import Path

from ..._schema.load import load_wire
from ..._schema.model import Wire
from ..._schema.source import SchemaError, Source, pointer_keys, read_schema_files
from ..._text import decode_text
from ..files import display_path
from .git import committed_files

MANIFESTS = "profiles/*/manifest.json"
_MAX_DROPPED_PARTS = 40


class Schemas:
    """A set of schema files and their model.

    `error` is the first thing in them that the model does not understand. If there is one, `wire`
    is the model of all the rest, or None if the rest does not load either.
    """

    def __init__(self, folder: Path, files: Mapping[str, bytes]) -> None:
        self.folder = folder
        self._files = files
        self.source, self.wire, self.error = _load(frozenset(files.items()))

    @classmethod
    def read(cls, folder: Path) -> "Schemas":
        return cls(folder, read_schema_files(folder))

    @classmethod
    def at(cls, ref: str, folder: Path) -> "Schemas | None":
        """The folder's schemas at a git ref, or None if the ref has no profile there."""
        files = committed_files(ref, folder)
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
def _load(files: frozenset[tuple[str, bytes]]) -> tuple[Source, Wire | None, SchemaError | None]:
    try:
        source = Source(dict(files))
    except SchemaError as error:
        return Source({}), None, error
    try:
        return source, load_wire(source), None
    except SchemaError as error:
        return source, _load_the_rest(source, error), error


def _load_the_rest(source: Source, error: SchemaError) -> Wire | None:
    """The model without the parts that are not understood, so that the other checks still run."""
    for _ in range(_MAX_DROPPED_PARTS):
        if not error.pointer:
            return None
        try:
            source = _without(source, error.path, error.pointer)
            return load_wire(source)
        except SchemaError as next_error:
            error = next_error
        except (LookupError, TypeError, ValueError):
            return None
    return None


def _without(source: Source, path: str, pointer: str) -> Source:
    """A copy of the schemas that lacks what stands at one place."""
    *keys, last_key = pointer_keys(pointer)
    document = copy.deepcopy(source.files[path])
    parent = document
    for key in keys:
        parent = parent[int(key) if isinstance(parent, list) else key]
    del parent[int(last_key) if isinstance(parent, list) else last_key]
    reduced = Source({})
    reduced.files = source.files | {path: document}
    return reduced
