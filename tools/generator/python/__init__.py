"""The package `mobee_wire`."""

import subprocess
import sys
import tempfile
from pathlib import Path
from string import Template

from ..model import Model
from ..names import NOTICE
from .classes import render_classes
from .drafts import render_drafts
from .layouts import render_layouts
from .objects import render_objects
from .readers import render_readers
from .registry import render_registry, render_states
from .text import module
from .values import render_values

_HERE = Path(__file__).parent


def python_package(model: Model) -> dict[str, str]:
    names = ", ".join(model.classes)
    exported = sorted([*model.classes, "Event", "Message"])
    files = {
        "__init__.py": module(
            "The message classes of the mobee wire. `mobee_proto` decodes and signs them.",
            f"from ._runtime import Event, Message\nfrom ._messages import {names}",
            [f"__all__ = {exported}"],
        ),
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
    return _tidy(files) | {"py.typed": ""}


def _hand_written(model: Model) -> dict[str, str]:
    """The modules that the generated ones are written in, with the envelope's ranges filled in."""
    created_at, kind = model.envelope.created_at, model.envelope.kind
    ranges = {
        "created_at_min": created_at.minimum,
        "created_at_max": created_at.maximum,
        "kind_min": kind.minimum,
        "kind_max": kind.maximum,
    }
    return {
        f"_{path.stem}": f"# {NOTICE}\n" + Template(path.read_text("utf-8")).substitute(ranges)
        for path in sorted(_HERE.glob("*.py.in"))
    }


def _tidy(files: dict[str, str]) -> dict[str, str]:
    """Drop unused imports and format, under the project's own ruff settings."""
    with tempfile.TemporaryDirectory() as folder:
        package = Path(folder, "mobee_wire")
        for name, text in files.items():
            (package / name).parent.mkdir(parents=True, exist_ok=True)
            (package / name).write_text(text, encoding="utf-8")
        settings = ["--config", str(_HERE.parents[2] / "pyproject.toml"), "--no-cache", "--quiet"]
        fix = ["check", "--fix-only", "--select", "F401,I,PIE808,RUF022"]
        for command in (fix, ["format"]):
            ruff = [sys.executable, "-m", "ruff", *command, *settings, str(package)]
            subprocess.run(ruff, check=True)
        return {name: (package / name).read_text(encoding="utf-8") for name in files}
