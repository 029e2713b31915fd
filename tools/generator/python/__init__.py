"""Writes the package `mobee_wire` from the model.

Each `render_*` function returns the source of one module. The `*.py.in` files are the hand-written
modules that the others are written in. Ruff then sorts the imports and lays the source out, and
changes nothing else.
"""

import subprocess
import sys
import tempfile
from pathlib import Path
from string import Template
from typing import get_args

from mobee_proto._schema.checks import CheckType

from ..model import IntegerShape, Model
from ..names import NOTICE
from .classes import render_classes
from .drafts import render_drafts
from .layouts import render_layouts
from .objects import render_objects
from .readers import render_readers
from .registry import render_registry, render_states
from .text import from_import, literal_type, module
from .values import render_values

_HERE = Path(__file__).parent
_PYPROJECT = _HERE.parents[2] / "pyproject.toml"


def python_package(model: Model) -> dict[str, str]:
    """The text of each file of the package, by its name."""
    files = {
        "__init__.py": _render_init(model),
        **_hand_written(model),
        "_messages.py": render_classes(model.classes),
        "_drafts.py": render_drafts(model),
        "_values.py": render_values(model),
        "_objects.py": render_objects(model),
        "_tags.py": render_readers(model),
        "_layouts.py": render_layouts(model),
        "_registry.py": render_registry(model),
        "_states.py": render_states(model.states),
    }
    return _formatted(files) | {"py.typed": ""}


def _render_init(model: Model) -> str:
    about = "The message classes of the mobee wire. `mobee_proto` decodes and signs them."
    imports = [from_import("._messages", model.classes), "from ._runtime import Event, Message"]
    exported = sorted([*model.classes, "Event", "Message"])
    return module(about, imports, [f"__all__ = {exported}"])


def _hand_written(model: Model) -> dict[str, str]:
    """The hand-written modules, with their `$placeholders` filled in."""
    values = {
        "created_at_range": _range(model.envelope.created_at),
        "kind_range": _range(model.envelope.kind),
        "check_type": literal_type(get_args(CheckType)),
    }
    return {
        f"_{path.stem}": f"# {NOTICE}\n" + Template(path.read_text("utf-8")).substitute(values)
        for path in sorted(_HERE.glob("*.py.in"))
    }


def _range(bounds: IntegerShape) -> str:
    if bounds.minimum == "0":
        return f"range({bounds.maximum} + 1)"
    return f"range({bounds.minimum}, {bounds.maximum} + 1)"


def _formatted(files: dict[str, str]) -> dict[str, str]:
    """The files with sorted imports, laid out under the project's own ruff settings."""
    with tempfile.TemporaryDirectory() as folder:
        package = Path(folder, "mobee_wire")
        package.mkdir()
        for name, text in files.items():
            (package / name).write_text(text, encoding="utf-8")
        _ruff("check", "--fix-only", "--select", "I", str(package))
        _ruff("format", str(package))
        return {name: (package / name).read_text(encoding="utf-8") for name in files}


def _ruff(*arguments: str) -> None:
    settings = ["--config", str(_PYPROJECT), "--no-cache", "--quiet"]
    subprocess.run([sys.executable, "-m", "ruff", *arguments, *settings], check=True)
