"""Lays the cases out in files, a value or a tag to a line, so that a diff can be read."""

import json
import posixpath
from collections import defaultdict
from pathlib import Path
from typing import Any

from ..drafts import Draft
from . import (
    award_accept,
    delivery,
    envelope,
    hashes,
    maxplayer2,
    payment,
    profiles,
    reading,
    registry,
    strict,
    tag_faults,
    traces,
    writing,
)
from .cases import Data

FOLDER = Path(__file__).parents[2] / "conformance" / "vectors"
# The order of the modules is the order of the cases in a file that several of them write to.
_MODULES = (
    envelope,
    profiles,
    reading,
    tag_faults,
    strict,
    writing,
    hashes,
    payment,
    delivery,
    registry,
    award_accept,
    traces,
    *maxplayer2.MODULES,
)
_NOTICE = "Written by `make generate` from tools/vectors/. Do not edit."
_WIDTH = 80


def _signed(value: Any) -> Any:
    """The value as plain JSON data, with a signed event in place of each draft."""
    if isinstance(value, Draft):
        return value.signed()
    if isinstance(value, dict):
        return {key: _signed(member) for key, member in value.items()}
    if isinstance(value, list):
        return [_signed(item) for item in value]
    return value


def _layout(value: Any, indent: str = "") -> str:
    """The value as JSON text. A long object and a nested array get a line for each member."""
    one_line = json.dumps(value)
    inner = indent + " "
    if isinstance(value, dict) and len(one_line) > _WIDTH:
        lines = [f"{inner}{json.dumps(key)}: {_layout(item, inner)}" for key, item in value.items()]
        return "{\n" + ",\n".join(lines) + f"\n{indent}}}"
    if isinstance(value, list) and any(isinstance(item, list | dict) for item in value):
        lines = [inner + _layout(item, inner) for item in value]
        return "[\n" + ",\n".join(lines) + f"\n{indent}]"
    return one_line


def files() -> dict[str, str]:
    """The text of each file, by its path. The case `a/b/c` is in the file `a/b.json`."""
    by_file: dict[str, list[Data]] = defaultdict(list)
    for module in _MODULES:
        for case in module.cases():
            path = posixpath.dirname(case.id)
            by_file[f"{path}.json"].append(_signed(case.data()))
    return {
        path: _layout({"$comment": _NOTICE, "cases": cases}) + "\n"
        for path, cases in by_file.items()
    }
