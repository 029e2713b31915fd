"""Finds the data that ships with the package."""

from pathlib import Path

_PACKAGE = Path(__file__).parent


def shipped(name: str) -> Path:
    """The path of a data folder. A wheel has it inside the package, and a checkout beside it."""
    packaged = _PACKAGE / "_data"
    if packaged.is_dir():
        return packaged / name
    return _PACKAGE.parent / name
