"""Keeps a folder equal to what a generator made."""

from collections.abc import Mapping
from pathlib import Path

_MARK = b"`make generate`"


def _leftovers(folder: Path, files: Mapping[str, str]) -> list[str]:
    """Files that an earlier run wrote and this one does not. Other files are left alone."""
    paths = [path for path in folder.rglob("*") if path.is_file() and path.suffix != ".pyc"]
    names = [p.relative_to(folder).as_posix() for p in paths if _MARK in p.read_bytes()[:200]]
    return [name for name in names if name not in files]


def _differs(path: Path, text: str) -> bool:
    return not path.is_file() or path.read_bytes() != text.encode()


def stale(folder: Path, files: Mapping[str, str]) -> list[str]:
    changed = [name for name, text in files.items() if _differs(folder / name, text)]
    return sorted(changed + _leftovers(folder, files))


def write(folder: Path, files: Mapping[str, str]) -> None:
    for name in stale(folder, files):
        path = folder / name
        if name in files:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(files[name].encode())
        else:
            path.unlink()
