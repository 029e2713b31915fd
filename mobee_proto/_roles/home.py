"""A role's folder: its key, its database and its locks."""

import fcntl
import os
import tempfile
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

from coincurve import PrivateKey

from .._transport.stops import Stop
from .._wire import keys
from .store import Store


def key_variable(role: str) -> str:
    return f"MOBEE_{role.upper()}_KEY"


class Home:
    def __init__(self, folder: Path, role: str, secret: str | None = None) -> None:
        """With no `secret`, the key is the one in the folder, which is made on first use."""
        self.folder = folder.absolute()
        self._held: set[tuple[int, str]] = set()
        self.store = Store(folder / f"{role}.sqlite", role)
        with self.store.transaction():
            known = self.store.value("SELECT pubkey FROM identity")
            self.key = _parsed(secret, key_variable(role)) if secret else self._key(role, known)
            self.pubkey = keys.public_hex(self.key)
            if known is None:
                self.store.rows("INSERT INTO identity VALUES (?)", self.pubkey)
            elif known != self.pubkey:
                raise Stop(f"{folder} belongs to {known}, and the key given is {self.pubkey}'s")

    def _key(self, role: str, known: str | None) -> PrivateKey:
        file = self.folder / "key"
        if not file.exists():
            if known:
                raise Stop(
                    f"the key of {known} is not in {file}: restore it, or set {key_variable(role)}"
                )
            _write_secret(file, PrivateKey().to_hex())
        if file.stat().st_mode & 0o077:
            raise Stop(f"others may read the secret key: run chmod 600 {file}")
        data = file.read_bytes()
        encoding = "utf-16" if data[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig"
        return _parsed(data.decode(encoding, errors="replace"), str(file))

    @contextmanager
    def lock(self, name: str, busy: str | None = None) -> Iterator[None]:
        """One holder at a time, across processes. With `busy`, it says that and does not wait."""
        if (holder := (threading.get_ident(), name)) in self._held:
            yield
            return
        (self.folder / "locks").mkdir(exist_ok=True)
        with (self.folder / "locks" / name).open("w") as file:
            try:
                fcntl.flock(file, fcntl.LOCK_EX | (fcntl.LOCK_NB if busy else 0))
            except BlockingIOError:
                raise Stop(busy) from None
            self._held.add(holder)
            try:
                yield
            finally:
                self._held.remove(holder)


def _parsed(text: str, source: str) -> PrivateKey:
    try:
        return keys.private_key(text)
    except ValueError as error:
        raise Stop(f"{source} is {error}") from None


def _write_secret(file: Path, text: str) -> None:
    """Whole or not at all, and never readable by others."""
    with tempfile.NamedTemporaryFile("w", dir=file.parent, delete=False) as draft:
        draft.write(f"{text}\n")
        draft.flush()
        os.fsync(draft.fileno())
    os.replace(draft.name, file)
