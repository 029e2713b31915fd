"""What several commands share."""

import gc
import sys
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

import click

from mobee_wire._registry import PROFILES

_F = TypeVar("_F", bound=Callable[..., Any])
PROFILE = click.Choice(list(PROFILES))


class CannotRun(click.ClickException):
    exit_code = 2


def profile_option(text: str, **more: Any) -> Callable[[_F], _F]:
    return click.option("--profile", type=PROFILE, help=text, **more)


def format_option(*names: str) -> Callable[[_F], _F]:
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
    """Events are many small lists and no cycles, so the cycle collector finds nothing in them."""
    gc.freeze()
    gc.set_threshold(100_000)


def show(lines: Iterable[str]) -> None:
    """In UTF-8, whatever the locale."""
    sys.stdout.buffer.write(
        "".join(f"{line}\n" for line in lines).encode(errors="backslashreplace")
    )
    sys.stdout.buffer.flush()
