"""Kind literals that stand outside the registries."""

import os
import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path

from ..._findings import finding
from ..config import shown
from ..findings import GateFinding, placed
from .sources import LANGUAGES, SourceFile
from .sources.syntax import line, number

_NOT_OURS = frozenset({"node_modules", "target", "vendor", "dist", "build", "venv"})
_TESTS = frozenset({"test", "tests", "__tests__", "testdata", "fixtures"})
# Most code has no long number, and need not be walked.
_DIGITS = re.compile(rb"[0-9][0-9_]{2}|0[xXoObB]")
_DATA = (".json", ".jsonc", ".toml")


def code_files(start: Path) -> Iterator[Path]:
    """The file itself, or a folder's source files without tests and other people's code."""
    if not start.is_dir():
        yield start
    for folder, folders, names in os.walk(start):
        folders[:] = sorted(f for f in folders if f[0] != "." and f not in _NOT_OURS | _TESTS)
        for path in (Path(folder, name) for name in sorted(names)):
            code = path.suffix in LANGUAGES and path.suffix not in _DATA and path.is_file()
            if code and not any(map(path.match, LANGUAGES[path.suffix][1].tests)):
                yield path


def strays(path: Path, kinds: Mapping[int, str]) -> Iterable[GateFinding]:
    file = SourceFile.read(path)
    found, waiting = [], [file.root]
    while waiting:
        node = waiting.pop()
        if _DIGITS.search(node.text or b""):
            waiting += reversed(file.reader.live(node))
        kind = number(node) if node.type in file.reader.integers else None
        if isinstance(kind, int) and kind in kinds:
            problem = f"The {kinds[kind]}'s kind is written out here"
            stray = finding("registry.stray", problem, expected="a constant", actual=str(kind))
            found.append(placed(stray, shown(path), line(node)))
    return dict.fromkeys(found)
