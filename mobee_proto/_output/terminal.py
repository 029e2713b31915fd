"""Colour, wrapping and progress, for a person at a terminal."""

import os
import sys
import textwrap
import time
from dataclasses import dataclass
from typing import TYPE_CHECKING, Any, Self

import click

from .._findings import Finding
from .._text import printable

if TYPE_CHECKING:
    from rich.progress import Progress as Bar

_COLOURS = {"error": "red", "warning": "yellow", "note": "cyan", "ok": "green"}
_PATIENCE = 0.7


@dataclass(frozen=True)
class Style:
    """Plain and unwrapped unless standard output is a terminal, so that `grep` works."""

    colour: bool = False
    width: int | None = None

    @classmethod
    def detect(cls) -> Self:
        terminal = sys.stdout.isatty()
        wanted = bool(os.environ.get("FORCE_COLOR")) or (
            terminal and os.environ.get("TERM") != "dumb"
        )
        width = min(os.get_terminal_size().columns or 80, 110) if terminal else None
        return cls(wanted and not os.environ.get("NO_COLOR"), width)

    def paint(self, text: str, **style: Any) -> str:
        return click.style(text, **style) if self.colour else text

    def level(self, text: str, severity: str) -> str:
        return self.paint(text, fg=_COLOURS[severity], bold=True)

    def wrap(self, text: str, indent: str) -> str:
        if self.width is None:
            return indent + text
        return textwrap.fill(
            text,
            self.width,
            initial_indent=indent,
            subsequent_indent=indent,
            break_long_words=False,
            break_on_hyphens=False,
        )

    def finding(self, finding: Finding, where: str = "", indent: str = "  ") -> list[str]:
        title = self.level(f"{finding.severity} {finding.rule}", finding.severity)
        cited = self.paint(f" [{finding.requirement}]", dim=True) if finding.requirement else ""
        head = f"{indent}{title}{' ' * bool(where)}{printable(where)}{cited}"
        return [head, self.wrap(printable(finding.message), indent + "  ")]


class Progress:
    """A bar on standard error. It appears only on a terminal, and only once a run is long."""

    def __init__(self, total: int | None, *, wanted: bool = True) -> None:
        self._total = total
        self._due = time.monotonic() + _PATIENCE if wanted and sys.stderr.isatty() else None
        self._bar: Bar | None = None

    def update(self, done: int, text: str) -> None:
        if self._due is None or time.monotonic() < self._due:
            return
        self._due = time.monotonic() + 0.1
        if self._bar is None:
            from rich.console import Console
            from rich.progress import Progress as Bar

            self._bar = Bar(
                console=Console(stderr=True),
                transient=True,
                auto_refresh=False,
                redirect_stdout=False,
            )
            self._bar.add_task("", total=self._total)
        self._bar.update(self._bar.task_ids[0], completed=done, description=text)
        self._bar.start()
        self._bar.refresh()

    def clear(self) -> None:
        """Take the bar away, before output or at the end. The next update brings it back."""
        if self._bar is not None:
            self._bar.stop()
