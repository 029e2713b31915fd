"""A role's folder: its key, its database and its locks."""

import os
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from filelock import FileLock, Timeout

from .._errors import Stop
from .._input.key_file import read_key_file
from .._wire import keys
from .._wire.keys import PrivateKey
from .database import Database, Role


def key_variable(role: Role) -> str:
    return f"MOBEE_{role.upper()}_KEY"


class Home:
    def __init__(self, folder: Path, role: Role, secret: str | None = None) -> None:
        """With no `secret`, the key is the one in the folder, which is made on first use."""
        self.folder = folder.absolute()
        self._locks: dict[str, FileLock] = {}
        self.database = Database(folder / f"{role}.sqlite", role)
        with self.database.transaction():
            owner = self.database.value("SELECT pubkey FROM identity")
            if secret:
                self.key = _parsed(secret, key_variable(role))
            else:
                self.key = self._stored_key(role, owner)
            self.pubkey = keys.public_hex(self.key)
            if owner is None:
                self.database.rows("INSERT INTO identity VALUES (?)", self.pubkey)
            elif owner != self.pubkey:
                raise Stop(f"{folder} belongs to {owner}, and the key given is {self.pubkey}'s")

    def _stored_key(self, role: Role, owner: str | None) -> PrivateKey:
        file = self.folder / "key"
        if not file.exists():
            if owner:
                raise Stop(
                    f"the key of {owner} is not in {file}: restore it, or set {key_variable(role)}"
                )
            _write_secret(file, keys.new_key().to_hex())
        if file.stat().st_mode & 0o077:
            raise Stop(f"others may read the secret key: run chmod 600 {file}")
        try:
            return read_key_file(file)
        except ValueError as error:
            raise Stop(f"{file} is {error}") from None

    @contextmanager
    def lock(self, name: str, busy: str | None = None) -> Iterator[None]:
        """Admits one thread at a time, across processes, and may be nested.

        With `busy`, it raises a `Stop` with that text instead of waiting.
        """
        lock = self._locks.setdefault(name, FileLock(self.folder / "locks" / name))
        try:
            lock.acquire(blocking=busy is None, poll_interval=0.01)
        except Timeout:
            raise Stop(busy) from None
        try:
            yield
        finally:
            lock.release()


def _parsed(text: str, source: str) -> PrivateKey:
    try:
        return keys.private_key(text)
    except ValueError as error:
        raise Stop(f"{source} is {error}") from None


def _write_secret(file: Path, text: str) -> None:
    """Writes the file whole or not at all, and never so that others can read it."""
    with tempfile.NamedTemporaryFile("w", dir=file.parent, delete=False) as draft:
        draft.write(f"{text}\n")
        draft.flush()
        os.fsync(draft.fileno())
    os.replace(draft.name, file)
