"""A role's SQLite file: its format, and transactions that hold across processes."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager, nullcontext
from pathlib import Path
from typing import Any

from .._transport.stops import Stop

FORMAT = 1
_APPLICATIONS = {"buyer": 0x6D6F6242, "seller": 0x6D6F6253}
_PATIENCE = 120


class Unusable(Stop, ValueError):
    """The file cannot serve as this role's home."""


class _Open(threading.local):
    def __init__(self) -> None:
        self.transactions: dict[Path, sqlite3.Connection] = {}


_open = _Open()


class Store:
    """Holds no connection between calls, so it may cross threads and forks.

    The journal is SQLite's default: a switch to WAL fails when several processes open a new file.
    """

    def __init__(self, path: Path, role: str) -> None:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.path = path.resolve()
        with self.transaction():
            if not self.rows("SELECT 1 FROM sqlite_master"):
                self._create(role)
            elif self.value("PRAGMA application_id") != _APPLICATIONS[role]:
                raise Unusable(f"{path} is a database, but not a {role}'s: name another file")
            elif (found := self.value("PRAGMA user_version")) != FORMAT:
                raise Unusable(
                    f"{path} has format {found}, and this mobee-proto reads format {FORMAT}: "
                    "upgrade mobee-proto. The file is unchanged"
                )

    def _create(self, role: str) -> None:
        self.path.chmod(0o600)  # Whoever reads the proofs can spend them.
        for name in ("shared", role):
            script = Path(__file__).with_name("tables").joinpath(f"{name}.sql").read_text()
            for statement in script.split("\n\n"):  # `executescript` would commit first.
                self.rows(statement)
        self.rows(f"PRAGMA application_id = {_APPLICATIONS[role]}")
        self.rows(f"PRAGMA user_version = {FORMAT}")

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise Unusable(f"cannot use {self.path}: {error}") from error

    def _connect(self) -> closing[sqlite3.Connection]:
        with self._explained():
            return closing(sqlite3.connect(self.path, timeout=_PATIENCE, isolation_level=None))

    @contextmanager
    def transaction(self) -> Iterator[None]:
        """Takes the write lock before it reads. All of it happens, or none. It may be nested."""
        if self.path in _open.transactions:
            yield
            return
        with self._connect() as connection:
            _open.transactions[self.path] = connection
            try:
                self.rows("BEGIN IMMEDIATE")
                yield
                self.rows("COMMIT")
            finally:
                del _open.transactions[self.path]

    def rows(self, statement: str, *values: object) -> list[Any]:
        held = _open.transactions.get(self.path)
        with nullcontext(held) if held else self._connect() as connection, self._explained():
            return connection.execute(statement, values).fetchall()

    def column(self, statement: str, *values: object) -> list[Any]:
        return [row[0] for row in self.rows(statement, *values)]

    def value(self, statement: str, *values: object) -> Any:
        """The first, or None."""
        return next(iter(self.column(statement, *values)), None)
