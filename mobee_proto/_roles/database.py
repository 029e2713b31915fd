"""A role's SQLite file: its format, and transactions that hold across processes."""

import sqlite3
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path
from typing import Any, Literal

from .._errors import Stop

FORMAT = 2
Role = Literal["buyer", "seller", "wallet"]
_APPLICATIONS = {"buyer": 0x6D6F6242, "seller": 0x6D6F6253, "wallet": 0x6D6F6257}
_SCRIPTS = {"buyer": ("shared", "buyer"), "seller": ("shared", "seller"), "wallet": ("shared",)}
_CHANGED_AFTER = {1: ("shared", "seller")}  # The scripts whose tables changed after each format.
# How long to wait for another process's transaction, in seconds.
_BUSY_TIMEOUT = 120


class Unusable(Stop, ValueError):
    """The file cannot serve as this role's home."""


class _Open(threading.local):
    """The transactions that this thread has open, by file."""

    def __init__(self) -> None:
        self.transactions: dict[Path, sqlite3.Connection] = {}


_open = _Open()


class Database:
    """One SQLite file. It keeps no connection between calls, so it may cross threads and forks.

    The journal is SQLite's default: a switch to WAL fails when several processes open a new file.
    """

    def __init__(self, path: Path, role: Role) -> None:
        path.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        self.path = path.resolve()
        with self.transaction():
            if not self.rows("SELECT 1 FROM sqlite_master"):
                self._create(role)
            elif self.value("PRAGMA application_id") != _APPLICATIONS[role]:
                raise Unusable(f"{path} is a database, but not a {role}'s: name another file")
            else:
                self._upgrade(role, path)

    def _create(self, role: Role) -> None:
        self.path.chmod(0o600)  # Whoever reads the proofs can spend them.
        for name in _SCRIPTS[role]:
            self._run_script(name)
        self.rows(f"PRAGMA application_id = {_APPLICATIONS[role]}")
        self.rows(f"PRAGMA user_version = {FORMAT}")

    def _upgrade(self, role: Role, path: Path) -> None:
        """Brings an older file up to `FORMAT`, in the transaction that opens it."""
        found = self.value("PRAGMA user_version")
        if not 1 <= found <= FORMAT:
            raise Unusable(
                f"{path} has format {found}, and this mobee-proto reads formats up to "
                f"{FORMAT}: upgrade mobee-proto. The file is unchanged"
            )
        for version in range(found, FORMAT):
            for name in _SCRIPTS[role]:
                if name in _CHANGED_AFTER[version]:
                    self._run_script(f"{name}-from-{version}")
            self.rows(f"PRAGMA user_version = {version + 1}")

    def _run_script(self, name: str) -> None:
        script = Path(__file__).with_name("tables").joinpath(f"{name}.sql").read_text("utf-8")
        for statement in script.split("\n\n"):  # `executescript` would commit first.
            self.rows(statement)

    @contextmanager
    def _explained(self) -> Iterator[None]:
        try:
            yield
        except sqlite3.Error as error:
            raise Unusable(f"cannot use {self.path}: {error}") from error

    def _connect(self) -> closing[sqlite3.Connection]:
        with self._explained():
            return closing(sqlite3.connect(self.path, timeout=_BUSY_TIMEOUT, isolation_level=None))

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
        """Runs a statement in this thread's transaction, or else by itself."""
        with self._explained():
            if connection := _open.transactions.get(self.path):
                return connection.execute(statement, values).fetchall()
            with self._connect() as connection:
                return connection.execute(statement, values).fetchall()

    def column(self, statement: str, *values: object) -> list[Any]:
        return [row[0] for row in self.rows(statement, *values)]

    def value(self, statement: str, *values: object) -> Any:
        """The first value of the first row, or None if there is no row."""
        return next(iter(self.column(statement, *values)), None)
