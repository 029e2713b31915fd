"""The package `mobee_wire`."""

import subprocess
import sys
import tempfile
from pathlib import Path
from string import Template

from mobee_proto._schema.model import Wire

from .classes import render_classes
from .codecs import Codecs
from .fields import derive_classes
from .readers import Readers
from .registry import Registry
from .skims import render_skims
from .text import NOTICE, imported, module, snake
from .values import Values

_HERE = Path(__file__).parent


def python_package(wire: Wire) -> dict[str, str]:
    classes, values = derive_classes(wire), Values()
    names = ", ".join(classes)
    readers = Readers(wire, values)
    codecs = Codecs(classes, readers, values)
    exported = sorted([*classes, "Event", "Message"])
    files = {
        "__init__.py": module(
            "The message classes of the mobee wire. `mobee_proto` decodes and signs them.",
            f"from ._runtime import Event, Message\nfrom ._messages import {names}",
            [f"__all__ = {exported}"],
        ),
        "_runtime.py": _runtime(wire),
        "_registry.py": Registry(wire, values).render(names),
        "_profiles/__init__.py": module("One module of codecs for each profile.", "", []),
        **{f"_profiles/{snake(name)}.py": codecs.render(p) for name, p in wire.profiles.items()},
        "_skims/__init__.py": module("Shortcuts past the decoders of each profile.", "", []),
    }
    for name, profile in wire.profiles.items():
        files[f"_skims/{snake(name)}.py"] = render_skims(profile, values, imported(classes))
    # These come last, as they hold what the others have asked for.
    files["_tags.py"] = readers.render(imported(classes))
    files["_values.py"] = values.render()
    files["_messages.py"] = render_classes(classes, "".join(files.values()))
    return _tidy(files) | {"py.typed": ""}


def _runtime(wire: Wire) -> str:
    created_at, kind = wire.envelope.created_at, wire.envelope.kind
    template = Template((_HERE / "runtime.py.in").read_text(encoding="utf-8"))
    return f"# {NOTICE}\n" + template.substitute(
        created_at_min=created_at[0],
        created_at_max=created_at[-1],
        kind_min=kind[0],
        kind_max=kind[-1],
    )


def _tidy(files: dict[str, str]) -> dict[str, str]:
    """Drop unused imports and format, under the project's own ruff settings."""
    with tempfile.TemporaryDirectory() as folder:
        package = Path(folder, "mobee_wire")
        for name, text in files.items():
            (package / name).parent.mkdir(parents=True, exist_ok=True)
            (package / name).write_text(text, encoding="utf-8")
        settings = ["--config", str(_HERE.parents[1] / "pyproject.toml"), "--no-cache", "--quiet"]
        fix = [
            "check",
            "--fix-only",
            "--unsafe-fixes",
            "--select",
            "E713,F401,F841,I,PIE,RET,RUF022,SIM,UP",
        ]
        for command in (fix, ["format"]):
            ruff = [sys.executable, "-m", "ruff", *command, *settings, str(package)]
            subprocess.run(ruff, check=True)
        return {name: (package / name).read_text(encoding="utf-8") for name in files}
