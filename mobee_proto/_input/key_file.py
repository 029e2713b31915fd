"""The one reader of a file that holds a secret key: a home's `key`, or `--key-file`."""

from pathlib import Path

from .._text import decode_text
from .._wire.keys import PrivateKey, private_key


def read_key_file(path: Path) -> PrivateKey:
    """The key in the file, as hex or as an nsec. Raises `OSError`, or `ValueError` for no key."""
    return private_key(decode_text(path.read_bytes()))
