"""The options, the error and the output helper that several commands share."""

import gc
import sys
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import click

from mobee_wire._registry import PROFILES

_F = TypeVar("_F", bound=Callable[..., Any])
PROFILE = click.Choice(list(PROFILES))


class CannotRun(click.ClickException):
    """The command cannot do its check. click prints the message, and exits 2."""

    exit_code = 2


def profile_option(help_text: str, **more: Any) -> Callable[[_F], _F]:
    return click.option("--profile", type=PROFILE, help=help_text, **more)


def format_option(*names: str) -> Callable[[_F], _F]:
    """The option `--format`, whose default is the first name."""
    choice = click.Choice(names)
    return click.option("--format", "format_", type=choice, default=names[0], show_default=True)


fail_on_option = click.option(
    "--fail-on",
    type=click.Choice(["error", "warning"]),
    default="error",
    show_default=True,
    help="The least severity that exits 1.",
)


def collect_rarely() -> None:
    """Makes the garbage collector run rarely. Events are many small lists, with no cycles."""
    gc.freeze()
    gc.set_threshold(100_000)


def show(lines: Iterable[str]) -> None:
    """Prints lines on standard output at once, in UTF-8 whatever the locale."""
    text = "".join(f"{line}\n" for line in lines)
    sys.stdout.buffer.write(text.encode(errors="backslashreplace"))
    sys.stdout.buffer.flush()
