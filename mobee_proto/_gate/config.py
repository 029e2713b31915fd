"""`mobee-gate.toml`."""

import glob
import os
import re
import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated

import msgspec

from .findings import CannotGate
from .registries.sources import read_text

NAME = "mobee-gate.toml"
Reason = Annotated[str, msgspec.Meta(pattern=r"\S")]


class _Table(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    pass


class Naming(_Table, frozen=True):
    constant: str
    means: str
    reason: Reason


class Omission(_Table, frozen=True):
    message: str
    reason: Reason
    list: str | None = None


class Ignored(_Table, frozen=True):
    constant: str
    reason: Reason


class Registry(_Table, frozen=True):
    path: str
    profile: str | tuple[str, ...] = ()
    reason: str = ""
    name: tuple[Naming, ...] = ()
    omit: tuple[Omission, ...] = ()
    ignore: tuple[Ignored, ...] = ()


class Acknowledgement(_Table, frozen=True):
    change: str | tuple[str, ...]
    reason: Reason


class Allowed(_Table, frozen=True):
    path: str
    reason: Reason


class Strays(_Table, frozen=True):
    paths: tuple[str, ...] = ()
    allow: tuple[Allowed, ...] = ()


class Settings(_Table, frozen=True):
    profile: str | None = None
    schemas: str | None = None
    registry: tuple[Registry, ...] = ()
    acknowledge: tuple[Acknowledgement, ...] = ()
    strays: Strays = Strays()


def several(value: str | tuple[str, ...]) -> tuple[str, ...]:
    return (value,) if isinstance(value, str) else value


def shown(path: Path | str) -> str:
    """Relative where that is short, as annotations in CI need."""
    whole = Path(os.path.abspath(path))
    return (whole.relative_to(Path.cwd()) if whole.is_relative_to(Path.cwd()) else whole).as_posix()


@dataclass(frozen=True)
class Config:
    """Paths in the settings start at the file's own folder."""

    path: Path = Path(NAME)
    settings: Settings = field(default_factory=Settings)
    text: str = ""

    @classmethod
    def read(cls, given: str | None) -> "Config":
        path = Path(NAME if given is None else given)
        if given is None and not path.exists():
            return cls()
        text = read_text(path)
        try:
            return cls(path, msgspec.convert(tomllib.loads(text), Settings), text)
        except (ValueError, RecursionError) as error:
            problem = re.sub(r"Expected `str` matching regex '.*'", "A reason is blank", str(error))
            raise CannotGate(f"{path}: {problem.replace('`$.', '`')}") from None

    def files(self, pattern: str) -> list[Path]:
        folder = self.path.parent
        if (folder / pattern).exists():
            return [folder / pattern]
        found = glob.glob(pattern, root_dir=folder, recursive=True)
        return [folder / name for name in sorted(found)]

    def acknowledged(self) -> dict[str, str]:
        """The reason for each change, by its id."""
        return {c: each.reason for each in self.settings.acknowledge for c in several(each.change)}

    def line(self, *values: str) -> int:
        """Where the last of these values stands, each being sought after the one before."""
        at = 0
        for value in values:
            found = re.compile(rf"""(?m)^[^#\n]*["']{re.escape(value)}["']""").search(self.text, at)
            at = found.start() if found else at
        return self.text.count("\n", 0, at) + 1
