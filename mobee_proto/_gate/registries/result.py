"""What the check of one registry file against one profile has found."""

from dataclasses import dataclass, field
from typing import Any

from ..._findings import finding
from ..config import Exemption, OmitEntry
from ..files import display_path
from ..findings import GateFinding, located
from .sources.declarations import Module
from .sources.evaluate import SourceConstant


@dataclass(frozen=True)
class Cell:
    """What a registry has for one row of the text report's table."""

    text: str
    right: bool = True


@dataclass
class RegistryResult:
    path: str  # as the user gave it
    profile: str
    module: Module
    exemptions: list[Exemption]
    used_exemptions: set[Exemption] = field(default_factory=set)
    findings: list[GateFinding] = field(default_factory=list)
    cells: dict[str, Cell] = field(default_factory=dict)
    # What each constant is checked against.
    roles: dict[SourceConstant, str] = field(default_factory=dict)

    def report(self, rule: str, at: SourceConstant | int, problem: str, **details: Any) -> None:
        """Add a finding at a line, or at a constant, which may be declared in another file."""
        path = self.path
        if isinstance(at, SourceConstant):
            line = at.binding.line
            if at.module is not self.module:
                path = display_path(at.module.path)
        else:
            line = at
        self.findings.append(located(finding(rule, problem, **details), path, line))

    def excuse_omission(self, message: str, in_list: SourceConstant | None = None) -> bool:
        """Whether a message may be left out. Each exemption that says so counts as used."""
        excused = False
        for entry in self.exemptions:
            if not isinstance(entry, OmitEntry) or entry.message != message:
                continue
            if entry.list is None or (in_list and in_list.is_called(entry.list)):
                self.used_exemptions.add(entry)
                excused = True
        return excused
