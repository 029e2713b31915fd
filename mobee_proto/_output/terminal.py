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
_MAX_WIDTH = 110
# In seconds: how long a run lasts before it gets a bar, and how often the bar is then drawn.
_BAR_DELAY = 0.7
_BAR_INTERVAL = 0.1


@dataclass(frozen=True)
class Style:
    """How text is coloured and wrapped. By default it is neither, so that `grep` works."""

    colour: bool = False
    width: int | None = None

    @classmethod
    def detect(cls) -> Self:
        """The style that suits standard output. `NO_COLOR` and `FORCE_COLOR` are obeyed."""
        is_terminal = sys.stdout.isatty()
        if os.environ.get("NO_COLOR"):
            colour = False
        elif os.environ.get("FORCE_COLOR"):
            colour = True
        else:
            colour = is_terminal and os.environ.get("TERM") != "dumb"
        if not is_terminal:
            return cls(colour)
        return cls(colour, min(os.get_terminal_size().columns or 80, _MAX_WIDTH))

    def paint(self, text: str, **style: Any) -> str:
        return click.style(text, **style) if self.colour else text

    def level(self, text: str, severity: str) -> str:
        """The text in the colour of a severity, or of "ok"."""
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
        """A finding as two lines: its rule with `where` it is, and then its message."""
        head = indent + self.level(f"{finding.severity} {finding.rule}", finding.severity)
        if where:
            head += f" {printable(where)}"
        if finding.requirement:
            head += self.paint(f" [{finding.requirement}]", dim=True)
        return [head, self.wrap(printable(finding.message), indent + "  ")]


class ProgressBar:
    """A bar on standard error. It appears only on a terminal, and only once a run is long."""

    def __init__(self, total: int | None, *, wanted: bool = True) -> None:
        self._total = total
        self._shown = wanted and sys.stderr.isatty()
        self._next_draw = time.monotonic() + _BAR_DELAY
        self._bar: Bar | None = None

    def update(self, done: int, text: str) -> None:
        if not self._shown or time.monotonic() < self._next_draw:
            return
        self._next_draw = time.monotonic() + _BAR_INTERVAL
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
