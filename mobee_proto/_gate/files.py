"""How the gate reads a user's file, and how it names one."""

import os
from pathlib import Path

from .._text import decode_text


def read_text(path: Path) -> str:
    """A file's text, with every kind of line ending turned into a line feed."""
    return decode_text(path.read_bytes()).replace("\r\n", "\n").replace("\r", "\n")


def display_path(path: Path | str) -> str:
    """A path for a report. CI annotations need it relative, if it is below the current folder."""
    absolute = Path(os.path.abspath(path))
    if absolute.is_relative_to(Path.cwd()):
        return absolute.relative_to(Path.cwd()).as_posix()
    return absolute.as_posix()
