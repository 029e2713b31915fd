"""Keeps a folder equal to what a generator made."""

from collections.abc import Mapping
from pathlib import Path

# A generated file has this near its start.
_MARK = b"`make generate`"


def _leftovers(folder: Path, files: Mapping[str, str]) -> list[str]:
    """Files that an earlier run wrote and this one does not. Other files are left alone."""
    leftovers = []
    for path in folder.rglob("*"):
        if not path.is_file() or path.suffix == ".pyc":
            continue
        name = path.relative_to(folder).as_posix()
        if name not in files and _MARK in path.read_bytes()[:200]:
            leftovers.append(name)
    return leftovers


def _differs(path: Path, text: str) -> bool:
    return not path.is_file() or path.read_bytes() != text.encode()


def stale(folder: Path, files: Mapping[str, str]) -> list[str]:
    """The names of the files that `write` would add, change or delete."""
    changed = [name for name, text in files.items() if _differs(folder / name, text)]
    return sorted(changed + _leftovers(folder, files))


def write(folder: Path, files: Mapping[str, str]) -> None:
    """Writes the files that differ, and deletes the generated ones that are not in `files`."""
    for name in stale(folder, files):
        path = folder / name
        if name in files:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(files[name].encode())
        else:
            path.unlink()
