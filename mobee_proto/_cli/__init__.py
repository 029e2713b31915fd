"""The `mobee-proto` command: its options, what it prints, and its exit statuses.

This module finds a subcommand, and turns the errors that any of them can meet into a message and
a status. A subcommand's module parses its options, calls the layers below and prints the result.
"""

import os
import sys
from importlib import import_module
from typing import Any

import click

# The module of each command. It is imported on demand, so that none pays for another's libraries.
_COMMAND_MODULES = {
    "validate": "validate",
    "audit": "audit",
    "gate": "gate",
    "conform": "conform",
    "adapter": "adapter",
    "schema": "reference",
    "explain": "reference",
    "serve": "serve",
    "buyer": "buyer",
    "seller": "seller",
    "localnet": "localnet",
    "demo": "demo",
}

# The libraries of each extra. A command imports them in its body, so `--help` works without them.
_EXTRAS = {
    "gate": ("jsonschema", "tree_sitter"),
    "serve": ("anyio", "starlette", "uvicorn"),
    "trade": ("filelock", "h11", "httpx", "psutil", "trustme"),
}


class _LazyGroup(click.Group):
    """The top-level group, which imports a command only when it is asked for."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMAND_MODULES)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMAND_MODULES:
            return None
        module = import_module(f".{_COMMAND_MODULES[cmd_name]}", __name__)
        command: click.Command = getattr(module, cmd_name)
        return command

    def invoke(self, ctx: click.Context) -> Any:
        """Runs a command. click would exit 1 for each error below, and 1 stands for a finding."""
        if sys.stdout is None:
            click.echo("Error: standard output is closed, so no result could be shown", err=True)
            sys.exit(2)
        try:
            try:
                return super().invoke(ctx)
            except KeyboardInterrupt:
                _discard_output()  # To flush it would wait for a reader that may have stopped.
                raise
            finally:
                sys.stdout.flush()
        except KeyboardInterrupt:
            sys.exit(130)
        except ModuleNotFoundError as error:
            extra = _extra_with(str(error.name))
            if extra is None:
                raise
            advice = f"Install the {extra} extra. In a clone: pip install '.[{extra}]'"
            click.echo(f"Error: this needs {error.name}. {advice}", err=True)
            sys.exit(2)
        except OSError as error:
            # Python flushes standard output once more at exit, and that must not fail again.
            _discard_output()
            if not isinstance(error, BrokenPipeError):
                place = f"{error.filename}: " if error.filename else ""
                click.echo(f"Error: {place}{error.strerror or error}", err=True)
            sys.exit(2)


def _discard_output() -> None:
    os.dup2(os.open(os.devnull, os.O_WRONLY), 1)


def _extra_with(module: str) -> str | None:
    """The extra that installs a module, if one does."""
    for extra, libraries in _EXTRAS.items():
        if module.startswith(libraries):
            return extra
    return None


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="mobee-proto", prog_name="mobee-proto")
def main() -> None:
    """Check the wire of the mobee market.

    Exit status: 0 no error found, 1 at least one error, 2 could not run or nothing to check,
    3 no error found but not all was read: a relay, a mint or a remote did not answer in full, or an
    audit left jobs unread, as it does not know their wire.
    """
