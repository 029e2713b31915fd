"""The gate's configuration, `mobee-gate.toml`. docs/gate.md explains each table."""

import glob
import re
import tomllib
from dataclasses import dataclass, field
from pathlib import Path
from typing import Annotated

import msgspec

from .files import read_text
from .findings import CannotGate

CONFIG_NAME = "mobee-gate.toml"
Reason = Annotated[str, msgspec.Meta(pattern=r"\S")]


class _Table(msgspec.Struct, frozen=True, forbid_unknown_fields=True):
    pass


class NameEntry(_Table, frozen=True):
    """`[[registry.name]]`: what a constant with an unusual name means."""

    constant: str
    means: str
    reason: Reason


class OmitEntry(_Table, frozen=True):
    """`[[registry.omit]]`: a message that a registry, or one list in it, may leave out."""

    message: str
    reason: Reason
    list: str | None = None


class IgnoreEntry(_Table, frozen=True):
    """`[[registry.ignore]]`: a constant that only looks like one of the market's."""

    constant: str
    reason: Reason


Exemption = NameEntry | OmitEntry | IgnoreEntry


class RegistryEntry(_Table, frozen=True):
    """`[[registry]]`: files to check. `path` may be a glob."""

    path: str
    profile: str | tuple[str, ...] = ()
    reason: str = ""
    name: tuple[NameEntry, ...] = ()
    omit: tuple[OmitEntry, ...] = ()
    ignore: tuple[IgnoreEntry, ...] = ()

    @property
    def profiles(self) -> tuple[str, ...]:
        return _as_tuple(self.profile)

    @property
    def exemptions(self) -> list[Exemption]:
        return [*self.name, *self.omit, *self.ignore]


class AcknowledgeEntry(_Table, frozen=True):
    """`[[acknowledge]]`: the ids of deliberate breaks (EVO-3)."""

    change: str | tuple[str, ...]
    reason: Reason


class AllowEntry(_Table, frozen=True):
    """`[[allow]]` and `[[strays.allow]]`: files, or one declaration or line of them, to let be."""

    path: str
    reason: Reason
    declaration: str | None = None
    line: int | None = None


class ScanSettings(_Table, frozen=True):
    """`[scan]`: the code that is checked beside the registries."""

    paths: tuple[str, ...] = ()


class KindLiteralSettings(_Table, frozen=True):
    """`[strays]`: where to look for kinds that are written as numbers."""

    paths: tuple[str, ...] = ()
    allow: tuple[AllowEntry, ...] = ()


class GateSettings(_Table, frozen=True):
    """The whole file."""

    profile: str | None = None
    schemas: str | None = None
    registry: tuple[RegistryEntry, ...] = ()
    acknowledge: tuple[AcknowledgeEntry, ...] = ()
    strays: KindLiteralSettings = KindLiteralSettings()
    scan: ScanSettings = ScanSettings()
    allow: tuple[AllowEntry, ...] = ()


def _as_tuple(value: str | tuple[str, ...]) -> tuple[str, ...]:
    return (value,) if isinstance(value, str) else value


def _reworded(error: Exception) -> str:
    """A parser's message in the user's terms, without msgspec's regex and its `$` for the root."""
    text = re.sub(r"Expected `str` matching regex '.*'", "A reason is blank", str(error))
    return text.replace("`$.", "`")


@dataclass(frozen=True)
class GateConfig:
    """The settings, with the file that they came from. Paths in them start at its folder."""

    path: Path = Path(CONFIG_NAME)
    settings: GateSettings = field(default_factory=GateSettings)
    text: str = ""

    @classmethod
    def read(cls, given: str | None) -> "GateConfig":
        """Read the given file, or else the current folder's, if it has one."""
        path = Path(CONFIG_NAME if given is None else given)
        if given is None and not path.exists():
            return cls()
        text = read_text(path)
        try:
            return cls(path, msgspec.convert(tomllib.loads(text), GateSettings), text)
        except (ValueError, RecursionError) as error:
            raise CannotGate(f"{path}: {_reworded(error)}") from None

    def files(self, pattern: str) -> list[Path]:
        """The path with exactly this name, or else the paths that match it as a glob."""
        folder = self.path.parent
        if (folder / pattern).exists():
            return [folder / pattern]
        names = glob.glob(pattern, root_dir=folder, recursive=True)
        return [folder / name for name in sorted(names)]

    def acknowledged(self) -> dict[str, str]:
        """The reason for each acknowledged change, by its id."""
        return {
            id_: entry.reason
            for entry in self.settings.acknowledge
            for id_ in _as_tuple(entry.change)
        }

    def line(self, *values: str) -> int:
        """The line of the last of these quoted values. Each is sought after the one before."""
        position = 0
        for value in values:
            outside_comment = re.compile(rf"""(?m)^[^#\n]*["']{re.escape(value)}["']""")
            if found := outside_comment.search(self.text, position):
                position = found.start()
        return self.text.count("\n", 0, position) + 1
