import os
import sys
from collections.abc import Iterator

import click

from .._input.inputs import STDIN, Inputs
from .._input.streams import Unreadable
from .._output import ci_format
from .._output.base import Format, JsonLines, Tally
from .._output.terminal import Progress, Style
from .._output.text import Text
from .._text import count
from .._validate import Validation
from .options import CannotRun, collect_rarely, fail_on_option, format_option, profile_option


@click.command()
@click.argument("files", nargs=-1, metavar="[FILE]...")
@profile_option("Hold market events to this profile, instead of the one that they name.")
@click.option("--strict", is_flag=True, help="Want exactly what a writer emits.")
@click.option(
    "--jobs",
    type=click.IntRange(0, 256),
    default=1,
    show_default=True,
    help="Check in this many processes; 0 is one for each core.",
)
@format_option("text", "jsonl", "junit", "sarif", "github")
@fail_on_option
@click.option(
    "--show-hashed", is_flag=True, help="With a wrong id, show the bytes that were hashed."
)
@click.option(
    "--all/--findings-only",
    "every",
    default=None,
    help="Whether text lists valid events too. By default it does for a pipe.",
)
def validate(
    files: tuple[str, ...],
    profile: str | None,
    strict: bool,
    jobs: int,
    format_: str,
    fail_on: str,
    show_hashed: bool,
    every: bool | None,
) -> None:
    """Check events one by one, and say what is wrong with each.

    FILE holds JSON Lines, an array, concatenated objects or relay frames, plain or gzipped.
    With no FILE, or with -, standard input is read.
    """
    tally = Tally()
    collect_rarely()
    try:
        inputs = Inputs(files)
        if STDIN in inputs.paths and os.isatty(0):
            click.echo("Reading events from the terminal. End with Ctrl-D.", err=True)
        output: Format
        if format_ == "text":
            output = Text(Style.detect(), inputs.total is None if every is None else every)
        elif format_ == "jsonl":
            output = JsonLines()
        else:
            output = ci_format(format_, "mobee-proto validate", fail_on)
        validation = Validation(output, profile, strict, show_hashed)
        pieces = _counted(validation, inputs, jobs or os.cpu_count() or 1, tally)
        validation.format.write(sys.stdout.buffer, pieces, tally)
    except Unreadable as error:
        raise CannotRun(str(error)) from None
    if not tally.checked:
        raise CannotRun("there are no events in the input")
    sys.exit(int(tally.fails(fail_on)))


def _counted(validation: Validation, inputs: Inputs, jobs: int, tally: Tally) -> Iterator[bytes]:
    progress, shared = Progress(inputs.total), sys.stdout.isatty()
    try:
        for piece, part in validation.pieces(inputs, jobs):
            tally.merge(part)
            if piece and shared:
                progress.clear()
            yield piece
            progress.update(inputs.done, count(tally.checked, "event"))
    finally:
        progress.clear()
