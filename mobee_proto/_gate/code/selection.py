"""Which files are read as a project's code."""

import os
from collections.abc import Iterable, Iterator
from pathlib import Path

from ..registries.sources import LANGUAGES

_THIRD_PARTY_FOLDERS = frozenset({"node_modules", "target", "vendor", "dist", "build", "venv"})
_TEST_FOLDERS = frozenset({"test", "tests", "__tests__", "testdata", "fixtures"})
_DATA_SUFFIXES = (".json", ".jsonc", ".toml")


def code_files(start: Path) -> Iterator[Path]:
    """The file itself, or a folder's source files without tests and other people's code."""
    if not start.is_dir():
        yield start
        return
    for folder, subfolders, names in os.walk(start):
        subfolders[:] = sorted(name for name in subfolders if not _is_skipped_folder(name))
        for name in sorted(names):
            path = Path(folder, name)
            if _is_code(path) and path.is_file():
                yield path


def is_code_below(path: str, starts: Iterable[Path]) -> bool:
    """Whether `code_files` would give a file for one of these starts. It need not exist today."""
    absolute = os.path.abspath(path)
    for start in map(os.path.abspath, starts):
        if absolute == start:
            return True
        if absolute.startswith(os.path.join(start, "")):
            below = Path(absolute[len(start) :])
            if _is_code(below) and not any(map(_is_skipped_folder, below.parent.parts)):
                return True
    return False


def _is_skipped_folder(name: str) -> bool:
    return name.startswith(".") or name in _THIRD_PARTY_FOLDERS or name in _TEST_FOLDERS


def _is_code(path: Path) -> bool:
    if path.suffix not in LANGUAGES or path.suffix in _DATA_SUFFIXES:
        return False
    patterns = ("*.min.js", *LANGUAGES[path.suffix].reader.test_files)
    return not any(map(path.match, patterns))
