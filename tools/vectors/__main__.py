"""Writes `conformance/vectors/`. Signing is deterministic, so it changes only when this does."""

from ..outputs import write
from .files import FOLDER, files

if __name__ == "__main__":
    write(FOLDER, files())
