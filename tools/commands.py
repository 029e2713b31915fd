"""The command reference, from the commands themselves."""

from collections.abc import Iterator

import click

from mobee_proto._cli import main

from .markdown import page


def _sections(command: click.Command, context: click.Context, depth: int) -> Iterator[str]:
    """The help of the command and of each command below it. The top one has no heading."""
    if depth > 0:
        heading = "#" * (depth + 1)
        yield f"{heading} {context.command_path.removeprefix('mobee-proto ')}"
    yield f"```text\n{command.get_help(context)}\n```"
    if isinstance(command, click.Group):
        for name in command.list_commands(context):
            subcommand = command.get_command(context, name)
            if subcommand:
                subcontext = click.Context(subcommand, context, name)
                yield from _sections(subcommand, subcontext, depth + 1)


def commands_page() -> str:
    context = click.Context(
        main, info_name="mobee-proto", terminal_width=84, **main.context_settings
    )
    return page("Commands", _sections(main, context, 0))
