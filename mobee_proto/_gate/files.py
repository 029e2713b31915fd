"""How the gate reads a user's file, and how it names one."""

import os
from pathlib import Path

from .._text import decode_text


def read_text(path: Path) -> str:
    return as_text(path.read_bytes())


def as_text(data: bytes) -> str:
    """A file's text, with every kind of line ending turned into a line feed."""
    return decode_text(data).replace("\r\n", "\n").replace("\r", "\n")


def display_path(path: Path | str) -> str:
    """A path for a report: relative if it is below the current folder, and else absolute."""
    inside = os.path.join(os.getcwd(), "")
    absolute = os.path.abspath(path)
    return ("." if absolute == os.getcwd() else absolute.removeprefix(inside)).replace(os.sep, "/")


def repository_path(path: str) -> str:
    """A path from the root of the repository, where GitHub looks for an annotated file."""
    here = Path.cwd()
    roots = [folder for folder in (here, *here.parents) if (folder / ".git").exists()]
    root = roots[0] if roots else Path(os.environ.get("GITHUB_WORKSPACE") or here).resolve()
    absolute = Path(os.path.abspath(path))
    return absolute.relative_to(root).as_posix() if absolute.is_relative_to(root) else path
