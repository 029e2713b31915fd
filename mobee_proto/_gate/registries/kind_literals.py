"""Finds kinds that are written as numbers outside the registries (`registry.stray`)."""

import os
import re
from bisect import bisect_left
from collections.abc import Iterator, Mapping
from pathlib import Path

from ..._findings import finding
from ..files import display_path
from ..findings import GateFinding, located
from .sources import LANGUAGES, SourceFile
from .sources.syntax import line, number

_THIRD_PARTY_FOLDERS = frozenset({"node_modules", "target", "vendor", "dist", "build", "venv"})
_TEST_FOLDERS = frozenset({"test", "tests", "__tests__", "testdata", "fixtures"})
_DATA_SUFFIXES = (".json", ".jsonc", ".toml")
# Most code has no long number, and need not be walked.
_LONG_NUMBER = re.compile(rb"[0-9][0-9_]{2}|0[xXoObB]")


def code_files(start: Path) -> Iterator[Path]:
    """The file itself, or a folder's source files without tests and other people's code."""
    if not start.is_dir():
        yield start
        return
    for folder, subfolders, names in os.walk(start):
        subfolders[:] = sorted(name for name in subfolders if not _is_skipped_folder(name))
        for name in sorted(names):
            path = Path(folder, name)
            if _is_code(path):
                yield path


def _is_skipped_folder(name: str) -> bool:
    return name.startswith(".") or name in _THIRD_PARTY_FOLDERS or name in _TEST_FOLDERS


def _is_code(path: Path) -> bool:
    if path.suffix not in LANGUAGES or path.suffix in _DATA_SUFFIXES or not path.is_file():
        return False
    return not any(path.match(pattern) for pattern in LANGUAGES[path.suffix].reader.test_files)


def find_kind_literals(path: Path, messages: Mapping[int, str]) -> list[GateFinding]:
    """A finding for each kind on each line of a file. `messages` names each kind's message."""
    file = SourceFile.read(path)
    long_numbers = [
        file.root.start_byte + match.start()
        for match in _LONG_NUMBER.finditer(file.root.text or b"")
    ]
    findings = []
    stack = [file.root]
    while stack:
        node = stack.pop()
        if bisect_left(long_numbers, node.start_byte) < bisect_left(long_numbers, node.end_byte):
            stack += reversed(file.reader.non_test_children(node))
        if node.type not in file.reader.integer_nodes:
            continue
        kind = number(node)
        if isinstance(kind, int) and kind in messages:
            problem = f"The {messages[kind]}'s kind is written out here"
            found = finding("registry.stray", problem, expected="a constant", actual=str(kind))
            findings.append(located(found, display_path(path), line(node)))
    return list(dict.fromkeys(findings))
