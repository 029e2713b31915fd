"""The command reference, from the commands themselves."""

from collections.abc import Iterator

import click

from mobee_proto._cli import main

from .markdown import page


def _sections(command: click.Command, context: click.Context, depth: int) -> Iterator[str]:
    if depth:
        yield f"#{'#' * depth} {context.command_path.partition(' ')[2]}"
    yield f"```text\n{command.get_help(context)}\n```"
    if isinstance(command, click.Group):
        for name in command.list_commands(context):
            if below := command.get_command(context, name):
                yield from _sections(below, click.Context(below, context, name), depth + 1)


def commands_page() -> str:
    context = click.Context(
        main, info_name="mobee-proto", terminal_width=84, **main.context_settings
    )
    return page("Commands", _sections(main, context, 0))
