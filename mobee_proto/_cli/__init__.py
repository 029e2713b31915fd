"""The `mobee-proto` command: its options, what it prints, and its exit statuses.

This module finds a subcommand, and turns the errors that any of them can meet into a message and
a status. A subcommand's module parses its options, calls the layers below and prints the result.
"""

import os
import sys
from importlib import import_module
from typing import Any

import click

# Each command is imported when it is run, so that none pays for another's libraries.
_COMMANDS = {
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

# A command imports these in its body, so that `--help` works without them.
_EXTRAS = {
    "gate": ("jsonschema", "tree_sitter"),
    "serve": ("anyio", "starlette", "uvicorn"),
    "trade": ("filelock", "httpx"),
}


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(_COMMANDS)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in _COMMANDS:
            return None
        command: click.Command = getattr(
            import_module(f".{_COMMANDS[cmd_name]}", __name__), cmd_name
        )
        return command

    def invoke(self, ctx: click.Context) -> Any:
        """click would exit 1 for each of these, and 1 means that an error was found."""
        try:
            try:
                return super().invoke(ctx)
            finally:
                sys.stdout.flush()
        except KeyboardInterrupt:
            sys.exit(130)
        except ModuleNotFoundError as error:
            extras = [e for e, modules in _EXTRAS.items() if str(error.name).startswith(modules)]
            if not extras:
                raise
            advice = f"Install the {extras[0]} extra. In a clone: pip install '.[{extras[0]}]'"
            click.echo(f"Error: this needs {error.name}. {advice}", err=True)
            sys.exit(2)
        except OSError as error:
            # Python flushes standard output once more at exit.
            os.dup2(os.open(os.devnull, os.O_WRONLY), 1)
            if not isinstance(error, BrokenPipeError):
                place = f"{error.filename}: " if error.filename else ""
                click.echo(f"Error: {place}{error.strerror or error}", err=True)
            sys.exit(2)


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(package_name="mobee-proto", prog_name="mobee-proto")
def main() -> None:
    """Check the wire of the mobee market.

    Exit status: 0 no error found, 1 at least one error, 2 could not run or nothing to check,
    3 no error found but not all was read: a relay, a mint or a remote did not answer in full, or an
    audit left jobs unread, as it does not know their wire.
    """
