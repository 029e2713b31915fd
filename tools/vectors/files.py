"""Lays the cases out in files, a value or a tag to a line, so that a diff can be read."""

import json
from collections import defaultdict
from pathlib import Path
from typing import Any

from ..drafts import Draft
from . import (
    choices,
    delivery,
    envelope,
    faults,
    hashes,
    later,
    payment,
    profiles,
    reading,
    registry,
    strict,
    traces,
    writing,
)
from .cases import Data

FOLDER = Path(__file__).parents[2] / "conformance" / "vectors"
_MODULES = (
    envelope,
    profiles,
    reading,
    faults,
    strict,
    writing,
    hashes,
    payment,
    delivery,
    registry,
    choices,
    traces,
    *later.MODULES,
)
_NOTICE = "Written by `make generate` from tools/vectors/. Do not edit."
_WIDTH = 80


def _layout(value: Any, indent: str = "") -> str:
    flat, inner = json.dumps(value), indent + " "
    if isinstance(value, dict) and len(flat) > _WIDTH:
        members = [f"{inner}{json.dumps(k)}: {_layout(each, inner)}" for k, each in value.items()]
        return "{\n" + ",\n".join(members) + f"\n{indent}}}"
    if isinstance(value, list) and any(isinstance(each, list | dict) for each in value):
        return "[\n" + ",\n".join(inner + _layout(each, inner) for each in value) + f"\n{indent}]"
    return flat


def files() -> dict[str, str]:
    """A case is in the file that is named for its id without the last step."""
    by_file: dict[str, list[Data]] = defaultdict(list)
    for module in _MODULES:
        for case in module.cases():
            signed = json.loads(json.dumps(case.data(), default=Draft.signed))
            by_file[f"{case.id.rpartition('/')[0]}.json"].append(signed)
    return {
        path: _layout({"$comment": _NOTICE, "cases": cases}) + "\n"
        for path, cases in by_file.items()
    }
